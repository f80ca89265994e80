//! The layout of a frame: what one write and one sync add to a segment.
//!
//! A frame is valid whole or not at all, which makes the groups inside it atomic.

use std::ops::Range;

use bytes::{Buf, BufMut};

use crate::Key;

pub(crate) const HEADER_BYTES: usize = 56;
/// An insert's tag, key, length and checksum.
pub(crate) const INSERT_HEADER_BYTES: usize = 17;
const INSERT: u8 = 1;
pub(crate) const REMOVE: u8 = 2;
pub(crate) const END_GROUP: u8 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FrameKind {
    Groups = 1,
    /// Live records copied out of an old segment. They change nothing, so they have no index of their own.
    Copies = 2,
    /// The end of a segment. It promises that the next one exists.
    Seal = 3,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct FrameHeader {
    pub kind: FrameKind,
    /// Always zero. A replicated entry's term is in its own record.
    pub epoch: u64,
    /// The number of the last group in the log so far.
    pub index: u64,
    /// The oldest segment that recovery needs.
    pub oldest_segment: u64,
}

impl FrameHeader {
    /// Fills in the room at the start of `frame`. The salt keeps a reused file's old frames, and any
    /// frame forged inside a message, from passing as this segment's. The checksum covers the frame's offset, so a
    /// copy of it anywhere else is no frame.
    pub fn stamp(&self, salt: u64, offset: u64, frame: &mut [u8]) {
        let (header, payload) = frame.split_at_mut(HEADER_BYTES);
        let mut fields = &mut header[..];
        for field in [salt, payload.len() as u64, self.epoch, self.index, self.oldest_segment, self.kind as u64] {
            fields.put_u64_le(field);
        }
        fields.put_u32_le(crc32c::crc32c(payload));
        append_checksum(offset, header);
    }

    /// The header at `offset` of a segment, with its payload's length and checksum.
    pub fn parse(salt: u64, segment: &[u8], offset: usize) -> Option<(FrameHeader, usize, u32)> {
        let mut fields = verify_checksum(offset as u64, segment.get(offset..)?.get(..HEADER_BYTES)?)?;
        let [found_salt, length, epoch, index, oldest_segment, kind] = std::array::from_fn(|_| fields.get_u64_le());
        let kind =
            [FrameKind::Groups, FrameKind::Copies, FrameKind::Seal].into_iter().find(|known| *known as u64 == kind)?;
        let header = FrameHeader { kind, epoch, index, oldest_segment };
        (found_salt == salt).then_some((header, usize::try_from(length).ok()?, fields.get_u32_le()))
    }
}

fn header_checksum(offset: u64, fields: &[u8]) -> u32 {
    crc32c::crc32c_append(crc32c::crc32c(&offset.to_le_bytes()), fields)
}

/// Sets a header's last four bytes to the checksum of its offset in the file and its other bytes.
pub(crate) fn append_checksum(offset: u64, bytes: &mut [u8]) {
    let (fields, checksum) = bytes.split_at_mut(bytes.len() - 4);
    checksum.copy_from_slice(&header_checksum(offset, fields).to_le_bytes());
}

pub(crate) fn verify_checksum(offset: u64, bytes: &[u8]) -> Option<&[u8]> {
    let (fields, checksum) = bytes.split_last_chunk()?;
    (header_checksum(offset, fields) == u32::from_le_bytes(*checksum)).then_some(fields)
}

/// The whole, valid frame at `offset` of a segment, with its payload's place.
pub(crate) fn frame_at(salt: u64, segment: &[u8], offset: usize) -> Option<(FrameHeader, Range<usize>)> {
    let (header, length, checksum) = FrameHeader::parse(salt, segment, offset)?;
    let payload = offset + HEADER_BYTES..(offset + HEADER_BYTES).checked_add(length)?;
    (crc32c::crc32c(segment.get(payload.clone())?) == checksum).then_some((header, payload))
}

/// Whether the file is too short for the frame that was begun at `offset` and for a header after it.
pub(crate) fn lacks_room_at(salt: u64, segment: &[u8], offset: usize) -> bool {
    let begun =
        FrameHeader::parse(salt, segment, offset).map_or(0, |(_, length, _)| length.saturating_add(HEADER_BYTES));
    segment.len().saturating_sub(offset) < begun.saturating_add(HEADER_BYTES)
}

/// Whether any frame was begun at `from` or later.
pub(crate) fn contains_header(salt: u64, segment: &[u8], from: usize) -> bool {
    memchr::memmem::find_iter(segment.get(from..).unwrap_or_default(), &salt.to_le_bytes())
        .any(|start| FrameHeader::parse(salt, segment, from + start).is_some())
}

#[derive(Debug)]
pub(crate) enum Operation {
    /// `place` covers the whole operation, header included.
    Insert {
        key: Key,
        place: Range<usize>,
    },
    Remove(Key),
}

impl Operation {
    pub fn key(&self) -> Key {
        let (Operation::Insert { key, .. } | Operation::Remove(key)) = self;
        *key
    }
}

/// The operations in a payload whose checksum is good. Places count from the start of `bytes`.
pub(crate) fn operations(bytes: &[u8], payload: Range<usize>) -> impl Iterator<Item = Operation> {
    let mut rest = &bytes[payload.clone()];
    std::iter::from_fn(move || {
        loop {
            let start = payload.end - rest.len();
            match rest.try_get_u8().ok()? {
                INSERT => {
                    let (key, length) = (rest.try_get_u64_le().ok()?, rest.try_get_u32_le().ok()? as usize);
                    rest = rest.get(4 + length..)?;
                    return Some(Operation::Insert { key, place: start..payload.end - rest.len() });
                }
                REMOVE => return rest.try_get_u64_le().ok().map(Operation::Remove),
                _ => {}
            }
        }
    })
}

/// Where the value starts in one insert, if the insert is intact and has this key.
pub(crate) fn verify_insert(key: Key, insert: &[u8]) -> Option<usize> {
    let (mut header, value) = insert.split_at_checked(INSERT_HEADER_BYTES)?;
    let found = (header.get_u8(), header.get_u64_le(), header.get_u32_le() as usize, header.get_u32_le());
    (found == (INSERT, key, value.len(), crc32c::crc32c(value))).then_some(INSERT_HEADER_BYTES)
}

pub(crate) fn insert_value(insert: &[u8]) -> &[u8] {
    &insert[INSERT_HEADER_BYTES..]
}

/// Groups of changes that are written together.
#[derive(Debug)]
pub struct Batch {
    /// A frame with room for its header.
    pub(crate) frame: Vec<u8>,
    pub(crate) groups: u64,
}

impl Default for Batch {
    fn default() -> Self {
        Batch { frame: vec![0; HEADER_BYTES], groups: 0 }
    }
}

impl Batch {
    /// Adds a record, whose value `write` appends to the buffer.
    pub fn insert(&mut self, key: Key, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.frame.len();
        self.frame.resize(start + INSERT_HEADER_BYTES, 0);
        write(&mut self.frame);
        let (mut header, value) = self.frame[start..].split_at_mut(INSERT_HEADER_BYTES);
        header.put_u8(INSERT);
        header.put_u64_le(key);
        header.put_u32_le(u32::try_from(value.len()).expect("records are far below 4 GiB"));
        header.put_u32_le(crc32c::crc32c(value));
    }

    pub fn remove(&mut self, key: Key) {
        self.frame.put_u8(REMOVE);
        self.frame.put_u64_le(key);
    }

    /// Ends a group. Each group gets the next index.
    pub fn end_group(&mut self) {
        self.frame.put_u8(END_GROUP);
        self.groups += 1;
    }

    pub fn payload_bytes(&self) -> usize {
        self.frame.len() - HEADER_BYTES
    }

    pub fn groups(&self) -> u64 {
        self.groups
    }

    /// Whether it has an insert or a removal.
    pub fn has_changes(&self) -> bool {
        self.payload_bytes() as u64 > self.groups
    }

    /// Empties the batch, keeping a modest buffer for the next one.
    pub(crate) fn clear(&mut self) {
        self.frame.truncate(HEADER_BYTES);
        self.frame.shrink_to(1 << 20);
        self.groups = 0;
    }
}

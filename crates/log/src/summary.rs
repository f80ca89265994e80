//! A segment without its bulky values, so that a start need not read them.
//!
//! It has the last operation on each key, lowest key first, because indexes take those much faster. A stored summary is
//! only a cache. One that is absent, damaged or of another segment is made again from the segment.

use std::ops::Range;

use bytes::{Buf, BufMut};

use crate::frame::{self, FrameHeader, FrameKind, Operation, append_checksum, verify_checksum};
use crate::segment::{self, Segment};
use crate::{Disk, DiskFile, Key};

const HEADER_BYTES: usize = 68;
const MAGIC: &[u8; 8] = b"QUAYSUM1";
const INSERT: u8 = 1;
const REMOVE: u8 = 2;
const INSERT_WITH_VALUE: u8 = 3;

#[derive(Debug, Default)]
pub(crate) struct Summary {
    operations: Vec<u8>,
    values: Vec<u8>,
    /// The last valid frame, and its place.
    pub last_frame: Option<(FrameHeader, Range<u64>)>,
}

pub(crate) fn name(number: u64) -> String {
    format!("{number:012}.sum")
}

pub(crate) fn number(name: &str) -> Option<u64> {
    name.strip_suffix(".sum")?.parse().ok().filter(|number| self::name(*number) == name)
}

impl Summary {
    /// Summarises a segment's bytes, up to its seal or its first invalid frame.
    pub fn of(salt: u64, bytes: &[u8], keeps_value: fn(Key) -> bool) -> Summary {
        let (mut summary, mut operations) = (Summary::default(), Vec::new());
        while !summary.is_sealed()
            && let Some((header, payload)) = frame::frame_at(salt, bytes, summary.end() as usize)
        {
            summary.last_frame = Some((header, summary.end()..payload.end as u64));
            operations.extend(frame::operations(bytes, payload).map(|operation| match &operation {
                Operation::Insert { key, place } if keeps_value(*key) => {
                    let value = frame::insert_value(&bytes[place.clone()]);
                    (operation, Some(value))
                }
                _ => (operation, None),
            }));
        }
        summary.with_outcomes(operations)
    }

    /// A summary of the same frames, which holds what `operations` come to when they are applied in turn.
    fn with_outcomes(&self, mut operations: Vec<(Operation, Option<&[u8]>)>) -> Summary {
        let mut summary = Summary { last_frame: self.last_frame.clone(), ..Summary::default() };
        operations.sort_by_key(|(operation, _)| operation.key());
        for on_one_key in operations.chunk_by(|(one, _), (next, _)| one.key() == next.key()) {
            let (out, (operation, value)) = (&mut summary.operations, &on_one_key[on_one_key.len() - 1]);
            match operation {
                Operation::Insert { key, place } => {
                    out.put_u8(if value.is_some() { INSERT_WITH_VALUE } else { INSERT });
                    out.put_u64_le(*key);
                    out.put_u64_le(place.start as u64);
                    out.put_u32_le(place.len() as u32);
                    summary.values.extend_from_slice(value.unwrap_or_default());
                }
                Operation::Remove(key) => {
                    out.put_u8(REMOVE);
                    out.put_u64_le(*key);
                }
            }
        }
        summary
    }

    /// Where the valid frames end.
    pub fn end(&self) -> u64 {
        self.last_frame.as_ref().map_or(segment::HEADER_BYTES as u64, |(_, place)| place.end)
    }

    pub fn is_sealed(&self) -> bool {
        self.last_frame.as_ref().is_some_and(|(header, _)| header.kind == FrameKind::Seal)
    }

    /// Each operation, with its value if the summary has that.
    pub fn operations(&self) -> impl Iterator<Item = (Operation, Option<&[u8]>)> {
        let (mut rest, mut values) = (&self.operations[..], &self.values[..]);
        std::iter::from_fn(move || {
            let (tag, key) = (rest.try_get_u8().ok()?, rest.try_get_u64_le().ok()?);
            if tag == REMOVE {
                return Some((Operation::Remove(key), None));
            }
            let (start, length) = (rest.try_get_u64_le().ok()? as usize, rest.try_get_u32_le().ok()? as usize);
            let value_bytes = length.checked_sub(frame::INSERT_HEADER_BYTES)?;
            let value = (tag == INSERT_WITH_VALUE).then(|| values.split_off(..value_bytes)).flatten();
            Some((Operation::Insert { key, place: start..start + length }, value))
        })
    }

    /// Stores the summary of a sealed segment.
    pub fn store(&self, disk: &impl Disk, number: u64) -> std::io::Result<()> {
        let (seal, place) = self.last_frame.as_ref().expect("the segment is sealed");
        let mut bytes = MAGIC.to_vec();
        for field in [place.start, seal.epoch, seal.index, seal.oldest_segment] {
            bytes.put_u64_le(field);
        }
        for part in [&self.operations, &self.values] {
            bytes.put_u64_le(part.len() as u64);
            bytes.put_u32_le(crc32c::crc32c(part));
        }
        bytes.resize(HEADER_BYTES, 0);
        append_checksum(0, &mut bytes);
        let file = disk.open(&name(number))?;
        file.write(0, &[&bytes[..], &self.operations, &self.values].concat())?;
        file.sync()
    }

    /// The stored summary, if it is whole and the segment has the very seal that it describes.
    pub fn load<F: DiskFile>(disk: &impl Disk<File = F>, segment: &Segment<F>, with_values: bool) -> Option<Summary> {
        let (file, mut header) = (disk.open(&name(segment.number)).ok()?, [0; HEADER_BYTES]);
        file.read(0, &mut header).ok()?;
        let mut fields = verify_checksum(0, &header)?.strip_prefix(MAGIC)?;
        let [seal_offset, epoch, index, oldest_segment] = std::array::from_fn(|_| fields.get_u64_le());
        let seal = FrameHeader { kind: FrameKind::Seal, epoch, index, oldest_segment };
        let (mut expected, mut found) = ([0; frame::HEADER_BYTES], [0; frame::HEADER_BYTES]);
        seal.stamp(segment.salt, seal_offset, &mut expected);
        segment.file.read(seal_offset, &mut found).ok().filter(|()| found == expected)?;

        let (mut offset, file_length) = (HEADER_BYTES as u64, file.length().ok()?);
        let mut read_part = || {
            let (length, checksum) = (fields.get_u64_le(), fields.get_u32_le());
            let mut part = (length <= file_length).then(|| vec![0; length as usize])?;
            file.read(offset, &mut part).ok()?;
            offset += length;
            (crc32c::crc32c(&part) == checksum).then_some(part)
        };
        let stored = Summary {
            operations: read_part()?,
            values: if with_values { read_part()? } else { Vec::new() },
            last_frame: Some((seal, seal_offset..seal_offset + frame::HEADER_BYTES as u64)),
        };
        // An earlier release stored every operation, in the order of the writes.
        let is_by_key = stored.operations().map(|(operation, _)| operation.key()).is_sorted_by(|one, next| one < next);
        Some(if is_by_key { stored } else { stored.with_outcomes(stored.operations().collect()) })
    }
}

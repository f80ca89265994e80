//! Reads a whole log without changing it, goes on past damage, and finds the records that can still be trusted.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;

use bytes::{Buf, Bytes};

use crate::error::Context;
use crate::frame::{self, FrameHeader, FrameKind, Operation};
use crate::read_only::segment_numbers;
use crate::segment::{self, Segment};
use crate::{Disk, DiskFile, Error, Key};

/// A file that cannot be read whole is read in pieces of this size.
const BLOCK_BYTES: usize = 4096;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Flaw {
    pub file: String,
    pub offset: u64,
    pub what: &'static str,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at byte {}: {}", self.file, self.offset, self.what)
    }
}

/// A segment's number and an offset in it, which sort in the order of writing.
type Place = (u64, usize);

pub struct Survey<D: Disk> {
    pub segments: usize,
    pub flaws: Vec<Flaw>,
    /// A last write that did not finish. It was never acknowledged, and a start drops it.
    pub torn_write: Option<Flaw>,
    /// Records that are live, and whose last value is damaged. An earlier value stands in, if there is one.
    pub damaged_keys: BTreeSet<Key>,
    records: BTreeMap<Key, (Place, u32)>,
    /// The last part of the log whose changes are unknown.
    last_gap: Option<Place>,
    last_header: Option<FrameHeader>,
    disk: D,
    open_file: Option<(u64, D::File)>,
}

/// Where the first frame header lies from `from` on.
fn next_header(salt: u64, bytes: &[u8], from: usize) -> Option<usize> {
    let salt_bytes = salt.to_le_bytes();
    let starts = memchr::memmem::find_iter(bytes.get(from..)?, &salt_bytes);
    starts.map(|start| from + start).find(|start| FrameHeader::parse(salt, bytes, *start).is_some())
}

/// Whether a payload would have its checksum if each of its values had theirs. If so, all else in it is intact.
fn has_only_bad_values(bytes: &[u8], payload: Range<usize>, checksum: u32) -> bool {
    let (mut sum, mut summed_to) = (0, payload.start);
    for operation in frame::operations(bytes, payload.clone()) {
        let Operation::Insert { place, .. } = operation else { continue };
        let value_bytes = frame::insert_value(&bytes[place.clone()]).len();
        let before_value = &bytes[summed_to..place.end - value_bytes];
        let value_sum = (&before_value[before_value.len() - 4..]).get_u32_le();
        sum = crc32c::crc32c_combine(crc32c::crc32c_append(sum, before_value), value_sum, value_bytes);
        summed_to = place.end;
    }
    crc32c::crc32c_append(sum, &bytes[summed_to..payload.end]) == checksum
}

impl<D: Disk> Survey<D> {
    pub fn take(disk: D) -> Result<Survey<D>, Error> {
        let numbers = segment_numbers(&disk)?;
        let mut survey = Survey {
            segments: numbers.len(),
            flaws: Vec::new(),
            torn_write: None,
            damaged_keys: BTreeSet::new(),
            records: BTreeMap::new(),
            last_gap: None,
            last_header: None,
            disk,
            open_file: None,
        };
        // The end of an unsealed segment, which is the log's end unless something follows it.
        let mut open_end: Option<Place> = None;
        for (index, &number) in numbers.iter().enumerate() {
            let bytes = survey.read_file(number)?;
            let salt = survey.find_salt(number, &bytes)?;
            let is_begun = salt.is_none_or(|salt| frame::contains_header(salt, &bytes, 0));
            let follows = index == 0 || numbers[index - 1] + 1 == number;
            if let Some(end) = open_end.take() {
                if follows && !is_begun && index + 1 == numbers.len() {
                    open_end = Some(end);
                    break;
                }
                survey.torn_write = None;
                survey.gap(end, "the segment ends early, and later segments follow it");
            }
            if !follows {
                survey.gap((numbers[index - 1] + 1, 0), "the file is missing");
            }
            open_end = salt.and_then(|salt| survey.read_frames(number, salt, &bytes));
        }
        if let Some((number, end)) = open_end
            && let Ok(segment) = Segment::open(&survey.disk, number)
            && let Err(Error::Damaged { what, .. }) = segment.check_length(&survey.read_file(number)?, end)
        {
            survey.torn_write = None;
            survey.gap((number, end), what);
        }
        let (first, last) = (numbers[0], numbers[numbers.len() - 1]);
        if open_end.is_none() && survey.last_gap != Some((last, 0)) {
            survey.gap((last + 1, 0), "the file is missing");
        }
        if let Some(header) = survey.last_header.filter(|header| header.oldest_segment < first) {
            survey.gap((header.oldest_segment, 0), "the file is missing");
        }
        Ok(survey)
    }

    fn flaw(&mut self, (number, offset): Place, what: &'static str) {
        self.flaws.push(Flaw { file: segment::name(number), offset: offset as u64, what });
    }

    fn gap(&mut self, place: Place, what: &'static str) {
        self.flaw(place, what);
        self.last_gap = self.last_gap.max(Some(place));
    }

    /// Blocks that the disk cannot read come as zeros.
    fn read_file(&mut self, number: u64) -> Result<Vec<u8>, Error> {
        let name = segment::name(number);
        let file = self.disk.open(&name).during("open", &name)?;
        let mut bytes = vec![0; file.length().during("measure", &name)? as usize];
        if file.read(0, &mut bytes).is_err() {
            for (index, block) in bytes.chunks_mut(BLOCK_BYTES).enumerate() {
                if file.read((index * BLOCK_BYTES) as u64, block).is_err() {
                    block.fill(0);
                    self.flaw((number, index * BLOCK_BYTES), "the disk cannot read this block");
                }
            }
        }
        Ok(bytes)
    }

    /// Each frame repeats the salt, so a segment outlives its header.
    fn find_salt(&mut self, number: u64, bytes: &[u8]) -> Result<Option<u64>, Error> {
        let foreign_salt = match Segment::open_file(&self.disk, segment::name(number)) {
            Ok(segment) if segment.number == number => return Ok(Some(segment.salt)),
            Ok(other) => Some(other.salt),
            Err(error @ Error::Version { .. }) => return Err(error),
            Err(_) => None,
        };
        let first_frame = bytes.windows(8).enumerate().find_map(|(offset, mut salt)| {
            let salt = salt.get_u64_le();
            FrameHeader::parse(salt, bytes, offset).map(|(header, ..)| (salt, header.index))
        });
        // Frames from the file's earlier use are older than those already read.
        let least_index = self.last_header.map_or(0, |header| header.index);
        let own = first_frame.filter(|(salt, index)| Some(*salt) != foreign_salt && *index >= least_index);
        match own {
            Some(_) => self.flaw((number, 0), "the segment's header is damaged"),
            None => self.gap((number, 0), "the file holds nothing of this segment"),
        }
        Ok(own.map(|(salt, _)| salt))
    }

    /// Returns where the frames end, unless they end with a seal.
    fn read_frames(&mut self, number: u64, salt: u64, bytes: &[u8]) -> Option<Place> {
        let mut offset = segment::HEADER_BYTES;
        loop {
            let frame = match frame::frame_at(salt, bytes, offset) {
                Some(frame) => frame,
                None => {
                    let begun = FrameHeader::parse(salt, bytes, offset);
                    let Some(next) = next_header(salt, bytes, offset + 1) else {
                        let (file, what) = (segment::name(number), "the last write did not finish");
                        self.torn_write = begun.map(|_| Flaw { file, offset: offset as u64, what });
                        return Some((number, offset));
                    };
                    let payload = offset + frame::HEADER_BYTES..next;
                    let mended = begun.filter(|(_, length, checksum)| {
                        next > payload.start
                            && *length == payload.len()
                            && has_only_bad_values(bytes, payload.clone(), *checksum)
                    });
                    let Some((header, ..)) = mended else {
                        self.gap((number, offset), "a frame fails its checksum, and later frames follow it");
                        offset = next;
                        continue;
                    };
                    (header, payload)
                }
            };
            let (header, payload) = frame;
            (self.last_header, offset) = (Some(header), payload.end);
            frame::operations(bytes, payload).for_each(|operation| self.apply(number, bytes, operation));
            if header.kind == FrameKind::Seal {
                return None;
            }
        }
    }

    fn apply(&mut self, number: u64, bytes: &[u8], operation: Operation) {
        match operation {
            Operation::Insert { key, place } if frame::verify_insert(key, &bytes[place.clone()]).is_none() => {
                self.flaw((number, place.start), "a record fails its checksum");
                self.damaged_keys.insert(key);
            }
            Operation::Insert { key, place } => {
                self.damaged_keys.remove(&key);
                self.records.insert(key, ((number, place.start), place.len() as u32));
            }
            Operation::Remove(key) => {
                self.damaged_keys.remove(&key);
                self.records.remove(&key);
            }
        }
    }

    /// Whether some changes are lost without trace.
    pub fn has_gap(&self) -> bool {
        self.last_gap.is_some()
    }

    /// Of the live records, in order.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.records.keys().copied()
    }

    pub fn contains(&self, key: Key) -> bool {
        self.records.contains_key(&key)
    }

    /// Whether a lost part of the log may have removed or replaced the record.
    pub fn may_be_stale(&self, key: Key) -> bool {
        self.records.get(&key).is_some_and(|(place, _)| Some(*place) < self.last_gap)
    }

    /// The value of one of [`Survey::keys`].
    pub fn read(&mut self, key: Key) -> Result<Bytes, Error> {
        let ((number, offset), length) = self.records[&key];
        let name = segment::name(number);
        let file = match self.open_file.take() {
            Some((open, file)) if open == number => file,
            _ => self.disk.open(&name).during("open", &name)?,
        };
        let mut insert = vec![0; length as usize];
        file.read(offset as u64, &mut insert).during("read", &name)?;
        self.open_file = Some((number, file));
        let damaged = Error::Damaged { file: name, offset: offset as u64, what: "a record changed while it was read" };
        let value_start = frame::verify_insert(key, &insert).ok_or(damaged)?;
        Ok(Bytes::from(insert).slice(value_start..))
    }
}

//! What replication needs of the log's past: changes as they were written, and the records that those replaced.

use std::collections::{BTreeMap, BTreeSet};

use bytes::Bytes;

use crate::error::Context;
use crate::frame::{self, END_GROUP, Operation, REMOVE};
use crate::index::read_insert;
use crate::locations::Location;
use crate::segment::{self, Segment};
use crate::{Batch, Disk, DiskFile, Error, Key, Log};

/// Keeps reclaiming away from the newer segments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hold {
    /// Records in this segment and later ones stay where they are.
    pub copy_below: u64,
    /// This segment and later ones stay, even if nothing in them is live.
    pub retire_below: u64,
}

impl Hold {
    pub const NOTHING: Hold = Hold { copy_below: u64::MAX, retire_below: u64::MAX };
}

/// A point in the log: this many bytes before a live record that has not been copied.
#[derive(Debug, Clone, Copy)]
pub struct Before {
    pub key: Key,
    pub bytes: u32,
}

impl<D: Disk> Log<D> {
    pub fn hold(&mut self, hold: Hold) {
        self.hold = hold;
    }

    pub fn live_bytes(&self) -> u64 {
        self.index.lock().live_bytes
    }

    pub fn segment_of(&self, key: Key) -> Option<u64> {
        self.index.lock().locations.get(key).map(|location| location.segment)
    }

    /// The oldest segment that has a live record, or is being written.
    pub fn oldest_live_segment(&self) -> u64 {
        let index = self.index.lock();
        let live = index.segments.iter().find(|(_, usage)| usage.live_bytes > 0);
        live.map_or(self.tail.segment.number, |(number, _)| *number)
    }

    fn locate(&self, point: Before) -> (u64, u64) {
        let record = self.index.lock().locations.get(point.key).expect("the caller knows the record to be live");
        (record.segment, record.offset.saturating_sub(point.bytes.into()))
    }

    /// The bytes from `point` up to its record, which must have this checksum.
    pub fn read_from(&self, point: Before, checksum: u32) -> Result<Bytes, Error> {
        let (number, offset) = self.locate(point);
        let (segment, mut bytes) = (self.index.lock().segment(number)?, vec![0; point.bytes as usize]);
        segment.file.read(offset, &mut bytes).during("read", &segment.name)?;
        if crc32c::crc32c(&bytes) != checksum {
            return Err(segment.damaged(offset, "a replicated change fails its checksum"));
        }
        Ok(bytes.into())
    }

    /// A batch that makes `keys` what they were at `point`, unless it would be over `most_bytes`. A [`Hold`] must have
    /// kept every segment that had a live record then.
    pub fn undo(&self, point: Before, mut keys: BTreeSet<Key>, most_bytes: usize) -> Result<Option<Batch>, Error> {
        let ((newest, offset), mut batch) = (self.locate(point), Batch::default());
        let oldest = self.index.lock().locations.oldest_segment;
        for number in (oldest..=newest).rev() {
            if keys.is_empty() {
                break;
            }
            let (segment, mut last_changes) = (self.index.lock().segment(number)?, BTreeMap::new());
            let mut note = |operation: Operation| {
                let key = operation.key();
                if keys.contains(&key) {
                    last_changes.insert(key, operation);
                }
            };
            if number == newest {
                operations_before(&segment, offset as usize, note)?;
            } else {
                self.summary(&segment, false)?.operations().for_each(|(operation, _)| note(operation));
            }
            for (key, operation) in last_changes {
                keys.remove(&key);
                match operation {
                    Operation::Remove(_) => batch.remove(key),
                    Operation::Insert { place, .. } if batch.payload_bytes() + place.len() > most_bytes => {
                        return Ok(None);
                    }
                    Operation::Insert { place, .. } => {
                        let at = Location { segment: number, offset: place.start as u64, length: place.len() as u32 };
                        batch.frame.extend(read_insert(&segment, key, at)?.0);
                    }
                }
            }
        }
        keys.into_iter().for_each(|key| batch.remove(key));
        Ok(Some(batch))
    }
}

fn operations_before<F: DiskFile>(
    segment: &Segment<F>,
    end: usize,
    mut note: impl FnMut(Operation),
) -> Result<(), Error> {
    let (mut bytes, mut offset) = (Vec::new(), segment::HEADER_BYTES);
    segment.read_all(&mut bytes)?;
    while offset < end {
        let damaged = || segment.damaged(offset as u64, "a frame fails its checksum");
        let (_, payload) = frame::frame_at(segment.salt, &bytes, offset).ok_or_else(damaged)?;
        offset = payload.end;
        frame::operations(&bytes, payload.start..offset.min(end)).for_each(&mut note);
    }
    Ok(())
}

/// A batch's changes as bytes, which another log can take as they are.
impl Batch {
    /// Empties the batch.
    pub fn take_changes(&mut self) -> Bytes {
        let changes = Bytes::copy_from_slice(&self.frame[frame::HEADER_BYTES..]);
        self.clear();
        changes
    }

    /// `changes` must pass [`Batch::visit_keys`].
    pub fn add_changes(&mut self, changes: &[u8]) {
        self.frame.extend_from_slice(changes);
    }

    /// Visits each key that is changed, and says whether the bytes are whole changes and nothing else.
    pub fn visit_keys(changes: &[u8], mut visit: impl FnMut(Key)) -> bool {
        let mut end = 0;
        let skip_group_ends = |from: usize| from + changes[from..].iter().take_while(|tag| **tag == END_GROUP).count();
        for operation in frame::operations(changes, 0..changes.len()) {
            let start = skip_group_ends(end);
            let (key, next) = match operation {
                Operation::Insert { key, place } if place.start == start => (key, place.end),
                Operation::Remove(key) if changes[start] == REMOVE => (key, start + 1 + size_of::<Key>()),
                _ => return false,
            };
            visit(key);
            end = next;
        }
        skip_group_ends(end) == changes.len()
    }
}

//! What is live in each of a series of files, and reading one record back.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Weak};

use bytes::Bytes;
use parking_lot::Mutex;

use crate::error::Context;
use crate::frame::{self, Operation};
use crate::locations::{Location, Locations};
use crate::segment::Segment;
use crate::summary::Summary;
use crate::{Disk, DiskFile, Error, Key};

/// The files that stay open for reading. Others are opened when they are needed.
const OPEN_FILES: usize = 32;

type Opener<D> = fn(&D, u64) -> Result<Segment<<D as Disk>::File>, Error>;

pub(crate) struct SegmentUse<F> {
    /// Whoever holds the segment keeps its file from being reused.
    pub open: Weak<Segment<F>>,
    pub live_bytes: u64,
    pub written_bytes: u64,
}

pub(crate) struct Index<D: Disk> {
    disk: Arc<D>,
    opener: Opener<D>,
    pub locations: Locations,
    pub segments: BTreeMap<u64, SegmentUse<D::File>>,
    last_opened: VecDeque<Arc<Segment<D::File>>>,
    pub live_bytes: u64,
    pub written_bytes: u64,
}

impl<D: Disk> Index<D> {
    pub fn new(disk: &Arc<D>, opener: Opener<D>) -> Self {
        let (locations, segments, last_opened) = Default::default();
        Index { disk: Arc::clone(disk), opener, locations, segments, last_opened, live_bytes: 0, written_bytes: 0 }
    }

    pub fn add_segment(&mut self, segment: &Arc<Segment<D::File>>) {
        let usage = SegmentUse { open: Arc::downgrade(segment), live_bytes: 0, written_bytes: 0 };
        self.segments.insert(segment.number, usage);
        self.note_oldest();
    }

    /// Adds a segment that has been written already.
    pub fn add_summarized(&mut self, segment: &Arc<Segment<D::File>>, written_bytes: u64, summary: &Summary) {
        self.add_segment(segment);
        let (mut live_bytes, mut dead) = (0, Vec::new());
        let changes = summary.operations().map(|(operation, _)| match operation {
            Operation::Insert { key, place } => {
                live_bytes += place.len() as u64;
                let (offset, length) = (place.start as u64, place.len() as u32);
                (key, Some(Location { segment: segment.number, offset, length }))
            }
            Operation::Remove(key) => (key, None),
        });
        self.locations.merge(changes, &mut dead);
        dead.into_iter().for_each(|record| self.count_dead(record));
        self.live_bytes += live_bytes;
        self.written_bytes += written_bytes;
        let usage = self.usage(segment.number);
        (usage.live_bytes, usage.written_bytes) = (live_bytes, written_bytes);
    }

    /// Returns whether a reader still has its file open.
    pub fn remove_segment(&mut self, number: u64) -> bool {
        let usage = self.segments.remove(&number).expect("the segment is in the index");
        assert_eq!(usage.live_bytes, 0, "a segment with live records must stay");
        self.written_bytes -= usage.written_bytes;
        self.last_opened.retain(|segment| segment.number != number);
        self.note_oldest();
        usage.open.strong_count() > 0
    }

    fn note_oldest(&mut self) {
        self.locations.oldest_segment = self.segments.first_key_value().map_or(0, |(number, _)| *number);
    }

    fn usage(&mut self, number: u64) -> &mut SegmentUse<D::File> {
        self.segments.get_mut(&number).expect("the segment is in the index")
    }

    pub fn segment(&mut self, number: u64) -> Result<Arc<Segment<D::File>>, Error> {
        if let Some(segment) = self.usage(number).open.upgrade() {
            return Ok(segment);
        }
        self.last_opened.truncate(OPEN_FILES - 1);
        let segment = Arc::new((self.opener)(&self.disk, number)?);
        self.usage(number).open = Arc::downgrade(&segment);
        self.last_opened.push_front(Arc::clone(&segment));
        Ok(segment)
    }

    /// Applies `written_bytes` of a segment. The operations' places count from `base` in it.
    pub fn apply(&mut self, segment: u64, base: u64, written_bytes: u64, operations: impl Iterator<Item = Operation>) {
        let (mut inserted_bytes, mut dead_bytes) = (0, 0);
        for operation in operations {
            let replaced = match operation {
                Operation::Insert { key, place } => {
                    inserted_bytes += place.len() as u64;
                    let (offset, length) = (base + place.start as u64, place.len() as u32);
                    self.locations.insert(key, Location { segment, offset, length })
                }
                Operation::Remove(key) => self.locations.remove(key),
            };
            match replaced {
                Some(old) if old.segment == segment => dead_bytes += u64::from(old.length),
                Some(old) => self.count_dead(old),
                None => {}
            }
        }
        self.live_bytes = self.live_bytes + inserted_bytes - dead_bytes;
        self.written_bytes += written_bytes;
        let usage = self.usage(segment);
        usage.live_bytes = usage.live_bytes + inserted_bytes - dead_bytes;
        usage.written_bytes += written_bytes;
    }

    pub fn count_dead(&mut self, record: Location) {
        self.live_bytes -= u64::from(record.length);
        self.usage(record.segment).live_bytes -= u64::from(record.length);
    }

    /// The location of the key's record, if it is the one at `offset` of `segment`.
    pub fn live_at(&self, key: Key, segment: u64, offset: usize) -> Option<Location> {
        self.locations.get(key).filter(|location| location.is_at(segment, offset))
    }
}

/// Reads one insert, whole and checked, and says where its value starts.
pub(crate) fn read_insert<F: DiskFile>(
    segment: &Segment<F>,
    key: Key,
    at: Location,
) -> Result<(Vec<u8>, usize), Error> {
    let mut insert = vec![0; at.length as usize];
    segment.file.read(at.offset, &mut insert).during("read", &segment.name)?;
    let value_start = frame::verify_insert(key, &insert);
    Ok((insert, value_start.ok_or_else(|| segment.damaged(at.offset, "a record fails its checksum"))?))
}

/// Reads written records, on any thread, while more are being written.
pub struct Reader<D: Disk>(pub(crate) Arc<Mutex<Index<D>>>);

impl<D: Disk> Clone for Reader<D> {
    fn clone(&self) -> Self {
        Reader(Arc::clone(&self.0))
    }
}

impl<D: Disk> Reader<D> {
    /// The record's value with its checksum verified, or `None` if it has been removed.
    pub fn read(&self, key: Key) -> Result<Option<Bytes>, Error> {
        let mut index = self.0.lock();
        let Some(location) = index.locations.get(key) else { return Ok(None) };
        // Under the lock, so that the file still has its name.
        let segment = index.segment(location.segment)?;
        drop(index);
        let (insert, value_start) = read_insert(&segment, key, location)?;
        Ok(Some(Bytes::from(insert).slice(value_start..)))
    }
}

//! Goes through the live records, without holding them all at once.

use std::ops::RangeInclusive;

use crate::frame::Operation;
use crate::index::read_insert;
use crate::segment::Segment;
use crate::summary::Summary;
use crate::{Disk, Error, Key, Log};

/// How many keys are taken from the index at a time.
const KEYS_AT_ONCE: usize = 4096;

impl<D: Disk> Log<D> {
    /// The live keys in `range`, in order.
    pub fn keys(&self, range: RangeInclusive<Key>) -> impl Iterator<Item = Key> {
        let mut next = Some(*range.start());
        let runs = std::iter::from_fn(move || {
            let index = self.index.lock();
            let run = index.locations.keys_from(next?).take_while(|key| key <= range.end()).take(KEYS_AT_ONCE);
            let run: Vec<Key> = run.collect();
            next = run.last()?.checked_add(1);
            Some(run)
        });
        runs.flatten()
    }

    /// The live records in `range`, a segment at a time, and by key within each. It is quick for the values that
    /// summaries keep.
    pub fn scan<T>(
        &self,
        range: RangeInclusive<Key>,
        decode: impl Fn(Key, &[u8]) -> T,
    ) -> impl Iterator<Item = Result<Vec<T>, Error>> {
        let oldest = self.index.lock().locations.oldest_segment;
        (oldest..=self.tail.segment.number).map(move |number| {
            let (mut index, mut records) = (self.index.lock(), Vec::new());
            if index.segments[&number].live_bytes == 0 {
                return Ok(records);
            }
            let segment = index.segment(number)?;
            let mut find = index.locations.finder();
            for (operation, value) in self.summary(&segment, true)?.operations() {
                if let Operation::Insert { key, place } = operation
                    && range.contains(&key)
                    && let Some(location) = find(key).filter(|location| location.is_at(number, place.start))
                {
                    records.push(match value {
                        Some(value) => decode(key, value),
                        None => read_insert(&segment, key, location).map(|(insert, at)| decode(key, &insert[at..]))?,
                    });
                }
            }
            Ok(records)
        })
    }

    /// The stored summary if there is a good one, and otherwise one made from the segment.
    pub(crate) fn summary(&self, segment: &Segment<D::File>, with_values: bool) -> Result<Summary, Error> {
        let is_tail = segment.number == self.tail.segment.number;
        let is_stored = !is_tail && !self.unsummarized.contains(&segment.number);
        match is_stored.then(|| Summary::load(&*self.disk, segment, with_values)).flatten() {
            Some(summary) => Ok(summary),
            None => self.summarize(segment),
        }
    }

    pub(crate) fn summarize(&self, segment: &Segment<D::File>) -> Result<Summary, Error> {
        let mut bytes = Vec::new();
        segment.read_all(&mut bytes)?;
        let summary = Summary::of(segment.salt, &bytes, self.keeps_value);
        let is_tail = segment.number == self.tail.segment.number;
        if !(summary.is_sealed() || is_tail && summary.end() >= self.tail.end) {
            return Err(segment.damaged(summary.end(), "a frame fails its checksum"));
        }
        Ok(summary)
    }
}

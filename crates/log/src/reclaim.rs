//! Work between appends: giving back the space of dead records, oldest segment first, and summarising what stays.
//!
//! Going in that order means a removal never outlives its use: the insert that it cancels is in the same
//! segment or an older one. Live records are copied forward, so one old record cannot pin the log.

use crate::error::Context;
use crate::frame::{self, FrameKind, Operation};
use crate::index::{Index, read_insert};
use crate::locations::Location;
use crate::reserve::remove_if_present;
use crate::segment::{self, SPARE, Segment};
use crate::{Batch, Disk, Error, Key, Log, summary};

/// Copying starts when the log exceeds twice its live bytes by this many segments.
const SLACK_SEGMENTS: u64 = 3;
/// A step may always copy this share of a segment, and retiring a segment counts as that much.
const STEPS_PER_SEGMENT: u64 = 16;
/// On a full disk, copying starts when the dead bytes are this share of the live ones.
const FULL_DISK_LIVE_PER_DEAD: u64 = 8;
/// On a full disk a segment is copied in few frames, and their headers are no waste that more copying could end.
const FULL_DISK_FRAMES_PER_SEGMENT: u64 = 8;
/// The newest segments are always read whole at a start, since a crash disturbs those.
const UNSUMMARIZED_SEGMENTS: u64 = 4;

enum Task {
    Retire,
    Copy,
}

pub(crate) fn is_wasteful<D: Disk>(index: &Index<D>, segment_bytes: u64, held_bytes: u64) -> bool {
    index.written_bytes - held_bytes > 2 * index.live_bytes + SLACK_SEGMENTS * segment_bytes
}

impl<D: Disk> Log<D> {
    /// Does one step, and says whether there was any to do. Call it between appends.
    ///
    /// The step grows with what was appended since the last one, so that reclaiming cannot fall behind. When the
    /// reserve is running out, it goes on through the whole log if it must.
    pub fn reclaim(&mut self) -> Result<bool, Error> {
        match self.free_space() {
            Err(Error::Full { .. }) => Ok(false),
            freed => Ok(freed? | self.summarize_next()?),
        }
    }

    fn free_space(&mut self) -> Result<bool, Error> {
        let steps = if self.reserve.is_short() { 2 } else { STEPS_PER_SEGMENT };
        let least_bytes = self.options.segment_bytes / steps;
        let budget_bytes = std::mem::take(&mut self.copy_credit_bytes).max(least_bytes);
        let (mut spent_bytes, newest) = (0, self.tail.segment.number);
        while let Some((number, task)) = self.next_task()
            && (spent_bytes < budget_bytes || self.reserve.is_running_out() && number <= newest)
        {
            let frame_bytes = if self.reserve.is_short() { least_bytes } else { budget_bytes - spent_bytes };
            spent_bytes += match task {
                Task::Retire => self.retire(number).map(|()| least_bytes)?,
                Task::Copy => self.copy_from(number, frame_bytes)?,
            };
        }
        Ok(spent_bytes > 0)
    }

    /// What to do with the oldest segment.
    fn next_task(&self) -> Option<(u64, Task)> {
        let (index, segment_bytes) = (self.index.lock(), self.options.segment_bytes);
        let (&number, oldest) = index.segments.first_key_value().filter(|_| index.segments.len() > 1)?;
        // Reclaiming cannot free these.
        let held = index.segments.range(self.hold.copy_below..);
        let held_bytes: u64 = held.map(|(_, usage)| usage.written_bytes - usage.live_bytes).sum();
        let is_wasteful = is_wasteful(&index, segment_bytes, held_bytes);
        if oldest.live_bytes == 0 {
            // Freeing a file and growing another stalls commits for milliseconds, so a few wait to become the spare.
            let is_due = !self.has_spare || is_wasteful || !self.reserve.is_ample();
            return (is_due && number < self.hold.retire_below).then_some((number, Task::Retire));
        }
        if number >= self.hold.copy_below {
            return None;
        }
        let header_bytes = index.segments.len() as u64 * FULL_DISK_FRAMES_PER_SEGMENT * frame::HEADER_BYTES as u64;
        let tolerated_bytes =
            if self.reserve.is_running_out() { 0 } else { index.live_bytes / FULL_DISK_LIVE_PER_DEAD };
        let needs_space = self.reserve.is_short()
            && index.written_bytes - index.live_bytes > segment_bytes + header_bytes + tolerated_bytes + held_bytes;
        (needs_space || is_wasteful).then_some((number, Task::Copy))
    }

    /// Returns the length of the frame that it wrote.
    fn copy_from(&mut self, number: u64, budget_bytes: u64) -> Result<u64, Error> {
        let segment = self.index.lock().segment(number)?;
        if self.to_copy.is_empty() {
            self.to_copy = self.live_records(&segment)?;
        }
        let mut copies = Batch::default();
        while copies.payload_bytes() as u64 <= budget_bytes
            && let Some((key, location)) = self.to_copy.pop()
        {
            if self.index.lock().locations.get(key) == Some(location) {
                copies.frame.extend(read_insert(&segment, key, location)?.0);
            }
        }
        let frame_bytes = copies.frame.len() as u64;
        self.append_frame(FrameKind::Copies, &mut copies).map(|()| frame_bytes)
    }

    /// The live records of a sealed segment, last first.
    fn live_records(&self, segment: &Segment<D::File>) -> Result<Vec<(Key, Location)>, Error> {
        let summary = self.summary(segment, false)?;
        let index = self.index.lock();
        let live = summary.operations().filter_map(|(operation, _)| {
            let Operation::Insert { key, place } = operation else { return None };
            Some((key, index.live_at(key, segment.number, place.start)?))
        });
        let mut records: Vec<_> = live.collect();
        records.sort_by_key(|(_, location)| std::cmp::Reverse(location.offset));
        Ok(records)
    }

    fn retire(&mut self, number: u64) -> Result<(), Error> {
        self.to_copy = Vec::new();
        // Recovery must learn that the segment is not needed before it can find it gone.
        self.position.oldest_segment = number + 1;
        self.append_frame(FrameKind::Groups, &mut Batch::default())?;

        let mut index = self.index.lock();
        let is_oversized = index.segments[&number].written_bytes > 2 * self.options.segment_bytes;
        let is_being_read = index.remove_segment(number);
        drop(index);
        self.unsummarized.remove(&number);
        remove_if_present(&*self.disk, &summary::name(number))?;
        let name = segment::name(number);
        let is_reusable = !(is_oversized || is_being_read || self.reserve.is_short());
        self.has_spare |= is_reusable;
        let retired = if is_reusable { self.disk.rename(&name, SPARE) } else { self.disk.remove(&name) };
        // The old name must be gone for good before the file is given a new header.
        retired.and_then(|()| self.disk.sync_names()).during("remove", &name)
    }

    fn summarize_next(&mut self) -> Result<bool, Error> {
        let is_wanted = self.index.lock().segments.len() > self.options.scanned_segments && !self.reserve.is_short();
        let is_due = |number: &&u64| is_wanted && **number + UNSUMMARIZED_SEGMENTS <= self.tail.segment.number;
        let Some(&number) = self.unsummarized.first().filter(is_due) else { return Ok(false) };
        let segment = self.index.lock().segment(number)?;
        // Without it, the next start reads the segment and tries again.
        let _only_a_cache = self.summarize(&segment)?.store(&*self.disk, number);
        self.unsummarized.remove(&number);
        Ok(true)
    }
}

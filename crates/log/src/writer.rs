//! Appends frames. A frame is begun only when the one before it is durable, so only the last can be torn.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::disk::extend_with_zeros;
use crate::error::Context;
use crate::frame::{self, FrameHeader, FrameKind};
use crate::index::Index;
use crate::locations::Location;
use crate::reserve::Reserve;
use crate::segment::{self, Segment};
use crate::{Batch, Disk, DiskFile, Error, FORMAT_VERSION, Hold, Key, Reader};

/// A new file is zeroed this far ahead, so that few syncs have to record a new length.
const ZERO_AHEAD_BYTES: u64 = 1 << 20;
/// Zeroing ahead of frames this large would cost more than their syncs save, so their space is only allocated.
const LARGE_FRAME_BYTES: u64 = 64 << 10;

#[derive(Debug, Clone, Copy)]
pub struct Options {
    /// A segment ends with the frame that takes it past this size. At least 4 KiB, or frames' headers outweigh
    /// what reclaiming gains.
    pub segment_bytes: u64,
    /// A log with no more segments than this uses no summaries, so a start checks every byte of it.
    pub scanned_segments: usize,
    /// Random, and different on each opening. Segments' salts come from it.
    pub seed: u64,
}

impl Options {
    pub fn with_seed(seed: u64) -> Options {
        Options { segment_bytes: 8 << 20, scanned_segments: 64, seed }
    }

    pub(crate) fn salt(&self, segment: u64) -> u64 {
        foldhash::quality::FixedState::with_seed(self.seed).hash_one(segment)
    }
}

/// The log's one writer. After an error other than [`Error::Full`] it must be dropped: a failed sync cannot be retried safely.
pub struct Log<D: Disk> {
    pub(crate) disk: Arc<D>,
    pub(crate) options: Options,
    pub(crate) index: Arc<Mutex<Index<D>>>,
    /// Chooses the values that summaries keep.
    pub(crate) keeps_value: fn(Key) -> bool,
    /// The sealed segments that have no stored summary.
    pub(crate) unsummarized: BTreeSet<u64>,
    pub(crate) reserve: Reserve,
    pub(crate) tail: Tail<D::File>,
    /// What the next frame's header says, apart from its kind.
    pub(crate) position: FrameHeader,
    /// Records of the oldest segment that reclaiming has yet to copy, last first.
    pub(crate) to_copy: Vec<(Key, Location)>,
    /// How many bytes reclaiming may copy next. It follows the writers' pace, so that it cannot fall behind.
    pub(crate) copy_credit_bytes: u64,
    pub(crate) hold: Hold,
    /// A segment has been retired since the last was begun, and its file waits to be used again.
    pub(crate) has_spare: bool,
}

/// The segment that is being written.
pub(crate) struct Tail<F> {
    pub segment: Arc<Segment<F>>,
    pub end: u64,
    pub file_length: u64,
}

impl<F: DiskFile> Tail<F> {
    pub fn new(segment: Segment<F>) -> Result<Self, Error> {
        Ok(Tail { end: segment::HEADER_BYTES as u64, file_length: segment.length()?, segment: Arc::new(segment) })
    }
}

impl<D: Disk> Log<D> {
    pub fn reader(&self) -> Reader<D> {
        Reader(Arc::clone(&self.index))
    }

    /// The index of the last durable group.
    pub fn last_index(&self) -> u64 {
        self.position.index
    }

    /// Makes `batch` durable, empties it, and returns the index of its last group. After [`Error::Full`], the batch is
    /// as it was.
    pub fn append(&mut self, batch: &mut Batch) -> Result<u64, Error> {
        let frame_bytes = batch.frame.len() as u64;
        self.append_frame(FrameKind::Groups, batch)?;
        self.copy_credit_bytes += 2 * frame_bytes;
        Ok(self.position.index)
    }

    /// Ends with an empty frame, so that later damage to the last real one cannot pass for a torn write.
    pub fn close(mut self) -> Result<(), Error> {
        match self.write_frame(FrameKind::Groups, &mut Batch::default()) {
            Err(Error::Full { .. }) => Ok(()),
            written => written,
        }
    }

    pub(crate) fn append_frame(&mut self, kind: FrameKind, batch: &mut Batch) -> Result<(), Error> {
        self.drawing_on_reserve(|log| {
            // An older program must not find this version's records under a header that it accepts.
            if log.tail.end >= log.options.segment_bytes || log.tail.segment.version < FORMAT_VERSION {
                let number = log.tail.segment.number + 1;
                log.has_spare = false;
                let next = Segment::create(&*log.disk, number, log.options.salt(number))?;
                log.continue_in(next)?;
            }
            log.write_frame(kind, batch)
        })
    }

    pub(crate) fn continue_in(&mut self, next: Segment<D::File>) -> Result<(), Error> {
        self.write_frame(FrameKind::Seal, &mut Batch::default())?;
        self.unsummarized.insert(self.tail.segment.number);
        self.tail = Tail::new(next)?;
        self.index.lock().add_segment(&self.tail.segment);
        Ok(())
    }

    fn write_frame(&mut self, kind: FrameKind, batch: &mut Batch) -> Result<(), Error> {
        let frame_bytes = batch.frame.len() as u64;
        if kind != FrameKind::Seal {
            self.grow_for(frame_bytes)?;
        }
        let Tail { segment, end, .. } = &mut self.tail;
        let index = self.position.index + batch.groups;
        FrameHeader { kind, index, ..self.position }.stamp(segment.salt, *end, &mut batch.frame);
        segment.file.write(*end, &batch.frame).needing_room("write", &segment.name)?;
        segment.sync()?;
        let operations = frame::operations(&batch.frame, frame::HEADER_BYTES..batch.frame.len());
        self.index.lock().apply(segment.number, *end, frame_bytes, operations);
        (self.position.index, *end) = (index, *end + frame_bytes);
        batch.clear();
        Ok(())
    }

    /// Makes room, durably, for a frame and a seal. So no crash leaves a file that ends within a frame.
    fn grow_for(&mut self, frame_bytes: u64) -> Result<(), Error> {
        let Tail { segment, end, file_length } = &mut self.tail;
        let needed = *end + frame_bytes + frame::HEADER_BYTES as u64;
        if needed <= *file_length {
            return Ok(());
        }
        let most = if self.reserve.is_spent() { needed } else { needed.max(self.options.segment_bytes) };
        // On a full disk, the whole segment is claimed before something else takes the space.
        let (length, grown) = if frame_bytes >= LARGE_FRAME_BYTES || self.reserve.is_short() {
            (most, segment.file.allocate(most))
        } else {
            // The step grows with the file, which keeps an idle queue manager's log small.
            let length = most.min(needed + needed.min(ZERO_AHEAD_BYTES));
            (length, extend_with_zeros(&segment.file, length))
        };
        grown.needing_room("write", &segment.name)?;
        segment.sync()?;
        *file_length = length;
        Ok(())
    }
}

//! Disk space that the log holds back, so that a full disk can still record removals.
//!
//! It is given up a file at a time, so that whatever filled the disk cannot take it all.

use std::collections::BTreeSet;

use crate::error::Context;
use crate::{Disk, DiskFile, Error, Log};

/// Each is the size of a segment.
const FILES: [&str; 4] = ["reserve-0", "reserve-1", "reserve-2", "reserve-3"];
/// Free space that is not offered as room either: for records of work that is already accepted, and for summaries.
const MARGIN_SEGMENTS: u64 = 2;
const AMPLE_SEGMENTS: u64 = 64;

#[derive(Debug)]
pub(crate) struct Reserve {
    held: BTreeSet<&'static str>,
    /// Every file is known to have its full size.
    is_whole: bool,
    is_short: bool,
    is_ample: bool,
}

impl Reserve {
    pub fn among(names: &[String]) -> Reserve {
        let held = FILES.into_iter().filter(|file| names.iter().any(|name| name == file)).collect();
        Reserve { held, is_whole: false, is_short: false, is_ample: false }
    }

    /// Whether the disk is full, or nearly.
    pub fn is_short(&self) -> bool {
        self.is_short
    }

    /// Whether the disk has so much room that nobody would miss a few segments.
    pub fn is_ample(&self) -> bool {
        self.is_ample && !self.is_short
    }

    /// Whether little more is left than reclaiming needs to copy a segment.
    pub fn is_running_out(&self) -> bool {
        self.is_short && self.held.len() <= FILES.len() / 2
    }

    pub fn is_spent(&self) -> bool {
        self.is_short && self.held.is_empty()
    }
}

impl<D: Disk> Log<D> {
    /// Builds the reserve up, and says how many bytes of new records the disk has room for beyond it.
    pub fn room(&mut self) -> Result<u64, Error> {
        let margin = MARGIN_SEGMENTS * self.options.segment_bytes;
        self.reserve.is_whole = self.reserve.is_whole || self.fill_reserve(margin)?;
        let room = if self.reserve.is_whole { self.free_bytes()?.saturating_sub(margin) } else { 0 };
        self.reserve.is_short = room < margin;
        self.reserve.is_ample = room >= AMPLE_SEGMENTS * self.options.segment_bytes;
        Ok(room)
    }

    fn free_bytes(&self) -> Result<u64, Error> {
        self.disk.free_bytes().during("measure", "the log's disk")
    }

    fn fill_reserve(&mut self, margin: u64) -> Result<bool, Error> {
        let bytes = self.options.segment_bytes;
        for name in FILES {
            if !self.reserve.held.contains(name) && self.free_bytes()? < bytes + margin {
                return Ok(false);
            }
            let made = self.disk.open(name).and_then(|file| {
                self.reserve.held.insert(name);
                file.allocate(bytes)
            });
            match made.needing_room("write", name) {
                Err(Error::Full { .. }) => return Ok(false),
                made => made?,
            }
        }
        Ok(true)
    }

    /// Tries `write` until it finds room or the reserve is spent. It must be safe to repeat after [`Error::Full`].
    pub fn drawing_on_reserve<T>(&mut self, mut write: impl FnMut(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        loop {
            let full = match write(self) {
                Err(full @ Error::Full { .. }) => full,
                outcome => return outcome,
            };
            (self.reserve.is_whole, self.reserve.is_short) = (false, true);
            let name = self.reserve.held.pop_last().ok_or(full)?;
            remove_if_present(&*self.disk, name)?;
            // A journalling file system reuses the blocks only once their release is durable.
            self.disk.sync_names().during("remove", name)?;
        }
    }
}

pub(crate) fn remove_if_present(disk: &impl Disk, name: &str) -> Result<(), Error> {
    match disk.remove(name) {
        Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Ok(()),
        removed => removed.during("remove", name),
    }
}

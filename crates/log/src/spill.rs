//! Records that need not survive the process, in files beside the log that are never synced.
//!
//! A removal writes nothing, so any file can go as soon as nothing in it is live.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::error::Context;
use crate::frame::{self, Operation};
use crate::index::Index;
use crate::reclaim::is_wasteful;
use crate::segment::Segment;
use crate::{Batch, Disk, DiskFile, Error, FORMAT_VERSION, Key, Log, Reader};

const PREFIX: &str = "spill-";

pub struct Spill<D: Disk> {
    disk: Arc<D>,
    file_bytes: u64,
    index: Arc<Mutex<Index<D>>>,
    /// The file that is being written, and its length.
    tail: Option<(Arc<Segment<D::File>>, u64)>,
    next_number: u64,
}

fn name(number: u64) -> String {
    format!("{PREFIX}{number}")
}

fn open<D: Disk>(disk: &D, number: u64) -> Result<Segment<D::File>, Error> {
    let name = name(number);
    let file = disk.open(&name).needing_room("open", &name)?;
    Ok(Segment { number, name, salt: 0, version: FORMAT_VERSION, file })
}

fn remove_all(disk: &impl Disk) -> Result<(), Error> {
    let mut names = disk.list().during("list", "the log's folder")?;
    names.retain(|name| name.strip_prefix(PREFIX).is_some_and(|number| number.parse::<u64>().is_ok()));
    names.iter().try_for_each(|name| disk.remove(name).during("remove", name))
}

impl<D: Disk> Spill<D> {
    /// Removes what an earlier process spilled.
    pub fn beside(log: &Log<D>) -> Result<Spill<D>, Error> {
        let disk = Arc::clone(&log.disk);
        remove_all(&*disk)?;
        let index = Arc::new(Mutex::new(Index::new(&disk, open)));
        Ok(Spill { disk, file_bytes: log.options.segment_bytes, index, tail: None, next_number: 1 })
    }

    pub fn close(self) -> Result<(), Error> {
        // A read that is still to come must not open a file again.
        let mut index = self.index.lock();
        *index = Index::new(&self.disk, open);
        remove_all(&*self.disk)
    }

    pub fn reader(&self) -> Reader<D> {
        Reader(Arc::clone(&self.index))
    }

    /// Writes a batch of inserts, and empties it. After [`Error::Full`], the batch is as it was.
    pub fn append(&mut self, batch: &mut Batch) -> Result<(), Error> {
        let inserts = &batch.frame[frame::HEADER_BYTES..];
        if inserts.is_empty() {
            return Ok(());
        }
        let (segment, end) = match &mut self.tail {
            Some(tail) => tail,
            None => {
                let segment = Arc::new(open(&*self.disk, self.next_number)?);
                self.next_number += 1;
                self.index.lock().add_segment(&segment);
                self.tail.insert((segment, 0))
            }
        };
        segment.file.write(*end, inserts).needing_room("write", &segment.name)?;
        let length = inserts.len() as u64;
        self.index.lock().apply(segment.number, *end, length, frame::operations(inserts, 0..inserts.len()));
        *end += length;
        if *end >= self.file_bytes {
            self.tail = None;
        }
        batch.clear();
        Ok(())
    }

    pub fn remove(&mut self, keys: impl Iterator<Item = Key>) {
        let mut index = self.index.lock();
        for key in keys {
            if let Some(location) = index.locations.remove(key) {
                index.count_dead(location);
            }
        }
    }

    /// Removes the emptiest file if that is worth copying its live records, and says whether it did.
    pub fn reclaim(&mut self) -> Result<bool, Error> {
        let index = self.index.lock();
        if index.written_bytes - index.live_bytes < self.file_bytes {
            return Ok(false);
        }
        let tail = self.tail.as_ref().map(|(segment, _)| segment.number);
        let finished = index.segments.iter().filter(|(number, _)| Some(**number) != tail);
        let emptiest = finished.min_by_key(|(_, usage)| (100 * usage.live_bytes).div_ceil(usage.written_bytes));
        let Some((number, is_dead)) = emptiest.map(|(number, usage)| (*number, usage.live_bytes == 0)) else {
            return Ok(false);
        };
        if !is_dead && !is_wasteful(&index, self.file_bytes, 0) {
            return Ok(false);
        }
        drop(index);
        if !is_dead {
            match self.copy_out(number) {
                Err(Error::Full { .. }) => return Ok(false),
                copied => copied?,
            }
        }
        self.index.lock().remove_segment(number);
        self.disk.remove(&name(number)).during("remove", &name(number)).map(|()| true)
    }

    fn copy_out(&mut self, number: u64) -> Result<(), Error> {
        let (segment, mut bytes, mut copies) = (self.index.lock().segment(number)?, Vec::new(), Batch::default());
        segment.read_all(&mut bytes)?;
        let index = self.index.lock();
        for operation in frame::operations(&bytes, 0..bytes.len()) {
            if let Operation::Insert { key, place } = operation
                && index.live_at(key, number, place.start).is_some()
            {
                copies.frame.extend_from_slice(&bytes[place]);
            }
        }
        if copies.payload_bytes() as u64 != index.segments[&number].live_bytes {
            return Err(segment.damaged(0, "some of its records cannot be found"));
        }
        drop(index);
        self.append(&mut copies)
    }
}

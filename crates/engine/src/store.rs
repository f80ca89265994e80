//! The engine's side that touches the disk.

use log::{Batch, Disk, Log, Spill};
use mqi::Message;
use qmgr::{BodyId, Change, Key, Record};

use crate::format;

/// More room than this is not told apart, so that a disk with plenty never has news for the core.
const AMPLE_ROOM_BYTES: u64 = 1 << 30;
/// Groups that only spill are empty in the log. Up to this many wait for a real change to share its sync.
const MOST_EMPTY_GROUPS: u64 = 1 << 20;

/// Writes batches. After an error other than [`log::Error::Full`], drop it and stop without acknowledging anything more.
pub struct Store<D: Disk> {
    log: Log<D>,
    batch: Batch,
    spill: Spill<D>,
    to_spill: Batch,
    to_unspill: Vec<log::Key>,
    reported_room: Option<u64>,
}

impl<D: Disk> Store<D> {
    pub(crate) fn new(log: Log<D>) -> Result<Store<D>, log::Error> {
        let (spill, (batch, to_spill, to_unspill)) = (Spill::beside(&log)?, Default::default());
        Ok(Store { log, batch, spill, to_spill, to_unspill, reported_room: None })
    }

    /// Makes whole groups durable, and returns the index for [`qmgr::Input::Durable`].
    ///
    /// After [`log::Error::Full`] it keeps the changes, and the next call writes them too.
    pub fn write(&mut self, changes: impl Iterator<Item = Change>) -> Result<u64, log::Error> {
        let insert = |batch: &mut Batch, record: Record| {
            batch.insert(format::key(record.key()), |bytes| format::write(&record, bytes));
        };
        for change in changes {
            match change {
                Change::Write(record) => insert(&mut self.batch, record),
                Change::Erase(key) => self.batch.remove(format::key(key)),
                Change::Spill(id, message) => insert(&mut self.to_spill, Record::Body(id, message)),
                Change::Unspill(id) => self.to_unspill.push(format::key(Key::Body(id))),
                Change::EndGroup => self.batch.end_group(),
            }
        }
        self.log.drawing_on_reserve(|_| self.spill.append(&mut self.to_spill))?;
        self.spill.remove(self.to_unspill.drain(..));
        if self.batch.has_changes() || self.batch.groups() >= MOST_EMPTY_GROUPS {
            self.log.append(&mut self.batch)?;
        }
        Ok(self.log.last_index() + self.batch.groups())
    }

    /// The bytes for [`qmgr::Input::Room`], if they have changed. Ask after each step, and every second or so.
    pub fn room_report(&mut self) -> Result<Option<u64>, log::Error> {
        let is_stalled = self.batch.has_changes() || self.to_spill.has_changes();
        let room = if is_stalled { 0 } else { self.log.room()?.min(AMPLE_ROOM_BYTES) };
        Ok((self.reported_room.replace(room) != Some(room)).then_some(room))
    }

    /// Does one step of giving back space, and says whether there was any to do.
    pub fn reclaim(&mut self) -> Result<bool, log::Error> {
        Ok(self.spill.reclaim()? | self.log.reclaim()?)
    }

    pub fn close(self) -> Result<(), log::Error> {
        self.spill.close()?;
        self.log.close()
    }

    pub fn body_reader(&self) -> BodyReader<D> {
        BodyReader { logged: self.log.reader(), spilled: self.spill.reader() }
    }
}

pub struct BodyReader<D: Disk> {
    logged: log::Reader<D>,
    spilled: log::Reader<D>,
}

impl<D: Disk> BodyReader<D> {
    /// The answer for [`qmgr::Input::BodyRead`].
    pub fn read(&self, body: BodyId) -> Result<Box<Message>, String> {
        let key = format::key(Key::Body(body));
        let value = [&self.logged, &self.spilled].into_iter().find_map(|reader| reader.read(key).transpose());
        let value = value.ok_or("the message's body is not in the log")?.map_err(|error| error.to_string())?;
        format::read_body(&value).map(Box::new).map_err(|error| format!("the message's body cannot be read: {error}"))
    }
}

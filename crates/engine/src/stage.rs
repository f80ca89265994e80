//! Turns the core's changes into the log's, and keeps the bodies that only spill.

use bytes::Bytes;
use log::{Batch, Disk, Log, Spill};
use mqi::Message;
use qmgr::{BodyId, Change, Key, Record};

use crate::format;

/// More room than this is not told apart, so that a disk with plenty never has news for the core.
const AMPLE_ROOM_BYTES: u64 = 1 << 30;

pub struct Stage<D: Disk> {
    pub(crate) batch: Batch,
    /// The index of the last group that was added.
    index: u64,
    logged: log::Reader<D>,
    spill: Spill<D>,
    to_spill: Batch,
    to_unspill: Vec<log::Key>,
    reported_room: Option<u64>,
}

impl<D: Disk> Stage<D> {
    /// For an engine that has just been loaded from `log`.
    pub fn new(log: &Log<D>) -> Result<Stage<D>, log::Error> {
        let (spill, (batch, to_spill, to_unspill)) = (Spill::beside(log)?, Default::default());
        let (index, logged) = (log.last_index(), log.reader());
        Ok(Stage { batch, index, logged, spill, to_spill, to_unspill, reported_room: None })
    }

    /// Takes whole groups. Returns the index for [`qmgr::Input::Durable`], once they are spilled and written.
    pub fn add(&mut self, changes: impl Iterator<Item = Change>) -> u64 {
        let insert = |batch: &mut Batch, record: Record| {
            batch.insert(format::key(record.key()), |bytes| format::write(&record, bytes));
        };
        for change in changes {
            match change {
                Change::Write(record) => insert(&mut self.batch, record),
                Change::Erase(key) => self.batch.remove(format::key(key)),
                Change::Spill(id, message) => insert(&mut self.to_spill, Record::Body(id, message)),
                Change::Unspill(id) => self.to_unspill.push(format::key(Key::Body(id))),
                Change::EndGroup => {
                    self.batch.end_group();
                    self.index += 1;
                }
            }
        }
        self.index
    }

    /// It may be repeated after [`log::Error::Full`].
    pub fn spill(&mut self) -> Result<(), log::Error> {
        self.spill.append(&mut self.to_spill)?;
        self.spill.remove(self.to_unspill.drain(..));
        Ok(())
    }

    /// What must be made durable, if anything.
    pub fn take_changes(&mut self) -> Option<Bytes> {
        let has_changes = self.batch.has_changes();
        Some(self.batch.take_changes()).filter(|_| has_changes)
    }

    /// The bytes for [`qmgr::Input::Room`], if they have changed. Ask after each step, and every second or so.
    pub fn room_report<E>(&mut self, measure: impl FnOnce() -> Result<u64, E>) -> Result<Option<u64>, E> {
        let is_stalled = self.batch.has_changes() || self.to_spill.has_changes();
        let room = if is_stalled { 0 } else { measure()?.min(AMPLE_ROOM_BYTES) };
        Ok((self.reported_room.replace(room) != Some(room)).then_some(room))
    }

    /// Does one step of giving back the spill files' space, and says whether there was any to do.
    pub fn reclaim(&mut self) -> Result<bool, log::Error> {
        self.spill.reclaim()
    }

    pub fn close(self) -> Result<(), log::Error> {
        self.spill.close()
    }

    pub fn body_reader(&self) -> BodyReader<D> {
        BodyReader { logged: self.logged.clone(), spilled: self.spill.reader() }
    }
}

pub struct BodyReader<D: Disk> {
    logged: log::Reader<D>,
    spilled: log::Reader<D>,
}

impl<D: Disk> BodyReader<D> {
    /// The answer for [`qmgr::Input::BodyRead`].
    pub fn read(&self, body: BodyId) -> Result<Box<Message>, String> {
        self.read_noting(body, |_| {})
    }

    /// `on_failure` hears if the log itself is at fault.
    pub fn read_noting(&self, body: BodyId, on_failure: impl FnOnce(&log::Error)) -> Result<Box<Message>, String> {
        let key = format::key(Key::Body(body));
        let logged = self.logged.read(key).inspect_err(on_failure).transpose();
        let value = logged.or_else(|| self.spilled.read(key).transpose());
        let value = value.ok_or("the message's body is not in the log")?.map_err(|error| error.to_string())?;
        format::read_body(&value).map(Box::new).map_err(|error| format!("the message's body cannot be read: {error}"))
    }
}

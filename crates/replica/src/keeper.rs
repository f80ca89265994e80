//! The only part of a replica that touches its disk.
//!
//! An entry's changes go straight into the log, committed or not, so each is written once. A marker after them makes
//! them an entry. One that is never committed is undone from the records that it replaced, so reclaiming spares those.

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;
use std::time::Duration;

use log::{Batch, Before, Disk, Hold, Key, Log};
use openraft::LogIdOptionExt;

use crate::format::{self, LOCAL, Local, MARKERS, Marker, marker_key};
use crate::jobs::{Desk, Done, Job, Jobs, Outcome};
use crate::ledger::Ledger;
use crate::types::{Changes, SnapshotMeta};
use crate::{Error, Volume};

/// An undo is one frame, so that a crash cannot leave half of it.
const MOST_UNDO_BYTES: usize = 1 << 30;
/// The disk's room is measured this often, and reckoned from what is written in between.
const ROOM_CHECK: Duration = Duration::from_millis(250);

/// After an error it must be dropped, and its node stopped.
pub struct Keeper<V: Volume> {
    volume: V,
    log: Log<V::Disk>,
    incoming: Option<Log<V::Disk>>,
    pub(crate) desk: Desk,
    batch: Batch,
    /// As the log has them.
    local: Local,
    entries: Range<u64>,
    /// The segments before this one hold nothing that an undo could need.
    retire_below: u64,
    /// That will hold for a later segment, once the entries before an index are committed.
    dead_below: Option<(u64, u64)>,
    chunk_bytes: usize,
    next_room_check: Duration,
}

fn read_marker<D: Disk>(log: &Log<D>, key: Key) -> Result<Marker, Error> {
    log.reader().read(key)?.and_then(|value| Marker::read(key, &value)).ok_or(Error::Record(key))
}

fn data_keys<D: Disk>(log: &Log<D>, from: Key) -> impl Iterator<Item = Key> {
    log.keys(from..=Key::MAX).filter(|key| !log::REPLICATION_KEYS.contains(key))
}

fn append<D: Disk>(log: &mut Log<D>, batch: &mut Batch) -> Result<(), log::Error> {
    batch.end_group();
    // A job that found the disk full is run again from its start.
    log.append(batch).map(drop).inspect_err(|_| *batch = Batch::default())
}

/// Makes a replica's log a single node's, with every entry that it has. Says whether it was a replica's.
pub fn detach<D: Disk>(mut log: Log<D>) -> Result<bool, log::Error> {
    let mut batch = Batch::default();
    log.keys(log::REPLICATION_KEYS).for_each(|key| batch.remove(key));
    let was_replica = batch.has_changes();
    if was_replica {
        append(&mut log, &mut batch)?;
        log.close()?;
    }
    Ok(was_replica)
}

impl<V: Volume> Keeper<V> {
    /// `new_id` is random, and is used if the log is no replica's yet. A snapshot is sent `chunk_bytes` at a time.
    pub fn open(volume: V, name: &str, new_id: u64, chunk_bytes: usize) -> Result<(Keeper<V>, Jobs), Error> {
        let mut log = volume.open()?;
        volume.discard_incoming()?;
        let local = match log.reader().read(LOCAL)? {
            Some(value) => Local::read(&value).ok_or(Error::Record(LOCAL))?,
            None => Local { name: name.to_owned(), id: new_id, ..Local::default() },
        };
        if local.name != name {
            return Err(Error::WrongName(local.name));
        }
        let mut ledger = Ledger::default();
        ledger.local = local.clone();
        ledger.has_data = data_keys(&log, 0).next().is_some();
        ledger.follows_damage = volume.follows_damage();
        ledger.room_bytes = log.room()?;
        for key in log.keys(MARKERS) {
            let Marker { entry, length, .. } = read_marker(&log, key)?;
            if entry.log_id.index != ledger.indexes().end {
                return Err(Error::Record(key));
            }
            ledger.push_stored(entry, length.into());
        }
        let (entries, (desk, jobs)) = (ledger.indexes(), Desk::new(ledger));
        let (incoming, batch, retire_below, dead_below, next_room_check) = Default::default();
        let keeper = Keeper {
            volume,
            log,
            incoming,
            desk,
            batch,
            local,
            entries,
            retire_below,
            dead_below,
            chunk_bytes,
            next_room_check,
        };
        Ok((keeper, jobs))
    }

    /// For a [`crate::Tenure`]'s holder, who reads it and writes none of its records.
    pub fn log(&mut self) -> &mut Log<V::Disk> {
        &mut self.log
    }

    /// Does a job and a step of reclaiming, and says whether there was either. Call it a few times a second at least.
    pub fn step(&mut self, jobs: &mut Jobs, now: Duration) -> Result<bool, Error> {
        let mut has_worked = false;
        if let Some((job, done)) = jobs.next.take().or_else(|| jobs.receiver.try_recv().ok()) {
            let outcome = match self.run(&job) {
                Err(Error::Log(full @ log::Error::Full { .. })) if matches!(job, Job::Receive(_)) => {
                    Some(Err(io::Error::other(full)))
                }
                Err(Error::Log(log::Error::Full { .. })) => None,
                outcome => Some(Ok(outcome?)),
            };
            has_worked = outcome.is_some();
            match (outcome, done) {
                (None, done) => jobs.next = Some((job, done)),
                (Some(outcome), Done::Flushed(flushed)) => flushed.io_completed(outcome.map(drop)),
                (Some(outcome), Done::Answer(answer)) => drop(answer.send(outcome)),
            }
        }
        let is_stalled = jobs.next.is_some();
        if now >= self.next_room_check || is_stalled {
            self.next_room_check = now + ROOM_CHECK;
            let (room_bytes, live_bytes) = (if is_stalled { 0 } else { self.log.room()? }, self.log.live_bytes());
            let mut ledger = self.desk.ledger();
            (ledger.room_bytes, ledger.live_bytes) = (room_bytes, live_bytes);
        }
        Ok(self.reclaim()? || has_worked)
    }

    pub fn close(self) -> Result<(), Error> {
        Ok(self.log.close()?)
    }

    fn run(&mut self, job: &Job) -> Result<Outcome, Error> {
        match job {
            Job::Append(entries) => {
                entries.iter().for_each(|entry| format::add_entry(&mut self.batch, entry));
                let bytes = self.batch.payload_bytes() as u64;
                append(&mut self.log, &mut self.batch)?;
                let mut ledger = self.desk.ledger();
                ledger.room_bytes = ledger.room_bytes.saturating_sub(bytes);
                self.entries.end += entries.len() as u64;
            }
            Job::Vote(vote) => self.store(|local| local.vote = Some(*vote))?,
            Job::Found(group) => self.store(|local| local.group = Some(*group))?,
            Job::Truncate(from) => self.truncate(*from..self.entries.end)?,
            Job::Purge(last) if last.index >= self.entries.start => {
                (self.entries.start..=last.index).for_each(|index| self.batch.remove(marker_key(index)));
                self.store(|local| local.purged = Some(*last))?;
                self.entries.start = last.index + 1;
            }
            Job::Purge(_) => {}
            Job::Read(indexes) => {
                let changes = indexes.clone().map(|index| self.changes(index)).collect::<Result<_, _>>()?;
                return Ok(Outcome { changes, ..Outcome::default() });
            }
            Job::Scan(from) => return self.scan(*from),
            Job::Rewind => return self.rewind(),
            Job::Discard => {
                self.incoming = None;
                self.volume.discard_incoming()?;
            }
            Job::Receive(changes) => self.receive(changes)?,
            Job::Install { group, meta } => self.install(*group, meta)?,
        }
        self.desk.unwritten.send_replace(self.entries.end);
        Ok(Outcome::default())
    }

    /// Writes the local record, in one frame with whatever the batch holds.
    fn store(&mut self, change: impl FnOnce(&mut Local)) -> Result<(), log::Error> {
        let (mut local, ledger) = (self.local.clone(), self.desk.ledger());
        if ledger.local.applied > local.applied {
            (local.applied, local.membership) = (ledger.local.applied, ledger.local.membership.clone());
        }
        drop(ledger);
        change(&mut local);
        local.add_to(&mut self.batch);
        append(&mut self.log, &mut self.batch).map(|()| self.local = local)
    }

    fn start_of(&self, index: u64) -> Result<(Before, u32), Error> {
        let Marker { length, checksum, .. } = read_marker(&self.log, marker_key(index))?;
        Ok((Before { key: marker_key(index), bytes: length }, checksum))
    }

    fn changes(&self, index: u64) -> Result<Changes, Error> {
        let (start, checksum) = self.start_of(index)?;
        Ok(Changes(self.log.read_from(start, checksum)?))
    }

    /// Absent if it is too large.
    fn undo(&self, indexes: Range<u64>) -> Result<Option<Batch>, Error> {
        if indexes.is_empty() {
            return Ok(Some(Batch::default()));
        }
        let mut keys = BTreeSet::new();
        for index in indexes.clone() {
            Batch::visit_keys(&self.changes(index)?.0, |key| _ = keys.insert(key));
        }
        Ok(self.log.undo(self.start_of(indexes.start)?.0, keys, MOST_UNDO_BYTES)?)
    }

    fn rewind(&self) -> Result<Outcome, Error> {
        // Read here, since reclaiming spares nothing for entries that have been committed since the job was asked for.
        let meta = self.desk.ledger().snapshot_meta();
        let Some(mut undo) = self.undo(meta.last_log_id.next_index()..self.entries.end)? else {
            return Ok(Outcome::default());
        };
        Ok(Outcome { changes: vec![Changes(undo.take_changes())], next: None, rewound_to: Some(meta) })
    }

    fn truncate(&mut self, indexes: Range<u64>) -> Result<(), Error> {
        if indexes.is_empty() {
            return Ok(());
        }
        let mut undo = self.undo(indexes.clone())?.ok_or(Error::TooMuchToUndo)?;
        indexes.clone().for_each(|index| undo.remove(marker_key(index)));
        append(&mut self.log, &mut undo)?;
        (self.entries.end, self.dead_below) = (indexes.start, None);
        Ok(())
    }

    fn scan(&self, from: Key) -> Result<Outcome, Error> {
        let (mut keys, reader, mut batch) = (data_keys(&self.log, from), self.log.reader(), Batch::default());
        while batch.payload_bytes() < self.chunk_bytes
            && let Some(key) = keys.next()
        {
            let value = reader.read(key)?.ok_or(Error::Record(key))?;
            batch.insert(key, |bytes| bytes.extend_from_slice(&value));
        }
        Ok(Outcome { changes: vec![Changes(batch.take_changes())], next: keys.next(), rewound_to: None })
    }

    fn receive(&mut self, changes: &Changes) -> Result<(), log::Error> {
        let incoming = match &mut self.incoming {
            Some(incoming) => incoming,
            None => self.incoming.insert(self.volume.open_incoming()?),
        };
        self.batch.add_changes(&changes.0);
        append(incoming, &mut self.batch)?;
        incoming.reclaim().map(drop)
    }

    fn install(&mut self, group: u64, meta: &SnapshotMeta) -> Result<(), Error> {
        let (last, membership) = (meta.last_log_id, meta.last_membership.clone());
        let local = Local { group: Some(group), purged: last, applied: last, membership, ..self.local.clone() };
        local.add_to(&mut self.batch);
        let record = Changes(self.batch.take_changes());
        self.receive(&record)?;
        self.incoming.take().map(Log::close).transpose()?;
        self.volume.adopt_incoming()?;
        self.log = self.volume.open().map_err(|error| match error {
            // The job cannot be run again.
            full @ log::Error::Full { .. } => Error::Volume(io::Error::other(full)),
            other => other.into(),
        })?;
        (self.local, self.entries) = (local, last.next_index()..last.next_index());
        (self.retire_below, self.dead_below) = (0, None);
        Ok(())
    }

    fn reclaim(&mut self) -> Result<bool, log::Error> {
        let oldest_live = self.log.oldest_live_segment();
        if self.dead_below.is_none() && oldest_live > self.retire_below {
            self.dead_below = Some((oldest_live, self.entries.end));
        }
        let applied = self.desk.ledger().local.applied;
        if let Some((segment, index)) = self.dead_below.filter(|(_, index)| applied.next_index() >= *index) {
            // After a restart, a snapshot may undo every entry that the log does not say is committed.
            match if self.local.applied.next_index() < index { self.store(|_| {}) } else { Ok(()) } {
                Ok(()) => (self.retire_below, self.dead_below) = (segment, None),
                Err(log::Error::Full { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        let copy_below = self.log.segment_of(marker_key(self.entries.start)).unwrap_or(u64::MAX);
        self.log.hold(Hold { copy_below, retire_below: self.retire_below });
        self.log.reclaim()
    }
}

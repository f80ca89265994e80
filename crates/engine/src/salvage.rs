//! Works out what a surveyed log's damage means for its messages, and writes what is left as a sound log.

use std::collections::{BTreeMap, BTreeSet};

use log::{Batch, Disk, Survey};
use model::{Definition, Family, ObjectType};
use mqi::xa::Xid;
use mqi::{Id, ObjectName, Timestamp};
use qmgr::{BodyId, Entry, Key, ObjectId, Position, PreparedBranch, Record, Stored};

use crate::{BATCH_BYTES, OpenError, format};

/// A message, as its applications know it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Named {
    pub queue: ObjectName,
    pub message_id: Id,
}

#[derive(Debug, Default)]
pub struct Findings {
    /// How many messages each queue keeps.
    pub kept: BTreeMap<ObjectName, u64>,
    /// Their bodies are gone.
    pub lost: Vec<Named>,
    /// They are kept, and the lost part of the log may have held their gets.
    pub repeatable: Vec<Named>,
    /// They are kept in doubt, and the lost part may have ended them.
    pub stale_branches: Vec<Xid>,
    /// Definitions, branches and channels' status whose last value is damaged.
    pub damaged_records: usize,
    /// Made for the messages of queues whose definitions are lost.
    pub stand_ins: Vec<ObjectName>,
    /// Made for bodies that no message names. Their puts may never have been committed.
    pub unclaimed: Option<ObjectName>,
}

pub struct Salvage<D: Disk> {
    pub survey: Survey<D>,
    pub findings: Findings,
    now: Timestamp,
    queues: BTreeMap<ObjectId, ObjectName>,
    /// The definition that has each queue's name, and whether it is surely the current one.
    holders: BTreeMap<ObjectName, (bool, ObjectId)>,
    /// The highest in use. A start reuses the serials of what is gone, and a gap can bring that back.
    last_serial: u64,
    claimed: BTreeSet<BodyId>,
    /// What the new log lacks of the old one, and what it has instead.
    dropped: BTreeSet<log::Key>,
    made: Vec<Record>,
}

/// What is salvaged from a replica is a single node's.
fn own_keys<D: Disk>(survey: &Survey<D>) -> impl Iterator<Item = log::Key> {
    survey.keys().filter(|key| !log::REPLICATION_KEYS.contains(key))
}

impl<D: Disk> Salvage<D> {
    /// Reads every record, and changes nothing.
    pub fn assess(disk: D, now: Timestamp) -> Result<Salvage<D>, OpenError> {
        let (survey, (findings, queues, holders, claimed, dropped, made)) = (Survey::take(disk)?, Default::default());
        let last_serial = own_keys(&survey).map(format::serial).max().unwrap_or(0);
        let mut salvage = Salvage { survey, findings, now, queues, holders, last_serial, claimed, dropped, made };
        let Survey { damaged_keys, .. } = &salvage.survey;
        let is_of_message = |key: &log::Key| *key >= format::key(Key::Message(0));
        salvage.findings.damaged_records = damaged_keys.iter().filter(|key| !is_of_message(key)).count();
        // A branch or a batch in doubt locks messages, which are free without it.
        let lockers = format::key(Key::Branch(0))..format::key(Key::Resolved(0));
        let has_lost_locks = damaged_keys.range(lockers).next().is_some();

        let mut unclaimed = Vec::new();
        for key in own_keys(&salvage.survey).collect::<Vec<_>>() {
            let value = if format::is_body(key) { Default::default() } else { salvage.survey.read(key)? };
            match format::read_stored(key, &value).map_err(|cause| OpenError::Record { key, cause })? {
                Stored::Record(Record::Object(id, queue)) if queue.family() == Family::Queue => {
                    salvage.assess_queue(id, &queue)
                }
                Stored::Record(Record::Branch(serial, branch)) => salvage.assess_branch(serial, *branch),
                Stored::Record(Record::Message(queue, entry)) => match salvage.keep(queue, &entry) {
                    Some(named) => {
                        *salvage.findings.kept.entry(named.queue).or_default() += 1;
                        let is_repeatable = has_lost_locks || salvage.survey.may_be_stale(key);
                        salvage.findings.repeatable.extend(is_repeatable.then_some(named));
                    }
                    None => _ = salvage.dropped.insert(key),
                },
                Stored::Body(body) if !salvage.claimed.contains(&body) => unclaimed.push(body),
                _ => {}
            }
        }
        if salvage.has_lost_records() {
            unclaimed.into_iter().try_for_each(|body| salvage.adopt(body))?;
        }
        Ok(salvage)
    }

    pub fn is_sound(&self) -> bool {
        self.survey.flaws.is_empty() && self.findings.lost.is_empty()
    }

    /// Otherwise a message with no queue was being cleared, and a body with no message was never committed.
    fn has_lost_records(&self) -> bool {
        self.survey.has_gap() || self.survey.damaged_keys.first().is_some_and(|key| !format::is_body(*key))
    }

    /// A gap can hide a queue's deletion, so two may have one name. The older one's messages then get a stand-in.
    fn assess_queue(&mut self, id: ObjectId, queue: &Definition) {
        if queue.object_type == ObjectType::LocalQueue {
            self.queues.insert(id, queue.name);
        }
        let claim = (!self.survey.may_be_stale(format::key(Key::Object(id))), id);
        let Some(rival) = self.holders.insert(queue.name, claim) else { return };
        self.holders.insert(queue.name, claim.max(rival));
        let (_, older) = claim.min(rival);
        self.queues.remove(&older);
        self.dropped.insert(format::key(Key::Object(older)));
    }

    fn assess_branch(&mut self, serial: u64, mut branch: PreparedBranch) {
        if self.survey.may_be_stale(format::key(Key::Branch(serial))) {
            self.findings.stale_branches.push(branch.xid.clone());
        }
        // A put that has a record of its own was committed in the lost part.
        branch.puts.retain(|(queue, entry)| {
            !self.survey.contains(format::key(Key::Message(entry.position.serial())))
                && self.keep(*queue, entry).is_some()
        });
        self.made.push(Record::Branch(serial, Box::new(branch)));
    }

    fn keep(&mut self, queue: ObjectId, entry: &Entry) -> Option<Named> {
        let has_body = self.survey.contains(format::key(Key::Body(entry.body)));
        let name = match self.queues.get(&queue) {
            Some(name) => *name,
            None if self.has_lost_records() => {
                let name = self.make_queue(queue, "QUEUE");
                self.findings.stand_ins.push(name);
                name
            }
            None => return None,
        };
        let named = Named { queue: name, message_id: entry.message_id };
        if !has_body {
            self.findings.lost.push(named);
            return None;
        }
        self.claimed.insert(entry.body);
        Some(named)
    }

    /// The id in its name keeps it apart from those of an earlier salvage.
    fn make_queue(&mut self, id: ObjectId, kind: &str) -> ObjectName {
        let name = ObjectName::new(&format!("SALVAGED.{kind}.{}", id.0));
        self.made.push(Record::Object(id, Box::new(Definition::new(ObjectType::LocalQueue, name, self.now))));
        self.queues.insert(id, name);
        name
    }

    /// Gives a body a message.
    fn adopt(&mut self, body: BodyId) -> Result<(), OpenError> {
        let key = format::key(Key::Body(body));
        let message = format::read_body(&self.survey.read(key)?)
            .map_err(|cause| OpenError::Record { key, cause: cause.into() })?;
        self.last_serial += 1;
        let serial = self.last_serial;
        let queue = match self.made.last() {
            Some(Record::Message(queue, _)) => *queue,
            _ => {
                self.findings.unclaimed = Some(self.make_queue(ObjectId(serial), "UNCLAIMED"));
                ObjectId(serial)
            }
        };
        *self.findings.kept.entry(self.queues[&queue]).or_default() += 1;
        let entry = Entry {
            position: Position(serial),
            body,
            message_id: Id::default(),
            correlation_id: Id::default(),
            length: message.data.len() as u32,
            backout_count: 0,
            put_seconds: (self.now.0 / 1000) as u32,
            persistent: true,
            reports_expiry: false,
            expires: Entry::NEVER,
            due: Timestamp(0),
            grouping: None,
            overlay: None,
        };
        self.made.push(Record::Message(queue, entry));
        Ok(())
    }

    /// `disk` must be empty.
    pub fn write_to<T: Disk>(&mut self, disk: T, options: log::Options) -> Result<(), log::Error> {
        let (mut log, mut batch) = (crate::recover_log(disk, options)?, Batch::default());
        for key in own_keys(&self.survey).filter(|key| !self.dropped.contains(key)).collect::<Vec<_>>() {
            let value = self.survey.read(key)?;
            batch.insert(key, |bytes| bytes.extend_from_slice(&value));
            if batch.payload_bytes() >= BATCH_BYTES.min(options.segment_bytes as usize) {
                batch.end_group();
                log.append(&mut batch)?;
            }
        }
        for record in &self.made {
            batch.insert(format::key(record.key()), |bytes| format::write(record, bytes));
        }
        batch.end_group();
        log.append(&mut batch)?;
        log.close()
    }
}

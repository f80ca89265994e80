//! Builds the core from the log's live records, or from nothing.

use std::collections::VecDeque;

use mqi::xa::Xid;
use mqi::{ChannelName, ObjectName};

use crate::bodies::Bodies;
use crate::catalog::Lifetime;
use crate::ids::IdGenerator;
use crate::journal::Journal;
use crate::{BodyId, Config, Effects, Entry, Key, Map, Now, ObjectId, QueueManager, Record, Stored};

/// The records belong to the queue manager with this name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WrongName(pub ObjectName);

/// A bit for each id, in words by the rest of the id. Neighbours share a word, so a deep queue's set is small.
#[derive(Default)]
struct BodySet {
    words: Map<u64, u64>,
    len: usize,
}

impl BodySet {
    /// Returns whether the id is new.
    fn insert(&mut self, BodyId(id): BodyId) -> bool {
        let (word, bit) = (self.words.entry(id / 64).or_default(), 1 << (id % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        self.len += usize::from(is_new);
        is_new
    }

    fn contains(&self, BodyId(id): BodyId) -> bool {
        self.words.get(&(id / 64)).is_some_and(|word| word & 1 << (id % 64) != 0)
    }
}

/// What records leave for later ones.
#[derive(Default)]
struct Loading {
    named_bodies: BodySet,
    found_bodies: usize,
    branch_of_message: Map<u64, Xid>,
    channel_of_message: Map<u64, (ChannelName, ObjectName)>,
}

impl QueueManager {
    /// `index` is that of the log's last group. The changes in `effects` must be durable before any call is made.
    pub fn restart(
        config: Config,
        now: Now,
        index: u64,
        stored: impl Iterator<Item = Stored>,
        effects: &mut Effects,
    ) -> Result<QueueManager, WrongName> {
        let mut core = QueueManager {
            config: config.clone(),
            now,
            effects: std::mem::take(effects),
            catalog: Default::default(),
            queues: Map::default(),
            connections: Map::default(),
            connection_ids: Map::default(),
            bodies: Bodies::default(),
            backlog: Default::default(),
            journal: Journal::new(index),
            young_units: Default::default(),
            ids: IdGenerator::new(0, now.wall),
            put_clock: Default::default(),
            alarms: Default::default(),
            arrivals: Vec::new(),
            yielded: VecDeque::new(),
            indexing: VecDeque::new(),
            discarding: VecDeque::new(),
            initiated: Default::default(),
            branches: Default::default(),
            topics: Default::default(),
            admin: Default::default(),
            agents: Default::default(),
            admission: crate::admission::State::new(config.hash_seed),
            authority: Default::default(),
            events: Default::default(),
            statistics: Default::default(),
            quiescing: false,
        };
        core.load(stored);
        let name = core.catalog.try_queue_manager_id().map(|id| core.catalog[id].definition.name);
        if let Some(other) = name.filter(|name| *name != config.name) {
            return Err(WrongName(other));
        }
        core.drop_superseded();
        core.create_system_objects();
        core.load_password_policy();
        // Raises the ceiling of ids.
        core.next_count();
        core.end_group();
        core.raise_start();
        core.put_events();
        *effects = std::mem::take(&mut core.effects);
        Ok(core)
    }

    fn load(&mut self, stored: impl Iterator<Item = Stored>) {
        let mut loading = Loading::default();
        // A `for` loop would copy each record through every layer of the iterator.
        stored.for_each(|item| match item {
            Stored::Record(record) => self.load_record(&mut loading, record),
            Stored::Body(id) => self.load_body_id(&mut loading, id),
        });
        if let lacking @ 1.. = loading.named_bodies.len - loading.found_bodies {
            self.warn(format!("the log lacks the bodies of {lacking} messages; getting them will fail"));
        }
    }

    fn load_record(&mut self, loading: &mut Loading, record: Record) {
        match record {
            Record::IdCeiling(ceiling) => self.ids = IdGenerator::new(ceiling, self.now.wall),
            Record::Object(id, definition) => {
                self.journal.saw_serial(id.0);
                self.install_object(id, *definition, Lifetime::Stored);
            }
            Record::Branch(serial, mut branch) => {
                // The queue of a non-durable subscription is gone.
                branch.puts.retain(|(queue, _)| self.queues.contains_key(queue));
                self.journal.saw_serial(serial);
                branch.puts.iter_mut().for_each(|(_, entry)| self.restore_entry(loading, entry));
                loading.branch_of_message.extend(branch.gets.iter().map(|message| (*message, branch.xid.clone())));
                self.restore_branch(serial, *branch);
            }
            Record::Channel(serial, saved) => {
                self.journal.saw_serial(serial);
                let gets = saved.in_doubt.iter().flat_map(|batch| &batch.gets);
                loading.channel_of_message.extend(gets.map(|message| (*message, (saved.channel, saved.partner))));
                self.restore_saved(serial, *saved);
            }
            Record::Resolved(serial, branch) => {
                self.journal.saw_serial(serial);
                self.remember_resolved(serial, *branch);
            }
            Record::Message(queue, entry) => self.load_message(loading, queue, entry),
            Record::Body(..) => unreachable!("bodies stay on disk"),
        }
    }

    fn load_message(&mut self, loading: &mut Loading, queue: ObjectId, mut entry: Entry) {
        let serial = entry.position.serial();
        self.journal.saw_serial(serial.max(entry.body.0));
        if !self.queues.contains_key(&queue) {
            // Its queue was deleted or cleared.
            return self.erase(entry.key());
        }
        self.restore_entry(loading, &mut entry);
        if let Some(xid) = loading.branch_of_message.remove(&serial) {
            self.restore_branch_get(&xid, queue, entry);
        } else if let Some(channel) = loading.channel_of_message.remove(&serial) {
            self.restore_get_in_doubt(channel, queue, entry);
        } else {
            self.queue_mut(queue).depth.add(entry.position);
            self.enqueue(queue, Box::new(entry));
        }
    }

    fn restore_entry(&mut self, loading: &mut Loading, entry: &mut Entry) {
        self.bodies.restore(entry.body, !loading.named_bodies.insert(entry.body));
        if entry.put_seconds == 0 {
            entry.put_seconds = self.now.wall_seconds();
        }
    }

    /// Bodies come last, so one that no message has named is erased.
    fn load_body_id(&mut self, loading: &mut Loading, id: BodyId) {
        self.journal.saw_serial(id.0);
        match loading.named_bodies.contains(id) {
            true => loading.found_bodies += 1,
            false => self.erase(Key::Body(id)),
        }
    }
}

//! Builds the core from the log's live records, or from nothing.

use std::collections::VecDeque;

use mqi::ObjectName;

use crate::bodies::Bodies;
use crate::catalog::Lifetime;
use crate::ids::IdGenerator;
use crate::journal::Journal;
use crate::{BodyId, Config, Effects, Entry, Key, Map, Now, QueueManager, Record, Stored};

/// The records belong to the queue manager with this name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WrongName(pub ObjectName);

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
            alarms: Default::default(),
            arrivals: Vec::new(),
            yielded: VecDeque::new(),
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
        let (mut named_bodies, now_seconds) = (Vec::new(), self.now.wall_seconds());
        let mut restore = |entry: &mut Entry| {
            named_bodies.push(entry.body);
            if entry.put_seconds == 0 {
                entry.put_seconds = now_seconds;
            }
        };
        let mut branch_of_message = Map::default();
        let mut channel_of_message = Map::default();
        let mut stored = stored.peekable();
        while let Some(Stored::Record(record)) = stored.next_if(|item| matches!(item, Stored::Record(_))) {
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
                    branch.puts.iter_mut().for_each(|(_, entry)| restore(entry));
                    branch_of_message.extend(branch.gets.iter().map(|message| (*message, branch.xid.clone())));
                    self.restore_branch(serial, *branch);
                }
                Record::Channel(serial, saved) => {
                    self.journal.saw_serial(serial);
                    let gets = saved.in_doubt.iter().flat_map(|batch| &batch.gets);
                    channel_of_message.extend(gets.map(|message| (*message, (saved.channel, saved.partner))));
                    self.restore_saved(serial, *saved);
                }
                Record::Resolved(serial, branch) => {
                    self.journal.saw_serial(serial);
                    self.remember_resolved(serial, *branch);
                }
                Record::Message(queue, mut entry) => {
                    self.journal.saw_serial(entry.position.serial().max(entry.body.0));
                    if !self.queues.contains_key(&queue) {
                        // Its queue was deleted or cleared.
                        self.erase(entry.key());
                        continue;
                    }
                    restore(&mut entry);
                    if let Some(xid) = branch_of_message.remove(&entry.position.serial()) {
                        self.restore_branch_get(&xid, queue, entry);
                    } else if let Some(channel) = channel_of_message.remove(&entry.position.serial()) {
                        self.restore_get_in_doubt(channel, queue, entry);
                    } else {
                        self.queue_mut(queue).depth.add(entry.position);
                        self.enqueue(queue, Box::new(entry));
                    }
                }
                Record::Body(..) => unreachable!("bodies stay on disk"),
            }
        }
        let stored_bodies = stored.map(|item| match item {
            Stored::Body(id) => id,
            Stored::Record(_) => unreachable!("bodies come last"),
        });
        self.load_bodies(named_bodies, stored_bodies);
    }

    /// Erases the stored bodies that no message names.
    fn load_bodies(&mut self, mut named: Vec<BodyId>, stored: impl Iterator<Item = BodyId>) {
        named.sort_unstable();
        self.bodies.restore(&named);
        named.dedup();
        let mut lacking = named.len();
        let mut named = named.into_iter().peekable();
        for id in stored {
            self.journal.saw_serial(id.0);
            while named.next_if(|body| *body < id).is_some() {}
            match named.next_if_eq(&id) {
                Some(_) => lacking -= 1,
                None => self.erase(Key::Body(id)),
            }
        }
        if lacking > 0 {
            self.warn(format!("the log lacks the bodies of {lacking} messages; getting them will fail"));
        }
    }
}

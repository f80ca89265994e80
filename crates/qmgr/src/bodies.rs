//! The bodies that are in memory.
//!
//! A body may be dropped once it is in the log or has been spilled. Work that then needs it stops before it changes
//! anything, asks for a read, and is tried again from the start when the body arrives.

use std::sync::Arc;

use hashlink::LinkedHashMap;
use mqi::{ConnectionId, Message, Reason, Refusal};

use crate::{BodyId, Entry, Key, Map, ObjectId, Position, QueueManager, Record};

/// Work that is waiting for a body.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Job {
    Get(ConnectionId),
    /// A get that needs several bodies at once, so each stays until it has them all.
    Join(ConnectionId),
    Expire(ObjectId, Position),
    MovePoison(ObjectId, Position),
    /// An AMQP client has rejected the message.
    Reject(ConnectionId),
    Replay(u64),
    /// Only brings the body in, ahead of a search.
    Prefetch,
}

/// Why work cannot go on now.
#[derive(Debug)]
pub(crate) enum Stop {
    NeedsBody(BodyId),
    /// It has used up its step.
    Yield,
    Refused(Refusal),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Stop {
        Stop::Refused(refusal)
    }
}

#[derive(Debug)]
struct Cached {
    message: Arc<Message>,
    written_index: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Bodies {
    /// Bodies that exist nowhere else, oldest first.
    volatile: LinkedHashMap<BodyId, Arc<Message>, foldhash::fast::FixedState>,
    volatile_bytes: usize,
    /// Oldest first.
    cached: LinkedHashMap<BodyId, Cached, foldhash::fast::FixedState>,
    cached_bytes: usize,
    /// How many messages have a body, in memory or not.
    messages: usize,
    loading: Map<BodyId, Vec<Job>>,
    /// How many messages have each body beyond the first.
    sharers: Map<BodyId, u32>,
    /// Bodies that gets are joining, and how many times each is pinned.
    pinned: Map<BodyId, (Arc<Message>, u32)>,
    /// Set only while the jobs that waited for a failed read are tried again.
    unreadable: Option<(BodyId, String)>,
}

pub(crate) fn cost_bytes(data_length: usize) -> usize {
    /// The allocator's headers, reference counts and a place in a map.
    const OVERHEAD_BYTES: usize = 160;
    data_length + size_of::<Message>() + OVERHEAD_BYTES
}

impl Bodies {
    pub fn messages(&self) -> usize {
        self.messages
    }

    pub fn volatile_bytes(&self) -> usize {
        self.volatile_bytes
    }

    /// Counts a message that a restart found.
    pub fn restore(&mut self, id: BodyId, is_shared: bool) {
        if is_shared { self.share(id) } else { self.messages += 1 }
    }

    pub fn get(&self, id: BodyId) -> Result<&Arc<Message>, Stop> {
        let found = self.volatile.get(&id).or_else(|| self.cached.get(&id).map(|cached| &cached.message));
        found.or_else(|| self.pinned.get(&id).map(|(message, _)| message)).ok_or_else(|| match &self.unreadable {
            Some((unreadable, why)) if *unreadable == id => Reason::OBJECT_DAMAGED.because(why).into(),
            _ => Stop::NeedsBody(id),
        })
    }

    pub fn share(&mut self, id: BodyId) {
        self.messages += 1;
        *self.sharers.entry(id).or_default() += 1;
    }

    pub fn unpin(&mut self, ids: Vec<BodyId>) {
        for id in ids {
            match self.pinned.get_mut(&id) {
                Some((_, count @ 2..)) => *count -= 1,
                _ => drop(self.pinned.remove(&id)),
            }
        }
    }

    pub fn is_unrequested(&self, id: BodyId) -> bool {
        self.get(id).is_err() && !self.loading.contains_key(&id)
    }

    pub fn is_reading_nothing(&self) -> bool {
        self.loading.is_empty()
    }

    /// Gives up the oldest volatile body if its cost `fits`. It stays cached until `index` is durable.
    pub fn spill_oldest(&mut self, index: u64, fits: impl Fn(usize) -> bool) -> Option<(BodyId, Arc<Message>)> {
        let bytes = Some(cost_bytes(self.volatile.front()?.1.data.len())).filter(|bytes| fits(*bytes))?;
        let (id, message) = self.volatile.pop_front()?;
        self.volatile_bytes -= bytes;
        self.cache(id, Arc::clone(&message), index);
        Some((id, message))
    }

    pub fn evict(&mut self, limit_bytes: usize, durable_index: u64) {
        while self.cached_bytes + self.volatile_bytes > limit_bytes
            && self.cached.front().is_some_and(|(_, oldest)| oldest.written_index <= durable_index)
        {
            let (_, oldest) = self.cached.pop_front().expect("there is a front");
            self.cached_bytes -= cost_bytes(oldest.message.data.len());
        }
    }

    fn cache(&mut self, id: BodyId, message: Arc<Message>, written_index: u64) {
        self.cached_bytes += cost_bytes(message.data.len());
        if let Some(twin) = self.cached.insert(id, Cached { message, written_index }) {
            self.cached_bytes -= cost_bytes(twin.message.data.len());
        }
    }

    /// Returns whether the disk has the body too.
    fn remove(&mut self, id: BodyId) -> bool {
        if let Some(message) = self.volatile.remove(&id) {
            self.volatile_bytes -= cost_bytes(message.data.len());
            return false;
        }
        if let Some(cached) = self.cached.remove(&id) {
            self.cached_bytes -= cost_bytes(cached.message.data.len());
        }
        true
    }
}

impl QueueManager {
    pub(crate) fn store_body(&mut self, message: Arc<Message>) -> BodyId {
        let id = BodyId(self.journal.next_serial());
        self.bodies.messages += 1;
        if message.descriptor.is_persistent() && self.config.has_log {
            self.write(Record::Body(id, Arc::clone(&message)));
            let index = self.end_group();
            self.backlog.add(index, cost_bytes(message.data.len()));
            self.bodies.cache(id, message, index);
        } else {
            self.bodies.volatile_bytes += cost_bytes(message.data.len());
            self.bodies.volatile.insert(id, message);
        }
        id
    }

    /// Adds the body's removal to the open group, unless another message shares it.
    pub(crate) fn release_body(&mut self, entry: &Entry) {
        self.bodies.messages -= 1;
        match self.bodies.sharers.get_mut(&entry.body) {
            Some(1) => _ = self.bodies.sharers.remove(&entry.body),
            Some(others) => *others -= 1,
            None => self.drop_body(entry),
        }
    }

    fn drop_body(&mut self, entry: &Entry) {
        let is_on_disk = self.bodies.remove(entry.body);
        if entry.persistent {
            self.erase(Key::Body(entry.body));
        } else if is_on_disk {
            self.backlog.unspilled.push(entry.body);
        }
    }

    pub(crate) fn load_body(&mut self, body: BodyId, job: Job) {
        let jobs = self.bodies.loading.entry(body).or_default();
        if jobs.is_empty() {
            self.effects.reads.push(body);
        }
        jobs.push(job);
    }

    pub(crate) fn body_arrived(&mut self, body: BodyId, result: Result<Box<Message>, String>) {
        match result {
            Ok(message) => self.bodies.cache(body, Arc::from(message), 0),
            Err(why) => self.bodies.unreadable = Some((body, why)),
        }
        for job in self.bodies.loading.remove(&body).unwrap_or_default() {
            match job {
                Job::Get(id) => self.resume_get(id),
                Job::Join(id) => {
                    let wait = self.connections.get_mut(&id).and_then(|connection| connection.wait.as_mut());
                    if let Some((wait, message)) = wait.zip(self.bodies.get(body).ok().cloned()) {
                        wait.pinned.push(body);
                        self.bodies.pinned.entry(body).or_insert((message, 0)).1 += 1;
                    }
                    self.resume_get(id);
                }
                Job::Expire(queue, position) => self.expire(queue, position),
                Job::MovePoison(queue, position) => self.move_poison(queue, position),
                Job::Reject(id) => self.work_off_backlog(id),
                Job::Replay(serial) => self.resume_replay(serial),
                Job::Prefetch => {}
            }
        }
        self.bodies.unreadable = None;
    }
}

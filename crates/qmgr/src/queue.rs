//! The run-time state of a local queue, and the two ways a message crosses into and out of view.
//!
//! A message has one owner at a time: its queue, a unit of work, or a commit that is waiting for the log.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use mqi::{ConnectionId, Handle, Timestamp};

use crate::alarms::Alarm;
use crate::claims::Claims;
use crate::messages::Messages;
use crate::status::Activity;
use crate::unit::{Held, Unit};
use crate::wait::Waiters;
use crate::{Entry, ObjectId, Position, QueueManager, groups};

pub(crate) const PRIORITIES: usize = mqi::MAX_PRIORITY as usize + 1;

pub(crate) type HandleKey = (ConnectionId, Handle);

/// A count of messages at each priority, highest first.
#[derive(Debug, Default)]
pub(crate) struct Depth([usize; PRIORITIES]);

impl Depth {
    pub fn add(&mut self, position: Position) {
        self.0[position.rank()] += 1;
    }

    pub fn remove(&mut self, position: Position) {
        self.0[position.rank()] -= 1;
    }

    pub fn total(&self) -> usize {
        self.0.iter().sum()
    }

    pub fn at_or_above(&self, priority: i32) -> usize {
        self.0[..PRIORITIES - priority as usize].iter().sum()
    }
}

#[derive(Debug)]
pub(crate) struct LocalQueue {
    pub messages: Messages,
    /// Committed messages that are not yet due, or that are about to be moved as poison.
    pub delayed: BTreeMap<Position, Box<Entry>>,
    pub claims: Claims,
    /// The second half of the messages whose bodies were last read ahead.
    pub read_on_within: Option<RangeInclusive<Position>>,
    /// The visible retained publications, by topic.
    pub retained: BTreeMap<String, Position>,
    pub waiters: Waiters,
    /// As IBM counts it: with uncommitted puts, without uncommitted gets.
    pub depth: Depth,
    /// Puts and gets that units of work hold.
    pub uncommitted: usize,
    pub input_handles: u32,
    pub output_handles: u32,
    pub is_exclusive: bool,
    /// Committed or not.
    pub puts: Activity,
    pub gets: Activity,
    pub throughput: crate::events::Throughput,
    /// In monotonic time.
    pub last_trigger_ms: u64,
}

impl LocalQueue {
    /// The messages that count towards MAXDEPTH, and that deleting the queue would discard.
    pub fn occupancy(&self) -> usize {
        self.depth.total() + self.delayed.len()
    }

    pub fn new(hash_seed: u64, now_ms: u64) -> LocalQueue {
        LocalQueue {
            messages: Messages::new(hash_seed),
            delayed: BTreeMap::new(),
            claims: Claims::default(),
            read_on_within: None,
            retained: BTreeMap::new(),
            waiters: Waiters::default(),
            depth: Depth::default(),
            uncommitted: 0,
            input_handles: 0,
            output_handles: 0,
            is_exclusive: false,
            puts: Activity::default(),
            gets: Activity::default(),
            throughput: crate::events::Throughput::new(now_ms),
            last_trigger_ms: now_ms,
        }
    }
}

impl QueueManager {
    pub(crate) fn queue_mut(&mut self, id: ObjectId) -> &mut LocalQueue {
        self.queues.get_mut(&id).expect("the queue exists")
    }

    /// Hands a message that a unit of work held, and that the depth counts, to its queue.
    pub(crate) fn release_to_queue(&mut self, Held { queue: id, entry }: Held) {
        let Some(queue) = self.queues.get_mut(&id) else {
            // A temporary queue is deleted even while units of work hold its messages.
            self.erase_message(&entry);
            self.end_group();
            return;
        };
        queue.uncommitted -= 1;
        self.enqueue(id, entry);
    }

    /// Adds a committed message that the depth counts.
    pub(crate) fn enqueue(&mut self, id: ObjectId, entry: Box<Entry>) {
        if self.is_poison(id, &entry) {
            self.hold_back(id, entry, self.now.wall, Alarm::MovePoison);
        } else {
            self.show_when_due(id, entry);
        }
    }

    pub(crate) fn show_when_due(&mut self, id: ObjectId, entry: Box<Entry>) {
        match entry.due {
            due if due > self.now.wall => self.hold_back(id, entry, due, Alarm::Deliver),
            _ => self.show(id, entry),
        }
    }

    fn hold_back(&mut self, id: ObjectId, entry: Box<Entry>, until: Timestamp, then: fn(ObjectId, Position) -> Alarm) {
        self.alarms.set(until, then(id, entry.position));
        let queue = self.queue_mut(id);
        queue.depth.remove(entry.position);
        queue.delayed.insert(entry.position, entry);
    }

    pub(crate) fn deliver_delayed(&mut self, id: ObjectId, position: Position) {
        let Some(entry) = self.queues.get_mut(&id).and_then(|queue| queue.delayed.remove(&position)) else { return };
        let mut triggers = Unit::default();
        self.trigger_on_arrival(&mut triggers, id, position);
        self.queue_mut(id).depth.add(position);
        self.show(id, entry);
        self.commit_unit(None, triggers, None);
    }

    fn show(&mut self, id: ObjectId, entry: Box<Entry>) {
        if entry.expires != Entry::NEVER {
            self.alarms.set(entry.expires, Alarm::Expire(id, entry.position));
        }
        self.index_retained(id, &entry);
        let (position, grouping) = (entry.position, entry.grouping.as_deref().copied());
        let queue = self.queue_mut(id);
        queue.messages.insert(*entry);
        queue.claims.note_arrival(position);
        if queue.waiters.is_empty() {
            return;
        }
        // The piece that completes a group or a logical message makes the other pieces worth another look.
        let completed = grouping.map(|grouping| groups::completed_by(&queue.messages, &grouping)).unwrap_or_default();
        self.arrivals.extend(completed.into_iter().chain([position]).map(|position| (id, position)));
    }

    /// Notes that a message may now suit gets that have passed it by.
    pub(crate) fn announce(&mut self, id: ObjectId, position: Position) {
        if self.queues.get(&id).is_some_and(|queue| !queue.waiters.is_empty()) {
            self.arrivals.push((id, position));
        }
    }

    /// Takes a visible message off its queue, for a unit of work to hold.
    pub(crate) fn take_from_queue(&mut self, id: ObjectId, position: Position) -> Held {
        let queue = self.queue_mut(id);
        let entry = queue.messages.remove(position).expect("the message is visible");
        queue.claims.forget_message(position);
        queue.depth.remove(position);
        queue.uncommitted += 1;
        if entry.expires != Entry::NEVER {
            self.alarms.cancel(entry.expires, Alarm::Expire(id, position));
        }
        self.forget_retained(id, &entry);
        Held { queue: id, entry }
    }

    /// Adds a committed message's removal to the open group.
    pub(crate) fn erase_message(&mut self, entry: &Entry) {
        if entry.persistent {
            self.erase(entry.key());
        }
        self.release_body(entry);
    }
}

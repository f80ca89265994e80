//! Gets that are waiting, and the offer of each new message to them.
//!
//! A get is registered in the same step as its failed search, so no wake-up can be lost. Waiters are indexed by the
//! id that they want, so an arrival costs the same however many are waiting for other messages.

use std::collections::VecDeque;
use std::collections::hash_map::Entry as Slot;

use mqi::call::{Answer, Purpose, Reply};
use mqi::{ConnectionId, Id, Reason};

use crate::get::PendingGet;
use crate::messages::Lookup;
use crate::{BodyId, Decision, Map, ObjectId, Position, QueueManager};

const SHORT_LINE: usize = 4;

/// A get in progress.
#[derive(Debug)]
pub(crate) struct Wait {
    pub gets: Vec<PendingGet>,
    pub pinned: Vec<BodyId>,
    /// In monotonic time. Without one, the get ends as soon as its search does.
    deadline_ms: Option<u64>,
    /// Its turn among the waiters, once it has had to wait.
    turn: Option<u64>,
    /// It will be resumed by a body's arrival or by the timer, not by an offer.
    is_paused: bool,
}

impl Wait {
    pub fn new(gets: Vec<PendingGet>, deadline_ms: Option<u64>) -> Wait {
        Wait { gets, pinned: Vec::new(), deadline_ms, turn: None, is_paused: false }
    }

    pub fn is_over(&self) -> bool {
        self.deadline_ms.is_none()
    }
}

/// Whether they browse, and the hash of the lookup that they use.
type Interest = (bool, u64);

/// Those who have one interest, in order of turn.
type Line = VecDeque<(u64, ConnectionId)>;

/// The gets that are waiting on one queue. Browsers are apart, so that a queue without any looks none up.
#[derive(Debug, Default)]
pub(crate) struct Waiters {
    lines: [Map<u64, Line>; 2],
    /// The room of a short line that has ended. Each wait for a reply has a line of its own.
    spare: Line,
}

impl Waiters {
    pub fn is_empty(&self) -> bool {
        self.lines.iter().all(Map::is_empty)
    }

    /// Turns only rise. A wait that has two handles with one interest stands in the line once.
    fn add(&mut self, (is_browse, hash): Interest, turn: u64, id: ConnectionId) {
        let line = self.lines[usize::from(is_browse)].entry(hash).or_insert_with(|| std::mem::take(&mut self.spare));
        if line.back().is_none_or(|(last, _)| *last != turn) {
            line.push_back((turn, id));
        }
    }

    fn remove(&mut self, (is_browse, hash): Interest, turn: u64) {
        let Slot::Occupied(mut line) = self.lines[usize::from(is_browse)].entry(hash) else { return };
        if let Ok(place) = line.get().binary_search_by_key(&turn, |(turn, _)| *turn) {
            line.get_mut().remove(place);
        }
        if line.get().is_empty() {
            self.spare = line.remove();
            self.spare.shrink_to(SHORT_LINE);
        }
    }

    fn next_after(&self, (is_browse, hash): Interest, turn: u64) -> Option<(u64, ConnectionId)> {
        let line = self.lines[usize::from(is_browse)].get(&hash)?;
        line.get(line.partition_point(|(earlier, _)| *earlier <= turn)).copied()
    }
}

impl QueueManager {
    pub(crate) fn park(&mut self, id: ConnectionId, mut wait: Wait, is_paused: bool) {
        wait.is_paused = is_paused;
        if !is_paused && !wait.pinned.is_empty() {
            self.bodies.unpin(std::mem::take(&mut wait.pinned));
        }
        if wait.turn.is_none() {
            let turn = *wait.turn.insert(self.journal.next_serial());
            for get in &wait.gets {
                let queue = self.queue_mut(get.queue);
                let interest = (get.is_browse(), queue.messages.hash(get.lookup));
                queue.waiters.add(interest, turn, id);
            }
        }
        self.connection_mut(id).wait = Some(wait);
        self.set_wait_alarm(id);
    }

    /// Most waits end early and the next has a later deadline, so an alarm is left to ring and is moved on then.
    fn set_wait_alarm(&mut self, id: ConnectionId) {
        let connection = self.connections.get_mut(&id).expect("the connection exists");
        let deadline_ms = connection.wait.as_ref().and_then(|wait| wait.deadline_ms).unwrap_or(u64::MAX);
        if deadline_ms < connection.wait_alarm_ms {
            self.alarms.of_waits.remove(&(connection.wait_alarm_ms, id));
            self.alarms.of_waits.insert((deadline_ms, id));
            connection.wait_alarm_ms = deadline_ms;
        }
    }

    pub(crate) fn clear_wait_alarm(&mut self, id: ConnectionId) {
        let at_ms = std::mem::replace(&mut self.connection_mut(id).wait_alarm_ms, u64::MAX);
        self.alarms.of_waits.remove(&(at_ms, id));
    }

    pub(crate) fn ring_wait_alarm(&mut self, id: ConnectionId) {
        self.clear_wait_alarm(id);
        match self.connections[&id].wait.as_ref().and_then(|wait| wait.deadline_ms) {
            Some(deadline_ms) if deadline_ms <= self.now.monotonic_ms => self.cancel_wait(id),
            _ => self.set_wait_alarm(id),
        }
    }

    /// Takes a get that is ending out of its lines.
    pub(crate) fn end_wait(&mut self, wait: Wait) -> Vec<PendingGet> {
        self.bodies.unpin(wait.pinned);
        let Some(turn) = wait.turn else { return wait.gets };
        for get in &wait.gets {
            let Some(queue) = self.queues.get_mut(&get.queue) else { continue };
            let interest = (get.is_browse(), queue.messages.hash(get.lookup));
            queue.waiters.remove(interest, turn);
        }
        wait.gets
    }

    fn take_wait(&mut self, id: ConnectionId) -> Option<Wait> {
        self.connections.get_mut(&id)?.wait.take()
    }

    pub(crate) fn forget_wait(&mut self, id: ConnectionId) {
        if let Some(wait) = self.take_wait(id) {
            self.end_wait(wait);
        }
    }

    pub(crate) fn resume_get(&mut self, id: ConnectionId) {
        if let Some(wait) = self.take_wait(id) {
            self.advance_get(id, wait);
        }
    }

    /// A search that is under way still finishes, so a short wait cannot miss a message that was there all along.
    pub(crate) fn cancel_wait(&mut self, id: ConnectionId) {
        let Some(wait) = self.connections.get_mut(&id).and_then(|connection| connection.wait.as_mut()) else { return };
        wait.deadline_ms = None;
        if !wait.is_paused {
            self.resume_get(id);
        }
    }

    pub(crate) fn interrupt(&mut self, caller: ConnectionId, target: Id) -> Decision {
        let Some(&id) = self.connection_ids.get(&target) else { return Ok(Some(Reply::DONE)) };
        if self.connections[&id].application.user != self.connections[&caller].application.user {
            return Err(Reason::NOT_AUTHORIZED.because("only a connection's own user may end its wait"));
        }
        if let Some(wait) = self.take_wait(id) {
            let answer = Answer::NotGot(self.end_wait(wait)[0].request.handle);
            self.effects.replies.push((id, Reply { answer, ..Reply::failed(Reason::XWAIT_CANCELED) }));
        }
        Ok(Some(Reply::DONE))
    }

    pub(crate) fn quiesce(&mut self) {
        self.quiescing = true;
        let waiting: Vec<_> = self.connections.keys().copied().collect();
        waiting.into_iter().for_each(|id| self.recheck_wait(id));
    }

    /// The connections that are waiting on a queue.
    pub(crate) fn waiting_on(&self, queue: ObjectId) -> Vec<ConnectionId> {
        let waiters = self.queues.get(&queue).into_iter().flat_map(|queue| &queue.waiters.lines);
        waiters.flat_map(Map::values).flatten().map(|(_, id)| *id).collect()
    }

    /// Ends a wait if a change to the queue manager or to a queue now forbids it, or is what it waited for.
    pub(crate) fn recheck_wait(&mut self, id: ConnectionId) {
        let connection = &self.connections[&id];
        let requests = connection.wait.iter().flat_map(|wait| &wait.gets).map(|get| &get.request);
        let mut endings = requests.filter_map(|request| {
            Some((request.handle, self.ending_without_message(id, &connection.handles[&request.handle], request)?))
        });
        if let Some((handle, ending)) = endings.next() {
            self.forget_wait(id);
            let reply = self.reply_without_message(id, handle, ending);
            self.effects.replies.push((id, reply));
        }
    }

    pub(crate) fn offer_arrivals(&mut self) {
        while !self.arrivals.is_empty() {
            let mut arrivals = std::mem::take(&mut self.arrivals);
            arrivals.sort_unstable();
            arrivals.dedup();
            for (queue, position) in arrivals.drain(..) {
                self.offer(queue, position);
            }
            if self.arrivals.is_empty() {
                self.arrivals = arrivals;
            }
        }
    }

    /// Serves every matching browser and then one getter, preferring one that asked for this message by id.
    fn offer(&mut self, queue: ObjectId, position: Position) {
        let Some(mut state) = self.queues.get(&queue) else { return };
        let Some(entry) = state.messages.get(position) else { return };
        let (mut hashes, mut count) = ([0; Lookup::MOST], 0);
        Lookup::of(entry).chain([Lookup::All]).for_each(|lookup| {
            hashes[count] = state.messages.hash(lookup);
            count += 1;
        });
        for is_browse in [true, false] {
            for &hash in &hashes[..count] {
                let mut turn = 0;
                while let Some((next, id)) = state.waiters.next_after((is_browse, hash), turn) {
                    turn = next;
                    self.offer_to(id, queue, position);
                    state = &self.queues[&queue];
                    if state.messages.get(position).is_none() {
                        return;
                    }
                }
            }
        }
    }

    fn offer_to(&mut self, id: ConnectionId, queue: ObjectId, position: Position) {
        let wait = self.connection_mut(id).wait.as_mut().expect("a waiter is waiting");
        for get in wait
            .gets
            .iter_mut()
            .filter(|get| get.queue == queue && position >= get.floor && get.request.purpose != Purpose::Enablement)
        {
            let (start, end) =
                if get.unsearched.is_empty() { (position, position) } else { get.unsearched.clone().into_inner() };
            get.unsearched = start.min(position)..=end.max(position);
        }
        if !wait.is_paused {
            self.resume_get(id);
        }
    }
}

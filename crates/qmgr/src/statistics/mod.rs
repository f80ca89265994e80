//! Counts calls (STATMQI) and each queue's traffic (STATQ). With both off, only the totals are counted.

mod messages;
mod totals;

use std::collections::BTreeMap;

use mqi::Timestamp;
use mqi::call::{Put, PutTarget};

use crate::alarms::Alarm;
use crate::events::Attempt;
use crate::{ObjectId, QueueManager};

pub use totals::Totals;

// MQMON_*
const AS_QUEUE_MANAGER: i32 = -3;
const NONE: i32 = -1;
const ON: i32 = 1;
/// IBM's lists by object type are indexed by `MQOT_*`, up to MQOT_SERVICE.
const OBJECT_TYPES: usize = 13;

/// Non-persistent, then persistent.
#[derive(Debug, Default, Clone, Copy)]
pub struct Flow {
    pub messages: [u64; 2],
    pub bytes: [u64; 2],
    failures: u64,
}

impl Flow {
    fn add(&mut self, is_persistent: bool, length: usize) {
        self.messages[usize::from(is_persistent)] += 1;
        self.bytes[usize::from(is_persistent)] += length as u64;
    }
}

#[derive(Debug, Default)]
struct Traffic {
    /// With those of MQPUT1, except for failures.
    puts: Flow,
    put1s: Flow,
    gets: Flow,
    browses: Flow,
    expired: u64,
}

#[derive(Debug, Default)]
struct QueueCounts {
    traffic: Traffic,
    min_depth: usize,
    max_depth: usize,
}

/// Each pair is successes, then failures.
#[derive(Debug, Default)]
struct CallCounts {
    traffic: Traffic,
    connects: [u64; 2],
    most_connections: usize,
    disconnects: u64,
    /// Orderly or not.
    endings: u64,
    opens: [[u64; OBJECT_TYPES]; 2],
    closes: [[u64; OBJECT_TYPES]; 2],
    inquiries: [[u64; OBJECT_TYPES]; 2],
    sets: [[u64; OBJECT_TYPES]; 2],
    commits: [u64; 2],
    backouts: u64,
}

#[derive(Debug, Clone, Copy)]
struct Interval {
    start: Timestamp,
    seconds: i32,
}

impl Interval {
    fn end(self) -> Timestamp {
        self.start.plus_ms(self.seconds as u64 * 1000)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Statistics {
    pub totals: Totals,
    /// Set while anything may be counted.
    interval: Option<Interval>,
    /// A queue has had STATQ(ON) since the start.
    has_own_switch: bool,
    calls: Option<Box<CallCounts>>,
    /// The queues that were used in this interval.
    queues: BTreeMap<ObjectId, QueueCounts>,
}

impl Statistics {
    #[inline]
    pub fn is_on(&self) -> bool {
        self.interval.is_some()
    }
}

impl QueueManager {
    /// A change to the queue manager's switches ends the interval at the next timer input.
    pub(crate) fn note_statistics_switches(&mut self, id: ObjectId) {
        let queue = self.catalog[id].definition.as_queue();
        self.statistics.has_own_switch |= queue.is_some_and(|queue| queue.statistics == ON);
        match (self.statistics.interval, self.catalog.try_queue_manager_id()) {
            (_, None) => {}
            (None, _) => self.begin_interval(),
            (Some(interval), _) => {
                let settings = self.catalog.settings();
                let is_same = interval.seconds == settings.statistics_seconds;
                if settings.call_statistics && self.statistics.calls.is_none() {
                    self.statistics.calls = Some(Box::default());
                } else if !is_same || settings.call_statistics != self.statistics.calls.is_some() {
                    self.alarms.set(Timestamp(0), Alarm::EndStatisticsInterval);
                }
            }
        }
    }

    fn begin_interval(&mut self) {
        let settings = self.catalog.settings();
        let counts_queues = match settings.queue_statistics {
            NONE => false,
            switch => switch == ON || self.statistics.has_own_switch,
        };
        let interval = Interval { start: self.now.wall, seconds: settings.statistics_seconds };
        let calls = || Box::new(CallCounts { most_connections: self.connections.len(), ..CallCounts::default() });
        self.statistics.calls = settings.call_statistics.then(calls);
        self.statistics.interval = (counts_queues || settings.call_statistics).then_some(interval);
        if self.statistics.is_on() {
            self.alarms.set(interval.end(), Alarm::EndStatisticsInterval);
        }
    }

    /// Writes what was counted, and starts again.
    pub(crate) fn end_statistics_interval(&mut self) {
        let Some(interval) = self.statistics.interval.take() else { return };
        self.alarms.cancel(interval.end(), Alarm::EndStatisticsInterval);
        self.alarms.cancel(Timestamp(0), Alarm::EndStatisticsInterval);
        let (calls, queues) = (self.statistics.calls.take(), std::mem::take(&mut self.statistics.queues));
        self.put_statistics(interval.start, calls.as_deref(), queues);
        self.note_switches(self.catalog.queue_manager_id());
    }

    /// `added` is how much the operation changed the depth.
    fn count_on_queue(&mut self, id: ObjectId, added: isize, count: impl FnOnce(&mut Traffic)) {
        let (Some(object), Some(queue)) = (self.catalog.get(id), self.queues.get(&id)) else { return };
        let switch = match (self.catalog.settings().queue_statistics, object.queue().statistics) {
            (NONE, _) => NONE,
            (switch, AS_QUEUE_MANAGER) | (_, switch) => switch,
        };
        if switch == ON {
            let depth = queue.depth.total();
            let earlier = depth.saturating_add_signed(-added);
            let fresh = || QueueCounts { min_depth: earlier, max_depth: earlier, ..QueueCounts::default() };
            let counts = self.statistics.queues.entry(id).or_insert_with(fresh);
            (counts.min_depth, counts.max_depth) = (counts.min_depth.min(depth), counts.max_depth.max(depth));
            count(&mut counts.traffic);
        }
    }

    fn count(&mut self, queue: Option<ObjectId>, added: isize, count: impl Fn(&mut Traffic)) {
        self.statistics.calls.iter_mut().for_each(|calls| count(&mut calls.traffic));
        queue.into_iter().for_each(|id| self.count_on_queue(id, added, &count));
    }

    /// Any message that joins a queue, whoever made it.
    #[inline]
    pub(crate) fn count_arrival(&mut self, id: ObjectId, is_persistent: bool, length: usize) {
        self.statistics.totals.puts.add(is_persistent, length);
        if self.statistics.is_on() {
            self.count_on_queue(id, 1, |traffic| traffic.puts.add(is_persistent, length));
        }
    }

    /// An application's put to a queue, before its message arrives.
    #[inline]
    pub(crate) fn count_put(&mut self, id: ObjectId, put: &Put, is_persistent: bool) {
        if self.statistics.is_on() {
            let length = put.message.data.len();
            self.count(None, 0, |traffic| traffic.puts.add(is_persistent, length));
            if matches!(put.target, PutTarget::Named(_)) {
                self.count(Some(id), 0, |traffic| traffic.put1s.add(is_persistent, length));
            }
        }
    }

    /// A browse takes no pieces.
    #[inline]
    pub(crate) fn count_get(&mut self, id: ObjectId, pieces: usize, is_persistent: bool, length: usize) {
        let totals = &mut self.statistics.totals;
        if pieces == 0 { &mut totals.browses } else { &mut totals.gets }.add(is_persistent, length);
        if self.statistics.is_on() {
            self.count(Some(id), -(pieces as isize), |traffic| {
                if pieces == 0 { &mut traffic.browses } else { &mut traffic.gets }.add(is_persistent, length)
            });
        }
    }

    pub(crate) fn count_expiry(&mut self, id: ObjectId) {
        self.statistics.totals.expired += 1;
        if self.statistics.is_on() {
            self.count(Some(id), -1, |traffic| traffic.expired += 1);
        }
    }

    pub(crate) fn count_ending(&mut self) {
        self.statistics.calls.iter_mut().for_each(|calls| calls.endings += 1);
    }

    pub(crate) fn count_call(&mut self, attempt: &Attempt, has_failed: bool) {
        match attempt.verb {
            _ if !self.statistics.is_on() => return,
            "MQPUT" if has_failed => self.count(attempt.queue, 0, |traffic| traffic.puts.failures += 1),
            "MQGET" if has_failed => self.count(attempt.queue, 0, |traffic| traffic.gets.failures += 1),
            "MQPUT1" if has_failed => self.count(attempt.queue, 0, |traffic| traffic.put1s.failures += 1),
            _ => {}
        }
        let Some(calls) = &mut self.statistics.calls else { return };
        let outcome = usize::from(has_failed);
        let object_type = usize::try_from(attempt.object_type).ok().filter(|at| *at < OBJECT_TYPES).unwrap_or(0);
        calls.most_connections = calls.most_connections.max(self.connections.len());
        *match attempt.verb {
            "MQCONN" => &mut calls.connects[outcome],
            "MQDISC" => &mut calls.disconnects,
            "MQOPEN" => &mut calls.opens[outcome][object_type],
            "MQCLOSE" => &mut calls.closes[outcome][object_type],
            "MQINQ" => &mut calls.inquiries[outcome][object_type],
            "MQSET" => &mut calls.sets[outcome][object_type],
            "MQCMIT" => &mut calls.commits[outcome],
            "MQBACK" => &mut calls.backouts,
            _ => return,
        } += 1;
    }
}

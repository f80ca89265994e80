//! Everything that happens because time passes.

use std::collections::BTreeSet;

use mqi::{ConnectionId, Timestamp};
use packed::{Keyed, Packed};

use crate::{ObjectId, Position, QueueManager, STEP_BUDGET};

/// Wall-clock alarms are looked at this often, in case the clock was changed.
const CLOCK_CHECK_MS: u64 = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Alarm {
    Expire(ObjectId, Position),
    Deliver(ObjectId, Position),
    MarkLapses(ObjectId, Position),
    MovePoison(ObjectId, Position),
    EndSubscription(ObjectId),
    Replay(u64),
    EndStatisticsInterval,
    Channel(crate::agents::RunKey),
    TriggerChannel(ObjectId),
}

/// An [`Alarm::Expire`], kept small because every message of a deep queue may have one.
#[derive(Debug, Clone, Copy)]
struct Expiry((Timestamp, ObjectId, Position));

impl Keyed for Expiry {
    type Key = (Timestamp, ObjectId, Position);

    fn key(&self) -> Self::Key {
        self.0
    }
}

#[derive(Debug, Default)]
pub(crate) struct Alarms {
    expiries: Packed<Expiry>,
    by_wall_clock: BTreeSet<(Timestamp, Alarm)>,
    /// At most one for each connection, in monotonic milliseconds, and no later than the end of its waiting get.
    pub of_waits: BTreeSet<(u64, ConnectionId)>,
}

impl Alarms {
    pub fn set(&mut self, at: Timestamp, alarm: Alarm) {
        match alarm {
            Alarm::Expire(queue, position) => _ = self.expiries.insert(Expiry((at, queue, position))),
            _ => _ = self.by_wall_clock.insert((at, alarm)),
        }
    }

    pub fn cancel(&mut self, at: Timestamp, alarm: Alarm) {
        match alarm {
            Alarm::Expire(queue, position) => _ = self.expiries.remove((at, queue, position)),
            _ => _ = self.by_wall_clock.remove(&(at, alarm)),
        }
    }

    fn first(&self) -> Option<(Timestamp, Alarm)> {
        let expiry = self.expiries.first().map(|&Expiry((at, queue, position))| (at, Alarm::Expire(queue, position)));
        expiry.into_iter().chain(self.by_wall_clock.first().copied()).min()
    }
}

impl QueueManager {
    /// The monotonic time at which the core next needs [`crate::Input::Timer`]. Ask again after every input.
    pub fn next_deadline_ms(&self) -> Option<u64> {
        let has_long_work = !self.yielded.is_empty() || !self.indexing.is_empty() || !self.discarding.is_empty();
        if has_long_work || !self.admin.displays.is_empty() {
            return Some(self.now.monotonic_ms);
        }
        let alarm = self.alarms.first();
        let alarm = alarm.map(|(at, _)| self.now.monotonic_ms + self.now.wall.ms_until(at).min(CLOCK_CHECK_MS));
        alarm.into_iter().chain(self.alarms.of_waits.first().map(|(at, _)| *at)).min()
    }

    pub(crate) fn run_timers(&mut self) {
        for _ in 0..STEP_BUDGET {
            let Some((at, alarm)) = self.alarms.first().filter(|(at, _)| *at <= self.now.wall) else {
                break;
            };
            self.alarms.cancel(at, alarm);
            match alarm {
                Alarm::Expire(queue, position) => self.expire(queue, position),
                Alarm::Deliver(queue, position) => self.deliver_delayed(queue, position),
                Alarm::MarkLapses(queue, position) => self.announce(queue, position),
                Alarm::MovePoison(queue, position) => self.move_poison(queue, position),
                Alarm::EndSubscription(id) => {
                    self.remove_subscription(id);
                    self.end_group();
                }
                Alarm::EndStatisticsInterval => self.end_statistics_interval(),
                Alarm::Channel(key) => self.channel_alarm(key),
                Alarm::TriggerChannel(queue) => self.start_triggered_channel(queue),
                // One step, or a long replay would use up every turn of this loop.
                Alarm::Replay(serial) => {
                    self.resume_replay(serial);
                    break;
                }
            }
        }
        // A message that falls due with a wait's deadline still reaches that wait.
        self.offer_arrivals();
        for _ in 0..STEP_BUDGET {
            let due = self.alarms.of_waits.first().filter(|(at, _)| *at <= self.now.monotonic_ms);
            let Some(&(_, id)) = due else { break };
            self.ring_wait_alarm(id);
        }
        if let Some(id) = self.yielded.pop_front() {
            self.resume_get(id);
        }
        self.index_some();
        self.discard_some();
        self.continue_display();
    }
}

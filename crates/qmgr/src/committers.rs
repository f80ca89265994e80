//! Who is waiting for the log, and who soon will be. The host times its flushes by this.

use mqi::ConnectionId;

use crate::QueueManager;

/// A unit of work that outlasts the period after its own is a long one, and no flush waits for those.
const PERIOD_MS: u64 = 16;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Committers {
    /// Calls whose replies wait for the log.
    pub waiting: usize,
    /// Connections that have just begun persistent work under syncpoint.
    pub expected: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Period(u64);

/// Counts units of work by when they began, so that one which ends without a commit needs no removal.
#[derive(Debug, Default)]
pub(crate) struct YoungUnits {
    newest_period: u64,
    /// In that period, and in the one before it.
    counts: [usize; 2],
}

impl YoungUnits {
    fn counts_at(&self, now_ms: u64) -> [usize; 2] {
        match (now_ms / PERIOD_MS).saturating_sub(self.newest_period) {
            0 => self.counts,
            1 => [0, self.counts[0]],
            _ => [0, 0],
        }
    }

    fn add(&mut self, now_ms: u64) -> Period {
        (self.counts, self.newest_period) = (self.counts_at(now_ms), self.newest_period.max(now_ms / PERIOD_MS));
        self.counts[0] += 1;
        Period(self.newest_period)
    }

    fn remove(&mut self, Period(began): Period) {
        if let Some(count) = self.counts.get_mut((self.newest_period - began) as usize) {
            *count -= 1;
        }
    }
}

impl QueueManager {
    /// As of the last input.
    pub fn committers(&self) -> Committers {
        let expected = self.young_units.counts_at(self.now.monotonic_ms).iter().sum();
        Committers { waiting: self.journal.waiting_replies(), expected }
    }

    pub(crate) fn expect_commit(&mut self, id: ConnectionId) {
        let connection = self.connections.get_mut(&id).expect("the connection exists");
        connection.expected_since.get_or_insert_with(|| self.young_units.add(self.now.monotonic_ms));
    }

    pub(crate) fn stop_expecting_commit(&mut self, id: ConnectionId) {
        if let Some(began) = self.connections.get_mut(&id).and_then(|connection| connection.expected_since.take()) {
            self.young_units.remove(began);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_unit_counts_until_it_ends_or_grows_old() {
        let mut units = YoungUnits::default();
        let (short, long) = (units.add(0), units.add(1));
        let later = units.add(PERIOD_MS);
        assert_eq!(units.counts_at(PERIOD_MS), [1, 2]);
        units.remove(short);
        assert_eq!(units.counts_at(PERIOD_MS), [1, 1]);
        assert_eq!(units.counts_at(2 * PERIOD_MS), [0, 1]);
        units.add(3 * PERIOD_MS);
        units.remove(long);
        units.remove(later);
        assert_eq!(units.counts_at(3 * PERIOD_MS), [1, 0]);
    }
}

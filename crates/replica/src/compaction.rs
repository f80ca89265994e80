//! How many entries a node keeps for others that lag.

use openraft::LogIdOptionExt;

use crate::Node;
use crate::seats::matched;
use crate::types::Metrics;

/// Each costs a marker and about 200 bytes of memory, however little it changes.
const RETAINED_ENTRIES: u64 = 20_000;
/// For a node that answers, a leader keeps this many times as much, or as much as a snapshot would take.
const CATCHING_UP_FACTOR: u64 = 16;
const MOST_ENTRIES: u64 = 1_000_000;
/// A purge costs a sync, so it waits until there is this share of the retained size to purge.
const PURGES_PER_RETAINED: u64 = 8;

impl Node {
    /// The last entry to purge now, if any.
    pub(crate) fn next_purge(&self, metrics: &Metrics) -> Option<u64> {
        let answering = self.reports().into_iter().flatten().filter_map(|report| matched(metrics, report.id));
        let needed = answering.map(|id| id.index + 1).chain(self.context.pins.lock().clone()).min();
        let (ledger, retained_bytes) = (self.context.desk.ledger(), self.context.settings.retained_bytes);
        let kept = ledger.indexes();
        let first_within = |bytes, entries| ledger.first_within(bytes).max(kept.end.saturating_sub(entries));
        let first_kept = if ledger.room_bytes == 0 {
            kept.end
        } else {
            let most_bytes = (CATCHING_UP_FACTOR * retained_bytes).max(ledger.live_bytes).min(ledger.room_bytes);
            let needed = needed.unwrap_or(u64::MAX).max(first_within(most_bytes, MOST_ENTRIES));
            first_within(retained_bytes, RETAINED_ENTRIES).min(needed)
        };
        // The founder's first entry goes at once, so that every newcomer takes a snapshot.
        let first_kept = first_kept.max(1).min(metrics.last_applied.next_index());
        let purged_bytes = ledger.bytes_from(kept.start) - ledger.bytes_from(first_kept.max(kept.start));
        let is_worth_it = kept.start == 0
            || ledger.room_bytes == 0
            || purged_bytes >= retained_bytes / PURGES_PER_RETAINED
            || first_kept >= kept.start + RETAINED_ENTRIES / PURGES_PER_RETAINED;
        (first_kept > kept.start && is_worth_it).then(|| first_kept - 1)
    }
}

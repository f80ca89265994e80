//! What the queue manager has done since its start. It is always counted, for metrics.

use std::collections::BTreeMap;

use super::Flow;
use crate::QueueManager;

#[derive(Debug, Default, Clone)]
pub struct Totals {
    /// Messages that joined a queue, so a publication counts once for each copy.
    pub puts: Flow,
    pub gets: Flow,
    pub browses: Flow,
    pub expired: u64,
    pub commits: u64,
    pub backouts: u64,
    /// Calls that were refused with an explanation, by reason code.
    pub refusals: BTreeMap<i32, u64>,
}

impl QueueManager {
    pub fn totals(&self) -> &Totals {
        &self.statistics.totals
    }

    pub fn is_quiescing(&self) -> bool {
        self.quiescing
    }
}

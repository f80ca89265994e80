//! What the server measures around the core: how long the log's writes take, and how long the core is busy.

use std::time::Duration;

/// The upper bounds of the flush histogram's buckets, in microseconds.
pub(super) const FLUSH_BOUNDS_US: [u64; 13] =
    [100, 250, 500, 1_000, 2_500, 5_000, 10_000, 25_000, 50_000, 100_000, 250_000, 1_000_000, 5_000_000];
/// How many flushes the recent average mostly reflects.
const RECENT_FLUSHES: u32 = 16;

#[derive(Debug, Default, Clone)]
pub(crate) struct Timings {
    pub core_busy: Duration,
    /// The last bucket has no bound.
    pub(super) flushes: [u64; FLUSH_BOUNDS_US.len() + 1],
    pub(super) flushing: Duration,
    pub(super) recent_flush: Duration,
    pub(super) slowest_flush: Duration,
}

impl Timings {
    pub fn note_flush(&mut self, took: Duration) {
        self.flushes[FLUSH_BOUNDS_US.partition_point(|bound| Duration::from_micros(*bound) < took)] += 1;
        let earlier = if self.flushing.is_zero() { took } else { self.recent_flush };
        self.recent_flush = (earlier * (RECENT_FLUSHES - 1) + took) / RECENT_FLUSHES;
        self.flushing += took;
        self.slowest_flush = self.slowest_flush.max(took);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flush_falls_in_the_first_bucket_that_holds_it() {
        let mut timings = Timings::default();
        [100, 101, 6_000_000].into_iter().for_each(|us| timings.note_flush(Duration::from_micros(us)));
        assert_eq!(timings.flushes, [1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]);
        assert_eq!(timings.slowest_flush, Duration::from_secs(6));
    }
}

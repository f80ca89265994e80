//! When the log's next flush may begin.
//!
//! The clients that one flush releases come back with their next commits a moment after it. If the next flush began at
//! once they would just miss it, and every commit would wait for two. So a flush that served a crowd is followed by a
//! rest of a quarter of its time. A lone client never waits for this.

use std::time::{Duration, Instant};

/// One requester and its responder are released together, so two are no crowd.
const CROWD: usize = 4;
const LONGEST_REST: Duration = Duration::from_millis(2);

#[derive(Default)]
pub(crate) struct FlushPace {
    /// Absent if that flush left work behind, since the disk is then the limit.
    began: Option<Instant>,
    /// What a flush costs whatever its size. It falls at once and rises slowly, so that one stall does not count.
    least_time: Option<Duration>,
    rests_until: Option<Instant>,
}

impl FlushPace {
    pub fn begin(&mut self, now: Instant, leaves_work: bool) {
        self.began = (!leaves_work).then_some(now);
    }

    pub fn end(&mut self, now: Instant, released: usize) {
        let Some(time) = self.began.take().map(|began| now - began) else { return };
        let least = *self.least_time.insert(self.least_time.map_or(time, |least| time.min(least + least / 8)));
        self.rests_until = (released >= CROWD).then(|| now + (least / 4).min(LONGEST_REST));
    }

    pub fn take_rest(&mut self, now: Instant) -> Option<Duration> {
        self.rests_until.take()?.checked_duration_since(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rest_after(pace: &mut FlushPace, micros: u64, leaves_work: bool, released: usize) -> Option<u128> {
        let began = Instant::now();
        let ended = began + Duration::from_micros(micros);
        pace.begin(began, leaves_work);
        pace.end(ended, released);
        pace.take_rest(ended).map(|rest| rest.as_micros())
    }

    #[test]
    fn only_a_crowd_earns_a_rest_and_only_while_the_disk_keeps_up() {
        let pace = &mut FlushPace::default();
        assert_eq!(rest_after(pace, 4000, false, 64), Some(1000));
        assert_eq!(pace.take_rest(Instant::now()), None);
        assert_eq!(rest_after(pace, 4000, false, 2), None);
        assert_eq!(rest_after(pace, 4000, true, 64), None);
    }

    #[test]
    fn a_stall_does_not_lengthen_the_rest_but_a_slower_disk_does() {
        let pace = &mut FlushPace::default();
        assert_eq!(rest_after(pace, 160, false, 64), Some(40));
        assert_eq!(rest_after(pace, 1_000_000, false, 64), Some(45));
        let rests: Vec<_> = (0..50).map(|_| rest_after(pace, 20_000, false, 64)).collect();
        assert_eq!(rests.last(), Some(&Some(LONGEST_REST.as_micros())));
    }
}

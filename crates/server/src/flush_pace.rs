//! When the log's next flush may begin. A lone client never waits for any of this.
//!
//! The clients that one flush releases come back with their next commits a moment after it. If the next flush began at
//! once they would just miss it, and every commit would wait for two. So a flush that served a crowd is followed by a
//! rest of a quarter of its time.
//!
//! A sync costs as much processor time as several calls. So while many more commits are on their way, flushes are
//! spaced out to gather them.

use std::time::{Duration, Instant};

use qmgr::Committers;

/// One requester and its responder are released together, so two are no crowd.
const CROWD: usize = 4;
const LONGEST_REST: Duration = Duration::from_millis(2);
/// From the start of one flush to the start of the next, so a slower disk never waits to gather.
const GATHERING: Duration = Duration::from_millis(2);
/// With fewer units of work under way than this, waiting for them would leave the processors idle.
const LEAST_EXPECTED: usize = 8;
/// A flush begins while the others still have enough work to last through it.
const WAITING_PER_EXPECTED: usize = 2;
/// How many flushes go without gathering once the expected commits have failed to come.
const FLUSHES_AFTER_LETDOWN: u32 = 16;

#[derive(Default)]
pub(crate) struct FlushPace {
    /// Absent if that flush left work behind, since the disk is then the limit.
    began: Option<Instant>,
    serves_crowd: bool,
    /// What a flush costs whatever its size. It falls at once and rises slowly, so that one stall does not count.
    least_time: Option<Duration>,
    rest_ends: Option<Instant>,
    flushes_without_gathering: u32,
    /// The log's thread is waiting out a hold, so it will look again by itself.
    is_writer_held: bool,
}

impl FlushPace {
    pub fn begin(&mut self, now: Instant, committers: Committers, leaves_work: bool) {
        self.serves_crowd = committers.waiting >= CROWD;
        let is_letdown = self.is_gathering(committers) && !self.serves_crowd;
        self.flushes_without_gathering =
            if is_letdown { FLUSHES_AFTER_LETDOWN } else { self.flushes_without_gathering.saturating_sub(1) };
        (self.began, self.rest_ends) = ((!leaves_work).then_some(now), None);
    }

    pub fn end(&mut self, now: Instant) {
        let Some(time) = self.began.map(|began| now - began) else { return };
        let least = *self.least_time.insert(self.least_time.map_or(time, |least| time.min(least + least / 8)));
        self.rest_ends = self.serves_crowd.then(|| now + (least / 4).min(LONGEST_REST));
    }

    fn is_gathering(&self, Committers { waiting, expected }: Committers) -> bool {
        self.flushes_without_gathering == 0 && expected >= LEAST_EXPECTED && waiting < WAITING_PER_EXPECTED * expected
    }

    /// When the log's thread should ask again, unless a flush may begin now.
    pub fn hold_writer(&mut self, now: Instant, committers: Committers) -> Option<Instant> {
        let until = self.holds_until(now, committers);
        self.is_writer_held = until.is_some();
        until
    }

    /// Whether the log's thread must be told that there is work.
    pub fn wakes_writer(&self, now: Instant, committers: Committers) -> bool {
        !self.is_writer_held || self.holds_until(now, committers).is_none()
    }

    fn holds_until(&self, now: Instant, committers: Committers) -> Option<Instant> {
        let gathering_ends = self.began.filter(|_| self.is_gathering(committers)).map(|began| began + GATHERING);
        self.rest_ends.max(gathering_ends).filter(|until| *until > now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MANY_COMING: Committers = Committers { waiting: 10, expected: 30 };

    fn only(waiting: usize) -> Committers {
        Committers { waiting, expected: 0 }
    }

    /// The microseconds for which `next` are held after a flush that took `micros` and served `served`.
    fn hold(pace: &mut FlushPace, micros: u64, served: Committers, next: Committers) -> Option<u128> {
        let began = Instant::now();
        let ended = began + Duration::from_micros(micros);
        pace.begin(began, served, false);
        pace.end(ended);
        pace.holds_until(ended, next).map(|until| (until - ended).as_micros())
    }

    #[test]
    fn only_a_crowd_earns_a_rest_and_only_while_the_disk_keeps_up() {
        let pace = &mut FlushPace::default();
        assert_eq!(hold(pace, 4000, only(64), only(1)), Some(1000));
        assert_eq!(hold(pace, 4000, only(2), only(1)), None);
        let now = Instant::now();
        pace.begin(now, MANY_COMING, true);
        pace.end(now);
        assert_eq!(pace.holds_until(now, MANY_COMING), None);
    }

    #[test]
    fn a_stall_does_not_lengthen_the_rest_but_a_slower_disk_does() {
        let pace = &mut FlushPace::default();
        assert_eq!(hold(pace, 160, only(64), only(1)), Some(40));
        assert_eq!(hold(pace, 1_000_000, only(64), only(1)), Some(45));
        let rests: Vec<_> = (0..50).map(|_| hold(pace, 20_000, only(64), only(1))).collect();
        assert_eq!(rests.last(), Some(&Some(LONGEST_REST.as_micros())));
    }

    #[test]
    fn flushes_are_spaced_out_while_many_commits_are_on_their_way() {
        let pace = &mut FlushPace::default();
        assert_eq!(hold(pace, 160, only(1), MANY_COMING), Some(1840));
        assert_eq!(hold(pace, 5000, only(1), MANY_COMING), None);
        assert_eq!(hold(pace, 160, only(1), Committers { waiting: 40, expected: 20 }), None);
        assert_eq!(hold(pace, 160, only(1), Committers { waiting: 1, expected: 7 }), None);
    }

    #[test]
    fn a_writer_that_fell_idle_before_the_crowd_came_is_woken() {
        let (pace, now) = (&mut FlushPace::default(), Instant::now());
        pace.begin(now, only(1), false);
        pace.end(now);
        assert_eq!(pace.hold_writer(now, only(0)), None);
        assert!(pace.wakes_writer(now, MANY_COMING));
        assert_eq!(pace.hold_writer(now, MANY_COMING), Some(now + GATHERING));
        assert!(!pace.wakes_writer(now, MANY_COMING));
        assert!(pace.wakes_writer(now, only(40)));
    }

    #[test]
    fn a_lone_committer_among_long_units_of_work_is_seldom_held() {
        let (pace, alone) = (&mut FlushPace::default(), Committers { waiting: 1, expected: 30 });
        assert_eq!((0..170).filter_map(|_| hold(pace, 160, alone, alone)).count(), 10);
    }
}

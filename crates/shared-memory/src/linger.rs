//! Keeps an end awake for a moment after bytes have moved, because a sleep and a wake-up cost more than most calls.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// About what a sleep and a wake-up cost on a virtual machine.
const LINGER: Duration = Duration::from_micros(60);
/// Among many threads that take turns, that time passes in a look or two, which cost far less than a sleep.
const FEWEST_LOOKS: u32 = 16;
/// A yield that took this long lost the processor to a program that keeps it, which a sleeper would have preempted.
const CROWDED: Duration = Duration::from_micros(500);
/// After such a yield, the thread does not linger for this many times as long, which bounds what it can lose.
const REST_FACTOR: u32 = 20;
const LONGEST_REST: Duration = Duration::from_millis(200);

thread_local! {
    /// Counts this thread's moves and yields, so that its streams together yield once in a round that found nothing.
    static TURN: Cell<u64> = const { Cell::new(0) };
    static RESTS_UNTIL: Cell<Option<Instant>> = const { Cell::new(None) };
}

#[derive(Debug, Default)]
pub struct Linger {
    until: Option<Instant>,
    looks: u32,
    last_turn: u64,
}

impl Linger {
    /// Bytes have moved.
    pub fn renew(&mut self) {
        TURN.set(TURN.get() + 1);
        self.looks = 0;
        self.until = Some(Instant::now() + LINGER);
    }

    /// Nothing has come. Returns whether to look again, having let other programs run, rather than to sleep.
    pub fn pause(&mut self) -> bool {
        let Some(until) = self.until else { return false };
        let before = Instant::now();
        self.looks += 1;
        if (before >= until && self.looks > FEWEST_LOOKS) || RESTS_UNTIL.get().is_some_and(|rest| before < rest) {
            self.until = None;
            return false;
        }
        if self.last_turn == TURN.get() {
            std::thread::yield_now();
            TURN.set(TURN.get() + 1);
            let lost = before.elapsed();
            if lost > CROWDED {
                RESTS_UNTIL.set(Some(before + lost + (lost * REST_FACTOR).min(LONGEST_REST)));
            }
        }
        self.last_turn = TURN.get();
        true
    }
}

//! Idle time-outs, in both directions.

use super::Connection;
use crate::Error;
use crate::error::condition;

/// How long a peer has to be admitted.
const ADMISSION_MS: u64 = 30_000;
/// AMQPKA(AUTO).
const USUAL_KEEP_ALIVE_MS: u32 = 120_000;
const SHORTEST_IDLE_TIME_OUT_MS: u32 = 100;
/// A connection that has sent nothing for this long gives back its spare memory.
const REST_MS: u64 = 10_000;

#[derive(Debug)]
pub(super) struct Liveness {
    started_ms: u64,
    heard_ms: u64,
    sent_ms: u64,
    /// How long the peer may be silent.
    patience_ms: Option<u32>,
    /// How long this end may be.
    heartbeat_ms: Option<u32>,
    is_resting: bool,
}

impl Liveness {
    pub fn new(now_ms: u64) -> Liveness {
        let (started_ms, heard_ms, sent_ms) = (now_ms, now_ms, now_ms);
        Liveness { started_ms, heard_ms, sent_ms, patience_ms: None, heartbeat_ms: None, is_resting: false }
    }

    pub fn agree(&mut self, keep_alive_ms: Option<u32>, peers_ms: Option<u32>) -> Result<(), Error> {
        let peers_ms = peers_ms.filter(|ms| *ms > 0);
        if peers_ms.is_some_and(|ms| ms < SHORTEST_IDLE_TIME_OUT_MS) {
            let why = format!("give an idle time-out of at least {SHORTEST_IDLE_TIME_OUT_MS} ms, or none");
            return Err(Error::new(condition::INVALID_FIELD, why));
        }
        self.patience_ms = Some(keep_alive_ms.unwrap_or(USUAL_KEEP_ALIVE_MS)).filter(|ms| *ms > 0);
        self.heartbeat_ms = peers_ms.map(|ms| ms / 2);
        Ok(())
    }

    /// AMQP advises half of the true limit.
    pub fn advertised_ms(&self) -> Option<u32> {
        self.patience_ms.map(|ms| ms.div_ceil(2))
    }

    /// A peer that takes a backlog is alive, though its own frames may be waiting unread.
    pub fn note_sent(&mut self, now_ms: u64, was_backlog: bool) {
        (self.sent_ms, self.is_resting) = (now_ms, false);
        if was_backlog {
            self.heard_ms = now_ms;
        }
    }
}

impl Connection {
    /// Bytes have come from the peer.
    pub fn handle_heard(&mut self) {
        self.liveness.heard_ms = self.now.monotonic_ms;
    }

    fn silence_deadline_ms(&self) -> Option<u64> {
        match self.is_open() {
            true => self.liveness.patience_ms.map(|ms| self.liveness.heard_ms + u64::from(ms)),
            // Qpid JMS logs in at once, and opens only when its application first uses the connection.
            false => self.id.is_none().then_some(self.liveness.started_ms + ADMISSION_MS),
        }
    }

    fn heartbeat_deadline_ms(&self) -> Option<u64> {
        self.liveness.heartbeat_ms.filter(|_| self.is_open()).map(|ms| self.liveness.sent_ms + u64::from(ms))
    }

    /// When [`Self::handle_timeout`] next has work, on the monotonic clock.
    pub fn poll_timeout_ms(&self) -> Option<u64> {
        let rest = (!self.liveness.is_resting).then_some(self.liveness.sent_ms + REST_MS);
        [self.silence_deadline_ms(), self.heartbeat_deadline_ms(), rest].into_iter().flatten().min()
    }

    pub fn handle_timeout(&mut self) {
        let now_ms = self.now.monotonic_ms;
        if self.silence_deadline_ms().is_some_and(|deadline| deadline <= now_ms) {
            match (self.is_held_up_by_core(), self.liveness.patience_ms.filter(|_| self.is_open())) {
                (true, _) => (self.liveness.started_ms, self.liveness.heard_ms) = (now_ms, now_ms),
                (false, Some(ms)) => {
                    self.fail(Error::new(condition::LIMIT, format!("it was silent for {ms} ms, which is AMQPKA")));
                }
                (false, None) => {
                    self.fail(Error::new(condition::LIMIT, format!("it did not log in within {ADMISSION_MS} ms")));
                }
            }
        }
        if self.liveness.sent_ms + REST_MS <= now_ms {
            self.output.rest();
            self.liveness.is_resting = true;
        }
        if self.heartbeat_deadline_ms().is_some_and(|deadline| deadline <= now_ms) {
            if self.output.unsent().is_empty() {
                self.output.heartbeat();
            }
            self.liveness.sent_ms = now_ms;
        }
    }
}

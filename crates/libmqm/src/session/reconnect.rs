//! Connects again after a break, and opens what was open.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use mqi::{Reason, Refusal};

use super::{Reconnection, Session};
use crate::outcome::{log, require};

const TIME_LIMIT: Duration = Duration::from_secs(1800);
const FIRST_DELAY: Duration = Duration::from_millis(100);
const LONGEST_DELAY: Duration = Duration::from_secs(8);
/// How often a delay looks whether the application still wants the connection.
const TICK: Duration = Duration::from_millis(50);

#[derive(Debug, Clone, Copy)]
pub enum Progress {
    /// The next attempt comes after `delay`. `cause` is why the last one failed.
    Waiting {
        delay: Duration,
        cause: Reason,
    },
    Reconnected,
    Failed {
        cause: Reason,
    },
}

/// Whoever makes a call.
pub trait Watcher {
    fn tell(&self, progress: Progress);
    fn wants_connection(&self) -> bool;
    /// Once it is set, a wait for a message ends.
    fn cancellation(&self) -> Option<&AtomicBool>;
}

impl Session {
    pub(super) fn reconnect(&mut self, watcher: &dyn Watcher) -> Result<(), Refusal> {
        require(self.reconnects(), Reason::CONNECTION_BROKEN, "the connection was lost earlier; connect again")?;
        let (deadline, mut delay, mut cause) = (Instant::now() + TIME_LIMIT, FIRST_DELAY, Reason::CONNECTION_BROKEN);
        while Instant::now() < deadline {
            // Clients that lost one queue manager must not all come back at the same moment.
            let spread = delay.mul_f32(1.0 + f32::from(getrandom::u32().unwrap_or(0) as u8) / 1024.0);
            watcher.tell(Progress::Waiting { delay: spread, cause });
            pause(spread, watcher)?;
            let (refusal, may_pass) = match self.attempt() {
                Ok(Ok(())) => {
                    watcher.tell(Progress::Reconnected);
                    return Ok(());
                }
                Ok(Err(lasting)) => (lasting, false),
                Err(passing) => (passing, true),
            };
            log("reconnection", &refusal);
            (cause, delay) = (refusal.reason, LONGEST_DELAY.min(2 * delay));
            if !may_pass {
                break;
            }
        }
        self.route.reconnection = Reconnection::Never;
        watcher.tell(Progress::Failed { cause });
        Err(Reason::RECONNECT_FAILED.because(format!("the last attempt ended with {cause}")))
    }

    /// The outer error may pass with time, and the inner one will not.
    fn attempt(&mut self) -> Result<Result<(), Refusal>, Refusal> {
        let mut connection = match self.route.connect() {
            Err(refusal) if refusal.reason == Reason::NOT_AUTHORIZED => return Ok(Err(refusal)),
            outcome => outcome?,
        };
        let is_wanted =
            self.route.reconnection == Reconnection::ToAny || connection.queue_manager() == self.queue_manager;
        require(is_wanted, Reason::RECONNECT_QMID_MISMATCH, "another queue manager answered")?;
        match self.objects.reopen(&mut connection)? {
            // The queue manager may not yet have noticed that the old connection has gone.
            Err(refusal) if matches!(refusal.reason, Reason::OBJECT_IN_USE | Reason::SUBSCRIPTION_IN_USE) => {
                Err(refusal)
            }
            Err(refusal) => Ok(Err(refusal)),
            Ok(()) => {
                self.connection = Some(connection);
                Ok(Ok(()))
            }
        }
    }
}

fn pause(delay: Duration, watcher: &dyn Watcher) -> Result<(), Refusal> {
    let end = Instant::now() + delay;
    while watcher.wants_connection() {
        match end.checked_duration_since(Instant::now()) {
            Some(left) => std::thread::sleep(left.min(TICK)),
            None => return Ok(()),
        }
    }
    Err(Reason::RECONNECTING.because(""))
}

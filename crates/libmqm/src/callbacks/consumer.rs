//! A handle's standing request for messages, and its timers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use mqi::call::Get;
use mqi::{GetOptions, Reason};

use super::Callback;
use super::callback::Standing;
use crate::calls::get::Request;
use crate::properties;
use crate::structures::{Mqgmo, Mqmd};

/// How often a queue whose gets are inhibited is tried again.
const RETRY: Duration = Duration::from_secs(1);

/// What the application registered.
pub struct Registration {
    pub request: Request,
    pub descriptor: Mqmd,
    pub options: Mqgmo,
}

/// The consumer's message handle is the library's own.
impl Drop for Registration {
    fn drop(&mut self) {
        self.request.message_handle.into_iter().for_each(properties::delete);
    }
}

pub struct Consumer {
    pub(super) callback: Arc<Callback>,
    pub(super) registration: Arc<Registration>,
    pub(super) is_started: bool,
    pub(super) is_suspended: bool,
    has_had_message: bool,
    /// When it is told that no message has come.
    pub(super) idle_at: Option<Instant>,
    /// While its gets are inhibited, when it next tries one.
    pub(super) retry_at: Option<Instant>,
}

impl Consumer {
    pub fn new(callback: Callback, request: Request, descriptor: Mqmd, options: Mqgmo, is_suspended: bool) -> Consumer {
        Consumer {
            callback: Arc::new(callback),
            registration: Arc::new(Registration { request, descriptor, options }),
            is_started: false,
            is_suspended,
            has_had_message: false,
            idle_at: None,
            retry_at: None,
        }
    }

    /// Absent if it waits for ever.
    fn interval(&self) -> Option<Duration> {
        let get = &self.registration.request.get;
        let wait_ms = if get.options.contains(GetOptions::WAIT) { get.wait_ms } else { 0 };
        u64::try_from(wait_ms).ok().map(Duration::from_millis)
    }

    /// Without an interval, it hears of an empty queue only once after a message, and so cannot spin.
    pub(super) fn begin_waiting(&mut self) {
        self.idle_at = self.interval().filter(|interval| !interval.is_zero()).map(|interval| Instant::now() + interval);
    }

    pub(super) fn after_message(&mut self) {
        (self.has_had_message, self.retry_at) = (true, None);
        self.idle_at = self.interval().map(|interval| Instant::now() + interval);
    }

    /// Returns what the consumer is to be told, unless it already knows.
    pub(super) fn after_failure(&mut self, reason: Reason) -> Option<Standing> {
        if reason == Reason::GET_INHIBITED {
            return self.retry_at.replace(Instant::now() + RETRY).is_none().then_some(Standing::SuspendedForNow);
        }
        self.is_suspended = true;
        Some(if reason == Reason::SYNCPOINT_LIMIT_REACHED { Standing::SuspendedForUser } else { Standing::Suspended })
    }

    pub(super) fn suspend(&mut self, is_suspended: bool) {
        self.is_suspended = is_suspended;
        self.begin_waiting();
    }

    pub(super) fn get(&self, wait_ms: i32) -> Get {
        let mut get = self.registration.request.get.clone();
        // Both browse options together mean the first message and then the next ones.
        if get.options.contains(GetOptions::BROWSE_FIRST | GetOptions::BROWSE_NEXT) {
            get.options -= if self.has_had_message { GetOptions::BROWSE_FIRST } else { GetOptions::BROWSE_NEXT };
        }
        Get { options: get.options | GetOptions::WAIT, wait_ms, ..get }
    }
}

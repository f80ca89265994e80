//! A fixed schedule of requests. A request that finds every requester busy is late, and that counts in its time, so
//! a stall shows in every request that it held up.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;

pub struct Pace {
    began: Instant,
    per_second: u32,
    /// A permit for each request that is due.
    due: Semaphore,
    taken: AtomicU64,
    longest_stall_nanos: AtomicU64,
}

impl Pace {
    pub fn start(per_second: u32) -> io::Result<Arc<Pace>> {
        let (due, (taken, longest_stall_nanos)) = (Semaphore::new(0), Default::default());
        let pace = Arc::new(Pace { began: Instant::now(), per_second, due, taken, longest_stall_nanos });
        // A thread sleeps more exactly than the runtime, whose timers count whole milliseconds.
        let releasing = Arc::clone(&pace);
        std::thread::Builder::new().name("pace".into()).spawn(move || releasing.release())?;
        Ok(pace)
    }

    fn time_of(&self, request: u64) -> Instant {
        self.began + Duration::from_secs(request) / self.per_second
    }

    fn release(&self) {
        for request in (0..).take_while(|_| !self.due.is_closed()) {
            let due = self.time_of(request);
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            self.longest_stall_nanos.fetch_max(due.elapsed().as_nanos() as u64, Ordering::Relaxed);
            self.due.add_permits(1);
        }
    }

    /// The latest that a request was released since the last call. The queue manager has no part in that.
    pub fn take_longest_stall(&self) -> Duration {
        Duration::from_nanos(self.longest_stall_nanos.swap(0, Ordering::Relaxed))
    }

    /// Waits for the next request, and returns when it was due. There is none after [`Pace::stop`].
    pub async fn next(&self) -> Option<Instant> {
        self.due.acquire().await.ok()?.forget();
        Some(self.time_of(self.taken.fetch_add(1, Ordering::Relaxed)))
    }

    pub fn stop(&self) {
        self.due.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_late_request_keeps_the_time_at_which_it_was_due() {
        let pace = Pace::start(1000).unwrap();
        while pace.due.available_permits() < 20 {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        for request in 0..20 {
            assert_eq!(pace.next().await, Some(pace.began + Duration::from_millis(request)));
        }
        pace.stop();
        assert_eq!(pace.next().await, None);
    }
}

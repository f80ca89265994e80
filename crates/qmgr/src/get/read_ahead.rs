//! Reads bodies from the disk before the gets that will need them.
//!
//! It begins when a get has had to wait for a body, and stays ahead for as long as it finds bodies that are absent.

use super::PendingGet;
use crate::bodies::Job;
use crate::{Position, QueueManager};

const WINDOW_MESSAGES: usize = 256;
const WINDOW_BYTES: usize = 4 << 20;

impl QueueManager {
    /// Asks for the bodies after the message that the get has reached.
    pub(super) fn read_ahead(&mut self, get: &PendingGet) {
        let queue = self.queues.get_mut(&get.queue).expect("the queue exists");
        // A window that crowded the cache would push out its own start.
        let mut bytes_left = WINDOW_BYTES.min(self.config.cache_bytes / 8);
        let ahead = queue.messages.all_from(get.lookup, get.unsearched.start().next()).take(WINDOW_MESSAGES);
        let window = ahead.map_while(|entry| {
            bytes_left = bytes_left.checked_sub(crate::bodies::cost_bytes(entry.length as usize))?;
            Some((entry.position, entry.body))
        });
        let (positions, mut bodies): (Vec<Position>, Vec<_>) = window.unzip();
        bodies.retain(|body| self.bodies.is_unrequested(*body));
        queue.read_on_within = positions.last().map(|last| positions[positions.len() / 2]..=*last);
        if bodies.is_empty() && self.bodies.is_reading_nothing() {
            queue.read_on_within = None;
        }
        bodies.into_iter().for_each(|body| self.load_body(body, Job::Prefetch));
    }

    /// Moves the window on, once gets are half way through it.
    pub(super) fn keep_reading_ahead(&mut self, get: &PendingGet) {
        let second_half = self.queues[&get.queue].read_on_within.as_ref();
        if second_half.is_some_and(|half| half.contains(get.unsearched.start())) {
            self.read_ahead(get);
        }
    }
}

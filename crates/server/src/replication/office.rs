//! Keeps a deposed leader silent.

use std::time::{Duration, Instant};

use replica::Grip;

const LEASE_CHECK: Duration = Duration::from_millis(5);

/// What a replica's hub has that a single node's has not.
pub(crate) struct Office {
    pub node: replica::Node,
    pub lease: replica::Lease,
}

impl Office {
    /// Blocks while the lease is in doubt, which is for less than a second.
    pub fn may_answer(&self) -> bool {
        loop {
            match self.lease.grip(Instant::now().into()) {
                Grip::InDoubt => std::thread::sleep(LEASE_CHECK),
                grip => return grip == Grip::Held,
            }
        }
    }
}

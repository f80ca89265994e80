//! How long a leader is sure to be the only one.
//!
//! A follower that hears its leader promises not to vote for a while. `openraft` counts a promise only when the
//! follower's disk is idle, and a slow sync there must not cost the applications their connections. So they are
//! counted here.

use std::sync::Arc;
use std::time::Duration;

use openraft::ServerState;
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::time::{Instant, sleep};

use crate::Node;
use crate::node::PROMISE;
use crate::types::{Metrics, Vote};

/// Less than the promise, as machines' clocks run at different rates.
const HELD_FOR: Duration = PROMISE.saturating_sub(Duration::from_millis(50));
/// By now another node is likely to lead, and clients do better to look for it than to wait.
pub(crate) const LOST_AFTER: Duration = Duration::from_millis(1500);
const RENEWAL: Duration = Duration::from_millis(100);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grip {
    /// No other node can lead yet.
    Held,
    /// Say nothing, and ask again.
    InDoubt,
    /// For good.
    Lost,
}

/// Says whether a leader may answer from its memory.
#[derive(Clone)]
pub struct Lease {
    /// When the last call that a quorum answered was sent.
    confirmed: Arc<Mutex<Option<Instant>>>,
    is_lost: watch::Sender<bool>,
}

impl Lease {
    pub fn grip(&self, now: Instant) -> Grip {
        let age = self.confirmed.lock().map(|confirmed| now.saturating_duration_since(confirmed));
        match age {
            Some(age) if age < HELD_FOR => Grip::Held,
            Some(age) if age < LOST_AFTER => Grip::InDoubt,
            _ => {
                self.end();
                Grip::Lost
            }
        }
    }

    pub(crate) fn end(&self) {
        if self.confirmed.lock().take().is_some() {
            self.is_lost.send_replace(true);
        }
    }

    pub async fn lost(&self) {
        drop(self.is_lost.subscribe().wait_for(|is_lost| *is_lost).await);
    }

    async fn renew(self, node: Node, vote: Vote) {
        while self.grip(Instant::now()) != Grip::Lost {
            sleep(RENEWAL).await;
            let metrics = node.metrics();
            if metrics.vote != vote || metrics.state != ServerState::Leader {
                self.end();
            } else if let (Some(sent), Some(confirmed)) = (node.confirmation(&metrics), &mut *self.confirmed.lock()) {
                *confirmed = sent.max(*confirmed);
            }
        }
    }
}

impl Node {
    /// When a quorum last accepted this node as its leader, if it is one.
    pub(crate) fn confirmation(&self, metrics: &Metrics) -> Option<Instant> {
        let promises = self.context.promises.lock();
        let promise = |id: &u64| match promises.get(id) {
            _ if *id == self.context.id => Some(Instant::now()),
            promise => promise.filter(|(vote, _)| *vote == metrics.vote).map(|(_, sent)| *sent),
        };
        let of_quorum = metrics.membership_config.get_joint_config().iter().map(|voters| {
            let mut sent: Vec<_> = voters.iter().map(promise).collect();
            sent.sort_unstable_by(|one, other| other.cmp(one));
            *sent.get(voters.len() / 2)?
        });
        of_quorum.min()?.filter(|_| metrics.state == ServerState::Leader)
    }

    pub(crate) fn take_lease(&self, metrics: &Metrics) -> Option<Lease> {
        let confirmed = self.confirmation(metrics).filter(|confirmed| confirmed.elapsed() < HELD_FOR)?;
        let lease = Lease { confirmed: Arc::new(Mutex::new(Some(confirmed))), is_lost: Default::default() };
        *self.context.lease.lock() = Some(lease.clone());
        self.context.runtime.spawn(lease.clone().renew(self.clone(), metrics.vote));
        Some(lease)
    }
}

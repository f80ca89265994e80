//! The time in which one node serves: how it begins, what it may do, and how it ends.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use openraft::errors::ClientWriteError;
use openraft::impls::ProgressResponder;
use openraft::{LogIdOptionExt, ServerState};
use parking_lot::Mutex;
use tokio::sync::{OwnedMutexGuard, watch};
use tokio::time::{Instant, sleep, timeout};

use crate::node::PROMISE;
use crate::types::{Changes, Metrics, Vote};
use crate::{Node, Role, seats};

/// Less than the followers' promise, as machines' clocks run at different rates.
const HELD_FOR: Duration = PROMISE.saturating_sub(Duration::from_millis(50));
/// By now another node is likely to lead, and clients do better to look for it than to wait.
pub(crate) const LOST_AFTER: Duration = Duration::from_millis(1500);
const POLL: Duration = Duration::from_millis(20);
const RENEWAL: Duration = Duration::from_millis(100);
const HAND_OVER_LIMIT: Duration = Duration::from_secs(5);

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
            match confirmation(&metrics).filter(|_| metrics.vote == vote) {
                Some(sent) => self.confirmed.lock().iter_mut().for_each(|confirmed| *confirmed = sent.max(*confirmed)),
                None => self.end(),
            }
        }
    }
}

/// When a quorum last accepted this node as its leader, if it is one.
pub(crate) fn confirmation(metrics: &Metrics) -> Option<Instant> {
    let sent = metrics.last_quorum_acked.filter(|_| metrics.state == ServerState::Leader)?;
    // In this order, a pause between the two readings makes it seem older.
    Instant::now().checked_sub(openraft::Instant::elapsed(&sent.into_inner()))
}

/// The changes may be committed or not, and only the next leader knows.
#[derive(Debug, thiserror::Error)]
#[error("this replica no longer leads")]
pub struct Deposed;

/// The right to serve. When it begins, everything in the keeper's log is committed. Drop it only once nothing that
/// it served reads the log.
pub struct Tenure {
    node: Node,
    vote: Vote,
    lease: Lease,
    _turn: OwnedMutexGuard<()>,
}

impl Drop for Tenure {
    fn drop(&mut self) {
        self.lease.end();
    }
}

impl Tenure {
    pub fn lease(&self) -> &Lease {
        &self.lease
    }

    /// Returns once a quorum, this node among it, has flushed the changes. Call it for one batch at a time.
    pub async fn commit(&self, changes: Bytes) -> Result<(), Deposed> {
        let write = async {
            loop {
                let (responder, outcome) = ProgressResponder::complete_only();
                let request = self.node.raft.write(Changes(changes.clone())).responder(responder);
                request.with_leader(self.vote.leader_id).await.ok()?;
                match outcome.await.ok()? {
                    // Nothing was appended. It is also what a leader says while it doubts its quorum.
                    Err(ClientWriteError::ForwardToLeader(_)) => sleep(POLL).await,
                    outcome => return outcome.ok(),
                }
            }
        };
        let committed = tokio::select! {
            biased;
            () = self.lease.lost() => None,
            committed = write => committed,
        };
        committed.map(drop).ok_or(Deposed).inspect_err(|_| self.lease.end())
    }

    /// Returns when the holder must stop serving. For a planned hand-over, commits still work until this is dropped.
    pub async fn ending(&self) {
        let mut is_handing_over = self.node.context.is_handing_over.subscribe();
        tokio::select! {
            () = self.lease.lost() => {}
            _ = is_handing_over.wait_for(|is_wanted| *is_wanted) => {}
        }
    }

    /// How much more this node's disk takes, and enough others' for a quorum.
    pub fn room_bytes(&self) -> u64 {
        let context = &self.node.context;
        let mut rooms: Vec<u64> = context.rooms.lock().values().copied().collect();
        rooms.sort_unstable_by(|one, other| other.cmp(one));
        let of_quorum = rooms.get((context.settings.peers.len() / 2).saturating_sub(1)).copied();
        context.desk.ledger().room_bytes.min(of_quorum.unwrap_or(u64::MAX))
    }
}

impl Node {
    /// Waits until this node leads. It fails only if consensus has stopped for good.
    pub async fn next_tenure(&self) -> io::Result<Tenure> {
        loop {
            let elected = self.raft.wait(None);
            let leads = |metrics: &Metrics| metrics.state == ServerState::Leader || metrics.running_state.is_err();
            elected.metrics(leads, "leads").await.map_err(io::Error::other)?.running_state.map_err(io::Error::other)?;
            let _turn = Arc::clone(&self.context.turn).lock_owned().await;
            let metrics = self.metrics();
            if let Some(confirmed) = confirmation(&metrics).filter(|confirmed| confirmed.elapsed() < HELD_FOR)
                && seats::are_filled(&metrics)
            {
                let lease = Lease { confirmed: Arc::new(Mutex::new(Some(confirmed))), is_lost: Default::default() };
                *self.context.lease.lock() = Some(lease.clone());
                self.context.runtime.spawn(lease.clone().renew(self.clone(), metrics.vote));
                let tenure = Tenure { node: self.clone(), vote: metrics.vote, lease, _turn };
                // It commits whatever an earlier tenure left, in this term or another.
                if tenure.commit(Bytes::new()).await.is_ok() {
                    return Ok(tenure);
                }
            }
            sleep(POLL).await;
        }
    }

    /// Ends this node's tenure, and returns once another leads: `to`, or whichever is best placed.
    pub async fn hand_over(&self, to: Option<String>) -> Result<String, String> {
        let node = self.clone();
        // As a task, so that it cannot be given up halfway.
        let handed = self.context.runtime.spawn(async move {
            let heir = node.choose_heir(to)?;
            if node.context.is_handing_over.send_replace(true) {
                return Err("a switchover is under way; wait for it to end".to_owned());
            }
            let turn = node.context.turn.lock().await;
            let heir_is_gone = async {
                while node.context.reports.lock().get(&heir).is_some_and(Result::is_ok) {
                    sleep(POLL).await;
                }
            };
            let outcome = tokio::select! {
                passed = timeout(HAND_OVER_LIMIT, node.pass_lead(&heir)) => passed.ok().flatten(),
                () = heir_is_gone => None,
            };
            node.context.is_handing_over.send_replace(false);
            drop(turn);
            outcome.ok_or(format!("replica {heir} did not take over; see its log")).map(|()| heir)
        });
        handed.await.map_err(|_| "the replica is ending".to_owned())?
    }

    fn choose_heir(&self, wanted: Option<String>) -> Result<String, String> {
        let group = self.group();
        match group.leader() {
            Some(leader) if leader.name == group.name => {}
            Some(leader) => return Err(format!("this replica does not lead; ask {}, which does", leader.name)),
            None => return Err(format!("no replica leads: {}", group.obstacle.unwrap_or_default())),
        }
        let fit = group.members.iter().filter(|member| member.role == Role::Replica && member.is_in_sync);
        let heir = fit.filter(|member| wanted.as_ref().is_none_or(|wanted| *wanted == member.name));
        match (heir.min_by_key(|member| member.backlog_bytes), &wanted) {
            (Some(heir), _) => Ok(heir.name.clone()),
            (None, None) => Err("no other replica is in sync; start one, or wait for it to catch up".to_owned()),
            (None, Some(name)) if *name == group.name => Err(format!("replica {name} leads already")),
            (None, Some(name)) if self.context.settings.peer(name).is_some() => {
                Err(format!("replica {name} is not in sync; start it, or wait for it to catch up"))
            }
            (None, Some(name)) => {
                Err(format!("there is no replica {name:?}; name one of {}", self.context.settings.names().join(", ")))
            }
        }
    }

    async fn pass_lead(&self, heir: &str) -> Option<()> {
        let id = seats::voter_named(self.metrics().membership_config.membership(), heir)?;
        let wait = self.raft.wait(None);
        let has_all = |metrics: &Metrics| {
            seats::matched(metrics, id).next_index() > metrics.last_log_index.unwrap_or(0)
                || metrics.state != ServerState::Leader
        };
        wait.metrics(has_all, "the heir has every entry").await.ok()?;
        self.raft.trigger().transfer_leader(id).await.ok()?;
        wait.metrics(|metrics| metrics.current_leader == Some(id), "the heir leads").await.ok().map(drop)
    }
}

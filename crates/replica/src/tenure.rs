//! The time in which one node serves: how it begins, what it may do, and how it ends.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use openraft::ServerState;
use openraft::errors::ClientWriteError;
use openraft::impls::ProgressResponder;
use tokio::sync::OwnedMutexGuard;
use tokio::time::sleep;

use crate::types::{Changes, Metrics, Vote};
use crate::{Lease, Node, seats};

/// A unit of work is one entry, and a frame must hold that. This is room for ten million messages.
const MOST_ENTRY_BYTES: usize = 2000 << 20;
pub(crate) const POLL: Duration = Duration::from_millis(20);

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
            if changes.len() > MOST_ENTRY_BYTES {
                tracing::error!(
                    "a unit of work of over 2000 MiB cannot be replicated, and is backed out; lower MAXUMSGS"
                );
                return None;
            }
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
            if seats::are_filled(&metrics)
                && let Some(lease) = self.take_lease(&metrics)
            {
                let tenure = Tenure { node: self.clone(), vote: metrics.vote, lease, _turn };
                // It commits whatever an earlier tenure left, in this term or another.
                if tenure.commit(Bytes::new()).await.is_ok() {
                    return Ok(tenure);
                }
            }
            sleep(POLL).await;
        }
    }
}

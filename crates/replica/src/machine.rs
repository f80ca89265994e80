//! The state machine as `openraft` asks for it. The log is the state, so applying an entry only notes that it stands.

use std::io;
use std::sync::Arc;

use futures_util::{Stream, TryStreamExt};
use openraft::RaftSnapshotBuilder;
use openraft::storage::{EntryResponder, RaftStateMachine};
use openraft::type_config::alias::SnapshotOf;

use crate::jobs::Job;
use crate::node::Context;
use crate::transfer::Received;
use crate::types::{LogId, Payload, SnapshotMeta, StoredMembership, Types};

/// A node's own snapshot has no data, as it is read from the log while it is sent.
pub(crate) type Snapshot = SnapshotOf<Types, Option<Received>>;

#[derive(Clone)]
pub(crate) struct Machine(pub Arc<Context>);

impl RaftSnapshotBuilder<Types> for Machine {
    type SnapshotData = Option<Received>;

    async fn build_snapshot(&mut self) -> io::Result<Snapshot> {
        Ok(Snapshot { meta: self.0.desk.ledger().snapshot_meta(), snapshot: None })
    }
}

impl RaftStateMachine<Types> for Machine {
    type SnapshotData = Option<Received>;
    type SnapshotBuilder = Machine;

    async fn applied_state(&mut self) -> io::Result<(Option<LogId>, StoredMembership)> {
        let meta = self.0.desk.ledger().snapshot_meta();
        Ok((meta.last_log_id, meta.last_membership))
    }

    async fn apply<S>(&mut self, mut entries: S) -> io::Result<()>
    where
        S: Stream<Item = io::Result<EntryResponder<Types>>> + Unpin + Send,
    {
        while let Some((entry, responder)) = entries.try_next().await? {
            // Others can make the quorum, but the queue manager reads bodies back from this log.
            self.0.desk.await_written(entry.log_id.index).await;
            let local = &mut self.0.desk.ledger().local;
            local.applied = Some(entry.log_id);
            if let Payload::Membership(members) = entry.payload {
                local.membership = StoredMembership::new(Some(entry.log_id), members);
            }
            responder.into_iter().for_each(|responder| responder.send(()));
        }
        Ok(())
    }

    async fn get_snapshot_builder(&mut self) -> Machine {
        self.clone()
    }

    async fn install_snapshot(&mut self, meta: &SnapshotMeta, received: Option<Received>) -> io::Result<()> {
        let (received, last) = received.zip(meta.last_log_id).ok_or(io::Error::other("the snapshot is empty"))?;
        let desk = &self.0.desk;
        if desk.ledger().contains(last) {
            // The entries after it stay, and they exist only in this log.
            desk.await_written(last.index).await;
        } else {
            // A deposed leader's queue manager may still be reading the log's files.
            let _turn = self.0.turn.lock().await;
            desk.ledger().truncate_from(0);
            desk.ask(Job::Install { group: received.group, meta: meta.clone() }).await?;
            let mut ledger = desk.ledger();
            ledger.purge(last);
            ledger.local.group = Some(received.group);
            tracing::info!("this replica has taken the leader's snapshot");
        }
        let local = &mut desk.ledger().local;
        (local.applied, local.membership) = (Some(last), meta.last_membership.clone());
        Ok(())
    }

    async fn get_current_snapshot(&mut self) -> io::Result<Option<Snapshot>> {
        Ok(Some(self.build_snapshot().await?).filter(|snapshot| snapshot.meta.last_log_id.is_some()))
    }
}

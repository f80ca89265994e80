//! Streams the whole state to a node that lacks entries which the leader no longer keeps.
//!
//! The leader goes on serving while it reads its live records, so they are of no one moment. But an entry only sets
//! and removes records, so sending the entries of that time after them gives exactly the state of the last.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use openraft::LogIdOptionExt;
use openraft::raft::SnapshotResponse;
use tokio::sync::OwnedMutexGuard;
use tokio::time::Instant;

use crate::jobs::{Desk, Job};
use crate::network::{Client, unexpected};
use crate::node::Context;
use crate::protocol::{Call, Response, Standing};
use crate::raft_log::{RaftLog, SENT_BYTES};
use crate::types::{Changes, Payload, SnapshotMeta, Types, Vote};

const STEP_LIMIT: Duration = Duration::from_secs(5);
/// Installing opens the new log, which takes as long as a start.
const INSTALL_LIMIT: Duration = Duration::from_secs(300);
/// Waiting is cheaper than a rewind, but the quorum may need the very node that is being sent this.
const COMMIT_WAIT: Duration = Duration::from_secs(1);
const COMMIT_POLL: Duration = Duration::from_millis(10);
/// Keeps a receiver with a full disk from costing the leader a read of everything, again and again.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(2);

/// Keeps the entries from an index on from being purged.
struct Pin(Arc<Context>, u64);

impl Pin {
    fn new(context: &Arc<Context>, index: u64) -> Pin {
        context.pins.lock().push(index);
        Pin(Arc::clone(context), index)
    }
}

impl Drop for Pin {
    fn drop(&mut self) {
        let mut pins = self.0.pins.lock();
        pins.iter().position(|index| *index == self.1).map(|at| pins.swap_remove(at));
    }
}

/// `base` is what the log had applied before this began.
pub(crate) async fn send(client: &mut Client, vote: Vote, base: SnapshotMeta) -> io::Result<SnapshotResponse<Types>> {
    let (context, name) = (Arc::clone(&client.link.context), client.link.name.clone());
    let pin = Pin::new(&context, base.last_log_id.next_index());
    let group = context.desk.ledger().local.group.ok_or(io::Error::other("this node has no group"))?;
    client.call(Call::BeginSnapshot { group }, STEP_LIMIT).await?;
    tracing::info!("sending a snapshot to replica {name}");
    let sent = send_state(client, &context, vote, pin.1).await;
    if let Err(error) = &sent {
        tracing::warn!("replica {name} did not take its snapshot, which will be sent again: {error}");
        tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
    }
    sent
}

async fn send_state(
    client: &mut Client,
    context: &Arc<Context>,
    vote: Vote,
    mut index: u64,
) -> io::Result<SnapshotResponse<Types>> {
    let (desk, mut next) = (&context.desk, Some(0));
    while let Some(from) = next {
        let scanned = desk.ask(Job::Scan(from)).await?;
        next = scanned.next;
        for changes in scanned.changes {
            client.call(Call::ContinueSnapshot(changes), STEP_LIMIT).await?;
        }
    }
    let (meta, rewind) = settle(desk).await?;
    // Only another leader could have undone what the scan saw.
    if desk.ledger().local.vote != Some(vote) {
        return Err(io::Error::other("this node no longer leads"));
    }
    while index < meta.last_log_id.next_index() {
        let entries = RaftLog(Arc::clone(context)).read(index..meta.last_log_id.next_index(), SENT_BYTES).await?;
        if entries.first().is_none_or(|first| first.log_id.index != index) {
            return Err(io::Error::other("the queues change faster than it receives"));
        }
        index += entries.len() as u64;
        let changes = entries.iter().filter_map(|entry| match &entry.payload {
            Payload::Normal(changes) => Some(&changes.0[..]),
            _ => None,
        });
        let changes = Changes(changes.collect::<Vec<_>>().concat().into());
        client.call(Call::ContinueSnapshot(changes), STEP_LIMIT).await?;
    }
    for changes in rewind {
        client.call(Call::ContinueSnapshot(changes), STEP_LIMIT).await?;
    }
    match client.call(Call::EndSnapshot(vote, meta), INSTALL_LIMIT).await? {
        Response::Installed(response) => Ok(response),
        _ => Err(unexpected()),
    }
}

/// Chooses the committed entry at which a snapshot ends, with the changes that take back later ones which the scan saw.
async fn settle(desk: &Desk) -> io::Result<(SnapshotMeta, Vec<Changes>)> {
    let (scanned_to, deadline) = (desk.ledger().indexes().end, Instant::now() + COMMIT_WAIT);
    while Instant::now() < deadline {
        let meta = desk.ledger().snapshot_meta();
        if meta.last_log_id.next_index() >= scanned_to {
            return Ok((meta, Vec::new()));
        }
        tokio::time::sleep(COMMIT_POLL).await;
    }
    let rewind = desk.ask(Job::Rewind).await?;
    Ok((rewind.rewound_to.ok_or(io::Error::other(crate::Error::TooMuchToUndo))?, rewind.changes))
}

/// The right to write the incoming log. Whatever is not installed goes with it.
pub(crate) struct Received {
    pub group: u64,
    context: Arc<Context>,
    _sole: OwnedMutexGuard<()>,
}

impl Received {
    pub const IDLE_LIMIT: Duration = STEP_LIMIT;

    pub async fn begin(context: &Arc<Context>, group: u64) -> io::Result<Received> {
        match context.standing() {
            Standing::Empty | Standing::Emptied => {}
            standing if standing == (Standing::Member { group }) => {}
            _ => return Err(io::Error::other("it holds other data, which a snapshot would replace")),
        }
        let _sole = Arc::clone(&context.receiving).lock_owned().await;
        Ok(Received { group, context: Arc::clone(context), _sole })
    }
}

impl Drop for Received {
    fn drop(&mut self) {
        drop(self.context.desk.ask(Job::Discard));
    }
}

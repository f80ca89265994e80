//! One member of a group.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use openraft::async_runtime::WatchReceiver;
use openraft::{Config, SnapshotPolicy};
use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio::time::Instant;

use crate::jobs::Desk;
use crate::machine::Machine;
use crate::network::Network;
use crate::protocol::{Report, Standing};
use crate::raft_log::RaftLog;
use crate::types::{Metrics, NodeId, Raft, Vote};
use crate::{Dial, Keeper, Lease, Volume};

const HEARTBEAT_MS: u64 = 100;
/// A follower votes for nobody else for this long after it last heard the leader. Then it waits between half of this
/// and all of it again, and stands for election.
pub(crate) const PROMISE: Duration = Duration::from_millis(800);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Peer {
    pub name: String,
    pub address: String,
}

#[derive(Debug, Clone)]
pub struct Settings {
    pub queue_manager: String,
    pub name: String,
    /// This node too.
    pub peers: Vec<Peer>,
    /// A node that lacks no more than this much of the log needs no snapshot.
    pub retained_bytes: u64,
    /// Random. It names the group, if this node founds one.
    pub new_group: u64,
}

impl Settings {
    pub(crate) fn peer(&self, name: &str) -> Option<&Peer> {
        self.peers.iter().find(|peer| peer.name == name)
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.peers.iter().map(|peer| peer.name.clone()).collect()
    }
}

pub(crate) struct Heard {
    pub asked: Instant,
    pub report: Result<Report, String>,
}

/// What the parts of a node share.
pub(crate) struct Context {
    pub settings: Settings,
    pub id: NodeId,
    pub desk: Desk,
    pub dial: Dial,
    pub runtime: Handle,
    /// What each other node last said of itself, or why it did not.
    pub reports: Mutex<BTreeMap<String, Heard>>,
    /// The room on the disks of the followers that answer.
    pub rooms: Mutex<BTreeMap<String, u64>>,
    /// The first entry that each snapshot on its way still needs.
    pub pins: Mutex<Vec<u64>>,
    /// A follower that has the entries before this one is in sync.
    pub sync_mark: Mutex<u64>,
    /// When the last call was sent that each follower accepted, and under which vote.
    pub promises: Mutex<BTreeMap<NodeId, (Vote, Instant)>>,
    pub lease: Mutex<Option<Lease>>,
    /// Held by a tenure, and by whatever must wait for one to end.
    pub turn: Arc<tokio::sync::Mutex<()>>,
    pub is_handing_over: watch::Sender<bool>,
    pub receiving: Arc<tokio::sync::Mutex<()>>,
}

impl Context {
    pub fn standing(&self) -> Standing {
        let ledger = self.desk.ledger();
        match ledger.local.group {
            Some(group) => Standing::Member { group },
            None if ledger.has_data => Standing::Seed,
            None if ledger.follows_damage => Standing::Emptied,
            None => Standing::Empty,
        }
    }

    pub fn end_lease(&self) {
        self.lease.lock().iter().for_each(Lease::end);
    }
}

#[derive(Clone)]
pub struct Node {
    pub(crate) context: Arc<Context>,
    pub(crate) raft: Raft,
}

fn config() -> Config {
    let promise_ms = PROMISE.as_millis() as u64;
    Config {
        heartbeat_interval: HEARTBEAT_MS,
        election_timeout_min: promise_ms / 2,
        election_timeout_max: promise_ms,
        enable_pre_vote: Some(true),
        // A leader that restarts may have sent entries that it had not written.
        enable_leader_restore: Some(false),
        // Damage to a log's last frame looks like a torn write, so a follower can come back with less.
        allow_log_reversion: Some(true),
        backoff: Some("100ms 100ms 100ms".to_owned()),
        // The steward purges by size, which `openraft` does not know.
        snapshot_policy: SnapshotPolicy::Never,
        max_in_snapshot_log_to_keep: u64::MAX,
        max_payload_entries: 4096,
        ..Config::default()
    }
}

impl Node {
    /// The node's tasks run on the runtime that awaits this, and end with it. The keeper must be stepped meanwhile.
    pub fn start<V: Volume>(
        keeper: &Keeper<V>,
        mut settings: Settings,
        dial: Dial,
    ) -> impl Future<Output = io::Result<Node>> + use<V> {
        let desk = keeper.desk.clone();
        settings.peers.sort_by(|one, other| one.name.cmp(&other.name));
        async move {
            let local = desk.ledger().local.clone();
            if local.vote.is_some() {
                // Before it stopped, it may have promised a leader not to vote.
                tokio::time::sleep(PROMISE).await;
            }
            let (reports, rooms, pins, sync_mark, promises, lease, turn, is_handing_over, receiving) =
                Default::default();
            let context = Arc::new(Context {
                settings,
                id: local.id,
                desk,
                dial,
                runtime: Handle::current(),
                reports,
                rooms,
                pins,
                sync_mark,
                promises,
                lease,
                turn,
                is_handing_over,
                receiving,
            });
            let config = Arc::new(config().validate().map_err(io::Error::other)?);
            let shared = || Arc::clone(&context);
            let raft = Raft::new(local.id, config, Network(shared()), RaftLog(shared()), Machine(shared())).await;
            let node = Node { raft: raft.map_err(io::Error::other)?, context };
            node.start_steward();
            Ok(node)
        }
    }

    pub(crate) fn metrics(&self) -> Metrics {
        self.raft.metrics().borrow_watched().clone()
    }
}

//! The types that `openraft` works with here.

use std::fmt;

use bytes::Bytes;
use openraft::type_config::alias;
use serde::{Deserialize, Serialize};

/// Random, and made anew whenever a node's log is lost. So a node that has forgotten a vote or an entry is a stranger.
pub(crate) type NodeId = u64;

/// A batch of the log's inserts and removals.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Changes(pub Bytes);

impl Changes {
    /// Whether a peer may hand these to our log.
    pub fn are_valid(&self) -> bool {
        let mut has_reserved_key = false;
        log::Batch::visit_keys(&self.0, |key| has_reserved_key |= log::REPLICATION_KEYS.contains(&key))
            && !has_reserved_key
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} bytes", self.0.len())
    }
}

/// Messages must not reach a trace.
impl fmt::Debug for Changes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

// A node is described by its name alone. Addresses come from each node's own settings, so they may change.
openraft::declare_raft_types!(pub(crate) Types: D = Changes, R = (), NodeId = NodeId, Node = String);

pub(crate) type Raft = openraft::Raft<Types, crate::machine::Machine>;
pub(crate) type Metrics = openraft::RaftMetrics<Types>;
pub(crate) type Entry = alias::EntryOf<Types>;
pub(crate) type Payload = alias::EntryPayloadOf<Types>;
pub(crate) type LogId = alias::LogIdOf<Types>;
pub(crate) type LeaderId = alias::LeaderIdOf<Types>;
pub(crate) type Vote = alias::VoteOf<Types>;
pub(crate) type Membership = alias::MembershipOf<Types>;
pub(crate) type StoredMembership = alias::StoredMembershipOf<Types>;
pub(crate) type SnapshotMeta = alias::SnapshotMetaOf<Types>;

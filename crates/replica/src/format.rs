//! A replica's own records in the log, which `docs/storage.md` describes.
//!
//! Users' data is in this form, so it changes only with a new version and a migration. It is `postcard`'s encoding of
//! types that are ours, because `openraft` does not promise to keep its own.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use log::{Batch, Key};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::types::{Changes, Entry, LeaderId, LogId, Membership, NodeId, Payload, StoredMembership, Vote};

const VERSION: u8 = 1;
/// Each entry has a marker, right after its changes.
pub(crate) const MARKERS: RangeInclusive<Key> = *log::REPLICATION_KEYS.start()..=LOCAL - 1;
pub(crate) const LOCAL: Key = 2 << 56;

pub(crate) fn marker_key(index: u64) -> Key {
    MARKERS.start() + index
}

/// What a node must remember besides its entries.
#[derive(Debug, Clone, Default)]
pub(crate) struct Local {
    pub name: String,
    pub id: NodeId,
    /// Random, and the same on every member. Absent until the node has the group's data.
    pub group: Option<u64>,
    pub vote: Option<Vote>,
    /// The last entry that is no longer kept as one.
    pub purged: Option<LogId>,
    /// The last entry that is known to be committed, and the members as of then.
    pub applied: Option<LogId>,
    pub membership: StoredMembership,
}

/// An entry without its changes.
pub(crate) struct Marker {
    pub entry: Entry,
    pub length: u32,
    pub checksum: u32,
}

type LeaderForm = (u64, NodeId);
type LogIdForm = (LeaderForm, u64);
type MembershipForm = (Vec<BTreeSet<NodeId>>, BTreeMap<NodeId, String>);

#[derive(Serialize, Deserialize)]
struct LocalForm {
    name: String,
    id: NodeId,
    group: Option<u64>,
    vote: Option<(LeaderForm, bool)>,
    purged: Option<LogIdForm>,
    applied: Option<LogIdForm>,
    membership: (Option<LogIdForm>, MembershipForm),
}

#[derive(Serialize, Deserialize)]
enum PayloadForm {
    Blank,
    Changes { length: u32, checksum: u32 },
    Membership(MembershipForm),
}

fn leader_form(leader: LeaderId) -> LeaderForm {
    (leader.term, leader.node_id)
}

fn leader((term, node_id): LeaderForm) -> LeaderId {
    LeaderId { term, node_id }
}

fn log_id_form(id: LogId) -> LogIdForm {
    (leader_form(id.leader_id), id.index)
}

fn log_id((form, index): LogIdForm) -> LogId {
    LogId::new(leader(form), index)
}

fn membership_form(membership: &Membership) -> MembershipForm {
    (membership.get_joint_config().clone(), membership.nodes().map(|(id, name)| (*id, name.clone())).collect())
}

fn membership((voters, names): MembershipForm) -> Option<Membership> {
    if voters.is_empty() { Some(Membership::default()) } else { Membership::new(voters, names).ok() }
}

fn insert(batch: &mut Batch, key: Key, form: &impl Serialize) {
    batch.insert(key, |bytes| _ = postcard::to_io(&(VERSION, form), bytes).expect("memory takes any write"));
}

fn read<T: DeserializeOwned>(value: &[u8]) -> Option<T> {
    postcard::from_bytes(value.strip_prefix(&[VERSION])?).ok()
}

impl Local {
    pub fn add_to(&self, batch: &mut Batch) {
        let form = LocalForm {
            name: self.name.clone(),
            id: self.id,
            group: self.group,
            vote: self.vote.map(|vote| (leader_form(vote.leader_id), vote.committed)),
            purged: self.purged.map(log_id_form),
            applied: self.applied.map(log_id_form),
            membership: (self.membership.log_id().map(log_id_form), membership_form(self.membership.membership())),
        };
        insert(batch, LOCAL, &form);
    }

    pub fn read(value: &[u8]) -> Option<Local> {
        let LocalForm { name, id, group, vote, purged, applied, membership: (since, members) } = read(value)?;
        Some(Local {
            name,
            id,
            group,
            vote: vote.map(|(form, committed)| Vote { leader_id: leader(form), committed }),
            purged: purged.map(log_id),
            applied: applied.map(log_id),
            membership: StoredMembership::new(since.map(log_id), membership(members)?),
        })
    }
}

pub(crate) fn add_entry(batch: &mut Batch, entry: &Entry) {
    let payload = match &entry.payload {
        Payload::Blank => PayloadForm::Blank,
        Payload::Normal(Changes(changes)) => {
            batch.add_changes(changes);
            PayloadForm::Changes { length: changes.len() as u32, checksum: crc32c::crc32c(changes) }
        }
        Payload::Membership(members) => PayloadForm::Membership(membership_form(members)),
    };
    insert(batch, marker_key(entry.log_id.index), &(leader_form(entry.log_id.leader_id), payload));
}

impl Marker {
    pub fn read(key: Key, value: &[u8]) -> Option<Marker> {
        let (author, payload) = read(value)?;
        let (payload, length, checksum) = match payload {
            PayloadForm::Blank => (Payload::Blank, 0, 0),
            PayloadForm::Changes { length, checksum } => (Payload::Normal(Changes::default()), length, checksum),
            PayloadForm::Membership(members) => (Payload::Membership(membership(members)?), 0, 0),
        };
        Some(Marker { entry: Entry { log_id: log_id((author, key - MARKERS.start())), payload }, length, checksum })
    }
}

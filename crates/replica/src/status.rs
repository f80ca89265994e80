//! What one node knows of its group, for operators.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    /// The node that says this.
    pub name: String,
    /// It rises with each election.
    pub term: u64,
    /// Every node, this one too, in the order of their names.
    pub members: Vec<Member>,
    /// Why no node serves, if none does.
    pub obstacle: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub name: String,
    pub address: String,
    pub role: Role,
    /// It votes, and has what the leader had committed a moment ago.
    pub is_in_sync: bool,
    /// The part of the leader's log that it lacks. Absent if there is no leader, or it needs a snapshot.
    pub backlog_bytes: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// The leader.
    Active,
    Replica,
    /// It has no vote until it has caught up.
    Joining,
    /// It does not answer.
    Unknown,
}

impl Member {
    pub fn could_take_over(&self) -> bool {
        self.role == Role::Replica && self.is_in_sync
    }
}

impl Group {
    pub fn own(&self) -> &Member {
        self.members.iter().find(|member| member.name == self.name).expect("a node is in its own group")
    }

    pub fn leader(&self) -> Option<&Member> {
        self.members.iter().find(|member| member.role == Role::Active)
    }
}

//! What goes into the core and what comes out of it.

use model::{Command, Response};
use mqi::call::{Reply, Request};
use mqi::{ConnectionId, Message, ObjectName, Refusal, Timestamp};

use crate::{BodyId, Change, Finding, Users};

#[derive(Debug, Clone)]
pub struct Config {
    pub name: ObjectName,
    /// Secret, so that applications cannot choose ids that collide in the indexes.
    pub hash_seed: u64,
    /// Memory for all bodies. Past it, the oldest that the disk has are dropped, and read back on demand.
    pub cache_bytes: usize,
    /// The part of that for bodies that exist nowhere else. Past it they spill, or with no log their puts are refused.
    pub volatile_bytes: usize,
    /// Memory for knowing where messages are, at [`crate::INDEX_BYTES_PER_MESSAGE`]. Past it, puts are refused.
    pub index_bytes: usize,
    /// False when there is no log to read a body back from.
    pub has_log: bool,
    pub max_connections: usize,
    pub users: Users,
}

impl Config {
    pub fn new(name: ObjectName, hash_seed: u64) -> Config {
        Config {
            name,
            hash_seed,
            cache_bytes: 256 << 20,
            volatile_bytes: 192 << 20,
            index_bytes: 8 << 30,
            has_log: true,
            max_connections: 100_000,
            users: Users::default(),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Now {
    /// For waits, which a change of the clock must not disturb.
    pub monotonic_ms: u64,
    /// For expiry and delays, which outlive the process.
    pub wall: Timestamp,
}

impl Now {
    pub(crate) fn wall_seconds(&self) -> u32 {
        u32::try_from(self.wall.0 / 1000).unwrap_or(u32::MAX)
    }
}

/// Matches an administrative response to its command. The caller chooses it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct AdminTicket(pub u64);

#[derive(Debug)]
pub enum Input {
    Request(ConnectionId, Request),
    /// A command of the owner's, which is not checked.
    Admin(AdminTicket, Command),
    /// A command that is checked as the connection's user.
    AdminFor {
        ticket: AdminTicket,
        connection: ConnectionId,
        /// Its `MQCMD_*` value, for events.
        number: i32,
        command: Box<Command>,
    },
    /// The command server has taken this message, which has this UserIdentifier. From now on its commands, and its
    /// puts as an alternate user, have the sender's authority.
    ActForSender(ConnectionId, mqi::MessageToken, mqi::Text<12>),
    /// What came of one of [`Effects::orders`].
    Host(crate::Report),
    /// The answer to [`crate::Order::Ask`].
    Finding(ConnectionId, Box<Finding>),
    /// The users file has changed.
    Users(Users),
    /// The time that [`crate::QueueManager::next_deadline_ms`] gave has come.
    Timer,
    /// The answer to one of [`Effects::reads`], or why there is none.
    BodyRead(BodyId, Result<Box<Message>, String>),
    /// Every group up to this index is on disk.
    Durable(u64),
    /// The disk has room for this many more bytes of bodies.
    Room(u64),
    /// The queue manager is about to end.
    Quiesce,
}

#[derive(Debug, Default)]
pub struct Effects {
    /// Whole groups for the log.
    pub changes: Vec<Change>,
    /// Something is waiting for the changes so far to be durable. Until then they may linger in memory.
    pub flush: bool,
    pub reads: Vec<BodyId>,
    pub replies: Vec<(ConnectionId, Reply)>,
    pub responses: Vec<(AdminTicket, Response)>,
    pub orders: Vec<crate::Order>,
    pub notes: Vec<Note>,
}

/// Something that an operator should be able to find in the log.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Note {
    Refused {
        application: Option<String>,
        verb: &'static str,
        refusal: Refusal,
    },
    /// A matter of security that is no refused call.
    Denied(String),
    Warning(String),
    News(String),
}

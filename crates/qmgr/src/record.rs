//! What the core asks the log to keep.
//!
//! Records state outcomes, so a restart loads them and decides nothing again.

use std::sync::Arc;

use model::Definition;
use mqi::agent::Checkpoint;
use mqi::descriptor::{Grouping, IdentityContext};
use mqi::xa::Xid;
use mqi::{ChannelName, Id, MAX_PRIORITY, Message, ObjectName, Timestamp};

/// Objects, bodies and messages are numbered from one counter, which stays below 2^56.
const SERIAL_BITS: u32 = 56;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub u64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub u64);

/// A message's place on its queue: by priority, then by the order of puts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub u64);

impl Position {
    pub(crate) const FIRST: Position = Position(0);
    pub(crate) const LAST: Position = Position(u64::MAX);

    pub(crate) fn new(priority: i32, serial: u64) -> Position {
        Position(((MAX_PRIORITY - priority.clamp(0, MAX_PRIORITY)) as u64) << SERIAL_BITS | serial)
    }

    pub fn serial(self) -> u64 {
        self.0 & ((1 << SERIAL_BITS) - 1)
    }

    /// Zero for the highest priority.
    pub(crate) fn rank(self) -> usize {
        (self.0 >> SERIAL_BITS) as usize
    }

    pub(crate) fn priority(self) -> i32 {
        MAX_PRIORITY - self.rank() as i32
    }

    pub(crate) fn next(self) -> Position {
        Position(self.0.saturating_add(1))
    }
}

/// What the core keeps in memory for each message. Its fields override those in the body's descriptor.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub position: Position,
    pub body: BodyId,
    pub message_id: Id,
    pub correlation_id: Id,
    pub length: u32,
    pub backout_count: u32,
    /// When it was put, in seconds since 1970. Zero in a record that is older than this field.
    pub put_seconds: u32,
    pub persistent: bool,
    /// Whether its expiry needs a report, and so needs the body.
    pub reports_expiry: bool,
    /// [`Entry::NEVER`] if it does not expire.
    pub expires: Timestamp,
    /// Zero unless its delivery is delayed.
    pub due: Timestamp,
    pub grouping: Option<Box<Grouping>>,
    pub overlay: Option<Arc<Overlay>>,
}

/// What sets a message apart from the others that share a publication's body.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Overlay {
    Retained { topic: String },
    Copy(SubscriberCopy),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SubscriberCopy {
    pub identity: IdentityContext,
    /// Absent if it is the publisher's.
    pub priority: Option<i32>,
    /// The subscription's PSPROP.
    pub properties: i32,
    pub user_data: String,
    pub was_retained: bool,
}

impl Entry {
    pub const NEVER: Timestamp = Timestamp(u64::MAX);

    pub(crate) fn key(&self) -> Key {
        Key::Message(self.position.serial())
    }
}

/// The persistent work of an XA branch that has promised to commit if it is asked to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PreparedBranch {
    pub xid: Xid,
    pub puts: Vec<(ObjectId, Entry)>,
    /// The serial numbers of the messages that it got. Their own records stay until it commits.
    pub gets: Vec<u64>,
}

/// Where the last batch between a channel and one partner ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SavedChannel {
    pub channel: ChannelName,
    pub partner: ObjectName,
    pub address: String,
    pub last: Checkpoint,
    pub in_doubt: Option<BatchInDoubt>,
}

/// A batch that its receiver has been asked to commit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BatchInDoubt {
    pub end: Checkpoint,
    pub queue: ObjectName,
    /// The serial numbers of its persistent messages. Their own records stay until it commits.
    pub gets: Vec<u64>,
}

/// An XA branch that an operator ended, kept until it is forgotten.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ResolvedBranch {
    pub xid: Xid,
    pub was_committed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    IdCeiling,
    Object(ObjectId),
    Branch(u64),
    Channel(u64),
    Resolved(u64),
    /// The serial number in the message's position.
    Message(u64),
    Body(BodyId),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Record {
    /// No generated id has reached this number.
    IdCeiling(u64),
    Object(ObjectId, Box<Definition>),
    Branch(u64, Box<PreparedBranch>),
    Channel(u64, Box<SavedChannel>),
    Resolved(u64, Box<ResolvedBranch>),
    /// A committed message, and its queue.
    Message(ObjectId, Entry),
    /// Written when the message is put. It is an orphan until a message record names it.
    Body(BodyId, Arc<Message>),
}

impl Record {
    pub fn key(&self) -> Key {
        match self {
            Record::IdCeiling(_) => Key::IdCeiling,
            Record::Object(id, _) => Key::Object(*id),
            Record::Branch(serial, _) => Key::Branch(*serial),
            Record::Channel(serial, _) => Key::Channel(*serial),
            Record::Resolved(serial, _) => Key::Resolved(*serial),
            Record::Message(_, entry) => entry.key(),
            Record::Body(id, _) => Key::Body(*id),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Change {
    Write(Record),
    Erase(Key),
    /// Keeps a non-persistent body where it can be read back, until it is unspilled or the process ends.
    Spill(BodyId, Arc<Message>),
    Unspill(BodyId),
    /// The changes since the last of these are atomic, and have the next index.
    EndGroup,
}

/// A live record as a restart sees it. Restart takes them in the order of [`Key`]'s variants, and bodies in the
/// order of their ids.
#[derive(Debug)]
pub enum Stored {
    Record(Record),
    /// Bodies stay on disk.
    Body(BodyId),
}

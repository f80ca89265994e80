//! The builders that say how to open, put and get.

use std::time::Duration;

use mqi::Id;
use mqi::call::WAIT_UNLIMITED;

#[cfg(doc)]
use crate::Connection;

/// What a queue is opened for. Choose at least one use.
#[derive(Debug, Clone, Default)]
#[must_use]
#[non_exhaustive]
pub struct OpenOptions {
    pub(crate) flags: mqi::OpenOptions,
    pub(crate) selector: String,
}

impl OpenOptions {
    /// No use yet.
    pub fn new() -> OpenOptions {
        OpenOptions::default()
    }

    /// For [`Connection::put`].
    pub fn put(self) -> OpenOptions {
        self.with(mqi::OpenOptions::OUTPUT)
    }

    /// For [`Connection::put`] with this choice of [`PutOptions::context`].
    pub fn put_with_context(self, context: Context) -> OpenOptions {
        let permission = match context {
            Context::Default | Context::None => mqi::OpenOptions::empty(),
            Context::KeepIdentity => mqi::OpenOptions::SET_IDENTITY_CONTEXT,
            Context::KeepAll => mqi::OpenOptions::SET_ALL_CONTEXT,
        };
        self.put().with(permission)
    }

    /// For [`Connection::get`]. The queue's DEFSOPT says whether others may get from it too.
    pub fn get(self) -> OpenOptions {
        self.with(mqi::OpenOptions::INPUT_AS_Q_DEF)
    }

    /// For [`Connection::get`] alongside other readers, whatever the queue's DEFSOPT says.
    pub fn get_shared(self) -> OpenOptions {
        self.with(mqi::OpenOptions::INPUT_SHARED)
    }

    /// For [`Connection::get`] with no other reader. The open fails with reason 2042 while there is one.
    pub fn get_exclusive(self) -> OpenOptions {
        self.with(mqi::OpenOptions::INPUT_EXCLUSIVE)
    }

    /// Gets and browses see only messages whose properties meet a condition, such as `region = 'EU' AND amount > 100`.
    pub fn selector(self, condition: impl Into<String>) -> OpenOptions {
        OpenOptions { selector: condition.into(), ..self }
    }

    /// Remembers the context of the message that was last got, which a [`Destination`](crate::Destination) can pass on.
    pub fn save_context(self) -> OpenOptions {
        self.with(mqi::OpenOptions::SAVE_ALL_CONTEXT)
    }

    /// For [`Connection::browse`].
    pub fn browse(self) -> OpenOptions {
        self.with(mqi::OpenOptions::BROWSE)
    }

    /// For [`Connection::inquire_integer`] and [`Connection::inquire_text`].
    pub fn inquire(self) -> OpenOptions {
        self.with(mqi::OpenOptions::INQUIRE)
    }

    fn with(self, flags: mqi::OpenOptions) -> OpenOptions {
        OpenOptions { flags: self.flags | flags, ..self }
    }
}

/// What a put records of who put the message (its identity), and of which program did so and when (its origin).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Context {
    /// This user, this program and the present time.
    Default,
    /// Nothing.
    None,
    /// The message's own identity, with this program's origin.
    KeepIdentity,
    /// The message's own identity and origin.
    KeepAll,
}

/// How to put a message.
#[derive(Debug, Clone)]
#[must_use]
#[non_exhaustive]
pub struct PutOptions(pub(crate) mqi::PutOptions);

impl Default for PutOptions {
    fn default() -> PutOptions {
        PutOptions(mqi::PutOptions::NEW_MSG_ID)
    }
}

impl PutOptions {
    /// A put that takes effect at once, with a new MsgId.
    pub fn new() -> PutOptions {
        PutOptions::default()
    }

    /// The put takes effect at [`Connection::commit`].
    pub fn syncpoint(self) -> PutOptions {
        PutOptions(self.0 | mqi::PutOptions::SYNCPOINT)
    }

    /// Keeps the message's own MsgId, unless that is all zeros.
    pub fn keep_message_id(self) -> PutOptions {
        PutOptions(self.0 - mqi::PutOptions::NEW_MSG_ID)
    }

    /// The publication stays as its topic's latest, which later subscribers begin with.
    pub fn retain(self) -> PutOptions {
        PutOptions(self.0 | mqi::PutOptions::RETAIN)
    }

    /// Chooses the message's context. Open the queue with [`OpenOptions::put_with_context`].
    pub fn context(self, context: Context) -> PutOptions {
        use mqi::PutOptions as O;
        let chosen = match context {
            Context::Default => O::empty(),
            Context::None => O::NO_CONTEXT,
            Context::KeepIdentity => O::SET_IDENTITY_CONTEXT,
            Context::KeepAll => O::SET_ALL_CONTEXT,
        };
        PutOptions((self.0 - (O::NO_CONTEXT | O::SET_IDENTITY_CONTEXT | O::SET_ALL_CONTEXT)) | chosen)
    }
}

/// Which message to get or browse, and how.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub struct GetOptions {
    pub(crate) flags: mqi::GetOptions,
    pub(crate) wait_ms: i32,
    pub(crate) message_id: Id,
    pub(crate) correlation_id: Id,
    pub(crate) sequence_number: Option<i32>,
    pub(crate) commits_first: bool,
}

impl GetOptions {
    /// The next message as it was put, with no waiting and no syncpoint.
    pub fn new() -> GetOptions {
        GetOptions::default()
    }

    pub(crate) fn is_under_syncpoint(&self) -> bool {
        self.flags.contains(mqi::GetOptions::SYNCPOINT)
    }

    /// The message leaves the queue at [`Connection::commit`]. A browse cannot have this.
    pub fn syncpoint(self) -> GetOptions {
        GetOptions { flags: self.flags | mqi::GetOptions::SYNCPOINT, ..self }
    }

    /// Waits up to `limit` for a message. A limit of 2^31 milliseconds or more, such as [`Duration::MAX`], is for ever.
    pub fn wait(self, limit: Duration) -> GetOptions {
        let wait_ms = i32::try_from(limit.as_millis()).unwrap_or(WAIT_UNLIMITED);
        GetOptions { flags: self.flags | mqi::GetOptions::WAIT, wait_ms, ..self }
    }

    /// Only a message with this MsgId. All zeros matches any.
    pub fn message_id(self, id: [u8; 24]) -> GetOptions {
        GetOptions { message_id: Id(id), ..self }
    }

    /// Only a message with this CorrelId. All zeros matches any.
    pub fn correlation_id(self, id: [u8; 24]) -> GetOptions {
        GetOptions { correlation_id: Id(id), ..self }
    }

    /// Only a message with this MsgSeqNumber, its place in its group.
    pub fn sequence_number(self, number: i32) -> GetOptions {
        GetOptions { sequence_number: Some(number), ..self }
    }

    /// Joins the segments of a message, and passes over one whose segments have not all arrived.
    pub fn whole(self) -> GetOptions {
        GetOptions { flags: self.flags | mqi::GetOptions::COMPLETE_MSG, ..self }
    }

    /// Commits the unit of work first, in the same round trip. Use it with [`GetOptions::syncpoint`].
    ///
    /// If the commit fails, its error comes when the get has ended. Back out then: the get may have taken a message.
    pub fn after_commit(self) -> GetOptions {
        GetOptions { commits_first: true, ..self }
    }

    /// Converts text to UTF-8. A message that cannot be converted comes as it is, and its CCSID says so.
    pub fn convert(self) -> GetOptions {
        GetOptions { flags: self.flags | mqi::GetOptions::CONVERT, ..self }
    }

    /// Gives the message's properties in an MQRFH2 header, whatever the queue's PROPCTL says.
    pub fn with_properties(self) -> GetOptions {
        GetOptions { flags: self.flags | mqi::GetOptions::PROPERTIES_FORCE_MQRFH2, ..self }
    }

    /// Leaves out the message's properties, such as the MQRFH2 header that JMS adds.
    pub fn without_properties(self) -> GetOptions {
        GetOptions { flags: self.flags | mqi::GetOptions::NO_PROPERTIES, ..self }
    }
}

//! Where a put goes when its queue is not open.

use std::fmt;

use mqi::call::QueueAddress;
use mqi::{Handle, ObjectName, Reason};

use crate::error::parse_name;
use crate::{Error, Queue};

/// A queue at a queue manager, or a topic, for [`Connection::put_to`](crate::Connection::put_to).
#[derive(Debug, Clone)]
#[must_use]
#[non_exhaustive]
pub struct Destination {
    pub(crate) address: QueueAddress,
    pub(crate) topic: Option<String>,
    pub(crate) context: Option<PassedContext>,
    pub(crate) uses_sender_authority: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct PassedContext {
    pub connection: u64,
    pub handle: Handle,
    pub option: mqi::PutOptions,
}

impl From<QueueAddress> for Destination {
    fn from(address: QueueAddress) -> Destination {
        Destination { address, topic: None, context: None, uses_sender_authority: false }
    }
}

impl Destination {
    /// A queue that the connection's own queue manager knows.
    pub fn new(queue: &str) -> Result<Destination, Error> {
        let queue = parse_name(queue, "queue", Reason::OBJECT_NAME_ERROR)?;
        Ok(QueueAddress { queue, queue_manager: ObjectName::BLANK }.into())
    }

    /// A topic string, such as `price/fruit/apples`. A put to it is a publication.
    pub fn topic(topic: impl Into<String>) -> Destination {
        Destination { topic: Some(topic.into()), ..QueueAddress::default().into() }
    }

    /// The queue of that name at another queue manager.
    pub fn at(mut self, queue_manager: &str) -> Result<Destination, Error> {
        self.address.queue_manager = parse_name(queue_manager, "queue manager", Reason::OBJECT_Q_MGR_NAME_ERROR)?;
        Ok(self)
    }

    /// Messages put here get the identity of the one that was last got from `source`.
    /// Open that with [`OpenOptions::save_context`](crate::OpenOptions::save_context).
    pub fn pass_identity(self, source: &Queue) -> Destination {
        self.pass(source, mqi::PutOptions::PASS_IDENTITY_CONTEXT)
    }

    /// Like [`Destination::pass_identity`], and they get its origin too.
    pub fn pass_context(self, source: &Queue) -> Destination {
        self.pass(source, mqi::PutOptions::PASS_ALL_CONTEXT)
    }

    /// Each put needs the authority of the user in the message's context. The connection's own user needs `ALTUSR`.
    pub fn with_sender_authority(self) -> Destination {
        Destination { uses_sender_authority: true, ..self }
    }

    fn pass(self, &Queue { connection, handle, .. }: &Queue, option: mqi::PutOptions) -> Destination {
        Destination { context: Some(PassedContext { connection, handle, option }), ..self }
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(topic) = &self.topic {
            return write!(f, "topic {topic:?}");
        }
        let QueueAddress { queue, queue_manager } = self.address;
        if queue_manager.is_blank() { write!(f, "{queue}") } else { write!(f, "{queue} at {queue_manager}") }
    }
}

//! What an AMQP door asks of the core beyond the MQI: deliveries that are settled one by one, several transactions at
//! once, and puts that do not wait for each other.
//!
//! On such a connection, a get under syncpoint makes an unsettled delivery, named by the message's token. A step may be
//! sent while a get waits, and while other steps await their replies.

use crate::call::{ChannelStart, Put};
use crate::{MessageToken, ObjectName, Reason};

/// `MQAT_AMQP`
pub const APPLICATION_TYPE: i32 = 37;

/// Matches a reply to its step. The door chooses it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticket(pub u64);

/// A unit of work, which begins with its first put. The door chooses it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TransactionId(pub u64);

/// What becomes of an unsettled delivery.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// It leaves its queue.
    Accepted,
    /// It returns as though it had never been delivered.
    Released,
    /// It returns, and counts as backed out.
    Failed,
    /// It goes where a poison message would.
    Rejected,
}

#[derive(Debug, Clone)]
pub enum Step {
    /// Asks for an AMQP channel's [`Terms`]. It needs no connection.
    Describe(Box<ChannelStart>),
    /// Outside a transaction, it is answered once it is durable. A refusal inside one dooms the transaction.
    Put { ticket: Ticket, transaction: Option<TransactionId>, put: Box<Put> },
    /// With a ticket, it is answered once this and all of the connection's earlier outcomes are durable.
    Settle { ticket: Option<Ticket>, deliveries: Vec<(MessageToken, Outcome)> },
    /// Ends a transaction, together with the deliveries that were settled in it. Unless it commits, they have failed.
    Discharge { ticket: Ticket, transaction: TransactionId, commits: bool, deliveries: Vec<(MessageToken, Outcome)> },
}

#[derive(Debug, Clone)]
pub enum Answer {
    Terms(Box<Terms>),
    /// The reason is none unless the step failed.
    Done(Ticket, Reason),
}

#[derive(Debug, Clone, Default)]
pub struct Terms {
    pub queue_manager: ObjectName,
    pub max_message_bytes: usize,
    /// AMQPKA, unless it is AUTO.
    pub keep_alive_ms: Option<u32>,
    /// TPROOT's topic string.
    pub topic_root: String,
    pub uses_client_id: bool,
    pub temporary_model: ObjectName,
    pub temporary_prefix: ObjectName,
}

//! Calls and their replies: the one interface between the core and every door into it.
//!
//! A connection has at most one call in progress, and every call gets exactly one reply.

use std::sync::Arc;

use crate::subscription::{Subscribe, Subscribed};
use crate::xa;
use crate::{
    ChannelName, CloseOptions, Completion, GetOptions, Handle, Id, MatchOptions, Message, MessageDescriptor,
    MessageToken, ObjectName, OpenOptions, PutOptions, Reason, Refusal, Text,
};

/// `MQOT_*`
pub mod object_type {
    pub const QUEUE: i32 = 1;
    pub const NAMELIST: i32 = 2;
    pub const PROCESS: i32 = 3;
    pub const QUEUE_MANAGER: i32 = 5;
    pub const TOPIC: i32 = 8;
}

pub const WAIT_UNLIMITED: i32 = -1;

/// What a door tells the core about one connection.
#[derive(Debug, Clone)]
pub enum Request {
    Call(Call),
    /// Ends a waiting get, which then replies as though its time had run out. Otherwise it does nothing.
    CancelWait,
    /// The connection is gone: back out its work and close its handles. There is no reply.
    Lost,
    Agent(crate::agent::Notice),
    Amqp(crate::amqp::Step),
}

#[derive(Debug, Clone)]
pub enum Call {
    /// Asks for a server-connection channel's limits. It needs no connection.
    DescribeChannel(Box<ChannelStart>),
    /// Asks whether this address may have a socket. It needs no connection.
    ScreenAddress(String),
    /// Checks a user and password, for a door that has no channel. It needs no connection, and makes none.
    Authenticate(Box<Connect>),
    Connect(Box<Connect>),
    Disconnect,
    Open(Box<Open>),
    Close {
        handle: Handle,
        options: CloseOptions,
    },
    Put(Box<Put>),
    /// Gets one message, for the first of these that can have one.
    Get(Vec<Get>),
    Inquire(Inquire),
    Subscribe(Box<Subscribe>),
    /// MQSUBRQ.
    RequestRetained {
        subscription: Handle,
        action: i32,
        options: u32,
    },
    Set {
        handle: Handle,
        selectors: Vec<i32>,
        values: AttributeValues,
    },
    Commit,
    Backout,
    /// MQSTAT: reports and resets the outcome of asynchronous puts.
    AsyncStatus,
    /// Sets aside MsgIds for the client to give to its asynchronous puts.
    ReserveIds,
    /// Ends the waiting get, if there is one, of another connection of the same user. JMS closes a consumer this way.
    Interrupt {
        connection: Id,
    },
    Xa(xa::Verb, xa::Flags),
    /// Asks how an address resolves. Only the owner's control socket makes this call.
    Trace(String),
    Agent(crate::agent::Step),
    /// A call that the door itself turned down. The core logs it like any other refusal.
    Refused {
        verb: &'static str,
        refusal: Refusal,
    },
}

impl Call {
    pub fn verb(&self) -> &'static str {
        match self {
            Call::DescribeChannel(_) => "channel start",
            Call::ScreenAddress(_) => "socket",
            Call::Authenticate(_) => "login",
            Call::Connect(_) => "MQCONN",
            Call::Disconnect => "MQDISC",
            Call::Open(_) => "MQOPEN",
            Call::Close { .. } => "MQCLOSE",
            Call::Put(put) if matches!(put.target, PutTarget::Named(_)) => "MQPUT1",
            Call::Put(_) => "MQPUT",
            Call::Get(_) => "MQGET",
            Call::Inquire(_) => "MQINQ",
            Call::Subscribe(_) => "MQSUB",
            Call::RequestRetained { .. } => "MQSUBRQ",
            Call::Set { .. } => "MQSET",
            Call::Commit => "MQCMIT",
            Call::Backout => "MQBACK",
            Call::AsyncStatus => "MQSTAT",
            Call::ReserveIds => "id reservation",
            Call::Interrupt { .. } => "interruption",
            Call::Xa(..) => "XA",
            Call::Trace(_) => "route",
            Call::Agent(_) => "channel step",
            Call::Refused { verb, .. } => verb,
        }
    }
}

/// A peer has named the channel that it wants.
#[derive(Debug, Clone, Default)]
pub struct ChannelStart {
    pub name: ChannelName,
    pub address: String,
    pub tls: Option<Arc<crate::tls::Session>>,
}

#[derive(Debug, Clone, Default)]
pub struct Connect {
    /// Blank, or starting with `*`, accepts any queue manager.
    pub queue_manager: ObjectName,
    /// Blank for a connection that uses no channel.
    pub channel: ChannelName,
    pub address: String,
    /// The name that the application claims.
    pub user: Text<64>,
    /// The user of an MQCSP. Without one, the password is that of `user`.
    pub credentials_user: String,
    pub password: Option<crate::Password>,
    /// The MCAUSER that a security exit set.
    pub exit_user: Option<Text<64>>,
    /// A door without a channel has established the user itself.
    pub is_vouched: bool,
    /// That door did so by a password.
    pub is_proven: bool,
    /// The operating system has named `user`, who does not own the queue manager, and is in these groups.
    pub system_groups: Option<Vec<String>>,
    pub application_name: Text<28>,
    pub application_type: i32,
    pub accounting_token: [u8; 32],
    /// The character set that a descriptor's CCSID of 0 stands for.
    pub ccsid: i32,
    /// Whether the client connects again by itself when its socket closes.
    pub reconnects: bool,
    /// Its channel is an AMQP channel, and it makes the steps of [`crate::amqp`].
    pub is_amqp: bool,
    pub tls: Option<Arc<crate::tls::Session>>,
}

/// The input fields of an MQOD.
#[derive(Debug, Clone, Default)]
pub struct ObjectDescriptor {
    pub object_type: i32,
    pub name: ObjectName,
    pub queue_manager: ObjectName,
    pub dynamic_name: ObjectName,
    pub alternate_user: Text<12>,
    pub selector: String,
    pub topic_string: String,
    /// The queues of a distribution list. With any, `name` is unused.
    pub destinations: Vec<QueueAddress>,
    /// A queue or a bus destination as text, which no MQOD has. With one, `name` and `queue_manager` are unused.
    pub address: String,
}

impl ObjectDescriptor {
    /// `NAME`, `QUEUE@QMGR` or `bus://BUS/NAME`.
    pub fn at(address: &str) -> Self {
        ObjectDescriptor { address: address.to_owned(), ..Self::queue(ObjectName::BLANK) }
    }

    pub fn queue(name: ObjectName) -> Self {
        ObjectDescriptor {
            object_type: object_type::QUEUE,
            name,
            dynamic_name: ObjectName::new("AMQ.*"),
            ..Self::default()
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct QueueAddress {
    pub queue: ObjectName,
    pub queue_manager: ObjectName,
}

#[derive(Debug, Clone)]
pub struct Open {
    pub object: ObjectDescriptor,
    pub options: OpenOptions,
}

#[derive(Debug, Clone)]
pub enum PutTarget {
    Handle(Handle),
    /// MQPUT1.
    Named(Box<ObjectDescriptor>),
}

impl Default for PutTarget {
    fn default() -> Self {
        PutTarget::Handle(Handle::UNUSABLE)
    }
}

/// MQPMR: what one queue of a distribution list gets in place of the descriptor's fields.
#[derive(Debug, Clone, Copy, Default)]
pub struct PutRecord {
    pub message_id: Option<Id>,
    pub correlation_id: Option<Id>,
    pub group_id: Option<Id>,
    pub feedback: Option<i32>,
    pub accounting_token: Option<[u8; 32]>,
}

#[derive(Debug, Clone, Default)]
pub struct Put {
    pub target: PutTarget,
    pub options: PutOptions,
    /// The input handle whose context is passed on.
    pub context: Handle,
    pub message: Message,
    /// How long the message stays out of sight.
    pub delay_ms: u64,
    /// A publication's PubLevel, unless it is the default.
    pub level: Option<i32>,
    pub records: Vec<PutRecord>,
    /// Unless it is empty, this address takes the place of ReplyToQ and ReplyToQMgr.
    pub reply_address: String,
    /// It takes the place of Persistence.
    pub reliability: Option<crate::Reliability>,
}

/// Which messages a get wants. A null id matches any message.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Selection {
    pub options: MatchOptions,
    pub message_id: Id,
    pub correlation_id: Id,
    pub group_id: Id,
    pub sequence_number: i32,
    pub offset: i32,
    pub token: MessageToken,
}

/// What a get is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    /// A message that the application has asked for.
    #[default]
    Message,
    /// A message that it has not asked for yet. If the next one is persistent, the get ends without it.
    ReadAhead,
    /// No message: the get ends when the queue is no longer get-inhibited.
    Enablement,
}

#[derive(Debug, Clone, Default)]
pub struct Get {
    pub purpose: Purpose,
    pub handle: Handle,
    pub options: GetOptions,
    /// Counts only with [`GetOptions::WAIT`]. May be [`WAIT_UNLIMITED`].
    pub wait_ms: i32,
    pub selection: Selection,
    pub buffer_length: usize,
    /// The caller's descriptor is version 1, so group fields must travel in an MQMDE.
    pub needs_extension: bool,
    /// Asks for [`Got::reply_address`].
    pub names_reply_address: bool,
}

#[derive(Debug, Clone)]
pub struct Inquire {
    pub handle: Handle,
    pub selectors: Vec<i32>,
    pub integer_room: usize,
    pub character_room: usize,
}

/// Attribute values in selector order. Each character value is padded to its attribute's width.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct AttributeValues {
    pub integers: Vec<i32>,
    pub characters: Vec<u8>,
}

#[derive(Debug, Clone)]
pub struct Reply {
    pub completion: Completion,
    pub reason: Reason,
    pub answer: Answer,
}

impl Reply {
    pub const DONE: Reply = Reply::ok(Answer::Nothing);

    pub const fn ok(answer: Answer) -> Reply {
        Reply { completion: Completion::Ok, reason: Reason::NONE, answer }
    }

    /// A success, which is a warning unless `reason` is none.
    pub fn with_warning(reason: Reason, answer: Answer) -> Reply {
        Reply { completion: if reason == Reason::NONE { Completion::Ok } else { Completion::Warning }, reason, answer }
    }

    pub fn failed(reason: Reason) -> Reply {
        Reply { completion: Completion::Failed, reason, answer: Answer::Nothing }
    }
}

#[derive(Debug, Clone)]
pub enum Answer {
    Nothing,
    Channel(Box<ChannelLimits>),
    Authenticated {
        user: Text<64>,
        is_privileged: bool,
        is_proven: bool,
    },
    Connected {
        queue_manager: ObjectName,
        id: Id,
    },
    Opened(Box<Opened>),
    Subscribed(Box<Subscribed>),
    /// How many retained publications MQSUBRQ sent.
    Sent(u32),
    Put(Box<PutDone>),
    Got(Box<Got>),
    /// The handle of a get that was refused, or that ended without a message as its purpose allows.
    NotGot(Handle),
    Attributes(AttributeValues),
    AsyncStatus(Box<AsyncStatus>),
    /// The outcome for each queue of a distribution list, even when the call fails.
    List {
        handle: Handle,
        members: Vec<MemberOutcome>,
    },
    /// The first of `count` MsgIds, which differ in their last two bytes.
    ReservedIds {
        first: Id,
        count: u32,
    },
    Xa(xa::Code, Vec<xa::Xid>),
    Branches(Vec<xa::Listed>),
    Traced(Box<Trace>),
    Agent(crate::agent::Outcome),
    Amqp(crate::amqp::Answer),
}

/// How a name resolves, and what a put to it would meet.
#[derive(Debug, Clone)]
pub struct Trace {
    /// A sentence for each.
    pub steps: Vec<String>,
    pub end: Result<TraceEnd, Refusal>,
}

#[derive(Debug, Clone)]
pub enum TraceEnd {
    Model,
    Topic(String),
    /// With `remote`, it is the transmission queue for that destination.
    Queue {
        name: ObjectName,
        remote: Option<QueueAddress>,
        is_get_inhibited: bool,
        is_triggered: bool,
        readers: u32,
    },
}

#[derive(Debug, Clone)]
pub struct MemberOutcome {
    pub completion: Completion,
    pub reason: Reason,
    pub is_remote: bool,
    /// After a successful put.
    pub descriptor: Option<Box<MessageDescriptor>>,
}

#[derive(Debug, Clone)]
pub struct ChannelLimits {
    pub queue_manager: ObjectName,
    pub queue_manager_id: Text<48>,
    pub ccsid: i32,
    pub max_message_bytes: usize,
    pub heartbeat_seconds: u32,
    pub shared_conversations: u32,
    /// Present if the channel has exits, which the door must then run.
    pub exits: Option<Box<crate::exits::ChannelDefinition>>,
}

#[derive(Debug, Clone, Default)]
pub struct Opened {
    pub handle: Handle,
    /// The queue that opening a model queue created.
    pub dynamic_queue: Option<ObjectName>,
    pub resolved: QueueAddress,
    /// Whether puts go to another queue manager.
    pub is_remote: bool,
    /// The whole topic string, if the name resolved to a topic.
    pub topic: Option<String>,
    /// Absent unless the object is a queue or a topic.
    pub defaults: Option<QueueDefaults>,
}

/// The attributes that a client needs in order to choose how it puts and gets.
#[derive(Debug, Clone, Copy)]
pub struct QueueDefaults {
    pub persistence: i32,
    pub put_response: i32,
    pub read_ahead: i32,
    pub property_control: i32,
}

#[derive(Debug, Clone)]
pub struct PutDone {
    /// The caller's descriptor with its output fields set.
    pub descriptor: MessageDescriptor,
    pub resolved: QueueAddress,
    pub is_remote: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Got {
    pub handle: Handle,
    /// Whole and unconverted: the door converts it, then cuts it to the buffer's length.
    pub message: Message,
    pub token: MessageToken,
    pub queue: ObjectName,
    /// Whether the message joined the connection's unit of work.
    pub under_syncpoint: bool,
    /// The address that opens the message's reply queue, if it has one and the get asked.
    pub reply_address: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct AsyncStatus {
    pub succeeded: u32,
    pub warned: u32,
    pub failed: u32,
    /// The first failure or, without one, the first warning.
    pub first_problem: Option<AsyncProblem>,
}

#[derive(Debug, Clone)]
pub struct AsyncProblem {
    pub completion: Completion,
    pub reason: Reason,
    pub object: QueueAddress,
    pub resolved: QueueAddress,
}

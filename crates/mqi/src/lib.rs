//! The vocabulary of the MQI, shared by the core, the protocol and the clients.
//!
//! Nothing here knows about queues' state, sockets or files.

pub mod agent;
pub mod amqp;
pub mod call;
pub mod codec;
pub mod connection_name;
pub mod convert;
pub mod descriptor;
pub mod exits;
pub mod headers;
mod id;
mod options;
mod password;
pub mod pcf;
pub mod peer_name;
pub mod properties;
mod reason;
mod reliability;
pub mod selector;
pub mod subscription;
mod text;
mod timestamp;
pub mod tls;
pub mod xa;

pub use descriptor::{Message, MessageDescriptor};
pub use id::{ConnectionId, Handle, Id, MessageToken};
pub use options::{
    CloseOptions, GetOptions, MatchOptions, MessageFlags, OpenOptions, PutOptions, Report, SubscribeOptions,
};
pub use password::Password;
pub use reason::{Completion, Reason, Refusal};
pub use reliability::{Reliability, UnknownReliability};
pub use text::{ChannelName, Format, NameError, ObjectName, Text};
pub use timestamp::Timestamp;

/// The longest message that MQ allows, in bytes.
pub const MAX_MESSAGE_BYTES: usize = 100 * 1024 * 1024;
/// The highest priority that changes a message's place on a queue.
pub const MAX_PRIORITY: i32 = 9;
/// The longest topic string, subscription name or subscription user data, in bytes.
pub const MAX_STRING_BYTES: usize = 10_240;

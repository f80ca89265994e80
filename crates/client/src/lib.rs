//! A client for Quaymaster queue managers: blocking, and async with the feature `tokio`.
//!
//! It speaks the MQ channel protocol over TCP or TLS, or through shared memory on the queue manager's own machine.
//! Start at [`ConnectOptions`], or at [`Locator`] for `MQSERVER` and channel tables. `docs/rust-client.md` is the manual.
//!
//! ```no_run
#![doc = include_str!("../examples/transaction.rs")]
//! ```
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this crate owns a socket and a clock")]
#![warn(missing_docs)]

mod address;
#[cfg(feature = "tokio")]
mod asynchronous;
mod ccdt;
mod connect;
mod connection;
mod destination;
mod error;
mod exiting;
#[doc(hidden)]
pub mod home;
mod locator;
mod message;
mod options;
mod properties;
mod raw;
mod search;
mod session;
mod socket;
mod stream;
mod subscription;
mod tls;
mod transaction;

pub use self::tls::TlsOptions;
#[cfg(feature = "tokio")]
pub use asynchronous::{AsyncConnection, AsyncTransaction};
pub use ccdt::{ChannelDefinition, ChannelTable, ExitDefinition, Reconnect};
pub use connect::ConnectOptions;
pub use connection::{Connection, Queue};
pub use destination::Destination;
pub use error::Error;
pub use exits::{ChannelExit, Exit, ExitCall, ExitKind, ExitReason, ExitResponse, Users};
pub use locator::Locator;
pub use message::Message;
pub use mqi::Reason;
pub use options::{Context, GetOptions, OpenOptions, PutOptions};
pub use properties::PropertyValue;
pub use subscription::{SubscribeOptions, Subscription};
pub use transaction::Transaction;

#[cfg(all(doctest, feature = "tokio"))]
#[doc = include_str!("../../../docs/rust-client.md")]
struct Manual;

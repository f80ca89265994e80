//! A blocking client for Quaymaster queue managers. It speaks the MQ channel protocol over TCP, TLS or a local socket.
//!
//! ```no_run
//! use quaymaster_client::{ConnectOptions, GetOptions, Message, OpenOptions, PutOptions};
//!
//! let mut connection = ConnectOptions::new("127.0.0.1:1414", "DEV.APP.SVRCONN").connect()?;
//! let queue = connection.open("DEV.QUEUE.1", &OpenOptions::new().put().get())?;
//!
//! connection.put(&queue, &Message::text("hello").with_persistence(true), &PutOptions::new())?;
//!
//! while let Some(message) = connection.get(&queue, &GetOptions::new().syncpoint())? {
//!     println!("{}", String::from_utf8_lossy(message.data()));
//!     // Until this, a crash leaves the message on the queue.
//!     connection.commit()?;
//! }
//! connection.disconnect()?;
//! # Ok::<(), quaymaster_client::Error>(())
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
mod raw;
mod session;
mod socket;
mod stream;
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
pub use transaction::Transaction;

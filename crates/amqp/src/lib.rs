//! The server's end of AMQP 1.0, as a state machine: bytes and the core's replies go in, and bytes and requests for the
//! core come out. Time is an argument. `docs/amqp.md` is its manual.

mod address;
mod connection;
mod error;
mod frames;
mod message;
mod selector;
pub mod types;

pub use connection::{Clock, Connection};
pub use error::Error;

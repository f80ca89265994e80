//! The MQ channel protocol, as state machines that do no I/O. `docs/protocol.md` describes the wire.
//!
//! `handle_*` methods feed a machine, `poll_*` methods and its [`Output`] drain it, and time is an argument.

pub mod agent;
pub mod client;
mod error;
pub mod flows;
mod initial;
mod login;
mod output;
pub mod records;
mod segment;
pub mod server;
mod strings;
mod structures;
mod tls;

pub use error::ProtocolError;
pub use output::Output;
pub use tls::tls_status;

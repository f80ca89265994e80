//! The threads and sockets around the engine.
//!
//! Socket tasks run the core inline under one lock, which costs less than handing each call to another thread. The
//! log has a thread of its own, and so have reads of bodies that left memory.
#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "this crate owns the threads, clocks and sockets"
)]

pub mod admin_socket;
mod admission;
mod agents;
mod amqp;
mod bus_file;
mod command_server;
pub mod control;
pub mod copies;
mod data_folder;
mod exit_stream;
mod flush_pace;
mod http;
mod hub;
mod local;
mod local_applications;
mod mailbox;
mod memory;
mod memory_stream;
mod metrics;
mod notes;
mod replication;
mod run;
mod secure;
mod socket;
mod startup;
mod storage;
mod supervisor;
mod unix_socket;

pub use admission::{Passwords, users_file};
pub use data_folder::delete;
pub use local_applications::APPLICATION_SOCKET;
pub use memory::Memory;
pub use replication::{Peer, ReplicaTls, Replication, detach, run_replica};
pub use run::{Settings, create, run};
pub use startup::MqscFile;
pub use unix_socket::UnixSocket;

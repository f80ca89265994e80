//! Drives the real binary.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "these tests use real files and sockets")]

// The name by which the client crate's examples know it.
extern crate client as quaymaster_client;

mod admission;
mod authority;
mod bus;
mod chain;
mod channels;
mod connection_lists;
mod container;
mod control;
mod dead_letters;
mod exits;
mod harness;
mod installation;
mod library;
mod lifecycle;
mod lines;
mod memory;
mod message_files;
mod mqsc;
mod perf;
mod replicas;
mod replier;
mod replier_offline;
mod route;
mod store;
mod stored_formats;
mod tls;
mod triggers;

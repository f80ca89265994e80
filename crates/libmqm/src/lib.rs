//! The MQI as a C library. `docs/mqi.md` is its manual.
//!
//! `exports` gives each raw argument a type from `memory`, and only those two have `unsafe` code.
//! `calls` translates structures, `session` talks to the queue manager, and `callbacks` runs consumers.
#![cfg(all(target_os = "linux", target_pointer_width = "64", target_endian = "little"))]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this crate has threads, a clock and a log")]

mod callbacks;
mod calls;
mod connections;
mod exports;
mod memory;
mod outcome;
mod properties;
mod session;
#[allow(dead_code, reason = "the tables have structures that only applications use")]
mod structures;

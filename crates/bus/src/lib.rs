//! The rules of bus addressing, as functions of a bus's definitions. Nothing here knows about queues' state.

mod address;
mod check;
mod directory;
mod exception;
mod policy;
pub mod reply;
mod resolve;

pub use address::{Address, short_name};
pub use check::{check, compose};
pub use directory::{Directory, Listed};
pub use exception::{Fate, Handling, system_exception_destination};
pub use policy::{Policy, level_on_arrival, level_on_queue};
pub use resolve::{End, resolve};

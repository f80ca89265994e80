//! Replicates the log among three or five nodes.

mod status;

pub use status::{Group, Member, Role};

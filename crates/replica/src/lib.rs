//! Replicates the log among three or five nodes, on `openraft`. `docs/replication.md` says how.
//!
//! A [`Node`] takes part in the group and never touches the disk. Its [`Keeper`] does, on another thread. While the
//! node leads, a [`Tenure`] commits changes. The host brings the sockets, the folders and the threads, so that a
//! simulator can stand in for them.

mod answer;
mod compaction;
mod error;
mod format;
mod hand_over;
mod jobs;
mod keeper;
mod lease;
mod ledger;
mod link;
mod machine;
mod network;
mod node;
mod protocol;
mod raft_log;
mod seats;
mod status;
mod steward;
mod tenure;
mod transfer;
mod types;
mod view;
mod volume;

pub use error::Error;
pub use jobs::Jobs;
pub use keeper::{Keeper, detach};
pub use lease::{Grip, Lease};
pub use link::{Dial, Stream};
pub use node::{Node, Peer, Settings};
pub use status::{Group, Member, Role};
pub use tenure::{Deposed, Tenure};
pub use volume::Volume;

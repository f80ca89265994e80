//! A durable map from keys to bytes, kept as an append-only log.
//!
//! Writers hand over atomic groups of inserts and removals. Everything in one [`Batch`] costs one write and one sync.
//! Recovery finds the records that are still live. The log knows nothing of what they mean.
//! `docs/storage.md` gives the format.
#![allow(clippy::disallowed_types, reason = "this crate owns the files")]

mod backup;
mod disk;
mod error;
mod frame;
mod history;
mod index;
mod locations;
mod read_only;
mod reclaim;
mod recovery;
mod reserve;
mod scan;
mod segment;
mod spill;
mod summary;
mod survey;
mod writer;

pub use backup::Backup;
pub use disk::{Disk, DiskFile, Folder};
pub use error::Error;
pub use frame::Batch;
pub use history::{Before, Hold};
pub use index::Reader;
pub use read_only::ReadOnlyFolder;
pub use spill::Spill;
pub use survey::{Flaw, Survey};
pub use writer::{Log, Options};

/// The version of the files' layout and of the records inside them. Every earlier one can be read.
pub const FORMAT_VERSION: u32 = 2;

/// Names a record. Inserting a key again replaces its record.
pub type Key = u64;

/// A replica keeps its own records under these. They are no part of what is replicated, backed up or salvaged.
pub const REPLICATION_KEYS: std::ops::RangeInclusive<Key> = 1 << 56..=(3 << 56) - 1;

//! Why a keeper cannot go on.

use std::io;

use log::Key;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Log(#[from] log::Error),
    #[error("cannot replace the log with the leader's: {0}")]
    Volume(#[from] io::Error),
    #[error("record {0:#x} in the log cannot be read. A newer version of this program may have written it")]
    Record(Key),
    #[error("the data folder belongs to replica {0}; give --replica {0}, or an empty folder")]
    WrongName(String),
    #[error("changes that the group never committed removed more than 1 GiB, which is too much to undo")]
    TooMuchToUndo,
}

impl Error {
    /// Whether the remedy is to set the log aside, and to fetch the group's.
    pub fn needs_new_log(&self) -> bool {
        matches!(self, Error::TooMuchToUndo | Error::Log(log::Error::Damaged { .. } | log::Error::Missing { .. }))
    }
}

//! Why the log cannot go on. After any of these but [`Error::Full`], a writer must stop without acknowledging.

use std::io;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot {action} {file}: {cause}")]
    Io { action: &'static str, file: String, cause: io::Error },
    /// Nothing was recorded, and the same write may be tried again.
    #[error("cannot {action} {file}: {cause}. Free some space on its disk")]
    Full { action: &'static str, file: String, cause: io::Error },
    #[error(
        "{file} is damaged at byte {offset}: {what}. Nothing was changed; restore a backup, or run quaymaster store salvage"
    )]
    Damaged { file: String, offset: u64, what: &'static str },
    #[error("{file} is missing. Nothing was changed; put it back, restore a backup, or run quaymaster store salvage")]
    Missing { file: String },
    #[error(
        "{file} has format version {found}, and this program reads versions up to {}: use a newer one",
        crate::FORMAT_VERSION
    )]
    Version { file: String, found: u32 },
}

pub(crate) trait Context<T> {
    fn during(self, action: &'static str, file: &str) -> Result<T, Error>;
    /// For a step that may be repeated if the disk is full, which a sync never may.
    fn needing_room(self, action: &'static str, file: &str) -> Result<T, Error>;
}

impl<T> Context<T> for io::Result<T> {
    fn during(self, action: &'static str, file: &str) -> Result<T, Error> {
        self.map_err(|cause| Error::Io { action, file: file.to_owned(), cause })
    }

    fn needing_room(self, action: &'static str, file: &str) -> Result<T, Error> {
        match self {
            Err(cause) if matches!(cause.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded) => {
                Err(Error::Full { action, file: file.to_owned(), cause })
            }
            other => other.during(action, file),
        }
    }
}

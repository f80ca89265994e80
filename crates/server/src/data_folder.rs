//! Claims a data folder for this process.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

#[derive(Debug)]
pub(crate) struct DataFolder {
    pub path: PathBuf,
    /// The lock is on the folder itself and ends with the process, so a crash leaves nothing to clean up.
    _lock: File,
}

impl DataFolder {
    pub fn claim(path: &Path) -> anyhow::Result<DataFolder> {
        log::Folder::create(path.to_owned()).with_context(|| unusable(path))?;
        DataFolder::lock(path)
    }

    /// Writes and syncs nothing, so it works on a file system that errors have made read-only.
    pub fn lock(path: &Path) -> anyhow::Result<DataFolder> {
        let lock = File::open(path).with_context(|| unusable(path))?;
        match lock.try_lock() {
            Ok(()) => Ok(DataFolder { path: path.to_owned(), _lock: lock }),
            Err(TryLockError::WouldBlock) => {
                bail!(
                    "data folder {} is in use by another running queue manager; stop it, or give another --data",
                    path.display()
                )
            }
            Err(TryLockError::Error(error)) => {
                Err(error).with_context(|| format!("cannot lock data folder {}", path.display()))
            }
        }
    }

    pub fn log_folder(&self) -> anyhow::Result<log::Folder> {
        log::Folder::create(self.path.join("log")).with_context(|| unusable(&self.path))
    }
}

/// Removes a queue manager that is not running, with all its messages.
pub fn delete(path: &Path) -> anyhow::Result<()> {
    let _claim = DataFolder::claim(path)?;
    std::fs::remove_dir_all(path).with_context(|| unusable(path))
}

pub(crate) fn unusable(path: &Path) -> String {
    format!("cannot use data folder {} as user id {}", path.display(), rustix::process::geteuid().as_raw())
}

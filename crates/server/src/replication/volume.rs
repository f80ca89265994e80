//! A replica's logs, as folders in its data folder.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use log::{Folder, Log};

const CURRENT: &str = "log";
const INCOMING: &str = "log.incoming";
/// A whole snapshot. From the moment it has this name, it is the node's log.
const NEXT: &str = "log.next";
/// The log that a snapshot replaced, while it is removed.
const OLD: &str = "log.old";
const DAMAGED: &str = "log.damaged";

pub(crate) fn is_side_folder(name: &OsStr) -> bool {
    [INCOMING, NEXT, OLD, DAMAGED].iter().any(|side| name == *side)
}

#[derive(Debug, Clone)]
pub(super) struct Folders(pub PathBuf);

fn unless_absent(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

impl Folders {
    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.0.join(from), self.0.join(to))?;
        File::open(&self.0)?.sync_all()
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        unless_absent(fs::remove_dir_all(self.0.join(name)))
    }

    /// Safe to repeat after a crash at any point.
    pub fn finish_swap(&self) -> io::Result<()> {
        if self.0.join(NEXT).try_exists()? {
            self.remove(OLD)?;
            unless_absent(self.rename(CURRENT, OLD))?;
            self.rename(NEXT, CURRENT)?;
        }
        self.remove(OLD)
    }

    /// Keeps the log for salvage, in place of any earlier one.
    pub fn set_aside(&self) -> io::Result<PathBuf> {
        self.remove(DAMAGED)?;
        self.rename(CURRENT, DAMAGED).map(|()| self.0.join(DAMAGED))
    }

    fn open_log(&self, name: &str) -> Result<Log<Folder>, log::Error> {
        let failed = |cause| log::Error::Io { action: "open", file: name.to_owned(), cause };
        let seed = crate::run::random().map_err(io::Error::other).map_err(failed)?;
        engine::recover_log(Folder::create(self.0.join(name)).map_err(failed)?, log::Options::with_seed(seed))
    }
}

impl replica::Volume for Folders {
    type Disk = Folder;

    fn open(&self) -> Result<Log<Folder>, log::Error> {
        self.open_log(CURRENT)
    }

    fn follows_damage(&self) -> bool {
        self.0.join(DAMAGED).exists()
    }

    fn open_incoming(&self) -> Result<Log<Folder>, log::Error> {
        self.open_log(INCOMING)
    }

    fn discard_incoming(&self) -> io::Result<()> {
        self.remove(INCOMING)
    }

    fn adopt_incoming(&self) -> io::Result<()> {
        self.rename(INCOMING, NEXT)?;
        self.finish_swap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_swap_that_stopped_after_any_step_ends_with_the_snapshot() {
        let steps: [&[(&str, &str)]; 4] = [
            &[(CURRENT, "old"), (NEXT, "new")],
            &[(OLD, "old"), (NEXT, "new")],
            &[(OLD, "old"), (CURRENT, "new")],
            &[(OLD, "older"), (CURRENT, "old"), (NEXT, "new")],
        ];
        for found in steps {
            let data = tempfile::tempdir().unwrap();
            found.iter().for_each(|(name, log)| fs::create_dir_all(data.path().join(name).join(log)).unwrap());

            Folders(data.path().to_owned()).finish_swap().unwrap();

            assert_eq!(fs::read_dir(data.path()).unwrap().count(), 1, "{found:?}");
            assert!(data.path().join("log/new").exists() && !data.path().join("log/old").exists(), "{found:?}");
        }
    }
}

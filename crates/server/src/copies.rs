//! Checks a data folder, and makes new ones from it: a backup, or what can be salvaged.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
pub use engine::{Findings, Named};
use log::{Backup, Folder, ReadOnlyFolder};

use crate::data_folder::{DataFolder, unusable};
use crate::hub::Clock;
use crate::replication;

const LOG: &str = "log";

pub type Salvage = engine::Salvage<ReadOnlyFolder>;

pub(crate) fn log_of(data: &Path) -> anyhow::Result<ReadOnlyFolder> {
    let has_log = data.join(LOG).try_exists().with_context(|| unusable(data))?;
    ensure!(has_log, "{} holds no queue manager; give its --name, or its folder with --data", data.display());
    Ok(ReadOnlyFolder(data.join(LOG)))
}

/// Reads the whole log of a queue manager that is not running. With `to`, it also writes what it can rescue there.
pub fn assess(data: &Path, to: Option<&Path>) -> anyhow::Result<Salvage> {
    let (log, _claim) = (log_of(data)?, DataFolder::lock(data)?);
    let read = || Salvage::assess(log, Clock::start().now().wall).with_context(|| unusable(data));
    let Some(to) = to else { return read() };
    make_folder(data, to, |new_log| {
        let mut salvage = read()?;
        salvage.write_to(Folder::create(new_log)?, log::Options::with_seed(crate::run::random()?))?;
        Ok(salvage)
    })
}

/// The copy has everything that was acknowledged before this was called, whether the queue manager runs or not.
pub fn back_up(data: &Path, to: &Path) -> anyhow::Result<()> {
    let log = log_of(data)?;
    make_folder(data, to, |new_log| {
        let mut backup = Backup::begin(log, Folder::create(new_log.clone())?)?;
        while backup.step()? {}
        // A replica that came back with an older log would break the promises that it has made since.
        replication::detach_log(new_log).map(drop)
    })
}

/// The folder gets its name only once it is whole and durable, so that a part cannot be started by mistake.
fn make_folder<T>(data: &Path, to: &Path, write_log: impl FnOnce(PathBuf) -> anyhow::Result<T>) -> anyhow::Result<T> {
    let failed = || format!("cannot copy {} to {}", data.display(), to.display());
    let to: PathBuf = std::path::absolute(to).with_context(failed)?.components().collect();
    ensure!(!to.try_exists().with_context(failed)?, "{} exists; name a new folder", to.display());
    let (parent, partial) = (to.parent().with_context(failed)?, PathBuf::from(format!("{}.partial", to.display())));
    ensure!(!partial.exists(), "{} is being written, or was left unfinished; wait, or remove it", partial.display());
    let is_inside = parent.canonicalize().with_context(failed)?.starts_with(data.canonicalize()?);
    ensure!(!is_inside, "{} is inside the data folder; name a folder outside it", to.display());
    fs::create_dir(&partial).with_context(failed)?;
    let fill = || {
        copy_other_files(data, &partial, |name| {
            name == LOG || name == "lost+found" || replication::is_side_folder(name)
        })?;
        let outcome = write_log(partial.join(LOG))?;
        fs::rename(&partial, &to)?;
        File::open(parent)?.sync_all()?;
        anyhow::Ok(outcome)
    };
    fill().inspect_err(|_| drop(fs::remove_dir_all(&partial))).with_context(failed)
}

/// Users, keys, exits and the like. Sockets are left out.
fn copy_other_files(from: &Path, to: &Path, is_left_out: fn(&OsStr) -> bool) -> io::Result<()> {
    fs::set_permissions(to, fs::metadata(from)?.permissions())?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (source, target, kind) = (entry.path(), to.join(entry.file_name()), entry.file_type()?);
        if is_left_out(&entry.file_name()) {
            continue;
        } else if kind.is_dir() {
            fs::create_dir(&target)?;
            copy_other_files(&source, &target, |_| false)?;
        } else if kind.is_symlink() {
            std::os::unix::fs::symlink(fs::read_link(&source)?, &target)?;
        } else if kind.is_file() {
            let copied = fs::copy(&source, &target).and_then(|_| File::open(&target)?.sync_all());
            copied.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", source.display())))?;
        }
    }
    File::open(to)?.sync_all()
}

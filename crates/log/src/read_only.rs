//! A log's folder for tools that must not change it, perhaps while a queue manager runs on it.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use crate::error::Context;
use crate::{Disk, Error, segment};

#[derive(Debug)]
pub struct ReadOnlyFolder(pub PathBuf);

impl Disk for ReadOnlyFolder {
    type File = File;

    fn list(&self) -> io::Result<Vec<String>> {
        fs::read_dir(&self.0)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }

    fn open(&self, name: &str) -> io::Result<File> {
        File::open(self.0.join(name))
    }

    fn rename(&self, _: &str, _: &str) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    fn remove(&self, _: &str) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    fn sync_names(&self) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }
}

/// In order, and never none.
pub(crate) fn segment_numbers(disk: &impl Disk) -> Result<Vec<u64>, Error> {
    let names = disk.list().during("list", "the log's folder")?;
    let mut numbers: Vec<u64> = names.iter().filter_map(|name| segment::number(name)).collect();
    numbers.sort_unstable();
    if numbers.is_empty() { Err(Error::Missing { file: "every segment".to_owned() }) } else { Ok(numbers) }
}

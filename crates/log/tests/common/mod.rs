//! A log in a temporary folder, with the means to look at its files.
#![allow(dead_code, reason = "each test program uses a part")]

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use quaymaster_log::{Batch, Error, Folder, Key, Log, Options};
use tempfile::TempDir;

pub const SEGMENT_BYTES: u64 = 4096;

pub struct Place(TempDir);

pub struct Recovered {
    pub index: u64,
    pub records: BTreeMap<Key, Box<[u8]>>,
}

pub fn segment(number: u64) -> String {
    format!("{number:012}.log")
}

impl Place {
    pub fn new() -> Place {
        Place(TempDir::new().unwrap())
    }

    pub fn try_open(&self) -> Result<(Log<Folder>, Recovered), Error> {
        let options = Options { segment_bytes: SEGMENT_BYTES, ..Options::with_seed(1) };
        let log = Log::recover(Folder::create(self.0.path().to_owned()).unwrap(), options, |_| true)?;
        let segments: Result<Vec<_>, _> = log.scan(0..=Key::MAX, |key, value| (key, Box::from(value))).collect();
        let recovered = Recovered { index: log.last_index(), records: segments?.into_iter().flatten().collect() };
        Ok((log, recovered))
    }

    pub fn open(&self) -> Log<Folder> {
        self.try_open().unwrap().0
    }

    pub fn keys(&self) -> Vec<Key> {
        self.try_open().unwrap().1.records.into_keys().collect()
    }

    /// Why the log does not open. A refusal must leave every file as it was.
    pub fn refusal(&self) -> Error {
        let before = self.files();
        let error = self.try_open().err().expect("the log must not open");
        assert!(self.files() == before, "files changed before '{error}'");
        error
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.0.path()).unwrap().map(Result::unwrap);
        entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect()
    }

    pub fn bytes(&self) -> u64 {
        fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().metadata().unwrap().len()).sum()
    }

    pub fn edit(&self, name: &str, change: impl FnOnce(&mut Vec<u8>)) {
        let mut bytes = fs::read(self.path(name)).unwrap();
        change(&mut bytes);
        fs::write(self.path(name), bytes).unwrap();
    }
}

pub fn value(key: Key, length: usize) -> Vec<u8> {
    vec![key as u8 | 0x80; length]
}

/// One group, in a frame of its own.
pub fn write(log: &mut Log<Folder>, inserts: &[(Key, usize)], removals: &[Key]) -> u64 {
    let mut batch = Batch::default();
    inserts.iter().for_each(|&(key, length)| batch.insert(key, |bytes| bytes.extend(value(key, length))));
    removals.iter().for_each(|&key| batch.remove(key));
    batch.end_group();
    log.append(&mut batch).unwrap()
}

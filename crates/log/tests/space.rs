//! A disk that fills, and records that are spilled.
#![allow(clippy::disallowed_types, reason = "the disk is real files")]

mod common;

use std::cell::Cell;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use common::{Place, SEGMENT_BYTES, value};
use quaymaster_log::{Batch, Disk, DiskFile, Error, Folder, Key, Log, Options, Spill};

const VALUE_BYTES: usize = 300;

/// The bytes that a folder may hold.
#[derive(Clone)]
struct Quota(PathBuf, Rc<Cell<u64>>);

impl Quota {
    fn used(&self) -> u64 {
        fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().metadata().unwrap().len()).sum()
    }

    fn free(&self) -> u64 {
        self.1.get().saturating_sub(self.used())
    }

    /// Something else takes all the free space.
    fn fill(&self) {
        self.1.set(self.used());
    }
}

/// Nothing here loses power, so syncs are skipped.
struct Small<T>(T, Quota);

impl Disk for Small<Folder> {
    type File = Small<File>;

    fn list(&self) -> io::Result<Vec<String>> {
        self.0.list()
    }

    fn open(&self, name: &str) -> io::Result<Small<File>> {
        Ok(Small(self.0.open(name)?, self.1.clone()))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.0.rename(from, to)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.0.remove(name)
    }

    fn sync_names(&self) -> io::Result<()> {
        Ok(())
    }

    fn free_bytes(&self) -> io::Result<u64> {
        Ok(self.1.free())
    }
}

impl DiskFile for Small<File> {
    fn length(&self) -> io::Result<u64> {
        self.0.length()
    }

    fn read(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.0.read(offset, buffer)
    }

    fn write(&self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let room = (self.length()? + self.1.free()).saturating_sub(offset) as usize;
        self.0.write(offset, &bytes[..room.min(bytes.len())])?;
        if room < bytes.len() { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }

    fn sync(&self) -> io::Result<()> {
        Ok(())
    }
}

type SmallLog = Log<Small<Folder>>;

fn quota(place: &Place, segments: u64) -> Quota {
    Quota(place.path(""), Rc::new(Cell::new(segments * SEGMENT_BYTES)))
}

fn open(quota: &Quota) -> SmallLog {
    let disk = Small(Folder::create(quota.0.clone()).unwrap(), quota.clone());
    Log::recover(disk, Options { segment_bytes: SEGMENT_BYTES, scanned_segments: 4, seed: quota.used() }, |_| false)
        .unwrap()
}

fn insert(key: Key, length: usize) -> Batch {
    let mut batch = Batch::default();
    batch.insert(key, |bytes| bytes.extend(value(key, length)));
    batch
}

/// As the server does it. Returns the room that is left.
fn commit(log: &mut SmallLog, mut batch: Batch) -> u64 {
    batch.end_group();
    log.append(&mut batch).unwrap();
    log.room().unwrap();
    log.reclaim().unwrap();
    log.room().unwrap()
}

fn remove(log: &mut SmallLog, key: Key) -> u64 {
    let mut batch = Batch::default();
    batch.remove(key);
    commit(log, batch)
}

#[test]
fn a_log_that_fills_its_disk_stops_short_of_it_and_drains() {
    let place = Place::new();
    let quota = quota(&place, 30);
    let mut log = open(&quota);
    let last = (1..).find(|key| commit(&mut log, insert(*key, VALUE_BYTES)) == 0).unwrap();
    assert!(last * VALUE_BYTES as u64 > 15 * SEGMENT_BYTES && quota.free() > 0, "{last}");
    (1..=last).for_each(|key| _ = remove(&mut log, key));
    while log.reclaim().unwrap() {}
    assert!(log.room().unwrap() >= 21 * SEGMENT_BYTES);
}

#[test]
fn a_disk_that_others_fill_still_restarts_and_drains_in_any_order() {
    // The newest first is the hardest: what dies lies behind segments that stay whole.
    let orders: [Vec<Key>; 3] =
        [(1..=400).collect(), (201..=400).rev().collect(), (1..=400).filter(|key| key % 2 == 0).collect()];
    for order in orders {
        let place = Place::new();
        let quota = quota(&place, 100);
        let mut log = open(&quota);
        (1..=400).for_each(|key| _ = commit(&mut log, insert(key, VALUE_BYTES)));
        quota.fill();
        let mut log = open(&quota);
        assert_eq!(log.room().unwrap(), 0);
        assert!(order.iter().map(|key| remove(&mut log, *key)).last().unwrap() > 0);
        let log = open(&quota);
        assert!(log.keys(0..=Key::MAX).eq((1..=400).filter(|key| !order.contains(key))));
    }
}

#[test]
fn a_batch_too_large_for_the_reserve_waits_whole_for_room() {
    let place = Place::new();
    let quota = quota(&place, 10);
    let mut log = open(&quota);
    commit(&mut log, insert(1, VALUE_BYTES));
    let (length, mut batch) = (20 * SEGMENT_BYTES as usize, insert(2, 20 * SEGMENT_BYTES as usize));
    batch.end_group();
    assert!(matches!(log.append(&mut batch), Err(Error::Full { .. })));
    assert_eq!(log.room().unwrap(), 0);
    quota.1.set(40 * SEGMENT_BYTES);
    assert_eq!(log.append(&mut batch).unwrap(), 2);
    assert!(log.room().unwrap() > 0);
    assert_eq!(open(&quota).reader().read(2).unwrap().unwrap(), value(2, length));
}

#[test]
fn spilled_records_take_space_in_proportion_and_end_with_the_process() {
    let place = Place::new();
    let quota = quota(&place, 1000);
    let (log, empty_bytes) = (open(&quota), quota.used());
    let mut spill = Spill::beside(&log).unwrap();
    for key in 1..=1000 {
        spill.append(&mut insert(key, VALUE_BYTES)).unwrap();
        // Every file gets a record that stays.
        spill.remove([key].into_iter().filter(|key| key % 10 != 0));
        spill.reclaim().unwrap();
        assert!(quota.used() <= 2 * (key / 10) * (17 + VALUE_BYTES as u64) + 5 * SEGMENT_BYTES);
    }
    for key in 1..=1000 {
        let expected = (key % 10 == 0).then(|| value(key, VALUE_BYTES).into());
        assert_eq!(spill.reader().read(key).unwrap(), expected);
    }
    Spill::beside(&log).unwrap();
    assert_eq!(quota.used(), empty_bytes);
}

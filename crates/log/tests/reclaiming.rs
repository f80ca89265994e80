//! Reclaiming keeps the folder in proportion to its live records, and loses none of them.
#![allow(clippy::disallowed_types, reason = "the disk is real files")]

mod common;

use std::fs::File;
use std::os::unix::fs::MetadataExt;

use common::{Place, SEGMENT_BYTES, segment, value, write};
use quaymaster_log::{Folder, Log};

const INSERT_HEADER_BYTES: usize = 17;

fn live_bytes(records: u64, length: usize) -> u64 {
    records * (INSERT_HEADER_BYTES + length) as u64
}

fn reclaim_all(log: &mut Log<Folder>) {
    assert!((0..1000).any(|_| !log.reclaim().unwrap()), "reclaiming must end");
}

#[test]
fn a_log_with_nothing_live_shrinks_to_one_segment_and_a_spare() {
    let place = Place::new();
    let mut log = place.open();
    (1..=20).for_each(|key| _ = write(&mut log, &[(key, 2000)], &[key - 1]));
    write(&mut log, &[], &[20]);
    reclaim_all(&mut log);
    assert_eq!(place.files().len(), 2);
    assert_eq!(place.keys(), [0; 0], "a reused file's old records must not return");
    assert_eq!(place.try_open().unwrap().1.index, 21);
}

#[test]
fn steady_work_beside_an_old_record_goes_round_the_same_files() {
    let place = Place::new();
    let mut log = place.open();
    log.room().unwrap();
    write(&mut log, &[(1, 10)], &[]);
    let mut churn = |writes| {
        (0..writes).for_each(|_| {
            write(&mut log, &[(0, 100)], &[]);
            log.reclaim().unwrap();
        })
    };
    churn(200);
    let held: Vec<_> = place.files().keys().map(|name| File::open(place.path(name)).unwrap()).collect();

    churn(600);

    assert!(!place.files().contains_key(&segment(20)));
    assert!(held.iter().all(|file| file.metadata().unwrap().nlink() == 1), "a file was freed");
}

#[test]
fn a_log_that_is_all_live_is_not_copied() {
    let place = Place::new();
    let mut log = place.open();
    (1..=40).for_each(|key| _ = write(&mut log, &[(key, 1000)], &[]));
    assert!(!log.reclaim().unwrap());
}

/// The server takes one step after each write, however large the write is.
#[test]
fn one_step_for_each_write_keeps_up() {
    for churn_bytes in [300, 2000, SEGMENT_BYTES as usize, 5 * SEGMENT_BYTES as usize] {
        let place = Place::new();
        let mut log = place.open();
        for key in 1..=120 {
            // Every segment gets a record that stays, so none dies by itself.
            write(&mut log, &[(key, 40), (0, churn_bytes)], &[]);
            log.reclaim().unwrap();
            let live = live_bytes(key, 40) + live_bytes(1, churn_bytes);
            let bytes = place.bytes();
            assert!(bytes <= 3 * live + 7 * SEGMENT_BYTES, "{bytes} bytes for {live} live, with churn {churn_bytes}");
        }
        reclaim_all(&mut log);
        assert!(place.bytes() <= 2 * (live_bytes(120, 40) + live_bytes(1, churn_bytes)) + 7 * SEGMENT_BYTES);
        assert!((1..=120).all(|key| log.reader().read(key).unwrap().unwrap() == value(key, 40)));
        assert_eq!(place.keys(), Vec::from_iter(0..=120));
    }
}

#[test]
fn a_step_with_no_writes_before_it_copies_little() {
    let place = Place::new();
    let mut log = place.open();
    write(&mut log, &Vec::from_iter((1..=80).map(|key| (key, 40))), &[]);
    (0..20).for_each(|_| _ = write(&mut log, &[(0, 2000)], &[]));
    let mut log = place.open();
    let steps = (1..100).find(|_| log.reclaim().unwrap() && !place.path(&segment(1)).exists()).unwrap();
    assert!((14..=18).contains(&steps), "a segment takes about 16 steps, not {steps}");
}

#[test]
fn a_record_removed_or_replaced_in_mid_copy_does_not_return() {
    let place = Place::new();
    let mut log = place.open();
    write(&mut log, &Vec::from_iter((1..=80).map(|key| (key, 40))), &[]);
    (0..20).for_each(|_| _ = write(&mut log, &[(0, 2000)], &[]));
    let mut log = place.open();
    assert!(log.reclaim().unwrap());
    write(&mut log, &[(79, 7)], &[1, 80]);
    reclaim_all(&mut log);
    assert!(!place.path(&segment(1)).exists());
    let records = place.try_open().unwrap().1.records;
    assert!(records.keys().copied().eq([0].into_iter().chain(2..80)));
    assert_eq!(*records[&79], value(79, 7));
}

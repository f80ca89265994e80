//! Summaries spare a start the bulky values, and nothing depends on them.

mod common;

use std::fs;

use common::{Place, SEGMENT_BYTES, segment, value, write};
use quaymaster_log::{Error, Folder, Key, Log, Options};

const BULKY: Key = 1000;
const SEGMENTS: u64 = 50;

fn recover(place: &Place, seed: u64) -> Result<Log<Folder>, Error> {
    let options = Options { segment_bytes: SEGMENT_BYTES, scanned_segments: 4, seed };
    Log::recover(Folder::create(place.path("")).unwrap(), options, |key| key < BULKY)
}

fn summary(number: u64) -> String {
    format!("{number:012}.sum")
}

/// Segment N has a bulky record, and the small key N. Each tenth also removes a small key and replaces another.
fn summarized(segments: u64) -> Place {
    let place = Place::new();
    let mut log = recover(&place, 1).unwrap();
    for key in 1..=segments {
        if key % 10 == 0 {
            write(&mut log, &[(key - 8, 7), (key, 20), (BULKY + key, SEGMENT_BYTES as usize)], &[key - 9]);
        } else {
            write(&mut log, &[(key, 20), (BULKY + key, SEGMENT_BYTES as usize)], &[]);
        }
        log.reclaim().unwrap();
    }
    place
}

#[track_caller]
fn assert_whole(place: &Place, segments: u64) {
    let log = recover(place, 9).unwrap();
    let found = log.scan(0..=BULKY - 1, |key, value| (key, value.to_vec()));
    let mut found: Vec<_> = found.flat_map(Result::unwrap).collect();
    found.sort();
    let small = (1..=segments).filter(|key| key % 10 != 1);
    assert_eq!(found, Vec::from_iter(small.map(|key| (key, value(key, if key % 10 == 2 { 7 } else { 20 })))));
    assert!(log.keys(BULKY..=Key::MAX).eq(BULKY + 1..=BULKY + segments));
    assert_eq!(log.last_index(), segments);
}

#[test]
fn a_start_does_not_read_a_summarized_segments_values_and_a_read_checks_them() {
    let place = summarized(10);
    place.edit(&segment(3), |bytes| bytes[1000] ^= 1);
    assert_whole(&place, 10);
    let reader = recover(&place, 2).unwrap().reader();
    assert!(matches!(reader.read(BULKY + 3), Err(Error::Damaged { .. })));
    assert_eq!(reader.read(BULKY + 4).unwrap().unwrap(), value(BULKY + 4, SEGMENT_BYTES as usize));
}

#[test]
fn a_short_log_is_checked_whole_even_if_it_has_summaries() {
    let place = summarized(10);
    place.edit(&segment(3), |bytes| bytes[1000] ^= 1);
    assert!(matches!(place.refusal(), Error::Damaged { file, .. } if file == segment(3)));
}

#[test]
fn a_summary_that_is_damaged_cut_or_foreign_is_not_used() {
    let place = summarized(10);
    let whole = place.files().remove(&summary(3)).unwrap();
    for at in (0..whole.len()).step_by(7) {
        place.edit(&summary(3), |bytes| *bytes = whole[..at].to_vec());
        place.edit(&summary(4), |bytes| bytes[at] ^= 1);
        assert_whole(&place, 10);
        place.edit(&summary(4), |bytes| bytes[at] ^= 1);
    }
    fs::copy(place.path(&summary(5)), place.path(&summary(3))).unwrap();
    assert_whole(&place, 10);
}

#[test]
fn a_summary_of_every_operation_in_the_order_of_the_writes_is_used() {
    let place = summarized(20);
    place.edit(&summary(10), |bytes| {
        let (header, rest) = bytes.split_at(68);
        let (removal, rest) = rest.split_at(9);
        assert_eq!(removal, [2, 1, 0, 0, 0, 0, 0, 0, 0]);
        let (inserts, values) = rest.split_at(3 * 21);
        let superseded = [2, 10, 0, 0, 0, 0, 0, 0, 0];
        let (operations, mut header) = ([&superseded, inserts, removal].concat(), header.to_vec());
        header[40..48].copy_from_slice(&(operations.len() as u64).to_le_bytes());
        header[48..52].copy_from_slice(&crc32c::crc32c(&operations).to_le_bytes());
        let checksum = crc32c::crc32c(&[&[0; 8], &header[..64]].concat());
        header[64..].copy_from_slice(&checksum.to_le_bytes());
        *bytes = [&header, &operations, values].concat();
    });
    // A start that read the segment would refuse it.
    place.edit(&segment(10), |bytes| bytes[1000] ^= 1);
    assert_whole(&place, 20);
}

#[test]
fn a_missing_summary_is_made_again_and_a_stray_one_is_removed() {
    let place = summarized(10);
    let before = place.files();
    fs::rename(place.path(&summary(3)), place.path(&summary(77))).unwrap();
    assert_whole(&place, 10);
    assert!(recover(&place, 2).unwrap().reclaim().unwrap());
    assert!(place.files() == before);
}

#[test]
fn a_summarized_segment_that_is_cut_short_is_damage() {
    let place = summarized(10);
    place.edit(&segment(3), |bytes| bytes.truncate(2000));
    assert!(matches!(recover(&place, 2), Err(Error::Damaged { file, .. }) if file == segment(3)));
}

#[cfg(target_os = "linux")]
#[test]
fn few_files_stay_open_however_many_are_read() {
    let place = summarized(SEGMENTS);
    let log = recover(&place, 2).unwrap();
    assert!((1..=SEGMENTS).all(|key| log.reader().read(BULKY + key).unwrap().is_some()));
    let targets = fs::read_dir("/proc/self/fd").unwrap().filter_map(|entry| fs::read_link(entry.ok()?.path()).ok());
    assert_eq!(targets.filter(|target| target.starts_with(place.path(""))).count(), 33);
}

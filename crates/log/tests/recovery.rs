//! Recovery's decision table, on real files.

mod common;

use std::fs;

use common::{Place, SEGMENT_BYTES, segment, value, write};
use quaymaster_log::{Batch, Error};

const SEGMENT_HEADER_BYTES: usize = 32;
const FRAME_HEADER_BYTES: usize = 56;
const VALUE_BYTES: usize = 10;
/// A header, one insert and the end of its group.
const FRAME_BYTES: usize = FRAME_HEADER_BYTES + 17 + VALUE_BYTES + 1;

/// Where frame `number` of `three_frames` starts, counting from 1.
fn frame(number: usize) -> usize {
    SEGMENT_HEADER_BYTES + (number - 1) * FRAME_BYTES
}

/// Keys 1 to 3, and then a crash.
fn three_frames() -> Place {
    let place = Place::new();
    let mut log = place.open();
    (1..=3).for_each(|key| _ = write(&mut log, &[(key, VALUE_BYTES)], &[]));
    place
}

/// Key N fills segment N.
fn full_segments(count: u64) -> Place {
    let place = Place::new();
    let mut log = place.open();
    (1..=count).for_each(|key| _ = write(&mut log, &[(key, SEGMENT_BYTES as usize)], &[]));
    place
}

#[track_caller]
fn assert_damaged(place: &Place, number: u64, at: usize) {
    let error = place.refusal();
    let is_right =
        matches!(&error, Error::Damaged { file, offset, .. } if *file == segment(number) && *offset == at as u64);
    assert!(is_right, "{error}");
}

#[track_caller]
fn assert_missing(place: &Place, number: u64) {
    let error = place.refusal();
    assert!(matches!(&error, Error::Missing { file } if *file == segment(number)), "{error}");
}

#[test]
fn the_last_value_of_each_live_key_returns() {
    let place = three_frames();
    assert_eq!(write(&mut place.open(), &[(1, 5)], &[2]), 4);
    let (log, recovered) = place.try_open().unwrap();
    assert_eq!(recovered.index, 4);
    assert_eq!(recovered.records, [(1, value(1, 5).into()), (3, value(3, VALUE_BYTES).into())].into());
    assert_eq!(log.reader().read(1).unwrap().unwrap(), value(1, 5));
    assert_eq!(log.reader().read(2).unwrap(), None);
}

#[test]
fn a_last_frame_torn_anywhere_is_dropped_and_the_log_goes_on() {
    let place = three_frames();
    let whole = place.files().remove(&segment(1)).unwrap();
    let tears: [fn(&mut Vec<u8>, usize); 2] = [|bytes, at| bytes[at..].fill(0), |bytes, at| bytes[at] ^= 1];
    for (at, tear) in (frame(3)..frame(4)).flat_map(|at| tears.map(|tear| (at, tear))) {
        place.edit(&segment(1), |bytes| {
            bytes.clone_from(&whole);
            tear(bytes, at);
        });
        assert_eq!(write(&mut place.open(), &[(9, 1)], &[]), 3);
        assert_eq!(place.keys(), [1, 2, 9], "torn at {at}");
    }
}

#[test]
fn a_last_segment_cut_short_anywhere_is_damage() {
    let place = three_frames();
    for length in (frame(1)..frame(4) + FRAME_HEADER_BYTES).rev() {
        place.edit(&segment(1), |bytes| bytes.truncate(length));
        assert_damaged(&place, 1, (1..=4).map(frame).rfind(|start| *start <= length).unwrap());
    }
}

#[test]
fn a_torn_record_that_holds_a_copy_of_the_log_is_still_only_torn() {
    let place = three_frames();
    let mut batch = Batch::default();
    batch.insert(4, |bytes| bytes.extend(&place.files()[&segment(1)]));
    batch.end_group();
    place.open().append(&mut batch).unwrap();
    place.edit(&segment(1), |bytes| bytes[frame(4)..][..FRAME_HEADER_BYTES].fill(0));
    assert_eq!(place.keys(), [1, 2, 3]);
}

#[test]
fn a_flipped_bit_anywhere_before_the_last_frame_is_damage() {
    let place = three_frames();
    for at in 0..frame(3) {
        place.edit(&segment(1), |bytes| bytes[at] ^= 1);
        assert_damaged(&place, 1, [frame(2), frame(1), 0].into_iter().find(|start| *start <= at).unwrap());
        place.edit(&segment(1), |bytes| bytes[at] ^= 1);
    }
}

#[test]
fn a_lost_or_misdirected_write_is_damage() {
    let place = three_frames();
    place.edit(&segment(1), |bytes| bytes.copy_within(frame(1)..frame(2), frame(2)));
    assert_damaged(&place, 1, frame(2));
    place.edit(&segment(1), |bytes| bytes[frame(2)..frame(3)].fill(0));
    assert_damaged(&place, 1, frame(2));
}

#[test]
fn after_a_clean_stop_a_bad_last_frame_is_damage() {
    let place = three_frames();
    place.open().close().unwrap();
    place.edit(&segment(1), |bytes| bytes[frame(4) - 2] ^= 1);
    assert_damaged(&place, 1, frame(3));
}

#[test]
fn a_record_damaged_while_the_log_is_open_is_not_returned() {
    let place = three_frames();
    let reader = place.open().reader();
    place.edit(&segment(1), |bytes| bytes[frame(2) - 2] ^= 1);
    assert!(matches!(reader.read(1), Err(Error::Damaged { .. })));
}

#[test]
fn a_segment_that_lacks_its_seal_is_damage() {
    for number in [1, 2] {
        let place = full_segments(3);
        let end = place.files()[&segment(number)].len() - FRAME_HEADER_BYTES;
        place.edit(&segment(number), |bytes| bytes.truncate(end));
        assert_damaged(&place, number, end);
    }
}

#[test]
fn a_crash_while_starting_a_segment_is_finished() {
    for seal_bytes_lost in [0, 1, FRAME_HEADER_BYTES] {
        let place = full_segments(2);
        place.edit(&segment(1), |bytes| bytes.iter_mut().rev().take(seal_bytes_lost).for_each(|byte| *byte = 0));
        place.edit(&segment(2), |bytes| bytes[SEGMENT_HEADER_BYTES..].fill(0));
        write(&mut place.open(), &[(9, 1)], &[]);
        assert_eq!(place.keys(), [1, 9]);
    }
}

#[test]
fn a_missing_first_middle_or_last_segment_is_named() {
    for number in 1..=3 {
        let place = full_segments(3);
        fs::remove_file(place.path(&segment(number))).unwrap();
        assert_missing(&place, number);
    }
}

#[test]
fn a_used_spare_shows_that_every_segment_is_missing() {
    let place = full_segments(2);
    let mut log = place.open();
    write(&mut log, &[], &[1]);
    assert!(log.reclaim().unwrap());
    [2, 3].into_iter().for_each(|number| fs::remove_file(place.path(&segment(number))).unwrap());
    assert_missing(&place, 2);
}

#[test]
fn a_segment_under_another_name_is_damage() {
    let place = full_segments(3);
    fs::copy(place.path(&segment(1)), place.path(&segment(2))).unwrap();
    assert_damaged(&place, 2, 0);
}

#[test]
fn other_files_are_left_alone() {
    let place = three_frames();
    let strangers = ["2.log", "000000000002.log.bak", "notes"];
    strangers.iter().for_each(|name| fs::write(place.path(name), "text").unwrap());
    assert_eq!(place.keys(), [1, 2, 3]);
    assert!(strangers.iter().all(|name| place.files()[*name] == b"text"));
}

#[test]
fn a_newer_version_is_refused_by_number() {
    for number in [1, 2] {
        let place = full_segments(2);
        place.edit(&segment(number), |bytes| {
            bytes[8] = 3;
            let checksum = crc32c::crc32c(&[&[0; 8], &bytes[..28]].concat());
            bytes[28..32].copy_from_slice(&checksum.to_le_bytes());
        });
        let error = place.refusal();
        assert!(matches!(&error, Error::Version { file, found: 3 } if *file == segment(number)), "{error}");
    }
}

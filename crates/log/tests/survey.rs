//! What a survey rescues from a damaged log, on real files.

mod common;

use std::fs;

use common::{Place, SEGMENT_BYTES, segment, value, write};
use quaymaster_log::{Key, ReadOnlyFolder, Survey};

const SEGMENT_HEADER_BYTES: usize = 32;
const VALUE_BYTES: usize = 10;
/// A header, one insert and the end of its group.
const FRAME_BYTES: usize = 56 + 17 + VALUE_BYTES + 1;

fn survey(place: &Place) -> Survey<ReadOnlyFolder> {
    Survey::take(ReadOnlyFolder(place.path(""))).unwrap()
}

fn keys(survey: &Survey<ReadOnlyFolder>) -> Vec<Key> {
    survey.keys().collect()
}

fn closed(count: Key, value_bytes: usize) -> Place {
    let place = Place::new();
    let mut log = place.open();
    (1..=count).for_each(|key| _ = write(&mut log, &[(key, value_bytes)], &[]));
    log.close().unwrap();
    place
}

#[test]
fn a_flipped_bit_anywhere_is_found_and_costs_at_most_its_frame() {
    let place = closed(3, VALUE_BYTES);
    assert_eq!(survey(&place).flaws, []);
    for at in 0..SEGMENT_HEADER_BYTES + 3 * FRAME_BYTES {
        place.edit(&segment(1), |bytes| bytes[at] ^= 1);
        let mut survey = survey(&place);
        assert!(survey.flaws.len() == 1 && survey.flaws[0].offset <= at as u64, "{at}: {:?}", survey.flaws);
        let struck = at.checked_sub(SEGMENT_HEADER_BYTES).map(|at| ((at / FRAME_BYTES) as Key + 1, at % FRAME_BYTES));
        assert_eq!(
            keys(&survey),
            (1..=3).filter(|key| struck.is_none_or(|(lost, _)| lost != *key)).collect::<Vec<_>>()
        );
        let value_place = FRAME_BYTES - 1 - VALUE_BYTES..FRAME_BYTES - 1;
        let gap = struck.filter(|(_, within)| !value_place.contains(within)).map(|(lost, _)| lost);
        for key in keys(&survey) {
            assert_eq!(survey.read(key).unwrap(), value(key, VALUE_BYTES));
            assert_eq!(survey.may_be_stale(key), Some(key) < gap, "key {key}, flipped at {at}");
        }
        place.edit(&segment(1), |bytes| bytes[at] ^= 1);
    }
}

#[test]
fn a_damaged_value_leaves_the_rest_of_its_frame() {
    let place = closed(1, VALUE_BYTES);
    let mut log = place.open();
    write(&mut log, &[(2, 50), (3, 50), (4, 0)], &[1]);
    log.close().unwrap();
    place.edit(&segment(1), |bytes| {
        let at = memchr::memmem::find(bytes, &value(2, 50)).unwrap();
        bytes[at..at + 50].fill(0);
    });
    let survey = survey(&place);
    assert_eq!((keys(&survey), survey.has_gap(), survey.damaged_keys), (vec![3, 4], false, [2].into()));
}

#[test]
fn a_missing_or_foreign_segment_is_named_and_the_others_are_read() {
    for (number, is_replaced) in [(1, false), (2, false), (3, false), (1, true), (2, true)] {
        let place = closed(3, SEGMENT_BYTES as usize);
        match is_replaced {
            true => drop(fs::copy(place.path(&segment(3)), place.path(&segment(number))).unwrap()),
            false => fs::remove_file(place.path(&segment(number))).unwrap(),
        }
        let survey = survey(&place);
        assert_eq!(survey.flaws.iter().map(|flaw| &flaw.file).collect::<Vec<_>>(), [&segment(number)]);
        assert_eq!(keys(&survey), (1..=3).filter(|key| *key != number).collect::<Vec<_>>());
    }
}

#[test]
fn a_torn_last_write_is_no_flaw() {
    let place = Place::new();
    let mut log = place.open();
    (1..=2).for_each(|key| _ = write(&mut log, &[(key, VALUE_BYTES)], &[]));
    place.edit(&segment(1), |bytes| bytes[SEGMENT_HEADER_BYTES + 2 * FRAME_BYTES - 2] ^= 1);
    let survey = survey(&place);
    assert!(keys(&survey) == [1] && survey.flaws.is_empty() && survey.torn_write.is_some());
}

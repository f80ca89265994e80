//! Taking changes back, and handing them to another log.

mod common;

use std::collections::BTreeSet;

use common::{Place, value, write};
use quaymaster_log::{Batch, Before, Hold, Key};

const MARKER: Key = 1000;

fn changes(inserts: &[(Key, usize)], removals: &[Key]) -> bytes::Bytes {
    let mut batch = Batch::default();
    inserts.iter().for_each(|&(key, length)| batch.insert(key, |bytes| bytes.extend(value(key, length))));
    batch.end_group();
    removals.iter().for_each(|&key| batch.remove(key));
    batch.take_changes()
}

#[test]
fn an_undo_restores_what_was_replaced_or_removed_while_a_hold_keeps_it() {
    let place = Place::new();
    let mut log = place.open();
    write(&mut log, &[(1, 5000), (2, 10), (5, 10)], &[]);
    write(&mut log, &[(2, 20), (3, 30)], &[5]);
    let (before, mut batch) = (place.try_open().unwrap().1.records, Batch::default());
    let doubtful = changes(&[(2, 200), (4, 40), (5, 50)], &[1, 3]);
    batch.add_changes(&doubtful);
    batch.insert(MARKER, |_| {});
    log.append(&mut batch).unwrap();
    log.hold(Hold { copy_below: log.segment_of(MARKER).unwrap(), retire_below: 1 });
    (0..20).for_each(|_| _ = write(&mut log, &[(4, 4000)], &[]));
    assert!(!log.reclaim().unwrap());

    let (point, keys) = (Before { key: MARKER, bytes: doubtful.len() as u32 }, BTreeSet::from([1, 2, 3, 4, 5]));
    assert_eq!(log.read_from(point, crc32c::crc32c(&doubtful)).unwrap(), doubtful);
    assert!(log.read_from(point, 0).unwrap_err().to_string().contains("is damaged"));
    assert!(log.undo(point, keys.clone(), 5000).unwrap().is_none());
    let mut undo = log.undo(point, keys, 6000).unwrap().unwrap();
    undo.remove(MARKER);
    log.append(&mut undo).unwrap();
    log.hold(Hold::NOTHING);
    assert!(log.reclaim().unwrap());

    assert_eq!(place.try_open().unwrap().1.records, before);
}

#[test]
fn only_whole_changes_are_valid() {
    let (whole, mut keys) = (changes(&[(7, 3)], &[8]), Vec::new());
    assert!(Batch::visit_keys(&whole, |key| keys.push(key)));
    assert_eq!(keys, [7, 8]);

    let valid_lengths: Vec<_> = (0..whole.len()).filter(|end| Batch::visit_keys(&whole[..*end], drop)).collect();
    assert_eq!(valid_lengths, [0, 20, 21]);
    for at in [0, 20, 21, whole.len()] {
        assert!(!Batch::visit_keys(&[&whole[..at], &[9], &whole[at..]].concat(), drop), "a stray byte at {at}");
    }
}

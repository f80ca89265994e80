//! `SIM_SEEDS=N` runs N seeds, and `SIM_FIRST_SEED` says where they start.

mod common;

use common::setting;
use quaymaster_sim::{Coverage, Image, Mode, Plan, Sabotage, SyncKind, Violation, simulate};

const FAULT_STEPS: usize = 1000;

/// With the usual seeds or more, each of the `events` must happen.
fn run_seeds(mode: Mode, steps: usize, usual_seeds: u64, events: &str) {
    let (first, count) = (setting("SIM_FIRST_SEED", 0), setting("SIM_SEEDS", usual_seeds));
    let mut coverage = Coverage::default();
    let run = |seed| simulate(Plan { seed, steps, mode, sabotage: None }, &mut coverage).err();
    let failures: Vec<_> = (first..first + count).filter_map(run).take(10).map(|failure| failure.to_string()).collect();
    println!("{coverage:#?}");
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    if first == 0 && count >= usual_seeds {
        let missed: Vec<_> = events.split(',').map(str::trim).filter(|event| !coverage.0.contains_key(event)).collect();
        assert!(missed.is_empty(), "no seed reached {missed:?}; run more");
    }
}

#[test]
fn every_crash_keeps_the_promises() {
    let events = "create, write, sync, sync of names, rename, remove, reclaim, body read, crash during recovery,
        recovery in doubt, life after a crash, clean stop, put, get, commit, backout, xa_prepare, define";
    run_seeds(Mode::EveryCrash, 2500, 1, events);
}

/// Each is rarer than the usual seeds reach, for as long as the workload stays as it is.
#[test]
fn a_get_that_races_a_clear_and_a_gap_that_revives_a_record_are_explained() {
    for seed in [7705, 9485] {
        let plan = Plan { seed, steps: FAULT_STEPS, mode: Mode::Faults, sabotage: None };
        simulate(plan, &mut Coverage::default()).unwrap_or_else(|failure| panic!("{failure}"));
    }
}

#[test]
fn faults_lose_nothing() {
    let events = "write error, short write, read error, sync error, name error, no descriptors, full disk, over quota,
        stall, clock jump, backup, service resumed, stop on an error, start that meets an error, unreadable body, no room,
        lost write, misdirected write, missing file, stale file, truncated file, zeroed sector, bit flip, refused start,
        salvage past a gap, salvage of all but a record, browse, lost during a get, put in a long unit, xa_commit, xa_rollback,
        xa_commit again, resolve by hand, xa_commit after a decision, xa_forget, clear, delete";
    run_seeds(Mode::Faults, FAULT_STEPS, 40, events);
}

#[test]
fn leaving_out_any_one_sync_is_noticed() {
    use SyncKind::*;
    for kind in [Frame, Seal, SegmentHeader, Growth, Rewrite, SegmentNamed, SegmentRetired, SegmentRemoved, FoundNames]
    {
        let plan = |seed| Plan { seed, steps: 1500, mode: Mode::EveryCrash, sabotage: Some(Sabotage::Skip(kind)) };

        let failure = (0..10).find_map(|seed| simulate(plan(seed), &mut Coverage::default()).err());
        let failure = failure.unwrap_or_else(|| panic!("nothing fails without the sync of {kind:?}"));

        println!("{kind:?}: seed {}, step {}, after {:?}", failure.seed, failure.step, failure.crashes);
        let is_loss =
            matches!(failure.violation, Violation::State(_) | Violation::Recovery(_) | Violation::RepeatedId(_));
        assert!(is_loss, "{kind:?}: {failure}");
    }
}

#[test]
fn a_cut_at_any_byte_leaves_a_unit_whole() {
    let mut coverage = Coverage::default();
    quaymaster_sim::cut_at_each_byte(&mut coverage).unwrap_or_else(|failure| panic!("{failure}"));
    assert!(coverage.0["cut before the commit"] > 1000 && coverage.0["commit reply lost"] > 40, "{coverage:?}");
}

#[test]
fn a_half_open_client_loses_its_unit_within_two_heartbeats() {
    let held_ms = quaymaster_sim::leave_half_open().unwrap_or_else(|failure| panic!("{failure}"));
    assert!((300_000..=600_000).contains(&held_ms), "{held_ms}");
}

/// `SIM_UNIT=N` gives the number of messages.
#[test]
fn a_large_unit_is_whole_after_any_crash() {
    let mut coverage = Coverage::default();
    quaymaster_sim::crash_a_large_unit(setting("SIM_UNIT", 300), &mut coverage)
        .unwrap_or_else(|failure| panic!("{failure}"));
    assert!(coverage.0.contains_key("recovery in doubt"), "{coverage:?}");
}

#[test]
fn an_upgrade_from_format_1_survives_any_crash() {
    let log = include_bytes!("../../../tests/formats/1/000000000001.log");
    let old = Image::of([("000000000001.log".to_owned(), log.to_vec())]);
    let kept = quaymaster_sim::crash_an_upgrade(&old, &["OLD", "DEV.QUEUE.1", "DEV.QUEUE.2"]);
    assert!(kept.unwrap_or_else(|failure| panic!("{failure}")).len() >= 4);
}

#[test]
fn a_seed_repeats_its_run() {
    let run = || {
        let mut coverage = Coverage::default();
        simulate(Plan { seed: 7, steps: FAULT_STEPS, mode: Mode::Faults, sabotage: None }, &mut coverage).unwrap();
        coverage
    };
    assert_eq!(run(), run());
}

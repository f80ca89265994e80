//! `SIM_SEEDS=N` runs N seeds, and `SIM_FIRST_SEED` says where they start.

mod common;

use common::setting;
use quaymaster_sim::{Coverage, GroupPlan, Sabotage, SyncKind, Violation, simulate_group};

/// Every kind of fault once.
const ROUNDS: usize = 15;

#[test]
fn a_group_loses_nothing_and_repeats_nothing() {
    let (first, count, mut coverage) = (setting("SIM_FIRST_SEED", 0), setting("SIM_SEEDS", 3), Coverage::default());
    let plan = |seed| GroupPlan { seed, machines: if seed % 3 == 2 { 5 } else { 3 }, rounds: ROUNDS, sabotage: None };

    let run = |seed| simulate_group(plan(seed), &mut coverage).err().inspect(|failure| println!("{failure}"));
    let failures = (first..first + count).filter_map(run).take(5).count();

    println!("{coverage:#?}");
    assert_eq!(failures, 0);
    for event in ["tenure", "damaged log set aside", "crash amid a write", "commit", "get", "xa_prepare"] {
        assert!(coverage.0.contains_key(event), "no seed reached {event}");
    }
}

#[test]
fn replicas_that_do_not_sync_are_noticed() {
    let plan = |seed| GroupPlan { seed, machines: 3, rounds: ROUNDS, sabotage: Some(Sabotage::Skip(SyncKind::Frame)) };

    let failure = (0..10).find_map(|seed| simulate_group(plan(seed), &mut Coverage::default()).err());

    let failure = failure.expect("nothing fails without syncs");
    println!("{failure}");
    assert!(matches!(failure.violation, Violation::State(_) | Violation::Behaviour(_) | Violation::RepeatedId(_)));
}

//! `SIM_SEEDS=N` runs N seeds, and `SIM_FIRST_SEED` says where they start.

mod common;

use common::setting;
use quaymaster_sim::{Coverage, GroupPlan, Sabotage, SyncKind, Violation, simulate_group};

/// Every kind of fault once.
const ROUNDS: usize = 20;

#[test]
fn a_group_loses_nothing_and_repeats_nothing() {
    let (first, count, mut coverage) = (setting("SIM_FIRST_SEED", 0), setting("SIM_SEEDS", 2), Coverage::default());
    let plan = |seed| GroupPlan {
        seed,
        machines: if seed % 4 == 1 { 5 } else { 3 },
        rounds: ROUNDS,
        faults: "",
        sabotage: None,
    };

    let run = |seed| simulate_group(plan(seed), &mut coverage).err().inspect(|failure| println!("{failure}"));
    let failures = (first..first + count).filter_map(run).take(5).count();

    println!("{coverage:#?}");
    assert_eq!(failures, 0);
    for event in ["tenure", "crash amid a write", "commit", "get", "xa_prepare"] {
        assert!(coverage.0.contains_key(event), "no seed reached {event}");
    }
}

#[test]
fn replicas_that_acknowledge_without_a_sync_are_noticed() {
    let sabotage = Some(Sabotage::Skip(SyncKind::Frame));
    let plan = |seed| GroupPlan { seed, machines: 3, rounds: 2, faults: "power loss on all", sabotage };

    let mut failures = (0..200).filter_map(|seed| simulate_group(plan(seed), &mut Coverage::default()).err());

    assert!(failures.any(|failure| matches!(failure.violation, Violation::State(_))), "nothing was lost");
}

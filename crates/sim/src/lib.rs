//! Runs a seeded workload on a fake disk, with crashes and faults, and checks what each of them leaves.
//!
//! A new kind of work needs a row in `workload::actions::ACTIONS`, a `state::Change` that says what it does, and, if it keeps
//! something new, a field of `state::View` that `probe` fills in. `docs/durability.md` lists the checks.

mod check;
mod cuts;
mod damage;
mod disk;
mod group;
mod image;
mod large_unit;
mod ledger;
mod message;
mod network;
mod node;
mod probe;
mod run;
mod sabotage;
mod state;
mod trouble;
mod upgrade;
mod workload;

use std::collections::BTreeMap;

pub use cuts::{cut_at_each_byte, leave_half_open};
pub use disk::FakeDisk;
pub use group::{GroupPlan, simulate_group};
pub use image::{Crash, Image};
pub use large_unit::crash_a_large_unit;
pub use network::{Chain, Fault, Moment, Network, Recording, Schedule};
pub use run::{Mode, Plan, simulate};
pub use sabotage::{Sabotage, SyncKind};
pub use upgrade::crash_an_upgrade;

/// A broken promise.
#[derive(Debug, thiserror::Error)]
pub enum Violation {
    #[error("recovery failed: {0}")]
    Recovery(#[from] engine::OpenError),
    #[error("the log failed: {0}")]
    Log(#[from] log::Error),
    #[error("the acknowledged work does not explain what survived: {0}")]
    State(String),
    #[error("MsgId {0} may have been given out before")]
    RepeatedId(mqi::Id),
    #[error("a message's body cannot be read")]
    Unreadable,
    #[error("{0}")]
    Behaviour(String),
}

#[derive(Debug, thiserror::Error)]
#[error("seed {seed}, step {step}, after {crashes:?}: {violation}")]
pub struct Failure {
    pub seed: u64,
    pub step: usize,
    /// The crashes that were being checked, outermost first.
    pub crashes: Vec<String>,
    pub violation: Violation,
}

/// How often each thing happened, so that a test can tell a pass from a run that tried nothing.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Coverage(pub BTreeMap<&'static str, u64>);

impl Coverage {
    fn count(&mut self, event: &'static str) {
        *self.0.entry(event).or_default() += 1;
    }
}

fn require(holds: bool, complaint: impl FnOnce() -> String) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(Violation::Behaviour(complaint())) }
}

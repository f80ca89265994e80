//! Fuzz targets for each parser that faces a network or a user's file. `fuzz/run` drives them with libFuzzer.

// The borrowed test modules know their crates by these names.
extern crate amqp as quaymaster_amqp;
extern crate mqi as quaymaster_mqi;
extern crate wire as quaymaster_wire;

mod channel;
mod commands;
mod content;

#[allow(unused)]
#[path = "../../crates/amqp/tests/door"]
mod door {
    mod frames;
    mod rig;
    pub mod sessions;
}
#[allow(unused)]
#[path = "../../crates/mqi/tests/common/mod.rs"]
mod messages;
#[allow(unused)]
#[path = "../../crates/wire/tests/server/rig.rs"]
mod rig;
#[allow(unused)]
#[path = "../../crates/wire/tests/server/segments.rs"]
mod segments;
#[allow(unused)]
#[path = "../../crates/wire/tests/server/sessions.rs"]
mod sessions;

pub struct Target {
    pub name: &'static str,
    /// Returns whether the parser accepted the input. A panic is a finding.
    pub run: fn(&[u8]) -> bool,
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub static TARGETS: [Target; 6] = [
    Target { name: "wire", run: channel::run, seeds: channel::seeds },
    Target { name: "amqp", run: door::sessions::run, seeds: door::sessions::all },
    Target { name: "pcf", run: commands::run_pcf, seeds: commands::pcf_seeds },
    Target { name: "rfh2", run: content::run_rfh2, seeds: content::rfh2_seeds },
    Target { name: "selector", run: content::run_selector, seeds: content::selector_seeds },
    Target { name: "mqsc", run: commands::run_mqsc, seeds: commands::mqsc_seeds },
];

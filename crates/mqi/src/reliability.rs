//! A bus's five levels of reliability, which refine a message's Persistence.

use std::fmt;

/// Lowest first. The numbers are stored, so they never change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reliability {
    BestEffort = 1,
    Express = 2,
    Reliable = 3,
    ReliablePersistent = 4,
    Assured = 5,
}

const NAMES: [(Reliability, &str); 5] = [
    (Reliability::BestEffort, "best-effort"),
    (Reliability::Express, "express"),
    (Reliability::Reliable, "reliable"),
    (Reliability::ReliablePersistent, "reliable-persistent"),
    (Reliability::Assured, "assured"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the levels of reliability are best-effort, express, reliable, reliable-persistent and assured")]
pub struct UnknownReliability;

impl Reliability {
    pub fn from_number(number: i32) -> Option<Reliability> {
        NAMES.iter().map(|(level, _)| *level).find(|level| *level as i32 == number)
    }

    pub fn is_persistent(self) -> bool {
        self >= Reliability::ReliablePersistent
    }
}

impl std::str::FromStr for Reliability {
    type Err = UnknownReliability;

    fn from_str(text: &str) -> Result<Reliability, UnknownReliability> {
        let found = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        found.map(|(level, _)| *level).ok_or(UnknownReliability)
    }
}

impl fmt::Display for Reliability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize - 1].1)
    }
}

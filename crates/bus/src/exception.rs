//! What becomes of a message that cannot be delivered.

use model::{Attributes, Definition};
use mqi::{ObjectName, Reliability, Report};

pub fn system_exception_destination(queue_manager: ObjectName) -> String {
    format!("_SYSTEM.Exception.Destination.{}", queue_manager.to_text())
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fate {
    /// With the cause, as a clause.
    Discarded(&'static str),
    Stays,
    /// To the first of these addresses that takes it. If none does, it stays.
    Moves(Vec<String>),
}

/// The settings of a link or of a queue destination.
#[derive(Debug, Clone, Copy)]
pub struct Handling<'a> {
    moves: bool,
    /// Empty for the system's.
    pub(crate) destination: &'a str,
    discarded_level: i32,
}

impl Handling<'_> {
    pub fn of(definition: &Definition) -> Handling<'_> {
        let (moves, destination, discarded_level) = match &definition.attributes {
            Attributes::Bus(it) => (it.uses_exception_destination, &it.exception_destination, it.discarded_reliability),
            Attributes::BusDestination(it) => {
                (it.uses_exception_destination, &it.exception_destination, it.discarded_reliability)
            }
            _ => unreachable!("only buses and their destinations have exception destinations"),
        };
        Handling { moves, destination, discarded_level }
    }

    pub fn fate(&self, queue_manager: ObjectName, level: Reliability, is_temporary: bool, report: Report) -> Fate {
        match () {
            () if level as i32 <= self.discarded_level => Fate::Discarded("DISCREL covers its reliability"),
            () if is_temporary => Fate::Discarded("its destination is temporary"),
            () if report.contains(Report::DISCARD_MSG) => Fate::Discarded("its report options ask"),
            () if !self.moves => Fate::Stays,
            () => {
                let named = (!self.destination.is_empty()).then(|| self.destination.to_owned());
                Fate::Moves(named.into_iter().chain([system_exception_destination(queue_manager)]).collect())
            }
        }
    }
}

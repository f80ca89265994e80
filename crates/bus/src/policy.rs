//! What a route's definitions say about its messages. Each inherits from those after it whatever it leaves unset.

use model::{Attributes, Bus, Definition};
use mqi::{Reason, Refusal, Reliability};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Policy {
    /// Any step can say so.
    pub is_inhibited: bool,
    pub priority: Option<i32>,
    pub(crate) default: Option<Reliability>,
    pub(crate) maximum: Option<Reliability>,
    overrides: Option<bool>,
    sends_properties: Option<bool>,
}

/// Buses and destinations have these attributes under the same names.
macro_rules! policy_of {
    ($attributes:expr) => {{
        let set = |value: i32| (value >= 0).then_some(value);
        Policy {
            is_inhibited: $attributes.put_inhibited,
            priority: set($attributes.default_priority),
            default: Reliability::from_number($attributes.default_reliability),
            maximum: Reliability::from_number($attributes.max_reliability),
            overrides: set($attributes.overrides_reliability).map(|value| value == 1),
            sends_properties: set($attributes.sends_properties).map(|value| value == 1),
        }
    }};
}

impl Policy {
    pub fn of<'a>(steps: impl IntoIterator<Item = &'a Definition>) -> Policy {
        let own = |step: &Definition| match &step.attributes {
            Attributes::Bus(bus) => policy_of!(bus),
            Attributes::BusDestination(destination) => policy_of!(destination),
            _ => Policy::default(),
        };
        steps.into_iter().map(own).fold(Policy::default(), |first, next| Policy {
            is_inhibited: first.is_inhibited || next.is_inhibited,
            priority: first.priority.or(next.priority),
            default: first.default.or(next.default),
            maximum: first.maximum.or(next.maximum),
            overrides: first.overrides.or(next.overrides),
            sends_properties: first.sends_properties.or(next.sends_properties),
        })
    }

    pub fn sends_properties(&self) -> bool {
        self.sends_properties == Some(true)
    }

    /// A message's level. `by_queue` is the default of the queue or topic that the route ends at.
    pub fn level(&self, asked: Option<Reliability>, by_queue: Reliability) -> Result<Reliability, Refusal> {
        let maximum = self.maximum.unwrap_or(Reliability::Assured);
        match asked.filter(|_| self.overrides != Some(false)).or(self.default).unwrap_or(by_queue.min(maximum)) {
            level if level <= maximum => Ok(level),
            level => Err(Reason::PERSISTENT_NOT_ALLOWED.because(format!(
                "the message's reliability is {level}, and the most on its route is {maximum}; ask for less, or raise \
                 MAXREL"
            ))),
        }
    }
}

pub fn level_on_arrival(link: &Bus, is_persistent: bool) -> Reliability {
    let number = if is_persistent { link.persistent_reliability } else { link.non_persistent_reliability };
    Reliability::from_number(number).unwrap_or(Reliability::Assured)
}

/// A queue keeps only a message's persistence. This is the highest level that it can have had, so that none is
/// discarded as though it had less.
pub fn level_on_queue(policy: &Policy, is_persistent: bool) -> Reliability {
    let forced = policy.default.filter(|_| policy.overrides == Some(false));
    match forced.or(policy.maximum) {
        _ if is_persistent => Reliability::Assured,
        ceiling => ceiling.map_or(Reliability::Reliable, |ceiling| ceiling.min(Reliability::Reliable)),
    }
}

//! An attribute's value as PCF spells it, in responses and in events.

use mqi::pcf::{Data, Parameter};

use crate::{Attribute, Family, Kind, Value};

/// IBM MQ pads text to its field's width, except for long ones such as topic strings. This is CONNAME's.
const WIDEST_PADDED: usize = 264;
const NAME_BYTES: usize = 48;
const NOT_AVAILABLE: i32 = -1;

fn padded(mut text: String, width: usize) -> String {
    if width <= WIDEST_PADDED {
        text.extend(std::iter::repeat_n(' ', width.saturating_sub(text.len())));
    }
    text
}

impl Attribute {
    /// Whether IBM MQ has its family and lacks it, so that tools do not expect it.
    pub fn is_extension(&self) -> bool {
        self.pcf_name.starts_with("QM") && !self.applies.iter().any(|owner| owner.family().is_of_bus())
    }

    pub fn to_parameter(&self, value: Value) -> Parameter {
        let width = match self.kind {
            Kind::Text { width } | Kind::Texts { width, .. } | Kind::Bytes { width } => width,
            _ => NAME_BYTES,
        };
        let is_of_channel = self.applies.iter().any(|object_type| object_type.family() == Family::Channel);
        let data = match value {
            Value::Integer(number) => Data::Integer(number),
            // Monitors index the pair without looking at its length.
            Value::Integers(_) if self.mqsc == "QTIME" && self.support == crate::Support::Unmeasured => {
                Data::Integers(vec![NOT_AVAILABLE; 2])
            }
            Value::Integers(numbers) => Data::Integers(numbers),
            Value::Text(text) => Data::Text(padded(text, width)),
            // A channel's exits are a list only when there are several.
            Value::Texts(texts) if is_of_channel && texts.len() < 2 => Data::Text(padded(texts.concat(), width)),
            Value::Texts(texts) => Data::Texts(texts.into_iter().map(|text| padded(text, width)).collect()),
            Value::Names(names) => Data::Texts(names.iter().map(|name| padded(name.to_text(), width)).collect()),
            Value::Bytes(mut bytes) => {
                bytes.resize(width, 0);
                Data::Bytes(bytes)
            }
        };
        Parameter { id: self.id, data }
    }
}

/// A local queue's traffic since its statistics were last reset.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct QueueStatistics {
    pub queue: mqi::ObjectName,
    pub seconds: i32,
    pub high_depth: i32,
    pub enqueued: i32,
    pub dequeued: i32,
}

impl QueueStatistics {
    /// An event and a response give the queue's name different selectors.
    pub fn to_parameters(&self, name_id: i32) -> Vec<Parameter> {
        // MQIA_TIME_SINCE_RESET, _HIGH_Q_DEPTH, _MSG_ENQ_COUNT and _MSG_DEQ_COUNT
        let counts = [(35, self.seconds), (36, self.high_depth), (37, self.enqueued), (38, self.dequeued)];
        let counts = counts.map(|(id, count)| Parameter::integer(id, count));
        [Parameter::field(name_id, &self.queue)].into_iter().chain(counts).collect()
    }
}

// Generated from crates/model/spec. Do not edit.
#![allow(clippy::derivable_impls)]

use crate::{Access, Attribute, Kind, ObjectType, Source, Support, Value};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BusDestination {
    /// The destination's address.
    pub name: String,
    /// The address that the alias stands for.
    pub target: String,
    /// Whether messages may be sent to it, or through it.
    pub put_inhibited: bool,
    /// The priority of messages that give none.
    pub default_priority: i32,
    /// The reliability of messages that give none.
    pub default_reliability: i32,
    /// A message that asks for more is refused.
    pub max_reliability: i32,
    /// Whether a message's own reliability overrides DEFREL. It does if nothing says.
    pub overrides_reliability: i32,
    /// Whether message properties cross the link. They do not if nothing says.
    pub sends_properties: i32,
    /// With NO, a message that reaches its queue's BOTHRESH stays where it is.
    pub uses_exception_destination: bool,
    /// Where a message that reaches its queue's BOTHRESH goes. Blank is the system's exception destination.
    pub exception_destination: String,
    /// Such a message is discarded if its reliability is this or lower.
    pub discarded_reliability: i32,
    /// A note for people.
    pub description: String,
}

impl Default for BusDestination {
    fn default() -> Self {
        Self {
            name: String::from(""),
            target: String::from(""),
            put_inhibited: false,
            default_priority: -1,
            default_reliability: 0,
            max_reliability: 0,
            overrides_reliability: -1,
            sends_properties: -1,
            uses_exception_destination: true,
            exception_destination: String::from(""),
            discarded_reliability: 1,
            description: String::from(""),
        }
    }
}

impl BusDestination {
    pub const ATTRIBUTES: &[Attribute] = &[
        Attribute {
            id: 3982, pcf_name: "QMCA_BUS_DEST_NAME", mqsc: "BUSDEST", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueDestination, ObjectType::AliasDestination, ObjectType::ForeignDestination], access: &[Access::Display],
            kind: Kind::Text { width: 1300 }, source: Source::Stored, is_heading: true, is_secret: false,
            help: "The destination's address.",
        },
        Attribute {
            id: 1982, pcf_name: "QMIA_BUS_DEST_TYPE", mqsc: "TYPE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueDestination, ObjectType::AliasDestination, ObjectType::ForeignDestination], access: &[Access::Display],
            kind: Kind::Choice(&[("QUEUE", 1), ("ALIAS", 2), ("FOREIGN", 3)]), source: Source::Status(crate::Status::Type), is_heading: true, is_secret: false,
            help: "It holds messages, stands for another address, or has the settings of an address on a foreign bus.",
        },
        Attribute {
            id: 3983, pcf_name: "QMCA_SHORT_NAME", mqsc: "SHORTNAME", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueDestination, ObjectType::AliasDestination, ObjectType::ForeignDestination], access: &[Access::Display],
            kind: Kind::Name, source: Source::Status(crate::Status::Name), is_heading: true, is_secret: false,
            help: "Its name for MQ applications and authority records. A QUEUE keeps its messages on the local queue of this name.",
        },
        Attribute {
            id: 3984, pcf_name: "QMCA_TARGET_ADDRESS", mqsc: "TARGET", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::AliasDestination], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 1300 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The address that the alias stands for.",
        },
        Attribute {
            id: 10, pcf_name: "MQIA_INHIBIT_PUT", mqsc: "PUT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueDestination, ObjectType::AliasDestination, ObjectType::ForeignDestination], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("ENABLED", 0), ("DISABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether messages may be sent to it, or through it.",
        },
        Attribute {
            id: 6, pcf_name: "MQIA_DEF_PRIORITY", mqsc: "DEFPRTY", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueDestination, ObjectType::AliasDestination, ObjectType::ForeignDestination], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 9, words: &[("INHERIT", -1)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The priority of messages that give none.",
        },
        Attribute {
            id: 1983, pcf_name: "QMIA_DEF_RELIABILITY", mqsc: "DEFREL", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueDestination, ObjectType::AliasDestination, ObjectType::ForeignDestination], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("INHERIT", 0), ("BESTEFF", 1), ("EXPRESS", 2), ("RELIABLE", 3), ("RELPERS", 4), ("ASSURED", 5)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "The reliability of messages that give none.",
        },
        Attribute {
            id: 1984, pcf_name: "QMIA_MAX_RELIABILITY", mqsc: "MAXREL", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueDestination, ObjectType::AliasDestination, ObjectType::ForeignDestination], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("INHERIT", 0), ("BESTEFF", 1), ("EXPRESS", 2), ("RELIABLE", 3), ("RELPERS", 4), ("ASSURED", 5)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "A message that asks for more is refused.",
        },
        Attribute {
            id: 1985, pcf_name: "QMIA_OVERRIDE_RELIABILITY", mqsc: "OVERREL", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueDestination, ObjectType::AliasDestination, ObjectType::ForeignDestination], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("INHERIT", -1), ("NO", 0), ("YES", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether a message's own reliability overrides DEFREL. It does if nothing says.",
        },
        Attribute {
            id: 1986, pcf_name: "QMIA_RFH2_ALLOWED", mqsc: "RFH2", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::AliasDestination, ObjectType::ForeignDestination], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("INHERIT", -1), ("NO", 0), ("YES", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether message properties cross the link. They do not if nothing says.",
        },
        Attribute {
            id: 1987, pcf_name: "QMIA_USE_EXCEPTION_DEST", mqsc: "USEEXC", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueDestination], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "With NO, a message that reaches its queue's BOTHRESH stays where it is.",
        },
        Attribute {
            id: 3985, pcf_name: "QMCA_EXCEPTION_DEST", mqsc: "EXCDEST", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueDestination], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 1300 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Where a message that reaches its queue's BOTHRESH goes. Blank is the system's exception destination.",
        },
        Attribute {
            id: 1988, pcf_name: "QMIA_DISCARD_RELIABILITY", mqsc: "DISCREL", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueDestination], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("NONE", 0), ("BESTEFF", 1), ("EXPRESS", 2), ("RELIABLE", 3)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Such a message is discarded if its reliability is this or lower.",
        },
        Attribute {
            id: 3986, pcf_name: "QMCA_BUS_DESC", mqsc: "DESCR", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueDestination, ObjectType::AliasDestination, ObjectType::ForeignDestination], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 256 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "A note for people.",
        },
        Attribute {
            id: 2027, pcf_name: "MQCA_ALTERATION_DATE", mqsc: "ALTDATE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueDestination, ObjectType::AliasDestination, ObjectType::ForeignDestination], access: &[Access::Display],
            kind: Kind::Text { width: 12 }, source: Source::Status(crate::Status::AlteredDate), is_heading: false, is_secret: false,
            help: "The day of the last change, in UTC.",
        },
        Attribute {
            id: 2028, pcf_name: "MQCA_ALTERATION_TIME", mqsc: "ALTTIME", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueDestination, ObjectType::AliasDestination, ObjectType::ForeignDestination], access: &[Access::Display],
            kind: Kind::Text { width: 8 }, source: Source::Status(crate::Status::AlteredTime), is_heading: false, is_secret: false,
            help: "The time of the last change, in UTC.",
        },
    ];

    pub(crate) fn get(&self, id: i32) -> Option<Value> {
        Some(match id {
            3982 => Value::Text(self.name.clone()),
            3984 => Value::Text(self.target.clone()),
            10 => Value::Integer(self.put_inhibited.into()),
            6 => Value::Integer(self.default_priority),
            1983 => Value::Integer(self.default_reliability),
            1984 => Value::Integer(self.max_reliability),
            1985 => Value::Integer(self.overrides_reliability),
            1986 => Value::Integer(self.sends_properties),
            1987 => Value::Integer(self.uses_exception_destination.into()),
            3985 => Value::Text(self.exception_destination.clone()),
            1988 => Value::Integer(self.discarded_reliability),
            3986 => Value::Text(self.description.clone()),
            _ => return None,
        })
    }

    pub(crate) fn set(&mut self, id: i32, value: Value) -> bool {
        match (id, value) {
            (3982, Value::Text(value)) => self.name = value,
            (3984, Value::Text(value)) => self.target = value,
            (10, Value::Integer(value)) => self.put_inhibited = value != 0,
            (6, Value::Integer(value)) => self.default_priority = value,
            (1983, Value::Integer(value)) => self.default_reliability = value,
            (1984, Value::Integer(value)) => self.max_reliability = value,
            (1985, Value::Integer(value)) => self.overrides_reliability = value,
            (1986, Value::Integer(value)) => self.sends_properties = value,
            (1987, Value::Integer(value)) => self.uses_exception_destination = value != 0,
            (3985, Value::Text(value)) => self.exception_destination = value,
            (1988, Value::Integer(value)) => self.discarded_reliability = value,
            (3986, Value::Text(value)) => self.description = value,
            _ => return false,
        }
        true
    }
}

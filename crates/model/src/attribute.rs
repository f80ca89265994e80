//! Describes one attribute, and checks values against it.

use mqi::{NameError, ObjectName};

use crate::ObjectType;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    Integer(i32),
    Text(String),
    Bytes(Vec<u8>),
    Names(Vec<ObjectName>),
    Texts(Vec<String>),
    Integers(Vec<i32>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Integer {
        min: i32,
        max: i32,
        words: &'static [(&'static str, i32)],
    },
    Choice(&'static [(&'static str, i32)]),
    /// A choice that MQSC writes as a bare word, such as `NOSHARE`.
    Keyword(&'static [(&'static str, i32)]),
    Text {
        width: usize,
    },
    /// Empty, which leaves the value to the queue manager, or exactly this wide.
    Bytes {
        width: usize,
    },
    Name,
    Names {
        limit: usize,
    },
    Texts {
        width: usize,
        limit: usize,
    },
    Choices {
        limit: usize,
        words: &'static [(&'static str, i32)],
    },
}

impl Kind {
    /// The values that have a name in MQSC.
    pub fn words(self) -> &'static [(&'static str, i32)] {
        match self {
            Kind::Integer { words, .. } | Kind::Choice(words) | Kind::Keyword(words) | Kind::Choices { words, .. } => {
                words
            }
            Kind::Text { .. } | Kind::Bytes { .. } | Kind::Name | Kind::Names { .. } | Kind::Texts { .. } => &[],
        }
    }

    pub fn word(self, number: i32) -> Option<&'static str> {
        self.words().iter().find(|(_, value)| *value == number).map(|(word, _)| *word)
    }

    /// What a valid value looks like, for error messages.
    pub fn expectation(self) -> String {
        let words = self.words().iter().map(|(word, _)| *word).filter(|word| !word.is_empty());
        let words = words.collect::<Vec<_>>().join(", ");
        match self {
            Kind::Integer { min, max, .. } if words.is_empty() => format!("a number from {min} to {max}"),
            Kind::Integer { min, max, .. } => format!("a number from {min} to {max}, or {words}"),
            Kind::Choice(_) | Kind::Keyword(_) => format!("one of {words}"),
            Kind::Text { width } => format!("at most {width} bytes of text"),
            Kind::Bytes { width } => format!("at most {} hexadecimal digits", 2 * width),
            Kind::Texts { width, limit } => format!("at most {limit} values of at most {width} bytes"),
            Kind::Choices { limit, .. } => format!("at most {limit} of {words}"),
            Kind::Name => "an object name".to_owned(),
            Kind::Names { limit } => format!("at most {limit} object names"),
        }
    }
}

/// A value that the core computes on request and never stores.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Name,
    Type,
    Identifier,
    CreatedDate,
    CreatedTime,
    AlteredDate,
    AlteredTime,
    Depth,
    InputHandles,
    OutputHandles,
    NameCount,
    SubscriptionId,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Stored,
    Status(Status),
    FixedInteger(i32),
    FixedText(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Define,
    Display,
    Inquire,
    Set,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Support {
    Enforced,
    /// Kept and shown, but it changes nothing.
    Stored,
    /// Only the default is allowed, because ignoring another value would be unsafe.
    Rejected,
    /// Stored, and a channel that has it refuses connections.
    Closed,
    /// A status that is always blank.
    Unmeasured,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Attribute {
    /// The PCF selector, which is also the tag on disk.
    pub id: i32,
    pub pcf_name: &'static str,
    pub mqsc: &'static str,
    pub aliases: &'static [&'static str],
    pub applies: &'static [ObjectType],
    pub kind: Kind,
    pub source: Source,
    pub access: &'static [Access],
    pub support: Support,
    /// DISPLAY shows it without being asked.
    pub is_heading: bool,
    /// It leaves the core only as asterisks.
    pub is_secret: bool,
    pub help: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ValueError {
    #[error("{keyword} takes {expected}")]
    Invalid { keyword: &'static str, expected: String },
    #[error("{keyword}: {error}")]
    Name { keyword: &'static str, error: NameError },
}

impl Attribute {
    pub fn applies_to(&self, object_type: ObjectType) -> bool {
        self.applies.contains(&object_type)
    }

    pub fn allows(&self, access: Access) -> bool {
        self.access.contains(&access)
    }

    pub fn invalid(&self) -> ValueError {
        ValueError::Invalid { keyword: self.mqsc, expected: self.kind.expectation() }
    }

    pub fn parse_name(&self, name: &str) -> Result<ObjectName, ValueError> {
        ObjectName::parse_name(name).map_err(|error| ValueError::Name { keyword: self.mqsc, error })
    }

    pub fn check(&self, value: &Value) -> Result<(), ValueError> {
        let is_word = |number: &i32| self.kind.word(*number).is_some();
        let valid = match (self.kind, value) {
            (Kind::Integer { min, max, .. }, Value::Integer(number)) => (min..=max).contains(number) || is_word(number),
            (Kind::Choice(_) | Kind::Keyword(_), Value::Integer(number)) => is_word(number),
            (Kind::Text { width }, Value::Text(text)) => text.len() <= width,
            (Kind::Bytes { width }, Value::Bytes(bytes)) => bytes.is_empty() || bytes.len() == width,
            (Kind::Name, Value::Text(name)) => name.is_empty() || self.parse_name(name).map(|_| true)?,
            (Kind::Names { limit }, Value::Names(names)) => names.len() <= limit,
            (Kind::Texts { width, limit }, Value::Texts(texts)) => {
                texts.len() <= limit && texts.iter().all(|text| text.len() <= width)
            }
            (Kind::Choices { limit, .. }, Value::Integers(numbers)) => {
                numbers.len() <= limit && numbers.iter().all(is_word)
            }
            _ => false,
        };
        if valid { Ok(()) } else { Err(self.invalid()) }
    }
}

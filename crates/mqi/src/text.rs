//! Fixed-width, blank-padded character fields, and MQ's rules for names.

use std::fmt;

/// A character field of `N` bytes, padded with blanks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text<const N: usize>([u8; N]);

pub type ObjectName = Text<48>;
pub type ChannelName = Text<20>;
pub type Format = Text<8>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("a name cannot be empty")]
    Empty,
    #[error("the name has {length} characters and the limit is {limit}")]
    TooLong { length: usize, limit: usize },
    #[error("a name cannot contain {0:?}: use A-Z, a-z, 0-9 and . / _ %")]
    Character(char),
}

impl<const N: usize> Text<N> {
    pub const BLANK: Self = Self([b' '; N]);

    /// Cuts `text` to the field's width.
    pub const fn new(text: &str) -> Self {
        Self::from_bytes(text.as_bytes())
    }

    /// Cuts `bytes` to the field's width. A null ends the text, as it does in MQ.
    pub const fn from_bytes(bytes: &[u8]) -> Self {
        // Most fields are whole and have no null. A search that never stops early is vectorised.
        if let Some(whole) = bytes.first_chunk() {
            let (mut at, mut has_null) = (0, false);
            while at < N {
                has_null |= bytes[at] == 0;
                at += 1;
            }
            if !has_null {
                return Self(*whole);
            }
        }
        let mut field = [b' '; N];
        let mut at = 0;
        while at < N && at < bytes.len() && bytes[at] != 0 {
            field[at] = bytes[at];
            at += 1;
        }
        Self(field)
    }

    /// Checks `name` against MQ's naming rules.
    pub fn parse_name(name: &str) -> Result<Self, NameError> {
        if let Some(bad) = name.chars().find(|c| !c.is_ascii_alphanumeric() && !"./_%".contains(*c)) {
            return Err(NameError::Character(bad));
        }
        match name.len() {
            0 => Err(NameError::Empty),
            length if length > N => Err(NameError::TooLong { length, limit: N }),
            _ => Ok(Self::new(name)),
        }
    }

    pub const fn padded(&self) -> &[u8; N] {
        &self.0
    }

    pub fn trimmed(&self) -> &[u8] {
        &self.0[..self.0.iter().rposition(|byte| *byte != b' ').map_or(0, |last| last + 1)]
    }

    pub fn is_blank(&self) -> bool {
        *self == Self::BLANK
    }

    pub fn to_text(&self) -> String {
        String::from_utf8_lossy(self.trimmed()).into_owned()
    }
}

impl<const N: usize> Default for Text<N> {
    fn default() -> Self {
        Self::BLANK
    }
}

/// Escapes control characters, so that a peer's text cannot forge a log line.
impl<const N: usize> fmt::Display for Text<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.trimmed().escape_ascii().fmt(f)
    }
}

impl<const N: usize> fmt::Debug for Text<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{self}'")
    }
}

impl<const N: usize> std::str::FromStr for Text<N> {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        Self::parse_name(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_follow_the_rules() {
        assert_eq!(ObjectName::parse_name("a.B/9_%").unwrap().to_text(), "a.B/9_%");
        assert!(ObjectName::parse_name(&"Q".repeat(48)).is_ok());
        assert_eq!(ChannelName::parse_name(&"C".repeat(21)), Err(NameError::TooLong { length: 21, limit: 20 }));
        assert_eq!(ObjectName::parse_name("A-B"), Err(NameError::Character('-')));
        assert_eq!(ObjectName::parse_name(""), Err(NameError::Empty));
    }

    #[test]
    fn a_null_ends_the_text() {
        assert_eq!(ObjectName::from_bytes(b"Q1\0junk"), ObjectName::new("Q1"));
        assert_eq!(Format::from_bytes(b"MQSTR\0zz"), Format::new("MQSTR"));
        assert_eq!(Format::from_bytes(b"12345678\0").padded(), b"12345678");
    }

    #[test]
    fn display_cannot_break_a_line() {
        assert_eq!(ObjectName::new("a\nb").to_string(), "a\\nb");
    }
}

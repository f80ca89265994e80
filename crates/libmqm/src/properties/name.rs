//! The names of properties, as applications write them and as folders hold them.

use mqi::properties::MAX_NAME_BYTES;
use mqi::{Reason, Refusal};

use crate::outcome::require;

pub const DESCRIPTOR_PREFIX: &str = "Root.MQMD.";
const USER_PREFIX: &str = "usr.";
const KEYWORDS: [&str; 11] = ["NULL", "TRUE", "FALSE", "NOT", "AND", "OR", "BETWEEN", "LIKE", "IN", "IS", "ESCAPE"];
const SETTABLE_JMS_NAMES: [&str; 5] = ["JMSCorrelationID", "JMSReplyTo", "JMSType", "JMSXGroupID", "JMSXGroupSeq"];

const SYNONYMS: &[(&str, &str)] = &[
    ("JMSCorrelationID", "jms.Cid"),
    ("JMSDeliveryMode", "jms.Dlv"),
    ("JMSDestination", "jms.Dst"),
    ("JMSExpiration", "jms.Exp"),
    ("JMSPriority", "jms.Pri"),
    ("JMSReplyTo", "jms.Rto"),
    ("JMSTimestamp", "jms.Tms"),
    ("JMSType", "mcd.Type"),
    ("JMSXGroupID", "jms.Gid"),
    ("JMSXGroupSeq", "jms.Seq"),
    ("MQIsRetained", "mqps.Ret"),
    ("MQPubFormat", "mqps.Pfmt"),
    ("MQPubLevel", "mqps.Pbl"),
    ("MQPubOptions", "mqps.Pub"),
    ("MQPubSeqNum", "mqps.Seq"),
    ("MQPubStrIntData", "mqps.Sid"),
    ("MQPubTime", "mqps.Pts"),
    ("MQSubUserData", "mqps.Sud"),
    ("MQTopicString", "mqps.Top"),
];

/// From its folder on.
pub fn stored(name: &str) -> Result<String, Refusal> {
    require(
        (1..=MAX_NAME_BYTES).contains(&name.len()),
        Reason::PROPERTY_NAME_LENGTH_ERR,
        "a name has 1 to 4095 bytes",
    )?;
    let is_word = |part: &str| {
        part.starts_with(|first: char| first.is_alphabetic() || "_$".contains(first))
            && part.chars().all(|next| next.is_alphanumeric() || "_$-".contains(next))
    };
    let why = "each part of a name starts with a letter, _ or $, and goes on with those, digits or -";
    require(name.split('.').all(is_word), Reason::PROPERTY_NAME_ERROR, why)?;
    Ok(match SYNONYMS.iter().find(|(synonym, _)| *synonym == name) {
        Some((_, stored)) => (*stored).to_owned(),
        None if name.contains('.') => name.to_owned(),
        None => format!("{USER_PREFIX}{name}"),
    })
}

/// As applications know it.
pub fn shown(stored: &str) -> &str {
    let synonym = SYNONYMS.iter().find(|(_, known)| *known == stored).map(|(synonym, _)| *synonym);
    synonym.or(stored.strip_prefix(USER_PREFIX).filter(|rest| !rest.contains('.'))).unwrap_or(stored)
}

/// Refuses the names that selectors and JMS keep for themselves.
pub fn check_unreserved(name: &str) -> Result<(), Refusal> {
    let own = name.strip_prefix(USER_PREFIX).unwrap_or(name);
    let is_reserved = KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(own))
        || (own.starts_with("JMS") && !SETTABLE_JMS_NAMES.contains(&name));
    require(!is_reserved, Reason::PROPERTY_NAME_ERROR, "that name is a selector's keyword, or is reserved for JMS")
}

pub fn is_in(name: &str, group: &str) -> bool {
    name.strip_prefix(group).is_some_and(|rest| rest.starts_with('.'))
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Pattern {
    Exact(String),
    /// What comes before a closing `%`.
    Prefix(String),
}

impl Pattern {
    pub fn parse(name: &str) -> Result<Pattern, Refusal> {
        match name.strip_suffix('%') {
            Some(prefix) if !prefix.contains('%') => Ok(Pattern::Prefix(prefix.to_owned())),
            _ => stored(name).map(Pattern::Exact),
        }
    }

    /// A wildcard finds the descriptor's fields only if it asks for them by name.
    pub fn matches(&self, stored: &str) -> bool {
        match self {
            Pattern::Exact(name) => name == stored,
            Pattern::Prefix(prefix) if stored.starts_with(DESCRIPTOR_PREFIX) && !prefix.starts_with("Root.") => false,
            Pattern::Prefix(prefix) => {
                shown(stored).starts_with(prefix) || (prefix.contains('.') && stored.starts_with(prefix))
            }
        }
    }
}

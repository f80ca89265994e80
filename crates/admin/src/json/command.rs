//! Reads `runCommand` and `runCommandJSON`.

use model::{Attribute, Command, Kind, ObjectType};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::mqsc::{self, Script, SyntaxError};

/// The keywords without a value that are not attributes. Each of the first group has an opposite that starts with NO.
const SWITCHES: [&str; 3] = ["REPLACE", "PURGE", "FORCE"];
const WORDS: [&str; 4] = ["ALL", "CURRENT", "SAVED", "SHORT"];
/// Each is looked up in the table before the parser's own limit on length applies.
const MAX_PARAMETERS: usize = 1000;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", deny_unknown_fields)]
pub enum Request {
    #[serde(rename = "runCommand")]
    Plain { parameters: Plain },
    #[serde(rename = "runCommandJSON")]
    Structured(Structured),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plain {
    command: String,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Structured {
    command: String,
    qualifier: String,
    name: Option<String>,
    parameters: Option<Map<String, Value>>,
    response_parameters: Option<Vec<String>>,
}

fn error(token: &str, problem: &str) -> SyntaxError {
    SyntaxError { token: token.chars().take(64).collect(), problem: problem.to_owned() }
}

impl Plain {
    pub fn parse(&self) -> Result<Command, SyntaxError> {
        match &Script::statements(&self.command).take(2).collect::<Vec<_>>()[..] {
            [statement] => mqsc::parse(&statement.text),
            [_, second] => Err(error(&second.text, "a request holds one command; send each in its own")),
            _ => Err(error(&self.command, "the command is empty")),
        }
    }
}

impl Structured {
    pub fn parse(&self) -> Result<Command, SyntaxError> {
        if self.parameters.as_ref().is_some_and(|parameters| parameters.len() > MAX_PARAMETERS) {
            return Err(error("parameters", &format!("a command has at most {MAX_PARAMETERS}")));
        }
        let mut words = vec![keyword(&self.command)?, keyword(&self.qualifier)?];
        if let Some(name) = self.name.as_deref().filter(|name| !name.is_empty()) {
            words[1] += &format!("({})", quote(name));
        }
        for (name, value) in self.parameters.iter().flatten() {
            words.push(parameter(keyword(name)?, value)?);
        }
        for name in self.response_parameters.iter().flatten() {
            words.push(keyword(name)?);
        }
        mqsc::parse(&words.join(" "))
    }

    /// pymqrest refuses a response with an attribute that it does not know, so those are shown only by name.
    pub(super) fn shows(&self, attribute: &Attribute) -> bool {
        let is_topic_telemetry = attribute.mqsc.starts_with("OTEL") && attribute.applies_to(ObjectType::Topic);
        !(attribute.is_extension() || is_topic_telemetry)
            || self.response_parameters.iter().flatten().any(|name| name.eq_ignore_ascii_case(attribute.mqsc))
    }
}

/// Only letters and digits pass, so a keyword cannot bring other parameters with it.
fn keyword(text: &str) -> Result<String, SyntaxError> {
    let is_word = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_word.then(|| text.to_ascii_uppercase()).ok_or_else(|| error(text, "a keyword has only letters and digits"))
}

/// Text keeps its case and stays one value, whatever it holds.
fn quote(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

fn attributes() -> impl Iterator<Item = &'static Attribute> {
    ObjectType::ALL.iter().flat_map(|object_type| object_type.family().attributes())
}

fn takes_no_value(keyword: &str) -> bool {
    let is_word = |kind| matches!(kind, Kind::Keyword(words) if words.iter().any(|(word, _)| *word == keyword));
    SWITCHES.contains(&keyword.strip_prefix("NO").unwrap_or(keyword))
        || WORDS.contains(&keyword)
        || attributes().any(|attribute| is_word(attribute.kind))
}

/// Whether the keyword's value is a word and never text, so that its case does not matter.
fn takes_word(keyword: &str) -> bool {
    let mut named = attributes().filter(|attribute| attribute.mqsc == keyword).peekable();
    named.peek().is_some() && named.all(|attribute| matches!(attribute.kind, Kind::Choice(_)))
}

fn parameter(keyword: String, value: &Value) -> Result<String, SyntaxError> {
    let scalar = |value: &Value| match value {
        Value::String(word) if takes_word(&keyword) => Ok(quote(&word.to_ascii_uppercase())),
        Value::String(text) => Ok(quote(text)),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err(error(&keyword, "a value is a string, a number, or an array of them")),
    };
    if takes_no_value(&keyword) {
        return match value.as_str().map(str::to_ascii_lowercase).as_deref() {
            Some("yes") => Ok(keyword),
            Some("no") if WORDS.contains(&keyword.as_str()) => Ok(String::new()),
            Some("no") => Ok(keyword.strip_prefix("NO").map_or_else(|| format!("NO{keyword}"), str::to_owned)),
            _ => Err(error(&keyword, "it takes \"yes\" or \"no\"")),
        };
    }
    let values = match value {
        Value::String(condition) if keyword == "WHERE" => filter(condition)?,
        Value::Array(items) if items.is_empty() => quote(""),
        Value::Array(items) => items.iter().map(scalar).collect::<Result<Vec<_>, _>>()?.join(","),
        other => scalar(other)?,
    };
    Ok(format!("{keyword}({values})"))
}

fn filter(condition: &str) -> Result<String, SyntaxError> {
    let split = |text| str::split_once(str::trim(text), char::is_whitespace);
    let parts = split(condition).and_then(|(attribute, rest)| Some((attribute, split(rest)?)));
    let (attribute, (operator, value)) =
        parts.ok_or_else(|| error(condition, "a filter is an attribute, an operator and a value"))?;
    let quoted = value.trim().strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    let value = quoted.map_or_else(|| value.trim().to_owned(), |inner| inner.replace("''", "'"));
    Ok(format!("{} {} {}", keyword(attribute)?, keyword(operator)?, quote(&value)))
}

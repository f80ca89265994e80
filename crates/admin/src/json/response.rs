//! Writes a response: one entry for each object that was displayed, or else one for the command.

use model::{Attribute, Displayed, Done, Kind, Response, Value};
use mqi::Completion;
use serde::Serialize;

use super::{COMMAND_FAILED, Structured};
use crate::mqsc::{self, SyntaxError};

type Parameters = serde_json::Map<String, serde_json::Value>;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    completion_code: i32,
    reason_code: i32,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Content {
    Text([String; 1]),
    Message(Vec<String>),
    Parameters(Parameters),
}

/// Entries are written one at a time, so that a long list is never held as a tree.
fn envelope(reason: i32, contents: impl Iterator<Item = Content>) -> Vec<u8> {
    let (completion, overall) = if reason == 0 { (Completion::Ok, 0) } else { (Completion::Failed, COMMAND_FAILED) };
    let (completion_code, mut body) = (completion as i32, br#"{"commandResponse":["#.to_vec());
    for (index, content) in contents.enumerate() {
        body.extend((index > 0).then_some(b','));
        let entry = Entry { completion_code, reason_code: reason, content };
        serde_json::to_writer(&mut body, &entry).expect("every key is a string");
    }
    body.extend(format!(r#"],"overallCompletionCode":{completion_code},"overallReasonCode":{overall}}}"#).bytes());
    body
}

fn reason_of(response: &Response) -> i32 {
    response.as_ref().map_or_else(|failure| failure.reason.0, |_| 0)
}

/// IBM sends what `runmqsc` would print as one line.
fn text(printed: &str) -> Content {
    Content::Text([printed.replace('\n', "")])
}

/// For `runCommand`.
pub fn print_text(response: Response) -> Vec<u8> {
    let print_one = |object| text(&mqsc::print_response(&Ok(Done::Displayed(vec![object]))));
    match response {
        Ok(Done::Displayed(objects)) => envelope(0, objects.into_iter().map(print_one)),
        other => envelope(reason_of(&other), [text(&mqsc::print_response(&other))].into_iter()),
    }
}

pub fn print_syntax_error(error: &SyntaxError) -> Vec<u8> {
    envelope(COMMAND_FAILED, [text(&mqsc::print_syntax_error(1, error))].into_iter())
}

/// For `runCommandJSON`.
pub fn print_parameters(request: &Structured, response: Response) -> Vec<u8> {
    let print_one = |mut object: Displayed| {
        object.values.retain(|(attribute, _)| request.shows(attribute));
        Content::Parameters(parameters(&object))
    };
    match response {
        Ok(Done::Displayed(objects)) => envelope(0, objects.into_iter().map(print_one)),
        other => {
            let lines = mqsc::print_response(&other).lines().map(|line| line.trim().to_owned()).collect();
            envelope(reason_of(&other), [Content::Message(lines)].into_iter())
        }
    }
}

/// An object's attributes, under their MQSC names in lower case.
pub fn parameters(object: &Displayed) -> Parameters {
    let pair =
        |(attribute, value): &(&Attribute, Value)| (attribute.mqsc.to_lowercase(), print_value(attribute, value));
    object.values.iter().map(pair).collect()
}

fn print_number(kind: Kind, number: i32) -> serde_json::Value {
    match (kind, kind.word(number)) {
        (Kind::Keyword(_), Some(word)) => if word.starts_with("NO") { "NO" } else { "YES" }.into(),
        (_, Some(word)) => word.into(),
        (_, None) => number.into(),
    }
}

fn print_value(attribute: &Attribute, value: &Value) -> serde_json::Value {
    match value {
        Value::Integer(number) => print_number(attribute.kind, *number),
        Value::Integers(numbers) => numbers.iter().map(|number| print_number(attribute.kind, *number)).collect(),
        Value::Text(text) => text.as_str().into(),
        Value::Texts(texts) => texts.as_slice().into(),
        Value::Bytes(bytes) => hex::encode_upper(bytes).into(),
        Value::Names(names) => names.iter().map(|name| name.to_text()).collect(),
    }
}

//! A message's descriptor, headers and text, as JSON.

use std::collections::BTreeSet;

use ccsid::Charset;
use mqi::call::QueueAddress;
use mqi::codec::ByteOrder;
use mqi::descriptor::format;
use mqi::headers::{DeadLetter, Header, Payload, Transmission, find_payload, headers};
use mqi::{Id, Message, MessageDescriptor, properties};
use serde_json::{Value, json};

use super::describe_reason;
use super::reader::Key;

const PREVIEW_BYTES: usize = 160;
/// Past these, headers and properties are left to be read as bytes.
const MAX_HEADERS: usize = 64;
const MAX_HEADER_BYTES: usize = 1 << 20;
const MAX_FOLDER_NAMES: usize = 64;

pub(super) fn charset(ccsid: i32, encoding: i32) -> Option<Charset> {
    Charset::find(ccsid)
        .map(|charset| charset.little_endian(ByteOrder::of_encoding(encoding) == Some(ByteOrder::Little)))
}

/// A preview may end inside a character. Bytes that are no text in their character set are read as UTF-8.
pub(super) fn text(charset: Charset, bytes: &[u8]) -> String {
    let without_last = |count: usize| charset.decode(&bytes[..bytes.len().checked_sub(count)?]).ok();
    let cut = || (1..=3).find_map(without_last).map(|text| text + "\u{fffd}");
    without_last(0).or_else(cut).unwrap_or_else(|| String::from_utf8_lossy(bytes).into_owned())
}

fn payload_text(payload: Payload, bytes: &[u8]) -> String {
    match charset(payload.ccsid, payload.encoding) {
        Some(charset) => text(charset, bytes),
        None => String::from_utf8_lossy(bytes).into_owned(),
    }
}

/// Whether an id, in hexadecimal or as text, a header or the body holds `wanted`, which is in lower case.
pub(super) fn holds(message: &Message, wanted: &str) -> bool {
    let in_text = |text: &str| text.to_lowercase().contains(wanted);
    let in_bytes = |bytes: &[u8]| in_text(&String::from_utf8_lossy(bytes));
    let digits = wanted.strip_prefix("id:").unwrap_or(wanted);
    // A few digits would be found in most ids by chance.
    let in_id =
        |id: &Id| !id.is_none() && (in_bytes(&id.0) || (digits.len() >= 8 && hex::encode(id.0).contains(digits)));
    let in_ids = |it: &MessageDescriptor| [it.message_id, it.correlation_id, it.grouping.group_id].iter().any(in_id);
    let payload = find_payload(message);
    let (head, body) = message.data.split_at(payload.start);
    wanted.is_empty()
        || in_ids(&message.descriptor)
        || Transmission::unwrap(message).is_ok_and(|inner| in_ids(&inner.message.descriptor))
        || in_bytes(head)
        || in_text(&payload_text(payload, body))
}

fn fields(descriptor: &MessageDescriptor) -> Value {
    mapping::descriptor_headers(descriptor).map(|(name, value)| json!({"name": name, "value": value})).collect()
}

fn put_time(descriptor: &MessageDescriptor) -> Option<String> {
    mapping::descriptor_headers(descriptor).find(|(name, _)| *name == "MQPutDateTime").map(|(_, time)| time)
}

fn address(QueueAddress { queue, queue_manager }: QueueAddress) -> Value {
    json!({"queue": queue.to_text(), "qmgr": queue_manager.to_text()})
}

fn dead_letter(message: &Message) -> Option<Value> {
    let (DeadLetter { reason, destination, origin }, _) = DeadLetter::unwrap(message).ok()?;
    Some(json!({
        "reason": describe_reason(reason),
        "destination": address(destination),
        "application": origin.application_name.to_text(),
        "time": put_time(&MessageDescriptor { origin, ..MessageDescriptor::default() }),
    }))
}

fn transmission(message: &Message) -> Option<Value> {
    let Transmission { destination, message } = Transmission::unwrap(message).ok()?;
    Some(json!({"destination": address(destination), "descriptor": fields(&message.descriptor)}))
}

pub(super) fn summarize(key: Key, message: &Message) -> Value {
    let (descriptor, payload) = (&message.descriptor, find_payload(message));
    let body = &message.data[payload.start..];
    json!({
        "key": key.to_string(),
        "messageId": descriptor.message_id.to_string(),
        "correlationId": descriptor.correlation_id.to_string(),
        "putTime": put_time(descriptor),
        "user": descriptor.identity.user.to_text(),
        "application": descriptor.origin.application_name.to_text(),
        "priority": descriptor.priority,
        "isPersistent": descriptor.is_persistent(),
        "backoutCount": descriptor.backout_count,
        "format": payload.format.to_text(),
        "length": body.len(),
        "preview": payload_text(payload, &body[..body.len().min(PREVIEW_BYTES)]),
        "deadLetter": dead_letter(message),
        "destination": Transmission::unwrap(message).ok().map(|inner| address(inner.destination)),
    })
}

fn form(payload: Payload, length: usize) -> Value {
    json!({"format": payload.format.to_text(), "ccsid": payload.ccsid, "encoding": payload.encoding, "length": length})
}

fn describe_header(message: &Message, header: &Header) -> Value {
    let mut rest = Message { descriptor: message.descriptor.clone(), data: message.data.slice(header.form.start..) };
    header.form.describe(&mut rest.descriptor);
    let mut described = form(header.form, header.bytes.len());
    match header.form.format {
        format::DEAD_LETTER => described["deadLetter"] = dead_letter(&rest).into(),
        format::TRANSMISSION => described["transmission"] = transmission(&rest).into(),
        format::RFH2 => described["folders"] = properties::folders(header).into_iter().map(|(_, xml)| xml).collect(),
        _ => {}
    }
    described
}

pub(super) fn describe(message: &Message) -> Value {
    let payload = find_payload(message);
    let is_decoded = payload.start <= MAX_HEADER_BYTES && headers(message).count() <= MAX_HEADERS;
    let chain = || headers(message).take_while(|_| is_decoded);
    let folders: BTreeSet<_> = chain().flat_map(|header| properties::folders(&header)).map(|(name, _)| name).collect();
    let mut listed = Vec::new();
    for folder in folders.iter().take(MAX_FOLDER_NAMES) {
        let found = properties::list(message, folder, MAX_HEADER_BYTES).into_iter().flatten();
        listed
            .extend(found.map(|it| json!({"folder": folder, "name": it.name, "type": it.data_type, "value": it.text})));
    }
    json!({
        "descriptor": fields(&message.descriptor),
        "headersAreDecoded": is_decoded,
        "headers": chain().map(|header| describe_header(message, &header)).collect::<Value>(),
        "properties": listed,
        "body": form(payload, message.data.len() - payload.start),
    })
}

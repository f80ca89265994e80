//! A message to and from an HTTP body with `ibm-mq-md-*` headers, laid out as IBM's JMS client lays out a TextMessage.

use ::ccsid::Charset;
use bytes::Bytes;
use hyper::StatusCode;
use hyper::header::HeaderValue;
use mqi::codec::ByteOrder;
use mqi::descriptor::{EXPIRY_UNLIMITED, PRIORITY_AS_QUEUE_DEFAULT, ccsid, format, message_type, persistence};
use mqi::headers::{Payload, headers};
use mqi::properties::{self, Property, Value};
use mqi::{Id, MAX_PRIORITY, Message, MessageDescriptor, ObjectName};

use super::error::Error;
use super::request::{Request, Version};
use super::{MAX_HEADER_BYTES, Response, content, user_properties};

const PREFIX: &str = "ibm-mq-md-";
const MESSAGE_ID: &str = "ibm-mq-md-messageid";
const CORRELATION_ID: &str = "ibm-mq-md-correlationid";
const EXPIRY: &str = "ibm-mq-md-expiry";
const PERSISTENCE: &str = "ibm-mq-md-persistence";
const PRIORITY: &str = "ibm-mq-md-priority";
const REPLY_TO: &str = "ibm-mq-md-replyto";
const USER_PROPERTIES: &str = "ibm-mq-usr";
const SETTABLE: [&str; 5] = [CORRELATION_ID, EXPIRY, PERSISTENCE, PRIORITY, REPLY_TO];

const DEFAULT_PRIORITY: i32 = 4;
const MAX_EXPIRY_MS: u64 = 99_999_999_900;
const MAX_CORRELATION_CHARACTERS: usize = 256;
pub(super) const HEX_ID: &str = "Give 48 hexadecimal digits.";

pub(super) fn parse_id(text: &str) -> Option<Id> {
    let mut id = Id::NONE;
    hex::decode_to_slice(text.strip_prefix("ID:").unwrap_or(text), &mut id.0).ok().map(|()| id)
}

fn print_id(id: Id, version: Version) -> String {
    format!("{}{}", if version == Version::V3 { "ID:" } else { "" }, hex::encode(id.0))
}

pub(super) struct Correlation {
    pub id: Id,
    /// An application's own id, which starts `id`.
    pub text: Option<String>,
}

impl Correlation {
    /// The error is the remedy.
    pub fn parse(text: &str, version: Version) -> Result<Correlation, &'static str> {
        if version != Version::V3 || text.starts_with("ID:") {
            return parse_id(text).map(|id| Correlation { id, text: None }).ok_or(HEX_ID);
        }
        if text.trim().is_empty() || text.chars().count() > MAX_CORRELATION_CHARACTERS || text.contains('\0') {
            return Err("Give ID: and 48 hexadecimal digits, or a text of 1 to 256 characters.");
        }
        Ok(Correlation { id: Id::from_bytes(text.as_bytes()), text: Some(text.to_owned()) })
    }
}

/// What a request's headers say about the message in its body.
pub(super) struct Metadata {
    descriptor: MessageDescriptor,
    correlation_text: Option<String>,
    user_properties: Vec<Property>,
}

fn read<T>(request: &Request, name: &str, parse: impl Fn(&str) -> Option<T>, remedy: &str) -> Result<Option<T>, Error> {
    request.header(name)?.map(|text| parse(text).ok_or_else(|| Error::bad_header(name, remedy))).transpose()
}

/// In tenths of a second. Zero is no limit, as it is in JMS.
fn parse_expiry(text: &str) -> Option<i32> {
    match if text.eq_ignore_ascii_case("unlimited") { 0 } else { text.parse().ok()? } {
        0 => Some(EXPIRY_UNLIMITED),
        ms @ ..=MAX_EXPIRY_MS => Some(ms.div_ceil(100) as i32),
        _ => None,
    }
}

fn parse_persistence(text: &str) -> Option<i32> {
    let words = [("persistent", persistence::PERSISTENT), ("nonPersistent", persistence::NOT_PERSISTENT)];
    words.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|(_, value)| value)
}

fn parse_priority(text: &str) -> Option<i32> {
    let number = text.parse().ok().filter(|priority| (0..=MAX_PRIORITY).contains(priority));
    number.or(text.eq_ignore_ascii_case("asDestination").then_some(PRIORITY_AS_QUEUE_DEFAULT))
}

fn parse_reply_to(text: &str) -> Option<(ObjectName, ObjectName)> {
    match text.split_once('@') {
        Some((queue, queue_manager)) => Some((queue.parse().ok()?, queue_manager.parse().ok()?)),
        None => Some((text.parse().ok()?, ObjectName::BLANK)),
    }
}

impl Metadata {
    pub fn read(request: &Request, version: Version) -> Result<Metadata, Error> {
        let mut names = request.head.headers.keys().map(|name| name.as_str());
        if let Some(name) = names.find(|name| name.starts_with(PREFIX) && !SETTABLE.contains(name)) {
            return Err(Error::bad_header(name, format!("A put takes only {}.", SETTABLE.join(", "))));
        }
        let correlation = request.header(CORRELATION_ID)?.map(|text| Correlation::parse(text, version));
        let correlation = correlation.transpose().map_err(|remedy| Error::bad_header(CORRELATION_ID, remedy))?;
        let expiry = read(request, EXPIRY, parse_expiry, "Give unlimited, or 0 to 99999999900 milliseconds.")?;
        let persistence = read(request, PERSISTENCE, parse_persistence, "Give persistent or nonPersistent.")?;
        let priority = read(request, PRIORITY, parse_priority, "Give 0 to 9, or asDestination.")?;
        let reply_to = read(request, REPLY_TO, parse_reply_to, "Give QUEUE or QUEUE@QMGR.")?;
        let (reply_to_queue, reply_to_queue_manager) = reply_to.unwrap_or_default();
        let descriptor = MessageDescriptor {
            message_type: if reply_to.is_some() { message_type::REQUEST } else { message_type::DATAGRAM },
            expiry: expiry.unwrap_or(EXPIRY_UNLIMITED),
            ccsid: ccsid::UTF_8,
            format: format::STRING,
            priority: priority.unwrap_or(DEFAULT_PRIORITY),
            persistence: persistence.unwrap_or(persistence::NOT_PERSISTENT),
            correlation_id: correlation.as_ref().map_or(Id::NONE, |correlation| correlation.id),
            reply_to_queue,
            reply_to_queue_manager,
            ..MessageDescriptor::default()
        };
        let user_properties = user_properties::parse(&request.headers(USER_PROPERTIES)?.join(","))
            .map_err(|remedy| Error::bad_header(USER_PROPERTIES, remedy))?;
        Ok(Metadata { descriptor, correlation_text: correlation.and_then(|given| given.text), user_properties })
    }

    /// Plain MQSTR, unless something needs an MQRFH2.
    pub fn into_message(self, body: Bytes) -> Message {
        let mut message = Message { descriptor: self.descriptor, data: Bytes::new() };
        if self.correlation_text.is_none() && self.user_properties.is_empty() {
            return Message { data: body, ..message };
        }
        message = properties::add(message, "mcd", &[("Msd", "jms_text")]);
        if let Some(text) = &self.correlation_text {
            message = properties::add(message, "jms", &[("Cid", text)]);
        }
        if !self.user_properties.is_empty() {
            message = properties::add_typed(message, "usr", &self.user_properties);
        }
        Message { data: [message.data, body].concat().into(), ..message }
    }
}

/// What follows the properties. Any other header is part of the content.
fn payload(message: &Message) -> Payload {
    let leading = headers(message).take_while(|header| header.form.format == format::RFH2);
    leading.last().map_or_else(|| Payload::of(&message.descriptor), |header| header.next)
}

fn text_of(message: &Message) -> Result<String, String> {
    let Payload { start, encoding, ccsid, format } = payload(message);
    match properties::find(message, "mcd", "Msd") {
        _ if format != format::STRING => Err(format!("its format is '{format}', which is not text")),
        Value::Text(domain) if ["jms_map", "jms_stream"].contains(&&*domain) => Err(format!("it is a {domain}")),
        _ => {
            let charset = Charset::find(ccsid).ok_or_else(|| format!("CCSID {ccsid} is not known"))?;
            let charset = charset.little_endian(ByteOrder::of_encoding(encoding) == Some(ByteOrder::Little));
            charset.decode(&message.data[start..]).map_err(|_| format!("its bytes are not valid in CCSID {ccsid}"))
        }
    }
}

fn correlation_of(message: &Message, version: Version) -> Option<String> {
    let id = message.descriptor.correlation_id;
    match properties::find(message, "jms", "Cid") {
        Value::Text(text) if version == Version::V3 && Correlation::parse(&text, version).is_ok() => {
            Some(text.into_owned())
        }
        _ => (!id.is_none()).then(|| print_id(id, version)),
    }
}

pub(super) fn write_header(response: &mut Response, name: &'static str, value: String) {
    let value = HeaderValue::try_from(value.replace(char::is_control, " ")).expect("only controls are refused");
    response.headers_mut().insert(name, value);
}

pub(super) fn write_message_id(response: &mut Response, id: Id, version: Version) {
    write_header(response, MESSAGE_ID, print_id(id, version));
}

pub(super) fn respond_with(message: &Message, version: Version) -> Result<Response, Error> {
    let descriptor = &message.descriptor;
    let unsupported = |problem| {
        let cause = format!("Message {} cannot be sent: {problem}.", print_id(descriptor.message_id, version));
        let remedy = "It is still on the queue. Get it with an MQ client, or ask for another by its messageId.";
        Error::new(StatusCode::NOT_IMPLEMENTED, cause, remedy).with_id("MQWB0309E")
    };
    let (text, is_v3) = (text_of(message).map_err(unsupported)?, version == Version::V3);
    let too_many = || unsupported(format!("its properties have more than {MAX_HEADER_BYTES} bytes"));
    let user_properties = is_v3.then(|| properties::list(message, "usr", MAX_HEADER_BYTES).ok_or_else(too_many));
    let user_properties = user_properties.transpose()?.map(user_properties::print);
    let expiry = match descriptor.expiry {
        EXPIRY_UNLIMITED => "unlimited".to_owned(),
        tenths => (i64::from(tenths) * 100).to_string(),
    };
    let reply_to = format!("{}@{}", descriptor.reply_to_queue, descriptor.reply_to_queue_manager);
    let headers = [
        (MESSAGE_ID, Some(print_id(descriptor.message_id, version))),
        (CORRELATION_ID, correlation_of(message, version)),
        (EXPIRY, Some(expiry)),
        (PERSISTENCE, Some(if descriptor.is_persistent() { "persistent" } else { "nonPersistent" }.to_owned())),
        (REPLY_TO, (!descriptor.reply_to_queue.is_blank()).then(|| reply_to.trim_end_matches('@').to_owned())),
        (PRIORITY, is_v3.then(|| descriptor.priority.to_string())),
        (USER_PROPERTIES, user_properties.filter(|list| !list.is_empty())),
    ];
    let mut response = content("text/plain;charset=utf-8", text);
    for (name, value) in headers {
        value.into_iter().for_each(|value| write_header(&mut response, name, value));
    }
    Ok(response)
}

/// One entry of a message list.
pub(super) fn summarize(message: &Message, version: Version) -> serde_json::Value {
    let (id, format) = (print_id(message.descriptor.message_id, version), payload(message).format.to_text());
    let mut summary = serde_json::json!({"messageId": id, "format": format});
    if let Some(correlation) = correlation_of(message, version) {
        summary["correlationId"] = correlation.into();
    }
    summary
}

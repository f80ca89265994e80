//! The messaging API. Each request is one short connection to the queue manager.

use hyper::StatusCode;
use mqi::call::{Answer, Call, Get, Got, ObjectDescriptor, Open, Put, PutTarget, Selection, object_type};
use mqi::descriptor::message_type;
use mqi::{GetOptions, Id, MAX_MESSAGE_BYTES, MatchOptions, ObjectName, OpenOptions, PutOptions, Reason, Refusal};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::access::User;
use super::error::Error;
use super::metadata::{self, Correlation, Metadata};
use super::request::{Request, Version};
use super::{Response, Site, empty, json};
use crate::local::LocalConnection;

const TEXT_TYPES: &[&str] = &["text/plain", "text/html", "text/xml", "application/json", "application/xml"];
const REPLY_ADDRESS: &str = "quaymaster-reply-address";
const RELIABILITY: &str = "quaymaster-reliability";
/// What is encoded in a reply address, so that it can go straight into a URL.
const IN_SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'_').remove(b'-').remove(b'@');
/// The most messages in one list.
const MAX_LISTED: i32 = 100_000;

pub(super) struct Messaging<'a> {
    pub site: &'a Site,
    pub user: User,
    pub version: Version,
}

/// A queue that is open for input or browsing, and the messages that are wanted from it.
struct Reader {
    connection: LocalConnection,
    get: Get,
}

impl Reader {
    async fn next(&mut self, options: GetOptions) -> Result<Option<Box<Got>>, Reason> {
        let get = Get { options: self.get.options | options, ..self.get.clone() };
        match self.connection.answer(Call::Get(vec![get])).await {
            Ok(Answer::Got(got)) => Ok(Some(got)),
            Ok(_) | Err(Reason::NO_MSG_AVAILABLE) => Ok(None),
            Err(reason) => Err(reason),
        }
    }
}

fn queue(name: &str) -> Result<ObjectDescriptor, Error> {
    let invalid =
        |Refusal { why, .. }| Error::bad_request(format!("The queue's name is not valid: {why}."), "Correct the URL.");
    let as_address = |_| bus::Address::parse(name).map(|_| ObjectDescriptor::at(name)).map_err(invalid);
    ObjectName::parse_name(name).map(ObjectDescriptor::queue).or_else(as_address)
}

/// A put with what the headers that IBM MQ lacks say about it.
fn bus_settings(request: &Request) -> Result<Put, Error> {
    let mut put = Put::default();
    if let Some(text) = request.header(REPLY_ADDRESS)? {
        let address = percent_decode_str(text).decode_utf8().ok().filter(|text| bus::Address::parse(text).is_ok());
        let invalid =
            || Error::bad_header(REPLY_ADDRESS, "Give a queue or a bus address, percent-encoded as in a URL.");
        put.reply_address = address.ok_or_else(invalid)?.into_owned();
    }
    let invalid = |error| Error::bad_header(RELIABILITY, format!("Correct it: {error}."));
    put.reliability = request.header(RELIABILITY)?.map(str::parse).transpose().map_err(invalid)?;
    Ok(put)
}

fn respond_with(got: &Got, version: Version) -> Result<Response, Error> {
    let mut response = metadata::respond_with(&got.message, version)?;
    if let Some(address) = &got.reply_address {
        metadata::write_header(&mut response, REPLY_ADDRESS, utf8_percent_encode(address, IN_SEGMENT).to_string());
    }
    Ok(response)
}

fn number(name: &str, value: Option<String>, max: i32) -> Result<Option<i32>, Error> {
    let parse = |value: String| value.parse().ok().filter(|number| (0..=max).contains(number));
    value.map(|value| parse(value).ok_or_else(|| bad_parameter(name, format!("Give 0 to {max}.")))).transpose()
}

fn bad_parameter(name: &str, remedy: String) -> Error {
    Error::bad_request(format!("The query parameter '{name}' is not valid."), remedy)
}

impl Messaging<'_> {
    async fn connect(&self, request: &Request) -> Result<LocalConnection, Reason> {
        self.user.connect(&self.site.hub, request, "REST messaging").await
    }

    pub async fn put(&self, request: &mut Request, name: &str) -> Result<Response, Error> {
        self.send(request, queue(name)?).await
    }

    pub async fn publish(&self, request: &mut Request, topic_string: String) -> Result<Response, Error> {
        let topic = ObjectDescriptor { object_type: object_type::TOPIC, topic_string, ..Default::default() };
        self.send(request, topic).await
    }

    async fn send(&self, request: &mut Request, object: ObjectDescriptor) -> Result<Response, Error> {
        let [] = request.query([])?;
        request.require_content_type(TEXT_TYPES)?;
        let (metadata, settings) = (Metadata::read(request, self.version)?, bus_settings(request)?);
        let body = request.body(MAX_MESSAGE_BYTES, Some(&self.site.body_budget)).await?;
        str::from_utf8(&body).map_err(|error| {
            Error::bad_request(format!("The body is not UTF-8: {error}."), "Send text. Encode binary data first.")
        })?;
        let mut message = metadata.into_message(body);
        if !settings.reply_address.is_empty() {
            message.descriptor.message_type = message_type::REQUEST;
        }
        let put = Put {
            target: PutTarget::Named(Box::new(object)),
            options: PutOptions::NO_SYNCPOINT | PutOptions::SYNC_RESPONSE | PutOptions::FAIL_IF_QUIESCING,
            message,
            ..settings
        };
        let Answer::Put(done) = self.connect(request).await?.answer(Call::Put(Box::new(put))).await? else {
            return Err(Reason::UNEXPECTED_ERROR.into());
        };
        let mut response = empty(StatusCode::CREATED);
        metadata::write_message_id(&mut response, done.descriptor.message_id, self.version);
        Ok(response)
    }

    async fn open(
        &self,
        request: &Request,
        name: &str,
        options: OpenOptions,
        [message_id, correlation_id]: [Option<String>; 2],
    ) -> Result<Reader, Error> {
        let (mut object, mut selection) = (queue(name)?, Selection::default());
        if let Some(text) = message_id {
            let invalid = || bad_parameter("messageId", metadata::HEX_ID.to_owned());
            selection.message_id = metadata::parse_id(&text).ok_or_else(invalid)?;
            selection.options |= MatchOptions::MSG_ID;
        }
        if let Some(text) = correlation_id {
            let correlation = Correlation::parse(&text, self.version);
            let correlation = correlation.map_err(|remedy| bad_parameter("correlationId", remedy.to_owned()))?;
            selection.correlation_id = correlation.id;
            selection.options |= MatchOptions::CORREL_ID;
            // CorrelId holds only the start of a long text. The selector tells apart those that start alike.
            if let Some(text) = correlation.text.filter(|text| text.len() >= size_of::<Id>()) {
                let quoted = text.replace('\'', "''");
                object.selector = match text.len() == size_of::<Id>() {
                    true => format!("jms.Cid IS NULL OR jms.Cid = '{quoted}'"),
                    false => format!("jms.Cid = '{quoted}'"),
                };
            }
        }
        let mut connection = self.connect(request).await?;
        let open = Open { object, options: options | OpenOptions::FAIL_IF_QUIESCING };
        let Answer::Opened(opened) = connection.answer(Call::Open(Box::new(open))).await? else {
            return Err(Reason::UNEXPECTED_ERROR.into());
        };
        let options = GetOptions::PROPERTIES_FORCE_MQRFH2 | GetOptions::FAIL_IF_QUIESCING;
        let get = Get {
            handle: opened.handle,
            options,
            selection,
            buffer_length: usize::MAX,
            names_reply_address: true,
            ..Get::default()
        };
        Ok(Reader { connection, get })
    }

    pub async fn browse(&self, request: &Request, name: &str) -> Result<Response, Error> {
        let ids = request.query(["messageId", "correlationId"])?;
        match self.open(request, name, OpenOptions::BROWSE, ids).await?.next(GetOptions::BROWSE_FIRST).await? {
            Some(got) => respond_with(&got, self.version),
            None => Ok(empty(StatusCode::NO_CONTENT)),
        }
    }

    /// Under syncpoint, so that a message that cannot be sent as text stays on the queue.
    pub async fn get(&self, request: &Request, name: &str) -> Result<Response, Error> {
        let [message_id, correlation_id, wait] = request.query(["messageId", "correlationId", "wait"])?;
        let wait_ms = number("wait", wait, i32::MAX)?.unwrap_or(0);
        let mut reader = self.open(request, name, OpenOptions::INPUT_AS_Q_DEF, [message_id, correlation_id]).await?;
        reader.get.wait_ms = wait_ms;
        let Some(got) = reader.next(GetOptions::WAIT | GetOptions::SYNCPOINT).await? else {
            return Ok(empty(StatusCode::NO_CONTENT));
        };
        let response = respond_with(&got, self.version);
        let reply = reader.connection.call(if response.is_ok() { Call::Commit } else { Call::Backout }).await;
        if reply.reason == Reason::NONE { response } else { Err(reply.reason.into()) }
    }

    pub async fn list(&self, request: &Request, name: &str) -> Result<Response, Error> {
        let [message_id, correlation_id, limit] = request.query(["messageId", "correlationId", "limit"])?;
        let limit = number("limit", limit, i32::MAX)?.unwrap_or(i32::MAX);
        let mut reader = self.open(request, name, OpenOptions::BROWSE, [message_id, correlation_id]).await?;
        let mut body = br#"{"messages":["#.to_vec();
        for count in 0..limit {
            let message = match reader.next(GetOptions::BROWSE_NEXT).await {
                Ok(Some(got)) => got.message,
                // IBM lists nothing for a queue with GET(DISABLED).
                Ok(None) | Err(Reason::GET_INHIBITED) => break,
                Err(reason) => return Err(reason.into()),
            };
            if count == MAX_LISTED {
                let cause = format!("The list would have more than {MAX_LISTED} messages.");
                return Err(Error::bad_request(cause, format!("Give a limit of at most {MAX_LISTED}.")));
            }
            body.extend((count > 0).then_some(b','));
            body.extend(metadata::summarize(&message, self.version).to_string().bytes());
        }
        body.extend(b"]}");
        Ok(json(body))
    }
}

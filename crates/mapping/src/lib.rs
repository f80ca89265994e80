//! Turns an MQ request into a document for the user's logic, and the logic's answer into an MQ reply.
//!
//! A [`Mapping`] is checked once, when it is made from its configuration. It does no I/O.

mod config;
mod copybook;
mod descriptor;
mod document;
mod error;
mod folder;
mod form;
mod keyword;
mod reply;
mod request;
mod rfh2;
mod schema;
mod structure;

use std::io;
use std::path::Path;

use mqi::{Message, MessageDescriptor};

pub use config::{
    Constant, Endianness, FieldConfig, FieldType, FolderFormat, OutputMode, ReplyConfig, ReplyTextType, RequestConfig,
    RequestTextType, Rfh2Config, SignPosition,
};
pub use descriptor::Context;
pub use error::{ConfigError, MappingError};

use crate::reply::ReplyMapping;
use crate::request::RequestMapping;

/// The longest answer: room for the longest message in Base64, with its markup.
pub const MAX_ANSWER_BYTES: usize = 2 * mqi::MAX_MESSAGE_BYTES;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    Text,
    Xml,
    Json,
}

impl Syntax {
    pub fn media_type(self) -> &'static str {
        match self {
            Syntax::Text => "text/plain; charset=utf-8",
            Syntax::Xml => "application/xml",
            Syntax::Json => "application/json",
        }
    }
}

/// A request as the user's logic sees it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Document {
    pub text: String,
    pub syntax: Syntax,
    /// The chosen MQMD headers, when the text has no place for them. Values hold no control characters.
    pub properties: Vec<(String, String)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    pub message: Message,
    /// The context fields that the put must keep.
    pub context: Context,
    /// The MQMD headers that the configuration or the answer set, such as `MQPriority`.
    pub headers: Vec<&'static str>,
}

impl Reply {
    /// The MQMD headers that were set, and those that say how to read the data, with their values.
    pub fn telling_headers(&self) -> impl Iterator<Item = (&'static str, String)> {
        let content = [descriptor::ENCODING, descriptor::CHARACTER_SET, descriptor::FORMAT];
        descriptor_headers(&self.message.descriptor)
            .filter(move |(name, _)| content.contains(name) || self.headers.contains(name))
    }
}

#[derive(Debug)]
pub struct Mapping {
    request: RequestMapping,
    reply: ReplyMapping,
}

impl Mapping {
    /// `read` supplies the copybooks that the configuration names.
    pub fn new(
        request: &RequestConfig,
        reply: &ReplyConfig,
        read: impl Fn(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Mapping, ConfigError> {
        let in_table = |table| move |problem| ConfigError { table, problem };
        let namespace = reply.namespace.as_ref().or(request.namespace.as_ref());
        Ok(Mapping {
            request: RequestMapping::new(request, &read).map_err(in_table("request"))?,
            reply: ReplyMapping::new(reply, namespace, &read).map_err(in_table("reply"))?,
        })
    }

    /// `request` must be unconverted, with its properties in MQRFH2 headers.
    pub fn decode(&self, request: &Message) -> Result<Document, MappingError> {
        self.request.decode(request)
    }

    /// Sets the Format, Encoding and CCSID of `descriptor`, then the configured headers, then the answer's own.
    pub fn encode(
        &self,
        answer: &[u8],
        request: Option<&Message>,
        descriptor: MessageDescriptor,
    ) -> Result<Reply, MappingError> {
        let form = request.map(|request| self.request.form_of(request)).unwrap_or_default();
        self.reply.encode(answer, request, form, descriptor)
    }

    pub fn answer_syntax(&self) -> Syntax {
        self.reply.syntax
    }

    /// The XSD of the documents that `decode` gives, if they are XML.
    pub fn request_schema(&self) -> Option<String> {
        (self.request.syntax == Syntax::Xml).then(|| schema::of_request(&self.request))
    }

    /// The XSD of the answers that `encode` takes, if they are XML.
    pub fn reply_schema(&self) -> Option<String> {
        (self.reply.syntax == Syntax::Xml).then(|| schema::of_reply(&self.reply))
    }
}

/// Every header of a descriptor, by the name and in the text that documents use.
pub fn descriptor_headers(descriptor: &MessageDescriptor) -> impl Iterator<Item = (&'static str, String)> {
    descriptor::HEADERS.iter().map(|header| (header.name, header.get(descriptor).into_text()))
}

type ReadFile<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

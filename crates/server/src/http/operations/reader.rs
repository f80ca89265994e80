//! An open queue, on which a message is found again by its key.

use std::fmt;

use hyper::StatusCode;
use mqi::call::{Answer, Call, Get, Got, ObjectDescriptor, Open, Selection};
use mqi::{CloseOptions, GetOptions, Handle, Id, MatchOptions, Message, MessageToken, ObjectName, OpenOptions, Reason};

use super::{Caller, bad_parameter};
use crate::http::error::Error;
use crate::http::request::Request;
use crate::local::LocalConnection;

/// Names one message. Copies share a MsgId, and a token can come round again after a restart, so it has both.
#[derive(Debug, Clone, Copy)]
pub(super) struct Key {
    token: MessageToken,
    message_id: Id,
}

impl Key {
    pub fn of(got: &Got) -> Key {
        Key { token: got.token, message_id: got.message.descriptor.message_id }
    }

    pub fn parse(name: &str, text: &str) -> Result<Key, Error> {
        let parse = || {
            let bytes = hex::decode(text).ok()?;
            let (token, message_id) = bytes.split_first_chunk()?;
            Some(Key { token: MessageToken(*token), message_id: Id(message_id.try_into().ok()?) })
        };
        // A null token or id would match any message.
        let key = parse().filter(|key| key.token != MessageToken::default() && !key.message_id.is_none());
        key.ok_or_else(|| bad_parameter(name, "Give a key from the list of the queue's messages."))
    }

    /// In the order of their queue.
    pub fn is_after(&self, other: &Key) -> bool {
        self.token.0 > other.token.0
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", hex::encode_upper(self.token.0), self.message_id)
    }
}

pub(super) struct Reader {
    pub connection: LocalConnection,
    pub handle: Handle,
}

pub(super) fn object_name(name: &str, text: &str) -> Result<ObjectName, Error> {
    ObjectName::parse_name(text).map_err(|error| bad_parameter(name, format!("Correct it: {error}.")))
}

impl Reader {
    pub async fn open(
        caller: Caller<'_>,
        request: &Request,
        name: &str,
        options: OpenOptions,
    ) -> Result<Reader, Error> {
        let object = ObjectDescriptor::queue(object_name("queue", name)?);
        let mut connection = caller.user.connect(&caller.site.hub, request, "REST operations").await?;
        let open = Open { object, options: options | OpenOptions::FAIL_IF_QUIESCING };
        match connection.answer(Call::Open(Box::new(open))).await? {
            Answer::Opened(opened) if opened.dynamic_queue.is_some() => {
                // Opening a model has made a queue, which may be permanent.
                connection.answer(Call::Close { handle: opened.handle, options: CloseOptions::DELETE }).await?;
                Err(bad_parameter("queue", "Name a local queue. A model queue holds no messages."))
            }
            Answer::Opened(opened) => Ok(Reader { connection, handle: opened.handle }),
            _ => Err(Reason::UNEXPECTED_ERROR.into()),
        }
    }

    /// Whole and unconverted. Without a key, any message will do.
    pub async fn get(&mut self, options: GetOptions, key: Option<Key>) -> Result<Option<Box<Got>>, Reason> {
        let selection = key.map_or_else(Selection::default, |Key { token, message_id }| {
            let options = MatchOptions::MSG_TOKEN | MatchOptions::MSG_ID;
            Selection { options, token, message_id, ..Selection::default() }
        });
        let options = options | GetOptions::PROPERTIES_FORCE_MQRFH2 | GetOptions::FAIL_IF_QUIESCING;
        let get = Get { handle: self.handle, options, selection, buffer_length: usize::MAX, ..Get::default() };
        match self.connection.answer(Call::Get(vec![get])).await {
            Ok(Answer::Got(got)) => Ok(Some(got)),
            Ok(_) | Err(Reason::NO_MSG_AVAILABLE) => Ok(None),
            Err(reason) => Err(reason),
        }
    }

    /// A commit that ends with a warning has backed the work out.
    pub async fn commit(&mut self) -> Result<(), Reason> {
        let reason = self.connection.call(Call::Commit).await.reason;
        if reason == Reason::NONE { Ok(()) } else { Err(reason) }
    }
}

pub(super) async fn browse_one(
    caller: Caller<'_>,
    request: &Request,
    queue: &str,
    key: &str,
) -> Result<Message, Error> {
    let key = Key::parse("key", key)?;
    let mut reader = Reader::open(caller, request, queue, OpenOptions::BROWSE).await?;
    let gone = || {
        Error::new(StatusCode::NOT_FOUND, "The message is no longer on the queue.", "List the queue again.")
            .with_reason(Reason::NO_MSG_AVAILABLE)
    };
    Ok(reader.get(GetOptions::BROWSE_FIRST, Some(key)).await?.ok_or_else(gone)?.message)
}

//! A message, and the fields of its descriptor.

use std::time::Duration;

use ::ccsid::Charset;
use mqi::call::QueueAddress;
use mqi::codec::ByteOrder;
use mqi::descriptor::{EXPIRY_UNLIMITED, ccsid, format, message_type, persistence};
use mqi::headers::{Payload, find_payload};
use mqi::{Id, MessageDescriptor, Reason, Report};

use crate::error::parse_name;
use crate::{Destination, Error};

/// About three years.
const MAX_EXPIRY_TENTHS: u128 = 999_999_999;

/// A message. Its persistence and priority are the queue's defaults unless they are set. Clones share their data.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message(pub(crate) mqi::Message);

impl From<mqi::Message> for Message {
    fn from(message: mqi::Message) -> Message {
        Message(message)
    }
}

/// For the fields of the descriptor that have no method here.
impl From<Message> for mqi::Message {
    fn from(message: Message) -> mqi::Message {
        message.0
    }
}

impl Message {
    /// Text in UTF-8: format `MQSTR` and CCSID 1208.
    pub fn text(text: impl Into<String>) -> Message {
        let descriptor = MessageDescriptor { format: format::STRING, ccsid: ccsid::UTF_8, ..Default::default() };
        Message(mqi::Message { descriptor, data: text.into().into() })
    }

    /// Bytes with no format, which are never converted.
    pub fn bytes(data: impl Into<Vec<u8>>) -> Message {
        Message(mqi::Message { descriptor: MessageDescriptor::default(), data: data.into().into() })
    }

    /// Sets whether it survives a restart of the queue manager.
    #[must_use]
    pub fn with_persistence(mut self, is_persistent: bool) -> Message {
        self.0.descriptor.persistence =
            if is_persistent { persistence::PERSISTENT } else { persistence::NOT_PERSISTENT };
        self
    }

    /// Sets its priority, from 0 to 9. Higher priorities are got first.
    #[must_use]
    pub fn with_priority(mut self, priority: u8) -> Message {
        self.0.descriptor.priority = priority.into();
        self
    }

    /// It is discarded unless it is got within `lifetime`, which is rounded up to a tenth of a second.
    /// More than three years, such as [`Duration::MAX`], is for ever.
    #[must_use]
    pub fn with_expiry(mut self, lifetime: Duration) -> Message {
        let tenths = lifetime.as_millis().div_ceil(100).max(1);
        self.0.descriptor.expiry = if tenths <= MAX_EXPIRY_TENTHS { tenths as i32 } else { EXPIRY_UNLIMITED };
        self
    }

    /// Makes it the reply to `request`, with the same priority and persistence. Its CorrelId is the request's MsgId, or
    /// the request's CorrelId if that asks for it. Put it to [`Message::reply_destination`].
    #[must_use]
    pub fn in_reply_to(mut self, request: &Message) -> Message {
        let (own, asked) = (&mut self.0.descriptor, &request.0.descriptor);
        (own.message_type, own.priority, own.persistence) = (message_type::REPLY, asked.priority, asked.persistence);
        own.correlation_id =
            if asked.report.contains(Report::PASS_CORREL_ID) { asked.correlation_id } else { asked.message_id };
        self
    }

    /// Sets its CorrelId. A reply usually carries the MsgId of its request.
    #[must_use]
    pub fn with_correlation_id(mut self, id: [u8; 24]) -> Message {
        self.0.descriptor.correlation_id = Id(id);
        self
    }

    /// Names the queue for replies. It fails if `queue` is not a valid name.
    pub fn with_reply_to(mut self, queue: &str) -> Result<Message, Error> {
        self.0.descriptor.reply_to_queue = parse_name(queue, "queue", Reason::OBJECT_NAME_ERROR)?;
        self.0.descriptor.reply_to_queue_manager = mqi::ObjectName::BLANK;
        Ok(self)
    }

    /// The data, with any headers that [`Message::format`] announces.
    pub fn data(&self) -> &[u8] {
        &self.0.data
    }

    /// The data behind MQ's own headers, such as the one that holds properties.
    pub fn body(&self) -> &[u8] {
        &self.0.data[find_payload(&self.0).start..]
    }

    /// The body as text, from whatever character set it is in. It fails if that is unknown, or is not the body's.
    pub fn to_text(&self) -> Result<String, Error> {
        let Payload { ccsid, encoding, .. } = find_payload(&self.0);
        let unreadable = |reason, why| Error::new(format_args!("read the body as text in CCSID {ccsid}"), reason, why);
        // Before its put, a message may still leave the character set to the connection.
        let charset = Charset::find(if ccsid == ccsid::QUEUE_MANAGER { ccsid::UTF_8 } else { ccsid })
            .ok_or_else(|| unreadable(Reason::SOURCE_CCSID_ERROR, "that CCSID is not supported; use Message::body"))?;
        let text =
            charset.little_endian(ByteOrder::of_encoding(encoding) == Some(ByteOrder::Little)).decode(self.body());
        text.map_err(|_| unreadable(Reason::NOT_CONVERTED, "it is not valid text there; use Message::body"))
    }

    /// The name of the data's format, such as `MQSTR`. It is empty for plain bytes.
    pub fn format(&self) -> String {
        self.0.descriptor.format.to_text()
    }

    /// The character set of text in the data.
    pub fn ccsid(&self) -> i32 {
        self.0.descriptor.ccsid
    }

    /// The MQ Encoding of numbers in the data.
    pub fn encoding(&self) -> i32 {
        self.0.descriptor.encoding
    }

    /// The MsgId. It is all zeros in a message that did not come from a queue.
    pub fn message_id(&self) -> [u8; 24] {
        self.0.descriptor.message_id.0
    }

    /// The CorrelId.
    pub fn correlation_id(&self) -> [u8; 24] {
        self.0.descriptor.correlation_id.0
    }

    /// The queue for replies, if it names one.
    pub fn reply_to(&self) -> Option<String> {
        Some(self.0.descriptor.reply_to_queue.to_text()).filter(|name| !name.is_empty())
    }

    /// The queue for replies, at its queue manager, if it names one.
    pub fn reply_destination(&self) -> Option<Destination> {
        let MessageDescriptor { reply_to_queue: queue, reply_to_queue_manager: queue_manager, .. } = self.0.descriptor;
        (!queue.is_blank()).then(|| QueueAddress { queue, queue_manager }.into())
    }

    /// The first 12 bytes of the name of the user who put it.
    pub fn user(&self) -> String {
        self.0.descriptor.identity.user.to_text()
    }

    /// Its priority, unless that is still left to the queue.
    pub fn priority(&self) -> Option<u8> {
        self.0.descriptor.priority.try_into().ok()
    }

    /// How long it had left to live when it was got, unless it never expires.
    pub fn expiry(&self) -> Option<Duration> {
        u64::try_from(self.0.descriptor.expiry).ok().map(|tenths| Duration::from_millis(100 * tenths))
    }

    /// Whether it is known to be persistent.
    pub fn is_persistent(&self) -> bool {
        self.0.descriptor.is_persistent()
    }

    /// How many times a get of it has been backed out.
    pub fn backout_count(&self) -> u32 {
        self.0.descriptor.backout_count.max(0) as u32
    }
}

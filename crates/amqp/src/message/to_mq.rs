//! An AMQP message as a descriptor, an MQRFH2 and data.

use std::io::Write;

use mqi::call::{Put, PutTarget};
use mqi::codec::{ByteOrder, Writer};
use mqi::descriptor::{EXPIRY_UNLIMITED, ccsid, format, message_type, persistence};
use mqi::{Id, MAX_PRIORITY, Message, MessageDescriptor, ObjectName, PutOptions, Timestamp};

use super::body::{Body, Class, Form};
use super::{NOT_PERSISTENT_OPTION, OCTET_STREAM, Sections, annotation, ids, xml};
use crate::Error;
use crate::address::{Kind, Node};
use crate::error::condition;
use crate::types::{Encoder, Item, Value};

const DEFAULT_PRIORITY: u32 = 4;
const MAX_EXPIRY_TENTHS: u64 = 999_999_999;
/// Enough for the MQRFH2 of most messages.
const USUAL_HEADER_BYTES: usize = 256;

/// Where a message has come from, and where its link leads.
pub(crate) struct Origin<'a> {
    /// Nothing on a link whose messages each name their own.
    pub target: Option<&'a (Node, mqi::Handle)>,
    pub terms: &'a mqi::amqp::Terms,
    pub publisher: &'a str,
    pub is_own_temporary: &'a dyn Fn(&str) -> bool,
    pub now: Timestamp,
}

/// The annotations that JMS knows, and the others.
#[derive(Default)]
struct Annotations<'a> {
    class: Option<Class>,
    destination: Kind,
    reply: Kind,
    delivery_time: Option<i64>,
    others: Vec<(Item<'a>, Item<'a>)>,
}

impl<'a> Annotations<'a> {
    fn read(section: &Item<'a>) -> Result<Annotations<'a>, Error> {
        let mut found = Annotations::default();
        for entry in section.entries()? {
            let (key, item) = entry?;
            match (key.value, item.value) {
                (Value::Symbol(annotation::BODY_TYPE), value) => found.class = Class::of_annotation(value),
                (Value::Symbol(annotation::DESTINATION_KIND), value) => found.destination = Kind::of_annotation(value),
                (Value::Symbol(annotation::REPLY_KIND), value) => found.reply = Kind::of_annotation(value),
                (Value::Symbol(annotation::DELIVERY_TIME), Value::Long(ms) | Value::Timestamp(ms)) => {
                    found.delivery_time = Some(ms);
                }
                _ => keep(&mut found.others, (key, item))?,
            }
        }
        Ok(found)
    }
}

fn keep<'a>(entries: &mut Vec<(Item<'a>, Item<'a>)>, entry: (Item<'a>, Item<'a>)) -> Result<(), Error> {
    const MAX_ENTRIES: usize = 10_000;
    if entries.len() == MAX_ENTRIES {
        let why = format!("a message has more than {MAX_ENTRIES} annotations, or properties that JMS cannot have");
        return Err(Error::new(condition::LIMIT, why));
    }
    entries.push(entry);
    Ok(())
}

/// An MQRFH2 that is being written. A folder with nothing in it is left out.
struct Header(Vec<u8>);

impl Header {
    fn new(class: Class, room: usize) -> Header {
        let mut bytes = Vec::with_capacity(room);
        let (order, content) = (ByteOrder::Big, if class.is_text() { format::STRING } else { format::NONE });
        let out = &mut Writer::new(&mut bytes, order);
        out.bytes(b"RFH ").i32(2).i32(0).i32(order.encoding()).i32(ccsid::UTF_8).text(&content);
        out.i32(0).i32(ccsid::UTF_8);
        Header(bytes)
    }

    fn folder<T>(&mut self, name: &str, attributes: &str, fill: impl FnOnce(&mut Header) -> T) -> T {
        let start = self.0.len();
        ["\0\0\0\0<", name, attributes, ">"].into_iter().for_each(|piece| self.0.extend(piece.as_bytes()));
        let (empty, outcome) = (self.0.len(), fill(self));
        if self.0.len() == empty {
            self.0.truncate(start);
            return outcome;
        }
        ["</", name, ">"].into_iter().for_each(|piece| self.0.extend(piece.as_bytes()));
        self.0.resize(self.0.len().next_multiple_of(4), b' ');
        let length = (self.0.len() - start - 4) as i32;
        Writer::new(&mut self.0, ByteOrder::Big).patch_i32(start, length);
        outcome
    }

    fn text(&mut self, name: &str, text: Option<&str>) {
        text.into_iter().for_each(|text| xml::write(&mut self.0, name, None, Value::String(text)));
    }

    /// IBM's client gives the numbers of its own folders no type.
    fn number(&mut self, name: &str, number: Option<i64>) {
        let _infallible = number.map(|number| write!(self.0, "<{name}>{number}</{name}>"));
    }

    fn encoded(&mut self, name: &str, item: Option<&Item>) {
        self.text(name, item.map(|item| hex::encode(item.encoded)).as_deref());
    }

    fn entries(&mut self, name: &str, entries: &[(Item, Item)]) {
        if entries.is_empty() {
            return;
        }
        let mut map = Vec::new();
        Encoder::new(&mut map)
            .map(|out| entries.iter().fold(out, |out, (key, value)| out.encoded(key.encoded).encoded(value.encoded)));
        self.text(name, Some(&hex::encode(map)));
    }

    fn followed_by(mut self, data: &[u8]) -> Vec<u8> {
        let length = self.0.len() as i32;
        Writer::new(&mut self.0, ByteOrder::Big).patch_i32(8, length);
        self.0.extend_from_slice(data);
        self.0
    }
}

/// The CorrelId, the text of `jms.Cid`, and whether those two can give the value back.
fn correlate(value: Value) -> (Id, Option<String>, bool) {
    let spelt = |id: Id| (id, Some(format!("ID:{}", hex::encode(id.0))), ids::is_reversible(value, &id));
    match value {
        Value::Null => (Id::NONE, None, true),
        Value::String(text) => ids::of_jms_text(text).map_or_else(
            || {
                let bytes = text.strip_prefix("ID:").and_then(|digits| hex::decode(digits).ok());
                (Id::from_bytes(bytes.as_deref().unwrap_or(text.as_bytes())), Some(text.to_owned()), true)
            },
            spelt,
        ),
        // MQ's programs expect bytes as they are.
        Value::Binary(bytes) => spelt(Id::from_bytes(bytes)),
        other => ids::pack(other).map_or((Id::NONE, None, false), spelt),
    }
}

pub(crate) fn to_put(sections: &Sections, origin: &Origin) -> Result<Put, Error> {
    let [durable, priority, time_to_live] = sections.header.fields()?;
    let [
        id,
        _user,
        to,
        subject,
        reply_to,
        correlation,
        content_type,
        content_encoding,
        expires,
        created,
        group,
        sequence,
        reply_group,
    ] = sections.properties.fields()?;
    let (annotations, root) = (Annotations::read(&sections.annotations)?, origin.terms.topic_root.as_str());
    let named;
    let (node, target) = match (origin.target, to.text()?) {
        (Some((node, handle)), _) => (node, PutTarget::Handle(*handle)),
        (None, Some(address)) => {
            named = Node::at(address, annotations.destination, root);
            (&named, PutTarget::Named(Box::new(named.descriptor())))
        }
        (None, None) => {
            return Err(Error::new(condition::INVALID_FIELD, "the link has no address, so each message needs a 'to'"));
        }
    };
    let content_type = content_type.text()?;
    let body = Body::of(sections, annotations.class, content_type.unwrap_or_default())?;
    let reply = reply_to.text()?.filter(|address| !address.is_empty());
    let reply = reply.map(|address| Node::at(address, annotations.reply, root));
    let message_id = ids::pack(id.plain());
    let (correlation_id, correlation_text, is_correlation_kept) = correlate(correlation.plain());

    // A lifetime needs no agreement between clocks, so it is preferred to a moment.
    let (now, expires) = (origin.now.0 as i64, expires.timestamp()?.filter(|ms| *ms > 0));
    let life_ms = time_to_live.uint()?.filter(|ms| *ms > 0).map(i64::from).or(expires.map(|ms| ms - now));
    let priority = priority.uint()?.unwrap_or(DEFAULT_PRIORITY).min(MAX_PRIORITY as u32);
    // The queue may be on another queue manager, where a persistent message would become a dead letter.
    let is_persistent = durable.boolean()? && node.kind != Kind::TemporaryQueue;

    let mut header = Header::new(body.class, USUAL_HEADER_BYTES + body.data.len());
    header.folder("mcd", "", |folder| {
        folder.text("Msd", Some(body.class.domain()));
        if body.form == Form::Null {
            xml::write(&mut folder.0, "msgbody", None, Value::Null);
        }
        subject.text().map(|subject| folder.text("Type", subject))
    })?;
    header.folder("jms", "", |folder| {
        folder.text("Dst", destination_uri(node).as_deref());
        folder.text("Rto", reply.as_ref().and_then(|reply| reply_uri(reply, origin)).as_deref());
        folder.number("Tms", created.timestamp()?.filter(|ms| *ms > 0));
        folder.number("Exp", expires.or(life_ms.map(|ms| now + ms)));
        folder.text("Cid", correlation_text.as_deref());
        folder.text("Gid", group.text()?);
        sequence.uint().map(|number| folder.number("Seq", number.map(|number| (number as i32).into())))
    })?;
    header.folder("mqext", "", |folder| folder.number("Dtm", annotations.delivery_time));
    let mut foreign = Vec::new();
    header.folder("usr", "", |folder| {
        sections.application_properties.entries()?.try_for_each(|entry| {
            let (key, value) = entry?;
            match (key.plain(), value.plain()) {
                (_, Value::Char(_) | Value::Binary(_)) => return keep(&mut foreign, (key, value)),
                // IBM's client would take such a property for one of its own.
                (Value::String(name), plain)
                    if xml::is_name(name) && xml::is_jms(plain) && !name.starts_with("JMS") =>
                {
                    xml::write(&mut folder.0, name, None, plain);
                }
                _ => return keep(&mut foreign, (key, value)),
            }
            Ok(())
        })
    })?;
    header.folder(super::FOLDER, " content='properties'", |folder| {
        // Each copy of a publication gets a MsgId of its own.
        let is_id_kept =
            !node.kind.is_topic() && message_id.is_some_and(|packed| ids::is_reversible(id.value, &packed));
        let is_implied = |content_type: &&str| match body.class {
            Class::Bytes => annotations.class.is_some() && *content_type == OCTET_STREAM,
            class => class == Class::Object,
        };
        folder.text(super::PUBLISHER, node.kind.is_topic().then_some(origin.publisher));
        folder.text(super::BODY_FORM, body.form.name());
        folder.text(super::CONTENT_TYPE, content_type.filter(|content_type| !is_implied(content_type)));
        folder.text(super::CONTENT_ENCODING, content_encoding.text()?);
        folder.encoded(super::MESSAGE_ID, (!is_id_kept && !id.is_null()).then_some(&id));
        folder.encoded(super::CORRELATION_ID, (!is_correlation_kept).then_some(&correlation));
        folder.entries(super::ANNOTATIONS, &annotations.others);
        folder.entries(super::PROPERTIES, &foreign);
        folder.encoded(super::FOOTER, sections.footer.descriptor.map(|_| &sections.footer));
        reply_group.text().map(|group| folder.text(super::REPLY_GROUP, group))
    })?;

    let reply_address = reply.filter(|reply| !reply.kind.is_topic()).map(|reply| reply.name).unwrap_or_default();
    let descriptor = MessageDescriptor {
        message_type: if reply_address.is_empty() { message_type::DATAGRAM } else { message_type::REQUEST },
        expiry: life_ms.map_or(EXPIRY_UNLIMITED, |ms| (ms.max(1) as u64).div_ceil(100).min(MAX_EXPIRY_TENTHS) as i32),
        encoding: ByteOrder::Big.encoding(),
        ccsid: ccsid::UTF_8,
        format: format::RFH2,
        priority: priority as i32,
        persistence: if is_persistent { persistence::PERSISTENT } else { persistence::NOT_PERSISTENT },
        message_id: message_id.unwrap_or_default(),
        correlation_id,
        ..MessageDescriptor::default()
    };
    Ok(Put {
        target,
        options: PutOptions::FAIL_IF_QUIESCING,
        message: Message { descriptor, data: header.followed_by(&body.data).into() },
        delay_ms: annotations.delivery_time.map_or(0, |due| due.saturating_sub(now).max(0) as u64),
        reply_address,
        ..Put::default()
    })
}

/// Nothing for an address that IBM's JMS client could not read.
fn destination_uri(node: &Node) -> Option<String> {
    match node.kind.is_topic() {
        true => Some(node.with_scheme()),
        false => ObjectName::parse_name(&node.name).is_ok().then(|| ["queue:///", &node.name].concat()),
    }
}

/// Only for what the descriptor cannot say: that it is a topic, or a queue that takes nothing persistent.
fn reply_uri(reply: &Node, origin: &Origin) -> Option<String> {
    match reply.kind.is_topic() {
        true => Some(reply.with_scheme()),
        false => (origin.is_own_temporary)(&reply.name)
            .then(|| format!("queue://{}/{}?{NOT_PERSISTENT_OPTION}", origin.terms.queue_manager, reply.name)),
    }
}

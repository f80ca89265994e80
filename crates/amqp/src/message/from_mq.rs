//! One of MQ's messages as AMQP's sections. Anything may have put it, so nothing in it is trusted and nothing fails.

use std::borrow::Cow;
use std::collections::HashSet;

use bytes::Bytes;
use mqi::call::Got;
use mqi::descriptor::format;
use mqi::headers::{Payload, headers};
use mqi::{MAX_PRIORITY, MessageDescriptor, MessageFlags, Timestamp, properties};

use super::body::{Class, Form, Outgoing};
use super::xml::{self, Leaf};
use super::{JAVA_OBJECT, NOT_PERSISTENT_OPTION, OCTET_STREAM, annotation, ids};
use crate::address::{Kind, Node};
use crate::types::{Encoder, Item, Value, code};

/// The link that a message leaves by.
pub(crate) struct Recipient<'a> {
    pub source: &'a Node,
    pub topic_root: &'a str,
    pub now: Timestamp,
}

/// A message in two pieces, so that its body is not copied before it is framed.
#[derive(Debug)]
pub(crate) struct Encoded(pub [Bytes; 2]);

/// The properties in a message's folders.
#[derive(Default)]
struct Folders<'a> {
    own: Vec<(&'static str, Leaf<'a>)>,
    user: Vec<Leaf<'a>>,
}

impl<'a> Folders<'a> {
    /// More than the folders of a JMS client or of this door ever have.
    const MAX_OWN: usize = 64;
    const MAX_USER: usize = 100_000;

    fn read(texts: &'a [Cow<[u8]>]) -> Folders<'a> {
        let mut found = Folders { own: Vec::with_capacity(8), user: Vec::new() };
        for text in texts.iter().filter_map(|text| str::from_utf8(text).ok()) {
            let name = text.trim_start().trim_start_matches('<').split(['>', ' ']).next();
            let _as_far_as_it_goes = match ["mcd", "jms", "mqext", "mqps", super::FOLDER].map(Some) {
                _ if name == Some("usr") => {
                    xml::read(text, |leaf| found.user.extend((found.user.len() < Self::MAX_USER).then_some(leaf)))
                }
                known => known.into_iter().find(|known| *known == name).flatten().and_then(|folder| {
                    xml::read(text, |leaf| {
                        found.own.extend((found.own.len() < Self::MAX_OWN).then_some((folder, leaf)))
                    })
                }),
            };
        }
        found
    }

    fn text(&self, folder: &str, name: &str) -> Option<&str> {
        self.own.iter().find(|(own, leaf)| leaf.name == name && *own == folder).map(|(_, leaf)| &*leaf.text)
    }

    fn number(&self, folder: &str, name: &str) -> Option<i64> {
        self.text(folder, name)?.trim().parse().ok().filter(|number| *number > 0)
    }

    /// The bytes of a single value of the kind that is wanted.
    fn encoded(&self, name: &str, is_wanted: impl Fn(&Item) -> bool) -> Option<Vec<u8>> {
        let bytes = hex::decode(self.text(super::FOLDER, name)?).ok()?;
        Item::read(&mut &bytes[..]).is_ok_and(|item| item.encoded == bytes && is_wanted(&item)).then_some(bytes)
    }

    fn id(&self, name: &str) -> Option<Vec<u8>> {
        self.encoded(name, |id| {
            matches!(id.plain(), Value::String(_) | Value::Binary(_) | Value::Ulong(_) | Value::Uuid(_))
        })
    }

    fn map(&self, name: &str) -> Option<Vec<u8>> {
        self.encoded(name, |map| map.entries().is_ok_and(|mut entries| entries.all(|entry| entry.is_ok())))
    }
}

fn add_entries<'e, 'b>(out: &'e mut Encoder<'b>, map: Option<&[u8]>) -> &'e mut Encoder<'b> {
    let entries = map.and_then(|mut map| Item::read(&mut map).and_then(|map| map.entries()).ok());
    entries
        .into_iter()
        .flatten()
        .flatten()
        .fold(out, |out, (key, value)| out.encoded(key.encoded).encoded(value.encoded))
}

fn reply_node(got: &Got, folders: &Folders, root: &str) -> Option<Node> {
    let uri = folders.text("jms", "Rto").unwrap_or_default();
    if let Some(topic) = Node::topic_in_uri(uri) {
        return Node::of_topic(topic, root);
    }
    let is_temporary = uri.split(['?', '&']).any(|option| option == NOT_PERSISTENT_OPTION);
    Some(Node { kind: if is_temporary { Kind::TemporaryQueue } else { Kind::Queue }, name: got.reply_address.clone()? })
}

fn write_correlation<'e, 'b>(
    out: &'e mut Encoder<'b>,
    descriptor: &MessageDescriptor,
    folders: &Folders,
    is_publication: bool,
) -> &'e mut Encoder<'b> {
    match (folders.id(super::CORRELATION_ID), folders.text("jms", "Cid")) {
        (Some(id), _) => out.encoded(&id),
        (None, Some(text)) => match ids::of_jms_text(text) {
            Some(id) => ids::write(out, &id),
            None => out.string(text),
        },
        // A copy's CorrelId is its subscription's.
        _ if is_publication || descriptor.correlation_id.is_none() => out.null(),
        _ => ids::write(out, &descriptor.correlation_id),
    }
}

pub(crate) fn from_mq(got: &Got, recipient: &Recipient) -> Encoded {
    let (message, descriptor) = (&got.message, &got.message.descriptor);
    let (mut texts, mut payload) = (Vec::new(), Payload::of(descriptor));
    for header in headers(message).take_while(|header| header.form.format == format::RFH2) {
        texts.extend(properties::folder_texts(&header));
        payload = header.next;
    }
    let folders = Folders::read(&texts);
    let own = |name| folders.text(super::FOLDER, name);
    let form =
        folders.text("mcd", "msgbody").map_or_else(|| Form::named(own(super::BODY_FORM).unwrap_or("")), |_| Form::Null);
    let declared = folders.text("mcd", "Msd").and_then(Class::of_domain);
    let body = Outgoing::of(message.data.slice(payload.start..), payload, declared, form);

    let topic = folders.text("mqps", "Top").filter(|_| recipient.source.kind.is_topic());
    let published_to = topic.and_then(|topic| Node::of_topic(topic, recipient.topic_root));
    let to = published_to.as_ref().unwrap_or(recipient.source);
    let reply = reply_node(got, &folders, recipient.topic_root);
    let life_ms = u64::try_from(descriptor.expiry).ok().map(|tenths| tenths * 100);
    let expires = life_ms.map(|ms| folders.number("jms", "Exp").unwrap_or(recipient.now.plus_ms(ms).0 as i64));
    let created = folders.number("jms", "Tms").or_else(|| descriptor.origin.put_time_ms());
    let content_type = own(super::CONTENT_TYPE).or(match body.class {
        Some(Class::Object) => Some(JAVA_OBJECT),
        Some(Class::Bytes) if form == Form::Usual => Some(OCTET_STREAM),
        _ => None,
    });
    let grouping = Some(&descriptor.grouping).filter(|grouping| grouping.flags.contains(MessageFlags::MSG_IN_GROUP));
    let group = folders.text("jms", "Gid").map(Cow::Borrowed);
    let group = group.or_else(|| grouping.map(|grouping| format!("ID:{}", hex::encode(grouping.group_id.0)).into()));
    let sequence = folders.text("jms", "Seq").and_then(|text| text.trim().parse().ok());
    let sequence = sequence.or(grouping.map(|grouping| grouping.sequence_number));

    let mut head = Vec::with_capacity(320);
    let out = &mut Encoder::new(&mut head);
    out.described(code::HEADER).list(|out| {
        out.boolean(descriptor.is_persistent()).ubyte(descriptor.priority.clamp(0, MAX_PRIORITY) as u8);
        out.or_null(life_ms.and_then(|ms| ms.try_into().ok()), Encoder::uint);
        out.boolean(false).uint(descriptor.backout_count.max(0) as u32)
    });
    out.described(code::MESSAGE_ANNOTATIONS).map(|out| {
        let known = [
            (annotation::BODY_TYPE, body.class.map(|class| Value::Byte(class as i8))),
            (annotation::DESTINATION_KIND, Some(Value::Byte(to.kind as i8))),
            (annotation::REPLY_KIND, reply.as_ref().map(|reply| Value::Byte(reply.kind as i8))),
            (annotation::DELIVERY_TIME, folders.number("mqext", "Dtm").map(Value::Long)),
        ];
        for (name, value) in known {
            value.into_iter().for_each(|value| _ = out.symbol(name).scalar(value));
        }
        add_entries(out, folders.map(super::ANNOTATIONS).as_deref())
    });
    out.described(code::PROPERTIES).list(|out| {
        match folders.id(super::MESSAGE_ID) {
            Some(id) => out.encoded(&id),
            None => ids::write(out, &descriptor.message_id),
        };
        out.or_null(Some(descriptor.identity.user.trimmed()).filter(|user| !user.is_empty()), Encoder::binary);
        out.string(&to.name).or_null(folders.text("mcd", "Type"), Encoder::string);
        out.or_null(reply.as_ref(), |out, reply| out.string(&reply.name));
        write_correlation(out, descriptor, &folders, topic.is_some());
        out.or_null(content_type, Encoder::symbol).or_null(own(super::CONTENT_ENCODING), Encoder::symbol);
        out.or_null(expires, Encoder::timestamp).or_null(created, Encoder::timestamp);
        out.or_null(group.as_deref(), Encoder::string).or_null(sequence, |out, number| out.uint(number as u32));
        out.or_null(own(super::REPLY_GROUP), Encoder::string)
    });
    write_application_properties(out, &folders, payload);
    let rest = body.write(out);
    let footer = folders.encoded(super::FOOTER, |section| section.descriptor == Some(code::FOOTER));
    Encoded([head.into(), footer.map_or_else(|| rest.clone(), |footer| [&rest[..], &footer].concat().into())])
}

fn write_application_properties(out: &mut Encoder, folders: &Folders, payload: Payload) {
    let foreign = folders.map(super::PROPERTIES);
    let format = Some(payload.format).filter(|given| ![format::NONE, format::STRING].contains(given));
    if folders.user.is_empty() && foreign.is_none() && format.is_none() {
        return;
    }
    out.described(code::APPLICATION_PROPERTIES).map(|out| {
        // A folder may repeat a name, and a map may not.
        let mut names = HashSet::new();
        for leaf in folders.user.iter().filter(|leaf| names.insert(&leaf.name)) {
            leaf.encode(out.string(&leaf.name));
        }
        format.into_iter().for_each(|format| _ = out.string("JMS_IBM_Format").string(&format.to_text()));
        add_entries(out, foreign.as_deref())
    });
}

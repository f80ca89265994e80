//! A message's body, to and from the data of one of JMS's six kinds of message.

use std::borrow::Cow;

use bytes::Bytes;
use ccsid::Charset;
use mqi::codec::ByteOrder;
use mqi::descriptor::{ccsid::UTF_8, format};
use mqi::headers::Payload;

use super::{JAVA_OBJECT, Sections, xml};
use crate::Error;
use crate::types::{Encoder, Item, Value, code};

/// Numbered as in the annotation of AMQP's JMS mapping.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Message = 0,
    Object = 1,
    Map = 2,
    Bytes = 3,
    Stream = 4,
    Text = 5,
}

impl Class {
    const ALL: [Class; 6] = [Class::Message, Class::Object, Class::Map, Class::Bytes, Class::Stream, Class::Text];

    /// As `mcd.Msd` has it.
    pub fn domain(self) -> &'static str {
        ["jms_none", "jms_object", "jms_map", "jms_bytes", "jms_stream", "jms_text"][self as usize]
    }

    pub fn of_domain(domain: &str) -> Option<Class> {
        Class::ALL.into_iter().find(|class| class.domain() == domain)
    }

    pub fn of_annotation(value: Value) -> Option<Class> {
        Class::ALL.into_iter().find(|class| value == Value::Byte(*class as i8))
    }

    pub fn is_text(self) -> bool {
        matches!(self, Class::Text | Class::Map | Class::Stream)
    }
}

/// How a body was sent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Form {
    /// As Qpid JMS sends its class.
    #[default]
    Usual,
    /// Text in a data section.
    Data,
    /// Bytes or a list in a value section.
    Value,
    /// JMS has nothing like it, so the data are the sections as they were encoded.
    Sections,
    /// Text that is null, not empty.
    Null,
}

impl Form {
    const NAMED: [(Form, &str); 3] = [(Form::Data, "data"), (Form::Value, "value"), (Form::Sections, "sections")];

    pub fn name(self) -> Option<&'static str> {
        Form::NAMED.into_iter().find(|(form, _)| *form == self).map(|(_, name)| name)
    }

    pub fn named(name: &str) -> Form {
        Form::NAMED.into_iter().find(|(_, known)| *known == name).map_or(Form::Usual, |(form, _)| form)
    }
}

pub(super) struct Body<'a> {
    pub class: Class,
    pub form: Form,
    pub data: Cow<'a, [u8]>,
}

fn is_utf8_text(content_type: &str) -> bool {
    let content_type = content_type.to_ascii_lowercase();
    let media = content_type.split(';').next().unwrap_or_default().trim();
    (media.starts_with("text/") || media.ends_with("json") || media.ends_with("xml"))
        && (!content_type.contains("charset") || content_type.contains("utf-8"))
}

/// A map or a list as XML, if JMS has a type for all that is in it.
fn as_xml(compound: &Item, root: &str) -> Option<Cow<'static, [u8]>> {
    let mut out = format!("<{root}>").into_bytes();
    let mut add = |key, value: Item| xml::is_jms(value.plain()).then(|| xml::write(&mut out, "elt", key, value.value));
    match compound.value {
        Value::List(mut items) => items.try_for_each(|item| add(None, item.ok()?))?,
        _ => compound.entries().ok()?.try_for_each(|entry| match entry.ok()? {
            (Item { descriptor: None, value: Value::String(key), .. }, value) if xml::is_key(key) => {
                add(Some(key), value)
            }
            _ => None,
        })?,
    }
    out.extend(format!("</{root}>").bytes());
    Some(out.into())
}

impl<'a> Body<'a> {
    /// `declared` is the class that the message's annotation names.
    pub fn of(sections: &Sections<'a>, declared: Option<Class>, content_type: &str) -> Result<Body<'a>, Error> {
        let (first, none) = (&sections.body, Cow::Borrowed(&[][..]));
        let is_alone = first.encoded.len() == sections.encoded_body.len();
        let known = match (first.descriptor, first.value) {
            (None, _) | (Some(code::VALUE), Value::Null) => match declared {
                Some(Class::Text) => Some((Class::Text, Form::Null, none)),
                Some(Class::Map) => Some((Class::Map, Form::Usual, Cow::Borrowed(&b"<map></map>"[..]))),
                Some(Class::Stream) => Some((Class::Stream, Form::Usual, Cow::Borrowed(&b"<stream></stream>"[..]))),
                other => Some((other.unwrap_or(Class::Message), Form::Usual, none)),
            },
            (Some(code::DATA), _) => {
                let data = joined(sections.encoded_body)?;
                let is_text = declared.map_or_else(|| is_utf8_text(content_type), |class| class == Class::Text);
                Some(match () {
                    () if content_type == JAVA_OBJECT => (Class::Object, Form::Usual, data),
                    () if is_text && str::from_utf8(&data).is_ok() => (Class::Text, Form::Data, data),
                    () => (Class::Bytes, Form::Usual, data),
                })
            }
            // A Java object in AMQP's types is no map message, however much it looks like one.
            _ if !is_alone || declared == Some(Class::Object) => None,
            (Some(code::VALUE), Value::String(text)) => Some((Class::Text, Form::Usual, text.as_bytes().into())),
            (Some(code::VALUE), Value::Binary(bytes)) => Some((Class::Bytes, Form::Value, bytes.into())),
            (Some(code::VALUE), Value::Map(_)) => as_xml(first, "map").map(|xml| (Class::Map, Form::Usual, xml)),
            (Some(section), Value::List(_)) => {
                let form = if section == code::VALUE { Form::Value } else { Form::Usual };
                as_xml(first, "stream").map(|xml| (Class::Stream, form, xml))
            }
            _ => None,
        };
        let (class, form, data) = known.unwrap_or((Class::Bytes, Form::Sections, sections.encoded_body.into()));
        Ok(Body { class, form, data })
    }
}

/// The bytes of one or more data sections.
fn joined(mut sections: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    let mut data = Cow::Borrowed(&[][..]);
    while !sections.is_empty() {
        match Item::read(&mut sections)?.binary()?.unwrap_or_default() {
            bytes if data.is_empty() => data = bytes.into(),
            bytes => data.to_mut().extend_from_slice(bytes),
        }
    }
    Ok(data)
}

/// The data in UTF-8, if they are text in a character set that is known.
fn in_utf8(data: &Bytes, payload: Payload) -> Option<Bytes> {
    if payload.ccsid == UTF_8 {
        return str::from_utf8(data).is_ok().then(|| data.clone());
    }
    let is_little_endian = ByteOrder::of_encoding(payload.encoding) == Some(ByteOrder::Little);
    Charset::find(payload.ccsid)?.little_endian(is_little_endian).decode(data).ok().map(Bytes::from)
}

/// The section that holds a map's or a stream's XML, if that is well formed.
fn from_xml(text: &[u8], class: Class, form: Form) -> Option<Bytes> {
    let (text, mut section, mut outcome) = (str::from_utf8(text).ok()?, Vec::new(), None);
    let out = &mut Encoder::new(&mut section);
    out.described(if class == Class::Stream && form != Form::Value { code::SEQUENCE } else { code::VALUE });
    if class == Class::Map {
        out.map(|out| {
            outcome = xml::read(text, |leaf| _ = leaf.encode(out.string(&leaf.name)));
            out
        });
    } else {
        out.list(|out| {
            outcome = xml::read(text, |leaf| _ = leaf.encode(out));
            out
        });
    }
    outcome.map(|()| section.into())
}

/// A body as it will be sent.
pub(super) struct Outgoing {
    /// Nothing if only the sections can say.
    pub class: Option<Class>,
    /// The section that the bytes go in, and whether they are a string. With none, they are whole sections.
    wrapping: Option<(u64, bool)>,
    bytes: Bytes,
}

impl Outgoing {
    /// Data that are not what they claim to be go as bytes, so that nothing is lost.
    pub fn of(data: Bytes, payload: Payload, declared: Option<Class>, form: Form) -> Outgoing {
        let class = declared.unwrap_or(if payload.format == format::STRING { Class::Text } else { Class::Bytes });
        let text = class.is_text().then(|| in_utf8(&data, payload)).flatten();
        let whole = |class, bytes| Outgoing { class, wrapping: None, bytes };
        let wrapped = |class, wrapping, bytes| Outgoing { class: Some(class), wrapping: Some(wrapping), bytes };
        let is_body = || Sections::read(&data).is_ok_and(|sections| sections.encoded_body.len() == data.len());
        match (class, form, text) {
            (_, Form::Sections, _) if is_body() => whole(None, data),
            (Class::Message, ..) | (_, Form::Null, _) if data.is_empty() => {
                whole(Some(class), Bytes::from_static(&[0, 0x53, code::VALUE as u8, 0x40]))
            }
            (Class::Object, ..) if data.is_empty() => {
                // Java's serial form of null.
                wrapped(class, (code::DATA, false), Bytes::from_static(&[0xac, 0xed, 0, 5, 0x70]))
            }
            (Class::Object, ..) => wrapped(class, (code::DATA, false), data),
            (Class::Text, Form::Data, Some(text)) => wrapped(class, (code::DATA, false), text),
            (Class::Map | Class::Stream, _, Some(text)) => match from_xml(&text, class, form) {
                Some(section) => whole(Some(class), section),
                None => wrapped(Class::Text, (code::VALUE, true), text),
            },
            (_, _, Some(text)) => wrapped(class, (code::VALUE, true), text),
            (Class::Bytes, Form::Value, _) => wrapped(class, (code::VALUE, false), data),
            _ => wrapped(Class::Bytes, (code::DATA, false), data),
        }
    }

    /// Writes the start of the body, and returns the rest.
    pub fn write(self, out: &mut Encoder) -> Bytes {
        if let Some((section, is_string)) = self.wrapping {
            out.described(section).opening(is_string, self.bytes.len());
        }
        self.bytes
    }
}

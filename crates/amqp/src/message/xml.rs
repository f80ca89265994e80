//! JMS's values as elements, as they are in an MQRFH2's folders and in the bodies of map and stream messages.

use std::borrow::Cow;
use std::io::Write;

use mqi::properties::{self, MAX_NAME_BYTES};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::types::{Encoder, Value};

/// Whether JMS has a type for it.
pub(super) fn is_jms(value: Value) -> bool {
    data_type(value).is_some()
}

fn data_type(value: Value) -> Option<&'static str> {
    Some(match value {
        Value::String(_) => "",
        Value::Null => " xsi:nil='true'",
        Value::Boolean(_) => " dt='boolean'",
        Value::Byte(_) => " dt='i1'",
        Value::Short(_) => " dt='i2'",
        Value::Int(_) => " dt='i4'",
        Value::Long(_) => " dt='i8'",
        Value::Float(_) => " dt='r4'",
        Value::Double(_) => " dt='r8'",
        Value::Char(character) if character.len_utf16() == 1 => " dt='char'",
        Value::Binary(_) => " dt='bin.hex'",
        _ => return None,
    })
}

pub(super) fn is_name(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES
        && name.starts_with(|first: char| first.is_alphabetic() || "_$".contains(first))
        && name.chars().all(|next| (next.is_alphanumeric() && next.len_utf8() < 4) || "_$.-".contains(next))
}

/// IBM's JMS client neither escapes a map's keys nor unescapes them, so one must not hold the quote that ends it.
pub(super) fn is_key(key: &str) -> bool {
    !key.contains('"')
}

/// IBM's JMS client cannot read a map whose values have bare quotes.
fn escape(text: &str) -> Cow<'_, str> {
    let text = properties::escape(text);
    if text.contains(['"', '\'']) { text.replace('"', "&quot;").replace('\'', "&apos;").into() } else { text }
}

/// Writes an element, for a value that [`is_jms`]. `key` is that of a map's entry, and [`is_key`].
pub(super) fn write(out: &mut Vec<u8>, name: &str, key: Option<&str>, value: Value) {
    let mut add = |pieces: &[&str]| pieces.iter().for_each(|piece| out.extend_from_slice(piece.as_bytes()));
    add(&["<", name]);
    key.into_iter().for_each(|key| add(&[" name=\"", key, "\""]));
    add(&[data_type(value).unwrap_or_default(), ">"]);
    let infinity = |is_negative| if is_negative { "-Infinity" } else { "Infinity" };
    let _infallible = match value {
        Value::String(text) => out.write_all(escape(text).as_bytes()),
        Value::Char(character) => out.write_all(escape(character.encode_utf8(&mut [0; 4])).as_bytes()),
        Value::Binary(bytes) => out.write_all(hex::encode(bytes).as_bytes()),
        Value::Boolean(flag) => write!(out, "{}", u8::from(flag)),
        Value::Byte(number) => write!(out, "{number}"),
        Value::Short(number) => write!(out, "{number}"),
        Value::Int(number) => write!(out, "{number}"),
        Value::Long(number) => write!(out, "{number}"),
        Value::Float(number) if number.is_infinite() => out.write_all(infinity(number < 0.0).as_bytes()),
        Value::Double(number) if number.is_infinite() => out.write_all(infinity(number < 0.0).as_bytes()),
        Value::Float(number) => write!(out, "{number:?}"),
        Value::Double(number) => write!(out, "{number:?}"),
        _ => Ok(()),
    };
    ["</", name, ">"].into_iter().for_each(|piece| out.extend_from_slice(piece.as_bytes()));
}

/// An element with no elements in it.
pub(super) struct Leaf<'a> {
    /// With dots between the names of the groups that it is in. In a map, it is the entry's key.
    pub name: Cow<'a, str>,
    pub text: Cow<'a, str>,
    element: BytesStart<'a>,
}

fn attribute<'a>(element: &'a BytesStart, name: &str) -> Option<Cow<'a, [u8]>> {
    element.try_get_attribute(name).ok().flatten().map(|found| found.value)
}

impl Leaf<'_> {
    /// Text that does not suit its type stays text.
    pub fn encode<'e, 'b>(&self, out: &'e mut Encoder<'b>) -> &'e mut Encoder<'b> {
        if self.element.attributes_raw().is_empty() {
            return out.string(&self.text);
        }
        if attribute(&self.element, "xsi:nil").is_some_and(|nil| matches!(&*nil, b"true" | b"1")) {
            return out.null();
        }
        let text = self.text.trim();
        let value = match &attribute(&self.element, "dt").unwrap_or_default().to_ascii_lowercase()[..] {
            b"boolean" => Some(Value::Boolean(text == "1" || text.eq_ignore_ascii_case("true"))),
            b"i1" => text.parse().ok().map(Value::Byte),
            b"i2" => text.parse().ok().map(Value::Short),
            b"i4" | b"int" => text.parse().ok().map(Value::Int),
            b"i8" => text.parse().ok().map(Value::Long),
            b"r4" => text.parse().ok().map(Value::Float),
            b"r8" => text.parse().ok().map(Value::Double),
            b"char" => self.text.parse().ok().map(Value::Char),
            b"bin.hex" => match hex::decode(text) {
                Ok(bytes) => return out.binary(&bytes),
                Err(_) => None,
            },
            _ => None,
        };
        out.scalar(value.unwrap_or(Value::String(&self.text)))
    }
}

/// Visits the leaves under the root element. Returns nothing if it had to stop, as it does where the XML is not well
/// formed, or where the names of nested groups would take more room than the XML does.
pub(super) fn read<'a>(xml: &'a str, mut visit: impl FnMut(Leaf<'a>)) -> Option<()> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    while !matches!(reader.read_event().ok()?, Event::Start(_) | Event::Eof) {}
    let (mut groups, mut group_lengths, mut budget) = (String::new(), Vec::new(), 4 * xml.len());
    let mut open: Option<(BytesStart, &str, usize)> = None;
    loop {
        let before = reader.buffer_position() as usize;
        match reader.read_event().ok()? {
            Event::Start(element) => {
                let name = xml.get(before + 1..before + 1 + element.name().as_ref().len())?;
                if let Some((_, group, _)) = open.replace((element, name, reader.buffer_position() as usize)) {
                    group_lengths.push(groups.len());
                    groups.extend([group, "."]);
                }
            }
            Event::End(_) => match (open.take(), group_lengths.last()) {
                (Some((element, name, start)), _) => {
                    budget = budget.checked_sub(groups.len())?;
                    let name = match attribute(&element, "name").filter(|_| name == "elt") {
                        Some(key) => String::from_utf8(key.into_owned()).ok()?.into(),
                        None if groups.is_empty() => name.into(),
                        None => format!("{groups}{name}").into(),
                    };
                    visit(Leaf { name, text: unescape(xml.get(start..before)?).ok()?, element });
                }
                (None, Some(_)) => groups.truncate(group_lengths.pop()?),
                (None, None) => return Some(()),
            },
            Event::Eof => return None,
            _ => {}
        }
    }
}

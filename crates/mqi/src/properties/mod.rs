//! Message properties, which travel as XML folders in MQRFH2 headers.

mod edit;
mod handle;
mod list;

use std::borrow::Cow;

use ccsid::Charset;
use quick_xml::events::{BytesStart, Event};

pub use self::edit::{add, add_typed, escape, remove_folder};
pub use self::handle::{bytes_for_handle, take_for_handle};
pub use self::list::{NULL_TYPE, Property, list};
use crate::codec::{ByteOrder, Reader, Writer};
use crate::descriptor::format;
use crate::headers::{Header, Payload, headers};
use crate::{Message, Reason, Refusal};

/// MQ's limit on a property's name.
pub const MAX_NAME_BYTES: usize = 4095;
const FIXED_BYTES: usize = 36;
/// A property in one of these makes PROPCTL(COMPAT) return them all.
const COMPATIBLE_FOLDERS: [&[u8]; 4] = [b"mcd", b"jms", b"usr", b"mqext"];
const OTHER_PROPERTY_FOLDERS: [&[u8]; 10] =
    [b"ibm", b"mq", b"mqema", b"mq_svc", b"mqps", b"mqtt", b"mq_usr", b"sib", b"sib_context", b"sib_usr"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    Compatibility,
    None,
    All,
}

impl Control {
    /// From PROPCTL. A message is stored as it was put, so ALL, FORCE and V6COMPAT come to the same.
    pub fn of_queue(property_control: i32) -> Control {
        match property_control {
            0 => Control::Compatibility,
            1 => Control::None,
            _ => Control::All,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Value<'a> {
    Null,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    Text(Cow<'a, str>),
    Bytes(Cow<'a, [u8]>),
}

fn is_rfh2(header: &Header) -> bool {
    header.form.format == format::RFH2 && header.bytes.len() >= FIXED_BYTES
}

/// The folders of an MQRFH2, as they are stored. It ends early at one that does not fit.
fn raw_folders<'a>(header: &Header<'a>) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    let mut input = Reader::new(&header.bytes[FIXED_BYTES..], header.order);
    std::iter::from_fn(move || input.size().and_then(|length| input.take(length)).ok())
}

fn folder_ccsid(header: &Header) -> i32 {
    Reader::new(&header.bytes[32..], header.order).i32().unwrap_or_default()
}

/// A folder in UTF-8.
fn decode<'a>(header: &Header, folder: &'a [u8]) -> Cow<'a, [u8]> {
    match Charset::find(folder_ccsid(header)).filter(Charset::is_utf16) {
        Some(utf16) => utf16
            .little_endian(header.order == ByteOrder::Little)
            .decode(folder)
            .unwrap_or_default()
            .into_bytes()
            .into(),
        None => folder.into(),
    }
}

/// The name and the XML of each folder, if the header is an MQRFH2.
pub fn folders(header: &Header) -> Vec<(String, String)> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end_matches([' ', '\0']).to_owned();
    folder_texts(header).map(|xml| (text(opening(&xml).name().as_ref()), text(&xml))).collect()
}

/// Each folder in UTF-8, with its padding, if the header is an MQRFH2.
pub fn folder_texts<'a>(header: &Header<'a>) -> impl Iterator<Item = Cow<'a, [u8]>> {
    is_rfh2(header).then(|| raw_folders(header)).into_iter().flatten().map(|folder| decode(header, folder))
}

/// The folder's opening tag. Without one, it has no name.
fn opening(folder: &[u8]) -> BytesStart<'_> {
    let tag = folder.trim_ascii_start().strip_prefix(b"<").and_then(|rest| rest.split(|byte| *byte == b'>').next());
    let tag = tag.and_then(|tag| str::from_utf8(tag).ok()).unwrap_or_default().trim_end_matches('/');
    BytesStart::from_content(tag, tag.find(|next: char| next.is_ascii_whitespace()).unwrap_or(tag.len()))
}

fn attribute<'a>(element: &'a BytesStart, name: &str) -> Option<Cow<'a, [u8]>> {
    element.try_get_attribute(name).ok().flatten().map(|found| found.value)
}

fn is_compatible(folder: &[u8]) -> bool {
    COMPATIBLE_FOLDERS.contains(&opening(folder).name().as_ref())
}

fn holds_properties(folder: &[u8]) -> bool {
    let tag = opening(folder);
    is_compatible(folder)
        || OTHER_PROPERTY_FOLDERS.contains(&tag.name().as_ref())
        || attribute(&tag, "content").is_some_and(|content| *content == *b"properties")
}

/// Checks the structure of each MQRFH2, as MQPUT does, and returns the bytes in their folders.
pub fn check(message: &Message) -> Result<usize, Refusal> {
    let (mut total, mut next) = (0, Payload::of(&message.descriptor));
    let invalid = |problem: &str| Err(Reason::RFH_ERROR.because(format!("the message's MQRFH2 {problem}")));
    for header in headers(message) {
        next = header.next;
        if header.form.format != format::RFH2 {
            continue;
        }
        let (tag, version) = (&header.bytes[..4], Reader::new(&header.bytes[4..], header.order).i32());
        if !(is_rfh2(&header) && matches!(tag, b"RFH " | b"\xd9\xc6\xc8\x40") && version == Ok(2)) {
            return invalid("does not start with 'RFH ' and version 2; check the descriptor's Format and Encoding");
        }
        let length: usize = raw_folders(&header).map(|folder| 4 + folder.len()).sum();
        if FIXED_BYTES + length != header.bytes.len() {
            return invalid("has folders whose lengths do not add up to its StrucLength");
        }
        total += length;
    }
    if next.format == format::RFH2 && !message.data.is_empty() {
        return invalid("is missing, or longer than the message; check the descriptor's Format and Encoding");
    }
    Ok(total)
}

/// The message as a getter sees it. Only the MQRFH2 headers at its very start are touched.
pub fn present(message: Message, control: Control) -> Message {
    let keeps_all =
        control == Control::All || (control == Control::Compatibility && any_folder(&message, is_compatible));
    if keeps_all { message } else { without_folders(message, holds_properties) }
}

fn leading(message: &Message) -> impl Iterator<Item = Header<'_>> {
    headers(message).take_while(is_rfh2)
}

fn any_folder(message: &Message, test: impl Fn(&[u8]) -> bool) -> bool {
    leading(message).any(|header| raw_folders(&header).any(|folder| test(&decode(&header, folder))))
}

fn without_folders(mut message: Message, is_unwanted: impl Fn(&[u8]) -> bool) -> Message {
    let Some(last) = leading(&message).last().filter(|_| any_folder(&message, &is_unwanted)) else { return message };

    // Going backwards, each header that stays can describe what now follows it.
    let (mut following, mut kept_headers) = (last.next, Vec::new());
    for header in leading(&message).collect::<Vec<_>>().iter().rev() {
        let kept: Vec<_> = raw_folders(header).filter(|folder| !is_unwanted(&decode(header, folder))).collect();
        if !kept.is_empty() {
            kept_headers.push(rebuild(header, &kept, &following));
            following = header.form;
        }
    }
    let rest = message.data.slice(last.next.start..);
    message.data =
        if kept_headers.is_empty() { rest } else { kept_headers.into_iter().rev().flatten().chain(rest).collect() };
    following.describe(&mut message.descriptor);
    message
}

fn rebuild(header: &Header, folders: &[&[u8]], following: &Payload) -> Vec<u8> {
    let mut bytes = Vec::new();
    let out = &mut Writer::new(&mut bytes, header.order);
    let ebcdic = Charset::find(header.form.ccsid).filter(Charset::is_ebcdic);
    let format = ebcdic.map_or_else(
        || following.format.padded().to_vec(),
        |charset| charset.encode(&format!("{:8}", following.format.to_text())),
    );
    out.bytes(&header.bytes[..12])
        .i32(following.encoding)
        .i32(following.ccsid)
        .bytes(&format[..8])
        .bytes(&header.bytes[28..FIXED_BYTES]);
    folders.iter().fold(&mut *out, |out, folder| out.size(folder.len()).bytes(folder));
    out.patch_i32(8, out.position() as i32);
    bytes
}

/// The value of the property at a dotted `path` in a folder. XML that is not well formed has no properties.
pub fn find(message: &Message, folder_name: &str, path: &str) -> Value<'static> {
    let in_header = |header: Header| {
        let mut named = raw_folders(&header)
            .map(|folder| decode(&header, folder))
            .filter(|folder| opening(folder).name().as_ref() == folder_name.as_bytes());
        named.find_map(|folder| find_in_folder(&folder, path.as_bytes()))
    };
    headers(message).filter(is_rfh2).find_map(in_header).unwrap_or(Value::Null)
}

fn find_in_folder(folder: &[u8], path: &[u8]) -> Option<Value<'static>> {
    let mut reader = quick_xml::Reader::from_reader(folder);
    reader.config_mut().expand_empty_elements = true;
    while !matches!(reader.read_event().ok()?, Event::Start(_) | Event::Eof) {}
    // What is left of the path at each open element that lies on it.
    let (mut rest, mut outer) = (path, Vec::new());
    loop {
        match reader.read_event().ok()? {
            Event::Start(element) => match rest.strip_prefix(element.name().as_ref()) {
                Some([]) => {
                    let span = reader.read_to_end(element.name()).ok()?;
                    return typed(&element, str::from_utf8(folder.get(span.start as usize..span.end as usize)?).ok()?);
                }
                Some([b'.', inner @ ..]) => outer.push(std::mem::replace(&mut rest, inner)),
                _ => _ = reader.read_to_end(element.name()).ok()?,
            },
            Event::End(_) => rest = outer.pop()?,
            Event::Eof => return None,
            _ => {}
        }
    }
}

fn typed(element: &BytesStart, escaped: &str) -> Option<Value<'static>> {
    // An element with elements in it is a group of properties, and has no value.
    if escaped.contains('<') {
        return None;
    }
    if attribute(element, "xsi:nil").is_some_and(|nil| matches!(&*nil, b"true" | b"1")) {
        return Some(Value::Null);
    }
    let text = quick_xml::escape::unescape(escaped).ok()?;
    Some(match &attribute(element, "dt").unwrap_or_default().to_ascii_lowercase()[..] {
        b"boolean" => Value::Boolean(text.trim() == "1" || text.trim().eq_ignore_ascii_case("true")),
        b"i1" | b"i2" | b"i4" | b"i8" | b"int" => Value::Integer(text.trim().parse().ok()?),
        b"r4" => Value::Float(text.trim().parse::<f32>().ok()?.into()),
        b"r8" => Value::Float(text.trim().parse().ok()?),
        b"bin.hex" => Value::Bytes(hex::decode(text.trim()).ok()?.into()),
        _ => Value::Text(text.into_owned().into()),
    })
}

//! Adds and removes the properties that the queue manager itself sets.

use std::borrow::Cow;
use std::fmt::Write;

use quick_xml::events::Event;

use super::{FIXED_BYTES, Property, folder_ccsid, leading, opening, raw_folders, rebuild, without_folders};
use crate::Message;
use crate::codec::{ByteOrder, Writer};
use crate::descriptor::format;
use crate::headers::{Header, Payload};

const UTF_8: i32 = 1208;

/// A value as an element's text. IBM's Java client cannot read a folder that has a character of four bytes, so those
/// are written by their numbers, as it writes them.
pub fn escape(text: &str) -> Cow<'_, str> {
    let text = quick_xml::escape::partial_escape(text);
    if text.bytes().all(|byte| byte < 0xf0) {
        return text;
    }
    let mut spelt = String::with_capacity(2 * text.len());
    for character in text.chars() {
        match character.len_utf8() {
            4 => _ = write!(spelt, "&#x{:x};", u32::from(character)),
            _ => spelt.push(character),
        }
    }
    spelt.into()
}

pub fn remove_folder(message: Message, name: &str) -> Message {
    without_folders(message, |folder| opening(folder).name().as_ref() == name.as_bytes())
}

/// Sets properties in a folder of the first MQRFH2, or of a new one. The folder's other properties stay.
pub fn add(message: Message, folder_name: &str, properties: &[(&str, &str)]) -> Message {
    add_elements(message, folder_name, properties, |_| "")
}

/// Like [`add`], for properties that need not be strings. Their names must be XML names.
pub fn add_typed(message: Message, folder_name: &str, properties: &[Property]) -> Message {
    let pairs: Vec<_> = properties.iter().map(|property| (property.name.as_str(), property.text.as_str())).collect();
    add_elements(message, folder_name, &pairs, |index| &properties[index].data_type)
}

fn add_elements<'a>(
    mut message: Message,
    folder_name: &str,
    properties: &[(&str, &str)],
    data_type_at: impl Fn(usize) -> &'a str,
) -> Message {
    let mut fresh = Vec::new();
    let header = match leading(&message).next().filter(|header| folder_ccsid(header) == UTF_8) {
        Some(header) => header,
        None => empty_header(&mut fresh, Payload::of(&message.descriptor)),
    };
    let mut folders: Vec<_> = raw_folders(&header).collect();
    let at = folders.iter().position(|folder| opening(folder).name().as_ref() == folder_name.as_bytes());
    let kept = at.and_then(|at| Some((at, open_without(folders[at], properties)?)));
    let (at, mut folder) = kept.unwrap_or_else(|| (folders.len(), format!("<{folder_name}>").into_bytes()));
    for (index, (name, value)) in properties.iter().enumerate() {
        let data_type = match data_type_at(index) {
            "" => String::new(),
            data_type => format!(" dt='{data_type}'"),
        };
        folder.extend(format!("<{name}{data_type}>{}</{name}>", escape(value)).bytes());
    }
    folder.extend(format!("</{folder_name}>").bytes());
    folder.resize(folder.len().next_multiple_of(4), b' ');
    folders.splice(at..folders.len().min(at + 1), [&folder[..]]);

    let (mut data, form) = (rebuild(&header, &folders, &header.next), header.form);
    data.extend_from_slice(&message.data[header.next.start..]);
    form.describe(&mut message.descriptor);
    message.data = data.into();
    message
}

/// An MQRFH2 without folders, as though it stood in front of `next`.
fn empty_header(bytes: &mut Vec<u8>, next: Payload) -> Header<'_> {
    let order = ByteOrder::of_encoding(next.encoding).unwrap_or(ByteOrder::Little);
    Writer::new(bytes, order).bytes(b"RFH ").i32(2).fill(0, FIXED_BYTES - 12).i32(UTF_8);
    let form = Payload { start: 0, encoding: order.encoding(), ccsid: UTF_8, format: format::RFH2 };
    Header { form, order, bytes, content_at: 12, next }
}

/// The folder without its closing tag and without the elements that `properties` name, if it is well formed.
fn open_without(folder: &[u8], properties: &[(&str, &str)]) -> Option<Vec<u8>> {
    let mut reader = quick_xml::Reader::from_reader(folder);
    let (mut kept, mut is_inside) = (Vec::new(), false);
    loop {
        let start = reader.buffer_position() as usize;
        let element = match reader.read_event().ok()? {
            Event::End(_) => return Some(kept),
            Event::Eof => return None,
            Event::Start(element) if std::mem::replace(&mut is_inside, true) => {
                reader.read_to_end(element.name()).ok().map(|_| Some(element))?
            }
            Event::Empty(element) => Some(element),
            _ => None,
        };
        if !element.is_some_and(|element| properties.iter().any(|(name, _)| element.name().as_ref() == name.as_bytes()))
        {
            kept.extend(folder.get(start..reader.buffer_position() as usize)?);
        }
    }
}

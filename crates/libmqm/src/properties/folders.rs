//! Writes properties into a message, as the folders of an MQRFH2.

use std::collections::BTreeMap;

use mqi::Message;
use mqi::codec::{ByteOrder, Writer};
use mqi::descriptor::format;
use mqi::headers::{Payload, headers};

use super::Property;
use super::value::Value;
use crate::memory::{NATIVE_ENCODING, UTF_8};

/// In the order that JMS writes them. Any other folder must say that it holds properties.
const KNOWN_FOLDERS: [&str; 7] = ["mcd", "jms", "mqext", "mq", "mqps", "mq_usr", "usr"];

fn folder(name: &str, properties: &[(&str, &Value)]) -> String {
    let mut xml = format!("<{name}{}>", if KNOWN_FOLDERS.contains(&name) { "" } else { " content='properties'" });
    let close =
        |xml: &mut String, groups: &[&str]| groups.iter().rev().for_each(|group| xml.extend(["</", group, ">"]));
    let mut open: Vec<&str> = Vec::new();
    for (path, value) in properties {
        let mut groups: Vec<_> = path.split('.').collect();
        let leaf = groups.pop().unwrap_or_default();
        let shared = open.iter().zip(&groups).take_while(|(one, other)| one == other).count();
        close(&mut xml, &open[shared..]);
        groups[shared..].iter().for_each(|group| xml.extend(["<", group, ">"]));
        open = groups;
        match value {
            Value::Null => xml.extend(["<", leaf, " xsi:nil='true'>"]),
            Value::Text(_) => xml.extend(["<", leaf, ">"]),
            _ => xml.extend(["<", leaf, " dt='", value.data_type(), "'>"]),
        }
        xml.extend([&mqi::properties::escape(&value.text()), "</", leaf, ">"]);
    }
    close(&mut xml, &open);
    xml + "</" + name + ">"
}

fn header(properties: &[&Property], next: Payload) -> Vec<u8> {
    let mut folders: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for property in properties {
        let (name, path) = property.name.split_once('.').unwrap_or_default();
        let rank = KNOWN_FOLDERS.iter().position(|known| *known == name).unwrap_or(KNOWN_FOLDERS.len());
        folders.entry((rank, name)).or_default().push((path, &property.value));
    }
    let mut bytes = Vec::new();
    let out = &mut Writer::new(&mut bytes, ByteOrder::Little);
    let ccsid = if next.ccsid > 0 { next.ccsid } else { UTF_8 };
    out.bytes(b"RFH ").i32(2).i32(0).i32(next.encoding).i32(ccsid).text(&next.format).i32(0).i32(UTF_8);
    for ((_, name), properties) in folders {
        let xml = folder(name, &properties);
        let length = xml.len().next_multiple_of(4);
        out.size(length).bytes(xml.as_bytes()).fill(b' ', length - xml.len());
    }
    out.patch_i32(8, out.position() as i32);
    bytes
}

/// The MQRFH2 goes behind the headers that the queue manager needs to find first.
pub fn attach<'a>(message: &mut Message, properties: impl IntoIterator<Item = &'a Property>) {
    let properties: Vec<_> = properties.into_iter().collect();
    if properties.is_empty() {
        return;
    }
    let first_formats = [format::TRANSMISSION, format::DESCRIPTOR_EXTENSION, format::DEAD_LETTER];
    let is_ascii = |header: &mqi::headers::Header| header.bytes[0].is_ascii();
    let last =
        headers(message).take_while(|header| first_formats.contains(&header.form.format) && is_ascii(header)).last();
    let next = last.map_or_else(|| Payload::of(&message.descriptor), |header| header.next);
    let place = last.map(|header| (header.form.start + header.content_at, header.order));
    let mut data = [&message.data[..next.start], &header(&properties, next), &message.data[next.start..]].concat();
    match place {
        Some((at, order)) => {
            let out = &mut Writer::new(&mut data, order);
            out.patch_i32(at, NATIVE_ENCODING).patch_i32(at + 4, UTF_8).patch(at + 8, format::RFH2.padded());
        }
        None => Payload { start: 0, encoding: NATIVE_ENCODING, ccsid: UTF_8, format: format::RFH2 }
            .describe(&mut message.descriptor),
    }
    message.data = data.into();
}

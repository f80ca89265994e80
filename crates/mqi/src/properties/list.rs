//! Lists a folder's properties, for doors that pass them all on.

use quick_xml::events::Event;

use super::{attribute, decode, is_rfh2, opening, raw_folders};
use crate::Message;
use crate::headers::headers;

/// The data type given to a property that has no value.
pub const NULL_TYPE: &str = "null";

/// A property as its folder holds it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Property {
    /// With dots between the names of the groups that it is in.
    pub name: String,
    /// The `dt` attribute, in lower case. A string needs none.
    pub data_type: String,
    pub text: String,
}

/// The properties that have a value, unless their names and texts come to more than `max_bytes`.
/// Each folder's list ends where its XML stops being well formed.
pub fn list(message: &Message, folder_name: &str, max_bytes: usize) -> Option<Vec<Property>> {
    let (mut found, mut bytes) = (Vec::new(), 0);
    for header in headers(message).filter(is_rfh2) {
        let folders = raw_folders(&header).map(|folder| decode(&header, folder));
        for folder in folders.filter(|folder| opening(folder).name().as_ref() == folder_name.as_bytes()) {
            visit(&folder, |property| {
                if property.data_type == NULL_TYPE {
                    return Some(());
                }
                bytes += property.name.len() + property.text.len();
                (bytes <= max_bytes).then(|| found.push(property))
            });
        }
    }
    (bytes <= max_bytes).then_some(found)
}

pub(super) fn visit(folder: &[u8], mut take: impl FnMut(Property) -> Option<()>) -> Option<()> {
    let mut reader = quick_xml::Reader::from_reader(folder);
    reader.config_mut().expand_empty_elements = true;
    while !matches!(reader.read_event().ok()?, Event::Start(_) | Event::Eof) {}
    // `leaf` is the innermost open element and where its text starts, until another opens inside it.
    let (mut path, mut outer_lengths, mut leaf) = (String::new(), Vec::new(), None);
    loop {
        let before = reader.buffer_position() as usize;
        match reader.read_event().ok()? {
            Event::Start(element) => {
                outer_lengths.push(path.len());
                path.extend([".", str::from_utf8(element.name().as_ref()).ok()?]);
                leaf = Some((element, reader.buffer_position() as usize));
            }
            Event::End(_) => {
                if let Some((element, start)) = leaf.take() {
                    let data_type = match attribute(&element, "xsi:nil").as_deref() {
                        Some(b"true" | b"1") => NULL_TYPE.into(),
                        _ => attribute(&element, "dt").unwrap_or_default().to_ascii_lowercase(),
                    };
                    let text = quick_xml::escape::unescape(str::from_utf8(folder.get(start..before)?).ok()?).ok()?;
                    let (name, data_type) = (path[1..].to_owned(), String::from_utf8(data_type).ok()?);
                    take(Property { name, data_type, text: text.into_owned() })?;
                }
                path.truncate(outer_lengths.pop()?);
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

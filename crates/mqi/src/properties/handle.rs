//! Takes a message's properties out of its data, for a getter that has a message handle.

use super::list::visit;
use super::{Control, Property, decode, holds_properties, leading, opening, present, raw_folders};
use crate::Message;
use crate::descriptor::{Grouping, format};
use crate::headers::{absorb_descriptor_extension, add_descriptor_extension};

/// Changes what lies behind the MQMDE that a version-1 getter is given.
fn behind_extension(mut message: Message, change: impl FnOnce(Message) -> Message) -> Message {
    let mut inner = message.clone();
    inner.descriptor.grouping = Grouping::default();
    if message.descriptor.format != format::DESCRIPTOR_EXTENSION
        || absorb_descriptor_extension(&mut inner.descriptor, &mut inner.data).is_err()
    {
        return change(message);
    }
    let ccsid = message.descriptor.ccsid;
    message = change(inner);
    add_descriptor_extension(&mut message, ccsid);
    message
}

/// How much shorter [`take_for_handle`] makes the data. Those bytes need no room in the getter's buffer.
pub fn bytes_for_handle(message: &Message) -> usize {
    let bare = behind_extension(message.clone(), |inner| present(inner, Control::None));
    message.data.len().saturating_sub(bare.data.len())
}

/// The message without its properties, and those properties, each named from its folder on.
/// They are absent if their names and texts come to more than `max_bytes`.
pub fn take_for_handle(message: Message, max_bytes: usize) -> (Message, Option<Vec<Property>>) {
    let (mut found, mut bytes) = (Vec::new(), 0);
    let bare = behind_extension(message, |inner| {
        for header in leading(&inner) {
            let folders = raw_folders(&header).map(|folder| decode(&header, folder));
            for folder in folders.filter(|folder| holds_properties(folder)) {
                let folder_name = String::from_utf8_lossy(opening(&folder).name().as_ref()).into_owned();
                visit(&folder, |property| {
                    let name = format!("{folder_name}.{}", property.name);
                    bytes += name.len() + property.text.len();
                    (bytes <= max_bytes).then(|| found.push(Property { name, ..property }))
                });
            }
        }
        present(inner, Control::None)
    });
    (bare, (bytes <= max_bytes).then_some(found))
}

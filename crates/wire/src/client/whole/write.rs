//! Writes the structures of each call.

use mqi::MessageDescriptor;
use mqi::call::{Call, Get, ObjectDescriptor, Put};
use mqi::codec::Writer;
use mqi::convert::Target;
use mqi::subscription::SubscriptionDescriptor;

use super::{MqiCall, NATIVE, Shape};
use crate::records::{self, RESPONSE_BYTES};
use crate::strings;
use crate::structures::MORE_GETS;

const DEFAULT_LEVEL: i32 = 9;
const STRING_BYTES: usize = 20;

impl MqiCall {
    /// No get's buffer counts as longer than `max_message_bytes`.
    pub(in crate::client) fn write(&self, out: &mut Writer, max_message_bytes: usize) -> Shape {
        let mut shape = Shape { list_length: self.list_length, ..Shape::default() };
        if let Some(object) = self.object() {
            let origin = out.position();
            write_object(out, object);
            (shape.name, shape.object_bytes) = (object.name, out.position() - origin);
            shape.list_length = Some(object.destinations.len()).filter(|length| *length > 0);
        }
        match &self.call {
            // The open attributes are room for the queue's defaults.
            Call::Open(open) => _ = out.u32(open.options.bits()).bytes(b"FOPA").i32(1).i32(28).fill(0xff, 16),
            Call::Close { options, .. } => _ = out.u32(options.bits()),
            Call::Put(put) => shape.put_fields = write_put(out, put, shape.list_length.unwrap_or(0)),
            Call::Get(gets) => {
                for (index, get) in gets.iter().enumerate() {
                    if index > 0 {
                        out.bytes(MORE_GETS).i32(get.handle.0);
                    }
                    write_get(out, get, self.targets.get(index).copied().unwrap_or(NATIVE));
                    out.size(get.buffer_length.min(max_message_bytes));
                }
            }
            Call::Inquire(inquire) => {
                out.size(inquire.selectors.len()).size(inquire.integer_room).size(inquire.character_room);
                inquire.selectors.iter().copied().fold(out, Writer::i32);
            }
            Call::Set { selectors, values, .. } => {
                out.size(selectors.len()).size(values.integers.len()).size(values.characters.len());
                selectors.iter().chain(&values.integers).copied().fold(out, Writer::i32).bytes(&values.characters);
            }
            Call::Subscribe(subscribe) => write_subscription(out.fill(0, 8), &subscribe.descriptor),
            Call::RequestRetained { action, options, .. } => {
                out.i32(*action).bytes(b"SRO ").i32(1).u32(*options).i32(0);
            }
            Call::AsyncStatus => _ = out.i32(0).bytes(b"STAT").i32(1).fill(0, 24).fill(b' ', 192),
            _ => {}
        }
        shape
    }
}

/// A version-4 MQOD, then its records and strings.
fn write_object(out: &mut Writer, object: &ObjectDescriptor) {
    let (origin, count) = (out.position(), object.destinations.len());
    out.bytes(b"OD  ").i32(4).i32(object.object_type).text(&object.name).text(&object.queue_manager);
    out.text(&object.dynamic_name).text(&object.alternate_user).size(count).fill(0, 68).fill(b' ', 96);
    out.fill(0, 3 * STRING_BYTES + 4);
    if count > 0 {
        out.patch_i32(origin + 184, (out.position() - origin) as i32);
        object.destinations.iter().for_each(|address| _ = out.text(&address.queue).text(&address.queue_manager));
        out.patch_i32(origin + 188, (out.position() - origin) as i32).fill(0, count * RESPONSE_BYTES);
    }
    strings::append(out, origin, 336, &object.topic_string);
    strings::append(out, origin, 356, &object.selector);
}

/// An MQMD, a version-3 MQPMO and its records, then the data's length. Returns the fields that the records have.
fn write_put(out: &mut Writer, put: &Put, list_length: usize) -> u32 {
    put.message.descriptor.write(out, 2);
    let (origin, fields) = (out.position(), put.records.first().map_or(0, records::fields_of));
    out.bytes(b"PMO ").i32(3).u32(put.options.bits()).i32(-1).i32(put.context.0).fill(0, 12).fill(b' ', 96);
    out.size(list_length).u32(fields).fill(0, 36).i32(put.level.unwrap_or(DEFAULT_LEVEL));
    if fields != 0 {
        out.patch_i32(origin + 136, (out.position() - origin) as i32);
        for index in 0..list_length {
            let record = put.records.get(index).copied().unwrap_or_default();
            records::write_put_record(out, fields, &record, &put.message.descriptor);
        }
    }
    if list_length > 0 {
        out.patch_i32(origin + 140, (out.position() - origin) as i32).fill(0, list_length * RESPONSE_BYTES);
    }
    out.size(put.message.data.len());
    fields
}

/// An MQMD and a version-3 MQGMO.
fn write_get(out: &mut Writer, get: &Get, Target { ccsid, encoding }: Target) {
    let selection = &get.selection;
    let (message_id, correlation_id) = (selection.message_id, selection.correlation_id);
    let mut wanted = MessageDescriptor { message_id, correlation_id, ccsid, encoding, ..Default::default() };
    let grouping = &mut wanted.grouping;
    (grouping.group_id, grouping.sequence_number) = (selection.group_id, selection.sequence_number);
    grouping.offset = selection.offset;
    wanted.write(out, if get.needs_extension { 1 } else { 2 });
    out.bytes(b"GMO ").i32(3).u32(get.options.bits()).i32(get.wait_ms).fill(0, 8).fill(b' ', 48);
    out.u32(selection.options.bits()).fill(b' ', 4).bytes(&selection.token.0).i32(-1);
}

/// An MQSD, then its strings.
fn write_subscription(out: &mut Writer, descriptor: &SubscriptionDescriptor) {
    let origin = out.position();
    out.bytes(b"SD  ").i32(1).u32(descriptor.options.bits()).text(&descriptor.topic_object);
    crate::server::subscribe::write_fields(out.text(&descriptor.alternate_user).fill(0, 40), origin, descriptor, "");
}

//! The MQI structures that travel in calls: MQOD, MQPMO and MQGMO.
//!
//! A reply returns the caller's own structure with its output fields changed, so each reader has a `patch` that
//! finds those fields from the structure's place.

use mqi::call::{Get, Got, ObjectDescriptor, Opened, Put, PutDone, QueueAddress, Selection, object_type};
use mqi::codec::{Malformed, Reader, Writer};
use mqi::{GetOptions, Handle, MatchOptions, MessageDescriptor, MessageFlags, MessageToken, PutOptions};

use crate::records::Records;
use crate::strings::{self, Strings};

/// Where a structure lies in a call, and its version.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Place {
    pub at: usize,
    pub version: i32,
    /// The records of a distribution list that follow it.
    pub records: Records,
}

impl Place {
    /// Steps over a structure whose versions have `lengths`, and returns a reader of it and all that follows.
    fn skip<'a>(input: &mut Reader<'a>, tag: &str, lengths: &[usize]) -> Result<(Place, Reader<'a>), Malformed> {
        let (at, mut fields) = (input.position(), Reader::new(input.rest(), input.order));
        let version = fields.versioned(tag, lengths.len() as i32)?;
        input.take(lengths[version as usize - 1])?;
        Ok((Place { at, version, records: Records::default() }, fields))
    }

    /// The same structure in a copy of the call that starts at `origin`.
    pub fn copied_to(self, origin: usize) -> Place {
        Place { at: self.at + origin, ..self }
    }
}

pub(crate) fn read_object_descriptor(input: &mut Reader) -> Result<(ObjectDescriptor, Place), Malformed> {
    let (mut place, mut fields) = Place::skip(input, "OD", &[168, 200, 336, 400])?;
    let mut descriptor = ObjectDescriptor {
        object_type: fields.i32()?,
        name: fields.text()?,
        queue_manager: fields.text()?,
        dynamic_name: fields.text()?,
        alternate_user: fields.text()?,
        ..ObjectDescriptor::default()
    };
    if place.version >= 2 {
        let count = fields.size()?;
        for _ in 0..count {
            descriptor.destinations.push(QueueAddress { queue: input.text()?, queue_manager: input.text()? });
        }
        place.records = Records { count, ..Records::default() };
        place.records.skip_responses(input, place.at, fields.at(188)?.i32()?)?;
    }
    if place.version >= 4 {
        let mut strings = Strings::of(&fields);
        (descriptor.topic_string, descriptor.selector) = (strings.read(336)?, strings.read(356)?);
        let end = place.at + strings.end;
        input.take(end.saturating_sub(input.position()))?;
    }
    Ok((descriptor, place))
}

pub(crate) fn patch_object_descriptor(out: &mut Writer, Place { at, version, .. }: Place, opened: &Opened) {
    if let Some(name) = opened.dynamic_queue {
        out.patch(at + 12, name.padded()).patch(at + 60, opened.resolved.queue_manager.padded());
    }
    if version >= 2 {
        out.patch_i32(at + if opened.is_remote { 176 } else { 172 }, 1);
    }
    if version >= 3 {
        out.patch(at + 240, opened.resolved.queue.padded()).patch(at + 288, opened.resolved.queue_manager.padded());
    }
    match &opened.topic {
        _ if version < 4 || opened.defaults.is_none() => {}
        Some(topic) => strings::append(out.patch_i32(at + 396, object_type::TOPIC), at, 376, topic),
        None => _ = out.patch_i32(at + 396, object_type::QUEUE),
    }
}

/// Reads an MQPMO into `put`.
pub(crate) fn read_put_options(input: &mut Reader, put: &mut Put) -> Result<Place, Malformed> {
    let (mut place, mut fields) = Place::skip(input, "PMO", &[128, 152, 176])?;
    (put.options, put.context) = (PutOptions::from_bits_retain(fields.u32()?), Handle(fields.at(16)?.i32()?));
    if place.version >= 2 {
        let mut fields = fields.at(128)?;
        let (count, present, records_offset) = (fields.size()?, fields.u32()?, fields.i32()?);
        place.records = Records { count, ..Records::default() };
        if records_offset != 0 {
            put.records = place.records.read_put_records(input, place.at, present)?;
        }
        place.records.skip_responses(input, place.at, fields.i32()?)?;
    }
    put.level = (place.version >= 3).then(|| fields.at(172)?.i32()).transpose()?;
    Ok(place)
}

pub(crate) fn patch_put_options(out: &mut Writer, Place { at, .. }: Place, done: &PutDone) {
    out.patch_i32(at + 20, (!done.is_remote).into()).patch_i32(at + 24, done.is_remote.into());
    out.patch(at + 32, done.resolved.queue.padded()).patch(at + 80, done.resolved.queue_manager.padded());
}

/// Our own addition to MQGET: this tag, another handle and its structures may follow, any number of times.
pub(crate) const MORE_GETS: &[u8] = b"QMOR";
const GET_OPTIONS_BYTES: [usize; 4] = [72, 80, 100, 112];

pub(crate) fn get_options_end(place: Place) -> usize {
    place.at + GET_OPTIONS_BYTES[place.version as usize - 1]
}

/// Reads an MQGMO and the buffer length after it.
pub(crate) fn read_get_options(
    input: &mut Reader,
    handle: Handle,
    descriptor: &MessageDescriptor,
) -> Result<(Get, Place), Malformed> {
    let (place, mut fields) = Place::skip(input, "GMO", &GET_OPTIONS_BYTES)?;
    let (options, wait_ms) = (GetOptions::from_bits_retain(fields.u32()?), fields.i32()?);
    let selection = Selection {
        options: match place.version {
            1 => MatchOptions::MSG_ID | MatchOptions::CORREL_ID,
            _ => MatchOptions::from_bits_retain(fields.at(72)?.u32()?),
        },
        message_id: descriptor.message_id,
        correlation_id: descriptor.correlation_id,
        group_id: descriptor.grouping.group_id,
        sequence_number: descriptor.grouping.sequence_number,
        offset: descriptor.grouping.offset,
        token: if place.version >= 3 { MessageToken(fields.at(80)?.array()?) } else { MessageToken::default() },
    };
    Ok((Get { handle, options, wait_ms, selection, buffer_length: input.size()?, ..Get::default() }, place))
}

pub(crate) fn patch_get_options(out: &mut Writer, Place { at, version, .. }: Place, got: &Got, returned_length: usize) {
    out.patch(at + 24, got.queue.padded());
    if version >= 2 {
        let flags = got.message.descriptor.grouping.flags;
        let status = |choices: &[(MessageFlags, u8)]| {
            choices.iter().find(|(flag, _)| flags.contains(*flag)).map_or(b' ', |found| found.1)
        };
        let group = status(&[(MessageFlags::LAST_MSG_IN_GROUP, b'L'), (MessageFlags::MSG_IN_GROUP, b'G')]);
        let segment = status(&[(MessageFlags::LAST_SEGMENT, b'L'), (MessageFlags::SEGMENT, b'S')]);
        out.patch(at + 76, &[group, segment, status(&[(MessageFlags::SEGMENTATION_ALLOWED, b'A')])]);
    }
    if version >= 3 {
        out.patch(at + 80, &got.token.0).patch_i32(at + 96, returned_length as i32);
    }
}

//! The stored form of records, which `docs/storage.md` describes.
//!
//! Users' data is in this form, so it changes only with a new format version and a migration. It shares no layout
//! with the wire.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bytes::Bytes;
use model::{Definition, ObjectType, Value};
use mqi::agent::Checkpoint;
use mqi::codec::{ByteOrder, Malformed, Reader, Writer};
use mqi::descriptor::{Grouping, IdentityContext, OriginContext};
use mqi::xa::Xid;
use mqi::{Id, Message, MessageDescriptor, MessageFlags, Report, Text, Timestamp};
use qmgr::{
    BatchInDoubt, BodyId, Entry, Key, ObjectId, Overlay, Position, PreparedBranch, Record, ResolvedBranch,
    SavedChannel, Stored, SubscriberCopy,
};

/// A key's top byte is its kind. Restart reads keys in order, so the kinds are in the order that it needs.
const KIND_SHIFT: u32 = 56;
const ID_CEILING: u64 = 0x10;
const OBJECT: u64 = 0x20;
const BRANCH: u64 = 0x30;
const CHANNEL: u64 = 0x34;
const RESOLVED: u64 = 0x38;
const MESSAGE: u64 = 0x40;
const BODY: u64 = 0xf0;

pub(crate) const BEFORE_MESSAGES: RangeInclusive<log::Key> = ID_CEILING << KIND_SHIFT..=(MESSAGE << KIND_SHIFT) - 1;
pub(crate) const MESSAGES: RangeInclusive<log::Key> = MESSAGE << KIND_SHIFT..=((MESSAGE + 1) << KIND_SHIFT) - 1;
pub(crate) const AFTER_MESSAGES: RangeInclusive<log::Key> = (MESSAGE + 1) << KIND_SHIFT..=log::Key::MAX;

const PERSISTENT: u8 = 1;
const REPORTS_EXPIRY: u8 = 2;
const GROUPED: u8 = 4;
const OVERLAID: u8 = 8;
const TIMED: u8 = 16;

const RETAINED: u8 = 1;
const COPY: u8 = 2;
const COPY_OF_RETAINED: u8 = 3;

const INTEGER: u8 = 1;
const TEXT: u8 = 2;
const NAMES: u8 = 3;
const BYTES: u8 = 4;
const INTEGERS: u8 = 5;
const TEXTS: u8 = 6;

#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error(transparent)]
    Malformed(#[from] Malformed),
    #[error("{0} {1} is unknown")]
    Unknown(&'static str, i64),
}

pub(crate) fn key(key: Key) -> log::Key {
    let (kind, serial) = match key {
        Key::IdCeiling => (ID_CEILING, 0),
        Key::Object(id) => (OBJECT, id.0),
        Key::Branch(serial) => (BRANCH, serial),
        Key::Channel(serial) => (CHANNEL, serial),
        Key::Resolved(serial) => (RESOLVED, serial),
        Key::Message(serial) => (MESSAGE, serial),
        Key::Body(id) => (BODY, id.0),
    };
    kind << KIND_SHIFT | serial
}

pub(crate) fn is_message(key: log::Key) -> bool {
    MESSAGES.contains(&key)
}

pub(crate) fn serial(key: log::Key) -> u64 {
    key & ((1 << KIND_SHIFT) - 1)
}

pub(crate) fn is_body(key: log::Key) -> bool {
    key >> KIND_SHIFT == BODY
}

pub(crate) fn write(record: &Record, bytes: &mut Vec<u8>) {
    let out = &mut Writer::new(bytes, ByteOrder::Little);
    match record {
        Record::IdCeiling(ceiling) => _ = out.u64(*ceiling),
        Record::Object(_, definition) => write_definition(out, definition),
        Record::Branch(_, branch) => write_branch(out, branch),
        Record::Channel(_, saved) => write_channel(out, saved),
        Record::Resolved(_, branch) => write_xid(out.u8(branch.was_committed.into()), &branch.xid),
        Record::Message(queue, entry) => write_entry(out, *queue, entry),
        Record::Body(_, message) => write_body(out, message),
    }
}

pub(crate) fn read_stored(key: log::Key, value: &[u8]) -> Result<Stored, FormatError> {
    let input = &mut Reader::new(value, ByteOrder::Little);
    let serial = key & ((1 << KIND_SHIFT) - 1);
    Ok(Stored::Record(match key >> KIND_SHIFT {
        ID_CEILING => Record::IdCeiling(input.u64()?),
        OBJECT => Record::Object(ObjectId(serial), Box::new(read_definition(input)?)),
        BRANCH => Record::Branch(serial, Box::new(read_branch(input)?)),
        CHANNEL => Record::Channel(serial, Box::new(read_channel(input)?)),
        RESOLVED => {
            let was_committed = input.u8()? != 0;
            Record::Resolved(serial, Box::new(ResolvedBranch { was_committed, xid: read_xid(input)? }))
        }
        MESSAGE => read_entry(input).map(|(queue, entry)| Record::Message(queue, entry))?,
        BODY => return Ok(Stored::Body(BodyId(serial))),
        kind => return Err(FormatError::Unknown("record kind", kind as i64)),
    }))
}

/// A short field, without the padding that fills most of a descriptor.
fn write_short(out: &mut Writer, bytes: &[u8]) {
    out.u8(bytes.len() as u8).bytes(bytes);
}

fn read_short<'a>(input: &mut Reader<'a>) -> Result<&'a [u8], Malformed> {
    let length = input.u8()?;
    input.take(length.into())
}

fn read_text<const N: usize>(input: &mut Reader) -> Result<Text<N>, Malformed> {
    read_short(input).map(Text::from_bytes)
}

fn write_definition(out: &mut Writer, definition: &Definition) {
    out.i32(definition.object_type as i32).u64(definition.created.0).u64(definition.altered.0);
    write_short(out, definition.name.trimmed());
    // Defaults are stored too, so that an upgrade cannot change an existing object.
    for (attribute, value) in definition.stored_values() {
        out.i32(attribute.id);
        match value {
            Value::Integer(number) => out.u8(INTEGER).size(4).i32(number),
            Value::Text(text) => out.u8(TEXT).size(text.len()).bytes(text.as_bytes()),
            Value::Bytes(bytes) => out.u8(BYTES).size(bytes.len()).bytes(&bytes),
            Value::Names(names) => names.iter().fold(out.u8(NAMES).size(names.len() * 48), |out, name| out.text(name)),
            Value::Integers(numbers) => {
                numbers.iter().fold(out.u8(INTEGERS).size(numbers.len() * 4), |out, number| out.i32(*number))
            }
            Value::Texts(texts) => {
                let out = out.u8(TEXTS).size(texts.iter().map(|text| 4 + text.len()).sum());
                texts.iter().fold(out, |out, text| out.size(text.len()).bytes(text.as_bytes()))
            }
        };
    }
}

fn read_list<T>(bytes: &[u8], read: impl Fn(&mut Reader) -> Result<T, Malformed>) -> Result<Vec<T>, Malformed> {
    let input = &mut Reader::new(bytes, ByteOrder::Little);
    std::iter::from_fn(|| (!input.rest().is_empty()).then(|| read(input))).collect()
}

fn read_definition(input: &mut Reader) -> Result<Definition, FormatError> {
    let code = input.i32()?;
    let object_type = ObjectType::ALL.iter().find(|known| **known as i32 == code);
    let object_type = *object_type.ok_or(FormatError::Unknown("object type", code.into()))?;
    let (created, altered) = (Timestamp(input.u64()?), Timestamp(input.u64()?));
    let mut definition = Definition { altered, ..Definition::new(object_type, read_text(input)?, created) };
    while !input.rest().is_empty() {
        let (id, value_type, length) = (input.i32()?, input.u8()?, input.size()?);
        let bytes = input.take(length)?;
        let value = match value_type {
            INTEGER => Value::Integer(Reader::new(bytes, ByteOrder::Little).i32()?),
            TEXT => Value::Text(String::from_utf8_lossy(bytes).into_owned()),
            BYTES => Value::Bytes(bytes.to_vec()),
            NAMES => Value::Names(bytes.chunks(48).map(Text::from_bytes).collect()),
            INTEGERS => Value::Integers(read_list(bytes, |input| input.i32())?),
            TEXTS => Value::Texts(read_list(bytes, |input| {
                input
                    .size()
                    .and_then(|length| input.take(length))
                    .map(|text| String::from_utf8_lossy(text).into_owned())
            })?),
            other => return Err(FormatError::Unknown("value type", other.into())),
        };
        if !definition.attributes.set(id, value) {
            return Err(FormatError::Unknown("attribute", id.into()));
        }
    }
    Ok(definition)
}

fn write_grouping(out: &mut Writer, grouping: &Grouping) {
    write_short(out, if grouping.group_id.is_none() { &[] } else { &grouping.group_id.0 });
    out.i32(grouping.sequence_number).i32(grouping.offset).u32(grouping.flags.bits()).i32(grouping.original_length);
}

fn read_grouping(input: &mut Reader) -> Result<Grouping, Malformed> {
    Ok(Grouping {
        group_id: Id::from_bytes(read_short(input)?),
        sequence_number: input.i32()?,
        offset: input.i32()?,
        flags: MessageFlags::from_bits_retain(input.u32()?),
        original_length: input.i32()?,
    })
}

fn write_entry(out: &mut Writer, queue: ObjectId, entry: &Entry) {
    let flags = [
        (PERSISTENT, entry.persistent),
        (REPORTS_EXPIRY, entry.reports_expiry),
        (GROUPED, entry.grouping.is_some()),
        (OVERLAID, entry.overlay.is_some()),
        (TIMED, true),
    ];
    out.u8(flags.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).sum());
    out.u64(queue.0).u64(entry.position.0).u64(entry.body.0).id(&entry.message_id).id(&entry.correlation_id);
    out.u32(entry.length).u32(entry.backout_count).u64(entry.expires.0).u64(entry.due.0);
    out.u32(entry.put_seconds);
    if let Some(grouping) = &entry.grouping {
        write_grouping(out, grouping);
    }
    if let Some(overlay) = &entry.overlay {
        write_overlay(out, overlay);
    }
}

fn write_identity(out: &mut Writer, identity: &IdentityContext) {
    write_short(out, identity.user.trimmed());
    out.bytes(&identity.accounting_token);
    write_short(out, identity.application_data.trimmed());
}

fn read_identity(input: &mut Reader) -> Result<IdentityContext, Malformed> {
    Ok(IdentityContext {
        user: read_text(input)?,
        accounting_token: input.array()?,
        application_data: read_text(input)?,
    })
}

fn read_string(input: &mut Reader) -> Result<String, Malformed> {
    let length = input.size()?;
    Ok(String::from_utf8_lossy(input.take(length)?).into_owned())
}

fn write_overlay(out: &mut Writer, overlay: &Overlay) {
    match overlay {
        Overlay::Retained { topic } => _ = out.u8(RETAINED).size(topic.len()).bytes(topic.as_bytes()),
        Overlay::Copy(SubscriberCopy { identity, priority, properties, user_data, was_retained }) => {
            write_identity(out.u8(if *was_retained { COPY_OF_RETAINED } else { COPY }), identity);
            out.i32(priority.unwrap_or(-1)).i32(*properties).size(user_data.len()).bytes(user_data.as_bytes());
        }
    }
}

fn read_overlay(input: &mut Reader) -> Result<Overlay, Malformed> {
    Ok(match input.u8()? {
        RETAINED => Overlay::Retained { topic: read_string(input)? },
        kind => Overlay::Copy(SubscriberCopy {
            was_retained: kind == COPY_OF_RETAINED,
            identity: read_identity(input)?,
            priority: Some(input.i32()?).filter(|priority| *priority >= 0),
            properties: input.i32()?,
            user_data: read_string(input)?,
        }),
    })
}

fn read_entry(input: &mut Reader) -> Result<(ObjectId, Entry), Malformed> {
    let (flags, queue) = (input.u8()?, ObjectId(input.u64()?));
    let entry = Entry {
        persistent: flags & PERSISTENT != 0,
        reports_expiry: flags & REPORTS_EXPIRY != 0,
        position: Position(input.u64()?),
        body: BodyId(input.u64()?),
        message_id: input.id()?,
        correlation_id: input.id()?,
        length: input.u32()?,
        backout_count: input.u32()?,
        expires: Timestamp(input.u64()?),
        due: Timestamp(input.u64()?),
        put_seconds: if flags & TIMED != 0 { input.u32()? } else { 0 },
        grouping: (flags & GROUPED != 0).then(|| read_grouping(input).map(Box::new)).transpose()?,
        overlay: (flags & OVERLAID != 0).then(|| read_overlay(input).map(Arc::new)).transpose()?,
    };
    Ok((queue, entry))
}

fn write_xid(out: &mut Writer, xid: &Xid) {
    write_short(out.i32(xid.format), &xid.transaction);
    write_short(out, &xid.branch);
}

fn read_xid(input: &mut Reader) -> Result<Xid, Malformed> {
    Ok(Xid { format: input.i32()?, transaction: read_short(input)?.to_vec(), branch: read_short(input)?.to_vec() })
}

fn write_branch(out: &mut Writer, PreparedBranch { xid, puts, gets }: &PreparedBranch) {
    write_xid(out, xid);
    out.size(puts.len());
    puts.iter().for_each(|(queue, entry)| write_entry(out, *queue, entry));
    gets.iter().fold(out.size(gets.len()), |out, serial| out.u64(*serial));
}

fn read_branch(input: &mut Reader) -> Result<PreparedBranch, Malformed> {
    Ok(PreparedBranch {
        xid: read_xid(input)?,
        puts: (0..input.size()?).map(|_| read_entry(input)).collect::<Result<_, _>>()?,
        gets: (0..input.size()?).map(|_| input.u64()).collect::<Result<_, _>>()?,
    })
}

fn write_channel(out: &mut Writer, SavedChannel { channel, partner, address, last, in_doubt }: &SavedChannel) {
    write_short(out, channel.trimmed());
    write_short(out, partner.trimmed());
    out.size(address.len()).bytes(address.as_bytes()).u32(last.sequence).u64(last.batch).u8(in_doubt.is_some().into());
    if let Some(BatchInDoubt { end, queue, gets }) = in_doubt {
        write_short(out.u32(end.sequence).u64(end.batch), queue.trimmed());
        gets.iter().fold(out.size(gets.len()), |out, serial| out.u64(*serial));
    }
}

fn read_channel(input: &mut Reader) -> Result<SavedChannel, Malformed> {
    let checkpoint = |input: &mut Reader| Ok(Checkpoint { sequence: input.u32()?, batch: input.u64()? });
    let in_doubt = |input: &mut Reader| {
        Ok(BatchInDoubt {
            end: checkpoint(input)?,
            queue: read_text(input)?,
            gets: (0..input.size()?).map(|_| input.u64()).collect::<Result<_, _>>()?,
        })
    };
    Ok(SavedChannel {
        channel: read_text(input)?,
        partner: read_text(input)?,
        address: read_string(input)?,
        last: checkpoint(input)?,
        in_doubt: (input.u8()? != 0).then(|| in_doubt(input)).transpose()?,
    })
}

/// The ids, expiry and backout count are the entry's, so they are not here.
fn write_body(out: &mut Writer, Message { descriptor, data }: &Message) {
    let MessageDescriptor { identity, origin, .. } = descriptor;
    out.u32(descriptor.report.bits()).i32(descriptor.message_type).i32(descriptor.feedback).i32(descriptor.encoding);
    out.i32(descriptor.ccsid).i32(descriptor.priority).i32(descriptor.persistence).text(&descriptor.format);
    write_short(out, descriptor.reply_to_queue.trimmed());
    write_short(out, descriptor.reply_to_queue_manager.trimmed());
    write_identity(out, identity);
    out.i32(origin.application_type);
    write_short(out, origin.application_name.trimmed());
    out.text(&origin.date).text(&origin.time).text(&origin.application_data);
    write_grouping(out, &descriptor.grouping);
    out.bytes(data);
}

pub(crate) fn read_body(value: &Bytes) -> Result<Message, Malformed> {
    let input = &mut Reader::new(value, ByteOrder::Little);
    let descriptor = MessageDescriptor {
        report: Report::from_bits_retain(input.u32()?),
        message_type: input.i32()?,
        feedback: input.i32()?,
        encoding: input.i32()?,
        ccsid: input.i32()?,
        priority: input.i32()?,
        persistence: input.i32()?,
        format: input.text()?,
        reply_to_queue: read_text(input)?,
        reply_to_queue_manager: read_text(input)?,
        identity: read_identity(input)?,
        origin: OriginContext {
            application_type: input.i32()?,
            application_name: read_text(input)?,
            date: input.text()?,
            time: input.text()?,
            application_data: input.text()?,
        },
        grouping: read_grouping(input)?,
        ..MessageDescriptor::default()
    };
    Ok(Message { descriptor, data: value.slice(input.position()..) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_of_version_1_has_no_put_time_and_gains_one() {
        let mut old = [0; 97];
        old[0] = PERSISTENT;
        let read = |bytes: &[u8]| read_entry(&mut Reader::new(bytes, ByteOrder::Little)).unwrap();
        let ((queue, entry), mut written) = (read(&old), Vec::new());
        assert_eq!(entry.put_seconds, 0);
        write(&Record::Message(queue, Entry { put_seconds: 0x0403_0201, ..entry }), &mut written);
        assert_eq!(written, [&[PERSISTENT | TIMED], &old[1..], &[1, 2, 3, 4]].concat());
        assert_eq!(read(&written).1.put_seconds, 0x0403_0201);
    }

    #[test]
    fn saved_channel_status_keeps_its_bytes() {
        let bytes = b"\x01C\x02QM\x01\0\0\0h\x04\0\0\0\x05\0\0\0\0\0\0\0\
            \x01\x06\0\0\0\x07\0\0\0\0\0\0\0\x01X\x01\0\0\0\x08\0\0\0\0\0\0\0";
        let saved = SavedChannel {
            channel: Text::new("C"),
            partner: Text::new("QM"),
            address: "h".to_owned(),
            last: Checkpoint { sequence: 4, batch: 5 },
            in_doubt: Some(BatchInDoubt {
                end: Checkpoint { sequence: 6, batch: 7 },
                queue: Text::new("X"),
                gets: vec![8],
            }),
        };
        let (record, mut written) = (Record::Channel(9, Box::new(saved)), Vec::new());
        write(&record, &mut written);
        assert_eq!((key(record.key()), &written[..]), (0x3400_0000_0000_0009, &bytes[..]));
        assert!(matches!(read_stored(key(record.key()), bytes), Ok(Stored::Record(read)) if read == record));
    }
}

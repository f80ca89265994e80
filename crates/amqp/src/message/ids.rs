//! AMQP's message ids in MQ's 24 bytes, and back.
//!
//! An MQ replier copies a request's MsgId to its reply's CorrelId, and nothing else. So an id is packed in a way that
//! can be undone with no memory of the request. No two ids share their bytes, and `ID:` with 48 digits is the rest.

use std::io::Write;

use mqi::Id;

use crate::types::{Encoder, Value};

/// Starts an id whose next bytes are a tag, a length and that many bytes. No MsgId of MQ's starts so.
const MARK: u8 = 0xa5;
const MAX_PACKED_BYTES: usize = size_of::<Id>() - 3;
const STRING: u8 = b's';
const BINARY: u8 = b'b';
const ULONG: u8 = b'n';
const UUID: u8 = b'u';
const UUID_TEXT: u8 = b't';
const UUID_TEXT_BYTES: usize = 36;
const LONGEST_TEXT_BYTES: usize = 64;

fn tagged(tag: u8, bytes: &[u8]) -> Option<Id> {
    (bytes.len() <= MAX_PACKED_BYTES).then(|| Id::from_bytes(&[&[MARK, tag, bytes.len() as u8], bytes].concat()))
}

/// Only in lower case, which is how it is printed again.
fn decode_hex(text: &[u8], bytes: &mut [u8]) -> Option<()> {
    hex::decode_to_slice(text, bytes).ok().filter(|()| !text.iter().any(u8::is_ascii_uppercase))
}

const UUID_GROUPS: [std::ops::Range<usize>; 5] = [0..4, 4..6, 6..8, 8..10, 10..16];

fn parse_uuid(text: &[u8]) -> Option<[u8; 16]> {
    let (mut uuid, mut groups) = ([0; 16], text.split(|byte| *byte == b'-'));
    UUID_GROUPS.into_iter().try_for_each(|range| decode_hex(groups.next()?, &mut uuid[range]))?;
    groups.next().is_none().then_some(uuid)
}

fn print_hex(bytes: &[u8], text: &mut Vec<u8>) {
    text.extend(bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]).map(|digit| b"0123456789abcdef"[digit as usize]));
}

fn print_uuid(uuid: &[u8], text: &mut Vec<u8>) {
    for range in UUID_GROUPS {
        text.extend((range.start > 0).then_some(b'-'));
        print_hex(&uuid[range], text);
    }
}

/// Its ninth byte is never a character of a queue manager's name, which is what MQ's own ids have there.
fn is_random_uuid(bytes: &[u8]) -> bool {
    bytes[6] >> 4 == 4 && bytes[8] >> 6 == 2
}

/// Qpid JMS's `ID:uuid:connection:session:producer-sequence`: the UUID, and each number in groups of seven bits.
fn pack_qpid(text: &str) -> Option<Id> {
    let (uuid, numbers) = text.strip_prefix("ID:")?.split_at_checked(UUID_TEXT_BYTES)?;
    let mut id = Id::from_bytes(&parse_uuid(uuid.as_bytes()).filter(|uuid| is_random_uuid(uuid))?);
    let (connection, rest) = numbers.strip_prefix(':')?.split_once(':')?;
    let (session, rest) = rest.split_once(':')?;
    let (producer, sequence) = rest.split_once('-')?;
    let mut room = id.0[16..].iter_mut();
    for digits in [connection, session, producer, sequence] {
        let mut number: u64 = digits.parse().ok().filter(|_| !digits.starts_with(['0', '+']))?;
        while number > 0 {
            *room.next()? = (number & 0x7f) as u8 | if number > 0x7f { 0x80 } else { 0 };
            number >>= 7;
        }
    }
    Some(id)
}

fn print_qpid(id: &Id, text: &mut Vec<u8>) -> Option<()> {
    let mut numbers = id.0[16..].split_inclusive(|byte| byte & 0x80 == 0);
    text.extend(b"ID:");
    print_uuid(is_random_uuid(&id.0).then_some(&id.0)?, text);
    for separator in [':', ':', ':', '-'] {
        let groups = numbers.next().filter(|groups| matches!(groups.last(), Some(1..0x80)))?;
        let number = groups.iter().rfold(0, |number, group| number << 7 | u64::from(group & 0x7f));
        write!(text, "{separator}{number}").ok()?;
    }
    numbers.all(|padding| padding == [0]).then_some(())
}

/// The bytes of an id as one of the JMS clients spells it.
pub(crate) fn of_jms_text(text: &str) -> Option<Id> {
    let mut id = Id::NONE;
    let is_hex = hex::decode_to_slice(text.strip_prefix("ID:")?, &mut id.0).is_ok();
    if is_hex { Some(id) } else { pack_qpid(text) }
}

/// Nothing if the id is too long.
pub(crate) fn pack(value: Value) -> Option<Id> {
    match value {
        Value::String(text) => of_jms_text(text)
            .or_else(|| tagged(UUID_TEXT, &parse_uuid(text.as_bytes())?))
            .or_else(|| tagged(STRING, text.as_bytes())),
        Value::Binary(bytes) => bytes.try_into().ok().map(Id).or_else(|| tagged(BINARY, bytes)),
        Value::Ulong(number) => tagged(ULONG, &number.to_be_bytes()),
        Value::Uuid(uuid) => tagged(UUID, &uuid),
        _ => None,
    }
}

/// Whether [`write()`] gives back exactly the value that [`pack`] was given.
pub(super) fn is_reversible(value: Value, id: &Id) -> bool {
    unpack(id, &mut Vec::with_capacity(LONGEST_TEXT_BYTES)) == value
}

fn untag(id: &Id) -> Option<(u8, Value<'_>)> {
    let [MARK, tag, length, rest @ ..] = &id.0 else { return None };
    let (bytes, padding) = rest.split_at_checked(usize::from(*length))?;
    let value = match *tag {
        STRING => Value::String(str::from_utf8(bytes).ok()?),
        BINARY => Value::Binary(bytes),
        ULONG => Value::Ulong(u64::from_be_bytes(bytes.try_into().ok()?)),
        UUID | UUID_TEXT => Value::Uuid(bytes.try_into().ok()?),
        _ => return None,
    };
    padding.iter().all(|byte| *byte == 0).then_some((*tag, value))
}

/// `text` is empty, and holds the id if it has to be spelt out.
fn unpack<'a>(id: &'a Id, text: &'a mut Vec<u8>) -> Value<'a> {
    if print_qpid(id, text).is_none() {
        text.clear();
        match untag(id) {
            Some((UUID_TEXT, Value::Uuid(uuid))) => print_uuid(&uuid, text),
            Some((_, value)) => return value,
            None => {
                text.extend(b"ID:");
                print_hex(&id.0, text);
            }
        }
    }
    Value::String(str::from_utf8(text).expect("it is ASCII"))
}

pub(super) fn write<'e, 'b>(out: &'e mut Encoder<'b>, id: &Id) -> &'e mut Encoder<'b> {
    out.scalar(unpack(id, &mut Vec::with_capacity(LONGEST_TEXT_BYTES)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_come_back_as_they_were() {
        let strings = [
            "ID:0a1b2c3d-0000-4000-8000-00000000000f:1:1:1-1",
            "ID:a5732c3d-0000-4000-8000-00000000000f:200:3:4-268435455",
            "ID:414d5120514d31202020202020202020000000000000002a",
            "0a1b2c3d-0000-1000-0000-00000000000f",
            "request é 1",
            "",
        ];
        let others = [Value::Ulong(7), Value::Uuid([9; 16]), Value::Binary(&[0, 1, 0])];
        for value in strings.map(Value::String).into_iter().chain(others) {
            let id = pack(value).unwrap();
            assert_eq!(unpack(&id, &mut Vec::new()), value);
            assert!(is_reversible(value, &id));
        }
    }

    #[test]
    fn what_does_not_fit_is_not_packed() {
        for tail in [":1:1:1-99999999999999", ":01:1:1-1", ":1:1:1", ":1:1:1-0"] {
            assert_eq!(pack(Value::String(&format!("ID:0a1b2c3d-0000-4000-8000-00000000000f{tail}"))), None, "{tail}");
        }
        assert_eq!(pack(Value::String("twenty-two bytes long.")), None);
        assert!(!is_reversible(Value::Binary(&[7; 24]), &Id([7; 24])));
    }
}

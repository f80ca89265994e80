//! A descriptor's fields as the properties `Root.MQMD.*`, and what a put takes from its two handles.

use std::collections::HashSet;
use std::ops::Range;

use mqi::codec::{ByteOrder, Reader, Writer};
use mqi::descriptor::{EXPIRY_UNLIMITED, Grouping, feedback, message_type};
use mqi::{Id, MessageDescriptor, ObjectName, Reason, Refusal, Report};

use super::Property;
use super::name::DESCRIPTOR_PREFIX;
use super::value::Value;
use super::value::kind::{BYTES, INT32, STRING};
use crate::memory::{NATIVE_ENCODING, UTF_8, trimmed};
use crate::outcome::require;

/// `MQCOPY_ALL`
const COPY_ALL: i32 = 0x1;

/// The fields after the tag and the version, in order, with their types and widths.
#[rustfmt::skip]
const FIELDS: [(&str, i32, usize); 27] = [
    ("Report", INT32, 4), ("MsgType", INT32, 4), ("Expiry", INT32, 4), ("Feedback", INT32, 4), ("Encoding", INT32, 4),
    ("CodedCharSetId", INT32, 4), ("Format", STRING, 8), ("Priority", INT32, 4), ("Persistence", INT32, 4),
    ("MsgId", BYTES, 24), ("CorrelId", BYTES, 24), ("BackoutCount", INT32, 4), ("ReplyToQ", STRING, 48),
    ("ReplyToQMgr", STRING, 48), ("UserIdentifier", STRING, 12), ("AccountingToken", BYTES, 32),
    ("ApplIdentityData", STRING, 32), ("PutApplType", INT32, 4), ("PutApplName", STRING, 28), ("PutDate", STRING, 8),
    ("PutTime", STRING, 8), ("ApplOriginData", STRING, 4), ("GroupId", BYTES, 24), ("MsgSeqNumber", INT32, 4),
    ("Offset", INT32, 4), ("MsgFlags", INT32, 4), ("OriginalLength", INT32, 4),
];

fn places() -> impl Iterator<Item = (&'static str, i32, Range<usize>)> {
    FIELDS.into_iter().scan(8, |end, (name, kind, width)| {
        *end += width;
        Some((name, kind, *end - width..*end))
    })
}

fn bytes_of(descriptor: &MessageDescriptor) -> Vec<u8> {
    let mut bytes = Vec::new();
    descriptor.write(&mut Writer::new(&mut bytes, ByteOrder::Little), 2);
    bytes
}

pub(super) fn fields(descriptor: &MessageDescriptor) -> impl Iterator<Item = Property> {
    let bytes = bytes_of(descriptor);
    places().filter_map(move |(name, kind, place)| {
        let value = match kind {
            STRING => Value::Text(trimmed(&bytes[place])),
            _ => Value::read(kind, &bytes[place], UTF_8, NATIVE_ENCODING).ok()?,
        };
        Some(Property::new(format!("{DESCRIPTOR_PREFIX}{name}"), value))
    })
}

/// A descriptor's field must exist, and its value must fit.
pub(super) fn check(property: &Property) -> Result<(), Refusal> {
    let Some(name) = property.name.strip_prefix("Root.") else { return Ok(()) };
    let found = places().find(|(field, ..)| name.strip_prefix("MQMD.") == Some(field));
    let (_, kind, place) = found.ok_or_else(|| Reason::PROPERTY_NAME_ERROR.because("an MQMD has no such field"))?;
    require(kind == property.value.kind(), Reason::PROPERTY_TYPE_ERROR, "that MQMD field has another type")?;
    let length = property.value.to_bytes(UTF_8, NATIVE_ENCODING).unwrap_or_default().len();
    require(length <= place.len(), Reason::PROPERTY_VALUE_TOO_BIG, "the value is longer than that MQMD field")
}

fn overlay(descriptor: MessageDescriptor, properties: &[Property]) -> MessageDescriptor {
    let mut bytes = bytes_of(&descriptor);
    for property in properties {
        let name = property.name.strip_prefix(DESCRIPTOR_PREFIX);
        if let Some((.., place)) = places().find(|(field, ..)| name == Some(field)) {
            let mut value = property.value.to_bytes(UTF_8, NATIVE_ENCODING).unwrap_or_default();
            value.resize(place.len(), 0);
            bytes[place].copy_from_slice(&value);
        }
    }
    MessageDescriptor::read(&mut Reader::new(&bytes, ByteOrder::Little)).map_or(descriptor, |(changed, _)| changed)
}

/// `MQACTP_*`. Each but the first has the value of the `MQCOPY_*` option that carries a property over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    New,
    Forward = 0x2,
    Reply = 0x8,
    Report = 0x10,
}

impl Action {
    pub fn of(number: i32) -> Result<Action, Refusal> {
        let all = [Action::New, Action::Forward, Action::Reply, Action::Report];
        let found = usize::try_from(number).ok().and_then(|at| all.get(at).copied());
        found.ok_or_else(|| Reason::ACTION_ERROR.because(format!("{number} is no MQACTP_* value")))
    }
}

/// The descriptor of a reply or a report, as the original's report options ask.
fn answering(original: MessageDescriptor, message_type: i32) -> MessageDescriptor {
    let passes = |option| original.report.contains(option);
    let passes_discard = passes(Report::PASS_DISCARD_AND_EXPIRY);
    MessageDescriptor {
        report: if passes_discard { original.report & Report::DISCARD_MSG } else { Report::empty() },
        message_type,
        expiry: if passes_discard { original.expiry } else { EXPIRY_UNLIMITED },
        feedback: feedback::NONE,
        message_id: if passes(Report::PASS_MSG_ID) { original.message_id } else { Id::NONE },
        correlation_id: if passes(Report::PASS_CORREL_ID) { original.correlation_id } else { original.message_id },
        backout_count: 0,
        reply_to_queue: ObjectName::BLANK,
        reply_to_queue_manager: ObjectName::BLANK,
        grouping: if message_type == message_type::REPLY { Grouping::default() } else { original.grouping },
        ..original
    }
}

/// The descriptor and the properties of a message that is put with two handles. The new one's prevail.
pub fn compose(action: Action, original: Vec<Property>, new: Vec<Property>) -> (MessageDescriptor, Vec<Property>) {
    let descriptor = overlay(MessageDescriptor::default(), &original);
    let descriptor = match action {
        Action::New | Action::Forward => descriptor,
        Action::Reply => answering(descriptor, message_type::REPLY),
        Action::Report => answering(descriptor, message_type::REPORT),
    };
    let replaced: HashSet<_> = new.iter().map(|property| property.name.clone()).collect();
    let is_copied = |property: &Property| {
        (action == Action::New || property.traits.copy_options & (action as i32 | COPY_ALL) != 0)
            && !replaced.contains(&property.name)
    };
    let descriptor = overlay(descriptor, &new);
    let all = original.into_iter().filter(is_copied).chain(new);
    (descriptor, all.filter(|property| !property.name.starts_with(DESCRIPTOR_PREFIX)).collect())
}

//! What a name in a selector stands for: a property, or a field that IBM's JMS client keeps in the descriptor.

use crate::descriptor::format;
use crate::headers::{Payload, headers};
use crate::properties::{Value, find};
use crate::{Id, Message, MessageFlags, Report, Text};

type Field = fn(&Message) -> Value<'static>;

#[derive(Debug, Clone)]
pub(super) enum Identifier {
    Descriptor(Field),
    /// A JMS name whose value is worked out from the descriptor or the properties.
    Jms(Field),
    Property {
        folder: String,
        path: String,
    },
}

fn integer(value: impl Into<i64>) -> Value<'static> {
    Value::Integer(value.into())
}

fn text<const N: usize>(value: &Text<N>) -> Value<'static> {
    Value::Text(value.to_text().into())
}

fn bytes(value: &[u8]) -> Value<'static> {
    Value::Bytes(value.to_vec().into())
}

fn jms_id(id: &Id) -> Value<'static> {
    if id.is_none() { Value::Null } else { Value::Text(format!("ID:{}", hex::encode(id.0)).into()) }
}

/// A property of the jms folder, or else what the descriptor says.
fn jms_or(message: &Message, name: &str, otherwise: impl FnOnce() -> Value<'static>) -> Value<'static> {
    Some(find(message, "jms", name)).filter(|value| *value != Value::Null).unwrap_or_else(otherwise)
}

/// IBM's client writes these numbers without a type.
fn numeric(value: Value<'static>) -> Value<'static> {
    match value {
        Value::Text(text) => text.parse().map_or(Value::Null, Value::Integer),
        other => other,
    }
}

/// The MQRFH2 headers that carry a message's properties are no part of its content. Other headers are.
fn content(message: &Message) -> Payload {
    let leading = headers(message).take_while(|header| header.form.format == format::RFH2);
    leading.last().map_or_else(|| Payload::of(&message.descriptor), |header| header.next)
}

/// The bits of one report option, if it is set.
fn report(message: &Message, option: Report) -> Value<'static> {
    Some((message.descriptor.report & option).bits()).filter(|bits| *bits != 0).map_or(Value::Null, integer)
}

/// Each descriptor field's name after `Root.MQMD.` or `JMS_IBM_MQMD_`, and its other JMS name if it has one.
const DESCRIPTOR: &[(&str, &str, Field)] = &[
    ("Report", "", |message| integer(message.descriptor.report.bits())),
    ("MsgType", "JMS_IBM_MsgType", |message| integer(message.descriptor.message_type)),
    ("Expiry", "", |message| integer(message.descriptor.expiry)),
    ("Feedback", "JMS_IBM_Feedback", |message| integer(message.descriptor.feedback)),
    ("Encoding", "JMS_IBM_Encoding", |message| integer(content(message).encoding)),
    ("CodedCharSetId", "", |message| integer(content(message).ccsid)),
    ("Format", "JMS_IBM_Format", |message| text(&content(message).format)),
    ("Priority", "JMSPriority", |message| integer(message.descriptor.priority)),
    ("Persistence", "", |message| integer(message.descriptor.persistence)),
    ("MsgId", "", |message| bytes(&message.descriptor.message_id.0)),
    ("CorrelId", "", |message| bytes(&message.descriptor.correlation_id.0)),
    ("BackoutCount", "", |message| integer(message.descriptor.backout_count)),
    ("ReplyToQ", "", |message| text(&message.descriptor.reply_to_queue)),
    ("ReplyToQMgr", "", |message| text(&message.descriptor.reply_to_queue_manager)),
    ("UserIdentifier", "JMSXUserID", |message| text(&message.descriptor.identity.user)),
    ("AccountingToken", "", |message| bytes(&message.descriptor.identity.accounting_token)),
    ("ApplIdentityData", "", |message| text(&message.descriptor.identity.application_data)),
    ("PutApplType", "JMS_IBM_PutApplType", |message| integer(message.descriptor.origin.application_type)),
    ("PutApplName", "JMSXAppID", |message| text(&message.descriptor.origin.application_name)),
    ("PutDate", "JMS_IBM_PutDate", |message| text(&message.descriptor.origin.date)),
    ("PutTime", "JMS_IBM_PutTime", |message| text(&message.descriptor.origin.time)),
    ("ApplOriginData", "", |message| text(&message.descriptor.origin.application_data)),
    ("GroupId", "", |message| bytes(&message.descriptor.grouping.group_id.0)),
    ("MsgSeqNumber", "JMSXGroupSeq", |message| integer(message.descriptor.grouping.sequence_number)),
    ("Offset", "", |message| integer(message.descriptor.grouping.offset)),
    ("MsgFlags", "", |message| integer(message.descriptor.grouping.flags.bits())),
    ("OriginalLength", "", |message| integer(message.descriptor.grouping.original_length)),
];

const JMS: &[(&str, Field)] = &[
    ("JMSMessageID", |message| jms_id(&message.descriptor.message_id)),
    ("JMSCorrelationID", |message| jms_or(message, "Cid", || jms_id(&message.descriptor.correlation_id))),
    ("JMSXGroupID", |message| jms_or(message, "Gid", || jms_id(&message.descriptor.grouping.group_id))),
    ("JMSDeliveryMode", |message| {
        Value::Text(if message.descriptor.is_persistent() { "PERSISTENT" } else { "NON_PERSISTENT" }.into())
    }),
    ("JMSType", |message| find(message, "mcd", "Type")),
    ("JMSTimestamp", |message| {
        numeric(jms_or(message, "Tms", || message.descriptor.origin.put_time_ms().map_or(Value::Null, integer)))
    }),
    ("JMSExpiration", |message| numeric(jms_or(message, "Exp", || integer(0)))),
    ("JMSDeliveryTime", |message| numeric(find(message, "mqext", "Dtm"))),
    ("JMSDestination", |message| find(message, "jms", "Dst")),
    ("JMSReplyTo", |message| find(message, "jms", "Rto")),
    ("JMSRedelivered", |message| Value::Boolean(message.descriptor.backout_count > 0)),
    ("JMSXDeliveryCount", |message| integer(i64::from(message.descriptor.backout_count) + 1)),
    ("JMS_IBM_Report_Exception", |message| report(message, Report::EXCEPTION_WITH_FULL_DATA)),
    ("JMS_IBM_Report_Expiration", |message| report(message, Report::EXPIRATION_WITH_FULL_DATA)),
    ("JMS_IBM_Report_COA", |message| report(message, Report::COA_WITH_FULL_DATA)),
    ("JMS_IBM_Report_COD", |message| report(message, Report::COD_WITH_FULL_DATA)),
    ("JMS_IBM_Report_PAN", |message| report(message, Report::PAN)),
    ("JMS_IBM_Report_NAN", |message| report(message, Report::NAN)),
    ("JMS_IBM_Report_Pass_Msg_ID", |message| report(message, Report::PASS_MSG_ID)),
    ("JMS_IBM_Report_Pass_Correl_ID", |message| report(message, Report::PASS_CORREL_ID)),
    ("JMS_IBM_Report_Discard_Msg", |message| report(message, Report::DISCARD_MSG)),
    ("JMS_IBM_Last_Msg_In_Group", |message| {
        Value::Boolean(message.descriptor.grouping.flags.contains(MessageFlags::LAST_MSG_IN_GROUP))
    }),
];

impl Identifier {
    pub fn named(name: &str) -> Result<Identifier, &'static str> {
        let field_name = name.strip_prefix("Root.MQMD.").or_else(|| name.strip_prefix("JMS_IBM_MQMD_"));
        let descriptor = DESCRIPTOR.iter().find(|(field, jms_name, _)| field_name == Some(field) || name == *jms_name);
        match (descriptor, JMS.iter().find(|(known, _)| name == *known)) {
            (Some((.., field)), _) => Ok(Identifier::Descriptor(*field)),
            (_, Some((_, field))) => Ok(Identifier::Jms(*field)),
            _ if field_name.is_some() => Err("the message descriptor has no such field"),
            _ if name == "JMS_IBM_Character_Set" => Err("this name is not implemented; use Root.MQMD.CodedCharSetId"),
            _ if name.split('.').any(str::is_empty) => Err("a name must follow each dot in a property's name"),
            _ => {
                let (folder, path) = name.split_once('.').unwrap_or(("usr", name));
                Ok(Identifier::Property { folder: folder.to_owned(), path: path.to_owned() })
            }
        }
    }

    pub fn value(&self, message: &Message) -> Value<'static> {
        match self {
            Identifier::Descriptor(field) | Identifier::Jms(field) => field(message),
            Identifier::Property { folder, path } => find(message, folder, path),
        }
    }
}

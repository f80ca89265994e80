//! Which attributes a row of channel status has. They depend on the channel's type, and on whether it is saved.

use model::{Attribute, Attributes, ObjectType, Value};

use super::Display;

const SAVED: i32 = 1012;

const OF_SAVED: [&str; 12] = [
    "CHANNEL", "CHLTYPE", "CONNAME", "CURRENT", "RQMNAME", "XMITQ", "CURLUWID", "CURMSGS", "CURSEQNO", "INDOUBT",
    "LSTLUWID", "LSTSEQNO",
];
const OF_SENDERS: [&str; 3] = ["XMITQ", "SHORTRTS", "LONGRTS"];
const OF_MESSAGE_CHANNELS: [&str; 10] =
    ["RQMNAME", "BATCHES", "BATCHSZ", "CURLUWID", "CURMSGS", "CURSEQNO", "INDOUBT", "LSTLUWID", "LSTSEQNO", "NPMSPEED"];
const OF_CLIENTS: [&str; 3] = ["CURSHCNV", "MAXSHCNV", "RAPPLTAG"];

/// Rows of other kinds have every attribute.
pub(super) fn belongs(row: &Attributes, attribute: &Attribute) -> bool {
    let Attributes::ChannelStatus(status) = row else { return true };
    let is = |object_type: ObjectType| status.channel_type == object_type.subtype();
    match &attribute.mqsc {
        keyword if status.instance_type == SAVED && !OF_SAVED.contains(keyword) => false,
        keyword if OF_SENDERS.contains(keyword) => is(ObjectType::SenderChannel) || is(ObjectType::ServerChannel),
        keyword if OF_MESSAGE_CHANNELS.contains(keyword) => {
            !is(ObjectType::ServerConnectionChannel) && !is(ObjectType::AmqpChannel)
        }
        keyword if OF_CLIENTS.contains(keyword) => is(ObjectType::ServerConnectionChannel),
        _ => true,
    }
}

impl Display {
    pub(super) fn wants_saved(&self) -> bool {
        self.query
            .filters
            .iter()
            .any(|filter| filter.attribute.mqsc == "CURRENT" && filter.value == Value::Integer(SAVED))
    }
}

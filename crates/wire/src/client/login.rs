//! What a client says before its first call: its terms, its user and its MQCONN.

use std::fmt;

use mqi::codec::Writer;
use mqi::descriptor::{application_type, ccsid};
use mqi::{ChannelName, MAX_MESSAGE_BYTES, ObjectName, Text};

use crate::ProtocolError;
use crate::initial::{FAP_LEVEL, InitialData, LOWEST_FAP_LEVEL, capability};
use crate::segment::MAX_SEGMENT_BYTES;

/// Room for the longest credentials, which travel in one segment.
const MIN_SEGMENT_BYTES: usize = 2048;
/// `MQCNO_RECONNECT`
const RECONNECT: i32 = 0x0100_0000;
const MAX_USER_BYTES: usize = 1024;
const MAX_PASSWORD_BYTES: usize = 256;

#[derive(Debug, Clone, Default)]
pub struct Login {
    pub channel: ChannelName,
    /// Blank accepts any queue manager.
    pub queue_manager: ObjectName,
    /// The operating-system user.
    pub user: Text<64>,
    pub application_name: Text<28>,
    pub credentials: Option<Credentials>,
    /// The application connects again by itself, so it need not be told that the queue manager is ending.
    pub reconnects: bool,
}

#[derive(Clone)]
pub struct Credentials {
    user: String,
    password: String,
}

impl Credentials {
    /// Absent if the user has more than 1024 bytes, or the password more than 256.
    pub fn new(user: &str, password: &str) -> Option<Credentials> {
        (user.len() <= MAX_USER_BYTES && password.len() <= MAX_PASSWORD_BYTES)
            .then(|| Credentials { user: user.to_owned(), password: password.to_owned() })
    }

    pub(super) fn write(&self, out: &mut Writer) {
        crate::login::write_credentials(out, self.user.as_bytes(), self.password.as_bytes());
    }

    pub fn parts(&self) -> (&str, &str) {
        (&self.user, &self.password)
    }
}

impl fmt::Debug for Credentials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Credentials").field("user", &self.user).finish_non_exhaustive()
    }
}

impl Login {
    pub(super) fn write_user(&self, out: &mut Writer) {
        crate::login::write_user(out, &self.user, &Text::BLANK);
    }

    pub(super) fn write_connect(&self, out: &mut Writer) {
        out.text(&self.queue_manager).text(&self.application_name).i32(application_type::UNIX).fill(0, 32);
        // The FCNO is room for the queue manager's answer.
        out.i32(1).i32(if self.reconnects { RECONNECT } else { 0 }).bytes(b"FCNO").i32(2).fill(0, 204);
    }
}

pub(super) fn first_offer(login: &Login) -> InitialData {
    InitialData {
        fap_level: FAP_LEVEL,
        capabilities: [capability::CONVERSION | capability::SPLIT_MESSAGES | capability::MQI, 0, 0],
        segment_bytes: MAX_SEGMENT_BYTES,
        max_message_bytes: MAX_MESSAGE_BYTES,
        channel: login.channel,
        ccsid: ccsid::UTF_8 as u16,
        // The longer interval wins, so the shortest offer leaves the choice to the channel's HBINT.
        heartbeat_seconds: 1,
        shared_conversations: 0,
        ..InitialData::default()
    }
}

/// Moves `terms` to what the queue manager will accept.
pub(super) fn adopt(terms: &mut InitialData, answer: &InitialData) -> Result<(), ProtocolError> {
    let faults = [
        (answer.fap_level < LOWEST_FAP_LEVEL, "the queue manager is older than IBM MQ 7.0"),
        (answer.segment_bytes < MIN_SEGMENT_BYTES, "the queue manager's segments are shorter than 2048 bytes"),
        (answer.shared_conversations > 0, "the queue manager insists on shared conversations"),
    ];
    if let Some((_, fault)) = faults.iter().find(|(is_present, _)| *is_present) {
        return Err(ProtocolError::Negotiation(fault));
    }
    terms.fap_level = terms.fap_level.min(answer.fap_level);
    terms.segment_bytes = terms.segment_bytes.min(answer.segment_bytes);
    terms.max_message_bytes = terms.max_message_bytes.min(answer.max_message_bytes);
    terms.heartbeat_seconds = answer.heartbeat_seconds;
    Ok(())
}

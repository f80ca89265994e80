//! Errors as AMQP states them.

use mqi::Reason;

use crate::types::{Encoder, code};

/// A description with this many bytes still fits the smallest frame that a peer may ask for.
const MAX_DESCRIPTION_BYTES: usize = 360;

pub(crate) mod condition {
    pub const DECODE: &str = "amqp:decode-error";
    pub const FORCED: &str = "amqp:connection:forced";
    pub const FRAME_TOO_SMALL: &str = "amqp:frame-size-too-small";
    pub const FRAMING: &str = "amqp:connection:framing-error";
    pub const HANDLE_IN_USE: &str = "amqp:session:handle-in-use";
    pub const ILLEGAL_STATE: &str = "amqp:illegal-state";
    pub const INVALID_FIELD: &str = "amqp:invalid-field";
    pub const LIMIT: &str = "amqp:resource-limit-exceeded";
    pub const LOCKED: &str = "amqp:resource-locked";
    pub const MESSAGE_SIZE: &str = "amqp:link:message-size-exceeded";
    pub const NOT_ALLOWED: &str = "amqp:not-allowed";
    pub const NOT_FOUND: &str = "amqp:not-found";
    pub const NOT_IMPLEMENTED: &str = "amqp:not-implemented";
    pub const DELETED: &str = "amqp:resource-deleted";
    pub const ROLLBACK: &str = "amqp:transaction:rollback";
    pub const TRANSFER_LIMIT: &str = "amqp:link:transfer-limit-exceeded";
    pub const UNATTACHED: &str = "amqp:session:unattached-handle";
    pub const UNAUTHORIZED: &str = "amqp:unauthorized-access";
    pub const UNKNOWN_TRANSACTION: &str = "amqp:transaction:unknown-id";
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{description} ({condition})")]
pub struct Error {
    pub condition: &'static str,
    pub description: String,
}

impl Error {
    /// The description may quote a peer, so it is made short and fit for a log.
    pub(crate) fn new(condition: &'static str, description: impl AsRef<str>) -> Error {
        let description = description.as_ref();
        let end = (0..=MAX_DESCRIPTION_BYTES.min(description.len())).rfind(|at| description.is_char_boundary(*at));
        Error { condition, description: description[..end.unwrap_or(0)].replace(char::is_control, " ") }
    }

    pub fn is_unauthorized(&self) -> bool {
        self.condition == condition::UNAUTHORIZED
    }

    pub(crate) fn malformed(description: impl AsRef<str>) -> Error {
        Error::new(condition::DECODE, description)
    }

    /// The core has refused `what`, and has logged the cause.
    pub(crate) fn refused(what: &str, reason: Reason) -> Error {
        let condition = match reason {
            Reason::NOT_AUTHORIZED | Reason::SECURITY_ERROR | Reason::IDENTITY_MISMATCH => condition::UNAUTHORIZED,
            Reason::UNKNOWN_OBJECT_NAME
            | Reason::UNKNOWN_ALIAS_BASE_Q
            | Reason::UNKNOWN_REMOTE_Q_MGR
            | Reason::UNKNOWN_XMIT_Q
            | Reason::OBJECT_NAME_ERROR
            | Reason::NO_SUBSCRIPTION => condition::NOT_FOUND,
            Reason::Q_DELETED | Reason::OBJECT_CHANGED => condition::DELETED,
            Reason::OBJECT_IN_USE | Reason::SUBSCRIPTION_IN_USE => condition::LOCKED,
            Reason::Q_FULL
            | Reason::Q_SPACE_NOT_AVAILABLE
            | Reason::STORAGE_NOT_AVAILABLE
            | Reason::HANDLE_NOT_AVAILABLE
            | Reason::SYNCPOINT_LIMIT_REACHED
            | Reason::MAX_CONNS_LIMIT_REACHED => condition::LIMIT,
            Reason::MSG_TOO_BIG_FOR_Q | Reason::MSG_TOO_BIG_FOR_Q_MGR | Reason::TRUNCATED_MSG_FAILED => {
                condition::MESSAGE_SIZE
            }
            Reason::SELECTOR_SYNTAX_ERROR | Reason::TOPIC_STRING_ERROR => condition::INVALID_FIELD,
            Reason::Q_MGR_QUIESCING | Reason::CHANNEL_NOT_AVAILABLE => condition::FORCED,
            _ => condition::NOT_ALLOWED,
        };
        Error::new(condition, format!("{what} was refused with {reason}; the queue manager's log says why"))
    }

    pub(crate) fn write<'e, 'b>(error: Option<&Error>, out: &'e mut Encoder<'b>) -> &'e mut Encoder<'b> {
        out.or_null(error, |out, error| {
            out.described(code::ERROR).list(|out| out.symbol(error.condition).string(&error.description))
        })
    }
}

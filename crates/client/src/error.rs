//! Failed calls, and what to do about them.

use std::fmt::Display;

use mqi::{Reason, Text};

/// A failed call. Its text names the call, the reason code and the likely remedy.
#[derive(Debug, Clone, thiserror::Error)]
#[error("cannot {action}: {reason}: {advice}")]
#[non_exhaustive]
pub struct Error {
    action: String,
    reason: Reason,
    advice: String,
}

impl Error {
    /// The `MQRC_*` reason code, such as 2085 for an unknown queue. After 2009, the connection is of no more use.
    pub fn reason(&self) -> i32 {
        self.reason.0
    }

    /// The same code, to match against constants such as [`Reason::Q_FULL`].
    pub fn code(&self) -> Reason {
        self.reason
    }

    /// The likely cause and remedy, as a sentence.
    pub fn advice(&self) -> &str {
        &self.advice
    }

    /// Whether the queue manager is out of reach or is ending, so that a new connection may succeed later.
    pub fn is_unavailable(&self) -> bool {
        use Reason as R;
        matches!(
            self.reason,
            R::CONNECTION_BROKEN
                | R::CONNECTION_QUIESCING
                | R::HOST_NOT_AVAILABLE
                | R::CHANNEL_NOT_AVAILABLE
                | R::MAX_CONNS_LIMIT_REACHED
                | R::Q_MGR_NOT_AVAILABLE
                | R::Q_MGR_QUIESCING
                | R::Q_MGR_STOPPING
                | R::STANDBY_Q_MGR
        )
    }

    pub(crate) fn new(action: impl Display, reason: Reason, advice: impl Display) -> Error {
        Error { action: action.to_string(), reason, advice: advice.to_string() }
    }

    pub(crate) fn refused(action: impl Display, reason: Reason) -> Error {
        Error::new(action, reason, advice(reason))
    }
}

pub(crate) fn parse_name<const N: usize>(name: &str, noun: &str, reason: Reason) -> Result<Text<N>, Error> {
    Text::parse_name(name).map_err(|error| Error::new(format_args!("use {name:?} as a {noun} name"), reason, error))
}

fn advice(reason: Reason) -> &'static str {
    match reason {
        Reason::UNKNOWN_OBJECT_NAME => "no queue has that name; check its letter case, or make it with DEFINE QLOCAL",
        Reason::UNKNOWN_CHANNEL_NAME => {
            "no channel has that name; make it with DEFINE CHANNEL, or use the channels that `run --dev` adds"
        }
        Reason::UNKNOWN_ALIAS_BASE_Q => "the alias's TARGET is not defined; define it, or alter the alias",
        Reason::UNKNOWN_REMOTE_Q_MGR | Reason::UNKNOWN_XMIT_Q | Reason::UNKNOWN_DEF_XMIT_Q => {
            "no transmission queue leads to that queue manager; `quaymaster route` shows what is missing"
        }
        Reason::Q_MGR_NAME_ERROR => "the queue manager there has another name; check the name and the address",
        Reason::NOT_AUTHORIZED => {
            "access is refused; check the channel, the user and the password, or ask `quaymaster why`"
        }
        Reason::Q_FULL => "the queue is full; get messages from it, or raise its MAXDEPTH",
        Reason::MSG_TOO_BIG_FOR_Q => "the message is too long for the queue; raise MAXMSGL with ALTER QLOCAL",
        Reason::MSG_TOO_BIG_FOR_Q_MGR => "the message is too long for the queue manager; raise MAXMSGL with ALTER QMGR",
        Reason::DATA_LENGTH_ERROR | Reason::TRUNCATED_MSG_FAILED | Reason::MSG_TOO_BIG_FOR_CHANNEL => {
            "the message is too long for the channel; raise MAXMSGL with ALTER CHANNEL, up to 104857600"
        }
        Reason::PUT_INHIBITED => "puts are disabled; alter the queue with PUT(ENABLED)",
        Reason::GET_INHIBITED => "gets are disabled; alter the queue with GET(ENABLED)",
        Reason::OBJECT_IN_USE => "the queue is not being shared; stop its other reader, or alter it with SHARE",
        Reason::OBJECT_CHANGED | Reason::Q_DELETED => "the queue was changed or deleted; open it again",
        Reason::OPTION_NOT_VALID_FOR_TYPE => "this type of queue cannot be opened that way; use a local queue",
        Reason::PERSISTENT_NOT_ALLOWED => "a temporary queue takes only messages that are not persistent",
        Reason::SYNCPOINT_LIMIT_REACHED => "the unit of work is full; commit more often, or raise MAXUMSGS",
        Reason::HANDLE_NOT_AVAILABLE => "too many queues are open; close some, or raise MAXHANDS",
        Reason::BACKED_OUT => "the unit of work was backed out; do it again",
        Reason::Q_MGR_QUIESCING | Reason::Q_MGR_STOPPING => "the queue manager is ending; connect when it is back",
        Reason::NOT_OPEN_FOR_OUTPUT => "open the queue with OpenOptions::put",
        Reason::NOT_OPEN_FOR_INPUT => "open the queue with OpenOptions::get",
        Reason::NOT_OPEN_FOR_BROWSE => "open the queue with OpenOptions::browse",
        Reason::NOT_OPEN_FOR_INQUIRE => "open the queue with OpenOptions::inquire",
        Reason::HOBJ_ERROR => "the queue is not open on this connection",
        Reason::SELECTOR_ERROR | Reason::SELECTOR_NOT_FOR_TYPE => "the queue has no such attribute of that kind",
        Reason::SELECTOR_SYNTAX_ERROR => "the selector is no condition; write one such as colour = 'red' AND size > 2",
        Reason::TOPIC_STRING_ERROR => "a topic string has 1 to 10240 bytes, and at most 256 levels",
        Reason::SUBSCRIPTION_IN_USE => "another connection holds the durable subscription; close it there",
        Reason::TOPIC_NOT_ALTERABLE | Reason::SELECTOR_NOT_ALTERABLE => {
            "the durable subscription has another topic or selector; choose another name, or unsubscribe first"
        }
        Reason::IDENTITY_MISMATCH => "the durable subscription is another user's; choose another name",
        Reason::DURABILITY_NOT_ALLOWED => "the topic takes no durable subscriptions; alter it with DURSUB(YES)",
        Reason::SUB_INHIBITED => "subscriptions are disabled; alter the topic with SUB(ENABLED)",
        Reason::PUBLICATION_FAILURE => "a subscriber's queue refused its copy, so nobody got one; the log names it",
        Reason::OPTIONS_ERROR => "the options are missing or contradict each other; the queue manager's log says how",
        Reason::Q_SPACE_NOT_AVAILABLE | Reason::STORAGE_MEDIUM_FULL => {
            "the queue manager is out of room; get messages, or free its disk"
        }
        Reason::CHANNEL_NOT_AVAILABLE => "the channel is stopped or full; use START CHANNEL, or raise its MAXINST",
        Reason::SECURITY_ERROR => "the user could not be checked just now; the queue manager's log says why",
        _ => "the queue manager's log gives the cause",
    }
}

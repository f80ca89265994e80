//! The whole MQI: any call that an application can make, in the core's own terms.

mod read;
mod write;

use bytes::Bytes;
use mqi::call::{
    AsyncStatus, AttributeValues, Call, Got, ObjectDescriptor, Opened, Put, PutDone, PutRecord, PutTarget,
};
use mqi::convert::Target;
use mqi::descriptor::ccsid;
use mqi::subscription::Subscribed;
use mqi::{Handle, ObjectName, PutOptions, Reason};

pub(super) use self::read::{read, read_attributes};
use crate::segment::kind;

/// What a get converts to, unless it says otherwise.
const NATIVE: Target = Target { ccsid: ccsid::UTF_8, encoding: 0x222 };

#[derive(Debug, Clone)]
pub struct MqiCall {
    /// Calls that only a door makes are refused with 2298. A get on several handles, like
    /// [`ClientChannel::cancel_wait`](super::ClientChannel::cancel_wait), is understood only by Quaymaster.
    pub call: Call,
    /// For each handle of a get, what it converts to. Without one, that is UTF-8.
    pub targets: Vec<Target>,
    /// For a put on a distribution list's handle, how many of its queues' outcomes are wanted.
    pub list_length: Option<usize>,
}

impl From<Call> for MqiCall {
    fn from(call: Call) -> MqiCall {
        MqiCall { call, targets: Vec::new(), list_length: None }
    }
}

impl From<Call> for super::Call {
    fn from(call: Call) -> super::Call {
        super::Call::Mqi(Box::new(call.into()))
    }
}

/// Unless a call failed, its answer is the one of its own kind. An asynchronous put has none.
#[derive(Debug, Clone)]
pub enum MqiAnswer {
    Nothing,
    Opened(Box<Opened>),
    Put(Box<PutDone>),
    /// It comes even when the call fails.
    List(ListOutcome),
    /// The message is converted and cut to the buffer, and had `full_length` bytes before the cut.
    Got {
        got: Box<Got>,
        full_length: usize,
    },
    /// The handle that a get without a message concerns.
    NotGot(Handle),
    Attributes(AttributeValues),
    Subscribed(Box<Subscribed>),
    /// How many retained publications MQSUBRQ sent.
    Sent(u32),
    Status(Box<AsyncStatus>),
}

/// What an open or a put did to the queues of a distribution list.
#[derive(Debug, Clone, Default)]
pub struct ListOutcome {
    pub handle: Handle,
    /// The local, the remote and the failed queues.
    pub counts: [i32; 3],
    /// Each queue's completion code and reason.
    pub responses: Vec<(i32, Reason)>,
    /// The put's records, with the ids that their messages got.
    pub records: Vec<PutRecord>,
}

/// A reply repeats its request's structures, so reading it needs to know their shape.
#[derive(Debug, Default)]
pub(super) struct Shape {
    name: ObjectName,
    /// Of the MQOD and all that follows it.
    object_bytes: usize,
    list_length: Option<usize>,
    put_fields: u32,
}

impl MqiCall {
    pub(super) fn kind_and_handle(&self) -> Option<(u8, Handle)> {
        let none = Handle::default();
        Some(match &self.call {
            Call::Open(_) => (kind::OPEN, none),
            Call::Close { handle, .. } => (kind::CLOSE, *handle),
            Call::Put(put) => match put.target {
                PutTarget::Handle(handle) => (kind::PUT, handle),
                PutTarget::Named(_) => (kind::PUT1, none),
            },
            Call::Get(gets) => (kind::GET, gets.first()?.handle),
            Call::Inquire(inquire) => (kind::INQUIRE, inquire.handle),
            Call::Set { handle, .. } => (kind::SET, *handle),
            Call::Subscribe(subscribe) => (kind::SUBSCRIBE, subscribe.destination),
            Call::RequestRetained { subscription, .. } => (kind::SUBSCRIPTION_REQUEST, *subscription),
            Call::AsyncStatus => (kind::STAT, none),
            Call::Commit => (kind::COMMIT, none),
            Call::Backout => (kind::BACKOUT, none),
            Call::Disconnect => (kind::DISCONNECT, none),
            _ => return None,
        })
    }

    fn put(&self) -> Option<&Put> {
        if let Call::Put(put) = &self.call { Some(put) } else { None }
    }

    fn object(&self) -> Option<&ObjectDescriptor> {
        match (&self.call, self.put().map(|put| &put.target)) {
            (Call::Open(open), _) => Some(&open.object),
            (_, Some(PutTarget::Named(object))) => Some(object),
            _ => None,
        }
    }

    pub(super) fn data(&self) -> Bytes {
        self.put().map(|put| put.message.data.clone()).unwrap_or_default()
    }

    pub(super) fn is_unanswered(&self) -> bool {
        self.put().is_some_and(|put| put.options.contains(PutOptions::ASYNC_RESPONSE))
    }
}

//! The workload's messages. A tag decides each one's data, so any copy can be checked alone.

use std::cmp::Reverse;

use mqi::call::{Call, Get, Got, ObjectDescriptor, Open, Put, PutTarget};
use mqi::{GetOptions, Handle, Message, MessageDescriptor, ObjectName, OpenOptions, PutOptions};

use crate::{Violation, require};

/// Sorts in the order of delivery, since tags count up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sent {
    pub queue: ObjectName,
    pub priority: Reverse<i32>,
    pub tag: u64,
    pub persistent: bool,
}

impl std::fmt::Debug for Sent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let persistence = if self.persistent { "" } else { " non-persistent" };
        write!(f, "{}#{} priority {}{persistence}", self.queue, self.tag, self.priority.0)
    }
}

/// Most fit a sector or two. A few are longer than two segments, whose files are removed instead of reused.
fn data(tag: u64) -> Vec<u8> {
    let words = if tag.is_multiple_of(29) { 1100 } else { 1 + tag * 37 % 150 };
    tag.to_le_bytes().repeat(words as usize)
}

impl Sent {
    /// In tenths of a second, for the few that expire.
    pub fn lifetime(&self) -> Option<u64> {
        self.tag.is_multiple_of(11).then_some(1 + self.tag % 7)
    }

    pub fn put(&self, syncpoint: bool) -> Call {
        self.send(ObjectDescriptor::queue(self.queue), syncpoint)
    }

    pub fn publish(&self, syncpoint: bool) -> Call {
        self.send(
            ObjectDescriptor {
                object_type: mqi::call::object_type::TOPIC,
                topic_string: "t".to_owned(),
                ..Default::default()
            },
            syncpoint,
        )
    }

    fn send(&self, object: ObjectDescriptor, syncpoint: bool) -> Call {
        let descriptor = MessageDescriptor {
            priority: self.priority.0,
            persistence: self.persistent.into(),
            expiry: self.lifetime().map_or(mqi::descriptor::EXPIRY_UNLIMITED, |tenths| tenths as i32),
            ..Default::default()
        };
        Call::Put(Box::new(Put {
            target: PutTarget::Named(Box::new(object)),
            options: if syncpoint { PutOptions::SYNCPOINT } else { PutOptions::NO_SYNCPOINT },
            message: Message { descriptor, data: data(self.tag).into() },
            ..Default::default()
        }))
    }

    pub fn recognise(Got { message, queue, .. }: &Got) -> Result<Sent, Violation> {
        let tag = message.data.first_chunk().copied().map_or(0, u64::from_le_bytes);
        require(message.data == data(tag), || format!("message {tag} on {queue} has the wrong data"))?;
        let descriptor = &message.descriptor;
        Ok(Sent { queue: *queue, priority: Reverse(descriptor.priority), tag, persistent: descriptor.is_persistent() })
    }
}

pub(crate) fn open(queue: ObjectName, options: OpenOptions) -> Call {
    Call::Open(Box::new(Open { object: ObjectDescriptor::queue(queue), options }))
}

pub(crate) fn get(handle: Handle, options: GetOptions, wait_ms: i32) -> Call {
    let options = if wait_ms > 0 { options | GetOptions::WAIT } else { options };
    Call::Get(vec![Get { handle, options, wait_ms, buffer_length: mqi::MAX_MESSAGE_BYTES, ..Default::default() }])
}

//! Reads the replies to a client's calls.

use mqi::call::AttributeValues;
use mqi::codec::Malformed;
use mqi::{Completion, Handle, Message, MessageDescriptor, ObjectName, Reason};

use super::calls::{GET_OPTIONS_BYTES, OBJECT_DESCRIPTOR_BYTES};
use super::whole::{self, MqiAnswer, Shape};
use crate::segment::{Segment, kind};

#[derive(Debug, Clone)]
pub struct Reply {
    pub completion: Completion,
    pub reason: Reason,
    pub answer: Answer,
}

/// Unless a call failed, its answer is the one of its own kind.
#[derive(Debug, Clone)]
pub enum Answer {
    Nothing,
    Connected {
        queue_manager: ObjectName,
    },
    /// Opening a model queue gives the name of the queue that it created.
    Opened {
        handle: Handle,
        name: ObjectName,
    },
    Put(Box<MessageDescriptor>),
    Got(Box<Message>),
    Attributes {
        integers: Vec<i32>,
        characters: Vec<u8>,
    },
    Mqi(MqiAnswer),
}

pub(super) fn completion_of(code: i32) -> Completion {
    match code {
        0 => Completion::Ok,
        1 => Completion::Warning,
        _ => Completion::Failed,
    }
}

pub(super) fn read(call_kind: u8, shape: Option<Shape>, segment: &Segment) -> Result<Reply, Malformed> {
    let input = &mut segment.reader().at(4)?;
    let (completion, reason, handle) = (completion_of(input.i32()?), Reason(input.i32()?), Handle(input.i32()?));
    if let Some(shape) = shape {
        let answer = Answer::Mqi(whole::read(call_kind, &shape, (completion, handle), segment)?);
        return Ok(Reply { completion, reason, answer });
    }
    let answer = match call_kind {
        _ if completion == Completion::Failed => Answer::Nothing,
        kind::CONNECT => Answer::Connected { queue_manager: input.text()? },
        kind::OPEN => {
            input.versioned("OD", 1)?;
            let _object_type = input.i32()?;
            Answer::Opened { handle, name: input.text()? }
        }
        kind::PUT => Answer::Put(Box::new(MessageDescriptor::read(input)?.0)),
        kind::PUT1 => {
            input.take(OBJECT_DESCRIPTOR_BYTES)?;
            Answer::Put(Box::new(MessageDescriptor::read(input)?.0))
        }
        kind::GET => {
            let (descriptor, _) = MessageDescriptor::read(input)?;
            input.take(GET_OPTIONS_BYTES)?;
            let length = input.size()?;
            let is_cut = matches!(reason, Reason::TRUNCATED_MSG_FAILED | Reason::TRUNCATED_MSG_ACCEPTED);
            let data = if is_cut { input.rest() } else { input.take(length)? };
            Answer::Got(Box::new(Message { descriptor, data: segment.payload.slice_ref(data) }))
        }
        kind::INQUIRE => {
            let AttributeValues { integers, characters } = whole::read_attributes(input)?;
            Answer::Attributes { integers, characters }
        }
        _ => Answer::Nothing,
    };
    Ok(Reply { completion, reason, answer })
}

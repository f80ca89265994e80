//! The calls that a client can make, and their structures.

use bytes::Bytes;
use mqi::call::{QueueAddress, object_type};
use mqi::codec::Writer;
use mqi::descriptor::ccsid;
use mqi::{
    CloseOptions, GetOptions, Handle, Id, MatchOptions, Message, MessageDescriptor, ObjectName, OpenOptions,
    PutOptions, Text,
};

use super::whole::{MqiCall, Shape};
use crate::segment::kind;

const DESCRIPTOR_VERSION: i32 = 2;

#[derive(Debug, Clone)]
pub enum Call {
    Open {
        object_type: i32,
        name: ObjectName,
        options: OpenOptions,
    },
    Close {
        handle: Handle,
        options: CloseOptions,
    },
    Put {
        handle: Handle,
        options: PutOptions,
        message: Box<Message>,
    },
    /// MQPUT1. `context` is the input handle whose context is passed on.
    PutTo {
        address: QueueAddress,
        options: PutOptions,
        context: Handle,
        alternate_user: Text<12>,
        message: Box<Message>,
    },
    /// A null id matches any message. Conversion, if it is asked for, is to UTF-8.
    Get {
        handle: Handle,
        options: GetOptions,
        wait_ms: i32,
        message_id: Id,
        correlation_id: Id,
        sequence_number: Option<i32>,
    },
    /// Sends a call behind a commit without waiting between them. If the commit fails, the reply is the commit's.
    AfterCommit(Box<Call>),
    Inquire {
        handle: Handle,
        selectors: Vec<i32>,
        integer_room: usize,
        character_room: usize,
    },
    Commit,
    Backout,
    Disconnect,
    /// Its reply has an [`Answer::Mqi`](super::Answer::Mqi).
    Mqi(Box<MqiCall>),
}

impl Call {
    pub(super) fn kind_and_handle(&self) -> Option<(u8, Handle)> {
        Some(match *self {
            Call::Open { .. } => (kind::OPEN, Handle::default()),
            Call::Close { handle, .. } => (kind::CLOSE, handle),
            Call::Put { handle, .. } => (kind::PUT, handle),
            Call::PutTo { .. } => (kind::PUT1, Handle::default()),
            Call::AfterCommit(ref call) => call.kind_and_handle()?,
            Call::Mqi(ref call) => call.kind_and_handle()?,
            Call::Get { handle, .. } => (kind::GET, handle),
            Call::Inquire { handle, .. } => (kind::INQUIRE, handle),
            Call::Commit => (kind::COMMIT, Handle::default()),
            Call::Backout => (kind::BACKOUT, Handle::default()),
            Call::Disconnect => (kind::DISCONNECT, Handle::default()),
        })
    }

    pub(super) fn data(&self) -> Bytes {
        match self {
            Call::Put { message, .. } | Call::PutTo { message, .. } => message.data.clone(),
            Call::AfterCommit(call) => call.data(),
            Call::Mqi(call) => call.data(),
            _ => Bytes::new(),
        }
    }

    /// A get's buffer is only a number on the wire, so it is always the largest that the channel allows.
    pub(super) fn write(&self, out: &mut Writer, buffer_bytes: usize) -> Option<Shape> {
        match self {
            Call::Open { object_type, name, options } => {
                write_object_descriptor(out, *object_type, name, &ObjectName::BLANK, &Text::BLANK);
                out.u32(options.bits());
            }
            Call::Close { options, .. } => _ = out.u32(options.bits()),
            Call::Put { options, message, .. } => write_put(out, message, *options, Handle::default()),
            Call::PutTo { address, options, context, alternate_user, message } => {
                write_object_descriptor(
                    out,
                    object_type::QUEUE,
                    &address.queue,
                    &address.queue_manager,
                    alternate_user,
                );
                write_put(out, message, *options, *context);
            }
            &Call::Get { options, wait_ms, message_id, correlation_id, sequence_number, .. } => {
                let mut wanted =
                    MessageDescriptor { message_id, correlation_id, ccsid: ccsid::UTF_8, ..Default::default() };
                let mut matches = MatchOptions::MSG_ID | MatchOptions::CORREL_ID;
                if let Some(number) = sequence_number {
                    wanted.grouping.sequence_number = number;
                    matches |= MatchOptions::MSG_SEQ_NUMBER;
                }
                wanted.write(out, DESCRIPTOR_VERSION);
                write_get_options(out, options, wait_ms, matches);
                out.size(buffer_bytes);
            }
            Call::AfterCommit(call) => return call.write(out, buffer_bytes),
            Call::Mqi(call) => return Some(call.write(out, buffer_bytes)),
            Call::Inquire { selectors, integer_room, character_room, .. } => {
                out.size(selectors.len()).size(*integer_room).size(*character_room);
                selectors.iter().copied().fold(out, Writer::i32);
            }
            Call::Commit | Call::Backout | Call::Disconnect => {}
        }
        None
    }
}

pub(super) const OBJECT_DESCRIPTOR_BYTES: usize = 168;

/// A version-1 MQOD.
fn write_object_descriptor(
    out: &mut Writer,
    object_type: i32,
    name: &ObjectName,
    queue_manager: &ObjectName,
    alternate_user: &Text<12>,
) {
    let dynamic_name = ObjectName::new("AMQ.*");
    out.bytes(b"OD  ").i32(1).i32(object_type).text(name).text(queue_manager).text(&dynamic_name).text(alternate_user);
}

fn write_put(out: &mut Writer, message: &Message, options: PutOptions, context: Handle) {
    // An asynchronous put gets no reply, and every call here waits for one.
    let options = (options - PutOptions::ASYNC_RESPONSE) | PutOptions::SYNC_RESPONSE;
    message.descriptor.write(out, DESCRIPTOR_VERSION);
    // A version-1 MQPMO: the options, an unused time-out, the context, three counts and the two resolved names.
    out.bytes(b"PMO ").i32(1).u32(options.bits()).i32(-1).i32(context.0).fill(0, 12).fill(b' ', 96);
    out.size(message.data.len());
}

pub(super) const GET_OPTIONS_BYTES: usize = 80;

/// A version-2 MQGMO: the options, the wait, two unused signals, the resolved name, the matches and three statuses.
fn write_get_options(out: &mut Writer, options: GetOptions, wait_ms: i32, matches: MatchOptions) {
    out.bytes(b"GMO ").i32(2).u32(options.bits()).i32(wait_ms).fill(0, 8).fill(b' ', 48);
    out.u32(matches.bits()).fill(b' ', 4);
}

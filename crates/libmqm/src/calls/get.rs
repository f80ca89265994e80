//! MQGET, and what it has in common with a consumer.

use bytes::Bytes;
use mqi::call::{Call, Get, Got, Selection};
use mqi::convert::Target;
use mqi::{GetOptions, Handle, Id, MatchOptions, MessageFlags, MessageToken, Reason, Refusal};
use wire::client::{MqiAnswer, MqiCall};

use crate::connections::{Connection, enter};
use crate::memory::{Area, Ref, own_ccsid};
use crate::outcome::{Outcome, require};
use crate::properties;
use crate::structures::{Mqgmo, Mqmd};

/// The values of PROPCTL that keep properties in the data even for a getter with a handle: FORCE and V6COMPAT.
const KEEPS_HEADER: [i32; 2] = [3, -1];
const PROPERTY_OPTIONS: GetOptions = GetOptions::PROPERTIES_FORCE_MQRFH2
    .union(GetOptions::NO_PROPERTIES)
    .union(GetOptions::PROPERTIES_IN_HANDLE)
    .union(GetOptions::PROPERTIES_COMPATIBILITY);

pub struct Request {
    pub get: Get,
    pub target: Target,
    pub message_handle: Option<i64>,
}

pub struct Received {
    pub data: Bytes,
    pub full_length: usize,
    pub warning: Reason,
}

impl Request {
    pub fn new(
        connection: &Connection,
        handle: Handle,
        descriptor: &Mqmd,
        given: &Mqgmo,
        buffer_length: usize,
    ) -> Result<Request, Refusal> {
        let mut options = GetOptions::from_bits_retain(given.options as u32);
        let is_ordered = options.contains(GetOptions::LOGICAL_ORDER);
        require(!is_ordered || given.version > 1, Reason::WRONG_GMO_VERSION, "logical order needs a version-2 MQGMO")?;
        require(
            !is_ordered || descriptor.version > 1,
            Reason::WRONG_MD_VERSION,
            "logical order needs a version-2 MQMD",
        )?;
        let message_handle = Some(given.msg_handle).filter(|id| *id != 0);
        if message_handle.is_some() || options.contains(GetOptions::PROPERTIES_IN_HANDLE) {
            properties::with(connection.handle, given.msg_handle, |_| Ok(()))?;
            let defaults = connection.with_session(|session| session.objects.defaults(handle))?;
            let keeps_header = defaults.is_some_and(|queue| KEEPS_HEADER.contains(&queue.property_control));
            if !options.intersects(PROPERTY_OPTIONS) && !keeps_header {
                options |= GetOptions::PROPERTIES_IN_HANDLE;
            }
        }
        let selection = Selection {
            options: MatchOptions::from_bits_retain(given.match_options as u32),
            message_id: Id(descriptor.msg_id),
            correlation_id: Id(descriptor.correl_id),
            group_id: Id(descriptor.group_id),
            sequence_number: descriptor.msg_seq_number,
            offset: descriptor.offset,
            token: MessageToken(given.msg_token),
        };
        let (wait_ms, needs_extension) = (given.wait_interval, descriptor.version == 1);
        let get = Get { handle, options, wait_ms, selection, buffer_length, needs_extension, ..Get::default() };
        let target = Target { ccsid: own_ccsid(descriptor.coded_char_set_id), encoding: descriptor.encoding };
        Ok(Request { get, target, message_handle })
    }

    /// Sets the outputs in `descriptor`, `options` and the message handle.
    pub fn receive(
        &self,
        connection: i32,
        Got { message, queue, token, .. }: Got,
        full_length: usize,
        mut warning: Reason,
        descriptor: &mut Mqmd,
        options: &mut Mqgmo,
    ) -> Received {
        let length_with_properties = message.data.len();
        let has_handle = self.get.options.contains(GetOptions::PROPERTIES_IN_HANDLE);
        let (mut message, properties) =
            if has_handle { properties::detach(message) } else { (message, Some(Vec::new())) };
        let full_length = (full_length + message.data.len()).saturating_sub(length_with_properties);
        message.data.truncate(self.get.buffer_length);
        if let Some(id) = self.message_handle {
            let filled = properties::with(connection, id, |handle| {
                let whole = require(properties.is_some(), Reason::PROPERTIES_TOO_BIG, "");
                handle.fill(properties.unwrap_or_default(), &message.descriptor);
                whole
            });
            // The message has left its queue, so this can only be a warning.
            if let (Reason::NONE, Err(refusal)) = (warning, filled) {
                warning = refusal.reason;
            }
        }
        descriptor.set(&message.descriptor);
        let status = |choices: &[(MessageFlags, u8)]| {
            let flags = message.descriptor.grouping.flags;
            choices.iter().find(|(flag, _)| flags.contains(*flag)).map_or(b' ', |found| found.1)
        };
        options.group_status = status(&[(MessageFlags::LAST_MSG_IN_GROUP, b'L'), (MessageFlags::MSG_IN_GROUP, b'G')]);
        options.segment_status = status(&[(MessageFlags::LAST_SEGMENT, b'L'), (MessageFlags::SEGMENT, b'S')]);
        options.segmentation = status(&[(MessageFlags::SEGMENTATION_ALLOWED, b'A')]);
        (options.resolved_q_name, options.msg_token) = (*queue.padded(), token.0);
        options.returned_length = message.data.len() as i32;
        Received { data: message.data, full_length, warning }
    }
}

/// For an application that gives no descriptor.
pub const NO_DESCRIPTOR: Mqmd = Mqmd { version: 2, ..Mqmd::DEFAULT };

pub fn get(
    connection: i32,
    object: i32,
    descriptor: Area,
    options: Area,
    room: i32,
    buffer: Area,
    length: Ref<i32>,
) -> Outcome {
    let connection = enter(connection)?;
    let (mut given, mut options) = (descriptor.optional::<Mqmd>()?, options.structure::<Mqgmo>()?);
    let room = buffer.length(room, Reason::BUFFER_LENGTH_ERROR, Reason::BUFFER_ERROR)?;
    length.get(Reason::DATA_LENGTH_ERROR)?;
    let is_unlock = options.options as u32 & GetOptions::UNLOCK.bits() != 0;
    let why = "a get needs an MQMD, or a message handle to hold one";
    require(given.is_some() || options.msg_handle != 0 || is_unlock, Reason::MD_ERROR, why)?;
    let mut descriptor = given.as_deref().copied().unwrap_or(NO_DESCRIPTOR);
    let request = Request::new(&connection, Handle(object), &descriptor, &options, room)?;

    let reply =
        connection.call(MqiCall { targets: vec![request.target], ..Call::Get(vec![request.get.clone()]).into() });
    let warning = reply.outcome?;
    let (MqiAnswer::Got { got, full_length }, false) = (reply.answer, is_unlock) else { return Ok(warning) };
    let received = request.receive(connection.handle, *got, full_length, warning, &mut descriptor, &mut options);
    buffer.write(room, &received.data);
    length.set(received.full_length as i32);
    options.store();
    if let Some(given) = &mut given {
        **given = descriptor;
        given.store();
    }
    Ok(received.warning)
}

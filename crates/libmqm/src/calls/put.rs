//! MQPUT and MQPUT1.

use mqi::call::{Call, Put, PutTarget};
use mqi::headers::Payload;
use mqi::{Handle, Id, MAX_MESSAGE_BYTES, Message, MessageDescriptor, PutOptions, Reason, Refusal};
use wire::client::{MqiAnswer, MqiCall};

use super::{lists, open};
use crate::connections::{Connection, enter};
use crate::memory::{Area, Given, UTF_8};
use crate::outcome::{Outcome, require};
use crate::properties::{self, Action, Property};
use crate::session::{Reply, Session};
use crate::structures::{Mqmd, Mqod, Mqpmo};

/// `MQCCSI_APPL`
const APPLICATION_CCSID: i32 = -3;

pub fn to_handle(connection: i32, object: i32, descriptor: Area, options: Area, length: i32, buffer: Area) -> Outcome {
    put(&*enter(connection)?, PutTarget::Handle(Handle(object)), descriptor, options, (buffer, length))?.outcome
}

pub fn to_name(connection: i32, object: Area, descriptor: Area, options: Area, length: i32, buffer: Area) -> Outcome {
    let (connection, mut object) = (enter(connection)?, object.structure::<Mqod>()?);
    let target = PutTarget::Named(Box::new(open::read_object(&object)?));
    let reply = put(&connection, target, descriptor, options, (buffer, length))?;
    match &reply.answer {
        MqiAnswer::Put(done) => open::set_resolved(&mut object, done.resolved, done.is_remote),
        MqiAnswer::List(list) => open::set_list_outcome(&mut object, list),
        _ => return reply.outcome,
    }
    object.store();
    reply.outcome
}

/// The descriptor, unless it is for output only, and the properties that the two handles give.
fn read_message(
    connection: i32,
    given: Option<&Mqmd>,
    options: &Mqpmo,
) -> Result<(MessageDescriptor, Vec<Property>), Refusal> {
    let (action, handles) = (Action::of(options.action)?, [options.original_msg_handle, options.new_msg_handle]);
    let is_input = options.options as u32 & PutOptions::MD_FOR_OUTPUT_ONLY.bits() == 0;
    let given = given.filter(|_| is_input).map(Mqmd::descriptor);
    if handles == [0, 0] {
        let missing = || Reason::MD_ERROR.because("a put needs an MQMD, or a message handle to take one from");
        return Ok((given.ok_or_else(missing)?, Vec::new()));
    }
    let [original, new] = handles.map(|id| match id {
        0 => Ok(Vec::new()),
        _ => properties::with(connection, id, |handle| Ok(handle.properties.clone())),
    });
    let (composed, properties) = properties::compose(action, original?, new?);
    Ok((given.unwrap_or(composed), properties))
}

fn random_id() -> Result<Id, Refusal> {
    let mut id = Id::NONE;
    getrandom::fill(&mut id.0).map_err(|error| Reason::RESOURCE_PROBLEM.because(error.to_string()))?;
    Ok(id)
}

/// An asynchronous put gets no reply, so its ids are chosen here. Returns the descriptor that it has.
fn choose_response(session: &Session, call: &mut MqiCall) -> Result<Option<MessageDescriptor>, Refusal> {
    let is_final = session.is_final_put(&call.call);
    let Call::Put(put) = &mut call.call else { return Ok(None) };
    if put.options & (PutOptions::ASYNC_RESPONSE | PutOptions::SYNC_RESPONSE) != PutOptions::ASYNC_RESPONSE {
        return Ok(None);
    }
    if is_final || call.list_length.is_some() {
        put.options ^= PutOptions::ASYNC_RESPONSE | PutOptions::SYNC_RESPONSE;
        return Ok(None);
    }
    let descriptor = &mut put.message.descriptor;
    if descriptor.message_id.is_none() || put.options.contains(PutOptions::NEW_MSG_ID) {
        descriptor.message_id = random_id()?;
    }
    if put.options.contains(PutOptions::NEW_CORREL_ID) {
        descriptor.correlation_id = random_id()?;
    }
    put.options -= PutOptions::NEW_MSG_ID | PutOptions::NEW_CORREL_ID;
    Ok(Some(descriptor.clone()))
}

/// For a distribution list, how many records the put has.
fn list_length(session: &Session, target: &PutTarget, options: &Mqpmo) -> Result<Option<usize>, Refusal> {
    match target {
        PutTarget::Named(object) => Ok(Some(object.destinations.len()).filter(|length| *length > 0)),
        PutTarget::Handle(handle) if session.objects.is_list(*handle) => lists::length(options.recs_present).map(Some),
        PutTarget::Handle(_) => Ok(None),
    }
}

fn put(
    connection: &Connection,
    target: PutTarget,
    descriptor: Area,
    options: Area,
    (buffer, length): (Area, i32),
) -> Result<Reply, Refusal> {
    let (mut given, mut options) = (descriptor.optional::<Mqmd>()?, options.structure::<Mqpmo>()?);
    let length = buffer.length(length, Reason::BUFFER_LENGTH_ERROR, Reason::BUFFER_ERROR)?;
    require(length <= MAX_MESSAGE_BYTES, Reason::DATA_LENGTH_ERROR, "a message has at most 104,857,600 bytes")?;
    let flags = PutOptions::from_bits_retain(options.options as u32);
    let has_groups = given.as_ref().is_none_or(|given| given.version > 1) || !flags.contains(PutOptions::LOGICAL_ORDER);
    require(has_groups, Reason::WRONG_MD_VERSION, "MQPMO_LOGICAL_ORDER needs a version-2 MQMD")?;

    let (descriptor, properties) = read_message(connection.handle, given.as_deref(), &options)?;
    let (content, mut message) = (Payload::of(&descriptor), Message { descriptor, data: buffer.read(length).into() });
    if content.ccsid == APPLICATION_CCSID {
        message.descriptor.ccsid = UTF_8;
    }
    properties::attach(&mut message, &properties);

    let (reply, unanswered) = connection.with_session(|session| {
        let list_length = list_length(session, &target, &options)?;
        let records = list_length.map(|_| lists::read_put_records(&options)).transpose()?.unwrap_or_default();
        let (context, level) = (Handle(options.context), Some(options.pub_level));
        let put = Put { target, options: flags, context, message, level, records, ..Put::default() };
        let mut call = MqiCall { list_length, ..Call::Put(Box::new(put)).into() };
        let unanswered = choose_response(session, &mut call)?;
        Ok((session.call(call, connection), unanswered))
    })??;

    let sent = set_outputs(&mut options, &reply.answer).or(unanswered.filter(|_| reply.outcome.is_ok()));
    if let Some(mut sent) = sent {
        content.describe(&mut sent);
        if let Some(given) = &mut given {
            given.set(&sent);
            given.store();
        }
        // The message has gone, so a handle that was deleted meanwhile must not make the put look failed.
        _ = properties::with(connection.handle, options.new_msg_handle, |handle| {
            handle.fill(properties, &sent);
            Ok(())
        });
    }
    Ok(reply)
}

/// Returns the message's descriptor, if the queue manager gave one.
fn set_outputs(options: &mut Given<Mqpmo>, answer: &MqiAnswer) -> Option<MessageDescriptor> {
    let (counts, descriptor) = match answer {
        MqiAnswer::Put(done) => {
            options.resolved_q_name = *done.resolved.queue.padded();
            options.resolved_q_mgr_name = *done.resolved.queue_manager.padded();
            ([(!done.is_remote).into(), done.is_remote.into(), 0], Some(done.descriptor.clone()))
        }
        MqiAnswer::List(list) => {
            let responses = options.follow(options.response_rec_ptr, options.response_rec_offset);
            lists::write_responses(responses, options.recs_present, list);
            lists::write_put_records(options, list);
            (list.counts, None)
        }
        _ => return None,
    };
    let fields = &mut **options;
    [fields.known_dest_count, fields.unknown_dest_count, fields.invalid_dest_count] = counts;
    options.store();
    descriptor
}

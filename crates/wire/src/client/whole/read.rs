//! Reads the structures of each reply.

use mqi::call::{AsyncProblem, AsyncStatus, AttributeValues, Got, Opened, PutDone, QueueAddress, QueueDefaults};
use mqi::codec::{Malformed, Reader};
use mqi::subscription::Subscribed;
use mqi::{Completion, Handle, Id, Message, MessageDescriptor, MessageToken, Reason};

use super::{ListOutcome, MqiAnswer, Shape};
use crate::client::replies::completion_of;
use crate::records::Records;
use crate::segment::{API_HEADER_BYTES, Segment, kind};
use crate::server::subscribe;
use crate::strings::Strings;

const OBJECT_BYTES: usize = 400;
const PUT_OPTIONS_BYTES: usize = 176;
const GET_OPTIONS_BYTES: usize = 100;
const ADDRESS_BYTES: usize = 96;

pub(in crate::client) fn read(
    call_kind: u8,
    shape: &Shape,
    (completion, handle): (Completion, Handle),
    segment: &Segment,
) -> Result<MqiAnswer, Malformed> {
    let input = &mut Reader::new(segment.reader().at(API_HEADER_BYTES)?.rest(), segment.order);
    Ok(match (call_kind, shape.list_length) {
        (kind::OPEN, Some(length)) => {
            let responses = read_responses(&mut input.at(OBJECT_BYTES + length * ADDRESS_BYTES)?, length)?;
            let counts = read_counts(&mut input.at(172)?)?;
            MqiAnswer::List(ListOutcome { handle, counts, responses, records: Vec::new() })
        }
        (kind::PUT | kind::PUT1, Some(length)) => MqiAnswer::List(read_list_put(input, shape, length)?),
        (kind::GET, _) if completion == Completion::Failed => MqiAnswer::NotGot(handle),
        _ if completion == Completion::Failed => MqiAnswer::Nothing,
        (kind::OPEN, _) => MqiAnswer::Opened(Box::new(read_opened(input, shape, handle)?)),
        (kind::PUT | kind::PUT1, _) => {
            input.take(shape.object_bytes)?;
            let (descriptor, _) = MessageDescriptor::read(input)?;
            let [_, remote, _] = read_counts(&mut input.at(input.position() + 20)?)?;
            let resolved = read_address(&mut input.at(input.position() + 32)?)?;
            MqiAnswer::Put(Box::new(PutDone { descriptor, resolved, is_remote: remote > 0 }))
        }
        (kind::GET, _) => {
            let (descriptor, _) = MessageDescriptor::read(input)?;
            let options = Reader::new(input.take(GET_OPTIONS_BYTES)?, segment.order);
            let (queue, token) = (options.at(24)?.text()?, MessageToken(options.at(80)?.array()?));
            let full_length = input.size()?;
            let message = Message { descriptor, data: segment.payload.slice_ref(input.rest()) };
            MqiAnswer::Got { got: Box::new(Got { handle, message, token, queue, ..Got::default() }), full_length }
        }
        (kind::INQUIRE, _) => MqiAnswer::Attributes(read_attributes(input)?),
        (kind::SUBSCRIBE, _) => {
            let (subscription, _unused) = (Handle(input.i32()?), input.i32()?);
            let fields = Reader::new(input.rest(), segment.order);
            MqiAnswer::Subscribed(Box::new(Subscribed {
                subscription,
                destination: handle,
                id: Id::NONE,
                descriptor: subscribe::read_descriptor(input)?,
                resolved_topic: Strings::of(&fields).read(subscribe::RESOLVED_TOPIC_AT)?,
                defaults: None,
            }))
        }
        (kind::SUBSCRIPTION_REQUEST, _) => MqiAnswer::Sent(input.at(16)?.u32()?),
        (kind::STAT, _) => MqiAnswer::Status(Box::new(read_status(&mut input.at(12)?)?)),
        _ => MqiAnswer::Nothing,
    })
}

pub(in crate::client) fn read_attributes(input: &mut Reader) -> Result<AttributeValues, Malformed> {
    let (selector_count, integer_count, character_count) = (input.size()?, input.size()?, input.size()?);
    input.take(selector_count.saturating_mul(4))?;
    let integers = (0..integer_count).map(|_| input.i32()).collect::<Result<_, _>>()?;
    Ok(AttributeValues { integers, characters: input.take(character_count)?.to_vec() })
}

fn read_address(input: &mut Reader) -> Result<QueueAddress, Malformed> {
    Ok(QueueAddress { queue: input.text()?, queue_manager: input.text()? })
}

fn read_counts(input: &mut Reader) -> Result<[i32; 3], Malformed> {
    Ok([input.i32()?, input.i32()?, input.i32()?])
}

fn read_responses(input: &mut Reader, count: usize) -> Result<Vec<(i32, Reason)>, Malformed> {
    (0..count).map(|_| Ok((input.i32()?, Reason(input.i32()?)))).collect()
}

fn read_opened(object: &Reader, shape: &Shape, handle: Handle) -> Result<Opened, Malformed> {
    let attributes = &mut object.at(shape.object_bytes + 16)?;
    let (persistence, put_response) = (attributes.i32()?, attributes.i32()?);
    let (read_ahead, property_control) = (attributes.i32()?, attributes.i32()?);
    let resolved_type = object.at(396)?.i32()?;
    Ok(Opened {
        handle,
        dynamic_queue: Some(object.at(12)?.text()?).filter(|name| *name != shape.name),
        resolved: read_address(&mut object.at(240)?)?,
        is_remote: object.at(176)?.i32()? > 0,
        topic: (resolved_type == mqi::call::object_type::TOPIC).then(|| Strings::of(object).read(376)).transpose()?,
        defaults: (resolved_type != 0).then_some(QueueDefaults {
            persistence,
            put_response,
            read_ahead,
            property_control,
        }),
    })
}

fn read_list_put(input: &mut Reader, shape: &Shape, length: usize) -> Result<ListOutcome, Malformed> {
    input.take(shape.object_bytes + MessageDescriptor::length(2))?;
    let counts = read_counts(&mut input.at(input.position() + 20)?)?;
    input.take(PUT_OPTIONS_BYTES)?;
    let records = Records { count: length, ..Records::default() }.read_put_records(input, 0, shape.put_fields)?;
    Ok(ListOutcome { counts, records, responses: read_responses(input, length)?, ..ListOutcome::default() })
}

fn read_status(input: &mut Reader) -> Result<AsyncStatus, Malformed> {
    let (completion, reason) = (completion_of(input.i32()?), Reason(input.i32()?));
    let (succeeded, warned, failed, _object_type) = (input.u32()?, input.u32()?, input.u32()?, input.i32()?);
    let problem = AsyncProblem { completion, reason, object: read_address(input)?, resolved: read_address(input)? };
    Ok(AsyncStatus { succeeded, warned, failed, first_problem: (reason != Reason::NONE).then_some(problem) })
}

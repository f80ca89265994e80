//! Turns the core's replies into MQI reply segments.

use bytes::Bytes;
use mqi::call::{Answer, AsyncStatus, Reply, object_type};
use mqi::codec::Writer;
use mqi::{Completion, Handle, MessageDescriptor};

use super::calls::{Form, PutForm};
use super::{policy, spi, subscribe, xa};
use crate::output::ApiHeader;
use crate::segment::{API_HEADER_BYTES, Segment, kind};
use crate::structures::{self, Place};
use crate::{Output, records};

/// In an MQCONN: where the connection block (FCNO) starts, and where it holds the connection's id.
const CONNECTION_BLOCK_AT: usize = 120;
/// From version 2, the open attributes (FOPA) end with the place of a protection policy.
const OPEN_ATTRIBUTES_BYTES: usize = 84;
const CONNECTION_ID_AT: usize = CONNECTION_BLOCK_AT + 12;

pub(super) fn write(output: &mut Output, request: &Segment, mut handle: Handle, form: &Form, mut reply: Reply) {
    let mut data = Bytes::new();
    let mut full_length = 0;
    match form {
        // The client does not wait for these. It learns their outcome from MQSTAT.
        Form::Put(PutForm { is_async: true, .. }) => return,
        Form::Get { presentation, others, .. } => {
            if let Answer::Got(got) = &reply.answer {
                handle = got.handle;
            } else if let Answer::NotGot(concerned) = reply.answer {
                handle = concerned;
            }
            let own = others.iter().find(|(other, _)| *other == handle).map_or(presentation, |(_, own)| own);
            (data, full_length) = own.apply(&mut reply);
        }
        Form::Xa => return xa::write_reply(output, request, &reply.answer),
        _ => {}
    }
    let handle = match (&reply.answer, request.kind) {
        (Answer::Opened(opened), _) => opened.handle,
        (Answer::Subscribed(subscribed), _) => subscribed.destination,
        (Answer::List { handle, .. }, kind::OPEN | kind::SPI) if *handle != Handle::UNUSABLE => *handle,
        (_, kind::OPEN) => Handle::UNUSABLE,
        (_, kind::CLOSE) if reply.completion != Completion::Failed => Handle::UNUSABLE,
        _ => handle,
    };
    let header = ApiHeader { completion: reply.completion, reason: reply.reason, handle };
    let (asked, returned_length) = (&request.payload[API_HEADER_BYTES..], data.len());
    let structures =
        |out: &mut Writer| write_structures(out, asked, form, &reply.answer, (returned_length, full_length));
    output.api(request.address, request.kind + kind::REPLY, header, structures, data);
}

fn write_structures(
    out: &mut Writer,
    asked: &[u8],
    form: &Form,
    answer: &Answer,
    (returned_length, full_length): (usize, usize),
) {
    let origin = out.position();
    match (form, answer) {
        (Form::Bare, _) => {}
        (Form::Connect, Answer::Connected { queue_manager, id }) => {
            out.bytes(asked).patch(origin, queue_manager.padded());
            if asked.len() >= CONNECTION_ID_AT + id.0.len() {
                out.patch_i32(origin + CONNECTION_BLOCK_AT + 8, 1).patch(origin + CONNECTION_ID_AT, &id.0);
            }
        }
        (Form::Open { object, attributes_at }, _) => {
            let attributes_at = attributes_at.map(|at| origin + at);
            let end = out.bytes(asked).position();
            patch_opened(out, object.copied_to(origin), attributes_at.map(|at| at + 12), answer);
            if let Some(at) = attributes_at.filter(|at| end - at >= OPEN_ATTRIBUTES_BYTES) {
                policy::append(out, at, at + OPEN_ATTRIBUTES_BYTES - 8, answer);
            }
        }
        (Form::Put(form), _) => write_put(out, asked, form, answer),
        (Form::Get { options, presentation, others }, _) => {
            let options_end = structures::get_options_end(*options);
            if let Answer::Got(got) = answer {
                got.message.descriptor.write(out, if others.is_empty() { presentation.descriptor_version } else { 2 });
                structures::patch_get_options(
                    out.bytes(&asked[options.at..options_end]),
                    options.copied_to(origin),
                    got,
                    returned_length,
                );
            } else {
                out.bytes(&asked[..options_end]);
            }
            out.size(full_length);
        }
        (Form::Inquire { selectors_end }, _) => {
            let (integers, characters) = match answer {
                Answer::Attributes(values) => (&values.integers[..], &values.characters[..]),
                _ => Default::default(),
            };
            out.bytes(&asked[..4]).size(integers.len()).size(characters.len()).bytes(&asked[12..*selectors_end]);
            integers.iter().fold(out, |out, integer| out.i32(*integer)).bytes(characters);
        }
        (Form::Stat, Answer::AsyncStatus(status)) => write_status(out, asked, status),
        (Form::Subscribe, Answer::Subscribed(subscribed)) => subscribe::write_descriptor(
            out.i32(subscribed.subscription.0).i32(0),
            &asked[subscribe::PREAMBLE_BYTES..],
            subscribed,
        ),
        (Form::RequestRetained, Answer::Sent(count)) => _ = out.bytes(&asked[..16]).u32(*count),
        (Form::Spi(form), _) => spi::write_reply(out, asked, form, answer),
        _ => _ = out.bytes(asked),
    }
}

pub(super) fn write_put(out: &mut Writer, asked: &[u8], form: &PutForm, answer: &Answer) {
    let PutForm { object, descriptor, options, structures_end, .. } = *form;
    let (origin, asked) = (out.position(), &asked[..structures_end]);
    if let Answer::Put(done) = answer {
        done.descriptor.write(out.bytes(&asked[..descriptor.at]), descriptor.version);
        out.bytes(&asked[descriptor.at + MessageDescriptor::length(descriptor.version)..]);
        return structures::patch_put_options(out, options.copied_to(origin), done);
    }
    out.bytes(asked);
    if let Answer::List { members, .. } = answer {
        records::patch_counts(out, origin + options.at + 20, members);
        for place in object.into_iter().chain([options]) {
            place.records.patch(out, origin + place.at, members);
        }
    }
}

pub(super) fn patch_opened(out: &mut Writer, object: Place, defaults_at: Option<usize>, answer: &Answer) {
    if let Answer::List { members, .. } = answer {
        records::patch_counts(out, object.at + 172, members);
        object.records.patch(out, object.at, members);
    }
    let Answer::Opened(opened) = answer else { return };
    structures::patch_object_descriptor(out, object, opened);
    let Some(at) = defaults_at else { return };
    let values = opened
        .defaults
        .map_or([-1; 4], |queue| [queue.persistence, queue.put_response, queue.read_ahead, queue.property_control]);
    for (index, value) in values.into_iter().enumerate() {
        out.patch_i32(at + 4 * index, value);
    }
}

/// The status type, then an MQSTS.
fn write_status(out: &mut Writer, asked: &[u8], status: &AsyncStatus) {
    let (completion, reason, object, resolved) = match &status.first_problem {
        Some(problem) => (problem.completion as i32, problem.reason.0, problem.object, problem.resolved),
        None => Default::default(),
    };
    out.bytes(&asked[..12]).i32(completion).i32(reason).u32(status.succeeded).u32(status.warned).u32(status.failed);
    out.i32(object_type::QUEUE)
        .text(&object.queue)
        .text(&object.queue_manager)
        .text(&resolved.queue)
        .text(&resolved.queue_manager);
    out.bytes(&asked[228..]);
}

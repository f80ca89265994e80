//! Turns a client's MQI segments into calls for the core.

use bytes::Bytes;
use mqi::call::{AttributeValues, Call, Connect, Get, Inquire, Open, Put, PutTarget};
use mqi::codec::{Malformed, Reader};
use mqi::convert::Target;
use mqi::subscription::Subscribe;
use mqi::{CloseOptions, Handle, Message, MessageDescriptor, OpenOptions, PutOptions, Reason, Text};

use super::claim::Claim;
use super::delivery::Presentation;
use super::{Link, spi, subscribe, xa};
use crate::segment::{API_HEADER_BYTES, MAX_SEGMENT_BYTES, Segment, kind};
use crate::structures::{self, MORE_GETS, Place};

const ASYNC_ERROR_STATUS: i32 = 0;
/// Where an MQCONN has its `MQCNO_*` options, and those of them that ask for reconnection.
const CONNECT_OPTIONS_AT: usize = 116;
const RECONNECT: u32 = 0x0500_0000;

/// What a reply must know about its request's layout. Places count from the end of the API header.
#[derive(Debug)]
pub(super) enum Form {
    /// The API header alone.
    Bare,
    /// The request's own structures, unchanged.
    Echo,
    Connect,
    /// `attributes_at` is where the open attributes (FOPA) are, if the client sent them.
    Open {
        object: Place,
        attributes_at: Option<usize>,
    },
    Put(PutForm),
    Get {
        options: Place,
        presentation: Presentation,
        /// For the further handles that our own client can name.
        others: Vec<(Handle, Presentation)>,
    },
    Inquire {
        selectors_end: usize,
    },
    Stat,
    Subscribe,
    RequestRetained,
    Spi(spi::Form),
    Xa,
}

#[derive(Debug, Default)]
pub(super) struct PutForm {
    /// In an MQPUT1.
    pub object: Option<Place>,
    pub descriptor: Place,
    pub options: Place,
    /// How much of the request its reply repeats.
    pub structures_end: usize,
    pub is_async: bool,
}

#[derive(Debug)]
pub(super) struct Decoded {
    pub handle: Handle,
    /// Absent if the reply needs nothing from the core.
    pub call: Option<Call>,
    pub form: Form,
}

pub(super) fn not_implemented(verb: &'static str, what: &str) -> Call {
    Call::Refused { verb, refusal: Reason::FUNCTION_NOT_SUPPORTED.because(format!("{what} not implemented")) }
}

pub(super) fn decode(request: &Segment, link: &Link, claim: Option<&Claim>) -> Result<Decoded, Malformed> {
    let handle = Handle(request.reader().at(12)?.i32()?);
    let input = &mut Reader::new(&request.payload[API_HEADER_BYTES..], request.order);
    let (call, form) = match request.kind {
        kind::CONNECT => (connect(input, link, claim)?, Form::Connect),
        kind::DISCONNECT => (Call::Disconnect, Form::Bare),
        kind::COMMIT => (Call::Commit, Form::Bare),
        kind::BACKOUT => (Call::Backout, Form::Bare),
        kind::OPEN => open(input)?,
        kind::CLOSE => (Call::Close { handle, options: CloseOptions::from_bits_retain(input.u32()?) }, Form::Bare),
        kind::PUT | kind::PUT1 => put(request, input, handle, link)?,
        kind::GET => get(input, handle, link)?,
        kind::INQUIRE => {
            let inquire = read_selectors(input, handle)?;
            (Call::Inquire(inquire), Form::Inquire { selectors_end: input.position() })
        }
        kind::SET => {
            let Inquire { selectors, integer_room, character_room, .. } = read_selectors(input, handle)?;
            let values = AttributeValues {
                integers: read_integers(input, integer_room)?,
                characters: input.take(character_room)?.to_vec(),
            };
            (Call::Set { handle, selectors, values }, Form::Bare)
        }
        kind::STAT => stat(input)?,
        kind::SPI => {
            return spi::decode(request, input, handle, link).map(|(call, form)| Decoded {
                handle,
                call,
                form: Form::Spi(form),
            });
        }
        kind::SUBSCRIBE => {
            input.take(subscribe::PREAMBLE_BYTES)?;
            let descriptor = subscribe::read_descriptor(input)?;
            (
                Call::Subscribe(Box::new(Subscribe { descriptor, destination: handle, ..Subscribe::default() })),
                Form::Subscribe,
            )
        }
        kind::SUBSCRIPTION_REQUEST => {
            let action = input.i32()?;
            input.versioned("SRO", 1)?;
            let (options, _count) = (input.u32()?, input.i32()?);
            (Call::RequestRetained { subscription: handle, action, options }, Form::RequestRetained)
        }
        _ => (xa::decode(request, input)?, Form::Xa),
    };
    Ok(Decoded { handle, call: Some(call), form })
}

fn connect(input: &mut Reader, link: &Link, claim: Option<&Claim>) -> Result<Call, Malformed> {
    let ccsid = link.terms.ccsid.into();
    Ok(Call::Connect(Box::new(Connect {
        queue_manager: input.text()?,
        application_name: input.text()?,
        application_type: input.i32()?,
        accounting_token: input.array()?,
        reconnects: input
            .at(CONNECT_OPTIONS_AT)
            .and_then(|mut at| at.u32())
            .is_ok_and(|options| options & RECONNECT != 0),
        channel: link.terms.channel,
        address: link.address.clone(),
        tls: link.tls.clone(),
        user: Text::new(&link.claim.user(ccsid)),
        credentials_user: claim.map(|claim| claim.user(ccsid)).unwrap_or_default(),
        password: claim.unwrap_or(&link.claim).password(ccsid),
        ccsid,
        ..Connect::default()
    })))
}

fn open(input: &mut Reader) -> Result<(Call, Form), Malformed> {
    let (object, place) = structures::read_object_descriptor(input)?;
    let options = OpenOptions::from_bits_retain(input.u32()?);
    let attributes_at = (input.rest().starts_with(b"FOPA") && input.rest().len() >= 28).then(|| input.position());
    Ok((Call::Open(Box::new(Open { object, options })), Form::Open { object: place, attributes_at }))
}

fn put(request: &Segment, input: &mut Reader, handle: Handle, link: &Link) -> Result<(Call, Form), Malformed> {
    let object = (request.kind == kind::PUT1).then(|| structures::read_object_descriptor(input)).transpose()?;
    let (mut put, mut form) = read_put_structures(input, handle)?;
    if let Some((object, place)) = object {
        (put.target, form.object) = (PutTarget::Named(Box::new(object)), Some(place));
    }
    let length = input.size()?;
    form.structures_end = input.position();
    Ok((with_data(put, request, input.take(length)?, link), Form::Put(form)))
}

/// Reads an MQMD and an MQPMO.
pub(super) fn read_put_structures(input: &mut Reader, handle: Handle) -> Result<(Box<Put>, PutForm), Malformed> {
    let at = input.position();
    let (descriptor, version) = MessageDescriptor::read(input)?;
    let message = Message { descriptor, data: Bytes::new() };
    let mut put = Box::new(Put { target: PutTarget::Handle(handle), message, ..Put::default() });
    let options = structures::read_put_options(input, &mut put)?;
    let (descriptor, is_async) =
        (Place { at, version, ..Place::default() }, put.options.contains(PutOptions::ASYNC_RESPONSE));
    Ok((put, PutForm { object: None, descriptor, options, structures_end: input.position(), is_async }))
}

/// `data` lies within the request.
pub(super) fn with_data(mut put: Box<Put>, request: &Segment, data: &[u8], link: &Link) -> Call {
    let (length, limit) = (data.len(), link.terms.max_message_bytes);
    if length > limit {
        let why =
            format!("the message has {length} bytes and the channel agreed {limit}; raise MAXMSGL with ALTER CHANNEL");
        return Call::Refused { verb: "MQPUT", refusal: Reason::DATA_LENGTH_ERROR.because(why) };
    }
    // A short message must not keep the socket's read buffer alive.
    put.message.data =
        if length <= MAX_SEGMENT_BYTES { Bytes::copy_from_slice(data) } else { request.payload.slice_ref(data) };
    Call::Put(put)
}

fn get(input: &mut Reader, handle: Handle, link: &Link) -> Result<(Call, Form), Malformed> {
    let (first, options, presentation) = read_get(input, handle, link)?;
    let (mut gets, mut others) = (vec![first], Vec::new());
    while input.rest().starts_with(MORE_GETS) {
        input.take(MORE_GETS.len())?;
        let handle = Handle(input.i32()?);
        let (get, _, presentation) = read_get(input, handle, link)?;
        gets.push(get);
        others.push((handle, presentation));
    }
    Ok((Call::Get(gets), Form::Get { options, presentation, others }))
}

fn read_get(input: &mut Reader, handle: Handle, link: &Link) -> Result<(Get, Place, Presentation), Malformed> {
    let (descriptor, descriptor_version) = MessageDescriptor::read(input)?;
    let (mut get, options) = structures::read_get_options(input, handle, &descriptor)?;
    get.needs_extension = descriptor_version == 1;
    let target = Target { ccsid: descriptor.ccsid, encoding: descriptor.encoding };
    let presentation = Presentation::new(&get, target, link.output.ccsid);
    Ok((get, options, presentation))
}

fn read_integers(input: &mut Reader, count: usize) -> Result<Vec<i32>, Malformed> {
    (0..count).map(|_| input.i32()).collect()
}

fn read_selectors(input: &mut Reader, handle: Handle) -> Result<Inquire, Malformed> {
    let (count, integer_room, character_room) = (input.size()?, input.size()?, input.size()?);
    Ok(Inquire { handle, selectors: read_integers(input, count)?, integer_room, character_room })
}

fn stat(input: &mut Reader) -> Result<(Call, Form), Malformed> {
    let status_type = input.i32()?;
    input.versioned("STAT", 2)?;
    input.take(216)?;
    if status_type != ASYNC_ERROR_STATUS {
        let refusal =
            Reason::STAT_TYPE_ERROR.because(format!("status type {status_type} is not one that a queue manager keeps"));
        return Ok((Call::Refused { verb: "MQSTAT", refusal }, Form::Echo));
    }
    Ok((Call::AsyncStatus, Form::Stat))
}

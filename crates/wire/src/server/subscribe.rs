//! MQSUB's descriptor (MQSD), which travels in MQSUB and in the private verb that JMS uses instead.

use mqi::SubscribeOptions;
use mqi::codec::{Malformed, Reader, Writer};
use mqi::subscription::{Subscribed, SubscriptionDescriptor};

use crate::strings::{self, Strings};

/// In MQSUB, the subscription's handle and an unused word come first.
pub(super) const PREAMBLE_BYTES: usize = 8;
const DESCRIPTOR_BYTES: usize = 312;
const EXPIRY_AT: usize = 112;
const TOPIC_STRING_AT: usize = 116;
const NAME_AT: usize = 136;
const USER_DATA_AT: usize = 156;
const CORRELATION_ID_AT: usize = 176;
const SELECTOR_AT: usize = 268;
const LEVEL_AT: usize = 288;
pub(crate) const RESOLVED_TOPIC_AT: usize = 292;

pub(crate) fn read_descriptor(input: &mut Reader) -> Result<SubscriptionDescriptor, Malformed> {
    let mut fields = Reader::new(input.rest(), input.order);
    input.take(DESCRIPTOR_BYTES)?;
    fields.versioned("SD", 1)?;
    let (mut strings, mut publication) = (Strings::of(&fields), fields.at(CORRELATION_ID_AT)?);
    Ok(SubscriptionDescriptor {
        options: SubscribeOptions::from_bits_retain(fields.u32()?),
        topic_object: fields.text()?,
        alternate_user: fields.text()?,
        expiry: fields.at(EXPIRY_AT)?.i32()?,
        topic_string: strings.read(TOPIC_STRING_AT)?,
        name: strings.read(NAME_AT)?,
        user_data: strings.read(USER_DATA_AT)?,
        correlation_id: publication.id()?,
        priority: publication.i32()?,
        accounting_token: publication.array()?,
        application_data: publication.text()?,
        selector: strings.read(SELECTOR_AT)?,
        level: fields.at(LEVEL_AT)?.i32()?,
    })
}

/// `asked` starts with the caller's descriptor.
pub(super) fn write_descriptor(out: &mut Writer, asked: &[u8], subscribed: &Subscribed) {
    let (origin, descriptor) = (out.position(), &subscribed.descriptor);
    out.bytes(&asked[..8]).u32(descriptor.options.bits()).text(&descriptor.topic_object).bytes(&asked[60..EXPIRY_AT]);
    write_fields(out, origin, descriptor, &subscribed.resolved_topic);
}

/// The descriptor at `origin` from its expiry on, then its strings.
pub(crate) fn write_fields(out: &mut Writer, origin: usize, descriptor: &SubscriptionDescriptor, resolved_topic: &str) {
    out.i32(descriptor.expiry).fill(0, CORRELATION_ID_AT - TOPIC_STRING_AT);
    out.id(&descriptor.correlation_id).i32(descriptor.priority).bytes(&descriptor.accounting_token);
    out.text(&descriptor.application_data).fill(0, LEVEL_AT - SELECTOR_AT);
    out.i32(descriptor.level).fill(0, DESCRIPTOR_BYTES - RESOLVED_TOPIC_AT);
    for (at, text) in [
        (TOPIC_STRING_AT, descriptor.topic_string.as_str()),
        (NAME_AT, &descriptor.name),
        (USER_DATA_AT, &descriptor.user_data),
        (SELECTOR_AT, &descriptor.selector),
        (RESOLVED_TOPIC_AT, resolved_topic),
    ] {
        strings::append(out, origin, at, text);
    }
}

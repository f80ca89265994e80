//! Divides an AMQP message into its sections.

use crate::Error;
use crate::types::{Item, code};

/// A section that the message lacks is null.
pub(crate) struct Sections<'a> {
    pub header: Item<'a>,
    pub annotations: Item<'a>,
    pub properties: Item<'a>,
    pub application_properties: Item<'a>,
    /// The first of the body's sections.
    pub body: Item<'a>,
    /// All of them.
    pub encoded_body: &'a [u8],
    pub footer: Item<'a>,
}

impl<'a> Sections<'a> {
    pub fn read(message: &'a [u8]) -> Result<Sections<'a>, Error> {
        let null = Item::NULL;
        let (mut found, mut rest, mut last) = ([null; 9], message, 0);
        let mut body = 0..0;
        while !rest.is_empty() {
            let start = message.len() - rest.len();
            let section = Item::read(&mut rest)?;
            let kind = section.descriptor.filter(|kind| (code::HEADER..=code::FOOTER).contains(kind));
            let kind = kind.ok_or_else(|| Error::malformed("a message holds something that is not a section"))?;
            let is_body = (code::DATA..=code::VALUE).contains(&kind);
            let repeats = kind == last && matches!(kind, code::DATA | code::SEQUENCE);
            if !repeats && (kind <= last || (is_body && !body.is_empty())) {
                return Err(Error::malformed("a message's sections are repeated, or out of order"));
            }
            if is_body {
                body = if repeats { body.start } else { start }..message.len() - rest.len();
            }
            if !repeats {
                found[(if is_body { code::DATA } else { kind } - code::HEADER) as usize] = section;
            }
            last = kind;
        }
        let [header, _for_one_hop, annotations, properties, application_properties, first, _, _, footer] = found;
        let encoded_body = &message[body];
        Ok(Sections { header, annotations, properties, application_properties, body: first, encoded_body, footer })
    }
}

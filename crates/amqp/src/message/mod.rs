//! AMQP messages to and from MQ's, laid out as IBM's JMS client lays out its own.
//!
//! What JMS has no place for travels in a folder of its own, so that it reaches another AMQP client.

mod body;
mod from_mq;
pub(crate) mod ids;
mod sections;
mod to_mq;
mod xml;

pub(crate) use self::from_mq::{Encoded, Recipient, from_mq};
pub(crate) use self::sections::Sections;
pub(crate) use self::to_mq::{Origin, to_put};

/// The folder for what only AMQP has. Its properties are stored, so their names and forms never change.
pub(crate) const FOLDER: &str = "amqp";
/// The publisher's container id, in hexadecimal.
pub(crate) const PUBLISHER: &str = "Pub";
/// Which section the body came in, when its JMS type suggests another. See [`body::Form`].
const BODY_FORM: &str = "Bdy";
const CONTENT_TYPE: &str = "Cty";
const CONTENT_ENCODING: &str = "Cen";
const REPLY_GROUP: &str = "Rgp";
// Each of these is an encoded AMQP value, in hexadecimal.
const MESSAGE_ID: &str = "Mid";
const CORRELATION_ID: &str = "Cid";
const ANNOTATIONS: &str = "Ann";
const PROPERTIES: &str = "App";
const FOOTER: &str = "Ftr";

/// The annotations of AMQP's JMS mapping.
mod annotation {
    pub const BODY_TYPE: &str = "x-opt-jms-msg-type";
    pub const DESTINATION_KIND: &str = "x-opt-jms-dest";
    pub const REPLY_KIND: &str = "x-opt-jms-reply-to";
    pub const DELIVERY_TIME: &str = "x-opt-delivery-time";
}

const JAVA_OBJECT: &str = "application/x-java-serialized-object";
const OCTET_STREAM: &str = "application/octet-stream";
/// How IBM's JMS client marks a temporary queue in a reply address. Its repliers then send nothing persistent.
const NOT_PERSISTENT_OPTION: &str = "persistence=1";

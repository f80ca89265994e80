//! The families of object, and one object's definition.

use mqi::{ChannelName, NameError, ObjectName, Timestamp};

use crate::{
    Attribute, Attributes, AuthInfo, AuthorityRecord, Bus, BusDestination, Channel, ChannelRule, Family, Listener,
    ObjectType, Queue, Service, Source, Subscription, Topic, Value,
};

/// A uniform cluster's channel has the queue manager's name put in place of this.
pub const NAME_INSERT: &str = "+QMNAME+";

impl Family {
    pub fn check_name(self, name: &str) -> Result<(), NameError> {
        match (self, name.len()) {
            (Family::Channel | Family::ChannelStatus, _) => {
                ChannelName::parse_name(&name.replacen(NAME_INSERT, "Q", 1)).map(drop)
            }
            (Family::ChannelRule, _) => ChannelName::parse_name(&name.replace('*', "A")).map(drop),
            (Family::AuthorityRecord | Family::EntityAuthority, _) => {
                ObjectName::parse_name(&name.replace(['*', '?', '@'], "A")).map(drop)
            }
            (
                Family::Subscription
                | Family::SubscriptionStatus
                | Family::TopicStatus
                | Family::Bus
                | Family::BusDestination,
                length,
            ) => match length {
                0 if self != Family::TopicStatus => Err(NameError::Empty),
                0..=mqi::MAX_STRING_BYTES => Ok(()),
                _ => Err(NameError::TooLong { length, limit: mqi::MAX_STRING_BYTES }),
            },
            _ => ObjectName::parse_name(name).map(drop),
        }
    }

    pub fn attribute(self, id: i32) -> Option<&'static Attribute> {
        self.attributes().iter().find(|attribute| attribute.id == id)
    }

    /// By its MQSC keyword.
    pub fn attribute_called(self, keyword: &str) -> Option<&'static Attribute> {
        self.attributes().iter().find(|attribute| attribute.mqsc == keyword || attribute.aliases.contains(&keyword))
    }

    /// The first is the one that a status display shows if it names none.
    pub fn types(self) -> impl Iterator<Item = ObjectType> + Clone {
        ObjectType::ALL.iter().chain(ObjectType::STATUSES).copied().filter(move |found| found.family() == self)
    }

    pub fn is_status(self) -> bool {
        ObjectType::STATUSES.iter().any(|status| status.family() == self)
    }

    /// Whether IBM MQ lacks it. Such objects have long names, and no default object.
    pub fn is_of_bus(self) -> bool {
        matches!(self, Family::Bus | Family::BusDestination)
    }

    /// Whether DEFINE makes its objects.
    pub fn is_definable(self) -> bool {
        self.is_of_bus() || self.types().any(|object_type| object_type.default_object().is_some())
    }

    pub fn noun(self) -> &'static str {
        match self {
            Family::QueueManager => "queue manager",
            Family::Queue => "queue",
            Family::Channel => "channel",
            Family::Process => "process",
            Family::Namelist => "namelist",
            Family::Topic => "topic",
            Family::Subscription => "subscription",
            Family::Listener => "listener",
            Family::Service => "service",
            Family::AuthInfo => "authentication information object",
            Family::CommInfo => "comminfo",
            Family::Bus => "bus",
            Family::BusDestination => "bus destination",
            Family::ChannelRule => "channel authentication record",
            Family::AuthorityRecord => "authority record",
            Family::EntityAuthority => "entity authority",
            Family::QueueManagerStatus => "queue manager status",
            Family::QueueStatus => "queue status",
            Family::ConnectionStatus => "connection",
            Family::ChannelStatus => "channel status",
            Family::ListenerStatus => "listener status",
            Family::ServiceStatus => "service status",
            Family::TopicStatus => "topic status",
            Family::SubscriptionStatus => "subscription status",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Definition {
    pub object_type: ObjectType,
    /// A subscription's own name may be long or absent, so here it has its id, in hexadecimal. A
    /// record has its profile, which others may share. A bus or a destination has its short name.
    pub name: ObjectName,
    pub created: Timestamp,
    pub altered: Timestamp,
    pub attributes: Attributes,
}

impl Definition {
    /// An object with the table's defaults.
    pub fn new(object_type: ObjectType, name: ObjectName, now: Timestamp) -> Definition {
        Definition { object_type, name, created: now, altered: now, attributes: Attributes::new(object_type.family()) }
    }

    pub fn family(&self) -> Family {
        self.object_type.family()
    }

    /// Every stored attribute that applies to the object, with its value.
    pub fn stored_values(&self) -> impl Iterator<Item = (&'static Attribute, Value)> {
        let attributes = self.family().attributes().iter();
        attributes
            .filter(|attribute| attribute.source == Source::Stored && attribute.applies_to(self.object_type))
            .filter_map(|attribute| Some((attribute, self.attributes.get(attribute.id)?)))
    }

    /// The name that administrators know it by.
    pub fn public_name(&self) -> String {
        match &self.attributes {
            Attributes::Subscription(subscription) => subscription.name.clone(),
            Attributes::Bus(bus) => bus.name.clone(),
            Attributes::BusDestination(destination) => destination.name.clone(),
            _ => self.name.to_text(),
        }
    }

    pub fn as_queue_mut(&mut self) -> Option<&mut Queue> {
        match &mut self.attributes {
            Attributes::Queue(queue) => Some(queue),
            _ => None,
        }
    }
}

macro_rules! views {
    ($($method:ident: $family:ident,)*) => {
        impl Definition {
            $(pub fn $method(&self) -> Option<&$family> {
                match &self.attributes {
                    Attributes::$family(attributes) => Some(attributes),
                    _ => None,
                }
            })*
        }
    };
}

views! {
    as_queue: Queue,
    as_topic: Topic,
    as_subscription: Subscription,
    as_channel: Channel,
    as_listener: Listener,
    as_service: Service,
    as_auth_info: AuthInfo,
    as_bus: Bus,
    as_bus_destination: BusDestination,
    as_channel_rule: ChannelRule,
    as_authority_record: AuthorityRecord,
}

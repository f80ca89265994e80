// Generated from crates/model/spec. Do not edit.

use crate::{Attribute, Value};

mod queue_manager;
pub use queue_manager::QueueManager;
mod queue;
pub use queue::Queue;
mod channel;
pub use channel::Channel;
mod process;
pub use process::Process;
mod namelist;
pub use namelist::Namelist;
mod topic;
pub use topic::Topic;
mod subscription;
pub use subscription::Subscription;
mod listener;
pub use listener::Listener;
mod service;
pub use service::Service;
mod auth_info;
pub use auth_info::AuthInfo;
mod comm_info;
pub use comm_info::CommInfo;
mod bus;
pub use bus::Bus;
mod bus_destination;
pub use bus_destination::BusDestination;
mod channel_rule;
pub use channel_rule::ChannelRule;
mod authority_record;
pub use authority_record::AuthorityRecord;
mod queue_manager_status;
pub use queue_manager_status::QueueManagerStatus;
mod queue_status;
pub use queue_status::QueueStatus;
mod connection_status;
pub use connection_status::ConnectionStatus;
mod channel_status;
pub use channel_status::ChannelStatus;
mod listener_status;
pub use listener_status::ListenerStatus;
mod service_status;
pub use service_status::ServiceStatus;
mod topic_status;
pub use topic_status::TopicStatus;
mod subscription_status;
pub use subscription_status::SubscriptionStatus;
mod entity_authority;
pub use entity_authority::EntityAuthority;

/// Objects of one family share an attribute table. So do the rows of one kind of status.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Family {
    QueueManager,
    Queue,
    Channel,
    Process,
    Namelist,
    Topic,
    Subscription,
    Listener,
    Service,
    AuthInfo,
    CommInfo,
    Bus,
    BusDestination,
    ChannelRule,
    AuthorityRecord,
    QueueManagerStatus,
    QueueStatus,
    ConnectionStatus,
    ChannelStatus,
    ListenerStatus,
    ServiceStatus,
    TopicStatus,
    SubscriptionStatus,
    EntityAuthority,
}

impl Family {
    pub fn attributes(self) -> &'static [Attribute] {
        match self {
            Family::QueueManager => QueueManager::ATTRIBUTES,
            Family::Queue => Queue::ATTRIBUTES,
            Family::Channel => Channel::ATTRIBUTES,
            Family::Process => Process::ATTRIBUTES,
            Family::Namelist => Namelist::ATTRIBUTES,
            Family::Topic => Topic::ATTRIBUTES,
            Family::Subscription => Subscription::ATTRIBUTES,
            Family::Listener => Listener::ATTRIBUTES,
            Family::Service => Service::ATTRIBUTES,
            Family::AuthInfo => AuthInfo::ATTRIBUTES,
            Family::CommInfo => CommInfo::ATTRIBUTES,
            Family::Bus => Bus::ATTRIBUTES,
            Family::BusDestination => BusDestination::ATTRIBUTES,
            Family::ChannelRule => ChannelRule::ATTRIBUTES,
            Family::AuthorityRecord => AuthorityRecord::ATTRIBUTES,
            Family::QueueManagerStatus => QueueManagerStatus::ATTRIBUTES,
            Family::QueueStatus => QueueStatus::ATTRIBUTES,
            Family::ConnectionStatus => ConnectionStatus::ATTRIBUTES,
            Family::ChannelStatus => ChannelStatus::ATTRIBUTES,
            Family::ListenerStatus => ListenerStatus::ATTRIBUTES,
            Family::ServiceStatus => ServiceStatus::ATTRIBUTES,
            Family::TopicStatus => TopicStatus::ATTRIBUTES,
            Family::SubscriptionStatus => SubscriptionStatus::ATTRIBUTES,
            Family::EntityAuthority => EntityAuthority::ATTRIBUTES,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Attributes {
    QueueManager(Box<QueueManager>),
    Queue(Box<Queue>),
    Channel(Box<Channel>),
    Process(Box<Process>),
    Namelist(Box<Namelist>),
    Topic(Box<Topic>),
    Subscription(Box<Subscription>),
    Listener(Box<Listener>),
    Service(Box<Service>),
    AuthInfo(Box<AuthInfo>),
    CommInfo(Box<CommInfo>),
    Bus(Box<Bus>),
    BusDestination(Box<BusDestination>),
    ChannelRule(Box<ChannelRule>),
    AuthorityRecord(Box<AuthorityRecord>),
    QueueManagerStatus(Box<QueueManagerStatus>),
    QueueStatus(Box<QueueStatus>),
    ConnectionStatus(Box<ConnectionStatus>),
    ChannelStatus(Box<ChannelStatus>),
    ListenerStatus(Box<ListenerStatus>),
    ServiceStatus(Box<ServiceStatus>),
    TopicStatus(Box<TopicStatus>),
    SubscriptionStatus(Box<SubscriptionStatus>),
    EntityAuthority(Box<EntityAuthority>),
}

impl Attributes {
    /// The table's defaults.
    pub fn new(family: Family) -> Attributes {
        match family {
            Family::QueueManager => Attributes::QueueManager(Box::default()),
            Family::Queue => Attributes::Queue(Box::default()),
            Family::Channel => Attributes::Channel(Box::default()),
            Family::Process => Attributes::Process(Box::default()),
            Family::Namelist => Attributes::Namelist(Box::default()),
            Family::Topic => Attributes::Topic(Box::default()),
            Family::Subscription => Attributes::Subscription(Box::default()),
            Family::Listener => Attributes::Listener(Box::default()),
            Family::Service => Attributes::Service(Box::default()),
            Family::AuthInfo => Attributes::AuthInfo(Box::default()),
            Family::CommInfo => Attributes::CommInfo(Box::default()),
            Family::Bus => Attributes::Bus(Box::default()),
            Family::BusDestination => Attributes::BusDestination(Box::default()),
            Family::ChannelRule => Attributes::ChannelRule(Box::default()),
            Family::AuthorityRecord => Attributes::AuthorityRecord(Box::default()),
            Family::QueueManagerStatus => Attributes::QueueManagerStatus(Box::default()),
            Family::QueueStatus => Attributes::QueueStatus(Box::default()),
            Family::ConnectionStatus => Attributes::ConnectionStatus(Box::default()),
            Family::ChannelStatus => Attributes::ChannelStatus(Box::default()),
            Family::ListenerStatus => Attributes::ListenerStatus(Box::default()),
            Family::ServiceStatus => Attributes::ServiceStatus(Box::default()),
            Family::TopicStatus => Attributes::TopicStatus(Box::default()),
            Family::SubscriptionStatus => Attributes::SubscriptionStatus(Box::default()),
            Family::EntityAuthority => Attributes::EntityAuthority(Box::default()),
        }
    }

    /// The value of a stored attribute.
    pub fn get(&self, id: i32) -> Option<Value> {
        match self {
            Attributes::QueueManager(attributes) => attributes.get(id),
            Attributes::Queue(attributes) => attributes.get(id),
            Attributes::Channel(attributes) => attributes.get(id),
            Attributes::Process(attributes) => attributes.get(id),
            Attributes::Namelist(attributes) => attributes.get(id),
            Attributes::Topic(attributes) => attributes.get(id),
            Attributes::Subscription(attributes) => attributes.get(id),
            Attributes::Listener(attributes) => attributes.get(id),
            Attributes::Service(attributes) => attributes.get(id),
            Attributes::AuthInfo(attributes) => attributes.get(id),
            Attributes::CommInfo(attributes) => attributes.get(id),
            Attributes::Bus(attributes) => attributes.get(id),
            Attributes::BusDestination(attributes) => attributes.get(id),
            Attributes::ChannelRule(attributes) => attributes.get(id),
            Attributes::AuthorityRecord(attributes) => attributes.get(id),
            Attributes::QueueManagerStatus(attributes) => attributes.get(id),
            Attributes::QueueStatus(attributes) => attributes.get(id),
            Attributes::ConnectionStatus(attributes) => attributes.get(id),
            Attributes::ChannelStatus(attributes) => attributes.get(id),
            Attributes::ListenerStatus(attributes) => attributes.get(id),
            Attributes::ServiceStatus(attributes) => attributes.get(id),
            Attributes::TopicStatus(attributes) => attributes.get(id),
            Attributes::SubscriptionStatus(attributes) => attributes.get(id),
            Attributes::EntityAuthority(attributes) => attributes.get(id),
        }
    }

    /// Returns false if no stored attribute has this id and this type of value.
    #[must_use]
    pub fn set(&mut self, id: i32, value: Value) -> bool {
        match self {
            Attributes::QueueManager(attributes) => attributes.set(id, value),
            Attributes::Queue(attributes) => attributes.set(id, value),
            Attributes::Channel(attributes) => attributes.set(id, value),
            Attributes::Process(attributes) => attributes.set(id, value),
            Attributes::Namelist(attributes) => attributes.set(id, value),
            Attributes::Topic(attributes) => attributes.set(id, value),
            Attributes::Subscription(attributes) => attributes.set(id, value),
            Attributes::Listener(attributes) => attributes.set(id, value),
            Attributes::Service(attributes) => attributes.set(id, value),
            Attributes::AuthInfo(attributes) => attributes.set(id, value),
            Attributes::CommInfo(attributes) => attributes.set(id, value),
            Attributes::Bus(attributes) => attributes.set(id, value),
            Attributes::BusDestination(attributes) => attributes.set(id, value),
            Attributes::ChannelRule(attributes) => attributes.set(id, value),
            Attributes::AuthorityRecord(attributes) => attributes.set(id, value),
            Attributes::QueueManagerStatus(attributes) => attributes.set(id, value),
            Attributes::QueueStatus(attributes) => attributes.set(id, value),
            Attributes::ConnectionStatus(attributes) => attributes.set(id, value),
            Attributes::ChannelStatus(attributes) => attributes.set(id, value),
            Attributes::ListenerStatus(attributes) => attributes.set(id, value),
            Attributes::ServiceStatus(attributes) => attributes.set(id, value),
            Attributes::TopicStatus(attributes) => attributes.set(id, value),
            Attributes::SubscriptionStatus(attributes) => attributes.set(id, value),
            Attributes::EntityAuthority(attributes) => attributes.set(id, value),
        }
    }
}

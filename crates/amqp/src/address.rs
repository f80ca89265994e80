//! What an address names. The core reads a queue's address, so only topics and temporary nodes are told apart here.

use mqi::call::{ObjectDescriptor, object_type};

use crate::types::{Item, Value};

const TOPIC_SCHEME: &str = "topic://";
/// IBM's JMS client keeps its temporary topics here too, so one authority record covers both.
pub(crate) const TEMPORARY_TOPICS: &str = "TEMP/";

/// Numbered as in the annotations of AMQP's JMS mapping.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Queue = 0,
    Topic = 1,
    TemporaryQueue = 2,
    TemporaryTopic = 3,
}

impl Kind {
    const ALL: [Kind; 4] = [Kind::Queue, Kind::Topic, Kind::TemporaryQueue, Kind::TemporaryTopic];

    pub fn capability(self) -> &'static str {
        ["queue", "topic", "temporary-queue", "temporary-topic"][self as usize]
    }

    pub fn of_capabilities(capabilities: &Item) -> Kind {
        Kind::ALL.into_iter().find(|kind| capabilities.has_symbol(kind.capability())).unwrap_or_default()
    }

    pub fn of_annotation(value: Value) -> Kind {
        Kind::ALL.into_iter().find(|kind| value == Value::Byte(*kind as i8)).unwrap_or_default()
    }

    pub fn is_topic(self) -> bool {
        matches!(self, Kind::Topic | Kind::TemporaryTopic)
    }
}

/// A queue's address, or a whole topic string.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Node {
    pub kind: Kind,
    pub name: String,
}

impl Node {
    /// `root` is the topic string above the channel's topics.
    pub fn at(address: &str, kind: Kind, root: &str) -> Node {
        let (kind, name) = address.strip_prefix(TOPIC_SCHEME).map_or((kind, address), |name| (Kind::Topic, name));
        let name = if kind.is_topic() && !root.is_empty() { format!("{root}/{name}") } else { name.to_owned() };
        Node { kind, name }
    }

    /// The address by which a client of a channel with this `root` knows a topic, if it can reach it.
    pub fn of_topic(topic: &str, root: &str) -> Option<Node> {
        let name = if root.is_empty() { topic } else { topic.strip_prefix(root)?.strip_prefix('/')? };
        let kind = if name.starts_with(TEMPORARY_TOPICS) { Kind::TemporaryTopic } else { Kind::Topic };
        Some(Node { kind, name: name.to_owned() })
    }

    /// The topic string in one of IBM's JMS URIs.
    pub fn topic_in_uri(uri: &str) -> Option<&str> {
        uri.strip_prefix(TOPIC_SCHEME).map(|rest| rest.split_once('?').map_or(rest, |(topic, _options)| topic))
    }

    pub fn with_scheme(&self) -> String {
        if self.kind.is_topic() { format!("{TOPIC_SCHEME}{}", self.name) } else { self.name.clone() }
    }

    pub fn descriptor(&self) -> ObjectDescriptor {
        if self.kind.is_topic() {
            ObjectDescriptor { object_type: object_type::TOPIC, topic_string: self.name.clone(), ..Default::default() }
        } else {
            ObjectDescriptor::at(&self.name)
        }
    }
}

//! Subscriptions to topics.

use mqi::SubscribeOptions as Flags;
use mqi::subscription::SubscriptionDescriptor;

use crate::Queue;

/// What to subscribe to, and how, for [`Connection::subscribe`](crate::Connection::subscribe).
#[derive(Debug, Clone)]
#[must_use]
#[non_exhaustive]
pub struct SubscribeOptions(pub(crate) SubscriptionDescriptor);

impl SubscribeOptions {
    /// A subscription that ends with its connection. In `topic`, `+` stands for one level, and `#` for any number.
    pub fn new(topic: impl Into<String>) -> SubscribeOptions {
        let options = Flags::CREATE | Flags::MANAGED | Flags::FAIL_IF_QUIESCING;
        SubscribeOptions(SubscriptionDescriptor { options, topic_string: topic.into(), ..Default::default() })
    }

    /// It collects publications while the application is away, and subscribing under the same name resumes it.
    /// That fails if the topic or the selector is another.
    pub fn durable(mut self, name: impl Into<String>) -> SubscribeOptions {
        self.0.options |= Flags::DURABLE | Flags::ALTER;
        self.0.name = name.into();
        self
    }

    /// Only publications whose properties meet a condition, such as `region = 'EU' AND amount > 100`.
    pub fn selector(mut self, condition: impl Into<String>) -> SubscribeOptions {
        self.0.selector = condition.into();
        self
    }

    /// Leaves out the retained publications that a new subscription would begin with.
    pub fn new_publications_only(mut self) -> SubscribeOptions {
        self.0.options |= Flags::NEW_PUBLICATIONS_ONLY;
        self
    }
}

/// A subscription that is held. It is held until it is closed, or until its connection ends.
#[derive(Debug)]
#[non_exhaustive]
pub struct Subscription {
    pub(crate) hold: Queue,
    pub(crate) queue: Queue,
}

impl Subscription {
    /// Where its publications arrive. Get and browse them as from any queue.
    pub fn queue(&self) -> &Queue {
        &self.queue
    }
}

//! The calls of publish and subscribe.

use mqi::call::{Call as Mqi, ObjectDescriptor, object_type};
use mqi::subscription::Subscribe;
use mqi::{CloseOptions, MAX_STRING_BYTES, Reason};
use wire::client::{Answer, MqiAnswer};

use super::{Action, Session, Wait};
use crate::{Error, Queue, SubscribeOptions, Subscription};

/// The queue manager would refuse it too, but only after a very long one had cost the connection.
pub(super) fn check_length(action: Action, text: &str, reason: Reason) -> Result<(), Error> {
    if text.len() > MAX_STRING_BYTES {
        return Err(Error::new(
            action.0,
            reason,
            format_args!("it has more than {MAX_STRING_BYTES} bytes; shorten it"),
        ));
    }
    Ok(())
}

pub(super) fn topic_object(action: Action, topic: &str) -> Result<ObjectDescriptor, Error> {
    check_length(action, topic, Reason::TOPIC_STRING_ERROR)?;
    Ok(ObjectDescriptor { object_type: object_type::TOPIC, topic_string: topic.to_owned(), ..Default::default() })
}

impl<W: Wait> Session<W> {
    pub async fn open_topic(&mut self, topic: &str) -> Result<Queue, Error> {
        let action = Action("open topic", Some(&topic));
        self.open_described(action, topic_object(action, topic)?, mqi::OpenOptions::OUTPUT, topic).await
    }

    pub async fn subscribe(&mut self, SubscribeOptions(descriptor): &SubscribeOptions) -> Result<Subscription, Error> {
        let action = Action("subscribe to", Some(&descriptor.topic_string));
        check_length(action, &descriptor.topic_string, Reason::TOPIC_STRING_ERROR)?;
        check_length(action, &descriptor.name, Reason::SUB_NAME_ERROR)?;
        check_length(action, &descriptor.selector, Reason::SELECTION_STRING_ERROR)?;
        let call = Mqi::Subscribe(Box::new(Subscribe { descriptor: descriptor.clone(), ..Default::default() }));
        let Answer::Mqi(MqiAnswer::Subscribed(made)) = self.call(action, &call.into()).await?.answer else {
            unreachable!("an answer is of its call's kind")
        };
        let queue = |handle| Queue { connection: self.serial, handle, name: descriptor.topic_string.clone() };
        Ok(Subscription { hold: queue(made.subscription), queue: queue(made.destination) })
    }

    pub async fn close_subscription(&mut self, subscription: Subscription, options: CloseOptions) -> Result<(), Error> {
        self.close(&subscription.hold, options).await?;
        self.close(&subscription.queue, CloseOptions::empty()).await
    }
}

//! A subscriber's copy of a publication. Copies share one body, and an overlay holds what sets each apart.

use std::sync::Arc;

use mqi::descriptor::{EXPIRY_UNLIMITED, PRIORITY_AS_QUEUE_DEFAULT};
use mqi::properties::{self, Value};
use mqi::{Id, Message, Reason, Refusal, Report};

use super::subscription::{copy_for, destination};
use crate::unit::Unit;
use crate::{Entry, ObjectId, Overlay, QueueManager, SubscriberCopy};

/// The folder of the properties MQTopicString (`Top`), MQSubUserData (`Sud`) and MQIsRetained (`Ret`).
pub(super) const FOLDER: &str = "mqps";
/// PSPROP values.
const NO_PROPERTIES: i32 = 0;
const QUEUED_INTERFACE_PROPERTIES: i32 = 2;

impl SubscriberCopy {
    /// Turns the shared body into what this subscriber sees.
    pub(crate) fn apply(&self, mut message: Message) -> Message {
        let descriptor = &mut message.descriptor;
        (descriptor.identity, descriptor.priority) = (self.identity, self.priority.unwrap_or(descriptor.priority));
        if self.was_retained {
            descriptor.report = Report::empty();
        }
        let user_data = |name| (!self.user_data.is_empty()).then_some((name, self.user_data.as_str()));
        match self.properties {
            NO_PROPERTIES => properties::remove_folder(message, FOLDER),
            QUEUED_INTERFACE_PROPERTIES => {
                let topic =
                    if let Value::Text(topic) = properties::find(&message, FOLDER, "Top") { topic } else { "".into() };
                let retained = self.was_retained.then_some(("PubOpt", "IsRetainedPub"));
                let command = [("Command", "Publish"), ("Topic", &topic)]
                    .into_iter()
                    .chain(retained)
                    .chain(user_data("SubUserData"));
                properties::add(properties::remove_folder(message, FOLDER), "psc", &command.collect::<Vec<_>>())
            }
            _ => {
                let own: Vec<_> =
                    self.was_retained.then_some(("Ret", "1")).into_iter().chain(user_data("Sud")).collect();
                if own.is_empty() { message } else { properties::add(message, FOLDER, &own) }
            }
        }
    }
}

impl QueueManager {
    /// A copy's ids. It keeps the original's MsgId, if that has one.
    pub(super) fn ids_of_copy(&mut self, subscription: ObjectId, original: &Entry) -> (Id, Id) {
        let own = Id::from_bytes(&self.subscription(subscription).correlation_id);
        let message_id = if original.message_id.is_none() { self.new_id() } else { original.message_id };
        (message_id, if own.is_none() { original.correlation_id } else { own })
    }

    /// A copy that goes to another queue manager has a body of its own, which is made from the original's.
    pub(super) fn copy_needs_body(&self, id: ObjectId) -> bool {
        let object = self.open_for_output(destination(self.subscription(id)));
        object.is_ok_and(|object| object.transmits || object.queue.is_some_and(|queue| self.streams_to_remote(queue)))
    }

    /// Adds a copy of a publication, or of a retained one, to `unit`.
    pub(super) fn place_copy(&mut self, unit: &mut Unit, id: ObjectId, original: &Entry) -> Result<(), Refusal> {
        let subscription = self.subscription(id);
        let object = self.open_for_output(destination(subscription))?;
        let queue = self.check_takes_puts(&object)?;
        self.check_limits(queue, original.persistent, original.length as usize)?;

        let was_retained = original.overlay.is_some();
        let first = self.catalog[object.path[0].0].queue();
        let priority = match subscription.priority {
            PRIORITY_AS_QUEUE_DEFAULT => Some(first.default_priority),
            own => Some(own).filter(|own| *own >= 0),
        };
        let overlay = if was_retained || subscription.priority == PRIORITY_AS_QUEUE_DEFAULT {
            Arc::new(Overlay::Copy(SubscriberCopy { priority, was_retained, ..copy_for(subscription) }))
        } else {
            Arc::clone(&self.topics.subscribers[&id].overlay)
        };
        let caps =
            object.queues(&self.catalog).map(|(_, queue)| queue.expiry_cap).filter(|cap| *cap != EXPIRY_UNLIMITED);
        let expires = caps.map(|cap| self.now.wall.plus_ms(cap as u64 * 100)).fold(original.expires, Ord::min);
        let (message_id, correlation_id) = self.ids_of_copy(id, original);
        let position = self.next_position(queue, priority.unwrap_or(original.position.priority()));
        let (overlay, put_seconds) = (Some(overlay), self.now.wall_seconds());
        let copy = Entry {
            position,
            message_id,
            correlation_id,
            expires,
            overlay,
            backout_count: 0,
            put_seconds,
            ..original.clone()
        };
        if object.transmits {
            let absent = |_| Reason::STORAGE_NOT_AVAILABLE.because("the publication could not be read");
            let mut accepted = self.accept(&object, self.read_message(&copy).map_err(absent)?)?;
            accepted.due = copy.due;
            self.place(unit, accepted);
        } else {
            self.place_sharing(unit, queue, copy);
        }
        self.catalog.get_mut(id).expect("the subscription exists").publications.note(self.now.wall);
        Ok(())
    }

    pub(super) fn place_sharing(&mut self, unit: &mut Unit, queue: ObjectId, entry: Entry) {
        self.stream_entry(unit, queue, &entry);
        self.bodies.share(entry.body);
        self.place_entry(unit, queue, entry);
    }
}

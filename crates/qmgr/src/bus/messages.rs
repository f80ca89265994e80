//! What the bus changes in a message: its reply address, its priority and persistence, and its properties on a link.

use ::bus::reply;
use model::Definition;
use mqi::call::{Put, QueueAddress};
use mqi::descriptor::{PRIORITY_AS_QUEUE_DEFAULT, persistence};
use mqi::properties::{self, Control, Value};
use mqi::{ConnectionId, Message, MessageDescriptor, MessageFlags, Refusal, Reliability};

use crate::QueueManager;
use crate::open::OpenObject;

fn reply_names(descriptor: &MessageDescriptor) -> QueueAddress {
    QueueAddress { queue: descriptor.reply_to_queue, queue_manager: descriptor.reply_to_queue_manager }
}

fn set_reply_names(descriptor: &mut MessageDescriptor, names: QueueAddress) {
    (descriptor.reply_to_queue, descriptor.reply_to_queue_manager) = (names.queue, names.queue_manager);
}

/// The offsets of a segment's fellows depend on its length, so its data must stay as it is.
pub(super) fn is_segment(message: &Message) -> bool {
    message.descriptor.grouping.flags.intersects(MessageFlags::SEGMENT | MessageFlags::LAST_SEGMENT)
}

/// IBM's JMS client prefers the `jms` folder's reply address, so that changes too. Its options stay.
fn with_reply_names(mut message: Message, names: QueueAddress) -> Message {
    if reply_names(&message.descriptor) == names {
        return message;
    }
    set_reply_names(&mut message.descriptor, names);
    match properties::find(&message, "jms", "Rto") {
        Value::Text(old) if old.starts_with("queue://") && !names.queue.is_blank() && !is_segment(&message) => {
            let options = old.find('?').map_or("", |start| &old[start..]);
            let new = format!("queue://{}/{}{options}", names.queue_manager, names.queue);
            properties::add(message, "jms", &[("Rto", &new)])
        }
        _ => message,
    }
}

/// For a producer that says only whether its message is persistent, so that MAXREL refuses no more than it must.
fn least_level(persistence: i32) -> Option<Reliability> {
    match persistence {
        persistence::NOT_PERSISTENT => Some(Reliability::BestEffort),
        persistence::PERSISTENT => Some(Reliability::ReliablePersistent),
        _ => None,
    }
}

impl QueueManager {
    pub(crate) fn set_reply_address(&self, put: &Put, descriptor: &mut MessageDescriptor) -> Result<(), Refusal> {
        if !put.reply_address.is_empty() {
            let of_reply = |Refusal { reason, why }| reason.because(format!("the reply address is not valid: {why}"));
            set_reply_names(descriptor, reply::to_names(self, &put.reply_address).map_err(of_reply)?);
        }
        Ok(())
    }

    pub(crate) fn reply_address(&self, descriptor: &MessageDescriptor) -> Option<String> {
        (!descriptor.reply_to_queue.is_blank()).then(|| reply::to_text(self, reply_names(descriptor)))
    }

    /// Applies the rules of the link or AMQP channel that a message came over, and of the route that it is put to.
    pub(crate) fn enter_bus(
        &self,
        id: ConnectionId,
        object: &OpenObject,
        mut asked: Option<Reliability>,
        message: &mut Message,
    ) -> Result<(), Refusal> {
        let link = self.link_of_agent(id);
        if let Some(link) = link {
            let (level, arrived) = self.arrive_over(link, std::mem::take(message));
            (asked, *message) = (Some(level), arrived);
        }
        // JMS is persistent by default, and outside MQ it has no rule that a temporary queue refuses that.
        if (link.is_some() || self.connections[&id].application.is_amqp)
            && object.queue.is_some_and(|queue| self.catalog[queue].is_temporary())
        {
            asked = asked.map(|level| level.min(Reliability::Reliable));
            message.descriptor.persistence = persistence::NOT_PERSISTENT;
        }
        if asked.is_none() && object.bus.steps.is_empty() {
            return Ok(());
        }
        let (policy, descriptor) = (object.bus.policy(&self.catalog), &mut message.descriptor);
        if let Some(priority) = policy.priority.filter(|_| descriptor.priority == PRIORITY_AS_QUEUE_DEFAULT) {
            descriptor.priority = priority;
        }
        let by_queue = self.defaults_of(object).and_then(|defaults| least_level(defaults.persistence));
        let asked = asked.or(least_level(descriptor.persistence));
        descriptor.persistence = policy.level(asked, by_queue.unwrap_or(Reliability::Assured))?.is_persistent().into();
        Ok(())
    }

    pub(super) fn arrive_over(&self, link: &Definition, message: Message) -> (Reliability, Message) {
        let settings = link.as_bus().expect("a link is a bus");
        let names = reply::on_arrival(self, link, reply_names(&message.descriptor));
        (::bus::level_on_arrival(settings, message.descriptor.is_persistent()), with_reply_names(message, names))
    }

    /// Makes the message as the other end will see it, if its route crosses a link.
    pub(crate) fn fit_for_link(&self, object: &OpenObject, message: &mut Message) {
        let Some(link) = object.bus.link(&self.catalog) else { return };
        if !object.bus.policy(&self.catalog).sends_properties() && !is_segment(message) {
            *message = properties::present(std::mem::take(message), Control::None);
        }
        let names = reply::on_departure(self, link, reply_names(&message.descriptor));
        *message = with_reply_names(std::mem::take(message), names);
    }
}

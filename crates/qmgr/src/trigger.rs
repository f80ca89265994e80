//! Triggering: a message on an initiation queue says that an application queue has work and needs a reader.

use model::{Attributes, Definition, Family};
use mqi::codec::{ByteOrder, Writer};
use mqi::descriptor::{format, persistence};
use mqi::headers::TriggerMessage;
use mqi::{Message, MessageDescriptor, Text};

use crate::report::local;
use crate::unit::Unit;
use crate::{ObjectId, Position, QueueManager};

/// `MQTT_*`
const FIRST: i32 = 1;
const EVERY: i32 = 2;
const DEPTH: i32 = 3;

impl QueueManager {
    /// Call it before the depth counts the message. Uncommitted messages count, as in IBM MQ.
    pub(crate) fn trigger_on_arrival(&mut self, unit: &mut Unit, id: ObjectId, position: Position) {
        let attributes = self.catalog[id].queue();
        if !attributes.trigger_enabled || position.rank() > Position::new(attributes.trigger_priority, 0).rank() {
            return;
        }
        let queue = &self.queues[&id];
        let earlier = queue.depth.at_or_above(attributes.trigger_priority);
        let interval_ms = self.catalog.settings().trigger_interval_ms as u64;
        let is_due = match attributes.trigger_type {
            FIRST => earlier == 0 || self.now.monotonic_ms.saturating_sub(queue.last_trigger_ms) >= interval_ms,
            DEPTH => earlier + 1 >= attributes.trigger_depth as usize,
            other => other == EVERY,
        };
        if is_due {
            self.trigger(unit, id);
        }
    }

    /// A reader that leaves work behind is started again.
    pub(crate) fn trigger_on_last_close(&mut self, id: ObjectId) {
        if self.catalog[id].queue().trigger_type != EVERY {
            self.trigger_if_work_waits(id);
        }
    }

    pub(crate) fn trigger_on_change(&mut self, id: ObjectId, old: &Definition) {
        let Some(old) = old.as_queue().filter(|_| self.queues.contains_key(&id)) else { return };
        let new = self.catalog[id].queue();
        let conditions = |queue: &model::Queue| {
            (
                queue.trigger_enabled,
                queue.trigger_type,
                queue.trigger_depth,
                queue.trigger_priority,
                queue.get_inhibited,
            )
        };
        let (conditions_changed, takes_puts_again) =
            (conditions(old) != conditions(new), old.put_inhibited && !new.put_inhibited);
        if conditions_changed {
            self.trigger_if_work_waits(id);
        }
        if takes_puts_again {
            self.trigger_all_served_by(id);
        }
    }

    /// A trigger monitor that starts hears of the work that arrived while there was none.
    pub(crate) fn trigger_all_served_by(&mut self, initiation_queue: ObjectId) {
        let name = self.catalog[initiation_queue].definition.name;
        let served: Vec<_> =
            self.initiated.range((name, ObjectId(0))..=(name, ObjectId(u64::MAX))).map(|(_, id)| *id).collect();
        served.into_iter().for_each(|id| self.trigger_if_work_waits(id));
    }

    fn trigger_if_work_waits(&mut self, id: ObjectId) {
        let attributes = self.catalog[id].queue();
        let needed = match attributes.trigger_type {
            FIRST | EVERY => 1,
            DEPTH => attributes.trigger_depth as usize,
            _ => return,
        };
        if attributes.trigger_enabled && self.queues[&id].depth.at_or_above(attributes.trigger_priority) >= needed {
            let mut unit = Unit::default();
            self.trigger(&mut unit, id);
            self.commit_unit(None, unit, None);
        }
    }

    /// The trigger message, if every condition on the objects holds.
    fn compose_trigger(&mut self, id: ObjectId) -> Option<TriggerMessage> {
        let (name, attributes) = (self.catalog[id].definition.name, self.catalog[id].queue());
        let is_served = attributes.trigger_type != EVERY && self.queues[&id].input_handles > 0;
        let (initiation_id, initiation) = self.catalog.find(Family::Queue, attributes.initiation_queue)?;
        let is_monitored = self.queues.get(&initiation_id)?.input_handles > 0;
        if is_served
            || !is_monitored
            || attributes.get_inhibited
            || initiation.queue().put_inhibited
            || initiation.queue().get_inhibited
        {
            return None;
        }
        let trigger = TriggerMessage {
            queue: name,
            trigger_data: Text::new(&attributes.trigger_data),
            application_type: -1,
            ..Default::default()
        };
        match self.catalog.find(Family::Process, attributes.process).map(|(_, process)| &process.definition.attributes)
        {
            Some(Attributes::Process(process)) => Some(TriggerMessage {
                process: attributes.process,
                application_type: process.application_type,
                application: Text::new(&process.application),
                environment_data: Text::new(&process.environment_data),
                user_data: Text::new(&process.user_data),
                ..trigger
            }),
            _ if attributes.transmission && attributes.process.is_blank() => Some(trigger),
            _ => {
                self.warn(format!(
                    "queue '{name}' cannot trigger, because its PROCESS('{}') is not defined",
                    attributes.process
                ));
                None
            }
        }
    }

    fn trigger(&mut self, unit: &mut Unit, id: ObjectId) {
        if self.triggers_channel(id) {
            return;
        }
        let Some(trigger) = self.compose_trigger(id) else { return };
        let (mut data, order) = (Vec::new(), ByteOrder::Little);
        trigger.write(&mut Writer::new(&mut data, order));
        let descriptor = MessageDescriptor {
            encoding: order.encoding(),
            ccsid: self.catalog.settings().ccsid,
            format: format::TRIGGER,
            persistence: persistence::NOT_PERSISTENT,
            message_id: self.new_id(),
            origin: self.own_origin(),
            ..MessageDescriptor::default()
        };
        let attributes = self.catalog[id].queue();
        let (trigger_type, destination) = (attributes.trigger_type, local(attributes.initiation_queue));
        let Some(accepted) =
            self.accept_or_dead_letter("a trigger message", destination, Message { descriptor, data: data.into() })
        else {
            return;
        };
        // It triggers nothing itself, so queues that name each other cannot loop.
        let message = self.address_to(accepted.remote, std::sync::Arc::unwrap_or_clone(accepted.message));
        let entry = self.new_entry(accepted.queue, message, accepted.due);
        let held = self.hold_put(accepted.queue, entry);
        if trigger_type == EVERY { &mut unit.puts } else { &mut unit.lasting_puts }.push(held);
        self.queue_mut(id).last_trigger_ms = self.now.monotonic_ms;
        if trigger_type == DEPTH {
            // The triggered application turns it on again.
            let object = self.catalog.get_mut(id).and_then(|object| object.definition.as_queue_mut());
            object.expect("it is a queue").trigger_enabled = false;
            self.log_object(id);
            self.end_group();
        }
    }
}

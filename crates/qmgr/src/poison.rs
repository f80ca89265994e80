//! What a queue may ask for when a message keeps being backed out: a growing delay, and a move to another queue.
//!
//! IBM MQ leaves both to the client, so both are off by default.

use mqi::{Message, ObjectName, Reason, Refusal, Report};

use crate::bodies::{Job, Stop};
use crate::put::Accepted;
use crate::report::{Event, local};
use crate::unit::{Held, Unit};
use crate::{Entry, ObjectId, Position, QueueManager};

impl QueueManager {
    pub(crate) fn delay_redelivery(&self, Held { queue, entry }: &mut Held) {
        let attributes = self.catalog[*queue].queue();
        if attributes.backout_delay_ms > 0 {
            let doubled = (attributes.backout_delay_ms as u64) << entry.backout_count.saturating_sub(1).min(32);
            entry.due = self
                .now
                .wall
                .plus_ms(doubled.min(attributes.max_backout_delay_ms.max(attributes.backout_delay_ms) as u64));
        }
    }

    pub(crate) fn is_poison(&self, queue: ObjectId, entry: &Entry) -> bool {
        entry.backout_count > 0 && {
            let attributes = self.catalog[queue].queue();
            attributes.moves_poison && (1..=entry.backout_count).contains(&(attributes.backout_threshold as u32))
        }
    }

    /// Moves a message that is being held back as poison, in one unit of work. If nothing takes it, it stays.
    pub(crate) fn move_poison(&mut self, queue: ObjectId, position: Position) {
        let Some(entry) = self.queues.get(&queue).and_then(|queue| queue.delayed.get(&position)) else { return };
        let (name, message_id) = (self.catalog[queue].definition.name, entry.message_id);
        let mut unit = Unit::default();
        let moved = match self.read_message(entry) {
            Ok(message) => self.rehome(&mut unit, queue, message),
            Err(Stop::NeedsBody(body)) => return self.load_body(body, Job::MovePoison(queue, position)),
            Err(Stop::Refused(refusal)) => Err(refusal),
            Err(Stop::Yield) => unreachable!("reading one message takes one step"),
        };
        let state = self.queue_mut(queue);
        let entry = state.delayed.remove(&position).expect("the message is held back");
        match moved {
            Ok(fate) => {
                state.uncommitted += 1;
                unit.gets.push(Held { queue, entry });
                self.commit_unit(None, unit, None);
                self.warn(format!("message {message_id} reached the BOTHRESH of queue '{name}', and {fate}"));
            }
            Err(refusal) => {
                state.depth.add(position);
                self.show_when_due(queue, entry);
                self.warn(format!(
                    "message {message_id} reached the BOTHRESH of queue '{name}', and stays there: {refusal}"
                ));
            }
        }
    }

    /// Follows IBM's JMS client: the backout queue first, and then whatever the message's report options say.
    pub(crate) fn rehome(&mut self, unit: &mut Unit, queue: ObjectId, message: Message) -> Result<String, Refusal> {
        let (name, backout_queue) = (self.catalog[queue].definition.name, self.catalog[queue].queue().backout_queue);
        if let Some(accepted) = self.accept_elsewhere(queue, backout_queue, &message) {
            self.place(unit, accepted);
            return Ok(format!("was moved to '{backout_queue}'"));
        }
        if let Some(exception) = self.decide_poison_exception(queue, &message) {
            return Ok(self.apply_exception(unit, exception?));
        }
        let reason = Reason::BACKOUT_THRESHOLD_REACHED;
        let mut fate = "was discarded, as its report options ask";
        if !message.descriptor.report.contains(Report::DISCARD_MSG) {
            let accepted = self.accept_dead_letter(&message, local(name), reason)?;
            if accepted.queue == queue {
                return Err(reason.because("it is on the dead-letter queue already"));
            }
            self.place(unit, accepted);
            fate = "was moved to the dead-letter queue";
        }
        self.report(unit, &message, Event::Exception(reason));
        Ok(fate.to_owned())
    }

    fn accept_elsewhere(&self, from: ObjectId, name: ObjectName, message: &Message) -> Option<Accepted> {
        self.accept_at(local(name), message.clone()).ok().filter(|accepted| accepted.queue != from)
    }
}

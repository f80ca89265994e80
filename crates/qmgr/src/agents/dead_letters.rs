//! Messages that a channel cannot send or deliver. Each goes to the dead-letter queue, or stops the channel.

use mqi::agent::{FaultKind, Undeliverable};
use mqi::call::{QueueAddress, Reply};
use mqi::descriptor::{EXPIRY_UNLIMITED, persistence};
use mqi::{ConnectionId, MessageDescriptor, MessageFlags, OpenOptions, Refusal, Report};

use super::{RunKey, Stepped};
use crate::QueueManager;
use crate::report::{Event, local};
use crate::unit::Unit;

/// `MQUSEDLQ_NO`
const NO_DEAD_LETTER_QUEUE: i32 = 1;

/// A put may have been refused for these very fields, and the dead-letter queue must still take the message.
fn make_storable(descriptor: &mut MessageDescriptor) {
    if descriptor.expiry <= 0 {
        descriptor.expiry = EXPIRY_UNLIMITED;
    }
    if descriptor.persistence != persistence::NOT_PERSISTENT {
        descriptor.persistence = persistence::PERSISTENT;
    }
    // Only its first segment would have the header.
    descriptor.grouping.flags -= MessageFlags::SEGMENTATION_ALLOWED;
    let grouping = &mut descriptor.grouping;
    (grouping.sequence_number, grouping.offset) =
        (grouping.sequence_number.clamp(1, 999_999_999), grouping.offset.clamp(0, 999_999_999));
}

impl QueueManager {
    fn authorize_dead_letter(&self, id: ConnectionId) -> Result<(), Refusal> {
        let (mut check, queue) =
            (self.check_of(&self.connections[&id].identity), self.catalog.settings().dead_letter_queue);
        if !queue.is_blank() {
            check.need_to_open(local(queue), OpenOptions::OUTPUT | OpenOptions::SET_ALL_CONTEXT)?;
        }
        check.finish()
    }

    /// Returns the message's fate, for the log. After a refusal it stays with its sender.
    fn set_aside(
        &mut self,
        key: RunKey,
        id: ConnectionId,
        stray: Undeliverable,
        work: &mut Unit,
    ) -> Result<String, Refusal> {
        let run = &self.agents.runs[&key];
        if let Some(link) = self.link_of(run) {
            let exception = self.decide_link_exception(link, run.sends(), stray)?;
            return Ok(self.apply_exception(work, exception));
        }
        let Undeliverable { message, destination, reason } = stray;
        let mut fate = "is discarded, as its report options ask";
        if !message.descriptor.report.contains(Report::DISCARD_MSG) {
            if self.channel_of(key).uses_dead_letter_queue == NO_DEAD_LETTER_QUEUE {
                return Err(reason.because("the channel has USEDLQ(NO)"));
            }
            self.authorize_dead_letter(id)?;
            let accepted = self.accept_dead_letter(&message, destination, reason)?;
            self.place(work, accepted);
            fate = "goes to the dead-letter queue";
        }
        self.report(work, &message, Event::Exception(reason));
        Ok(fate.to_owned())
    }

    pub(super) fn dead_letter(&mut self, key: RunKey, id: ConnectionId, mut stray: Undeliverable) -> Stepped {
        make_storable(&mut stray.message.descriptor);
        let (descriptor, reason) = (stray.message.descriptor.clone(), stray.reason);
        let (QueueAddress { queue, queue_manager }, message_id) = (stray.destination, descriptor.message_id);
        let what = format!("message {message_id} for '{queue}' at '{queue_manager}' was refused with {reason}");
        let stays = |why: String| FaultKind::CannotStore.because(format!("{what}, and stays with its sender: {why}"));
        // A sender has every authority, which the message's user must not borrow for a report.
        let (sends, mut work) = (self.agents.runs[&key].sends(), Unit::default());
        self.authority.caller.take_if(|_| sends);
        let fate = self.set_aside(key, id, stray, &mut work).map_err(|refusal| stays(refusal.why))?;
        self.warn(format!("channel '{}': {what}, and {fate}", key.0));
        let run = &self.agents.runs[&key];
        if sends {
            // It was never sent, so it is no part of the batch.
            self.raise_conversion_error(key.0, reason, descriptor.format);
            work.gets.extend(self.connection_mut(id).unit.gets.pop());
        } else if !run.is_fast(descriptor.is_persistent()) {
            self.join_unit(id, work);
            return Ok(Some(Reply::DONE));
        }
        self.commit_unit(Some(id), work, Some(Reply::DONE));
        Ok(None)
    }
}

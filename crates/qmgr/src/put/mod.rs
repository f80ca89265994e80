//! MQPUT and MQPUT1.

mod check;
mod context;
mod grouping;
mod place;
mod stream;
mod transmit;

use std::sync::Arc;

use mqi::call::{Answer, AsyncProblem, ObjectDescriptor, Put, PutDone, PutTarget, QueueAddress, Reply, object_type};
use mqi::descriptor::{ccsid, persistence};
use mqi::headers::absorb_descriptor_extension;
use mqi::{Completion, ConnectionId, Message, MessageDescriptor, OpenOptions, PutOptions, Reason, Refusal, Timestamp};

pub(crate) use self::context::PutClock;
pub(crate) use self::place::{Accepted, Defaults};
use crate::groups::Unfinished;
use crate::journal::Settlement;
use crate::open::OpenObject;
use crate::unit::Unit;
use crate::{Decision, QueueManager};

/// A put whose descriptor is valid and has its context.
pub(crate) struct Prepared {
    pub message: Message,
    /// The caller's descriptor, which keeps the values that it left to the queue or topic.
    pub returned: MessageDescriptor,
    pub warning: Reason,
}

/// A put to one queue that nothing can refuse any more.
pub(crate) struct Decided {
    accepted: Accepted,
    /// Whom it runs as, if it is a command.
    sender: Option<Box<crate::authority::Requester>>,
    pub warning: Reason,
}

impl QueueManager {
    pub(crate) fn put(&mut self, id: ConnectionId, put: &Put) -> Decision {
        let is_async = put.options.contains(PutOptions::ASYNC_RESPONSE);
        let under_syncpoint = put.options.contains(PutOptions::SYNCPOINT);
        let names = is_async.then(|| self.target_names(id, &put.target));
        let may_persist = is_async && self.may_persist(id, put);
        let mut work = Unit::default();
        let outcome = self.put_message(id, put, &mut work);
        if let Some(names) = names {
            let codes = outcome
                .as_ref()
                .map_or_else(|refusal| (Completion::Failed, refusal.reason), |reply| (reply.completion, reply.reason));
            self.count_async_put(id, names, codes);
            self.connection_mut(id).unit.must_back_out |=
                under_syncpoint && may_persist && codes.0 == Completion::Failed;
        }
        let reply = outcome?;
        if under_syncpoint {
            self.join_unit(id, work);
        } else if is_async {
            self.commit_unit(Some(id), work, None);
        } else {
            self.await_spill(id);
            self.commit_unit(Some(id), work, Some(reply));
            return Ok(None);
        }
        // These puts need not wait for the log, but they may not outrun it without limit.
        let index = if self.is_disk_behind() { self.journal.appended_index() } else { 0 };
        self.settle_after(index, Settlement::Reply(id, reply));
        Ok(None)
    }

    /// Makes the connection's next commit wait, if bodies are going to disk more slowly than they come.
    pub(crate) fn await_spill(&mut self, id: ConnectionId) {
        if let index @ 1.. = self.spill_to_wait_for() {
            let connection = self.connection_mut(id);
            connection.last_commit_index = connection.last_commit_index.max(index);
        }
    }

    pub(crate) fn put_message(&mut self, id: ConnectionId, put: &Put, work: &mut Unit) -> Result<Reply, Refusal> {
        let mut opened = match &put.target {
            PutTarget::Handle(_) => None,
            PutTarget::Named(descriptor) => Some(self.open_for_put1(id, descriptor, put.options)?),
        };
        self.authorize_put1(id, put, opened.as_mut())?;
        let object = self.put_object(id, &put.target, opened.as_ref())?;
        check::options(put.options, object.topic.is_some())?;
        object.require(OpenOptions::OUTPUT, Reason::NOT_OPEN_FOR_OUTPUT, "MQOO_OUTPUT")?;
        self.check_quiescing(id, put.options.contains(PutOptions::FAIL_IF_QUIESCING))?;
        if !object.members.is_empty() {
            return Ok(self.put_to_list(id, put, opened.as_ref(), work));
        }
        if object.bus.unsendable.is_some() {
            return self.put_unsendable(id, put, opened.as_ref(), work);
        }
        if let Some(topic) = &object.topic {
            let publication = self.decide_publication(id, object, topic, put)?;
            return self.publish(id, put, publication, work);
        }
        let resolved = self.resolved_names(object, put.options.contains(PutOptions::RESOLVE_LOCAL_Q));
        let descriptor = put.message.descriptor.clone();
        let mut done = Box::new(PutDone { descriptor, resolved, is_remote: object.transmits });
        let decided = self.decide_put(id, object, object.groups.put, put, &mut done.descriptor, 0)?;
        let warning = decided.warning;
        self.apply_put(id, put, decided, &mut done.descriptor, work);
        Ok(Reply::with_warning(warning, Answer::Put(done)))
    }

    /// The object behind the put's handle, or the one that MQPUT1 opened.
    pub(crate) fn put_object<'a>(
        &'a self,
        id: ConnectionId,
        target: &PutTarget,
        opened: Option<&'a OpenObject>,
    ) -> Result<&'a OpenObject, Refusal> {
        match target {
            PutTarget::Handle(handle) => self.connections[&id].object(*handle),
            PutTarget::Named(_) => Ok(opened.expect("MQPUT1 opens its object first")),
        }
    }

    pub(crate) fn prepare_put(
        &self,
        id: ConnectionId,
        object: &OpenObject,
        put: &Put,
        mut returned: MessageDescriptor,
    ) -> Result<Prepared, Refusal> {
        let (message, warning) = self.make_message(id, object, put, &mut returned)?;
        Ok(Prepared { message: Arc::unwrap_or_clone(message), returned, warning })
    }

    /// A message is large, so it is made where it will be stored, and is changed there.
    fn make_message(
        &self,
        id: ConnectionId,
        object: &OpenObject,
        put: &Put,
        returned: &mut MessageDescriptor,
    ) -> Result<(Arc<Message>, Reason), Refusal> {
        object.check_current(&self.catalog)?;
        self.set_context(id, object, put.options, put.context, returned)?;
        self.set_reply_address(put, returned)?;
        let warning = check::descriptor(returned, object.transmits)?;
        let mut made = Arc::new(Message { descriptor: returned.clone(), data: put.message.data.clone() });
        let message = Arc::make_mut(&mut made);
        absorb_descriptor_extension(&mut message.descriptor, &mut message.data)
            .map_err(|cause| Reason::MDE_ERROR.because(cause.to_string()))?;
        if message.descriptor.ccsid == ccsid::QUEUE_MANAGER {
            message.descriptor.ccsid = self.connections[&id].application.ccsid;
        }
        self.enter_bus(id, object, put.reliability, message)?;
        Ok((made, warning))
    }

    pub(crate) fn check_properties(&self, message: &Message) -> Result<(), Refusal> {
        check::properties(message, self.catalog.settings().max_properties_length)
    }

    pub(crate) fn due_after(&self, delay_ms: u64) -> Timestamp {
        if delay_ms > 0 { self.now.wall.plus_ms(delay_ms) } else { Timestamp(0) }
    }

    /// `earlier_work` counts the messages that this call has already placed.
    pub(crate) fn decide_put(
        &self,
        id: ConnectionId,
        object: &OpenObject,
        next: Option<Unfinished>,
        put: &Put,
        returned: &mut MessageDescriptor,
        earlier_work: usize,
    ) -> Result<Decided, Refusal> {
        let (mut message, warning) = self.make_message(id, object, put, returned)?;
        let Message { descriptor, data } = Arc::make_mut(&mut message);
        grouping::assign(descriptor, data.len(), put.options, next, object.transmits)?;
        self.check_properties(&message)?;
        check::transmission_header(&message)?;
        let mut accepted = self.accept(object, message)?;
        accepted.due = self.due_after(put.delay_ms);

        let persistent = accepted.message.descriptor.is_persistent();
        let in_logical_order = put.options.contains(PutOptions::LOGICAL_ORDER);
        if in_logical_order && next.is_some_and(|next| next.persistent != persistent) {
            return Err(Reason::INCONSISTENT_PERSISTENCE.because("either all of a group is persistent, or none of it"));
        }
        if put.options.contains(PutOptions::SYNCPOINT) {
            self.check_room_in_unit(id, earlier_work + 1)?;
        } else if persistent && accepted.pieces() > 1 {
            self.check_no_unit_in_progress(id)?;
        }
        let abandoned = next.filter(|next| next.in_logical_order && !in_logical_order && warning == Reason::NONE);
        let sender = self.command_sender(id, object, put.options, &accepted.message.descriptor)?;
        Ok(Decided { accepted, sender, warning: abandoned.map_or(warning, |next| next.incomplete()) })
    }

    /// Makes the ids and places the message. `returned` is the descriptor for the caller.
    pub(crate) fn apply_put(
        &mut self,
        id: ConnectionId,
        put: &Put,
        decided: Decided,
        returned: &mut MessageDescriptor,
        work: &mut Unit,
    ) {
        let Decided { mut accepted, sender, .. } = decided;
        let (stored, options) = (&mut Arc::make_mut(&mut accepted.message).descriptor, put.options);
        if options.contains(PutOptions::NEW_MSG_ID) || stored.message_id.is_none() {
            stored.message_id = self.new_id();
        }
        if options.contains(PutOptions::NEW_CORREL_ID) {
            stored.correlation_id = self.new_id();
        }
        if grouping::needs_group_id(&stored.grouping) && stored.grouping.group_id.is_none() {
            stored.grouping.group_id = self.new_id();
        }
        (returned.message_id, returned.correlation_id) = (stored.message_id, stored.correlation_id);
        returned.grouping = mqi::descriptor::Grouping { flags: returned.grouping.flags, ..stored.grouping };
        if let PutTarget::Handle(handle) = put.target {
            let under_syncpoint = options.contains(PutOptions::SYNCPOINT);
            let next = Unfinished::after(
                &stored.grouping,
                options.contains(PutOptions::LOGICAL_ORDER),
                under_syncpoint,
                stored.is_persistent(),
            );
            self.connection_mut(id).update_groups(handle, under_syncpoint, |groups| groups.put = next);
        }
        self.count_put(accepted.queue, put, accepted.message.descriptor.is_persistent());
        let earlier = work.puts.len();
        self.place_and_report(work, accepted);
        if let Some(sender) = sender {
            self.note_sender(&sender, &work.puts[earlier..]);
        }
    }

    fn open_for_put1(
        &self,
        id: ConnectionId,
        descriptor: &ObjectDescriptor,
        options: PutOptions,
    ) -> Result<OpenObject, Refusal> {
        match descriptor.object_type {
            object_type::QUEUE => {}
            object_type::TOPIC => {
                return self.open_topic(descriptor, OpenOptions::OUTPUT | OpenOptions::SET_ALL_CONTEXT);
            }
            other => return Err(Reason::OBJECT_TYPE_ERROR.because(format!("object type {other} takes no messages"))),
        }
        crate::open::check_rules(
            &[(!options.contains(PutOptions::LOGICAL_ORDER), "logical order needs a handle")],
            options.bits(),
        )?;
        self.check_room_for_handles(id, descriptor.destinations.len().max(1))?;
        if descriptor.destinations.is_empty() {
            let (name, route) = self.resolve_object(descriptor)?;
            return self.open_route(name, route, OpenOptions::OUTPUT | OpenOptions::SET_ALL_CONTEXT);
        }
        Ok(self.resolve_list(descriptor, OpenOptions::OUTPUT | OpenOptions::SET_ALL_CONTEXT))
    }

    fn may_persist(&self, id: ConnectionId, put: &Put) -> bool {
        let asked = put.message.descriptor.persistence;
        let defaults = match put.target {
            PutTarget::Handle(handle) if asked == persistence::AS_QUEUE_DEFAULT => self.connections[&id]
                .object(handle)
                .ok()
                .filter(|open| open.check_current(&self.catalog).is_ok())
                .and_then(|open| self.defaults_of(open)),
            _ => None,
        };
        defaults.map_or(asked, |defaults| defaults.persistence) != persistence::NOT_PERSISTENT
    }

    /// The target's name as given, and as resolved.
    fn target_names(&self, id: ConnectionId, target: &PutTarget) -> [QueueAddress; 2] {
        match target {
            PutTarget::Handle(handle) => {
                self.connections[&id].object(*handle).map(|open| [open.name, open.resolved]).unwrap_or_default()
            }
            PutTarget::Named(object) => [QueueAddress { queue: object.name, queue_manager: object.queue_manager }; 2],
        }
    }

    fn count_async_put(
        &mut self,
        id: ConnectionId,
        [object, resolved]: [QueueAddress; 2],
        (completion, reason): (Completion, Reason),
    ) {
        let status = &mut self.connection_mut(id).async_status;
        let count = match completion {
            Completion::Ok => &mut status.succeeded,
            Completion::Warning => &mut status.warned,
            Completion::Failed => &mut status.failed,
        };
        *count = count.saturating_add(1);
        if completion as i32 > status.first_problem.as_ref().map_or(0, |problem| problem.completion as i32) {
            status.first_problem = Some(AsyncProblem { completion, reason, object, resolved });
        }
    }
}

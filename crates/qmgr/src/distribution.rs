//! Distribution lists: one open, or one put, for several queues, each with its own outcome.

use mqi::call::{Answer, MemberOutcome, ObjectDescriptor, Put, PutRecord, Reply, object_type};
use mqi::{Completion, ConnectionId, Handle, MessageDescriptor, OpenOptions, Reason, Refusal};

use crate::open::{OpenObject, check_rules};
use crate::unit::Unit;
use crate::{Decision, QueueManager};

/// The members' common outcome or, if they differ, 2136.
fn summarise(handle: Handle, members: Vec<MemberOutcome>) -> Reply {
    let codes = |member: &MemberOutcome| (member.completion, member.reason);
    let (completion, reason) = match codes(&members[0]) {
        first if members.iter().all(|member| codes(member) == first) => first,
        _ if members.iter().all(|member| member.completion == Completion::Failed) => {
            (Completion::Failed, Reason::MULTIPLE_REASONS)
        }
        _ => (Completion::Warning, Reason::MULTIPLE_REASONS),
    };
    Reply { completion, reason, answer: Answer::List { handle, members } }
}

fn is_remote(member: &Result<OpenObject, Refusal>) -> bool {
    member.as_ref().is_ok_and(|member| member.transmits)
}

fn with_record(mut descriptor: MessageDescriptor, record: &PutRecord) -> MessageDescriptor {
    descriptor.message_id = record.message_id.unwrap_or(descriptor.message_id);
    descriptor.correlation_id = record.correlation_id.unwrap_or(descriptor.correlation_id);
    descriptor.grouping.group_id = record.group_id.unwrap_or(descriptor.grouping.group_id);
    descriptor.feedback = record.feedback.unwrap_or(descriptor.feedback);
    descriptor.identity.accounting_token = record.accounting_token.unwrap_or(descriptor.identity.accounting_token);
    descriptor
}

impl QueueManager {
    pub(crate) fn resolve_list(&self, descriptor: &ObjectDescriptor, options: OpenOptions) -> OpenObject {
        let members = descriptor.destinations.iter().map(|name| self.open_route(*name, self.resolve(*name)?, options));
        OpenObject { options, members: members.collect(), ..OpenObject::default() }
    }

    fn member_outcome(
        &mut self,
        id: ConnectionId,
        verb: &'static str,
        outcome: Result<Reason, Refusal>,
    ) -> MemberOutcome {
        let Reply { completion, reason, .. } = match outcome {
            Ok(warning) => Reply::with_warning(warning, Answer::Nothing),
            Err(refusal) => self.refuse(id, verb, refusal),
        };
        MemberOutcome { completion, reason, is_remote: false, descriptor: None }
    }

    pub(crate) fn open_list(
        &mut self,
        id: ConnectionId,
        descriptor: &ObjectDescriptor,
        options: OpenOptions,
    ) -> Decision {
        if descriptor.object_type != object_type::QUEUE {
            return Err(Reason::RECS_PRESENT_ERROR.because("a distribution list holds only queues"));
        }
        let other_access = OpenOptions::ANY_INPUT | OpenOptions::BROWSE | OpenOptions::INQUIRE | OpenOptions::SET;
        check_rules(
            &[(!options.intersects(other_access), "a distribution list is opened only for output")],
            options.bits(),
        )?;
        self.check_room_for_handles(id, descriptor.destinations.len())?;
        let mut list = self.resolve_list(descriptor, options);
        self.authorize_members(id, descriptor, options, &mut list);
        let outcomes = list.members.iter().map(|member| {
            let outcome = member.as_ref().map(|_| Reason::NONE).map_err(Refusal::clone);
            MemberOutcome { is_remote: is_remote(member), ..self.member_outcome(id, "MQOPEN", outcome) }
        });
        let outcomes = outcomes.collect();
        let mut handle = Handle::UNUSABLE;
        if list.members.iter().any(Result::is_ok) {
            self.count_handle(&list);
            handle = self.connection_mut(id).add_handle(list);
        }
        Ok(Some(summarise(handle, outcomes)))
    }

    /// The copies that succeed are one unit of work.
    pub(crate) fn put_to_list(
        &mut self,
        id: ConnectionId,
        put: &Put,
        opened: Option<&OpenObject>,
        work: &mut Unit,
    ) -> Reply {
        let list = self.put_object(id, &put.target, opened).expect("the caller found the list");
        let (count, next) = (list.members.len(), list.groups.put);
        let outcomes = (0..count).map(|index| {
            let list = self.put_object(id, &put.target, opened).expect("the list is still open");
            let mut descriptor =
                with_record(put.message.descriptor.clone(), put.records.get(index).unwrap_or(&PutRecord::default()));
            let is_remote = is_remote(&list.members[index]);
            let decision = match &list.members[index] {
                Ok(member) => self.decide_put(id, member, next, put, &mut descriptor, work.len()),
                Err(refusal) if opened.is_some() => Err(refusal.clone()),
                Err(refusal) => Err(Reason::OPEN_FAILED.because(&refusal.why)),
            };
            let warning = decision.as_ref().map(|decided| decided.warning).map_err(Refusal::clone);
            let descriptor = decision.ok().map(|decided| {
                self.apply_put(id, put, decided, &mut descriptor, work);
                Box::new(descriptor)
            });
            MemberOutcome { descriptor, is_remote, ..self.member_outcome(id, "MQPUT", warning) }
        });
        summarise(Handle::UNUSABLE, outcomes.collect())
    }
}

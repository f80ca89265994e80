//! The authority that each command needs, when it is not the owner's.

use model::authority::object_type_of;
use model::{
    Authorities, Class, Command, Failure, FailureKind, Family, NamePattern, ObjectType, Patch, StopChannel, Target,
};
use mqi::call::QueueAddress;
use mqi::{ConnectionId, ObjectName, OpenOptions, Reason, Refusal, Text};

use super::Subject;
use super::definitions::apply_patch;
use super::escalation::GRANTING;
use crate::authority::{Check, Requester};
use crate::topic::{MANAGED, TEMPLATE, scope_of};
use crate::{AdminTicket, ObjectId, QueueManager};

/// What the checks of one command have found.
pub(super) struct Needs<'a> {
    pub check: Check<'a>,
    /// An attribute that it changes, and that decides what program runs.
    pub program: Option<&'static str>,
}

impl QueueManager {
    /// `number` is the command's `MQCMD_*` value.
    pub(crate) fn administer_for(&mut self, ticket: AdminTicket, id: ConnectionId, number: i32, command: Command) {
        let Some(requester) = self.requester_on(id) else {
            let failure =
                Failure::new(FailureKind::NotAuthorized, Family::QueueManager, "", "the connection has ended");
            return self.respond(ticket, Err(Failure { reason: Reason::CONNECTION_BROKEN, ..failure }));
        };
        if let Err(refusal) = self.authorize_command(&requester, &command) {
            return self.refuse_command(ticket, &requester, number, refusal);
        }
        self.authority.commanding = Some((requester, number));
        self.administer(ticket, command);
        self.authority.commanding = None;
    }

    pub(crate) fn refuse_command(&mut self, ticket: AdminTicket, requester: &Requester, number: i32, refusal: Refusal) {
        self.deny(format!("a command from {} refused with {refusal}", requester.origin));
        self.raise_command_refused(requester.identity.user, number);
        self.respond(ticket, Err(Failure::new(FailureKind::NotAuthorized, Family::QueueManager, "", refusal.why)));
    }

    /// For an object that the command in progress has created.
    pub(super) fn grant_to_requester(&mut self, id: ObjectId) {
        let creator = self.authority.commanding.as_ref().map(|(requester, _)| &requester.identity);
        if let Some(user) = creator.filter(|identity| !identity.is_privileged).map(|identity| identity.user) {
            self.grant_to_creator(id, user);
        }
    }

    /// Whether the command in progress may reset a queue's statistics.
    pub(crate) fn may_reset_statistics(&self, queue: ObjectId) -> bool {
        self.authority.commanding.as_ref().is_none_or(|(requester, _)| {
            let mut check = self.check_of(&requester.identity);
            check.need(Class::QUEUE, self.catalog[queue].definition.name, Authorities::DSP | Authorities::CHG);
            check.passes()
        })
    }

    fn authorize_command(&self, Requester { identity, .. }: &Requester, command: &Command) -> Result<(), Refusal> {
        if identity.is_privileged && identity.is_proven {
            return Ok(());
        }
        let mut needs = Needs { check: self.check_of(identity), program: None };
        needs.check.need_on_queue_manager(Authorities::CONNECT | Authorities::DSP);
        // Where this finds no object or a bad value, so does the command, which then fails by itself.
        let _failing = self.gather(&mut needs, command);
        needs.check.finish()?;
        match needs.program.filter(|_| !identity.is_proven) {
            Some(attribute) => Err(Reason::NOT_AUTHORIZED.because(format!(
                "{attribute} can make a program run, and no password was checked for {}; connect with one, or use \
                quaymaster mqsc",
                identity.describe()
            ))),
            None => Ok(()),
        }
    }

    fn need_on(&self, check: &mut Check, id: ObjectId, wanted: Authorities) {
        let definition = &self.catalog[id].definition;
        match (definition.as_subscription(), object_type_of(definition.object_type).map(Class)) {
            (Some(subscription), _) => check.need_on_topic(&scope_of(subscription), Authorities::CTRL),
            (_, None | Some(Class::QUEUE_MANAGER)) => check.need_on_queue_manager(wanted),
            (_, Some(class)) => check.need(class, definition.name, wanted),
        }
    }

    fn gather(&self, needs: &mut Needs, command: &Command) -> Result<(), Failure> {
        use Authorities as A;
        let check = &mut needs.check;
        let find = |family, target: &Target, object_type| {
            self.find_object(&Subject { family, target: target.clone() }, object_type)
        };
        let control = |check: &mut Check, family, name: &str, wanted| match family {
            Family::Channel => check.need(Class::CHANNEL, ObjectName::new(name), wanted),
            Family::Listener => check.need(Class::LISTENER, ObjectName::new(name), wanted),
            Family::Service => check.need(Class::SERVICE, ObjectName::new(name), wanted),
            _ => check.need_on_queue_manager(A::CHG),
        };
        match command {
            // A display is checked row by row.
            Command::Display(_) | Command::PingQueueManager | Command::Unimplemented(_) => {}
            // An alias leads to any queue, and a link decides where a partner's messages go.
            Command::Define { object_type, .. } | Command::Alter { object_type, .. }
                if object_type.family().is_of_bus() =>
            {
                check.need_on_queue_manager(GRANTING);
            }
            Command::Delete { family, .. } if family.is_of_bus() => check.need_on_queue_manager(GRANTING),
            Command::Define { object_type: ObjectType::Subscription, name, like, patch, .. } => {
                let template = Subject::named(Family::Subscription, like.as_deref().unwrap_or(TEMPLATE));
                let old = self.catalog.find_named(Family::Subscription, name);
                let template = self.find_object(&template, None)?;
                if like.is_some() {
                    check.need_on_topic(&scope_of(self.subscription(template)), A::DSP);
                }
                self.gather_subscription(check, old, template, patch)?;
            }
            Command::Alter { object_type: ObjectType::Subscription, target, patch, .. } => {
                let old = find(Family::Subscription, target, None)?;
                self.gather_subscription(check, Some(old), old, patch)?;
            }
            Command::Define { object_type, name, like, replace, patch, .. } => {
                let new = self.compose(*object_type, name, like.clone(), patch.clone())?;
                let default = object_type.default_object().unwrap_or_default().to_text();
                let named = |name: &str| find(new.family(), &Target::Name(name.to_owned()), Some(*object_type));
                self.need_on(check, named(like.as_ref().unwrap_or(&default))?, A::DSP);
                let old = named(name).ok().filter(|_| *replace);
                match (old, object_type_of(*object_type)) {
                    (Some(old), _) => self.need_on(check, old, A::CHG),
                    (None, Some(class)) => check.need_to_create(Class(class), new.name),
                    (None, None) => check.need_on_queue_manager(GRANTING),
                }
                self.gather_changes(needs, old.or(named(&default).ok()), &new, old.is_none());
            }
            Command::Alter { object_type, target, patch, .. } => {
                let old = find(object_type.family(), target, Some(*object_type))?;
                self.need_on(check, old, A::CHG);
                let mut new = self.catalog[old].definition.clone();
                apply_patch(&mut new, patch.clone())?;
                self.gather_changes(needs, Some(old), &new, false);
            }
            Command::Delete { family, object_type, target, .. } => {
                self.need_on(check, find(*family, target, *object_type)?, A::DLT);
                if *family == Family::AuthInfo {
                    check.need_on_queue_manager(GRANTING);
                }
            }
            Command::Clear { queue } => {
                self.need_on(check, find(Family::Queue, &Target::Name(queue.to_text()), None)?, A::CLR);
            }
            Command::ClearRetained { topic_string } => match topic_string.strip_suffix('*') {
                Some(start) => check.need_on_topic(&start[..start.rfind('/').map_or(0, |at| at + 1)], A::CLR),
                None => check.need_on_topic(topic_string, A::CLR),
            },
            Command::Start { family, name, .. } => control(check, *family, name, A::CTRL),
            Command::Stop { family, target, .. } => control(check, *family, &target.to_string(), A::CTRL),
            Command::StopChannel(StopChannel { name, .. }) | Command::PingChannel { name, .. } => {
                control(check, Family::Channel, name, A::CTRL)
            }
            Command::ResetChannel { name, .. } | Command::ResolveChannel { name, .. } => {
                control(check, Family::Channel, name, A::CTRLX)
            }
            Command::ResetQueueStatistics(NamePattern::Exact(target)) => {
                self.need_on(check, find(Family::Queue, target, None)?, A::DSP | A::CHG);
            }
            // The command leaves out the queues that it may not reset, and is refused if that is all of them.
            Command::ResetQueueStatistics(NamePattern::Prefix(prefix)) => {
                let mut queues =
                    self.catalog.starting_with(Family::Queue, prefix).filter(|id| self.queues.contains_key(id));
                let is_allowed = |queue: ObjectId| {
                    let mut one = self.check_of(check.identity);
                    self.need_on(&mut one, queue, A::DSP | A::CHG);
                    one.passes()
                };
                if let Some(first) = queues.next().filter(|_| !queues.any(is_allowed)) {
                    self.need_on(check, first, A::DSP | A::CHG);
                }
            }
            Command::ResetQueueStatistics(_) | Command::ResetStatistics | Command::Refresh(_) => {
                check.need_on_queue_manager(A::CHG);
            }
            Command::SetChannelRule { .. } | Command::SetAuthority { .. } | Command::DeleteAuthority { .. } => {
                check.need_on_queue_manager(GRANTING);
            }
        }
        Ok(())
    }

    /// A subscription reads a topic and writes a queue in a user's name, so its maker must be able to do each.
    fn gather_subscription(
        &self,
        check: &mut Check,
        old: Option<ObjectId>,
        template: ObjectId,
        patch: &Patch,
    ) -> Result<(), Failure> {
        let mut new = self.patched_subscription(template, |_| {}, patch.clone())?;
        match old {
            Some(old) => self.need_on(check, old, Authorities::CTRL),
            None => {
                new.topic_string = self.resolve_topic(new.topic_object, &new.topic_string).unwrap_or_default();
                check.need_on_topic(&scope_of(&new), Authorities::CTRL);
            }
        }
        let destination = QueueAddress { queue: new.destination, queue_manager: new.destination_queue_manager };
        // A queue that is defined later gets the publications too.
        if new.destination_class != MANAGED && check.need_to_open(destination, OpenOptions::OUTPUT).is_err() {
            check.need(Class::QUEUE, destination.queue, Authorities::PUT);
        }
        let keeps_user = old.is_some_and(|old| self.subscription(old).user == new.user);
        if !(keeps_user || new.user.is_empty() || Text::new(&new.user) == check.identity.user) {
            check.need_on_queue_manager(Authorities::ALTUSR);
        }
        Ok(())
    }
}

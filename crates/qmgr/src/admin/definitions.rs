//! DEFINE, ALTER, DELETE and CLEAR.

use model::{
    Access, Attributes, Definition, Done, Failure, FailureKind, Family, NAME_INSERT, ObjectType, Patch, Response,
    Support, Target,
};
use mqi::{ObjectName, OpenOptions};

use super::Subject;
use crate::catalog::definition_type;
use crate::queue::LocalQueue;
use crate::{ObjectId, QueueManager};

pub(super) fn apply_patch(definition: &mut Definition, patch: Patch) -> Result<(), Failure> {
    let (subject, object_type) = (Subject::of(definition), definition.object_type);
    crate::tls::check_patch(object_type, &patch)
        .map_err(|(reason, why)| Failure { reason, ..subject.fail(FailureKind::InvalidValue, why) })?;
    for (attribute, value) in patch {
        let keyword = attribute.mqsc;
        let is_settable =
            attribute.allows(Access::Define) && (keyword != "DEFTYPE" || object_type == ObjectType::ModelQueue);
        if !(is_settable && attribute.applies_to(object_type)) {
            return Err(subject
                .fail(FailureKind::InvalidValue, format!("{keyword} cannot be set on a {}", object_type.keyword())));
        }
        attribute.check(&value).map_err(|error| subject.fail(FailureKind::InvalidValue, error.to_string()))?;
        if attribute.support == Support::Rejected
            && Attributes::new(subject.family).get(attribute.id).as_ref() != Some(&value)
        {
            let why = format!("{keyword} is not implemented, and ignoring it would be unsafe; leave it at its default");
            return Err(subject.fail(FailureKind::NotSupported, why));
        }
        assert!(definition.attributes.set(attribute.id, value), "a checked value fits its attribute");
    }
    let is_predefined = definition.as_queue().is_some_and(|queue| queue.definition_type == definition_type::PREDEFINED);
    if object_type == ObjectType::ModelQueue && is_predefined {
        return Err(subject.fail(FailureKind::InvalidValue, "a model queue's DEFTYPE is TEMPDYN or PERMDYN"));
    }
    Ok(())
}

impl QueueManager {
    /// The definition that a DEFINE asks for.
    pub(super) fn compose(
        &self,
        object_type: ObjectType,
        name: &str,
        like: Option<String>,
        patch: Patch,
    ) -> Result<Definition, Failure> {
        let family = object_type.family();
        let no_default = || {
            Subject::named(family, name)
                .fail(FailureKind::InvalidValue, format!("a {} cannot be defined by this command", family.noun()))
        };
        let template = like.unwrap_or(object_type.default_object().ok_or_else(no_default)?.to_text());
        if name.contains(NAME_INSERT)
            && !matches!(object_type, ObjectType::ClusterReceiverChannel | ObjectType::ClusterSenderChannel)
        {
            let why = format!("only a cluster channel's name may hold {NAME_INSERT}");
            return Err(Subject::named(family, name).fail(FailureKind::InvalidValue, why));
        }
        let template = self.find_object(&Subject::named(family, template), Some(object_type))?;
        let mut definition = Definition::new(object_type, ObjectName::new(name), self.now.wall);
        definition.attributes = self.catalog[template].definition.attributes.clone();
        if let Some(queue) = definition.as_queue_mut().filter(|_| object_type == ObjectType::LocalQueue) {
            queue.definition_type = definition_type::PREDEFINED;
        }
        if let Attributes::Channel(channel) = &mut definition.attributes {
            (channel.is_stopped, channel.is_started, channel.pending_sequence) = (false, false, 0);
        }
        apply_patch(&mut definition, patch)?;
        Ok(definition)
    }

    pub(super) fn define(&mut self, mut definition: Definition, replace: bool, force: bool) -> Response {
        let subject = Subject::of(&definition);
        if self.find_target(&subject, Some(definition.object_type)).is_none() {
            self.check_topic(&definition, None)?;
            self.check_queue_name(&definition)?;
            let id = self.create_object(definition);
            self.grant_to_requester(id);
            return Ok(Done::Created(subject.family));
        }
        if !replace {
            return Err(subject.already_exists());
        }
        let id = self.find_object(&subject, Some(definition.object_type))?;
        let old = &self.catalog[id].definition;
        definition.created = old.created;
        if let (ObjectType::LocalQueue, Some(old), Some(new)) =
            (old.object_type, old.as_queue(), definition.as_queue_mut())
        {
            new.definition_type = old.definition_type;
        }
        if let (Some(old), Attributes::Channel(new)) = (old.as_channel(), &mut definition.attributes) {
            (new.is_stopped, new.is_started, new.pending_sequence) =
                (old.is_stopped, old.is_started, old.pending_sequence);
        }
        self.replace(id, definition, force).map(|()| Done::Created(subject.family))
    }

    pub(super) fn alter(&mut self, object_type: ObjectType, target: Target, force: bool, patch: Patch) -> Response {
        let family = object_type.family();
        let subject = Subject { family, target };
        if family != Family::QueueManager && !family.is_definable() {
            return Err(subject.fail(FailureKind::InvalidValue, format!("{subject} cannot be altered by this command")));
        }
        let id = self.find_object(&subject, Some(object_type))?;
        if family == Family::Subscription {
            return self.alter_subscription_by_command(&subject, id, patch).map(|()| Done::Changed(family));
        }
        let mut definition = self.catalog[id].definition.clone();
        apply_patch(&mut definition, patch)?;
        self.replace(id, definition, force).map(|()| Done::Changed(family))
    }

    fn replace(&mut self, id: ObjectId, definition: Definition, force: bool) -> Result<(), Failure> {
        if definition.family().is_of_bus() {
            return self.replace_on_bus(id, definition);
        }
        self.check_topic(&definition, Some(id))?;
        let object = &self.catalog[id];
        let breaks_handles = object.definition.as_queue().zip(definition.as_queue()).is_some_and(|(old, new)| {
            let route = |queue: &model::Queue| {
                (
                    queue.target,
                    queue.target_type,
                    queue.remote_name,
                    queue.remote_queue_manager,
                    queue.transmission_queue,
                )
            };
            let is_shared = self.queues.get(&id).is_some_and(|queue| queue.input_handles > 1);
            route(old) != route(new) || old.transmission != new.transmission || (is_shared && !new.shareable)
        });
        if breaks_handles && object.open_handles > 0 {
            if !force {
                return Err(self.in_use(id, "; FORCE makes the change anyway"));
            }
            self.catalog.get_mut(id).expect("the object exists").generation += 1;
        }
        self.update_object(id, definition);
        Ok(())
    }

    fn in_use(&self, id: ObjectId, remedy: &str) -> Failure {
        let subject = Subject::of(&self.catalog[id].definition);
        subject.fail(
            FailureKind::InUse,
            format!("{subject} is in use by {}{remedy}", self.describe_holder(id, OpenOptions::all())),
        )
    }

    pub(super) fn check_empty(&self, subject: &Subject, id: ObjectId, purge: bool) -> Result<(), Failure> {
        let messages = self.queues.get(&id).map_or(0, LocalQueue::occupancy);
        if messages > 0 && !purge {
            let why = format!("{subject} holds {messages} messages; add PURGE to discard them");
            return Err(subject.fail(FailureKind::NotEmpty, why));
        }
        Ok(())
    }

    pub(super) fn check_unused(&self, id: ObjectId) -> Result<(), Failure> {
        if self.catalog[id].open_handles > 0 || self.queues.get(&id).is_some_and(|queue| queue.uncommitted > 0) {
            return Err(self.in_use(id, ""));
        }
        Ok(())
    }

    pub(super) fn delete(
        &mut self,
        subject: &Subject,
        object_type: Option<ObjectType>,
        purge: bool,
        keeps_authority: bool,
    ) -> Response {
        if !subject.family.is_definable() {
            return Err(subject.fail(
                FailureKind::InvalidValue,
                format!("a {} cannot be deleted by this command", subject.family.noun()),
            ));
        }
        let id = self.find_object(subject, object_type)?;
        if subject.family.is_of_bus() {
            return self.delete_from_bus(subject, id, purge, keeps_authority);
        }
        self.check_not_destination(subject, id)?;
        self.check_unused(id)?;
        if self.is_running(&self.catalog[id].definition) {
            return Err(subject.fail(FailureKind::InUse, format!("{subject} is running; STOP it first")));
        }
        if crate::agents::role_of(self.catalog[id].definition.object_type).is_some() {
            self.release_channel(mqi::ChannelName::from_bytes(self.catalog[id].definition.name.padded()))?;
        }
        if subject.family == Family::Subscription {
            self.remove_subscription(id);
            return Ok(Done::Deleted(subject.family));
        }
        if subject.family == Family::Queue && self.is_managed_queue(self.catalog[id].definition.name) {
            return Err(subject.fail(
                FailureKind::InUse,
                format!("{subject} belongs to a managed subscription; DELETE SUB removes both"),
            ));
        }
        self.check_empty(subject, id, purge)?;
        let definition = self.delete_object(id);
        if !keeps_authority {
            self.delete_authority_over(&definition);
        }
        Ok(Done::Deleted(subject.family))
    }

    /// The queue gets a new id, which drops all of its messages in one small group.
    pub(super) fn clear(&mut self, name: ObjectName) -> Response {
        let id = self.find_object(&Subject::named(Family::Queue, name.to_text()), Some(ObjectType::LocalQueue))?;
        self.check_unused(id)?;
        let lifetime = self.catalog[id].lifetime;
        let definition = self.delete_object(id);
        self.create_object_with(definition, lifetime);
        Ok(Done::Cleared)
    }
}

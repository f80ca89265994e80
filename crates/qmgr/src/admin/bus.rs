//! DEFINE, ALTER and DELETE of buses and their destinations. A queue destination comes and goes with its local queue.

use ::bus::Directory;
use model::{Attributes, Definition, Done, Failure, FailureKind, Family, ObjectType, Patch, Response, quoted};
use mqi::{MAX_MESSAGE_BYTES, ObjectName};

use super::Subject;
use super::definitions::apply_patch;
use crate::catalog::definition_type;
use crate::{ObjectId, QueueManager};

const DESTINATION_DEPTH: i32 = 50_000;
const DELIVERY_ATTEMPTS: i32 = 5;
const DESCRIPTION_BYTES: usize = 64;

/// The attributes that decide where an address leads.
fn way(definition: &Definition) -> (Option<&String>, Option<(ObjectName, ObjectName)>) {
    let onward = definition.as_bus().map(|bus| (bus.next_hop, bus.transmission_queue));
    (definition.as_bus_destination().map(|destination| &destination.target), onward)
}

impl QueueManager {
    pub(super) fn define_on_bus(
        &mut self,
        object_type: ObjectType,
        name: &str,
        like: Option<String>,
        replace: bool,
        patch: Patch,
    ) -> Response {
        let (family, subject) = (object_type.family(), Subject::named(object_type.family(), name));
        let template =
            like.map(|like| self.find_object(&Subject::named(family, like), Some(object_type))).transpose()?;
        let template = template.map(|id| &self.catalog[id].definition);
        let mut definition = ::bus::compose(object_type, name, template, self.now.wall);
        apply_patch(&mut definition, patch)?;
        if self.catalog.find_named(family, name).is_some() {
            if !replace {
                return Err(subject.already_exists());
            }
            let id = self.find_object(&subject, Some(object_type))?;
            definition.created = self.catalog[id].definition.created;
            return self.replace_on_bus(id, definition).map(|()| Done::Created(family));
        }
        self.check_on_bus(&mut definition)?;
        if object_type == ObjectType::LocalBus {
            let name = ::bus::system_exception_destination(self.config.name);
            let exceptions = ::bus::compose(ObjectType::QueueDestination, &name, None, self.now.wall);
            self.check_queue_name(&exceptions)?;
            self.create_destination(exceptions, |queue| {
                (queue.max_depth, queue.max_message_length) = (999_999_999, MAX_MESSAGE_BYTES as i32);
            });
        }
        self.create_destination(definition, |queue| {
            (queue.max_depth, queue.backout_threshold, queue.moves_poison) =
                (DESTINATION_DEPTH, DELIVERY_ATTEMPTS, true);
        });
        Ok(Done::Created(family))
    }

    /// A local queue that is there already stays as it is, and becomes the destination's.
    fn create_destination(&mut self, definition: Definition, adjust: fn(&mut model::Queue)) {
        let (short, mut description) = (definition.name, definition.public_name());
        if definition.object_type == ObjectType::QueueDestination && self.find(Family::Queue, short).is_none() {
            while description.len() > DESCRIPTION_BYTES {
                description.pop();
            }
            let mut queue = model::Queue { description, default_persistent: true, ..model::Queue::default() };
            adjust(&mut queue);
            let attributes = Attributes::Queue(Box::new(queue));
            self.create_object(Definition {
                attributes,
                ..Definition::new(ObjectType::LocalQueue, short, self.now.wall)
            });
        }
        self.create_object(definition);
    }

    fn check_on_bus(&self, definition: &mut Definition) -> Result<(), Failure> {
        let subject = Subject::of(definition);
        ::bus::check(self, definition)
            .map_err(|why| subject.fail(FailureKind::InvalidValue, format!("{subject}: {why}")))?;
        self.check_queue_name(definition)
    }

    /// Destinations and queues are opened by the same names, so neither may hide the other.
    pub(super) fn check_queue_name(&self, new: &Definition) -> Result<(), Failure> {
        let other = match new.family() {
            Family::Queue => self.catalog.find(Family::BusDestination, new.name),
            Family::BusDestination => self.catalog.find(Family::Queue, new.name),
            _ => None,
        };
        let Some((_, other)) = other else { return Ok(()) };
        let types = (new.object_type, other.definition.object_type);
        if types == (ObjectType::QueueDestination, ObjectType::LocalQueue)
            && other.queue().definition_type == definition_type::PREDEFINED
        {
            return Ok(());
        }
        let (subject, other) = (Subject::of(new), Subject::of(&other.definition));
        Err(subject.fail(FailureKind::WrongType, format!("{other} has the name {}; choose another", new.name)))
    }

    pub(super) fn replace_on_bus(&mut self, id: ObjectId, mut definition: Definition) -> Result<(), Failure> {
        self.check_on_bus(&mut definition)?;
        let object = self.catalog.get_mut(id).expect("the object exists");
        object.generation += u32::from(way(&object.definition) != way(&definition));
        self.update_object(id, definition);
        Ok(())
    }

    /// A destination's queue is deleted only with it.
    pub(super) fn check_not_destination(&self, queue: &Subject, id: ObjectId) -> Result<(), Failure> {
        let found = self.find(Family::BusDestination, self.catalog[id].definition.name);
        let Some(destination) = found.filter(|_| queue.family == Family::Queue) else { return Ok(()) };
        let remedy = format!("DELETE BUSDEST({}) removes both", quoted(&destination.public_name()));
        Err(queue.fail(FailureKind::InUse, format!("{queue} belongs to a bus destination; {remedy}")))
    }

    pub(super) fn delete_from_bus(
        &mut self,
        subject: &Subject,
        id: ObjectId,
        purge: bool,
        keeps_authority: bool,
    ) -> Response {
        let system = ::bus::short_name(&::bus::system_exception_destination(self.config.name));
        let (system, _) = self.catalog.find(Family::BusDestination, system).expect("a bus has one");
        let object_type = self.catalog[id].definition.object_type;
        if let Some(other) = self.dependant_of(id, system) {
            let other = Subject::of(&self.catalog[other].definition);
            return Err(subject.fail(FailureKind::InUse, format!("{other} needs {subject}; delete that first")));
        }
        let destination = match object_type {
            ObjectType::LocalBus => Some(system),
            _ => (subject.family == Family::BusDestination).then_some(id),
        };
        if let Some(short) = destination.map(|destination| self.catalog[destination].definition.name) {
            if let Some((queue, _)) = self.catalog.find(Family::Queue, short) {
                self.check_unused(queue)?;
                self.check_empty(&Subject::of(&self.catalog[queue].definition), queue, purge)?;
                self.delete_object(queue);
            }
            if !keeps_authority {
                self.delete_authority_over(&Definition::new(ObjectType::LocalQueue, short, self.now.wall));
            }
        }
        if object_type == ObjectType::LocalBus {
            self.delete_object(system);
        }
        self.delete_object(id);
        Ok(Done::Deleted(subject.family))
    }

    /// `system` is the system's exception destination.
    fn dependant_of(&self, id: ObjectId, system: ObjectId) -> Option<ObjectId> {
        let (definition, mut buses) = (&self.catalog[id].definition, self.catalog.starting_with(Family::Bus, ""));
        match definition.object_type {
            ObjectType::LocalBus => {
                let destinations = self.catalog.starting_with(Family::BusDestination, "");
                buses.chain(destinations).find(|other| ![id, system].contains(other))
            }
            ObjectType::DirectBus | ObjectType::IndirectBus => {
                let prefix = ::bus::Address { bus: Some(definition.public_name()), identifier: String::new() };
                let is_beyond = |other: &ObjectId| {
                    self.catalog[*other].definition.as_bus().is_some_and(|other| other.next_hop == definition.name)
                };
                let prefix = prefix.to_string();
                buses.find(is_beyond).or_else(|| self.catalog.starting_with(Family::BusDestination, &prefix).next())
            }
            _ => buses.find(|bus| id == system && self.catalog[*bus].definition.object_type == ObjectType::LocalBus),
        }
    }
}

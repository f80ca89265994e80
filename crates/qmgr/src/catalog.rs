//! The definitions of all objects, by id and by name.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use model::{Attributes, Definition, Family};
use mqi::ObjectName;

use crate::{Map, ObjectId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lifetime {
    Stored,
    /// It is not in the log.
    Transient,
    /// A managed queue whose subscription has gone. It is not in the log, and goes with its last handle.
    Orphaned,
}

#[derive(Debug)]
pub(crate) struct Object {
    pub definition: Definition,
    pub lifetime: Lifetime,
    /// Handles whose name resolution passed through the object.
    pub open_handles: u32,
    /// Rises when a forced change makes those handles invalid.
    pub generation: u32,
    /// Those that a subscription has been sent.
    pub publications: crate::status::Activity,
}

impl Object {
    pub fn queue(&self) -> &model::Queue {
        self.definition.as_queue().expect("the object is a queue")
    }

    pub fn is_temporary(&self) -> bool {
        let is_local = self.definition.object_type == model::ObjectType::LocalQueue;
        is_local && self.queue().definition_type == definition_type::TEMPORARY_DYNAMIC
    }
}

/// `MQQDT_*`
pub(crate) mod definition_type {
    pub const PREDEFINED: i32 = 1;
    pub const PERMANENT_DYNAMIC: i32 = 2;
    pub const TEMPORARY_DYNAMIC: i32 = 3;
}

/// An object's place in a DISPLAY: by the name that administrators know, which several may share.
pub(crate) type Listed = (Family, String, ObjectId);

/// Records share their profiles, and a client-connection channel its name. Only administrators look for these.
fn has_own_name(definition: &Definition) -> bool {
    !matches!(definition.family(), Family::ChannelRule | Family::AuthorityRecord)
        && definition.object_type != model::ObjectType::ClientConnectionChannel
}

#[derive(Debug, Default)]
pub(crate) struct Catalog {
    objects: Map<ObjectId, Object>,
    names: BTreeMap<(Family, ObjectName), ObjectId>,
    listing: BTreeSet<Listed>,
    queue_manager: Option<ObjectId>,
    /// The local bus and the direct ones, which many puts look through.
    pub near_buses: Vec<ObjectId>,
    pub authority: crate::authority::Index,
}

impl Catalog {
    pub fn insert(&mut self, id: ObjectId, definition: Definition, lifetime: Lifetime) {
        self.listing.insert((definition.family(), definition.public_name(), id));
        if definition.family() == Family::QueueManager {
            self.queue_manager = Some(id);
        }
        if matches!(definition.object_type, model::ObjectType::LocalBus | model::ObjectType::DirectBus) {
            self.near_buses.push(id);
        }
        self.authority.set(&definition, Some(id));
        self.names.extend(has_own_name(&definition).then_some(((definition.family(), definition.name), id)));
        self.objects.insert(
            id,
            Object { definition, lifetime, open_handles: 0, generation: 0, publications: Default::default() },
        );
    }

    pub fn remove(&mut self, id: ObjectId) -> Object {
        let object = self.objects.remove(&id).expect("the object exists");
        self.near_buses.retain(|other| *other != id);
        self.authority.set(&object.definition, None);
        if has_own_name(&object.definition) {
            self.names.remove(&(object.definition.family(), object.definition.name));
        }
        self.listing.remove(&(object.definition.family(), object.definition.public_name(), id));
        object
    }

    pub fn get(&self, id: ObjectId) -> Option<&Object> {
        self.objects.get(&id)
    }

    pub fn get_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        self.objects.get_mut(&id)
    }

    pub fn find(&self, family: Family, name: ObjectName) -> Option<(ObjectId, &Object)> {
        self.names.get(&(family, name)).map(|id| (*id, &self[*id]))
    }

    /// By the name that administrators know.
    pub fn find_named(&self, family: Family, name: &str) -> Option<ObjectId> {
        self.all_named(family, name).next()
    }

    /// Nothing is called by the empty name, though many subscriptions have it.
    pub fn all_named(&self, family: Family, name: &str) -> impl Iterator<Item = ObjectId> + use<'_> {
        let last = ObjectId(if name.is_empty() { 0 } else { u64::MAX });
        self.listing.range((family, name.to_owned(), ObjectId(0))..(family, name.to_owned(), last)).map(|(.., id)| *id)
    }

    fn listed<'a>(
        &'a self,
        family: Family,
        prefix: &'a str,
        after: Option<Listed>,
    ) -> impl Iterator<Item = &'a Listed> {
        let start = after.map_or_else(|| Bound::Included((family, prefix.to_owned(), ObjectId(0))), Bound::Excluded);
        self.listing
            .range((start, Bound::Unbounded))
            .take_while(move |(found, name, _)| *found == family && name.starts_with(prefix))
    }

    /// In name order.
    pub fn starting_with<'a>(&'a self, family: Family, prefix: &'a str) -> impl Iterator<Item = ObjectId> {
        self.listed(family, prefix, None).map(|(.., id)| *id)
    }

    pub fn next_listed(&self, family: Family, prefix: &str, after: Option<Listed>) -> Option<Listed> {
        self.listed(family, prefix, after).next().cloned()
    }

    /// Absent only while a queue manager is being created.
    pub fn try_queue_manager_id(&self) -> Option<ObjectId> {
        self.queue_manager
    }

    pub fn queue_manager_id(&self) -> ObjectId {
        self.queue_manager.expect("the queue manager object exists")
    }

    pub fn settings(&self) -> &model::QueueManager {
        match &self[self.queue_manager_id()].definition.attributes {
            Attributes::QueueManager(settings) => settings,
            _ => unreachable!("the queue manager object has its own attributes"),
        }
    }
}

impl std::ops::Index<ObjectId> for Catalog {
    type Output = Object;

    fn index(&self, id: ObjectId) -> &Object {
        &self.objects[&id]
    }
}

//! Where the rules find a bus's definitions.

use std::collections::BTreeMap;

use model::{Bus, Definition, Family, ObjectType};
use mqi::ObjectName;
use mqi::call::QueueAddress;

use crate::{Address, short_name};

/// Joins a queue manager's name to a bus's. IBM's JMS client drops a reply address that has `@` there.
pub(crate) const VIA: &str = ".VIA.";

pub trait Directory {
    fn queue_manager(&self) -> ObjectName;

    fn find(&self, family: Family, short_name: ObjectName) -> Option<&Definition>;

    /// The local bus and the direct ones, of which there are few.
    fn near_buses(&self) -> impl Iterator<Item = &Definition>;

    fn local_bus(&self) -> Option<&Definition> {
        self.near_buses().find(|bus| bus.object_type == ObjectType::LocalBus)
    }

    fn links(&self) -> impl Iterator<Item = (&Definition, &Bus)> {
        let direct = self.near_buses().filter(|bus| bus.object_type == ObjectType::DirectBus);
        direct.filter_map(|definition| Some((definition, definition.as_bus()?)))
    }

    fn foreign_bus(&self, name: ObjectName) -> Option<&Definition> {
        self.find(Family::Bus, name).filter(|bus| bus.object_type != ObjectType::LocalBus)
    }

    /// Whether the name means here: it is the queue manager's, the local bus's, or a link's virtual one.
    fn is_here(&self, name: ObjectName) -> bool {
        name.is_blank()
            || name == self.queue_manager()
            || self.local_bus().is_some_and(|bus| bus.name == name)
            || self.links().any(|(_, link)| link.virtual_name == name)
    }

    /// Leaves out a bus's name that means here.
    fn simplest(&self, address: Address) -> Address {
        Address { bus: address.bus.filter(|bus| !self.is_here(short_name(bus))), ..address }
    }

    /// The bus address that MQ's two names stand for, unless the queue manager's name is not known to the bus.
    fn address_of(&self, QueueAddress { queue, queue_manager }: QueueAddress) -> Option<Address> {
        if self.is_here(queue_manager) {
            return Some(Address::local(queue.to_text()));
        }
        let (bus, identifier) = match self.split_via(queue_manager) {
            Some((beyond, bus)) => (bus, format!("{}@{}", queue.to_text(), beyond.to_text())),
            None => (self.foreign_bus(queue_manager)?.name, queue.to_text()),
        };
        Some(Address { bus: Some(bus.to_text()), identifier })
    }

    /// The two names in `QMGR.VIA.BUS`, unless a foreign bus has that whole name.
    fn split_via(&self, name: ObjectName) -> Option<(ObjectName, ObjectName)> {
        let text = self.foreign_bus(name).is_none().then(|| name.to_text())?;
        let halves = text.match_indices(VIA).map(|(at, _)| (&text[..at], &text[at + VIA.len()..]));
        let mut names = halves.map(|(beyond, bus)| (ObjectName::new(beyond), ObjectName::new(bus)));
        names.find(|(beyond, bus)| !beyond.is_blank() && self.foreign_bus(*bus).is_some())
    }
}

/// Definitions that no queue manager has yet.
#[derive(Debug, Default)]
pub struct Listed {
    queue_manager: ObjectName,
    definitions: BTreeMap<(Family, ObjectName), Definition>,
    near_buses: Vec<ObjectName>,
}

impl Listed {
    pub fn new(queue_manager: ObjectName) -> Listed {
        Listed { queue_manager, ..Listed::default() }
    }

    /// Returns whether the name was new.
    pub fn add(&mut self, definition: Definition) -> bool {
        let is_near = matches!(definition.object_type, ObjectType::LocalBus | ObjectType::DirectBus);
        self.near_buses.extend(is_near.then_some(definition.name));
        self.definitions.insert((definition.family(), definition.name), definition).is_none()
    }
}

impl Directory for Listed {
    fn queue_manager(&self) -> ObjectName {
        self.queue_manager
    }

    fn find(&self, family: Family, short_name: ObjectName) -> Option<&Definition> {
        self.definitions.get(&(family, short_name))
    }

    fn near_buses(&self) -> impl Iterator<Item = &Definition> {
        self.near_buses.iter().filter_map(|name| self.find(Family::Bus, *name))
    }
}

//! The bus that the queue manager hosts. The rules are in the crate `bus`; here they meet the catalog and the queues.

mod exceptions;
mod messages;

use ::bus::{Address, Directory, End, Policy};
use model::{Definition, Family, ObjectType, quoted};
use mqi::call::{ObjectDescriptor, QueueAddress};
use mqi::{ChannelName, ObjectName, Reason, Refusal};

use crate::catalog::Catalog;
use crate::resolve::{Destination, Route};
use crate::{ObjectId, QueueManager};

/// The part of a route that the bus decided. It is empty for a route that the bus has no part in.
#[derive(Debug, Default)]
pub(crate) struct Passage {
    /// Destinations and buses in order, with their generations at the time.
    steps: Vec<(ObjectId, u32)>,
    /// An address that the link cannot send to, and why. Puts go to its exception destination.
    pub unsendable: Option<Box<(String, Refusal)>>,
}

impl Passage {
    fn add(&mut self, catalog: &Catalog, step: &Definition) {
        let (id, object) = catalog.find(step.family(), step.name).expect("the step came from the catalog");
        self.steps.push((id, object.generation));
    }

    pub fn check_current(&self, catalog: &Catalog) -> Result<(), Refusal> {
        if self.steps.iter().all(|(id, then)| catalog.get(*id).is_some_and(|object| object.generation == *then)) {
            return Ok(());
        }
        Err(Reason::OBJECT_CHANGED.because("the bus address now leads elsewhere; close it and open it again"))
    }

    /// They must be current.
    pub fn steps<'a>(&'a self, catalog: &'a Catalog) -> impl Iterator<Item = &'a Definition> {
        self.steps.iter().map(|(id, _)| &catalog[*id].definition)
    }

    /// The name whose authority records count, if the address is a defined one.
    pub fn destination(&self, catalog: &Catalog) -> Option<ObjectName> {
        self.steps(catalog).next().filter(|first| first.family() == Family::BusDestination).map(|first| first.name)
    }

    pub fn link<'a>(&'a self, catalog: &'a Catalog) -> Option<&'a Definition> {
        self.steps(catalog).last().filter(|last| last.object_type == ObjectType::DirectBus)
    }

    pub fn policy(&self, catalog: &Catalog) -> Policy {
        Policy::of(self.steps(catalog))
    }

    pub fn check_not_inhibited(&self, catalog: &Catalog) -> Result<(), Refusal> {
        let Some(step) = self.steps(catalog).find(|step| Policy::of([*step]).is_inhibited) else { return Ok(()) };
        let (noun, name) = (step.family().noun(), quoted(&step.public_name()));
        Err(Reason::PUT_INHIBITED.because(format!("{noun} {name} has PUT(DISABLED); ALTER it to PUT(ENABLED)")))
    }
}

impl Directory for QueueManager {
    fn queue_manager(&self) -> ObjectName {
        self.config.name
    }

    fn find(&self, family: Family, short_name: ObjectName) -> Option<&Definition> {
        self.catalog.find(family, short_name).map(|(_, object)| &object.definition)
    }

    fn near_buses(&self) -> impl Iterator<Item = &Definition> {
        self.catalog.near_buses.iter().map(|id| &self.catalog[*id].definition)
    }
}

impl QueueManager {
    pub(crate) fn hosts_bus(&self) -> bool {
        !self.catalog.near_buses.is_empty()
    }

    /// The names that a handle is known by, and its route.
    pub(crate) fn resolve_object(&self, object: &ObjectDescriptor) -> Result<(QueueAddress, Route), Refusal> {
        if object.address.is_empty() {
            let name = QueueAddress { queue: object.name, queue_manager: object.queue_manager };
            return Ok((name, self.resolve(name)?));
        }
        let mut route = Route::to(QueueAddress::default());
        Ok((self.follow_address(Address::parse(&object.address)?, &mut route)?, route))
    }

    /// Takes a new route as far as it goes, if its names mean anything to the bus.
    pub(crate) fn follow_names_on_bus(&self, route: &mut Route) -> Option<Result<(), Refusal>> {
        let names = route.resolved;
        let is_plain =
            || self.is_local_name(names.queue_manager) && self.find(Family::BusDestination, names.queue).is_none();
        if !self.hosts_bus() || is_plain() {
            return None;
        }
        // Checking the text also keeps a peer's control characters out of the log.
        let address = Address::parse(&self.address_of(names)?.to_string());
        let followed = address.and_then(|address| self.follow_address(address, route));
        Some(followed.and_then(|_| route.bus.unsendable.take().map_or(Ok(()), |unsendable| Err(unsendable.1))))
    }

    /// Returns the names that stand for the address.
    pub(crate) fn follow_address(&self, address: Address, route: &mut Route) -> Result<QueueAddress, Refusal> {
        let mut steps = Vec::new();
        let end = ::bus::resolve(self, address.clone(), &mut steps);
        steps.iter().for_each(|step| route.bus.add(&self.catalog, step));
        let followed = end.and_then(|end| match end {
            End::Queue(names) => {
                route.resolved = names;
                self.follow_queues(route).map(|()| names)
            }
            End::Link { remote, transmission_queue, unsendable } => {
                (route.resolved, route.destination) = (remote, Destination::Remote { transmission_queue });
                route.bus.unsendable = unsendable.map(|refusal| Box::new((address.to_string(), refusal)));
                Ok(remote)
            }
        });
        let Some(first) = steps.first().filter(|first| first.family() == Family::BusDestination) else {
            return followed;
        };
        let of_alias = |reason: Reason, why: &str| {
            Err(reason.because(format!("alias {} leads nowhere: {why}", quoted(&first.public_name()))))
        };
        match (followed, route.destination) {
            (Err(Refusal { reason: Reason::UNKNOWN_OBJECT_NAME, why }), _) => {
                of_alias(Reason::UNKNOWN_ALIAS_BASE_Q, &why)
            }
            (Ok(_), Destination::Model(_)) => of_alias(Reason::ALIAS_BASE_Q_TYPE_ERROR, "its target is a model queue"),
            (followed, _) => followed.map(|_| crate::report::local(first.name)),
        }
    }

    /// Whatever route leads to a link's transmission queue, its messages cross that link.
    pub(crate) fn note_link(&self, route: &mut Route, transmission_queue: ObjectId) {
        let name = self.catalog[transmission_queue].definition.name;
        if let Some(link) = self.link_sending_from(name).filter(|_| route.bus.link(&self.catalog).is_none()) {
            route.bus.add(&self.catalog, link);
        }
    }

    pub(crate) fn link_sending_from(&self, transmission_queue: ObjectName) -> Option<&Definition> {
        self.links().find(|(_, link)| link.transmission_queue == transmission_queue).map(|(link, _)| link)
    }

    pub(crate) fn link_receiving_on(&self, channel: ChannelName) -> Option<&Definition> {
        self.links().find(|(_, link)| link.receiver_channel.as_bytes() == channel.trimmed()).map(|(link, _)| link)
    }
}

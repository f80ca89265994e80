//! What is refused when it is configured. A target or a next hop may be defined later, as a QALIAS's may.

use model::{Attributes, Bus, Definition, Family, ObjectType, quoted};
use mqi::{ChannelName, ObjectName, Reason, Timestamp};

use crate::address::check_bus_name;
use crate::resolve::{ENDLESS, follow_hops};
use crate::{Address, Directory, End, Handling, Policy, resolve, short_name};

const MAX_LINKS: usize = 256;

/// A bus or a destination with this name, and with the attributes of `template` or else the table's defaults.
pub fn compose(object_type: ObjectType, name: &str, template: Option<&Definition>, now: Timestamp) -> Definition {
    let mut definition = Definition::new(object_type, short_name(name), now);
    if let Some(template) = template {
        definition.attributes = template.attributes.clone();
    }
    match &mut definition.attributes {
        Attributes::Bus(bus) => bus.name = name.to_owned(),
        Attributes::BusDestination(destination) => destination.name = name.to_owned(),
        _ => unreachable!("only a bus's objects are composed here"),
    }
    definition
}

/// The directory as it would be with one definition added or changed.
struct Proposed<'a, D> {
    present: &'a D,
    new: &'a Definition,
}

impl<D: Directory> Directory for Proposed<'_, D> {
    fn queue_manager(&self) -> ObjectName {
        self.present.queue_manager()
    }

    fn find(&self, family: Family, short_name: ObjectName) -> Option<&Definition> {
        let is_new = (family, short_name) == (self.new.family(), self.new.name);
        if is_new { Some(self.new) } else { self.present.find(family, short_name) }
    }

    fn near_buses(&self) -> impl Iterator<Item = &Definition> {
        self.present.near_buses()
    }
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

/// Fills in a link's blank names, and says what is wrong with a new or changed definition.
pub fn check(directory: &impl Directory, definition: &mut Definition) -> Result<(), String> {
    let (name, short) = (definition.public_name(), definition.name);
    if let Some(other) = directory.find(definition.family(), short).map(Definition::public_name) {
        require(other == name, || format!("{short} is the short name of {}; choose another name", quoted(&other)))?;
    }
    if definition.object_type == ObjectType::LocalBus {
        check_bus_name(&name).map_err(|refusal| refusal.why)?;
        let other = directory.local_bus().filter(|other| other.name != short).map(Definition::public_name);
        let second =
            |other: String| format!("the queue manager hosts bus {} already, and has only one", quoted(&other));
        return other.map(second).map_or(Ok(()), Err);
    }
    let none = "the queue manager hosts no bus; DEFINE BUS(name) TYPE(LOCAL) makes one";
    let local_bus = directory.local_bus().ok_or(none)?;
    if let (ObjectType::DirectBus, Attributes::Bus(link)) = (definition.object_type, &mut definition.attributes) {
        if link.virtual_name.is_blank() {
            link.virtual_name = local_bus.public_name().parse().unwrap_or(directory.queue_manager());
        }
        if link.transmission_queue.is_blank() {
            link.transmission_queue = short;
        }
        check_link(directory, short, link)?;
    }
    let proposed = Proposed { present: directory, new: definition };
    match definition.family() {
        Family::Bus => check_foreign_bus(&proposed, &name)?,
        _ => check_destination(&proposed, &name)?,
    }
    check_settings(directory, definition)
}

fn check_link(directory: &impl Directory, name: ObjectName, link: &Bus) -> Result<(), String> {
    let Bus { virtual_name, transmission_queue, receiver_channel, .. } = link;
    require(*virtual_name != name && directory.foreign_bus(*virtual_name).is_none(), || {
        format!("VQMNAME({virtual_name}) is a foreign bus's name; give the name by which {name} knows this bus")
    })?;
    if !receiver_channel.is_empty() {
        ChannelName::parse_name(receiver_channel).map_err(|error| format!("RCVRCHL: {error}"))?;
    }
    for (count, (other, theirs)) in (1..).zip(directory.links().filter(|(other, _)| other.name != name)) {
        let shares = |what: &str| format!("bus {} has the same {what}; give each link its own", other.name);
        require(theirs.transmission_queue != *transmission_queue, || shares("XMITQ"))?;
        require(receiver_channel.is_empty() || theirs.receiver_channel != *receiver_channel, || shares("RCVRCHL"))?;
        require(count < MAX_LINKS, || format!("a bus has at most {MAX_LINKS} links; reach others through them"))?;
    }
    Ok(())
}

fn check_foreign_bus(proposed: &Proposed<impl Directory>, name: &str) -> Result<(), String> {
    check_bus_name(name).map_err(|refusal| refusal.why)?;
    let short = ObjectName::parse_name(name)
        .map_err(|error| format!("a foreign bus has the name of its queue manager, and {error}"))?;
    require(!proposed.is_here(short), || format!("{short} is a name of this queue manager; choose another"))?;
    let next_hop = proposed.new.as_bus().filter(|_| proposed.new.object_type == ObjectType::IndirectBus);
    require(!next_hop.is_some_and(|bus| proposed.is_here(bus.next_hop)), || {
        "an indirect bus needs NEXTHOP, with the foreign bus that leads to it".to_owned()
    })?;
    match follow_hops(proposed, name, &mut Vec::new()) {
        Err(refusal) if refusal.reason == ENDLESS => Err(refusal.why),
        _ => Ok(()),
    }
}

fn check_destination(proposed: &Proposed<impl Directory>, name: &str) -> Result<(), String> {
    let address = proposed.simplest(Address::parse(name).map_err(|refusal| refusal.why)?);
    require(address.to_string() == name, || format!("it is local, so write {}", quoted(&address.to_string())))?;
    match (proposed.new.object_type, &address.bus) {
        (ObjectType::QueueDestination, Some(_)) => Err("a foreign bus's queue has TYPE(FOREIGN)".to_owned()),
        (ObjectType::ForeignDestination, None) => Err("a foreign destination's name is bus://BUS/NAME".to_owned()),
        (_, Some(bus)) if proposed.foreign_bus(short_name(bus)).is_none() => {
            Err(format!("foreign bus {} is not defined; define it first", quoted(bus)))
        }
        _ => Ok(()),
    }?;
    if let Some(alias) = proposed.new.as_bus_destination()
        && proposed.new.object_type == ObjectType::AliasDestination
    {
        Address::parse(&alias.target).map_err(|refusal| format!("TARGET: {}", refusal.why))?;
    }
    match resolve(proposed, address, &mut Vec::new()) {
        Ok(End::Link { unsendable: Some(refusal), .. }) => Err(refusal.why),
        Err(refusal) if [ENDLESS, Reason::OBJECT_NAME_ERROR].contains(&refusal.reason) => Err(refusal.why),
        _ => Ok(()),
    }
}

fn check_settings(directory: &impl Directory, definition: &Definition) -> Result<(), String> {
    let Policy { default, maximum, .. } = Policy::of([definition]);
    require(default.zip(maximum).is_none_or(|(default, maximum)| default <= maximum), || {
        "DEFREL is above MAXREL; lower the one or raise the other".to_owned()
    })?;
    let named = Handling::of(definition).destination;
    if named.is_empty() {
        return Ok(());
    }
    let address = directory.simplest(Address::parse(named).map_err(|refusal| format!("EXCDEST: {}", refusal.why))?);
    require(address.bus.is_none(), || "EXCDEST must be on the local bus".to_owned())?;
    require(definition.family() == Family::Bus || address.short_name() != definition.name, || {
        "a destination cannot be its own EXCDEST; USEEXC(NO) keeps messages on it".to_owned()
    })
}

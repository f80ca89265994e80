//! From an address, through aliases and next hops, to a queue here or to a link.

use model::{Definition, Family, ObjectType, quoted};
use mqi::call::QueueAddress;
use mqi::{ObjectName, Reason, Refusal};

use crate::{Address, Directory, short_name};

/// The most aliases, destinations and buses on one route.
pub(crate) const MAX_STEPS: usize = 64;
/// A loop, or a route that is too long.
pub(crate) const ENDLESS: Reason = Reason::ALIAS_BASE_Q_TYPE_ERROR;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum End {
    /// Names for MQ's own resolution.
    Queue(QueueAddress),
    /// The link is the last step.
    Link {
        /// For the MQXQH.
        remote: QueueAddress,
        transmission_queue: ObjectName,
        /// Why the MQXQH cannot hold the name. `remote` then has only a short name, which nobody there knows.
        unsendable: Option<Refusal>,
    },
}

fn take_step<'a>(steps: &mut Vec<&'a Definition>, step: &'a Definition) -> Result<(), Refusal> {
    if let Some(start) = steps.iter().position(|earlier| std::ptr::eq(*earlier, step)) {
        let names: Vec<_> = steps[start..].iter().chain([&step]).map(|step| quoted(&step.public_name())).collect();
        return Err(ENDLESS.because(format!("{} is a loop; point one of them elsewhere", names.join(" to "))));
    }
    if steps.len() == MAX_STEPS {
        return Err(ENDLESS.because(format!("a route has at most {MAX_STEPS} aliases and buses; shorten it")));
    }
    steps.push(step);
    Ok(())
}

/// Follows next hops to the direct bus, which it returns.
pub(crate) fn follow_hops<'a>(
    directory: &'a impl Directory,
    name: &str,
    steps: &mut Vec<&'a Definition>,
) -> Result<&'a Definition, Refusal> {
    let unknown = |name: &str| {
        let name = quoted(name);
        let remedy = format!("DEFINE BUS({name}) with TYPE(DIRECT), or with TYPE(INDIRECT) and NEXTHOP, makes it");
        Reason::UNKNOWN_REMOTE_Q_MGR.because(format!("foreign bus {name} is not defined; {remedy}"))
    };
    let mut bus = directory.foreign_bus(short_name(name)).ok_or_else(|| unknown(name))?;
    loop {
        take_step(steps, bus)?;
        let Some(indirect) = bus.as_bus().filter(|_| bus.object_type == ObjectType::IndirectBus) else {
            return Ok(bus);
        };
        bus = directory.foreign_bus(indirect.next_hop).ok_or_else(|| unknown(&indirect.next_hop.to_text()))?;
    }
}

/// Adds the definitions that it passes to `steps`, even if it is then refused.
pub fn resolve<'a>(
    directory: &'a impl Directory,
    mut address: Address,
    steps: &mut Vec<&'a Definition>,
) -> Result<End, Refusal> {
    loop {
        address = directory.simplest(address);
        if let Some(definition) = directory.find(Family::BusDestination, address.short_name()) {
            take_step(steps, definition)?;
            let destination = definition.as_bus_destination().expect("it was found among destinations");
            match definition.object_type {
                ObjectType::QueueDestination => {
                    return Ok(End::Queue(QueueAddress { queue: definition.name, queue_manager: ObjectName::BLANK }));
                }
                ObjectType::AliasDestination => {
                    address = Address::parse(&destination.target)?;
                    continue;
                }
                // It may have been found by its short name.
                _ => address = Address::parse(&destination.name)?,
            }
        }
        if let Some(bus) = &address.bus {
            return to_link(directory, bus, &address, steps);
        }
        let names = local_names(&address)?;
        match directory.address_of(names).filter(|_| !names.queue_manager.is_blank()) {
            Some(on_bus) => address = on_bus,
            None => return Ok(End::Queue(names)),
        }
    }
}

/// For a local address that no destination has.
pub(crate) fn local_names(address: &Address) -> Result<QueueAddress, Refusal> {
    address.mq_names().ok().and_then(Result::ok).ok_or_else(|| {
        let name = quoted(&address.to_string());
        let why = format!("destination {name} is not defined; DEFINE BUSDEST({name}) TYPE(QUEUE) makes it");
        Reason::UNKNOWN_OBJECT_NAME.because(why)
    })
}

fn to_link<'a>(
    directory: &'a impl Directory,
    bus: &str,
    address: &Address,
    steps: &mut Vec<&'a Definition>,
) -> Result<End, Refusal> {
    let link = follow_hops(directory, bus, steps)?.as_bus().expect("it was found among buses");
    let (mut remote, unsendable) = match address.mq_names()? {
        Ok(names) => (names, None),
        Err(error) => {
            let why = format!("MQ has no such name as '{address}': {error}; an alias can lead it to one");
            let names = QueueAddress { queue: address.short_name(), queue_manager: ObjectName::BLANK };
            (names, Some(Reason::REMOTE_Q_NAME_ERROR.because(why)))
        }
    };
    if remote.queue_manager.is_blank() {
        remote.queue_manager = ObjectName::new(bus);
    }
    Ok(End::Link { remote, transmission_queue: link.transmission_queue, unsendable })
}

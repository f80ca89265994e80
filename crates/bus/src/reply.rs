//! Reply addresses, which live in a descriptor's ReplyToQ and ReplyToQMgr so that reports find them too.
//!
//! A long name is there as its short name. A queue manager that is known only as lying beyond a foreign bus is there as
//! `QMGR.VIA.BUS`.

use model::{Definition, Family};
use mqi::call::QueueAddress;
use mqi::{ObjectName, Reason, Refusal};

use crate::directory::VIA;
use crate::resolve::{follow_hops, local_names};
use crate::{Address, Directory};

/// `QMGR.VIA.BUS`, or nothing if it does not fit MQ's field.
fn via(queue_manager: ObjectName, bus: ObjectName) -> Option<ObjectName> {
    let bytes = [queue_manager.trimmed(), VIA.as_bytes(), bus.trimmed()].concat();
    (bytes.len() <= size_of::<ObjectName>()).then(|| ObjectName::from_bytes(&bytes))
}

/// The direct bus on the way to a foreign one.
fn gateway_of(directory: &impl Directory, bus: &str) -> Result<ObjectName, Refusal> {
    follow_hops(directory, bus, &mut Vec::new()).map(|link| link.name)
}

/// The names for a reply address that an application gives as text.
pub fn to_names(directory: &impl Directory, text: &str) -> Result<QueueAddress, Refusal> {
    let address = directory.simplest(Address::parse(text)?);
    if let Some(destination) = directory.find(Family::BusDestination, address.short_name()) {
        return Ok(QueueAddress { queue: destination.name, queue_manager: directory.queue_manager() });
    }
    let Some(bus) = &address.bus else { return local_names(&address) };
    gateway_of(directory, bus)?;
    let bus = ObjectName::new(bus);
    let on_bus = |names: QueueAddress| match names.queue_manager {
        beyond if beyond.is_blank() || beyond == bus => Some(QueueAddress { queue_manager: bus, ..names }),
        beyond => Some(QueueAddress { queue_manager: via(beyond, bus)?, ..names }),
    };
    address.mq_names()?.ok().and_then(on_bus).ok_or_else(|| {
        Reason::OBJECT_NAME_ERROR.because(format!("reply address '{address}' does not fit MQ; give an alias of it"))
    })
}

/// The text that opens a message's reply queue.
pub fn to_text(directory: &impl Directory, names: QueueAddress) -> String {
    let (queue, queue_manager) = (names.queue.to_text(), names.queue_manager.to_text());
    match directory.address_of(names) {
        None => format!("{queue}@{queue_manager}"),
        Some(Address { bus: None, .. }) => {
            directory.find(Family::BusDestination, names.queue).map_or(queue, Definition::public_name)
        }
        Some(address) => match gateway_of(directory, &queue_manager) {
            Ok(gateway) if !queue.contains('@') => {
                Address { bus: Some(gateway.to_text()), identifier: format!("{queue}@{queue_manager}") }.to_string()
            }
            _ => address.to_string(),
        },
    }
}

/// For a message that has come over `link`, so that its reply goes back that way.
pub fn on_arrival(directory: &impl Directory, link: &Definition, names: QueueAddress) -> QueueAddress {
    let place = names.queue_manager;
    let leads_back = || gateway_of(directory, &place.to_text()).is_ok_and(|gateway| gateway == link.name);
    let queue_manager = match () {
        () if names.queue.is_blank() => place,
        () if place.is_blank() => link.name,
        () if directory.is_here(place) || leads_back() => place,
        () => via(place, link.name).unwrap_or(place),
    };
    QueueAddress { queue_manager, ..names }
}

/// For a message that leaves over `link`.
pub fn on_departure(directory: &impl Directory, link: &Definition, names: QueueAddress) -> QueueAddress {
    if let Some(link) = link.as_bus().filter(|_| directory.is_here(names.queue_manager)) {
        return QueueAddress { queue_manager: link.virtual_name, ..names };
    }
    // Any other network must send the reply back here, under the whole name.
    let goes_back = |bus: ObjectName| gateway_of(directory, &bus.to_text()).is_ok_and(|gateway| gateway == link.name);
    let beyond = directory.split_via(names.queue_manager).filter(|(_, bus)| goes_back(*bus));
    beyond.map_or(names, |(queue_manager, _)| QueueAddress { queue_manager, ..names })
}

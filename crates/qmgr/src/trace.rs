//! Tells an operator how an address resolves, and what a put to it would meet. It changes nothing.

use ::bus::Address;
use model::{Attributes, Definition, ObjectType, quoted};
use mqi::call::{Answer, QueueAddress, Reply, Trace, TraceEnd};
use mqi::{ObjectName, OpenOptions, Refusal};

use crate::open::OpenObject;
use crate::resolve::{Destination, Route};
use crate::{Decision, ObjectId, QueueManager};

fn describe_bus_step(step: &Definition) -> String {
    let (keyword, meaning) = match (&step.attributes, step.object_type) {
        (Attributes::Bus(bus), ObjectType::IndirectBus) => ("BUS", format!("lies beyond {}", bus.next_hop)),
        (Attributes::Bus(link), _) => ("BUS", format!("has a link, over which this bus is {}", link.virtual_name)),
        (Attributes::BusDestination(alias), ObjectType::AliasDestination) => {
            ("BUSDEST", format!("is an alias of {}", quoted(&alias.target)))
        }
        (_, ObjectType::QueueDestination) => ("BUSDEST", format!("keeps its messages on {}", step.name)),
        _ => ("BUSDEST", "has settings and authority of its own".to_owned()),
    };
    format!("{keyword}({}) {meaning}", quoted(&step.public_name()))
}

impl QueueManager {
    pub(crate) fn trace(&self, address: &str) -> Decision {
        let mut steps = Vec::new();
        let end = self.trace_steps(address, &mut steps);
        Ok(Some(Reply::ok(Answer::Traced(Box::new(Trace { steps, end })))))
    }

    fn trace_steps(&self, address: &str, steps: &mut Vec<String>) -> Result<TraceEnd, Refusal> {
        let mut route = Route::to(QueueAddress::default());
        let followed = self.follow_address(Address::parse(address)?, &mut route);
        steps.extend(route.bus.steps(&self.catalog).map(describe_bus_step));
        steps.extend(route.path.iter().map(|id| self.describe_step(*id)));
        let name = followed?;
        if let Some(unsendable) = route.bus.unsendable.take() {
            let Refusal { reason, why } = unsendable.1;
            return Err(reason.because(format!("{why}. The link treats the message as an exception")));
        }
        let given = match route.destination {
            Destination::Model(_) => return Ok(TraceEnd::Model),
            Destination::Remote { transmission_queue } => transmission_queue,
            Destination::Local(_) | Destination::Topic(_) => ObjectName::BLANK,
        };
        let object = self.open_route(name, route, OpenOptions::OUTPUT)?;
        let Some(id) = object.queue else {
            return self.check_not_inhibited(&object).map(|()| TraceEnd::Topic(object.topic.unwrap_or_default()));
        };
        if object.transmits {
            steps.extend([self.describe_choice(&object, id, given), self.describe_step(id)]);
        }
        if object.bus.link(&self.catalog).is_some() {
            let fate = if object.bus.policy(&self.catalog).sends_properties() {
                "cross the link"
            } else {
                "stay behind, unless RFH2(YES) is set on the way"
            };
            steps.push(format!("The message's properties {fate}"));
        }
        self.check_not_inhibited(&object)?;
        self.check_limits(id, false, 0)?;
        let (name, queue) = (self.catalog[id].definition.name, self.catalog[id].queue());
        Ok(TraceEnd::Queue {
            name,
            remote: object.remote(),
            is_get_inhibited: queue.get_inhibited,
            is_triggered: queue.trigger_enabled && queue.trigger_type != 0 && !queue.initiation_queue.is_blank(),
            readers: self.queues[&id].input_handles,
        })
    }

    fn describe_choice(&self, object: &OpenObject, id: ObjectId, given: ObjectName) -> String {
        let (name, queue_manager) = (self.catalog[id].definition.name, object.resolved.queue_manager);
        let how = match () {
            () if !given.is_blank() => "that XMITQ names",
            () if name == queue_manager => "of the same name",
            () => "that DEFXMITQ names",
        };
        format!("Queue manager {queue_manager} is reached through {name}, the transmission queue {how}")
    }

    fn describe_step(&self, id: ObjectId) -> String {
        let (definition, queue) = (&self.catalog[id].definition, self.catalog[id].queue());
        let meaning = match definition.object_type {
            ObjectType::AliasQueue => format!("is an alias of {}", queue.target),
            ObjectType::ModelQueue => "is a model queue".to_owned(),
            ObjectType::RemoteQueue => {
                let blank = queue.remote_queue_manager.is_blank();
                let place = if blank { self.config.name } else { queue.remote_queue_manager };
                match queue.remote_name.is_blank() {
                    true => format!("is an alias of queue manager {place}"),
                    false => format!("stands for {}@{place}", queue.remote_name),
                }
            }
            _ => format!("holds {} of at most {} messages", self.queues[&id].occupancy(), queue.max_depth),
        };
        let inhibited = if queue.put_inhibited { ", with PUT(DISABLED)" } else { "" };
        format!("{}({}) {meaning}{inhibited}", definition.object_type.keyword(), definition.name)
    }
}

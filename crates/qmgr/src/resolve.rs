//! Name resolution: from the names in an object descriptor to a queue, by IBM's rules.

use model::{Family, ObjectType};
use mqi::call::QueueAddress;
use mqi::{ObjectName, Reason, Refusal};

use crate::bus::Passage;
use crate::catalog::Object;
use crate::{ObjectId, QueueManager};

#[derive(Debug, Clone, Copy)]
pub(crate) enum Destination {
    Local(ObjectId),
    Model(ObjectId),
    /// The topic object that an alias stands for.
    Topic(ObjectName),
    /// A queue on another queue manager, and the transmission queue that its definition names.
    Remote {
        transmission_queue: ObjectName,
    },
}

#[derive(Debug)]
pub(crate) struct Route {
    /// The queue definitions that the name passed through, in order. Each may inhibit puts.
    pub path: Vec<ObjectId>,
    /// The object that the queue name itself named, if it is on this queue manager.
    pub named: Option<ObjectId>,
    pub through_queue_manager_alias: bool,
    pub resolved: QueueAddress,
    pub destination: Destination,
    pub bus: Passage,
}

impl Route {
    pub fn to(address: QueueAddress) -> Route {
        let destination = Destination::Remote { transmission_queue: ObjectName::BLANK };
        Route {
            path: Vec::new(),
            named: None,
            through_queue_manager_alias: false,
            resolved: address,
            destination,
            bus: Passage::default(),
        }
    }
}

impl QueueManager {
    pub(crate) fn is_local_name(&self, queue_manager: ObjectName) -> bool {
        queue_manager.is_blank() || queue_manager == self.config.name
    }

    fn find_queue(&self, name: ObjectName) -> Option<(ObjectId, &Object)> {
        self.catalog.find(Family::Queue, name)
    }

    fn find_remote_definition(&self, name: ObjectName) -> Option<(ObjectId, &model::Queue)> {
        let (id, object) = self.find_queue(name)?;
        (object.definition.object_type == ObjectType::RemoteQueue).then(|| (id, object.queue()))
    }

    pub(crate) fn resolve(&self, address: QueueAddress) -> Result<Route, Refusal> {
        let mut route = Route::to(address);
        self.follow_names_on_bus(&mut route).unwrap_or_else(|| self.follow_queues(&mut route)).map(|()| route)
    }

    /// Takes a route as far as MQ's definitions go. After a refusal, its path has the steps that succeeded.
    pub(crate) fn follow_queues(&self, route: &mut Route) -> Result<(), Refusal> {
        let address = route.resolved;
        if !self.is_local_name(address.queue_manager) {
            route.through_queue_manager_alias = self.follow_queue_manager_alias(route);
            if !self.is_local_name(route.resolved.queue_manager) {
                return Ok(());
            }
        }
        let name = address.queue;
        let (mut id, mut object) = self.find_queue(name).ok_or_else(|| self.unknown_queue(name))?;
        route.named = Some(id);
        route.path.push(id);
        if object.definition.object_type == ObjectType::AliasQueue {
            let target = object.queue().target;
            let unknown = || {
                Reason::UNKNOWN_ALIAS_BASE_Q
                    .because(format!("alias '{name}' has TARGET('{target}'), which is not defined"))
            };
            if object.queue().target_type == mqi::call::object_type::TOPIC {
                self.catalog.find(Family::Topic, target).ok_or_else(unknown)?;
                (route.resolved, route.destination) = (QueueAddress::default(), Destination::Topic(target));
                return Ok(());
            }
            (id, object) = self.find_queue(target).ok_or_else(unknown)?;
            if matches!(object.definition.object_type, ObjectType::AliasQueue | ObjectType::ModelQueue) {
                let why = format!("alias '{name}' has TARGET('{target}'), which must be a local or remote queue");
                return Err(Reason::ALIAS_BASE_Q_TYPE_ERROR.because(why));
            }
            route.path.push(id);
        }
        route.resolved = QueueAddress { queue: object.definition.name, queue_manager: self.config.name };
        match object.definition.object_type {
            ObjectType::ModelQueue if route.through_queue_manager_alias => {
                let why = format!("model queue '{name}' cannot be opened through a queue manager alias");
                return Err(Reason::Q_TYPE_ERROR.because(why));
            }
            ObjectType::ModelQueue => route.destination = Destination::Model(id),
            ObjectType::RemoteQueue => {
                let remote = object.queue();
                route.resolved = QueueAddress { queue: remote.remote_name, queue_manager: remote.remote_queue_manager };
                route.destination = Destination::Remote { transmission_queue: remote.transmission_queue };
                if remote.transmission_queue.is_blank() && !self.is_local_name(remote.remote_queue_manager) {
                    self.follow_queue_manager_alias(route);
                }
            }
            _ => route.destination = Destination::Local(id),
        }
        Ok(())
    }

    /// Returns whether the queue manager's name was an alias.
    fn follow_queue_manager_alias(&self, route: &mut Route) -> bool {
        let found = self.find_remote_definition(route.resolved.queue_manager);
        let Some((id, alias)) = found.filter(|(_, alias)| alias.remote_name.is_blank()) else { return false };
        route.path.push(id);
        route.resolved.queue_manager = alias.remote_queue_manager;
        route.destination = Destination::Remote { transmission_queue: alias.transmission_queue };
        true
    }

    fn unknown_queue(&self, name: ObjectName) -> Refusal {
        // IBM's Java client looks for this queue before every MQPUT1, and is content without it.
        if name == ObjectName::new("SYSTEM.PROTECTION.POLICY.QUEUE") {
            return Reason::UNKNOWN_OBJECT_NAME.because("");
        }
        let upper = ObjectName::from_bytes(&name.padded().to_ascii_uppercase());
        Reason::UNKNOWN_OBJECT_NAME.because(match self.find_queue(upper) {
            Some(_) => format!("queue '{name}' is not defined, but '{upper}' is; names are case sensitive"),
            None => format!("queue '{name}' is not defined; DEFINE QLOCAL('{name}') makes it"),
        })
    }

    /// The transmission queue of a route to another queue manager. `given` is the one that its last definition names.
    pub(crate) fn find_transmission_queue(&self, route: &Route, given: ObjectName) -> Result<ObjectId, Refusal> {
        let QueueAddress { queue, queue_manager } = route.resolved;
        if queue.is_blank() {
            return Err(Reason::REMOTE_Q_NAME_ERROR.because(match route.named {
                Some(_) => "the remote queue definition has no RNAME, so it is a queue manager alias",
                None => "a put to another queue manager needs a queue's name",
            }));
        }
        if self.is_local_name(queue_manager) {
            return Err(Reason::UNKNOWN_REMOTE_Q_MGR
                .because("the remote queue definition's RQMNAME must lead to another queue manager"));
        }
        let default = self.catalog.settings().default_transmission_queue;
        let (name, [unknown, wrong_type, wrong_usage]) = if !given.is_blank() {
            (given, [Reason::UNKNOWN_XMIT_Q, Reason::XMIT_Q_TYPE_ERROR, Reason::XMIT_Q_USAGE_ERROR])
        } else if default.is_blank() || self.find_queue(queue_manager).is_some() {
            // A name that the application gave is no transmission queue's unless a definition says so.
            let wrong_type =
                if route.path.is_empty() { Reason::UNKNOWN_REMOTE_Q_MGR } else { Reason::XMIT_Q_TYPE_ERROR };
            (queue_manager, [Reason::UNKNOWN_REMOTE_Q_MGR, wrong_type, Reason::XMIT_Q_USAGE_ERROR])
        } else {
            (default, [Reason::UNKNOWN_DEF_XMIT_Q, Reason::DEF_XMIT_Q_TYPE_ERROR, Reason::DEF_XMIT_Q_USAGE_ERROR])
        };
        let (reason, problem) = match self.find_queue(name) {
            None => (unknown, format!("is not defined; DEFINE QLOCAL('{name}') USAGE(XMITQ) makes it")),
            Some((_, object)) if object.definition.object_type != ObjectType::LocalQueue => {
                (wrong_type, "is not a local queue".to_owned())
            }
            Some((_, object)) if !object.queue().transmission => (wrong_usage, "lacks USAGE(XMITQ)".to_owned()),
            Some((id, _)) => return Ok(id),
        };
        Err(reason.because(format!(
            "queue manager '{queue_manager}' is reached through transmission queue '{name}', which {problem}"
        )))
    }

    /// Fills in a blank reply-to queue manager, through a reply-to alias if the queue's name is one.
    pub(crate) fn resolve_reply_to(&self, mut reply_to: QueueAddress) -> QueueAddress {
        if reply_to.queue_manager.is_blank()
            && !reply_to.queue.is_blank()
            && let Some((_, alias)) = self.find_remote_definition(reply_to.queue)
            && !alias.remote_name.is_blank()
        {
            reply_to = QueueAddress { queue: alias.remote_name, queue_manager: alias.remote_queue_manager };
        }
        if reply_to.queue_manager.is_blank() {
            reply_to.queue_manager = self.config.name;
        }
        reply_to
    }
}

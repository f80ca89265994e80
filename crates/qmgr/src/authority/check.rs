//! Gathers all that one call or command lacks, so that a refusal can say everything that would allow it.

use model::authority::SELF_PROFILE;
use model::{Authorities, Class, quoted};
use mqi::call::QueueAddress;
use mqi::{ObjectName, OpenOptions, Reason, Refusal};

use crate::resolve::{Destination, Route};
use crate::topic::BASE_TOPIC;
use crate::{Identity, QueueManager};

pub(super) const QUEUE_MANAGER: ObjectName = ObjectName::new(SELF_PROFILE);

/// The authority that each open option needs on its queue.
const OPTIONS: [(OpenOptions, Authorities); 9] = [
    (OpenOptions::ANY_INPUT, Authorities::GET),
    (OpenOptions::BROWSE, Authorities::BROWSE),
    (OpenOptions::OUTPUT, Authorities::PUT),
    (OpenOptions::INQUIRE, Authorities::INQ),
    (OpenOptions::SET, Authorities::SET),
    (OpenOptions::PASS_IDENTITY_CONTEXT, Authorities::PASSID),
    (OpenOptions::PASS_ALL_CONTEXT, Authorities::PASSALL),
    (OpenOptions::SET_IDENTITY_CONTEXT, Authorities::SETID),
    (OpenOptions::SET_ALL_CONTEXT, Authorities::SETALL),
];

pub(super) fn needed_for(options: OpenOptions) -> Authorities {
    OPTIONS.iter().filter(|(option, _)| options.intersects(*option)).map(|(_, authority)| *authority).collect()
}

struct Lack {
    class: Class,
    name: ObjectName,
    missing: Authorities,
}

impl std::fmt::Display for Lack {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Lack { class, name, missing } = *self;
        match class {
            Class::QUEUE_MANAGER => write!(f, "{missing} on the queue manager"),
            Class::TOPIC if name == BASE_TOPIC => write!(f, "{missing} on TOPIC '{name}', which is above every topic"),
            _ => write!(f, "{missing} on {} '{name}'", class.keyword()),
        }
    }
}

#[must_use]
pub(crate) struct Check<'a> {
    core: &'a QueueManager,
    pub identity: &'a Identity,
    lacks: Vec<Lack>,
}

impl QueueManager {
    pub(crate) fn check_of<'a>(&'a self, identity: &'a Identity) -> Check<'a> {
        Check { core: self, identity, lacks: Vec::new() }
    }

    /// Authority on a topic object holds for everything below it in the tree.
    pub(super) fn held_on_topic(&self, identity: &Identity, topic: &str) -> Authorities {
        self.topic_objects_above(topic).map(|name| self.held(identity, Class::TOPIC, name)).collect()
    }
}

impl Check<'_> {
    fn lack(&mut self, class: Class, name: ObjectName, missing: Authorities) {
        match self.lacks.iter_mut().find(|lack| (lack.class, lack.name) == (class, name)) {
            _ if missing.is_empty() || self.identity.is_privileged => {}
            Some(lack) => lack.missing |= missing,
            None => self.lacks.push(Lack { class, name, missing }),
        }
    }

    pub fn need(&mut self, class: Class, name: ObjectName, wanted: Authorities) {
        if !wanted.is_empty() {
            self.lack(class, name, wanted - self.core.held(self.identity, class, name));
        }
    }

    pub fn need_on_queue_manager(&mut self, wanted: Authorities) {
        self.need(Class::QUEUE_MANAGER, QUEUE_MANAGER, wanted);
    }

    pub fn need_to_create(&mut self, class: Class, name: ObjectName) {
        if !self.core.may_create(self.identity, class, name) {
            self.lack(class, ObjectName::new(model::authority::CLASS_PROFILE), Authorities::CRT);
        }
    }

    pub fn need_on_topic(&mut self, topic: &str, wanted: Authorities) {
        let missing = wanted - self.core.held_on_topic(self.identity, topic);
        if !missing.is_empty() {
            self.lack(Class::TOPIC, self.core.topic_objects_above(topic).next().unwrap_or(BASE_TOPIC), missing);
        }
    }

    /// Setting context needs its authority on the queue manager as well as on the object.
    fn need_for_context(&mut self, wanted: Authorities) {
        self.need_on_queue_manager(wanted & (Authorities::SETID | Authorities::SETALL));
    }

    pub fn need_to_publish(&mut self, topic: &str, options: OpenOptions) {
        let wanted = (needed_for(options) & Class::TOPIC.for_calls()) | Authorities::PUB;
        self.need_on_topic(topic, wanted);
        self.need_for_context(wanted);
    }

    /// The check is on the first definition that the name passes through, so an alias needs none on its target. An
    /// error is that of a name that does not resolve.
    pub fn need_to_open(&mut self, address: QueueAddress, options: OpenOptions) -> Result<(), Refusal> {
        self.need_on_route(&self.core.resolve(address)?, options)
    }

    pub(super) fn need_on_route(&mut self, route: &Route, options: OpenOptions) -> Result<(), Refusal> {
        let (core, mut wanted) = (self.core, needed_for(options));
        let is_output = options.contains(OpenOptions::OUTPUT);
        match route.destination {
            Destination::Topic(object) if is_output => self.need_to_publish(&core.resolve_topic(object, "")?, options),
            // Such a message names its own destination and user.
            Destination::Local(queue) | Destination::Model(queue)
                if is_output && core.catalog[queue].queue().transmission =>
            {
                wanted |= Authorities::SETALL;
            }
            _ => {}
        }
        if matches!(route.destination, Destination::Model(_)) {
            wanted |= Authorities::DSP;
        }
        let named = route.named.map(|named| core.catalog[named].definition.name);
        match (route.bus.destination(&core.catalog).or(named), route.destination) {
            (Some(name), _) => self.need(Class::QUEUE, name, wanted),
            (None, Destination::Remote { transmission_queue }) => {
                let queue = core.catalog[core.find_transmission_queue(route, transmission_queue)?].definition.name;
                if !core.held(self.identity, Class::QUEUE, queue).contains(wanted) {
                    self.need(Class::REMOTE_QUEUE_MANAGER, route.resolved.queue_manager, wanted);
                }
            }
            (None, _) => unreachable!("a route that ends here has named its queue"),
        }
        self.need_for_context(wanted);
        Ok(())
    }

    /// A new record hides the user's own less specific one, so it must grant what that did.
    fn remedy(&self, Lack { class, name, missing }: &Lack) -> String {
        let own = self.core.catalog.authority.of_user(self.identity, *class);
        let hidden = own.filter(|profiles| profiles.exactly(*name).is_none());
        let hidden = hidden.filter_map(|profiles| profiles.most_specific(*name)).map(|id| self.core.granted_by(id));
        let kept = if *missing == Authorities::CRT { Authorities::empty() } else { hidden.collect() };
        let profile = match *class {
            Class::QUEUE_MANAGER => String::new(),
            _ => format!(" PROFILE({})", quoted(&name.to_text())),
        };
        let entity = match self.identity.user {
            user if user.is_blank() => "GROUP('nobody')".to_owned(),
            user => format!("PRINCIPAL({})", quoted(&user.to_text())),
        };
        format!("SET AUTHREC{profile} OBJTYPE({}) {entity} AUTHADD({})", class.keyword(), *missing | kept)
    }

    pub fn passes(&self) -> bool {
        self.lacks.is_empty()
    }

    pub fn finish(self) -> Result<(), Refusal> {
        if self.passes() {
            return Ok(());
        }
        let lacks: Vec<_> = self.lacks.iter().map(Lack::to_string).collect();
        let remedies: Vec<_> = self.lacks.iter().map(|lack| self.remedy(lack)).collect();
        let (who, lacks, remedies) = (self.identity.describe(), lacks.join(", and "), remedies.join("; "));
        Err(Reason::NOT_AUTHORIZED.because(format!("{who} lacks {lacks}; to allow it: {remedies}")))
    }
}

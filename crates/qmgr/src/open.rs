//! MQOPEN, and the state of an open handle.

use model::{Family, ObjectType};
use mqi::call::{Answer, ObjectDescriptor, Open, Opened, QueueAddress, QueueDefaults, Reply, object_type};
use mqi::descriptor::{IdentityContext, OriginContext};
use mqi::selector::Selector;
use mqi::{ConnectionId, ObjectName, OpenOptions, Reason, Refusal};

use crate::bus::Passage;
use crate::catalog::{Catalog, Lifetime, definition_type};
use crate::get::Cursor;
use crate::groups::GroupProgress;
use crate::resolve::{Destination, Route};
use crate::{Decision, ObjectId, Position, QueueManager};

/// A `*` in a dynamic queue's name becomes 16 characters, which must fit in 48.
const MAX_DYNAMIC_PREFIX: usize = 32;

#[derive(Debug, Default)]
pub(crate) struct OpenObject {
    pub options: OpenOptions,
    /// The objects that the name passed through, with their generations at the time. The first gives defaults.
    pub path: Vec<(ObjectId, u32)>,
    /// The local queue that puts and gets reach.
    pub queue: Option<ObjectId>,
    /// Whether `queue` is the transmission queue for `resolved`, which is on another queue manager.
    pub transmits: bool,
    /// The topic string that puts publish to.
    pub topic: Option<String>,
    /// What a handle from MQSUB holds.
    pub subscription: Option<ObjectId>,
    pub name: QueueAddress,
    pub resolved: QueueAddress,
    pub bus: Passage,
    pub is_exclusive: bool,
    pub created_queue: bool,
    pub selector: Option<Selector>,
    pub cursor: Option<Cursor>,
    pub locked: Vec<Position>,
    pub groups: GroupProgress,
    /// The queues of a distribution list, or why each could not be opened.
    pub members: Vec<Result<OpenObject, Refusal>>,
    pub saved_context: Option<Box<(IdentityContext, OriginContext)>>,
}

impl OpenObject {
    pub fn require(&self, any_of: OpenOptions, reason: Reason, option: &str) -> Result<(), Refusal> {
        if self.options.intersects(any_of) {
            return Ok(());
        }
        Err(reason.because(format!("'{}' was opened without {option}", self.name.queue)))
    }

    /// Checks that the objects behind the handle are still as it found them.
    pub fn check_current(&self, catalog: &Catalog) -> Result<(), Refusal> {
        let name = &self.name.queue;
        self.bus.check_current(catalog)?;
        self.path.iter().try_for_each(|(id, generation)| match catalog.get(*id) {
            None => Err(Reason::Q_DELETED
                .because(format!("dynamic queue '{}' was deleted while it was open", self.resolved.queue))),
            Some(object) if object.generation != *generation => {
                Err(Reason::OBJECT_CHANGED
                    .because(format!("'{name}' was changed with FORCE; close it and open it again")))
            }
            Some(_) => Ok(()),
        })
    }

    /// The attributes of each queue on the path, which must be current.
    pub fn queues<'a>(&'a self, catalog: &'a Catalog) -> impl Iterator<Item = (&'a ObjectName, &'a model::Queue)> {
        self.path.iter().map(|(id, _)| &catalog[*id]).map(|object| (&object.definition.name, object.queue()))
    }
}

fn check_options(options: OpenOptions) -> Result<(), Refusal> {
    use OpenOptions as O;
    let at_most_one = |group: O| (options & group).bits().count_ones() <= 1;
    let needs = |these: O, any_of: O| !options.intersects(these) || options.intersects(any_of);
    let context = O::PASS_IDENTITY_CONTEXT | O::PASS_ALL_CONTEXT | O::SET_IDENTITY_CONTEXT | O::SET_ALL_CONTEXT;
    let rules = [
        (O::all().contains(options), "some are unknown"),
        (options.intersects(O::ANY_INPUT | O::BROWSE | O::OUTPUT | O::INQUIRE | O::SET), "none asks for any access"),
        (at_most_one(O::ANY_INPUT), "only one MQOO_INPUT_* is allowed"),
        (at_most_one(O::BIND_ON_OPEN | O::BIND_NOT_FIXED | O::BIND_ON_GROUP), "only one MQOO_BIND_* is allowed"),
        (at_most_one(O::READ_AHEAD | O::NO_READ_AHEAD), "read-ahead is both on and off"),
        (needs(O::SAVE_ALL_CONTEXT, O::ANY_INPUT), "MQOO_SAVE_ALL_CONTEXT needs an input option"),
        (needs(context, O::OUTPUT), "passing or setting context needs MQOO_OUTPUT"),
        (needs(O::CO_OP, O::BROWSE), "MQOO_CO_OP needs MQOO_BROWSE"),
    ];
    check_rules(&rules, options.bits())
}

/// Refuses with the first rule that does not hold. Inlined, the table becomes plain tests and is never built.
#[inline(always)]
pub(crate) fn check_rules(rules: &[(bool, &str)], options: u32) -> Result<(), Refusal> {
    #[cold]
    fn refusal(problem: &str, options: u32) -> Refusal {
        Reason::OPTIONS_ERROR.because(format!("options {options:#x}: {problem}"))
    }
    rules.iter().try_for_each(|&(holds, problem)| if holds { Ok(()) } else { Err(refusal(problem, options)) })
}

impl QueueManager {
    pub(crate) fn open(&mut self, id: ConnectionId, Open { object: descriptor, options }: Open) -> Decision {
        check_options(options)?;
        self.check_quiescing(id, options.contains(OpenOptions::FAIL_IF_QUIESCING))?;
        self.check_room_for_handles(id, 1)?;
        let selector =
            Some(descriptor.selector.trim()).filter(|text| !text.is_empty()).map(Selector::parse).transpose()?;
        if selector.is_some() && !options.intersects(OpenOptions::ANY_INPUT | OpenOptions::BROWSE) {
            return Err(Reason::SELECTOR_INVALID_FOR_TYPE.because("a selector needs an open for input or browsing"));
        }
        if !descriptor.destinations.is_empty() {
            return self.open_list(id, &descriptor, options);
        }
        let checked_user = self.authorize_open(id, &descriptor, options)?;
        let mut object = match descriptor.object_type {
            object_type::QUEUE => self.open_queue(&descriptor, options)?,
            object_type::TOPIC => self.open_topic(&descriptor, options)?,
            _ => self.open_for_inquiry(&descriptor, options)?,
        };
        if let (Some(queue), Some(user)) = (object.queue.filter(|_| object.created_queue), checked_user) {
            self.grant_to_creator(queue, user);
        }
        object.selector = selector;
        self.count_handle(&object);
        let first_reader_of = object
            .queue
            .filter(|queue| options.intersects(OpenOptions::ANY_INPUT) && self.queues[queue].input_handles == 1);

        let opened = Opened {
            dynamic_queue: object.created_queue.then_some(object.resolved.queue),
            resolved: self.resolved_names(&object, options.contains(OpenOptions::RESOLVE_LOCAL_Q)),
            is_remote: object.transmits,
            topic: object.topic.clone(),
            defaults: self.defaults_of(&object),
            handle: self.connection_mut(id).add_handle(object),
        };
        self.reply_when_durable(id, Reply::ok(Answer::Opened(Box::new(opened))));
        first_reader_of.into_iter().for_each(|queue| self.trigger_all_served_by(queue));
        Ok(None)
    }

    pub(crate) fn defaults_of(&self, object: &OpenObject) -> Option<QueueDefaults> {
        let first = object.path.first().and_then(|(first, _)| self.catalog[*first].definition.as_queue());
        let of_queue = first.map(|queue| QueueDefaults {
            persistence: queue.default_persistent.into(),
            put_response: queue.default_put_response,
            read_ahead: queue.default_read_ahead,
            property_control: queue.property_control,
        });
        of_queue.or_else(|| object.topic.as_deref().map(|topic| self.topic_defaults(topic)))
    }

    pub(crate) fn check_room_for_handles(&self, id: ConnectionId, count: usize) -> Result<(), Refusal> {
        let limit = self.catalog.settings().max_handles;
        if self.connections[&id].handle_count + count > limit as usize {
            let why = format!(
                "the connection has reached MAXHANDS({limit}); close some objects, or raise it with ALTER QMGR"
            );
            return Err(Reason::HANDLE_NOT_AVAILABLE.because(why));
        }
        Ok(())
    }

    fn open_for_inquiry(&self, descriptor: &ObjectDescriptor, options: OpenOptions) -> Result<OpenObject, Refusal> {
        let family = match descriptor.object_type {
            object_type::QUEUE_MANAGER => Family::QueueManager,
            object_type::PROCESS => Family::Process,
            object_type::NAMELIST => Family::Namelist,

            other => return Err(Reason::OBJECT_TYPE_ERROR.because(format!("object type {other} cannot be opened"))),
        };
        let noun = family.noun();
        if options.intersects(OpenOptions::ANY_INPUT | OpenOptions::BROWSE | OpenOptions::OUTPUT | OpenOptions::SET) {
            return Err(Reason::OPTION_NOT_VALID_FOR_TYPE.because(format!("a {noun} can be opened only for inquiry")));
        }
        if !self.is_local_name(descriptor.queue_manager) {
            let why = format!("a {noun} of queue manager '{}' cannot be opened from here", descriptor.queue_manager);
            return Err(Reason::UNKNOWN_OBJECT_Q_MGR.because(why));
        }
        let name = if family == Family::QueueManager && descriptor.name.is_blank() {
            self.config.name
        } else {
            descriptor.name
        };
        let unknown = || Reason::UNKNOWN_OBJECT_NAME.because(format!("{noun} '{name}' is not defined"));
        let (id, object) = self.catalog.find(family, name).ok_or_else(unknown)?;
        let name = QueueAddress { queue: name, queue_manager: descriptor.queue_manager };
        Ok(OpenObject { options, path: vec![(id, object.generation)], name, ..OpenObject::default() })
    }

    fn open_queue(&mut self, descriptor: &ObjectDescriptor, options: OpenOptions) -> Result<OpenObject, Refusal> {
        let (name, mut route) = self.resolve_object(descriptor)?;
        let Destination::Model(model) = route.destination else { return self.open_route(name, route, options) };
        self.check_route_allows(&route, options)?;
        let queue = self.create_dynamic_queue(model, descriptor.dynamic_name)?;
        route.path = vec![queue];
        route.destination = Destination::Local(queue);
        route.resolved.queue = self.catalog[queue].definition.name;
        Ok(OpenObject { created_queue: true, ..self.open_route(route.resolved, route, options)? })
    }

    fn check_route_allows(&self, route: &Route, options: OpenOptions) -> Result<(), Refusal> {
        let is_remote = matches!(route.destination, Destination::Remote { .. });
        let mut forbidden = OpenOptions::empty();
        forbidden.set(OpenOptions::ANY_INPUT | OpenOptions::BROWSE, is_remote || route.through_queue_manager_alias);
        forbidden
            .set(OpenOptions::INQUIRE | OpenOptions::SET, route.named.is_none() || route.through_queue_manager_alias);
        if options.intersects(forbidden) {
            let QueueAddress { queue, queue_manager } = route.resolved;
            let why = format!("'{queue}' at '{queue_manager}' is addressed as a remote queue, which takes only puts");
            return Err(Reason::OPTION_NOT_VALID_FOR_TYPE.because(why));
        }
        Ok(())
    }

    /// Decides an open without changing anything. MQPUT1 and the queue manager's own puts use it too.
    pub(crate) fn open_route(
        &self,
        name: QueueAddress,
        mut route: Route,
        options: OpenOptions,
    ) -> Result<OpenObject, Refusal> {
        self.check_route_allows(&route, options)?;
        let mut topic = None;
        let queue = match route.destination {
            Destination::Topic(_) if options.intersects(OpenOptions::ANY_INPUT | OpenOptions::BROWSE) => {
                return Err(Reason::OPTION_NOT_VALID_FOR_TYPE
                    .because(format!("'{}' is an alias of a topic; MQSUB reads from one", name.queue)));
            }
            Destination::Topic(object) => {
                topic = Some(self.resolve_topic(object, "")?);
                None
            }
            Destination::Local(queue) => Some(queue),
            Destination::Model(_) => {
                return Err(Reason::Q_TYPE_ERROR.because(format!("'{}' is a model queue", name.queue)));
            }
            Destination::Remote { transmission_queue } if options.contains(OpenOptions::OUTPUT) => {
                let queue = self.find_transmission_queue(&route, transmission_queue)?;
                route.path.push(queue);
                self.note_link(&mut route, queue);
                Some(queue)
            }
            Destination::Remote { .. } => None,
        };
        let is_exclusive = match queue {
            Some(queue) if options.intersects(OpenOptions::ANY_INPUT) => self.check_sharing(queue, options)?,
            _ => false,
        };
        let path = route.path.iter().map(|id| (*id, self.catalog[*id].generation)).collect();
        Ok(OpenObject {
            options,
            path,
            queue,
            transmits: queue.is_some() && matches!(route.destination, Destination::Remote { .. }),
            topic,
            name,
            resolved: route.resolved,
            bus: route.bus,
            is_exclusive,
            ..OpenObject::default()
        })
    }

    /// Returns whether the new input handle is exclusive.
    fn check_sharing(&self, id: ObjectId, options: OpenOptions) -> Result<bool, Refusal> {
        let (object, queue) = (&self.catalog[id], &self.queues[&id]);
        let exclusive_by_default = object.queue().default_input == OpenOptions::INPUT_EXCLUSIVE.bits() as i32;
        let is_exclusive = !object.queue().shareable
            || options.contains(OpenOptions::INPUT_EXCLUSIVE)
            || (options.contains(OpenOptions::INPUT_AS_Q_DEF) && exclusive_by_default);
        if queue.is_exclusive || (is_exclusive && queue.input_handles > 0) {
            let holder = self.describe_holder(id, OpenOptions::ANY_INPUT);
            let why = format!(
                "queue '{}' is open for input by {holder}, and one of the two is exclusive",
                object.definition.name
            );
            return Err(Reason::OBJECT_IN_USE.because(why));
        }
        Ok(is_exclusive)
    }

    /// Names a connection that has the object open with any of `options`.
    pub(crate) fn describe_holder(&self, id: ObjectId, options: OpenOptions) -> String {
        let holds = |open: &OpenObject| {
            (options.is_all() || open.options.intersects(options)) && open.path.iter().any(|(object, _)| *object == id)
        };
        let holder = self.connections.values().find(|connection| connection.handles.values().any(holds));
        holder.map_or_else(|| "a unit of work".to_owned(), |connection| connection.describe())
    }

    pub(crate) fn count_handle(&mut self, object: &OpenObject) {
        object.members.iter().flatten().for_each(|member| self.count_handle(member));
        for (id, _) in &object.path {
            self.catalog.get_mut(*id).expect("the path was just resolved").open_handles += 1;
        }
        let Some(queue) = object.queue.map(|queue| self.queue_mut(queue)) else { return };
        queue.input_handles += u32::from(object.options.intersects(OpenOptions::ANY_INPUT));
        queue.output_handles += u32::from(object.options.contains(OpenOptions::OUTPUT));
        queue.is_exclusive |= object.is_exclusive;
        if object.options.contains(OpenOptions::CO_OP) {
            queue.claims.add_co_op_handle();
        }
    }

    fn create_dynamic_queue(&mut self, model: ObjectId, pattern: ObjectName) -> Result<ObjectId, Refusal> {
        let invalid = |problem: String| {
            Reason::DYNAMIC_Q_NAME_ERROR.because(format!("dynamic queue name '{pattern}': {problem}"))
        };
        let text = pattern.to_text();
        let text = match text.strip_suffix('*') {
            Some(prefix) if prefix.len() > MAX_DYNAMIC_PREFIX => {
                return Err(invalid(format!("at most {MAX_DYNAMIC_PREFIX} characters may come before the asterisk")));
            }
            Some(prefix) => format!("{prefix}{:016X}", self.next_count()),
            None => text,
        };
        let name = ObjectName::parse_name(&text).map_err(|error| invalid(error.to_string()))?;
        if [Family::Queue, Family::BusDestination].iter().any(|family| self.catalog.find(*family, name).is_some()) {
            let why = format!("queue '{name}' exists; end the dynamic queue name with * to get a new one");
            return Err(Reason::OBJECT_ALREADY_EXISTS.because(why));
        }
        let mut definition = model::Definition::new(ObjectType::LocalQueue, name, self.now.wall);
        definition.attributes = self.catalog[model].definition.attributes.clone();
        let is_temporary = self.catalog[model].queue().definition_type == definition_type::TEMPORARY_DYNAMIC;
        Ok(self.create_object_with(definition, if is_temporary { Lifetime::Transient } else { Lifetime::Stored }))
    }
}

//! DISPLAY, of definitions and of status.
//!
//! A display walks a few objects at each timer input, so its length never delays applications. It is therefore no
//! snapshot: it shows each row as it was when the walk reached it.

mod channels;
mod connections;
mod rows;

use std::collections::{BTreeMap, VecDeque};
use std::ops::Bound;

use model::{
    Attribute, Attributes, Displayed, Done, Failure, FailureKind, Family, NamePattern, ObjectType, Query, Response,
    Target, Value, authority,
};
use mqi::{ChannelName, ConnectionId, Id, Timestamp};

use crate::authority::Viewer;
use crate::catalog::Listed;
use crate::topic::TopicPattern;
use crate::{AdminTicket, Map, ObjectId, QueueManager};

/// How many objects and rows one step handles. A row of every attribute costs as much as several calls.
const STEP_BUDGET: usize = 128;
pub(crate) const SECRET: &str = "********";

/// How often something has happened since the start, and when it last did.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Activity {
    count: u64,
    last: Timestamp,
}

impl Activity {
    pub fn note(&mut self, now: Timestamp) {
        (self.count, self.last) = (self.count + 1, now);
    }

    pub fn plus(self, other: Activity) -> Activity {
        Activity { count: self.count + other.count, last: self.last.max(other.last) }
    }

    /// Wraps, as IBM's counters do.
    fn shown_count(self) -> i32 {
        (self.count % 1_000_000_000) as i32
    }

    /// Blank if it never happened.
    fn date_and_time(self) -> (String, String) {
        if self.count == 0 { Default::default() } else { (self.last.date(), self.last.time()) }
    }
}

/// One part of a display, with the last thing that it looked at.
#[derive(Debug)]
enum Walk {
    Objects(Family, Option<Listed>),
    Connections(std::vec::IntoIter<ConnectionId>),
    Instances(Option<(ChannelName, u64)>),
    Retained(Option<String>),
    Topics,
}

#[derive(Debug)]
pub(crate) struct Display {
    ticket: AdminTicket,
    query: Query,
    walks: VecDeque<Walk>,
    rows: Vec<Displayed>,
    viewer: Option<Viewer>,
    /// How many of the rows the viewer has been checked for.
    checked_rows: usize,
    /// The connection that has each subscription open.
    holders: Map<ObjectId, Id>,
    topic_pattern: Option<TopicPattern>,
    /// The topics still to be shown, each with the connections that publish to it.
    topics: BTreeMap<String, Vec<Id>>,
}

pub(crate) type Displays = VecDeque<Display>;

impl Display {
    fn wants(&self, object_type: ObjectType) -> bool {
        self.query.object_type.is_none_or(|wanted| wanted == object_type)
    }

    /// What every name that matches starts with.
    fn prefix(&self) -> &str {
        match &self.query.pattern {
            _ if self.query.family == Family::TopicStatus => "",
            NamePattern::Exact(Target::Name(prefix)) | NamePattern::Prefix(prefix) => prefix,
            _ => "",
        }
    }

    fn matches(&self, name: &str) -> bool {
        match &self.query.pattern {
            NamePattern::Exact(target) => matches!(target, Target::Name(exact) if exact == name),
            NamePattern::Prefix(prefix) => name.starts_with(prefix),
            NamePattern::Covering(covered) => authority::covers(self.query.family, name, covered),
            NamePattern::RunCheck(_) | NamePattern::Contributing(_) => false,
        }
    }

    fn passes(&self, value: impl Fn(&Attribute) -> Option<Value>) -> bool {
        self.query.filters.iter().all(|filter| value(filter.attribute).is_some_and(|found| filter.accepts(&found)))
    }

    fn push(&mut self, object_type: ObjectType, value: impl Fn(&Attribute) -> Option<Value>) {
        let applicable = self.query.attributes.iter().filter(|attribute| attribute.applies_to(object_type));
        let mut values = Vec::with_capacity(self.query.attributes.len());
        values.extend(applicable.filter_map(|attribute| Some((*attribute, value(attribute)?))));
        self.rows.push(Displayed { object_type, values });
    }

    fn offer(&mut self, object_type: ObjectType, row: &Attributes) {
        if self.wants(object_type) && self.passes(|attribute| row.get(attribute.id)) {
            self.push(object_type, |attribute| row.get(attribute.id).filter(|_| channels::belongs(row, attribute)));
        }
    }

    fn note_topic(&mut self, topic: &str) -> Option<&mut Vec<Id>> {
        let matches = self.topic_pattern.as_ref().is_some_and(|pattern| pattern.matches(topic));
        matches.then(|| self.topics.entry(topic.to_owned()).or_default())
    }

    fn finish(self) -> Response {
        if !self.rows.is_empty() {
            return Ok(Done::Displayed(self.rows));
        }
        let Query { family, object_type, pattern, filters, .. } = self.query;
        let (name, wildcard) = match pattern {
            NamePattern::Exact(name) => (name, ""),
            NamePattern::Prefix(name) => (Target::Name(name), "*"),
            NamePattern::Covering(name) | NamePattern::Contributing(name) => (Target::Name(name), ""),
            NamePattern::RunCheck(probe) => (Target::Name(probe.channel), ""),
        };
        let kind = object_type.filter(|_| !family.is_status()).map_or(family.noun(), ObjectType::keyword);
        let conditions = if filters.is_empty() { "" } else { " and the conditions" };
        let name = format!("{name}{wildcard}");
        Err(Failure::new(FailureKind::NotFound, family, &name, format!("no {kind} matches '{name}'{conditions}")))
    }
}

impl QueueManager {
    pub(crate) fn begin_display(&mut self, ticket: AdminTicket, query: Query) {
        if let NamePattern::RunCheck(probe) = &query.pattern {
            return self.respond(ticket, self.run_check(probe, &query.attributes));
        }
        let (walks, rows, holders, topics) = Default::default();
        let viewer = self.viewer_of(&query);
        let mut display =
            Display { ticket, query, walks, rows, viewer, checked_rows: 0, holders, topic_pattern: None, topics };
        match self.plan(&mut display) {
            Ok(walks) => display.walks = walks.into(),
            Err(failure) => return self.respond(ticket, Err(failure)),
        }
        self.step(display);
    }

    pub(crate) fn continue_display(&mut self) {
        if let Some(display) = self.admin.displays.pop_front() {
            self.step(display);
        }
    }

    fn all_connections(&self) -> Walk {
        let mut ids: Vec<_> = self.connections.keys().copied().collect();
        ids.sort_unstable();
        Walk::Connections(ids.into_iter())
    }

    /// Adds the rows that need no walk.
    fn plan(&self, display: &mut Display) -> Result<Vec<Walk>, Failure> {
        let family = display.query.family;
        let objects = |family| Walk::Objects(family, None);
        Ok(match (family, display.query.pattern.clone()) {
            (Family::QueueManager, _) => {
                self.show_object(display, self.catalog.queue_manager_id());
                Vec::new()
            }
            (Family::QueueManagerStatus, _) => {
                display.offer(ObjectType::QueueManagerStatus, &self.queue_manager_status());
                Vec::new()
            }
            (Family::EntityAuthority, _) => {
                if let Some(row) = self.entity_authority(&display.query) {
                    display.push(ObjectType::EntityAuthority, |attribute| row.get(attribute.id));
                }
                Vec::new()
            }
            (Family::AuthorityRecord, NamePattern::Contributing(name)) => {
                let records = self.contributing_records(&display.query, &name);
                // They picked the entity, and its groups' records are shown too.
                display.query.filters.retain(|filter| !["ENTITY", "ENTTYPE"].contains(&filter.attribute.mqsc));
                records.into_iter().for_each(|id| self.show_object(display, id));
                Vec::new()
            }
            (Family::ListenerStatus | Family::ServiceStatus, _) => {
                self.show_programs(display);
                Vec::new()
            }
            (Family::Subscription | Family::SubscriptionStatus, NamePattern::Exact(Target::SubscriptionId(id))) => {
                if let Some((id, _)) = self.catalog.find(Family::Subscription, mqi::ObjectName::new(&id.to_string())) {
                    let holds = |connection: &&crate::connection::Connection| {
                        connection.handles.values().any(|open| open.subscription == Some(id))
                    };
                    display.holders.extend(
                        self.connections.values().map(AsRef::as_ref).find(holds).map(|holder| (id, holder.public_id)),
                    );
                    self.show_object(display, id);
                }
                Vec::new()
            }
            (Family::ConnectionStatus, NamePattern::Exact(Target::Connection(id))) => {
                vec![Walk::Connections(Vec::from_iter(self.find_connection(id)).into_iter())]
            }
            (Family::ConnectionStatus, _) => vec![self.all_connections()],
            (Family::QueueStatus, _) => {
                let queues = display.wants(ObjectType::QueueStatus).then(|| objects(Family::Queue));
                queues
                    .into_iter()
                    .chain(display.wants(ObjectType::QueueHandleStatus).then(|| self.all_connections()))
                    .collect()
            }
            (Family::ChannelStatus, _) => vec![Walk::Instances(None), objects(Family::Channel)],
            (Family::SubscriptionStatus, _) => vec![self.all_connections(), objects(Family::Subscription)],
            (Family::TopicStatus, pattern) => {
                let invalid = |why| Failure::new(FailureKind::InvalidValue, family, "", why);
                let NamePattern::Exact(Target::Name(text)) = pattern else {
                    return Err(invalid("a topic string's wildcards are # and +".to_owned()));
                };
                display.topic_pattern = Some(TopicPattern::new(&text).map_err(|refusal| invalid(refusal.why))?);
                let named = [Family::Topic, Family::Subscription].map(objects);
                named.into_iter().chain([self.all_connections(), Walk::Retained(None), Walk::Topics]).collect()
            }
            _ => vec![objects(family)],
        })
    }

    fn step(&mut self, mut display: Display) {
        let (mut visits, earlier_rows) = (0, display.rows.len());
        while let Some(mut walk) = display.walks.pop_front() {
            if let Some(cost) = self.visit_next(&mut display, &mut walk) {
                display.walks.push_front(walk);
                visits += cost;
            }
            if visits.max(display.rows.len() - earlier_rows) >= STEP_BUDGET {
                self.hide_rows(&mut display);
                return self.admin.displays.push_back(display);
            }
        }
        self.hide_rows(&mut display);
        match display.viewer.take().filter(|_| display.rows.is_empty()) {
            Some(Viewer { requester, command, refusal: Some(refusal) }) => {
                self.refuse_command(display.ticket, &requester, command, refusal);
            }
            _ => self.respond(display.ticket, display.finish()),
        }
    }

    /// Every row passes through here, so no kind of display can skip the check.
    fn hide_rows(&self, display: &mut Display) {
        let Some(viewer) = &mut display.viewer else { return };
        let new_rows = display.rows.split_off(display.checked_rows);
        display.rows.extend(new_rows.into_iter().filter(|row| self.may_see(viewer, row)));
        display.checked_rows = display.rows.len();
    }

    /// Returns the cost of the visit, or nothing at the end of the walk.
    fn visit_next(&self, display: &mut Display, walk: &mut Walk) -> Option<usize> {
        match walk {
            Walk::Objects(family, last) => {
                let next = self.catalog.next_listed(*family, display.prefix(), last.take())?;
                let (_, name, id) = last.insert(next);
                if display.query.family == Family::TopicStatus || display.matches(name) {
                    self.show_object(display, *id);
                } else if matches!(display.query.pattern, NamePattern::Exact(_)) {
                    return None;
                }
            }
            Walk::Connections(ids) => {
                let Some(connection) = self.connections.get(&ids.next()?) else { return Some(1) };
                self.show_connection(display, connection);
                return Some(1 + connection.handles.len());
            }
            Walk::Instances(last) => {
                let after = last.map_or(Bound::Unbounded, Bound::Excluded);
                let (key, instance) = self.admin.instances.range((after, Bound::Unbounded)).next()?;
                let (name, door) = last.insert(*key);
                if display.matches(&name.to_text()) {
                    display.offer(ObjectType::ChannelStatus, &self.instance_status(*name, *door, instance));
                }
            }
            Walk::Retained(last) => drop(display.note_topic(last.insert(self.next_retained(last.as_deref())?))),
            Walk::Topics => {
                let (topic, publishers) = display.topics.pop_first()?;
                self.show_topic(display, &topic, &publishers);
            }
        }
        Some(1)
    }

    fn show_object(&self, display: &mut Display, id: ObjectId) {
        let definition = &self.catalog[id].definition;
        if display.query.family.is_status() {
            return self.show_status_of(display, id);
        }
        let as_defined = definition.as_subscription().filter(|_| display.query.as_defined);
        let value = |attribute: &Attribute| {
            attribute.applies_to(definition.object_type).then(|| {
                match (self.attribute_value(id, attribute), as_defined) {
                    (Value::Text(text), _) if attribute.is_secret && !text.is_empty() => Value::Text(SECRET.to_owned()),
                    (_, Some(given)) if attribute.mqsc == "TOPICSTR" => Value::Text(given.given_topic_string.clone()),
                    (value, _) => value,
                }
            })
        };
        if display.wants(definition.object_type) && display.passes(value) {
            display.push(definition.object_type, value);
        }
    }
}

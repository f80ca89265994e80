//! Listeners and services. The core decides and keeps their status; its host opens the ports and runs the programs.

use std::collections::BTreeMap;

use model::{Attributes, Definition, Done, Failure, FailureKind, Family, Value};
use mqi::{ChannelName, ObjectName, Timestamp};

use super::Subject;
use crate::{AdminTicket, QueueManager};

/// `MQSVC_STATUS_*`
const STARTING: i32 = 1;
const RUNNING: i32 = 2;
const STOPPING: i32 = 3;

/// Something that only the host can do.
#[derive(Debug)]
pub enum Order {
    /// Answered by [`Report::Started`].
    Start(Task),
    /// Answered by [`Report::Stopped`].
    Stop(Task),
    /// Answered by [`Report::PortOpened`].
    OpenPort(crate::Port),
    /// Closes an AMQP channel's port.
    ClosePort(ChannelName),
    /// Closes the socket, whose connections are then reported lost.
    CloseDoor(u64),
    /// Reads the key repository again. Answered by [`crate::TlsReport::KeysRead`].
    ReadKeys(AdminTicket),
    /// Answered by an agent on the new socket, or by [`Report::Unreachable`].
    Dial(crate::Dial),
    /// Answered by [`crate::Input::Finding`].
    Ask(mqi::ConnectionId, Box<crate::Question>),
    /// The socket with this peer's address has been admitted.
    Welcome(String),
    /// Forgets the passwords that were found right.
    RefreshSecurity,
}

#[derive(Debug)]
pub struct Task {
    pub ticket: AdminTicket,
    /// A listener's or a service's.
    pub definition: Box<Definition>,
}

/// Where a listener or a service runs.
#[derive(Debug, Clone, Default)]
pub struct Place {
    pub process_id: u32,
    pub address: Option<std::net::SocketAddr>,
}

/// An error is the cause and the remedy.
#[derive(Debug)]
pub enum Report {
    Started(Task, Result<Place, String>),
    Stopped(Task, Result<(), String>),
    /// It is no longer running, whether or not it was stopped.
    Ended(Family, ObjectName),
    /// With the address that it has.
    PortOpened(crate::Port, Result<String, String>),
    /// The host has opened this address for an AMQP channel, unasked.
    PortGiven(ChannelName, String),
    Tls(crate::TlsReport),
    Unreachable(crate::Dial, mqi::agent::Fault),
    /// The start-up scripts have run, so channels may start.
    Serving,
}

#[derive(Debug)]
pub(crate) struct Program {
    /// As it was at the start.
    definition: Definition,
    state: i32,
    started: Timestamp,
    place: Place,
}

pub(crate) type Programs = BTreeMap<(Family, ObjectName), Program>;

impl Program {
    /// A row of `family`, which is LSSTATUS or SVSTATUS.
    pub fn status(&self, family: Family) -> Attributes {
        let (name, Place { process_id, address }) = (self.definition.name, &self.place);
        let own = [
            ("LISTENER", Value::Text(name.to_text())),
            ("SERVICE", Value::Text(name.to_text())),
            ("STATUS", Value::Integer(self.state)),
            ("PID", Value::Integer(*process_id as i32)),
            ("STARTDA", Value::Text(self.started.date())),
            ("STARTTI", Value::Text(self.started.time())),
        ];
        let bound = address.iter().flat_map(|address| {
            [("IPADDR", Value::Text(address.ip().to_string())), ("PORT", Value::Integer(address.port().into()))]
        });
        let defined = self.definition.stored_values().map(|(attribute, value)| (attribute.mqsc, value));
        let mut row = Attributes::new(family);
        for (keyword, value) in defined.chain(own).chain(bound) {
            if let Some(attribute) = family.attribute_called(keyword) {
                assert!(row.set(attribute.id, value), "a status has the type of its attribute");
            }
        }
        row
    }
}

fn key(definition: &Definition) -> (Family, ObjectName) {
    (definition.family(), definition.name)
}

/// A service of SERVTYPE(COMMAND) has no status, and may be started and stopped at any time.
fn is_watched(definition: &Definition) -> bool {
    definition.as_service().is_none_or(|service| service.is_server)
}

impl QueueManager {
    pub(super) fn is_running(&self, definition: &Definition) -> bool {
        let has_port = || self.admin.ports.address_of(ChannelName::from_bytes(definition.name.padded())).is_some();
        self.admin.programs.contains_key(&key(definition))
            || (definition.object_type == model::ObjectType::AmqpChannel && has_port())
    }

    fn program_task(&self, ticket: AdminTicket, subject: &Subject) -> Result<Task, Failure> {
        if !matches!(subject.family, Family::Listener | Family::Service) {
            return Err(subject.fail(FailureKind::WrongType, format!("{subject} cannot be started or stopped")));
        }
        Ok(Task { ticket, definition: Box::new(self.catalog[self.find_object(subject, None)?].definition.clone()) })
    }

    pub(super) fn start_program(&mut self, ticket: AdminTicket, subject: &Subject) -> Result<(), Failure> {
        let task = self.program_task(ticket, subject)?;
        if self.is_running(&task.definition) {
            return Err(subject.fail(FailureKind::AlreadyStarted, format!("{subject} is already running")));
        }
        if is_watched(&task.definition) {
            let definition = Definition::clone(&task.definition);
            let program = Program { definition, state: STARTING, started: self.now.wall, place: Place::default() };
            self.admin.programs.insert(key(&task.definition), program);
        }
        self.effects.orders.push(Order::Start(task));
        Ok(())
    }

    pub(super) fn stop_program(&mut self, ticket: AdminTicket, subject: &Subject) -> Result<(), Failure> {
        let task = self.program_task(ticket, subject)?;
        match self.admin.programs.get_mut(&key(&task.definition)) {
            Some(program) => program.state = STOPPING,
            None if is_watched(&task.definition) => {
                return Err(subject.fail(FailureKind::NotStarted, format!("{subject} is not running")));
            }
            None => {}
        }
        self.effects.orders.push(Order::Stop(task));
        Ok(())
    }

    pub(crate) fn host_reported(&mut self, report: Report) {
        let (task, done, outcome): (_, fn(Family) -> Done, _) = match report {
            Report::Ended(family, name) => return drop(self.admin.programs.remove(&(family, name))),
            Report::PortOpened(port, outcome) => return self.port_opened(port, outcome),
            Report::PortGiven(channel, address) => return self.port_given(channel, address),
            Report::Tls(report) => return self.tls_reported(report),
            Report::Unreachable(dial, fault) => return self.dial_failed(&dial, fault),
            Report::Serving => return self.restart_channels(),
            Report::Started(task, Ok(place)) => {
                self.admin
                    .programs
                    .entry(key(&task.definition))
                    .and_modify(|program| (program.state, program.place) = (RUNNING, place));
                (task, Done::Started, Ok(()))
            }
            Report::Started(task, Err(why)) => {
                self.admin.programs.remove(&key(&task.definition));
                (task, Done::Started, Err(why))
            }
            Report::Stopped(task, outcome) => {
                if outcome.is_err() {
                    self.admin.programs.entry(key(&task.definition)).and_modify(|program| program.state = RUNNING);
                }
                (task, Done::Stopped, outcome)
            }
        };
        let subject = Subject::of(&task.definition);
        let failed = |why| subject.fail(FailureKind::CannotStart, format!("{subject}: {why}"));
        self.respond(task.ticket, outcome.map(|()| done(subject.family)).map_err(failed));
    }
}

//! Executes administrative commands. Every language that administrators speak ends here.

mod bus;
mod channel_rules;
mod channels;
mod configuration_events;
mod defaults;
mod definitions;
mod escalation;
mod objects;
mod permission;
mod programs;
mod records;
mod topics;

use model::{Command, Definition, Done, Failure, FailureKind, Family, ObjectType, Refresh, Response, Target};
use mqi::{ChannelName, ObjectName, Timestamp};

pub(crate) use self::channels::{Instance, host_of};
pub use self::programs::{Order, Place, Report, Task};
use crate::journal::Settlement;
use crate::{AdminTicket, ObjectId, QueueManager, status};

/// What administration keeps in memory beside the catalog.
#[derive(Debug, Default)]
pub(crate) struct State {
    pub started: Timestamp,
    pub instances: channels::Instances,
    pub programs: programs::Programs,
    pub ports: crate::amqp::Ports,
    pub displays: status::Displays,
}

/// The object that a command is about.
struct Subject {
    family: Family,
    target: Target,
}

impl Subject {
    fn named(family: Family, name: impl Into<String>) -> Subject {
        Subject { family, target: Target::Name(name.into()) }
    }

    fn of(definition: &Definition) -> Subject {
        Subject::named(definition.family(), definition.public_name())
    }

    fn fail(&self, kind: FailureKind, why: impl Into<String>) -> Failure {
        Failure::new(kind, self.family, self.target.to_string(), why)
    }

    fn already_exists(&self) -> Failure {
        self.fail(FailureKind::AlreadyExists, format!("{self} exists; add REPLACE to define it again"))
    }

    fn check_name(&self) -> Result<(), Failure> {
        let Target::Name(name) = &self.target else { return Ok(()) };
        self.family.check_name(name).map_err(|error| self.fail(FailureKind::InvalidValue, error.to_string()))
    }
}

impl std::fmt::Display for Subject {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} '{}'", self.family.noun(), self.target)
    }
}

fn unimplemented(what: &str) -> Failure {
    Failure::new(FailureKind::NotSupported, Family::QueueManager, "", format!("{what} is not implemented"))
}

/// IGNSTATE(YES): a command succeeds if things are already as it would leave them.
fn unless_settled(failure: Failure, ignores_state: bool, settled: FailureKind, done: Done) -> Response {
    if ignores_state && failure.kind == settled { Ok(done) } else { Err(failure) }
}

impl QueueManager {
    pub(crate) fn administer(&mut self, ticket: AdminTicket, command: Command) {
        let watched = self.watch_command(&command);
        if let Some(response) = self.execute(ticket, command).transpose() {
            self.report_change(watched.filter(|_| response.is_ok()), None);
            self.respond(ticket, response);
        }
    }

    pub(crate) fn respond(&mut self, ticket: AdminTicket, response: Response) {
        self.end_group();
        // Even a DISPLAY waits, so that nobody is shown a definition that a crash could undo.
        self.settle_after(self.journal.appended_index(), Settlement::Respond(ticket, response));
    }

    /// Returns nothing if the response comes later.
    fn execute(&mut self, ticket: AdminTicket, command: Command) -> Result<Option<Done>, Failure> {
        let response = match command {
            Command::Define { object_type, name, like, replace, force, patch } => {
                Subject::named(object_type.family(), &name).check_name()?;
                if object_type == ObjectType::Subscription {
                    self.define_subscription(name, like, replace, patch)
                } else if object_type.family().is_of_bus() {
                    self.define_on_bus(object_type, &name, like, replace, patch)
                } else {
                    self.define(self.compose(object_type, &name, like, patch)?, replace, force)
                }
            }
            Command::Alter { object_type, target, force, patch } => self.alter(object_type, target, force, patch),
            Command::Delete { family, object_type, target, purge, keeps_authority, ignores_state } => {
                self.delete(&Subject { family, target }, object_type, purge, keeps_authority).or_else(|failure| {
                    unless_settled(failure, ignores_state, FailureKind::NotFound, Done::Deleted(family))
                })
            }
            Command::Display(query) => {
                self.begin_display(ticket, query);
                return Ok(None);
            }
            Command::Clear { queue } => self.clear(queue),
            Command::ClearRetained { topic_string } => self.clear_topic_string(topic_string),
            Command::Start { family: Family::Channel, name, ignores_state } => {
                if let Some(name) = name.parse().ok().filter(|name| self.amqp_channel(*name).is_some()) {
                    return self.start_amqp_channel(ticket, name, ignores_state);
                }
                self.start_channel(name).or_else(|failure| {
                    unless_settled(failure, ignores_state, FailureKind::AlreadyStarted, Done::Started(Family::Channel))
                })
            }
            Command::Start { family, name, ignores_state } => {
                return self.start_program(ticket, &Subject::named(family, name)).map(|()| None).or_else(|failure| {
                    unless_settled(failure, ignores_state, FailureKind::AlreadyStarted, Done::Started(family)).map(Some)
                });
            }
            Command::Stop { target: Target::Connection(id), .. } => self.stop_connection(id),
            Command::Stop { family, target, ignores_state } => {
                return self.stop_program(ticket, &Subject { family, target }).map(|()| None).or_else(|failure| {
                    unless_settled(failure, ignores_state, FailureKind::NotStarted, Done::Stopped(family)).map(Some)
                });
            }
            Command::StopChannel(stop) => self.stop_channel(&stop).or_else(|failure| {
                unless_settled(failure, stop.ignores_state, FailureKind::NotStarted, Done::Stopped(Family::Channel))
            }),
            Command::PingQueueManager => Ok(Done::Pinged(Family::QueueManager)),
            Command::PingChannel { name, bytes } => {
                return self.ping_channel(ticket, ChannelName::new(&name), bytes).map(|()| None);
            }
            Command::ResetChannel { name, sequence_number } => {
                self.reset_channel(ChannelName::new(&name), sequence_number)
            }
            Command::ResolveChannel { name, commits } => self.resolve_channel(ChannelName::new(&name), commits),
            Command::ResetStatistics => {
                self.end_statistics_interval();
                Ok(Done::Reset(Family::QueueManager))
            }
            Command::ResetQueueStatistics(pattern) => self.reset_queue_statistics(pattern),
            Command::Refresh(Refresh::Tls) => return Ok(self.refresh_tls(ticket)),
            Command::Refresh(Refresh::Security) => self.refresh_security(),
            Command::Refresh(Refresh::ConfigurationEvents { family, object_type, pattern, minutes }) => {
                self.refresh_configuration(family, object_type, pattern, minutes)
            }
            Command::SetChannelRule { object_type, profile, action, patch } => {
                self.set_channel_rule(object_type, &profile, action, patch)
            }
            Command::SetAuthority { profile, object_type, entities, add, remove } => {
                self.set_authority(&profile, object_type, &entities, &add, &remove)
            }
            Command::DeleteAuthority { profile, object_type, entities, ignores_state } => {
                self.delete_authority(&profile, object_type, &entities).or_else(|failure| {
                    unless_settled(
                        failure,
                        ignores_state,
                        FailureKind::NotFound,
                        Done::Deleted(Family::AuthorityRecord),
                    )
                })
            }
            Command::Unimplemented(what) => Err(unimplemented(&what)),
        };
        response.map(Some)
    }

    fn find_object(&self, subject: &Subject, object_type: Option<ObjectType>) -> Result<ObjectId, Failure> {
        if subject.family == Family::QueueManager {
            return Ok(self.catalog.queue_manager_id());
        }
        let missing = || subject.fail(FailureKind::NotFound, format!("{subject} is not defined"));
        let id = self.find_target(subject, object_type).ok_or_else(missing)?;
        match (self.catalog[id].definition.object_type, object_type) {
            (found, Some(wanted)) if found != wanted => Err(subject.fail(
                FailureKind::WrongType,
                format!("{subject} is a {}, not a {}", found.keyword(), wanted.keyword()),
            )),
            _ => Ok(id),
        }
    }

    /// A client-connection channel shares its name with the channel that it calls, so only its type finds it.
    fn find_target(&self, Subject { family, target }: &Subject, object_type: Option<ObjectType>) -> Option<ObjectId> {
        let is_client = |object_type| object_type == Some(ObjectType::ClientConnectionChannel);
        match target {
            Target::Name(name) => self
                .catalog
                .all_named(*family, name)
                .find(|id| is_client(Some(self.catalog[*id].definition.object_type)) == is_client(object_type)),
            Target::SubscriptionId(id) | Target::Connection(id) => {
                self.catalog.find(*family, ObjectName::new(&id.to_string())).map(|(id, _)| id)
            }
        }
    }
}

//! START, STOP, PING, RESET, RESOLVE and DELETE, for channels between queue managers.

use model::{Channel, Done, Failure, FailureKind, Family, ObjectType, Response, StopChannel};
use mqi::ChannelName;
use mqi::agent::{Fault, FaultKind, Role};
use mqi::connection_name::TCP;

use super::admit::check_protections;
use super::{Phase, Purpose, Run, Stop, role_of};
use crate::{AdminTicket, QueueManager};

fn fail(name: ChannelName, kind: FailureKind, why: impl std::fmt::Display) -> Failure {
    Failure::new(kind, Family::Channel, name.to_text(), format!("channel '{name}' {why}"))
}

fn cannot_run(name: ChannelName, Fault { kind, why }: Fault) -> Failure {
    fail(name, FailureKind::Channel(kind), format_args!("cannot run: {why}"))
}

/// An address as CHSTATUS shows it, with or without its port.
fn is_at(run: &Run, address: &str) -> bool {
    run.address == address || run.address.split('(').next() == Some(address)
}

impl QueueManager {
    pub(crate) fn is_message_channel(&self, name: &str) -> bool {
        self.find_channel(ChannelName::new(name)).is_some_and(|(_, object_type, _)| role_of(object_type).is_some())
    }

    /// The channel, if it has one of the roles that a command is for.
    fn channel_for(&self, verb: &str, name: ChannelName, roles: &[Role]) -> Result<&Channel, Failure> {
        let missing = || fail(name, FailureKind::NotFound, "is not defined");
        let (_, object_type, channel) = self.find_channel(name).ok_or_else(missing)?;
        let keyword = object_type.keyword();
        match (role_of(object_type), object_type) {
            (Some(role), _) if roles.contains(&role) => Ok(channel),
            (_, ObjectType::ClusterSenderChannel | ObjectType::ClusterReceiverChannel) => Err(fail(
                name,
                FailureKind::NotSupported,
                format_args!("is a {keyword}, and clusters are not implemented"),
            )),
            _ => Err(fail(name, FailureKind::WrongType, format_args!("is a {keyword}, which {verb} is not for"))),
        }
    }

    fn check_can_call(&self, name: ChannelName, channel: &Channel) -> Result<(), Failure> {
        let problem = match () {
            () if self.quiescing => FaultKind::QueueManagerEnds.because("the queue manager is ending"),
            () if channel.connection_name.is_empty() => {
                FaultKind::Unreachable.because("it has no CONNAME; ALTER CHANNEL gives it one such as 'host(1414)'")
            }
            () if channel.transport != TCP => FaultKind::Unreachable.because("only TRPTYPE(TCP) is implemented"),
            () => return check_protections(channel).map_err(|fault| cannot_run(name, fault)),
        };
        Err(cannot_run(name, problem))
    }

    /// A channel that only answers is opened to its partner. One that is retrying tries now.
    pub(crate) fn start_message_channel(&mut self, name: ChannelName) -> Response {
        let (_, object_type, channel) = self.find_channel(name).expect("it is a message channel");
        let only_answers = object_type == ObjectType::ReceiverChannel
            || (object_type == ObjectType::ServerChannel && channel.connection_name.is_empty());
        if !only_answers {
            self.start_calling(name)?;
        }
        self.set_channel_state(name, |channel| &mut channel.is_stopped, false);
        Ok(Done::Started(Family::Channel))
    }

    pub(super) fn start_calling(&mut self, name: ChannelName) -> Result<(), Failure> {
        let channel = self.channel_for("START", name, &[Role::Sender, Role::Receiver])?;
        self.check_can_call(name, channel)?;
        if self.channel_for("START", name, &[Role::Sender]).is_ok() {
            self.check_transmission_queue(channel.transmission_queue).map_err(|fault| cannot_run(name, fault))?;
        }
        let current = self.agents.keys_where(name, Run::holds_channel).first().copied();
        match current.map(|key| (key, self.agents.run_mut(key))) {
            Some((_, run)) if run.stop.is_some() => run.stop = Some(Stop::Restart),
            Some((key, Run { phase: Phase::Retrying(_) | Phase::Requesting(_), .. })) => self.dial(key),
            Some(_) => return Err(fail(name, FailureKind::AlreadyStarted, "is already running")),
            None => {
                let key = self.add_run(name, Purpose::Call, String::new());
                self.dial(key);
            }
        }
        self.note_whether_started(name);
        Ok(())
    }

    pub(crate) fn stop_message_channel(&mut self, stop: &StopChannel) -> Response {
        let name = ChannelName::new(&stop.name);
        let chosen = self.agents.keys_where(name, |run| {
            stop.address.as_ref().is_none_or(|address| is_at(run, address))
                && stop.partner.is_none_or(|partner| run.partner_name() == partner)
        });
        let changes = stop.is_for_every_instance()
            && self.set_channel_state(name, |channel| &mut channel.is_stopped, stop.stays_stopped);
        if chosen.is_empty() && !changes {
            return Err(fail(name, FailureKind::NotStarted, "has no such instance running"));
        }
        for key in chosen {
            if stop.is_forced { self.cut_run(key, Stop::Operator) } else { self.quiesce_run(key, Stop::Operator) }
        }
        self.note_whether_started(name);
        self.raise_channel_stopped(name);
        Ok(Done::Stopped(Family::Channel))
    }

    /// The response comes when the partner has answered.
    pub(crate) fn ping_channel(&mut self, ticket: AdminTicket, name: ChannelName, bytes: usize) -> Result<(), Failure> {
        self.check_can_call(name, self.channel_for("PING", name, &[Role::Sender])?)?;
        self.check_has_no_agent(name)?;
        let key = self.add_run(name, Purpose::Ping(ticket, bytes), String::new());
        self.dial(key);
        Ok(())
    }

    fn check_has_no_agent(&self, name: ChannelName) -> Result<(), Failure> {
        if self.agents.runs_of(name).any(|run| run.phase == Phase::Resumed) {
            return Err(fail(
                name,
                FailureKind::AlreadyStarted,
                format_args!("is running; STOP CHANNEL('{name}') first"),
            ));
        }
        Ok(())
    }

    /// It takes effect when the channel next starts.
    pub(crate) fn reset_channel(&mut self, name: ChannelName, next: i32) -> Response {
        let wrap = self.channel_for("RESET", name, &[Role::Sender, Role::Receiver])?.sequence_wrap;
        if !(1..=wrap).contains(&next) {
            return Err(fail(
                name,
                FailureKind::InvalidValue,
                format_args!("takes a SEQNUM from 1 to its SEQWRAP({wrap})"),
            ));
        }
        self.set_channel_state(name, |channel| &mut channel.pending_sequence, next);
        Ok(Done::Reset(Family::Channel))
    }

    pub(crate) fn resolve_channel(&mut self, name: ChannelName, commits: bool) -> Response {
        self.channel_for("RESOLVE", name, &[Role::Sender])?;
        self.check_has_no_agent(name)?;
        let in_doubt = self.saved_of(name).find_map(|(key, saved)| Some((*key, saved.doubt.as_ref()?.gets.len())));
        if let Some((key @ (_, partner), messages)) = in_doubt {
            let outcome = if commits { "committed" } else { "backed out" };
            self.warn(format!(
                "an operator {outcome} {messages} messages that channel '{name}' had in doubt with {partner}"
            ));
            self.end_doubt(key, commits);
        }
        Ok(Done::Resolved)
    }

    /// Call it just before a channel is deleted. One that is only finishing its last batch is cut short.
    pub(crate) fn release_channel(&mut self, name: ChannelName) -> Result<(), Failure> {
        if self.agents.runs_of(name).any(|run| run.holds_channel() && run.stop != Some(Stop::Operator)) {
            return Err(fail(name, FailureKind::InUse, format_args!("is active; STOP CHANNEL('{name}') first")));
        }
        if self.saved_of(name).any(|(_, saved)| saved.doubt.is_some()) {
            let why = format_args!("has a batch in doubt; START it, or RESOLVE CHANNEL('{name}')");
            return Err(fail(name, FailureKind::Channel(FaultKind::InDoubt), why));
        }
        for key in self.agents.keys_where(name, |_| true) {
            self.cut_run(key, Stop::Operator);
        }
        self.forget_saved(name);
        Ok(())
    }
}

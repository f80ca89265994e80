//! Matches a socket to a channel, and makes its agent a connection.

use model::{Channel, ObjectType};
use mqi::agent::{Fault, FaultKind, Limits, Origin, Outcome, Partner, Role, Step, Terms};
use mqi::call::{Call, ChannelStart, Connect, Reply};
use mqi::descriptor::application_type;
use mqi::{ChannelName, ConnectionId, Refusal, Text};

use super::{Phase, Purpose, RunKey, Stepped, reply, role_of, was_stopped};
use crate::admin::host_of;
use crate::{Identity, QueueManager};

/// `MQNPMS_FAST`
const FAST: i32 = 2;
/// `MQPA_CONTEXT`
const CONTEXT: i32 = 2;

/// A protection that is asked for and cannot be given closes the channel.
pub(super) fn check_protections(channel: &Channel) -> Result<(), Fault> {
    if !channel.retry_exit.is_empty() {
        return Err(FaultKind::Unavailable.because("message-retry exits are not implemented; give it MREXIT(' ')"));
    }
    Ok(())
}

impl QueueManager {
    pub(super) fn describe_for_agent(&mut self, id: ConnectionId, start: ChannelStart, origin: Origin) -> Stepped {
        let ChannelStart { name, address, .. } = &start;
        let key = match origin {
            Origin::Order(number) => {
                let run = self.agents.runs.get_mut(&(*name, number)).filter(|run| run.phase == Phase::Dialing);
                run.ok_or_else(was_stopped)?.address.clone_from(address);
                (*name, number)
            }
            Origin::Partner(role) => {
                // It has no run, whose end would be logged.
                let checked = self.check_called(*name, role);
                checked.inspect_err(|fault| self.warn(format!("channel '{name}' from {address} refused: {fault}")))?;
                self.check_tls(&start).map_err(|refusal| self.turn_away(id, FaultKind::Tls, refusal))?;
                self.add_run(*name, Purpose::Answer, host_of(address))
            }
        };
        let run = self.agents.run_mut(key);
        (run.id, run.phase, run.socket) = (Some(id), Phase::Binding, Some(start));
        self.agents.by_door.insert(id.door, key);
        check_protections(self.channel_of(key))?;
        Ok(Some(reply(Outcome::Terms(Box::new(self.terms(key))))))
    }

    fn check_called(&self, name: ChannelName, role: Role) -> Result<(), Fault> {
        let needed = if role == Role::Receiver { "RCVR" } else { "SVR" };
        let Some((_, object_type, channel)) = self.find_channel(name) else {
            return Err(
                FaultKind::UnknownChannel.because(format!("DEFINE CHANNEL('{name}') CHLTYPE({needed}) makes it"))
            );
        };
        if role_of(object_type) != Some(role) {
            let why = format!("it is a {}, and the caller needs a {needed}", object_type.keyword());
            return Err(FaultKind::WrongType.because(why));
        }
        if self.quiescing {
            return Err(FaultKind::QueueManagerEnds.because("no channel starts now"));
        }
        if channel.is_stopped {
            return Err(FaultKind::Unavailable.because(format!("it is stopped; START CHANNEL('{name}') opens it")));
        }
        Ok(())
    }

    fn terms(&self, key: RunKey) -> Terms {
        let (run, channel, settings) = (&self.agents.runs[&key], self.channel_of(key), self.catalog.settings());
        let max_message_length =
            if channel.max_message_length == 0 { settings.max_message_length } else { channel.max_message_length };
        Terms {
            role: if run.sends() { Role::Sender } else { Role::Receiver },
            queue_manager: self
                .link_of(run)
                .and_then(|link| link.as_bus())
                .map_or(self.config.name, |link| link.virtual_name),
            queue_manager_id: Text::new(&self.identifier()),
            ccsid: settings.ccsid,
            limits: Limits {
                batch_size: channel.batch_size.min(settings.max_uncommitted_messages) as u32,
                max_message_bytes: max_message_length as usize,
                heartbeat_seconds: channel.heartbeat_seconds as u32,
                sequence_wrap: channel.sequence_wrap as u32,
                is_fast: channel.non_persistent_speed == FAST,
            },
            ping_bytes: if let Purpose::Ping(_, bytes) = run.purpose { Some(bytes) } else { None },
            transmission_queue: run.transmission_queue,
            batch_interval_ms: channel.batch_interval_ms as u64,
            batch_bytes: channel.batch_kilobytes as usize * 1024,
            batch_heartbeat_ms: channel.batch_heartbeat_ms as u64,
            disconnect_ms: channel.disconnect_seconds as u64 * 1000,
            converts: channel.converts,
            message_retries: channel.message_retries as u32,
            message_retry_ms: channel.message_retry_ms as u64,
            puts_as_message_user: channel.put_authority == CONTEXT,
            exits: self.exits_of(run.channel),
        }
    }

    pub(super) fn attach(&mut self, key: RunKey, id: ConnectionId, partner: Partner) -> Stepped {
        let (run, limit) = (&self.agents.runs[&key], self.config.max_connections);
        let (was_called, calls_back) = (run.purpose == Purpose::Answer, run.object_type == ObjectType::SenderChannel);
        let ChannelStart { name, address, tls } = run.socket.clone().expect("an agent has a socket");
        let application = Connect {
            channel: name,
            address,
            tls,
            exit_user: partner.exit_user,
            // The names that monitors know IBM's agents by.
            application_name: Text::new(if was_called { "amqrmppa" } else { "runmqchl" }),
            application_type: application_type::UNIX,
            ccsid: self.catalog.settings().ccsid,
            ..Connect::default()
        };
        let identity = if !was_called {
            self.identity_of_caller(key, partner.exit_user)
        } else if let Some(question) = self.question_about_partner(&application, partner.queue_manager) {
            let held = self.hold(id, Call::Agent(Step::Attach(Box::new(partner))), question);
            return held.map_err(|refusal| FaultKind::Unavailable.because(refusal.why));
        } else {
            let admitted = self.admit_partner(&application, partner.queue_manager);
            admitted.map_err(|refusal| self.turn_away(id, FaultKind::Blocked, refusal))?
        };
        if was_called && calls_back {
            self.start_calling(name).map_err(|failure| FaultKind::Unavailable.because(failure.why))?;
            return Ok(Some(reply(Outcome::CallsBack)));
        }
        if self.connections.len() >= limit {
            return Err(
                FaultKind::Unavailable.because(format!("the queue manager has its limit of {limit} connections"))
            );
        }
        // As in IBM MQ, MCAUSER limits where a channel puts, and not whether it reads its own transmission queue.
        let identity = if self.agents.runs[&key].sends() { Identity::owner(Text::new("mqm")) } else { identity };
        let who = format!("{} on channel {name}", identity.describe());
        self.authorize_connect(&identity).map_err(|Refusal { reason, why }| {
            self.turn_away(id, FaultKind::Blocked, reason.because(format!("{who}: {why}")))
        })?;
        self.add_connection(id, application, identity);
        self.agents.run_mut(key).partner = Some(partner);
        Ok(Some(Reply::DONE))
    }

    /// CHLAUTH is for those who call. A channel that calls runs as its MCAUSER, or as the queue manager.
    fn identity_of_caller(&self, key: RunKey, exit_user: Option<Text<64>>) -> Identity {
        match exit_user.unwrap_or(Text::new(&self.channel_of(key).user)) {
            user if user.is_blank() => Identity::owner(Text::new("mqm")),
            user => self.identity_of(user),
        }
    }

    /// Records the refusal where `quaymaster why` finds it.
    fn turn_away(&mut self, id: ConnectionId, kind: FaultKind, refusal: Refusal) -> Fault {
        self.refuse(id, "channel start", refusal);
        kind.because("`quaymaster why` has the cause")
    }
}

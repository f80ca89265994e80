//! The sockets that use each server-connection channel: admitting, counting and stopping them.

use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;

use model::{Attributes, Channel, Done, FailureKind, Family, ObjectType, Response, StopChannel, Target};
use mqi::call::{ChannelStart, Connect};
use mqi::{ChannelName, ConnectionId, Id, Reason, Refusal, Timestamp};

use super::{Order, Subject};
use crate::ids::id_from;
use crate::status::Activity;
use crate::{ObjectId, QueueManager};

const UNLIMITED: i32 = 999_999_999;

/// By channel and door.
pub(crate) type Instances = BTreeMap<(ChannelName, u64), Instance>;

#[derive(Debug)]
pub(crate) struct Instance {
    pub host: String,
    pub started: Timestamp,
    pub connections: BTreeSet<ConnectionId>,
    /// Those of the connections that have ended.
    pub earlier_calls: Activity,
}

/// An address without its port, as IBM MQ shows a client's.
pub(crate) fn host_of(address: &str) -> String {
    address.parse::<SocketAddr>().map_or_else(|_| address.to_owned(), |socket| socket.ip().to_canonical().to_string())
}

impl QueueManager {
    fn instances_of(&self, name: ChannelName) -> impl Iterator<Item = (u64, &Instance)> {
        self.admin.instances.range((name, 0)..=(name, u64::MAX)).map(|((_, door), instance)| (*door, instance))
    }

    /// A protection that is asked for and cannot be given closes the channel.
    pub(crate) fn check_channel_admits(
        &self,
        id: ConnectionId,
        application: &Connect,
        channel: &Channel,
    ) -> Result<(), Refusal> {
        let name = application.channel;
        let unavailable = |why: String| Err(Reason::CHANNEL_NOT_AVAILABLE.because(why));
        if !self.admin.instances.contains_key(&(name, id.door)) {
            // The channel may have been altered since the peer named it.
            self.judge_tls(&ChannelStart { name, address: application.address.clone(), tls: application.tls.clone() })?;
        }
        if channel.is_stopped {
            return unavailable(format!("the channel is stopped; START CHANNEL('{name}') opens it"));
        }
        if self.admin.instances.contains_key(&(name, id.door)) {
            return Ok(());
        }
        let host = host_of(&application.address);
        let is_full = |limit: i32, counts: &dyn Fn(&Instance) -> bool| {
            limit < UNLIMITED
                && self.instances_of(name).filter(|(_, instance)| counts(instance)).count() >= limit as usize
        };
        let limit = match (channel.max_instances, channel.max_instances_per_client) {
            (limit, _) if is_full(limit, &|_| true) => format!("MAXINST({limit})"),
            (_, limit) if is_full(limit, &|instance| instance.host == host) => format!("MAXINSTC({limit})"),
            _ => return Ok(()),
        };
        unavailable(format!("the channel has reached {limit}; DISPLAY CHSTATUS('{name}') shows who uses it"))
    }

    pub(crate) fn join_channel(&mut self, id: ConnectionId) {
        let Connect { channel, address, .. } = &self.connections[&id].application;
        if !channel.is_blank() {
            let new = || Instance {
                host: host_of(address),
                started: self.now.wall,
                connections: BTreeSet::new(),
                earlier_calls: Activity::default(),
            };
            self.admin.instances.entry((*channel, id.door)).or_insert_with(new).connections.insert(id);
        }
    }

    pub(crate) fn leave_channel(&mut self, id: ConnectionId) {
        let connection = &self.connections[&id];
        let key = (connection.application.channel, id.door);
        let Some(instance) = self.admin.instances.get_mut(&key) else { return };
        instance.earlier_calls = instance.earlier_calls.plus(connection.calls);
        instance.connections.remove(&id);
        if instance.connections.is_empty() {
            self.admin.instances.remove(&key);
        }
    }

    /// Returns whether that changed anything.
    fn hold_stopped(&mut self, id: ObjectId, is_stopped: bool) -> bool {
        let Some(Attributes::Channel(channel)) =
            self.catalog.get_mut(id).map(|object| &mut object.definition.attributes)
        else {
            return false;
        };
        let changes = std::mem::replace(&mut channel.is_stopped, is_stopped) != is_stopped;
        if changes {
            self.log_object(id);
        }
        changes
    }

    pub(super) fn start_channel(&mut self, name: String) -> Response {
        if self.is_message_channel(&name) {
            return self.start_message_channel(ChannelName::new(&name));
        }
        let subject = Subject::named(Family::Channel, name);
        let id = self.find_object(&subject, None)?;
        let object_type = self.catalog[id].definition.object_type;
        if object_type != ObjectType::ServerConnectionChannel {
            let why =
                format!("{subject} is stored, but running a {} channel is not implemented", object_type.keyword());
            return Err(subject.fail(FailureKind::NotSupported, why));
        }
        self.hold_stopped(id, false);
        Ok(Done::Started(Family::Channel))
    }

    pub(super) fn stop_channel(&mut self, stop: &StopChannel) -> Response {
        if self.is_message_channel(&stop.name) {
            return self.stop_message_channel(stop);
        }
        let (channel, subject) = (ChannelName::new(&stop.name), Subject::named(Family::Channel, &stop.name));
        let id = self.find_object(&subject, None)?;
        let chosen = self.instances_of(channel).filter(|(_, instance)| {
            stop.partner.is_none() && stop.address.as_ref().is_none_or(|host| *host == instance.host)
        });
        let doors: Vec<_> = chosen.map(|(door, _)| Order::CloseDoor(door)).collect();
        let changes = match self.catalog[id].definition.object_type {
            _ if !stop.is_for_every_instance() => false,
            ObjectType::ServerConnectionChannel => self.hold_stopped(id, stop.stays_stopped),
            ObjectType::AmqpChannel => self.close_amqp_port(channel) | self.hold_stopped(id, stop.stays_stopped),
            _ => false,
        };
        if doors.is_empty() && !changes {
            return Err(subject.fail(FailureKind::NotStarted, format!("{subject} has no such instance running")));
        }
        self.effects.orders.extend(doors);
        self.raise_channel_stopped(channel);
        Ok(Done::Stopped(Family::Channel))
    }

    pub(crate) fn find_connection(&self, mut public_id: Id) -> Option<ConnectionId> {
        if public_id.0[..16] == [0; 16] {
            public_id.0[..16].copy_from_slice(&id_from(b"AMQC", &self.config.name, 0).0[..16]);
        }
        self.connection_ids.get(&public_id).copied()
    }

    /// The protocol cannot end one conversation from this side, so the others on its socket end too.
    pub(super) fn stop_connection(&mut self, public_id: Id) -> Response {
        let subject = Subject { family: Family::ConnectionStatus, target: Target::Connection(public_id) };
        let missing = || subject.fail(FailureKind::NotFound, "there is no such connection; DISPLAY CONN(*) shows them");
        let id = self.find_connection(public_id).ok_or_else(missing)?;
        self.warn(format!("STOP CONN ends {}", self.connections[&id].describe()));
        self.end_connection(id);
        self.effects.orders.push(Order::CloseDoor(id.door));
        Ok(Done::Stopped(Family::ConnectionStatus))
    }
}

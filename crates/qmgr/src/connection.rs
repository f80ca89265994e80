//! Admits applications, and cleans up after them.

use std::collections::BTreeMap;

use model::{Family, ObjectType};
use mqi::call::{Answer, AsyncStatus, Call, ChannelLimits, ChannelStart, Connect, Reply};
use mqi::{ChannelName, ConnectionId, Handle, Id, ObjectName, Reason, Refusal, Text};

use crate::admission::{Identity, Verdict, describe_applicant, login_name};
use crate::committers::Period;
use crate::groups::GroupProgress;
use crate::ids::id_from;
use crate::open::OpenObject;
use crate::unit::Unit;
use crate::wait::Wait;
use crate::xa::Association;
use crate::{Decision, Order, QueueManager};

#[derive(Debug)]
pub(crate) struct Connection {
    /// As the application gave it, except that `user` is the one it runs as.
    pub application: Connect,
    pub public_id: Id,
    pub identity: Identity,
    pub handles: BTreeMap<Handle, OpenObject>,
    last_handle: i32,
    /// As MAXHANDS counts them: each queue of a distribution list is one.
    pub handle_count: usize,
    pub unit: Unit,
    pub wait: Option<Wait>,
    /// `u64::MAX` if it has none.
    pub wait_alarm_ms: u64,
    pub last_commit_index: u64,
    /// When it began the persistent work that it has yet to commit.
    pub expected_since: Option<Period>,
    pub async_status: AsyncStatus,
    pub xa: Association,
    pub amqp: crate::amqp::Work,
    pub calls: crate::status::Activity,
    /// Each handle's progress through message groups before the unit of work first changed it.
    pub group_undo: Vec<(Handle, GroupProgress)>,
}

impl Connection {
    pub fn describe(&self) -> String {
        let Connect { application_name, address, channel, .. } = &self.application;
        let through = if channel.is_blank() { String::new() } else { format!(" on channel {channel}") };
        format!("application '{application_name}' of {} at {address}{through}", self.identity.describe())
    }

    pub fn object(&self, handle: Handle) -> Result<&OpenObject, Refusal> {
        let unknown = || Reason::HOBJ_ERROR.because(format!("handle {} is not open on this connection", handle.0));
        self.handles.get(&handle).ok_or_else(unknown)
    }

    /// A backout puts each handle back where it was in its message groups.
    pub fn settle_group_progress(&mut self, commits: bool) {
        for (handle, progress) in self.group_undo.drain(..).filter(|_| !commits) {
            self.handles.entry(handle).and_modify(|object| object.groups = progress);
        }
    }

    /// Changes a handle's progress through message groups.
    pub fn update_groups(&mut self, handle: Handle, under_syncpoint: bool, update: impl FnOnce(&mut GroupProgress)) {
        let groups = &mut self.handles.get_mut(&handle).expect("the handle is open").groups;
        let before = *groups;
        update(groups);
        if under_syncpoint && *groups != before && self.group_undo.iter().all(|(saved, _)| *saved != handle) {
            self.group_undo.push((handle, before));
        }
    }

    /// Handles are even and are not reused until the numbers wrap, so a stale one is caught.
    pub fn add_handle(&mut self, object: OpenObject) -> Handle {
        self.handle_count += object.members.len().max(1);
        loop {
            self.last_handle = self.last_handle.checked_add(2).unwrap_or(2);
            if !self.handles.contains_key(&Handle(self.last_handle)) {
                self.handles.insert(Handle(self.last_handle), object);
                return Handle(self.last_handle);
            }
        }
    }
}

impl QueueManager {
    pub(crate) fn connection_mut(&mut self, id: ConnectionId) -> &mut Connection {
        self.connections.get_mut(&id).expect("the connection exists")
    }

    pub(crate) fn object_mut(&mut self, id: ConnectionId, handle: Handle) -> &mut OpenObject {
        self.connection_mut(id).handles.get_mut(&handle).expect("the handle is open")
    }

    fn channel(&self, name: ChannelName) -> Result<&model::Channel, Refusal> {
        let found = self.catalog.find(Family::Channel, ObjectName::from_bytes(name.padded()));
        match found.and_then(|(_, object)| Some((object.definition.object_type, object.definition.as_channel()?))) {
            Some((ObjectType::ServerConnectionChannel, channel)) => Ok(channel),
            Some((other, _)) => Err(Reason::CHANNEL_CONFIG_ERROR
                .because(format!("channel '{name}' is a {}, and a client needs a SVRCONN", other.keyword()))),
            _ => Err(Reason::UNKNOWN_CHANNEL_NAME.because(format!(
                "channel '{name}' is not defined; DEFINE CHANNEL('{name}') CHLTYPE(SVRCONN) makes it"
            ))),
        }
    }

    pub(crate) fn describe_channel(&mut self, start: &ChannelStart) -> Decision {
        let name = start.name;
        self.channel(name)?;
        self.check_tls(start)?;
        let (channel, settings) = (self.channel(name)?, self.catalog.settings());
        let max_message_length =
            if channel.max_message_length == 0 { settings.max_message_length } else { channel.max_message_length };
        Ok(Some(Reply::ok(Answer::Channel(Box::new(ChannelLimits {
            queue_manager: self.config.name,
            queue_manager_id: Text::new(&self.identifier()),
            ccsid: settings.ccsid,
            max_message_bytes: max_message_length as usize,
            heartbeat_seconds: channel.heartbeat_seconds as u32,
            shared_conversations: channel.shared_conversations as u32,
            exits: self.exits_of(name),
        })))))
    }

    pub(crate) fn connect(&mut self, id: ConnectionId, application: Connect) -> Decision {
        if self.connections.contains_key(&id) {
            return Err(Reason::ALREADY_CONNECTED.because("the conversation already has a connection"));
        }
        self.check_can_serve(id, &application).map_err(|Refusal { reason, why }| {
            reason.because(format!("{}: {why}", describe_applicant(&application, Text::new(&login_name(&application)))))
        })?;
        let identity = match self.admit_application(&application)? {
            Verdict::Reached(identity) => identity,
            Verdict::Needs(question) => return self.hold(id, Call::Connect(Box::new(application)), question),
        };
        self.authorize_connect(&identity).map_err(|Refusal { reason, why }| {
            reason.because(format!("{}: {why}", describe_applicant(&application, identity.user)))
        })?;
        let public_id = self.add_connection(id, application, identity);
        self.join_channel(id);
        Ok(Some(Reply::ok(Answer::Connected { queue_manager: self.config.name, id: public_id })))
    }

    /// For one that has been admitted. Returns the id that it is known by.
    pub(crate) fn add_connection(&mut self, id: ConnectionId, mut application: Connect, identity: Identity) -> Id {
        (application.user, application.password) = (identity.user, None);
        if !application.channel.is_blank() {
            self.effects.orders.push(Order::Welcome(application.address.clone()));
        }
        let (queue_manager, count) = (self.config.name, self.next_count());
        let public_id = id_from(b"AMQC", &queue_manager, count);
        let connection = Connection {
            application,
            public_id,
            identity,
            handles: BTreeMap::new(),
            last_handle: 0,
            handle_count: 0,
            unit: Unit::default(),
            wait: None,
            wait_alarm_ms: u64::MAX,
            last_commit_index: 0,
            expected_since: None,
            async_status: AsyncStatus::default(),
            xa: Association::default(),
            amqp: Default::default(),
            calls: Default::default(),
            group_undo: Vec::new(),
        };
        self.connections.insert(id, Box::new(connection));
        self.connection_ids.insert(public_id, id);
        public_id
    }

    /// The checks that do not depend on who the application is.
    fn check_can_serve(&self, id: ConnectionId, application: &Connect) -> Result<(), Refusal> {
        let (wanted, name) = (application.queue_manager, self.config.name);
        if !(wanted.is_blank() || wanted.padded()[0] == b'*' || wanted == name) {
            return Err(Reason::Q_MGR_NAME_ERROR
                .because(format!("it asked for queue manager '{wanted}', and this is '{name}'")));
        }
        self.check_quiescing(id, true)?;
        if self.connections.len() >= self.config.max_connections {
            let why = format!("the queue manager has its limit of {} connections", self.config.max_connections);
            return Err(Reason::MAX_CONNS_LIMIT_REACHED.because(why));
        }
        if application.channel.is_blank() {
            return Ok(());
        }
        let name = application.channel;
        let channel = if application.is_amqp { self.running_amqp_channel(name) } else { self.channel(name) };
        self.check_channel_admits(id, application, channel?)
    }

    /// An orderly disconnect commits, as it does in IBM MQ outside z/OS.
    pub(crate) fn disconnect(&mut self, id: ConnectionId) -> Decision {
        self.abandon_branches(id);
        let decision = self.commit(id);
        self.end_connection(id);
        decision
    }

    pub(crate) fn end_connection(&mut self, id: ConnectionId) {
        self.admission.forget(id);
        if !self.connections.contains_key(&id) {
            return;
        }
        self.forget_wait(id);
        self.clear_wait_alarm(id);
        self.abandon_batch(id, usize::MAX);
        self.abandon_branches(id);
        let mut unit = self.connection_mut(id).amqp.abandon();
        unit.absorb(std::mem::take(&mut self.connection_mut(id).unit));
        if unit.len() > 0 {
            let (application, puts, gets) = (self.connections[&id].describe(), unit.puts.len(), unit.gets.len());
            let note = format!("{application} ended without disconnecting; backing out {puts} puts and {gets} gets");
            self.warn(note);
            let index = self.back_out_unit(unit);
            self.effects.flush |= index > 0;
        }
        while let Some((handle, object)) = self.connection_mut(id).handles.pop_first() {
            self.release_handle((id, handle), object);
        }
        self.leave_channel(id);
        self.count_ending();
        let connection = self.connections.remove(&id).expect("the connection exists");
        self.connection_ids.remove(&connection.public_id);
    }

    pub(crate) fn async_status(&mut self, id: ConnectionId) -> Decision {
        let status = std::mem::take(&mut self.connection_mut(id).async_status);
        // Success is reported only for puts that are durable.
        self.commit_unit(Some(id), Unit::default(), Some(Reply::ok(Answer::AsyncStatus(Box::new(status)))));
        Ok(None)
    }
}

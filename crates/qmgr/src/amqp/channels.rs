//! AMQP channels. Each that runs has a port of its own, which the host opens.

use std::collections::BTreeMap;

use model::{Channel, Done, Failure, FailureKind, Family, ObjectType};
use mqi::amqp::Terms;
use mqi::call::ChannelStart;
use mqi::{ChannelName, ObjectName, Reason, Refusal};

use crate::{AdminTicket, Order, QueueManager};

/// A port that a channel wants, or has.
#[derive(Debug)]
pub struct Port {
    pub channel: ChannelName,
    /// LOCLADDR.
    pub host: String,
    pub number: u16,
    /// The START CHANNEL that awaits it, if one does.
    pub ticket: Option<AdminTicket>,
}

#[derive(Debug, Default)]
pub(crate) struct Ports {
    /// Where each running channel listens. That is empty until the host has said.
    open: BTreeMap<ChannelName, String>,
    /// Until the host serves, START CHANNEL only notes the wish.
    is_serving: bool,
}

impl Ports {
    pub fn address_of(&self, channel: ChannelName) -> Option<&str> {
        self.open.get(&channel).map(String::as_str)
    }
}

fn failure(kind: FailureKind, name: ChannelName, problem: &str) -> Failure {
    Failure::new(kind, Family::Channel, name.to_text(), format!("channel '{name}' {problem}"))
}

impl QueueManager {
    pub(crate) fn amqp_channel(&self, name: ChannelName) -> Option<&Channel> {
        let (_, object) = self.catalog.find(Family::Channel, ObjectName::from_bytes(name.padded()))?;
        object.definition.as_channel().filter(|_| object.definition.object_type == ObjectType::AmqpChannel)
    }

    pub(crate) fn running_amqp_channel(&self, name: ChannelName) -> Result<&Channel, Refusal> {
        let why = || format!("AMQP channel '{name}' is not running; START CHANNEL('{name}') opens it");
        let channel = self.amqp_channel(name).filter(|_| self.admin.ports.open.contains_key(&name));
        channel.ok_or_else(|| Reason::CHANNEL_NOT_AVAILABLE.because(why()))
    }

    pub(super) fn amqp_terms(&mut self, start: &ChannelStart) -> Result<Terms, Refusal> {
        self.running_amqp_channel(start.name)?;
        self.check_tls(start)?;
        let (name, channel) = (start.name, self.running_amqp_channel(start.name)?);
        let root = self.catalog.find(Family::Topic, channel.topic_root);
        let topic_root = match root.and_then(|(_, object)| object.definition.as_topic()) {
            Some(topic) => topic.topic_string.clone(),
            None if channel.topic_root.is_blank() => String::new(),
            None => {
                let why = format!("channel '{name}' has TPROOT('{}'); DEFINE that TOPIC", channel.topic_root);
                return Err(Reason::CHANNEL_CONFIG_ERROR.because(why));
            }
        };
        let own_limit = Some(channel.max_message_length).filter(|length| *length > 0);
        Ok(Terms {
            queue_manager: self.config.name,
            max_message_bytes: own_limit.unwrap_or(self.catalog.settings().max_message_length) as usize,
            keep_alive_ms: channel.amqp_keep_alive_ms.try_into().ok(),
            topic_root,
            uses_client_id: channel.uses_client_id,
            temporary_model: channel.temporary_model,
            temporary_prefix: ObjectName::new(&format!("{}*", channel.temporary_prefix.trim_end_matches('*'))),
        })
    }

    /// Returns nothing if the response comes later.
    pub(crate) fn start_amqp_channel(
        &mut self,
        ticket: AdminTicket,
        name: ChannelName,
        ignores_state: bool,
    ) -> Result<Option<Done>, Failure> {
        let is_running = self.admin.ports.open.contains_key(&name);
        if is_running && !ignores_state {
            return Err(failure(FailureKind::AlreadyStarted, name, "is already running"));
        }
        if is_running || !self.admin.ports.is_serving {
            self.remember_amqp_start(name, true);
            return Ok(Some(Done::Started(Family::Channel)));
        }
        self.order_port(name, Some(ticket));
        Ok(None)
    }

    fn remember_amqp_start(&mut self, name: ChannelName, is_started: bool) -> bool {
        if is_started {
            self.set_channel_state(name, |channel| &mut channel.is_stopped, false);
        }
        self.set_channel_state(name, |channel| &mut channel.is_started, is_started)
    }

    fn order_port(&mut self, name: ChannelName, ticket: Option<AdminTicket>) {
        let channel = self.amqp_channel(name).expect("the channel was just found");
        let port = Port { channel: name, host: channel.local_address.clone(), number: channel.port as u16, ticket };
        self.admin.ports.open.insert(name, String::new());
        self.effects.orders.push(Order::OpenPort(port));
    }

    /// Starts the channels that ran at the last end, or that a script has started.
    pub(crate) fn restart_amqp_channels(&mut self) {
        self.admin.ports.is_serving = true;
        for name in self.channels_where(|channel| channel.is_started).collect::<Vec<_>>() {
            if self.amqp_channel(name).is_some() && !self.admin.ports.open.contains_key(&name) {
                self.order_port(name, None);
            }
        }
    }

    /// The host has opened a port for the channel by itself. STOP CHANNEL still holds.
    pub(crate) fn port_given(&mut self, name: ChannelName, address: String) {
        if self.amqp_channel(name).is_some_and(|channel| !channel.is_stopped) {
            self.admin.ports.open.insert(name, address);
        }
    }

    pub(crate) fn port_opened(&mut self, Port { channel: name, ticket, .. }: Port, outcome: Result<String, String>) {
        let response = match (outcome, self.admin.ports.open.get_mut(&name)) {
            (Ok(_), None) => Err(failure(FailureKind::CannotStart, name, "was stopped while it started")),
            (Ok(address), Some(place)) => {
                *place = address;
                self.remember_amqp_start(name, true);
                Ok(Done::Started(Family::Channel))
            }
            (Err(why), _) => {
                self.admin.ports.open.remove(&name);
                Err(failure(FailureKind::CannotStart, name, &why))
            }
        };
        match (ticket, response) {
            (Some(ticket), response) => self.respond(ticket, response),
            (None, Err(failure)) => self.warn(failure.why),
            (None, Ok(_)) => {}
        }
    }

    /// Returns whether the channel was running, or would have been.
    pub(crate) fn close_amqp_port(&mut self, name: ChannelName) -> bool {
        let was_open = self.admin.ports.open.remove(&name).is_some();
        self.effects.orders.extend(was_open.then_some(Order::ClosePort(name)));
        self.remember_amqp_start(name, false) || was_open
    }
}

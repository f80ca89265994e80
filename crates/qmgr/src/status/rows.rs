//! The status of the queue manager and of its objects.

use model::{
    Attributes, ChannelStatus, Family, ObjectType, QueueManagerStatus, QueueStatus, SubscriptionStatus, TopicStatus,
};
use mqi::{ChannelName, Id, ObjectName};

use super::Display;
use crate::admin::Instance;
use crate::agents::role_of;
use crate::topic::TEMPLATE;
use crate::{ObjectId, QueueManager};

const QUEUE_MANAGER_RUNNING: i32 = 2;
const QUEUE_MANAGER_QUIESCING: i32 = 3;
const SERVICE_RUNNING: i32 = 2;
const CHANNEL_RUNNING: i32 = 3;
const CHANNEL_STOPPED: i32 = 6;
const RECEIVING: i32 = 300;
const IN_GET: i32 = 1600;
const MONITORING_AS_QUEUE_MANAGER: i32 = -3;
const MONITORING_NONE: i32 = -1;

impl QueueManager {
    pub(super) fn queue_manager_status(&self) -> Attributes {
        Attributes::QueueManagerStatus(Box::new(QueueManagerStatus {
            name: self.config.name,
            state: if self.quiescing { QUEUE_MANAGER_QUIESCING } else { QUEUE_MANAGER_RUNNING },
            connections: self.connections.len() as i32,
            command_server: if self.is_command_queue_served() { SERVICE_RUNNING } else { 0 },
            started_date: self.admin.started.date(),
            started_time: self.admin.started.time(),
            ..QueueManagerStatus::default()
        }))
    }

    pub(super) fn show_programs(&self, display: &mut Display) {
        let (family, status) = match display.query.family {
            Family::ListenerStatus => (Family::Listener, ObjectType::ListenerStatus),
            _ => (Family::Service, ObjectType::ServiceStatus),
        };
        for ((found, name), program) in &self.admin.programs {
            if *found == family && display.matches(&name.to_text()) {
                display.offer(status, &program.status(status.family()));
            }
        }
    }

    pub(super) fn show_status_of(&self, display: &mut Display, id: ObjectId) {
        let definition = &self.catalog[id].definition;
        match (display.query.family, &definition.attributes) {
            (Family::QueueStatus, _) if definition.object_type == ObjectType::LocalQueue => {
                display.offer(ObjectType::QueueStatus, &Attributes::QueueStatus(Box::new(self.queue_status(id))));
            }
            (Family::ChannelStatus, _) if role_of(definition.object_type).is_some() => {
                let name = ChannelName::from_bytes(definition.name.padded());
                for row in self.message_channel_rows(name, display.wants_saved()) {
                    display.offer(ObjectType::ChannelStatus, &Attributes::ChannelStatus(Box::new(row)));
                }
            }
            (Family::ChannelStatus, _) if definition.object_type == ObjectType::AmqpChannel => {
                if let Some(row) = self.amqp_channel_row(ChannelName::from_bytes(definition.name.padded())) {
                    display.offer(ObjectType::ChannelStatus, &Attributes::ChannelStatus(Box::new(row)));
                }
            }
            (Family::ChannelStatus, Attributes::Channel(channel)) if channel.is_stopped => {
                let name = definition.name.to_text();
                let row =
                    ChannelStatus { name, state: CHANNEL_STOPPED, stop_requested: true, ..ChannelStatus::default() };
                display.offer(ObjectType::ChannelStatus, &Attributes::ChannelStatus(Box::new(row)));
            }
            (Family::SubscriptionStatus, _) => {
                let row = self.subscription_status(display, id);
                display.offer(ObjectType::SubscriptionStatus, &Attributes::SubscriptionStatus(Box::new(row)));
            }
            (Family::TopicStatus, Attributes::Topic(topic)) => drop(display.note_topic(&topic.topic_string)),
            (Family::TopicStatus, Attributes::Subscription(subscription)) if subscription.name != TEMPLATE => {
                display.note_topic(self.subscribed_topic(id));
            }
            _ => {}
        }
    }

    /// The channel's own row, beside those of its clients. LOCLADDR is where it listens.
    fn amqp_channel_row(&self, name: ChannelName) -> Option<ChannelStatus> {
        let (state, address) = match self.admin.ports.address_of(name) {
            Some(address) => (CHANNEL_RUNNING, address),
            None => self.amqp_channel(name)?.is_stopped.then_some((CHANNEL_STOPPED, ""))?,
        };
        Some(ChannelStatus {
            name: name.to_text(),
            channel_type: ObjectType::AmqpChannel.subtype(),
            state,
            stop_requested: state == CHANNEL_STOPPED,
            local_address: address.to_owned(),
            ..ChannelStatus::default()
        })
    }

    pub(super) fn queue_status(&self, id: ObjectId) -> QueueStatus {
        let (object, queue) = (&self.catalog[id], &self.queues[&id]);
        let age = |put_seconds| self.now.wall_seconds().saturating_sub(put_seconds).min(999_999_999) as i32;
        let (last_get_date, last_get_time) = queue.gets.date_and_time();
        let (last_put_date, last_put_time) = queue.puts.date_and_time();
        QueueStatus {
            name: object.definition.name,
            depth: queue.depth.total() as i32,
            input_handles: queue.input_handles as i32,
            output_handles: queue.output_handles as i32,
            uncommitted: queue.uncommitted as i32,
            last_get_date,
            last_get_time,
            last_put_date,
            last_put_time,
            oldest_seconds: queue.messages.oldest_put_seconds().map_or(0, age),
            put_count: queue.puts.shown_count(),
            get_count: queue.gets.shown_count(),
            monitoring: match (self.catalog.settings().queue_monitoring, object.queue().monitoring) {
                (MONITORING_NONE, _) => 0,
                (level, MONITORING_AS_QUEUE_MANAGER) | (_, level) => level,
            },
            ..QueueStatus::default()
        }
    }

    pub(super) fn instance_status(&self, name: ChannelName, door: u64, instance: &Instance) -> Attributes {
        let connections = || instance.connections.iter().map(|id| &self.connections[id]);
        let calls = connections().fold(instance.earlier_calls, |sum, connection| sum.plus(connection.calls));
        let (last_call_date, last_call_time) = calls.date_and_time();
        let application = &connections().next().expect("an instance has a connection").application;
        // A channel can be deleted while it is in use.
        let channel = self.catalog.find(Family::Channel, ObjectName::from_bytes(name.padded()));
        let channel = channel.and_then(|(_, object)| object.definition.as_channel());
        let mut status = ChannelStatus {
            name: name.to_text(),
            address: instance.host.clone(),
            job_name: format!("{door:016X}"),
            state: CHANNEL_RUNNING,
            substate: if connections().any(|connection| connection.wait.is_some()) { IN_GET } else { RECEIVING },
            started_date: instance.started.date(),
            started_time: instance.started.time(),
            calls: calls.shown_count(),
            last_call_date,
            last_call_time,
            conversations: instance.connections.len() as i32,
            max_conversations: channel.map_or(0, |channel| channel.shared_conversations),
            heartbeat_seconds: channel.map_or(0, |channel| channel.heartbeat_seconds),
            user: application.user.to_text(),
            application: application.application_name.to_text(),
            is_running: CHANNEL_RUNNING,
            stop_requested: channel.is_some_and(|channel| channel.is_stopped),
            ..ChannelStatus::default()
        };
        if application.is_amqp {
            status.channel_type = ObjectType::AmqpChannel.subtype();
        }
        crate::tls::show(&mut status, application.tls.as_deref());
        Attributes::ChannelStatus(Box::new(status))
    }

    fn subscription_status(&self, display: &Display, id: ObjectId) -> SubscriptionStatus {
        let (subscription, publications) = (self.subscription(id), self.catalog[id].publications);
        let (last_message_date, last_message_time) = publications.date_and_time();
        SubscriptionStatus {
            name: subscription.name.clone(),
            id: self.subscription_id(id).0.to_vec(),
            user: subscription.user.clone(),
            last_message_date,
            last_message_time,
            connection: display.holders.get(&id).unwrap_or(&Id::NONE).0.to_vec(),
            durability: subscription.durability,
            messages: publications.shown_count(),
            subscription_type: subscription.subscription_type,
            topic_string: subscription.topic_string.clone(),
            ..SubscriptionStatus::default()
        }
    }

    pub(super) fn show_topic(&self, display: &mut Display, topic: &str, publishers: &[Id]) {
        let subscriptions = self.subscriptions_on(topic);
        let counts = (publishers.len() as i32, subscriptions.len() as i32);
        let whole = TopicStatus { publishers: counts.0, subscribers: counts.1, ..self.topic_status(topic) };
        display.offer(ObjectType::TopicStatus, &Attributes::TopicStatus(Box::new(whole.clone())));
        for publisher in publishers {
            let row = TopicStatus { connection: publisher.0.to_vec(), ..whole.clone() };
            display.offer(ObjectType::PublisherStatus, &Attributes::TopicStatus(Box::new(row)));
        }
        if !display.wants(ObjectType::SubscriberStatus) {
            return;
        }
        for subscription in subscriptions {
            let SubscriptionStatus {
                id,
                user,
                last_message_date,
                last_message_time,
                connection,
                durability,
                messages,
                subscription_type,
                ..
            } = self.subscription_status(display, subscription);
            let row = TopicStatus {
                id,
                user,
                last_message_date,
                last_message_time,
                connection,
                durability,
                messages,
                subscription_type,
                ..whole.clone()
            };
            display.offer(ObjectType::SubscriberStatus, &Attributes::TopicStatus(Box::new(row)));
        }
    }
}

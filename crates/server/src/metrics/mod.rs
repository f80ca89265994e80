//! Prometheus series, under the names of IBM's exporter. `docs/monitoring.md` lists them.
//!
//! Objects are read by DISPLAY, so a scrape takes turns with applications and shows only what its user may display.

mod exposition;
mod process;
mod replicas;
mod series;
mod timings;

use std::collections::HashMap;
use std::time::SystemTime;

use model::{Command, Displayed, Done, Family, NamePattern, ObjectType, Query, Response, Value};
use qmgr::Totals;

use exposition::{GAUGE, Labels, Metric, Page};
pub(crate) use replicas::print_standby;
pub(crate) use timings::Timings;

/// Not an attribute: how many of a channel's instances are running.
const INSTANCES: &str = "instances";
const RUNNING: Value = Value::Integer(3);

/// An object's status, joined with its definition.
#[derive(Clone, Default)]
struct Row(Vec<(&'static str, Value)>);

impl Row {
    fn add(&mut self, shown: &Displayed) {
        self.0.extend(shown.values.iter().map(|(attribute, value)| (attribute.mqsc, value.clone())));
    }

    fn of(shown: &Displayed) -> Row {
        let mut row = Row::default();
        row.add(shown);
        row
    }

    fn get(&self, keyword: &str) -> Option<&Value> {
        self.0.iter().find(|(other, _)| *other == keyword).map(|(_, value)| value)
    }

    fn text(&self, keyword: &str) -> String {
        self.get(keyword).map(text).unwrap_or_default()
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::Text(text) => text.clone(),
        Value::Bytes(bytes) => hex::encode_upper(bytes),
        _ => String::new(),
    }
}

fn name(shown: &Displayed, keyword: &str) -> String {
    shown.value(keyword).map(text).unwrap_or_default()
}

/// The MQSC word for an attribute's value.
fn word(shown: &Displayed, keyword: &str) -> &'static str {
    match shown.values.iter().find(|(attribute, _)| attribute.mqsc == keyword) {
        Some((attribute, Value::Integer(number))) => attribute.kind.word(*number).unwrap_or_default(),
        _ => "",
    }
}

/// What one scrape read.
pub(crate) struct Scrape {
    queue_manager: Vec<Displayed>,
    status: Vec<Displayed>,
    listeners: Vec<Displayed>,
    queues: Vec<Displayed>,
    queue_statuses: Vec<Displayed>,
    channels: Vec<Displayed>,
    channel_statuses: Vec<Displayed>,
    subscriptions: Vec<Displayed>,
}

impl Scrape {
    /// `run` runs a command. Only the queues whose names start with `queue_prefix` are read.
    pub async fn read<E, F: Future<Output = Result<Response, E>>>(
        queue_prefix: &str,
        run: impl Fn(Command) -> F,
    ) -> Result<Scrape, E> {
        let display = |family, object_type, prefix: &str, keywords: &str| {
            let mut query = Query { object_type, ..Query::all(family, NamePattern::Prefix(prefix.to_owned())) };
            if !keywords.is_empty() {
                query.attributes.retain(|attribute| keywords.split(' ').any(|keyword| keyword == attribute.mqsc));
            }
            let response = run(Command::Display(query));
            // A display fails when nothing matches, or when the user may see none of it.
            async { Ok(if let Ok(Done::Displayed(rows)) = response.await? { rows } else { Vec::new() }) }
        };
        let (local, status) = (Some(ObjectType::LocalQueue), Some(ObjectType::QueueStatus));
        let of_status =
            "QUEUE CURDEPTH MSGAGE IPPROCS OPPROCS UNCOM ENQCOUNT DEQCOUNT LPUTDATE LPUTTIME LGETDATE LGETTIME";
        Ok(Scrape {
            queue_manager: display(Family::QueueManager, None, "", "QMNAME DESCR").await?,
            status: display(Family::QueueManagerStatus, None, "", "").await?,
            listeners: display(Family::ListenerStatus, None, "", "").await?,
            queues: display(Family::Queue, local, queue_prefix, "QUEUE DESCR USAGE CLUSTER DEFTYPE MAXDEPTH").await?,
            queue_statuses: display(Family::QueueStatus, status, queue_prefix, of_status).await?,
            channels: display(Family::Channel, None, "", "CHANNEL DESCR CONNAME MAXINST MAXINSTC").await?,
            channel_statuses: display(Family::ChannelStatus, None, "", "").await?,
            subscriptions: display(Family::SubscriptionStatus, None, "", "").await?,
        })
    }

    pub fn print(&self, totals: &Totals, timings: &Timings, group: Option<&replica::Group>) -> String {
        let identity = self.queue_manager.first().map(Row::of).unwrap_or_default();
        let common = Labels::of_queue_manager(&identity.text("QMNAME"));
        let own = common.clone().with("description", &identity.text("DESCR"));
        let mut page = Page::default();
        let status = self.status.iter().map(|shown| (own.clone(), Row::of(shown)));
        write_table(&mut page, "qmgr", series::QUEUE_MANAGER, status);
        let listeners = Metric { name: "ibmmq_qmgr_active_listeners", kind: GAUGE, help: "Running listener objects" };
        page.single(listeners, &own, self.listeners.len());
        process::write_totals(&mut page, &own, totals);
        process::write_timings(&mut page, &own, timings);
        group.into_iter().for_each(|group| replicas::write(&mut page, &common, group));
        write_table(&mut page, "queue", series::QUEUE, self.queue_rows(&common));
        write_table(&mut page, "channel", series::CHANNEL, self.channel_rows(&common));
        write_table(&mut page, "subscription", series::SUBSCRIPTION, self.subscription_rows(&common));
        page.0
    }

    /// Temporary queues are left out, since each would make new series that live for a moment.
    fn queue_rows(&self, common: &Labels) -> impl Iterator<Item = (Labels, Row)> {
        let statuses: HashMap<_, _> = self.queue_statuses.iter().map(|shown| (name(shown, "QUEUE"), shown)).collect();
        self.queues.iter().filter(|queue| word(queue, "DEFTYPE") != "TEMPDYN").filter_map(move |queue| {
            let mut row = Row::of(statuses.get(&name(queue, "QUEUE"))?);
            row.add(queue);
            let labels = common.clone().with("queue", &row.text("QUEUE")).with("usage", word(queue, "USAGE"));
            Some((labels.with("description", &row.text("DESCR")).with("cluster", &row.text("CLUSTER")), row))
        })
    }

    /// One for each instance, and one for each channel that has none.
    fn channel_rows(&self, common: &Labels) -> impl Iterator<Item = (Labels, Row)> {
        let mut statuses = HashMap::<_, Vec<_>>::new();
        for shown in &self.channel_statuses {
            statuses.entry(name(shown, "CHANNEL")).or_default().push(Row::of(shown));
        }
        let typed = self.channels.iter().filter_map(|channel| Some((channel, channel_type(channel.object_type)?)));
        typed.flat_map(move |(channel, channel_type)| {
            let inactive = || vec![Row(vec![("STATUS", Value::Integer(0))])];
            let instances = statuses.remove(&name(channel, "CHANNEL")).unwrap_or_else(inactive);
            let running = instances.iter().filter(|row| row.get("STATUS") == Some(&RUNNING)).count();
            instances.into_iter().map(move |mut row| {
                row.add(channel);
                row.0.push((INSTANCES, Value::Integer(running as i32)));
                let labelled = [
                    ("channel", "CHANNEL"),
                    ("description", "DESCR"),
                    ("rqmname", "RQMNAME"),
                    ("connname", "CONNAME"),
                    ("jobname", "JOBNAME"),
                ];
                let labels = common.clone().with("type", channel_type);
                (labelled.iter().fold(labels, |labels, (label, keyword)| labels.with(label, &row.text(keyword))), row)
            })
        })
    }

    /// Only durable ones, for the reason that temporary queues are left out.
    fn subscription_rows(&self, common: &Labels) -> impl Iterator<Item = (Labels, Row)> {
        self.subscriptions.iter().filter(|shown| word(shown, "DURABLE") == "YES").map(|shown| {
            let row = Row::of(shown);
            let labels = common.clone().with("subid", &row.text("SUBID")).with("subscription", &row.text("SUB"));
            (labels.with("type", word(shown, "SUBTYPE")).with("topic", &row.text("TOPICSTR")), row)
        })
    }
}

/// The end of its `MQCHT_*` name. Other types have no status.
fn channel_type(object_type: ObjectType) -> Option<&'static str> {
    Some(match object_type {
        ObjectType::SenderChannel => "SENDER",
        ObjectType::ServerChannel => "SERVER",
        ObjectType::ReceiverChannel => "RECEIVER",
        ObjectType::RequesterChannel => "REQUESTER",
        ObjectType::ServerConnectionChannel => "SVRCONN",
        ObjectType::AmqpChannel => "AMQP",
        _ => return None,
    })
}

fn write_table(page: &mut Page, class: &str, table: series::Table, rows: impl Iterator<Item = (Labels, Row)>) {
    let (rows, now) = (Vec::from_iter(rows), SystemTime::now());
    for (suffix, kind, source, help) in table {
        let name = &format!("ibmmq_{class}_{suffix}");
        page.announce(&Metric { name, kind, help });
        for (labels, row) in &rows {
            source.read(row, now).into_iter().for_each(|value| page.sample(name, labels, value));
        }
    }
}

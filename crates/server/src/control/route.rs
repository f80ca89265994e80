//! Joins the core's trace of a name to the state of the channels that would carry the message on.

use std::sync::Arc;

use model::{Command, Displayed, Done, Family, NamePattern, Query, Target, Value};
use mqi::call::{Answer, Call, Connect, QueueAddress, Trace, TraceEnd};
use mqi::{ObjectName, Reason, Text};

use super::{Fate, Response};
use crate::hub::Hub;
use crate::local::LocalConnection;

/// MQCHT_SENDER and MQCHT_SERVER
const SENDING_TYPES: [i32; 2] = [1, 2];

/// `queue` may be any address.
pub(super) async fn run(hub: &Arc<Hub>, queue: &str, queue_manager: &str) -> Response {
    let address = if queue_manager.is_empty() { queue.to_owned() } else { format!("{queue}@{queue_manager}") };
    let Trace { mut steps, end } = match trace(hub, address).await {
        Ok(trace) => trace,
        Err(reason) => return Response::Refused { reason: reason.0 },
    };
    let (fate, conclusion) = match end {
        Err(refusal) => (Fate::Fails, refusal.to_string()),
        Ok(TraceEnd::Model) => (Fate::Passes, "opening it makes a dynamic queue, which takes the message".to_owned()),
        Ok(TraceEnd::Topic(topic)) => (Fate::Passes, format!("the message is published on '{}'", topic.escape_debug())),
        Ok(TraceEnd::Queue { name, is_get_inhibited: true, .. }) => {
            (Fate::Waits, format!("on {name}, which has GET(DISABLED); ALTER QLOCAL('{name}') GET(ENABLED) ends that"))
        }
        Ok(TraceEnd::Queue { name, remote: None, readers, .. }) => {
            (Fate::Passes, format!("the message arrives on {name}; handles open for input: {readers}"))
        }
        Ok(TraceEnd::Queue { name, remote: Some(remote), is_triggered, .. }) => {
            follow_channels(hub, name, remote, is_triggered, &mut steps).await
        }
    };
    Response::Route { steps, fate, conclusion }
}

async fn trace(hub: &Arc<Hub>, address: String) -> Result<Trace, Reason> {
    let connect = Connect { application_name: Text::new("route"), address: "local".into(), ..Connect::default() };
    match LocalConnection::connect(hub, connect).await?.answer(Call::Trace(address)).await? {
        Answer::Traced(trace) => Ok(*trace),
        _ => Err(Reason::UNEXPECTED_ERROR),
    }
}

async fn display(hub: &Hub, family: Family, pattern: NamePattern) -> Vec<Displayed> {
    match hub.administer(Command::Display(Query::all(family, pattern))).await {
        Ok(Ok(Done::Displayed(rows))) => rows,
        _ => Vec::new(),
    }
}

/// An attribute as MQSC shows it.
fn shown(row: &Displayed, keyword: &str) -> String {
    match row.values.iter().find(|(attribute, _)| attribute.mqsc == keyword) {
        Some((_, Value::Text(text))) => text.replace(char::is_control, " "),
        Some((attribute, Value::Integer(number))) => {
            attribute.kind.word(*number).map_or_else(|| number.to_string(), str::to_owned)
        }
        _ => String::new(),
    }
}

async fn follow_channels(
    hub: &Hub,
    queue: ObjectName,
    remote: QueueAddress,
    is_triggered: bool,
    steps: &mut Vec<String>,
) -> (Fate, String) {
    let mut channels = display(hub, Family::Channel, NamePattern::Prefix(String::new())).await;
    channels.retain(|row| SENDING_TYPES.contains(&row.object_type.subtype()) && shown(row, "XMITQ") == queue.to_text());
    let mut states = Vec::new();
    for channel in channels {
        let name = shown(&channel, "CHANNEL");
        let rows = display(hub, Family::ChannelStatus, NamePattern::Exact(Target::Name(name.clone()))).await;
        let state = rows.first().map_or_else(|| "INACTIVE".to_owned(), |row| shown(row, "STATUS"));
        let (kind, place) = (shown(&channel, "CHLTYPE"), shown(&channel, "CONNAME"));
        steps.push(format!("CHANNEL({name}) CHLTYPE({kind}) CONNAME({place}) serves it, and is {state}"));
        states.push((name, state));
    }
    let onward = format!("the queue manager at its other end resolves {}@{} again", remote.queue, remote.queue_manager);
    let in_state = |wanted: &str| states.iter().find(|(_, state)| state == wanted).map(|(name, _)| name);
    if let Some(name) = in_state("RUNNING") {
        return (Fate::Passes, format!("{name} sends the message, and {onward}"));
    }
    let why = match states.first() {
        None => {
            format!(
                "no channel serves it; DEFINE CHANNEL(name) CHLTYPE(SDR) CONNAME(address) XMITQ('{queue}') makes one"
            )
        }
        Some((name, state)) if state == "INACTIVE" && is_triggered => {
            return (Fate::Passes, format!("the message triggers {queue}; once {name} has started, {onward}"));
        }
        Some((name, state)) if state == "INACTIVE" || state == "STOPPED" => {
            format!("its channel is {state}; START CHANNEL('{name}') starts it")
        }
        Some((name, state)) => format!("its channel is {state}; the log and DISPLAY CHSTATUS('{name}') ALL say why"),
    };
    (Fate::Waits, format!("on {queue}, because {why}"))
}

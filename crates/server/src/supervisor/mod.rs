//! Carries out the core's orders to start and stop listeners and services.

mod listeners;
mod services;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use model::{Attributes, Command, Done, Family, Target, Value};
use mqi::ObjectName;
use qmgr::{Input, Order, Report, Task};
use tokio::net::TcpStream;
use tokio::sync::mpsc;

use self::listeners::Listeners;
use self::services::Services;
use crate::admission;
use crate::hub::Hub;

pub(crate) type Accepted = (TcpStream, SocketAddr);

/// What listeners and services need to know of the queue manager.
pub(crate) struct Surroundings {
    pub name: ObjectName,
    pub data: Option<PathBuf>,
    /// Where `--listen` listens.
    pub address: Option<SocketAddr>,
    /// Where `--amqp` listens.
    pub amqp_address: Option<SocketAddr>,
    /// No port may be open to other machines.
    pub is_for_loopback: bool,
}

/// Returns the sockets that listeners accept. Dropping the receiver closes their ports.
pub(crate) fn start(hub: &Arc<Hub>, surroundings: Surroundings) -> mpsc::Receiver<Accepted> {
    let (sockets, accepted) = mpsc::channel(1);
    let (hub, mut orders) = (Arc::clone(hub), hub.take_orders());
    let mut listeners = Listeners::new(&surroundings, sockets);
    let mut ports = crate::amqp::Ports::new(&surroundings);
    let mut services = Services::new(surroundings);
    tokio::spawn(async move {
        while let Some(order) = orders.recv().await {
            match order {
                Order::CloseDoor(door) => hub.close_door(door),
                Order::OpenPort(port) => ports.open(&hub, port).await,
                Order::ClosePort(channel) => ports.close(channel).await,
                Order::ReadKeys(ticket) => drop(tokio::spawn(crate::secure::refresh(Arc::clone(&hub), ticket))),
                Order::Dial(dial) => drop(tokio::spawn(crate::agents::call(Arc::clone(&hub), dial))),
                Order::Ask(id, question) => drop(tokio::spawn(admission::answer(Arc::clone(&hub), id, question))),
                Order::Welcome(address) => {
                    address.parse().into_iter().for_each(|peer| hub.admission.lobby.welcome(peer))
                }
                Order::RefreshSecurity => admission::refresh(&hub),
                Order::Start(task) => match &task.definition.attributes {
                    Attributes::Listener(listener) => {
                        let outcome = listeners.start(task.definition.name, listener).await;
                        hub.input(Input::Host(Report::Started(task, outcome)));
                    }
                    _ => services.start(&hub, task),
                },
                Order::Stop(task) if task.definition.family() == Family::Listener => {
                    listeners.stop(task.definition.name).await;
                    report_end(&hub, task);
                }
                Order::Stop(task) => services.stop(&hub, task),
            }
        }
    });
    accepted
}

fn report_end(hub: &Hub, task: Task) {
    hub.input(Input::Host(Report::Ended(task.definition.family(), task.definition.name)));
    hub.input(Input::Host(Report::Stopped(task, Ok(()))));
}

/// The names of the objects of an MQSC type that meet a WHERE condition.
pub(crate) async fn names_where(hub: &Hub, keyword: &str, condition: &str) -> Vec<String> {
    let command = admin::mqsc::parse(&format!("DISPLAY {keyword}(*) WHERE({condition})")).expect("the MQSC is ours");
    let Ok(Ok(Done::Displayed(rows))) = hub.administer(command).await else { return Vec::new() };
    let name = |value: &Value| if let Value::Text(name) = value { Some(name.clone()) } else { None };
    rows.iter().filter_map(|row| name(row.value(keyword)?)).collect()
}

/// Stops the services that end with the queue manager.
pub(crate) async fn stop_services(hub: &Hub) {
    let stop = |name| {
        hub.administer(Command::Stop { family: Family::Service, target: Target::Name(name), ignores_state: true })
    };
    let stopping: Vec<_> = names_where(hub, "SERVICE", "CONTROL EQ QMGR").await.into_iter().map(stop).collect();
    for response in stopping {
        if let Ok(Err(failure)) = response.await {
            tracing::warn!("{}", failure.why);
        }
    }
}

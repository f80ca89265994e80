//! The AMQP door: the ports of AMQP channels, and their sockets.

mod socket;

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use anyhow::Context;
use mqi::ChannelName;
use qmgr::{Input, Port, Report};
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

use crate::admission::lobby;
use crate::hub::Hub;
use crate::run::{bind, next_connection};
use crate::startup::MqscFile;
use crate::supervisor::{self, Surroundings};

/// The channel that `--amqp` serves.
const GIVEN_CHANNEL: ChannelName = ChannelName::new("AMQP");

/// Defines the channel of `--amqp` if it is missing, so that scripts can alter it.
pub(crate) async fn define_given_channel(hub: &Hub) -> anyhow::Result<()> {
    if supervisor::names_where(hub, "CHANNEL", "CHLTYPE EQ AMQP").await.contains(&GIVEN_CHANNEL.to_text()) {
        return Ok(());
    }
    // With REPLACE, a channel of another type is an error and not a command that has been done before.
    let define = format!("DEFINE CHANNEL({GIVEN_CHANNEL}) CHLTYPE(AMQP) TMPMODEL(SYSTEM.JMS.TEMPQ.MODEL) REPLACE");
    MqscFile::parse(format!("--amqp needs the name {GIVEN_CHANNEL} for its channel"), &define)?
        .apply(hub)
        .await
        .map(drop)
}

/// Opens the port of `--amqp`, which stays open while the queue manager runs.
pub(crate) async fn open_given_port(
    hub: &Arc<Hub>,
    address: &str,
    is_for_loopback: bool,
) -> anyhow::Result<SocketAddr> {
    let refused = || format!("cannot listen on {address}; give another --amqp HOST:PORT");
    let listener = bind(address, is_for_loopback).await.with_context(refused)?;
    let address = listener.local_addr()?;
    listen(hub, GIVEN_CHANNEL, listener, address);
    hub.input(Input::Host(Report::PortGiven(GIVEN_CHANNEL, address.to_string())));
    Ok(address)
}

fn listen(hub: &Arc<Hub>, channel: ChannelName, listener: TcpListener, address: SocketAddr) -> JoinHandle<()> {
    tracing::info!("AMQP channel {channel} is listening on {address}");
    let hub = Arc::clone(hub);
    tokio::spawn(async move {
        loop {
            let (stream, peer) = next_connection(&listener).await;
            let serve = move |hub| socket::serve(stream, peer, channel, hub);
            tokio::spawn(lobby::host_channel(Arc::clone(&hub), peer, serve));
        }
    })
}

/// The ports that START CHANNEL opens.
pub(crate) struct Ports {
    /// For a channel without LOCLADDR.
    usual_host: IpAddr,
    given: Option<SocketAddr>,
    is_for_loopback: bool,
    accepting: HashMap<ChannelName, JoinHandle<()>>,
}

impl Ports {
    pub fn new(surroundings: &Surroundings) -> Ports {
        Ports {
            usual_host: surroundings.address.map_or(Ipv4Addr::LOCALHOST.into(), |address| address.ip()),
            given: surroundings.amqp_address,
            is_for_loopback: surroundings.is_for_loopback,
            accepting: HashMap::new(),
        }
    }

    pub async fn open(&mut self, hub: &Arc<Hub>, port: Port) {
        let outcome = match self.given.filter(|_| port.channel == GIVEN_CHANNEL) {
            Some(address) => Ok(address),
            None => self.bind(hub, &port).await,
        };
        hub.input(Input::Host(Report::PortOpened(port, outcome.map(|address| address.to_string()))));
    }

    async fn bind(&mut self, hub: &Arc<Hub>, port: &Port) -> Result<SocketAddr, String> {
        let wanted = match port.host.parse().ok().or(port.host.is_empty().then_some(self.usual_host)) {
            Some(host) => SocketAddr::new(host, port.number).to_string(),
            None => format!("{}:{}", port.host.escape_debug(), port.number),
        };
        let refused = |error| format!("cannot listen on {wanted}: {error}; give it another PORT or LOCLADDR");
        let listener = bind(&wanted, self.is_for_loopback).await.map_err(refused)?;
        let address = listener.local_addr().map_err(refused)?;
        self.accepting.insert(port.channel, listen(hub, port.channel, listener, address));
        Ok(address)
    }

    pub async fn close(&mut self, channel: ChannelName) {
        if let Some(task) = self.accepting.remove(&channel) {
            task.abort();
            let _cancelled = task.await;
        }
        tracing::info!("AMQP channel {channel} has stopped");
    }
}

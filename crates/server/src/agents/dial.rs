//! Opens the socket to a channel's partner, from its CONNAME and LOCLADDR.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use mqi::ChannelName;
use mqi::agent::{Fault, FaultKind};
use mqi::connection_name::{self, ConnectionName, DEFAULT_PORT, PATIENCE_BY_ROUND};
use parking_lot::Mutex;
use qmgr::Dial;
use tokio::net::{TcpSocket, TcpStream, lookup_host};
use tokio::time::{Instant, sleep, timeout};

use crate::hub::Hub;
use crate::run::tune;
use crate::secure::{self, Transport};

/// For a CONNAME with one entry.
const CONNECT_TIME: Duration = Duration::from_secs(20);
/// How long a list of closed ports is tried again. Replicas have none open during an election, and the channel's next
/// retry may be a minute away.
const ELECTION_TIME: Duration = Duration::from_secs(5);
const ELECTION_POLL: Duration = Duration::from_millis(200);

/// For each channel, the entry of its CONNAME that fell silent last time. A stopped process still accepts connections,
/// so unless the next call starts after it, the channel never gets past it.
#[derive(Default)]
pub(crate) struct SilentPartners(Mutex<HashMap<ChannelName, String>>);

impl SilentPartners {
    pub(super) fn note(&self, channel: ChannelName, entry: &str) {
        self.0.lock().insert(channel, entry.to_owned());
    }

    fn put_last(&self, channel: ChannelName, entries: &mut [&str]) {
        let silent = self.0.lock().get(&channel).and_then(|silent| entries.iter().position(|entry| entry == silent));
        entries.rotate_left(silent.map_or(0, |at| at + 1));
    }
}

pub(super) struct Partner {
    pub stream: Transport,
    /// As CHSTATUS shows it.
    pub address: String,
    /// As CONNAME has it.
    pub entry: String,
}

enum Miss {
    Silent,
    Closed(io::Error),
    Tls(Fault),
}

/// Tries each entry of CONNAME in turn.
pub(super) async fn connect(hub: &Hub, order: &Dial) -> Result<Partner, Fault> {
    let mut entries: Vec<_> = connection_name::entries(&order.definition.connection_name).collect();
    hub.silent_partners.put_last(order.channel, &mut entries);
    let is_list = entries.len() > 1;
    let (election_end, mut patiences) = (Instant::now() + ELECTION_TIME, PATIENCE_BY_ROUND.into_iter().peekable());
    loop {
        let (patience, mut failures, mut met_silence) = (patiences.peek().copied(), Vec::new(), false);
        for entry in &entries {
            let why = match reach(hub, order, entry, patience.filter(|_| is_list)).await {
                Ok(partner) => {
                    hub.silent_partners.0.lock().remove(&order.channel);
                    return Ok(partner);
                }
                Err(Miss::Tls(fault)) => return Err(fault),
                Err(Miss::Closed(error)) => error,
                Err(Miss::Silent) => {
                    met_silence = true;
                    io::ErrorKind::TimedOut.into()
                }
            };
            failures.push(format!("{}: {why}", entry.escape_debug()));
        }
        let has_hope =
            if met_silence { patiences.next().and(patiences.peek()).is_some() } else { Instant::now() < election_end };
        if !(is_list && has_hope) {
            let why = format!("{}; check CONNAME, and the partner's listener", failures.join("; "));
            return Err(FaultKind::Unreachable.because(why));
        }
        sleep(ELECTION_POLL).await;
    }
}

/// Without `patience`, TLS has its own limit.
async fn reach(hub: &Hub, order: &Dial, entry: &str, patience: Option<Duration>) -> Result<Partner, Miss> {
    let connected = timeout(patience.unwrap_or(CONNECT_TIME), connect_to(entry, &order.definition.local_address));
    let (socket, address) = connected.await.map_err(|_| Miss::Silent)?.map_err(Miss::Closed)?;
    let address = format!("{}({})", address.ip(), address.port());
    let secured = secure::connect(hub, socket, order.channel, &address, &order.definition);
    let secured = timeout(patience.unwrap_or(Duration::MAX), secured).await.map_err(|_| Miss::Silent)?;
    let stream = secured.map_err(|refusal| Miss::Tls(FaultKind::Tls.because(refusal.why)))?;
    Ok(Partner { stream, address, entry: entry.to_owned() })
}

async fn connect_to(entry: &str, local: &str) -> io::Result<(TcpStream, SocketAddr)> {
    let partner = ConnectionName::parse(entry).map_err(io::Error::other)?;
    let mut addresses: Vec<_> = lookup_host((partner.host, partner.port_or(DEFAULT_PORT))).await?.collect();
    addresses.sort_by_key(SocketAddr::is_ipv6);
    let mut failure = io::ErrorKind::AddrNotAvailable.into();
    for address in addresses {
        let bound = bind(local, address).await.map_err(|error| io::Error::other(format!("LOCLADDR: {error}")));
        match async { bound?.connect(address).await }.await {
            Ok(stream) => return tune(&stream).map(|()| (stream, address)),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

async fn bind(local: &str, peer: SocketAddr) -> io::Result<TcpSocket> {
    let socket = if peer.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    let ConnectionName { host, ports } = ConnectionName::parse(local).map_err(io::Error::other)?;
    let ip: IpAddr = match host {
        "" if ports.is_none() => return Ok(socket),
        "" if peer.is_ipv4() => Ipv4Addr::UNSPECIFIED.into(),
        "" => Ipv6Addr::UNSPECIFIED.into(),
        host => {
            let found = lookup_host((host, 0)).await?.find(|address| address.is_ipv4() == peer.is_ipv4());
            found.ok_or(io::ErrorKind::AddrNotAvailable)?.ip()
        }
    };
    let mut failure = io::ErrorKind::AddrNotAvailable.into();
    for port in ports.unwrap_or(0..=0) {
        match socket.bind(SocketAddr::new(ip, port)) {
            Ok(()) => return Ok(socket),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

//! Opens the socket to a channel's partner, from its CONNAME and LOCLADDR.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use model::Channel;
use mqi::agent::{Fault, FaultKind};
use mqi::connection_name::{self, ConnectionName, DEFAULT_PORT};
use tokio::net::{TcpSocket, TcpStream, lookup_host};

use crate::run::tune;

/// For each entry of a CONNAME.
const CONNECT_TIME: Duration = Duration::from_secs(20);

/// Tries each entry of CONNAME in turn. Returns the socket, and its address as CHSTATUS shows it.
pub(super) async fn connect(channel: &Channel) -> Result<(TcpStream, String), Fault> {
    let mut failures = Vec::new();
    for entry in connection_name::entries(&channel.connection_name) {
        let attempt = tokio::time::timeout(CONNECT_TIME, connect_to(entry, &channel.local_address)).await;
        match attempt.unwrap_or_else(|elapsed| Err(elapsed.into())) {
            Ok((stream, address)) => return Ok((stream, format!("{}({})", address.ip(), address.port()))),
            Err(error) => failures.push(format!("{}: {error}", entry.escape_debug())),
        }
    }
    Err(FaultKind::Unreachable.because(format!("{}; check CONNAME, and the partner's listener", failures.join("; "))))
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

//! The ports that listener objects open.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use mqi::ObjectName;
use mqi::connection_name::DEFAULT_PORT;
use qmgr::Place;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use super::{Accepted, Surroundings};
use crate::run::{check_exposure, next_connection};

const DEFAULT_BACKLOG: u32 = 4096;

pub(super) struct Listeners {
    own_address: Option<SocketAddr>,
    is_for_loopback: bool,
    sockets: mpsc::Sender<Accepted>,
    accepting: HashMap<ObjectName, JoinHandle<()>>,
}

fn bind(address: SocketAddr, backlog: u32) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(if backlog == 0 { DEFAULT_BACKLOG } else { backlog })
}

async fn accept(listener: TcpListener, sockets: mpsc::Sender<Accepted>) {
    loop {
        let socket = tokio::select! {
            socket = next_connection(&listener) => socket,
            () = sockets.closed() => return,
        };
        drop(sockets.send(socket).await);
    }
}

impl Listeners {
    pub fn new(surroundings: &Surroundings, sockets: mpsc::Sender<Accepted>) -> Listeners {
        let Surroundings { address, is_for_loopback, .. } = *surroundings;
        Listeners { own_address: address, is_for_loopback, sockets, accepting: HashMap::new() }
    }

    async fn address_of(&self, listener: &model::Listener) -> io::Result<SocketAddr> {
        let port = if listener.port == 0 { DEFAULT_PORT } else { listener.port as u16 };
        if listener.address.is_empty() {
            let host = self.own_address.map_or(IpAddr::V4(Ipv4Addr::LOCALHOST), |own| own.ip());
            return Ok(SocketAddr::new(host, port));
        }
        let found = tokio::net::lookup_host((listener.address.as_str(), port)).await?;
        found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| io::ErrorKind::AddrNotAvailable.into())
    }

    pub async fn start(&mut self, name: ObjectName, listener: &model::Listener) -> Result<Place, String> {
        let unknown = |error| format!("cannot find IPADDR('{}'): {error}", listener.address.escape_debug());
        let mut address = self.address_of(listener).await.map_err(unknown)?;
        check_exposure(address, self.is_for_loopback)
            .map_err(|error| format!("cannot listen on {address}: {error}"))?;
        match (bind(address, listener.backlog as u32), self.own_address) {
            (Ok(socket), _) => {
                tracing::info!("listener {name} is listening on {address}");
                self.accepting.insert(name, tokio::spawn(accept(socket, self.sockets.clone())));
            }
            (Err(error), Some(own)) if error.kind() == io::ErrorKind::AddrInUse && own.port() == address.port() => {
                tracing::info!("listener {name} has the port of --listen, which is open on {own}");
                address = own;
            }
            (Err(error), _) => {
                return Err(format!("cannot listen on {address}: {error}; give it another PORT or IPADDR"));
            }
        }
        Ok(Place { process_id: std::process::id(), address: Some(address) })
    }

    /// The connections that it accepted go on.
    pub async fn stop(&mut self, name: ObjectName) {
        let Some(task) = self.accepting.remove(&name) else {
            return tracing::info!("listener {name} had no port of its own; that of --listen stays open");
        };
        task.abort();
        let _cancelled = task.await;
        tracing::info!("listener {name} has stopped");
    }
}

//! Sockets between replicas, and how each end proves itself.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use mqi::ChannelName;
use mqi::tls::Session;
use parking_lot::Mutex;
use replica::{Dial, Node, Stream};
use tls::{Handshake, Keys, Role};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream, lookup_host};
use tokio::sync::Semaphore;

use super::{ReplicaTls, Replication};
use crate::run::{next_connection, tune};

const HANDSHAKE_LIMIT: Duration = Duration::from_secs(2);
/// Each peer needs about five.
const MOST_CONNECTIONS: usize = 256;
/// A peer that is refused tries again several times a second.
const COMPLAINT_PAUSE: Duration = Duration::from_secs(30);

struct Credentials {
    keys: Keys,
    terms: ReplicaTls,
    subject: String,
}

pub(super) struct Transport {
    credentials: Option<Credentials>,
    last_complaint: Mutex<Option<Instant>>,
}

impl Credentials {
    fn read(terms: &ReplicaTls) -> anyhow::Result<Credentials> {
        let password = String::from_utf8_lossy(terms.password.as_ref().map_or(&[][..], |password| password.expose()));
        let keys = Keys::read(&[&terms.keys], &password, false)?;
        let subject = keys.subject(&terms.label)?.context("there is no private key; add one")?;
        Handshake::new(&keys, &terms.label, terms.cipher, Role::ChannelServer)?;
        if !terms.peer_name.is_empty() {
            let parsed = mqi::peer_name::Pattern::parse(&terms.peer_name);
            parsed.map_err(|error| anyhow::anyhow!("--replica-peer-name matches nothing: {error}"))?;
        }
        Ok(Credentials { keys, terms: terms.clone(), subject })
    }

    /// Whoever passes may rewrite the queue manager, and an authority that signs for replicas often signs for clients.
    fn check(&self, session: &Session) -> Result<(), String> {
        let peer = session.peer.as_ref().ok_or("it has no certificate; give it --replica-keys")?;
        if !self.terms.peer_name.is_empty() {
            let refused =
                |_| format!("its certificate is {:?}, which --replica-peer-name does not match", peer.subject);
            return session.check_peer(&self.terms.peer_name).map_err(refused);
        }
        (peer.subject == self.subject).then_some(()).ok_or_else(|| {
            format!(
                "its certificate is {:?}, and ours is {:?}; give all the same subject, or give --replica-peer-name",
                peer.subject, self.subject
            )
        })
    }
}

impl Transport {
    pub fn new(replication: &Replication) -> anyhow::Result<Arc<Transport>> {
        let credentials = replication.tls.as_ref().map(Credentials::read).transpose();
        let credentials = credentials.context("cannot use the replicas' keys")?;
        Ok(Arc::new(Transport { credentials, last_complaint: Mutex::new(None) }))
    }

    pub async fn check_exposure(&self, listen: &str, replication: &Replication) -> anyhow::Result<()> {
        let addresses = replication.peers.iter().map(|peer| peer.address.as_str()).chain([listen]);
        for address in addresses.filter(|_| self.credentials.is_none()) {
            let is_loopback = |found: SocketAddr| found.ip().to_canonical().is_loopback();
            let is_local = lookup_host(address).await.is_ok_and(|mut found| found.all(is_loopback));
            ensure!(is_local, "{address} is not on loopback, so replicas must prove themselves; give --replica-keys");
        }
        Ok(())
    }

    async fn secure(&self, socket: TcpStream, role: Role<'_>) -> io::Result<Box<dyn Stream>> {
        let Some(credentials @ Credentials { keys, terms, .. }) = &self.credentials else {
            return Ok(Box::new(socket));
        };
        let handshake = Handshake::new(keys, &terms.label, terms.cipher, role).map_err(io::Error::other)?;
        match handshake.run(socket, &[], HANDSHAKE_LIMIT).await {
            Ok(stream) => {
                let session = stream.session().ok_or(io::ErrorKind::NotConnected)?;
                credentials.check(&session).map_err(io::Error::other)?;
                Ok(Box::new(stream))
            }
            // We refused nothing: the peer gave up, as after a partition or a pause.
            Err((error, Some((_, alert)))) if alert.is_empty() => {
                Err(io::Error::new(io::ErrorKind::ConnectionAborted, error))
            }
            Err((error, rest)) => {
                if let Some((mut socket, alert)) = rest {
                    let _only_a_courtesy = tokio::time::timeout(HANDSHAKE_LIMIT, socket.write_all(&alert)).await;
                }
                Err(io::Error::other(error))
            }
        }
    }

    pub fn dial(self: &Arc<Self>) -> Dial {
        let transport = Arc::clone(self);
        Box::new(move |peer| {
            let (transport, address) = (Arc::clone(&transport), peer.address.clone());
            Box::pin(async move {
                let socket = TcpStream::connect(address).await?;
                tune(&socket)?;
                transport.secure(socket, Role::Client { channel: ChannelName::new("REPLICA"), host: None }).await
            })
        })
    }

    pub async fn accept(self: Arc<Self>, listener: TcpListener, node: Node) {
        let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
        loop {
            let (socket, peer) = next_connection(&listener).await;
            let Ok(place) = Arc::clone(&places).try_acquire_owned() else {
                self.complain(peer, &format!("{MOST_CONNECTIONS} connections are open already"));
                continue;
            };
            let (transport, node) = (Arc::clone(&self), node.clone());
            tokio::spawn(async move {
                let refusal = match transport.secure(socket, Role::ChannelServer).await {
                    Ok(stream) => {
                        node.answer(stream).await.err().filter(|end| end.kind() == io::ErrorKind::InvalidData)
                    }
                    Err(error) => Some(error).filter(|error| error.kind() != io::ErrorKind::ConnectionAborted),
                };
                refusal.iter().for_each(|why| transport.complain(peer, why));
                drop(place);
            });
        }
    }

    fn complain(&self, peer: SocketAddr, why: &dyn std::fmt::Display) {
        let mut last = self.last_complaint.lock();
        if last.is_none_or(|last| last.elapsed() >= COMPLAINT_PAUSE) {
            *last = Some(Instant::now());
            tracing::warn!("refused a replica's connection from {peer}: {why}");
        }
    }
}

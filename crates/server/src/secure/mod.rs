//! Puts TLS on the sockets that want it, and says why when that fails. One port serves both kinds.

mod keyring;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use bytes::BytesMut;
use mqi::tls::{CipherSpec, Session};
use mqi::{ChannelName, Reason, Refusal};
use qmgr::{Input, Report, TlsReport};
use tls::{Error, Hello, Role};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

pub(crate) use self::keyring::{Keyring, check_keys, label, refresh};
use crate::hub::Hub;
use crate::socket;

/// How long a peer may take to say anything, then to finish its first record, and then to finish the handshake.
const STEP_LIMIT: Duration = Duration::from_secs(30);
/// How long a refused peer has to read why.
const FAREWELL: Duration = Duration::from_secs(1);

/// A socket, with or without TLS.
pub(crate) type Transport = Box<dyn Stream>;

pub(crate) trait Stream: AsyncRead + AsyncWrite + Unpin + Send {
    fn session(&self) -> Option<Arc<Session>>;
}

impl Stream for TcpStream {
    fn session(&self) -> Option<Arc<Session>> {
        None
    }
}

impl Stream for tls::Stream<TcpStream> {
    fn session(&self) -> Option<Arc<Session>> {
        tls::Stream::session(self)
    }
}

/// Serves a socket that a channel listener accepted.
pub(crate) async fn serve(socket: TcpStream, peer: SocketAddr, hub: Arc<Hub>) {
    if let Some(transport) = accept(&hub, socket, peer, Role::ChannelServer).await {
        let session = transport.session();
        socket::serve(transport, peer.to_string(), hub, session).await;
    }
}

/// Shakes hands if the peer starts to. Returns nothing if it goes away or is refused.
pub(crate) async fn accept(hub: &Hub, socket: TcpStream, peer: SocketAddr, role: Role<'_>) -> Option<Transport> {
    accept_for(hub, socket, peer, role, None).await
}

/// The same, on a port that belongs to one channel.
pub(crate) async fn accept_on(
    hub: &Hub,
    socket: TcpStream,
    peer: SocketAddr,
    channel: ChannelName,
) -> Option<Transport> {
    accept_for(hub, socket, peer, Role::ChannelServer, Some(channel)).await
}

async fn accept_for(
    hub: &Hub,
    socket: TcpStream,
    peer: SocketAddr,
    role: Role<'_>,
    channel: Option<ChannelName>,
) -> Option<Transport> {
    let mut first = [0];
    let Ok(peeked) = timeout(STEP_LIMIT, socket.peek(&mut first)).await else {
        let (now_ms, seconds) = (hub.clock.monotonic_ms(), STEP_LIMIT.as_secs());
        hub.notes
            .warn(now_ms, format_args!("closing the connection from {peer}: it said nothing for {seconds} seconds"));
        return None;
    };
    match (peeked.ok()?, first) {
        (0, _) => None,
        // Boxed, so that sockets do not keep the room that a handshake needs.
        (_, [Hello::FIRST_BYTE]) => Box::pin(respond(hub, socket, peer, role, channel)).await,
        _ => Some(Box::new(socket)),
    }
}

async fn read_first_record(socket: &mut TcpStream) -> std::io::Result<Vec<u8>> {
    let mut header = [0; Hello::HEADER_BYTES];
    socket.read_exact(&mut header).await?;
    let mut record = header.to_vec();
    socket.take(Hello::body_bytes(header) as u64).read_to_end(&mut record).await?;
    Ok(record)
}

async fn respond(
    hub: &Hub,
    mut socket: TcpStream,
    peer: SocketAddr,
    role: Role<'_>,
    channel: Option<ChannelName>,
) -> Option<Transport> {
    // Without its port, a peer that keeps trying is refused in the same words, which `why` counts as one.
    let host = peer.ip().to_canonical();
    let is_channel = matches!(role, Role::ChannelServer);
    let Ok(Ok(record)) = timeout(STEP_LIMIT, read_first_record(&mut socket)).await else {
        hub.notes.deny(hub.clock.now(), format_args!("TLS with {host} failed: it did not finish its first record"));
        return None;
    };
    let hello = Hello::read(&record);
    let channel = channel.or(hello.channel.filter(|_| is_channel));
    let handshake = async {
        let terms = hub.tls_terms(channel).map_err(Error)?;
        // A peer that lacks the channel's CipherSpec still gets through, to be refused in the words of MQ's protocol.
        let spec = terms.cipher_spec.filter(|spec| spec.ciphers().any(|cipher| hello.offers(cipher)));
        hub.keys.handshake(&terms, spec.unwrap_or(CipherSpec::Any), role).await
    };
    let (error, last_words) = match handshake.await {
        Ok(handshake) => match handshake.run(socket, &record, STEP_LIMIT).await {
            Ok(stream) => return Some(Box::new(stream)),
            Err(failure) => failure,
        },
        Err(error) => (error, Some((socket, Hello::REFUSAL.as_slice().into()))),
    };
    let place = match channel {
        Some(channel) => format!(" on channel {channel}"),
        None if is_channel => String::new(),
        None => " for HTTPS".to_owned(),
    };
    hub.notes.deny(hub.clock.now(), format_args!("TLS with {host}{place} failed: {error}; it offered {hello}"));
    if is_channel {
        report_failure(hub, channel.unwrap_or_default(), peer.to_string(), Reason::JSSE_ERROR);
    }
    take_leave(last_words).await;
    None
}

/// Closing with unread bytes would reset the connection, and the peer might never see the alert.
async fn take_leave(last_words: Option<(TcpStream, BytesMut)>) {
    let Some((mut socket, alert)) = last_words else { return };
    let farewell = async {
        socket.write_all(&alert).await?;
        socket.shutdown().await?;
        tokio::io::copy(&mut socket, &mut tokio::io::sink()).await
    };
    let _unheard = timeout(FAREWELL, farewell).await;
}

fn report_failure(hub: &Hub, channel: ChannelName, address: String, reason: Reason) {
    hub.input(Input::Host(Report::Tls(TlsReport::Failed { channel, address, reason })));
}

/// Starts TLS on a socket that this end opened, if the channel has an SSLCIPH. As in IBM MQ, SSLPEER and not the
/// host's name says who the peer must be.
pub(crate) async fn connect(
    hub: &Hub,
    socket: TcpStream,
    name: ChannelName,
    address: &str,
    channel: &model::Channel,
) -> Result<Transport, Refusal> {
    if channel.cipher_spec.is_empty() {
        return Ok(Box::new(socket));
    }
    let failed = |error: Error| Reason::JSSE_ERROR.because(error.0);
    let attempt = async {
        let spec = channel.cipher_spec.parse::<CipherSpec>();
        let spec = spec.map_err(|error| Reason::SSL_INITIALIZATION_ERROR.because(error.to_string()))?;
        let terms = hub.tls_terms(Some(name)).map_err(Error).map_err(failed)?;
        let handshake = hub.keys.handshake(&terms, spec, Role::Client { channel: name, host: None }).await;
        let stream = match handshake.map_err(failed)?.run(socket, &[], STEP_LIMIT).await {
            Ok(stream) => stream,
            Err((error, last_words)) => {
                take_leave(last_words).await;
                return Err(failed(error));
            }
        };
        stream.session().map(|session| session.check_peer(&channel.peer_name)).transpose()?;
        Ok(Box::new(stream) as Transport)
    };
    attempt.await.inspect_err(|Refusal { reason, why }| {
        let shown = address.escape_debug();
        hub.notes.deny(hub.clock.now(), format_args!("TLS with {shown} on channel {name} failed: {why}"));
        report_failure(hub, name, address.to_owned(), *reason);
    })
}

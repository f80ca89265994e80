//! Drives one AMQP socket: bytes to the protocol machine, its requests to the hub, and replies back.

use std::future::poll_fn;
use std::io;
use std::net::SocketAddr;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use amqp::{Clock, Connection};
use bytes::BytesMut;
use mqi::call::{ChannelStart, Request};
use mqi::{ChannelName, ConnectionId};
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::Sleep;
use tokio_util::io::poll_read_buf;

use crate::hub::{Hub, Replies};
use crate::mailbox::Mailbox;
use crate::secure::{self, Transport};

/// The read buffer starts small, so that idle sockets are cheap, and grows for a peer that fills it.
const READ_BYTES: std::ops::RangeInclusive<usize> = 4096..=128 * 1024;
/// How long a closing socket may take to accept its last bytes, and to close in its turn.
const FAREWELL: Duration = Duration::from_secs(1);
/// When a connection without time-outs next looks at the clock.
const LONG_SLEEP_MS: u64 = 24 * 60 * 60 * 1000;

struct Socket {
    stream: Transport,
    hub: Arc<Hub>,
    id: ConnectionId,
    mailbox: Mailbox,
    connection: Connection,
    input: BytesMut,
    read_bytes: usize,
    replies: Replies,
}

fn clock(hub: &Hub) -> Clock {
    let now = hub.clock.now();
    Clock { monotonic_ms: now.monotonic_ms, wall: now.wall }
}

/// Serves a socket until it ends. If the task is dropped instead, its connection is still reported lost.
pub(super) async fn serve(stream: TcpStream, peer: SocketAddr, channel: ChannelName, hub: Arc<Hub>) {
    let Some(stream) = secure::accept_on(&hub, stream, peer, channel).await else { return };
    hub.sockets.fetch_add(1, Ordering::Relaxed);
    let (door, mailbox) = hub.open_door();
    let start = ChannelStart { name: channel, address: peer.to_string(), tls: stream.session() };
    let (id, connection) = (ConnectionId { door, serial: 0 }, Connection::new(start, clock(&hub)));
    let (input, read_bytes, replies) = (BytesMut::new(), *READ_BYTES.start(), Vec::new());
    let mut socket = Socket { stream, hub, id, mailbox, connection, input, read_bytes, replies };

    let mut timer = pin!(tokio::time::sleep_until(socket.deadline()));
    let ending = poll_fn(|context| socket.poll(context, timer.as_mut())).await;
    let (hub, host) = (&socket.hub, peer.ip().to_canonical());
    match (&ending, socket.connection.fault()) {
        (_, Some(fault)) if fault.is_unauthorized() => {
            hub.notes.deny(hub.clock.now(), format_args!("refused {host} on AMQP channel {channel}: {fault}"));
        }
        (_, Some(fault)) => {
            let line = format_args!("closing the connection from {peer} on AMQP channel {channel}: {fault}");
            hub.notes.warn(hub.clock.monotonic_ms(), line);
        }
        (Err(error), None) if socket.connection.is_open() => {
            let line = format_args!("lost the connection from {peer} on AMQP channel {channel}: {error}");
            hub.notes.warn(hub.clock.monotonic_ms(), line);
        }
        _ => {}
    }
    socket.release();
    // Closing with unread bytes would reset the connection, and the peer might never see the close frame.
    let farewell = async {
        socket.stream.write_all(socket.connection.output()).await?;
        socket.stream.shutdown().await?;
        tokio::io::copy(&mut socket.stream, &mut tokio::io::sink()).await
    };
    if ending.is_ok() {
        let _unheard = tokio::time::timeout(FAREWELL, farewell).await;
    }
}

impl Socket {
    fn deadline(&self) -> tokio::time::Instant {
        let clock = &self.hub.clock;
        clock.instant(self.connection.poll_timeout_ms().unwrap_or_else(|| clock.monotonic_ms() + LONG_SLEEP_MS))
    }

    fn poll(&mut self, context: &mut Context, mut timer: Pin<&mut Sleep>) -> Poll<io::Result<()>> {
        self.connection.set_clock(clock(&self.hub));
        loop {
            while let Poll::Ready(received) = self.mailbox.poll_recv(context) {
                let Some((_, reply)) = received else {
                    self.connection.stop();
                    return Poll::Ready(Ok(()));
                };
                self.connection.handle_reply(reply);
            }
            self.exchange();
            if self.connection.has_ended() {
                return Poll::Ready(Ok(()));
            }
            // A full output is what stops a run of gets, so whatever has been written makes room for more.
            let has_made_room = self.write(context)?;
            if (self.connection.wants_input() && self.read(context)?) || has_made_room {
                continue;
            }
            // Resetting a timer is costly, so traffic leaves it early, and it is moved on when it fires.
            let deadline = self.deadline();
            if deadline < timer.deadline() {
                timer.as_mut().reset(deadline);
            }
            ready!(timer.as_mut().poll(context));
            self.connection.set_clock(clock(&self.hub));
            self.connection.handle_timeout();
            timer.as_mut().reset(self.deadline());
        }
    }

    /// Runs the machine and the core until neither has more to say.
    fn exchange(&mut self) {
        loop {
            self.connection.handle_input(&mut self.input);
            let wanted_input = self.connection.wants_input();
            let requests = self.connection.poll_requests();
            if requests.len() > 0 {
                self.hub.submit(self.id.door, requests.map(|request| (self.id, request)), &mut self.replies);
            } else {
                drop(requests);
            }
            if self.replies.is_empty() && wanted_input == self.connection.wants_input() {
                return;
            }
            self.replies.drain(..).for_each(|(_, reply)| self.connection.handle_reply(reply));
        }
    }

    /// Returns whether it has eased an output that held the machine back.
    fn write(&mut self, context: &mut Context) -> io::Result<bool> {
        let mut has_made_room = false;
        while !self.connection.output().is_empty() {
            match Pin::new(&mut self.stream).poll_write(context, self.connection.output())? {
                Poll::Ready(0) => return Err(io::ErrorKind::WriteZero.into()),
                Poll::Ready(count) => has_made_room |= self.connection.handle_sent(count),
                Poll::Pending => break,
            }
        }
        Ok(has_made_room)
    }

    /// Returns whether bytes came.
    fn read(&mut self, context: &mut Context) -> io::Result<bool> {
        self.input.reserve(self.read_bytes);
        let Poll::Ready(count) = poll_read_buf(Pin::new(&mut self.stream), context, &mut self.input)? else {
            return Ok(false);
        };
        if count == 0 {
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "the peer closed the socket"));
        }
        if count >= self.read_bytes {
            self.read_bytes = (2 * self.read_bytes).min(*READ_BYTES.end());
        }
        self.connection.handle_heard();
        Ok(true)
    }

    fn release(&mut self) {
        let last_requests = self.connection.abandon().chain([Request::Lost]);
        self.hub.submit(self.id.door, last_requests.map(|request| (self.id, request)), &mut self.replies);
        self.hub.close_door(self.id.door);
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.release();
        self.hub.sockets.fetch_sub(1, Ordering::Relaxed);
    }
}

//! Drives one client socket: bytes to the protocol machine, its requests to the hub, and replies back.

use std::future::{Future, poll_fn};
use std::io;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::{Buf, BytesMut};
use exits::Role;
use mqi::ConnectionId;
use mqi::call::{Answer, Call, Reply, Request};
use mqi::tls::Session;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::time::Sleep;
use tokio_util::io::{poll_read_buf, poll_write_buf};
use wire::ProtocolError;
use wire::server::ServerChannel;

use crate::exit_stream::{self, ExitStream};
use crate::hub::{Hub, Mailbox, Replies};
use crate::local_applications::LocalPeer;

/// The read buffer starts small, so that idle sockets are cheap, and grows for a peer that fills it.
const READ_BYTES: std::ops::RangeInclusive<usize> = 4096..=128 * 1024;
/// How long a closing socket may take to accept its last bytes.
const FAREWELL: Duration = Duration::from_secs(1);

enum Ending {
    Orderly,
    /// The peer is another queue manager.
    ForAgent,
    Lost(io::Error),
    Protocol(ProtocolError),
}

impl From<io::Error> for Ending {
    fn from(error: io::Error) -> Ending {
        Ending::Lost(error)
    }
}

impl From<ProtocolError> for Ending {
    fn from(error: ProtocolError) -> Ending {
        Ending::Protocol(error)
    }
}

struct Socket<S> {
    stream: ExitStream<S>,
    hub: Arc<Hub>,
    door: u64,
    address: String,
    tls: Option<Arc<Session>>,
    mailbox: Mailbox,
    channel: ServerChannel,
    input: BytesMut,
    read_bytes: usize,
    replies: Replies,
    /// The last write did not finish, so the next one that moves shows that the peer is reading.
    is_write_blocked: bool,
    local: LocalPeer,
}

/// Serves a socket until it ends. If the task is dropped instead, its connections are still reported lost.
pub(crate) async fn serve<S: AsyncRead + AsyncWrite + Unpin>(
    stream: S,
    address: String,
    hub: Arc<Hub>,
    tls: Option<Arc<Session>>,
) {
    serve_with(stream, address, hub, tls, LocalPeer::default()).await;
}

pub(crate) async fn serve_with<S: AsyncRead + AsyncWrite + Unpin>(
    stream: S,
    address: String,
    hub: Arc<Hub>,
    tls: Option<Arc<Session>>,
    local: LocalPeer,
) {
    hub.sockets.fetch_add(1, Ordering::Relaxed);
    let (door, mailbox) = hub.open_door();
    let channel = ServerChannel::new(door, address.clone(), hub.clock.monotonic_ms()).with_tls(tls.clone());
    let mut timer = pin!(tokio::time::sleep_until(hub.clock.instant(channel.poll_timeout_ms())));
    let (input, read_bytes, replies) = (BytesMut::new(), *READ_BYTES.start(), Vec::new());
    let mut socket = Socket {
        stream: ExitStream::new(stream),
        address: address.clone(),
        tls,
        hub,
        door,
        mailbox,
        channel,
        input,
        read_bytes,
        replies,
        is_write_blocked: false,
        local,
    };

    let ending =
        poll_fn(|context| socket.poll(context, timer.as_mut()).map(|result| result.unwrap_or_else(|ending| ending)))
            .await;
    if let Ending::ForAgent = ending {
        socket.release();
        let input = std::mem::take(&mut socket.input);
        let start = mqi::call::ChannelStart { name: mqi::ChannelName::BLANK, address, tls: socket.tls.take() };
        return Box::pin(crate::agents::answer(&mut socket.stream, input, start, &socket.hub)).await;
    }
    let (hub, name) = (&socket.hub, socket.channel.channel_name());
    let peer = if name.is_blank() { address } else { format!("{address} on channel {name}") };
    match ending {
        Ending::Lost(error) if exit_stream::cause(&error).is_some() => {
            hub.notes.deny(hub.clock.now(), format_args!("closing the connection from {peer}: {error}"));
            socket.release();
            let _unheard = tokio::time::timeout(FAREWELL, socket.stream.part()).await;
            return;
        }
        Ending::Lost(error) if socket.channel.has_connections() || socket.input.has_remaining() => {
            hub.notes.warn(hub.clock.monotonic_ms(), format_args!("lost the connection from {peer}: {error}"));
        }
        Ending::Protocol(error) => {
            hub.notes.warn(hub.clock.monotonic_ms(), format_args!("closing the connection from {peer}: {error}"));
            socket.channel.abort();
        }
        Ending::Lost(_) | Ending::Orderly | Ending::ForAgent => {}
    }
    socket.release();
    let farewell = async {
        socket.stream.write_all_buf(socket.channel.output()).await?;
        socket.stream.shutdown().await
    };
    let _unheard = tokio::time::timeout(FAREWELL, farewell).await;
}

impl<S: AsyncRead + AsyncWrite + Unpin> Socket<S> {
    fn poll(&mut self, context: &mut Context, mut timer: Pin<&mut Sleep>) -> Poll<Result<Ending, Ending>> {
        loop {
            while let Poll::Ready(received) = self.mailbox.poll_recv(context) {
                let (id, reply) = received.ok_or_else(|| io::Error::other("an administrator stopped it"))?;
                self.handle_reply(id, reply)?;
            }
            if wire::agent::is_offer(&self.input) && self.channel.channel_name().is_blank() && self.local.user.is_none()
            {
                return Poll::Ready(Ok(Ending::ForAgent));
            }
            self.exchange()?;
            if self.channel.has_ended() {
                return Poll::Ready(Ok(Ending::Orderly));
            }
            let was_held_back = !self.channel.wants_input();
            self.write(context)?;
            if self.channel.wants_input() && (was_held_back || self.read(context)?) {
                continue;
            }
            // Resetting a timer is costly, so traffic leaves it early, and it is moved on when it fires.
            let deadline = self.hub.clock.instant(self.channel.poll_timeout_ms());
            if deadline < timer.deadline() {
                timer.as_mut().reset(deadline);
            }
            ready!(timer.as_mut().poll(context));
            self.channel.handle_timeout(self.hub.clock.monotonic_ms())?;
            timer.as_mut().reset(self.hub.clock.instant(self.channel.poll_timeout_ms()));
        }
    }

    /// Runs the machine and the core until neither has more to say.
    fn exchange(&mut self) -> Result<(), Ending> {
        loop {
            self.channel.handle_input(&mut self.input)?;
            if !self.channel.has_requests() {
                return Ok(());
            }
            if self.stream.is_engaged() {
                self.channel.output().reserve(self.stream.reserved_bytes());
                self.channel
                    .connects()
                    .try_for_each(|(conversation, connect)| self.stream.vouch(conversation, connect))?;
            }
            if let Some(user) = &self.local.user {
                user.vouch(&mut self.channel)?;
            }
            let mut requests = self.channel.poll_requests();
            if let Some(limits) = self.local.limits.take()
                && let &[(id, Request::Call(Call::DescribeChannel(ref start)))] = requests.as_slice()
                && start.name.is_blank()
            {
                requests.next();
                self.replies.push((id, Reply::ok(Answer::Channel(limits))));
            }
            self.hub.submit(self.door, requests, &mut self.replies);
            let mut replies = std::mem::take(&mut self.replies);
            replies.drain(..).try_for_each(|(id, reply)| self.handle_reply(id, reply))?;
            self.replies = replies;
        }
    }

    fn handle_reply(&mut self, id: ConnectionId, mut reply: Reply) -> Result<(), Ending> {
        if let Answer::Channel(limits) = &mut reply.answer
            && let (Some(definition), Some(offer)) = (limits.exits.take(), self.channel.offer())
        {
            let peer = exit_stream::peer(&self.address, self.tls.as_deref());
            self.stream.engage(&self.hub, Role::Server, *definition, peer, offer, &mut self.input)?;
        }
        Ok(self.channel.handle_reply(id, reply)?)
    }

    fn write(&mut self, context: &mut Context) -> io::Result<()> {
        self.stream.pump(context)?;
        while self.channel.output().has_remaining() {
            match poll_write_buf(Pin::new(&mut self.stream), context, self.channel.output())? {
                Poll::Ready(0) => return Err(io::ErrorKind::WriteZero.into()),
                Poll::Ready(_) if self.is_write_blocked => self.channel.handle_progress(self.hub.clock.monotonic_ms()),
                Poll::Ready(_) => {}
                Poll::Pending => break,
            }
        }
        self.is_write_blocked = self.channel.output().has_remaining();
        Ok(())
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
        self.channel.handle_progress(self.hub.clock.monotonic_ms());
        Ok(true)
    }
}

impl<S> Socket<S> {
    fn release(&mut self) {
        self.channel.end();
        self.hub.submit(self.door, self.channel.poll_requests(), &mut self.replies);
        self.hub.close_door(self.door);
    }
}

impl<S> Drop for Socket<S> {
    fn drop(&mut self) {
        self.release();
        self.hub.sockets.fetch_sub(1, Ordering::Relaxed);
    }
}

//! Drives one client socket: bytes to the protocol machine, its requests to the hub, and replies back.

use std::cell::RefCell;
use std::future::{Future, poll_fn};
use std::io;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll};
use std::time::Duration;

use bytes::{Buf, BytesMut};
use exits::{ExitError, Role};
use mqi::ConnectionId;
use mqi::call::{Answer, Call, Reply, Request};
use mqi::tls::Session;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::time::Sleep;
use tokio_util::io::poll_write_buf;
use wire::ProtocolError;
use wire::server::ServerChannel;

use crate::exit_stream::{self, ExitStream};
use crate::hub::{Hub, Replies};
use crate::local_applications::LocalPeer;
use crate::mailbox::Mailbox;

const READ_BYTES: usize = 128 * 1024;
/// How long a closing socket may take to accept its last bytes.
const FAREWELL: Duration = Duration::from_secs(1);

thread_local! {
    /// A thread's sockets share it, so it stays in the processor's cache, and an idle socket has no buffer.
    static READ_BUFFER: RefCell<Box<[u8]>> = RefCell::new(vec![0; READ_BYTES].into());
}

enum Ending {
    Orderly,
    /// The peer is another queue manager.
    ForAgent,
    Lost(io::Error),
    Exit(ExitError),
    Protocol(ProtocolError),
}

impl From<io::Error> for Ending {
    fn from(error: io::Error) -> Ending {
        exit_stream::cause(&error).cloned().map_or(Ending::Lost(error), Ending::Exit)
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
    mailbox: Mailbox,
    channel: ServerChannel,
    input: BytesMut,
    replies: Replies,
    /// The last write did not finish, so the next one that moves shows that the peer is reading.
    is_write_blocked: bool,
    /// On several threads, standing aside would only wake another of them. Shared memory has no write to save.
    may_stand_aside: bool,
    has_stood_aside: bool,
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
    let channel = ServerChannel::new(door, address, hub.clock.monotonic_ms()).with_tls(tls);
    let mut timer = pin!(tokio::time::sleep_until(hub.clock.instant(channel.poll_timeout_ms())));
    let mut socket = Socket {
        stream: ExitStream::new(stream),
        hub,
        door,
        mailbox,
        channel,
        input: BytesMut::new(),
        replies: Vec::new(),
        is_write_blocked: false,
        may_stand_aside: local.user.is_none() && Handle::current().runtime_flavor() == RuntimeFlavor::CurrentThread,
        has_stood_aside: false,
        local,
    };

    let ending = poll_fn(|context| socket.advance(context, timer.as_mut()).err().map_or(Poll::Pending, Poll::Ready));
    let ending = ending.await;
    socket.finish(ending).await;
}

impl<S: AsyncRead + AsyncWrite + Unpin> Socket<S> {
    async fn finish(&mut self, ending: Ending) {
        let (hub, name, address) =
            (Arc::clone(&self.hub), self.channel.channel_name(), self.channel.address().to_owned());
        let peer = if name.is_blank() { address.clone() } else { format!("{address} on channel {name}") };
        match ending {
            Ending::ForAgent => {
                self.release();
                let start = mqi::call::ChannelStart { name, address, tls: self.channel.tls().cloned() };
                return Box::pin(crate::agents::answer(&mut self.stream, self.input.split(), start, &hub)).await;
            }
            Ending::Exit(error) => {
                hub.notes.deny(hub.clock.now(), format_args!("closing the connection from {peer}: {error}"));
                self.release();
                let _unheard = tokio::time::timeout(FAREWELL, self.stream.part()).await;
                return;
            }
            Ending::Lost(error) if self.channel.has_connections() || self.input.has_remaining() => {
                hub.notes.warn(hub.clock.monotonic_ms(), format_args!("lost the connection from {peer}: {error}"));
            }
            Ending::Protocol(error) => {
                hub.notes.warn(hub.clock.monotonic_ms(), format_args!("closing the connection from {peer}: {error}"));
                self.channel.abort();
            }
            Ending::Lost(_) | Ending::Orderly => {}
        }
        self.release();
        let farewell = async {
            self.stream.write_all_buf(self.channel.output()).await?;
            self.stream.shutdown().await
        };
        let _unheard = tokio::time::timeout(FAREWELL, farewell).await;
    }

    /// Does all that can be done now. Unless the socket ends, the task will be woken when there is more.
    fn advance(&mut self, context: &mut Context, mut timer: Pin<&mut Sleep>) -> Result<(), Ending> {
        loop {
            while let Poll::Ready(received) = self.mailbox.poll_recv(context) {
                let (id, reply) = received.ok_or_else(|| io::Error::other(self.hub.why_door_closed()))?;
                self.handle_reply(id, reply)?;
            }
            self.exchange()?;
            if self.channel.has_ended() {
                return Err(Ending::Orderly);
            }
            if self.stands_aside() {
                if self.channel.wants_input() && self.read(context)? {
                    self.exchange()?;
                }
                context.waker().wake_by_ref();
                return Ok(());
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
            if timer.as_mut().poll(context).is_pending() {
                return Ok(());
            }
            self.channel.handle_timeout(self.hub.clock.monotonic_ms())?;
            timer.as_mut().reset(self.hub.clock.instant(self.channel.poll_timeout_ms()));
        }
    }

    /// Before each write, the other sockets that are ready get their turn. The core then runs for all of them while
    /// it is in the processor's cache, and what their calls send to this socket shares the write.
    fn stands_aside(&mut self) -> bool {
        self.has_stood_aside = self.may_stand_aside
            && !self.has_stood_aside
            && !self.is_write_blocked
            && self.channel.output().has_remaining();
        self.has_stood_aside
    }

    /// Runs the machine and the core until neither has more to say.
    fn exchange(&mut self) -> Result<(), Ending> {
        loop {
            self.channel.handle_input(&mut self.input)?;
            if self.input.is_empty() {
                // Lets go of the bytes that have been used.
                self.input = BytesMut::new();
            }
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
            let peer = exit_stream::peer(self.channel.address(), self.channel.tls().map(Arc::as_ref));
            self.stream.engage(&self.hub, Role::Server, *definition, peer, offer, &mut self.input)?;
        }
        Ok(self.channel.handle_reply(id, reply)?)
    }

    fn write(&mut self, context: &mut Context) -> io::Result<()> {
        self.stream.pump(context)?;
        while self.channel.output().has_remaining() {
            let (stream, output) = (Pin::new(&mut self.stream), self.channel.output());
            // A vectored write costs the kernel more.
            let written = if output.chunk().len() == output.remaining() {
                stream.poll_write(context, output.chunk()).map_ok(|count| {
                    output.advance(count);
                    count
                })
            } else {
                poll_write_buf(stream, context, output)
            };
            match written? {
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
    fn read(&mut self, context: &mut Context) -> Result<bool, Ending> {
        let count = READ_BUFFER.with_borrow_mut(|buffer| {
            let mut buffer = ReadBuf::new(buffer);
            Pin::new(&mut self.stream).poll_read(context, &mut buffer).map_ok(|()| {
                self.input.extend_from_slice(buffer.filled());
                buffer.filled().len()
            })
        });
        match count? {
            Poll::Pending => return Ok(false),
            Poll::Ready(0) => Err(io::Error::new(io::ErrorKind::UnexpectedEof, "the peer closed the socket"))?,
            Poll::Ready(_) => self.channel.handle_progress(self.hub.clock.monotonic_ms()),
        }
        if self.channel.awaits_offer() && self.local.user.is_none() && wire::agent::is_offer(&self.input) {
            return Err(Ending::ForAgent);
        }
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

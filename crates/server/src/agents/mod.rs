//! Drives the socket of a channel between queue managers: bytes to its agent, requests to the hub, and replies back.

mod dial;

use std::future::{Future, poll_fn};
use std::io;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::{Buf, BytesMut};
use exits::{Peer, Role};
use mqi::agent::Outcome;
use mqi::call::{Answer, ChannelStart, Reply};
use qmgr::{Dial, Input, Report};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::time::Sleep;
use tokio_util::io::{poll_read_buf, poll_write_buf};
use wire::agent::Agent;
use wire::flows::FIRST_CONVERSATION;

pub(crate) use self::dial::SilentPartners;
use crate::exit_stream::{self, ExitStream};
use crate::hub::{Hub, Replies};
use crate::mailbox::Mailbox;

const READ_BYTES: usize = 128 * 1024;
/// How long a partner gets to read this end's last words, and to close its own end.
const FAREWELL: Duration = Duration::from_secs(5);

struct Driver<'a, S> {
    stream: ExitStream<&'a mut S>,
    peer: Peer,
    hub: &'a Hub,
    door: u64,
    mailbox: Mailbox,
    agent: Agent,
    input: BytesMut,
    replies: Replies,
    is_write_blocked: bool,
    /// Called before the core hears that the partner was given up for dead.
    on_silence: &'a (dyn Fn() + Sync),
}

/// Carries out an order to call a partner.
pub(crate) async fn call(hub: Arc<Hub>, order: Dial) {
    let _running = hub.callers.subscribe();
    match dial::connect(&hub, &order).await {
        Ok(dial::Partner { mut stream, address, entry }) => {
            let start = ChannelStart { name: order.channel, address, tls: stream.session() };
            let peer = exit_stream::peer(&start.address, start.tls.as_deref());
            let agent = |door, now_ms| Agent::call(door, now_ms, start, order.number);
            let on_silence = || hub.silent_partners.note(order.channel, &entry);
            drive(&mut stream, BytesMut::new(), &hub, peer, agent, &on_silence).await;
        }
        Err(fault) => hub.input(Input::Host(Report::Unreachable(order, fault))),
    }
}

/// Serves a partner that has called. `input` is what it has sent so far.
pub(crate) async fn answer<S: AsyncRead + AsyncWrite + Unpin>(
    stream: &mut S,
    input: BytesMut,
    start: ChannelStart,
    hub: &Hub,
) {
    let peer = exit_stream::peer(&start.address, start.tls.as_deref());
    drive(stream, input, hub, peer, |door, now_ms| Agent::answer(door, now_ms, start), &|| {}).await;
}

async fn drive<S: AsyncRead + AsyncWrite + Unpin>(
    stream: &mut S,
    input: BytesMut,
    hub: &Hub,
    peer: Peer,
    agent: impl FnOnce(u64, u64) -> Agent,
    on_silence: &(dyn Fn() + Sync),
) {
    let (door, mailbox) = hub.open_door();
    let agent = agent(door, hub.clock.monotonic_ms());
    let stream = ExitStream::new(stream);
    let (replies, is_write_blocked) = Default::default();
    let mut driver = Driver { stream, peer, hub, door, mailbox, agent, input, replies, is_write_blocked, on_silence };
    let mut timer = pin!(tokio::time::sleep(Duration::ZERO));
    if let Err(error) = poll_fn(|context| driver.poll(context, timer.as_mut())).await {
        if exit_stream::cause(&error).is_none() {
            return driver.agent.handle_lost(&error.to_string());
        }
        driver.agent.handle_exit_failure(&error.to_string());
        hub.submit(door, driver.agent.poll_requests(), &mut driver.replies);
        let _unheard = tokio::time::timeout(FAREWELL, driver.stream.part()).await;
        return;
    }
    // Closing with bytes unread resets the socket, and the partner could lose the reason for the end.
    let farewell = async {
        let (mut reader, mut writer) = tokio::io::split(&mut driver.stream);
        let speak = async { writer.write_all_buf(driver.agent.output()).await.and(writer.shutdown().await) };
        tokio::try_join!(speak, async { tokio::io::copy(&mut reader, &mut tokio::io::sink()).await })
    };
    let _unheard = tokio::time::timeout(FAREWELL, farewell).await;
}

impl<S: AsyncRead + AsyncWrite + Unpin> Driver<'_, S> {
    fn poll(&mut self, context: &mut Context, mut timer: Pin<&mut Sleep>) -> Poll<io::Result<()>> {
        loop {
            let now_ms = self.hub.clock.monotonic_ms();
            while let Poll::Ready(received) = self.mailbox.poll_recv(context) {
                let (_, reply) = received.ok_or_else(|| io::Error::other(self.hub.why_door_closed()))?;
                self.handle_reply(now_ms, reply)?;
            }
            self.hear_exits(context, now_ms)?;
            self.exchange(now_ms)?;
            self.agent.poll_message_for_exits().into_iter().for_each(|message| self.stream.pass_message(message));
            if self.agent.has_ended() {
                return Poll::Ready(Ok(()));
            }
            // This makes sure of being woken by what the exits were just given.
            self.stream.pump(context)?;
            if self.write(context, now_ms)? || (self.agent.wants_input() && self.read(context, now_ms)?) {
                continue;
            }
            let Some(deadline) = self.agent.poll_timeout_ms().map(|ms| self.hub.clock.instant(ms)) else {
                return Poll::Pending;
            };
            // Resetting a timer is costly, so traffic leaves it early, and it is moved on when it fires.
            if deadline < timer.deadline() || timer.is_elapsed() {
                timer.as_mut().reset(deadline);
            }
            ready!(timer.as_mut().poll(context));
            self.agent.handle_timeout(self.hub.clock.monotonic_ms());
            if self.agent.has_ended() {
                (self.on_silence)();
            }
        }
    }

    /// Runs the machine and the core until neither has more to say.
    fn exchange(&mut self, now_ms: u64) -> io::Result<()> {
        loop {
            self.agent.handle_input(now_ms, &mut self.input);
            let requests = self.agent.poll_requests();
            if requests.as_slice().is_empty() {
                return Ok(());
            }
            self.hub.submit(self.door, requests, &mut self.replies);
            let mut replies = std::mem::take(&mut self.replies);
            replies.drain(..).try_for_each(|(_, reply)| self.handle_reply(now_ms, reply))?;
            self.replies = replies;
        }
    }

    fn handle_reply(&mut self, now_ms: u64, reply: Reply) -> io::Result<()> {
        if let Answer::Agent(Outcome::Terms(terms)) = &reply.answer
            && let Some(definition) = terms.exits.clone()
        {
            let (offer, peer) = (self.agent.offer(), self.peer.clone());
            let role = if offer.is_some() { Role::Responder } else { Role::Caller };
            self.stream.engage(self.hub, role, *definition, peer, offer.unwrap_or_default(), &mut self.input)?;
        }
        self.agent.handle_reply(now_ms, reply);
        Ok(())
    }

    fn hear_exits(&mut self, context: &mut Context, now_ms: u64) -> io::Result<()> {
        self.stream.pump(context)?;
        self.agent.output().reserve(self.stream.reserved_bytes());
        if let Some(verdict) = self.stream.take_verdict(FIRST_CONVERSATION) {
            self.agent.handle_secured(verdict.agent_user);
        }
        if let Some(passage) = self.stream.take_passage() {
            self.agent.handle_passage(now_ms, passage);
        }
        Ok(())
    }

    /// Returns whether bytes went.
    fn write(&mut self, context: &mut Context, now_ms: u64) -> io::Result<bool> {
        if !self.agent.output().has_remaining() {
            return Ok(false);
        }
        let written = poll_write_buf(Pin::new(&mut self.stream), context, self.agent.output())?;
        if written == Poll::Ready(0) {
            return Err(io::ErrorKind::WriteZero.into());
        }
        if std::mem::replace(&mut self.is_write_blocked, written.is_pending()) && written.is_ready() {
            self.agent.handle_progress(now_ms);
        }
        Ok(written.is_ready())
    }

    /// Returns whether bytes came.
    fn read(&mut self, context: &mut Context, now_ms: u64) -> io::Result<bool> {
        self.input.reserve(READ_BYTES);
        match poll_read_buf(Pin::new(&mut self.stream), context, &mut self.input)? {
            Poll::Pending => return Ok(false),
            Poll::Ready(0) => {
                return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "the other end closed the socket"));
            }
            Poll::Ready(_) => self.agent.handle_progress(now_ms),
        }
        Ok(true)
    }
}

impl<S> Drop for Driver<'_, S> {
    fn drop(&mut self) {
        self.agent.handle_lost("the queue manager is ending");
        self.hub.submit(self.door, self.agent.poll_requests(), &mut self.replies);
        self.hub.close_door(self.door);
    }
}

//! What the blocking and the async connection share: one call at a time, and what becomes of a call that is dropped.
//!
//! Each call is written once, as an `async fn`. With [`Blocking`] it never suspends, so [`run`] finishes it in one poll.

mod calls;
mod topics;

use std::fmt;
use std::pin::pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use mqi::{Completion, Handle, Reason, Text};
use wire::client::{Answer, Call, ClientChannel, Login, Reply};

use crate::address::Address;
use crate::exiting::{self, Exiting};
use crate::socket::{Broken, Socket};
use crate::{Error, GetOptions, TlsOptions};

/// What an error says could not be done: a verb and its object. It is formatted only if there is an error.
#[derive(Clone, Copy)]
pub(crate) struct Action<'a>(pub &'static str, pub Option<&'a (dyn fmt::Display + Sync)>);

impl fmt::Display for Action<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)?;
        self.1.map_or(Ok(()), |object| write!(f, " {object}"))
    }
}

/// How a call waits when its socket can make no progress.
pub(crate) trait Wait: Sync {
    fn wait(&self, socket: &mut Socket) -> impl Future<Output = std::io::Result<()>> + Send;
}

/// The socket itself has waited.
pub(crate) struct Blocking;

impl Wait for Blocking {
    async fn wait(&self, _: &mut Socket) -> std::io::Result<()> {
        Ok(())
    }
}

/// Blocks too, but gives up at this time on a queue manager that has said nothing.
struct Impatient(Option<Instant>);

impl Wait for Impatient {
    async fn wait(&self, socket: &mut Socket) -> std::io::Result<()> {
        let is_over = socket.channel.awaits_first_answer() && self.0.is_some_and(|end| Instant::now() >= end);
        if is_over { Err(std::io::ErrorKind::TimedOut.into()) } else { Ok(()) }
    }
}

pub(crate) fn run<T>(call: impl Future<Output = T>) -> T {
    match pin!(call).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(outcome) => outcome,
        Poll::Pending => unreachable!("a blocking call never suspends"),
    }
}

/// Tells gets apart, so that the reply to a dropped one goes only to another like it.
#[derive(Debug, Clone, PartialEq, Eq)]
struct GetKey(Handle, GetOptions);

/// A call whose reply has not been read.
enum Unanswered {
    Get(GetKey),
    Other,
}

pub(crate) struct Session<W> {
    /// Absent once it has broken.
    link: Option<(Socket, W)>,
    serial: u64,
    pub queue_manager: String,
    application_name: Text<28>,
    unanswered: Option<Unanswered>,
    /// The replies to gets that were dropped too late to be cancelled.
    unclaimed: Vec<(GetKey, Reply)>,
    /// A transaction was dropped while a call was unanswered.
    owes_backout: bool,
}

fn broken(action: impl fmt::Display, cause: Broken) -> Error {
    let reason = match cause {
        Broken::Exit(error) => return Error::new(action, exiting::reason(&error), error),
        Broken::Channel(ref error) => error.reason(),
        Broken::Socket(_) => Reason::CONNECTION_BROKEN,
    };
    if reason == Reason::UNKNOWN_CHANNEL_NAME {
        return Error::refused(action, reason);
    }
    Error::new(action, reason, format_args!("{cause}; check the queue manager's log, and connect again"))
}

fn checked(action: impl fmt::Display, reply: Reply) -> Result<Reply, Error> {
    if reply.completion == Completion::Failed { Err(Error::refused(action, reply.reason)) } else { Ok(reply) }
}

async fn await_reply(socket: &mut Socket, waiter: &impl Wait) -> Result<Reply, Broken> {
    loop {
        match socket.advance()? {
            Some(reply) => return Ok(reply),
            None => waiter.wait(socket).await?,
        }
    }
}

impl Session<Blocking> {
    pub fn connect(
        address: &Address,
        tls: Option<&TlsOptions>,
        exits: &exits::Exits,
        mut login: Login,
        patience: Option<Duration>,
    ) -> Result<Session<Blocking>, Error> {
        static CONNECTIONS: AtomicU64 = AtomicU64::new(0);
        let (channel, application_name) = (login.channel, login.application_name);
        let route = if channel.is_blank() { String::new() } else { format!(" on channel {channel}") };
        let action = format_args!("connect to {address}{route}");
        let exiting = (!exits.is_empty()).then(|| Exiting::start(exits, address, &mut login)).transpose();
        let exiting = exiting.map_err(|error| broken(action, error.into()))?;
        let stream = address.open(tls, channel, patience);
        let stream = stream.map_err(|refusal| Error::new(action, refusal.reason, refusal.why))?;
        let mut socket = Socket::new(stream, exiting, login);
        let reply = run(await_reply(&mut socket, &Impatient(patience.map(|patience| Instant::now() + patience))));
        if let (Some(_), Err(Broken::Socket(error))) = (patience, &reply)
            && error.kind() == std::io::ErrorKind::TimedOut
        {
            let why = "it accepts connections but does not answer; check whether its process is stopped";
            return Err(Error::new(action, Reason::HOST_NOT_AVAILABLE, why));
        }
        if let Err(Broken::Socket(error)) = &reply
            && let Some(why) = ::tls::late_refusal(error)
        {
            return Err(Error::new(action, Reason::SSL_INITIALIZATION_ERROR, why));
        }
        let reply = reply.map_err(|cause| broken(action, cause))?;
        let Answer::Connected { queue_manager } = checked(action, reply)?.answer else {
            unreachable!("an answer is of its call's kind")
        };
        let serial = CONNECTIONS.fetch_add(1, Ordering::Relaxed);
        Ok(Session::new((socket, Blocking), serial, queue_manager.to_text(), application_name))
    }

    #[cfg(feature = "tokio")]
    pub fn with_waiter<W>(self, make: impl FnOnce(&mut Socket) -> std::io::Result<W>) -> Result<Session<W>, Error> {
        let action = Action("hand the connection to tokio", None);
        let (mut socket, Blocking) = self.link.ok_or_else(|| lost_earlier(action))?;
        let waiter = make(&mut socket).map_err(|error| broken(action, error.into()))?;
        Ok(Session::new((socket, waiter), self.serial, self.queue_manager, self.application_name))
    }
}

fn lost_earlier(action: Action) -> Error {
    Error::new(action, Reason::CONNECTION_BROKEN, "the connection was lost earlier; connect again")
}

impl<W> Session<W> {
    fn new(link: (Socket, W), serial: u64, queue_manager: String, application_name: Text<28>) -> Session<W> {
        let (unanswered, unclaimed, owes_backout) = Default::default();
        Session { link: Some(link), serial, queue_manager, application_name, unanswered, unclaimed, owes_backout }
    }

    pub fn channel(&self) -> Option<&ClientChannel> {
        self.link.as_ref().map(|(socket, _)| &socket.channel)
    }

    pub fn socket(&mut self, action: Action) -> Result<&mut Socket, Error> {
        self.link.as_mut().map(|(socket, _)| socket).ok_or_else(|| lost_earlier(action))
    }

    pub fn break_off(&mut self, action: Action, cause: Broken) -> Error {
        self.link = None;
        self.forget_uncommitted();
        broken(action, cause)
    }

    /// A backout returns them to their queues.
    fn forget_uncommitted(&mut self) {
        self.unclaimed.retain(|(GetKey(_, options), _)| !options.is_under_syncpoint());
    }

    fn record(&mut self, reply: Reply) {
        if let Some(Unanswered::Get(key)) = self.unanswered.take()
            && reply.reason != Reason::NO_MSG_AVAILABLE
        {
            self.unclaimed.push((key, reply));
        }
    }

    /// Begins the backout that is owed, if no other call is in the way.
    fn begin_backout(&mut self) {
        if let (true, None, Some((socket, _))) = (self.owes_backout, &self.unanswered, &mut self.link) {
            socket.begin(&Call::Backout);
            (self.owes_backout, self.unanswered) = (false, Some(Unanswered::Other));
            self.forget_uncommitted();
        }
    }

    /// For a drop, which cannot wait: it ends a waiting get, and sends what the socket takes at once.
    #[cfg(feature = "tokio")]
    pub fn abandon(&mut self, backs_out: bool) {
        self.owes_backout |= backs_out;
        self.begin_backout();
        while let (Some(call), Some((socket, _))) = (&self.unanswered, &mut self.link) {
            if let Unanswered::Get(_) = call {
                socket.channel.cancel_wait();
            }
            match socket.advance() {
                Ok(None) => return,
                Ok(Some(reply)) => self.record(reply),
                Err(cause) => drop(self.break_off(Action("end a call", None), cause)),
            }
            self.begin_backout();
        }
    }
}

impl<W: Wait> Session<W> {
    async fn read_reply(&mut self, action: Action<'_>) -> Result<Reply, Error> {
        let (socket, waiter) = self.link.as_mut().ok_or_else(|| lost_earlier(action))?;
        await_reply(socket, waiter).await.map_err(|cause| self.break_off(action, cause))
    }

    /// Finishes what was dropped.
    async fn settle(&mut self, action: Action<'_>) -> Result<(), Error> {
        while self.unanswered.is_some() {
            let reply = self.read_reply(action).await?;
            self.record(reply);
            self.begin_backout();
        }
        Ok(())
    }

    async fn exchange(&mut self, action: Action<'_>, call: &Call, kind: Unanswered) -> Result<Reply, Error> {
        self.settle(action).await?;
        self.socket(action)?.begin(call);
        self.unanswered = Some(kind);
        let reply = self.read_reply(action).await?;
        self.unanswered = None;
        Ok(reply)
    }

    async fn call(&mut self, action: Action<'_>, call: &Call) -> Result<Reply, Error> {
        checked(action, self.exchange(action, call, Unanswered::Other).await?)
    }

    /// Gives the reply to a dropped get with the same key, if there is one, in place of making the call.
    async fn call_get(&mut self, action: Action<'_>, call: &Call, key: GetKey) -> Result<Reply, Error> {
        let settled = self.settle(action).await;
        if let Some(at) = self.unclaimed.iter().position(|(earlier, _)| *earlier == key) {
            return checked(action, self.unclaimed.remove(at).1);
        }
        settled?;
        if let Call::AfterCommit(_) = call {
            self.check_all_is_seen(action).await?;
        }
        checked(action, self.exchange(action, call, Unanswered::Get(key)).await?)
    }

    /// A commit must not consume a message that the application has never been given.
    async fn check_all_is_seen(&mut self, action: Action<'_>) -> Result<(), Error> {
        self.settle(action).await?;
        let is_unseen = |(GetKey(_, options), reply): &(GetKey, Reply)| {
            options.is_under_syncpoint() && matches!(reply.answer, Answer::Got(_))
        };
        if self.unclaimed.iter().any(is_unseen) {
            let advice = "a get that was dropped has taken a message; repeat it, call take_unclaimed, or back out";
            return Err(Error::new(action, Reason::CALL_IN_PROGRESS, advice));
        }
        Ok(())
    }

    #[cfg(feature = "tokio")]
    pub async fn take_unclaimed(&mut self) -> Vec<crate::Message> {
        // If the connection breaks, the next call says so, and what has arrived is still good.
        let _broken = self.settle(Action("finish a dropped call", None)).await;
        let message = |(_, reply): (_, Reply)| match reply.answer {
            Answer::Got(message) if reply.reason != Reason::TRUNCATED_MSG_FAILED => Some(crate::Message(*message)),
            _ => None,
        };
        self.unclaimed.drain(..).filter_map(message).collect()
    }
}

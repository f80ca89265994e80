//! The async connection, on tokio.

mod transaction;

use std::{fmt, io};

use mqi::{CloseOptions, GetOptions as Cursor, Reason};
use tokio::io::Interest;
use tokio::net::TcpStream;

pub use self::transaction::AsyncTransaction;
use crate::session::{Session, Wait};
use crate::socket::{Socket, TICK};
use crate::{
    ConnectOptions, Connection, Destination, Error, GetOptions, Locator, Message, OpenOptions, PutOptions, Queue,
    SubscribeOptions, Subscription,
};

/// A second descriptor for the socket, of whatever family, which only tells when the first is ready.
struct Readiness(TcpStream);

impl Readiness {
    fn watch(socket: &mut Socket) -> io::Result<Readiness> {
        socket.stream.stop_blocking()?;
        TcpStream::from_std(socket.stream.socket().try_clone()?.into()).map(Readiness)
    }
}

impl Wait for Readiness {
    async fn wait(&self, socket: &mut Socket) -> io::Result<()> {
        let is_writing = socket.has_output() && !socket.stream.socket_is_bell();
        let interest = if is_writing { Interest::WRITABLE } else { Interest::READABLE };
        if let Ok(ready) = tokio::time::timeout(TICK, self.0.ready(interest)).await {
            ready?;
            // Tokio forgets the readiness now, before the socket is tried, so a later event is not missed.
            let _forgotten = self.0.try_io(interest, || Err::<(), _>(io::ErrorKind::WouldBlock.into()));
        }
        Ok(())
    }
}

impl ConnectOptions {
    /// As [`ConnectOptions::connect`], which it runs on one of tokio's threads for blocking work.
    pub async fn connect_async(&self) -> Result<AsyncConnection, Error> {
        let options = self.clone();
        connect_off_thread(move || options.connect()).await
    }
}

impl Locator {
    /// As [`Locator::connect`], which it runs on one of tokio's threads for blocking work.
    pub async fn connect_async(
        &self,
        complete: impl Fn(ConnectOptions) -> ConnectOptions + Send + 'static,
    ) -> Result<AsyncConnection, Error> {
        let locator = self.clone();
        connect_off_thread(move || locator.connect(complete)).await
    }
}

async fn connect_off_thread(
    connect: impl FnOnce() -> Result<Connection, Error> + Send + 'static,
) -> Result<AsyncConnection, Error> {
    let connected = tokio::task::spawn_blocking(connect).await;
    connected.map_err(|error| Error::new("connect", Reason::UNEXPECTED_ERROR, error))??.into_async()
}

impl Connection {
    /// Hands it to tokio, with its open queues and its unit of work.
    ///
    /// # Panics
    /// Outside a runtime that has I/O enabled. Its calls need the runtime's timers too.
    pub fn into_async(self) -> Result<AsyncConnection, Error> {
        self.0.with_waiter(Readiness::watch).map(AsyncConnection)
    }
}

/// A [`Connection`] for tokio, from [`ConnectOptions::connect_async`]. It has no thread or task of its own.
///
/// # Cancellation
/// Any call's future may be dropped, as `select!` and `timeout` do, and the connection stays usable.
///
/// - A dropped get or browse stops waiting and **loses no message**. One that it had already taken is kept, and goes
///   to the next get with the same queue and options, whatever its wait, or to [`Self::take_unclaimed`]. While such a
///   message is under syncpoint, a commit fails with reason 2219. One that is not ends with this value.
/// - Any other call that had begun is finished before the next one, and its outcome is not reported. So a dropped put
///   or commit may have taken effect, and a dropped open stays open until the connection ends.
pub struct AsyncConnection(Session<Readiness>);

impl fmt::Debug for AsyncConnection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AsyncConnection").field("queue_manager", &self.queue_manager()).finish_non_exhaustive()
    }
}

/// Ends the wait of a get whose future is dropped.
struct Getting<'a>(&'a mut Session<Readiness>);

impl Drop for Getting<'_> {
    fn drop(&mut self) {
        self.0.abandon(false);
    }
}

impl AsyncConnection {
    /// The queue manager's name.
    pub fn queue_manager(&self) -> &str {
        &self.0.queue_manager
    }

    /// As [`Connection::open`].
    pub async fn open(&mut self, name: &str, options: &OpenOptions) -> Result<Queue, Error> {
        self.0.open(name, options).await
    }

    /// As [`Connection::open_topic`].
    pub async fn open_topic(&mut self, topic: &str) -> Result<Queue, Error> {
        self.0.open_topic(topic).await
    }

    /// As [`Connection::subscribe`].
    pub async fn subscribe(&mut self, options: &SubscribeOptions) -> Result<Subscription, Error> {
        self.0.subscribe(options).await
    }

    /// As [`Connection::close_subscription`].
    pub async fn close_subscription(&mut self, subscription: Subscription) -> Result<(), Error> {
        self.0.close_subscription(subscription, CloseOptions::empty()).await
    }

    /// As [`Connection::unsubscribe`].
    pub async fn unsubscribe(&mut self, subscription: Subscription) -> Result<(), Error> {
        self.0.close_subscription(subscription, CloseOptions::REMOVE_SUB).await
    }

    /// As [`Connection::put`].
    pub async fn put(&mut self, queue: &Queue, message: &Message, options: &PutOptions) -> Result<[u8; 24], Error> {
        self.0.put(queue, message, options).await
    }

    /// As [`Connection::put_to`].
    pub async fn put_to(
        &mut self,
        to: &Destination,
        message: &Message,
        options: &PutOptions,
    ) -> Result<[u8; 24], Error> {
        self.0.put_to(to, message, options).await
    }

    /// As [`Connection::get`].
    pub async fn get(&mut self, queue: &Queue, options: &GetOptions) -> Result<Option<Message>, Error> {
        self.get_with(queue, options, Cursor::empty()).await
    }

    /// As [`Connection::browse`].
    pub async fn browse(&mut self, queue: &Queue, options: &GetOptions) -> Result<Option<Message>, Error> {
        self.get_with(queue, options, Cursor::BROWSE_NEXT).await
    }

    /// As [`Connection::browse_first`].
    pub async fn browse_first(&mut self, queue: &Queue, options: &GetOptions) -> Result<Option<Message>, Error> {
        self.get_with(queue, options, Cursor::BROWSE_FIRST).await
    }

    /// As [`Connection::get_browsed`].
    pub async fn get_browsed(&mut self, queue: &Queue, options: &GetOptions) -> Result<Option<Message>, Error> {
        self.get_with(queue, options, Cursor::MSG_UNDER_CURSOR).await
    }

    /// The messages that dropped gets and browses had already been given. Call it before ending the connection.
    pub async fn take_unclaimed(&mut self) -> Vec<Message> {
        self.0.take_unclaimed().await
    }

    /// As [`Connection::depth`].
    pub async fn depth(&mut self, queue: &Queue) -> Result<u32, Error> {
        self.0.depth(queue).await
    }

    /// As [`Connection::inquire_integer`].
    pub async fn inquire_integer(&mut self, queue: &Queue, selector: i32) -> Result<i32, Error> {
        self.0.inquire_integer(queue, selector).await
    }

    /// As [`Connection::inquire_text`].
    pub async fn inquire_text(&mut self, queue: &Queue, selector: i32) -> Result<String, Error> {
        self.0.inquire_text(queue, selector).await
    }

    /// As [`Connection::put_dead_letter`].
    pub async fn put_dead_letter(&mut self, message: &Message, source: &str, reason: i32) -> Result<(), Error> {
        self.0.put_dead_letter(message, source, reason).await
    }

    /// As [`Connection::transaction`].
    pub fn transaction(&mut self) -> AsyncTransaction<'_> {
        AsyncTransaction::new(self)
    }

    /// As [`Connection::commit`].
    pub async fn commit(&mut self) -> Result<(), Error> {
        self.0.commit().await
    }

    /// As [`Connection::back_out`].
    pub async fn back_out(&mut self) -> Result<(), Error> {
        self.0.back_out().await
    }

    /// As [`Connection::close`].
    pub async fn close(&mut self, queue: Queue) -> Result<(), Error> {
        self.0.close(&queue, CloseOptions::empty()).await
    }

    /// As [`Connection::disconnect`], which **commits**.
    pub async fn disconnect(mut self) -> Result<(), Error> {
        self.0.disconnect().await
    }

    async fn get_with(
        &mut self,
        queue: &Queue,
        options: &GetOptions,
        cursor: Cursor,
    ) -> Result<Option<Message>, Error> {
        let getting = Getting(&mut self.0);
        getting.0.get(queue, options, cursor).await
    }
}

//! The blocking connection.

use std::fmt;

use mqi::{CloseOptions, GetOptions as Cursor, Handle};

use crate::session::{Blocking, Session, run};
use crate::{
    Destination, Error, GetOptions, Message, OpenOptions, PutOptions, SubscribeOptions, Subscription, Transaction,
};

/// A connection to a queue manager, from [`ConnectOptions::connect`](crate::ConnectOptions::connect).
///
/// Its puts and gets under syncpoint form one unit of work. **Dropping it backs that work out.**
#[non_exhaustive]
pub struct Connection(pub(crate) Session<Blocking>);

/// An open queue or topic. It stays open until [`Connection::close`], or until its connection ends.
#[derive(Debug)]
#[non_exhaustive]
pub struct Queue {
    /// Handles repeat across connections, so one used on another connection could reach the wrong queue.
    pub(crate) connection: u64,
    pub(crate) handle: Handle,
    pub(crate) name: String,
}

impl Queue {
    /// Its name. For a model queue, this is the name of the queue that opening it created.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl fmt::Debug for Connection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Connection").field("queue_manager", &self.queue_manager()).finish_non_exhaustive()
    }
}

impl Connection {
    /// The queue manager's name.
    pub fn queue_manager(&self) -> &str {
        &self.0.queue_manager
    }

    /// Opens a queue. Names are case-sensitive.
    pub fn open(&mut self, name: &str, options: &OpenOptions) -> Result<Queue, Error> {
        run(self.0.open(name, options))
    }

    /// Opens a topic string, such as `price/fruit/apples`. A put to it is a publication.
    pub fn open_topic(&mut self, topic: &str) -> Result<Queue, Error> {
        run(self.0.open_topic(topic))
    }

    /// Makes a subscription, or resumes a durable one.
    pub fn subscribe(&mut self, options: &SubscribeOptions) -> Result<Subscription, Error> {
        run(self.0.subscribe(options))
    }

    /// Lets go of a subscription. A durable one goes on collecting publications, and any other ends.
    pub fn close_subscription(&mut self, subscription: Subscription) -> Result<(), Error> {
        run(self.0.close_subscription(subscription, CloseOptions::empty()))
    }

    /// Ends a subscription, even a durable one, and discards the publications that it has not delivered.
    pub fn unsubscribe(&mut self, subscription: Subscription) -> Result<(), Error> {
        run(self.0.close_subscription(subscription, CloseOptions::REMOVE_SUB))
    }

    /// Opens a process definition, for [`Self::inquire_text`] and [`Self::inquire_integer`].
    pub fn open_process(&mut self, name: &str) -> Result<Queue, Error> {
        run(self.0.open_process(name))
    }

    /// Puts a message, and returns its MsgId.
    pub fn put(&mut self, queue: &Queue, message: &Message, options: &PutOptions) -> Result<[u8; 24], Error> {
        run(self.0.put(queue, message, options))
    }

    /// Puts a message on a queue that is not open, as MQPUT1 does, and returns its MsgId.
    pub fn put_to(&mut self, to: &Destination, message: &Message, options: &PutOptions) -> Result<[u8; 24], Error> {
        run(self.0.put_to(to, message, options))
    }

    /// Takes the first matching message, or returns `None` if there is none.
    pub fn get(&mut self, queue: &Queue, options: &GetOptions) -> Result<Option<Message>, Error> {
        run(self.0.get(queue, options, Cursor::empty()))
    }

    /// Reads the matching message after the one that was last browsed, and leaves it on the queue.
    pub fn browse(&mut self, queue: &Queue, options: &GetOptions) -> Result<Option<Message>, Error> {
        run(self.0.get(queue, options, Cursor::BROWSE_NEXT))
    }

    /// Like [`Connection::browse`], from the head of the queue.
    pub fn browse_first(&mut self, queue: &Queue, options: &GetOptions) -> Result<Option<Message>, Error> {
        run(self.0.get(queue, options, Cursor::BROWSE_FIRST))
    }

    /// Takes the message that was last browsed, or returns `None` if someone else has taken it.
    pub fn get_browsed(&mut self, queue: &Queue, options: &GetOptions) -> Result<Option<Message>, Error> {
        run(self.0.get(queue, options, Cursor::MSG_UNDER_CURSOR))
    }

    /// How many messages are on a queue that was opened with [`OpenOptions::inquire`].
    pub fn depth(&mut self, queue: &Queue) -> Result<u32, Error> {
        run(self.0.depth(queue))
    }

    /// The attribute with an `MQIA_*` selector, such as 3 for the current depth.
    pub fn inquire_integer(&mut self, queue: &Queue, selector: i32) -> Result<i32, Error> {
        run(self.0.inquire_integer(queue, selector))
    }

    /// The attribute with an `MQCA_*` selector, such as 2013 for the description, without its padding.
    pub fn inquire_text(&mut self, queue: &Queue, selector: i32) -> Result<String, Error> {
        run(self.0.inquire_text(queue, selector))
    }

    /// Puts a message from queue `source` on the queue manager's dead-letter queue, under syncpoint.
    ///
    /// It keeps its ids and context, behind an MQDLH that gives `reason`: a reason code or a feedback code.
    pub fn put_dead_letter(&mut self, message: &Message, source: &str, reason: i32) -> Result<(), Error> {
        run(self.0.put_dead_letter(message, source, reason))
    }

    /// The dead-letter queue, and `message` behind an MQDLH that gives `reason` and where it was `meant` to be.
    pub fn dead_letter(
        &mut self,
        message: &Message,
        meant: &Destination,
        reason: i32,
    ) -> Result<(Destination, Message), Error> {
        run(self.0.dead_letter(message, meant, reason))
    }

    /// The name in the queue manager's DEADQ. It fails if that is blank.
    pub fn dead_letter_queue_name(&mut self) -> Result<String, Error> {
        run(self.0.dead_letter_queue()).map(|name| name.to_text())
    }

    /// Lends the unit of work to a guard, which backs it out unless it is committed.
    pub fn transaction(&mut self) -> Transaction<'_> {
        Transaction::new(self)
    }

    /// Makes the unit of work take effect. If this fails with reason 2009, it may or may not have.
    pub fn commit(&mut self) -> Result<(), Error> {
        run(self.0.commit())
    }

    /// Undoes the unit of work.
    pub fn back_out(&mut self) -> Result<(), Error> {
        run(self.0.back_out())
    }

    /// Closes a queue. This leaves the unit of work as it is.
    pub fn close(&mut self, queue: Queue) -> Result<(), Error> {
        run(self.0.close(&queue, CloseOptions::empty()))
    }

    /// **Commits** the unit of work, as MQDISC does, and ends the connection.
    pub fn disconnect(mut self) -> Result<(), Error> {
        run(self.0.disconnect())
    }
}

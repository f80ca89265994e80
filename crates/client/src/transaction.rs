//! A unit of work that ends with its scope.

use crate::{Connection, Destination, Error, GetOptions, Message, PutOptions, Queue};

/// The connection's unit of work, from [`Connection::transaction`]. Each call through it is under syncpoint.
///
/// **Dropping it backs the work out**, so an early return or a panic loses no message. A connection has one unit of
/// work, so whatever it did under syncpoint before is part of this too.
#[derive(Debug)]
#[must_use = "dropping a transaction backs it out"]
pub struct Transaction<'a> {
    connection: &'a mut Connection,
    has_ended: bool,
}

impl Transaction<'_> {
    pub(crate) fn new(connection: &mut Connection) -> Transaction<'_> {
        Transaction { connection, has_ended: false }
    }

    /// As [`Connection::put`].
    pub fn put(&mut self, queue: &Queue, message: &Message, options: &PutOptions) -> Result<[u8; 24], Error> {
        self.connection.put(queue, message, &options.clone().syncpoint())
    }

    /// As [`Connection::put_to`].
    pub fn put_to(&mut self, to: &Destination, message: &Message, options: &PutOptions) -> Result<[u8; 24], Error> {
        self.connection.put_to(to, message, &options.clone().syncpoint())
    }

    /// As [`Connection::get`].
    pub fn get(&mut self, queue: &Queue, options: &GetOptions) -> Result<Option<Message>, Error> {
        self.connection.get(queue, &options.clone().syncpoint())
    }

    /// As [`Connection::put_dead_letter`].
    pub fn put_dead_letter(&mut self, message: &Message, source: &str, reason: i32) -> Result<(), Error> {
        self.connection.put_dead_letter(message, source, reason)
    }

    /// As [`Connection::commit`].
    pub fn commit(mut self) -> Result<(), Error> {
        self.connection.commit().inspect(|()| self.has_ended = true)
    }

    /// Does what dropping it does, and tells of a failure.
    pub fn back_out(mut self) -> Result<(), Error> {
        self.has_ended = true;
        self.connection.back_out()
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        if !self.has_ended {
            // The queue manager backs out a connection that has broken.
            let _broken = self.connection.back_out();
        }
    }
}

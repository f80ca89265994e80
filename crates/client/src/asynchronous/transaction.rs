//! A unit of work that ends with its scope, on an async connection.

use crate::{AsyncConnection, Destination, Error, GetOptions, Message, PutOptions, Queue};

/// A [`Transaction`](crate::Transaction) for tokio, from [`AsyncConnection::transaction`].
///
/// **Dropping it backs the work out.** A drop cannot wait, so if a dropped call is still unanswered, the backout goes
/// before the connection's next call, or comes with its end. [`Self::back_out`] does wait.
#[derive(Debug)]
#[must_use = "dropping a transaction backs it out"]
pub struct AsyncTransaction<'a> {
    connection: &'a mut AsyncConnection,
    has_ended: bool,
}

impl AsyncTransaction<'_> {
    pub(super) fn new(connection: &mut AsyncConnection) -> AsyncTransaction<'_> {
        AsyncTransaction { connection, has_ended: false }
    }

    /// As [`AsyncConnection::put`].
    pub async fn put(&mut self, queue: &Queue, message: &Message, options: &PutOptions) -> Result<[u8; 24], Error> {
        self.connection.put(queue, message, &options.clone().syncpoint()).await
    }

    /// As [`AsyncConnection::put_to`].
    pub async fn put_to(
        &mut self,
        to: &Destination,
        message: &Message,
        options: &PutOptions,
    ) -> Result<[u8; 24], Error> {
        self.connection.put_to(to, message, &options.clone().syncpoint()).await
    }

    /// As [`AsyncConnection::get`].
    pub async fn get(&mut self, queue: &Queue, options: &GetOptions) -> Result<Option<Message>, Error> {
        self.connection.get(queue, &options.clone().syncpoint()).await
    }

    /// As [`AsyncConnection::take_unclaimed`].
    pub async fn take_unclaimed(&mut self) -> Vec<Message> {
        self.connection.take_unclaimed().await
    }

    /// As [`AsyncConnection::put_dead_letter`].
    pub async fn put_dead_letter(&mut self, message: &Message, source: &str, reason: i32) -> Result<(), Error> {
        self.connection.put_dead_letter(message, source, reason).await
    }

    /// As [`AsyncConnection::commit`].
    pub async fn commit(mut self) -> Result<(), Error> {
        self.connection.commit().await.inspect(|()| self.has_ended = true)
    }

    /// Backs the work out, and waits until that is done.
    pub async fn back_out(mut self) -> Result<(), Error> {
        self.connection.back_out().await.inspect(|()| self.has_ended = true)
    }
}

impl Drop for AsyncTransaction<'_> {
    fn drop(&mut self) {
        if !self.has_ended {
            self.connection.0.abandon(true);
        }
    }
}

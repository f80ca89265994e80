//! Carries replies from the hub to one door.
//!
//! Tokio's channel moves through blocks of 32 slots, so each reply would touch memory that has left the processor's
//! cache, and each door would hold kilobytes. This one reuses the few slots that a door needs.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use mqi::ConnectionId;
use mqi::call::Reply;
use parking_lot::Mutex;

#[derive(Default)]
struct Shared {
    /// Unbounded in type only: each answers a request that the door has made and is keeping count of.
    replies: VecDeque<(ConnectionId, Reply)>,
    reader: Option<Waker>,
    is_closed: bool,
}

/// Dropping it closes the mailbox.
pub(crate) struct Sender(Arc<Mutex<Shared>>);

pub(crate) struct Mailbox(Arc<Mutex<Shared>>);

pub(crate) fn open() -> (Sender, Mailbox) {
    let shared = Arc::default();
    (Sender(Arc::clone(&shared)), Mailbox(shared))
}

impl Sender {
    pub fn send(&self, id: ConnectionId, reply: Reply) {
        self.change(|shared| shared.replies.push_back((id, reply)));
    }

    fn change(&self, change: impl FnOnce(&mut Shared)) {
        let mut shared = self.0.lock();
        change(&mut shared);
        let reader = shared.reader.take();
        drop(shared);
        reader.into_iter().for_each(Waker::wake);
    }
}

impl Drop for Sender {
    fn drop(&mut self) {
        self.change(|shared| shared.is_closed = true);
    }
}

impl Mailbox {
    /// Ready with nothing once it is closed and empty.
    pub fn poll_recv(&mut self, context: &mut Context) -> Poll<Option<(ConnectionId, Reply)>> {
        let mut shared = self.0.lock();
        if shared.replies.is_empty() && !shared.is_closed {
            shared.reader.get_or_insert_with(|| context.waker().clone()).clone_from(context.waker());
            return Poll::Pending;
        }
        Poll::Ready(shared.replies.pop_front())
    }

    pub async fn recv(&mut self) -> Option<(ConnectionId, Reply)> {
        poll_fn(|context| self.poll_recv(context)).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_waiting_reader_gets_every_reply_in_order_and_then_the_end() {
        let (sender, mut mailbox) = open();
        let reading = tokio::spawn(async move {
            let mut serials = Vec::new();
            while let Some((id, _)) = mailbox.recv().await {
                serials.push(id.serial);
            }
            serials
        });
        for serial in 0..6 {
            sender.send(ConnectionId { door: 1, serial }, Reply::DONE);
            if serial % 2 == 0 {
                tokio::task::yield_now().await;
            }
        }
        drop(sender);
        assert_eq!(reading.await.unwrap(), [0, 1, 2, 3, 4, 5]);
    }
}

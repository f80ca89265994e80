//! The core's side of the AMQP door: its channels, its puts, and its unsettled deliveries.

mod channels;
mod deliveries;

use mqi::amqp::{Answer, Step, Ticket, TransactionId};
use mqi::call::{self, Call, Put, Reply};
use mqi::{Completion, ConnectionId, PutOptions, Reason};

pub use self::channels::Port;
pub(crate) use self::channels::Ports;
pub(crate) use self::deliveries::Work;
use crate::QueueManager;
use crate::journal::Settlement;
use crate::unit::Unit;

fn done(ticket: Ticket, reason: Reason) -> Reply {
    Reply::ok(call::Answer::Amqp(Answer::Done(ticket, reason)))
}

impl QueueManager {
    pub(crate) fn amqp_step(&mut self, id: ConnectionId, step: Step) {
        let connection = self.connections.get_mut(&id).map(|connection| connection.calls.note(self.now.wall));
        match step {
            Step::Describe(start) => {
                let terms = self.amqp_terms(&start).map(|terms| call::Answer::Amqp(Answer::Terms(Box::new(terms))));
                let reply = terms.map_or_else(|refusal| self.refuse(id, "channel start", refusal), Reply::ok);
                self.effects.replies.push((id, reply));
            }
            // STOP CONN has ended the connection, and its door is about to close.
            _ if connection.is_none() => {}
            Step::Put { ticket, transaction, put } => self.amqp_put(id, ticket, transaction, put),
            Step::Settle { ticket, deliveries } => self.settle_deliveries(id, ticket, deliveries),
            Step::Discharge { ticket, transaction, commits, deliveries } => {
                self.discharge(id, ticket, transaction, commits, deliveries);
            }
        }
    }

    fn amqp_put(&mut self, id: ConnectionId, ticket: Ticket, transaction: Option<TransactionId>, mut put: Box<Put>) {
        let attempt = self.events.watches_calls.then(|| self.attempt(id, &Call::Put(put.clone())));
        put.options |= if transaction.is_some() { PutOptions::SYNCPOINT } else { PutOptions::NO_SYNCPOINT };
        // The transaction stands in as the connection's unit of work, which is what MAXUMSGS limits.
        let connection = self.connection_mut(id);
        connection.unit = transaction.and_then(|key| connection.amqp.transactions.remove(&key)).unwrap_or_default();
        self.authority.caller = Some(id);
        let mut work = Unit::default();
        let outcome = self.put_message(id, &put, &mut work);
        self.authority.caller = None;
        let reason = match outcome {
            Ok(reply) if reply.completion == Completion::Failed => reply.reason,
            Ok(_) => Reason::NONE,
            Err(refusal) => self.refuse(id, "MQPUT", refusal).reason,
        };
        attempt.iter().for_each(|attempt| self.attempted(id, attempt, reason));
        let Some(transaction) = transaction else {
            self.await_spill(id);
            return self.commit_unit(Some(id), work, Some(done(ticket, reason)));
        };
        work.must_back_out = reason != Reason::NONE;
        self.join_unit(id, work);
        let connection = self.connection_mut(id);
        connection.amqp.transactions.insert(transaction, std::mem::take(&mut connection.unit));
        let index = if self.is_disk_behind() { self.journal.appended_index() } else { 0 };
        self.settle_after(index, Settlement::Reply(id, done(ticket, reason)));
    }
}

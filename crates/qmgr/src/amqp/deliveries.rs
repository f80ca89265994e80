//! Unsettled deliveries. Each is a unit of work of its own until its outcome is known, so none can be lost.

use std::collections::{BTreeMap, VecDeque};

use mqi::amqp::{Outcome, Ticket, TransactionId};
use mqi::{ConnectionId, MessageToken, Reason};

use super::done;
use crate::bodies::{Job, Stop};
use crate::journal::Settlement;
use crate::unit::Unit;
use crate::{Map, QueueManager};

/// How long a rejected message that has nowhere else to go stays out of sight, so that its consumer does not spin.
const REJECTED_REST_MS: u64 = 5000;

/// What an AMQP connection holds in place of a single unit of work.
#[derive(Debug, Default)]
pub(crate) struct Work {
    unsettled: Map<[u8; 16], Unit>,
    pub(super) transactions: BTreeMap<TransactionId, Unit>,
    /// Rejections, and the replies that must follow them. Only the first can be waiting for a body.
    backlog: VecDeque<Later>,
    /// Where the latest outcome is in the log.
    last_index: u64,
}

#[derive(Debug)]
enum Later {
    Reject(Unit),
    Reply(Ticket, Reason),
}

impl Work {
    /// Everything that a lost connection leaves undone.
    pub fn abandon(&mut self) -> Unit {
        let Work { unsettled, transactions, backlog, .. } = std::mem::take(self);
        let rejected = backlog.into_iter().filter_map(|later| match later {
            Later::Reject(unit) => Some(unit),
            Later::Reply(..) => None,
        });
        let mut all = Unit::default();
        unsettled.into_values().chain(transactions.into_values()).chain(rejected).for_each(|unit| all.absorb(unit));
        all
    }
}

impl QueueManager {
    /// Sets aside the get that has just joined the unit of work, if the connection is an AMQP door's.
    pub(crate) fn hold_unsettled(&mut self, id: ConnectionId, token: MessageToken) {
        let connection = self.connection_mut(id);
        if connection.application.is_amqp {
            connection.amqp.unsettled.insert(token.0, std::mem::take(&mut connection.unit));
        }
    }

    pub(super) fn settle_deliveries(
        &mut self,
        id: ConnectionId,
        ticket: Option<Ticket>,
        deliveries: Vec<(MessageToken, Outcome)>,
    ) {
        self.conclude(id, Unit::default(), deliveries, ticket.map(|ticket| (ticket, Reason::NONE)));
    }

    pub(super) fn discharge(
        &mut self,
        id: ConnectionId,
        ticket: Ticket,
        transaction: TransactionId,
        commits: bool,
        mut deliveries: Vec<(MessageToken, Outcome)>,
    ) {
        let connection = self.connection_mut(id);
        connection.unit = connection.amqp.transactions.remove(&transaction).unwrap_or_default();
        let verdict = match (commits, connection.unit.must_back_out) {
            (false, _) => Ok(()),
            (true, true) => Err(Reason::BACKED_OUT.because("a put in the transaction was refused")),
            (true, false) => self.check_room_in_unit(id, deliveries.len()),
        };
        let reason = verdict.map_or_else(|refusal| self.refuse(id, "MQCMIT", refusal).reason, |()| Reason::NONE);
        let mut unit = std::mem::take(&mut self.connection_mut(id).unit);
        if !commits || reason != Reason::NONE {
            self.back_out_unit(std::mem::take(&mut unit));
            deliveries.iter_mut().for_each(|(_, outcome)| *outcome = Outcome::Failed);
            self.statistics.totals.backouts += 1;
        } else {
            self.statistics.totals.commits += 1;
        }
        self.conclude(id, unit, deliveries, Some((ticket, reason)));
    }

    /// Commits `accepted` together with the deliveries that were accepted, and deals with the others.
    fn conclude(
        &mut self,
        id: ConnectionId,
        mut accepted: Unit,
        deliveries: Vec<(MessageToken, Outcome)>,
        reply: Option<(Ticket, Reason)>,
    ) {
        let before = self.journal.appended_index();
        let (mut released, mut failed) = (Unit::default(), Unit::default());
        let work = &mut self.connection_mut(id).amqp;
        let is_waiting = !work.backlog.is_empty();
        for (token, outcome) in deliveries {
            let Some(unit) = work.unsettled.remove(&token.0) else { continue };
            match outcome {
                Outcome::Accepted => accepted.absorb(unit),
                Outcome::Released => released.absorb(unit),
                Outcome::Failed => failed.absorb(unit),
                Outcome::Rejected => work.backlog.push_back(Later::Reject(unit)),
            }
        }
        work.backlog.extend(reply.map(|(ticket, reason)| Later::Reply(ticket, reason)));
        // Puts must keep their order, but the connection's later puts need not wait for a mere removal.
        self.commit_unit((!accepted.puts.is_empty()).then_some(id), accepted, None);
        self.release_unit(released);
        let backed_out_at = self.back_out_unit(failed);
        self.note_outcome(id, before, backed_out_at);
        if !is_waiting {
            self.work_off_backlog(id);
        }
    }

    /// Remembers how far the log must get for what has been written since `before`, and for `index`.
    fn note_outcome(&mut self, id: ConnectionId, before: u64, index: u64) {
        let written = Some(self.journal.appended_index()).filter(|after| *after > before).unwrap_or(index);
        let work = &mut self.connection_mut(id).amqp;
        work.last_index = work.last_index.max(written);
    }

    pub(crate) fn work_off_backlog(&mut self, id: ConnectionId) {
        while let Some(connection) = self.connections.get_mut(&id) {
            match connection.amqp.backlog.pop_front() {
                None => return,
                Some(Later::Reply(ticket, reason)) => {
                    let index = connection.amqp.last_index.max(connection.last_commit_index);
                    self.settle_after(index, Settlement::Reply(id, done(ticket, reason)));
                }
                Some(Later::Reject(unit)) => {
                    let before = self.journal.appended_index();
                    if let Some(unit) = self.reject(id, unit) {
                        return self.connection_mut(id).amqp.backlog.push_front(Later::Reject(unit));
                    }
                    self.note_outcome(id, before, 0);
                }
            }
        }
    }

    /// Gives the delivery back if its body must first be read.
    fn reject(&mut self, id: ConnectionId, mut unit: Unit) -> Option<Unit> {
        let (queue, entry) = (unit.gets[0].queue, &unit.gets[0].entry);
        // Qpid JMS turns down a message that expired while it was prefetched.
        if entry.expires <= self.now.wall || !self.queues.contains_key(&queue) {
            self.release_unit(unit);
            return None;
        }
        let (name, message_id) = (self.catalog[queue].definition.name, entry.message_id);
        let mut moved = Unit::default();
        let fate = match self.read_message(entry) {
            Ok(message) => self.rehome(&mut moved, queue, message),
            Err(Stop::NeedsBody(body)) => {
                self.load_body(body, Job::Reject(id));
                return Some(unit);
            }
            Err(Stop::Refused(refusal)) => Err(refusal),
            Err(Stop::Yield) => unreachable!("reading one message takes one step"),
        };
        let fate = match fate {
            Ok(fate) => {
                moved.gets.append(&mut unit.gets);
                self.commit_unit(None, moved, None);
                fate
            }
            Err(refusal) => {
                unit.gets[0].entry.due = self.now.wall.plus_ms(REJECTED_REST_MS);
                format!("stays there: {refusal}")
            }
        };
        // Whatever its fate, a report of its delivery would be untrue.
        self.back_out_unit(unit);
        self.warn(format!("an AMQP client rejected message {message_id} of queue '{name}', which {fate}"));
        None
    }
}

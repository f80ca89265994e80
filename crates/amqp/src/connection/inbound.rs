//! Messages from the peer: joining their frames, putting them, and answering when the core has.

use std::collections::BTreeMap;

use mqi::amqp::{Step, Ticket, TransactionId};
use mqi::call::Request;
use mqi::{Handle, Reason};

use super::Connection;
use super::links::{Link, LinkKey};
use super::sessions::WINDOW;
use super::settlement::{Range, Verdict};
use super::transactions::transaction_of;
use crate::Error;
use crate::address::Node;
use crate::error::condition;
use crate::message::{Origin, Sections, to_put};
use crate::types::Item;

/// How many messages a link may have sent that the core has not answered.
const CREDIT: u32 = 1000;
/// Past either of these, the socket is not read until the log has caught up.
const MAX_PENDING_STEPS: usize = 4096;
const MAX_PENDING_BYTES: usize = 8 << 20;
/// For all the messages of a connection that have come in part.
const MAX_PARTIAL_BYTES: usize = 128 << 20;

#[derive(Debug)]
pub(super) enum Route {
    To((Node, Handle)),
    /// Each message names its own node.
    AsAddressed,
    Coordinator,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Delivery {
    pub key: LinkKey,
    pub id: u32,
    pub is_settled: bool,
    pub transaction: Option<TransactionId>,
}

#[derive(Debug)]
struct Partial {
    delivery: Delivery,
    /// An error, once the rest is not worth keeping.
    bytes: Result<Vec<u8>, Error>,
}

#[derive(Debug)]
pub(super) struct Receiver {
    route: Route,
    pub temporary_queue: Option<String>,
    pub delivery_count: u32,
    pub credit: u32,
    unanswered: u32,
    partial: Option<Partial>,
}

impl Receiver {
    pub fn new(route: Route, delivery_count: u32, temporary_queue: Option<String>) -> Receiver {
        Receiver { route, temporary_queue, delivery_count, credit: CREDIT, unanswered: 0, partial: None }
    }

    pub fn handle(&self) -> Handle {
        if let Route::To((_, handle)) = self.route { handle } else { Handle::UNUSABLE }
    }
}

/// Who waits for a step.
#[derive(Debug)]
pub(super) enum Awaited {
    Nobody,
    Put(Delivery),
    /// With the message that asked for it and whether that wants a commit, and the deliveries left to settle.
    Discharge {
        asked: Option<(Delivery, bool)>,
        commits: bool,
        unsettled: Vec<(Range, Verdict)>,
        /// Answers that are of no use to the session before this one, and so share its write.
        companions: Vec<(Range, Option<TransactionId>, Verdict)>,
    },
    Outcomes(Range, Verdict),
}

/// The steps that the core has yet to answer, which are mostly puts.
#[derive(Debug, Default)]
pub(super) struct Puts {
    last_ticket: u64,
    pending: BTreeMap<Ticket, (Awaited, usize)>,
    pending_bytes: usize,
    partial_bytes: usize,
    /// Deliveries that have been accepted, for one frame to say so.
    pub accepted: Option<Range>,
}

impl Puts {
    pub fn is_idle(&self) -> bool {
        self.pending.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.pending.len() >= MAX_PENDING_STEPS || self.pending_bytes >= MAX_PENDING_BYTES
    }

    pub fn ticket(&mut self, awaited: Awaited, bytes: usize) -> Ticket {
        (self.last_ticket, self.pending_bytes) = (self.last_ticket + 1, self.pending_bytes + bytes);
        self.pending.insert(Ticket(self.last_ticket), (awaited, bytes));
        Ticket(self.last_ticket)
    }

    pub fn forget_partial(&mut self, receiver: &Receiver) {
        self.partial_bytes -= receiver.partial.as_ref().map_or(0, Partial::length);
    }
}

impl Partial {
    fn length(&self) -> usize {
        self.bytes.as_ref().map_or(0, Vec::len)
    }
}

fn too_long(limit: usize) -> Error {
    Error::new(condition::MESSAGE_SIZE, format!("the message has more than the channel's MAXMSGL({limit})"))
}

impl Connection {
    pub(super) fn transfer(&mut self, channel: u16, transfer: &Item, payload: &[u8]) -> Result<(), Error> {
        let [handle, id, _tag, format, settled, more, _, state, _resume, aborted] = transfer.fields()?;
        let session = self.session(channel);
        session.next_incoming_id = session.next_incoming_id.wrapping_add(1);
        if session.next_incoming_id.wrapping_sub(session.announced_incoming_id) > WINDOW / 2 {
            self.write_flow(channel, None);
        }
        let (key, limit) = (LinkKey { channel, handle: handle.required_uint()? }, self.terms.max_message_bytes);
        self.link(key)?;
        let receiver = match self.links.get_mut(&key) {
            Some(Link::Receiver(receiver)) => receiver,
            Some(Link::Sender(_)) => return Err(Error::new(condition::ILLEGAL_STATE, "a receiver sent a transfer")),
            _ => return Ok(()),
        };
        self.puts.forget_partial(receiver);
        let Partial { mut delivery, mut bytes } = match receiver.partial.take() {
            Some(partial) => partial,
            None if receiver.credit == 0 => {
                self.break_link(key, Error::new(condition::TRANSFER_LIMIT, "a message was sent without credit"));
                return Ok(());
            }
            None => {
                (receiver.credit, receiver.unanswered) = (receiver.credit - 1, receiver.unanswered + 1);
                receiver.delivery_count = receiver.delivery_count.wrapping_add(1);
                let unknown = || Error::new(condition::NOT_IMPLEMENTED, "only message format 0 is known");
                let delivery = Delivery { key, id: id.required_uint()?, is_settled: false, transaction: None };
                Partial { delivery, bytes: if format.uint()? > Some(0) { Err(unknown()) } else { Ok(Vec::new()) } }
            }
        };
        delivery.is_settled |= settled.boolean()?;
        delivery.transaction = transaction_of(&state)?.map(|(id, _)| id).or(delivery.transaction);
        let (is_last, is_aborted) = (!more.boolean()?, aborted.boolean()?);
        match &mut bytes {
            Ok(earlier) if earlier.len() + payload.len() > limit => bytes = Err(too_long(limit)),
            Ok(earlier) if !(is_last && earlier.is_empty()) => earlier.extend_from_slice(payload),
            _ => {}
        }
        match bytes {
            _ if is_aborted => self.replenish(key),
            _ if !is_last => {
                self.puts.partial_bytes += receiver.partial.insert(Partial { delivery, bytes }).length();
                if self.puts.partial_bytes > MAX_PARTIAL_BYTES {
                    let why = format!("its unfinished messages have more than {MAX_PARTIAL_BYTES} bytes");
                    return Err(Error::new(condition::LIMIT, why));
                }
            }
            bytes => {
                let outcome =
                    bytes.and_then(|bytes| self.receive(delivery, if bytes.is_empty() { payload } else { &bytes }));
                if let Err(error) = outcome {
                    self.transactions.doom(delivery.transaction);
                    self.answer(delivery, Verdict::Rejected(Some(error)));
                }
            }
        }
        Ok(())
    }

    /// An error rejects the message, and leaves the link.
    fn receive(&mut self, delivery: Delivery, message: &[u8]) -> Result<(), Error> {
        let sections = Sections::read(message)?;
        let Some(Link::Receiver(receiver)) = self.links.get(&delivery.key) else { return Ok(()) };
        let target = match &receiver.route {
            Route::Coordinator => return self.coordinate(delivery, &sections.body),
            Route::To(target) => Some(target),
            Route::AsAddressed => None,
        };
        delivery.transaction.map(|id| self.transactions.find(id)).transpose()?;
        let is_own_temporary = &|name: &str| self.temporary_queues.contains(name);
        let origin =
            Origin { target, terms: &self.terms, publisher: &self.publisher, is_own_temporary, now: self.now.wall };
        let put = Box::new(to_put(&sections, &origin)?);
        // Otherwise it could not leave by the channel that it came in by.
        if put.message.data.len() > self.terms.max_message_bytes {
            return Err(too_long(self.terms.max_message_bytes));
        }
        let ticket = self.puts.ticket(Awaited::Put(delivery), message.len());
        self.requests.push(Request::Amqp(Step::Put { ticket, transaction: delivery.transaction, put }));
        Ok(())
    }

    pub(super) fn step_done(&mut self, ticket: Ticket, reason: Reason) {
        let Some((awaited, bytes)) = self.puts.pending.remove(&ticket) else { return };
        self.puts.pending_bytes -= bytes;
        match awaited {
            Awaited::Nobody => {}
            Awaited::Put(delivery) if reason == Reason::NONE => self.answer(delivery, Verdict::Accepted),
            Awaited::Put(delivery) => {
                self.answer(delivery, Verdict::Rejected(Some(Error::refused("the message", reason))));
            }
            Awaited::Discharge { asked, commits, unsettled, companions } => {
                for (range, transaction, verdict) in companions {
                    self.write_disposition(range, true, transaction, &verdict);
                }
                self.discharged(asked, commits, unsettled, reason);
            }
            Awaited::Outcomes(range, verdict) => self.write_disposition(range, false, None, &verdict),
        }
    }

    pub(super) fn answer(&mut self, delivery: Delivery, verdict: Verdict) {
        let range = Range { channel: delivery.key.channel, first: delivery.id, last: delivery.id };
        match (verdict, delivery.is_settled) {
            // Its sender waits for no outcome, so only the link's end can tell it.
            (Verdict::Rejected(Some(error)), true) => self.break_link(delivery.key, error),
            (_, true) => {}
            (Verdict::Accepted, false) if delivery.transaction.is_none() => self.accept(range),
            (verdict, false) => match (&verdict, self.puts.pending.values_mut().next_back()) {
                (
                    Verdict::Accepted | Verdict::Declared(_),
                    Some((Awaited::Discharge { asked: Some((discharge, _)), companions, .. }, _)),
                ) if discharge.key.channel == range.channel && companions.len() < CREDIT as usize => {
                    companions.push((range, delivery.transaction, verdict));
                }
                _ => self.write_disposition(range, true, delivery.transaction, &verdict),
            },
        }
        self.replenish(delivery.key);
    }

    /// Notes that one of the link's messages has been dealt with, and gives credit when half of it is due.
    fn replenish(&mut self, key: LinkKey) {
        let Some(Link::Receiver(receiver)) = self.links.get_mut(&key) else { return };
        receiver.unanswered = receiver.unanswered.saturating_sub(1);
        if receiver.credit + receiver.unanswered <= CREDIT / 2 {
            receiver.credit = CREDIT - receiver.unanswered;
            self.write_flow(key.channel, Some(key.handle));
        }
    }
}

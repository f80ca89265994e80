//! Local transactions. The core holds their puts, and hears of their outcomes when they are discharged.

use std::collections::BTreeMap;

use mqi::amqp::{Outcome, Step, TransactionId};
use mqi::call::Request;
use mqi::{MessageToken, Reason};

use super::Connection;
use super::inbound::{Awaited, Delivery};
use super::links::LinkKey;
use super::settlement::{Range, Verdict};
use crate::Error;
use crate::error::condition;
use crate::types::{Encoder, Item, code};

const MAX_TRANSACTIONS: usize = 4096;

#[derive(Debug, Default)]
pub(super) struct Transaction {
    coordinator: LinkKey,
    pub deliveries: Vec<(MessageToken, Outcome)>,
    /// Those of them that their receiver has left to this end to settle.
    pub unsettled: Vec<(Range, Verdict)>,
    /// One of its messages was rejected, which a sender that does not wait would otherwise commit without.
    is_doomed: bool,
}

#[derive(Debug, Default)]
pub(super) struct Transactions {
    last_id: u64,
    open: BTreeMap<TransactionId, Transaction>,
}

fn unknown() -> Error {
    Error::new(condition::UNKNOWN_TRANSACTION, "the connection has no such transaction")
}

fn read_id(id: &Item) -> Result<TransactionId, Error> {
    let bytes = id.binary()?.and_then(|bytes| bytes.try_into().ok());
    // No transaction is given the id 0.
    Ok(TransactionId(bytes.map_or(0, u64::from_be_bytes)))
}

pub(super) fn write_id<'e, 'b>(out: &'e mut Encoder<'b>, id: TransactionId) -> &'e mut Encoder<'b> {
    out.binary(&id.0.to_be_bytes())
}

/// The transaction that a delivery's state names, and the outcome in it.
pub(super) fn transaction_of<'a>(state: &Item<'a>) -> Result<Option<(TransactionId, Item<'a>)>, Error> {
    if state.descriptor != Some(code::TRANSACTIONAL_STATE) {
        return Ok(None);
    }
    let [id, outcome] = state.fields()?;
    Ok(Some((read_id(&id)?, outcome)))
}

impl Transactions {
    pub fn find(&mut self, id: TransactionId) -> Result<&mut Transaction, Error> {
        self.open.get_mut(&id).ok_or_else(unknown)
    }

    pub fn doom(&mut self, id: Option<TransactionId>) {
        id.and_then(|id| self.open.get_mut(&id)).into_iter().for_each(|transaction| transaction.is_doomed = true);
    }

    /// A later session with the same channel number must not hear of this one's deliveries.
    pub fn forget_session(&mut self, channel: u16) {
        self.open.values_mut().for_each(|open| open.unsettled.retain(|(range, _)| range.channel != channel));
    }
}

impl Connection {
    /// `body` is the value section of a message to a coordinator.
    pub(super) fn coordinate(&mut self, delivery: Delivery, body: &Item) -> Result<(), Error> {
        let request = body.undescribed()?;
        let [id, fails] = request.fields()?;
        match request.descriptor {
            Some(code::DECLARE) if !id.is_null() => {
                Err(Error::new(condition::NOT_IMPLEMENTED, "only local transactions are implemented"))
            }
            Some(code::DECLARE) if self.transactions.open.len() >= MAX_TRANSACTIONS => {
                Err(Error::new(condition::LIMIT, format!("a connection has at most {MAX_TRANSACTIONS} transactions")))
            }
            Some(code::DECLARE) => {
                self.transactions.last_id += 1;
                let id = TransactionId(self.transactions.last_id);
                self.transactions.open.insert(id, Transaction { coordinator: delivery.key, ..Transaction::default() });
                self.answer(delivery, Verdict::Declared(id));
                Ok(())
            }
            Some(code::DISCHARGE) => {
                let (id, commits) = (read_id(&id)?, !fails.boolean()?);
                let transaction = self.transactions.open.remove(&id).ok_or_else(unknown)?;
                self.discharge(id, transaction, Some((delivery, commits)));
                Ok(())
            }
            _ => Err(Error::malformed("a coordinator takes only declare and discharge")),
        }
    }

    /// `asked` is the message that asked for it, and whether that wants a commit.
    fn discharge(&mut self, id: TransactionId, transaction: Transaction, asked: Option<(Delivery, bool)>) {
        let Transaction { deliveries, unsettled, is_doomed, .. } = transaction;
        let commits = asked.is_some_and(|(_, commits)| commits) && !is_doomed;
        let ticket = self.puts.ticket(Awaited::Discharge { asked, commits, unsettled, companions: Vec::new() }, 0);
        self.report_outcomes();
        self.requests.push(Request::Amqp(Step::Discharge { ticket, transaction: id, commits, deliveries }));
    }

    pub(super) fn discharged(
        &mut self,
        asked: Option<(Delivery, bool)>,
        commits: bool,
        unsettled: Vec<(Range, Verdict)>,
        reason: Reason,
    ) {
        let has_committed = commits && reason == Reason::NONE;
        for (range, verdict) in unsettled {
            self.write_disposition(range, false, None, if has_committed { &verdict } else { &Verdict::Failed });
        }
        let Some((delivery, wanted_commit)) = asked else { return };
        let reason = if reason == Reason::NONE { Reason::BACKED_OUT } else { reason };
        let undone = || Error { condition: condition::ROLLBACK, ..Error::refused("the commit", reason) };
        self.answer(
            delivery,
            if wanted_commit && !has_committed { Verdict::Rejected(Some(undone())) } else { Verdict::Accepted },
        );
    }

    /// Transactions end with the link that declared them.
    pub(super) fn abandon_transactions(&mut self, coordinator: LinkKey) {
        let open = self.transactions.open.iter();
        for id in open.filter(|(_, open)| open.coordinator == coordinator).map(|(id, _)| *id).collect::<Vec<_>>() {
            let transaction = self.transactions.open.remove(&id).expect("it was just found");
            self.discharge(id, transaction, None);
        }
    }
}

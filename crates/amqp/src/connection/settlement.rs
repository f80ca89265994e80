//! Dispositions: the outcomes that the peer gives to what it was sent, and those that it is given.

use mqi::amqp::{Outcome, Step, TransactionId};
use mqi::call::Request;

use super::Connection;
use super::inbound::Awaited;
use super::links::LinkKey;
use super::sessions::MAX_UNSETTLED;
use super::transactions::{transaction_of, write_id};
use crate::Error;
use crate::types::{Encoder, Item, code};

/// The core takes this many outcomes in one step, so that other connections get their turn.
const OUTCOMES_AT_ONCE: usize = 1024;

/// Deliveries of one session. The ids may wrap between the first and the last.
#[derive(Debug, Clone, Copy)]
pub(super) struct Range {
    pub channel: u16,
    pub first: u32,
    pub last: u32,
}

/// An outcome as it is written.
#[derive(Debug, Clone)]
pub(super) enum Verdict {
    Accepted,
    Released,
    Failed,
    Rejected(Option<Error>),
    Declared(TransactionId),
}

impl Verdict {
    fn of(outcome: Outcome) -> Verdict {
        match outcome {
            Outcome::Accepted => Verdict::Accepted,
            Outcome::Released => Verdict::Released,
            Outcome::Failed => Verdict::Failed,
            Outcome::Rejected => Verdict::Rejected(None),
        }
    }

    fn write<'e, 'b>(&self, out: &'e mut Encoder<'b>) -> &'e mut Encoder<'b> {
        match self {
            Verdict::Accepted => out.described(code::ACCEPTED).empty_list(),
            Verdict::Released => out.described(code::RELEASED).empty_list(),
            Verdict::Failed => out.described(code::MODIFIED).list(|out| out.boolean(true)),
            Verdict::Rejected(error) => out.described(code::REJECTED).list(|out| Error::write(error.as_ref(), out)),
            Verdict::Declared(id) => out.described(code::DECLARED).list(|out| write_id(out, *id)),
        }
    }
}

/// Nothing for a state that is not final.
fn outcome_of(state: &Item) -> Result<Option<Outcome>, Error> {
    Ok(Some(match state.descriptor {
        Some(code::ACCEPTED) => Outcome::Accepted,
        Some(code::RELEASED) => Outcome::Released,
        Some(code::REJECTED) => Outcome::Rejected,
        Some(code::MODIFIED) => {
            let [has_failed, is_undeliverable_here] = state.fields()?;
            match (has_failed.boolean()?, is_undeliverable_here.boolean()?) {
                (_, true) => Outcome::Rejected,
                (true, false) => Outcome::Failed,
                (false, false) => Outcome::Released,
            }
        }
        _ => return Ok(None),
    }))
}

impl Connection {
    pub(super) fn disposition(&mut self, channel: u16, disposition: &Item) -> Result<(), Error> {
        let [is_of_receiver, first, last, settled, state] = disposition.fields()?;
        let (transaction, first, is_settled) = (transaction_of(&state)?, first.required_uint()?, settled.boolean()?);
        let outcome = outcome_of(transaction.as_ref().map_or(&state, |(_, outcome)| outcome))?;
        // What this end receives, it settles first, so a sender's disposition says nothing new.
        let (true, Some(outcome)) = (is_of_receiver.boolean()?, outcome.or(is_settled.then_some(Outcome::Released)))
        else {
            return Ok(());
        };
        let range = Range { channel, first, last: last.uint()?.unwrap_or(first) };
        let unsettled = &mut self.sessions.get_mut(&channel).expect("the frame's session exists").unsettled;
        if unsettled.len() >= MAX_UNSETTLED {
            self.getter.reconsider();
        }
        let (outcomes, awaiting) = match transaction.map(|(id, _)| self.transactions.find(id)).transpose()? {
            Some(transaction) => (&mut transaction.deliveries, Some(&mut transaction.unsettled)),
            None => (&mut self.outcomes, None),
        };
        let (before, wraps) = (outcomes.len(), range.last < first);
        for ids in [Some(first..=if wraps { u32::MAX } else { range.last }), wraps.then_some(0..=range.last)] {
            while let Some((id, (_, token))) =
                ids.clone().and_then(|ids| unsettled.range(ids).next()).map(|(id, held)| (*id, *held))
            {
                unsettled.remove(&id);
                outcomes.push((token, outcome));
            }
        }
        match awaiting {
            _ if is_settled || outcomes.len() == before => {}
            Some(awaiting) => awaiting.push((range, Verdict::of(outcome))),
            None => self.settle_durably(Awaited::Outcomes(range, Verdict::of(outcome))),
        }
        Ok(())
    }

    /// What the peer has not settled by the time that it leaves in good order, it has not tried to process.
    pub(super) fn release_deliveries(&mut self, key: LinkKey) {
        let (session, outcomes) = (self.sessions.get_mut(&key.channel), &mut self.outcomes);
        let session = session.expect("a session outlives its links");
        let mut keeps = |link, token: Option<_>| {
            outcomes.extend(token.filter(|_| link == key.handle).map(|token| (token, Outcome::Released)));
            link != key.handle
        };
        session.unsettled.retain(|_, (link, token)| keeps(*link, Some(*token)));
        session.outgoing.retain(|transfer| keeps(transfer.link, transfer.token));
        self.getter.reconsider();
    }

    pub(super) fn report_outcomes(&mut self) {
        for deliveries in self.outcomes.chunks(OUTCOMES_AT_ONCE).map(<[_]>::to_vec) {
            self.requests.push(Request::Amqp(Step::Settle { ticket: None, deliveries }));
        }
        self.outcomes.clear();
    }

    fn settle_durably(&mut self, awaited: Awaited) {
        self.report_outcomes();
        let ticket = Some(self.puts.ticket(awaited, 0));
        self.requests.push(Request::Amqp(Step::Settle { ticket, deliveries: Vec::new() }));
    }

    /// Holds the calls back until every outcome so far is durable.
    pub(super) fn await_durability(&mut self) {
        self.settle_durably(Awaited::Nobody);
    }

    /// Messages that share a sync of the log share a frame.
    pub(super) fn accept(&mut self, range: Range) {
        match &mut self.puts.accepted {
            Some(Range { channel, last, .. })
                if *channel == range.channel && last.checked_add(1) == Some(range.first) =>
            {
                *last = range.last;
            }
            _ => {
                self.announce_accepted();
                self.puts.accepted = Some(range);
            }
        }
    }

    pub(super) fn announce_accepted(&mut self) {
        if let Some(range) = self.puts.accepted.take() {
            self.write_disposition(range, true, None, &Verdict::Accepted);
        }
    }

    pub(super) fn write_disposition(
        &mut self,
        range: Range,
        is_receiver: bool,
        transaction: Option<TransactionId>,
        verdict: &Verdict,
    ) {
        self.output.frame(range.channel, code::DISPOSITION, |out| {
            out.boolean(is_receiver).uint(range.first).uint(range.last).boolean(true);
            match transaction {
                Some(id) => out.described(code::TRANSACTIONAL_STATE).list(|out| verdict.write(write_id(out, id))),
                None => verdict.write(out),
            }
        });
    }
}

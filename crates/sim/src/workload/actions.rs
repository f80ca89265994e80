//! The things that a client may do on its turn.

use std::cmp::Reverse;
use std::mem::take;

use fastrand::Rng;
use mqi::call::Call;
use mqi::xa::{Code, Flags, Resolution, Verb, Xid};
use mqi::{CloseOptions, GetOptions, Handle, ObjectName, OpenOptions, Timestamp};

use super::{Branch, Client, Expect, QUEUES, SUBSCRIBED, Search, Step};
use crate::ledger::Ledger;
use crate::message::{self, Sent};
use crate::state::Change;

/// Returns nothing, and changes nothing, if the client cannot do it now.
type Action = fn(&mut Turn) -> Option<Step>;

/// Each with its name and its weight.
const ACTIONS: &[(&str, usize, Action)] = &[
    ("put", 4, |turn| turn.put(false)),
    ("put under syncpoint", 18, |turn| turn.put(true)),
    ("publish", 2, |turn| turn.publish(false)),
    ("publish under syncpoint", 4, |turn| turn.publish(true)),
    ("get", 12, |turn| turn.get(false)),
    ("get under syncpoint", 40, |turn| turn.get(true)),
    ("browse", 20, |turn| turn.browse()),
    ("open", 20, |turn| turn.open()),
    ("close", 5, |turn| turn.close()),
    ("commit", 14, |turn| turn.end_local_unit(true)),
    ("backout", 5, |turn| turn.end_local_unit(false)),
    ("lose the connection", 1, |_| Some(Step::LoseConnection)),
    ("xa_start", 10, |turn| turn.start_branch()),
    ("xa_end", 20, |turn| turn.end_association()),
    ("xa_prepare", 60, |turn| turn.prepare()),
    ("xa_commit in one phase", 15, |turn| turn.end_unprepared(true)),
    ("xa_rollback before prepare", 15, |turn| turn.end_unprepared(false)),
    ("xa_commit", 3, |turn| turn.resolve(true)),
    ("xa_rollback", 3, |turn| turn.resolve(false)),
    ("xa_commit again", 2, |turn| turn.commit_again()),
    ("list branches", 2, |_| xa(Verb::List, Flags::empty(), Expect::Branches)),
    ("resolve by hand", 8, |turn| turn.decide()),
    ("xa_commit after a decision", 2, |turn| turn.commit_decided()),
    ("xa_forget", 3, |turn| turn.forget()),
    ("define", 2, |turn| turn.define()),
    ("clear", 4, |turn| turn.administer(|queue| format!("CLEAR QLOCAL({queue})"), Change::Clear)),
    ("delete", 2, |turn| turn.administer(|queue| format!("DELETE QLOCAL({queue}) PURGE"), Change::Delete)),
];

pub(super) struct Turn<'a> {
    pub client: &'a mut Client,
    pub ledger: &'a Ledger,
    pub rng: &'a mut Rng,
    /// Higher than on any earlier turn.
    pub number: u64,
    pub wall: Timestamp,
}

pub(super) fn definition(queue: ObjectName, number: u64) -> (String, Change) {
    (format!("DEFINE QLOCAL({queue}) REPLACE DESCR('{number}')"), Change::Define(queue, number.to_string()))
}

fn xa(verb: Verb, flags: Flags, expect: Expect) -> Option<Step> {
    Some(Step::Call(Call::Xa(verb, flags), expect))
}

impl Turn<'_> {
    pub fn choose(&mut self) -> (&'static str, Step) {
        if self.client.puts_owed > 0
            && let Some(step) = self.put(true)
        {
            self.client.puts_owed -= 1;
            return ("put in a long unit", step);
        }
        loop {
            let mut lot = self.rng.usize(..ACTIONS.iter().map(|action| action.1).sum::<usize>());
            let drawn = ACTIONS.iter().find(|action| lot.checked_sub(action.1).map(|rest| lot = rest).is_none());
            let (name, _, action) = drawn.expect("the lot is below the sum of the weights");
            if let Some(step) = action(self) {
                return (name, step);
            }
        }
    }

    fn queue(&mut self) -> ObjectName {
        QUEUES[self.rng.usize(..QUEUES.len())]
    }

    fn may_work(&self) -> Option<()> {
        (!matches!(self.client.branch, Branch::Ended(_))).then_some(())
    }

    fn put(&mut self, syncpoint: bool) -> Option<Step> {
        self.may_work()?;
        let (priority, persistent) = (Reverse(self.rng.i32(0..4) * 3), self.rng.u32(..6) != 0);
        let message = Sent { queue: self.queue(), priority, tag: self.number, persistent };
        Some(Step::Call(message.put(syncpoint), Expect::Put { copies: vec![message], syncpoint }))
    }

    /// Only a persistent publication must reach every subscriber or none.
    fn publish(&mut self, syncpoint: bool) -> Option<Step> {
        self.may_work()?;
        let copies = SUBSCRIBED.map(|queue| Sent { queue, priority: Reverse(3), tag: self.number, persistent: true });
        Some(Step::Call(copies[0].publish(syncpoint), Expect::Put { copies: copies.into(), syncpoint }))
    }

    fn get(&mut self, syncpoint: bool) -> Option<Step> {
        self.may_work()?;
        let (&queue, &handle) = self.rng.choice(&self.client.handles)?;
        let options = if syncpoint { GetOptions::SYNCPOINT } else { GetOptions::NO_SYNCPOINT };
        Some(self.search(queue, handle, options, None))
    }

    fn browse(&mut self) -> Option<Step> {
        let (&queue, &handle) = self.rng.choice(&self.client.handles)?;
        let cursor = self.client.cursors.remove(&queue);
        let options = if cursor.is_some() { GetOptions::BROWSE_NEXT } else { GetOptions::BROWSE_FIRST };
        Some(self.search(queue, handle, options, cursor))
    }

    fn search(&mut self, queue: ObjectName, handle: Handle, options: GetOptions, cursor: Option<Sent>) -> Step {
        let wait_ms = if self.rng.u8(..4) == 0 { self.rng.i32(1..200) } else { 0 };
        let search =
            Search { queue, options, cursor, certain: self.ledger.first_certain(queue, cursor), earliest: self.wall };
        Step::Call(message::get(handle, options, wait_ms), Expect::Get(search))
    }

    fn open(&mut self) -> Option<Step> {
        // Nobody opens the first queue, so that its messages grow old and it is free to be cleared or deleted.
        let queue =
            Some(self.queue()).filter(|queue| *queue != QUEUES[0] && !self.client.handles.contains_key(queue))?;
        Some(Step::Call(message::open(queue, OpenOptions::INPUT_SHARED | OpenOptions::BROWSE), Expect::Handle(queue)))
    }

    fn close(&mut self) -> Option<Step> {
        let queue = self.queue();
        let handle = self.client.handles.remove(&queue)?;
        self.client.cursors.remove(&queue);
        Some(Step::Call(Call::Close { handle, options: CloseOptions::empty() }, Expect::Nothing))
    }

    fn end_local_unit(&mut self, commits: bool) -> Option<Step> {
        let is_possible = matches!(self.client.branch, Branch::None) && !self.client.work.is_empty();
        let work = is_possible.then(|| take(&mut self.client.work))?;
        Some(match commits {
            true => Step::Call(Call::Commit, Expect::Change(Change::Commit(work))),
            false => Step::Call(Call::Backout, Expect::Backout(work)),
        })
    }

    fn start_branch(&mut self) -> Option<Step> {
        (matches!(self.client.branch, Branch::None) && self.client.work.is_empty()).then_some(())?;
        let xid = Xid { format: 1, transaction: self.number.to_be_bytes().to_vec(), branch: vec![1] };
        self.client.branch = Branch::Active(xid.clone());
        xa(Verb::Start(xid), Flags::empty(), Expect::Nothing)
    }

    fn end_association(&mut self) -> Option<Step> {
        let Branch::Active(xid) = &self.client.branch else { return None };
        let xid = (!self.client.work.is_empty()).then(|| xid.clone())?;
        self.client.branch = Branch::Ended(xid.clone());
        xa(Verb::End(xid), Flags::SUCCESS, Expect::Nothing)
    }

    fn take_ended_branch(&mut self) -> Option<Xid> {
        let Branch::Ended(xid) = &self.client.branch else { return None };
        let xid = xid.clone();
        self.client.branch = Branch::None;
        Some(xid)
    }

    fn prepare(&mut self) -> Option<Step> {
        let xid = self.take_ended_branch()?;
        let change = Change::Prepare(xid.clone(), take(&mut self.client.work));
        xa(Verb::Prepare(xid), Flags::empty(), Expect::Change(change))
    }

    fn end_unprepared(&mut self, commits: bool) -> Option<Step> {
        let (xid, work) = (self.take_ended_branch()?, take(&mut self.client.work));
        match commits {
            true => xa(Verb::Commit(xid), Flags::ONE_PHASE, Expect::Change(Change::Commit(work))),
            false => xa(Verb::Rollback(xid), Flags::empty(), Expect::Backout(work)),
        }
    }

    fn resolve(&mut self, commits: bool) -> Option<Step> {
        let xid = self.rng.choice(self.ledger.in_doubt())?;
        let expect = Expect::Change(Change::Resolve { xid: xid.clone(), commits });
        xa(if commits { Verb::Commit(xid) } else { Verb::Rollback(xid) }, Flags::empty(), expect)
    }

    fn commit_again(&mut self) -> Option<Step> {
        let xid = self.rng.choice(&self.ledger.ended)?.clone();
        xa(Verb::Commit(xid), Flags::empty(), Expect::Code(Code::UnknownXid))
    }

    fn decide(&mut self) -> Option<Step> {
        let in_doubt = self.ledger.in_doubt();
        let listed = self.client.listed.iter().find(|listed| in_doubt.contains(&listed.xid))?;
        let commits = self.rng.bool();
        let verb = Verb::Resolve(listed.number, if commits { Resolution::Commit } else { Resolution::BackOut });
        xa(verb, Flags::empty(), Expect::Change(Change::Decide { xid: listed.xid.clone(), commits }))
    }

    fn decided(&mut self) -> Option<(Xid, bool)> {
        let (xid, was_committed) = self.rng.choice(&self.ledger.acknowledged.decided)?;
        (!self.ledger.is_ending(xid)).then(|| (xid.clone(), *was_committed))
    }

    fn commit_decided(&mut self) -> Option<Step> {
        let (xid, was_committed) = self.decided()?;
        let code = if was_committed { Code::HeuristicCommit } else { Code::HeuristicRollback };
        xa(Verb::Commit(xid), Flags::empty(), Expect::Code(code))
    }

    fn forget(&mut self) -> Option<Step> {
        let (xid, _) = self.decided()?;
        xa(Verb::Forget(xid.clone()), Flags::empty(), Expect::Change(Change::Forget(xid)))
    }

    fn define(&mut self) -> Option<Step> {
        let (mqsc, change) = definition(self.queue(), self.number);
        Some(Step::Mqsc(mqsc, change))
    }

    fn administer(&mut self, mqsc: fn(ObjectName) -> String, change: fn(ObjectName) -> Change) -> Option<Step> {
        let queue = self.queue();
        Some(Step::Mqsc(mqsc(queue), change(queue)))
    }
}

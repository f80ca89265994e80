//! What applications have been told, what they are still waiting to hear, and so what a crash may leave.

use std::collections::{BTreeMap, BTreeSet};

use mqi::xa::Xid;
use mqi::{Id, MessageDescriptor, ObjectName, Timestamp};

use crate::message::Sent;
use crate::state::{Change, State, View};
use crate::{Violation, require};

/// Numbers calls in the order in which they were made.
pub(crate) type Ticket = u64;

#[derive(Debug, Clone, Default)]
pub(crate) struct Ledger {
    pub acknowledged: State,
    pub unanswered: BTreeMap<Ticket, Change>,
    /// Committed messages, persistent or not, that no get has reached. Nothing may pass over them.
    untouched: BTreeSet<Sent>,
    touched: BTreeSet<Sent>,
    /// Got for good, or put and backed out.
    pub gone: BTreeSet<Sent>,
    /// The branches whose end has been acknowledged.
    pub ended: Vec<Xid>,
    ids: BTreeSet<Id>,
    pub id_of_tag: BTreeMap<u64, Id>,
    backouts: BTreeMap<Sent, i32>,
    expiry_of_tag: BTreeMap<u64, Timestamp>,
    /// The clock has at some time passed their expiry, so they may be there or not.
    overdue_tags: BTreeSet<u64>,
}

impl Ledger {
    pub fn acknowledge(&mut self, change: &Change) -> Result<(), Violation> {
        let (appearing, going) = match change {
            Change::Commit(work) => (work.puts.clone(), work.gets.clone()),
            Change::Resolve { xid, commits } | Change::Decide { xid, commits } => {
                let work = self.acknowledged.branches.get(xid).cloned().unwrap_or_default();
                if *commits { (work.puts, work.gets) } else { (Vec::new(), work.puts) }
            }
            _ => Default::default(),
        };
        self.untouched.extend(appearing.into_iter().filter(|message| !self.touched.contains(message)));
        self.gone.extend(going);
        match change {
            Change::Clear(queue) | Change::Delete(queue) => self.untouched.retain(|message| message.queue != *queue),
            Change::Resolve { xid, .. } | Change::Forget(xid) => self.ended.push(xid.clone()),
            _ => {}
        }
        let impossible = || Violation::State(format!("{change:?} succeeded, and cannot follow the earlier work"));
        self.acknowledged.apply(change).ok_or_else(impossible)
    }

    /// Goes on from what a crash left.
    pub fn restart_from(&mut self, state: State) {
        self.untouched.clone_from(&state.messages);
        self.acknowledged = state;
        self.unanswered.clear();
    }

    pub fn record_expiry(&mut self, message: Sent, expiry: Timestamp) {
        self.expiry_of_tag.insert(message.tag, expiry);
    }

    pub fn see_clock(&mut self, wall: Timestamp) {
        // Any recovery sees the starting time.
        let wall = wall.max(crate::node::START.wall);
        self.overdue_tags.extend(self.expiry_of_tag.iter().filter(|(_, expiry)| **expiry <= wall).map(|(tag, _)| tag));
    }

    pub fn is_overdue(&self, message: &Sent) -> bool {
        self.overdue_tags.contains(&message.tag)
    }

    /// A get or a browse may return the message. `earliest` is the least that the clock showed during the call.
    pub fn check_delivery(&self, message: Sent, earliest: Timestamp) -> Result<(), Violation> {
        require(!self.gone.contains(&message), || format!("{message:?} was got or backed out, and came again"))?;
        let is_alive = self.expiry_of_tag.get(&message.tag).is_none_or(|expiry| *expiry > earliest);
        require(is_alive, || format!("{message:?} was delivered after it expired"))
    }

    pub fn touch(&mut self, message: Sent) {
        self.untouched.remove(&message);
        self.touched.insert(message);
    }

    /// The first message after the cursor that a search is sure to find.
    pub fn first_certain(&self, queue: ObjectName, cursor: Option<Sent>) -> Option<Sent> {
        let mut ahead = self.untouched.iter().filter(|message| message.queue == queue && Some(**message) > cursor);
        ahead.find(|message| self.is_certain(message)).copied()
    }

    pub fn is_certain(&self, message: &Sent) -> bool {
        let empties = |change: &Change| change.empties(message.queue);
        self.untouched.contains(message) && !self.is_overdue(message) && !self.unanswered.values().any(empties)
    }

    pub fn record_id(&mut self, message: Sent, id: Id) -> Result<(), Violation> {
        self.id_of_tag.insert(message.tag, id);
        if self.ids.insert(id) { Ok(()) } else { Err(Violation::RepeatedId(id)) }
    }

    /// Ids count up, so one that is not the highest after a restart is, or leads to, a repeat.
    pub fn check_first_id(&self, id: Id) -> Result<(), Violation> {
        if self.ids.last() < Some(&id) { Ok(()) } else { Err(Violation::RepeatedId(id)) }
    }

    pub fn record_backout(&mut self, message: Sent) {
        *self.backouts.entry(message).or_default() += 1;
    }

    pub fn check_descriptor(&self, message: Sent, descriptor: &MessageDescriptor) -> Result<(), Violation> {
        let has_own_id = self.id_of_tag.get(&message.tag).is_none_or(|id| *id == descriptor.message_id);
        require(has_own_id, || format!("{message:?} has another MsgId than its put returned"))?;
        let (least, found) = (self.backouts.get(&message).copied().unwrap_or(0), descriptor.backout_count);
        require(found >= least, || format!("{message:?} was backed out {least} times, and counts {found}"))
    }

    /// The prepared branches that nobody is ending yet.
    pub fn in_doubt(&self) -> Vec<Xid> {
        self.acknowledged.branches.keys().filter(|xid| !self.is_ending(xid)).cloned().collect()
    }

    pub fn is_ending(&self, xid: &Xid) -> bool {
        self.unanswered.values().any(|change| {
            matches!(change, Change::Resolve { xid: other, .. } | Change::Decide { xid: other, .. } | Change::Forget(other) if other == xid)
        })
    }

    /// The state behind `view`: all acknowledged changes, and any of the unanswered ones, each whole.
    pub fn explain(&self, view: &View) -> Result<State, Violation> {
        let changes: Vec<_> = self.unanswered.values().collect();
        self.search(&self.acknowledged, &changes, view).ok_or_else(|| {
            let expected = self.acknowledged.view();
            Violation::State(format!("\nfound {view:?}\nacknowledged {expected:?}\nunanswered {changes:?}"))
        })
    }

    fn search(&self, state: &State, changes: &[&Change], view: &View) -> Option<State> {
        let Some((change, later)) = changes.split_first() else {
            let state = self.without_taken(state.clone(), view);
            let mut expected = state.view();
            expected.messages.retain(|message| !self.is_overdue(message) || view.messages.contains(message));
            return (expected == *view).then_some(state);
        };
        let done = state.after(change).filter(|next| next != state);
        done.and_then(|next| self.search(&next, later, view)).or_else(|| self.search(state, later, view))
    }

    /// Each unanswered get outside syncpoint excuses one missing message.
    fn without_taken(&self, mut state: State, view: &View) -> State {
        for change in self.unanswered.values() {
            if let Change::TakeOne(queue) = change
                && let Some(&taken) = state.messages.iter().find(|message| {
                    message.queue == *queue && !self.is_overdue(message) && !view.messages.contains(message)
                })
            {
                state.messages.remove(&taken);
            }
        }
        state
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use mqi::ObjectName;

    use super::*;
    use crate::state::Work;

    #[test]
    fn only_whole_units_in_order_are_explained() {
        let queue = ObjectName::new("Q");
        let [a, b, c, d] = [1, 2, 3, 4].map(|tag| Sent { queue, priority: Reverse(0), tag, persistent: true });
        let mut ledger = Ledger::default();
        ledger.acknowledge(&Change::Define(queue, String::new())).unwrap();
        ledger.acknowledge(&Change::Commit(Work { puts: vec![a, b], gets: vec![] })).unwrap();
        ledger.unanswered.insert(1, Change::Commit(Work { puts: vec![c], gets: vec![a] }));
        let explains = |messages: &[Sent]| {
            ledger.explain(&View { messages: messages.to_vec(), ..ledger.acknowledged.view() }).is_ok()
        };
        assert!(explains(&[a, b]) && explains(&[b, c]));
        for wrong in [&[a][..], &[b], &[a, b, c], &[b, a], &[a, b, b], &[a, b, d]] {
            assert!(!explains(wrong), "{wrong:?}");
        }
    }
}

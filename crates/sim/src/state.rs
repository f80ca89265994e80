//! What a queue manager should keep, worked out without any of its code.

use std::collections::{BTreeMap, BTreeSet};

use mqi::ObjectName;
use mqi::xa::Xid;

use crate::message::Sent;

/// A unit of work.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Work {
    pub puts: Vec<Sent>,
    pub gets: Vec<Sent>,
}

impl Work {
    pub fn is_empty(&self) -> bool {
        self.puts.is_empty() && self.gets.is_empty()
    }

    fn persistent(&self) -> Work {
        let keep = |messages: &[Sent]| messages.iter().filter(|message| message.persistent).copied().collect();
        Work { puts: keep(&self.puts), gets: keep(&self.gets) }
    }
}

/// Something that a crash must leave done whole, or not at all.
#[derive(Debug, Clone)]
pub(crate) enum Change {
    Commit(Work),
    /// A get outside syncpoint. Only its reply says which message it took.
    TakeOne(ObjectName),
    Prepare(Xid, Work),
    Resolve {
        xid: Xid,
        commits: bool,
    },
    /// An operator resolves the branch, which is then remembered.
    Decide {
        xid: Xid,
        commits: bool,
    },
    Forget(Xid),
    /// Creates a queue, or gives it another description.
    Define(ObjectName, String),
    Clear(ObjectName),
    Delete(ObjectName),
}

impl Change {
    pub fn empties(&self, queue: ObjectName) -> bool {
        matches!(self, Change::Clear(emptied) | Change::Delete(emptied) if *emptied == queue)
    }
}

/// What applications can see.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct View {
    pub descriptions: BTreeMap<ObjectName, String>,
    /// Queue by queue, in the order of delivery.
    pub messages: Vec<Sent>,
    pub in_doubt: Vec<Xid>,
    pub decided: BTreeMap<Xid, bool>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct State {
    descriptions: BTreeMap<ObjectName, String>,
    /// Persistent, committed, and not locked by a prepared branch.
    pub messages: BTreeSet<Sent>,
    pub branches: BTreeMap<Xid, Work>,
    /// Whether each branch that an operator resolved was committed.
    pub decided: BTreeMap<Xid, bool>,
}

impl State {
    /// Nothing if the change cannot follow this state.
    pub fn after(&self, change: &Change) -> Option<State> {
        let mut next = self.clone();
        next.apply(change).map(|()| next)
    }

    /// Leaves the state useless if the change cannot follow it.
    pub fn apply(&mut self, change: &Change) -> Option<()> {
        match change {
            Change::Commit(work) => {
                let work = work.persistent();
                self.remove(&work.gets)?;
                self.add(&work.puts)?;
            }
            Change::TakeOne(_) => {}
            Change::Prepare(xid, work) => {
                let work = work.persistent();
                self.remove(&work.gets)?;
                self.branches.insert(xid.clone(), work);
            }
            Change::Resolve { xid, commits } => {
                let work = self.branches.remove(xid)?;
                self.add(if *commits { &work.puts } else { &work.gets })?;
            }
            Change::Decide { xid, commits } => {
                self.apply(&Change::Resolve { xid: xid.clone(), commits: *commits })?;
                self.decided.insert(xid.clone(), *commits);
            }
            Change::Forget(xid) => _ = self.decided.remove(xid)?,
            Change::Define(queue, description) => _ = self.descriptions.insert(*queue, description.clone()),
            Change::Clear(queue) => self.messages.retain(|message| message.queue != *queue),
            Change::Delete(queue) => {
                self.descriptions.remove(queue)?;
                self.messages.retain(|message| message.queue != *queue);
            }
        }
        Some(())
    }

    pub fn has_queue(&self, queue: ObjectName) -> bool {
        self.descriptions.contains_key(&queue)
    }

    fn add(&mut self, messages: &[Sent]) -> Option<()> {
        messages.iter().all(|message| self.has_queue(message.queue) && self.messages.insert(*message)).then_some(())
    }

    fn remove(&mut self, messages: &[Sent]) -> Option<()> {
        messages.iter().all(|message| self.messages.remove(message)).then_some(())
    }

    pub fn view(&self) -> View {
        View {
            descriptions: self.descriptions.clone(),
            messages: self.messages.iter().copied().collect(),
            in_doubt: self.branches.keys().cloned().collect(),
            decided: self.decided.clone(),
        }
    }
}

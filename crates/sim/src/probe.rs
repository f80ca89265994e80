//! Looks at a recovered queue manager as an application and an administrator would.

use std::cmp::Reverse;

use model::{Done, FailureKind, Value};
use mqi::call::{Answer, Call, Got, Inquire, Reply, Request};
use mqi::xa::{Code, Flags, Verb, Xid};
use mqi::{CloseOptions, ConnectionId, GetOptions, Handle, Id, ObjectName, OpenOptions, Reason};
use qmgr::Input;

use crate::ledger::Ledger;
use crate::message::{self, Sent};
use crate::node::Node;
use crate::state::View;
use crate::workload::QUEUES;
use crate::{Violation, require};

const CONNECTION: ConnectionId = ConnectionId { door: u64::MAX, serial: 0 };
/// The workload leaves it alone.
pub(crate) const OWN_QUEUE: &str = "SYSTEM.DEFAULT.LOCAL.QUEUE";
const MQIA_CURRENT_Q_DEPTH: i32 = 3;

pub(crate) struct Probe<'a>(pub &'a mut Node);

fn unexpected<T>(answer: impl std::fmt::Debug) -> Result<T, Violation> {
    Err(Violation::Behaviour(format!("the probe's call was answered with {answer:?}")))
}

impl Probe<'_> {
    pub fn connect(node: &mut Node) -> Result<Probe<'_>, Violation> {
        let mut probe = Probe(node);
        probe.call(Call::Connect(Box::default()))?;
        Ok(probe)
    }

    pub fn call(&mut self, call: Call) -> Result<Reply, Violation> {
        self.0.input(Input::Request(CONNECTION, Request::Call(call)));
        self.0.settle()?;
        match self.0.effects.replies.pop() {
            Some((_, reply)) if [Reason::NONE, Reason::NO_MSG_AVAILABLE].contains(&reply.reason) => Ok(reply),
            Some((_, reply)) if reply.reason == Reason::OBJECT_DAMAGED => Err(Violation::Unreadable),
            other => unexpected(other),
        }
    }

    pub fn xa(&mut self, verb: Verb, flags: Flags) -> Result<Vec<Xid>, Violation> {
        match self.call(Call::Xa(verb, flags))?.answer {
            Answer::Xa(Code::Ok, xids) => Ok(xids),
            other => unexpected(other),
        }
    }

    /// A view with nothing but the branches.
    pub fn branches(&mut self) -> Result<View, Violation> {
        let mut view = View { in_doubt: self.xa(Verb::Recover(usize::MAX), Flags::START_SCAN)?, ..View::default() };
        view.decided = match self.call(Call::Xa(Verb::List, Flags::empty()))?.answer {
            Answer::Branches(all) => all.into_iter().filter_map(|one| Some((one.xid, one.was_committed?))).collect(),
            other => return unexpected(other),
        };
        view.in_doubt.retain(|xid| !view.decided.contains_key(xid));
        Ok(view)
    }

    pub fn view(&mut self, ledger: &Ledger) -> Result<View, Violation> {
        let mut view = self.branches()?;
        for queue in QUEUES {
            let Some(description) = self.description(queue)? else { continue };
            view.descriptions.insert(queue, description);
            let (browsed, depth) = self.browse(queue)?;
            let recognise = |got: &Got| {
                let message = Sent::recognise(got)?;
                ledger.check_descriptor(message, &got.message.descriptor).map(|()| message)
            };
            let messages = browsed.iter().map(recognise).collect::<Result<Vec<_>, _>>()?;
            // The depth counts the puts of prepared branches too.
            let is_right = depth == messages.len() || (depth > messages.len() && !view.in_doubt.is_empty());
            require(is_right, || format!("{queue} has depth {depth}, and holds {messages:?}"))?;
            view.messages.extend(messages);
        }
        Ok(view)
    }

    fn description(&mut self, queue: ObjectName) -> Result<Option<String>, Violation> {
        self.0.administer(0, &format!("DISPLAY QLOCAL({queue}) DESCR"));
        self.0.settle()?;
        match self.0.effects.responses.pop() {
            Some((_, Err(failure))) if failure.kind == FailureKind::NotFound => Ok(None),
            Some((_, Ok(Done::Displayed(objects)))) => {
                match objects[0].values.iter().find(|(attribute, _)| attribute.mqsc == "DESCR") {
                    Some((_, Value::Text(description))) => Ok(Some(description.clone())),
                    other => unexpected(other),
                }
            }
            other => unexpected(other),
        }
    }

    /// The queue's messages, and the depth that it reports.
    pub fn browse(&mut self, queue: ObjectName) -> Result<(Vec<Got>, usize), Violation> {
        let handle = self.open(queue, OpenOptions::BROWSE | OpenOptions::INQUIRE)?;
        let mut messages = Vec::new();
        while let Answer::Got(got) = self.call(message::get(handle, GetOptions::BROWSE_NEXT, 0))?.answer {
            messages.push(*got);
        }
        let inquire = Inquire { handle, selectors: vec![MQIA_CURRENT_Q_DEPTH], integer_room: 1, character_room: 0 };
        let answer = self.call(Call::Inquire(inquire))?.answer;
        self.call(Call::Close { handle, options: CloseOptions::empty() })?;
        match answer {
            Answer::Attributes(values) => Ok((messages, values.integers[0] as usize)),
            other => unexpected(other),
        }
    }

    pub fn open(&mut self, queue: ObjectName, options: OpenOptions) -> Result<Handle, Violation> {
        match self.call(message::open(queue, options))?.answer {
            Answer::Opened(opened) => Ok(opened.handle),
            other => unexpected(other),
        }
    }

    /// Puts a persistent message, and gets it.
    pub fn pass_message(&mut self, tag: u64) -> Result<(), Violation> {
        let sent = Sent { queue: ObjectName::new(OWN_QUEUE), priority: Reverse(0), tag, persistent: true };
        let handle = self.open(sent.queue, OpenOptions::INPUT_SHARED)?;
        self.call(sent.put(false))?;
        match self.call(message::get(handle, GetOptions::NO_SYNCPOINT, 0))?.answer {
            Answer::Got(got) if Sent::recognise(&got)? == sent => {}
            other => return unexpected(other),
        }
        self.call(Call::Close { handle, options: CloseOptions::empty() }).map(drop)
    }

    pub fn disconnect(mut self) -> Result<(), Violation> {
        self.call(Call::Disconnect).map(drop)
    }

    pub fn resolve(&mut self, xid: Xid, commits: bool) -> Result<(), Violation> {
        self.xa(if commits { Verb::Commit(xid) } else { Verb::Rollback(xid) }, Flags::empty()).map(drop)
    }

    pub fn new_message_id(&mut self) -> Result<Id, Violation> {
        let queue = ObjectName::new("SYSTEM.DEAD.LETTER.QUEUE");
        match self.call(Sent { queue, priority: Reverse(0), tag: 1, persistent: false }.put(false))?.answer {
            Answer::Put(done) => Ok(done.descriptor.message_id),
            other => unexpected(other),
        }
    }
}

//! Holds each answer against the ledger, and enters it there.

use model::FailureKind;
use mqi::call::{Answer, Reply};
use mqi::xa::Code;
use mqi::{ConnectionId, GetOptions, Reason};

use super::{Client, Expect, Pending, Search, Workload};
use crate::message::Sent;
use crate::node::Node;
use crate::state::{Change, Work};
use crate::{Coverage, Violation, require};

/// The refusals that the workload brings on itself.
const ORDINARY: [Reason; 3] = [Reason::NO_MSG_AVAILABLE, Reason::UNKNOWN_OBJECT_NAME, Reason::PUBLICATION_FAILURE];

impl Workload {
    /// Takes the replies and responses that have come.
    pub fn hear(&mut self, node: &mut Node, disk_has_failed: bool, coverage: &mut Coverage) -> Result<(), Violation> {
        let unasked = || Violation::Behaviour("an answer came that nobody was waiting for".to_owned());
        let (mut changes, mut taken, mut passed_over) = (Vec::new(), Vec::new(), Vec::new());
        for (id, reply) in std::mem::take(&mut node.effects.replies) {
            let Pending { action, ticket, expect } = self.calls.remove(&id).ok_or_else(unasked)?;
            let change = self.ledger.unanswered.remove(&ticket);
            match (&expect, reply.reason) {
                (Expect::Get(_), Reason::OBJECT_DAMAGED) if disk_has_failed => coverage.count("unreadable body"),
                (Expect::Put { .. }, Reason::Q_SPACE_NOT_AVAILABLE) if disk_has_failed => coverage.count("no room"),
                (Expect::Get(search), Reason::NO_MSG_AVAILABLE) => passed_over.extend(search.certain),
                (_, reason) if ORDINARY.contains(&reason) => {}
                (Expect::Get(search), Reason::NONE) => {
                    coverage.count(action);
                    let message = self.found(id, *search, reply)?;
                    passed_over.extend(search.certain.filter(|certain| *certain < message));
                    taken.extend(change.map(|_| (ticket, message)));
                }
                _ => {
                    coverage.count(action);
                    self.succeeded(id, action, expect, reply)?;
                    changes.extend(change.map(|change| (ticket, change)));
                }
            }
        }
        for (ticket, response) in node.effects.responses.drain(..) {
            let Pending { action, ticket, .. } = self.commands.remove(&ticket.0).ok_or_else(unasked)?;
            let change = self.ledger.unanswered.remove(&ticket);
            if let Err(failure) = response {
                require(matches!(failure.kind, FailureKind::InUse | FailureKind::NotFound), || failure.why)?;
                continue;
            }
            coverage.count(action);
            changes.extend(change.map(|change| (ticket, change)));
        }
        changes.sort_by_key(|(ticket, _)| *ticket);
        for (asked, message) in taken {
            // It may have waited, and taken what later calls made available. But it ended before its queue was emptied.
            let emptying = changes.iter().position(|(ticket, change)| *ticket > asked && change.empties(message.queue));
            let get = Change::Commit(Work { gets: vec![message], puts: vec![] });
            changes.insert(emptying.unwrap_or(changes.len()), (asked, get));
        }
        changes.iter().try_for_each(|(_, change)| self.ledger.acknowledge(change))?;
        if node.is_settled() {
            self.forget_lost_gets(coverage);
        }
        passed_over.iter().try_for_each(|message| {
            require(!self.ledger.is_certain(message) || self.may_be_taken(message), || {
                format!("a get passed over {message:?}")
            })
        })
    }

    fn may_be_taken(&self, message: &Sent) -> bool {
        let mut expected = self.calls.values().map(|pending| &pending.expect);
        expected
            .any(|expect| matches!(expect, Expect::Get(search) if search.queue == message.queue && !search.is_browse()))
    }

    /// A get that was waiting when its connection went is never answered, and must have taken nothing.
    fn forget_lost_gets(&mut self, coverage: &mut Coverage) {
        self.calls.retain(|id, pending| {
            let is_over = matches!(pending.expect, Expect::Get(_)) && !self.clients.contains_key(id);
            if is_over {
                coverage.count("lost during a get");
                self.ledger.unanswered.remove(&pending.ticket);
            }
            !is_over
        });
    }

    fn found(&mut self, id: ConnectionId, search: Search, reply: Reply) -> Result<Sent, Violation> {
        let Answer::Got(got) = &reply.answer else {
            return Err(Violation::Behaviour(format!("a get was answered with {reply:?}")));
        };
        let message = Sent::recognise(got)?;
        self.ledger.check_descriptor(message, &got.message.descriptor)?;
        self.ledger.check_delivery(message, search.earliest)?;
        require(Some(message) > search.cursor, || format!("a browse went from {:?} to {message:?}", search.cursor))?;
        let mut lost = Client::default();
        let client = self.clients.get_mut(&id).unwrap_or(&mut lost);
        if search.is_browse() {
            client.cursors.insert(search.queue, message);
        } else {
            self.ledger.touch(message);
            client.work.gets.extend(search.options.contains(GetOptions::SYNCPOINT).then_some(message));
        }
        Ok(message)
    }

    fn succeeded(&mut self, id: ConnectionId, action: &str, expect: Expect, reply: Reply) -> Result<(), Violation> {
        let wanted = if let Expect::Code(code) = expect { code } else { Code::Ok };
        let is_done = reply.reason == Reason::NONE && !matches!(reply.answer, Answer::Xa(code, _) if code != wanted);
        require(is_done, || format!("'{action}' was answered with {reply:?}"))?;
        let mut lost = Client::default();
        let client = self.clients.get_mut(&id).unwrap_or(&mut lost);
        match (expect, reply.answer) {
            (Expect::Nothing | Expect::Change(_) | Expect::Code(_), _) => {}
            (Expect::Handle(queue), Answer::Opened(opened)) => _ = client.handles.insert(queue, opened.handle),
            (Expect::Branches, Answer::Branches(listed)) => client.listed = listed,
            (Expect::Put { copies, syncpoint }, Answer::Put(done)) => {
                self.ledger.record_id(copies[0], done.descriptor.message_id)?;
                client.work.puts.extend(copies.into_iter().filter(|_| syncpoint));
            }
            (Expect::Backout(work), _) => {
                work.gets.into_iter().for_each(|message| self.ledger.record_backout(message));
                self.ledger.gone.extend(work.puts);
            }
            (_, answer) => return Err(Violation::Behaviour(format!("'{action}' was answered with {answer:?}"))),
        }
        Ok(())
    }
}

//! Messages for the peer: one get for all the links that have credit, and the framing of what it brings.

use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

use bytes::Buf;
use mqi::amqp::Outcome;
use mqi::call::{Answer, Call, Get, Got, Purpose, Reply, Request, Selection, WAIT_UNLIMITED};
use mqi::{GetOptions, Handle, Id, MatchOptions, MessageToken, Reason};

use super::links::{Link, LinkKey, Subscription};
use super::sessions::{MAX_UNSETTLED, Session};
use super::{BUSY_OUTPUT_BYTES, Connection};
use crate::Error;
use crate::address::Node;
use crate::error::condition;
use crate::frames::Output;
use crate::message::{Encoded, Recipient, from_mq};
use crate::types::code;

/// A frame's header and the longest transfer performative.
const TRANSFER_OVERHEAD_BYTES: usize = 48;
/// How many messages one link may get in a row while others have credit. Asking for all of them costs more.
const TURN: u32 = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    AtLeastOnce,
    AtMostOnce,
    Browse,
}

#[derive(Debug)]
pub(super) struct Sender {
    pub node: Node,
    pub handle: Handle,
    pub subscription: Subscription,
    pub temporary_queue: Option<String>,
    pub mode: Mode,
    /// The null id matches every message.
    pub correlation_id: Id,
    pub max_message_bytes: u64,
    pub delivery_count: u32,
    pub credit: u32,
    pub drains: bool,
    /// Its queue has GET(DISABLED), so it waits for that to change.
    pub is_inhibited: bool,
}

#[derive(Debug)]
pub(super) struct Transfer {
    pub link: u32,
    /// Present until the first frame of an unsettled delivery is written.
    pub token: Option<MessageToken>,
    /// Given with the first frame, so that a link's end leaves no gap in the ids.
    id: Option<u32>,
    message: Encoded,
}

#[derive(Debug, Default)]
pub(super) struct Getter {
    with_credit: BTreeSet<LinkKey>,
    draining: BTreeSet<LinkKey>,
    /// The links that the get in progress is for, with their handles.
    asking: Vec<(LinkKey, Handle)>,
    is_waiting: bool,
    /// It waits for the wrong links.
    is_stale: bool,
    /// The get in progress was asked after the drain of its one link.
    is_draining: bool,
    last_served: LinkKey,
    turn_left: u32,
}

impl Getter {
    pub fn is_getting(&self) -> bool {
        !self.asking.is_empty()
    }

    pub fn reconsider(&mut self) {
        self.is_stale = true;
    }

    pub fn note_credit(&mut self, key: LinkKey, has_credit: bool, drains: bool) {
        let set = |links: &mut BTreeSet<_>, is_in| if is_in { links.insert(key) } else { links.remove(&key) };
        self.is_stale |= set(&mut self.with_credit, has_credit) | set(&mut self.draining, has_credit && drains);
    }

    pub fn forget(&mut self, key: LinkKey) {
        self.note_credit(key, false, false);
    }
}

impl Sender {
    fn get(&self, waits: bool, max_bytes: usize) -> Get {
        let mut options = GetOptions::PROPERTIES_FORCE_MQRFH2 | GetOptions::FAIL_IF_QUIESCING;
        options.set(GetOptions::WAIT, waits);
        options |= match self.mode {
            Mode::AtLeastOnce => GetOptions::SYNCPOINT,
            Mode::AtMostOnce => GetOptions::NO_SYNCPOINT,
            Mode::Browse => GetOptions::BROWSE_NEXT,
        };
        Get {
            purpose: if self.is_inhibited { Purpose::Enablement } else { Purpose::Message },
            handle: self.handle,
            options,
            wait_ms: WAIT_UNLIMITED,
            selection: Selection {
                options: MatchOptions::CORREL_ID,
                correlation_id: self.correlation_id,
                ..Selection::default()
            },
            buffer_length: max_bytes.min(self.max_message_bytes.try_into().unwrap_or(usize::MAX)),
            names_reply_address: true,
            ..Get::default()
        }
    }
}

impl Session {
    fn can_send(&self) -> bool {
        self.outgoing.is_empty() && self.peers_window > 0 && self.unsettled.len() < MAX_UNSETTLED
    }

    /// Writes as many frames as the peer's window and the output take.
    fn frame_transfers(&mut self, channel: u16, output: &mut Output) {
        while let Some(transfer) = self.outgoing.front_mut()
            && self.peers_window > 0
            && output.unsent().len() < BUSY_OUTPUT_BYTES
        {
            let (is_first, is_settled) = (transfer.id.is_none(), transfer.token.is_none());
            let id = *transfer.id.get_or_insert(self.next_delivery_id);
            self.next_delivery_id = id.wrapping_add(1);
            self.unsettled.extend(transfer.token.take().map(|token| (id, (transfer.link, token))));
            let (room, [head, body]) = (output.max_frame_bytes - TRANSFER_OVERHEAD_BYTES, &mut transfer.message.0);
            let of_head = head.len().min(room);
            let of_body = body.len().min(room - of_head);
            let has_more = of_head + of_body < head.len() + body.len();
            let payload = [&head[..of_head], &body[..of_body]];
            output.frame_with_payload(channel, code::TRANSFER, payload, |out| {
                out.uint(transfer.link).uint(id).binary(&id.to_be_bytes()).uint(0);
                out.or_null(is_first.then_some(is_settled), |out, is_settled| out.boolean(is_settled)).boolean(has_more)
            });
            (self.next_outgoing_id, self.peers_window) = (self.next_outgoing_id.wrapping_add(1), self.peers_window - 1);
            head.advance(of_head);
            body.advance(of_body);
            if !has_more {
                self.outgoing.pop_front();
            }
        }
    }
}

impl Connection {
    fn sender(&mut self, key: LinkKey) -> Option<&mut Sender> {
        if let Link::Sender(sender) = self.links.get_mut(&key)? { Some(sender) } else { None }
    }

    pub(super) fn frame_transfers(&mut self) {
        self.backlogged.retain(|channel| {
            let Some(session) = self.sessions.get_mut(channel) else { return false };
            session.frame_transfers(*channel, &mut self.output);
            self.getter.is_stale |= session.outgoing.is_empty();
            !session.outgoing.is_empty()
        });
    }

    pub(super) fn advance_get(&mut self) {
        let getter = &mut self.getter;
        if getter.is_getting() {
            if getter.is_waiting && (getter.is_stale || !self.calls.is_idle()) {
                getter.is_waiting = false;
                self.requests.push(Request::CancelWait);
            }
            return;
        }
        if !self.calls.is_idle() || self.output.unsent().len() >= BUSY_OUTPUT_BYTES {
            return;
        }
        let can_send = |key: &&LinkKey| self.sessions.get(&key.channel).is_some_and(Session::can_send);
        let (last, is_alone) = (getter.last_served, getter.with_credit.len() == 1);
        let draining = getter.draining.iter().find(can_send);
        let on_turn = getter.with_credit.get(&last).filter(|key| getter.turn_left > 0 && !is_alone && can_send(key));
        let only = draining.or(on_turn);
        let in_rotation =
            getter.with_credit.range((Excluded(last), Unbounded)).chain(getter.with_credit.range(..=last));
        let mut gets = Vec::new();
        for key in only.into_iter().chain(only.is_none().then_some(in_rotation).into_iter().flatten().filter(can_send))
        {
            if let Some(Link::Sender(sender)) = self.links.get(key) {
                gets.push(sender.get(only.is_none(), self.terms.max_message_bytes));
                getter.asking.push((*key, sender.handle));
            }
        }
        (getter.is_waiting, getter.is_draining, getter.is_stale) = (only.is_none(), draining.is_some(), false);
        getter.turn_left = if only.is_none() { TURN } else { getter.turn_left.saturating_sub(1) };
        if !gets.is_empty() {
            self.requests.push(Request::Call(Call::Get(gets)));
        }
    }

    pub(super) fn got(&mut self, Reply { reason, answer, .. }: Reply) {
        let getter = &mut self.getter;
        let link_of = |handle| getter.asking.iter().find(|(_, asked)| *asked == handle).map(|(key, _)| *key);
        let key = match &answer {
            Answer::Got(got) => link_of(got.handle),
            Answer::NotGot(handle) => link_of(*handle),
            _ => None,
        };
        let key = key.unwrap_or(getter.asking[0].0);
        getter.asking.clear();
        match (answer, reason) {
            (_, Reason::NO_MSG_AVAILABLE | Reason::XWAIT_CANCELED) => {
                getter.turn_left = 0;
                if getter.is_draining {
                    self.finish_drain(key);
                }
            }
            (_, Reason::TRUNCATED_MSG_FAILED) => self.refuse_long_message(key),
            (Answer::Got(got), _) => self.deliver(key, &got),
            (Answer::NotGot(_), Reason::NONE | Reason::GET_INHIBITED) => {
                self.sender(key).into_iter().for_each(|sender| sender.is_inhibited = reason != Reason::NONE);
            }
            (Answer::NotGot(_), reason) if reason != Reason::Q_MGR_QUIESCING => {
                self.break_link(key, Error::refused("a get", reason));
            }
            (_, reason) => self.finish(Some(&Error::refused("a get", reason))),
        }
    }

    /// The queue is empty, so the credit that is left counts as used.
    fn finish_drain(&mut self, key: LinkKey) {
        let Some(sender) = self.sender(key).filter(|sender| sender.drains) else { return };
        sender.delivery_count = sender.delivery_count.wrapping_add(std::mem::take(&mut sender.credit));
        self.getter.forget(key);
        self.write_flow(key.channel, Some(key.handle));
    }

    fn refuse_long_message(&mut self, key: LinkKey) {
        let why = "the next message is longer than the link's max-message-size or the channel's MAXMSGL; raise that";
        self.break_link(key, Error::new(condition::MESSAGE_SIZE, why));
    }

    fn deliver(&mut self, key: LinkKey, got: &Got) {
        let token = got.under_syncpoint.then_some(got.token);
        let Some(Link::Sender(sender)) = self.links.get_mut(&key) else {
            return self.outcomes.extend(token.map(|token| (token, Outcome::Released)));
        };
        let message =
            from_mq(got, &Recipient { source: &sender.node, topic_root: &self.terms.topic_root, now: self.now.wall });
        if message.0.iter().map(|piece| piece.len() as u64).sum::<u64>() > sender.max_message_bytes {
            self.outcomes.extend(token.map(|token| (token, Outcome::Released)));
            return self.refuse_long_message(key);
        }
        (sender.delivery_count, sender.credit) =
            (sender.delivery_count.wrapping_add(1), sender.credit.saturating_sub(1));
        if sender.credit == 0 {
            self.getter.forget(key);
        }
        self.getter.last_served = key;
        let session = self.sessions.get_mut(&key.channel).expect("a session outlives its links");
        session.outgoing.push_back(Transfer { link: key.handle, token, id: None, message });
        session.frame_transfers(key.channel, &mut self.output);
        if !session.outgoing.is_empty() {
            self.backlogged.insert(key.channel);
        }
    }
}

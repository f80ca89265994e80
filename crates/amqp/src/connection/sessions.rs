//! Sessions. Each answers on the channel number that the peer chose.

use std::collections::{BTreeMap, VecDeque};

use mqi::MessageToken;

use super::Connection;
use super::calls::Then;
use super::links::{LinkKey, MAX_LINKS};
use super::outbound::Transfer;
use crate::Error;
use crate::error::condition;
use crate::types::{Item, code};

pub(super) const MAX_SESSIONS: u16 = 4096;
pub(super) const MAX_UNSETTLED: usize = 100_000;
/// Link credit and the socket hold a sender back, so the session's window is as wide as it can be.
pub(super) const WINDOW: u32 = i32::MAX as u32;

#[derive(Debug, Default)]
pub(super) struct Session {
    pub next_incoming_id: u32,
    /// What that was when the peer last heard of the window.
    pub announced_incoming_id: u32,
    pub next_outgoing_id: u32,
    /// How many more frames of transfers the peer takes.
    pub peers_window: u32,
    pub next_delivery_id: u32,
    /// The deliveries that are not yet wholly framed.
    pub outgoing: VecDeque<Transfer>,
    /// By delivery id, each with its link's handle.
    pub unsettled: BTreeMap<u32, (u32, MessageToken)>,
}

impl Connection {
    pub(super) fn begin(&mut self, channel: u16, begin: &Item) -> Result<(), Error> {
        let [remote_channel, next_outgoing_id, incoming_window] = begin.fields()?;
        if channel >= MAX_SESSIONS {
            return Err(Error::new(condition::FRAMING, format!("a connection has at most {MAX_SESSIONS} sessions")));
        }
        if !remote_channel.is_null() || self.sessions.contains_key(&channel) {
            return Err(Error::new(condition::ILLEGAL_STATE, format!("no session can begin on channel {channel}")));
        }
        let (next_incoming_id, peers_window) = (next_outgoing_id.required_uint()?, incoming_window.required_uint()?);
        let session =
            Session { next_incoming_id, announced_incoming_id: next_incoming_id, peers_window, ..Session::default() };
        self.sessions.insert(channel, session);
        self.output.frame(channel, code::BEGIN, |out| {
            out.ushort(channel).uint(0).uint(WINDOW).uint(WINDOW).uint(MAX_LINKS as u32 - 1)
        });
        Ok(())
    }

    pub(super) fn session(&mut self, channel: u16) -> &mut Session {
        self.sessions.get_mut(&channel).expect("a session outlives its links and its steps")
    }

    pub(super) fn end(&mut self, channel: u16) {
        self.clear_session(channel);
        self.transactions.forget_session(channel);
        self.await_durability();
        self.calls.afterwards(Then::AnswerEnd(channel));
    }

    /// Drops its links, as though each had been detached.
    pub(super) fn clear_session(&mut self, channel: u16) {
        let all = LinkKey { channel, handle: 0 }..=LinkKey { channel, handle: u32::MAX };
        for key in self.links.range(all).map(|(key, _)| *key).collect::<Vec<_>>() {
            let subscription = self.dismantle(key);
            self.calls.close(subscription.handle);
            self.links.remove(&key);
        }
    }
}

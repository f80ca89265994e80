//! One client's connection, which is one connection to the core.
//!
//! Puts and outcomes go to the core as they come, and one get waits for all the links that have credit. Anything that
//! opens or closes an object is a call that runs alone, and no frame is read until it has ended.

mod calls;
mod flow;
mod handshake;
mod inbound;
mod links;
mod liveness;
mod outbound;
mod sessions;
mod settlement;
mod sources;
mod targets;
mod transactions;

use std::collections::{BTreeMap, BTreeSet};

use bytes::{Buf, BytesMut};
use mqi::amqp::{self, Outcome, Step, Terms};
use mqi::call::{Answer, ChannelStart, Reply, Request};
use mqi::{MessageToken, Timestamp};

use self::calls::Calls;
use self::handshake::Stage;
use self::inbound::Puts;
use self::links::{Link, LinkKey};
use self::liveness::Liveness;
use self::outbound::Getter;
use self::sessions::Session;
use self::transactions::Transactions;
use crate::Error;
use crate::error::condition;
use crate::frames::{Frame, MAX_FRAME_BYTES, Output};
use crate::types::code;

/// With this much unsent, no more of a message is framed, and no other is got.
const BUSY_OUTPUT_BYTES: usize = 256 * 1024;
/// With this much, a peer that does not read is not listened to.
const FULL_OUTPUT_BYTES: usize = 1024 * 1024;

#[derive(Debug, Clone, Copy, Default)]
pub struct Clock {
    pub monotonic_ms: u64,
    pub wall: Timestamp,
}

#[derive(Debug)]
pub struct Connection {
    start: ChannelStart,
    stage: Stage,
    now: Clock,
    terms: Terms,
    /// The peer's container id, which is JMS's client id.
    container: String,
    /// The same in hexadecimal, as its publications carry it.
    publisher: String,
    /// The id that the core gave the connection.
    id: mqi::Id,
    sessions: BTreeMap<u16, Session>,
    /// The sessions with deliveries that are not yet wholly framed.
    backlogged: BTreeSet<u16>,
    links: BTreeMap<LinkKey, Link>,
    temporary_queues: BTreeSet<String>,
    temporary_topics: u64,
    calls: Calls,
    puts: Puts,
    getter: Getter,
    transactions: Transactions,
    /// Those that the core has yet to hear of.
    outcomes: Vec<(MessageToken, Outcome)>,
    requests: Vec<Request>,
    output: Output,
    liveness: Liveness,
    fault: Option<Error>,
}

impl Connection {
    pub fn new(start: ChannelStart, now: Clock) -> Connection {
        Connection {
            requests: vec![Request::Amqp(Step::Describe(Box::new(start.clone())))],
            start,
            stage: Stage::Describing,
            now,
            terms: Terms::default(),
            container: String::new(),
            publisher: String::new(),
            id: mqi::Id::NONE,
            sessions: BTreeMap::new(),
            backlogged: BTreeSet::new(),
            links: BTreeMap::new(),
            temporary_queues: BTreeSet::new(),
            temporary_topics: 0,
            calls: Calls::default(),
            puts: Puts::default(),
            getter: Getter::default(),
            transactions: Transactions::default(),
            outcomes: Vec::new(),
            output: Output::new(),
            liveness: Liveness::new(now.monotonic_ms),
            fault: None,
        }
    }

    pub fn set_clock(&mut self, now: Clock) {
        self.now = now;
    }

    pub fn wants_input(&self) -> bool {
        !self.is_held_up_by_core() && !self.has_ended() && self.output.unsent().len() < FULL_OUTPUT_BYTES
    }

    fn is_held_up_by_core(&self) -> bool {
        matches!(self.stage, Stage::Describing) || !self.calls.is_idle() || self.puts.is_full()
    }

    /// Takes as much of `input` as it can use now.
    pub fn handle_input(&mut self, input: &mut BytesMut) {
        while self.wants_input() {
            match self.read(input) {
                Ok(0) => return,
                Ok(length) => input.advance(length),
                Err(error) => self.fail(error),
            }
        }
    }

    fn read(&mut self, input: &[u8]) -> Result<usize, Error> {
        if !matches!(self.stage, Stage::Open) {
            return self.shake_hands(input);
        }
        let Some(frame) = Frame::read(input, MAX_FRAME_BYTES)? else { return Ok(0) };
        let (channel, performative) = (frame.channel, &frame.performative);
        match performative.descriptor.filter(|_| !frame.is_sasl) {
            None if performative.is_null() => {}
            Some(code::BEGIN) => self.begin(channel, performative)?,
            Some(code::CLOSE) => self.close(),
            Some(code::ATTACH..=code::END) if !self.sessions.contains_key(&channel) => {
                return Err(Error::new(condition::ILLEGAL_STATE, format!("channel {channel} has no session")));
            }
            Some(code::ATTACH) => self.attach(channel, performative)?,
            Some(code::FLOW) => self.flow(channel, performative)?,
            Some(code::TRANSFER) => self.transfer(channel, performative, frame.payload)?,
            Some(code::DISPOSITION) => self.disposition(channel, performative)?,
            Some(code::DETACH) => self.detach(channel, performative)?,
            Some(code::END) => self.end(channel),
            _ => return Err(Error::new(condition::ILLEGAL_STATE, "a frame is of no kind that an open connection has")),
        }
        Ok(frame.length)
    }

    pub fn handle_reply(&mut self, reply: Reply) {
        match reply.answer {
            _ if self.has_ended() => {}
            Answer::Amqp(amqp::Answer::Done(ticket, reason)) => self.step_done(ticket, reason),
            _ if matches!(self.stage, Stage::Describing) => self.described(reply),
            _ if self.getter.is_getting() => self.got(reply),
            _ => self.called(reply),
        }
    }

    /// What the core must do next. The replies may come at once or later, and in any order.
    pub fn poll_requests(&mut self) -> std::vec::Drain<'_, Request> {
        if !self.has_ended() {
            self.report_outcomes();
            self.frame_transfers();
            self.advance_calls();
            self.advance_get();
        }
        if std::mem::take(&mut self.output.has_overflowed) {
            self.fail(Error::new(condition::FRAME_TOO_SMALL, "an answer does not fit; raise the max-frame-size"));
        }
        self.requests.drain(..)
    }

    /// The bytes to send.
    pub fn output(&mut self) -> &[u8] {
        self.announce_accepted();
        self.output.unsent()
    }

    /// Returns whether the output was holding work back, which may now go on.
    pub fn handle_sent(&mut self, count: usize) -> bool {
        let was_busy = self.output.unsent().len() >= BUSY_OUTPUT_BYTES;
        self.output.advance(count);
        self.liveness.note_sent(self.now.monotonic_ms, was_busy);
        was_busy
    }

    /// For a socket that is closing. Returns what the core must still hear before it hears of that.
    pub fn abandon(&mut self) -> std::vec::Drain<'_, Request> {
        self.report_outcomes();
        self.stage = Stage::Ended;
        self.requests.drain(..)
    }

    /// Once it has, the output is final.
    pub fn has_ended(&self) -> bool {
        matches!(self.stage, Stage::Ended)
    }

    /// Why it ended, if that was the peer's doing and the core has not logged it.
    pub fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    /// Whether the peer has been admitted, and has not said that it is leaving.
    pub fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Open)
    }

    /// Ends the connection because an administrator wants that.
    pub fn stop(&mut self) {
        self.finish(Some(&Error::new(condition::FORCED, "an administrator stopped the connection")));
    }

    fn fail(&mut self, error: Error) {
        if !self.has_ended() {
            self.finish(Some(&error));
            self.fault = Some(error);
        }
    }
}

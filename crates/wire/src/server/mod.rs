//! The queue manager's end of a client channel: one socket, and the conversations that share it.

mod calls;
mod claim;
mod consumer;
mod consumers;
mod conversation;
mod delivery;
mod liveness;
mod negotiation;
mod policy;
mod replies;
mod spi;
pub(crate) mod subscribe;
mod xa;

use std::collections::BTreeMap;
use std::sync::Arc;

use bytes::{Buf, BytesMut};
use mqi::ConnectionId;
use mqi::call::{Answer, Call, ChannelLimits, ChannelStart, Reply, Request};
use mqi::codec::ByteOrder;
use mqi::tls::Session;

use self::claim::Claim;
pub use self::claim::decode as decode_claim;
use self::conversation::{Conversation, cost_bytes};
use self::liveness::{Due, Liveness};
use crate::error::malformed;
use crate::flows::{FIRST_CONVERSATION, Terms};
use crate::initial::InitialData;
use crate::segment::{Address, Segment, flag, kind};
use crate::{Output, ProtocolError};

/// Past either of these, the peer is sending faster than it is served or than it reads, and reading stops.
const MAX_BACKLOG_BYTES: usize = 1 << 20;
const MAX_UNSENT_BYTES: usize = 1 << 20;
/// IBM's Java client sleeps through a failure that it hears of between asking for a message and starting to wait.
const FAILURE_DELAY_MS: u64 = 25;

pub(crate) mod socket_action {
    pub const START_CONVERSATION: i32 = 1;
    pub const END_CONVERSATION: i32 = 2;
    pub const RESET_KEY: i32 = 4;
    pub const RESET_KEY_NOW: i32 = 5;
    pub const KEY_WAS_RESET: i32 = 6;
    pub const STARTED: i32 = 8;
}

/// The code in a STATUS segment that ends the channel.
mod status {
    pub const NO_CHANNEL: i32 = 1;
    pub const WRONG_CHANNEL_TYPE: i32 = 2;
    pub const PROTOCOL_ERROR: i32 = 0x10;
}

#[derive(Debug)]
enum Phase {
    AwaitingOffer,
    /// The core is looking up the channel that the first offer named.
    LookingUp(Box<InitialData>),
    Negotiating {
        limits: Box<ChannelLimits>,
        rounds: u8,
    },
    Running,
    Ended,
}

/// What the conversations on a socket have in common.
#[derive(Debug)]
struct Link {
    output: Output,
    requests: Vec<(ConnectionId, Request)>,
    /// As agreed, once the channel is running.
    terms: InitialData,
    address: String,
    tls: Option<Arc<Session>>,
    claim: Claim,
    /// Bytes of segments that conversations have received and not yet begun.
    backlog_bytes: usize,
    /// A conversation has stopped until the peer reads.
    is_stalled: bool,
}

impl Link {
    fn is_output_full(&self) -> bool {
        self.output.remaining() >= MAX_UNSENT_BYTES
    }
}

#[derive(Debug)]
pub struct ServerChannel {
    phase: Phase,
    link: Link,
    liveness: Liveness,
    failures_due_ms: Option<u64>,
    /// Present while an unshared socket's heartbeat is unanswered. IBM's Java client throws if a reply reaches it in
    /// the same read as a heartbeat, and the message is lost.
    held_replies: Option<Vec<(ConnectionId, Reply)>>,
    /// The id of the newest connection. Serial zero is the socket's own.
    last_connection: ConnectionId,
    conversations: BTreeMap<u32, Conversation>,
    conversation_by_serial: BTreeMap<u32, u32>,
}

impl ServerChannel {
    /// `door` goes into the id of each connection on this socket.
    pub fn new(door: u64, address: String, now_ms: u64) -> ServerChannel {
        let (output, terms) = (Output::new(ByteOrder::Big), InitialData::default());
        ServerChannel {
            phase: Phase::AwaitingOffer,
            link: Link {
                output,
                requests: Vec::new(),
                terms,
                address,
                tls: None,
                claim: Claim::default(),
                backlog_bytes: 0,
                is_stalled: false,
            },
            liveness: Liveness::new(now_ms),
            failures_due_ms: None,
            held_replies: None,
            last_connection: ConnectionId { door, serial: 0 },
            conversations: BTreeMap::new(),
            conversation_by_serial: BTreeMap::new(),
        }
    }

    /// For a socket whose bytes come through TLS.
    pub fn with_tls(mut self, session: Option<Arc<Session>>) -> ServerChannel {
        self.link.tls = session;
        self
    }

    pub fn output(&mut self) -> &mut Output {
        &mut self.link.output
    }

    /// The requests for the core. Give each reply to [`ServerChannel::handle_reply`].
    pub fn poll_requests(&mut self) -> std::vec::Drain<'_, (ConnectionId, Request)> {
        self.link.requests.drain(..)
    }

    pub fn has_requests(&self) -> bool {
        !self.link.requests.is_empty()
    }

    pub fn wants_input(&self) -> bool {
        !matches!(self.phase, Phase::LookingUp(_) | Phase::Ended)
            && (self.link.backlog_bytes < MAX_BACKLOG_BYTES || self.link.is_stalled)
            && !self.link.is_output_full()
    }

    /// Whether the socket should close once its output has gone.
    pub fn has_ended(&self) -> bool {
        matches!(self.phase, Phase::Ended)
    }

    /// Whether losing the socket now would cut an application off.
    pub fn has_connections(&self) -> bool {
        self.conversations.values().any(Conversation::is_connected)
    }

    pub fn channel_name(&self) -> mqi::ChannelName {
        self.link.terms.channel
    }

    pub fn address(&self) -> &str {
        &self.link.address
    }

    pub fn tls(&self) -> Option<&Arc<Session>> {
        self.link.tls.as_ref()
    }

    /// Whether the peer has yet to say what it is.
    pub fn awaits_offer(&self) -> bool {
        matches!(self.phase, Phase::AwaitingOffer)
    }

    /// What the client has offered, while its channel is being looked up.
    pub fn offer(&self) -> Option<Terms> {
        if let Phase::LookingUp(offer) = &self.phase { Some(Terms::of(offer)) } else { None }
    }

    /// Each MQCONN that waits for the core, with the number of its conversation.
    pub fn connects(&mut self) -> impl Iterator<Item = (u32, &mut mqi::call::Connect)> {
        self.link.requests.iter_mut().filter_map(|(id, request)| match request {
            Request::Call(Call::Connect(connect)) => {
                Some((*self.conversation_by_serial.get(&id.serial)?, &mut **connect))
            }
            _ => None,
        })
    }

    /// Tells the machine that bytes moved in either direction, which shows that the peer is alive.
    pub fn handle_progress(&mut self, now_ms: u64) {
        self.liveness.heard(now_ms);
    }

    /// Resumes what waited for the peer to read, then consumes whole segments from `input` for as long
    /// as [`ServerChannel::wants_input`] holds.
    pub fn handle_input(&mut self, input: &mut BytesMut) -> Result<(), ProtocolError> {
        if self.link.is_stalled && !self.link.is_output_full() {
            self.link.is_stalled = false;
            self.conversations.values_mut().try_for_each(|conversation| conversation.advance(&mut self.link))?;
        }
        while self.wants_input()
            && let Some(segment) = Segment::take(input)?
        {
            self.liveness.count_bytes(cost_bytes(&segment))?;
            for (id, reply) in self.held_replies.take().into_iter().flatten() {
                self.handle_reply(id, reply)?;
            }
            self.handle_segment(segment)?;
        }
        Ok(())
    }

    pub fn handle_reply(&mut self, id: ConnectionId, reply: Reply) -> Result<(), ProtocolError> {
        if let Phase::LookingUp(offer) = &self.phase {
            let offer = offer.clone();
            let Answer::Channel(limits) = reply.answer else {
                self.end_with_status(crate::tls_status(reply.reason).unwrap_or(status::NO_CHANNEL));
                return Ok(());
            };
            return self.answer_offer(Address::Plain, &offer, limits, 0);
        }
        if let Some(held) = &mut self.held_replies {
            held.push((id, reply));
            return Ok(());
        }
        let number = self.conversation_by_serial.get(&id.serial);
        let Some(conversation) = number.and_then(|number| self.conversations.get_mut(number)) else { return Ok(()) };
        conversation.handle_reply(reply, &mut self.link)?;
        if conversation.is_connected() {
            self.liveness.admit();
        }
        if conversation.has_failures() {
            self.failures_due_ms.get_or_insert(self.liveness.heard_ms() + FAILURE_DELAY_MS);
        }
        Ok(())
    }

    /// When [`ServerChannel::handle_timeout`] is next worth calling.
    pub fn poll_timeout_ms(&self) -> u64 {
        self.liveness.deadline_ms().min(self.failures_due_ms.unwrap_or(u64::MAX))
    }

    pub fn handle_timeout(&mut self, now_ms: u64) -> Result<(), ProtocolError> {
        if self.failures_due_ms.take_if(|due| *due <= now_ms).is_some() {
            let failed = self.conversations.values_mut().filter(|conversation| conversation.has_failures());
            failed.for_each(|conversation| conversation.report_failures(&mut self.link));
        }
        if self.conversations.values().any(Conversation::is_connecting) {
            self.liveness.await_verdict(now_ms);
        }
        // On an unshared socket the client listens only while it waits for a get.
        let is_shared = self.link.terms.shared_conversations > 0;
        let is_listening = is_shared || self.conversations.values().any(Conversation::is_getting);
        if self.liveness.check(now_ms, is_listening)? == Due::Heartbeat {
            let address = if is_shared { Address::Control } else { Address::Plain };
            self.link.output.segment(address, kind::HEARTBEAT, flag::CONFIRM, |_| {});
            if !is_shared {
                self.held_replies.get_or_insert_default();
            }
        }
        Ok(())
    }

    /// Ends the channel after a protocol error, and tells the peer so.
    pub fn abort(&mut self) {
        self.end_with_status(status::PROTOCOL_ERROR);
    }

    /// Ends the channel. Each connection on it is reported lost.
    pub fn end(&mut self) {
        self.phase = Phase::Ended;
        self.conversation_by_serial.clear();
        for conversation in std::mem::take(&mut self.conversations).into_values() {
            conversation.end(&mut self.link);
        }
    }

    fn end_with_status(&mut self, code: i32) {
        let address = if self.link.terms.shared_conversations > 0 { Address::Control } else { Address::Plain };
        self.link.output.segment(address, kind::STATUS, flag::ERROR | flag::CLOSE_CHANNEL, |out| {
            out.i32(8).i32(code);
        });
        self.end();
    }

    fn handle_segment(&mut self, segment: Segment) -> Result<(), ProtocolError> {
        let unexpected = |when| Err(ProtocolError::Unexpected { kind: segment.kind, when });
        let closes = segment.has(flag::CLOSE_CHANNEL);
        match (segment.kind, &self.phase) {
            (kind::STATUS, _) => {}
            (kind::INITIAL_DATA, Phase::Running) => return unexpected("once the channel is running"),
            (kind::INITIAL_DATA, _) => self.handle_offer(&segment)?,
            // The exchange has ended, or this end has no security exit. From here on, IBM's Java client is
            // little-endian whatever it offered.
            (kind::SECURITY, Phase::Running) => {
                if self.link.output.order != segment.order && self.has_connections() {
                    return unexpected("in another byte order");
                }
                self.link.output.order = segment.order;
                self.link.output.segment(segment.address, kind::STATUS, flag::ACCEPTED, |_| {});
            }
            (_, Phase::Running) if segment.order != self.link.output.order => {
                return unexpected("in another byte order");
            }
            (kind::HEARTBEAT, Phase::Running) if segment.has(flag::CONFIRM) => {
                self.link.output.segment(segment.address, kind::HEARTBEAT, 0, |_| {});
            }
            (kind::HEARTBEAT, Phase::Running) => {}
            (kind::USER_ID, Phase::Running) => {
                self.link.claim = Claim::of_user_id(&segment).map_err(malformed(segment.kind))?
            }
            (kind::SOCKET_ACTION, Phase::Running) => self.handle_socket_action(&segment)?,
            (_, Phase::Running) => {
                let number = match segment.address {
                    Address::Shared { conversation, .. } => conversation,
                    Address::Plain | Address::Control => FIRST_CONVERSATION,
                };
                let conversation = self
                    .conversations
                    .get_mut(&number)
                    .ok_or(ProtocolError::Conversation(number, "was never started"))?;
                conversation.handle_segment(segment, &mut self.link)?;
                // A call that asks to close the channel still gets its reply. The client then closes the socket.
                return Ok(());
            }
            _ => return unexpected("before the initial data is agreed"),
        }
        if closes {
            self.end();
        }
        Ok(())
    }

    fn handle_offer(&mut self, segment: &Segment) -> Result<(), ProtocolError> {
        let offer = InitialData::read(&mut segment.reader()).map_err(malformed(segment.kind))?;
        self.link.output.order = segment.order;
        if let Phase::Negotiating { limits, rounds } = std::mem::replace(&mut self.phase, Phase::AwaitingOffer) {
            return self.answer_offer(segment.address, &offer, limits, rounds);
        }
        self.link.terms.channel = offer.channel;
        if let Some(refusal) = negotiation::refuse_kind(&offer) {
            self.link
                .requests
                .push((self.last_connection, Request::Call(Call::Refused { verb: "channel start", refusal })));
            self.end_with_status(status::WRONG_CHANNEL_TYPE);
            return Ok(());
        }
        let start =
            ChannelStart { name: offer.channel, address: self.link.address.clone(), tls: self.link.tls.clone() };
        self.link.requests.push((self.last_connection, Request::Call(Call::DescribeChannel(Box::new(start)))));
        self.phase = Phase::LookingUp(Box::new(offer));
        Ok(())
    }

    fn answer_offer(
        &mut self,
        address: Address,
        offer: &InitialData,
        limits: Box<ChannelLimits>,
        rounds: u8,
    ) -> Result<(), ProtocolError> {
        let answer = negotiation::answer(offer, self.link.terms.channel, &limits, rounds)?;
        let is_agreed = answer.objections == 0;
        self.link.output.ccsid = answer.ccsid;
        self.link
            .output
            .segment(address, kind::INITIAL_DATA, if is_agreed { 0 } else { flag::ERROR }, |out| answer.write(out));
        if !is_agreed {
            self.phase = Phase::Negotiating { limits, rounds: rounds + 1 };
            return Ok(());
        }
        self.link.output.segment_bytes = answer.segment_bytes;
        self.liveness.set_heartbeat(answer.heartbeat_seconds);
        (self.link.terms, self.phase) = (answer, Phase::Running);
        self.start_conversation(FIRST_CONVERSATION)
    }

    fn start_conversation(&mut self, number: u32) -> Result<(), ProtocolError> {
        if self.conversations.contains_key(&number) {
            return Err(ProtocolError::Conversation(number, "was started twice"));
        }
        let is_full = self.conversations.len() >= self.link.terms.shared_conversations.max(1) as usize;
        let serial = self.last_connection.serial.checked_add(1).filter(|_| !is_full);
        self.last_connection.serial =
            serial.ok_or(ProtocolError::Conversation(number, "is more than SHARECNV allows"))?;
        self.conversation_by_serial.insert(self.last_connection.serial, number);
        self.conversations.insert(number, Conversation::new(self.last_connection));
        Ok(())
    }

    fn handle_socket_action(&mut self, segment: &Segment) -> Result<(), ProtocolError> {
        let read = |mut input: mqi::codec::Reader| Ok((input.u32()?, input.u32()?, input.i32()?));
        let (number, request, action) = read(segment.reader()).map_err(malformed(segment.kind))?;
        match action {
            socket_action::START_CONVERSATION => {
                self.start_conversation(number)?;
                self.link.output.segment(
                    Address::Shared { conversation: number, request },
                    kind::SOCKET_ACTION,
                    0,
                    |out| {
                        out.u32(number).u32(request).i32(socket_action::STARTED).fill(0, 8);
                    },
                );
            }
            // The change of key itself happens beneath us, in TLS.
            socket_action::RESET_KEY => self.link.output.segment(Address::Control, kind::SOCKET_ACTION, 0, |out| {
                out.u32(number).u32(request).i32(socket_action::RESET_KEY_NOW).fill(0, 8);
            }),
            socket_action::KEY_WAS_RESET => {}
            socket_action::END_CONVERSATION => {
                if let Some(conversation) = self.conversations.remove(&number) {
                    self.conversation_by_serial.remove(&conversation.id.serial);
                    conversation.end(&mut self.link);
                }
            }
            _ => return Err(ProtocolError::Unexpected { kind: segment.kind, when: "with an unknown action" }),
        }
        Ok(())
    }
}

//! The application's end of a client channel: one connection on a socket of its own, with one call at a time.

mod calls;
mod login;
mod replies;
mod whole;

use bytes::{Bytes, BytesMut};
use mqi::codec::ByteOrder;
use mqi::{Completion, Handle, Id, MAX_MESSAGE_BYTES, Reason};

pub use self::calls::Call;
pub use self::login::{Credentials, Login};
pub use self::replies::{Answer, Reply};
use self::whole::Shape;
pub use self::whole::{ListOutcome, MqiAnswer, MqiCall};
use crate::error::malformed;
use crate::initial::InitialData;
use crate::output::ApiHeader;
use crate::segment::{Address, Assembly, MAX_SEGMENT_BYTES, Segment, flag, kind};
use crate::{Output, ProtocolError};

/// How long the queue manager may be silent before the application is connected.
const ADMISSION_MS: u64 = 30_000;
/// How long past the heartbeat interval it may be silent during a call: the interval again, within these bounds.
const GRACE_MS: std::ops::RangeInclusive<u64> = 5_000..=60_000;
const MAX_OFFERS: u8 = 4;
/// Where the reply to MQCONN has the connection's id.
const CONNECTION_ID_AT: usize = 148;

/// Why a channel cannot be used any more.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ChannelError {
    #[error(transparent)]
    Protocol(#[from] ProtocolError),
    #[error("the queue manager ended the channel with status {}{}", .0, crate::tls::explain(*.0).map_or(String::new(), |why| format!(": {why}")))]
    Ended(i32),
    #[error("the queue manager refused the credentials")]
    Credentials,
}

impl ChannelError {
    /// The reason code for the application.
    pub fn reason(&self) -> Reason {
        match self {
            ChannelError::Ended(1) => Reason::UNKNOWN_CHANNEL_NAME,
            ChannelError::Ended(2) | ChannelError::Protocol(ProtocolError::Negotiation(_)) => {
                Reason::CHANNEL_CONFIG_ERROR
            }
            ChannelError::Ended(status) if crate::tls::explain(*status).is_some() => Reason::SSL_INITIALIZATION_ERROR,
            ChannelError::Ended(0x17) => Reason::CHANNEL_NOT_AVAILABLE,
            ChannelError::Credentials => Reason::NOT_AUTHORIZED,
            _ => Reason::CONNECTION_BROKEN,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Phase {
    Offering {
        offers: u8,
    },
    Authenticating,
    Calling {
        kind: u8,
    },
    /// A call of this kind has been sent behind the commit.
    Committing {
        kind: u8,
    },
    Idle,
}

#[derive(Debug)]
pub struct ClientChannel {
    phase: Phase,
    login: Login,
    /// The latest offer, until it is agreed.
    terms: InitialData,
    output: Output,
    assembly: Assembly,
    reply: Option<Reply>,
    /// It replaces the reply of the call that was sent behind it.
    failed_commit: Option<Reply>,
    /// Of the [`MqiCall`] that is waiting for its reply.
    shape: Option<Shape>,
    connection_id: Id,
    heard_ms: u64,
}

impl ClientChannel {
    /// Starts to connect. The first reply is that of MQCONN.
    pub fn new(login: Login, now_ms: u64) -> ClientChannel {
        let mut channel = ClientChannel {
            phase: Phase::Offering { offers: 1 },
            terms: login::first_offer(&login),
            login,
            output: Output::new(ByteOrder::Little),
            assembly: Assembly::default(),
            reply: None,
            failed_commit: None,
            shape: None,
            connection_id: Id::NONE,
            heard_ms: now_ms,
        };
        channel.offer();
        channel
    }

    pub fn output(&mut self) -> &mut Output {
        &mut self.output
    }

    /// The longest message that the channel carries in either direction.
    pub fn max_message_bytes(&self) -> usize {
        self.terms.max_message_bytes
    }

    /// Whether the queue manager has yet to say anything.
    pub fn awaits_first_answer(&self) -> bool {
        self.phase == Phase::Offering { offers: 1 }
    }

    /// What administrators know the connection by.
    pub fn connection_id(&self) -> Id {
        self.connection_id
    }

    /// Ends the waiting get, which then replies as though its time had run out. Otherwise it does nothing.
    pub fn cancel_wait(&mut self) {
        if let Phase::Calling { kind: kind::GET } | Phase::Committing { kind: kind::GET } = self.phase {
            self.output.segment(Address::Plain, kind::NOTIFICATION, flag::WHOLE, |out| _ = out.i32(1).fill(0, 12));
        }
    }

    /// Starts a call. Exactly one reply follows, unless the channel fails.
    ///
    /// # Panics
    /// If the previous call has had no reply.
    pub fn call(&mut self, call: &Call, now_ms: u64) {
        assert_eq!(self.phase, Phase::Idle, "a connection has one call at a time");
        let data = call.data();
        let buffer_bytes = self.max_message_bytes();
        if data.len() > buffer_bytes {
            // Sending it would cost the connection, and with it the unit of work.
            return self.reply_at_once(Completion::Failed, Reason::DATA_LENGTH_ERROR);
        }
        let Some((kind, handle)) = call.kind_and_handle() else {
            return self.reply_at_once(Completion::Failed, Reason::FUNCTION_NOT_SUPPORTED);
        };
        (self.phase, self.heard_ms) = (Phase::Calling { kind }, now_ms);
        if let Call::AfterCommit(_) = call {
            self.output.api(Address::Plain, kind::COMMIT, header(Handle::default()), |_| {}, Bytes::new());
            self.phase = Phase::Committing { kind };
        }
        self.output.api(Address::Plain, kind, header(handle), |out| self.shape = call.write(out, buffer_bytes), data);
        if matches!(call, Call::Mqi(call) if call.is_unanswered()) {
            self.reply_at_once(Completion::Ok, Reason::NONE);
        }
    }

    fn reply_at_once(&mut self, completion: Completion, reason: Reason) {
        (self.phase, self.reply) = (Phase::Idle, Some(Reply { completion, reason, answer: Answer::Nothing }));
    }

    pub fn poll_reply(&mut self) -> Option<Reply> {
        self.reply.take()
    }

    /// Tells the machine that bytes moved in either direction, which shows that the peer is alive.
    pub fn handle_progress(&mut self, now_ms: u64) {
        self.heard_ms = now_ms;
    }

    /// Consumes whole segments from `input`, up to the end of a reply.
    pub fn handle_input(&mut self, input: &mut BytesMut) -> Result<(), ChannelError> {
        while self.reply.is_none()
            && let Some(segment) = Segment::take(input)?
        {
            self.handle_segment(segment)?;
        }
        Ok(())
    }

    /// When the queue manager is given up for dead. Without heartbeats, silence during a call proves nothing.
    pub fn poll_timeout_ms(&self) -> Option<u64> {
        let heartbeat_ms = u64::from(self.terms.heartbeat_seconds) * 1000;
        match self.phase {
            Phase::Idle => None,
            Phase::Offering { .. } | Phase::Authenticating | Phase::Calling { kind: kind::CONNECT } => {
                Some(self.heard_ms + ADMISSION_MS)
            }
            Phase::Calling { .. } | Phase::Committing { .. } => {
                let grace_ms = heartbeat_ms.clamp(*GRACE_MS.start(), *GRACE_MS.end());
                (heartbeat_ms > 0).then_some(self.heard_ms + heartbeat_ms + grace_ms)
            }
        }
    }

    pub fn handle_timeout(&self, now_ms: u64) -> Result<(), ChannelError> {
        if self.poll_timeout_ms().is_some_and(|deadline| now_ms >= deadline) {
            let seconds = (now_ms - self.heard_ms) / 1000;
            return Err(ProtocolError::Silent { seconds, when: "while an answer was due" }.into());
        }
        Ok(())
    }

    fn handle_segment(&mut self, segment: Segment) -> Result<(), ChannelError> {
        match (segment.kind, self.phase) {
            (kind::STATUS, _) if segment.has(flag::CLOSE_CHANNEL) => {
                return Err(ChannelError::Ended(segment.reader().at(4).and_then(|mut at| at.i32()).unwrap_or(0)));
            }
            (kind::STATUS, Phase::Authenticating) if segment.has(flag::ERROR) => return Err(ChannelError::Credentials),
            (kind::STATUS, Phase::Authenticating) => self.connect(),
            (kind::HEARTBEAT, _) if segment.has(flag::CONFIRM) => {
                self.output.segment(Address::Plain, kind::HEARTBEAT, 0, |_| {});
            }
            (kind::HEARTBEAT, _) => {}
            (kind::INITIAL_DATA, Phase::Offering { offers }) => self.handle_terms(&segment, offers)?,
            (found, Phase::Calling { kind }) if found == kind + kind::REPLY => {
                if let Some(whole) = self.assembly.add(segment, MAX_MESSAGE_BYTES + MAX_SEGMENT_BYTES)? {
                    if kind == kind::CONNECT {
                        let id = whole.reader().at(CONNECTION_ID_AT).and_then(|mut at| at.id());
                        self.connection_id = id.unwrap_or_default();
                    }
                    let reply = replies::read(kind, self.shape.take(), &whole).map_err(malformed(found))?;
                    self.reply = self.failed_commit.take().or(Some(reply));
                    self.phase = Phase::Idle;
                }
            }
            (found, Phase::Committing { kind }) if found == kind::COMMIT + kind::REPLY => {
                let reply = replies::read(kind::COMMIT, None, &segment).map_err(malformed(found))?;
                // IBM MQ can give a backout as a warning.
                if reply.completion == Completion::Failed || reply.reason == Reason::BACKED_OUT {
                    self.failed_commit = Some(Reply { completion: Completion::Failed, ..reply });
                }
                self.phase = Phase::Calling { kind };
            }
            (kind, _) => return Err(ProtocolError::Unexpected { kind, when: "as an answer to this request" }.into()),
        }
        Ok(())
    }

    fn offer(&mut self) {
        self.output.ccsid = self.terms.ccsid;
        self.output.segment(Address::Plain, kind::INITIAL_DATA, flag::CONFIRM, |out| self.terms.write(out));
    }

    fn handle_terms(&mut self, segment: &Segment, offers: u8) -> Result<(), ProtocolError> {
        let answer = InitialData::read(&mut segment.reader()).map_err(malformed(segment.kind))?;
        login::adopt(&mut self.terms, &answer)?;
        if answer.objections != 0 || segment.has(flag::ERROR) {
            if offers == MAX_OFFERS {
                return Err(ProtocolError::Negotiation("the queue manager refuses every offer"));
            }
            self.phase = Phase::Offering { offers: offers + 1 };
            self.offer();
            return Ok(());
        }
        self.output.segment_bytes = self.terms.segment_bytes;
        self.output.segment(Address::Plain, kind::USER_ID, 0, |out| self.login.write_user(out));
        match self.login.credentials.take() {
            Some(credentials) => {
                self.output.segment(Address::Plain, kind::CREDENTIALS, flag::CONFIRM, |out| credentials.write(out));
                self.phase = Phase::Authenticating;
            }
            None => self.connect(),
        }
        Ok(())
    }

    fn connect(&mut self) {
        let header = header(Handle::default());
        self.output.api(Address::Plain, kind::CONNECT, header, |out| self.login.write_connect(out), Bytes::new());
        self.phase = Phase::Calling { kind: kind::CONNECT };
    }
}

fn header(handle: Handle) -> ApiHeader {
    ApiHeader { completion: Completion::Ok, reason: Reason::NONE, handle }
}

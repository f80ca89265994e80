//! One application's conversation. It takes the client's segments in order, with one call at the core at a time.
//!
//! While the client is quiet, that call is a get for the handles that have asked for a message. The next segment
//! cancels it and waits for its outcome, so a message and a request never cross inside the server.

use std::collections::VecDeque;

use mqi::call::{Answer, Call, Reply, Request};

use mqi::{Completion, ConnectionId, Handle, Id};

use super::Link;
use super::calls::{self, Decoded, Form};
use super::claim::Claim;
use super::consumers::Consumers;
use super::replies;
use crate::ProtocolError;
use crate::error::malformed;
use crate::segment::{Address, Assembly, MAX_SEGMENT_BYTES, Segment, flag, kind};

/// Room for a call's structures, beyond its message.
const STRUCTURES_BYTES: usize = 1 << 20;
/// Each segment in the backlog costs at least this much, so that empty ones cannot pile up.
const SEGMENT_OVERHEAD_BYTES: usize = 64;

#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "a box would cost an allocation on every call")]
enum Activity {
    Idle,
    Calling {
        request: Segment,
        handle: Handle,
        form: Form,
    },
    /// A get on behalf of the consumers.
    Listening {
        is_cancelled: bool,
    },
    /// A get without waiting, whose outcome the client wants confirmed.
    Checking {
        request: Segment,
        handle: Handle,
    },
}

#[derive(Debug)]
pub(super) struct Conversation {
    pub id: ConnectionId,
    /// What the application knows its connection by, while it has one.
    public_id: Option<Id>,
    /// It overrules the socket's.
    credentials: Option<Claim>,
    assembly: Assembly,
    backlog: VecDeque<Segment>,
    activity: Activity,
    consumers: Consumers,
}

pub(super) fn cost_bytes(segment: &Segment) -> usize {
    segment.payload.len() + SEGMENT_OVERHEAD_BYTES
}

impl Conversation {
    pub fn new(id: ConnectionId) -> Conversation {
        let (assembly, backlog, consumers) = Default::default();
        Conversation { id, public_id: None, credentials: None, assembly, backlog, activity: Activity::Idle, consumers }
    }

    pub fn is_connected(&self) -> bool {
        self.public_id.is_some()
    }

    pub fn is_connecting(&self) -> bool {
        matches!(self.activity, Activity::Calling { form: Form::Connect, .. })
    }

    pub fn is_getting(&self) -> bool {
        matches!(self.activity, Activity::Calling { form: Form::Get { .. }, .. })
    }

    pub fn has_failures(&self) -> bool {
        self.consumers.has_failures()
    }

    pub fn report_failures(&mut self, link: &mut Link) {
        self.consumers.report_failures(&mut link.output);
        // Its next get must also wait for an inhibited queue to be enabled.
        self.stop_listening(link);
        self.listen_if_idle(link);
    }

    pub fn end(self, link: &mut Link) {
        link.backlog_bytes -= self.backlog.iter().map(cost_bytes).sum::<usize>();
        link.requests.push((self.id, Request::Lost));
    }

    pub fn handle_segment(&mut self, segment: Segment, link: &mut Link) -> Result<(), ProtocolError> {
        let limit_bytes =
            if self.is_connected() { link.terms.max_message_bytes + STRUCTURES_BYTES } else { MAX_SEGMENT_BYTES };
        let whole =
            if segment.kind >= kind::CONNECT { self.assembly.add(segment, limit_bytes)? } else { Some(segment) };
        let Some(segment) = whole else { return Ok(()) };
        link.backlog_bytes += cost_bytes(&segment);
        self.backlog.push_back(segment);
        self.advance(link)
    }

    pub fn handle_reply(&mut self, reply: Reply, link: &mut Link) -> Result<(), ProtocolError> {
        match std::mem::replace(&mut self.activity, Activity::Idle) {
            Activity::Idle => {}
            Activity::Calling { request, handle, form } => {
                if reply.completion != Completion::Failed {
                    match (request.kind, &reply.answer) {
                        (_, Answer::Connected { id, .. }) => self.public_id = Some(*id),
                        (kind::DISCONNECT, _) => (self.public_id, self.consumers) = (None, Consumers::default()),
                        (kind::CLOSE, _) => self.consumers.forget(handle),
                        _ => {}
                    }
                }
                replies::write(&mut link.output, &request, handle, &form, reply);
            }
            Activity::Listening { .. } => self.consumers.handle_outcome(reply, &mut link.output),
            Activity::Checking { request, handle } => {
                self.consumers.confirm_check(&request, handle, reply, &mut link.output)
            }
        }
        self.advance(link)
    }

    pub fn advance(&mut self, link: &mut Link) -> Result<(), ProtocolError> {
        // Short requests can ask for long replies, so none begins until the peer has read what is waiting.
        if link.is_output_full() {
            link.is_stalled = true;
            return Ok(());
        }
        while matches!(self.activity, Activity::Idle)
            && let Some(segment) = self.backlog.pop_front()
        {
            link.backlog_bytes -= cost_bytes(&segment);
            self.begin(segment, link)?;
        }
        self.listen_if_idle(link);
        // Our own client ends its wait on an unshared socket with a notification.
        if self.is_getting()
            && let Some(next) = self.backlog.front()
            && (next.kind, next.address) == (kind::NOTIFICATION, Address::Plain)
        {
            link.requests.push((self.id, Request::CancelWait));
        }
        if !self.backlog.is_empty() {
            self.stop_listening(link);
        }
        Ok(())
    }

    fn listen_if_idle(&mut self, link: &mut Link) {
        if matches!(self.activity, Activity::Idle)
            && let Some(gets) = self.consumers.wanted_gets()
        {
            self.call(Call::Get(gets), Activity::Listening { is_cancelled: false }, link);
        }
    }

    fn stop_listening(&mut self, link: &mut Link) {
        if let Activity::Listening { is_cancelled: is_cancelled @ false } = &mut self.activity {
            *is_cancelled = true;
            link.requests.push((self.id, Request::CancelWait));
        }
    }

    fn call(&mut self, call: Call, activity: Activity, link: &mut Link) {
        link.requests.push((self.id, Request::Call(call)));
        self.activity = activity;
    }

    fn begin(&mut self, request: Segment, link: &mut Link) -> Result<(), ProtocolError> {
        let malformed = malformed(request.kind);
        match request.kind {
            kind::CREDENTIALS => {
                self.credentials = Some(Claim::of_credentials(&request).map_err(malformed)?);
                link.output.segment(request.address, kind::STATUS, flag::ACCEPTED, |_| {});
            }
            kind::REQUEST_MESSAGES if self.is_connected() => {
                if let Some(get) = self.consumers.handle_request(&request, &mut link.output)? {
                    let handle = get.handle;
                    self.call(Call::Get(vec![get]), Activity::Checking { request, handle }, link);
                }
            }
            kind::NOTIFICATION if self.is_connected() => {
                self.consumers.handle_notification(&request, &mut link.output)?
            }
            kind::CONNECT..=kind::SUBSCRIPTION_REQUEST | kind::XA_START..=kind::XA_COMPLETE => {
                let Decoded { handle, call, form } =
                    calls::decode(&request, link, self.credentials.as_ref()).map_err(malformed)?;
                match call {
                    // Its own get was cancelled to let this call in, so the core has no wait left to end.
                    Some(Call::Interrupt { connection }) if Some(connection) == self.public_id => {
                        self.consumers.interrupt(&mut link.output);
                        replies::write(&mut link.output, &request, handle, &form, Reply::DONE);
                    }
                    Some(call) => self.call(call, Activity::Calling { request, handle, form }, link),
                    None => replies::write(&mut link.output, &request, handle, &form, Reply::DONE),
                }
            }
            kind => return Err(ProtocolError::Unexpected { kind, when: "at this point of a client's conversation" }),
        }
        Ok(())
    }
}

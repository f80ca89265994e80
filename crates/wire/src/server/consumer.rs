//! One handle's standing request for messages on a shared socket, and the segments that answer it.

use mqi::call::{Answer, Get, Purpose, Reply, Selection, WAIT_UNLIMITED};
use mqi::codec::{Malformed, Reader};
use mqi::convert::Target;
use mqi::{GetOptions, Handle, Id, MatchOptions, MessageDescriptor, MessageToken, Reason};

use super::delivery::Presentation;
use crate::Output;
use crate::segment::{Address, flag, kind};

mod request_flag {
    /// The message is for a callback, such as a JMS listener.
    pub const CALLBACK: u32 = 0x01;
    /// The request ends with its confirmation, and so does any reading ahead.
    pub const FINAL: u32 = 0x04;
    /// The message is for an MQGET.
    pub const GET: u32 = 0x08;
    pub const SELECTION: u32 = 0x10;
}

/// In a request's queue status.
const READING_AHEAD: u32 = 0x01;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    Nothing,
    Message,
    /// Non-persistent messages, for as long as the client has room for them.
    ReadAhead,
    /// The client has been told that gets are inhibited, and asks for nothing until it hears otherwise.
    Enablement,
}

#[derive(Debug)]
pub(super) struct Consumer {
    get: Get,
    selection_index: u16,
    browses_on: bool,
    target: Target,
    pub want: Want,
    /// Why its last get failed, until the client is told.
    pub failure: Option<Reason>,
    pub is_callback: bool,
    pub reads_ahead: bool,
    /// The next message is persistent, so it waits until the client asks for it.
    pub read_ahead_is_paused: bool,
    /// How much more the client has room for, and how much has been sent that it has not yet counted.
    window_bytes: usize,
    in_flight_bytes: usize,
    messages_sent: u32,
    /// The conversation's count at this handle's last message.
    pub last_global_index: Option<u32>,
}

fn read_selection(input: &mut Reader) -> Result<Selection, Malformed> {
    let (sequence_number, offset, options) = (input.i32()?, input.i32()?, MatchOptions::from_bits_retain(input.u32()?));
    let mut id = |option| if options.contains(option) { input.id() } else { Ok(Id::NONE) };
    let (message_id, correlation_id, group_id) =
        (id(MatchOptions::MSG_ID)?, id(MatchOptions::CORREL_ID)?, id(MatchOptions::GROUP_ID)?);
    let token =
        if options.contains(MatchOptions::MSG_TOKEN) { MessageToken(input.array()?) } else { MessageToken::default() };
    Ok(Selection { options, message_id, correlation_id, group_id, sequence_number, offset, token })
}

impl Consumer {
    pub fn new(handle: Handle) -> Consumer {
        Consumer {
            get: Get { handle, ..Get::default() },
            selection_index: 0,
            browses_on: false,
            target: Target { ccsid: 0, encoding: 0 },
            want: Want::Nothing,
            failure: None,
            is_callback: false,
            reads_ahead: false,
            read_ahead_is_paused: false,
            window_bytes: 0,
            in_flight_bytes: 0,
            messages_sent: 0,
            last_global_index: None,
        }
    }

    /// Reads a request from after its handle. Returns the client's count of messages, and whether the application
    /// is asking for one; if not, the request only makes room for reading ahead.
    pub fn read_request(&mut self, input: &mut Reader) -> Result<(u32, bool), Malformed> {
        self.in_flight_bytes = self.in_flight_bytes.saturating_sub(input.size()?);
        self.window_bytes = input.size()?;
        self.get.buffer_length = usize::try_from(input.i32()?).unwrap_or(usize::MAX);
        self.get.options = GetOptions::from_bits_retain(input.u32()?);
        let (_wait_ms, queue_status, flags, global_index) = (input.i32()?, input.u32()?, input.u32()?, input.u32()?);
        let is_asking = flags & (request_flag::CALLBACK | request_flag::GET) != 0;
        if is_asking {
            self.is_callback = flags & request_flag::CALLBACK != 0;
        }
        // Both browse options together mean the first message and then the next ones.
        self.browses_on = self.get.options.contains(GetOptions::BROWSE_FIRST | GetOptions::BROWSE_NEXT);
        if self.browses_on {
            let has_begun = self.messages_sent > 0 && flags & request_flag::GET == 0;
            self.get.options -= if has_begun { GetOptions::BROWSE_FIRST } else { GetOptions::BROWSE_NEXT };
        }
        self.reads_ahead = queue_status & READING_AHEAD != 0 && flags & request_flag::FINAL == 0;
        if flags & request_flag::SELECTION != 0 {
            self.selection_index = input.u16()?;
            self.get.needs_extension = input.u16()? == 1;
            self.target = Target { ccsid: input.i32()?, encoding: input.i32()? };
            self.get.selection = read_selection(input)?;
        }
        Ok((global_index, is_asking || !self.reads_ahead))
    }

    pub fn is_unlocking(&self) -> bool {
        self.get.options.contains(GetOptions::UNLOCK)
    }

    pub fn get_without_waiting(&self) -> Get {
        Get { options: self.get.options - GetOptions::WAIT, ..self.get.clone() }
    }

    /// The get to wait on, if any. The client times its own waits.
    pub fn waiting_get(&self, callback_is_allowed: bool) -> Option<Get> {
        let purpose = match self.want {
            Want::Message if callback_is_allowed || !self.is_callback => Purpose::Message,
            Want::Message | Want::ReadAhead
                if self.reads_ahead && !self.read_ahead_is_paused && self.in_flight_bytes < self.window_bytes =>
            {
                Purpose::ReadAhead
            }
            Want::Enablement => Purpose::Enablement,
            _ => return None,
        };
        Some(Get { purpose, options: self.get.options | GetOptions::WAIT, wait_ms: WAIT_UNLIMITED, ..self.get.clone() })
    }

    /// Sends the reply's message in as many pieces as it needs.
    pub fn send(&mut self, mut reply: Reply, global_index: u32, address: Address, output: &mut Output) {
        let presentation = Presentation::new(&self.get, self.target, output.ccsid);
        let (mut data, full_length) = presentation.apply(&mut reply);
        let Answer::Got(got) = &reply.answer else { return };
        self.messages_sent = self.messages_sent.wrapping_add(1);
        self.last_global_index = Some(global_index);
        if self.browses_on {
            self.get.options = (self.get.options - GetOptions::BROWSE_FIRST) | GetOptions::BROWSE_NEXT;
        }
        self.read_ahead_is_paused = false;
        self.in_flight_bytes = self.in_flight_bytes.saturating_add(MessageDescriptor::length(2) + data.len());
        // The client takes MQGMO's group and segment status from here, not from the descriptor.
        let status = (got.message.descriptor.grouping.flags.bits() << 1) as u16 | u16::from(got.under_syncpoint);
        for piece_index in 0u16.. {
            let start = output.begin(address, kind::ASYNC_MESSAGE);
            let out = &mut output.writer();
            let length_at = out.i32(1).i32(got.handle.0).u32(self.messages_sent).u32(global_index).position();
            out.i32(0).u16(piece_index).u16(self.selection_index);
            if piece_index == 0 {
                let name = got.queue.trimmed();
                // The status, the length and the name end on a multiple of four.
                let padding = (3 + name.len()).next_multiple_of(4) - 3 - name.len();
                out.i32(reply.reason.0).size(data.len()).size(full_length).bytes(&got.token.0);
                out.u16(status).u8(name.len() as u8).bytes(name).fill(b' ', padding);
                got.message.descriptor.write(out, 2);
            }
            let piece = data.split_to((output.room(start) / 4 * 4).min(data.len()));
            output.writer().patch_i32(length_at, piece.len() as i32);
            let flags = if piece_index == 0 { flag::FIRST } else { 0 } | if data.is_empty() { flag::LAST } else { 0 };
            output.finish_aligned(start, address, flags, piece);
            if data.is_empty() {
                break;
            }
        }
    }
}

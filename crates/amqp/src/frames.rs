//! Frames: cutting them out of the input, and the bytes that wait to be sent.

use crate::Error;
use crate::error::condition;
use crate::types::{Encoder, Item};

pub(crate) const HEADER_BYTES: usize = 8;
pub(crate) const AMQP_HEADER: [u8; 8] = *b"AMQP\x00\x01\x00\x00";
pub(crate) const SASL_HEADER: [u8; 8] = *b"AMQP\x03\x01\x00\x00";
pub(crate) const MAX_FRAME_BYTES: usize = 128 * 1024;
/// What every peer must take.
pub(crate) const MIN_FRAME_BYTES: usize = 512;
/// An idle connection keeps no more room than this for its output.
const RESTING_BYTES: usize = 16 * 1024;

const AMQP: u8 = 0;
const SASL: u8 = 1;

pub(crate) struct Frame<'a> {
    pub length: usize,
    pub is_sasl: bool,
    pub channel: u16,
    /// Null in a heartbeat.
    pub performative: Item<'a>,
    pub payload: &'a [u8],
}

impl Frame<'_> {
    /// The frame at the start of `input`, if all of it has come.
    pub fn read(input: &[u8], max_bytes: usize) -> Result<Option<Frame<'_>>, Error> {
        let Some(&[a, b, c, d, words, kind, high, low]) = input.first_chunk() else { return Ok(None) };
        let (length, offset) = (u32::from_be_bytes([a, b, c, d]) as usize, usize::from(words) * 4);
        if length > max_bytes {
            let why = format!("a frame has {length} bytes, and the limit is {max_bytes}");
            return Err(Error::new(condition::FRAMING, why));
        }
        if !(HEADER_BYTES..=length).contains(&offset) || kind > SASL {
            return Err(Error::new(condition::FRAMING, "a frame's header is not valid"));
        }
        let Some(mut payload) = input.get(offset..length) else { return Ok(None) };
        let performative = if payload.is_empty() { Item::NULL } else { Item::read(&mut payload)? };
        let channel = u16::from_be_bytes([high, low]);
        Ok(Some(Frame { length, is_sasl: kind == SASL, channel, performative, payload }))
    }
}

#[derive(Debug)]
pub(crate) struct Output {
    bytes: Vec<u8>,
    sent: usize,
    pub max_frame_bytes: usize,
    /// A frame was left out, because the peer could not have taken it.
    pub has_overflowed: bool,
}

impl Output {
    pub fn new() -> Output {
        Output { bytes: Vec::new(), sent: 0, max_frame_bytes: MIN_FRAME_BYTES, has_overflowed: false }
    }

    pub fn unsent(&self) -> &[u8] {
        &self.bytes[self.sent..]
    }

    pub fn advance(&mut self, count: usize) {
        self.sent += count;
        if self.sent > self.bytes.len() / 2 {
            self.bytes.drain(..std::mem::take(&mut self.sent));
        }
    }

    pub fn rest(&mut self) {
        self.bytes.shrink_to(RESTING_BYTES);
    }

    pub fn header(&mut self, header: [u8; 8]) {
        self.bytes.extend(header);
    }

    pub fn heartbeat(&mut self) {
        let start = self.begin(AMQP, 0);
        self.finish(start);
    }

    pub fn sasl(&mut self, code: u64, fields: impl for<'e, 'b> FnOnce(&'e mut Encoder<'b>) -> &'e mut Encoder<'b>) {
        let start = self.begin(SASL, 0);
        Encoder::new(&mut self.bytes).described(code).list(fields);
        self.finish(start);
    }

    pub fn frame(
        &mut self,
        channel: u16,
        code: u64,
        fields: impl for<'e, 'b> FnOnce(&'e mut Encoder<'b>) -> &'e mut Encoder<'b>,
    ) {
        self.frame_with_payload(channel, code, [&[], &[]], fields);
    }

    pub fn frame_with_payload(
        &mut self,
        channel: u16,
        code: u64,
        payload: [&[u8]; 2],
        fields: impl for<'e, 'b> FnOnce(&'e mut Encoder<'b>) -> &'e mut Encoder<'b>,
    ) {
        let start = self.begin(AMQP, channel);
        Encoder::new(&mut self.bytes).described(code).list(fields);
        payload.into_iter().for_each(|piece| self.bytes.extend_from_slice(piece));
        self.finish(start);
    }

    fn begin(&mut self, kind: u8, channel: u16) -> usize {
        let [high, low] = channel.to_be_bytes();
        self.bytes.extend([0, 0, 0, 0, 2, kind, high, low]);
        self.bytes.len() - HEADER_BYTES
    }

    fn finish(&mut self, start: usize) {
        let length = self.bytes.len() - start;
        self.bytes[start..start + 4].copy_from_slice(&(length as u32).to_be_bytes());
        if length > self.max_frame_bytes {
            self.bytes.truncate(start);
            self.has_overflowed = true;
        }
    }
}

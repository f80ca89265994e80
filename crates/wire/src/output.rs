//! The bytes waiting to be sent. Large message data is referred to, not copied.

use std::collections::VecDeque;
use std::io::IoSlice;

use bytes::{Buf, Bytes};
use mqi::codec::{ByteOrder, Writer};
use mqi::{Completion, Handle, Reason};

use crate::segment::{Address, MAX_SEGMENT_BYTES, flag};

/// Shorter data is copied, because one buffer is cheaper to send than two.
const COPY_LIMIT_BYTES: usize = 8192;

/// Drain it through [`Buf`].
#[derive(Debug)]
pub struct Output {
    chunks: VecDeque<Bytes>,
    chunk_bytes: usize,
    /// Follows `chunks`.
    tail: Vec<u8>,
    tail_sent: usize,
    pub(crate) order: ByteOrder,
    pub(crate) ccsid: u16,
    pub(crate) segment_bytes: usize,
    reserved_bytes: usize,
}

/// The words that start every MQI call and reply.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ApiHeader {
    pub completion: Completion,
    pub reason: Reason,
    pub handle: Handle,
}

impl Output {
    pub(crate) fn new(order: ByteOrder) -> Output {
        let (chunks, tail) = (VecDeque::new(), Vec::new());
        Output {
            chunks,
            chunk_bytes: 0,
            tail,
            tail_sent: 0,
            order,
            ccsid: 819,
            segment_bytes: MAX_SEGMENT_BYTES,
            reserved_bytes: 0,
        }
    }

    /// Leaves this much of each segment to send exits. They must leave 1024 bytes of it.
    pub fn reserve(&mut self, bytes: usize) {
        self.reserved_bytes = bytes;
    }

    pub(crate) fn usable_bytes(&self) -> usize {
        self.segment_bytes - self.reserved_bytes
    }

    /// Adds a segment with no message data.
    pub(crate) fn segment(&mut self, address: Address, kind: u8, flags: u8, payload: impl FnOnce(&mut Writer)) {
        let start = self.begin(address, kind);
        payload(&mut self.writer());
        self.finish(start, address, flags, Bytes::new());
    }

    /// Adds an MQI call or reply.
    pub(crate) fn api(
        &mut self,
        address: Address,
        kind: u8,
        header: ApiHeader,
        structures: impl FnOnce(&mut Writer),
        data: Bytes,
    ) {
        let body =
            |out: &mut Writer| structures(out.i32(header.completion as i32).i32(header.reason.0).i32(header.handle.0));
        self.measured(address, kind, body, data);
    }

    /// Adds a length, a body and data, in as many pieces as they need.
    pub(crate) fn measured(&mut self, address: Address, kind: u8, body: impl FnOnce(&mut Writer), mut data: Bytes) {
        let mut start = self.begin(address, kind);
        let length_at = self.tail.len();
        let out = &mut self.writer();
        body(out.i32(0));
        // The length is that of the whole call under a plain header, and is always big-endian.
        let length = Address::Plain.header_bytes() + out.position() - length_at + data.len();
        out.patch(length_at, &(length as u32).to_be_bytes());
        if self.tail.len() - start > self.usable_bytes() {
            data = [self.tail.split_off(start + self.usable_bytes()).as_slice(), &data].concat().into();
        }
        let mut flags = flag::FIRST;
        loop {
            let piece = data.split_to(self.room(start).min(data.len()));
            self.finish(start, address, if data.is_empty() { flags | flag::LAST } else { flags }, piece);
            if data.is_empty() {
                return;
            }
            (start, flags) = (self.begin(address, kind), 0);
        }
    }

    /// Writes a header, and returns its place for [`Output::finish`].
    pub(crate) fn begin(&mut self, address: Address, kind: u8) -> usize {
        let (start, order, ccsid) = (self.tail.len(), self.order, self.ccsid);
        let out = &mut self.writer();
        match address {
            Address::Plain => out.bytes(b"TSH \0\0\0\0"),
            Address::Control => out.bytes(b"TSHC\0\0\0\0"),
            Address::Shared { conversation, request } => {
                out.bytes(b"TSHM\0\0\0\0").bytes(&conversation.to_be_bytes()).bytes(&request.to_be_bytes())
            }
        };
        out.u8(if order == ByteOrder::Big { 1 } else { 2 })
            .u8(kind)
            .fill(0, 10)
            .i32(order.encoding())
            .u16(ccsid)
            .u16(0);
        start
    }

    pub(crate) fn writer(&mut self) -> Writer<'_> {
        Writer::new(&mut self.tail, self.order)
    }

    /// How much more fits in the segment that began at `start`.
    pub(crate) fn room(&self, start: usize) -> usize {
        self.usable_bytes() - (self.tail.len() - start)
    }

    /// Pads the segment to a multiple of four bytes. IBM's Java client misreads an MQOD that it receives at any other
    /// offset in its buffer, which on a shared socket may be behind another conversation's message.
    pub(crate) fn finish_aligned(&mut self, start: usize, address: Address, flags: u8, data: Bytes) {
        let length = self.tail.len() - start + data.len();
        self.finish_as(length.next_multiple_of(4), start, address, flags, data);
        self.writer().fill(0, length.next_multiple_of(4) - length);
    }

    pub(crate) fn finish(&mut self, start: usize, address: Address, flags: u8, data: Bytes) {
        self.finish_as(self.tail.len() - start + data.len(), start, address, flags, data);
    }

    fn finish_as(&mut self, length: usize, start: usize, address: Address, flags: u8, data: Bytes) {
        let length = length as u32;
        self.writer().patch(start + 4, &length.to_be_bytes()).patch(start + address.header_bytes() - 18, &[flags]);
        if data.len() < COPY_LIMIT_BYTES {
            return self.tail.extend_from_slice(&data);
        }
        let before = Bytes::copy_from_slice(&self.tail[self.tail_sent..]);
        self.chunk_bytes += before.len() + data.len();
        self.chunks.extend([before, data]);
        self.clear_tail();
    }

    fn clear_tail(&mut self) {
        self.tail.clear();
        self.tail.shrink_to(2 * COPY_LIMIT_BYTES);
        self.tail_sent = 0;
    }
}

impl Buf for Output {
    fn remaining(&self) -> usize {
        self.chunk_bytes + self.tail.len() - self.tail_sent
    }

    fn chunk(&self) -> &[u8] {
        self.chunks.front().map_or(&self.tail[self.tail_sent..], Bytes::as_ref)
    }

    fn chunks_vectored<'a>(&'a self, slots: &mut [IoSlice<'a>]) -> usize {
        let tail = Some(&self.tail[self.tail_sent..]).filter(|tail| !tail.is_empty());
        let chunks = self.chunks.iter().map(Bytes::as_ref).chain(tail);
        slots.iter_mut().zip(chunks).map(|(slot, chunk)| *slot = IoSlice::new(chunk)).count()
    }

    fn advance(&mut self, mut count: usize) {
        while let Some(front) = self.chunks.front_mut() {
            let step = count.min(front.len());
            front.advance(step);
            (self.chunk_bytes, count) = (self.chunk_bytes - step, count - step);
            if !front.is_empty() {
                return;
            }
            self.chunks.pop_front();
        }
        self.tail_sent += count;
        // Dropping what has gone keeps a socket that is never quite drained from growing the buffer.
        if self.tail_sent == self.tail.len() {
            self.clear_tail();
        } else if self.tail_sent > self.tail.len() / 2 {
            self.tail.drain(..std::mem::take(&mut self.tail_sent));
        }
    }
}

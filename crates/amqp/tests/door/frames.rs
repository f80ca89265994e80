//! A client's frames, all on channel 0.

use quaymaster_amqp::types::{Encoder, code};

pub const AMQP_HEADER: &[u8] = b"AMQP\x00\x01\x00\x00";
pub const SASL_HEADER: &[u8] = b"AMQP\x03\x01\x00\x00";

pub fn encode(write: impl for<'e, 'b> FnOnce(&'e mut Encoder<'b>) -> &'e mut Encoder<'b>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut Encoder::new(&mut bytes));
    bytes
}

pub fn list(code: u64, fields: impl for<'e, 'b> FnOnce(&'e mut Encoder<'b>) -> &'e mut Encoder<'b>) -> Vec<u8> {
    encode(|out| out.described(code).list(fields))
}

pub fn framed(body: &[u8]) -> Vec<u8> {
    let is_sasl = body.get(2).is_some_and(|code| (0x40..=0x44).contains(code));
    [&(body.len() as u32 + 8).to_be_bytes()[..], &[2, is_sasl.into(), 0, 0], body].concat()
}

pub fn sasl(mechanism: &str, response: &[u8]) -> Vec<u8> {
    framed(&list(code::SASL_INIT, |out| out.symbol(mechanism).binary(response)))
}

pub fn open(max_frame_bytes: u32, idle_ms: u32) -> Vec<u8> {
    framed(&list(code::OPEN, |out| out.string("client").null().uint(max_frame_bytes).null().uint(idle_ms)))
}

pub fn begin(window: u32) -> Vec<u8> {
    framed(&list(code::BEGIN, |out| out.null().uint(0).uint(window).uint(1000)))
}

/// From the first byte to a session.
pub fn start() -> Vec<u8> {
    [AMQP_HEADER, &open(65_536, 0), &begin(100_000)].concat()
}

pub fn attach(handle: u32, receives: bool, terminus: &[u8]) -> Vec<u8> {
    framed(&list(code::ATTACH, |out| {
        out.string(&format!("link {handle}")).uint(handle).boolean(receives).null().null();
        if receives { out.encoded(terminus).null() } else { out.null().encoded(terminus) }
    }))
}

pub fn sender(handle: u32, address: &str) -> Vec<u8> {
    attach(handle, false, &list(code::TARGET, |out| out.string(address)))
}

pub fn receiver(handle: u32, address: &str) -> Vec<u8> {
    attach(handle, true, &list(code::SOURCE, |out| out.string(address)))
}

pub fn coordinator(handle: u32) -> Vec<u8> {
    attach(handle, false, &list(code::COORDINATOR, |out| out))
}

/// `seen` counts both deliveries and frames, so the deliveries must be short.
pub fn credit(handle: u32, seen: u32, credit: u32, drains: bool) -> Vec<u8> {
    framed(&list(code::FLOW, |out| {
        out.uint(seen).uint(100_000).uint(0).uint(1000).uint(handle).uint(seen).uint(credit).null().boolean(drains)
    }))
}

pub fn window(seen: u32, frames: u32) -> Vec<u8> {
    framed(&list(code::FLOW, |out| out.uint(seen).uint(frames).uint(0).uint(1000)))
}

pub fn outcome(code: u64) -> Vec<u8> {
    list(code, |out| out)
}

pub fn within(transaction: u64, outcome: &[u8]) -> Vec<u8> {
    list(code::TRANSACTIONAL_STATE, |out| out.binary(&transaction.to_be_bytes()).encoded(outcome))
}

pub const NULL: &[u8] = &[0x40];

pub fn piece(handle: u32, id: u32, state: &[u8], has_more: bool, is_aborted: bool, payload: &[u8]) -> Vec<u8> {
    let transfer = list(code::TRANSFER, |out| {
        out.uint(handle).uint(id).binary(b"tag").uint(0).boolean(false).boolean(has_more).null().encoded(state);
        out.null().boolean(is_aborted)
    });
    framed(&[&transfer, payload].concat())
}

pub fn transfer(handle: u32, id: u32, message: &[u8]) -> Vec<u8> {
    piece(handle, id, NULL, false, false, message)
}

pub fn durable(text: &str) -> Vec<u8> {
    encode(|out| out.described(code::HEADER).list(|out| out.boolean(true)).described(code::VALUE).string(text))
}

pub fn declare(handle: u32, id: u32) -> Vec<u8> {
    transfer(handle, id, &encode(|out| out.described(code::VALUE).encoded(&outcome(code::DECLARE))))
}

pub fn discharge(handle: u32, id: u32, transaction: u64, fails: bool) -> Vec<u8> {
    let request = list(code::DISCHARGE, |out| out.binary(&transaction.to_be_bytes()).boolean(fails));
    transfer(handle, id, &encode(|out| out.described(code::VALUE).encoded(&request)))
}

pub fn disposition(first: u32, last: u32, is_settled: bool, state: &[u8]) -> Vec<u8> {
    framed(&list(code::DISPOSITION, |out| out.boolean(true).uint(first).uint(last).boolean(is_settled).encoded(state)))
}

pub fn detach(handle: u32) -> Vec<u8> {
    framed(&list(code::DETACH, |out| out.uint(handle).boolean(true)))
}

pub fn bare(code: u64) -> Vec<u8> {
    framed(&outcome(code))
}

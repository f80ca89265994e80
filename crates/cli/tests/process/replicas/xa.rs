//! Prepares an XA branch. Our client has no XA calls, so those segments are written here.

use std::io::{Read, Write};
use std::net::TcpStream;

use bytes::{Buf, BytesMut};
use mqi::xa::Flags;
use mqi::{Completion, Handle, PutOptions};
use wire::client::{Call, ClientChannel, Login};

const START: u8 = 0xa1;
const END: u8 = 0xa2;
const OPEN: u8 = 0xa3;
const PREPARE: u8 = 0xa5;
const HEADER_BYTES: usize = 28;
/// A format, two lengths, the transaction `T` and the branch `B`.
const XID: [u8; 8] = [7, 0, 0, 0, 1, 1, b'T', b'B'];

fn finish_call(stream: &mut TcpStream, channel: &mut ClientChannel) {
    let (mut input, mut buffer) = (BytesMut::new(), [0; 4096]);
    loop {
        std::io::copy(&mut channel.output().reader(), stream).unwrap();
        let count = stream.read(&mut buffer).unwrap();
        assert_ne!(count, 0, "the connection was closed");
        input.extend_from_slice(&buffer[..count]);
        channel.handle_input(&mut input).unwrap();
        if let Some(reply) = channel.poll_reply() {
            return assert_eq!(reply.completion, Completion::Ok, "{}", reply.reason);
        }
    }
}

fn call_xa(stream: &mut TcpStream, kind: u8, flags: Flags) {
    let length = ((HEADER_BYTES + 16 + XID.len()) as u32).to_be_bytes();
    let header = [b"TSH ".as_slice(), &length, &[2, kind, 0x30, 0], &[0; 8], &[0x22, 2, 0, 0, 0xb8, 4, 0, 0]].concat();
    stream.write_all(&[&header[..], &length, &[0; 4], &flags.bits().to_le_bytes(), &[0; 4], &XID].concat()).unwrap();
    let mut reply = [0; HEADER_BYTES + 16];
    stream.read_exact(&mut reply).unwrap();
    assert_eq!(reply[HEADER_BYTES + 4..][..4], [0; 4], "the return code of XA call {kind:#x}");
}

pub fn prepare_put(address: (&str, u16), queue: &str, text: &str) {
    let stream = &mut TcpStream::connect(address).unwrap();
    let channel = &mut ClientChannel::new(Login { channel: "DEV.APP.SVRCONN".parse().unwrap(), ..Login::default() }, 0);
    finish_call(stream, channel);
    call_xa(stream, OPEN, Flags::empty());
    call_xa(stream, START, Flags::empty());
    let put = Call::PutTo {
        address: mqi::call::QueueAddress { queue: queue.parse().unwrap(), ..Default::default() },
        options: PutOptions::SYNCPOINT,
        context: Handle::default(),
        alternate_user: Default::default(),
        message: Box::new(client::Message::text(text).with_persistence(true).into()),
    };
    channel.call(&put, 0);
    finish_call(stream, channel);
    call_xa(stream, END, Flags::SUCCESS);
    call_xa(stream, PREPARE, Flags::empty());
}

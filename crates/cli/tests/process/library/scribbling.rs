//! An application that misuses its shared memory harms only its own connection.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;

use bytes::{Buf, BytesMut};
use mqi::{Completion, Handle, Id, Text};
use shared_memory::{Rings, Stream};
use wire::client::{Answer, Call, ClientChannel, Login, Reply};

use crate::harness::{QUEUE, Server, wait_until};

/// The first page holds counters, and the application's ring follows.
const RING_AT: u64 = 4096;

struct Peer {
    memory: File,
    stream: Stream,
    channel: ClientChannel,
}

impl Peer {
    fn new(server: &Server, login: Login) -> Peer {
        let socket = UnixStream::connect(server.data.join(shared_memory::SOCKET)).unwrap();
        let memory = shared_memory::receive(socket.as_fd()).unwrap().unwrap();
        let stream = Stream::new(Rings::attach(memory.as_fd()).unwrap(), socket);
        Peer { memory: memory.into(), stream, channel: ClientChannel::new(login, 0) }
    }

    fn with_open_queue(server: &Server, queue: &str) -> (Peer, Handle) {
        let mut peer = Peer::new(server, Login { application_name: Text::new("scribbler"), ..Login::default() });
        assert_eq!(peer.reply().unwrap().completion, Completion::Ok);
        let options = mqi::OpenOptions::INPUT_SHARED | mqi::OpenOptions::OUTPUT;
        peer.channel.call(&Call::Open { object_type: 1, name: Text::new(queue), options }, 0);
        let Answer::Opened { handle, .. } = peer.reply().unwrap().answer else { panic!("it did not open") };
        (peer, handle)
    }

    fn output(&mut self) -> bytes::Bytes {
        let length = self.channel.output().remaining();
        self.channel.output().copy_to_bytes(length)
    }

    /// There is none if the queue manager ends the connection.
    fn reply(&mut self) -> Option<Reply> {
        let (mut input, mut buffer) = (BytesMut::new(), [0; 4096]);
        loop {
            let output = self.output();
            self.stream.write_all(&output).ok()?;
            let count = self.stream.read(&mut buffer).ok().filter(|count| *count > 0)?;
            input.extend_from_slice(&buffer[..count]);
            self.channel.handle_input(&mut input).ok()?;
            if let Some(reply) = self.channel.poll_reply() {
                return Some(reply);
            }
        }
    }

    fn ring(&self) {
        let _closed = self.stream.socket().write(&[0]);
    }
}

#[test]
fn the_memory_cannot_be_resized_and_a_false_counter_backs_the_work_out() {
    let server = Server::start();
    server.put(QUEUE, "held").ok();
    let (mut peer, handle) = Peer::with_open_queue(&server, QUEUE);
    let (options, any) = (mqi::GetOptions::SYNCPOINT, Id::NONE);
    let get = Call::Get { handle, options, wait_ms: 0, message_id: any, correlation_id: any, sequence_number: None };
    peer.channel.call(&get, 0);
    assert_eq!(peer.reply().unwrap().completion, Completion::Ok);

    assert!(peer.memory.set_len(0).is_err() && peer.memory.set_len(1 << 30).is_err());
    peer.memory.write_all_at(&[0x7f; RING_AT as usize], 0).unwrap();
    peer.ring();
    wait_until(|| server.read(&["get", QUEUE]) == "held\n");
    wait_until(|| server.log().contains("the peer has overwritten the shared memory"));
}

#[test]
fn calls_that_change_while_they_are_read_leave_the_queue_manager_serving() {
    let server = Server::start();
    let mut random = fastrand::Rng::with_seed(11);
    for round in 0..100 {
        let (mut peer, handle) = Peer::with_open_queue(&server, "DEV.QUEUE.2");
        let message = Box::new(client::Message::text("x").with_property("a", round).unwrap().into());
        peer.channel.call(&Call::Put { handle, options: mqi::PutOptions::SYNCPOINT, message }, 0);
        let puts = peer.output().repeat(50);
        peer.stream.write_all(&puts).unwrap();
        for _ in 0..200 {
            let place = match random.u8(..100) {
                0 => 128 * random.u64(..8) + random.u64(..2),
                _ => RING_AT + random.u64(..puts.len() as u64),
            };
            peer.memory.write_all_at(&[random.u8(..)], place).unwrap();
        }
        peer.ring();
    }
    server.put(QUEUE, "still serving").ok();
    assert_eq!(server.read(&["get", QUEUE]), "still serving\n");
    wait_until(|| !server.mqsc("DISPLAY CONN(*) APPLTAG").ok().contains("scribbler"));
    wait_until(|| !std::fs::read_to_string(format!("/proc/{}/maps", server.process.0.id())).unwrap().contains("memfd"));
}

#[test]
fn it_cannot_name_a_channel() {
    let server = Server::start();
    assert!(Peer::new(&server, Login { channel: Text::new("DEV.APP.SVRCONN"), ..Login::default() }).reply().is_none());
    wait_until(|| server.log().contains("a local connection cannot name a channel"));
}

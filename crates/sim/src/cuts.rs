//! An application's connection breaks at each byte of a commit, between the real ends of a client channel.

use bytes::{Buf, BytesMut};
use fastrand::Rng;
use mqi::call::object_type;
use mqi::{
    ChannelName, Completion, GetOptions, Handle, Id, Message, MessageDescriptor, ObjectName, OpenOptions, PutOptions,
};
use qmgr::Input;
use wire::client::{Answer, Call, ClientChannel, Login};
use wire::server::ServerChannel;

use crate::node::Node;
use crate::probe::Probe;
use crate::{Coverage, Crash, FakeDisk, Violation, require};

const QUEUE: ObjectName = ObjectName::new("Q");
/// The counter keeps its number of digits, so that every put has the same length.
const FIRST_NUMBER: usize = 1000;

fn broken(error: impl std::fmt::Display) -> Violation {
    Violation::Behaviour(format!("the channel failed: {error}"))
}

struct Socket<'a> {
    node: &'a mut Node,
    client: ClientChannel,
    server: ServerChannel,
    /// What has reached the server, and the client.
    inputs: [BytesMut; 2],
    /// How many more bytes it carries, in both directions together.
    bytes_left: usize,
}

impl Socket<'_> {
    fn open(node: &mut Node, door: u64) -> Result<(Socket<'_>, Handle), Violation> {
        let client = ClientChannel::new(Login { channel: ChannelName::new("APP"), ..Login::default() }, 0);
        let server = ServerChannel::new(door, "127.0.0.1:50000".to_owned(), 0);
        let mut socket = Socket { node, client, server, inputs: Default::default(), bytes_left: usize::MAX };
        socket.answer()?;
        let options = OpenOptions::INPUT_SHARED | OpenOptions::OUTPUT;
        match socket.call(&Call::Open { object_type: object_type::QUEUE, name: QUEUE, options })? {
            Some(Answer::Opened { handle, .. }) => Ok((socket, handle)),
            other => Err(broken(format!("an open gave {other:?}"))),
        }
    }

    fn call(&mut self, call: &Call) -> Result<Option<Answer>, Violation> {
        self.client.call(call, 0);
        self.answer()
    }

    /// Nothing if the bytes ran out first.
    fn answer(&mut self) -> Result<Option<Answer>, Violation> {
        while self.carry() {
            self.server.handle_input(&mut self.inputs[0]).map_err(broken)?;
            self.serve()?;
            self.client.handle_input(&mut self.inputs[1]).map_err(broken)?;
            if let Some(reply) = self.client.poll_reply() {
                require(reply.completion == Completion::Ok, || format!("a call gave {}", reply.reason))?;
                return Ok(Some(reply.answer));
            }
        }
        Ok(None)
    }

    fn carry(&mut self) -> bool {
        let before = self.bytes_left;
        for (output, input) in [self.client.output(), self.server.output()].into_iter().zip(&mut self.inputs) {
            let count = output.remaining().min(self.bytes_left);
            input.extend_from_slice(&output.copy_to_bytes(count));
            self.bytes_left -= count;
        }
        self.bytes_left < before
    }

    fn serve(&mut self) -> Result<(), Violation> {
        while self.server.has_requests() {
            self.server.poll_requests().for_each(|(id, request)| self.node.input(Input::Request(id, request)));
            self.node.settle()?;
            for (id, reply) in self.node.effects.replies.drain(..) {
                self.server.handle_reply(id, reply).map_err(broken)?;
            }
        }
        Ok(())
    }

    fn end(mut self) -> Result<(), Violation> {
        self.server.end();
        self.serve()
    }
}

fn put(handle: Handle, options: PutOptions, number: usize) -> Call {
    let descriptor = MessageDescriptor { persistence: 1, ..MessageDescriptor::default() };
    Call::Put { handle, options, message: Box::new(Message { descriptor, data: number.to_string().into() }) }
}

fn get(handle: Handle, wait_ms: i32) -> Call {
    let (message_id, correlation_id, options) =
        (Id::default(), Id::default(), GetOptions::SYNCPOINT | GetOptions::WAIT);
    Call::Get { handle, options, wait_ms, message_id, correlation_id, sequence_number: None }
}

fn with_counter(disk: &FakeDisk) -> Result<Node, Violation> {
    let mut node = Node::open(disk, 0)?;
    node.administer(0, &format!("DEFINE QLOCAL({QUEUE})"));
    node.administer(0, "DEFINE CHANNEL(APP) CHLTYPE(SVRCONN)");
    let (mut socket, handle) = Socket::open(&mut node, 0)?;
    socket.call(&put(handle, PutOptions::NO_SYNCPOINT, FIRST_NUMBER))?;
    socket.end().map(|()| node)
}

/// The number in the queue's only message.
fn counter(node: &mut Node) -> Result<usize, Violation> {
    let mut probe = Probe::connect(node)?;
    let (messages, depth) = probe.browse(QUEUE)?;
    probe.disconnect()?;
    require(messages.len() == 1 && depth == 1, || format!("the queue has depth {depth}, and holds {messages:?}"))?;
    String::from_utf8_lossy(&messages[0].message.data).parse().map_err(broken)
}

/// Each unit of work takes a counter from a queue, and puts it back one higher. The first has no bytes for its put and
/// its commit, and each has one more than the last, until a commit is answered.
pub fn cut_at_each_byte(coverage: &mut Coverage) -> Result<(), Violation> {
    let (disk, mut number) = (FakeDisk::default(), FIRST_NUMBER);
    let mut node = with_counter(&disk)?;
    for bytes in 0.. {
        let (mut socket, handle) = Socket::open(&mut node, bytes as u64 + 1)?;
        socket.call(&get(handle, 0))?;
        socket.bytes_left = bytes;
        let (mut is_asked, mut is_answered) = (false, false);
        if socket.call(&put(handle, PutOptions::SYNCPOINT, number + 1))?.is_some() {
            is_answered = socket.call(&Call::Commit)?.is_some();
            is_asked = !socket.client.output().has_remaining();
        }
        socket.end()?;
        number += usize::from(is_asked);
        let found = counter(&mut node)?;
        require(found == number, || format!("a cut after {bytes} bytes leaves {found}, not {number}"))?;
        coverage.count(if is_asked { "commit reply lost" } else { "cut before the commit" });
        if is_answered {
            break;
        }
        node.reclaim()?;
    }
    let image = disk.image().after(Crash::DropUnsynced, &mut Rng::with_seed(0));
    let found = counter(&mut Node::open(&FakeDisk::new(image), 1)?)?;
    require(found == number, || format!("a power loss leaves {found}, not {number}"))
}

/// An application holds a message and waits for another, and its machine vanishes. Returns how long the message is held.
pub fn leave_half_open() -> Result<u64, Violation> {
    let mut node = with_counter(&FakeDisk::default())?;
    let (mut socket, handle) = Socket::open(&mut node, 1)?;
    socket.call(&get(handle, 0))?;
    socket.call(&get(handle, -1))?;
    let given_up_ms = (0..10).find_map(|_| {
        let now_ms = socket.server.poll_timeout_ms();
        socket.server.handle_timeout(now_ms).err().map(|_| now_ms)
    });
    socket.end()?;
    counter(&mut node)?;
    given_up_ms.ok_or_else(|| Violation::Behaviour("a silent client keeps its unit of work".to_owned()))
}

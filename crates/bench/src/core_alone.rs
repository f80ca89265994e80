//! The request and reply workload straight into the engine, on one thread, with no socket and no log.
#![allow(clippy::disallowed_methods, reason = "it owns a clock")]

use std::time::Instant;

use anyhow::{bail, ensure};
use clap::Parser;
use engine::Engine;
use mqi::call::{Answer, Call, Connect, Get, ObjectDescriptor, Open, Put, PutTarget, Reply, Request, Selection};
use mqi::descriptor::{message_type, persistence};
use mqi::{
    ConnectionId, GetOptions, Handle, Id, MatchOptions, Message, MessageDescriptor, ObjectName, OpenOptions,
    PutOptions, Text, Timestamp,
};
use qmgr::{AdminTicket, Config, Effects, Input, Now};

/// As in the server.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const REQUESTERS: u64 = 64;
const QUEUE_PAIRS: u64 = 10;
const BODY_BYTES: usize = 2048;
const WAIT_MS: i32 = 60_000;

/// Prints the calls that it made, and the seconds that they took
#[derive(Parser)]
struct Arguments {
    /// How many round trips each of the 64 requesters makes
    rounds: u64,
}

struct Core {
    engine: Engine,
    effects: Effects,
    now: Now,
    calls: u64,
}

struct Party {
    id: ConnectionId,
    input: Handle,
    output: Handle,
    input_name: ObjectName,
}

impl Core {
    fn call(&mut self, id: ConnectionId, call: Call) {
        self.calls += 1;
        self.engine.handle(self.now, Input::Request(id, Request::Call(call)), &mut self.effects);
    }

    /// The answer that came last.
    fn answer(&mut self) -> anyhow::Result<Answer> {
        match self.effects.replies.pop() {
            Some((_, Reply { reason: mqi::Reason::NONE, answer, .. })) => Ok(answer),
            other => bail!("a call ended in {other:?}: {:?}", self.effects.notes),
        }
    }

    fn administer(&mut self, command: &str) -> anyhow::Result<()> {
        self.engine.handle(self.now, Input::Admin(AdminTicket(0), admin::mqsc::parse(command)?), &mut self.effects);
        ensure!(matches!(self.effects.responses.pop(), Some((_, Ok(_)))), "{command} failed");
        Ok(())
    }

    fn open(&mut self, id: ConnectionId, name: ObjectName, options: OpenOptions) -> anyhow::Result<Handle> {
        self.call(id, Call::Open(Box::new(Open { object: ObjectDescriptor::queue(name), options })));
        let Answer::Opened(opened) = self.answer()? else { bail!("{name} did not open") };
        Ok(opened.handle)
    }

    fn join(&mut self, door: u64, input: &str, output: &str) -> anyhow::Result<Party> {
        let (id, input_name) = (ConnectionId { door, serial: 1 }, ObjectName::new(input));
        let connect = Connect { user: Text::new("bench"), is_vouched: true, ccsid: 1208, ..Connect::default() };
        self.call(id, Call::Connect(Box::new(connect)));
        self.answer()?;
        let input = self.open(id, input_name, OpenOptions::INPUT_SHARED)?;
        Ok(Party { id, input, output: self.open(id, ObjectName::new(output), OpenOptions::OUTPUT)?, input_name })
    }

    fn wait(&mut self, party: &Party, correlation_id: Id) {
        let selection = Selection { options: MatchOptions::CORREL_ID, correlation_id, ..Selection::default() };
        let (handle, options) = (party.input, GetOptions::WAIT | GetOptions::NO_SYNCPOINT);
        let get = Get { handle, options, wait_ms: WAIT_MS, selection, buffer_length: BODY_BYTES, ..Get::default() };
        self.call(party.id, Call::Get(vec![get]));
    }

    /// Returns the message as the waiting get received it, and who that was.
    fn put(&mut self, party: &Party, message: Message) -> anyhow::Result<(ConnectionId, Message)> {
        let (target, options) = (PutTarget::Handle(party.output), PutOptions::NEW_MSG_ID | PutOptions::NO_SYNCPOINT);
        self.call(party.id, Call::Put(Box::new(Put { target, options, message, ..Put::default() })));
        let getter = self.effects.replies.last().map(|(id, _)| *id);
        match (getter, self.answer()?, self.answer()?) {
            (Some(getter), Answer::Got(got), Answer::Put(_)) => Ok((getter, got.message)),
            other => bail!("a put ended in {other:?}"),
        }
    }
}

fn main() -> anyhow::Result<()> {
    let Arguments { rounds } = Arguments::parse();
    let now = Now { monotonic_ms: 0, wall: Timestamp(1_700_000_000_000) };
    let engine = Engine::in_memory(Config::new(ObjectName::new("QM1"), 1), now);
    let mut core = Core { engine, effects: Effects::default(), now, calls: 0 };
    core.administer("SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('bench') AUTHADD(CONNECT)")?;
    core.administer("SET AUTHREC PROFILE('**') OBJTYPE(QUEUE) PRINCIPAL('bench') AUTHADD(ALLMQI)")?;
    let (mut requesters, mut responders) = (Vec::new(), Vec::new());
    for number in 0..REQUESTERS {
        let [requests, replies] = ["REQUEST", "REPLY"].map(|stem| format!("{stem}.{}", number % QUEUE_PAIRS));
        core.administer(&format!("DEFINE QLOCAL({requests}) REPLACE"))?;
        core.administer(&format!("DEFINE QLOCAL({replies}) REPLACE"))?;
        responders.push(core.join(number, &requests, &replies)?);
        requesters.push(core.join(REQUESTERS + number, &replies, &requests)?);
    }
    responders.iter().for_each(|responder| core.wait(responder, Id::NONE));

    let descriptor = MessageDescriptor { persistence: persistence::NOT_PERSISTENT, ..MessageDescriptor::default() };
    let template = Message { descriptor, data: vec![0; BODY_BYTES].into() };
    let (began, calls_before) = (Instant::now(), core.calls);
    for _ in 0..rounds {
        core.now = Now { monotonic_ms: core.now.monotonic_ms + 1, wall: core.now.wall.plus_ms(1) };
        for requester in &requesters {
            let mut request = template.clone();
            request.descriptor.message_type = message_type::REQUEST;
            request.descriptor.reply_to_queue = requester.input_name;
            let (taker, request) = core.put(requester, request)?;
            let (responder, id) = (&responders[taker.door as usize], request.descriptor.message_id);
            core.wait(requester, id);
            let descriptor = MessageDescriptor { correlation_id: id, ..template.descriptor.clone() };
            let (taker, reply) = core.put(responder, Message { descriptor, data: request.data })?;
            ensure!(taker == requester.id && reply.data.len() == BODY_BYTES, "a reply went astray");
            core.wait(responder, Id::NONE);
        }
    }
    println!("{} {}", core.calls - calls_before, began.elapsed().as_secs_f64());
    Ok(())
}

//! Drives a connection and the core as the server's socket task does, with a log that syncs when it is told to.

use std::collections::BTreeMap;

use admin::mqsc::{self, Script};
use bytes::BytesMut;
use mqi::call::{ChannelStart, Request};
use mqi::{ChannelName, ConnectionId, Message, ObjectName, Timestamp};
use qmgr::{AdminTicket, BodyId, Change, Config, Effects, Input, Now, QueueManager, Record, Report};
use quaymaster_amqp::types::{Item, Value, code};
use quaymaster_amqp::{Clock, Connection};

const OBJECTS: &str = "
    DEFINE QLOCAL(A)
    DEFINE QLOCAL(DEAD)
    ALTER QMGR DEADQ(DEAD)
    DEFINE CHANNEL(AMQP) CHLTYPE(AMQP) MAXMSGL(100000)";
const ID: ConnectionId = ConnectionId { door: 1, serial: 0 };

pub struct Rig {
    pub connection: Connection,
    /// Whether the log syncs by itself.
    pub syncs: bool,
    pub now_ms: u64,
    core: QueueManager,
    effects: Effects,
    groups: u64,
    bodies: BTreeMap<BodyId, Message>,
    input: BytesMut,
}

fn now(ms: u64) -> Now {
    Now { monotonic_ms: ms, wall: Timestamp(1_750_000_000_000 + ms) }
}

/// Like `disposition 0-2 accepted`.
fn describe(performative: &Item) -> String {
    const NAMES: [&str; 9] = ["open", "begin", "attach", "flow", "transfer", "disposition", "detach", "end", "close"];
    let fields: [_; 9] = performative.fields().unwrap();
    let number = |at: usize| fields[at].uint().unwrap().unwrap_or_default();
    let error = |error: &Item| error.fields::<1>().unwrap()[0].text().unwrap().unwrap_or_default().to_owned();
    let detail = match performative.descriptor {
        None => return "heartbeat".to_owned(),
        Some(code::SASL_OUTCOME) => return format!("sasl-outcome {}", number(0)),
        Some(code::SASL_MECHANISMS..) => return "sasl".to_owned(),
        Some(code::TRANSFER) => format!("{}{}", number(1), if fields[5].boolean().unwrap() { " more" } else { "" }),
        Some(code::FLOW) if fields[8].value == Value::Boolean(true) => format!("drained at {}", number(5)),
        Some(code::DISPOSITION) => {
            let is_wrapped = fields[4].descriptor == Some(code::TRANSACTIONAL_STATE);
            let state = if is_wrapped { fields[4].fields::<2>().unwrap()[1] } else { fields[4] };
            let state = match state.descriptor.unwrap() {
                code::REJECTED => format!("rejected {}", error(&state.fields::<1>().unwrap()[0])),
                code::ACCEPTED => "accepted".to_owned(),
                code::DECLARED => "declared".to_owned(),
                _ => "returned".to_owned(),
            };
            format!("{}-{} {state}", number(1), number(2))
        }
        Some(code::DETACH) => error(&fields[2]),
        Some(code::CLOSE) => error(&fields[0]),
        Some(_) => String::new(),
    };
    format!("{} {detail}", NAMES[(performative.descriptor.unwrap() - code::OPEN) as usize]).trim_end().to_owned()
}

impl Rig {
    pub fn new() -> Rig {
        Rig::with(|_| {})
    }

    pub fn with(adjust: impl FnOnce(&mut Config)) -> Rig {
        let mut config = Config { users: qmgr::Users::strangers(), ..Config::new(ObjectName::new("QM1"), 1) };
        adjust(&mut config);
        let (mut effects, name) = (Effects::default(), ChannelName::new("AMQP"));
        let core = QueueManager::restart(config, now(0), 0, std::iter::empty(), &mut effects).unwrap();
        let connection = Connection::new(ChannelStart { name, address: "peer".into(), tls: None }, Clock::default());
        let (bodies, input) = Default::default();
        let mut rig = Rig { connection, syncs: true, now_ms: 0, core, effects, groups: 0, bodies, input };
        rig.administer(OBJECTS);
        rig.run(Input::Host(Report::PortGiven(name, "here".to_owned())));
        rig
    }

    fn run(&mut self, input: Input) {
        self.core.handle(now(self.now_ms), input, &mut self.effects);
        for change in self.effects.changes.drain(..) {
            match change {
                Change::EndGroup => self.groups += 1,
                Change::Write(Record::Body(id, message)) => _ = self.bodies.insert(id, Message::clone(&message)),
                _ => {}
            }
        }
    }

    pub fn administer(&mut self, script: &str) -> String {
        for statement in Script::statements(script) {
            self.run(Input::Admin(AdminTicket(0), mqsc::parse(&statement.text).unwrap()));
        }
        self.run(Input::Timer);
        self.run(Input::Durable(self.groups));
        let responses = self.effects.responses.drain(..).map(|(_, response)| Ok(response.unwrap()));
        responses.map(|response| mqsc::print_response(&response)).collect()
    }

    /// The messages on a queue, once no unit of work holds any of them.
    pub fn depth(&mut self, queue: &str) -> usize {
        let status = self.administer(&format!("DISPLAY QSTATUS({queue}) CURDEPTH UNCOM"));
        assert!(status.contains("UNCOM(NO)"), "{status}");
        status.split("CURDEPTH(").nth(1).unwrap().split(')').next().unwrap().parse().unwrap()
    }

    /// Returns what the server has said since the last call, which must be whole and well-formed frames.
    pub fn send(&mut self, bytes: &[u8]) -> Vec<String> {
        self.input.extend_from_slice(bytes);
        self.connection.set_clock(Clock { monotonic_ms: self.now_ms, wall: now(self.now_ms).wall });
        let mut output = Vec::new();
        loop {
            self.connection.handle_input(&mut self.input);
            let wanted_input = self.connection.wants_input();
            for request in self.connection.poll_requests().collect::<Vec<_>>() {
                self.run(Input::Request(ID, request));
            }
            while let Some(body) = self.effects.reads.pop() {
                self.run(Input::BodyRead(body, Ok(Box::new(self.bodies[&body].clone()))));
            }
            if self.syncs {
                self.run(Input::Durable(self.groups));
            }
            let is_quiet = self.effects.replies.is_empty() && wanted_input == self.connection.wants_input();
            self.effects.replies.drain(..).for_each(|(_, reply)| self.connection.handle_reply(reply));
            if is_quiet {
                let before = output.len();
                output.extend_from_slice(self.connection.output());
                if output.len() == before || !self.connection.handle_sent(output.len() - before) {
                    return Rig::frames_in(&output);
                }
            }
        }
    }

    fn frames_in(mut output: &[u8]) -> Vec<String> {
        let mut frames = Vec::new();
        while let Some(start) = output.first_chunk::<4>() {
            let length = if start == b"AMQP" { 8 } else { u32::from_be_bytes(*start) as usize };
            let mut body = &output.split_off(..length).unwrap()[8..];
            frames.push(match () {
                () if start == b"AMQP" => "header".to_owned(),
                () if body.is_empty() => describe(&Item::NULL),
                () => describe(&Item::read(&mut body).unwrap()),
            });
        }
        frames
    }

    pub fn sync(&mut self) -> Vec<String> {
        self.run(Input::Durable(self.groups));
        self.send(&[])
    }

    pub fn wait_until(&mut self, ms: u64) -> Vec<String> {
        self.now_ms = ms;
        self.run(Input::Timer);
        let mut frames = self.send(&[]);
        self.connection.handle_timeout();
        frames.extend(self.send(&[]));
        frames
    }

    /// The socket closes.
    pub fn lose(&mut self) {
        for request in self.connection.abandon().chain([Request::Lost]).collect::<Vec<_>>() {
            self.run(Input::Request(ID, request));
        }
    }
}

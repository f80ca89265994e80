//! The core with a virtual clock and a fake log, which writes nothing until the core asks for a flush.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use model::Response;
use mqi::call::Reply;
use mqi::{ConnectionId, Message, ObjectName, Timestamp};
use quaymaster_qmgr::{
    Account, BodyId, Change, Config, Effects, Finding, Input, Key, Note, Now, Order, Question, QueueManager, Record,
    Rejection, Stored, Users,
};

/// 2025-09-07 16:46:04.420 UTC.
const START: Now = Now { monotonic_ms: 1000, wall: Timestamp(1_757_263_564_420) };
/// More timer inputs than this at one instant mean that the core is spinning.
const MAX_STEPS: usize = 100_000;

/// In the order that a restart takes them.
fn order(key: Key) -> (u8, u64) {
    match key {
        Key::IdCeiling => (0, 0),
        Key::Object(id) => (1, id.0),
        Key::Branch(serial) | Key::Channel(serial) => (2, serial),
        Key::Resolved(serial) => (3, serial),
        Key::Message(serial) => (4, serial),
        Key::Body(id) => (5, id.0),
    }
}

#[derive(Default)]
struct Log {
    live: BTreeMap<(u8, u64), Record>,
    spilled: BTreeMap<BodyId, Arc<Message>>,
    index: u64,
}

impl Log {
    fn write(&mut self, changes: &mut Vec<Change>) {
        assert!(matches!(changes.last(), None | Some(Change::EndGroup)), "the core left a group open");
        for change in changes.drain(..) {
            match change {
                Change::Write(record) => drop(self.live.insert(order(record.key()), record)),
                Change::Erase(key) => drop(self.live.remove(&order(key))),
                Change::Spill(id, message) => assert!(self.spilled.insert(id, message).is_none()),
                Change::Unspill(id) => assert!(self.spilled.remove(&id).is_some()),
                Change::EndGroup => self.index += 1,
            }
        }
    }

    fn start(&mut self, config: Config, now: Now) -> QueueManager {
        self.spilled.clear();
        let stored = self.live.values().map(|record| match record {
            Record::Body(id, _) => Stored::Body(*id),
            record => Stored::Record(record.clone()),
        });
        let mut effects = Effects::default();
        let mut core = QueueManager::restart(config, now, self.index, stored, &mut effects).unwrap();
        self.write(&mut effects.changes);
        core.handle(now, Input::Durable(self.index), &mut effects);
        core
    }

    fn read(&self, id: BodyId) -> Result<Box<Message>, String> {
        match self.live.get(&order(Key::Body(id))) {
            Some(Record::Body(_, message)) => Ok(Box::new(Message::clone(message))),
            _ => Ok(Box::new(Message::clone(self.spilled.get(&id).ok_or("the log has no such body")?))),
        }
    }
}

/// What is wrong with the disk.
#[derive(Default)]
pub struct Faults {
    pub holds_writes: bool,
    pub holds_reads: bool,
    pub fails_reads: bool,
    pub holds_answers: bool,
}

pub struct Node {
    core: QueueManager,
    log: Log,
    /// Its changes are those that a crash would lose.
    effects: Effects,
    pub config: Config,
    pub now: Now,
    pub faults: Faults,
}

impl Node {
    pub fn new(cache_bytes: usize) -> Node {
        let plain = Config::new(ObjectName::new("QM1"), 1);
        let config = Config { cache_bytes, volatile_bytes: cache_bytes, users: Users::strangers(), ..plain };
        let mut log = Log::default();
        let core = log.start(config.clone(), START);
        Node { core, log, effects: Effects::default(), config, now: START, faults: Faults::default() }
    }

    /// Kills the core, and starts another from what is durable.
    pub fn restart(&mut self) {
        (self.effects, self.faults) = Default::default();
        self.core = self.log.start(self.config.clone(), self.now);
        self.settle();
    }

    pub fn input(&mut self, input: Input) {
        self.core.handle(self.now, input, &mut self.effects);
        self.settle();
    }

    /// Does everything that needs no time to pass.
    pub fn settle(&mut self) {
        for _ in 0..MAX_STEPS {
            let input = if self.effects.flush && !self.faults.holds_writes {
                self.effects.flush = false;
                self.log.write(&mut self.effects.changes);
                Input::Durable(self.log.index)
            } else if !self.effects.reads.is_empty() && !self.faults.holds_reads {
                let id = self.effects.reads.remove(0);
                Input::BodyRead(
                    id,
                    if self.faults.fails_reads { Err("bad checksum".into()) } else { self.log.read(id) },
                )
            } else if let Some(answer) = self.answer_question() {
                answer
            } else if self.core.next_deadline_ms().is_some_and(|deadline| deadline <= self.now.monotonic_ms) {
                Input::Timer
            } else {
                return;
            };
            self.core.handle(self.now, input, &mut self.effects);
        }
        panic!("the core never comes to rest");
    }

    /// Every user's password is `right`, and the host at an address is named after its last part.
    fn answer_question(&mut self) -> Option<Input> {
        let orders = &mut self.effects.orders;
        let at = orders.iter().position(|order| matches!(order, Order::Ask(..)) && !self.faults.holds_answers)?;
        let Order::Ask(id, question) = orders.remove(at) else { unreachable!() };
        let finding = match *question {
            Question::HostName(address) => {
                Finding::HostName(Ok(address.to_string().rsplit_once('.').map(|(_, last)| format!("h{last}.example"))))
            }
            Question::Login(login) => {
                let is_right =
                    login.password.expose() == b"right" && self.config.users.accounts.contains_key(&login.user);
                Finding::Login(if is_right { Ok(None) } else { Err(Rejection::Wrong("the password is wrong".into())) })
            }
            Question::Entry(..) => panic!("scenarios have no directory"),
        };
        Some(Input::Finding(id, Box::new(finding)))
    }

    /// `accounts` are words such as `alice=payments,operations`. Those that start with `-` have no password.
    pub fn add_users(&mut self, accounts: &str) {
        for (name, groups) in accounts.split_whitespace().map(|word| word.split_once('=').expect("NAME=GROUPS")) {
            let account = Account { groups: crate::line::list(groups), has_password: !name.starts_with('-') };
            self.config.users.accounts.insert(name.trim_start_matches('-').to_owned(), account);
        }
        self.input(Input::Users(self.config.users.clone()));
    }

    pub fn spilled(&self) -> usize {
        self.log.spilled.len()
    }

    /// Checks the last thing that was logged.
    pub fn check_logged(&self, text: &str) {
        let line = match self.effects.notes.last().expect("a note") {
            Note::Refused { application, refusal, .. } => format!("{} {refusal}", application.as_deref().unwrap_or("")),
            Note::Denied(line) | Note::News(line) | Note::Warning(line) => line.clone(),
        };
        assert!(line.contains(text), "{line}");
    }

    /// The MQSC that the last refusal suggested.
    pub fn remedy(&self) -> String {
        let why = match self.effects.notes.last() {
            Some(Note::Refused { refusal, .. }) => &refusal.why,
            Some(Note::Denied(line)) => line,
            _ => panic!("nothing was refused"),
        };
        why.rsplit_once("to allow it: ").expect("a remedy").1.to_owned()
    }

    /// Writes the changes that nothing is waiting for, too.
    pub fn flush(&mut self) {
        self.effects.flush = true;
        self.settle();
    }

    /// The core gets a timer input only when it has asked for one.
    pub fn sleep(&mut self, ms: u64) {
        let end = self.now.monotonic_ms + ms;
        while self.now.monotonic_ms < end {
            let next = self.core.next_deadline_ms().map_or(end, |deadline| deadline.min(end));
            self.now = Now { monotonic_ms: next, wall: self.now.wall.plus_ms(next - self.now.monotonic_ms) };
            self.settle();
        }
    }

    pub fn take_reply(&mut self, id: ConnectionId) -> Option<Reply> {
        let replies = &mut self.effects.replies;
        replies.iter().position(|(to, _)| *to == id).map(|index| replies.remove(index).1)
    }

    pub fn take_response(&mut self) -> Option<Response> {
        self.effects.responses.pop().map(|(_, response)| response)
    }

    /// Call it once no unit of work is open, apart from prepared ones.
    pub fn check_nothing_is_left_over(&mut self) {
        self.faults = Faults::default();
        self.flush();
        assert!(self.effects.replies.is_empty(), "replies that no call asked for: {:?}", self.effects.replies);
        let (mut stored, mut named) = (BTreeSet::new(), BTreeSet::new());
        for record in self.log.live.values() {
            match record {
                Record::Body(id, _) => stored.extend([*id]),
                Record::Message(queue, entry) => {
                    assert!(self.log.live.contains_key(&order(Key::Object(*queue))), "a message outlived its queue");
                    named.insert(entry.body);
                }
                Record::Branch(_, branch) => named.extend(branch.puts.iter().map(|(_, entry)| entry.body)),
                _ => {}
            }
        }
        assert_eq!(stored, named, "the bodies in the log are not those that its messages name");
    }
}

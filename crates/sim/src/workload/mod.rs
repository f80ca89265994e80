//! Applications and an administrator, who act at random and enter what they are told in the ledger.

mod actions;
mod answers;

use std::collections::BTreeMap;

use fastrand::Rng;
use mqi::call::{Call, Request};
use mqi::xa::{Code, Listed, Xid};
use mqi::{ConnectionId, GetOptions, Handle, ObjectName, Timestamp};
use qmgr::Input;

use self::actions::Turn;
use crate::ledger::{Ledger, Ticket};
use crate::message::Sent;
use crate::node::Node;
use crate::state::{Change, Work};

/// In order of name.
pub(crate) const QUEUES: [ObjectName; 3] = [ObjectName::new("A"), ObjectName::new("B"), ObjectName::new("C")];
const SUBSCRIBED: [ObjectName; 2] = [QUEUES[1], QUEUES[2]];
const CLIENTS: usize = 4;

/// What a client has open, as far as it has been told.
#[derive(Debug, Default)]
struct Client {
    handles: BTreeMap<ObjectName, Handle>,
    /// The message that each handle last browsed.
    cursors: BTreeMap<ObjectName, Sent>,
    work: Work,
    branch: Branch,
    listed: Vec<Listed>,
    /// How many more puts it makes under syncpoint before it does anything else.
    puts_owed: usize,
}

#[derive(Debug, Default)]
enum Branch {
    #[default]
    None,
    Active(Xid),
    Ended(Xid),
}

enum Step {
    Call(Call, Expect),
    Mqsc(String, Change),
    LoseConnection,
}

/// What a call's success means.
enum Expect {
    Nothing,
    Change(Change),
    Handle(ObjectName),
    Put {
        copies: Vec<Sent>,
        syncpoint: bool,
    },
    Get(Search),
    Backout(Work),
    Branches,
    /// Of an XA call that changes nothing.
    Code(Code),
}

/// A get or a browse.
#[derive(Clone, Copy)]
struct Search {
    queue: ObjectName,
    options: GetOptions,
    cursor: Option<Sent>,
    /// The first message that it was sure to find when it began.
    certain: Option<Sent>,
    /// The least that the clock has shown since then.
    earliest: Timestamp,
}

impl Search {
    fn is_browse(&self) -> bool {
        self.options.intersects(GetOptions::BROWSE_FIRST | GetOptions::BROWSE_NEXT)
    }
}

impl Expect {
    /// What a crash may show before the reply has come.
    fn change(&self) -> Option<Change> {
        match self {
            Expect::Change(change) => Some(change.clone()),
            Expect::Put { copies, syncpoint: false } => {
                Some(Change::Commit(Work { puts: copies.clone(), ..Work::default() }))
            }
            Expect::Get(search) if search.options.contains(GetOptions::NO_SYNCPOINT) => {
                Some(Change::TakeOne(search.queue))
            }
            _ => None,
        }
    }
}

struct Pending {
    action: &'static str,
    ticket: Ticket,
    expect: Expect,
}

pub(crate) struct Workload {
    pub ledger: Ledger,
    rng: Rng,
    last_ticket: Ticket,
    clients: BTreeMap<ConnectionId, Client>,
    /// A lost connection's call stays here, since its reply tells when its outcome is certain.
    calls: BTreeMap<ConnectionId, Pending>,
    commands: BTreeMap<Ticket, Pending>,
}

impl Workload {
    pub fn new(rng: Rng) -> Workload {
        let (ledger, clients, calls, commands) = Default::default();
        Workload { ledger, rng, last_ticket: 0, clients, calls, commands }
    }

    /// Begins with a queue manager that has just started.
    pub fn start(&mut self, node: &mut Node) {
        (self.clients, self.calls, self.commands) = Default::default();
        (0..CLIENTS).for_each(|_| self.connect(node));
        for queue in QUEUES.into_iter().filter(|queue| !self.ledger.acknowledged.has_queue(*queue)).collect::<Vec<_>>()
        {
            let (mqsc, change) = actions::definition(queue, self.last_ticket);
            self.command(node, "define", &mqsc, Expect::Change(change));
        }
        self.command(node, "subscribe", "ALTER TOPIC(SYSTEM.BASE.TOPIC) PUBMSGID(KEEP)", Expect::Nothing);
        for queue in SUBSCRIBED {
            self.command(
                node,
                "subscribe",
                &format!("DEFINE SUB({queue}) TOPICSTR('#') DEST({queue}) PSPROP(NONE) REPLACE"),
                Expect::Nothing,
            );
        }
    }

    fn begin(&mut self, action: &'static str, expect: Expect) -> Pending {
        self.last_ticket += 1;
        self.ledger.unanswered.extend(expect.change().map(|change| (self.last_ticket, change)));
        Pending { action, ticket: self.last_ticket, expect }
    }

    fn connect(&mut self, node: &mut Node) {
        let id = ConnectionId { door: self.last_ticket, serial: 1 };
        self.clients.insert(id, Client::default());
        self.call(node, id, "connect", Call::Connect(Box::default()), Expect::Nothing);
    }

    fn call(&mut self, node: &mut Node, id: ConnectionId, action: &'static str, call: Call, expect: Expect) {
        if let Expect::Put { copies, .. } = &expect
            && let Some(tenths) = copies[0].lifetime()
        {
            self.ledger.record_expiry(copies[0], node.now.wall.plus_ms(100 * tenths));
        }
        let pending = self.begin(action, expect);
        self.calls.insert(id, pending);
        node.input(Input::Request(id, Request::Call(call)));
    }

    fn command(&mut self, node: &mut Node, action: &'static str, mqsc: &str, expect: Expect) {
        let pending = self.begin(action, expect);
        node.administer(pending.ticket, mqsc);
        self.commands.insert(pending.ticket, pending);
    }

    /// One client does one thing, if it is free to.
    pub fn act(&mut self, node: &mut Node) {
        let id = *self.clients.keys().nth(self.rng.usize(..CLIENTS)).expect("there are that many clients");
        if self.calls.contains_key(&id) {
            match self.rng.u32(..100) {
                0 => self.lose(node, id),
                1..4 => node.input(Input::Request(id, Request::CancelWait)),
                _ => {}
            }
            return;
        }
        let client = self.clients.get_mut(&id).expect("the client exists");
        let (number, wall) = (self.last_ticket + 1, node.now.wall);
        let mut turn = Turn { client, ledger: &self.ledger, rng: &mut self.rng, number, wall };
        let (action, step) = turn.choose();
        match step {
            Step::Call(call, expect) => self.call(node, id, action, call, expect),
            Step::Mqsc(mqsc, change) => self.command(node, action, &mqsc, Expect::Change(change)),
            Step::LoseConnection => self.lose(node, id),
        }
    }

    /// Has one client make a long unit of work.
    pub fn owe_puts(&mut self, count: usize) {
        self.clients.values_mut().take(1).for_each(|client| client.puts_owed = count);
    }

    fn lose(&mut self, node: &mut Node, id: ConnectionId) {
        self.clients.remove(&id);
        node.input(Input::Request(id, Request::Lost));
        self.connect(node);
    }

    pub fn see_clock(&mut self, wall: Timestamp) {
        self.ledger.see_clock(wall);
        for pending in self.calls.values_mut() {
            if let Expect::Get(search) = &mut pending.expect {
                search.earliest = search.earliest.min(wall);
            }
        }
    }

    /// The calls and commands that have had no answer.
    pub fn unanswered(&self) -> Vec<&'static str> {
        self.calls.values().chain(self.commands.values()).map(|pending| pending.action).collect()
    }
}

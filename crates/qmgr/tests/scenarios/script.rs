//! Runs the lines of one case.

use std::collections::{BTreeMap, BTreeSet};

use admin::mqsc;
use mqi::call::{Answer, Request};
use mqi::{ConnectionId, Handle};
use quaymaster_qmgr::{AdminTicket, Input};

use crate::calls;
use crate::facts::Facts;
use crate::line::{Arguments, Names, parse, words};
use crate::node::Node;

/// The name under which a held MQSC command's response is claimed.
const CONSOLE: &str = "mqsc";

pub struct Script {
    node: Node,
    names: Names,
    connections: BTreeMap<String, ConnectionId>,
    last_serial: u32,
    /// The connections whose call has no checked reply yet.
    pending: BTreeSet<String>,
    /// The name for the handle that a connection's call will make.
    opening: BTreeMap<String, String>,
}

impl Script {
    pub fn new(cache_bytes: usize) -> Script {
        let (names, connections, pending, opening) = Default::default();
        Script { node: Node::new(cache_bytes), names, connections, last_serial: 0, pending, opening }
    }

    pub fn run(&mut self, line: &str) {
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        if first == "repeat" {
            let (count, line) = rest.split_once(' ').expect("a count and a line");
            return (1..=parse(count)).for_each(|turn: u32| self.run(&line.replace("{n}", &turn.to_string())));
        }
        if first == "lacking" {
            let (lack, line) = rest[1..].split_once("\" ").expect("a text in quotes and a line");
            let call = line.split_once("->").map_or(line, |(call, _)| call);
            let is_command = call.split(' ').nth(1).is_some_and(|verb| verb.starts_with(char::is_uppercase));
            self.run(&format!("{call} -> {}", if is_command { "AMQ8135E" } else { "2035" }));
            self.node.check_logged(&format!(" lacks {lack}; "));
            self.run("remedy");
            return self.run(line);
        }
        let (name, line) = first.strip_suffix(':').map_or(("a", line), |name| (name, rest));
        let (action, expected) = line.split_once("->").unwrap_or((line, ""));
        let (action, expected) = (action.trim(), expected.trim());
        let (verb, arguments) = action.split_once(' ').unwrap_or((action, ""));
        if verb.starts_with(char::is_uppercase) {
            let (ticket, command) = (AdminTicket(0), mqsc::parse(action).unwrap());
            let input = if first.ends_with(':') {
                if !self.connections.contains_key(name) {
                    self.run(&format!("{name}: connect"));
                }
                Input::AdminFor { ticket, connection: self.connections[name], number: 38, command: Box::new(command) }
            } else {
                Input::Admin(ticket, command)
            };
            assert!(self.pending.insert(CONSOLE.to_owned()), "an earlier command has no response yet");
            self.node.input(input);
            self.check_response(expected);
        } else if name == CONSOLE && action.is_empty() {
            self.check_response(expected);
        } else if self.event(name, verb, arguments) {
            assert!(expected.is_empty(), "{verb} has no outcome");
        } else {
            if !action.is_empty() {
                self.call(name, verb, arguments);
            }
            self.check_reply(name, expected);
        }
    }

    /// Carries out a line that is not a call. Returns false if it is not one of these.
    fn event(&mut self, name: &str, verb: &str, argument: &str) -> bool {
        let node = &mut self.node;
        match (verb, argument) {
            ("sleep", ms) => node.sleep(parse(ms)),
            ("clock", ms) => node.now.wall.0 = node.now.wall.0.saturating_add_signed(parse(ms)),
            ("hold" | "release", "writes") => node.faults.holds_writes = verb == "hold",
            ("hold" | "release", "reads") => node.faults.holds_reads = verb == "hold",
            ("hold" | "release", "answers") => node.faults.holds_answers = verb == "hold",
            ("users", accounts) => node.add_users(accounts),
            ("secure", "") => {
                node.config.users.trusts_strangers = false;
                node.add_users("");
            }
            ("logged", text) => node.check_logged(text),
            ("remedy", "") => {
                node.remedy().split("; ").for_each(|command| self.run(command));
                return true;
            }
            ("damage" | "repair", "") => node.faults.fails_reads = verb == "damage",
            ("room", bytes) => node.input(Input::Room(bytes.parse().expect("a number of bytes"))),
            ("spilled", count) => {
                node.flush();
                assert_eq!(node.spilled().to_string(), count);
            }
            ("flush", "") => node.flush(),
            ("quiesce", "") => node.input(Input::Quiesce),
            ("cancel", "") => node.input(Input::Request(self.connections[name], Request::CancelWait)),
            ("lose", "") => {
                let id = self.connections.remove(name).expect("a connection");
                assert!(node.take_reply(id).is_none(), "{name} had a reply");
                self.pending.remove(name);
                node.input(Input::Request(id, Request::Lost));
            }
            ("restart", limits) => {
                for (name, id) in std::mem::take(&mut self.connections) {
                    assert!(node.take_reply(id).is_none(), "{name} had a reply");
                }
                let (mut limits, config) = (Arguments::new(limits, &self.names), &mut node.config);
                config.cache_bytes = limits.number("cache").unwrap_or(config.cache_bytes);
                config.volatile_bytes = limits.number("memory").unwrap_or(config.volatile_bytes);
                config.index_bytes = limits.number("index").unwrap_or(config.index_bytes);
                config.max_connections = limits.number("connections").unwrap_or(config.max_connections);
                limits.finish();
                self.pending.clear();
                node.restart();
            }
            _ => return false,
        }
        node.settle();
        true
    }

    fn call(&mut self, name: &str, verb: &str, arguments: &str) {
        if !self.connections.contains_key(name) {
            self.last_serial += 1;
            self.connections.insert(name.to_owned(), ConnectionId { door: 1, serial: self.last_serial });
            if verb != "connect" {
                self.run(&format!("{name}: connect"));
            }
        }
        assert!(self.pending.insert(name.to_owned()), "the last call of {name} has no checked reply yet");
        let mut arguments = Arguments::new(arguments, &self.names);
        let (call, new_handle) = calls::build(name, verb, &mut arguments);
        arguments.finish();
        self.opening.extend(new_handle.map(|handle| (name.to_owned(), handle)));
        self.node.input(Input::Request(self.connections[name], Request::Call(call)));
    }

    fn check_reply(&mut self, name: &str, expected: &str) {
        assert!(self.pending.contains(name), "{name} has no call in progress");
        let Some(reply) = self.node.take_reply(self.connections[name]) else {
            return assert_eq!(expected, "pending", "there is no reply");
        };
        self.pending.remove(name);
        let facts = Facts::of(&reply);
        assert_ne!(expected, "pending", "there is a reply: {facts:?}");
        facts.check(expected, &mut self.names);
        let handle = match &reply.answer {
            Answer::Opened(opened) => opened.handle,
            Answer::List { handle, .. } => *handle,
            Answer::Subscribed(subscribed) => {
                self.names.handles.insert(format!("{}.sub", self.opening[name]), subscribed.subscription);
                subscribed.destination
            }
            _ => Handle::UNUSABLE,
        };
        self.names.handles.extend(self.opening.remove(name).map(|handle_name| (handle_name, handle)));
    }

    /// Each expected word must be printed. A failure must be expected, by its message number.
    fn check_response(&mut self, expected: &str) {
        let Some(response) = self.node.take_response() else {
            return assert_eq!(expected, "pending", "there is no response");
        };
        self.pending.remove(CONSOLE);
        let printed = mqsc::print_response(&response);
        let shows = |word: &str| printed.split([' ', '\n', ':']).any(|other| other == word);
        let has = |word: &String| word.strip_prefix('!').map_or_else(|| shows(word), |absent| !shows(absent));
        assert!(words(expected).iter().all(has) && (response.is_ok() || expected.starts_with("AMQ")), "{printed}");
    }

    pub fn finish(mut self) {
        assert!(self.pending.is_empty(), "calls with no checked reply: {:?}", self.pending);
        while let Some((_, id)) = self.connections.pop_first() {
            self.node.input(Input::Request(id, Request::Lost));
        }
        self.node.check_nothing_is_left_over();
    }
}

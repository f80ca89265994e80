//! Queue managers and the channels between them, on fake disks, fake sockets and a clock that jumps.
//!
//! The engines and the agents are the real ones. A seed chooses the order of every small step.

mod chain;
mod socket;
mod user;

use std::collections::VecDeque;

use bytes::BytesMut;
use fastrand::Rng;
use mqi::agent::{FaultKind, Outcome, Step};
use mqi::call::{Answer, Call, ChannelStart, Reply, Request};
use mqi::{ConnectionId, ObjectName};
use qmgr::{Dial, Input, Note, Order, Report};
use wire::agent::Agent;

pub use self::chain::{Chain, Fault, Schedule};
use self::socket::{End, Pipe, Socket};
use crate::node::Node;
use crate::{Crash, FakeDisk, Image, Sabotage, Violation};

/// The moments around a batch's confirmation, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moment {
    /// The sender has prepared the batch, and its log has yet to sync.
    Preparing,
    /// The request to confirm is on its way.
    Asking,
    /// The receiver has committed, and its log has yet to sync.
    Committing,
    /// The confirmation is on its way.
    Confirming,
    /// The sender has committed, and its log has yet to sync.
    Settling,
}

impl Moment {
    pub const ALL: [Moment; 5] =
        [Moment::Preparing, Moment::Asking, Moment::Committing, Moment::Confirming, Moment::Settling];
}

/// What one socket carried: each write, and whether the caller made it.
pub type Recording = Vec<(bool, Vec<u8>)>;

struct Host {
    name: &'static str,
    disk: FakeDisk,
    node: Node,
    /// The network's time when this life began.
    born_ms: u64,
    replies: VecDeque<(ConnectionId, Reply)>,
    log: String,
}

/// A CONNAME is the name of a queue manager.
pub struct Network {
    hosts: Vec<Host>,
    sockets: Vec<Socket>,
    rng: Rng,
    now_ms: u64,
    /// Numbers doors and tickets.
    last_number: u64,
    /// The moment that the last step reached, and its socket's number.
    reached: Option<(Moment, usize)>,
    sabotage: Option<Sabotage>,
    pub recordings: Vec<Recording>,
}

impl Network {
    pub fn new(names: &[&'static str], seed: u64) -> Result<Network, Violation> {
        Network::restore(names.iter().map(|name| (*name, Image::default())), seed)
    }

    fn restore(images: impl Iterator<Item = (&'static str, Image)>, seed: u64) -> Result<Network, Violation> {
        let mut network = Network {
            hosts: Vec::new(),
            sockets: Vec::new(),
            rng: Rng::with_seed(seed),
            now_ms: 0,
            last_number: 0,
            reached: None,
            sabotage: None,
            recordings: Vec::new(),
        };
        for (name, image) in images {
            let host = network.boot(name, image, String::new())?;
            network.hosts.push(host);
        }
        Ok(network)
    }

    fn boot(&mut self, name: &'static str, image: Image, log: String) -> Result<Host, Violation> {
        let disk = FakeDisk::new(image);
        disk.sabotage(self.sabotage);
        let mut node = Node::open_as(&disk, self.rng.u64(..), ObjectName::new(name))?;
        node.keeps_notes = true;
        node.input(Input::Host(Report::Serving));
        Ok(Host { name, disk, node, born_ms: self.now_ms, replies: VecDeque::new(), log })
    }

    fn index(&self, name: &str) -> usize {
        self.hosts.iter().position(|host| host.name == name).expect("the network has the queue manager")
    }

    fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    fn clock(&self, host: usize) -> u64 {
        self.now_ms - self.hosts[host].born_ms
    }

    /// Kills a queue manager, perhaps in the middle of a write, and starts it again.
    pub fn kill(&mut self, name: &str, crash: Crash) -> Result<(), Violation> {
        let index = self.index(name);
        let host = &mut self.hosts[index];
        let mut images = vec![host.disk.image()];
        if self.rng.bool() {
            let (written, points) = host.disk.record(|| host.node.step_writer().and_then(|_| host.node.step_writer()));
            written?;
            images.extend(points.into_iter().map(|(_, image)| image));
        }
        let image = images.swap_remove(self.rng.usize(..images.len())).after(crash, &mut self.rng);
        self.replace(index, image, matches!(crash, Crash::Process | Crash::FailedSync))
    }

    /// Deletes a queue manager, and makes an empty one with its name.
    pub fn make_again(&mut self, name: &str) -> Result<(), Violation> {
        self.replace(self.index(name), Image::default(), true)
    }

    /// After a power loss the partners hear nothing, until their heartbeats find that out.
    fn replace(&mut self, index: usize, image: Image, closes_sockets: bool) -> Result<(), Violation> {
        for socket in &mut self.sockets {
            for side in (0..2).filter(|side| socket.hosts[*side] == index) {
                socket.ends[side] = None;
                socket.pipes[side].is_closed |= closes_sockets;
            }
        }
        let log = std::mem::take(&mut self.hosts[index].log);
        self.hosts[index] = self.boot(self.hosts[index].name, image, log)?;
        Ok(())
    }

    /// Resets every socket.
    pub fn cut(&mut self) {
        self.sockets.iter_mut().for_each(Socket::reset);
    }

    /// Nothing more arrives on any of the present sockets, and nobody is told.
    pub fn silence(&mut self) {
        self.sockets.iter_mut().flat_map(|socket| &mut socket.pipes).for_each(|pipe| pipe.held_until_ms = u64::MAX);
    }

    /// Waits for a socket, and makes these all the bytes that its caller sends, or that its other end does.
    pub fn forge(&mut self, is_from_caller: bool, bytes: &[u8]) -> Result<(), Violation> {
        while self.sockets.is_empty() && self.step()? {}
        if let Some(socket) = self.sockets.last_mut() {
            let side = usize::from(!is_from_caller);
            socket.pipes[side] = Pipe { bytes: bytes.into(), is_closed: true, held_until_ms: 0 };
            socket.pipes[1 - side].held_until_ms = u64::MAX;
        }
        Ok(())
    }

    /// Runs until this much time has passed and nothing is left to do.
    pub fn run_for(&mut self, ms: u64) -> Result<(), Violation> {
        let end_ms = self.now_ms + ms;
        while self.step()? || self.pass_time(end_ms) {}
        Ok(())
    }

    /// Runs until a batch reaches the moment. Says whether one did within a minute.
    pub fn run_until(&mut self, moment: Moment) -> Result<bool, Violation> {
        let end_ms = self.now_ms + 60_000;
        while self.step()? || self.pass_time(end_ms) {
            if self.reached.take().is_some_and(|(reached, _)| reached == moment) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Jumps to the next deadline, or to `end_ms` if that is sooner. Says whether there was anywhere to go.
    fn pass_time(&mut self, end_ms: u64) -> bool {
        let of_cores = self.hosts.iter().filter_map(|host| Some(host.born_ms + host.node.next_deadline_ms()?));
        let ends = self.sockets.iter().flat_map(|socket| socket.ends.iter().flatten());
        let of_agents = ends.filter_map(|end| Some(self.hosts[end.host].born_ms + end.agent.poll_timeout_ms()?));
        let of_pipes = self.sockets.iter().flat_map(|socket| &socket.pipes).map(|pipe| pipe.held_until_ms);
        let next_ms =
            of_cores.chain(of_agents).chain(of_pipes.filter(|ms| *ms > self.now_ms)).min().unwrap_or(u64::MAX);
        if self.now_ms >= end_ms && next_ms > self.now_ms {
            return false;
        }
        let passed_ms = next_ms.min(end_ms).saturating_sub(self.now_ms);
        self.now_ms += passed_ms;
        self.hosts.iter_mut().for_each(|host| host.node.pass_time(passed_ms));
        for end in self.sockets.iter_mut().flat_map(|socket| socket.ends.iter_mut().flatten()) {
            end.agent.handle_timeout(self.now_ms - self.hosts[end.host].born_ms);
        }
        true
    }

    /// Takes one of the small steps that are possible now, if there is one.
    fn step(&mut self) -> Result<bool, Violation> {
        self.reached = None;
        self.sockets.retain(|socket| socket.ends.iter().any(Option::is_some));
        let of_hosts = (0..self.hosts.len()).flat_map(|host| (0..5).map(move |kind| (kind, host)));
        let of_ends = (0..2 * self.sockets.len()).flat_map(|end| (5..8).map(move |kind| (kind, end)));
        let mut choices: Vec<_> = of_hosts.chain(of_ends).collect();
        while !choices.is_empty() {
            let (kind, index) = choices.swap_remove(self.rng.usize(..choices.len()));
            let (socket, side) = (index / 2, index % 2);
            let has_moved = match kind {
                0 => self.hosts[index].node.step_writer()?,
                1 => self.hosts[index].node.step_reader(),
                2 => self.hosts[index].node.step_core(),
                3 => self.step_orders(index),
                4 => self.step_replies(index),
                5 => self.step_agent(socket, side),
                6 => self.step_write(socket, side),
                _ => self.step_read(socket, side),
            };
            if has_moved {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn find_end(&self, door: u64) -> Option<(usize, usize)> {
        let has_door = |end: &Option<End>| end.as_ref().is_some_and(|end| end.door == door);
        self.sockets
            .iter()
            .enumerate()
            .find_map(|(index, socket)| Some((index, socket.ends.iter().position(has_door)?)))
    }

    fn step_orders(&mut self, index: usize) -> bool {
        let Host { node, log, .. } = &mut self.hosts[index];
        log.extend(node.effects.notes.drain(..).map(|note| match note {
            Note::Refused { refusal, .. } => format!("{refusal}\n"),
            Note::Warning(line) | Note::Denied(line) | Note::News(line) => line + "\n",
        }));
        let orders = std::mem::take(&mut node.effects.orders);
        let has_orders = !orders.is_empty();
        for order in orders {
            match order {
                Order::Dial(dial) => self.dial(index, dial),
                Order::CloseDoor(door) => {
                    self.find_end(door).into_iter().for_each(|(socket, side)| self.lose(socket, side))
                }
                Order::Welcome(_) => {}
                other => unreachable!("the simulation gives no cause for {other:?}"),
            }
        }
        has_orders
    }

    fn dial(&mut self, from: usize, dial: Dial) {
        let Some(to) = self.hosts.iter().position(|host| host.name == dial.definition.connection_name) else {
            let fault = FaultKind::Unreachable.because("there is no such host");
            return self.hosts[from].node.input(Input::Host(Report::Unreachable(dial, fault)));
        };
        let (hosts, doors) = ([from, to], [self.next_number(), self.next_number()]);
        let start = |address| ChannelStart { name: dial.channel, address, tls: None };
        let caller = Agent::call(doors[0], self.clock(from), start(format!("10.0.0.{to}(1414)")), dial.number);
        let answerer = Agent::answer(doors[1], self.clock(to), start(format!("10.0.0.{from}:50000")));
        let end = |side: usize, agent| {
            Some(End { host: hosts[side], door: doors[side], agent, input: BytesMut::new(), awaited: None })
        };
        let (ends, number) = ([end(0, caller), end(1, answerer)], self.recordings.len());
        self.sockets.push(Socket { ends, hosts, pipes: Default::default(), number });
        self.recordings.push(Vec::new());
    }

    fn step_replies(&mut self, index: usize) -> bool {
        let replies = &mut self.hosts[index].node.effects.replies;
        let Some((id, reply)) = (!replies.is_empty()).then(|| replies.remove(0)) else { return false };
        let Some((socket, side)) = self.find_end(id.door) else {
            self.hosts[index].replies.push_back((id, reply));
            return true;
        };
        let (now_ms, number) = (self.clock(index), self.sockets[socket].number);
        let end = self.sockets[socket].ends[side].as_mut().expect("the end was found");
        let is_stop = matches!(reply.answer, Answer::Agent(Outcome::Stop { .. }));
        let moment = end.awaited.take_if(|_| !is_stop);
        end.agent.handle_reply(now_ms, reply);
        if let Some(moment) = moment {
            self.step_write(socket, side);
            self.reached = Some((moment, number));
        }
        true
    }

    fn step_agent(&mut self, socket: usize, side: usize) -> bool {
        let Socket { ends, number, .. } = &mut self.sockets[socket];
        let Some(end) = &mut ends[side] else { return false };
        let (host, unread) = (&mut self.hosts[end.host], end.input.len());
        end.agent.handle_input(self.now_ms - host.born_ms, &mut end.input);
        let requests: Vec<_> = end.agent.poll_requests().collect();
        let has_moved = !requests.is_empty() || end.input.len() < unread;
        for (id, request) in requests {
            let (moment, next) = match request {
                Request::Call(Call::Agent(Step::Prepare(_))) => (Some(Moment::Preparing), Some(Moment::Asking)),
                Request::Call(Call::Agent(Step::Commit(_))) => (Some(Moment::Committing), Some(Moment::Confirming)),
                Request::Call(Call::Agent(Step::Resolve { .. })) => (Some(Moment::Settling), None),
                _ => (None, end.awaited),
            };
            (self.reached, end.awaited) = (moment.map(|moment| (moment, *number)).or(self.reached), next);
            host.node.input(Input::Request(id, request));
        }
        if end.agent.has_ended() {
            self.step_write(socket, side);
            self.lose(socket, side);
            return true;
        }
        has_moved
    }

    fn step_write(&mut self, socket: usize, side: usize) -> bool {
        let written = self.sockets[socket].write(side);
        let has_moved = !written.is_empty();
        self.recordings[self.sockets[socket].number].extend(has_moved.then_some((side == 0, written)));
        has_moved
    }

    fn step_read(&mut self, socket: usize, side: usize) -> bool {
        let Socket { ends, pipes, .. } = &mut self.sockets[socket];
        let (Some(end), pipe) = (&mut ends[side], &mut pipes[1 - side]) else { return false };
        if pipe.held_until_ms > self.now_ms || !end.agent.wants_input() {
            return false;
        }
        if !pipe.bytes.is_empty() {
            let count = if self.rng.u8(..4) == 0 { self.rng.usize(1..=pipe.bytes.len()) } else { pipe.bytes.len() };
            end.input.extend_from_slice(&pipe.bytes.split_to(count));
            end.agent.handle_progress(self.now_ms - self.hosts[end.host].born_ms);
            return true;
        }
        // As the server does, an agent deals with what it has before it finds the socket closed.
        pipe.is_closed
            && (self.step_agent(socket, side) || {
                self.lose(socket, side);
                true
            })
    }

    /// An end finds its socket gone, and closes it.
    fn lose(&mut self, socket: usize, side: usize) {
        let Some(End { host, mut agent, .. }) = self.sockets[socket].ends[side].take() else { return };
        self.sockets[socket].pipes[side].is_closed = true;
        agent.handle_lost("the socket closed");
        agent.poll_requests().for_each(|(id, request)| self.hosts[host].node.input(Input::Request(id, request)));
    }
}

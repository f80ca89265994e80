//! What an operator or an application does on the network. Time stands still while either waits for its answer.

use mqi::call::{Answer, Call, Connect, Get, ObjectDescriptor, Open, Put, PutTarget, Reply, Request};
use mqi::{Completion, ConnectionId, GetOptions, Message, ObjectName, OpenOptions, PutOptions};
use qmgr::Input;

use super::Network;
use crate::{Violation, require};

/// Takes `QUEUE`, `QUEUE@QMGR` or `bus://BUS/NAME`.
pub(super) fn put_call(address: &str, message: Message, options: PutOptions) -> Call {
    let (queue, queue_manager) = address.split_once('@').unwrap_or((address, ""));
    let on_bus = address.starts_with("bus://").then(|| ObjectDescriptor::at(address));
    let queue = on_bus.unwrap_or(ObjectDescriptor::queue(ObjectName::new(queue)));
    let target =
        PutTarget::Named(Box::new(ObjectDescriptor { queue_manager: ObjectName::new(queue_manager), ..queue }));
    Call::Put(Box::new(Put { target, options, message, ..Put::default() }))
}

impl Network {
    pub fn log(&self, name: &str) -> &str {
        &self.hosts[self.index(name)].log
    }

    /// Users without an account have every authority.
    pub fn add_accounts(&mut self, name: &str, users: &[&str]) {
        let accounts = users.iter().map(|user| ((*user).to_owned(), qmgr::Account::default())).collect();
        let host = self.index(name);
        self.hosts[host].node.input(Input::Users(qmgr::Users { accounts, trusts_strangers: true }));
    }

    /// Steps only this queue manager while it has work, so that its channels are not hurried along.
    fn wait_for<T>(&mut self, host: usize, mut found: impl FnMut(&mut Network) -> Option<T>) -> Result<T, Violation> {
        loop {
            if let Some(answer) = found(self) {
                return Ok(answer);
            }
            let node = &mut self.hosts[host].node;
            let has_moved = node.step_core() || node.step_reader() || node.step_writer()?;
            let has_moved = has_moved || self.step_replies(host) || self.step()? || self.pass_time(self.now_ms);
            require(has_moved, || format!("{} never answers", self.hosts[host].name))?;
        }
    }

    /// Runs each line, and returns what runmqsc would print.
    pub fn mqsc(&mut self, name: &str, script: &str) -> Result<String, Violation> {
        let (host, mut printed) = (self.index(name), String::new());
        for line in script.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let ticket = self.next_number();
            self.hosts[host].node.administer(ticket, line);
            let (_, response) = self.wait_for(host, |network| network.hosts[host].node.effects.responses.pop())?;
            printed += &admin::mqsc::print_response(&response);
        }
        Ok(printed)
    }

    pub(super) fn begin_call(&mut self, host: usize, id: ConnectionId, call: Call) {
        self.hosts[host].node.input(Input::Request(id, Request::Call(call)));
    }

    pub(super) fn take_reply(&mut self, host: usize, id: ConnectionId) -> Option<Reply> {
        let replies = &mut self.hosts[host].replies;
        replies.retain(|(other, _)| *other == id);
        replies.pop_front().map(|(_, reply)| reply)
    }

    fn call(&mut self, host: usize, id: ConnectionId, call: Call) -> Result<Reply, Violation> {
        self.begin_call(host, id, call);
        self.wait_for(host, |network| network.take_reply(host, id))
    }

    pub(super) fn connect(&mut self, host: usize) -> Result<ConnectionId, Violation> {
        let id = ConnectionId { door: self.next_number(), serial: 0 };
        let connect =
            Connect { address: "local".to_owned(), user: mqi::Text::new("alice"), ccsid: 819, ..Connect::default() };
        self.call(host, id, Call::Connect(Box::new(connect))).map(|_| id)
    }

    /// Puts the messages in one unit of work.
    pub fn put(
        &mut self,
        name: &str,
        address: &str,
        messages: impl IntoIterator<Item = Message>,
    ) -> Result<(), Violation> {
        let host = self.index(name);
        let id = self.connect(host)?;
        let puts = messages.into_iter().map(|message| put_call(address, message, PutOptions::SYNCPOINT));
        for call in puts.chain([Call::Disconnect]) {
            let reply = self.call(host, id, call)?;
            require(reply.completion == Completion::Ok, || format!("a put to {address} gave {}", reply.reason))?;
        }
        Ok(())
    }

    /// Gets every message from a queue.
    pub fn drain(&mut self, name: &str, queue: &str) -> Result<Vec<Message>, Violation> {
        let host = self.index(name);
        let id = self.connect(host)?;
        let open =
            Open { object: ObjectDescriptor::queue(ObjectName::new(queue)), options: OpenOptions::INPUT_AS_Q_DEF };
        let reply = self.call(host, id, Call::Open(Box::new(open)))?;
        let Answer::Opened(opened) = reply.answer else {
            return Err(Violation::Behaviour(format!("opening {queue} gave {}", reply.reason)));
        };
        let get =
            Get { handle: opened.handle, options: GetOptions::SYNCPOINT, buffer_length: usize::MAX, ..Get::default() };
        let mut messages = Vec::new();
        while let Answer::Got(got) = self.call(host, id, Call::Get(vec![get.clone()]))?.answer {
            messages.push(got.message);
        }
        self.call(host, id, Call::Disconnect).map(|_| messages)
    }
}

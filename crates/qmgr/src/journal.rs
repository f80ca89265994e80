//! Counts the groups sent to the log, and holds back whatever must wait until they are durable.

use std::collections::VecDeque;

use model::Response;
use mqi::ConnectionId;
use mqi::call::Reply;

use crate::unit::Holdings;
use crate::{AdminTicket, Change, Key, QueueManager, Record};

#[derive(Debug)]
pub(crate) enum Settlement {
    Publish(Holdings),
    Reply(ConnectionId, Reply),
    Respond(AdminTicket, Response),
}

#[derive(Debug)]
pub(crate) struct Journal {
    appended_index: u64,
    durable_index: u64,
    group_is_open: bool,
    next_serial: u64,
    /// In order of index.
    waiting: VecDeque<(u64, Settlement)>,
    waiting_replies: usize,
}

impl Journal {
    pub fn new(index: u64) -> Journal {
        Journal {
            appended_index: index,
            durable_index: index,
            group_is_open: false,
            next_serial: 1,
            waiting: VecDeque::new(),
            waiting_replies: 0,
        }
    }

    pub fn durable_index(&self) -> u64 {
        self.durable_index
    }

    pub fn appended_index(&self) -> u64 {
        self.appended_index
    }

    pub fn waiting_replies(&self) -> usize {
        self.waiting_replies
    }

    pub fn next_serial(&mut self) -> u64 {
        self.next_serial += 1;
        self.next_serial - 1
    }

    pub fn saw_serial(&mut self, serial: u64) {
        self.next_serial = self.next_serial.max(serial + 1);
    }
}

impl QueueManager {
    pub(crate) fn write(&mut self, record: Record) {
        self.change(Change::Write(record));
    }

    pub(crate) fn erase(&mut self, key: Key) {
        self.change(Change::Erase(key));
    }

    pub(crate) fn change(&mut self, change: Change) {
        if self.config.has_log {
            self.effects.changes.push(change);
            self.journal.group_is_open = true;
        }
    }

    /// Makes the changes since the last call atomic. Returns their index, or zero if there were none.
    pub(crate) fn end_group(&mut self) -> u64 {
        if !std::mem::take(&mut self.journal.group_is_open) {
            return 0;
        }
        self.effects.changes.push(Change::EndGroup);
        self.journal.appended_index += 1;
        self.journal.appended_index
    }

    /// Settles now if `index` is durable, and otherwise once it is.
    pub(crate) fn settle_after(&mut self, index: u64, settlement: Settlement) {
        if index <= self.journal.durable_index {
            return self.settle(settlement);
        }
        self.effects.flush = true;
        if let Settlement::Reply(id, _) = settlement {
            self.journal.waiting_replies += 1;
            self.stop_expecting_commit(id);
        }
        let index = index.max(self.journal.waiting.back().map_or(0, |(last, _)| *last));
        self.journal.waiting.push_back((index, settlement));
    }

    /// Ends the group, and replies once it is durable.
    pub(crate) fn reply_when_durable(&mut self, id: ConnectionId, reply: Reply) {
        let index = self.end_group();
        self.settle_after(index, Settlement::Reply(id, reply));
    }

    pub(crate) fn settle_through(&mut self, index: u64) {
        assert!(index <= self.journal.appended_index, "the log cannot be ahead of the core");
        self.journal.durable_index = index;
        while self.journal.waiting.front().is_some_and(|(needed, _)| *needed <= index) {
            let (_, settlement) = self.journal.waiting.pop_front().expect("there is a front");
            self.journal.waiting_replies -= usize::from(matches!(settlement, Settlement::Reply(..)));
            self.settle(settlement);
        }
    }

    fn settle(&mut self, settlement: Settlement) {
        match settlement {
            Settlement::Publish(puts) => puts.into_iter().for_each(|held| self.release_to_queue(held)),
            Settlement::Reply(id, reply) => self.effects.replies.push((id, reply)),
            Settlement::Respond(ticket, response) => self.effects.responses.push((ticket, response)),
        }
    }
}

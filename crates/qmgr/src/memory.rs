//! Keeps messages within their budgets of memory and disk: by spilling bodies, by slowing puts, and by refusing them.

use std::collections::VecDeque;

use mqi::{Reason, Refusal};

use crate::bodies::cost_bytes;
use crate::{BodyId, Change, QueueManager};

/// What each message counts against [`crate::Config::index_bytes`]: its entry, its ids and its places in the log.
pub const INDEX_BYTES_PER_MESSAGE: usize = 200;
/// Bodies that the disk has yet to take. They must fit in the log's reserve if the disk turns out to be full.
const MOST_UNWRITTEN_BYTES: usize = 8 << 20;

/// The bodies on their way to the disk.
#[derive(Debug, Default)]
pub(crate) struct Backlog {
    /// The bytes in each group, by its index.
    groups: VecDeque<(u64, usize)>,
    bytes: usize,
    last_spill_index: u64,
    /// Spilled bodies that have gone during this input.
    pub unspilled: Vec<BodyId>,
    /// What the disk last had room for, if it has said.
    pub room_bytes: Option<u64>,
}

impl Backlog {
    pub fn add(&mut self, index: u64, bytes: usize) {
        self.groups.push_back((index, bytes));
        self.bytes += bytes;
    }

    fn fits(&self, bytes: usize) -> bool {
        self.room_bytes.is_none_or(|room| (self.bytes + bytes) as u64 <= room)
    }
}

impl QueueManager {
    pub(crate) fn check_room_for_body(&self, persistent: bool, length: usize) -> Result<(), Refusal> {
        let (config, bytes) = (&self.config, cost_bytes(length));
        let excess_bytes = (self.bodies.volatile_bytes() + bytes).saturating_sub(config.volatile_bytes);
        let why = if self.bodies.messages() >= config.index_bytes / INDEX_BYTES_PER_MESSAGE {
            let count = self.bodies.messages();
            format!("the queues hold {count} messages, which fills their index; get some, or raise --index-memory")
        } else if !config.has_log && excess_bytes > 0 {
            let limit = config.volatile_bytes;
            format!("messages that are kept only in memory have reached {limit} bytes; get some, or raise --memory")
        } else if persistent && !self.backlog.fits(bytes) {
            "the data folder's disk is full; get messages, or free space on it".to_owned()
        } else if !persistent && excess_bytes > 0 && !self.backlog.fits(excess_bytes) {
            "message memory and the data folder's disk are both full; get messages, or free disk space".to_owned()
        } else {
            return Ok(());
        };
        Err(Reason::Q_SPACE_NOT_AVAILABLE.because(why))
    }

    /// Whether bodies arrive faster than the disk takes them, so that their writers should wait for it.
    pub(crate) fn is_disk_behind(&self) -> bool {
        self.backlog.bytes > MOST_UNWRITTEN_BYTES.min(self.config.cache_bytes / 4)
    }

    /// The index that a put must wait for so that spilling keeps up, or zero.
    pub(crate) fn spill_to_wait_for(&self) -> u64 {
        if self.is_disk_behind() { self.backlog.last_spill_index } else { 0 }
    }

    /// Runs after each input, so a body stays in memory throughout the input that made it or read it.
    pub(crate) fn trim_memory(&mut self) {
        let durable_index = self.journal.durable_index();
        while let Some(&(_, bytes)) = self.backlog.groups.front().filter(|(index, _)| *index <= durable_index) {
            self.backlog.bytes -= bytes;
            self.backlog.groups.pop_front();
        }
        let index = self.journal.appended_index() + 1;
        while self.config.has_log
            && self.bodies.volatile_bytes() > self.config.volatile_bytes
            && let Some((id, message)) = self.bodies.spill_oldest(index, |bytes| self.backlog.fits(bytes))
        {
            self.backlog.add(index, cost_bytes(message.data.len()));
            self.backlog.last_spill_index = index;
            self.change(Change::Spill(id, message));
        }
        // In a group of their own, so that the get of a non-persistent message does not wait for the disk.
        while let Some(id) = self.backlog.unspilled.pop() {
            self.change(Change::Unspill(id));
        }
        self.end_group();
        self.bodies.evict(self.config.cache_bytes, durable_index);
    }
}

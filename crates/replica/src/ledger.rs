//! What a node knows of its own log without asking the disk.

use std::collections::VecDeque;
use std::ops::Range;

use bytes::Bytes;
use openraft::LogIdOptionExt;

use crate::format::Local;
use crate::types::{Changes, Entry, LogId, Payload, SnapshotMeta};

/// The newest entries' changes stay in memory, for followers that keep up.
const CACHED_BYTES: u64 = 4 << 20;

struct Line {
    entry: Entry,
    /// Where its changes lie in a count that runs through all entries.
    bytes: Range<u64>,
}

#[derive(Default)]
pub(crate) struct Ledger {
    pub local: Local,
    /// Every entry after `local.purged`, written or about to be.
    lines: VecDeque<Line>,
    /// Entries before this one hold no changes here.
    first_cached: u64,
    /// The log has a queue manager's records.
    pub has_data: bool,
    pub follows_damage: bool,
    pub room_bytes: u64,
    pub live_bytes: u64,
}

impl Ledger {
    pub fn indexes(&self) -> Range<u64> {
        let first = self.local.purged.next_index();
        first..first + self.lines.len() as u64
    }

    pub fn last_log_id(&self) -> Option<LogId> {
        self.lines.back().map(|line| line.entry.log_id).or(self.local.purged)
    }

    pub fn snapshot_meta(&self) -> SnapshotMeta {
        SnapshotMeta { last_log_id: self.local.applied, last_membership: self.local.membership.clone() }
    }

    fn line(&self, index: u64) -> Option<&Line> {
        self.lines.get(usize::try_from(index.checked_sub(self.indexes().start)?).ok()?)
    }

    pub fn contains(&self, id: LogId) -> bool {
        self.line(id.index).is_some_and(|line| line.entry.log_id == id)
    }

    /// The size of the changes from this entry on.
    pub fn bytes_from(&self, index: u64) -> u64 {
        self.line(index).zip(self.lines.back()).map_or(0, |(first, last)| last.bytes.end - first.bytes.start)
    }

    /// The first of the newest entries whose changes fit in `bytes`.
    pub fn first_within(&self, bytes: u64) -> u64 {
        let end = self.lines.back().map_or(0, |last| last.bytes.end);
        self.indexes().start + self.lines.partition_point(|line| end - line.bytes.start > bytes) as u64
    }

    /// Adds an entry whose changes are only on the disk.
    pub fn push_stored(&mut self, entry: Entry, length: u64) {
        self.push_line(entry, length);
        self.first_cached = self.indexes().end;
    }

    fn push_line(&mut self, entry: Entry, length: u64) {
        assert_eq!(entry.log_id.index, self.indexes().end, "a log has no holes");
        let start = self.lines.back().map_or(0, |last| last.bytes.end);
        self.lines.push_back(Line { entry, bytes: start..start + length });
    }

    pub fn push(&mut self, entry: Entry) {
        let (first, index) = (self.indexes().start, entry.log_id.index);
        let length = if let Payload::Normal(changes) = &entry.payload { changes.0.len() } else { 0 };
        self.push_line(entry, length as u64);
        self.first_cached = self.first_cached.clamp(first, index);
        while self.first_cached < index && self.bytes_from(self.first_cached) > CACHED_BYTES {
            if let Payload::Normal(changes) = &mut self.lines[(self.first_cached - first) as usize].entry.payload {
                changes.0 = Bytes::new();
            }
            self.first_cached += 1;
        }
    }

    /// The entries in `range` that are kept, up to `most_bytes` but at least one. Also says which lack their changes.
    pub fn entries(&self, range: Range<u64>, most_bytes: u64) -> (Vec<Entry>, Range<u64>) {
        let start = range.start.max(self.indexes().start);
        let base = self.line(start).map_or(0, |line| line.bytes.start);
        let lines = (start..range.end).map_while(|index| self.line(index));
        let fitting = lines.take_while(|line| line.entry.log_id.index == start || line.bytes.end - base <= most_bytes);
        let entries: Vec<Entry> = fitting.map(|line| line.entry.clone()).collect();
        let uncached = start..self.first_cached.clamp(start, start + entries.len() as u64);
        (entries, uncached)
    }

    pub fn truncate_from(&mut self, index: u64) {
        self.lines.truncate(index.saturating_sub(self.indexes().start) as usize);
    }

    pub fn purge(&mut self, last: LogId) {
        let count = (last.index + 1).saturating_sub(self.indexes().start) as usize;
        self.lines.drain(..count.min(self.lines.len()));
        self.local.purged = self.local.purged.max(Some(last));
    }
}

/// Gives entries the changes that were read for them.
pub(crate) fn fill(entries: &mut [Entry], read: Vec<Changes>) {
    for (entry, read) in entries.iter_mut().zip(read) {
        if let Payload::Normal(changes) = &mut entry.payload {
            *changes = read;
        }
    }
}

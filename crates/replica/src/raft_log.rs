//! The log as `openraft` asks for it.

use std::fmt::Debug;
use std::io;
use std::ops::{Bound, Range, RangeBounds};
use std::sync::Arc;

use futures_util::{Stream, stream};
use openraft::storage::{IOFlushed, RaftLogStorage};
use openraft::{LogIdOptionExt, LogState, RaftLogReader};

use crate::jobs::{Done, Job};
use crate::ledger;
use crate::node::Context;
use crate::types::{Entry, LogId, Types, Vote};

/// A follower that lags is sent about this much at a time.
pub(crate) const SENT_BYTES: u64 = 4 << 20;

#[derive(Clone)]
pub(crate) struct RaftLog(pub Arc<Context>);

fn indexes(range: impl RangeBounds<u64>) -> Range<u64> {
    let index = |bound: Bound<&u64>, is_end: bool, unbounded| match bound {
        Bound::Included(index) => index + u64::from(is_end),
        Bound::Excluded(index) => index + u64::from(!is_end),
        Bound::Unbounded => unbounded,
    };
    index(range.start_bound(), false, 0)..index(range.end_bound(), true, u64::MAX)
}

impl RaftLog {
    pub async fn read(&self, range: Range<u64>, most_bytes: u64) -> io::Result<Vec<Entry>> {
        let (mut entries, uncached) = self.0.desk.ledger().entries(range, most_bytes);
        if !uncached.is_empty() {
            ledger::fill(&mut entries, self.0.desk.ask(Job::Read(uncached)).await?.changes);
        }
        Ok(entries)
    }

    /// Their changes may be absent.
    fn outlines(&self, range: impl RangeBounds<u64>) -> Vec<Entry> {
        self.0.desk.ledger().entries(indexes(range), u64::MAX).0
    }
}

impl RaftLogReader<Types> for RaftLog {
    /// `openraft` reads ids and memberships with this. What it sends to followers comes from the next method.
    async fn try_get_log_entries<R>(&mut self, range: R) -> io::Result<Vec<Entry>>
    where
        R: RangeBounds<u64> + Clone + Debug + Send,
    {
        self.read(indexes(range), u64::MAX).await
    }

    async fn limited_get_log_entries(&mut self, start: u64, end: u64) -> io::Result<Vec<Entry>> {
        self.read(start..end, SENT_BYTES).await
    }

    /// For applying entries, whose changes are in the log already.
    async fn entries_stream<R>(&mut self, range: R) -> impl Stream<Item = io::Result<Entry>> + Send
    where
        R: RangeBounds<u64> + Clone + Debug + Send,
    {
        stream::iter(self.outlines(range).into_iter().map(Ok))
    }

    async fn read_vote(&mut self) -> io::Result<Option<Vote>> {
        Ok(self.0.desk.ledger().local.vote)
    }
}

impl RaftLogStorage<Types> for RaftLog {
    type LogReader = RaftLog;

    async fn get_log_state(&mut self) -> io::Result<LogState<Types>> {
        let ledger = self.0.desk.ledger();
        Ok(LogState { last_purged_log_id: ledger.local.purged, last_log_id: ledger.last_log_id() })
    }

    async fn get_log_reader(&mut self) -> RaftLog {
        self.clone()
    }

    async fn save_vote(&mut self, vote: &Vote) -> io::Result<()> {
        // A leader's vote changes only when it stops leading, and it must stop serving before it helps another to lead.
        self.0.end_lease();
        self.0.desk.ledger().local.vote = Some(*vote);
        self.0.desk.ask(Job::Vote(*vote)).await.map(drop)
    }

    async fn append<I>(&mut self, entries: I, flushed: IOFlushed<Types>) -> io::Result<()>
    where
        I: IntoIterator<Item = Entry> + Send,
    {
        let (entries, mut ledger): (Vec<Entry>, _) = (entries.into_iter().collect(), self.0.desk.ledger());
        entries.iter().for_each(|entry| ledger.push(entry.clone()));
        drop(ledger);
        self.0.desk.send(Job::Append(entries), Done::Flushed(flushed));
        Ok(())
    }

    async fn truncate_after(&mut self, last: Option<LogId>) -> io::Result<()> {
        self.0.desk.ledger().truncate_from(last.next_index());
        self.0.desk.ask(Job::Truncate(last.next_index())).await.map(drop)
    }

    async fn purge(&mut self, last: LogId) -> io::Result<()> {
        self.0.desk.ledger().purge(last);
        // Nothing depends on when this is durable, and consensus would stand still while it waited.
        drop(self.0.desk.ask(Job::Purge(last)));
        Ok(())
    }
}

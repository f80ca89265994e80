//! The work that a node hands to its keeper, which does it in order.

use std::io;
use std::ops::Range;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use log::Key;
use openraft::storage::IOFlushed;
use parking_lot::{Mutex, MutexGuard};
use tokio::sync::{oneshot, watch};

use crate::ledger::Ledger;
use crate::types::{Changes, Entry, LogId, SnapshotMeta, Types, Vote};

pub(crate) enum Job {
    Append(Vec<Entry>),
    Vote(Vote),
    /// Makes the node the first member of this group.
    Found(u64),
    /// Takes back the entries from this one on.
    Truncate(u64),
    Purge(LogId),
    Read(Range<u64>),
    /// Some live records, from this key on.
    Scan(Key),
    /// The changes that would take back every entry which is not known to be committed.
    Rewind,
    /// Forgets the snapshot that was being received.
    Discard,
    Receive(Changes),
    /// Puts the received snapshot in the log's place.
    Install {
        group: u64,
        meta: SnapshotMeta,
    },
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub changes: Vec<Changes>,
    /// Where a scan goes on, if it does.
    pub next: Option<Key>,
    /// What a rewind leads back to, unless it is too large.
    pub rewound_to: Option<SnapshotMeta>,
}

pub(crate) enum Done {
    Flushed(IOFlushed<Types>),
    Answer(oneshot::Sender<io::Result<Outcome>>),
}

/// The keeper's end. It is apart from the keeper, so that a host can wait for work without holding that.
pub struct Jobs {
    pub(crate) receiver: mpsc::Receiver<(Job, Done)>,
    pub(crate) next: Option<(Job, Done)>,
}

impl Jobs {
    /// Blocks until there is a job. If one has found the disk full, it blocks for the whole of `limit`.
    pub fn wait(&mut self, limit: Duration) {
        if self.next.is_none() {
            match self.receiver.recv_timeout(limit) {
                Ok(job) => return self.next = Some(job),
                Err(mpsc::RecvTimeoutError::Timeout) => return,
                Err(mpsc::RecvTimeoutError::Disconnected) => {}
            }
        }
        std::thread::sleep(limit);
    }
}

/// What a node shares with its keeper.
#[derive(Clone)]
pub(crate) struct Desk {
    ledger: Arc<Mutex<Ledger>>,
    jobs: mpsc::Sender<(Job, Done)>,
    /// The index of the first entry that is not durable here.
    pub unwritten: watch::Sender<u64>,
}

impl Desk {
    pub fn new(ledger: Ledger) -> (Desk, Jobs) {
        let ((jobs, receiver), unwritten) = (mpsc::channel(), watch::Sender::new(ledger.indexes().end));
        (Desk { ledger: Arc::new(Mutex::new(ledger)), jobs, unwritten }, Jobs { receiver, next: None })
    }

    pub fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock()
    }

    pub fn send(&self, job: Job, done: Done) {
        let _stopping = self.jobs.send((job, done));
    }

    /// The job takes its place in the order at once, not when this is awaited.
    pub fn ask(&self, job: Job) -> impl Future<Output = io::Result<Outcome>> + use<> {
        let (answer, outcome) = oneshot::channel();
        self.send(job, Done::Answer(answer));
        async { outcome.await.map_err(|_| io::Error::other("the log has closed"))? }
    }

    pub async fn await_written(&self, index: u64) {
        drop(self.unwritten.subscribe().wait_for(|unwritten| *unwritten > index).await);
    }
}

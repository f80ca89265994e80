//! Joins the core to the log. The server and the simulator both drive it, so it starts no thread and reads no clock.
//!
//! [`Engine`] lives with the core's one writer and gathers its changes. [`Store`] lives on the log's thread. The
//! driver moves each batch from one to the other, and feeds the durable index back.

mod format;
mod salvage;
mod stage;
mod store;
mod stored;

use std::collections::VecDeque;

use qmgr::{Change, Config, Effects, Input, Now, QueueManager, Record, WrongName};

pub use salvage::{Findings, Named, Salvage};
pub use stage::{BodyReader, Stage};
pub use store::Store;

/// A batch ends with the group that takes it past this, which bounds frames and keeps small commits moving.
const BATCH_BYTES: usize = 4 << 20;
/// How long changes that nobody waits for may stay in memory.
const LINGER_MS: u64 = 200;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Log(#[from] log::Error),
    #[error("record {key:#x} in the log cannot be read: {cause}. A newer version of this program may have written it")]
    Record { key: u64, cause: format::FormatError },
    #[error("the data folder belongs to queue manager {0}; give --name {0}, or another folder")]
    WrongName(mqi::ObjectName),
    #[error(
        "the data folder belongs to one of a group of replicas; give its --replica and --peers, or make it a single \
         node's with quaymaster replica detach"
    )]
    Replica,
}

impl From<WrongName> for OpenError {
    fn from(WrongName(name): WrongName) -> OpenError {
        OpenError::WrongName(name)
    }
}

/// Opens a queue manager's log, or starts one.
pub fn recover_log<D: log::Disk>(disk: D, options: log::Options) -> Result<log::Log<D>, log::Error> {
    log::Log::recover(disk, options, format::is_message)
}

pub struct Engine {
    core: QueueManager,
    unwritten: VecDeque<Change>,
    unwritten_bytes: usize,
    flush_wanted: bool,
    linger_deadline_ms: Option<u64>,
}

fn weight_bytes(change: &Change) -> usize {
    match change {
        Change::Write(Record::Body(_, message)) | Change::Spill(_, message) => size_of::<Change>() + message.data.len(),
        _ => size_of::<Change>(),
    }
}

impl Engine {
    fn new(core: QueueManager) -> Engine {
        Engine { core, unwritten: VecDeque::new(), unwritten_bytes: 0, flush_wanted: false, linger_deadline_ms: None }
    }

    /// A queue manager that keeps nothing.
    pub fn in_memory(config: Config, now: Now) -> Engine {
        let config = Config { has_log: false, ..config };
        let core = QueueManager::restart(config, now, 0, std::iter::empty(), &mut Effects::default());
        Engine::new(core.expect("no record names another queue manager"))
    }

    /// Recovers the queue manager on `disk`, or creates it. It is ready for calls when this returns.
    pub fn open<D: log::Disk>(
        disk: D,
        options: log::Options,
        config: Config,
        now: Now,
        effects: &mut Effects,
    ) -> Result<(Engine, Store<D>), OpenError> {
        let log = recover_log(disk, options)?;
        if log.keys(log::REPLICATION_KEYS).next().is_some() {
            return Err(OpenError::Replica);
        }
        let mut engine = Engine::load(&log, config, now, effects)?;
        let mut store = Store::new(log)?;
        let index = store.write(effects.changes.drain(..))?;
        engine.handle(now, Input::Durable(index), effects);
        Ok((engine, store))
    }

    /// The first half of [`Engine::open`], for a log that someone else writes. Before any call, the caller makes
    /// `effects.changes` durable through a new [`Stage`], and says so with [`Input::Durable`].
    pub fn load<D: log::Disk>(
        log: &log::Log<D>,
        config: Config,
        now: Now,
        effects: &mut Effects,
    ) -> Result<Engine, OpenError> {
        let mut failure = None;
        let stored = stored::records(log).map_while(|stored| stored.map_err(|error| failure = Some(error)).ok());
        let core = QueueManager::restart(config, now, log.last_index(), stored.fuse(), effects);
        if let Some(failure) = failure {
            return Err(failure);
        }
        effects.flush = false;
        Ok(Engine::new(core?))
    }

    /// Runs the core, and keeps the changes. The caller carries out the other effects.
    pub fn handle(&mut self, now: Now, input: Input, effects: &mut Effects) {
        self.core.handle(now, input, effects);
        if !effects.changes.is_empty() {
            self.unwritten_bytes += effects.changes.iter().map(weight_bytes).sum::<usize>();
            self.unwritten.extend(effects.changes.drain(..));
        }
        let flush = std::mem::take(&mut effects.flush);
        if !self.unwritten.is_empty() {
            let lingered = now.monotonic_ms >= *self.linger_deadline_ms.get_or_insert(now.monotonic_ms + LINGER_MS);
            self.flush_wanted |= flush || lingered || self.unwritten_bytes >= BATCH_BYTES;
        }
    }

    /// For questions that change nothing.
    pub fn core(&self) -> &QueueManager {
        &self.core
    }

    /// The monotonic time at which the engine next needs [`Input::Timer`].
    pub fn next_deadline_ms(&self) -> Option<u64> {
        let linger = self.linger_deadline_ms.filter(|_| !self.flush_wanted);
        self.core.next_deadline_ms().into_iter().chain(linger).min()
    }

    /// Whether [`Engine::take_batch`] has work.
    pub fn wants_flush(&self) -> bool {
        self.flush_wanted
    }

    /// Asks for everything to be written, as before a clean stop.
    pub fn flush_all(&mut self) {
        self.flush_wanted = !self.unwritten.is_empty();
    }

    /// Moves whole groups into `batch`. The driver chooses when, and so how many gather.
    pub fn take_batch(&mut self, batch: &mut Vec<Change>) {
        let mut bytes = 0;
        while let Some(change) = self.unwritten.pop_front() {
            bytes += weight_bytes(&change);
            let is_full = matches!(change, Change::EndGroup) && bytes >= BATCH_BYTES;
            batch.push(change);
            if is_full {
                break;
            }
        }
        self.unwritten_bytes -= bytes;
        if self.unwritten.is_empty() {
            (self.flush_wanted, self.linger_deadline_ms) = (false, None);
        }
    }
}

//! The thread that writes a replica's log, and the leader's way of committing through it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Context;
use engine::{OpenError, Stage};
use log::{Folder, Log};
use parking_lot::{Mutex, MutexGuard};
use qmgr::{BodyId, Change};
use replica::{Jobs, Keeper, Node, Tenure};
use tokio::runtime::Handle;

use super::consensus::Consensus;
use super::volume::Folders;
use crate::data_folder::{DataFolder, unusable};
use crate::run::random;
use crate::storage::{Body, Writes};

const IDLE_CHECK: Duration = Duration::from_millis(250);
/// A commit waits behind the reading of one of these.
const SNAPSHOT_CHUNK_BYTES: usize = 1 << 20;

type SharedKeeper = Arc<Mutex<Keeper<Folders>>>;

pub(super) struct Keeping {
    pub keeper: SharedKeeper,
    folders: Folders,
    is_stopping: Arc<AtomicBool>,
    thread: JoinHandle<()>,
}

fn set_aside(folders: &Folders, error: &replica::Error) -> anyhow::Result<()> {
    let place = folders.set_aside().with_context(|| format!("{error}. It cannot be set aside"))?;
    let cause = match error {
        replica::Error::Log(log::Error::Damaged { file, offset, what }) => {
            format!("{file} is damaged at byte {offset}: {what}")
        }
        replica::Error::Log(log::Error::Missing { file }) => format!("{file} is missing"),
        other => other.to_string(),
    };
    tracing::error!("{cause}. The log is now {}, and this replica will take a snapshot", place.display());
    Ok(())
}

/// The state of a failed write is unknown, so nothing more may be acknowledged. A restart finds out.
fn fail(folders: &Folders, error: &replica::Error) -> ! {
    match error.needs_new_log().then(|| set_aside(folders, error)) {
        Some(Ok(())) => tracing::error!("stopping at once; start this replica again"),
        Some(Err(error)) => tracing::error!("stopping at once, because the log failed: {error:#}"),
        None => tracing::error!("stopping at once, because the log failed: {error}"),
    }
    std::process::exit(1)
}

fn keep(keeper: &SharedKeeper, mut jobs: Jobs, folders: &Folders, is_stopping: &AtomicBool) {
    let began = Instant::now();
    while !is_stopping.load(Ordering::Relaxed) {
        let mut keeper = keeper.lock();
        let is_busy = keeper.step(&mut jobs, began.elapsed()).unwrap_or_else(|error| fail(folders, &error));
        MutexGuard::unlock_fair(keeper);
        if !is_busy {
            jobs.wait(IDLE_CHECK);
        }
    }
}

impl Keeping {
    pub fn start(folder: &DataFolder, name: &str) -> anyhow::Result<Keeping> {
        let (folders, new_id) = (Folders(folder.path.clone()), random()?);
        folders.finish_swap()?;
        let open = || Keeper::open(folders.clone(), name, new_id, SNAPSHOT_CHUNK_BYTES);
        let (keeper, jobs) = match open() {
            Err(error) if error.needs_new_log() => set_aside(&folders, &error).and_then(|()| Ok(open()?))?,
            opened => opened?,
        };
        let (keeper, is_stopping) = (Arc::new(Mutex::new(keeper)), Arc::new(AtomicBool::new(false)));
        let own = (Arc::clone(&keeper), folders.clone(), Arc::clone(&is_stopping));
        let thread =
            thread::Builder::new().name("log-keeper".into()).spawn(move || keep(&own.0, jobs, &own.1, &own.2))?;
        Ok(Keeping { keeper, folders, is_stopping, thread })
    }

    /// The log stands still meanwhile.
    pub fn load<T>(&self, read: impl FnOnce(&Log<Folder>) -> Result<T, OpenError>) -> anyhow::Result<T> {
        let mut keeper = self.keeper.lock();
        match read(keeper.log()) {
            Err(OpenError::Log(error)) => fail(&self.folders, &error.into()),
            loaded => loaded.with_context(|| unusable(&self.folders.0)),
        }
    }

    pub fn stop(self) -> anyhow::Result<()> {
        self.is_stopping.store(true, Ordering::Relaxed);
        self.thread.join().map_err(|_| anyhow::anyhow!("the log's thread failed"))?;
        Ok(Arc::into_inner(self.keeper).context("the log is still in use")?.into_inner().close()?)
    }
}

/// Makes batches durable on a quorum.
pub(super) struct SharedStore {
    stage: Stage<Folder>,
    tenure: Arc<Tenure>,
    keeper: SharedKeeper,
    folders: Folders,
    node: Node,
    consensus: Handle,
}

impl SharedStore {
    pub fn new(stage: Stage<Folder>, tenure: &Arc<Tenure>, keeping: &Keeping, consensus: &Consensus) -> SharedStore {
        SharedStore {
            stage,
            tenure: Arc::clone(tenure),
            keeper: Arc::clone(&keeping.keeper),
            folders: keeping.folders.clone(),
            node: consensus.node.clone(),
            consensus: consensus.runtime.clone(),
        }
    }
}

impl Writes for SharedStore {
    fn write(&mut self, changes: impl Iterator<Item = Change>) -> Result<Option<u64>, log::Error> {
        let index = self.stage.add(changes);
        match self.stage.spill() {
            // The keeper is held during each sync, so it is asked only now.
            Err(log::Error::Full { .. }) => self.keeper.lock().log().drawing_on_reserve(|_| self.stage.spill())?,
            spilled => spilled?,
        }
        let committed = self.stage.take_changes().map(|changes| self.consensus.block_on(self.tenure.commit(changes)));
        Ok(committed.is_none_or(|committed| committed.is_ok()).then_some(index))
    }

    fn room_report(&mut self) -> Result<Option<u64>, log::Error> {
        self.stage.room_report(|| Ok(self.tenure.room_bytes()))
    }

    fn reclaim(&mut self) -> Result<bool, log::Error> {
        self.stage.reclaim()
    }

    fn close(self) -> Result<(), log::Error> {
        self.stage.close()
    }

    /// Damage that a start did not see. If the others can do without this node, they serve the message from their copies.
    fn body_reader(&self) -> impl Fn(BodyId) -> Body + Send + use<> {
        let (reader, node, folders) = (self.stage.body_reader(), self.node.clone(), self.folders.clone());
        move |body| {
            reader.read_noting(body, |error| {
                let members = node.group().members;
                let others = members.iter().filter(|member| member.could_take_over());
                if let log::Error::Damaged { file, offset, what } = error
                    && others.count() > members.len() / 2
                {
                    fail(&folders, &log::Error::Damaged { file: file.clone(), offset: *offset, what }.into());
                }
            })
        }
    }
}

//! One life of a replica, whose threads take turns and whose clock moves only when told.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use futures_util::FutureExt;
use log::Log;
use parking_lot::Mutex;
use replica::{Jobs, Keeper, Node, Peer, Settings, Tenure};
use tokio::runtime::Runtime;
use tokio::task::JoinHandle;
use tokio::time::Instant;

use super::wires::{Socket, Wires};
use crate::node::log_options;
use crate::{FakeDisk, Violation};

/// Small, so that a short absence needs a snapshot, and a snapshot takes many steps.
const RETAINED_BYTES: u64 = 24_000;
const CHUNK_BYTES: usize = 3000;

#[derive(Default)]
pub(super) struct Disks {
    pub current: FakeDisk,
    pub incoming: Option<FakeDisk>,
    pub follows_damage: bool,
    pub log_seed: u64,
}

#[derive(Clone, Default)]
pub(super) struct Volume(pub Rc<RefCell<Disks>>);

impl Volume {
    fn open_log(&self, disk: FakeDisk) -> Result<Log<FakeDisk>, log::Error> {
        let disks = &mut *self.0.borrow_mut();
        // Its last bit chooses whether a start reads everything.
        disks.log_seed = disks.log_seed.wrapping_add(2);
        engine::recover_log(disk, log_options(disks.log_seed))
    }

    pub fn current(&self) -> FakeDisk {
        self.0.borrow().current.clone()
    }
}

impl replica::Volume for Volume {
    type Disk = FakeDisk;

    fn open(&self) -> Result<Log<FakeDisk>, log::Error> {
        self.open_log(self.current())
    }

    fn follows_damage(&self) -> bool {
        self.0.borrow().follows_damage
    }

    fn open_incoming(&self) -> Result<Log<FakeDisk>, log::Error> {
        let disk = self.0.borrow_mut().incoming.get_or_insert_default().clone();
        self.open_log(disk)
    }

    fn discard_incoming(&self) -> io::Result<()> {
        self.0.borrow_mut().incoming = None;
        Ok(())
    }

    fn adopt_incoming(&self) -> io::Result<()> {
        let disks = &mut *self.0.borrow_mut();
        disks.current = disks.incoming.take().ok_or(io::ErrorKind::NotFound)?;
        Ok(())
    }
}

pub(super) fn name(machine: usize) -> String {
    format!("n{machine}")
}

pub(super) fn failed(error: impl std::fmt::Display) -> Violation {
    Violation::Behaviour(format!("a replica failed: {error}"))
}

/// The task's result, once.
pub(super) fn finished<T>(task: &mut Option<JoinHandle<T>>) -> Result<Option<T>, Violation> {
    task.take_if(|task| task.is_finished()).and_then(FutureExt::now_or_never).transpose().map_err(failed)
}

pub(super) struct Process {
    pub runtime: Runtime,
    pub keeper: Keeper<Volume>,
    jobs: Jobs,
    /// Its clock, and the simulation's, when it began.
    began: (Instant, Duration),
    starting: Option<JoinHandle<io::Result<Node>>>,
    pub node: Option<Node>,
    candidacy: Option<JoinHandle<io::Result<Tenure>>>,
}

impl Process {
    pub fn start(
        (machine, machines): (usize, usize),
        volume: &Volume,
        wires: &Arc<Mutex<Wires>>,
        now: Duration,
        rng: &mut Rng,
    ) -> Result<Process, replica::Error> {
        let (keeper, jobs) = Keeper::open(volume.clone(), &name(machine), rng.u64(..), CHUNK_BYTES)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build()?;
        let settings = Settings {
            queue_manager: "QM1".to_owned(),
            name: name(machine),
            peers: (0..machines).map(|peer| Peer { name: name(peer), address: peer.to_string() }).collect(),
            retained_bytes: RETAINED_BYTES,
            new_group: rng.u64(..),
        };
        let wires = Arc::clone(wires);
        let dial: replica::Dial = Box::new(move |peer| {
            let socket = wires.lock().connect((machine, peer.address.parse().expect("an address is a number")));
            Box::pin(async { Ok(Box::new(socket) as Box<dyn replica::Stream>) })
        });
        let began = (runtime.block_on(async { Instant::now() }), now);
        let starting = Some(runtime.spawn(Node::start(&keeper, settings, dial)));
        Ok(Process { runtime, keeper, jobs, began, starting, node: None, candidacy: None })
    }

    /// Time passes for a process that is paused too.
    pub fn clock(&self, now: Duration) -> Instant {
        self.began.0 + (now - self.began.1)
    }

    pub fn accept(&self, socket: Socket) {
        if let Some(node) = self.node.clone() {
            self.runtime.spawn(async move { node.answer(socket).await });
        }
    }

    /// Runs its tasks until all of them wait. Returns a tenure, if one has begun.
    pub fn run_consensus(&mut self, now: Duration) -> Result<Option<Tenure>, Violation> {
        let clock = self.clock(now);
        self.runtime.block_on(async {
            let last_moment = Duration::from_millis(1);
            tokio::time::advance(clock.saturating_duration_since(Instant::now() + last_moment)).await;
            // A paused clock moves on only once every task is idle.
            tokio::time::sleep_until(clock).await;
        });
        if let Some(node) = finished(&mut self.starting)? {
            self.node = Some(node.map_err(failed)?);
        }
        let tenure = finished(&mut self.candidacy)?.transpose().map_err(failed)?;
        if let Some(node) = self.node.clone().filter(|_| self.candidacy.is_none()) {
            self.candidacy = Some(self.runtime.spawn(async move { node.next_tenure().await }));
        }
        Ok(tenure)
    }

    pub fn run_keeper(&mut self, now: Duration) -> Result<(), replica::Error> {
        self.keeper.step(&mut self.jobs, now).map(drop)
    }

    /// Every record of the queue manager's.
    pub fn records(&mut self) -> Result<Vec<(log::Key, Option<bytes::Bytes>)>, log::Error> {
        let log = &*self.keeper.log();
        let keys = log.keys(0..=log::Key::MAX).filter(|key| !log::REPLICATION_KEYS.contains(key));
        keys.map(|key| Ok((key, log.reader().read(key)?))).collect()
    }
}

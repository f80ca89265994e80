//! One life of the queue manager. The work of the server's threads comes in steps, which a caller may interleave.

use std::collections::VecDeque;

use bytes::Bytes;
use engine::{Engine, Stage, Store};
use mqi::{ObjectName, Timestamp};
use qmgr::{AdminTicket, Change, Config, Effects, Input, Now};

use crate::{FakeDisk, Violation, require};

const SEGMENT_BYTES: u64 = 4096;
const CACHE_BYTES: usize = 6000;
const VOLATILE_BYTES: usize = 1500;
/// Every life starts at this time, so the clock goes back at each restart.
pub(crate) const START: Now = Now { monotonic_ms: 0, wall: Timestamp(1_800_000_000_000) };

enum Storage {
    Single(Box<Store<FakeDisk>>),
    Replicated(Box<Proposer>),
}

/// A leader's log's thread, which waits for each batch to be committed.
struct Proposer {
    stage: Stage<FakeDisk>,
    unproposed: Option<Bytes>,
    awaited_index: Option<u64>,
}

pub(crate) struct Node {
    engine: Engine,
    storage: Storage,
    pub now: Now,
    pub effects: Effects,
    pub keeps_notes: bool,
    batch: Vec<Change>,
    /// The store holds changes that found no room.
    is_stalled: bool,
    /// What the storage threads have finished, and the core has yet to hear.
    finished: VecDeque<Input>,
}

/// With an odd seed, a start reads every segment. With an even one it uses summaries, as a very long log does.
pub(crate) fn log_options(seed: u64) -> log::Options {
    let mut options = log::Options::with_seed(seed);
    options.segment_bytes = SEGMENT_BYTES;
    options.scanned_segments = if seed % 2 == 1 { usize::MAX } else { 4 };
    options
}

fn config(name: ObjectName, seed: u64) -> Config {
    let users = qmgr::Users::strangers();
    Config { cache_bytes: CACHE_BYTES, volatile_bytes: VOLATILE_BYTES, users, ..Config::new(name, seed) }
}

impl Node {
    pub fn open(disk: &FakeDisk, seed: u64) -> Result<Node, Violation> {
        Node::open_as(disk, seed, ObjectName::new("QM1"))
    }

    pub fn open_as(disk: &FakeDisk, seed: u64, name: ObjectName) -> Result<Node, Violation> {
        let mut effects = Effects::default();
        let (engine, store) = Engine::open(disk.clone(), log_options(seed), config(name, seed), START, &mut effects)?;
        Ok(Node::new(engine, Storage::Single(Box::new(store)), effects))
    }

    /// It takes no calls until it [is settled](Node::is_settled).
    pub fn lead(log: &log::Log<FakeDisk>, seed: u64) -> Result<Node, Violation> {
        let mut effects = Effects::default();
        let engine = Engine::load(log, config(ObjectName::new("QM1"), seed), START, &mut effects)?;
        let proposer = Proposer { stage: Stage::new(log)?, unproposed: None, awaited_index: None };
        let mut node = Node::new(engine, Storage::Replicated(Box::new(proposer)), effects);
        node.batch.append(&mut node.effects.changes);
        node.write().map(|()| node)
    }

    fn new(engine: Engine, storage: Storage, effects: Effects) -> Node {
        let (batch, finished) = Default::default();
        Node { engine, storage, now: START, effects, keeps_notes: false, batch, is_stalled: false, finished }
    }

    /// Changes for the group to commit.
    pub fn take_proposal(&mut self) -> Option<Bytes> {
        let Storage::Replicated(proposer) = &mut self.storage else { return None };
        proposer.unproposed.take()
    }

    pub fn hear_committed(&mut self) {
        if let Storage::Replicated(proposer) = &mut self.storage {
            self.finished.extend(proposer.awaited_index.take().map(Input::Durable));
        }
    }

    fn awaits_commit(&self) -> bool {
        matches!(&self.storage, Storage::Replicated(proposer) if proposer.awaited_index.is_some())
    }

    pub fn input(&mut self, input: Input) {
        self.engine.handle(self.now, input, &mut self.effects);
        self.effects.notes.retain(|_| self.keeps_notes);
    }

    pub fn next_deadline_ms(&self) -> Option<u64> {
        self.engine.next_deadline_ms()
    }

    pub fn administer(&mut self, ticket: u64, mqsc: &str) {
        let command = admin::mqsc::parse(mqsc).expect("the simulation's MQSC is valid");
        self.input(Input::Admin(AdminTicket(ticket), command));
    }

    pub fn pass_time(&mut self, ms: u64) {
        self.now = Now { monotonic_ms: self.now.monotonic_ms + ms, wall: self.now.wall.plus_ms(ms) };
        self.step_timer();
    }

    /// Sets the wall clock, as an operator or NTP may.
    pub fn jump_clock(&mut self, ms: i64) {
        self.now.wall = Timestamp(self.now.wall.0.saturating_add_signed(ms));
        self.input(Input::Timer);
    }

    /// Whether every reply that needs only the disk has left.
    pub fn is_settled(&self) -> bool {
        !self.is_stalled
            && !self.awaits_commit()
            && self.batch.is_empty()
            && self.finished.is_empty()
            && !self.engine.wants_flush()
    }

    /// Takes a batch, or writes the one that it took. Says whether there was anything to do.
    pub fn step_writer(&mut self) -> Result<bool, Violation> {
        if self.awaits_commit() {
            return Ok(false);
        }
        if let Some(last) = self.batch.last() {
            require(matches!(last, Change::EndGroup), || format!("a batch ends inside a group, with {last:?}"))?;
            return self.write().map(|()| true);
        }
        if self.engine.wants_flush() {
            self.engine.take_batch(&mut self.batch);
        }
        if self.batch.is_empty() && self.is_stalled {
            return self.write().map(|()| !self.is_stalled);
        }
        Ok(!self.batch.is_empty() || self.report_room()?)
    }

    fn write(&mut self) -> Result<(), Violation> {
        let store = match &mut self.storage {
            Storage::Single(store) => store,
            Storage::Replicated(proposer) => {
                proposer.awaited_index = Some(proposer.stage.add(self.batch.drain(..)));
                proposer.stage.spill()?;
                proposer.unproposed = proposer.stage.take_changes();
                if proposer.unproposed.is_none() {
                    self.hear_committed();
                }
                return Ok(());
            }
        };
        let index = match store.write(self.batch.drain(..)) {
            Err(log::Error::Full { .. }) => None,
            written => Some(written?),
        };
        self.is_stalled = index.is_none();
        self.report_room()?;
        self.finished.extend(index.map(Input::Durable));
        Ok(())
    }

    fn report_room(&mut self) -> Result<bool, Violation> {
        let Storage::Single(store) = &mut self.storage else { return Ok(false) };
        let room = store.room_report()?;
        self.finished.extend(room.map(Input::Room));
        Ok(room.is_some())
    }

    pub fn step_reader(&mut self) -> bool {
        let Some(body) = self.effects.reads.pop() else { return false };
        let reader = match &self.storage {
            Storage::Single(store) => store.body_reader(),
            Storage::Replicated(proposer) => proposer.stage.body_reader(),
        };
        self.finished.push_back(Input::BodyRead(body, reader.read(body)));
        true
    }

    /// Tells the core of one finished write or read.
    pub fn step_core(&mut self) -> bool {
        self.finished.pop_front().map(|input| self.input(input)).is_some()
    }

    pub fn reclaim(&mut self) -> Result<bool, Violation> {
        Ok(match &mut self.storage {
            Storage::Single(store) => store.reclaim()?,
            Storage::Replicated(proposer) => proposer.stage.reclaim()?,
        })
    }

    /// Runs until nothing that a caller waits for is left.
    pub fn settle(&mut self) -> Result<(), Violation> {
        while self.step_core() || self.step_reader() || self.step_writer()? || self.step_timer() {}
        Ok(())
    }

    fn step_timer(&mut self) -> bool {
        let is_due = self.engine.next_deadline_ms().is_some_and(|deadline| deadline <= self.now.monotonic_ms);
        is_due.then(|| self.input(Input::Timer)).is_some()
    }

    /// A clean stop. The replies to its last writes are never sent.
    pub fn stop(mut self) -> Result<(), Violation> {
        self.engine.flush_all();
        while self.step_writer()? {}
        match self.storage {
            Storage::Single(store) => Ok(store.close()?),
            Storage::Replicated(proposer) => Ok(proposer.stage.close()?),
        }
    }
}

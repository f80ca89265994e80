//! The two threads that touch the log.

use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use engine::Store;
use log::Folder;
use qmgr::{BodyId, Change, Input};

use crate::hub::{Hub, Work};

/// Bodies that are read ahead share a turn at the engine's lock, but the first of them must not wait long.
const READS_PER_TURN: usize = 16;

pub(crate) type Body = Result<Box<mqi::Message>, String>;

/// Where batches become durable. The methods are [`Store`]'s.
pub(crate) trait Writes: Send + 'static {
    /// Absent if this node has lost the right to say that anything is durable.
    fn write(&mut self, changes: impl Iterator<Item = Change>) -> Result<Option<u64>, log::Error>;
    fn room_report(&mut self) -> Result<Option<u64>, log::Error>;
    fn reclaim(&mut self) -> Result<bool, log::Error>;
    fn close(self) -> Result<(), log::Error>;
    fn body_reader(&self) -> impl Fn(BodyId) -> Body + Send + use<Self>;
}

impl Writes for Store<Folder> {
    fn write(&mut self, changes: impl Iterator<Item = Change>) -> Result<Option<u64>, log::Error> {
        Store::write(self, changes).map(Some)
    }

    fn room_report(&mut self) -> Result<Option<u64>, log::Error> {
        Store::room_report(self)
    }

    fn reclaim(&mut self) -> Result<bool, log::Error> {
        Store::reclaim(self)
    }

    fn close(self) -> Result<(), log::Error> {
        Store::close(self)
    }

    fn body_reader(&self) -> impl Fn(BodyId) -> Body + Send + use<> {
        let reader = Store::body_reader(self);
        move |body| reader.read(body)
    }
}

/// They end after [`Hub::stop_storage`], with everything durable.
pub(crate) struct Threads([JoinHandle<()>; 2]);

impl Threads {
    pub fn join(self) -> anyhow::Result<()> {
        self.0.into_iter().try_for_each(JoinHandle::join).map_err(|_| anyhow::anyhow!("the log's thread failed"))
    }
}

pub(crate) fn start(hub: &Arc<Hub>, store: impl Writes, reads: mpsc::Receiver<BodyId>) -> anyhow::Result<Threads> {
    let (reading_hub, reader) = (Arc::clone(hub), store.body_reader());
    let reading = thread::Builder::new()
        .name("log-reader".into())
        .spawn(move || read_until_stopped(&reading_hub, reader, &reads))?;
    let mut writer = Writer { hub: Arc::clone(hub), store, batch: Vec::new(), is_stalled: false, is_full: false };
    writer.report_room()?;
    let writing = thread::Builder::new().name("log-writer".into()).spawn(move || {
        if let Err(error) = writer.write_until_stopped() {
            // The state of a failed write is unknown, so nothing more may be acknowledged. A restart finds out.
            tracing::error!("stopping at once, because the log failed: {error}");
            std::process::exit(1);
        }
    })?;
    Ok(Threads([writing, reading]))
}

fn read_until_stopped(hub: &Hub, read: impl Fn(BodyId) -> Body, reads: &mpsc::Receiver<BodyId>) {
    while let Ok(first) = reads.recv() {
        let bodies = [first].into_iter().chain(reads.try_iter()).take(READS_PER_TURN);
        hub.inputs(bodies.map(|body| Input::BodyRead(body, read(body))).collect());
    }
}

struct Writer<W> {
    hub: Arc<Hub>,
    store: W,
    batch: Vec<Change>,
    /// The store holds changes that found no room.
    is_stalled: bool,
    is_full: bool,
}

impl<W: Writes> Writer<W> {
    fn write_until_stopped(mut self) -> Result<(), log::Error> {
        let mut is_reclaiming = true;
        loop {
            match self.hub.next_work(&mut self.batch, !is_reclaiming) {
                Work::Nothing if !self.is_stalled => self.report_room()?,
                Work::Write | Work::Nothing => self.write_batch()?,
                Work::Stop => return self.store.close(),
            }
            is_reclaiming = self.store.reclaim()?;
        }
    }

    fn write_batch(&mut self) -> Result<(), log::Error> {
        let began = Instant::now();
        let index = match self.store.write(self.batch.drain(..)) {
            Err(full @ log::Error::Full { .. }) => {
                if !std::mem::replace(&mut self.is_stalled, true) {
                    tracing::error!("commits wait, because the log's reserve is used up: {full}");
                }
                return self.report_room();
            }
            written => written?,
        };
        let Some(index) = index else { return Ok(()) };
        self.hub.note_flush(began.elapsed());
        if std::mem::take(&mut self.is_stalled) {
            tracing::info!("commits go on, because the log has found room");
        }
        // First, or the core would offer the room that this batch has just taken.
        self.report_room()?;
        self.hub.report_durable(index);
        Ok(())
    }

    fn report_room(&mut self) -> Result<(), log::Error> {
        let Some(bytes) = self.store.room_report()? else { return Ok(()) };
        self.hub.input(Input::Room(bytes));
        match (std::mem::replace(&mut self.is_full, bytes == 0), self.is_full) {
            (false, true) => tracing::warn!("the data folder's disk is full: puts are refused until it has room"),
            (true, false) => tracing::info!("the data folder's disk has room again"),
            _ => {}
        }
        Ok(())
    }
}

//! The engine under its lock, and the routes that its effects take.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant, SystemTime};

use engine::Engine;
use model::{Command, Response};
use mqi::call::{Reply, Request};
use mqi::{ConnectionId, Timestamp};
use parking_lot::{Condvar, Mutex, MutexGuard};
use qmgr::{AdminTicket, BodyId, Change, Effects, Input, Now, Order};
use tokio::sync::{Notify, mpsc as async_mpsc, oneshot};

use crate::admission::Admission;
use crate::exit_stream::ExitHost;
use crate::flush_pace::FlushPace;
use crate::mailbox::{self, Mailbox};
use crate::metrics::Timings;
use crate::notes;
use crate::replication::Office;

/// An idle log's thread wakes this often, to notice that its disk has filled or been freed.
const DISK_CHECK: Duration = Duration::from_secs(1);

pub(crate) type Replies = Vec<(ConnectionId, Reply)>;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Clock(Instant);

impl Clock {
    pub fn start() -> Clock {
        Clock(Instant::now())
    }

    pub fn monotonic_ms(&self) -> u64 {
        self.0.elapsed().as_millis() as u64
    }

    pub fn instant(&self, monotonic_ms: u64) -> tokio::time::Instant {
        (self.0 + Duration::from_millis(monotonic_ms)).into()
    }

    pub fn now(&self) -> Now {
        self.at(Instant::now())
    }

    /// For a caller that has just read the monotonic clock.
    fn at(&self, instant: Instant) -> Now {
        let wall = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Now { monotonic_ms: (instant - self.0).as_millis() as u64, wall: Timestamp(wall.as_millis() as u64) }
    }
}

struct State {
    engine: Engine,
    effects: Effects,
    doors: HashMap<u64, mailbox::Sender, foldhash::fast::FixedState>,
    administrators: HashMap<AdminTicket, oneshot::Sender<Response>>,
    /// Numbers doors and tickets.
    last_number: u64,
    /// When the timer task will next wake by itself.
    timer_ms: u64,
    timings: Timings,
    flush_pace: FlushPace,
    /// Dropped to stop the reading thread and the log's thread.
    reads: Option<mpsc::Sender<BodyId>>,
}

pub(crate) struct Hub {
    office: Option<Office>,
    has_stood_down: AtomicBool,
    state: Mutex<State>,
    pub clock: Clock,
    pub admission: Admission,
    pub exits: ExitHost,
    orders: async_mpsc::UnboundedSender<Order>,
    untaken_orders: Mutex<Option<async_mpsc::UnboundedReceiver<Order>>>,
    pub notes: notes::Throttle,
    pub keys: crate::secure::Keyring,
    /// How many applications' sockets are open.
    pub sockets: AtomicUsize,
    /// Each channel that has called its partner is a receiver, so that a clean end can wait for them.
    pub callers: tokio::sync::watch::Sender<()>,
    pub silent_partners: crate::agents::SilentPartners,
    flush_wanted: Condvar,
    timer_moved: Notify,
    durable_index: AtomicU64,
    flush_ended: Notify,
}

/// What the log's thread should do next.
pub(crate) enum Work {
    Write,
    Nothing,
    Stop,
}

impl Hub {
    pub fn new(
        engine: Engine,
        effects: Effects,
        clock: Clock,
        reads: mpsc::Sender<BodyId>,
        admission: Admission,
        exits: ExitHost,
        office: Option<Office>,
    ) -> Hub {
        let (doors, administrators, timings, flush_pace) = Default::default();
        let (last_number, timer_ms, reads) = (0, 0, Some(reads));
        let state = State { engine, effects, doors, administrators, last_number, timer_ms, timings, flush_pace, reads };
        let (orders, untaken_orders) = async_mpsc::unbounded_channel();
        Hub {
            office,
            has_stood_down: AtomicBool::new(false),
            admission,
            exits,
            orders,
            untaken_orders: Mutex::new(Some(untaken_orders)),
            state: Mutex::new(state),
            clock,
            notes: Default::default(),
            keys: Default::default(),
            sockets: AtomicUsize::new(0),
            callers: tokio::sync::watch::Sender::new(()),
            silent_partners: Default::default(),
            flush_wanted: Condvar::new(),
            timer_moved: Notify::new(),
            durable_index: AtomicU64::new(0),
            flush_ended: Notify::new(),
        }
    }

    pub fn group(&self) -> Option<replica::Group> {
        self.office.as_ref().map(|office| office.node.group())
    }

    pub fn take_orders(&self) -> async_mpsc::UnboundedReceiver<Order> {
        self.untaken_orders.lock().take().expect("there is one supervisor")
    }

    pub fn tls_terms(&self, channel: Option<mqi::ChannelName>) -> Result<qmgr::TlsTerms, String> {
        self.state.lock().engine.core().tls_terms(channel)
    }

    pub fn is_quiescing(&self) -> bool {
        self.state.lock().engine.core().is_quiescing()
    }

    pub fn figures(&self) -> (qmgr::Totals, Timings) {
        let state = self.state.lock();
        (state.engine.core().totals().clone(), state.timings.clone())
    }

    pub fn note_flush(&self, took: Duration) {
        let mut state = self.state.lock();
        state.timings.note_flush(took);
        state.flush_pace.end(Instant::now());
    }

    /// The core hears of it on a sockets' thread, whose cache holds the core's state, and which wakes tasks cheaply.
    pub fn report_durable(&self, index: u64) {
        self.durable_index.store(index, Ordering::Release);
        self.flush_ended.notify_one();
    }

    pub fn has_connection_authentication(&self) -> bool {
        self.state.lock().engine.core().has_connection_authentication()
    }

    pub fn open_door(&self) -> (u64, Mailbox) {
        let (sender, mailbox) = mailbox::open();
        let mut state = self.state.lock();
        let door = state.next_number();
        state.doors.insert(door, sender);
        (door, mailbox)
    }

    pub fn close_door(&self, door: u64) {
        self.state.lock().doors.remove(&door);
    }

    pub fn why_door_closed(&self) -> &'static str {
        if self.has_stood_down.load(Ordering::Relaxed) {
            "this replica no longer leads"
        } else {
            "an administrator stopped it"
        }
    }

    /// Ends every connection, and every wait for a command.
    pub fn close_doors(&self) {
        self.stand_down(&mut self.state.lock());
    }

    fn stand_down(&self, state: &mut State) {
        self.has_stood_down.store(true, Ordering::Relaxed);
        state.doors.clear();
        state.administrators.clear();
    }

    /// Runs a door's requests. Its own replies go straight to `replies`, which saves waking the task that is running.
    pub fn submit(&self, door: u64, requests: impl Iterator<Item = (ConnectionId, Request)>, replies: &mut Replies) {
        self.run(self.state.lock(), requests.map(|(id, request)| Input::Request(id, request)), Some((door, replies)));
    }

    pub fn input(&self, input: Input) {
        self.run(self.state.lock(), [input].into_iter(), None);
    }

    pub fn inputs(&self, inputs: Vec<Input>) {
        self.run(self.state.lock(), inputs.into_iter(), None);
    }

    /// A command of the owner's, which is not checked. It runs now, and its response comes when its changes are durable.
    pub fn administer(&self, command: Command) -> oneshot::Receiver<Response> {
        self.command(|ticket| Input::Admin(ticket, command))
    }

    pub fn command(&self, input: impl FnOnce(AdminTicket) -> Input) -> oneshot::Receiver<Response> {
        let (sender, response) = oneshot::channel();
        let mut state = self.state.lock();
        let ticket = AdminTicket(state.next_number());
        state.administrators.insert(ticket, sender);
        self.run(state, [input(ticket)].into_iter(), None);
        response
    }

    fn run(
        &self,
        mut guard: MutexGuard<State>,
        inputs: impl Iterator<Item = Input>,
        mut own: Option<(u64, &mut Replies)>,
    ) {
        let (began, state) = (Instant::now(), &mut *guard);
        let now = self.clock.at(began);
        for input in inputs {
            state.engine.handle(now, input, &mut state.effects);
        }
        if self.office.as_ref().is_some_and(|office| !office.may_answer()) {
            state.effects.replies.clear();
            self.stand_down(state);
        }
        for (id, reply) in state.effects.replies.drain(..) {
            match &mut own {
                Some((door, replies)) if *door == id.door => replies.push((id, reply)),
                // A door that has closed has reported its connections lost, so nothing waits for this.
                _ => _ = state.doors.get(&id.door).map(|mailbox| mailbox.send(id, reply)),
            }
        }
        for (ticket, response) in state.effects.responses.drain(..) {
            drop(state.administrators.remove(&ticket).map(|administrator| administrator.send(response)));
        }
        for order in state.effects.orders.drain(..) {
            let _ending = self.orders.send(order);
        }
        for body in state.effects.reads.drain(..) {
            let _stopping = state.reads.as_ref().map(|reads| reads.send(body));
        }
        if let Some(deadline) = state.engine.next_deadline_ms().filter(|deadline| *deadline < state.timer_ms) {
            state.timer_ms = deadline;
            self.timer_moved.notify_one();
        }
        let wants_flush =
            state.engine.wants_flush() && state.flush_pace.wakes_writer(began, state.engine.core().committers());
        let notes = std::mem::take(&mut state.effects.notes);
        state.timings.core_busy += began.elapsed();
        drop(guard);
        if wants_flush {
            self.flush_wanted.notify_one();
        }
        notes.into_iter().for_each(|note| self.notes.log(now, &note));
    }

    /// Fills `batch` if there is something to write. With `may_wait`, it blocks for a while until there is.
    pub fn next_work(&self, batch: &mut Vec<Change>, mut may_wait: bool) -> Work {
        let mut state = self.state.lock();
        loop {
            let (now, committers) = (Instant::now(), state.engine.core().committers());
            if let Some(until) = state.flush_pace.hold_writer(now, committers) {
                self.flush_wanted.wait_until(&mut state, until);
                continue;
            }
            if state.engine.wants_flush() {
                state.engine.take_batch(batch);
                let leaves_work = state.engine.wants_flush();
                state.flush_pace.begin(now, committers, leaves_work);
                return Work::Write;
            }
            match (&state.reads, may_wait) {
                (None, _) => return Work::Stop,
                (_, false) => return Work::Nothing,
                (_, true) => may_wait = !self.flush_wanted.wait_for(&mut state, DISK_CHECK).timed_out(),
            }
        }
    }

    /// Lets the storage threads finish what is left, and end.
    pub fn stop_storage(&self) {
        let mut state = self.state.lock();
        state.engine.flush_all();
        state.reads = None;
        self.flush_wanted.notify_one();
    }

    /// Gives the core the inputs that no door brings: its timers, and the ends of flushes.
    pub async fn run_timers(self: Arc<Hub>) {
        tokio::join!(self.keep_time(), self.settle_flushes());
    }

    async fn settle_flushes(&self) {
        loop {
            self.flush_ended.notified().await;
            self.input(Input::Durable(self.durable_index.load(Ordering::Acquire)));
        }
    }

    async fn keep_time(&self) {
        loop {
            let deadline_ms = {
                let mut state = self.state.lock();
                state.timer_ms = state.engine.next_deadline_ms().unwrap_or(u64::MAX);
                state.timer_ms
            };
            if deadline_ms <= self.clock.monotonic_ms() {
                self.input(Input::Timer);
                // Long work comes in steps, and sockets get a turn between them.
                tokio::task::yield_now().await;
            } else if deadline_ms == u64::MAX {
                self.timer_moved.notified().await;
            } else {
                let _due = tokio::time::timeout_at(self.clock.instant(deadline_ms), self.timer_moved.notified()).await;
            }
        }
    }
}

impl State {
    fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }
}

//! The loop that waits for all of a connection's consumers with one get, and calls them one at a time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use mqi::call::{Call, Got, WAIT_UNLIMITED};
use mqi::{GetOptions, Handle, Reason, Refusal};
use wire::client::{MqiAnswer, MqiCall};

use super::callback::{Control, Delivery, Event, Standing};
use super::consumer::Registration;
use super::{Callback, Callbacks, Consumer};
use crate::connections::Connection;
use crate::outcome::{DONE, Outcome, log};
use crate::session::{Progress, Reply, Watcher};

/// `MQCBCT_*`
const MESSAGE_REMOVED: i32 = 6;
const MESSAGE_NOT_REMOVED: i32 = 7;

/// A consumer as it was when its get began. It gets that message even if it has been changed since.
type Asker = (Arc<Callback>, Arc<Registration>);

enum Step {
    Start(Arc<Callback>),
    Get(MqiCall, Vec<Asker>),
    Stop(Outcome),
}

struct Dispatcher<'a> {
    connection: &'a Connection,
    callbacks: &'a Callbacks,
    /// Nobody else could resume a consumer, so it stops when none is left.
    is_applications_thread: bool,
    /// Handles take turns, starting after this one.
    last_served: Handle,
}

pub(super) fn run(connection: &Connection, is_applications_thread: bool) -> Outcome {
    let callbacks = &connection.callbacks;
    let mut dispatcher = Dispatcher { connection, callbacks, is_applications_thread, last_served: Handle::default() };
    let outcome = catch_unwind(AssertUnwindSafe(|| dispatcher.run()));
    let stop = |consumer: &mut Consumer| std::mem::take(&mut consumer.is_started).then(|| consumer.callback.clone());
    let started: Vec<_> = callbacks.state.lock().consumers.values_mut().filter_map(stop).collect();
    started.iter().for_each(|callback| callbacks.control(connection.handle, callback, Control::Stop));
    callbacks.state.lock().dispatcher = None;
    callbacks.changed.notify_all();
    outcome.unwrap_or_else(|_| Err(Reason::UNEXPECTED_ERROR.because("the callbacks met a fault in the library")))
}

impl Watcher for Dispatcher<'_> {
    fn tell(&self, progress: Progress) {
        self.connection.tell(progress);
    }

    fn wants_connection(&self) -> bool {
        !self.callbacks.interrupt.load(Ordering::Relaxed)
    }

    fn cancellation(&self) -> Option<&AtomicBool> {
        Some(&self.callbacks.interrupt)
    }
}

impl Dispatcher<'_> {
    fn run(&mut self) -> Outcome {
        loop {
            match self.next_step() {
                Step::Stop(outcome) => return outcome,
                Step::Start(callback) => self.callbacks.control(self.connection.handle, &callback, Control::Start),
                Step::Get(call, askers) => {
                    let reply = self.connection.wait_for_session(|session| session.call(call, &*self))?;
                    self.handle_reply(reply, &askers).inspect_err(|refusal| self.report_end(refusal, &askers))?;
                }
            }
        }
    }

    fn next_step(&self) -> Step {
        let mut state = self.callbacks.state.lock();
        loop {
            self.callbacks.interrupt.store(false, Ordering::Relaxed);
            state.is_parked = state.is_suspended && !state.is_stopping;
            if state.is_stopping {
                return Step::Stop(DONE);
            }
            if state.is_parked {
                self.callbacks.changed.notify_all();
                self.callbacks.changed.wait(&mut state);
                continue;
            }
            if let Some(new) = state.consumers.values_mut().find(|consumer| !consumer.is_started) {
                new.is_started = true;
                new.begin_waiting();
                return Step::Start(new.callback.clone());
            }
            let now = Instant::now();
            let active: Vec<_> = state.consumers.values().filter(|consumer| !consumer.is_suspended).collect();
            let (mut ready, inhibited): (Vec<&Consumer>, Vec<_>) =
                active.iter().partition(|consumer| consumer.retry_at.is_none_or(|at| at <= now));
            let retries = inhibited.iter().filter_map(|consumer| consumer.retry_at);
            let deadline = ready.iter().filter_map(|consumer| consumer.idle_at).chain(retries).min();
            if !ready.is_empty() {
                let turn = ready.partition_point(|consumer| consumer.callback.object <= self.last_served);
                ready.rotate_left(turn);
                return get_for(&ready, deadline);
            }
            match deadline {
                Some(deadline) => _ = self.callbacks.changed.wait_until(&mut state, deadline),
                None if self.is_applications_thread => {
                    return Step::Stop(Err(Reason::NO_CALLBACKS_ACTIVE.because("no consumer is left to run")));
                }
                None => self.callbacks.changed.wait(&mut state),
            }
        }
    }

    fn change<T>(&self, handle: Handle, change: impl FnOnce(&mut Consumer) -> T) -> Option<T> {
        self.callbacks.state.lock().consumers.get_mut(&handle).map(change)
    }

    /// It fails if the connection can serve no consumer any more.
    fn handle_reply(&mut self, Reply { outcome, answer }: Reply, askers: &[Asker]) -> Result<(), Refusal> {
        let asker = |handle| askers.iter().find(|(callback, _)| callback.object == handle);
        match (outcome, answer) {
            (Ok(warning), MqiAnswer::Got { got, full_length }) => {
                self.last_served = got.handle;
                asker(got.handle).inspect(|asker| self.deliver(asker, *got, full_length, warning));
            }
            (Ok(_), _) => {}
            (Err(Refusal { reason: Reason::NO_MSG_AVAILABLE, .. }), _) => self.report_idleness(askers),
            (Err(Refusal { reason: Reason::RECONNECTING, .. }), _) => {}
            // The consumers have had messages in a unit of work that is gone, and those will come again.
            (Err(Refusal { reason: reason @ Reason::BACKED_OUT, .. }), _) => {
                self.tell_all(Event::failure(reason, Standing::Running), askers);
                self.connection.wait_for_session(|session| session.acknowledge_lost_unit())?;
            }
            (Err(refusal @ Refusal { reason: Reason::Q_MGR_QUIESCING | Reason::CONNECTION_QUIESCING, .. }), _) => {
                return Err(refusal);
            }
            (Err(refusal), MqiAnswer::NotGot(handle)) => {
                let (callback, _) = asker(handle).ok_or_else(|| refusal.clone())?;
                if let Some(Some(standing)) = self.change(handle, |consumer| consumer.after_failure(refusal.reason)) {
                    self.callbacks.event(self.connection.handle, callback, Event::failure(refusal.reason, standing));
                }
            }
            (Err(refusal), _) => return Err(refusal),
        }
        Ok(())
    }

    fn deliver(&self, (callback, registration): &Asker, got: Got, full_length: usize, warning: Reason) {
        let (mut descriptor, mut options) = (registration.descriptor, registration.options);
        let request = &registration.request;
        let received =
            request.receive(self.connection.handle, got, full_length, warning, &mut descriptor, &mut options);
        let is_refused = warning == Reason::TRUNCATED_MSG_FAILED;
        let stays = is_refused || request.get.options.intersects(GetOptions::ANY_BROWSE);
        self.change(callback.object, |consumer| consumer.is_suspended |= is_refused);
        let standing = if is_refused { Standing::SuspendedForUser } else { Standing::Running };
        let delivery = Delivery {
            call_type: if stays { MESSAGE_NOT_REMOVED } else { MESSAGE_REMOVED },
            descriptor: &mut descriptor,
            options: &mut options,
            data: &mut Vec::from(received.data),
            full_length: received.full_length,
        };
        let area = self.callbacks.state.lock().connection_area;
        callback.deliver(self.connection.handle, area, Event::of(received.warning, standing), delivery);
        if !is_refused {
            self.change(callback.object, Consumer::after_message);
        }
    }

    fn report_idleness(&self, askers: &[Asker]) {
        let now = Instant::now();
        for (callback, _) in askers {
            let is_due = |consumer: &mut Consumer| {
                consumer.retry_at = None;
                consumer.idle_at.take_if(|at| *at <= now && self.wants_connection()).is_some()
            };
            if self.change(callback.object, is_due) == Some(true) {
                let event = Event::failure(Reason::NO_MSG_AVAILABLE, Standing::Running);
                self.callbacks.event(self.connection.handle, callback, event);
                self.change(callback.object, Consumer::begin_waiting);
            }
        }
    }

    fn report_end(&self, refusal: &Refusal, askers: &[Asker]) {
        log("MQCTL", refusal);
        let is_told = refusal.reason == Reason::RECONNECT_FAILED && self.callbacks.state.lock().event_handler.is_some();
        if !is_told {
            self.tell_all(Event::failure(refusal.reason, Standing::Stopped), askers);
        }
    }

    /// Tells the event handler, or without one, each consumer.
    fn tell_all(&self, event: Event, askers: &[Asker]) {
        let event_handler = self.callbacks.state.lock().event_handler.clone();
        let consumers = askers.iter().map(|(callback, _)| callback).filter(|_| event_handler.is_none());
        consumers
            .chain(&event_handler)
            .for_each(|callback| self.callbacks.event(self.connection.handle, callback, event));
    }
}

fn get_for(consumers: &[&Consumer], deadline: Option<Instant>) -> Step {
    let left_ms = deadline.map(|at| at.saturating_duration_since(Instant::now()).as_micros().div_ceil(1000));
    let wait_ms = left_ms.map_or(WAIT_UNLIMITED, |left| i32::try_from(left).unwrap_or(i32::MAX));
    let call = MqiCall {
        targets: consumers.iter().map(|consumer| consumer.registration.request.target).collect(),
        ..Call::Get(consumers.iter().map(|consumer| consumer.get(wait_ms)).collect()).into()
    };
    Step::Get(
        call,
        consumers.iter().map(|consumer| (consumer.callback.clone(), consumer.registration.clone())).collect(),
    )
}

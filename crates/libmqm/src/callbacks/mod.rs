//! A connection's consumers and its event handler, and the state that MQCTL controls.
//!
//! No lock of this module is held while the application's code runs, since that may make any call.

mod callback;
mod consumer;
mod dispatch;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, ThreadId};

use mqi::{Handle, Reason, Refusal};
use parking_lot::{Condvar, Mutex};

pub use self::callback::Callback;
use self::callback::{Control, Event};
pub use self::consumer::Consumer;
use crate::connections::Connection;
use crate::outcome::{DONE, Outcome, require};
use crate::session::Progress;

/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;

#[derive(Default)]
struct State {
    consumers: BTreeMap<Handle, Consumer>,
    event_handler: Option<Arc<Callback>>,
    connection_area: usize,
    /// The thread that runs the consumers, from a start until it has stopped.
    dispatcher: Option<ThreadId>,
    is_stopping: bool,
    is_suspended: bool,
    /// The dispatcher knows of the suspension, and begins no get until it ends.
    is_parked: bool,
}

impl State {
    fn runs_elsewhere(&self) -> bool {
        self.dispatcher.is_some_and(|dispatcher| dispatcher != thread::current().id())
    }
}

#[derive(Default)]
pub struct Callbacks {
    state: Mutex<State>,
    changed: Condvar,
    /// Ends the dispatcher's wait for a message.
    interrupt: AtomicBool,
}

fn not_registered() -> Refusal {
    Reason::CALLBACK_NOT_REGISTERED.because("register the callback with MQCB first")
}

impl Callbacks {
    pub fn check_access(&self) -> Result<(), Refusal> {
        let state = self.state.lock();
        let why = "callbacks have the connection; suspend or stop them with MQCTL, or use another connection";
        require(!state.runs_elsewhere() || (state.is_suspended && state.is_parked), Reason::HCONN_ASYNC_ACTIVE, why)
    }

    fn control(&self, connection: i32, callback: &Callback, control: Control) {
        let area = self.state.lock().connection_area;
        callback.control(connection, area, control);
    }

    fn event(&self, connection: i32, callback: &Callback, event: Event) {
        let area = self.state.lock().connection_area;
        callback.event(connection, area, event);
    }

    /// It replaces the handle's earlier consumer, which is not told.
    pub fn register_consumer(&self, connection: i32, mut consumer: Consumer) {
        let (handle, callback) = (consumer.callback.object, consumer.callback.clone());
        let mut state = self.state.lock();
        let earlier = state.consumers.remove(&handle);
        consumer.is_started = earlier.as_ref().is_some_and(|earlier| earlier.is_started);
        state.consumers.insert(handle, consumer);
        drop(state);
        if earlier.is_none() {
            self.control(connection, &callback, Control::Register);
        }
    }

    pub fn register_event_handler(&self, connection: i32, callback: Callback) {
        let callback = Arc::new(callback);
        let earlier = self.state.lock().event_handler.replace(callback.clone());
        if earlier.is_none() {
            self.control(connection, &callback, Control::Register);
        }
    }

    pub fn deregister_consumer(&self, connection: i32, handle: Handle) -> Outcome {
        let consumer = self.state.lock().consumers.remove(&handle).ok_or_else(not_registered)?;
        if consumer.is_started {
            self.control(connection, &consumer.callback, Control::Stop);
        }
        self.control(connection, &consumer.callback, Control::Deregister);
        DONE
    }

    pub fn deregister_event_handler(&self, connection: i32) -> Outcome {
        let callback = self.state.lock().event_handler.take().ok_or_else(not_registered)?;
        self.control(connection, &callback, Control::Deregister);
        DONE
    }

    pub fn deregister_all(&self, connection: i32) {
        let handles: Vec<_> = self.state.lock().consumers.keys().copied().collect();
        handles.into_iter().for_each(|handle| _ = self.deregister_consumer(connection, handle));
        _ = self.deregister_event_handler(connection);
    }

    pub fn suspend_consumer(&self, handle: Handle, is_suspended: bool) -> Outcome {
        self.state.lock().consumers.get_mut(&handle).ok_or_else(not_registered)?.suspend(is_suspended);
        DONE
    }

    pub fn tell(&self, connection: i32, progress: Progress) {
        let event_handler = self.state.lock().event_handler.clone();
        event_handler.inspect(|callback| self.event(connection, callback, progress.into()));
    }

    /// With `waits`, the consumers run on this thread, and it returns when they have stopped.
    pub fn start(connection: Arc<Connection>, connection_area: usize, waits: bool) -> Outcome {
        let mut state = connection.callbacks.state.lock();
        require(state.dispatcher.is_none(), Reason::HCONN_ASYNC_ACTIVE, "the callbacks have already been started")?;
        let has_consumer = state.consumers.values().any(|consumer| !consumer.is_suspended);
        require(has_consumer, Reason::NO_CALLBACKS_ACTIVE, "register or resume a consumer with MQCB first")?;
        (state.connection_area, state.is_stopping, state.is_suspended) = (connection_area, false, false);
        state.is_parked = false;
        if waits {
            state.dispatcher = Some(thread::current().id());
            drop(state);
            return dispatch::run(&connection, true);
        }
        let (own, builder) = (connection.clone(), thread::Builder::new().name("mqi-callbacks".into()));
        let thread = builder.stack_size(STACK_BYTES).spawn(move || dispatch::run(&own, false));
        let thread =
            thread.map_err(|error| Reason::RESOURCE_PROBLEM.because(format!("cannot start a thread: {error}")))?;
        state.dispatcher = Some(thread.thread().id());
        DONE
    }

    /// Makes a change, and on any thread but the dispatcher's, waits until `has_effect`.
    fn change(&self, change: impl FnOnce(&mut State), has_effect: impl Fn(&State) -> bool) {
        let mut state = self.state.lock();
        change(&mut state);
        self.interrupt.store(true, Ordering::Relaxed);
        self.changed.notify_all();
        self.changed.wait_while(&mut state, |state| state.runs_elsewhere() && !has_effect(state));
    }

    pub fn stop(&self) {
        self.change(|state| state.is_stopping = true, |state| !state.is_stopping);
    }

    pub fn suspend(&self, is_suspended: bool) -> Outcome {
        // Node's `ibmmq` package learns from this reason that it must start them.
        let is_started = self.state.lock().dispatcher.is_some();
        require(is_started, Reason::OPERATION_NOT_ALLOWED, "the callbacks have not been started")?;
        let suspend = |state: &mut State| {
            state.is_suspended = is_suspended;
            state.is_parked |= is_suspended && !state.runs_elsewhere();
        };
        self.change(suspend, |state| state.is_parked || !state.is_suspended);
        DONE
    }
}

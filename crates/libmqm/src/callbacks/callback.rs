//! One of the application's functions, and the context (MQCBC) that it is called with.

use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use mqi::{Completion, Handle, Reason, Refusal};

use crate::memory::{Function, Given, trimmed};
use crate::outcome::known_options;
use crate::session::Progress;
use crate::structures::{Mqcbc, Mqcbd, Mqgmo, Mqmd};

/// `MQCBDO_*`
const KNOWN_OPTIONS: i32 = 0xe305;
/// `MQCBCT_EVENT_CALL`
const EVENT_CALL: i32 = 5;

/// `MQCBCT_*`
#[derive(Clone, Copy)]
pub enum Control {
    Start = 1,
    Stop = 2,
    Register = 3,
    Deregister = 4,
}

impl Control {
    /// The `MQCBDO_*` option that asks for it.
    fn option(self) -> i32 {
        match self {
            Control::Start => 0x1,
            Control::Stop => 0x4,
            Control::Register => 0x100,
            Control::Deregister => 0x200,
        }
    }
}

/// `MQCS_*`
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Standing {
    #[default]
    Running = 0,
    SuspendedForNow = 1,
    SuspendedForUser = 2,
    Suspended = 3,
    Stopped = 4,
}

#[derive(Clone, Copy)]
pub struct Event {
    pub completion: Completion,
    pub reason: Reason,
    pub standing: Standing,
    pub delay: Duration,
}

impl Event {
    pub fn of(reason: Reason, standing: Standing) -> Event {
        let completion = if reason == Reason::NONE { Completion::Ok } else { Completion::Warning };
        Event { completion, reason, standing, delay: Duration::ZERO }
    }

    pub fn failure(reason: Reason, standing: Standing) -> Event {
        Event { completion: Completion::Failed, ..Event::of(reason, standing) }
    }
}

impl From<Progress> for Event {
    fn from(progress: Progress) -> Event {
        match progress {
            Progress::Waiting { delay, .. } => Event { delay, ..Event::of(Reason::RECONNECTING, Standing::Running) },
            Progress::Reconnected => Event::of(Reason::RECONNECTED, Standing::Running),
            Progress::Failed { .. } => Event::failure(Reason::RECONNECT_FAILED, Standing::Stopped),
        }
    }
}

pub struct Delivery<'a> {
    pub call_type: i32,
    pub descriptor: &'a mut Mqmd,
    pub options: &'a mut Mqgmo,
    pub data: &'a mut [u8],
    pub full_length: usize,
}

pub struct Callback {
    function: Function,
    pub object: Handle,
    options: i32,
    /// The function can change it for its later calls.
    area: AtomicUsize,
}

impl Callback {
    pub fn new(descriptor: &Given<Mqcbd>, object: Handle, is_by_reference: bool) -> Result<Callback, Refusal> {
        known_options(descriptor.options, KNOWN_OPTIONS, Reason::CBD_OPTIONS_ERROR)?;
        let function = Function::of(descriptor, is_by_reference).ok_or_else(|| {
            let is_named = !trimmed(&descriptor.callback_name).is_empty();
            let reason = if is_named { Reason::CALLBACK_LINK_ERROR } else { Reason::CALLBACK_ROUTINE_ERROR };
            reason.because("set the MQCBD's CallbackFunction; a callback is not loaded by its CallbackName")
        })?;
        let area = AtomicUsize::new(descriptor.callback_area.expose_provenance());
        Ok(Callback { function, object, options: descriptor.options, area })
    }

    pub(super) fn control(&self, connection: i32, connection_area: usize, control: Control) {
        if self.options & control.option() != 0 {
            self.call(connection, connection_area, control as i32, Event::of(Reason::NONE, Standing::Running), None);
        }
    }

    pub(super) fn event(&self, connection: i32, connection_area: usize, event: Event) {
        self.call(connection, connection_area, EVENT_CALL, event, None);
    }

    pub(super) fn deliver(&self, connection: i32, connection_area: usize, event: Event, delivery: Delivery) {
        self.call(connection, connection_area, delivery.call_type, event, Some(delivery));
    }

    fn call(&self, connection: i32, connection_area: usize, call_type: i32, event: Event, delivery: Option<Delivery>) {
        let mut context = Mqcbc {
            version: Mqcbc::LENGTHS.len() as i32,
            call_type,
            hobj: self.object.0,
            callback_area: ptr::with_exposed_provenance_mut(self.area.load(Ordering::Relaxed)),
            connection_area: ptr::with_exposed_provenance_mut(connection_area),
            comp_code: event.completion as i32,
            reason: event.reason.0,
            state: event.standing as i32,
            data_length: delivery.as_ref().map_or(0, |delivery| delivery.full_length as i32),
            // The `ibmmq` package takes this for the length of the message.
            buffer_length: delivery.as_ref().map_or(0, |delivery| delivery.data.len() as i32),
            reconnect_delay: event.delay.as_millis() as i32,
            ..Mqcbc::DEFAULT
        };
        let message = delivery.map(|delivery| (delivery.descriptor, delivery.options, delivery.data));
        self.function.call(connection, message, &mut context);
        self.area.store(context.callback_area.expose_provenance(), Ordering::Relaxed);
    }
}

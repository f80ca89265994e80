//! MQCB and MQCTL.

use mqi::{GetOptions, Handle, MAX_MESSAGE_BYTES, Reason, Refusal};

use super::get::{NO_DESCRIPTOR, Request};
use crate::callbacks::{Callback, Callbacks, Consumer};
use crate::connections::{Connection, enter, find};
use crate::memory::Area;
use crate::outcome::{DONE, Outcome, known_options, require};
use crate::properties;
use crate::structures::{Mqcbd, Mqctlo, Mqgmo, Mqmd};

/// `MQOP_*`
const START: i32 = 0x1;
const START_WAIT: i32 = 0x2;
const STOP: i32 = 0x4;
const REGISTER: i32 = 0x100;
const DEREGISTER: i32 = 0x200;
const SUSPEND: i32 = 0x1_0000;
const RESUME: i32 = 0x2_0000;
const REGISTER_SUSPENDED: i32 = REGISTER | SUSPEND;
const REGISTER_RESUMED: i32 = REGISTER | RESUME;
/// `MQCBT_*`
const MESSAGE_CONSUMER: i32 = 1;
const EVENT_HANDLER: i32 = 2;
/// `MQCBD_FULL_MSG_LENGTH`
const FULL_LENGTH: i32 = -1;
/// `MQCTLO_THREAD_AFFINITY` and `MQCTLO_FAIL_IF_QUIESCING`
const CONTROL_OPTIONS: i32 = 0x2001;

fn wrong_operation(operation: i32) -> Refusal {
    Reason::OPERATION_ERROR.because(format!("operation {operation:#x} is not valid here"))
}

fn consumer(
    connection: &Connection,
    callback: Callback,
    max_length: i32,
    (descriptor, options): (Area, Area),
    is_suspended: bool,
) -> Result<Consumer, Refusal> {
    connection.with_session(|session| session.objects.check_readable(callback.object))??;
    require(max_length >= FULL_LENGTH, Reason::MAX_MSG_LENGTH_ERROR, "MaxMsgLength is -1, or a length")?;
    let descriptor = descriptor.optional::<Mqmd>()?.map_or(NO_DESCRIPTOR, |given| *given);
    let mut options = options.optional::<Mqgmo>()?.map_or(Mqgmo::DEFAULT, |given| *given);
    let flags = GetOptions::from_bits_retain(options.options as u32);
    require(!flags.contains(GetOptions::UNLOCK), Reason::OPTIONS_ERROR, "a consumer cannot have MQGMO_UNLOCK")?;
    // The application may delete its handle once it has registered.
    let has_handle = options.msg_handle != 0 || flags.contains(GetOptions::PROPERTIES_IN_HANDLE);
    options.msg_handle = if has_handle { properties::create(connection.handle, true) } else { 0 };
    let room = usize::try_from(max_length).unwrap_or(MAX_MESSAGE_BYTES);
    let request = Request::new(connection, callback.object, &descriptor, &options, room);
    let request = request.inspect_err(|_| properties::delete(options.msg_handle))?;
    Ok(Consumer::new(callback, request, descriptor, options, is_suspended))
}

pub fn manage<const IS_BY_REFERENCE: bool>(
    connection: i32,
    operation: i32,
    callback: Area,
    object: i32,
    descriptor: Area,
    options: Area,
) -> Outcome {
    let (connection, object) = (enter(connection)?, Handle(object));
    let (callbacks, own) = (&connection.callbacks, connection.handle);
    let kind = callback.optional::<Mqcbd>()?.map_or(MESSAGE_CONSUMER, |given| given.callback_type);
    match (kind, operation) {
        (MESSAGE_CONSUMER, REGISTER | REGISTER_SUSPENDED | REGISTER_RESUMED) => {
            let given = callback.structure::<Mqcbd>()?;
            let (callback, is_suspended) = (Callback::new(&given, object, IS_BY_REFERENCE)?, operation & SUSPEND != 0);
            let consumer = consumer(&connection, callback, given.max_msg_length, (descriptor, options), is_suspended)?;
            callbacks.register_consumer(own, consumer);
            DONE
        }
        (EVENT_HANDLER, REGISTER) => {
            let callback = Callback::new(&callback.structure()?, Handle::default(), IS_BY_REFERENCE)?;
            callbacks.register_event_handler(own, callback);
            DONE
        }
        (MESSAGE_CONSUMER, DEREGISTER) => callbacks.deregister_consumer(own, object),
        (EVENT_HANDLER, DEREGISTER) => callbacks.deregister_event_handler(own),
        (MESSAGE_CONSUMER, SUSPEND | RESUME) => callbacks.suspend_consumer(object, operation == SUSPEND),
        (MESSAGE_CONSUMER | EVENT_HANDLER, _) => Err(wrong_operation(operation)),
        _ => Err(Reason::CALLBACK_TYPE_ERROR.because(format!("{kind} is no MQCBT_* value"))),
    }
}

pub fn control(connection: i32, operation: i32, options: Area) -> Outcome {
    let (connection, options) = (find(connection)?, options.structure::<Mqctlo>()?);
    known_options(options.options, CONTROL_OPTIONS, Reason::OPTIONS_ERROR)?;
    match operation {
        START | START_WAIT => {
            Callbacks::start(connection, options.connection_area.expose_provenance(), operation == START_WAIT)
        }
        STOP => {
            connection.callbacks.stop();
            DONE
        }
        SUSPEND | RESUME => connection.callbacks.suspend(operation == SUSPEND),
        _ => Err(wrong_operation(operation)),
    }
}

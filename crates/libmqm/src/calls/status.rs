//! MQSTAT.

use mqi::call::{Call, QueueAddress, object_type};
use mqi::{Completion, Reason, Refusal};
use wire::client::MqiAnswer;

use crate::connections::{Connection, enter, find};
use crate::memory::Area;
use crate::outcome::{DONE, Outcome};
use crate::session::Progress;
use crate::structures::Mqsts;

/// `MQSTAT_TYPE_*`
const ASYNC_ERROR: i32 = 0;
const RECONNECTION: i32 = 1;
const RECONNECTION_ERROR: i32 = 2;

fn set(status: &mut Mqsts, (completion, reason): (Completion, Reason), object: QueueAddress, resolved: QueueAddress) {
    (status.comp_code, status.reason) = (completion as i32, reason.0);
    (status.object_name, status.object_q_mgr_name) = (*object.queue.padded(), *object.queue_manager.padded());
    status.resolved_object_name = *resolved.queue.padded();
    status.resolved_q_mgr_name = *resolved.queue_manager.padded();
}

fn of_puts(connection: &Connection, status: &mut Mqsts) -> Result<(), Refusal> {
    let reply = connection.call(Call::AsyncStatus);
    if let MqiAnswer::Status(puts) = reply.answer {
        (status.put_success_count, status.put_warning_count) = (puts.succeeded as i32, puts.warned as i32);
        (status.put_failure_count, status.object_type) = (puts.failed as i32, object_type::QUEUE);
        puts.first_problem.inspect(|first| set(status, (first.completion, first.reason), first.object, first.resolved));
    }
    reply.outcome.map(drop)
}

fn of_reconnection(connection: &Connection, wants_cause: bool) -> (Completion, Reason) {
    match *connection.last_reconnection.lock() {
        Some(Progress::Waiting { cause, .. } | Progress::Failed { cause }) if wants_cause => {
            (Completion::Failed, cause)
        }
        Some(Progress::Waiting { .. }) => (Completion::Warning, Reason::RECONNECTING),
        Some(Progress::Failed { .. }) => (Completion::Failed, Reason::RECONNECT_FAILED),
        Some(Progress::Reconnected) | None => (Completion::Ok, Reason::NONE),
    }
}

pub fn report(connection: i32, kind: i32, status: Area) -> Outcome {
    let (found, mut status, nowhere) = (find(connection)?, status.structure::<Mqsts>()?, QueueAddress::default());
    set(&mut status, (Completion::Ok, Reason::NONE), nowhere, nowhere);
    match kind {
        ASYNC_ERROR => of_puts(&*enter(connection)?, &mut status)?,
        RECONNECTION | RECONNECTION_ERROR => {
            status.object_type = object_type::QUEUE_MANAGER;
            set(&mut status, of_reconnection(&found, kind == RECONNECTION_ERROR), nowhere, nowhere);
        }
        _ => return Err(Reason::STAT_TYPE_ERROR.because(format!("{kind} is no MQSTAT_TYPE_* value"))),
    }
    status.store();
    DONE
}

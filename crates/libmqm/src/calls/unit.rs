//! MQBEGIN, MQCMIT and MQBACK.

use mqi::Reason;
use mqi::call::Call;

use crate::connections::enter;
use crate::memory::Area;
use crate::outcome::{Outcome, known_options};
use crate::session::Session;
use crate::structures::Mqbo;

pub fn begin(connection: i32, options: Area) -> Outcome {
    let connection = enter(connection)?;
    known_options(options.optional::<Mqbo>()?.map_or(0, |options| options.options), 0, Reason::OPTIONS_ERROR)?;
    connection.with_session(Session::begin)?
}

pub fn commit(connection: i32) -> Outcome {
    enter(connection)?.call(Call::Commit).outcome
}

pub fn back_out(connection: i32) -> Outcome {
    enter(connection)?.call(Call::Backout).outcome
}

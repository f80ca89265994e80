//! How a call ends, and the log that explains a failure.

use std::fs::OpenOptions;
use std::io::Write;
use std::time::SystemTime;

use mqi::{Completion, Reason, Refusal};

/// `Ok` holds a warning, or no reason.
pub type Outcome = Result<Reason, Refusal>;

pub const DONE: Outcome = Ok(Reason::NONE);
const LOG_VARIABLE: &str = "QUAYMASTER_MQI_LOG";

pub fn require(holds: bool, reason: Reason, why: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(reason.because(why)) }
}

pub fn known_options(options: i32, known: i32, reason: Reason) -> Result<(), Refusal> {
    match options & !known {
        0 => Ok(()),
        unknown => Err(reason.because(format!("options {unknown:#x} are not valid here"))),
    }
}

/// The queue manager's own log has the cause, so ours says nothing.
pub fn refused_by_server(reason: Reason) -> Refusal {
    reason.because("")
}

pub fn refusal_of(error: client::Error) -> Refusal {
    Reason(error.reason()).because(error.to_string())
}

/// The completion code and the reason code.
pub fn codes(verb: &str, outcome: &Outcome) -> (i32, i32) {
    match outcome {
        Ok(Reason::NONE) => (Completion::Ok as i32, 0),
        Ok(warning) => (Completion::Warning as i32, warning.0),
        Err(refusal) => {
            log(verb, refusal);
            (Completion::Failed as i32, refusal.reason.0)
        }
    }
}

pub fn log(verb: &str, refusal: &Refusal) {
    if !refusal.why.is_empty()
        && let Some(path) = std::env::var_os(LOG_VARIABLE)
    {
        let now = humantime::format_rfc3339_millis(SystemTime::now());
        let line = format!("{now} [{}] {verb}: {}\n", std::process::id(), refusal.to_string().replace('\n', " "));
        // A log that cannot be written must not change what the call returns.
        _ = OpenOptions::new().create(true).append(true).open(path).and_then(|mut log| log.write_all(line.as_bytes()));
    }
}

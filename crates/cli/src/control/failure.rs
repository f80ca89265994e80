//! The failures that scripts tell apart, with IBM's message numbers and exit codes.

use mqi::ObjectName;
use server::control::Status;

pub const UNEXPECTED: u8 = 71;
pub const NAME_ERROR: u8 = 72;
pub const NO_SUCH_QUEUE_MANAGER: u8 = 16;

/// Printed as it is, on standard error.
#[derive(Debug, thiserror::Error)]
#[error("{text}")]
pub struct Failure {
    pub code: u8,
    text: String,
}

impl Failure {
    pub fn error(code: u8, text: impl Into<String>) -> anyhow::Error {
        Failure { code, text: text.into() }.into()
    }

    /// For a command that needs it running.
    pub fn unavailable(name: ObjectName, status: Status) -> anyhow::Error {
        match status {
            Status::Quiescing | Status::Ending => Failure::stopping(name),
            Status::Starting => Failure::starting(name),
            Status::Replica => Failure::error(
                40,
                format!(
                    "AMQ8478E: This replica of '{name}' does not lead. dspmq -o nativeha -x shows the one that does."
                ),
            ),
            _ => Failure::error(40, format!("AMQ8146E: Queue manager '{name}' not available. Start it with strmqm.")),
        }
    }

    /// For a command that needs it ended.
    pub fn unless_ended(name: ObjectName, status: Status) -> anyhow::Result<()> {
        match status {
            Status::EndedNormally | Status::EndedUnexpectedly => Ok(()),
            Status::Starting => Err(Failure::starting(name)),
            Status::Running | Status::Replica => {
                Err(Failure::error(5, format!("Quaymaster queue manager '{name}' running.")))
            }
            Status::Quiescing | Status::Ending => Err(Failure::stopping(name)),
        }
    }

    fn starting(name: ObjectName) -> anyhow::Error {
        Failure::error(3, format!("Queue manager '{name}' is starting. Wait until dspmq shows it running."))
    }

    fn stopping(name: ObjectName) -> anyhow::Error {
        Failure::error(49, format!("AMQ8156E: Queue manager '{name}' is stopping. Wait for that with endmqm -w."))
    }
}

//! Runs part of a test in a process of its own, which can have another environment or user, or be killed.

use std::path::Path;
use std::process::Command;

use crate::harness::Server;

const PART: &str = "QUAYMASTER_TEST_PART";

/// In the child, what its parent asked of it.
pub fn part() -> Option<String> {
    std::env::var(PART).ok()
}

/// Runs the current test again, in `home`.
pub fn command(home: &Path, part: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", "--nocapture", std::thread::current().name().unwrap()]);
    command.env(PART, part).env("QUAYMASTER_HOME", home);
    command
}

/// QM1, in a home of its own.
pub fn server_in_home() -> (Server, tempfile::TempDir) {
    let home = tempfile::tempdir().unwrap();
    (Server::start_in(&home.path().join("QM1"), &[]), home)
}

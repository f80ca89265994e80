//! A byte stream between an application and its queue manager, through memory that they share.
//!
//! The queue manager makes the memory, and hands it over a Unix socket. The memory holds a ring for each direction.
//! From then on the socket is a bell, which wakes a peer that has gone to sleep, and its closing reports a peer's end.
//! Neither end trusts the memory: it is sealed against resizing, counters are checked, and bytes are only copied.
#![cfg(target_os = "linux")]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this crate owns a socket and a clock")]

mod blocking;
mod greeting;
mod linger;
mod mapping;
mod rings;

use std::io;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

pub use blocking::Stream;
pub use greeting::{Denial, deny, receive, welcome};
pub use linger::Linger;
pub use rings::{Need, Rings};
use rustix::fs::{Mode, OFlags};

/// The socket's name in a queue manager's data folder.
pub const SOCKET: &str = "local.sock";
const MAX_PATH_BYTES: usize = 100;

/// Calls `use_path` with the path of a socket. An address is short, so a deep folder is reached by descriptor.
pub fn with_path<T>(folder: &Path, name: &str, use_path: impl FnOnce(PathBuf) -> io::Result<T>) -> io::Result<T> {
    let path = folder.join(name);
    if path.as_os_str().len() <= MAX_PATH_BYTES {
        return use_path(path);
    }
    let folder = rustix::fs::open(folder, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    use_path(format!("/proc/self/fd/{}/{name}", folder.as_raw_fd()).into())
}

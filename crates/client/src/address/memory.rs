//! Finds a queue manager on this machine, and takes the memory that it shares.

use std::io::{self, ErrorKind};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use mqi::{ObjectName, Reason, Refusal};
use shared_memory::{Denial, Rings, SOCKET};

use super::CONNECT_TIMEOUT;
use crate::home;
use crate::socket::{TICK, set_tick};
use crate::stream::Stream;

const OPEN_THE_WAY: &str = "let this user search each folder on the way to the queue manager's, as `chmod o+x` does";

/// Its data folder. An empty name means the default queue manager.
pub(super) fn find(name: &str) -> Result<PathBuf, Refusal> {
    let given = Some(name).filter(|name| !name.is_empty()).map(ObjectName::parse_name).transpose();
    let given = given.map_err(|error| Reason::Q_MGR_NAME_ERROR.because(error.to_string()))?;
    let look_in = |home: &Path| -> io::Result<Option<PathBuf>> {
        let name = if given.is_some() { given } else { home::default_name(home)? };
        let Some(folder) = name.map(|name| home::folder(home, name)) else { return Ok(None) };
        Ok(folder.try_exists()?.then_some(folder))
    };
    let (homes, mut barred) = (home::searched(), None);
    for home in &homes {
        match look_in(home) {
            Ok(Some(folder)) => return Ok(folder),
            Err(error) if error.kind() == ErrorKind::PermissionDenied => barred = Some(home),
            // A service's home folder is often no folder at all.
            Ok(None) | Err(_) => {}
        }
    }
    Err(match barred {
        Some(home) => Reason::NOT_AUTHORIZED.because(format!("{home:?} is closed to this user; {OPEN_THE_WAY}")),
        None => {
            let remedy = if given.is_some() { "check its letter case, make it with crtmqm" } else { "name one" };
            Reason::Q_MGR_NAME_ERROR.because(format!("there is none in {homes:?}; {remedy}, or set QUAYMASTER_HOME"))
        }
    })
}

pub(super) fn open(folder: &Path) -> Result<Box<dyn Stream>, Refusal> {
    let unreached = |error: io::Error| match error.kind() {
        ErrorKind::PermissionDenied => Reason::NOT_AUTHORIZED.because(format!("{error}; {OPEN_THE_WAY}")),
        _ => Reason::Q_MGR_NOT_AVAILABLE.because(format!("{error}; start the queue manager, or check its log")),
    };
    let socket = shared_memory::with_path(folder, SOCKET, UnixStream::connect).map_err(unreached)?;
    let greeting = set_tick(&socket, CONNECT_TIMEOUT).and_then(|()| shared_memory::receive(socket.as_fd()));
    let memory = greeting.map_err(unreached)?.map_err(|denial| match denial {
        Denial::TooManyConnections => {
            Reason::MAX_CONNS_LIMIT_REACHED.because("the queue manager takes no more local connections; close some")
        }
        Denial::Unidentified => {
            Reason::SECURITY_ERROR.because("the queue manager could not read this user's account; check its log")
        }
    })?;
    let rings = set_tick(&socket, TICK).and_then(|()| Rings::attach(memory.as_fd())).map_err(unreached)?;
    Ok(Box::new(shared_memory::Stream::new(rings, socket)))
}

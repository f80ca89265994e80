//! What the control commands ask of a queue manager's process: its status, its end, routes, XA branches and refusals.
//!
//! Each connection to the socket carries one [`Request`] and one [`Response`], as lines of JSON.

mod route;
mod serve;
mod transactions;

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use self::serve::Control;
use crate::UnixSocket;

const SOCKET: UnixSocket = UnixSocket("control.sock");
/// A process that is stopped or stuck must not hang a health check.
const STATUS_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Starting,
    Running,
    /// One of a group of replicas, which does not serve.
    Replica,
    /// It waits for applications to disconnect.
    Quiescing,
    Ending,
    EndedNormally,
    EndedUnexpectedly,
}

impl Status {
    pub fn has_ended(self) -> bool {
        matches!(self, Status::EndedNormally | Status::EndedUnexpectedly)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Request {
    Status,
    /// Ends it once its applications have disconnected, or after this long.
    End {
        patience_seconds: u32,
    },
    Route {
        queue: String,
        queue_manager: String,
    },
    ListDenials,
    /// Answered once a change to the users file is in force.
    ReloadUsers,
    ListTransactions,
    Commit {
        number: u64,
    },
    BackOut {
        number: u64,
    },
    Forget {
        number: u64,
    },
    Group,
    /// Asks the leader to hand over to this replica, or to whichever is best. Answered once that one leads.
    SwitchOver(Option<String>),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Response {
    Done,
    /// Also the answer to any request that cannot be served in this status.
    Status(Status),
    /// The latest is last.
    Denials(Vec<Denial>),
    Transactions(Vec<Transaction>),
    Route {
        steps: Vec<String>,
        fate: Fate,
        conclusion: String,
    },
    UnknownTransaction,
    /// The transaction is not in a state that allows the request.
    WrongState,
    /// The core would not take the request, for this `MQRC_*` reason.
    Refused {
        reason: i32,
    },
    /// Absent on a single node.
    Group(Option<replica::Group>),
    /// The cause and the remedy.
    Failed(String),
}

/// What would become of a message that was put now.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Fate {
    Passes,
    Waits,
    Fails,
}

/// A refusal on grounds of security, as it was logged.
#[derive(Debug, Serialize, Deserialize)]
pub struct Denial {
    /// When it last happened, since 1970.
    pub last_ms: u64,
    pub count: u64,
    pub line: String,
}

/// An XA branch that is prepared, or that an operator has resolved.
#[derive(Debug, Serialize, Deserialize)]
pub struct Transaction {
    pub number: u64,
    pub format: i32,
    pub transaction_id: Vec<u8>,
    pub branch_id: Vec<u8>,
    /// Absent while it is in doubt.
    pub was_committed: Option<bool>,
}

/// After a request to end, the queue manager holds this connection open until it has ended.
#[derive(Debug)]
pub struct Watch(Option<BufReader<UnixStream>>);

impl Watch {
    pub fn await_end(self) -> io::Result<()> {
        self.0.map_or(Ok(()), |mut stream| io::copy(&mut stream, &mut io::sink()).map(drop))
    }
}

/// A queue manager that is not running answers every request with its status.
pub fn ask(folder: &Path, request: Request) -> io::Result<(Response, Watch)> {
    let status = match exchange(folder, request) {
        Ok((response, stream)) => return Ok((response, Watch(Some(stream)))),
        Err(error) => match error.kind() {
            // Only a clean end removes the socket.
            ErrorKind::NotFound => Status::EndedNormally,
            ErrorKind::ConnectionRefused => Status::EndedUnexpectedly,
            ErrorKind::BrokenPipe | ErrorKind::ConnectionReset | ErrorKind::UnexpectedEof => Status::Ending,
            _ => return Err(error),
        },
    };
    Ok((Response::Status(status), Watch(None)))
}

pub fn status(folder: &Path) -> io::Result<Status> {
    match ask(folder, Request::Status)?.0 {
        Response::Status(status) => Ok(status),
        other => Err(io::Error::other(format!("the queue manager answered {other:?}"))),
    }
}

/// When the process that runs in this folder began.
pub fn started_at(folder: &Path) -> io::Result<std::time::SystemTime> {
    folder.join(SOCKET.0).metadata()?.modified()
}

fn exchange(folder: &Path, request: Request) -> io::Result<(Response, BufReader<UnixStream>)> {
    let mut stream = SOCKET.with_path(folder, UnixStream::connect)?;
    stream.set_read_timeout(matches!(request, Request::Status | Request::Group).then_some(STATUS_TIMEOUT))?;
    stream.write_all(&json_line(&request)?)?;
    let (mut stream, mut line) = (BufReader::new(stream), String::new());
    stream.read_line(&mut line)?;
    Ok((serde_json::from_str(&line)?, stream))
}

fn json_line(value: &impl Serialize) -> io::Result<Vec<u8>> {
    Ok([serde_json::to_vec(value)?.as_slice(), b"\n"].concat())
}

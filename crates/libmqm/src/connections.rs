//! The process's connections, and which thread may use one when.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::ThreadId;

use mqi::{Reason, Refusal};
use parking_lot::{Mutex, ReentrantMutex, RwLock};
use wire::client::MqiCall;

use crate::callbacks::Callbacks;
use crate::session::{Progress, Reply, Session, Watcher};

#[derive(Debug, PartialEq, Eq)]
pub enum Sharing {
    /// The thread gets this connection again when it asks for the same `destination`.
    None {
        thread: ThreadId,
        destination: String,
    },
    Blocking,
    Refusing,
}

pub struct Connection {
    pub handle: i32,
    sharing: Sharing,
    /// An event handler runs during a reconnection, so a thread can come to the lock that it holds.
    session: ReentrantMutex<RefCell<Session>>,
    pub callbacks: Callbacks,
    pub last_reconnection: Mutex<Option<Progress>>,
    is_ending: AtomicBool,
}

/// The last handle that was given out, and the connections.
static CONNECTIONS: RwLock<(i32, BTreeMap<i32, Arc<Connection>>)> = RwLock::new((0, BTreeMap::new()));

pub fn add(session: Session, sharing: Sharing) -> Arc<Connection> {
    let (last, connections) = &mut *CONNECTIONS.write();
    let handle = (*last..=i32::MAX).skip(1).chain(1..).find(|free| !connections.contains_key(free)).unwrap_or_default();
    *last = handle;
    let session = ReentrantMutex::new(RefCell::new(session));
    let (callbacks, last_reconnection, is_ending) = Default::default();
    let connection = Arc::new(Connection { handle, sharing, session, callbacks, last_reconnection, is_ending });
    connections.insert(handle, connection.clone());
    connection
}

pub fn remove(handle: i32) {
    CONNECTIONS.write().1.remove(&handle);
}

pub fn find(handle: i32) -> Result<Arc<Connection>, Refusal> {
    let found = CONNECTIONS.read().1.get(&handle).cloned();
    found.ok_or_else(|| Reason::HCONN_ERROR.because(format!("{handle} is no connection's handle; call MQCONN first")))
}

/// The connection, unless its callbacks have it to themselves.
pub fn enter(handle: i32) -> Result<Arc<Connection>, Refusal> {
    let connection = find(handle)?;
    connection.callbacks.check_access()?;
    Ok(connection)
}

/// The working connection that this thread has already made in the same way.
pub fn existing(sharing: &Sharing) -> Option<Arc<Connection>> {
    let Sharing::None { .. } = sharing else { return None };
    let all: Vec<_> = CONNECTIONS.read().1.values().filter(|other| other.sharing == *sharing).cloned().collect();
    let has_ended = |other: &Connection| {
        other.session.try_lock().is_some_and(|session| session.try_borrow().is_ok_and(|session| session.is_ended()))
    };
    all.into_iter().find(|other| !has_ended(other))
}

fn in_progress() -> Refusal {
    Reason::CALL_IN_PROGRESS.because("the connection is in the middle of another call")
}

impl Connection {
    /// Waits for its turn, however the connection is shared.
    pub fn wait_for_session<T>(&self, work: impl FnOnce(&mut Session) -> T) -> Result<T, Refusal> {
        let session = self.session.lock();
        let mut session = session.try_borrow_mut().map_err(|_| in_progress())?;
        Ok(work(&mut session))
    }

    pub fn with_session<T>(&self, work: impl FnOnce(&mut Session) -> T) -> Result<T, Refusal> {
        let _turn =
            (self.sharing == Sharing::Refusing).then(|| self.session.try_lock().ok_or_else(in_progress)).transpose()?;
        self.wait_for_session(work)
    }

    pub fn call(&self, call: impl Into<MqiCall>) -> Reply {
        self.with_session(|session| session.call(call, self)).unwrap_or_else(Reply::from)
    }

    /// Stops the callbacks and any reconnection, for MQDISC. It fails if another call has the connection.
    pub fn wind_down(&self) -> Result<(), Refusal> {
        self.is_ending.store(true, Ordering::Relaxed);
        self.callbacks.stop();
        self.with_session(|_| ()).inspect_err(|_| self.is_ending.store(false, Ordering::Relaxed))
    }
}

impl Watcher for Connection {
    fn tell(&self, progress: Progress) {
        *self.last_reconnection.lock() = Some(progress);
        self.callbacks.tell(self.handle, progress);
    }

    fn wants_connection(&self) -> bool {
        !self.is_ending.load(Ordering::Relaxed)
    }

    fn cancellation(&self) -> Option<&AtomicBool> {
        None
    }
}

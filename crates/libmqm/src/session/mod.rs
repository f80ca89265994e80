//! One application's connection, as it lasts across reconnections.
//!
//! Object handles are our own numbers, since the queue manager's change when objects are opened again.

mod objects;
mod reconnect;
mod route;

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use client::Connection;
use mqi::call::{Call, PutTarget};
use mqi::descriptor::persistence;
use mqi::{Completion, GetOptions, Id, PutOptions, Reason, Refusal};
use wire::client::{Answer, MqiAnswer, MqiCall};

use self::objects::Objects;
pub use self::reconnect::{Progress, Watcher};
pub use self::route::{Reconnection, Route, Way};
use crate::outcome::{Outcome, refusal_of, refused_by_server, require};

/// A connection that has been quiet for this long may have broken unnoticed.
const STALE: Duration = Duration::from_millis(200);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Unit {
    None,
    Open,
    /// It was backed out when the connection broke, and the application has not yet ended it.
    Lost,
}

pub struct Reply {
    pub outcome: Outcome,
    pub answer: MqiAnswer,
}

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Reply {
        Reply { outcome: Err(refusal), answer: MqiAnswer::Nothing }
    }
}

pub struct Session {
    route: Route,
    /// Absent once it has broken.
    connection: Option<Connection>,
    queue_manager: String,
    pub objects: Objects,
    unit: Unit,
    last_reply: Instant,
}

fn send(connection: &mut Connection, call: MqiCall, cancel: Option<&AtomicBool>) -> Result<Reply, Refusal> {
    let reply = connection.call_raw(&wire::client::Call::Mqi(Box::new(call)), cancel).map_err(refusal_of)?;
    let outcome = match (reply.completion, reply.reason) {
        (_, reason @ (Reason::CONNECTION_BROKEN | Reason::Q_MGR_STOPPING)) => return Err(refused_by_server(reason)),
        (Completion::Failed, reason) => Err(refused_by_server(reason)),
        (_, reason) => Ok(reason),
    };
    Ok(Reply { outcome, answer: if let Answer::Mqi(answer) = reply.answer { answer } else { MqiAnswer::Nothing } })
}

fn is_under_syncpoint(call: &Call) -> bool {
    match call {
        Call::Put(put) => put.options.contains(PutOptions::SYNCPOINT),
        Call::Get(gets) => gets.iter().any(|get| get.options.intersects(GetOptions::ANY_SYNCPOINT)),
        _ => false,
    }
}

fn joined_unit(call: &Call, reply: &Reply) -> bool {
    match (call, &reply.answer) {
        (Call::Put(_), _) => reply.outcome.is_ok() && is_under_syncpoint(call),
        (Call::Get(gets), MqiAnswer::Got { got, .. }) if reply.outcome != Ok(Reason::TRUNCATED_MSG_FAILED) => {
            let is_persistent = got.message.descriptor.is_persistent();
            let options = if is_persistent { GetOptions::ANY_SYNCPOINT } else { GetOptions::SYNCPOINT };
            gets.iter().any(|get| get.handle == got.handle && get.options.intersects(options))
        }
        _ => false,
    }
}

fn is_in_logical_order(call: &Call) -> bool {
    match call {
        Call::Put(put) => put.options.contains(PutOptions::LOGICAL_ORDER),
        Call::Get(gets) => gets.iter().any(|get| get.options.contains(GetOptions::LOGICAL_ORDER)),
        _ => false,
    }
}

impl Session {
    pub fn connect(route: Route) -> Result<Session, Refusal> {
        let connection = route.connect()?;
        let (queue_manager, last_reply) = (connection.queue_manager().to_owned(), Instant::now());
        let connection = Some(connection);
        Ok(Session { route, connection, queue_manager, objects: Objects::default(), unit: Unit::None, last_reply })
    }

    pub fn connection_id(&self) -> Id {
        self.connection
            .as_ref()
            .and_then(Connection::channel)
            .map(|channel| channel.connection_id())
            .unwrap_or_default()
    }

    pub fn is_ended(&self) -> bool {
        self.connection.is_none() && !self.reconnects()
    }

    fn reconnects(&self) -> bool {
        self.route.reconnection != Reconnection::Never
    }

    /// Whether the put may be persistent and takes effect at once, so that it can be neither lost nor repeated.
    pub fn is_final_put(&self, call: &Call) -> bool {
        let Call::Put(put) = call else { return false };
        let chosen = match (put.message.descriptor.persistence, &put.target) {
            (persistence::AS_QUEUE_DEFAULT, PutTarget::Handle(handle)) => {
                self.objects.defaults(*handle).map(|defaults| defaults.persistence)
            }
            (chosen, _) => Some(chosen),
        };
        chosen != Some(persistence::NOT_PERSISTENT) && !is_under_syncpoint(call)
    }

    /// Makes a call, and connects again as often as that needs.
    pub fn call(&mut self, call: impl Into<MqiCall>, watcher: &dyn Watcher) -> Reply {
        self.try_call(&call.into(), watcher).unwrap_or_else(Reply::from)
    }

    fn try_call(&mut self, call: &MqiCall, watcher: &dyn Watcher) -> Result<Reply, Refusal> {
        let why = "a group's place would be lost in reconnecting; connect without MQCNO_RECONNECT";
        require(!(self.reconnects() && is_in_logical_order(&call.call)), Reason::RECONNECT_INCOMPATIBLE, why)?;
        let is_final_put = self.reconnects() && self.is_final_put(&call.call);
        if is_final_put && self.unit == Unit::None && self.last_reply.elapsed() > STALE {
            // This does nothing, but finds a break now, when the put's outcome cannot be in doubt.
            self.try_call(&Call::Backout.into(), watcher)?;
        }
        loop {
            if self.connection.is_none() {
                self.reconnect(watcher)?;
            }
            self.check_lost_unit(&call.call)?;
            let translated = self.objects.for_server(call)?;
            let connection = self.connection.as_mut().expect("it has just reconnected");
            let cause = match send(connection, translated, watcher.cancellation()) {
                Ok(reply) => return Ok(self.record(&call.call, reply)),
                Err(cause) => cause,
            };
            self.connection = None;
            if !self.reconnects() {
                return Err(cause);
            }
            let was_committing = self.unit == Unit::Open && matches!(call.call, Call::Commit);
            self.unit = if self.unit == Unit::None || was_committing { Unit::None } else { Unit::Lost };
            if was_committing || is_final_put {
                self.reconnect(watcher)?;
                return Err(Reason::CALL_INTERRUPTED.because("the connection broke; the call may have taken effect"));
            }
        }
    }

    fn check_lost_unit(&mut self, call: &Call) -> Result<(), Refusal> {
        if self.unit != Unit::Lost {
            return Ok(());
        }
        if matches!(call, Call::Commit | Call::Backout) {
            self.acknowledge_lost_unit();
        }
        let why = "the unit of work was lost with the connection; end it with MQBACK, and do it again";
        require(!matches!(call, Call::Commit) && !is_under_syncpoint(call), Reason::BACKED_OUT, why)
    }

    pub fn acknowledge_lost_unit(&mut self) {
        if self.unit == Unit::Lost {
            self.unit = Unit::None;
        }
    }

    fn record(&mut self, call: &Call, mut reply: Reply) -> Reply {
        self.last_reply = Instant::now();
        self.objects.record(call, &mut reply);
        if matches!(call, Call::Commit | Call::Backout) {
            self.unit = Unit::None;
        } else if joined_unit(call, &reply) {
            self.unit = Unit::Open;
        }
        reply
    }

    /// MQBEGIN. No database takes part, so the unit of work is the usual one.
    pub fn begin(&mut self) -> Outcome {
        let why = "MQBEGIN needs a local connection; a client's unit of work starts with its first put or get";
        require(matches!(self.route.way, Way::Local(_)), Reason::ENVIRONMENT_ERROR, why)?;
        require(self.unit == Unit::None, Reason::UOW_IN_PROGRESS, "end the unit of work with MQCMIT or MQBACK")?;
        self.unit = Unit::Open;
        Ok(Reason::NO_EXTERNAL_PARTICIPANTS)
    }

    /// Commits and ends the connection. It never reconnects.
    pub fn disconnect(&mut self) -> Outcome {
        let reconnects = self.reconnects();
        self.route.reconnection = Reconnection::Never;
        let broken = Reason::CONNECTION_BROKEN.because("the connection was lost earlier");
        let sent =
            self.connection.take().ok_or(broken).and_then(|mut last| send(&mut last, Call::Disconnect.into(), None));
        match (sent, self.unit) {
            (_, Unit::Lost) => Ok(Reason::BACKED_OUT),
            (Err(_), Unit::None) if reconnects => Ok(Reason::NONE),
            (sent, _) => sent?.outcome,
        }
    }
}

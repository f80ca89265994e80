//! The core: one synchronous, deterministic owner of all queue state. It does no I/O.
//!
//! A call first *decides*, which is the only step that may refuse. It then *applies* the decision and emits the
//! records that state it. Once those are durable it *settles*: messages become visible and the reply leaves.

mod admin;
mod admission;
mod agents;
mod alarms;
mod amqp;
mod authority;
mod bodies;
mod bus;
mod catalog;
mod claims;
mod close;
mod committers;
mod connection;
mod discard;
mod distribution;
mod events;
mod exits;
mod get;
mod groups;
mod heuristics;
mod id_index;
mod ids;
mod inquire;
mod io;
mod journal;
mod memory;
mod messages;
mod open;
mod poison;
mod put;
mod queue;
mod record;
mod report;
mod resolve;
mod restart;
mod statistics;
mod status;
mod tls;
mod topic;
mod trace;
mod trigger;
mod unit;
mod wait;
mod xa;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use mqi::call::{Call, Reply, Request};
use mqi::xa::Xid;
use mqi::{ConnectionId, Id, ObjectName, Reason, Refusal};

pub use admin::{Order, Place, Report, Task};
pub use admission::{ADMINISTRATORS, Account, DirectoryUser, Finding, Identity, Login, Question, Rejection, Users};
pub use agents::Dial;
pub use amqp::Port;
pub use committers::Committers;
pub use io::{AdminTicket, Config, Effects, Input, Note, Now};
pub use memory::INDEX_BYTES_PER_MESSAGE;
pub use record::{
    BatchInDoubt, BodyId, Change, Entry, Key, ObjectId, Overlay, Position, PreparedBranch, Record, ResolvedBranch,
    SavedChannel, Stored, SubscriberCopy,
};
pub use restart::WrongName;
pub use statistics::Totals;
pub use tls::{KeyRepository, TlsReport, TlsTerms};

/// For keys that the core or its door made. Keys that applications choose are hashed with a secret seed first.
type Map<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;

/// How many messages one step of long work looks at before it lets other connections in.
const STEP_BUDGET: usize = 256;

pub struct QueueManager {
    config: Config,
    now: Now,
    effects: Effects,
    catalog: catalog::Catalog,
    queues: Map<ObjectId, queue::LocalQueue>,
    connections: Map<ConnectionId, Box<connection::Connection>>,
    /// By the id that the application was given.
    connection_ids: Map<Id, ConnectionId>,
    bodies: bodies::Bodies,
    backlog: memory::Backlog,
    journal: journal::Journal,
    young_units: committers::YoungUnits,
    ids: ids::IdGenerator,
    put_clock: put::PutClock,
    alarms: alarms::Alarms,
    /// Messages that became visible during this input, to be offered to waiters at its end.
    arrivals: Vec<(ObjectId, Position)>,
    /// Gets that used up a step and go on at the next timer input.
    yielded: VecDeque<ConnectionId>,
    /// Queues whose ids are being indexed.
    indexing: VecDeque<ObjectId>,
    /// The contents of deleted and cleared queues, not yet erased.
    discarding: VecDeque<(ObjectId, queue::LocalQueue)>,
    /// Each local queue that names an initiation queue, under that name.
    initiated: BTreeSet<(ObjectName, ObjectId)>,
    branches: BTreeMap<Xid, xa::Branch>,
    topics: topic::Topics,
    admin: admin::State,
    agents: agents::Agents,
    admission: admission::State,
    authority: authority::State,
    events: events::Events,
    statistics: statistics::Statistics,
    quiescing: bool,
}

/// What a call decided: a reply now, a reply later, or a refusal.
type Decision = Result<Option<Reply>, Refusal>;

impl QueueManager {
    /// The one entry point. It adds to `effects`, which the caller carries out in order.
    pub fn handle(&mut self, now: Now, input: Input, effects: &mut Effects) {
        self.now = now;
        std::mem::swap(&mut self.effects, effects);
        match input {
            Input::Request(id, Request::Call(call)) => self.call(id, call),
            Input::Request(id, Request::CancelWait) => self.cancel_wait(id),
            Input::Request(id, Request::Lost) => self.end_connection(id),
            Input::Request(id, Request::Agent(notice)) => self.agent_notice(id, notice),
            Input::Request(id, Request::Amqp(step)) => self.amqp_step(id, step),
            Input::Admin(ticket, command) => self.administer(ticket, command),
            Input::AdminFor { ticket, connection, number, command } => {
                self.administer_for(ticket, connection, number, *command);
            }
            Input::ActForSender(id, token, user) => self.act_for_sender(id, token, user),
            Input::Host(report) => self.host_reported(report),
            Input::Finding(id, finding) => self.resume_held(id, *finding),
            Input::Users(users) => self.replace_users(users),
            Input::Timer => self.run_timers(),
            Input::BodyRead(body, result) => self.body_arrived(body, result),
            Input::Durable(index) => self.settle_through(index),
            Input::Room(bytes) => self.backlog.room_bytes = Some(bytes),
            Input::Quiesce => {
                self.raise_stop();
                self.end_statistics_interval();
                self.quiesce();
                self.quiesce_channels();
            }
        }
        self.drop_superseded();
        self.offer_arrivals();
        self.put_events();
        self.trim_memory();
        std::mem::swap(&mut self.effects, effects);
    }

    fn call(&mut self, id: ConnectionId, call: Call) {
        if let Some(question) = self.question_about_alternate(id, &call) {
            let _held = self.hold(id, call, question);
            return;
        }
        let verb = call.verb();
        let is_waiting = self.connections.get_mut(&id).map(|connection| {
            connection.calls.note(self.now.wall);
            connection.wait.is_some()
        });
        let attempt = self.events.watches_calls.then(|| self.attempt(id, &call));
        self.authority.caller = Some(id);
        let decision = match call {
            Call::DescribeChannel(start) => self.describe_channel(&start),
            Call::ScreenAddress(address) => self.screen_address(address),
            Call::Authenticate(application) => self.authenticate(id, application),
            Call::Connect(connect) => self.connect(id, *connect),
            Call::Agent(step) => self.agent_step(id, step),
            Call::Refused { refusal, .. } => Err(refusal),
            _ if is_waiting.is_none() => Err(Reason::HCONN_ERROR.because("the application is not connected")),
            _ if is_waiting == Some(true) => Err(Reason::CALL_IN_PROGRESS.because("a get is still waiting")),
            Call::Disconnect => self.disconnect(id),
            Call::Open(open) => self.open(id, *open),
            Call::Close { handle, options } => self.close(id, handle, options),
            Call::Put(put) => self.put(id, &put),
            Call::Get(gets) => self.get(id, gets),
            Call::Inquire(inquire) => self.inquire(id, &inquire),
            Call::Set { handle, selectors, values } => self.set(id, handle, &selectors, &values),
            Call::Subscribe(subscribe) => self.subscribe(id, &subscribe),
            Call::RequestRetained { subscription, action, options } => {
                self.request_retained(id, subscription, action, options)
            }
            Call::Trace(address) => self.trace(&address),
            Call::Commit => self.commit(id),
            Call::Backout => self.backout(id),
            Call::AsyncStatus => self.async_status(id),
            Call::ReserveIds => self.reserve_ids(id),
            Call::Interrupt { connection } => self.interrupt(id, connection),
            Call::Xa(verb, flags) => self.xa(id, verb, flags),
        };
        self.authority.caller = None;
        if let Some(attempt) = attempt.as_ref().filter(|_| !self.admission.is_holding(id)) {
            self.attempted(id, attempt, decision.as_ref().err().map_or(Reason::NONE, |refusal| refusal.reason));
        }
        match decision {
            Ok(Some(reply)) => self.effects.replies.push((id, reply)),
            Ok(None) => {}
            Err(refusal) => {
                let reply = self.refuse(id, verb, refusal);
                self.effects.replies.push((id, reply));
            }
        }
    }

    /// Logs a refusal, unless it has nothing to say because clients ask for it as a matter of course.
    fn refuse(&mut self, id: ConnectionId, verb: &'static str, refusal: Refusal) -> Reply {
        let reply = Reply::failed(refusal.reason);
        if !refusal.why.is_empty() {
            *self.statistics.totals.refusals.entry(refusal.reason.0).or_default() += 1;
            let application = self.connections.get(&id).map(|connection| connection.describe());
            self.effects.notes.push(Note::Refused { application, verb, refusal });
        }
        reply
    }

    fn inform(&mut self, news: String) {
        self.effects.notes.push(Note::News(news));
    }

    fn warn(&mut self, warning: String) {
        self.effects.notes.push(Note::Warning(warning));
    }

    /// A client that reconnects is not told, or it would give up instead of waiting for the restart.
    fn check_quiescing(&self, id: ConnectionId, fail_if_quiescing: bool) -> Result<(), Refusal> {
        if self.quiescing
            && fail_if_quiescing
            && !self.connections.get(&id).is_some_and(|connection| connection.application.reconnects)
        {
            return Err(Reason::Q_MGR_QUIESCING.because("the queue manager is ending"));
        }
        Ok(())
    }
}

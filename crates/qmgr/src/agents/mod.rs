//! Channels between queue managers. The agents that speak to partners are outside the core. The core decides when
//! they run, keeps their status, and stores where each batch ended.

mod admit;
mod batches;
mod commands;
mod dead_letters;
mod lifecycle;
mod status;

use std::collections::BTreeMap;

use model::{Attributes, Channel, Definition, Family, ObjectType};
use mqi::agent::{Fault, FaultKind, Notice, Outcome, Partner, Progress, Role, Step};
use mqi::call::{Answer, ChannelStart, Reply};
use mqi::{ChannelName, ConnectionId, ObjectName, Timestamp};

use self::batches::Saved;
pub use self::lifecycle::Dial;
use crate::{AdminTicket, Decision, Map, ObjectId, QueueManager};

/// A channel, and a number that no other run has had.
pub(crate) type RunKey = (ChannelName, u64);

#[derive(Debug, Default)]
pub(crate) struct Agents {
    runs: BTreeMap<RunKey, Run>,
    by_door: Map<u64, RunKey>,
    /// By channel and partner.
    saved: BTreeMap<(ChannelName, ObjectName), Saved>,
    last_number: u64,
}

/// One instance of a channel. If this end calls, it lasts through the retries.
#[derive(Debug)]
pub(crate) struct Run {
    pub channel: ChannelName,
    pub object_type: ObjectType,
    pub transmission_queue: ObjectName,
    pub address: String,
    purpose: Purpose,
    phase: Phase,
    /// The agent's, from its first call.
    id: Option<ConnectionId>,
    watch: Option<ConnectionId>,
    socket: Option<ChannelStart>,
    /// Known once it is admitted.
    partner: Option<Partner>,
    stop: Option<Stop>,
    started: Timestamp,
    last_message: Option<Timestamp>,
    progress: Progress,
    retries: Retries,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Call,
    Answer,
    Ping(AdminTicket, usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Phase {
    Dialing,
    Binding,
    /// It is the only agent for its partner, and may end batches.
    Resumed,
    Retrying(Timestamp),
    /// A requester is waiting to be called back.
    Requesting(Timestamp),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stop {
    Operator,
    /// START CHANNEL came before the stop was over.
    Restart,
    QueueManager,
    /// Its partner has connected again.
    Replaced,
}

/// How many have been used.
#[derive(Debug, Clone, Copy, Default)]
struct Retries {
    short: i32,
    long: i32,
}

pub(crate) fn role_of(object_type: ObjectType) -> Option<Role> {
    match object_type {
        ObjectType::SenderChannel | ObjectType::ServerChannel => Some(Role::Sender),
        ObjectType::ReceiverChannel | ObjectType::RequesterChannel => Some(Role::Receiver),
        _ => None,
    }
}

impl Run {
    fn sends(&self) -> bool {
        role_of(self.object_type) == Some(Role::Sender)
    }

    /// Pings and strangers who have only named the channel keep nobody from using it.
    fn holds_channel(&self) -> bool {
        self.purpose == Purpose::Call || (self.purpose == Purpose::Answer && self.partner.is_some())
    }

    fn partner_name(&self) -> ObjectName {
        self.partner.as_ref().map_or(ObjectName::BLANK, |partner| partner.queue_manager)
    }
}

impl Agents {
    fn run_mut(&mut self, key: RunKey) -> &mut Run {
        self.runs.get_mut(&key).expect("the run exists")
    }

    fn runs_of(&self, channel: ChannelName) -> impl Iterator<Item = &Run> {
        self.runs.range((channel, 0)..=(channel, u64::MAX)).map(|(_, run)| run)
    }

    fn keys_where(&self, channel: ChannelName, is_wanted: impl Fn(&Run) -> bool) -> Vec<RunKey> {
        let runs = self.runs.range((channel, 0)..=(channel, u64::MAX));
        runs.filter(|(_, run)| is_wanted(run)).map(|(key, _)| *key).collect()
    }

    pub fn has_door(&self, door: u64) -> bool {
        self.by_door.contains_key(&door)
    }
}

/// What a step decided: a reply now, a reply later, or a fault that ends the channel.
type Stepped = Result<Option<Reply>, Fault>;

fn reply(outcome: Outcome) -> Reply {
    Reply::ok(Answer::Agent(outcome))
}

fn was_stopped() -> Fault {
    FaultKind::Closed.because("it was stopped or replaced")
}

impl QueueManager {
    /// A fault is not logged here, but when the agent reports its end.
    pub(crate) fn agent_step(&mut self, id: ConnectionId, step: Step) -> Decision {
        let key = self.agents.by_door.get(&id.door).copied();
        let stepped = match (step, key) {
            (Step::Describe(start, origin), None) => self.describe_for_agent(id, *start, origin),
            (Step::Attach(partner), Some(key)) => self.attach(key, id, *partner),
            (Step::Watch, Some(key)) => {
                self.agents.run_mut(key).watch = Some(id);
                self.signal_stop(key);
                Ok(None)
            }
            (step, Some(key)) if self.connections.contains_key(&id) => self.batch_step(key, id, step),
            _ => Err(was_stopped()),
        };
        Ok(stepped.unwrap_or_else(|fault| Some(reply(Outcome::Refused(fault)))))
    }

    fn batch_step(&mut self, key: RunKey, id: ConnectionId, step: Step) -> Stepped {
        match step {
            Step::Resume => self.resume_run(key, id),
            _ if self.agents.runs[&key].phase != Phase::Resumed => Err(was_stopped()),
            Step::Prepare(sequence) => self.prepare_batch(key, id, sequence),
            Step::Resolve { commits } => self.resolve_batch(key, id, commits),
            Step::Commit(last) => self.commit_batch(key, id, last),
            Step::Reset(last) => self.reset_sequence(key, id, last),
            Step::DeadLetter(undeliverable) => self.dead_letter(key, id, *undeliverable),
            Step::Describe(..) | Step::Attach(_) | Step::Watch => Err(was_stopped()),
        }
    }

    pub(crate) fn agent_notice(&mut self, id: ConnectionId, notice: Notice) {
        match (notice, self.agents.by_door.get(&id.door).copied()) {
            (Notice::Progress(progress), Some(key)) => self.note_progress(key, progress),
            (Notice::End(end), Some(key)) => self.finish_run(key, *end),
            (_, None) => {}
        }
    }

    /// The bus's link that a channel is half of.
    fn link_of(&self, run: &Run) -> Option<&Definition> {
        if run.sends() { self.link_sending_from(run.transmission_queue) } else { self.link_receiving_on(run.channel) }
    }

    pub(crate) fn link_of_agent(&self, id: ConnectionId) -> Option<&Definition> {
        let key = self.hosts_bus().then(|| self.agents.by_door.get(&id.door))??;
        self.link_of(&self.agents.runs[key])
    }

    fn find_channel(&self, name: ChannelName) -> Option<(ObjectId, ObjectType, &Channel)> {
        let (id, object) = self.catalog.find(Family::Channel, ObjectName::from_bytes(name.padded()))?;
        Some((id, object.definition.object_type, object.definition.as_channel()?))
    }

    /// A channel is not deleted while it has a run.
    fn channel_of(&self, (name, _): RunKey) -> &Channel {
        self.find_channel(name).expect("a run has its channel").2
    }

    /// Sets one of the attributes that only the core writes, and says whether that changed it. It ends the group.
    pub(crate) fn set_channel_state<T: PartialEq + Copy>(
        &mut self,
        name: ChannelName,
        field: impl FnOnce(&mut Channel) -> &mut T,
        value: T,
    ) -> bool {
        let Some((id, ..)) = self.find_channel(name) else { return false };
        let Some(Attributes::Channel(channel)) = self.catalog.get_mut(id).map(|found| &mut found.definition.attributes)
        else {
            return false;
        };
        let changes = std::mem::replace(field(channel), value) != value;
        if changes {
            self.log_object(id);
            self.effects.flush = true;
        }
        self.end_group();
        changes
    }
}

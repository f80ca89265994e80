//! A run from its start to its end: calling, retrying, triggering, and starting again with the queue manager.

use model::{Channel, Done, Failure, FailureKind, Family};
use mqi::agent::{End, Ending, Fault, Outcome, Progress};
use mqi::{ChannelName, ObjectName};

use super::{Phase, Purpose, Retries, Run, RunKey, Stop, reply, was_stopped};
use crate::alarms::Alarm;
use crate::events::Stopped;
use crate::{ObjectId, Order, QueueManager};

const INITIATION_QUEUE: ObjectName = ObjectName::new("SYSTEM.CHANNEL.INITQ");
/// Keeps SHORTTMR(0) from spinning.
const MIN_RETRY_MS: u64 = 100;
const CALL_BACK_MS: u64 = 60_000;

/// An order to connect to a channel's partner. The socket's agent quotes the number.
#[derive(Debug)]
pub struct Dial {
    pub channel: ChannelName,
    pub number: u64,
    pub definition: Box<Channel>,
}

impl QueueManager {
    pub(super) fn add_run(&mut self, channel: ChannelName, purpose: Purpose, address: String) -> RunKey {
        let (_, object_type, definition) = self.find_channel(channel).expect("the channel exists");
        let run = Run {
            channel,
            object_type,
            transmission_queue: definition.transmission_queue,
            address,
            purpose,
            phase: Phase::Dialing,
            id: None,
            watch: None,
            partner: None,
            socket: None,
            stop: None,
            started: self.now.wall,
            last_message: None,
            progress: Progress::default(),
            retries: Retries::default(),
        };
        self.agents.last_number += 1;
        let key = (channel, self.agents.last_number);
        self.agents.runs.insert(key, run);
        key
    }

    pub(super) fn dial(&mut self, key @ (channel, number): RunKey) {
        self.cancel_alarm(key);
        let definition = Box::new(self.channel_of(key).clone());
        let run = self.agents.run_mut(key);
        (run.phase, run.transmission_queue) = (Phase::Dialing, definition.transmission_queue);
        run.address.clone_from(&definition.connection_name);
        self.effects.orders.push(Order::Dial(Dial { channel, number, definition }));
    }

    fn cancel_alarm(&mut self, key: RunKey) {
        if let Phase::Retrying(at) | Phase::Requesting(at) = self.agents.runs[&key].phase {
            self.alarms.cancel(at, Alarm::Channel(key));
        }
    }

    pub(crate) fn channel_alarm(&mut self, key: RunKey) {
        match self.agents.runs[&key].phase {
            Phase::Retrying(_) => self.dial(key),
            _ => {
                self.warn(format!("requester channel '{}' was not called back; see its sender's CONNAME", key.0));
                self.cut_run(key, Stop::Replaced);
            }
        }
    }

    pub(crate) fn dial_failed(&mut self, dial: &Dial, fault: Fault) {
        let key = (dial.channel, dial.number);
        if self.agents.runs.contains_key(&key) {
            self.finish_run(key, End { ending: Ending::Failed(fault), backs_out: false, fast_messages_gone: 0 });
        }
    }

    pub(super) fn note_progress(&mut self, key: RunKey, progress: Progress) {
        let run = self.agents.run_mut(key);
        let earlier = std::mem::replace(&mut run.progress, progress);
        if progress.messages > earlier.messages {
            self.agents.run_mut(key).last_message = Some(self.now.wall);
        }
        if progress.is_proven {
            self.agents.run_mut(key).retries = Retries::default();
        }
        if progress.is_running && !earlier.is_running {
            let run = &self.agents.runs[&key];
            let (event, partner, address) = (run.event_details(), run.partner_name(), &run.address);
            self.inform(format!("AMQ9002I: channel '{}' is running, with {partner} at {address}", key.0));
            self.raise_channel_started(event);
        }
    }

    /// Answers the agent's watch, if it has one and is to stop.
    pub(super) fn signal_stop(&mut self, key: RunKey) {
        let run = self.agents.run_mut(key);
        if let Some((stop, watch)) = run.stop.and_then(|stop| Some((stop, run.watch.take()?))) {
            let outcome = Outcome::Stop { queue_manager_ends: stop == Stop::QueueManager };
            self.effects.replies.push((watch, reply(outcome)));
        }
    }

    /// Lets a run finish its batch first.
    pub(super) fn quiesce_run(&mut self, key: RunKey, stop: Stop) {
        let run = self.agents.run_mut(key);
        if run.phase != Phase::Resumed {
            return self.cut_run(key, stop);
        }
        run.stop = Some(stop);
        self.signal_stop(key);
    }

    /// Ends a run at once. A batch that was prepared stays in doubt.
    pub(super) fn cut_run(&mut self, key: RunKey, stop: Stop) {
        let run = self.agents.run_mut(key);
        run.stop = Some(stop);
        let door = run.id.map(|id| id.door);
        self.effects.orders.extend(door.map(Order::CloseDoor));
        self.finish_run(key, End { ending: Ending::Normal, backs_out: false, fast_messages_gone: usize::MAX });
    }

    pub(super) fn finish_run(&mut self, key: RunKey, End { ending, backs_out, fast_messages_gone }: End) {
        self.cancel_alarm(key);
        if backs_out {
            self.end_doubt(self.agents.runs[&key].saved_key(), false);
        }
        if let Some(id) = self.agents.run_mut(key).id.take() {
            self.abandon_batch(id, fast_messages_gone);
            self.end_connection(id);
            self.agents.by_door.remove(&id.door);
        }
        self.effects.flush = true;
        let (channel, run) = (key.0, self.agents.runs.remove(&key).expect("the run exists"));
        match (run.purpose, ending) {
            (Purpose::Ping(ticket, _), ending) => return self.respond(ticket, ping_response(&run, ending)),
            (_, Ending::Failed(fault)) => self.run_failed(key, &run, &fault),
            (_, Ending::CallBack) if run.stop.is_none() && !self.agents.runs_of(channel).any(Run::holds_channel) => {
                self.wait_in(key, &run, Phase::Requesting(self.now.wall.plus_ms(CALL_BACK_MS)), run.retries)
            }
            _ if run.progress.is_running => {
                self.inform(format!("AMQ9001I: channel '{channel}' ended normally"));
                self.raise_channel_ended(run.event_details(), Stopped::Normally);
            }
            _ => {}
        }
        if run.stop == Some(Stop::Restart) {
            self.start_or_warn(channel);
        }
        self.note_whether_started(channel);
    }

    fn run_failed(&mut self, key: RunKey, run: &Run, fault: &Fault) {
        let (name, channel) = (run.channel, self.channel_of(key));
        // A server that a requester called retries too, if it knows where to.
        let may_retry = run.sends()
            && run.stop.is_none()
            && (run.purpose == Purpose::Call || (run.progress.is_running && !channel.connection_name.is_empty()));
        let Retries { short, long } = run.retries;
        let retry = match () {
            () if !may_retry => None,
            // What has just been working is worth another try at once.
            () if short < channel.short_retries && run.progress.is_proven => {
                Some((0, Retries { short: short + 1, long }))
            }
            () if short < channel.short_retries => {
                Some((channel.short_retry_seconds, Retries { short: short + 1, long }))
            }
            () if long < channel.long_retries => Some((channel.long_retry_seconds, Retries { short, long: long + 1 })),
            () => None,
        };
        let (next, stopped) = match retry {
            Some((seconds, retries)) => {
                let at = self.now.wall.plus_ms((seconds as u64 * 1000).max(MIN_RETRY_MS));
                self.wait_in(key, run, Phase::Retrying(at), retries);
                (format!("; it retries in {seconds} seconds"), Stopped::ToRetry(fault.kind))
            }
            None if may_retry => {
                self.set_channel_state(name, |channel| &mut channel.is_stopped, true);
                (
                    format!("; its retries are used up, so it needs START CHANNEL('{name}')"),
                    Stopped::ForGood(fault.kind),
                )
            }
            None => (String::new(), Stopped::InError(fault.kind)),
        };
        self.warn(format!("channel '{name}' with {} ended: {fault}{next}", run.address.escape_debug()));
        self.raise_channel_ended(run.event_details(), stopped);
    }

    /// Keeps an ended run's place, without its agent, until an alarm.
    fn wait_in(&mut self, key: RunKey, ended: &Run, phase: Phase, retries: Retries) {
        let (address, progress) = (ended.address.clone(), Progress::default());
        let run = Run {
            purpose: Purpose::Call,
            phase,
            retries,
            address,
            progress,
            watch: None,
            partner: None,
            socket: None,
            ..*ended
        };
        self.agents.runs.insert(key, run);
        if let Phase::Retrying(at) | Phase::Requesting(at) = phase {
            self.alarms.set(at, Alarm::Channel(key));
        }
    }

    /// Remembers whether the channel is to start again with the queue manager.
    pub(super) fn note_whether_started(&mut self, channel: ChannelName) {
        if !self.quiescing {
            let goes_on = |run: &Run| run.purpose == Purpose::Call && matches!(run.stop, None | Some(Stop::Restart));
            let is_started = self.agents.runs_of(channel).any(goes_on);
            self.set_channel_state(channel, |channel| &mut channel.is_started, is_started);
        }
    }

    fn start_or_warn(&mut self, channel: ChannelName) {
        if !self.agents.runs_of(channel).any(Run::holds_channel)
            && let Err(failure) = self.start_calling(channel)
        {
            self.warn(failure.why);
        }
    }

    pub(crate) fn channels_where(&self, is_wanted: impl Fn(&Channel) -> bool) -> impl Iterator<Item = ChannelName> {
        let definitions = self.catalog.starting_with(Family::Channel, "").map(|id| &self.catalog[id].definition);
        let wanted = definitions.filter(move |definition| definition.as_channel().is_some_and(&is_wanted));
        wanted.map(|definition| ChannelName::from_bytes(definition.name.padded()))
    }

    /// Starts the channels that were running or retrying at the last end, and those whose triggers have work.
    pub(crate) fn restart_channels(&mut self) {
        for channel in self.channels_where(|channel| channel.is_started && !channel.is_stopped).collect::<Vec<_>>() {
            if self.amqp_channel(channel).is_none() {
                self.start_or_warn(channel);
            }
        }
        self.restart_amqp_channels();
        if let Some((queue, _)) = self.catalog.find(Family::Queue, INITIATION_QUEUE) {
            self.trigger_all_served_by(queue);
        }
    }

    pub(crate) fn quiesce_channels(&mut self) {
        for key in self.agents.runs.keys().copied().collect::<Vec<_>>() {
            self.quiesce_run(key, Stop::QueueManager);
        }
    }

    /// The queue manager is its own channel initiator, unless a program has taken that place. Returns whether the
    /// trigger is dealt with.
    pub(crate) fn triggers_channel(&mut self, id: ObjectId) -> bool {
        let attributes = self.catalog[id].queue();
        let has_reader = |queue| self.queues.get(&queue).is_some_and(|queue| queue.input_handles > 0);
        let is_own = attributes.transmission
            && attributes.initiation_queue == INITIATION_QUEUE
            && !self.catalog.find(Family::Queue, INITIATION_QUEUE).is_some_and(|(queue, _)| has_reader(queue));
        if is_own && !has_reader(id) && !attributes.get_inhibited {
            // Later, since the log may have a group open.
            self.alarms.set(self.now.wall, Alarm::TriggerChannel(id));
            self.queue_mut(id).last_trigger_ms = self.now.monotonic_ms;
        }
        is_own
    }

    /// TRIGDATA names the channel, or the process's USERDATA does, or it is the one that reads the queue.
    pub(crate) fn start_triggered_channel(&mut self, id: ObjectId) {
        let Some(object) = self.catalog.get(id) else { return };
        let (queue, attributes) = (object.definition.name, object.queue());
        let process = self.catalog.find(Family::Process, attributes.process);
        let user_data = process.and_then(|(_, process)| match &process.definition.attributes {
            model::Attributes::Process(process) => Some(&process.user_data),
            _ => None,
        });
        let named =
            [Some(&attributes.trigger_data), user_data].into_iter().flatten().find(|name| !name.trim().is_empty());
        let by_queue = || self.channels_where(|channel| channel.transmission_queue == queue).next();
        let channel = named.map(|name| ChannelName::new(name.trim())).or_else(by_queue);
        match channel.and_then(|name| Some((name, self.find_channel(name)?.2.is_stopped))) {
            Some((name, false)) => self.start_or_warn(name),
            Some((_, true)) => {}
            None => self.warn(format!("transmission queue '{queue}' has no channel to trigger; name one in TRIGDATA")),
        }
    }
}

fn ping_response(run: &Run, ending: Ending) -> Result<Done, Failure> {
    let Fault { kind, why } = match ending {
        Ending::Failed(fault) => fault,
        _ if run.stop.is_some() => was_stopped(),
        _ => return Ok(Done::Pinged(Family::Channel)),
    };
    Err(Failure::new(FailureKind::Channel(kind), Family::Channel, run.channel.to_text(), why))
}

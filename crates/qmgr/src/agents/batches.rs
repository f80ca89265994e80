//! Where each channel's last batch ended, and the batch that a sender has in doubt.
//!
//! A checkpoint is logged in the same group as its messages. A sender's batch is durably in doubt before its partner
//! is asked to commit it, and is ended only on the word of that partner or of an operator.

use model::{Family, ObjectType};
use mqi::agent::{Checkpoint, Fault, FaultKind, Outcome, Resumed};
use mqi::call::Reply;
use mqi::{ChannelName, ConnectionId, ObjectName};

use super::{Phase, Purpose, Run, RunKey, Stepped, Stop, reply};
use crate::journal::Settlement;
use crate::unit::{Held, Unit};
use crate::{BatchInDoubt, Entry, Key, ObjectId, QueueManager, Record, SavedChannel};

/// A partner chooses its own name, and each name is remembered.
const MAX_SAVED: usize = 100_000;

pub(crate) type SavedKey = (ChannelName, ObjectName);

#[derive(Debug)]
pub(super) struct Saved {
    serial: u64,
    pub address: String,
    pub last: Checkpoint,
    pub doubt: Option<Doubt>,
}

#[derive(Debug)]
pub(super) struct Doubt {
    pub end: Checkpoint,
    pub queue: ObjectName,
    pub gets: Vec<Held>,
}

impl Run {
    pub(super) fn saved_key(&self) -> SavedKey {
        (self.channel, self.partner_name())
    }

    /// Whether a message that it has got or put is outside the numbering.
    pub(super) fn is_fast(&self, persistent: bool) -> bool {
        !persistent && self.partner.as_ref().is_some_and(|partner| partner.limits.is_fast)
    }
}

impl QueueManager {
    pub(super) fn saved_of(&self, channel: ChannelName) -> impl Iterator<Item = (&SavedKey, &Saved)> {
        let first = (channel, ObjectName::from_bytes(&[1]));
        self.agents.saved.range(first..).take_while(move |((name, _), _)| *name == channel)
    }

    pub(super) fn resume_run(&mut self, key: RunKey, id: ConnectionId) -> Stepped {
        let run = &self.agents.runs[&key];
        let (saved_key, sends) = (run.saved_key(), run.sends());
        if sends {
            self.check_transmission_queue(run.transmission_queue)?;
            self.check_no_other_doubt(run)?;
        }
        if self.agents.saved.len() >= MAX_SAVED && !self.agents.saved.contains_key(&saved_key) {
            let why = format!("{MAX_SAVED} partners have saved status; DELETE CHANNEL forgets a channel's");
            return Err(FaultKind::Unavailable.because(why));
        }
        // An earlier agent must not commit a batch after this one has said that there was none.
        let is_replaced = |other: &Run| match other.phase {
            Phase::Resumed => other.saved_key() == saved_key,
            Phase::Requesting(_) => true,
            Phase::Dialing | Phase::Retrying(_) => sends && other.purpose == Purpose::Call,
            Phase::Binding => false,
        };
        for other in self.agents.keys_where(key.0, is_replaced).into_iter().filter(|other| *other != key) {
            self.cut_run(other, Stop::Replaced);
        }
        self.agents.run_mut(key).phase = Phase::Resumed;
        let mut reset_to = Some(self.channel_of(key).pending_sequence as u32).filter(|next| *next > 0);
        if let Some(next) = reset_to.take_if(|_| !sends) {
            self.save(key, |saved| saved.last.sequence = next - 1);
            self.set_channel_state(key.0, |channel| &mut channel.pending_sequence, 0);
        }
        let saved = self.agents.saved.get(&saved_key);
        let last = saved.map(|saved| saved.last).unwrap_or_default();
        let in_doubt = saved.and_then(|saved| saved.doubt.as_ref()).map(|doubt| doubt.end);
        // The earlier agent's last commit may still be on its way to the disk.
        let resumed = reply(Outcome::Resumed(Resumed { last, in_doubt, reset_to }));
        self.settle_after(self.journal.appended_index(), Settlement::Reply(id, resumed));
        Ok(None)
    }

    pub(super) fn check_transmission_queue(&self, name: ObjectName) -> Result<(), Fault> {
        let found = self.catalog.find(Family::Queue, name);
        let why = match found.filter(|(_, object)| object.definition.object_type == ObjectType::LocalQueue) {
            Some((_, object)) if object.queue().transmission => return Ok(()),
            Some(_) => format!("queue '{name}' is not for transmission; ALTER QLOCAL('{name}') USAGE(XMITQ)"),
            None if name.is_blank() => "the channel has no XMITQ; ALTER CHANNEL gives it one".to_owned(),
            None => format!("there is no local queue '{name}'; DEFINE QLOCAL('{name}') USAGE(XMITQ) makes it"),
        };
        Err(FaultKind::TransmissionQueue.because(why))
    }

    /// Later messages must not overtake a batch that may yet have to be sent again.
    fn check_no_other_doubt(&self, run: &Run) -> Result<(), Fault> {
        let is_in_the_way = |(key, saved): &(&SavedKey, &Saved)| {
            let shares = |doubt: &Doubt| key.0 == run.channel || doubt.queue == run.transmission_queue;
            **key != run.saved_key() && saved.doubt.as_ref().is_some_and(shares)
        };
        let Some(((channel, partner), _)) = self.agents.saved.iter().find(is_in_the_way) else { return Ok(()) };
        Err(FaultKind::InDoubt.because(format!(
            "channel '{channel}' has a batch in doubt with {partner}, and this is channel '{}' to {}. Connect the \
             first two again, or compare their DISPLAY CHSTATUS('{channel}') SAVED and RESOLVE CHANNEL('{channel}')",
            run.channel,
            run.partner_name()
        )))
    }

    /// Changes a run's saved status. The record joins the open group.
    fn save(&mut self, key: RunKey, change: impl FnOnce(&mut Saved)) {
        let run = &self.agents.runs[&key];
        let saved_key = run.saved_key();
        let new = || Saved {
            serial: self.journal.next_serial(),
            address: String::new(),
            last: Default::default(),
            doubt: None,
        };
        let saved = self.agents.saved.entry(saved_key).or_insert_with(new);
        saved.address.clone_from(&run.address);
        change(saved);
        self.log_saved(saved_key);
    }

    fn log_saved(&mut self, key @ (channel, partner): SavedKey) {
        let Saved { serial, address, last, doubt } = &self.agents.saved[&key];
        let in_doubt = doubt.as_ref().map(|Doubt { end, queue, gets }| {
            let gets = gets.iter().filter(|held| held.entry.persistent).map(|held| held.entry.position.serial());
            BatchInDoubt { end: *end, queue: *queue, gets: gets.collect() }
        });
        let record = SavedChannel { channel, partner, address: address.clone(), last: *last, in_doubt };
        self.write(Record::Channel(*serial, Box::new(record)));
    }

    /// Fast messages stay with the connection, since they are never sent twice.
    pub(super) fn prepare_batch(&mut self, key: RunKey, id: ConnectionId, sequence: u32) -> Stepped {
        let end = Checkpoint { sequence, batch: self.next_count() };
        let gets = std::mem::take(&mut self.connection_mut(id).unit.gets);
        let run = &self.agents.runs[&key];
        let (fast, gets): (Vec<_>, _) = gets.into_iter().partition(|held| run.is_fast(held.entry.persistent));
        let doubt = Doubt { end, queue: run.transmission_queue, gets };
        self.connection_mut(id).unit.gets = fast.into();
        self.save(key, |saved| assert!(saved.doubt.replace(doubt).is_none(), "one batch is in doubt at a time"));
        self.reply_when_durable(id, reply(Outcome::Prepared(end)));
        Ok(None)
    }

    /// Nothing waits for the log: after a crash the batch is in doubt again, and the partner says the same again.
    pub(super) fn resolve_batch(&mut self, key: RunKey, id: ConnectionId, commits: bool) -> Stepped {
        self.end_doubt(self.agents.runs[&key].saved_key(), commits);
        let fast = std::mem::take(&mut self.connection_mut(id).unit);
        self.commit_unit(None, fast, None);
        Ok(Some(Reply::DONE))
    }

    pub(super) fn end_doubt(&mut self, key: SavedKey, commits: bool) {
        let Some(saved) = self.agents.saved.get_mut(&key) else { return };
        let Some(Doubt { end, gets, .. }) = saved.doubt.take() else { return };
        if commits {
            saved.last = end;
        }
        // This joins the group that ends the unit.
        self.log_saved(key);
        let unit = Unit { gets: gets.into(), ..Unit::default() };
        if commits {
            self.commit_unit(None, unit, None);
        } else {
            self.back_out_unit(unit);
        }
    }

    pub(super) fn commit_batch(&mut self, key: RunKey, id: ConnectionId, last: Checkpoint) -> Stepped {
        let connection = self.connection_mut(id);
        connection.settle_group_progress(true);
        let unit = std::mem::take(&mut connection.unit);
        self.save(key, |saved| saved.last = last);
        self.commit_unit(Some(id), unit, Some(Reply::DONE));
        Ok(None)
    }

    pub(super) fn reset_sequence(&mut self, key: RunKey, id: ConnectionId, last: Checkpoint) -> Stepped {
        self.save(key, |saved| saved.last = last);
        // An operator may have asked for another number meanwhile.
        if self.channel_of(key).pending_sequence as u32 == last.sequence + 1 {
            self.set_channel_state(key.0, |channel| &mut channel.pending_sequence, 0);
        }
        self.end_group();
        self.inform(format!("channel '{}' is reset to sequence number {}", key.0, last.sequence + 1));
        self.settle_after(self.journal.appended_index(), Settlement::Reply(id, Reply::DONE));
        Ok(None)
    }

    /// Ends the work of an agent's connection. Of its fast messages, the first `gone` are not put back.
    pub(crate) fn abandon_batch(&mut self, id: ConnectionId, gone: usize) {
        let (Some(key), Some(connection)) = (self.agents.by_door.get(&id.door), self.connections.get_mut(&id)) else {
            return;
        };
        let (run, mut unit) = (&self.agents.runs[key], std::mem::take(&mut connection.unit));
        let mut kept = unit.gets.into_vec();
        let gets = kept.extract_if(.., |held| run.is_fast(held.entry.persistent)).take(gone).collect();
        unit.gets = kept.into();
        self.commit_unit(None, Unit { gets, ..Unit::default() }, None);
        self.back_out_unit(unit);
    }

    /// The removals join the open group.
    pub(super) fn forget_saved(&mut self, channel: ChannelName) {
        for (key, serial) in self.saved_of(channel).map(|(key, saved)| (*key, saved.serial)).collect::<Vec<_>>() {
            self.agents.saved.remove(&key);
            self.erase(Key::Channel(serial));
        }
    }

    pub(crate) fn restore_saved(&mut self, serial: u64, record: SavedChannel) {
        let SavedChannel { channel, partner, address, last, in_doubt } = record;
        let doubt = in_doubt.map(|BatchInDoubt { end, queue, .. }| Doubt { end, queue, gets: Vec::new() });
        self.agents.saved.insert((channel, partner), Saved { serial, address, last, doubt });
    }

    pub(crate) fn restore_get_in_doubt(&mut self, key: SavedKey, queue: ObjectId, mut entry: Entry) {
        // Its record already counts the backout that may yet come.
        entry.backout_count = entry.backout_count.saturating_sub(1);
        self.queue_mut(queue).uncommitted += 1;
        let doubt = self.agents.saved.get_mut(&key).and_then(|saved| saved.doubt.as_mut());
        doubt.expect("channels load before messages").gets.push(Held { queue, entry: Box::new(entry) });
    }
}

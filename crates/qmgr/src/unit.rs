//! Units of work. A put or get outside syncpoint is a unit of its own, so there is one way to commit.

use mqi::call::Reply;
use mqi::{ConnectionId, Reason, Refusal};
use smallvec::SmallVec;

use crate::journal::Settlement;
use crate::{Decision, Entry, ObjectId, QueueManager, Record};

/// A message that a unit of work holds, out of every getter's sight.
#[derive(Debug)]
pub(crate) struct Held {
    pub queue: ObjectId,
    pub entry: Box<Entry>,
}

/// Most units hold one message, which then needs no allocation.
pub(crate) type Holdings = SmallVec<[Held; 1]>;

#[derive(Debug, Default)]
pub(crate) struct Unit {
    pub puts: Holdings,
    pub gets: Holdings,
    /// Trigger messages that appear even if the unit backs out, since other puts may have relied on them.
    pub lasting_puts: Holdings,
    /// An asynchronous put of a persistent message failed, and only the commit is left to tell the application.
    pub must_back_out: bool,
    /// A message that the queue manager cuts or joins counts once, and these are its other segments.
    pub extra_segments: usize,
}

fn append(holdings: &mut Holdings, more: Holdings) {
    if holdings.is_empty() {
        *holdings = more;
    } else if !more.is_empty() {
        holdings.extend(more);
    }
}

impl Unit {
    pub fn len(&self) -> usize {
        self.puts.len() + self.lasting_puts.len() + self.gets.len() - self.extra_segments
    }

    pub fn absorb(&mut self, other: Unit) {
        append(&mut self.puts, other.puts);
        append(&mut self.gets, other.gets);
        append(&mut self.lasting_puts, other.lasting_puts);
        self.must_back_out |= other.must_back_out;
        self.extra_segments += other.extra_segments;
    }
}

impl QueueManager {
    pub(crate) fn commit(&mut self, id: ConnectionId) -> Decision {
        if self.connections[&id].unit.must_back_out {
            let unit = self.take_local_unit(id, false)?;
            self.back_out_unit(unit);
            return Err(Reason::BACKED_OUT.because("an asynchronous put in the unit of work failed; MQSTAT says why"));
        }
        let unit = self.take_local_unit(id, true)?;
        self.statistics.totals.commits += 1;
        self.commit_unit(Some(id), unit, Some(Reply::DONE));
        Ok(None)
    }

    pub(crate) fn backout(&mut self, id: ConnectionId) -> Decision {
        let unit = self.take_local_unit(id, false)?;
        self.statistics.totals.backouts += 1;
        let index = self.back_out_unit(unit);
        self.settle_after(index, Settlement::Reply(id, Reply::DONE));
        Ok(None)
    }

    fn take_local_unit(&mut self, id: ConnectionId, commits: bool) -> Result<Unit, Refusal> {
        let connection = self.connection_mut(id);
        if connection.xa.current.is_some() {
            return Err(Reason::ENVIRONMENT_ERROR
                .because("the work belongs to an XA branch, which only its transaction manager may end"));
        }
        connection.settle_group_progress(commits);
        Ok(std::mem::take(&mut connection.unit))
    }

    pub(crate) fn check_room_in_unit(&self, id: ConnectionId, messages: usize) -> Result<(), Refusal> {
        let limit = self.catalog.settings().max_uncommitted_messages;
        let is_full = self.connections[&id].unit.len() + self.earlier_branch_work(id) + messages > limit as usize;
        // A channel's batch is within the limit, and its reports must not turn messages into dead letters.
        if is_full && !self.agents.has_door(id.door) {
            let why =
                format!("the unit of work has reached MAXUMSGS({limit}); commit sooner, or raise it with ALTER QMGR");
            return Err(Reason::SYNCPOINT_LIMIT_REACHED.because(why));
        }
        Ok(())
    }

    /// Cutting or joining a persistent message outside syncpoint takes a unit of work, and IBM MQ has only one.
    pub(crate) fn check_no_unit_in_progress(&self, id: ConnectionId) -> Result<(), Refusal> {
        if self.connections[&id].unit.len() == 0 {
            return Ok(());
        }
        Err(Reason::UOW_NOT_AVAILABLE
            .because("a unit of work is in progress, so a segmented persistent message must join it; use syncpoint"))
    }

    /// Adds the work of one call to the connection's unit of work.
    pub(crate) fn join_unit(&mut self, id: ConnectionId, work: Unit) {
        // Logged now, so that a crash counts as a backout too. Nothing waits for it.
        for Held { queue, entry } in work.gets.iter().filter(|held| held.entry.persistent) {
            let backout_count = entry.backout_count.saturating_add(1);
            self.write(Record::Message(*queue, Entry { backout_count, ..Entry::clone(entry) }));
        }
        self.end_group();
        if work.puts.iter().chain(&work.gets).any(|held| held.entry.persistent) {
            self.expect_commit(id);
        }
        self.connection_mut(id).unit.absorb(work);
    }

    /// Logs the unit as one group. Its messages appear, and `reply` leaves, once that group and the connection's
    /// earlier ones are durable; so nothing overtakes an asynchronous put.
    pub(crate) fn commit_unit(&mut self, id: Option<ConnectionId>, mut unit: Unit, reply: Option<Reply>) {
        append(&mut unit.puts, unit.lasting_puts);
        for Held { queue, entry } in unit.puts.iter().filter(|held| held.entry.persistent) {
            self.write(Record::Message(*queue, Entry::clone(entry)));
        }
        for Held { queue, entry } in &unit.gets {
            self.erase_message(entry);
            if let Some(queue) = self.queues.get_mut(queue) {
                queue.uncommitted -= 1;
            }
        }
        let mut index = self.end_group();
        if let Some(connection) = id.and_then(|id| self.connections.get_mut(&id)) {
            index = index.max(connection.last_commit_index);
            connection.last_commit_index = index;
        }
        if !unit.puts.is_empty() {
            self.settle_after(index, Settlement::Publish(unit.puts));
        }
        if let Some((id, reply)) = id.zip(reply) {
            self.settle_after(index, Settlement::Reply(id, reply));
        }
    }

    /// Returns the index at which the new backout counts are durable.
    pub(crate) fn back_out_unit(&mut self, unit: Unit) -> u64 {
        self.undo_unit(unit, true)
    }

    /// Backs out without counting that against the messages that it got.
    pub(crate) fn release_unit(&mut self, unit: Unit) {
        for Held { queue, entry } in unit.gets.iter().filter(|held| held.entry.persistent) {
            self.write(Record::Message(*queue, Entry::clone(entry)));
        }
        self.undo_unit(unit, false);
    }

    fn undo_unit(&mut self, unit: Unit, counts: bool) -> u64 {
        for Held { queue, entry } in &unit.puts {
            self.release_body(entry);
            if let Some(queue) = self.queues.get_mut(queue) {
                queue.depth.remove(entry.position);
                queue.uncommitted -= 1;
            }
        }
        self.end_group();
        let any_persistent = unit.gets.iter().any(|held| held.entry.persistent);
        for mut held in unit.gets {
            held.entry.backout_count = held.entry.backout_count.saturating_add(counts.into());
            if let Some(queue) = self.queues.get_mut(&held.queue) {
                queue.depth.add(held.entry.position);
                counts.then(|| self.delay_redelivery(&mut held));
            }
            self.release_to_queue(held);
        }
        unit.lasting_puts.into_iter().for_each(|held| self.release_to_queue(held));
        if any_persistent { self.journal.appended_index() } else { 0 }
    }
}

//! The visible messages of one queue, in order and by id.
//!
//! Nothing else knows how they are indexed. Most queues are never searched by MsgId or CorrelId, so those are indexed
//! only from the first search that needs them. Until that work is done, searches go through the messages in order.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use foldhash::quality::FixedState;
use mqi::descriptor::Grouping;
use mqi::{Id, MessageFlags};
use packed::{Keyed, Packed};

use crate::id_index::{IdIndex, IdSlot};
use crate::queue::PRIORITIES;
use crate::{Entry, ObjectId, Position, QueueManager};

/// Indexing a message costs far less than the other steps of long work.
const INDEXED_PER_STEP: usize = 16 * crate::STEP_BUDGET;
/// Comparing an id costs less again.
const PASSED_PER_STEP: usize = 8 * INDEXED_PER_STEP;

/// Narrows a search to the messages that may have one id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Lookup {
    MessageId(Id),
    CorrelationId(Id),
    GroupId(Id),
    /// By group, sequence number and offset.
    Piece(Id, i32, i32),
    /// The last message of a group.
    GroupEnd(Id),
    All,
}

impl Lookup {
    /// The most lookups that can find one message, with [`Lookup::All`].
    pub const MOST: usize = 6;

    fn is_indexed_on_demand(&self) -> bool {
        matches!(self, Lookup::MessageId(_) | Lookup::CorrelationId(_))
    }

    /// The lookups by id that find `entry`, narrowest first.
    pub fn of(entry: &Entry) -> impl Iterator<Item = Lookup> + use<> {
        let correlation = (!entry.correlation_id.is_none()).then_some(Lookup::CorrelationId(entry.correlation_id));
        let grouped = entry.grouping.as_deref().copied().into_iter().flat_map(|grouping| {
            let Grouping { group_id, sequence_number, offset, flags, .. } = grouping;
            let end = flags.contains(MessageFlags::LAST_MSG_IN_GROUP).then_some(Lookup::GroupEnd(group_id));
            [Lookup::Piece(group_id, sequence_number, offset), Lookup::GroupId(group_id)].into_iter().chain(end)
        });
        [Lookup::MessageId(entry.message_id)].into_iter().chain(correlation).chain(grouped)
    }
}

impl Keyed for Entry {
    type Key = Position;

    fn key(&self) -> Position {
        self.position
    }
}

// The manual gives these sizes, and `INDEX_BYTES_PER_MESSAGE` rests on them.
const _: () = assert!(size_of::<Entry>() <= 112 && size_of::<IdSlot>() == 12);

/// Generated ids differ in their last byte, and such neighbours stay together, which spares the processor's cache.
fn slot_hash(hasher: &FixedState, mut lookup: Lookup) -> u32 {
    let last_byte = match &mut lookup {
        Lookup::MessageId(Id([.., last])) | Lookup::CorrelationId(Id([.., last])) => std::mem::take(last),
        _ => 0,
    };
    (hasher.hash_one(lookup) as u32).wrapping_add(last_byte.into())
}

#[derive(Debug)]
pub(crate) struct Messages {
    in_order: Packed<Entry>,
    len: usize,
    by_id: IdIndex,
    /// Messages from here on are not yet indexed by MsgId and CorrelId.
    unindexed_from: Position,
    hasher: FixedState,
}

impl Messages {
    pub fn new(hash_seed: u64) -> Messages {
        let hasher = FixedState::with_seed(hash_seed);
        Messages {
            in_order: Packed::default(),
            len: 0,
            by_id: IdIndex::default(),
            unindexed_from: Position::FIRST,
            hasher,
        }
    }

    pub fn hash(&self, lookup: Lookup) -> u64 {
        self.hasher.hash_one(lookup)
    }

    pub fn get(&self, position: Position) -> Option<&Entry> {
        self.in_order.get(position)
    }

    fn indexed_lookups(&self, entry: &Entry) -> impl Iterator<Item = Lookup> + use<> {
        let has_all = entry.position < self.unindexed_from;
        let lookups = (has_all || entry.grouping.is_some()).then(|| Lookup::of(entry));
        lookups.into_iter().flatten().filter(move |lookup| has_all || !lookup.is_indexed_on_demand())
    }

    pub fn insert(&mut self, entry: Entry) {
        for lookup in self.indexed_lookups(&entry) {
            self.by_id.insert(IdSlot { hash: slot_hash(&self.hasher, lookup), position: entry.position });
        }
        self.in_order.insert(entry);
        self.len += 1;
    }

    pub fn remove(&mut self, position: Position) -> Option<Box<Entry>> {
        let entry = self.in_order.remove(position)?;
        self.len -= 1;
        for lookup in self.indexed_lookups(&entry) {
            self.by_id.remove(IdSlot { hash: slot_hash(&self.hasher, lookup), position });
        }
        Some(Box::new(entry))
    }

    fn is_indexed_for(&self, lookup: Lookup) -> bool {
        !lookup.is_indexed_on_demand() || (self.unindexed_from == Position::LAST && self.by_id.is_all_filed())
    }

    /// Does a step of indexing by MsgId and CorrelId, and says whether that is done.
    fn index_some(&mut self) -> bool {
        if self.unindexed_from == Position::FIRST {
            self.by_id.begin_gathering(2 * self.len);
        }
        if self.unindexed_from != Position::LAST {
            self.gather_ids();
        }
        if self.unindexed_from == Position::LAST {
            self.by_id.file_a_bin();
        }
        self.unindexed_from == Position::LAST && self.by_id.is_all_filed()
    }

    fn gather_ids(&mut self) {
        let mut unindexed = self.in_order.iter_from(self.unindexed_from);
        for entry in unindexed.by_ref().take(INDEXED_PER_STEP) {
            let mut has_filed = false;
            for lookup in Lookup::of(entry).take_while(Lookup::is_indexed_on_demand) {
                has_filed |=
                    self.by_id.gather(IdSlot { hash: slot_hash(&self.hasher, lookup), position: entry.position });
            }
            if has_filed {
                break;
            }
        }
        self.unindexed_from = unindexed.next().map_or(Position::LAST, |entry| entry.position);
    }

    /// Passes a step's worth of messages that lack the MsgId or CorrelId, and returns where to search on from.
    pub fn pass_others(&self, lookup: Lookup, start: Position) -> Position {
        let may_match = |entry: &Entry| match lookup {
            Lookup::MessageId(id) => entry.message_id == id,
            Lookup::CorrelationId(id) => entry.correlation_id == id,
            _ => true,
        };
        let mut ahead = self.in_order.iter_from(start).enumerate();
        let stop = ahead.find(|(passed, entry)| *passed == PASSED_PER_STEP || may_match(entry));
        stop.map_or(Position::LAST, |(_, entry)| entry.position)
    }

    /// The first message in `range` that `lookup` may find. One that is not prepared misses some.
    pub fn first(&self, lookup: Lookup, range: RangeInclusive<Position>) -> Option<&Entry> {
        if range.is_empty() {
            return None;
        }
        if lookup == Lookup::All {
            return self.in_order.iter_from(*range.start()).next().filter(|entry| entry.position <= *range.end());
        }
        let position = self.by_id.first(slot_hash(&self.hasher, lookup), *range.start())?;
        (position <= *range.end()).then(|| self.get(position))?
    }

    /// Every message that `lookup` may find, in order.
    pub fn all(&self, lookup: Lookup) -> impl Iterator<Item = &Entry> {
        self.all_from(lookup, Position::FIRST)
    }

    pub fn all_from(&self, lookup: Lookup, mut start: Position) -> impl Iterator<Item = &Entry> {
        std::iter::from_fn(move || {
            self.first(lookup, start..=Position::LAST).inspect(|entry| start = entry.position.next())
        })
    }

    /// When the oldest message was put. Within a priority, that is the first.
    pub fn oldest_put_seconds(&self) -> Option<u32> {
        let first_of = |priority| self.in_order.iter_from(Position::new(priority, 0)).next();
        (0..PRIORITIES as i32).filter_map(first_of).map(|entry| entry.put_seconds).min()
    }
}

impl QueueManager {
    /// Says whether the queue is indexed for `lookup`, and otherwise sees to it that it will be.
    pub(crate) fn prepare_lookup(&mut self, id: ObjectId, lookup: Lookup) -> bool {
        let messages = &mut self.queue_mut(id).messages;
        if messages.is_indexed_for(lookup) {
            return true;
        }
        if messages.unindexed_from == Position::FIRST {
            if messages.index_some() {
                return true;
            }
            self.indexing.push_back(id);
        }
        false
    }

    pub(crate) fn index_some(&mut self) {
        let Some(id) = self.indexing.pop_front() else { return };
        if self.queues.get_mut(&id).is_some_and(|queue| !queue.messages.index_some()) {
            self.indexing.push_back(id);
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use mqi::Timestamp;

    use super::*;
    use crate::BodyId;

    const DEPTH: u64 = 40_000;

    /// Every other message has one CorrelId, which overfills its bin, and some are in groups.
    fn entry(serial: u64) -> Entry {
        let id = |number: u64| Id::from_bytes(&(number + 1).to_be_bytes());
        Entry {
            position: Position::new((serial % 3) as i32, serial),
            body: BodyId(serial),
            message_id: id(serial),
            correlation_id: id(if serial.is_multiple_of(2) { 0 } else { serial / 8 }),
            length: 0,
            backout_count: 0,
            put_seconds: 0,
            persistent: false,
            reports_expiry: false,
            expires: Entry::NEVER,
            due: Timestamp(0),
            grouping: serial
                .is_multiple_of(7)
                .then(|| Box::new(Grouping { group_id: id(serial), ..Default::default() })),
            overlay: None,
        }
    }

    #[test]
    fn the_index_has_exactly_the_messages_that_stay_while_others_come_and_go_between_its_steps() {
        let (mut rng, mut messages, mut steps) = (Rng::with_seed(1), Messages::new(1), 0);
        (1..DEPTH).for_each(|serial| messages.insert(entry(serial)));
        while !messages.index_some() {
            assert!(!messages.is_indexed_for(Lookup::MessageId(Id::default())));
            for entry in std::iter::repeat_with(|| entry(rng.u64(1..DEPTH * 5 / 4))).take(500) {
                if messages.remove(entry.position).is_none() {
                    messages.insert(entry);
                }
            }
            steps += 1;
        }
        assert!(steps > 10);
        let hasher = &messages.hasher;
        let slots = |entry: &Entry| {
            let position = entry.position;
            Lookup::of(entry).map(move |lookup| (slot_hash(hasher, lookup), position))
        };
        let expected: std::collections::BTreeSet<_> = messages.all(Lookup::All).flat_map(slots).collect();
        assert!(messages.by_id.filed().eq(expected));
    }

    #[test]
    fn passing_others_stops_at_the_id_or_after_a_step() {
        let mut messages = Messages::new(1);
        (1..DEPTH).for_each(|serial| messages.insert(entry(serial)));
        let positions = Vec::from_iter(messages.all(Lookup::All).map(|entry| entry.position));
        let last = messages.get(positions[positions.len() - 1]).unwrap();
        let lookup = Lookup::MessageId(last.message_id);
        assert_eq!(messages.pass_others(lookup, Position::FIRST), positions[PASSED_PER_STEP]);
        assert_eq!(messages.pass_others(lookup, positions[PASSED_PER_STEP]), last.position);
        assert_eq!(messages.pass_others(lookup, last.position.next()), Position::LAST);
        let sought = entry(DEPTH / 2 + 3);
        assert_eq!(
            messages.pass_others(Lookup::CorrelationId(sought.correlation_id), sought.position),
            sought.position
        );
    }
}

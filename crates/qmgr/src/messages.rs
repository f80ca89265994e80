//! The visible messages of one queue, in order and by id.
//!
//! Nothing else knows how they are indexed. Most queues are never searched by MsgId or CorrelId, so those are indexed
//! only from the first search that needs them.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use foldhash::quality::FixedState;
use mqi::descriptor::Grouping;
use mqi::{Id, MessageFlags};
use packed::{Keyed, Packed};

use crate::queue::PRIORITIES;
use crate::{Entry, Position};

/// Indexing a message costs far less than the other steps of long work.
const INDEXED_PER_STEP: usize = 4 * crate::STEP_BUDGET;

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

/// A message under the hash of one of its ids, so a caller still compares ids.
#[derive(Debug, Clone, Copy)]
#[repr(C, packed(4))]
struct IdSlot {
    hash: u32,
    position: Position,
}

impl Keyed for IdSlot {
    type Key = (u32, Position);

    fn key(&self) -> (u32, Position) {
        (self.hash, self.position)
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
    by_id: Packed<IdSlot>,
    /// Messages from here on are not yet indexed by MsgId and CorrelId.
    unindexed_from: Position,
    hasher: FixedState,
}

impl Messages {
    pub fn new(hash_seed: u64) -> Messages {
        let hasher = FixedState::with_seed(hash_seed);
        Messages { in_order: Packed::default(), by_id: Packed::default(), unindexed_from: Position::FIRST, hasher }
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
    }

    pub fn remove(&mut self, position: Position) -> Option<Box<Entry>> {
        let entry = self.in_order.remove(position)?;
        for lookup in self.indexed_lookups(&entry) {
            self.by_id.remove((slot_hash(&self.hasher, lookup), position));
        }
        Some(Box::new(entry))
    }

    /// Does a step of the indexing that `lookup` needs, and says whether it can now be used.
    pub fn prepare(&mut self, lookup: Lookup) -> bool {
        if !lookup.is_indexed_on_demand() || self.unindexed_from == Position::LAST {
            return true;
        }
        let mut unindexed = self.in_order.iter_from(self.unindexed_from);
        for entry in unindexed.by_ref().take(INDEXED_PER_STEP) {
            for lookup in Lookup::of(entry).filter(Lookup::is_indexed_on_demand) {
                self.by_id.insert(IdSlot { hash: slot_hash(&self.hasher, lookup), position: entry.position });
            }
        }
        self.unindexed_from = unindexed.next().map_or(Position::LAST, |entry| entry.position);
        self.unindexed_from == Position::LAST
    }

    /// The first message in `range` that `lookup` may find. A lookup by MsgId or CorrelId must be prepared.
    pub fn first(&self, lookup: Lookup, range: RangeInclusive<Position>) -> Option<&Entry> {
        if range.is_empty() {
            return None;
        }
        if lookup == Lookup::All {
            return self.in_order.iter_from(*range.start()).next().filter(|entry| entry.position <= *range.end());
        }
        let wanted = slot_hash(&self.hasher, lookup);
        let (hash, position) = self.by_id.iter_from((wanted, *range.start())).next()?.key();
        (hash == wanted && position <= *range.end()).then(|| self.get(position))?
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

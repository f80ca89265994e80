//! A queue's positions by the hashes of their messages' ids.
//!
//! Hashes fall all over the index, so in a large one each insert waits for memory. The ids of the messages that a queue
//! already has are instead gathered in bins by hash, and each bin is sorted and filed at once.

use std::collections::VecDeque;

use packed::{Keyed, Packed};

use crate::Position;

/// The most slots in a bin. Filing one is a step of work.
const BIN_SLOTS: usize = 8192;

/// A message under the hash of one of its ids, so a caller still compares ids.
#[derive(Debug, Clone, Copy)]
#[repr(C, packed(4))]
pub(crate) struct IdSlot {
    pub hash: u32,
    pub position: Position,
}

impl Keyed for IdSlot {
    type Key = (u32, Position);

    fn key(&self) -> (u32, Position) {
        (self.hash, self.position)
    }
}

#[derive(Debug, Default)]
pub(crate) struct IdIndex {
    filed: Packed<IdSlot>,
    /// Gathered slots, each bin's in the order of their positions. The highest bins are filed and dropped first.
    bins: Vec<VecDeque<IdSlot>>,
    /// How many equal parts the bins divided the hashes into.
    parts: usize,
}

impl IdIndex {
    pub fn insert(&mut self, slot: IdSlot) {
        self.filed.insert(slot);
    }

    /// A message leaves with all its slots, so in a bin any that has its position will do.
    pub fn remove(&mut self, slot: IdSlot) {
        self.filed.remove(slot.key());
        let part = self.part(slot);
        if let Some(bin) = self.bins.get_mut(part)
            && let Ok(at) = bin.binary_search_by_key(&{ slot.position }, |gathered| gathered.position)
        {
            bin.remove(at);
            if bin.is_empty() {
                bin.shrink_to_fit();
            }
        }
    }

    /// The first position from `start` on that is filed under `hash`.
    pub fn first(&self, hash: u32, start: Position) -> Option<Position> {
        self.filed.iter_from((hash, start)).next().filter(|slot| slot.hash == hash).map(|slot| slot.position)
    }

    fn part(&self, slot: IdSlot) -> usize {
        ((u64::from(slot.hash) * self.parts as u64) >> u32::BITS) as usize
    }

    pub fn begin_gathering(&mut self, expected_slots: usize) {
        // With an eighth to spare, few bins fill before the end.
        self.parts = expected_slots / (BIN_SLOTS / 8 * 7) + 1;
        self.bins = (0..self.parts).map(|_| VecDeque::with_capacity(BIN_SLOTS.min(expected_slots))).collect();
    }

    /// Takes slots in the order of their positions. Returns whether it had to file a bin.
    pub fn gather(&mut self, slot: IdSlot) -> bool {
        let part = self.part(slot);
        let bin = &mut self.bins[part];
        bin.push_back(slot);
        let is_full = bin.len() == BIN_SLOTS;
        if is_full {
            file(std::mem::take(bin), &mut self.filed);
        }
        is_full
    }

    /// Ends the gathering, a bin at a time.
    pub fn file_a_bin(&mut self) {
        if let Some(bin) = self.bins.pop() {
            file(bin, &mut self.filed);
        }
    }

    pub fn is_all_filed(&self) -> bool {
        self.bins.is_empty()
    }

    #[cfg(test)]
    pub fn filed(&self) -> impl Iterator<Item = (u32, Position)> {
        self.filed.iter_from((0, Position::FIRST)).map(IdSlot::key)
    }
}

fn file(bin: VecDeque<IdSlot>, filed: &mut Packed<IdSlot>) {
    let mut slots = Vec::from(bin);
    slots.sort_by_key(|slot| slot.hash);
    // A message's two ids may have one hash.
    slots.dedup_by_key(|slot| slot.key());
    filed.merge(&slots, drop);
}

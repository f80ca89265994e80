//! Where each live record lies, in 16 bytes a record.

use std::collections::BTreeMap;

use packed::{Keyed, Packed};

use crate::Key;

const SEGMENT_BITS: u32 = 22;
const OFFSET_BITS: u32 = 24;
const LENGTH_BITS: u32 = 18;
/// No record is empty, so no location packs to this.
const OVERSIZED: u64 = 0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Location {
    pub segment: u64,
    pub offset: u64,
    pub length: u32,
}

impl Location {
    pub fn is_at(&self, segment: u64, offset: usize) -> bool {
        (self.segment, self.offset) == (segment, offset as u64)
    }
}

#[derive(Debug, Clone, Copy)]
struct Slot {
    key: Key,
    /// The low bits of the segment's number, over the offset, over the length.
    place: u64,
}

impl Keyed for Slot {
    type Key = Key;

    fn key(&self) -> Key {
        self.key
    }
}

fn low(bits: u32, number: u64) -> u64 {
    number & ((1 << bits) - 1)
}

#[derive(Debug, Default)]
pub(crate) struct Locations {
    slots: Packed<Slot>,
    /// Those that do not fit in a slot.
    oversized: BTreeMap<Key, Location>,
    /// No record lies in an older segment, which makes the low bits of a number enough.
    pub oldest_segment: u64,
}

impl Locations {
    fn pack(&self, key: Key, location: Location) -> Slot {
        let (Location { segment, offset, .. }, length) = (location, u64::from(location.length));
        let fits = (segment - self.oldest_segment) >> SEGMENT_BITS | offset >> OFFSET_BITS | length >> LENGTH_BITS == 0;
        Slot { key, place: if fits { (segment << OFFSET_BITS | offset) << LENGTH_BITS | length } else { OVERSIZED } }
    }

    fn unpack(&self, Slot { key, place }: Slot) -> Location {
        if place == OVERSIZED {
            return self.oversized[&key];
        }
        let age = low(SEGMENT_BITS, (place >> (OFFSET_BITS + LENGTH_BITS)).wrapping_sub(self.oldest_segment));
        Location {
            segment: self.oldest_segment + age,
            offset: low(OFFSET_BITS, place >> LENGTH_BITS),
            length: low(LENGTH_BITS, place) as u32,
        }
    }

    fn forget(&mut self, slot: Slot) -> Location {
        let location = self.unpack(slot);
        if slot.place == OVERSIZED {
            self.oversized.remove(&slot.key);
        }
        location
    }

    pub fn get(&self, key: Key) -> Option<Location> {
        self.slots.get(key).map(|slot| self.unpack(*slot))
    }

    /// A [`Locations::get`] for keys that rise.
    pub fn finder(&self) -> impl FnMut(Key) -> Option<Location> {
        let mut find = self.slots.finder();
        move |key| find(key).map(|slot| self.unpack(*slot))
    }

    /// Returns where the key's record lay before.
    pub fn insert(&mut self, key: Key, location: Location) -> Option<Location> {
        let slot = self.pack(key, location);
        let replaced = self.slots.insert(slot).map(|slot| self.forget(slot));
        if slot.place == OVERSIZED {
            self.oversized.insert(key, location);
        }
        replaced
    }

    /// Inserts or removes each of some rising keys, and adds where their records lay before to `replaced`.
    pub fn merge(&mut self, changes: impl Iterator<Item = (Key, Option<Location>)>, replaced: &mut Vec<Location>) {
        let (mut slots, mut old_slots) = (Vec::new(), Vec::new());
        for (key, location) in changes {
            match location.map(|location| (location, self.pack(key, location))) {
                Some((location, Slot { place: OVERSIZED, .. })) => replaced.extend(self.insert(key, location)),
                Some((_, slot)) => slots.push(slot),
                None => replaced.extend(self.remove(key)),
            }
        }
        self.slots.merge(&slots, |slot| old_slots.push(slot));
        replaced.extend(old_slots.into_iter().map(|slot| self.forget(slot)));
    }

    pub fn remove(&mut self, key: Key) -> Option<Location> {
        self.slots.remove(key).map(|slot| self.forget(slot))
    }

    pub fn keys_from(&self, key: Key) -> impl Iterator<Item = Key> {
        self.slots.iter_from(key).map(|slot| slot.key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_location_returns_whole_on_each_side_of_every_fields_limit() {
        let oldest_segment = u64::from(u32::MAX);
        let (mut locations, mut previous) = (Locations { oldest_segment, ..Locations::default() }, None);
        let mut merged = Locations { oldest_segment, ..Locations::default() };
        for age in [0, 1, (1 << SEGMENT_BITS) - 1, 1 << SEGMENT_BITS] {
            for offset in [0, (1 << OFFSET_BITS) - 1, 1 << OFFSET_BITS, 5 << 30] {
                for length in [17, (1 << LENGTH_BITS) - 1, 1 << LENGTH_BITS, u32::MAX] {
                    let location = Location { segment: oldest_segment + age, offset, length };
                    assert_eq!(locations.insert(7, location), previous.replace(location));
                    assert_eq!(locations.get(7), Some(location));
                    let (mut replaced, expected) = (Vec::new(), Vec::from_iter(merged.get(7)));
                    merged.merge([(7, Some(location))].into_iter(), &mut replaced);
                    assert_eq!((merged.get(7), replaced), (Some(location), expected));
                }
            }
        }
        assert_eq!(locations.remove(7), previous);
        assert!(locations.oversized.is_empty());
    }
}

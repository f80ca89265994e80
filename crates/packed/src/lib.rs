//! An ordered set for the indexes that grow with the depth of queues.
//!
//! A `BTreeMap` that is filled in order leaves its nodes half empty, and a hash table doubles in one long pause. Here
//! items lie side by side in short sorted chunks, and a chunk is given little more room than it uses.

use std::collections::{BTreeMap, VecDeque};

/// An item that holds its own key.
pub trait Keyed {
    type Key: Ord + Copy + std::fmt::Debug;

    fn key(&self) -> Self::Key;
}

/// The least room that a chunk gains, and the most that a small one keeps unused.
const SPARE_ITEMS: usize = 4;

#[derive(Debug)]
pub struct Packed<T: Keyed> {
    /// By the highest key that each may hold. None is empty.
    chunks: BTreeMap<T::Key, VecDeque<T>>,
    /// The keys above all of those. A small set is only this.
    last: VecDeque<T>,
}

impl<T: Keyed> Default for Packed<T> {
    fn default() -> Self {
        Packed { chunks: BTreeMap::new(), last: VecDeque::new() }
    }
}

/// Queues mostly add at the back and take from the front.
fn find<T: Keyed>(chunk: &VecDeque<T>, key: T::Key) -> Result<usize, usize> {
    match chunk.front().zip(chunk.back()) {
        Some((front, _)) if front.key() == key => Ok(0),
        Some((_, back)) if back.key() >= key => chunk.binary_search_by_key(&key, T::key),
        _ => Err(chunk.len()),
    }
}

impl<T: Keyed> Packed<T> {
    const CHUNK_ITEMS: usize = if size_of::<T>() > 32 { 64 } else { 256 };

    fn chunk(&self, key: T::Key) -> &VecDeque<T> {
        self.chunks.range(key..).next().map_or(&self.last, |(_, chunk)| chunk)
    }

    pub fn get(&self, key: T::Key) -> Option<&T> {
        let chunk = self.chunk(key);
        find(chunk, key).ok().map(|at| &chunk[at])
    }

    /// A [`Packed::get`] that is quicker when each key closely follows the one before.
    pub fn finder<'a>(&'a self) -> impl FnMut(T::Key) -> Option<&'a T> {
        let (mut chunk, mut at) = (&self.last, 0);
        move |key| {
            at += 1;
            if chunk.get(at).is_none_or(|next| next.key() != key) {
                if chunk.front().zip(chunk.back()).is_none_or(|(front, back)| key < front.key() || back.key() < key) {
                    chunk = self.chunk(key);
                }
                at = find(chunk, key).ok()?;
            }
            chunk.get(at)
        }
    }

    pub fn first(&self) -> Option<&T> {
        self.chunks.values().next().unwrap_or(&self.last).front()
    }

    /// The items with `key` or a higher one, in order.
    pub fn iter_from(&self, key: T::Key) -> impl Iterator<Item = &T> {
        let chunks = self.chunks.range(key..).map(|(_, chunk)| chunk).chain([&self.last]);
        chunks.flat_map(move |chunk| chunk.range(find(chunk, key).unwrap_or_else(|at| at)..))
    }

    /// Returns the item that had the same key.
    pub fn insert(&mut self, item: T) -> Option<T> {
        let key = item.key();
        let chunk = match self.last.front() {
            Some(front) if front.key() <= key => &mut self.last,
            _ => self.chunks.range_mut(key..).next().map_or(&mut self.last, |(_, chunk)| chunk),
        };
        let at = match find(chunk, key) {
            Ok(at) => return Some(std::mem::replace(&mut chunk[at], item)),
            Err(at) => at,
        };
        let length = chunk.len();
        if length < Self::CHUNK_ITEMS {
            if length == chunk.capacity() {
                chunk.reserve_exact(
                    (length / 4).clamp(SPARE_ITEMS, Self::CHUNK_ITEMS / 16).min(Self::CHUNK_ITEMS - length),
                );
            }
            chunk.insert(at, item);
            return None;
        }
        // A run of rising keys leaves full chunks behind it, and goes on in the same buffer.
        let is_rising = at == length;
        let lower: Vec<T> = chunk.drain(..if is_rising { length } else { length / 2 }).collect();
        if !is_rising {
            // Asked to shrink a block by half, an allocator may keep all of it.
            *chunk = VecDeque::from_iter(chunk.drain(..));
        }
        self.chunks.insert(lower[lower.len() - 1].key(), lower.into());
        self.insert(item)
    }

    /// Inserts items whose keys rise, and hands over those that had the same keys. Where many fall close together, it
    /// is much quicker than [`Packed::insert`], and leaves full chunks.
    pub fn merge(&mut self, mut items: &[T], mut replaced: impl FnMut(T))
    where
        T: Copy,
    {
        debug_assert!(items.is_sorted_by(|lower, higher| lower.key() < higher.key()));
        let mut merged = Vec::new();
        while let Some(first) = items.first() {
            let (count, chunk) = match self.chunks.range_mut(first.key()..).next() {
                Some((bound, chunk)) => (items.iter().take_while(|item| item.key() <= *bound).count(), chunk),
                None => (items.len(), &mut self.last),
            };
            let run;
            (run, items) = items.split_at(count);
            if count < Self::CHUNK_ITEMS / 16 {
                run.iter().filter_map(|item| self.insert(*item)).for_each(&mut replaced);
                continue;
            }
            merged.clear();
            let mut old = chunk.iter().copied().peekable();
            for item in run {
                while let Some(lower) = old.next_if(|old| old.key() <= item.key()) {
                    if lower.key() == item.key() { replaced(lower) } else { merged.push(lower) }
                }
                merged.push(*item);
            }
            merged.extend(old);
            let mut pieces = merged.chunks(Self::CHUNK_ITEMS).map(<[T]>::to_vec);
            *chunk = pieces.next_back().expect("the run has items").into();
            self.chunks.extend(pieces.map(|piece| (piece[piece.len() - 1].key(), piece.into())));
        }
    }

    pub fn remove(&mut self, key: T::Key) -> Option<T> {
        let found = self.chunks.range_mut(key..).next();
        let (bound, chunk) = found.map_or((None, &mut self.last), |(bound, chunk)| (Some(*bound), chunk));
        let item = chunk.remove(find(chunk, key).ok()?);
        let length = chunk.len();
        if chunk.capacity() > 4 * length + SPARE_ITEMS {
            chunk.shrink_to(length + SPARE_ITEMS);
        }
        match bound {
            Some(bound) if length == 0 => drop(self.chunks.remove(&bound)),
            Some(bound) if length == Self::CHUNK_ITEMS / 8 => self.absorb_previous(bound),
            _ => {}
        }
        item
    }

    /// Gathers the few items that a passing run of removals has left behind.
    fn absorb_previous(&mut self, bound: T::Key) {
        let previous = self.chunks.range(..bound).next_back().filter(|(_, chunk)| chunk.len() <= Self::CHUNK_ITEMS / 2);
        let Some(mut joined) = previous.map(|(key, _)| *key).and_then(|key| self.chunks.remove(&key)) else { return };
        let chunk = self.chunks.get_mut(&bound).expect("the chunk has items");
        joined.reserve_exact(chunk.len());
        joined.append(chunk);
        *chunk = joined;
    }

    /// The memory that the set holds, counting the tree above the chunks as half empty.
    pub fn heap_bytes(&self) -> usize {
        let items: usize = self.chunks.values().chain([&self.last]).map(VecDeque::capacity).sum();
        items * size_of::<T>() + 2 * self.chunks.len() * size_of::<(T::Key, VecDeque<T>)>()
    }
}

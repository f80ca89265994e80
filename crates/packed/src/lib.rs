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
/// The highest chunks, where keys that rise a little out of order still fall.
const UNSETTLED_CHUNKS: usize = 64;
/// This many chunks below those are filled up together, if that saves an eighth of them.
const REPACKED_CHUNKS: usize = 32;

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
    /// Just under a power of two in bytes: mimalloc adds the alignment to a request before it rounds that up.
    const CHUNK_ITEMS: usize = (if size_of::<T>() > 32 { 8192 } else { 4096 } - 16) / size_of::<T>();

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
                    (length / 4).min(Self::CHUNK_ITEMS / 16).max(SPARE_ITEMS).min(Self::CHUNK_ITEMS - length),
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
        let bound = lower[lower.len() - 1].key();
        self.chunks.insert(bound, lower.into());
        if self.chunks.last_key_value().is_some_and(|(highest, _)| *highest == bound) {
            self.repack_settled();
        }
        self.insert(item)
    }

    /// Commits that interleave leave chunks of all sizes, which the allocator rounds up by an eighth on average.
    fn repack_settled(&mut self) {
        let settled = || self.chunks.iter().rev().skip(UNSETTLED_CHUNKS).take(REPACKED_CHUNKS);
        let room: usize = settled().map(|(_, chunk)| Self::CHUNK_ITEMS - chunk.len()).sum();
        if room < REPACKED_CHUNKS / 8 * Self::CHUNK_ITEMS {
            return;
        }
        let settled: Vec<_> = settled().collect();
        let from_first_loose = settled.into_iter().rev().skip_while(|(_, chunk)| chunk.len() == Self::CHUNK_ITEMS);
        let bounds: Vec<_> = from_first_loose.map(|(bound, _)| *bound).collect();
        let loose: Vec<_> = bounds.iter().filter_map(|bound| self.chunks.remove(bound)).collect();
        let mut items = loose.into_iter().flatten().peekable();
        while items.peek().is_some() {
            let mut chunk = VecDeque::with_capacity(Self::CHUNK_ITEMS);
            chunk.extend(items.by_ref().take(Self::CHUNK_ITEMS));
            self.chunks.insert(chunk[chunk.len() - 1].key(), chunk);
        }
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

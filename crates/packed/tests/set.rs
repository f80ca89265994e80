//! The set against the standard library's map, and its use of memory.

use std::collections::BTreeMap;

use fastrand::Rng;
use quaymaster_packed::{Keyed, Packed};

/// Large, so that chunks are short and split often.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Item([u64; 14]);

impl Item {
    fn new(key: u64, value: u64) -> Item {
        Item(std::array::from_fn(|at| if at == 0 { key } else { value }))
    }
}

impl Keyed for Item {
    type Key = u64;

    fn key(&self) -> u64 {
        self.0[0]
    }
}

fn filled(keys: impl Iterator<Item = u64>) -> Packed<Item> {
    let mut set = Packed::default();
    keys.for_each(|key| assert_eq!(set.insert(Item([key; 14])), None));
    set
}

#[test]
fn it_agrees_with_a_map_while_it_grows_and_drains() {
    let (mut rng, mut set, mut map) = (Rng::with_seed(1), Packed::default(), BTreeMap::new());
    for insert_percent in [90, 3, 60, 0, 100, 10] {
        for _ in 0..100 {
            let (start, inserts) = (rng.u64(..2000), rng.u8(..100) < insert_percent);
            for key in (start..).step_by(rng.usize(1..4)).take(rng.usize(..100)) {
                let item = Item::new(key, rng.u64(..));
                match inserts {
                    true => assert_eq!(set.insert(item), map.insert(key, item)),
                    false => assert_eq!(set.remove(key), map.remove(&key)),
                }
                let probe = rng.u64(..2400);
                assert_eq!(set.get(probe), map.get(&probe));
                assert_eq!(set.iter_from(probe).next(), map.range(probe..).next().map(|(_, item)| item));
                assert_eq!(set.first(), map.values().next());
            }
        }
        assert!(set.iter_from(0).eq(map.values()));
    }
}

#[test]
fn merging_and_finding_agree_with_a_map() {
    let (mut rng, mut set, mut map) = (Rng::with_seed(1), Packed::default(), BTreeMap::new());
    for round in 0..300 {
        let keys = (rng.u64(..20_000)..).step_by(1 << rng.u8(..7)).take(rng.usize(..300));
        let (items, mut replaced) = (Vec::from_iter(keys.map(|key| Item::new(key, round))), Vec::new());
        set.merge(&items, |old| replaced.push(old));
        assert_eq!(replaced, Vec::from_iter(items.iter().filter_map(|item| map.insert(item.key(), *item))));
        (rng.u64(..20_000)..).take(100).for_each(|key| assert_eq!(set.remove(key), map.remove(&key)));

        let (mut find, mut key) = (set.finder(), rng.u64(..20_000));
        for _ in 0..200 {
            key = key.saturating_add_signed(if rng.u8(..20) == 0 { rng.i64(-200..200) } else { 1 });
            assert_eq!(find(key), map.get(&key));
        }
    }
    assert!(set.iter_from(0).eq(map.values()));
}

#[test]
fn any_order_of_inserts_wastes_little() {
    const COUNT: u64 = 10_000;
    let mut shuffled = Vec::from_iter(0..COUNT);
    Rng::with_seed(1).shuffle(&mut shuffled);
    let orders = [
        (filled(0..COUNT), 103),
        (filled((0..COUNT).map(|key| (key % 10) << 56 | key)), 110),
        (filled((0..COUNT).rev()), 110),
        (filled(shuffled.into_iter()), 110),
    ];
    for (set, most_percent) in orders {
        let percent = 100 * set.heap_bytes() / (COUNT as usize * size_of::<Item>());
        assert!(percent <= most_percent, "{percent}% is over {most_percent}%");
    }
}

#[test]
fn keys_that_rise_in_interleaved_runs_end_in_full_chunks() {
    const COUNT: u64 = 100_000;
    let (mut rng, mut units, mut keys) = (Rng::with_seed(1), vec![Vec::new(); 8], Vec::new());
    for key in 0..COUNT {
        let unit = &mut units[rng.usize(..8)];
        unit.push(key);
        if unit.len() == 100 {
            keys.append(unit);
        }
    }
    let set = filled(keys.into_iter().chain(units.concat()));
    assert!(set.iter_from(0).map(Item::key).eq(0..COUNT));
    assert!((0..COUNT).all(|key| set.get(key).is_some()));
    assert!(100 * set.heap_bytes() <= 103 * COUNT as usize * size_of::<Item>(), "{}", set.heap_bytes());
}

#[test]
fn removals_give_memory_back() {
    let mut set = filled(0..10_000);
    (0..10_000).filter(|key| key % 100 != 0).for_each(|key| _ = set.remove(key));
    assert!(set.heap_bytes() <= 3 * 100 * size_of::<Item>(), "{}", set.heap_bytes());
    (0..10_000).for_each(|key| _ = set.remove(key));
    assert!(set.heap_bytes() <= 4 * size_of::<Item>());
}

//! Links each of many keys to the last equal key before it. Links count from 1, and 0 is none:
//!
//! ```text
//!   place   1  2  3  4  5
//!   key     7  9  7  4  7
//!   link    0  0  1  0  3
//! ```
//!
//! One hash table for millions of keys would miss the cache on nearly every access. So many keys are
//! first dealt out, by their top bits, into parts whose tables fit in it.

use alloc::vec::Vec;

/// An odd constant with well-mixed bits: 2^64 over the golden ratio.
pub(crate) const MIX: u64 = 0x9e37_79b9_7f4a_7c15;

/// About how many keys one table takes.
const PART: usize = 1 << 13;

/// Replaces each item's key by 1 plus the index of the nearest earlier item whose key is equal, or
/// else by 0. The keys must be well mixed.
pub(crate) fn link_equal<T>(items: &mut [T], key_of: impl Fn(&mut T) -> &mut u32) {
    let mut table = Table::default();
    if items.len() <= 2 * PART {
        return table.link(items, key_of);
    }

    // More parts than this would themselves be too many to write to at once.
    let bits = (items.len() / PART).ilog2().min(8);
    let part_of = |key: u32| (key >> (32 - bits)) as usize;
    let mut starts = alloc::vec![0; (1 << bits) + 1];
    items.iter_mut().for_each(|item| starts[part_of(*key_of(item)) + 1] += 1);
    (1..starts.len()).for_each(|part| starts[part] += starts[part - 1]);

    // Each key, with the place of its item.
    let mut dealt = alloc::vec![[0_u32; 2]; items.len()];
    let mut next = starts.clone();
    for (number, item) in (1..).zip(&mut *items) {
        let next = &mut next[part_of(*key_of(item))];
        dealt[*next] = [*key_of(item), number];
        *next += 1;
    }
    for bounds in starts.windows(2) {
        let part = &mut dealt[bounds[0]..bounds[1]];
        table.link(part, |[key, _]| key);
        // The links count within the part. Each becomes the place of the item that it leads to.
        for index in 0..part.len() {
            let link = part[index][0] as usize;
            part[index][0] = part[link.saturating_sub(1)][1] * u32::from(link != 0);
        }
    }
    // Picking the links up in the order in which the keys were dealt reads each part in sequence.
    for key in items.iter_mut().map(key_of) {
        let next = &mut starts[part_of(*key)];
        *key = dealt[*next][0];
        *next += 1;
    }
}

/// A hash table with a chain for each bucket, the newest key first.
#[derive(Default)]
struct Table {
    /// For each bucket, its newest entry.
    heads: Vec<u32>,
    /// A key, and the entry before it in its bucket. Entry 0 ends every chain.
    entries: Vec<(u32, u32)>,
}

impl Table {
    fn link<T>(&mut self, items: &mut [T], key_of: impl Fn(&mut T) -> &mut u32) {
        let mask = (4 * items.len()).next_power_of_two() - 1;
        self.heads.clear();
        self.heads.resize(mask + 1, 0);
        self.entries.resize(items.len() + 1, (0, 0));
        let (heads, entries) = (&mut self.heads[..=mask], &mut self.entries[..=items.len()]);
        for (index, slot) in items.iter_mut().map(key_of).enumerate() {
            let key = *slot;
            let mut earlier = core::mem::replace(&mut heads[key as usize & mask], index as u32 + 1);
            entries[index + 1] = (key, earlier);
            // With the key in entry 0 too, "found" and "not there" take the same branch.
            entries[0].0 = key;
            while entries[earlier as usize].0 != key {
                earlier = entries[earlier as usize].1;
            }
            *slot = earlier;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_agree_with_a_map_below_and_above_the_size_that_is_dealt_out() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in [0, 1, 100, 2 * PART, 2 * PART + 1, 9 * PART] {
            let pool: Vec<u32> = (0..=count / 2).map(|_| rng.u32(..)).collect();
            let keys: Vec<u32> = (0..count).map(|_| pool[rng.usize(..pool.len())]).collect();
            let mut last = alloc::collections::BTreeMap::new();
            let expected: Vec<u32> = (1..)
                .zip(&keys)
                .map(|(number, key)| last.insert(key, number).unwrap_or(0))
                .collect();
            let mut links = keys.clone();
            link_equal(&mut links, |key| key);
            assert_eq!(links, expected);
        }
    }
}

//! Links each of many keys to the nearest equal key before it.
//!
//! A *link* is the place of that earlier key, counting from 1. It is 0 if there is none:
//!
//! ```text
//!   place   1  2  3  4  5
//!   key     7  9  7  4  7
//!   link    0  0  1  0  3
//! ```
//!
//! One hash table for millions of keys would miss the cache on nearly every access. So a long list
//! of keys is first split, by their top bits, into partitions whose tables fit in the cache.

use alloc::vec::Vec;
use core::mem;

/// An odd constant with well-mixed bits: 2^64 over the golden ratio.
pub(crate) const MIX: u64 = 0x9e37_79b9_7f4a_7c15;

/// About how many keys go into one partition.
const KEYS_PER_PARTITION: usize = 1 << 13;
/// Writing to more than 2^8 partitions at once would itself miss the cache.
const MAX_PARTITION_BITS: u32 = 8;

/// Replaces each item's key with its link. The bits of the keys must be well mixed.
pub(crate) fn link_equal<T>(items: &mut [T], key_of: impl Fn(&mut T) -> &mut u32) {
    if items.len() <= 2 * KEYS_PER_PARTITION {
        ChainedTable::default().link(items, key_of);
    } else {
        link_in_partitions(items, key_of);
    }
}

fn link_in_partitions<T>(items: &mut [T], key_of: impl Fn(&mut T) -> &mut u32) {
    let bits = (items.len() / KEYS_PER_PARTITION).ilog2().min(MAX_PARTITION_BITS);
    let partition_of = |key: u32| (key >> (32 - bits)) as usize;

    // Find where each partition starts, as in a counting sort.
    let mut starts = alloc::vec![0; (1 << bits) + 1];
    for item in &mut *items {
        starts[partition_of(*key_of(item)) + 1] += 1;
    }
    for partition in 1..starts.len() {
        starts[partition] += starts[partition - 1];
    }

    // Copy `[key, place]` for each item into its partition. Equal keys stay in their order.
    let mut records = alloc::vec![[0_u32; 2]; items.len()];
    let mut cursors = starts.clone();
    for (place, item) in (1..).zip(&mut *items) {
        let key = *key_of(item);
        let cursor = &mut cursors[partition_of(key)];
        records[*cursor] = [key, place];
        *cursor += 1;
    }

    // Turn each record into `[link, place]`.
    let mut table = ChainedTable::default();
    for bounds in starts.windows(2) {
        let partition = &mut records[bounds[0]..bounds[1]];
        table.link(partition, |[key, _]| key);
        // Those links count within the partition, so replace each with the place that it leads to.
        // The multiplication keeps a link of 0 as it is, without a branch.
        for index in 0..partition.len() {
            let [link, _] = partition[index];
            let [_, place] = partition[(link as usize).saturating_sub(1)];
            partition[index][0] = place * u32::from(link != 0);
        }
    }

    // Copy the links back. Going through the items in order again reads each partition in sequence.
    let mut cursors = starts;
    for key in items.iter_mut().map(key_of) {
        let cursor = &mut cursors[partition_of(*key)];
        let [link, _] = records[*cursor];
        *key = link;
        *cursor += 1;
    }
}

/// A hash table with a chain of entries for each bucket, the newest first.
#[derive(Default)]
struct ChainedTable {
    /// For each bucket, the index of its newest entry.
    heads: Vec<u32>,
    /// The index of an entry is the place of its item. Entry 0 is a sentinel that ends every chain.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    key: u32,
    /// The index of the entry before it in the same bucket.
    previous: u32,
}

impl ChainedTable {
    /// Replaces each item's key with its link. The table forgets the items of any earlier call.
    fn link<T>(&mut self, items: &mut [T], key_of: impl Fn(&mut T) -> &mut u32) {
        let mask = (4 * items.len()).next_power_of_two() - 1;
        self.heads.clear();
        self.heads.resize(mask + 1, 0);
        self.entries.resize(items.len() + 1, Entry { key: 0, previous: 0 });
        // With slices of known lengths, the compiler can drop bounds checks.
        let heads = &mut self.heads[..=mask];
        let entries = &mut self.entries[..=items.len()];

        for (index, key_or_link) in items.iter_mut().map(key_of).enumerate() {
            let key = *key_or_link;
            let place = index + 1;
            let mut earlier = mem::replace(&mut heads[key as usize & mask], place as u32);
            entries[place] = Entry { key, previous: earlier };

            // With the key in the sentinel too, "found" and "not there" take the same branch.
            entries[0].key = key;
            while entries[earlier as usize].key != key {
                earlier = entries[earlier as usize].previous;
            }
            *key_or_link = earlier;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_agree_with_a_map_with_and_without_partitions() {
        let mut rng = fastrand::Rng::with_seed(1);
        let limit = 2 * KEYS_PER_PARTITION;
        for count in [0, 1, 100, limit, limit + 1, 9 * KEYS_PER_PARTITION] {
            let pool: Vec<u32> = (0..=count / 2).map(|_| rng.u32(..)).collect();
            let keys: Vec<u32> = (0..count).map(|_| pool[rng.usize(..pool.len())]).collect();

            let mut last_place = alloc::collections::BTreeMap::new();
            let mut expected = Vec::new();
            for (place, key) in (1..).zip(&keys) {
                let earlier_place = last_place.insert(key, place);
                expected.push(earlier_place.unwrap_or(0));
            }

            let mut links = keys.clone();
            link_equal(&mut links, |key| key);
            assert_eq!(links, expected);
        }
    }
}

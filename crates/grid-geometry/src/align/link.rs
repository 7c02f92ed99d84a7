//! Linking each of many keys to the last equal key before it.
//!
//! One hash table for millions of keys would miss the cache on nearly every access. So large inputs
//! are first dealt out by their top bits into parts whose tables fit in it.

use alloc::vec::Vec;

use crate::Point;

/// An odd constant with well-mixed bits: 2^64 over the golden ratio.
pub(super) const MIX: u64 = 0x9e37_79b9_7f4a_7c15;

/// About how many keys one table takes.
const PART: usize = 1 << 13;

/// A hash of `point`, whose top bits are the good ones.
#[inline]
pub(super) fn hash_point<const N: usize>(point: Point<i64, N>) -> u64 {
    point
        .0
        .iter()
        .fold(0, |hash: u64, &value| (hash.rotate_left(23) ^ value as u64).wrapping_mul(MIX))
}

/// For each key, 1 plus the index of the nearest earlier key that is equal, or else 0. The keys
/// must be well mixed.
pub(super) fn link_equal(keys: &[u32]) -> Vec<u32> {
    let mut links = alloc::vec![0; keys.len()];
    let mut table = Table::default();
    if keys.len() <= 2 * PART {
        table.link(keys, &mut links);
        return links;
    }

    // More parts than this would themselves be too many to write to at once.
    let bits = (keys.len() / PART).ilog2().min(8);
    let part_of = |key: u32| (key >> (32 - bits)) as usize;
    let mut ends = alloc::vec![0; 1 << bits];
    keys.iter().for_each(|&key| ends[part_of(key)] += 1);
    let mut total = 0;
    for end in &mut ends {
        (*end, total) = (total, total + *end);
    }
    let (mut dealt, mut origins) = (alloc::vec![0; keys.len()], alloc::vec![0_u32; keys.len()]);
    for (index, &key) in (0..).zip(keys) {
        let end = &mut ends[part_of(key)];
        (dealt[*end], origins[*end]) = (key, index);
        *end += 1;
    }

    let (mut start, mut local) = (0, Vec::new());
    for end in ends {
        local.resize(end - start, 0);
        table.link(&dealt[start..end], &mut local);
        for (&origin, &link) in
            origins[start..end].iter().zip(&local).filter(|&(_, &link)| link != 0)
        {
            links[origin as usize] = origins[start + link as usize - 1] + 1;
        }
        start = end;
    }
    links
}

#[derive(Default)]
struct Table {
    heads: Vec<u32>,
    /// A key, and the entry before it in its bucket. Entry 0 ends every chain.
    entries: Vec<(u32, u32)>,
}

impl Table {
    fn link(&mut self, keys: &[u32], links: &mut [u32]) {
        let mask = (4 * keys.len()).next_power_of_two() - 1;
        self.heads.clear();
        self.heads.resize(mask + 1, 0);
        self.entries.resize(keys.len() + 1, (0, 0));
        let (heads, entries) = (&mut self.heads[..=mask], &mut self.entries[..=keys.len()]);
        let links = &mut links[..keys.len()];
        for (index, &key) in keys.iter().enumerate() {
            let mut earlier = core::mem::replace(&mut heads[key as usize & mask], index as u32 + 1);
            entries[index + 1] = (key, earlier);
            // With the key in entry 0 too, "found" and "not there" take the same branch.
            entries[0].0 = key;
            while entries[earlier as usize].0 != key {
                earlier = entries[earlier as usize].1;
            }
            links[index] = earlier;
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
            assert_eq!(link_equal(&keys), expected);
        }
    }
}

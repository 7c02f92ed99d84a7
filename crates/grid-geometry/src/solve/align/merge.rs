//! Moves many sets into one frame, and drops the repeated points.

use alloc::vec::Vec;
use core::mem;

use super::key_table::{EMPTY, KeyTable, PointKeys};
use crate::solve::link::{MIX, link_equal};
use crate::{Point, Transform};

/// A table of this many points still fits in the cache.
const POINTS_FOR_ONE_TABLE: usize = 1 << 14;

/// A set's points, and the motion that takes them into the common frame.
pub(super) struct PlacedSet<'a, const N: usize> {
    pub(super) points: &'a [Point<i32, N>],
    pub(super) motion: Transform<i64, N>,
}

/// Returns the distinct moved points, in order of appearance. No two of them may be more than
/// `spread` apart on any axis.
pub(super) fn distinct_points<'a, const N: usize>(
    sets: impl Iterator<Item = PlacedSet<'a, N>> + Clone,
    spread: u64,
) -> Vec<Point<i64, N>> {
    let total = sets.clone().map(|set| set.points.len()).sum();
    let keys = PointKeys::new(spread);
    if total <= POINTS_FOR_ONE_TABLE && keys.are_exact {
        return distinct_by_table(sets, total, keys);
    }

    let mut points = Vec::with_capacity(total);
    for set in sets {
        points.extend(set.points.iter().map(set.motion.prepared()));
    }
    remove_repeats(&mut points);
    points
}

/// The method for few points. It moves a point only if its key is new, so the keys must be exact.
fn distinct_by_table<'a, const N: usize>(
    sets: impl Iterator<Item = PlacedSet<'a, N>>,
    total: usize,
    keys: PointKeys<N>,
) -> Vec<Point<i64, N>> {
    let mut distinct = Vec::with_capacity(total);
    let mut buffer = Vec::new();
    let mut slots = alloc::vec![EMPTY; KeyTable::slots_for(total)];
    let table = KeyTable::new(&mut slots);

    for PlacedSet { points, motion } in sets {
        buffer.resize(points.len(), &Point::ZERO);
        let new_points = &mut buffer[..points.len()];
        let moved_keys = keys.after(motion);

        // Every point is written, and the next one overwrites it unless it is new. This avoids a
        // branch that the CPU could not predict.
        let mut kept = 0;
        for point in points {
            let key = moved_keys.of(*point);
            new_points[kept] = point;
            let slot = table.find(key);
            let is_new = mem::replace(&mut table.slots[slot], key) == EMPTY;
            kept += usize::from(is_new);
        }
        distinct.extend(new_points[..kept].iter().copied().map(motion.prepared()));
    }
    distinct
}

/// The method for many points. It keeps the first occurrence of each.
fn remove_repeats<const N: usize>(points: &mut Vec<Point<i64, N>>) {
    // A link is 1 plus the index of an earlier point with the same hash, or 0 if there is none.
    let mut links: Vec<u32> = points.iter().map(|&point| hash(point)).collect();
    link_equal(&mut links, |hash| hash);

    // Different points can have the same hash, so follow each link until it reaches an equal point
    // or is 0. This runs backwards, so that no link changes while a later point may still follow
    // it.
    for index in (0..points.len()).rev() {
        let leads_to_a_different_point = |link: usize| {
            // For a link of 0, the point is compared with itself. That saves a branch.
            let other = points[if link == 0 { index } else { link - 1 }];
            (0..N).fold(0, |bits, axis| bits | (other[axis] ^ points[index][axis])) != 0
        };
        let mut link = links[index] as usize;
        while leads_to_a_different_point(link) {
            link = links[link - 1] as usize;
        }
        links[index] = link as u32;
    }

    let mut kept = 0;
    for (index, link) in links.into_iter().enumerate() {
        points[kept] = points[index];
        kept += usize::from(link == 0);
    }
    points.truncate(kept);
}

#[inline]
fn hash<const N: usize>(point: Point<i64, N>) -> u32 {
    let mix = |hash: u64, value: i64| (hash.rotate_left(23) ^ value as u64).wrapping_mul(MIX);
    (point.0.into_iter().fold(0, mix) >> 32) as u32
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeMap;
    use alloc::vec;

    use super::*;

    #[test]
    fn different_points_with_the_same_hash_are_both_kept() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut by_hash = BTreeMap::new();
        let (a, b) = loop {
            let point = Point([rng.i64(..), rng.i64(..)]);
            if let Some(earlier) = by_hash.insert(hash(point), point) {
                break (earlier, point);
            }
        };
        let mut points = vec![a, b, a, b, b, a];
        remove_repeats(&mut points);
        assert_eq!(points, [a, b]);
    }
}

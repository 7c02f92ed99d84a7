//! The distinct points of many sets, once each set has been moved.

use alloc::vec::Vec;

use super::table::{PointKeys, Table};
use crate::solve::link::{MIX, link_equal};
use crate::{Point, Transform};

/// A table of so many points still fits in the cache.
const POINTS_FOR_ONE_TABLE: usize = 1 << 14;

/// A set's points, and the motion that they are to make.
type Moved<'a, const N: usize> = (&'a [Point<i32, N>], Transform<i64, N>);

/// In order of appearance. No two of them are more than `spread` apart on any axis.
pub(super) fn distinct_points<'a, const N: usize>(
    sets: impl Iterator<Item = Moved<'a, N>> + Clone,
    spread: u64,
) -> Vec<Point<i64, N>> {
    let (total, keys) = (sets.clone().map(|(own, _)| own.len()).sum(), PointKeys::new(spread));
    if total <= POINTS_FOR_ONE_TABLE && keys.are_exact {
        return by_table(sets, total, keys);
    }
    let mut points = Vec::with_capacity(total);
    sets.for_each(|(own, motion)| points.extend(own.iter().map(motion.prepared())));
    remove_repeats(&mut points);
    points
}

/// Only a point whose key is new is moved at all.
fn by_table<'a, const N: usize>(
    sets: impl Iterator<Item = Moved<'a, N>>,
    total: usize,
    keys: PointKeys<N>,
) -> Vec<Point<i64, N>> {
    let (mut points, mut new) = (Vec::with_capacity(total), Vec::new());
    let mut slots = alloc::vec![0; Table::slots_for(total)];
    let table = Table::new(&mut slots);
    for (own, motion) in sets {
        new.resize(own.len(), &Point::ZERO);
        let (keys, new, mut count) = (keys.after(motion), &mut new[..], 0);
        for point in own {
            // Each point is written, and kept only if it is new: a branch could not be predicted.
            let key = keys.of(*point);
            new[count] = point;
            count += usize::from(core::mem::replace(&mut table.keys[table.find(key)], key) == 0);
        }
        points.extend(new[..count].iter().copied().map(motion.prepared()));
    }
    points
}

/// Keeps the first of each point.
fn remove_repeats<const N: usize>(points: &mut Vec<Point<i64, N>>) {
    let mut links: Vec<u32> = points.iter().map(|&point| hash(point)).collect();
    link_equal(&mut links, |hash| hash);

    // Different points can have one hash, so each link is followed on to an equal point, or to 0.
    // Going backwards, no link is changed while a later point may still follow it.
    for index in (0..points.len()).rev() {
        let mut link = links[index] as usize;
        let leads_to_another = |link: usize| {
            let other = points[if link == 0 { index } else { link - 1 }];
            (0..N).fold(0, |differs, axis| differs | (other[axis] ^ points[index][axis])) != 0
        };
        while leads_to_another(link) {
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

//! Which points of a map a set should have, by where it lies, but has not.
//!
//! A set's own points are all on the map, so it lacks one exactly when more of the map's points are
//! in its range than of its own. Counting is all that a sound map needs. A large map is halved until
//! each part has so few points that every nearby set can count them all.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x32};

use super::Assembly;
use crate::{Bounds, Point, VectorPath};

/// A part of the map is not halved once it has only so many points.
const FEW_POINTS: usize = 1024;
const LANES: usize = 32;

impl<const N: usize> Assembly<N> {
    /// For sets that should list everything within `range` of their origin on each axis, as
    /// scanners do: each set with a point of `map` in that range that it lacks.
    ///
    /// `map` is the [`merged_points`](Self::merged_points) of the group with this `root`. It is left
    /// in another order. The search stops when it has found `most`, and the result is sorted.
    pub fn unseen_points(
        &self,
        root: usize,
        map: &mut [Point<i64, N>],
        range: u32,
        most: usize,
    ) -> Vec<(usize, Point<i64, N>)> {
        let sets =
            self.placements().iter().enumerate().filter(|(_, placement)| placement.root == root);
        let sights = sets.map(|(set, placement)| {
            let origin = placement.transform.translation;
            (set, Bounds::new(origin - i64::from(range), origin + i64::from(range)))
        });
        let sights: Vec<Sight<N>> = sights.collect();

        let mut counts = alloc::vec![0; self.placements().len()];
        for_each_part(map, &sights, &mut |points, sights| {
            count_in_sight(points, sights, &mut counts)
        });
        let own_in_range = |set: usize| {
            let is_near =
                |point: &&Point<i32, N>| point.0.iter().all(|at| at.unsigned_abs() <= range);
            let own = self.clouds.set(set);
            if self.clouds.reach <= range.into() {
                own.len()
            } else {
                own.iter().filter(is_near).count()
            }
        };
        let lacking: Vec<_> =
            sights.into_iter().filter(|&(set, _)| counts[set] > own_in_range(set)).collect();

        let mut unseen = Vec::new();
        if !lacking.is_empty() {
            for_each_part(map, &lacking, &mut |points, sights| {
                for &(set, sight) in sights {
                    if unseen.len() >= most {
                        return;
                    }
                    let own = self
                        .clouds
                        .set(set)
                        .iter()
                        .map(self.placements()[set].transform.prepared());
                    let mut own: Vec<_> = own.collect();
                    own.sort_unstable();
                    let is_unseen = |point: &&Point<i64, N>| {
                        sight.contains(**point) && own.binary_search(point).is_err()
                    };
                    unseen.extend(points.iter().filter(is_unseen).map(|&point| (set, point)));
                }
            });
        }
        unseen.sort_unstable();
        unseen.truncate(most);
        unseen
    }
}

/// A set's index, and the box that is in its range.
type Sight<const N: usize> = (usize, Bounds<i64, N>);

/// Calls `visit` with small parts of `points`, each with the sights that may reach into it.
fn for_each_part<const N: usize>(
    points: &mut [Point<i64, N>],
    sights: &[Sight<N>],
    visit: &mut impl FnMut(&[Point<i64, N>], &[Sight<N>]),
) {
    if points.len() <= FEW_POINTS || sights.len() <= 1 {
        return visit(points, sights);
    }
    // A sample is enough to tell which way the points spread the most.
    let sample = Bounds::from_points(points.iter().step_by(points.len() / 64).copied());
    let axis = (0..N).max_by_key(|&axis| sample.max()[axis] - sample.min()[axis]).unwrap_or(0);
    let middle = points.len() / 2;
    let cut = points.select_nth_unstable_by_key(middle, |point| point[axis]).1[axis];
    let (before, after) = points.split_at_mut(middle);
    let those = |reaches: &dyn Fn(Bounds<i64, N>) -> bool| -> Vec<_> {
        sights.iter().copied().filter(|&(_, sight)| reaches(sight)).collect()
    };
    for_each_part(before, &those(&|sight| sight.min()[axis] <= cut), visit);
    for_each_part(after, &those(&|sight| sight.max()[axis] >= cut), visit);
}

/// Adds to each set's count the points in its sight. Only the low 16 bits of a coordinate are
/// compared, many to a vector, so a far point may be counted too. That costs only a closer look.
fn count_in_sight<const N: usize>(
    points: &[Point<i64, N>],
    sights: &[Sight<N>],
    counts: &mut [usize],
) {
    for points in points.chunks(FEW_POINTS) {
        let mut low_bits = alloc::vec![[[0_u16; LANES]; N]; points.len().div_ceil(LANES)];
        for (block, points) in low_bits.iter_mut().zip(points.chunks(LANES)) {
            for (lane, point) in (0..LANES).zip(points) {
                (0..N).for_each(|axis| block[axis][lane] = point[axis] as u16);
            }
        }
        let unused_lanes = low_bits.len() * LANES - points.len();
        dispatch!(VectorPath::current_level(), simd => {
            for &(set, sight) in sights {
                counts[set] += count_one(simd, &low_bits, unused_lanes, sight);
            }
        });
    }
}

#[inline(always)]
fn count_one<S: Simd, const N: usize>(
    simd: S,
    low_bits: &[[[u16; LANES]; N]],
    unused_lanes: usize,
    sight: Bounds<i64, N>,
) -> usize {
    let width = u16::try_from(sight.max()[0] - sight.min()[0]).unwrap_or(u16::MAX);
    let least = sight.min().map(|least| least as u16);
    let (mut counts, one) = (u16x32::splat(simd, 0), u16x32::splat(simd, 1));
    for block in low_bits {
        let mut farthest = u16x32::splat(simd, 0);
        for (along, least) in block.iter().zip(least.0) {
            farthest = farthest.max(u16x32::load_array_ref(simd, along) - least);
        }
        counts += farthest.simd_le(width).select(one, u16x32::splat(simd, 0));
    }
    // The unused lanes hold the origin.
    let sees_origin = least.0.iter().all(|least| least.wrapping_neg() <= width);
    usize::from(counts.iter().sum::<u16>()) - unused_lanes * usize::from(sees_origin)
}

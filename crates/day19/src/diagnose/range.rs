//! Finds the beacons that are in a scanner's range, but that it does not list.
//!
//! All that a scanner lists is on the map and in its range. So it lacks a beacon exactly when the
//! map has more in that range than it lists, and a sound file needs only a count. A large map is
//! halved until each part has so few beacons that every scanner near it can count them all.

use std::borrow::Cow;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x32};
use grid_geometry::{Assembly, Bounds3, Point3, VectorPath};
use rustc_hash::FxHashSet;

use crate::parse::Scanners;

/// How far a scanner sees along each axis.
pub(super) const RANGE: u32 = 1000;

/// The search stops when it has found so many, which is plenty to tell what went wrong.
const ENOUGH: usize = 200;
/// A part of the map is not halved once it has only so many beacons.
const FEW_BEACONS: usize = 1024;
const LANES: usize = 32;

/// Whether a scanner could see all these beacons.
pub(super) fn are_in_range(beacons: &[Point3]) -> bool {
    dispatch!(VectorPath::current_level(), _ => farthest_coordinate(beacons)) <= RANGE
}

#[inline(always)]
fn farthest_coordinate(beacons: &[Point3]) -> u32 {
    let mut farthest = 0;
    for beacon in beacons {
        farthest = beacon.0.iter().fold(farthest, |most, at| at.unsigned_abs().max(most));
    }
    farthest
}

/// A beacon of the map that a scanner should list, and does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Unlisted {
    pub(super) scanner: usize,
    pub(super) beacon: Point3<i64>,
}

/// A scanner's index, and the box of the map that is in its range.
type Sight = (usize, Bounds3<i64>);

/// What is done with a part of the map, and the sights that may reach into it.
type Visit<'a> = &'a mut dyn FnMut(&[Point3<i64>], &[Sight]);

/// `beacons` are those of the first scanner's group. No scanner may list a beacon beyond its range.
pub(super) fn unlisted(
    scanners: &Scanners<'_>,
    map: &Assembly<3>,
    beacons: &[Point3<i64>],
) -> Vec<Unlisted> {
    // Only a large map is copied, to be halved.
    let mut beacons = Cow::Borrowed(beacons);
    let mut for_each_part = |sights: &[Sight], visit: Visit<'_>| {
        if beacons.len() <= FEW_BEACONS {
            visit(&beacons, sights);
        } else {
            visit_halves(beacons.to_mut(), sights, visit);
        }
    };
    let mut sights = Vec::with_capacity(map.placements().len());
    for (scanner, placement) in map.placements().iter().enumerate() {
        if placement.root == 0 {
            let (position, range) = (placement.transform.translation, i64::from(RANGE));
            sights.push((scanner, Bounds3::new(position - range, position + range)));
        }
    }
    let mut counts = vec![0; map.placements().len()];
    for_each_part(&sights, &mut |part, sights| count_in_sight(part, sights, &mut counts));
    sights.retain(|&(scanner, _)| counts[scanner] > scanners.beacons(scanner).len());

    let mut found = Vec::new();
    for_each_part(&sights, &mut |part, sights| {
        for &(scanner, sight) in sights {
            if found.len() >= ENOUGH {
                return;
            }
            let onto_map = map.placements()[scanner].transform;
            let own = scanners.beacons(scanner).iter();
            let own: FxHashSet<_> = own.map(|own| onto_map.apply(own.map(i64::from))).collect();
            let lacking = part.iter().filter(|&&it| sight.contains(it) && !own.contains(&it));
            found.extend(lacking.map(|&beacon| Unlisted { scanner, beacon }));
        }
    });
    found.sort_unstable();
    found.truncate(ENOUGH);
    found
}

/// Calls `visit` with small parts of `beacons`, each with the sights that may reach into it.
fn visit_halves(beacons: &mut [Point3<i64>], sights: &[Sight], visit: Visit<'_>) {
    if sights.is_empty() {
        return;
    }
    if beacons.len() <= FEW_BEACONS {
        return visit(beacons, sights);
    }
    // A sample is enough to tell which way the beacons spread the most.
    let spread = Bounds3::from_points(beacons.iter().step_by(beacons.len() / 64).copied()).size();
    let axis = (0..3).max_by_key(|&axis| spread[axis]).unwrap_or(0);
    let middle = beacons.len() / 2;
    let cut = beacons.select_nth_unstable_by_key(middle, |beacon| beacon[axis]).1[axis];
    let (before, after) = beacons.split_at_mut(middle);
    let sights = sights.iter().copied();
    let reach_before = Vec::from_iter(sights.clone().filter(|(_, it)| it.min()[axis] <= cut));
    visit_halves(before, &reach_before, visit);
    let reach_after = Vec::from_iter(sights.filter(|(_, it)| it.max()[axis] >= cut));
    visit_halves(after, &reach_after, visit);
}

/// Adds to each scanner's count the beacons in its sight. Only the low 16 bits of a coordinate are
/// compared, 32 at a time, so a far beacon may be counted too. That costs only a closer look.
fn count_in_sight(beacons: &[Point3<i64>], sights: &[Sight], counts: &mut [usize]) {
    let mut blocks = vec![[[0_u16; LANES]; 3]; beacons.len().div_ceil(LANES)];
    for (block, beacons) in blocks.iter_mut().zip(beacons.chunks(LANES)) {
        for (lane, beacon) in (0..LANES).zip(beacons) {
            (0..3).for_each(|axis| block[axis][lane] = beacon[axis] as u16);
        }
    }
    let unused_lanes = blocks.len() * LANES - beacons.len();
    dispatch!(VectorPath::current_level(), simd => {
        for &(scanner, sight) in sights {
            counts[scanner] += count_one(simd, &blocks, unused_lanes, sight);
        }
    });
}

#[inline(always)]
fn count_one<S: Simd>(
    simd: S,
    blocks: &[[[u16; LANES]; 3]],
    unused_lanes: usize,
    sight: Bounds3<i64>,
) -> usize {
    const WIDTH: u16 = 2 * RANGE as u16;
    let corner = sight.min().map(|least| least as u16);
    let (zero, one) = (u16x32::splat(simd, 0), u16x32::splat(simd, 1));
    let mut counts = zero;
    for block in blocks {
        // A coordinate below the corner wraps round, so one comparison tests both ends.
        let mut farthest = zero;
        for (along, least) in block.iter().zip(corner.0) {
            farthest = farthest.max(u16x32::load_array_ref(simd, along) - least);
        }
        counts += farthest.simd_le(WIDTH).select(one, zero);
    }
    // The unused lanes hold the origin.
    let sees_origin = corner.0.iter().all(|least| least.wrapping_neg() <= WIDTH);
    usize::from(counts.iter().sum::<u16>()) - unused_lanes * usize::from(sees_origin)
}

#[cfg(test)]
mod tests {
    use grid_geometry::Aligner;

    use super::*;

    #[test]
    fn the_unlisted_beacons_are_those_that_a_plain_loop_finds() {
        let mut rng = fastrand::Rng::with_seed(5);
        // The longer row is halved, and each half is more than 16 bits long.
        for length in [60, 2000] {
            let beacon = |x| Point3::new(70 * x, rng.i32(-1000..=1000), rng.i32(-1000..=1000));
            let row = Vec::from_iter((0..length).map(beacon));
            let mut text = String::new();
            for number in 0..length / 10 {
                text += &format!("--- scanner {number} ---\n");
                let seen = row.iter().map(|&beacon| beacon - Point3::X * (700 * number + 20));
                for [x, y, z] in seen.filter(|it| it.x().abs() <= 1000).map(|it| it.0) {
                    if rng.u8(..60) > 0 {
                        text += &format!("{x},{y},{z}\n");
                    }
                }
            }
            let scanners = Scanners::read(&text).unwrap();
            let map = Aligner::new(12).assemble(scanners.iter().map(|(_, own)| own)).unwrap();
            let (beacons, mut expected) = (map.merged_points(0), Vec::new());
            for (scanner, placement) in map.placements().iter().enumerate() {
                for &beacon in &beacons {
                    let seen = (beacon - placement.transform.translation).map(|at| at as i32);
                    if seen.x().abs() <= 1000 && !scanners.beacons(scanner).contains(&seen) {
                        expected.push(Unlisted { scanner, beacon });
                    }
                }
            }
            expected.sort();
            assert!(map.is_connected() && (1..ENOUGH).contains(&expected.len()));
            test_support::on_each_vector_path(|| {
                assert_eq!(unlisted(&scanners, &map, &beacons), expected);
            });
        }
    }
}

//! Finds the beacons that are in a scanner's range, but that it does not list.
//!
//! Every beacon that a scanner lists is on the map and in its range. So the scanner lacks a beacon
//! exactly when the map has more beacons in that range than it lists. For an undamaged file,
//! counting them is therefore enough.
//!
//! A large map is first halved, again and again, into small *parts*. Each scanner then counts only
//! in the parts that its range reaches.

use std::borrow::Cow;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x32};
use grid_geometry::{Assembly, Bounds3, Point3, VectorPath};
use rustc_hash::FxHashSet;

use crate::parse::Scanners;

/// How far a scanner sees along each axis.
pub(super) const RANGE: u32 = 1000;

/// The search stops at this many unlisted beacons, which is plenty to see what went wrong.
const MAX_UNLISTED: usize = 200;

/// The most beacons in one part of the map.
const LARGEST_PART: usize = 1024;

/// The number of 16-bit coordinates in a vector.
const LANES: usize = 32;

/// Whether a scanner could see all these beacons.
pub(super) fn are_in_range(beacons: &[Point3]) -> bool {
    dispatch!(VectorPath::current_level(), _ => farthest_coordinate(beacons)) <= RANGE
}

#[inline(always)]
fn farthest_coordinate(beacons: &[Point3]) -> u32 {
    let mut farthest = 0;
    for beacon in beacons {
        farthest = beacon.0.iter().fold(farthest, |most, value| value.unsigned_abs().max(most));
    }
    farthest
}

/// A beacon of the map that a scanner should list, and does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Unlisted {
    pub(super) scanner: usize,
    pub(super) beacon: Point3<i64>,
}

/// The box of the map that is in one scanner's range.
#[derive(Clone, Copy)]
struct Sight {
    scanner: usize,
    bounds: Bounds3<i64>,
}

/// A function that gets the beacons of one part of the map, and the sights that may reach into it.
type Visit<'a> = &'a mut dyn FnMut(&[Point3<i64>], &[Sight]);

/// Returns the unlisted beacons, sorted, but at most [`MAX_UNLISTED`] of them.
///
/// `beacons` are those of the first scanner's group. No scanner may list a beacon beyond its range.
pub(super) fn unlisted(
    scanners: &Scanners<'_>,
    map: &Assembly<3>,
    beacons: &[Point3<i64>],
) -> Vec<Unlisted> {
    let mut beacons = Cow::Borrowed(beacons);
    let mut sights = sights_of_first_group(map);

    // Keep only the scanners that have more beacons in sight than they list.
    let mut counts = vec![0; map.placements().len()];
    for_each_part(&mut beacons, &sights, &mut |part, sights| {
        count_in_sights(part, sights, &mut counts);
    });
    sights.retain(|sight| counts[sight.scanner] > scanners.beacons(sight.scanner).len());

    // Find out which beacons those scanners lack.
    let mut unlisted = Vec::new();
    for_each_part(&mut beacons, &sights, &mut |part, sights| {
        for &Sight { scanner, bounds } in sights {
            if unlisted.len() >= MAX_UNLISTED {
                return;
            }
            let listed = listed_on_map(scanners, map, scanner);
            for &beacon in part {
                if bounds.contains(beacon) && !listed.contains(&beacon) {
                    unlisted.push(Unlisted { scanner, beacon });
                }
            }
        }
    });
    unlisted.sort_unstable();
    unlisted.truncate(MAX_UNLISTED);
    unlisted
}

fn sights_of_first_group(map: &Assembly<3>) -> Vec<Sight> {
    let range = i64::from(RANGE);
    let mut sights = Vec::with_capacity(map.placements().len());
    for (scanner, placement) in map.placements().iter().enumerate() {
        if placement.root == 0 {
            let position = placement.transform.translation;
            sights
                .push(Sight { scanner, bounds: Bounds3::new(position - range, position + range) });
        }
    }
    sights
}

/// Returns the places on the map of the beacons that a scanner lists.
fn listed_on_map(
    scanners: &Scanners<'_>,
    map: &Assembly<3>,
    scanner: usize,
) -> FxHashSet<Point3<i64>> {
    let onto_map = map.placements()[scanner].transform;
    scanners.beacons(scanner).iter().map(|beacon| onto_map.apply(beacon.map(i64::from))).collect()
}

/// Calls `visit` for each part of the map. Halving reorders the beacons, so a large map is copied.
fn for_each_part(beacons: &mut Cow<'_, [Point3<i64>]>, sights: &[Sight], visit: Visit<'_>) {
    if beacons.len() <= LARGEST_PART {
        visit(beacons, sights);
    } else {
        visit_halves(beacons.to_mut(), sights, visit);
    }
}

/// Calls `visit` with small parts of `beacons`, each with the sights that may reach into it.
fn visit_halves(beacons: &mut [Point3<i64>], sights: &[Sight], visit: Visit<'_>) {
    const SAMPLE_SIZE: usize = 64;
    if sights.is_empty() {
        return;
    }
    if beacons.len() <= LARGEST_PART {
        return visit(beacons, sights);
    }

    // Cut at the median of the axis along which the beacons spread the most.
    let sample = beacons.iter().step_by(beacons.len() / SAMPLE_SIZE).copied();
    let spread = Bounds3::from_points(sample).size();
    let axis = (0..3).max_by_key(|&axis| spread[axis]).unwrap_or(0);
    let middle = beacons.len() / 2;
    let (_, median, _) = beacons.select_nth_unstable_by_key(middle, |beacon| beacon[axis]);
    let cut = median[axis];
    let (before, after) = beacons.split_at_mut(middle);

    let reach_before = sights.iter().copied().filter(|sight| sight.bounds.min()[axis] <= cut);
    visit_halves(before, &Vec::from_iter(reach_before), visit);
    let reach_after = sights.iter().copied().filter(|sight| sight.bounds.max()[axis] >= cut);
    visit_halves(after, &Vec::from_iter(reach_after), visit);
}

/// Adds to each scanner's count the beacons in its sight.
///
/// Only the low 16 bits of a coordinate are compared, so a far beacon may be counted too. That does
/// no harm, because a scanner whose count is too high is then checked exactly.
fn count_in_sights(beacons: &[Point3<i64>], sights: &[Sight], counts: &mut [usize]) {
    // A block holds 32 beacons, as a vector of x, a vector of y and a vector of z.
    let mut blocks = vec![[[0_u16; LANES]; 3]; beacons.len().div_ceil(LANES)];
    for (block, beacons) in blocks.iter_mut().zip(beacons.chunks(LANES)) {
        for (lane, beacon) in (0..LANES).zip(beacons) {
            for axis in 0..3 {
                block[axis][lane] = beacon[axis] as u16;
            }
        }
    }

    let unused_lanes = blocks.len() * LANES - beacons.len();
    dispatch!(VectorPath::current_level(), simd => {
        for &Sight { scanner, bounds } in sights {
            counts[scanner] += count_in_box(simd, &blocks, unused_lanes, bounds);
        }
    });
}

#[inline(always)]
fn count_in_box<S: Simd>(
    simd: S,
    blocks: &[[[u16; LANES]; 3]],
    unused_lanes: usize,
    bounds: Bounds3<i64>,
) -> usize {
    const WIDTH: u16 = 2 * RANGE as u16;
    let corner = bounds.min().map(|least| least as u16);
    let (zero, one) = (u16x32::splat(simd, 0), u16x32::splat(simd, 1));
    let mut counts = zero;
    for block in blocks {
        // A coordinate below the corner wraps around, so one comparison tests both ends of the box.
        let mut farthest = zero;
        for (coordinates, least) in block.iter().zip(corner.0) {
            farthest = farthest.max(u16x32::load_array_ref(simd, coordinates) - least);
        }
        counts += farthest.simd_le(WIDTH).select(one, zero);
    }

    // The unused lanes hold (0, 0, 0), so they were counted if the box contains that point.
    let sees_origin = corner.0.iter().all(|least| least.wrapping_neg() <= WIDTH);
    usize::from(counts.iter().sum::<u16>()) - unused_lanes * usize::from(sees_origin)
}

#[cfg(test)]
mod tests {
    use grid_geometry::Aligner;

    use super::*;

    /// Returns a report of a row of beacons along x, from which about 1 line in 60 is lost.
    fn row_with_lost_lines(length: i32, rng: &mut fastrand::Rng) -> String {
        let beacon = |x| Point3::new(70 * x, rng.i32(-1000..=1000), rng.i32(-1000..=1000));
        let row = Vec::from_iter((0..length).map(beacon));
        let mut text = String::new();
        for number in 0..length / 10 {
            text += &format!("--- scanner {number} ---\n");
            let position = Point3::X * (700 * number + 20);
            for &beacon in &row {
                let [x, y, z] = (beacon - position).0;
                if x.abs() <= 1000 && rng.u8(..60) > 0 {
                    text += &format!("{x},{y},{z}\n");
                }
            }
        }
        text
    }

    #[test]
    fn the_unlisted_beacons_are_those_that_a_plain_loop_finds() {
        let mut rng = fastrand::Rng::with_seed(5);
        // The longer row is halved, and the x coordinates of each half span more than 16 bits.
        for length in [60, 2000] {
            let text = row_with_lost_lines(length, &mut rng);
            let scanners = Scanners::read(&text).unwrap();
            let map = Aligner::new(12).assemble(scanners.iter().map(|(_, own)| own)).unwrap();
            assert!(map.is_connected());
            let beacons = map.merged_points(0);

            let mut expected = Vec::new();
            for (scanner, placement) in map.placements().iter().enumerate() {
                for &beacon in &beacons {
                    let seen = (beacon - placement.transform.translation).map(|value| value as i32);
                    if seen.x().abs() <= 1000 && !scanners.beacons(scanner).contains(&seen) {
                        expected.push(Unlisted { scanner, beacon });
                    }
                }
            }
            expected.sort();
            assert!((1..MAX_UNLISTED).contains(&expected.len()));

            test_support::on_each_vector_path(|| {
                assert_eq!(unlisted(&scanners, &map, &beacons), expected);
            });
        }
    }
}

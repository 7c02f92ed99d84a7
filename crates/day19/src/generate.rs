//! Random reports, whose answers are known from how they were built.
//!
//! Scanners stand near the centres of a connected set of cubes, and three beacons lie near each of
//! those cubes' corners. Two cubes that share a face therefore share 12 beacons. Each scanner also
//! has one to three *private* beacons, which no other scanner sees.

use std::fmt::Write;

use fastrand::Rng;
use grid_geometry::{Bounds3, Orientation3, Point3, Transform3};
use puzzle_kit::shuffle;
use rustc_hash::{FxHashMap, FxHashSet};

/// The side of a cube.
const CUBE: i32 = 1200;

const BEACONS_AT_A_CORNER: usize = 3;

// How far things are scattered, on each axis. A scanner is at most 600 + 50 + 300 from a beacon of
// its own cube's corners, which is in its range. All other cubes' beacons are out of its range.
const SCANNER_FROM_CENTRE: i32 = 50;
const BEACON_FROM_CORNER: i32 = 300;
const PRIVATE_BEACON_FROM_SCANNER: i32 = 90;

/// This many scanners make nearly as much text as a day can read.
const MAX_SCANNERS: usize = 600_000;

/// A made-up input and its answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The input.
    pub text: String,
    /// The number of beacons that were made.
    pub part1: u64,
    /// The largest distance between the scanners that were made.
    pub part2: u64,
}

/// The number of scanners is 0, or makes more text than a day reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a report has from 1 to {MAX_SCANNERS} scanners")]
#[non_exhaustive]
pub struct GenerateError;

/// Generates a report of this many scanners, each with 25 to 27 beacons within 1000 on each axis.
/// The same arguments give the same report, on any target.
pub fn generate(scanners: usize, seed: u64) -> Result<Generated, GenerateError> {
    if !(1..=MAX_SCANNERS).contains(&scanners) {
        return Err(GenerateError);
    }
    let rng = &mut Rng::with_seed(seed);
    let mut cubes = connected_cubes(scanners, rng);
    shuffle(&mut cubes, |last| rng.u64(..=last));

    let mut corner_beacons = FxHashMap::default();
    let mut private_beacons = 0;
    let mut positions = Vec::new();
    let mut text = String::new();
    for (number, &cube) in cubes.iter().enumerate() {
        let position = scatter(cube * CUBE + CUBE / 2, SCANNER_FROM_CENTRE, 1, rng)[0];
        positions.push(position);

        let private = rng.u32(1..=3) as usize;
        private_beacons += private;
        let mut beacons = scatter(position, PRIVATE_BEACON_FROM_SCANNER, private, rng);
        for corner in Bounds3::new(cube, cube + 1).points() {
            let shared = corner_beacons.entry(corner).or_insert_with(|| {
                scatter(corner * CUBE, BEACON_FROM_CORNER, BEACONS_AT_A_CORNER, rng)
            });
            beacons.extend_from_slice(shared);
        }
        shuffle(&mut beacons, |last| rng.u64(..=last));

        let rotation = Orientation3::from_index(rng.u32(..24) as usize).unwrap_or_default();
        write_block(&mut text, number, Transform3::new(rotation, position), &beacons);
    }
    Ok(Generated {
        text,
        part1: (private_beacons + BEACONS_AT_A_CORNER * corner_beacons.len()) as u64,
        part2: largest_distance(&positions).into(),
    })
}

/// Appends a scanner's header, and its `beacons` as that scanner sees them.
fn write_block(text: &mut String, number: usize, onto_map: Transform3, beacons: &[Point3]) {
    if number > 0 {
        text.push('\n');
    }
    // Writing to a string cannot fail.
    let _ = writeln!(text, "--- scanner {number} ---");
    let into_own_frame = onto_map.inverse();
    for &beacon in beacons {
        let [x, y, z] = into_own_frame.apply(beacon).0;
        let _ = writeln!(text, "{x},{y},{z}");
    }
}

/// Returns cubes that are joined by their faces: mostly a tree, with a few loops, as in real
/// reports.
fn connected_cubes(count: usize, rng: &mut Rng) -> Vec<Point3> {
    let mut cubes = vec![Point3::ZERO];
    let mut taken = FxHashSet::from_iter([Point3::ZERO]);
    while cubes.len() < count {
        // Squaring favours recent cubes, which still have room beside them.
        let draw = rng.f64();
        let age = (cubes.len() as f64 * (draw * draw)) as usize;
        let parent = cubes[cubes.len() - 1 - age];

        let axis = rng.u32(..3) as usize;
        let sign = if rng.bool() { 1 } else { -1 };
        let cube = parent + Point3::unit(axis) * sign;

        let touching = cube.orthogonal_neighbors().filter(|next| taken.contains(next)).count();
        let is_allowed = match touching {
            1 => true,
            // This cube would close a loop.
            2 => rng.u32(..4) == 0,
            _ => false,
        };
        if is_allowed && !taken.contains(&cube) {
            taken.insert(cube);
            cubes.push(cube);
        }
    }
    cubes
}

/// Returns `count` distinct points within `radius` of `centre` on each axis.
fn scatter(centre: Point3, radius: i32, count: usize, rng: &mut Rng) -> Vec<Point3> {
    let mut points = Vec::new();
    while points.len() < count {
        let point = centre.map(|value| value + rng.i32(-radius..=radius));
        if !points.contains(&point) {
            points.push(point);
        }
    }
    points
}

/// Returns the largest Manhattan distance between two of the `positions`. One of those two lies the
/// farthest out in one of the 8 diagonal directions.
fn largest_distance(positions: &[Point3]) -> u32 {
    let mut largest = 0;
    for corner in Bounds3::new(Point3::ZERO, Point3::ONE).points() {
        let diagonal = corner * 2 - 1;
        if let Some(outermost) = positions.iter().max_by_key(|position| position.dot(diagonal)) {
            for &other in positions {
                largest = largest.max(outermost.manhattan_distance(other));
            }
        }
    }
    largest
}

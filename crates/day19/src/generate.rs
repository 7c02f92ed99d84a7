//! Random reports, whose answers are known from how they were built.
//!
//! Scanners stand near the centres of a connected set of cubes, and three beacons lie near each of
//! those cubes' corners. Two cubes that share a face therefore share 12 beacons.

use std::fmt::Write;

use fastrand::Rng;
use grid_geometry::{Bounds3, Orientation3, Point3, Transform3};
use puzzle_kit::shuffle;
use rustc_hash::{FxHashMap, FxHashSet};

const CUBE: i32 = 1200;

/// So many scanners come to nearly as much text as a day reads.
const MOST_SCANNERS: usize = 600_000;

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
#[error("a report has from 1 to {MOST_SCANNERS} scanners")]
#[non_exhaustive]
pub struct GenerateError;

/// A report of so many scanners, each with 25 to 27 beacons within 1000 on each axis. The same
/// arguments give the same report, on any target.
pub fn generate(scanners: usize, seed: u64) -> Result<Generated, GenerateError> {
    if !(1..=MOST_SCANNERS).contains(&scanners) {
        return Err(GenerateError);
    }
    let rng = &mut Rng::with_seed(seed);
    let mut cubes = connected_cubes(scanners, rng);
    shuffle(&mut cubes, |last| rng.u64(..=last));

    let mut clusters = FxHashMap::default();
    let (mut text, mut positions, mut private) = (String::new(), Vec::new(), 0);
    for (number, &cube) in cubes.iter().enumerate() {
        let position = scatter(cube * CUBE + CUBE / 2, 50, 1, rng)[0];
        let mut beacons = scatter(position, 90, rng.u32(1..=3) as usize, rng);
        private += beacons.len();
        for corner in Bounds3::new(cube, cube + 1).points() {
            beacons.extend(
                &*clusters.entry(corner).or_insert_with(|| scatter(corner * CUBE, 300, 3, rng)),
            );
        }
        shuffle(&mut beacons, |last| rng.u64(..=last));

        let rotation = Orientation3::from_index(rng.u32(..24) as usize).unwrap_or_default();
        let into_own_frame = Transform3::new(rotation, position).inverse();
        // Writing to a string cannot fail.
        let _ = writeln!(text, "{}--- scanner {number} ---", if number > 0 { "\n" } else { "" });
        for [x, y, z] in beacons.into_iter().map(|beacon| into_own_frame.apply(beacon).0) {
            let _ = writeln!(text, "{x},{y},{z}");
        }
        positions.push(position);
    }
    Ok(Generated {
        text,
        part1: (private + 3 * clusters.len()) as u64,
        part2: widest_spread(&positions),
    })
}

/// Mostly a tree, with a loop here and there, as in real reports.
fn connected_cubes(count: usize, rng: &mut Rng) -> Vec<Point3> {
    let mut cubes = vec![Point3::ZERO];
    let mut taken = FxHashSet::from_iter([Point3::ZERO]);
    while cubes.len() < count {
        // Squaring favours recent cubes, which still have room beside them.
        let draw = rng.f64();
        let age = (cubes.len() as f64 * (draw * draw)) as usize;
        let cube = cubes[cubes.len() - 1 - age]
            + Point3::unit(rng.u32(..3) as usize) * if rng.bool() { 1 } else { -1 };
        let touching = cube.orthogonal_neighbors().filter(|next| taken.contains(next)).count();
        if (touching == 1 || touching == 2 && rng.u32(..4) == 0) && taken.insert(cube) {
            cubes.push(cube);
        }
    }
    cubes
}

/// Distinct points within `radius` of `centre` on each axis.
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

/// The largest Manhattan distance. One end of it is the farthest out along some diagonal.
fn widest_spread(positions: &[Point3]) -> u64 {
    let corners = Bounds3::new(Point3::ZERO, Point3::ONE).points().map(|corner| corner * 2 - 1);
    let extremes =
        corners.filter_map(|towards| positions.iter().max_by_key(|position| position.dot(towards)));
    extremes
        .flat_map(|far| positions.iter().map(|other| far.manhattan_distance(*other)))
        .max()
        .unwrap_or(0)
        .into()
}

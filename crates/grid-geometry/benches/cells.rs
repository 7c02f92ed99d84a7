//! Reading cells one at a time, beside plain loops over a slice. Both sides' answers are checked.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::hint::black_box;

use fastrand::Rng;
use grid_geometry::{Grid, Grid3, Orientation2, Point, Point2, Point3};
use rustc_hash::FxBuildHasher;
use test_support::bench::{beside, section};

/// The sides of the grids. The plain loops know them at compile time, which a `Grid` cannot.
const SQUARE: usize = 1024;
const LARGE_CUBE: usize = 128;
const SMALL_CUBE: usize = 64;

const STEPS_TO_8_NEIGHBORS: [[i32; 2]; 8] =
    [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
const STEPS_TO_6_NEIGHBORS: [[i32; 3]; 6] =
    [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1]];

fn main() {
    let rng = &mut Rng::with_seed(1);
    if section("neighbours in a Life step, 1024 x 1024") {
        life(black_box(&Grid::from_fn(SQUARE, SQUARE, |_| rng.u8(..3) == 0)));
    }
    if section("neighbours in dilating, 128 x 128 x 128") {
        dilate::<LARGE_CUBE>(black_box(&sparse_cube(LARGE_CUBE, rng)));
    }
    if section("neighbours in dilating, 64 x 64 x 64") {
        dilate::<SMALL_CUBE>(black_box(&sparse_cube(SMALL_CUBE, rng)));
    }
    if section("neighbours until the first that is set, 64 x 64 x 64") {
        stop_early(black_box(&sparse_cube(SMALL_CUBE, rng)));
    }
    if section("8 x 8 views as keys, beside arrays") {
        let tiles = Vec::from_iter((0..256).map(|_| Grid::from_fn(8, 8, |_| rng.u8(..4))));
        let sheet = Grid::from_tiles(&Grid::from_fn(128, 128, |_| tiles[rng.usize(..256)].view()));
        let sheet = black_box(sheet.unwrap());
        keys::<RandomState>("the standard hasher", &sheet);
        keys::<FxBuildHasher>("rustc-hash", &sheet);
    }
}

fn life(grid: &Grid<bool>) {
    let cells = grid.as_slice();
    let by_offsets = || {
        life_step(cells, move |x, y| {
            let mut count = 0;
            for [dx, dy] in STEPS_TO_8_NEIGHBORS {
                let (x, y) = ((x + dx) as usize, (y + dy) as usize);
                if x < SQUARE && y < SQUARE {
                    count += usize::from(cells[y * SQUARE + x]);
                }
            }
            count
        })
    };
    let counted = |x, y| grid.neighbors(Point2::new(x, y)).filter(|&(_, &alive)| alive).count();
    beside("neighbors, counted", || life_step(cells, counted), by_offsets);
    let looped = |x, y| {
        let mut count = 0;
        for (_, &alive) in grid.neighbors(Point2::new(x, y)) {
            count += usize::from(alive);
        }
        count
    };
    beside("neighbors, in a for loop", || life_step(cells, looped), by_offsets);
    let by_get = |x, y| {
        let mut count = 0;
        for step in STEPS_TO_8_NEIGHBORS {
            count += usize::from(grid.get(Point2::new(x, y) + Point(step)) == Some(&true));
        }
        count
    };
    beside("get", || life_step(cells, by_get), by_offsets);
}

#[inline(never)]
fn life_step(cells: &[bool], count: impl Fn(i32, i32) -> usize) -> Vec<bool> {
    let mut next = cells.to_vec();
    for (y, row) in (0..SQUARE as i32).zip(next.chunks_exact_mut(SQUARE)) {
        for (x, alive) in (0..SQUARE as i32).zip(row) {
            // Life's rule: 3 neighbours, or 2 and alive. Only those two cases give 3 here.
            *alive = count(x, y) | usize::from(*alive) == 3;
        }
    }
    next
}

fn sparse_cube(side: usize, rng: &mut Rng) -> Grid3<bool> {
    Grid::from_size_fn(Point3::splat(side as i32), |_| rng.u8(..50) == 0)
}

/// The ways to ask whether a neighbour is set, each of which stops at the first.
fn stop_early(grid: &Grid3<bool>) {
    let cells = grid.as_slice();
    let is_set = |at: Point3, [dx, dy, dz]: [i32; 3]| {
        let [x, y, z] = [at.x() + dx, at.y() + dy, at.z() + dz].map(|at| at as usize);
        let is_inside = x < SMALL_CUBE && y < SMALL_CUBE && z < SMALL_CUBE;
        is_inside && cells[(z * SMALL_CUBE + y) * SMALL_CUBE + x]
    };
    let by_offsets =
        || count_points(grid, |at| STEPS_TO_6_NEIGHBORS.iter().any(|&step| is_set(at, step)));
    let sides = |at| grid.orthogonal_neighbors(at);

    beside("any", || count_points(grid, |at| sides(at).any(|(_, &set)| set)), by_offsets);
    beside("all", || count_points(grid, |at| !sides(at).all(|(_, &set)| !set)), by_offsets);
    let finds = |at| sides(at).find(|&(_, &set)| set).is_some_and(|(next, _)| next != at);
    beside("find", || count_points(grid, finds), by_offsets);
    let has_position = |at| sides(at).position(|(_, &set)| set).is_some_and(|index| index < 6);
    beside("position", || count_points(grid, has_position), by_offsets);
    let maps = |at| sides(at).map(|(_, &set)| u8::from(set)).any(|value| value > 0);
    beside("map, then any", || count_points(grid, maps), by_offsets);
    let loops = |at| {
        for (_, &set) in sides(at) {
            if set {
                return true;
            }
        }
        false
    };
    beside("a for loop", || count_points(grid, loops), by_offsets);
    let gets = |at: Point3| at.orthogonal_neighbors().any(|next| grid.get(next) == Some(&true));
    beside("any of a point's, with get", || count_points(grid, gets), by_offsets);

    let around: [[i32; 3]; 26] =
        Vec::from_iter(Point3::ZERO.neighbors().map(|step| step.0)).try_into().unwrap();
    beside(
        "any of all 26 neighbors",
        || count_points(grid, |at| grid.neighbors(at).any(|(_, &set)| set)),
        || count_points(grid, |at| around.iter().any(|&step| is_set(at, step))),
    );
}

#[inline(never)]
fn count_points(grid: &Grid3<bool>, is_wanted: impl Fn(Point3) -> bool) -> usize {
    grid.bounds().points().filter(|&at| is_wanted(at)).count()
}

fn dilate<const CUBE: usize>(grid: &Grid3<bool>) {
    let cells = grid.as_slice();
    let by_offsets = || {
        dilated::<CUBE>(cells, move |x, y, z| {
            STEPS_TO_6_NEIGHBORS.iter().any(|[dx, dy, dz]| {
                let (x, y, z) = ((x + dx) as usize, (y + dy) as usize, (z + dz) as usize);
                x < CUBE && y < CUBE && z < CUBE && cells[(z * CUBE + y) * CUBE + x]
            })
        })
    };
    let any = |x, y, z| grid.orthogonal_neighbors(Point3::new(x, y, z)).any(|(_, &set)| set);
    beside("orthogonal_neighbors, any", || dilated::<CUBE>(cells, any), by_offsets);
    let looped = |x, y, z| {
        for (_, &set) in grid.orthogonal_neighbors(Point3::new(x, y, z)) {
            if set {
                return true;
            }
        }
        false
    };
    beside("orthogonal_neighbors, in a for loop", || dilated::<CUBE>(cells, looped), by_offsets);
    let by_get = |x, y, z| {
        STEPS_TO_6_NEIGHBORS
            .iter()
            .any(|&step| grid.get(Point3::new(x, y, z) + Point(step)) == Some(&true))
    };
    beside("get", || dilated::<CUBE>(cells, by_get), by_offsets);
}

#[inline(never)]
fn dilated<const CUBE: usize>(
    cells: &[bool],
    touches: impl Fn(i32, i32, i32) -> bool,
) -> Vec<bool> {
    let mut next = cells.to_vec();
    for (z, layer) in (0..CUBE as i32).zip(next.chunks_exact_mut(CUBE * CUBE)) {
        for (y, row) in (0..CUBE as i32).zip(layer.chunks_exact_mut(CUBE)) {
            for (x, set) in (0..CUBE as i32).zip(row) {
                *set |= touches(x, y, z);
            }
        }
    }
    next
}

/// Counts the distinct 8 x 8 tiles of `sheet`, with views as keys and with copies in arrays as
/// keys.
fn keys<S: BuildHasher + Default>(hasher: &str, sheet: &Grid<u8>) {
    let (cells, width) = (sheet.as_slice(), sheet.width());
    let tiles = || sheet.tiles(Point2::splat(8));
    let starts = || tiles().map(|(corner, _)| corner.y() as usize * width + corner.x() as usize);
    let array = |start: usize| -> [u8; 64] {
        let mut array = [0; 64];
        for (y, row) in array.chunks_exact_mut(8).enumerate() {
            row.copy_from_slice(&cells[start + y * width..][..8]);
        }
        array
    };
    beside(
        hasher,
        || distinct::<S>(tiles().map(|(_, tile)| tile)),
        || distinct::<S>(starts().map(array)),
    );
    let transposed = |start: usize| -> [u8; 64] {
        std::array::from_fn(|index| cells[start + index % 8 * width + index / 8])
    };
    beside(
        &format!("{hasher}, transposed"),
        || distinct::<S>(tiles().map(|(_, tile)| tile.oriented(Orientation2::TRANSPOSE))),
        || distinct::<S>(starts().map(transposed)),
    );
}

#[inline(never)]
fn distinct<S: BuildHasher + Default>(keys: impl Iterator<Item: Hash + Eq>) -> usize {
    let mut counts = HashMap::with_hasher(S::default());
    for key in keys {
        *counts.entry(key).or_insert(0) += 1;
    }
    counts.len()
}

//! Random puzzles, whose answers are known from how they were built.
//!
//! We draw a picture and, separately, a *lattice* of tile borders. A *seam* is a line of the
//! lattice that is one tile long: the two tiles beside it both get it as an edge. Each tile is then
//! cut out of the lattice, filled with its part of the picture, and turned at random.

use std::fmt::Write;

use fastrand::Rng;
use grid_geometry::{BitGrid, Bounds2, Direction, Orientation2, Point2};
use puzzle_kit::input::MAX_BYTES;
use puzzle_kit::{shuffle, threads};
use rustc_hash::FxHashSet;

use crate::{Error, Monster, solve};

/// The side of a tile in a real input.
const REAL_SIDE: usize = 10;

/// How often a puzzle with random edges is drawn, at most, to get one that has a single answer.
const MAX_DRAWS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Edges {
    /// No two seams are equal, forwards or backwards, and none is a palindrome.
    Unique,
    Random,
}

/// A made-up input and its answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The input.
    pub text: String,
    /// The product of the IDs that the corners were given.
    pub part1: u128,
    /// The roughness of the picture that was cut up, counted cell by cell.
    pub part2: u64,
}

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// There would be no tile, or more text than a day reads.
    #[error("a puzzle needs at least one tile, and at most {} MiB of text", MAX_BYTES >> 20)]
    Size,
    /// So many tiles of this size would repeat their edges too often to have a single answer.
    #[error(
        "tiles of this size have too few different edges to be sure of one fit; make them larger"
    )]
    TooFewEdges,
}

/// Generates a puzzle of `columns` x `rows` tiles, each `side` cells square. The same arguments
/// give the same puzzle, on any target.
///
/// The edges are unique, as in real puzzles, if tiles of that size have enough different edges.
/// Without a `side`, it is the smallest from 10 up that has enough.
///
/// If a `side` has too few, the edges are random and repeat. That needs a side of at least 10, and
/// at most 2<sup>side</sup> tiles. Such tiles may also fit in a way that gives other answers, and
/// the puzzle is then drawn again.
pub fn generate(
    columns: usize,
    rows: usize,
    side: Option<usize>,
    seed: u64,
) -> Result<Generated, GenerateError> {
    // The arguments may be huge, so this arithmetic saturates.
    let count = columns.saturating_mul(rows);
    let seams = count.saturating_mul(2).saturating_add(columns).saturating_add(rows);
    let side = side.unwrap_or_else(|| smallest_side_for(seams));
    let row_bytes = side.saturating_add(1);
    let tile_bytes = side.saturating_mul(row_bytes).saturating_add("\nTile 4294967295:\n".len());
    if count == 0 || count.saturating_mul(tile_bytes) > MAX_BYTES {
        return Err(GenerateError::Size);
    }

    let rng = &mut Rng::with_seed(seed);
    if has_enough_edges(side, seams) {
        return Ok(draw(columns, rows, side, Edges::Unique, rng));
    }
    if side < REAL_SIDE || count > possible_edges(side) {
        return Err(GenerateError::TooFewEdges);
    }
    for _ in 0..MAX_DRAWS {
        let made = draw(columns, rows, side, Edges::Random, rng);
        match solve(&made.text) {
            Ok(found) if (found.part1, found.part2) == (made.part1, made.part2) => return Ok(made),
            // Another draw would take as long, and would probably fail too.
            Err(Error::Undecided { .. }) => break,
            _ => {}
        }
    }
    Err(GenerateError::TooFewEdges)
}

fn smallest_side_for(seams: usize) -> usize {
    let mut side = REAL_SIDE;
    while !has_enough_edges(side, seams) {
        side += 1;
    }
    side
}

/// Whether this many seams can all be unique, if each has `side` cells.
fn has_enough_edges(side: usize, seams: usize) -> bool {
    match side {
        ..6 => false,
        // An edge and its reverse count as one, which halves their number. After 5/8 of those are
        // used, it gets hard to hit a new one at random.
        6..=40 => seams <= possible_edges(side) / 2 / 8 * 5,
        _ => true,
    }
}

/// Returns 2 to the power of `side`, but at most 2³⁰, so that it is the same on a 32-bit target.
fn possible_edges(side: usize) -> usize {
    1 << side.min(30)
}

/// Draws one puzzle.
fn draw(columns: usize, rows: usize, side: usize, edges: Edges, rng: &mut Rng) -> Generated {
    let picture = sea(columns * (side - 2), rows * (side - 2), rng);
    let lattice = lattice(columns, rows, side, edges, rng);
    let places = Bounds2::from_min_size(Point2::ZERO, Point2::new(columns as i32, rows as i32));
    let ids = shuffled_ids(columns * rows, rng);
    let mut tiles: Vec<(Point2, u32)> = places.points().zip(ids).collect();
    shuffle(&mut tiles, |last| rng.u64(..=last));

    let mut text = String::new();
    let mut part1 = 1;
    for (place, id) in tiles {
        let orientation = Orientation2::ALL[rng.u8(..8) as usize];
        let tile = cut_tile(&lattice, &picture, place, side as i32).oriented(orientation);
        if !text.is_empty() {
            text.push('\n');
        }
        // Writing to a string cannot fail.
        let _ = writeln!(text, "Tile {id}:\n{tile}");

        let is_corner = (0..2).all(|axis| place[axis] == 0 || place[axis] == places.max()[axis]);
        if is_corner {
            part1 *= u128::from(id);
        }
    }
    Generated { text, part1, part2: plain_roughness(&picture) }
}

/// Returns more than `count` different IDs. As in real inputs, they are from 1000 to 3999, unless
/// there are too many tiles for that.
fn shuffled_ids(count: usize, rng: &mut Rng) -> Vec<u32> {
    let choices = (2 * count as u32).max(3000);
    let mut ids: Vec<u32> = (1000..1000 + choices).collect();
    shuffle(&mut ids, |last| rng.u64(..=last));
    ids
}

/// Returns the tile at `place`, with its border from the `lattice` and its inside from the
/// `picture`.
fn cut_tile(lattice: &BitGrid, picture: &BitGrid, place: Point2, side: i32) -> BitGrid {
    let in_lattice = Bounds2::from_min_size(place * (side - 1), Point2::splat(side));
    let in_picture = Bounds2::from_min_size(place * (side - 2), Point2::splat(side - 2));
    let mut tile = lattice.cropped(in_lattice);
    tile.paste(Point2::ONE, &picture.cropped(in_picture));
    tile
}

/// Draws noise with monsters in it, about as dense as a real picture.
fn sea(width: usize, height: usize, rng: &mut Rng) -> BitGrid {
    let mut picture = BitGrid::new(width, height);
    for y in 0..height as i32 {
        for x in (0..width as i32).step_by(64) {
            // The AND of two random words has a quarter of its bits set.
            picture.or_word_at(Point2::new(x, y), rng.u64(..) & rng.u64(..));
        }
    }

    // Half of all patches get a monster, anywhere in the patch.
    let monster = Monster::default();
    let patch = Point2::new(24, 6);
    let slack = patch - monster.pattern().size();
    let patches = Bounds2::from_min_size(Point2::ZERO, picture.size() / patch);
    for place in patches.points() {
        if rng.bool() {
            let offset = Point2::new(rng.i32(0..=slack.x()), rng.i32(0..=slack.y()));
            for (cell, _) in monster.pattern().cells() {
                picture.set(place * patch + offset + cell, true);
            }
        }
    }
    picture
}

/// Draws the borders of all tiles, with each seam drawn once.
fn lattice(columns: usize, rows: usize, side: usize, edges: Edges, rng: &mut Rng) -> BitGrid {
    let step = side as i32 - 1;
    let mut lattice = BitGrid::new(columns * (side - 1) + 1, rows * (side - 1) + 1);
    let corners = Bounds2::new(Point2::ZERO, Point2::new(columns as i32, rows as i32));

    // Of all possible edges, half have one end set, a quarter have both, and a quarter have
    // neither. Diagonal stripes of corners give the seams the same shares, so that no kind runs out
    // early.
    for corner in corners.points() {
        let is_set = match edges {
            Edges::Unique => corner.element_sum() % 4 < 2,
            Edges::Random => rng.bool(),
        };
        lattice.set(corner * step, is_set);
    }

    let mut taken = FxHashSet::default();
    for corner in corners.points() {
        for along in [Point2::X, Point2::Y] {
            if !corners.contains(corner + along) {
                continue;
            }
            // Draw the seam from this corner to the next, again and again until it is acceptable.
            let cell = |offset: i32| corner * step + along * offset;
            loop {
                for offset in 1..step {
                    lattice.set(cell(offset), rng.bool());
                }
                if edges == Edges::Random {
                    break;
                }
                let seam = BitGrid::from_fn(side, 1, |point| lattice[cell(point.x())]);
                let edge = seam.edge(Direction::Up);
                if edge.is_palindrome() {
                    continue;
                }
                let is_new = taken.insert(edge.class());
                if is_new {
                    break;
                }
            }
        }
    }
    lattice
}

/// Computes part 2 without the solver's tricks: it tests every cell, at every place, in every
/// orientation.
fn plain_roughness(picture: &BitGrid) -> u64 {
    let count_covered = |orientation: Orientation2| {
        let monster = Monster::default().pattern().oriented(orientation);
        let mut covered = BitGrid::new(picture.width(), picture.height());
        for corner in picture.bounds().points() {
            if monster.cells().all(|(cell, _)| picture.get(corner + cell) == Some(true)) {
                for (cell, _) in monster.cells() {
                    covered.set(corner + cell, true);
                }
            }
        }
        covered.count_ones()
    };
    let counts = threads::map(Orientation2::ALL.into(), count_covered);
    let most_covered = counts.into_iter().max().unwrap_or(0);
    (picture.count_ones() - most_covered) as u64
}

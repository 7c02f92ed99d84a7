//! Random puzzles, whose answers are known from how they were built.

use std::fmt::Write;

use fastrand::Rng;
use grid_geometry::{BitGrid, Bounds2, Direction, Orientation2, Point2};
use puzzle_kit::input::MAX_BYTES;
use puzzle_kit::shuffle;
use puzzle_kit::threads;
use rustc_hash::FxHashSet;

use crate::{Error, Monster, solve};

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
    /// The tiles are too small for so many of them to have one answer that can be found.
    #[error(
        "tiles of this size have too few different edges to be sure of one fit; make them larger"
    )]
    TooFewEdges,
}

/// A puzzle of `columns` x `rows` tiles, each `side` cells square. The same arguments give the same
/// puzzle, on any target.
///
/// Edges are unique, as in real puzzles, where tiles of that size have enough of them. Without a
/// `side`, it is 10 or as much more as that takes. Otherwise edges are left random and repeat, for
/// a side of at least 10 and up to as many tiles as there are edges of that length. Such tiles may
/// also fit in a way that gives other answers, and the puzzle is then drawn again.
pub fn generate(
    columns: usize,
    rows: usize,
    side: Option<usize>,
    seed: u64,
) -> Result<Generated, GenerateError> {
    const MOST_DRAWS: usize = 32;
    let count = columns.saturating_mul(rows);
    let seams = count.saturating_mul(2).saturating_add(columns).saturating_add(rows);
    // An edge and its reverse count as one, which leaves about 2^side / 2. Some two thirds of those can
    // be used before new ones get hard to hit.
    let has_room =
        |side: usize| side > 40 || side >= 6 && seams <= (1_usize << side.min(30)) / 16 * 5;
    let side = side.or_else(|| (10..).find(|&side| has_room(side))).unwrap_or(10);
    let tile_bytes = side.saturating_mul(side.saturating_add(1)).saturating_add(18);
    if count == 0 || count.saturating_mul(tile_bytes) > MAX_BYTES {
        return Err(GenerateError::Size);
    }
    if !has_room(side) && (side < 10 || count > 1 << side.min(30)) {
        return Err(GenerateError::TooFewEdges);
    }

    let rng = &mut Rng::with_seed(seed);
    if has_room(side) {
        return Ok(draw(columns, rows, side, true, rng));
    }
    for _ in 0..MOST_DRAWS {
        let made = draw(columns, rows, side, false, rng);
        match solve(&made.text) {
            Ok(found) if (found.part1, found.part2) == (made.part1, made.part2) => return Ok(made),
            // Another draw would take as long, and fare no better.
            Err(Error::Undecided { .. }) => break,
            _ => {}
        }
    }
    Err(GenerateError::TooFewEdges)
}

/// One puzzle, whose edges are `unique` or else random.
fn draw(columns: usize, rows: usize, side: usize, unique: bool, rng: &mut Rng) -> Generated {
    let picture = sea(columns * (side - 2), rows * (side - 2), rng);
    let lattice = lattice(columns, rows, side, unique, rng);
    let mut ids: Vec<u32> = (1000..1000 + (2 * (columns * rows) as u32).max(3000)).collect();
    shuffle(&mut ids, |last| rng.u64(..=last));
    let places = Bounds2::from_min_size(Point2::ZERO, Point2::new(columns as i32, rows as i32));
    let mut tiles: Vec<(Point2, u32)> = places.points().zip(ids).collect();
    shuffle(&mut tiles, |last| rng.u64(..=last));

    let square =
        |corner: Point2, side: usize| Bounds2::from_min_size(corner, Point2::splat(side as i32));
    let mut text = String::new();
    for &(place, id) in &tiles {
        let mut tile = lattice.cropped(square(place * (side as i32 - 1), side));
        tile.paste(Point2::ONE, &picture.cropped(square(place * (side as i32 - 2), side - 2)));
        let gap = if text.is_empty() { "" } else { "\n" };
        // Writing to a string cannot fail.
        let _ = writeln!(
            text,
            "{gap}Tile {id}:\n{}",
            tile.oriented(Orientation2::ALL[rng.u8(..8) as usize])
        );
    }
    let is_corner =
        |place: Point2| (0..2).all(|axis| place[axis] == 0 || place[axis] == places.max()[axis]);
    let part1 = tiles
        .iter()
        .filter(|&&(place, _)| is_corner(place))
        .map(|&(_, id)| u128::from(id))
        .product();
    Generated { text, part1, part2: plain_roughness(&picture) }
}

/// Noise with monsters in it, about as dense as a real picture.
fn sea(width: usize, height: usize, rng: &mut Rng) -> BitGrid {
    let mut picture = BitGrid::new(width, height);
    for y in 0..height as i32 {
        (0..width as i32)
            .step_by(64)
            .for_each(|x| picture.or_word_at(Point2::new(x, y), rng.u64(..) & rng.u64(..)));
    }
    // At most one monster in each patch, anywhere in it.
    let (monster, patch) = (Monster::default(), Point2::new(24, 6));
    let patches = Bounds2::from_min_size(Point2::ZERO, picture.size() / patch);
    for corner in patches.points().map(|point| point * patch) {
        if rng.bool() {
            let corner = corner + Point2::new(rng.i32(0..=4), rng.i32(0..=3));
            monster.pattern().cells().for_each(|(cell, _)| picture.set(corner + cell, true));
        }
    }
    picture
}

/// The borders of all tiles, each seam drawn once.
fn lattice(columns: usize, rows: usize, side: usize, unique: bool, rng: &mut Rng) -> BitGrid {
    let step = side as i32 - 1;
    let mut lattice = BitGrid::new(columns * (side - 1) + 1, rows * (side - 1) + 1);
    let corners = Bounds2::new(Point2::ZERO, Point2::new(columns as i32, rows as i32));
    // Half of all edges have one end set, and a quarter each have both or neither. Diagonal stripes of
    // corners give the seams those shares, so that no sort of edge runs out early.
    for corner in corners.points() {
        let set = if unique { corner.element_sum() % 4 < 2 } else { rng.bool() };
        lattice.set(corner * step, set);
    }
    let mut taken = FxHashSet::default();
    for (corner, along) in
        corners.points().flat_map(|corner| [(corner, Point2::X), (corner, Point2::Y)])
    {
        let cell = |offset: i32| corner * step + along * offset;
        while corners.contains(corner + along) {
            (1..step).for_each(|offset| lattice.set(cell(offset), rng.bool()));
            let edge =
                BitGrid::from_fn(side, 1, |point| lattice[cell(point.x())]).edge(Direction::Up);
            if !unique || !edge.is_palindrome() && taken.insert(edge.class()) {
                break;
            }
        }
    }
    lattice
}

/// Part 2 by looking at every cell of every place in every orientation.
fn plain_roughness(picture: &BitGrid) -> u64 {
    let covered = |orientation: Orientation2| {
        let monster = Monster::default().pattern().oriented(orientation);
        let mut covered = BitGrid::new(picture.width(), picture.height());
        for corner in picture.bounds().points() {
            if monster.cells().all(|(cell, _)| picture.get(corner + cell) == Some(true)) {
                monster.cells().for_each(|(cell, _)| covered.set(corner + cell, true));
            }
        }
        covered.count_ones()
    };
    (picture.count_ones()
        - threads::map(Orientation2::ALL.into(), covered).into_iter().max().unwrap_or(0)) as u64
}

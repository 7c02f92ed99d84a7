//! # Jurassic Jigsaw
//!
//! Square tiles, each turned or flipped at random, fit together along equal edges. Without their
//! borders they make a picture, and sea monsters hide in it. Part 1 multiplies the IDs of the corner
//! tiles. Part 2 counts the `#` cells that are no part of a monster.
//!
//! **The insight.** To fit the tiles together, each is just four numbers. Read an edge clockwise, as
//! binary with `#` for 1. Two edges that touch have the same cells, read in opposite directions:
//!
//! ```text
//!      Tile 7       Tile 9
//!     . # . . #    # . # # .      Tile 7's right edge, read downwards, is ##..# = 25.
//!     . . # . #    # . . . #      Tile 9's left edge, read upwards, is #..## = 19,
//!     # . . # .    . # . . .      which is 25 backwards.
//!     . # . . .    . . # . #
//!     . . . # #    # # . . .      Were tile 9 flipped, it would read 25 as well.
//! ```
//!
//! So a table from each number to the edges that have it, either way round, names every tile's
//! neighbours, and says how they must be turned and flipped. In a real input no edge has two
//! partners. A tile with two edges that have none is then a corner, and from there each tile names
//! the next. [`Jigsaw`](grid_geometry::Jigsaw) does that in one pass, and searches if edges repeat.
//!
//! The picture has a bit for each cell. A monster lies wherever the picture is set under all 15 of
//! its cells, so shifting the picture by each cell's offset and ANDing the results tests 64 places at
//! a time. Nobody knows which way up the picture is, so the monster is tried in all 8 orientations.
//!
//! **What is checked.** Nothing is assumed of the tiles' size, the picture's shape or how often an
//! edge occurs. If the tiles fit in several ways, all must give the same answers. If they fit in
//! none, the [`Error`] says which tile is at fault.
//!
//! ```
//! let made = day20::generate(4, 3, None, 1)?;
//! let answers = day20::solve(&made.text)?;
//! assert_eq!((answers.part1, answers.part2), (made.part1, made.part2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod diagnose;
mod generate;
mod monster;
mod parse;
mod show;
mod solver;
mod tiles;

use grid_geometry::{BitGrid, Grid, Orientation2, Point2};
use puzzle_kit::input::{InputError, Parsed};
use puzzle_kit::threads;

pub use diagnose::{Error, Misfit};
pub use generate::{GenerateError, Generated, generate};
pub use monster::Monster;
pub use puzzle_kit::{Note, Parts, Progress};
#[cfg(feature = "render")]
pub use show::render;
pub use show::{Census, Explanation, Layout, PlacedTile, Sea, TileEdges};
pub use solver::{Solution, Solver};
pub use tiles::Tiles;

/// One way in which all the tiles fit together: for each place, a tile's index and its orientation.
pub type Fit = Grid<grid_geometry::PlacedTile>;

/// A picture with this many cells is searched on two threads. A real one has 9,216.
const CELLS_FOR_TWO_THREADS: usize = 1 << 21;

/// Solves the puzzle as it is stated. [`Solver`] has the options.
pub fn solve(input: &str) -> Result<Answers, Error> {
    let Parsed { value: tiles, mut notes, .. } = parse(input)?;
    // This takes the first of `tiles.jigsaw().fits()`, and checks that no other changes an answer.
    let fit = Solver::new().fit(&tiles).map_err(|failure| failure.error)?;
    let (part1, part2) = (part1(&tiles, &fit), part2(&tiles, &fit, &Monster::default()));
    notes.extend(solver::note_if_no_monster(&tiles, part2));
    Ok(Answers { part1, part2, notes })
}

/// Reads each tile as its ID, its four edges as numbers, and its inside: the cells within its border.
/// The tiles come with notes on any title that was skipped.
pub fn parse(input: &str) -> Result<Parsed<Tiles>, InputError> {
    parse::read(input)
}

/// The product of the IDs of the corner tiles.
pub fn part1(tiles: &Tiles, fit: &Fit) -> u128 {
    corners(fit).map(|corner| u128::from(tiles.ids[fit[corner].tile])).product()
}

/// The `#` cells that no monster covers, in the orientation in which monsters cover the most.
pub fn part2(tiles: &Tiles, fit: &Fit, monster: &Monster) -> u64 {
    let picture = picture(tiles, fit);
    // Turning the monster is less work than turning the picture. Monsters may overlap, so it is the
    // covered cells that are counted, in each orientation.
    let most_covered = |orientations: &[Orientation2]| {
        let monsters = picture.find(monster.pattern(), orientations.iter().copied());
        monsters.covered_counts().map(|(_, cells)| cells).max().unwrap_or(0)
    };
    let covered = if picture.width() * picture.height() < CELLS_FOR_TWO_THREADS {
        most_covered(&Orientation2::ALL)
    } else {
        let halves = threads::map(Orientation2::ALL.chunks(4).collect(), most_covered);
        halves[0].max(halves[1])
    };
    (picture.count_ones() - covered) as u64
}

/// The insides of the tiles, each turned and laid in its place, like the stones of a mosaic.
fn picture(tiles: &Tiles, fit: &Fit) -> BitGrid {
    let mut in_reading_order = fit.as_slice().iter().map(|it| (it.tile, it.orientation));
    let next = move |_| in_reading_order.next().expect("a tile for each place");
    tiles.insides.mosaic(fit.width(), fit.height(), next)
}

/// The places of the corners, each once: a single row has only two.
fn corners(fit: &Fit) -> impl Iterator<Item = Point2> {
    let ends = |last: i32| [0, last].into_iter().take(if last > 0 { 2 } else { 1 });
    let [right, bottom] = fit.bounds().max().0;
    ends(bottom).flat_map(move |y| ends(right).map(move |x| Point2::new(x, y)))
}

/// The answers to both parts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answers {
    /// The product of the corner tiles' IDs.
    pub part1: u128,
    /// The `#` cells that no monster covers.
    pub part2: u64,
    /// Remarks, such as that no monster was found.
    pub notes: Vec<Note>,
}

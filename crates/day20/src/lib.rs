//! # Jurassic Jigsaw
//!
//! Square tiles, each turned or flipped at random, fit together along equal edges. Without their
//! borders they make a picture, and sea monsters hide in it. Part 1 multiplies the IDs of the
//! corner tiles. Part 2 counts the `#` cells that are not part of a monster.
//!
//! **The insight.** To fit the tiles together, each is just four numbers. Read an edge clockwise,
//! as binary with `#` for 1. Two edges that touch have the same cells, read in opposite directions:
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
//! So we keep a table from each number, forwards or backwards, to the edges that have it. The table
//! gives every tile's neighbours, and says how they must be turned and flipped. In a real input no
//! edge has two partners. A tile with two edges that have none is then a corner, and from there
//! each tile leads to the next. [`Jigsaw`](grid_geometry::Jigsaw) does that in one pass. If edges
//! repeat, it searches for every way in which the tiles fit, and its documentation explains how.
//!
//! The picture has a bit for each cell. It is put together from blocks of 8 x 8 cells, each of
//! which is turned within one 64-bit word. A monster lies wherever the picture is set under all 15
//! of its cells, so shifting the picture by each cell's offset and ANDing the results tests 64
//! places at a time. Nobody knows which way up the picture is, so the monster is tried in all 8
//! orientations.
//!
//! The text is read with vector instructions, as the header of `parse/vector.rs` explains.
//!
//! **What is checked.** Nothing is assumed about the tiles' size, the picture's shape or how often
//! an edge occurs. If the tiles fit in several ways, all must give the same answers. If they fit in
//! none, the [`Error`] says which tile is at fault.
//!
//! ```
//! let made = day20::generate(4, 3, None, 1)?;
//! let answers = day20::solve(&made.text)?;
//! assert_eq!((answers.part1, answers.part2), (made.part1, made.part2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod diagnose;
mod generate;
mod monster;
mod options;
mod parse;
mod show;
mod tiles;

use diagnose::{Failure, Question};
use grid_geometry::{BitGrid, Grid, Point2};
use puzzle_kit::input::{InputError, Parsed};

pub use answers::{Answers, Solution};
pub use diagnose::{Error, Misfit};
pub use generate::{GenerateError, Generated, generate};
pub use monster::Monster;
pub use options::Solver;
pub use puzzle_kit::{Note, Parts, Progress};
#[cfg(feature = "render")]
pub use show::render;
pub use show::{Census, Explanation, Layout, PlacedTile, Sea, TileEdges};
pub use tiles::Tiles;

/// One way in which all the tiles fit together: for each place, a tile's index and its orientation.
pub type Fit = Grid<grid_geometry::PlacedTile>;

/// Solves the puzzle as it is stated. [`Solver`] has the options.
pub fn solve(input: &str) -> Result<Answers, Error> {
    Solver::new().solve(input).map(Answers::of)
}

impl Solver<'_> {
    /// Fits the tiles together and measures the picture. This is what the binary runs.
    pub fn solve(&self, input: &str) -> Result<Solution, Error> {
        let Parsed { value: tiles, mut notes, .. } = parse(input)?;
        let fit = self.fit(&tiles).map_err(|failure| failure.error)?;
        let part1 = self.parts.first().then(|| part1(&tiles, &fit));
        let part2 = self.parts.second().then(|| part2(&tiles, &fit, &self.monster));
        if part2.is_some_and(|roughness| roughness == tiles.insides.count_ones() as u64) {
            let note = Note::new("no monster was found, so part 2 counts every `#` of the picture");
            notes.push(note);
        }
        Ok(Solution { part1, part2, notes })
    }

    /// Lays the tiles so that all edges that touch are equal.
    fn fit(&self, tiles: &Tiles) -> Result<Fit, Box<Failure>> {
        let question = Question::new(tiles, &self.monster, self.parts);
        let listener = self.progress.listener("trying the tiles in other ways");

        // The jigsaw gets each tile as its four edge numbers, and lists the ways in which they fit.
        let jigsaw = tiles.jigsaw();
        let mut fits =
            jigsaw.fits_that_differ(|tile| question.appearance(tile)).on_progress(&listener);
        if let Some(steps) = self.search_limit {
            fits = fits.work_limit(steps);
        }
        let may_stop_early = self.search_limit.is_none();
        let fit = diagnose::first_fit(tiles, &mut fits, may_stop_early)?;

        // A real input has no other fit. If there are others, they must give the same answers.
        match question.check_agreement(&fit, fits) {
            Ok(()) => Ok(fit),
            Err(error) => Err(Failure::with_fit(error, fit)),
        }
    }
}

/// Reads each tile as its ID, its four edges as numbers, and its inside: the cells within its
/// border. The tiles come with notes on any title that was skipped.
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
    let covered = monster.most_cells_covered(&picture);
    (picture.count_ones() - covered) as u64
}

/// The insides of the tiles, each turned and laid in its place, like the stones of a mosaic.
fn picture(tiles: &Tiles, fit: &Fit) -> BitGrid {
    let mut in_reading_order =
        fit.as_slice().iter().map(|placed| (placed.tile, placed.orientation));
    let next = move |_| in_reading_order.next().expect("a tile for each place");
    tiles.insides.mosaic(fit.width(), fit.height(), next)
}

/// The places of the corners, each once: a single row has only two.
fn corners(fit: &Fit) -> impl Iterator<Item = Point2> {
    let ends = |last: i32| [0, last].into_iter().take(if last > 0 { 2 } else { 1 });
    let [right, bottom] = fit.bounds().max().0;
    ends(bottom).flat_map(move |y| ends(right).map(move |x| Point2::new(x, y)))
}

//! # Jurassic Jigsaw
//!
//! Square tiles, each turned or flipped at random, fit together along equal edges. Their insides
//! make a picture, and sea monsters hide in it.
//!
//! **The insight.** To fit the tiles, a tile is just four numbers, and an index of those names each
//! edge's partner and how it must be turned. That is [`grid_geometry::Jigsaw`], which tells its
//! method. Monsters are found by shifting whole rows of the picture and ANDing them.
//!
//! **The way through the code.** [`parse()`] reads the [`Tiles`]. [`Solver::solve`] asks the jigsaw
//! for their fits, multiplies the corners' IDs, lays the picture and looks for the [`Monster`].
//!
//! **What is checked.** Every cell of every tile is read, and all touching edges are compared. Nothing is
//! assumed of the tiles' size, the picture's shape or how often an edge occurs. An answer is only
//! given if all fits of the squarest rectangle that has any agree on it. Monsters may
//! overlap, and all 8 orientations are searched.
//!
//! ```
//! let made = day20::generate(4, 3, None, 1)?;
//! let answers = day20::solve(&made.text)?;
//! assert_eq!((answers.part1, answers.part2), (made.part1, made.part2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod explain;
mod generate;
mod monster;
mod parse;
#[cfg(feature = "render")]
pub mod render;
mod solver;
mod tiles;

pub use error::{Error, Misfit};
pub use explain::{Census, Explanation, Layout, PlacedTile, Sea, TileEdges};
pub use generate::{GenerateError, Generated, generate};
pub use monster::Monster;
pub use parse::parse;
pub use puzzle_kit::{Note, Parts, Progress};
pub use solver::{Solution, Solver};
pub use tiles::Tiles;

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

/// Solves the puzzle as it is stated. [`Solver`] has the options.
pub fn solve(input: &str) -> Result<Answers, Error> {
    Solver::new().solve(input).map(|Solution { part1, part2, notes }| {
        let (part1, part2) = part1.zip(part2).expect("both parts were asked for");
        Answers { part1, part2, notes }
    })
}

//! # Conway Cubes
//!
//! The Game of Life in 3 and 4 dimensions, grown from one flat slice.
//!
//! **The insight.** The seed is flat, so the world can never tell the extra axes apart, nor their
//! two directions. Only the slices with `z >= w >= 0` are kept, and each is counted as often as it
//! occurs: 28 slices instead of 169. Within a slice, neighbours are counted for 512 cells at once,
//! with each bit of the counts in a word of its own.
//!
//! In many dimensions even that wedge has too many slices, but few of them differ. The world is
//! then kept as an automaton that reads a slice's coordinates and gives its cells, and its size
//! does not depend on the dimension at all. [`Solver`] picks the cheaper of the two methods.
//!
//! **What is checked.** The seed is a rectangle of `#` and `.`, of any size. Boards are sized from
//! what is alive, so nothing can fall off an edge. Counts are exact at any size, and a run that
//! would pass its memory budget stops with an error.
//!
//! ```
//! let answers = day17::solve(".#.\n..#\n###\n")?;
//! assert_eq!((answers.part1, answers.part2), (112, 848));
//!
//! let ten = day17::Solver::new().count(".#.\n..#\n###\n", 10)?;
//! assert_eq!(ten.active.to_string(), "20251648");
//! # Ok::<(), day17::Error>(())
//! ```

mod automaton;
mod count;
mod counter;
mod dense;
mod engine;
mod error;
mod explain;
mod generate;
#[cfg(test)]
mod oracle;
mod parse;
#[cfg(feature = "render")]
pub mod render;
mod rule;
mod solver;
mod stack;

pub use count::Count;
pub use error::Error;
pub use explain::{Cycle, Explanation, History, Slice};
pub use generate::{GenerateError, Generated, generate};
pub use parse::parse;
pub use puzzle_kit::{Note, Parts, Progress};
pub use rule::{Rule, RuleError};
pub use solver::{Population, Solution, Solver};

/// The answers to both parts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answers {
    /// The active cells after 6 cycles in 3 dimensions.
    pub part1: u64,
    /// The same in 4 dimensions.
    pub part2: u64,
    /// Remarks on the input, such as a title that was skipped.
    pub notes: Vec<Note>,
}

/// Solves the puzzle as it is stated. [`Solver`] has the options.
pub fn solve(input: &str) -> Result<Answers, Error> {
    let Solution { part1, part2, notes } = Solver::new().solve(input)?;
    let (part1, part2) = part1.zip(part2).expect("both parts were asked for");
    Ok(Answers { part1, part2, notes })
}

//! # Conway Cubes
//!
//! The Game of Life in 3 and 4 dimensions, grown from one flat slice. [`Rule::LIFE`] and
//! [`Rule::is_active_next`], in `rule/mod.rs`, say what becomes of a cell in a cycle.
//!
//! **The insight.** The seed is flat, so the world can never tell the extra axes apart, nor their
//! two directions. Only the slices with `z >= w >= 0` are kept, and each is counted as often as it
//! occurs: 28 slices instead of 169. Within a slice, neighbours are counted for 512 cells at once,
//! with each bit of the counts in a word of its own.
//!
//! In many dimensions even that wedge has too many slices. But a slice depends only on how many of
//! its coordinates are 0, how many are ±1, and so on. So each (x, y) cell gets a decision diagram
//! that asks those questions. Its size does not depend on the dimension at all, and its count is a
//! [`Formula`]. `dense/` and `diagrams/` are the two engines, and `run/` picks the cheaper.
//!
//! **What is checked.** The [`Seed`] is a rectangle of `#` and `.`, of any size, or a Life file.
//! Boards are sized from what is alive, so nothing can fall off an edge. Counts are exact at any
//! size, and a run that would pass its memory budget stops with an error.
//!
//! ```
//! let answers = day17::solve(".#.\n..#\n###\n")?;
//! assert_eq!((answers.part1, answers.part2), (112, 848));
//!
//! let ten = day17::Solver::new().count(".#.\n..#\n###\n", 10)?;
//! assert_eq!(ten.active.to_string(), "20251648");
//! # Ok::<(), day17::Error>(())
//! ```

mod count;
mod dense;
mod diagrams;
mod error;
mod explain;
mod formula;
mod generate;
mod job;
mod life;
#[cfg(test)]
mod oracle;
mod parse;
#[cfg(feature = "render")]
pub mod render;
mod rule;
mod run;
mod seed;
mod solver;

pub use count::Count;
pub use error::Error;
pub use explain::{Cycle, Explanation, History, Slice};
pub use formula::{Formula, Term};
pub use generate::{GenerateError, Generated, generate};
pub use parse::parse;
pub use puzzle_kit::{Note, Parts, Progress};
pub use rule::{Rule, RuleError};
pub use seed::Seed;
pub use solver::{Population, Populations, Solution, Solver};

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

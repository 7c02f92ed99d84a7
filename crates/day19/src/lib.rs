//! # Beacon Scanner
//!
//! Each scanner lists beacons in its own frame. Two scanners that share 12 beacons fix each other's
//! position and rotation, and all of them together make one map.
//!
//! **The insight.** No rotation or shift changes the sizes of the three differences between two
//! beacons. So one index of beacon pairs finds every overlap, and its rotation, without comparing
//! scanners two by two. That is [`grid_geometry::Aligner`], which tells its method.
//!
//! **What is checked.** The index only proposes: each overlap is proved by counting the beacons that
//! coincide. A pair that fits in two ways places nothing. Every scanner must be placed, and every
//! overlap, used or not, must agree with the finished map. If a scanner does not list a beacon that
//! the map puts in its range, a note names the line that is likeliest to be damaged.
//!
//! ```
//! let made = day19::generate(5, 1)?;
//! let answers = day19::solve(&made.text)?;
//! assert_eq!((answers.part1, answers.part2), (made.part1, made.part2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod damage;
mod error;
mod explain;
mod generate;
mod parse;
#[cfg(feature = "render")]
pub mod render;
mod solver;

pub use error::{Ambiguity, Error, Unplaced};
pub use explain::{Explanation, Farthest, PlacedScanner, SharedBeacons};
pub use generate::{GenerateError, Generated, generate};
pub use parse::{Scanners, parse};
pub use puzzle_kit::{Note, Parts, Progress};
pub use solver::{Solution, Solver};

/// The answers to both parts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answers {
    /// The number of distinct beacons.
    pub part1: u64,
    /// The largest Manhattan distance between two scanners.
    pub part2: u64,
    /// Remarks on the input, such as a title that was skipped.
    pub notes: Vec<Note>,
}

/// Solves the puzzle as it is stated. [`Solver`] has the options.
pub fn solve(input: &str) -> Result<Answers, Error> {
    let solution = Solver::new().solve(input)?;
    let (part1, part2) = solution.part1.zip(solution.part2).expect("both parts were asked for");
    Ok(Answers { part1, part2, notes: solution.notes })
}

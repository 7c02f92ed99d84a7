//! The results of a run.

use puzzle_kit::Note;

use crate::count::Count;

/// The answers to both parts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answers {
    /// The active cells after 6 cycles in 3 dimensions.
    pub part1: u64,
    /// The active cells after 6 cycles in 4 dimensions.
    pub part2: u64,
    /// Remarks on the input, such as a title that was skipped.
    pub notes: Vec<Note>,
}

/// The parts that were asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The active cells in 3 dimensions.
    pub part1: Option<u64>,
    /// The active cells in 4 dimensions.
    pub part2: Option<u64>,
    /// Remarks on the input.
    pub notes: Vec<Note>,
}

/// How many cells are active: a [`Count`] for one number of dimensions, or a
/// [`Formula`](crate::Formula) for all.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Population<T = Count> {
    /// The active cells after the last cycle.
    pub active: T,
    /// Remarks on the input.
    pub notes: Vec<Note>,
}

//! The results that the solver returns.

use puzzle_kit::Note;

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

/// The answers to the parts that were asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The product of the corner tiles' IDs.
    pub part1: Option<u128>,
    /// The `#` cells that no monster covers.
    pub part2: Option<u64>,
    /// Remarks, such as that no monster was found.
    pub notes: Vec<Note>,
}

impl Answers {
    /// Unwraps a `solution` that has both parts.
    pub(crate) fn of(solution: Solution) -> Self {
        let Solution { part1: Some(part1), part2: Some(part2), notes } = solution else {
            unreachable!("both parts were asked for")
        };
        Self { part1, part2, notes }
    }
}

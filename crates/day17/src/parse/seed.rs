//! The parsed input.

use grid_geometry::BitGrid;
use puzzle_kit::Note;

use crate::rule::Rule;

/// The flat slice that the world grows from, and the rule to run it under.
///
/// ```
/// let seed = day17::parse("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!", &Default::default())?;
/// assert_eq!(seed.cells().to_string(), ".#.\n..#\n###");
/// assert_eq!(seed.rule.to_string(), "B36/S23");
/// # Ok::<(), day17::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seed {
    /// No side is longer than 2²⁸, so no cycle can take a coordinate past 32 bits.
    pub(crate) cells: BitGrid,
    /// The rule from the options. If they have none, it is the file's own rule, or [`Rule::LIFE`].
    pub rule: Rule,
    /// Remarks on the file.
    pub notes: Vec<Note>,
}

impl Seed {
    /// The active cells.
    pub fn cells(&self) -> &BitGrid {
        &self.cells
    }
}

/// The memory that a [`BitGrid`] takes. Each of its rows is a whole number of 64-bit words.
pub(crate) fn grid_bytes(width: usize, height: usize) -> u64 {
    8 * width.div_ceil(64) as u64 * height as u64
}

//! The count after each cycle, and the slices behind it.

mod json;
pub(crate) mod record;
pub(crate) mod text;

use grid_geometry::{BitGrid, Bounds2};

use crate::count::Count;
use crate::error::Error;
use crate::rule::Rule;

/// Every cycle of every run that an answer comes from. `Display` prints it for a person, and
/// `Serialize` gives what `--explain --json` prints.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The rule.
    pub rule: Rule,
    /// One run for each part, or the one for the dimensions that were asked for.
    pub runs: Vec<History>,
}

/// One run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct History {
    /// The number of dimensions.
    pub dims: u64,
    /// The seed as cycle 0, and then each cycle that was reached.
    pub cycles: Vec<Cycle>,
    /// Why the run stopped early, if it did.
    pub stopped: Option<Error>,
}

/// The world after one cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cycle {
    /// The active cells.
    pub active: Count,
    /// The x and y that the slices cover, with the seed's top left cell at (0, 0). It is empty if
    /// nothing is active, or if the slices are left out.
    pub bounds: Bounds2,
    /// The slices that have an active cell. Mirror images share one entry. This is `None` beyond
    /// 4 dimensions, and once the world is too large to show.
    pub slices: Option<Vec<Slice>>,
}

/// A flat slice of the world, and its mirror images.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slice {
    /// The extra coordinates, `[]`, `[z]` or `[z, w]`, of every place that has these cells.
    pub places: Vec<Vec<i32>>,
    /// The cells within the cycle's bounds.
    pub cells: BitGrid,
}

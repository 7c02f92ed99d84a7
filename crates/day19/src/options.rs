//! The options: another overlap, one part alone, a limit on the search, and progress.

use puzzle_kit::{Parts, Progress};

use crate::{MIN_OVERLAP, diagnose};

/// Solves a report with settings that may differ from the puzzle's.
///
/// ```
/// let report = "--- scanner 0 ---\n0,0,0\n1,2,3\n7,0,5\n\
///               --- scanner 1 ---\n0,0,9\n1,2,12\n7,0,14\n8,8,8\n";
/// let solution = day19::Solver::new().min_overlap(3).solve(report)?;
/// assert_eq!((solution.part1, solution.part2), (Some(4), Some(9)));
/// # Ok::<(), day19::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solver<'a> {
    pub(crate) min_overlap: usize,
    pub(crate) as_is: bool,
    pub(crate) parts: Parts,
    pub(crate) search_limit: Option<u64>,
    pub(crate) progress: Progress<'a>,
}

impl<'a> Solver<'a> {
    /// The fewest shared beacons that can determine a rotation.
    pub const LEAST_OVERLAP: usize = diagnose::LEAST_OVERLAP;

    /// The puzzle's settings: both parts, and overlaps of 12 beacons.
    pub fn new() -> Self {
        Self {
            min_overlap: MIN_OVERLAP,
            as_is: false,
            parts: Parts::Both,
            search_limit: None,
            progress: Progress::default(),
        }
    }

    /// Places two scanners against each other when at least this many beacons coincide.
    #[must_use]
    pub fn min_overlap(self, min_overlap: usize) -> Self {
        Self { min_overlap, ..self }
    }

    /// Solves the file as it is, even if it would otherwise be refused with
    /// [`Error::Damaged`](crate::Error::Damaged).
    #[must_use]
    pub fn as_is(self, as_is: bool) -> Self {
        Self { as_is, ..self }
    }

    /// Computes only these parts.
    #[must_use]
    pub fn parts(self, parts: Parts) -> Self {
        Self { parts, ..self }
    }

    /// Gives up after this many [steps](grid_geometry::Aligner::work_limit), instead of the
    /// default.
    #[must_use]
    pub fn search_limit(self, steps: u64) -> Self {
        Self { search_limit: Some(steps), ..self }
    }

    /// Reports to `progress` as it goes.
    #[must_use]
    pub fn progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self::new()
    }
}

//! The options: another monster, one part alone, a limit on the search, and progress.

use puzzle_kit::{Parts, Progress};

use crate::Monster;

/// Solves a puzzle with settings that may differ from the puzzle's.
///
/// ```
/// use day20::{Parts, Solver};
///
/// let tile = "Tile 7:\n.....\n.##..\n.#.#.\n.....\n.....";
/// let solution = Solver::new().monster("##".parse()?).parts(Parts::Two).solve(tile)?;
/// assert_eq!((solution.part1, solution.part2), (None, Some(2)));
/// # Ok::<(), day20::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver<'a> {
    pub(crate) monster: Monster,
    pub(crate) parts: Parts,
    pub(crate) search_limit: Option<u64>,
    pub(crate) progress: Progress<'a>,
}

impl<'a> Solver<'a> {
    /// The puzzle's settings: both parts, and the sea monster.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks for this pattern instead of the sea monster.
    #[must_use]
    pub fn monster(self, monster: Monster) -> Self {
        Self { monster, ..self }
    }

    /// Computes only these parts. Two fits may then disagree about the other part without an error.
    #[must_use]
    pub fn parts(self, parts: Parts) -> Self {
        Self { parts, ..self }
    }

    /// Gives up after this many [steps](grid_geometry::Fits::work_limit), and no sooner.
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

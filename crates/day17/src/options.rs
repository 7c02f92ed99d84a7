//! What a run may do otherwise than the puzzle says.

use puzzle_kit::Progress;

use crate::error::Error;
use crate::rule::Rule;

/// The settings of [`parse`](crate::parse()), [`part1`](crate::part1) and [`part2`](crate::part2).
/// The default is the puzzle's.
///
/// ```
/// let mut options = day17::Options::default();
/// options.cycles = 1;
/// assert_eq!(day17::part1(&day17::parse("###", &options)?, &options)?, 9);
/// # Ok::<(), day17::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options<'a> {
    /// How many cycles to run.
    pub cycles: u64,
    /// The rule that `parse` gives the seed, whichever the file names.
    pub rule: Option<Rule>,
    /// A run stops with an error before it takes more bytes than this.
    pub memory_budget: u64,
    /// Where a long run reports how far it is.
    pub progress: Progress<'a>,
}

pub(crate) const DEFAULT_MEMORY: u64 = 2 << 30;

impl Default for Options<'_> {
    fn default() -> Self {
        Self { cycles: 6, rule: None, memory_budget: DEFAULT_MEMORY, progress: Progress::default() }
    }
}

impl Options<'_> {
    /// Whether a seed of so many `bytes` may be laid out.
    pub(crate) fn check_seed_fits(&self, bytes: u64, input: &str) -> Result<(), Error> {
        // The text stays in memory beside the cells. A small one is not held against a small budget.
        let room = self.memory_budget.saturating_sub(input.len() as u64).max(1 << 20);
        if bytes <= room {
            Ok(())
        } else {
            Err(Error::SeedOutOfMemory { budget: self.memory_budget })
        }
    }
}

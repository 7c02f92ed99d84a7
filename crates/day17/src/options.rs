//! What a run may do otherwise than the puzzle says.

use puzzle_kit::{Parts, Progress};

use crate::error::{Error, MAX_CYCLES, MAX_DIMS};
use crate::rule::Rule;

/// Runs a seed for any number of cycles, under any rule, in any dimension. Its input is whatever
/// [`parse`](crate::parse()) reads.
///
/// ```
/// use day17::Solver;
///
/// // In the plane, the glider only glides.
/// let glider = Solver::new().cycles(1000).count(".#.\n..#\n###", 2)?;
/// assert_eq!(glider.active.to_u64(), Some(5));
/// # Ok::<(), day17::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solver<'a> {
    /// How many cycles to run.
    pub cycles: u64,
    /// The rule that `parse` gives the seed, whichever the file names.
    pub rule: Option<Rule>,
    /// A run stops with an error before it takes more bytes than this.
    pub memory_budget: u64,
    /// Where a long run reports how far it is.
    pub progress: Progress<'a>,
    pub(crate) parts: Parts,
}

/// A [`Solver`] as the single steps take it: [`parse`](crate::parse()), [`part1`](crate::part1) and
/// [`part2`](crate::part2) only read its settings.
///
/// ```
/// let options = day17::Options::default().cycles(1);
/// assert_eq!(day17::part1(&day17::parse("###", &options)?, &options)?, 9);
/// # Ok::<(), day17::Error>(())
/// ```
pub type Options<'a> = Solver<'a>;

impl Default for Solver<'_> {
    fn default() -> Self {
        Self {
            cycles: 6,
            rule: None,
            memory_budget: Self::DEFAULT_MEMORY,
            progress: Progress::default(),
            parts: Parts::Both,
        }
    }
}

impl<'a> Solver<'a> {
    /// The most dimensions.
    pub const MAX_DIMS: u64 = MAX_DIMS;
    /// The most cycles.
    pub const MAX_CYCLES: u64 = MAX_CYCLES;
    /// The memory budget unless another is set: 2 GiB.
    pub const DEFAULT_MEMORY: u64 = 2 << 30;

    /// The puzzle's settings: both parts, 6 cycles, and B3/S23 unless the file names another rule.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs this many cycles.
    #[must_use]
    pub fn cycles(mut self, cycles: u64) -> Self {
        self.cycles = cycles;
        self
    }

    /// Runs under this rule, whichever the file names.
    #[must_use]
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rule = Some(rule);
        self
    }

    /// Computes only these parts.
    #[must_use]
    pub fn parts(self, parts: Parts) -> Self {
        Self { parts, ..self }
    }

    /// Stops with [`Error::OutOfMemory`] before the world takes more bytes than this.
    #[must_use]
    pub fn memory_budget(mut self, bytes: u64) -> Self {
        self.memory_budget = bytes;
        self
    }

    /// Reports to `progress` as it goes.
    #[must_use]
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.progress = progress;
        self
    }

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

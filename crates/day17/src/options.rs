//! The settings of a run.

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
    /// The rule that `parse` gives the seed. It overrides a rule in the file.
    pub rule: Option<Rule>,
    /// A run stops with an error before it takes more bytes than this.
    pub memory_budget: u64,
    /// Where a long run reports its progress.
    pub progress: Progress<'a>,
    pub(crate) parts: Parts,
}

/// Another name for [`Solver`], used by [`parse`](crate::parse()), [`part1`](crate::part1) and
/// [`part2`](crate::part2), which only read its settings.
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
    /// The largest number of dimensions.
    pub const MAX_DIMS: u64 = MAX_DIMS;
    /// The largest number of cycles.
    pub const MAX_CYCLES: u64 = MAX_CYCLES;
    /// The default memory budget: 2 GiB.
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

    /// Runs under this rule, even if the file names another.
    #[must_use]
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rule = Some(rule);
        self
    }

    /// Computes only these parts.
    #[must_use]
    pub fn parts(mut self, parts: Parts) -> Self {
        self.parts = parts;
        self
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

    /// Checks that the budget allows a seed of this many `bytes`, parsed from `input`.
    pub(crate) fn check_seed_fits(&self, bytes: u64, input: &str) -> Result<(), Error> {
        // A seed up to this size is accepted however small the budget is.
        const ALWAYS_ALLOWED: u64 = 1 << 20;

        // The text stays in memory beside the cells.
        let available = self.memory_budget.saturating_sub(input.len() as u64);
        if bytes <= available.max(ALWAYS_ALLOWED) {
            Ok(())
        } else {
            Err(Error::SeedOutOfMemory { budget: self.memory_budget })
        }
    }
}

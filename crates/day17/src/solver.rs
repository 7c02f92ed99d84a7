//! The ways to ask for a count.

use puzzle_kit::{Note, Parts, Progress};

use crate::count::Count;
use crate::engines::job::Job;
use crate::engines::world::World;
use crate::error::{Error, MAX_CYCLES, MAX_DIMS};
use crate::formula::Formula;
use crate::options::{DEFAULT_MEMORY, Options};
use crate::rule::Rule;
use crate::{parse, part1, part2};

/// Runs a seed for any number of cycles, under any rule, in any dimension. Its input is whatever
/// [`parse`](parse()) reads.
///
/// ```
/// use day17::Solver;
///
/// // In the plane, the glider only glides.
/// let glider = Solver::new().cycles(1000).count(".#.\n..#\n###", 2)?;
/// assert_eq!(glider.active.to_u64(), Some(5));
/// # Ok::<(), day17::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver<'a> {
    pub(crate) options: Options<'a>,
    pub(crate) parts: Parts,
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

/// How many cells are active: a [`Count`] for one number of dimensions, or a [`Formula`] for all.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Population<T = Count> {
    /// The active cells after the last cycle.
    pub active: T,
    /// Remarks on the input.
    pub notes: Vec<Note>,
}

impl<'a> Solver<'a> {
    /// The most dimensions.
    pub const MAX_DIMS: u64 = MAX_DIMS;
    /// The most cycles.
    pub const MAX_CYCLES: u64 = MAX_CYCLES;
    /// The memory budget unless another is set: 2 GiB.
    pub const DEFAULT_MEMORY: u64 = DEFAULT_MEMORY;

    /// The puzzle's settings: both parts, 6 cycles, and B3/S23 unless the file names another rule.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs this many cycles.
    #[must_use]
    pub fn cycles(mut self, cycles: u64) -> Self {
        self.options.cycles = cycles;
        self
    }

    /// Runs under this rule, whichever the file names.
    #[must_use]
    pub fn rule(mut self, rule: Rule) -> Self {
        self.options.rule = Some(rule);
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
        self.options.memory_budget = bytes;
        self
    }

    /// Reports to `progress` as it goes.
    #[must_use]
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.options.progress = progress;
        self
    }

    /// The counts in 3 and 4 dimensions.
    pub fn solve(&self, input: &str) -> Result<Solution, Error> {
        let seed = parse(input, &self.options)?;
        Ok(Solution {
            part1: self.parts.first().then(|| part1(&seed, &self.options)).transpose()?,
            part2: self.parts.second().then(|| part2(&seed, &self.options)).transpose()?,
            notes: seed.notes,
        })
    }

    /// The count in `dims` dimensions, from 2.
    pub fn count(&self, input: &str, dims: u64) -> Result<Population, Error> {
        let seed = parse(input, &self.options)?;
        let active = World::finished(Job::new(&seed, Some(dims), &self.options)?)?.active()?;
        Ok(Population { active, notes: seed.notes })
    }

    /// The count in every number of dimensions, as one formula.
    pub fn formula(&self, input: &str) -> Result<Population<Formula>, Error> {
        let seed = parse(input, &self.options)?;
        let active = World::finished(Job::new(&seed, None, &self.options)?)?.formula()?;
        Ok(Population { active, notes: seed.notes })
    }
}

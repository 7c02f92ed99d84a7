//! The options, and the ways to ask for a count.

use grid_geometry::BitGrid;
use puzzle_kit::{Note, Parts, Progress};

use crate::counter::Law;
use crate::engine::Job;
use crate::{Count, Error, Rule, parse};

/// Runs a seed for any number of cycles, under any rule, in any dimension.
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
pub struct Solver<'a> {
    pub(crate) cycles: u64,
    pub(crate) rule: Rule,
    pub(crate) parts: Parts,
    budget: u64,
    progress: Progress<'a>,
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

/// The count in one number of dimensions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Population {
    /// The active cells after the last cycle.
    pub active: Count,
    /// Remarks on the input.
    pub notes: Vec<Note>,
}

impl<'a> Solver<'a> {
    /// The most dimensions.
    pub const MAX_DIMS: u64 = 1_000_000;
    /// The most cycles.
    pub const MAX_CYCLES: u64 = 10_000_000;
    /// The memory budget unless another is set: 2 GiB.
    pub const DEFAULT_MEMORY: u64 = 2 << 30;

    /// The puzzle's settings: both parts, 6 cycles, B3/S23.
    pub fn new() -> Self {
        Self {
            cycles: 6,
            rule: Rule::LIFE,
            parts: Parts::Both,
            budget: Self::DEFAULT_MEMORY,
            progress: Progress::default(),
        }
    }

    /// Runs this many cycles.
    #[must_use]
    pub fn cycles(self, cycles: u64) -> Self {
        Self { cycles, ..self }
    }

    /// Runs under this rule.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Computes only these parts.
    #[must_use]
    pub fn parts(self, parts: Parts) -> Self {
        Self { parts, ..self }
    }

    /// Stops with [`Error::OutOfMemory`] before the world takes more bytes than this.
    #[must_use]
    pub fn memory_budget(self, bytes: u64) -> Self {
        Self { budget: bytes, ..self }
    }

    /// Reports to `progress` as it goes.
    #[must_use]
    pub fn progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }

    /// The counts in 3 and 4 dimensions.
    pub fn solve(&self, input: &str) -> Result<Solution, Error> {
        let seed = parse(input)?;
        let part = |wanted: bool, dims: u64| {
            // A slice stands for at most 8, and every slice is in memory.
            let narrow =
                |count: Count| count.to_u64().expect("a count in 4 dimensions fits in 64 bits");
            wanted.then(|| self.count_grid(&seed.value, dims).map(narrow)).transpose()
        };
        Ok(Solution {
            part1: part(self.parts.first(), 3)?,
            part2: part(self.parts.second(), 4)?,
            notes: seed.notes,
        })
    }

    /// The count in `dims` dimensions, from 2.
    pub fn count(&self, input: &str, dims: u64) -> Result<Population, Error> {
        let seed = parse(input)?;
        Ok(Population { active: self.count_grid(&seed.value, dims)?, notes: seed.notes })
    }

    /// The count in `dims` dimensions, for a seed that is a grid already.
    pub fn count_grid(&self, seed: &BitGrid, dims: u64) -> Result<Count, Error> {
        self.job(seed, dims)?.count()
    }

    pub(crate) fn job<'j>(&'j self, seed: &'j BitGrid, dims: u64) -> Result<Job<'j>, Error> {
        if !(2..=Self::MAX_DIMS).contains(&dims) {
            return Err(Error::Dims(dims));
        }
        if self.cycles > Self::MAX_CYCLES {
            return Err(Error::Cycles(self.cycles));
        }
        let Self { cycles, budget, progress, .. } = *self;
        Ok(Job {
            seed,
            extra_axes: dims as usize - 2,
            cycles: cycles as usize,
            law: Law::new(&self.rule),
            budget,
            progress,
        })
    }
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self::new()
    }
}

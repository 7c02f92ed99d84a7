//! The options, and the ways to ask for a count.

use grid_geometry::BitGrid;
use puzzle_kit::{Note, Parts, Progress};

use crate::error::{MAX_CYCLES, MAX_DIMS};
use crate::job::{Job, extra_axes};
use crate::run::Run;
use crate::{Count, Error, Formula, Rule, Seed};

/// Runs a seed for any number of cycles, under any rule, in any dimension. Its input is whatever
/// [`Seed::read`] reads.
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
    /// Without one, the file's own applies.
    rule: Option<Rule>,
    parts: Parts,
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

/// The count in every number of dimensions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Populations {
    /// The active cells after the last cycle.
    pub active: Formula,
    /// Remarks on the input.
    pub notes: Vec<Note>,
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
        Self {
            cycles: 6,
            rule: None,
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

    /// Runs under this rule, whichever the file names.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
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
        let seed = self.read(input, Some(self.dims_of_parts()[0]))?;
        let part = |dims| {
            let run = Run::finish(self.job(&seed.cells, &seed.rule, Some(dims))?)?;
            // Every slice is in memory, and is counted at most 8 times.
            let active = run.slices().and_then(|world| world.active().try_into().ok());
            Ok::<u64, Error>(active.expect("a count in 4 dimensions fits in 64 bits"))
        };
        Ok(Solution {
            part1: self.parts.first().then(|| part(3)).transpose()?,
            part2: self.parts.second().then(|| part(4)).transpose()?,
            notes: seed.notes,
        })
    }

    /// The count in `dims` dimensions, from 2.
    pub fn count(&self, input: &str, dims: u64) -> Result<Population, Error> {
        let Seed { cells, rule, notes } = self.read(input, Some(dims))?;
        Ok(Population {
            active: Run::finish(self.job(&cells, &rule, Some(dims))?)?.active()?,
            notes,
        })
    }

    /// The count in `dims` dimensions, for a seed that is a grid already.
    pub fn count_grid(&self, seed: &BitGrid, dims: u64) -> Result<Count, Error> {
        Run::finish(self.job(seed, &self.rule.clone().unwrap_or_default(), Some(dims))?)?.active()
    }

    /// The count in every number of dimensions, as one formula.
    pub fn formula(&self, input: &str) -> Result<Populations, Error> {
        let Seed { cells, rule, notes } = self.read(input, None)?;
        Ok(Populations { active: Run::finish(self.job(&cells, &rule, None)?)?.formula()?, notes })
    }

    /// The formula for a seed that is a grid already.
    pub fn formula_grid(&self, seed: &BitGrid) -> Result<Formula, Error> {
        Run::finish(self.job(seed, &self.rule.clone().unwrap_or_default(), None)?)?.formula()
    }

    pub(crate) fn dims_of_parts(&self) -> &'static [u64] {
        match self.parts {
            Parts::Both => &[3, 4],
            Parts::One => &[3],
            Parts::Two => &[4],
        }
    }

    /// The seed, with the rule to run it under. `dims` is for the error if it does not fit.
    pub(crate) fn read(&self, input: &str, dims: Option<u64>) -> Result<Seed, Error> {
        // The text stays in memory beside the cells. A small one is not held against a small budget.
        let room = self.budget.saturating_sub(input.len() as u64).max(1 << 20);
        Seed::read_within(input, self.rule.as_ref(), room)?
            .ok_or_else(|| Error::out_of_memory(dims, 0, self.budget))
    }

    pub(crate) fn job<'j>(
        &'j self,
        seed: &'j BitGrid,
        rule: &'j Rule,
        dims: Option<u64>,
    ) -> Result<Job<'j>, Error> {
        let extra_axes = dims.map(extra_axes).transpose()?;
        if self.cycles > Self::MAX_CYCLES {
            return Err(Error::Cycles(self.cycles));
        }
        let Self { cycles, budget, progress, .. } = *self;
        Ok(Job { seed, extra_axes, cycles: cycles as usize, rule, budget, progress })
    }
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self::new()
    }
}

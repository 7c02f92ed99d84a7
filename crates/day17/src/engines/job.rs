//! What an engine is asked to run, and what it may say back.

use grid_geometry::BitGrid;
use puzzle_kit::Progress;

use crate::error::{Error, MAX_CYCLES, extra_axes};
use crate::options::Options;
use crate::parse::seed::{Seed, grid_bytes};
use crate::rule::Rule;

/// What is to be run.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) seed: &'a BitGrid,
    /// The dimensions beyond the seed's two, or `None` for every number of them at once.
    pub(crate) extra_axes: Option<usize>,
    pub(crate) cycles: usize,
    pub(crate) rule: &'a Rule,
    /// In bytes.
    pub(crate) budget: u64,
    pub(crate) progress: Progress<'a>,
}

/// The work does not fit in the memory that is left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OverBudget;

/// What an engine is expected to take, if the world keeps growing.
pub(crate) struct Estimate {
    pub(crate) nanos: f64,
    pub(crate) bytes: f64,
}

impl<'a> Job<'a> {
    /// Without `dims`, the job is for every number of dimensions.
    pub(crate) fn new(
        seed: &'a Seed,
        dims: Option<u64>,
        options: &Options<'a>,
    ) -> Result<Self, Error> {
        let extra_axes = dims.map(extra_axes).transpose()?;
        let Options { cycles, memory_budget: budget, progress, .. } = *options;
        if cycles > MAX_CYCLES {
            return Err(Error::Cycles(cycles));
        }
        let Seed { cells, rule, .. } = seed;
        Ok(Self { seed: cells, extra_axes, cycles: cycles as usize, rule, budget, progress })
    }

    /// The error for a run whose memory gave out after `reached` cycles.
    pub(crate) fn stopped_after(&self, reached: usize) -> Error {
        let (reached, budget) = (reached as u64, self.budget);
        match self.extra_axes {
            Some(axes) => Error::OutOfMemory { dims: axes as u64 + 2, reached, budget },
            None => Error::FormulaOutOfMemory { reached, budget },
        }
    }

    /// The bytes for the world: the budget, less the seed and what the allocator may keep.
    pub(crate) fn room(&self) -> u64 {
        let seed = grid_bytes(self.seed.width(), self.seed.height());
        (self.budget - self.budget / 8).saturating_sub(seed).min(isize::MAX as u64)
    }

    /// How many cells a slice can have at the end.
    pub(crate) fn final_area(&self) -> f64 {
        let side = |length: usize| (length + 2 * self.cycles) as f64;
        side(self.seed.width()) * side(self.seed.height())
    }

    /// How many slices can differ at the end: C(cycles + axes, axes).
    pub(crate) fn final_slices(&self) -> f64 {
        let Some(axes) = self.extra_axes else { return f64::INFINITY };
        let (few, many) = (self.cycles.min(axes), self.cycles.max(axes));
        (1..=few).map(|step| (many + step) as f64 / step as f64).product()
    }
}

/// So many words of 0, unless the system has less memory to give than the budget supposes.
#[inline]
pub(crate) fn zeros(count: usize) -> Result<Vec<u64>, OverBudget> {
    const LARGE: usize = 1 << 17;
    let mut words = Vec::new();
    words.try_reserve_exact(count).map_err(|_| OverBudget)?;
    if count < LARGE {
        words.resize(count, 0);
        return Ok(words);
    }
    // Only `vec!` gets pages that are zero without writing to them, but it aborts if there are none.
    // So the memory above was a trial, which `black_box` keeps the compiler from leaving out.
    drop(std::hint::black_box(words));
    Ok(vec![0; count])
}

//! The input of an engine, and what both engines need to stay within the memory budget.

use grid_geometry::BitGrid;
use puzzle_kit::Progress;

use crate::error::{Error, MAX_CYCLES, extra_axes};
use crate::options::Options;
use crate::parse::seed::{Seed, grid_bytes};
use crate::rule::Rule;

/// One run, with its limits checked: for example, this seed for 6 cycles of Life on 2 extra axes.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) seed: &'a BitGrid,
    /// The dimensions beyond the seed's two, or `None` for every number of them at once.
    pub(crate) extra_axes: Option<usize>,
    pub(crate) cycles: usize,
    pub(crate) rule: &'a Rule,
    /// The memory budget in bytes.
    pub(crate) budget: u64,
    pub(crate) progress: Progress<'a>,
}

/// The work does not fit in the memory that is left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OverBudget;

/// The time and memory that an engine is expected to need, if the world keeps growing.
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

    /// The error for a run that ran out of memory after `reached` cycles.
    pub(crate) fn stopped_after(&self, reached: usize) -> Error {
        let reached = reached as u64;
        let budget = self.budget;
        match self.extra_axes {
            Some(axes) => Error::OutOfMemory { dims: axes as u64 + 2, reached, budget },
            None => Error::FormulaOutOfMemory { reached, budget },
        }
    }

    /// The memory that the world may use: the budget, minus the seed and the allocator's overhead.
    pub(crate) fn max_world_bytes(&self) -> u64 {
        let overhead = self.budget / 8;
        let seed = grid_bytes(self.seed.width(), self.seed.height());
        (self.budget - overhead).saturating_sub(seed).min(isize::MAX as u64)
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

/// Allocates `count` words of 0. This fails if the system has less memory than the budget allows.
#[inline]
pub(crate) fn try_zeroed_words(count: usize) -> Result<Vec<u64>, OverBudget> {
    const WORDS_IN_A_MIB: usize = 1 << 17;

    let mut words = Vec::new();
    words.try_reserve_exact(count).map_err(|_| OverBudget)?;
    if count < WORDS_IN_A_MIB {
        words.resize(count, 0);
        return Ok(words);
    }
    // Only `vec!` gets zeroed pages without writing to them, but it aborts if it fails. So the
    // allocation above was only a trial. `black_box` stops the compiler from removing it.
    drop(std::hint::black_box(words));
    Ok(vec![0; count])
}

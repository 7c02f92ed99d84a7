//! The engine for many dimensions. For each (x, y), it stores a decision diagram of the places at
//! which that cell is active. Its cost is proportional to the seed's area, and grows steeply with
//! the number of cycles and with the rule's largest count.
//!
//! The order and the signs of the extra coordinates make no difference. All that matters about a
//! place is how many of its coordinates are 0, how many are ±1, and so on. So we call the absolute
//! value of a coordinate a *letter*, and a place a *word* whose letters have no order. For example,
//! (0, −2, 0, 1) is the word 0012.
//!
//! The places at which a cell is active have short descriptions, such as "any number of 0s and 1s,
//! and at most one 2". A [`Diagram`] is such a description. It gives a number for every word, of
//! every length, so one run serves all dimensions and yields the [`Formula`].
//!
//! A cycle sums the box around each cell, one axis at a time:
//!
//! 1. Sum each cell over the neighbouring places, on all extra axes ([`neighbors`]).
//! 2. Add those sums in threes along x ([`combine`](mod@combine)).
//! 3. Add those in threes along y, and apply the rule.
//!
//! The rows are processed from the top down, so only three rows of sums exist at a time. After the
//! last cycle, [`terms`] counts the active places.

#![expect(
    clippy::mutable_key_type,
    reason = "the only mutable part of a diagram is the shared byte count, which is not hashed"
)]

mod budget;
mod builder;
mod combine;
mod diagram;
mod memo;
mod neighbors;
mod operation;
mod rows;
mod terms;

use std::sync::Arc;

use grid_geometry::Point2;
use rustc_hash::FxHashMap;

use crate::engines::job::{Estimate, Job, OverBudget, try_zeroed_words};
use crate::formula::Formula;
use budget::{MemoryBudget, Reservation};
use combine::combine;
use diagram::{CellDiagram, Diagram};
use neighbors::sum_over_neighbors;
use rows::{RowMapper, in_parallel};
use terms::{TermTotals, terms_of};

/// A cycle's temporary sums and lists take less memory than this many rows of the new world.
const WORKING_ROWS: usize = 32;

/// Cells are counted this many at a time. The terms of all cells together could need more memory
/// than the cells do.
const COUNTING_BATCH: usize = 256;

/// A world, as a rectangle of diagrams.
pub(crate) struct Diagrams<'a> {
    job: Job<'a>,
    budget: MemoryBudget,
    blank: CellDiagram,
    /// The smallest rectangle around the cells that are not blank. A cell's diagram gives 1 for the
    /// places at which it is active, and 0 for all others.
    rows: Vec<Vec<CellDiagram>>,
    /// The memory of the rectangle, without its diagrams.
    reserved: Reservation,
}

impl<'a> Diagrams<'a> {
    pub(crate) fn new(job: Job<'a>, max_bytes: u64) -> Result<Self, OverBudget> {
        let budget = MemoryBudget::new(max_bytes);
        let blank = Arc::new(Diagram::blank(&budget)?);
        let active = Arc::new(Diagram::seed_cell(only_length(&job), &budget)?);

        let bounds = job.seed.occupied_bounds();
        let [width, height] = bounds.size().0;
        let reserved = reserve_rows(&budget, width as usize, height as usize)?;
        let cell = |x, y| match job.seed.get(bounds.min() + Point2::new(x, y)) {
            Some(true) => active.clone(),
            _ => blank.clone(),
        };
        let rows = (0..height).map(|y| (0..width).map(|x| cell(x, y)).collect()).collect();
        Ok(Self { job, budget, blank, rows, reserved })
    }

    /// The expected cost of the job. The constants were fitted to timings of Life on 8 x 8 seeds.
    pub(crate) fn estimate(job: &Job<'_>) -> Estimate {
        const NANOS_PER_NODE: f64 = 1000.0;
        const BYTES_PER_CELL: f64 = 16.0;

        let cycles = job.cycles as f64;
        let nodes_under_life = (0.07 * cycles * cycles).exp().min(1e100);
        // A rule with larger counts has larger diagrams. For Life, `too_many` is 4.
        let rule_factor = (f64::from(job.rule.too_many()) / 4.0).powf(cycles / 2.0).max(1.0);
        let nodes_per_cell = (nodes_under_life * rule_factor).min(job.final_slices());
        let nodes = job.final_area() * nodes_per_cell;
        Estimate { nanos: NANOS_PER_NODE * nodes, bytes: BYTES_PER_CELL * job.final_area() + nodes }
    }

    pub(crate) fn is_dead(&self) -> bool {
        self.rows.is_empty()
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.budget.used()
    }

    /// Runs a cycle. After an error, the world must not be used again.
    pub(crate) fn advance(&mut self, max_bytes: u64) -> Result<(), OverBudget> {
        self.budget.set_limit(max_bytes);
        let (width, height) = (self.rows[0].len() + 2, self.rows.len() + 2);
        let mut old_rows = std::mem::take(&mut self.rows).into_iter();
        let Self { job, budget, blank, .. } = &*self;
        let reserved = reserve_rows(budget, width, height + WORKING_ROWS)?;

        // The three steps in the module's header.
        let ceiling = job.rule.saturated_total();
        let mut along_extra_axes = RowMapper::new(budget, |[cell]: &[CellDiagram; 1]| {
            sum_over_neighbors(cell, ceiling, budget)
        });
        let mut along_x = RowMapper::new(budget, |sums: &[CellDiagram; 3]| {
            combine(sums, |[left, middle, right]| ceiling.min(left + middle + right), budget)
        });
        let mut along_y = RowMapper::new(budget, |inputs: &[CellDiagram; 4]| {
            next_cell(inputs, job, ceiling, budget)
        });

        // The new world starts one cell further up and left, so old column x is new column x + 1.
        // `cell_at(row, x, shift)` is `row[x - shift]`, or blank if that is outside the row.
        let cell_at = |row: &[CellDiagram], x: usize, shift| {
            row.get(x.wrapping_sub(shift)).unwrap_or(blank).clone()
        };
        let mut sums_above = Vec::new();
        let mut sums_middle = Vec::new();
        let mut old_middle = Vec::new();
        let mut new_rows = Vec::with_capacity(height);
        for y in 0..height {
            job.progress.report("adding diagrams", y, height);
            let old_below = old_rows.next().unwrap_or_default();
            let cell_sums =
                along_extra_axes.map_row(old_below.iter().map(|cell| [cell.clone()]))?;

            let three_across = |x| [2, 1, 0].map(|shift| cell_at(&cell_sums, x, shift));
            let sums_below = along_x.map_row((0..width).map(three_across))?;
            drop(cell_sums);

            let inputs = |x| {
                [
                    cell_at(&sums_above, x, 0),
                    cell_at(&sums_middle, x, 0),
                    cell_at(&sums_below, x, 0),
                    cell_at(&old_middle, x, 1),
                ]
            };
            new_rows.push(along_y.map_row((0..width).map(inputs))?);

            sums_above = sums_middle;
            sums_middle = sums_below;
            old_middle = old_below;
        }

        drop((along_extra_axes, along_x, along_y));
        self.rows = without_blank_border(new_rows);
        self.reserved = reserved;
        Ok(())
    }

    /// The number of active cells. If the job names its dimensions, the formula may be right only
    /// for those.
    pub(crate) fn formula(&self, max_bytes: u64) -> Result<Formula, OverBudget> {
        self.budget.set_limit(max_bytes);
        let mut copies_of = FxHashMap::<&CellDiagram, u64>::default();
        for cell in self.rows.iter().flatten().filter(|cell| !cell.is_blank()) {
            *copies_of.entry(cell).or_default() += 1;
        }
        let distinct: Vec<_> = copies_of.into_iter().collect();

        let mut totals = TermTotals::default();
        for (index, batch) in distinct.chunks(COUNTING_BATCH).enumerate() {
            self.job.progress.report("counting", index * COUNTING_BATCH, distinct.len());
            let count = |(cell, _): &(&CellDiagram, u64)| terms_of(cell, &self.budget);
            let terms_of_each = in_parallel(batch, |(cell, _)| cell.len(), count)?;
            for (terms, (_, copies)) in terms_of_each.iter().zip(batch) {
                totals.add(terms, *copies);
            }
        }
        Ok(totals.into_formula())
    }
}

/// A cell after the cycle. The `inputs` are the sums in the row above, in its own row and in the
/// row below, and then the cell itself.
fn next_cell(
    inputs: &[CellDiagram; 4],
    job: &Job<'_>,
    ceiling: u32,
    budget: &MemoryBudget,
) -> Result<Diagram, OverBudget> {
    let decide = |[above, middle, below, own]: [u32; 4]| {
        let neighbors = ceiling.min(above + middle + below).saturating_sub(own);
        u32::from(job.rule.is_active_next(own == 1, neighbors))
    };
    let cell = combine(inputs, decide, budget)?;

    // A cell that is active only in fewer dimensions than the job's cannot affect its count.
    if cell.max_word_length() < job.extra_axes.unwrap_or(0) {
        return Diagram::blank(budget);
    }
    Ok(cell)
}

/// The length of the job's words, if the diagrams should describe words of only that length.
///
/// To describe all lengths, a diagram must count each letter until the sums saturate, and a rule
/// may put that point at a billion. A word of one fixed length runs out of letters much sooner.
fn only_length(job: &Job<'_>) -> Option<usize> {
    job.extra_axes.filter(|&axes| axes <= 2 * job.rule.too_many() as usize)
}

/// Reserves the memory for a rectangle of cells, without their diagrams.
fn reserve_rows(
    budget: &MemoryBudget,
    width: usize,
    height: usize,
) -> Result<Reservation, OverBudget> {
    let cell_bytes = width.saturating_mul(size_of::<CellDiagram>());
    let row_bytes = cell_bytes.saturating_add(2 * size_of::<Vec<CellDiagram>>());
    let reserved = budget.reserve(row_bytes.saturating_mul(height))?;

    // The system may have less memory than the budget allows. A failure to allocate a row would
    // abort the program, so first try to allocate as much as all rows need.
    std::hint::black_box(try_zeroed_words(row_bytes * height / size_of::<u64>())?);
    Ok(reserved)
}

fn without_blank_border(mut rows: Vec<Vec<CellDiagram>>) -> Vec<Vec<CellDiagram>> {
    let is_used = |cell: &CellDiagram| !cell.is_blank();
    let is_used_row = |row: &Vec<CellDiagram>| row.iter().any(is_used);
    let top = rows.iter().position(is_used_row);
    let bottom = rows.iter().rposition(is_used_row);
    let left = rows.iter().filter_map(|row| row.iter().position(is_used)).min();
    let right = rows.iter().filter_map(|row| row.iter().rposition(is_used)).max();
    let (Some(top), Some(bottom), Some(left), Some(right)) = (top, bottom, left, right) else {
        return Vec::new();
    };

    rows.truncate(bottom + 1);
    rows.drain(..top);
    for row in &mut rows {
        row.truncate(right + 1);
        row.drain(..left);
    }
    rows
}

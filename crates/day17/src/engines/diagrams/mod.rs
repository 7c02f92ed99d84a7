//! The engine for many dimensions: each (x, y) cell has a decision diagram for its extra axes.
//!
//! The world cannot tell the extra axes apart, nor their directions. So all that matters of a place
//! is how many of its coordinates are 0, how many are ±1, and so on. Here a coordinate's size is a
//! *letter*, and a place is a *word* whose letters have no order: (0, −2, 0, 1) is 0012.
//!
//! The places at which a cell is active have short descriptions, such as "any number of 0s and 1s,
//! and at most one 2". A [`Diagram`] is such a description. It gives a number for every word, of
//! every length, so one run serves all dimensions. A cycle is:
//!
//! 1. [`spread`](spread()) each cell: sum it over the neighbouring places.
//! 2. Add the results in threes along x.
//! 3. Add those in threes along y, and apply the rule.
//!
//! That sums the whole box round each cell, one axis at a time. Rows are done from the top down,
//! so only three rows of sums exist at a time. At the end, [`terms`] counts the active places.

#![expect(
    clippy::mutable_key_type,
    reason = "what changes in a diagram is only the shared byte count"
)]

mod budget;
mod builder;
mod combine;
mod diagram;
mod memo;
mod operation;
mod rows;
mod spread;
mod terms;

use std::sync::Arc;

use grid_geometry::Point2;
use rustc_hash::FxHashMap;

use crate::engines::job::{Estimate, Job, OverBudget, zeros};
use crate::formula::Formula;
use budget::{Budget, Reservation};
use combine::combine;
use diagram::{Cell, Diagram};
use rows::{RowWork, in_parallel};
use spread::spread;
use terms::Terms;

/// Beside the new world, a cycle's sums and lists take less memory than so many of its rows.
const WORKING_ROWS: usize = 32;

pub(crate) struct Diagrams<'a> {
    job: Job<'a>,
    budget: Budget,
    blank: Cell,
    /// The smallest rectangle round the cells that are not blank. They give 1 for an active place.
    rows: Vec<Vec<Cell>>,
    /// The memory of the rectangle, without its diagrams.
    reserved: Reservation,
}

impl<'a> Diagrams<'a> {
    pub(crate) fn new(job: Job<'a>, room: u64) -> Result<Self, OverBudget> {
        let budget = Budget::new(room);
        let blank = Arc::new(Diagram::blank(&budget)?);
        let active = Arc::new(Diagram::zeros(only_length(&job), &budget)?);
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

    /// A curve fitted to timings of the puzzle's rule on 8 x 8 seeds. A rule with larger counts has larger diagrams.
    pub(crate) fn estimate(job: &Job<'_>) -> Estimate {
        let cycles = job.cycles as f64;
        let growth = (f64::from(job.rule.too_many()) / 4.0).powf(cycles / 2.0).max(1.0);
        let nodes = (0.07 * cycles * cycles).exp().min(1e100) * growth;
        let nodes = job.final_area() * nodes.min(job.final_slices());
        Estimate { nanos: 1000.0 * nodes, bytes: 16.0 * job.final_area() + nodes }
    }

    pub(crate) fn is_dead(&self) -> bool {
        self.rows.is_empty()
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.budget.used()
    }

    /// Runs a cycle. If that fails, the world is spoilt.
    pub(crate) fn advance(&mut self, room: u64) -> Result<(), OverBudget> {
        self.budget.set_limit(room);
        let (width, height) = (self.rows[0].len() + 2, self.rows.len() + 2);
        let mut old_rows = std::mem::take(&mut self.rows).into_iter();
        let Self { job, budget, blank, .. } = &*self;
        let reserved = reserve_rows(budget, width, height + WORKING_ROWS)?;
        // Sums stop at this total, which is too many for the rule even without the cell itself.
        let ceiling = job.rule.too_many() + 1;

        let mut spreads = RowWork::new(budget, |[cell]: &[Cell; 1]| spread(cell, ceiling, budget));
        let mut sums = RowWork::new(budget, |cells: &[Cell; 3]| {
            combine(cells, |[left, own, right]| ceiling.min(left + own + right), budget)
        });
        let mut next_cells = RowWork::new(budget, |cells: &[Cell; 4]| {
            let decide = |[above, level, below, own]: [u32; 4]| {
                let neighbors = ceiling.min(above + level + below).saturating_sub(own);
                u32::from(job.rule.is_active_next(own == 1, neighbors))
            };
            let cell = combine(cells, decide, budget)?;
            // What lives only in fewer dimensions than were asked for is of no interest.
            let matters = cell.longest_word() >= job.extra_axes.unwrap_or(0);
            if matters { Ok(cell) } else { Diagram::blank(budget) }
        });

        // The new world starts one cell further up and left, so old column x is new column x + 1.
        // A cell beyond the end of a row is blank.
        let at =
            |row: &[Cell], x: usize, back| row.get(x.wrapping_sub(back)).unwrap_or(blank).clone();
        let (mut above, mut level, mut own) = (Vec::new(), Vec::new(), Vec::new());
        let mut rows = Vec::with_capacity(height);
        for y in 0..height {
            job.progress.report("adding diagrams", y, height);
            let old = old_rows.next().unwrap_or_default();
            let spread = spreads.apply(old.iter().map(|cell| [cell.clone()]))?;
            let below =
                sums.apply((0..width).map(|x| [2, 1, 0].map(|back| at(&spread, x, back))))?;
            drop(spread);
            let column = |x| [at(&above, x, 0), at(&level, x, 0), at(&below, x, 0), at(&own, x, 1)];
            rows.push(next_cells.apply((0..width).map(column))?);
            (above, level, own) = (level, below, old);
        }
        drop((spreads, sums, next_cells));
        (self.rows, self.reserved) = (cropped(rows), reserved);
        Ok(())
    }

    /// The count. If the job names its dimensions, the formula may hold for those alone.
    pub(crate) fn formula(&self, room: u64) -> Result<Formula, OverBudget> {
        self.budget.set_limit(room);
        let mut total = Terms::default();
        let mut copies = FxHashMap::<&Cell, u64>::default();
        for cell in self.rows.iter().flatten().filter(|cell| !cell.is_blank()) {
            *copies.entry(cell).or_default() += 1;
        }
        let copies: Vec<_> = copies.into_iter().collect();
        // In batches, since the terms of all cells together could take more room than the cells.
        for (done, batch) in (0..).step_by(256).zip(copies.chunks(256)) {
            self.job.progress.report("counting", done, copies.len());
            let count = |(cell, _): &(&Cell, u64)| Terms::of(cell, &self.budget);
            for (terms, (_, copies)) in
                in_parallel(batch, |(cell, _)| cell.len(), count)?.iter().zip(batch)
            {
                total.add(terms, *copies);
            }
        }
        Ok(total.into_formula())
    }
}

/// The length of the job's words, if the diagrams should describe only those.
///
/// To describe all lengths, a diagram must count each letter until the sums reach their ceiling,
/// which a rule may put at a billion. A word of one length runs out of letters long before that.
fn only_length(job: &Job<'_>) -> Option<usize> {
    job.extra_axes.filter(|&axes| axes <= 2 * job.rule.too_many() as usize)
}

fn reserve_rows(budget: &Budget, width: usize, height: usize) -> Result<Reservation, OverBudget> {
    let row = width.saturating_mul(size_of::<Cell>()).saturating_add(2 * size_of::<Vec<Cell>>());
    let reserved = budget.reserve(row.saturating_mul(height))?;
    // The system may give less than the budget. Asking row by row would abort, so try it all first.
    std::hint::black_box(zeros(row * height / 8)?);
    Ok(reserved)
}

/// The rows without their blank border.
fn cropped(mut rows: Vec<Vec<Cell>>) -> Vec<Vec<Cell>> {
    let is_used = |cell: &Cell| !cell.is_blank();
    let left = rows.iter().filter_map(|row| row.iter().position(is_used)).min();
    let right = rows.iter().filter_map(|row| row.iter().rposition(is_used)).max();
    let Some((left, right)) = left.zip(right) else { return Vec::new() };
    while rows.pop_if(|row| !row.iter().any(is_used)).is_some() {}
    rows.drain(..rows.iter().take_while(|row| !row.iter().any(is_used)).count());
    for row in &mut rows {
        row.truncate(right + 1);
        row.drain(..left);
    }
    rows
}

//! Searches many sets in batches, which threads can take in parallel.
//!
//! The outcome must not depend on the number of threads. So the batches are always the same, each
//! may use the whole budget, and the steps that they took are added up afterwards, in their order.

use alloc::vec::Vec;
use core::ops::Range;

use super::search::BatchOverlaps;
use crate::solve::align::budget::{AlignBudget, MAX_OVERLAPS};
use crate::solve::align::error::AlignError;
use crate::solve::align::overlap::Overlap;

/// Fewer sets than this are one batch.
pub(in crate::solve::align) const SETS_FOR_THREADS: usize = 2000;
const BATCHES: usize = 32;

/// Calls `search` for each batch of sets, and joins the overlaps that it finds.
pub(super) fn run<const N: usize>(
    set_count: usize,
    mut budget: AlignBudget<'_>,
    search: impl Fn(Range<usize>, AlignBudget<'_>) -> Result<BatchOverlaps<N>, AlignError> + Sync,
) -> Result<Vec<Overlap<N>>, AlignError> {
    if set_count < SETS_FOR_THREADS {
        return Ok(search(0..set_count, budget)?.overlaps);
    }
    let batch_length = set_count.div_ceil(BATCHES);
    let batch_from = |start: usize| start..set_count.min(start + batch_length);
    let batches: Vec<_> = (0..set_count).step_by(batch_length).map(batch_from).collect();

    // Only the totals are reported to the listener, so that the progress never goes backwards.
    let mut batch_budget = budget;
    batch_budget.work.listener = None;
    let search_batch = |batch| search(batch, batch_budget);

    // A round has one batch for each thread, so the search stops soon after the budget is spent.
    let mut overlaps = Vec::new();
    for round in batches.chunks(thread_count()) {
        let results = map_in_parallel(round.to_vec(), search_batch);
        for (batch, result) in round.iter().zip(results) {
            let found = result?;
            budget.current_set = batch.end - 1;
            budget.spend(found.steps)?;
            overlaps.extend(found.overlaps);
            budget.give_up_if(overlaps.len() > MAX_OVERLAPS)?;
        }
    }
    Ok(overlaps)
}

#[cfg(feature = "rayon")]
use rayon::current_num_threads as thread_count;

#[cfg(feature = "rayon")]
fn map_in_parallel<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync + Send) -> Vec<U> {
    use rayon::prelude::*;
    items.into_par_iter().map(work).collect()
}

#[cfg(not(feature = "rayon"))]
fn thread_count() -> usize {
    1
}

#[cfg(not(feature = "rayon"))]
fn map_in_parallel<T, U>(items: Vec<T>, work: impl Fn(T) -> U) -> Vec<U> {
    items.into_iter().map(work).collect()
}

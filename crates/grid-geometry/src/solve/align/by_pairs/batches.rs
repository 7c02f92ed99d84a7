//! Searches many sets in batches, which threads can take side by side.
//!
//! The outcome must not depend on the number of threads. So the batches are always the same, each
//! may use the whole budget, and the steps that they took are added up afterwards, in their order.

use alloc::vec::Vec;
use core::ops::Range;

use super::search::Found;
use crate::solve::align::budget::{Budget, MOST_OVERLAPS};
use crate::solve::align::error::AlignError;
use crate::solve::align::overlap::Overlap;

/// Fewer sets than this are one batch.
pub(in crate::solve::align) const SETS_FOR_THREADS: usize = 2000;
const BATCHES: usize = 32;

pub(super) fn run<const N: usize>(
    sets: usize,
    mut budget: Budget<'_>,
    search: impl Fn(Range<usize>, Budget<'_>) -> Result<Found<N>, AlignError> + Sync,
) -> Result<Vec<Overlap<N>>, AlignError> {
    if sets < SETS_FOR_THREADS {
        return search(0..sets, budget).map(|found| found.overlaps);
    }
    let length = sets.div_ceil(BATCHES);
    let batches: Vec<_> =
        (0..sets).step_by(length).map(|start| start..sets.min(start + length)).collect();
    // Only the sums are reported, so that the progress never goes backwards.
    let mut for_one_batch = budget;
    for_one_batch.work.listener = None;
    let search = |batch| search(batch, for_one_batch);
    let mut overlaps = Vec::new();
    // With one batch for each thread at a time, the search stops soon after the budget is spent.
    for round in batches.chunks(thread_count()) {
        for (batch, found) in round.iter().zip(side_by_side(round.to_vec(), search)) {
            let found = found?;
            budget.set = batch.end - 1;
            budget.spend(found.steps)?;
            overlaps.extend(found.overlaps);
            budget.give_up_if(overlaps.len() > MOST_OVERLAPS)?;
        }
    }
    Ok(overlaps)
}

#[cfg(feature = "rayon")]
use rayon::current_num_threads as thread_count;

#[cfg(feature = "rayon")]
fn side_by_side<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync + Send) -> Vec<U> {
    use rayon::prelude::*;
    items.into_par_iter().map(work).collect()
}

#[cfg(not(feature = "rayon"))]
fn thread_count() -> usize {
    1
}

#[cfg(not(feature = "rayon"))]
fn side_by_side<T, U>(items: Vec<T>, work: impl Fn(T) -> U) -> Vec<U> {
    items.into_iter().map(work).collect()
}

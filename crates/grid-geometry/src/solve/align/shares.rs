//! Shares many sets out among threads, with the very outcome that one thread would have.

use alloc::vec::Vec;
use core::ops::Range;

use super::budget::{Budget, MOST_OVERLAPS};
use super::{AlignError, Aligner, Overlap};

const SHARES: usize = 32;

/// The overlaps of a share of the sets with all earlier ones, and the steps that those took.
pub(super) struct Found<const N: usize> {
    pub(super) overlaps: Vec<Overlap<N>>,
    pub(super) steps: u64,
}

/// `search` gets a share of the sets, its budget, and the most overlaps that it may find.
pub(super) fn run<const N: usize>(
    aligner: &Aligner<'_>,
    sets: usize,
    mut budget: Budget,
    search: impl Fn(Range<usize>, Budget, usize) -> Result<Found<N>, AlignError> + Sync,
) -> Result<Vec<Overlap<N>>, AlignError> {
    if sets < Aligner::SETS_FOR_THREADS {
        return search(0..sets, budget, MOST_OVERLAPS).map(|found| found.overlaps);
    }
    let length = sets.div_ceil(SHARES);
    let shares: Vec<_> =
        (0..sets).step_by(length).map(|start| start..sets.min(start + length)).collect();
    let mut overlaps = Vec::new();
    for round in shares.chunks(thread_count()) {
        // Each share of a round is offered all that is left. One that turns out to have taken more
        // than the shares before it leave is run again with that, and fails where it must.
        let (offered, room) = (budget, MOST_OVERLAPS - overlaps.len());
        let outcomes = side_by_side(round.to_vec(), |share| search(share, offered, room));
        for (share, outcome) in round.iter().zip(outcomes) {
            let room = MOST_OVERLAPS - overlaps.len();
            let found = match outcome {
                Ok(found) if found.steps <= budget.left && found.overlaps.len() <= room => found,
                _ => search(share.clone(), budget, room)?,
            };
            budget.left -= found.steps;
            overlaps.extend(found.overlaps);
            aligner.progress.inspect(|listener| listener(share.end, sets));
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

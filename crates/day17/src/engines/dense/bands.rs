//! Sharing a cycle between threads. Each takes a *band*: the same rows of every slice.

use std::ops::Range;

use puzzle_kit::threads;

use super::counter::Block;
use super::stack::{BLOCK_WORDS, Frame};
use super::stage::{BLOCKS_FOR_THREADS, Stage};
use super::step::{Step, Target};

/// Writes these `blocks` of every `new` board, on the stage's threads if that is enough work.
pub(super) fn run(
    step: Step<'_>,
    stage: &Stage,
    blocks: Range<usize>,
    scratch: &mut [Block],
    new: &mut [u64],
) {
    if stage.threads == 1 || new.len() / stage.frame.words() * blocks.len() < BLOCKS_FOR_THREADS {
        return step.run(blocks, scratch, &mut Target::Whole(new));
    }
    let bands = split_into_bands(new, stage.frame, blocks, stage.threads);
    let shares = bands.into_iter().zip(scratch.chunks_mut(stage.scratch_per_thread)).collect();
    threads::map(shares, |((blocks, mut target), scratch)| step.run(blocks, scratch, &mut target));
}

/// Gives each of up to `count` threads its own blocks of every board.
fn split_into_bands(
    boards: &mut [u64],
    frame: Frame,
    blocks: Range<usize>,
    count: usize,
) -> Vec<(Range<usize>, Target<'_>)> {
    let each = blocks.len().div_ceil(count);
    let starts = blocks.clone().step_by(each);
    let mut bands: Vec<_> =
        starts.clone().map(|_| Vec::with_capacity(boards.len() / frame.words())).collect();
    for board in boards.chunks_exact_mut(frame.words()) {
        let shares = board[blocks.start * BLOCK_WORDS..blocks.end * BLOCK_WORDS]
            .chunks_mut(each * BLOCK_WORDS);
        bands.iter_mut().zip(shares).for_each(|(band, share)| band.push(share));
    }
    starts
        .zip(bands)
        .map(|(start, band)| (start..blocks.end.min(start + each), Target::Band(band, start)))
        .collect()
}

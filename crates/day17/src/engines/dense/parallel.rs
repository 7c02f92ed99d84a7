//! Sharing a cycle between threads. Each thread writes the same range of blocks in every board.

use std::ops::Range;

use puzzle_kit::threads;

use super::boards::{BLOCK_WORDS, Frame};
use super::counter::Block;
use super::cycle::{CycleInput, CycleOutput};
use super::stage::{BLOCKS_FOR_THREADS, Stage};

/// Writes these `blocks` of every `new` board. It uses the stage's threads if there is enough work.
pub(super) fn run(
    input: CycleInput<'_>,
    stage: &Stage,
    blocks: Range<usize>,
    scratch: &mut [Block],
    new: &mut [u64],
) {
    let blocks_to_write = || new.len() / stage.frame.words() * blocks.len();
    if stage.threads == 1 || blocks_to_write() < BLOCKS_FOR_THREADS {
        input.run(blocks, scratch, &mut CycleOutput::Whole(new));
        return;
    }

    let shares = split_into_shares(new, stage.frame, blocks, stage.threads);
    let scratches = scratch.chunks_mut(stage.scratch_per_thread);
    let work = shares.into_iter().zip(scratches).collect();
    threads::map(work, |((blocks, mut output), scratch)| input.run(blocks, scratch, &mut output));
}

/// Divides `blocks` into at most `threads` ranges, and returns each with its part of every board.
fn split_into_shares(
    boards: &mut [u64],
    frame: Frame,
    blocks: Range<usize>,
    threads: usize,
) -> Vec<(Range<usize>, CycleOutput<'_>)> {
    let board_count = boards.len() / frame.words();
    let share_len = blocks.len().div_ceil(threads);
    let first_blocks = blocks.clone().step_by(share_len);

    let mut shares: Vec<_> =
        first_blocks.clone().map(|_| Vec::with_capacity(board_count)).collect();
    for board in boards.chunks_exact_mut(frame.words()) {
        let words = &mut board[blocks.start * BLOCK_WORDS..blocks.end * BLOCK_WORDS];
        for (share, part) in shares.iter_mut().zip(words.chunks_mut(share_len * BLOCK_WORDS)) {
            share.push(part);
        }
    }

    let with_range = |(first_block, parts)| {
        let end = blocks.end.min(first_block + share_len);
        (first_block..end, CycleOutput::Share { parts, first_block })
    };
    first_blocks.zip(shares).map(with_range).collect()
}

//! A faster cycle for the puzzle itself: Life, one or two extra axes, and boards of one block.
//!
//! It computes the same sums as [`cycle`](super::cycle). On boards this small, that general code
//! spends much of its time finding the slices. Here a simple formula finds them.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::boards::{BLOCK_WORDS, Boards};
use super::counter::{Block, Counter, PLANES, PreparedRule, slices_stored, sum_along_axis};

const P: usize = PLANES[0];

/// Whether [`run`] can do this cycle.
pub(super) fn applies_to(old: &Boards, axes: usize, rule: PreparedRule<'_>) -> bool {
    old.frame.blocks == 1 && old.frame.pitch < 64 && (1..=2).contains(&axes) && rule.is_life
}

/// Writes the `new` boards from the `old` ones, whose largest coordinate is `reach`.
#[inline(always)]
pub(super) fn run<S: Simd>(
    simd: S,
    old: &Boards,
    axes: usize,
    reach: usize,
    scratch: &mut [Block],
    new: &mut [u64],
) {
    let old_slices = if axes == 1 { reach + 1 } else { board_at(reach + 1, 0) };
    let (squares, along_z) = scratch.as_chunks_mut::<P>().0.split_at_mut(old_slices);
    let (words, start) = old.locate(0);
    for (board, sums) in squares.iter_mut().enumerate() {
        let padded = &words[start + board * BLOCK_WORDS - 1..][..BLOCK_WORDS + 2];
        // The pitch is below 64. The remainder shows the compiler that no shift skips a word.
        Counter::square_sums(simd, padded, 1, old.frame.pitch % 64).store(sums);
    }

    let mut old_boards = words[start..].as_chunks().0;
    let mut new_boards = new.as_chunks_mut().0;
    if axes == 1 {
        finish_row(simd, squares, reach, &old_boards[..old_slices], new_boards);
        return;
    }

    for z in 0..reach + 1 {
        let stored = slices_stored(z, reach);
        let last_w = reach.min(z + 1);
        for (w, sums) in along_z[..last_w + 1].iter_mut().enumerate() {
            let terms = [board_at(z.abs_diff(1), w), board_at(z, w), board_at(z + 1, w)];
            sum_along_axis(simd, squares, terms, z, stored).store(sums);
        }

        let (old_row, old_rest) = old_boards.split_at(z + 1);
        let (new_row, new_rest) = new_boards.split_at_mut(z + 1);
        finish_row(simd, along_z, reach, old_row, new_row);
        old_boards = old_rest;
        new_boards = new_rest;
    }
    // The new row at z = reach + 1 has only one stored neighbour, the old row at z = reach.
    finish_row(simd, &squares[board_at(reach, 0)..], reach, &[], new_boards);
}

/// The number of the board for (z, w). The wedge is a triangle, and its row z has z + 1 boards.
#[inline(always)]
fn board_at(z: usize, w: usize) -> usize {
    let (row, column) = (z.max(w), z.min(w));
    row * (row + 1) / 2 + column
}

/// Sums along the last axis and applies the rule, for boards that differ only on that axis.
#[inline(always)]
fn finish_row<S: Simd>(
    simd: S,
    sums: &[[Block; P]],
    reach: usize,
    old_row: &[Block],
    new_row: &mut [Block],
) {
    for (w, new) in new_row.iter_mut().enumerate() {
        let terms = [w.abs_diff(1), w, w + 1];
        let total = sum_along_axis(simd, sums, terms, w, slices_stored(w, reach));
        let active = u64x8::load_array_ref(simd, old_row.get(w).unwrap_or(&[0; BLOCK_WORDS]));
        total.decide_life(active).store_array(new);
    }
}

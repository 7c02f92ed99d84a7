//! One cycle of the puzzle itself: its rule, one or two extra axes, and a board in one block.
//!
//! It adds what [`step`](super::step) adds. With so little to add, that spends much of its time on
//! finding the slices, which here are a triangle: (0, 0), (1, 0), (1, 1), (2, 0), …

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::counter::{Block, Counter, PLANES, PreparedRule, add_up, slices_kept};
use super::stack::{BLOCK_WORDS, Stack};

const P: usize = PLANES[0];

/// Whether [`step`] can do the cycles of this stack.
pub(super) fn fits(old: &Stack, axes: usize, rule: PreparedRule<'_>) -> bool {
    old.frame.blocks == 1 && old.frame.pitch < 64 && (1..=2).contains(&axes) && rule.is_life
}

/// `reach` is the largest coordinate of the old world.
#[inline(always)]
pub(super) fn step<S: Simd>(
    simd: S,
    old: &Stack,
    axes: usize,
    reach: usize,
    scratch: &mut [Block],
    new: &mut [u64],
) {
    let index = |z: usize, w: usize| z.max(w) * (z.max(w) + 1) / 2 + z.min(w);
    let old_slices = if axes == 1 { reach + 1 } else { index(reach + 1, 0) };
    let (squares, along_z) = scratch.as_chunks_mut::<P>().0.split_at_mut(old_slices);
    let (words, start) = old.locate(0);
    for (board, sums) in squares.iter_mut().enumerate() {
        let with_margins = &words[start + board * BLOCK_WORDS - 1..][..BLOCK_WORDS + 2];
        // The remainder changes nothing, but tells the compiler that no shift skips a word.
        Counter::square_sums(simd, with_margins, 1, old.frame.pitch % 64).store(sums);
    }

    let (mut alive, mut new) = (words[start..].as_chunks().0, new.as_chunks_mut().0);
    if axes == 1 {
        return finish_row(simd, squares, reach, &alive[..old_slices], new);
    }
    for z in 0..reach + 1 {
        let kept = slices_kept(z, reach);
        for (w, sums) in along_z[..reach.min(z + 1) + 1].iter_mut().enumerate() {
            let terms = [index(z.abs_diff(1), w), index(z, w), index(z + 1, w)];
            add_up(simd, squares, terms, z, kept).store(sums);
        }
        let (was_alive, row);
        ((was_alive, alive), (row, new)) = (alive.split_at(z + 1), new.split_at_mut(z + 1));
        finish_row(simd, along_z, reach, was_alive, row);
    }
    // The new outermost row borders the old one alone.
    finish_row(simd, &squares[index(reach, 0)..], reach, &[], new);
}

/// Adds along the last axis, and applies the rule.
#[inline(always)]
fn finish_row<S: Simd>(
    simd: S,
    sums: &[[Block; P]],
    reach: usize,
    alive: &[Block],
    new: &mut [Block],
) {
    for (w, new) in new.iter_mut().enumerate() {
        let total = add_up(simd, sums, [w.abs_diff(1), w, w + 1], w, slices_kept(w, reach));
        let alive = u64x8::load_array_ref(simd, alive.get(w).unwrap_or(&[0; BLOCK_WORDS]));
        total.decide_life(alive).store_array(new);
    }
}

//! One cycle of the wedge.
//!
//! A slice has 3^k neighbouring slices on k extra axes, itself included. Summing them one axis at a
//! time takes only a few additions an axis. Let S₀ be an old slice's 3 x 3 sums. With two axes, the
//! totals for the new slice at (z, w) are:
//!
//! ```text
//! S₁(b) = S₀(|z − 1|, b) + S₀(z, b) + S₀(z + 1, b)      for each b from 0 to z + 1
//! total = S₁(|w − 1|)    + S₁(w)    + S₁(w + 1)
//! ```
//!
//! Coordinates are sorted before a sum is looked up, so S₀(1, 2) is that of the slice at (2, 1).
//! The one list S₁ serves every w that goes with this z.
//!
//! With more axes, b is a shorter place, and each coordinate zⱼ of the new slice gives one more list:
//!
//! ```text
//! Sⱼ(b) = Sⱼ₋₁(|zⱼ − 1|, b) + Sⱼ₋₁(zⱼ, b) + Sⱼ₋₁(zⱼ + 1, b)      for b of k − j coordinates
//! ```
//!
//! Later coordinates are at most zⱼ, so only the b with nothing above zⱼ + 1 are needed. The new
//! slices are made in dictionary order, and a list is made again only when its zⱼ, or an earlier
//! coordinate, changes.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x8};
use grid_geometry::VectorPath;

use super::counter::{Block, Counter, PLANES, PreparedRule, add_up, load_block, slices_kept};
use super::stack::{BLOCK_WORDS, Stack};
use super::wedge::{MOST_AXES, Place, Wedge};

/// What a cycle reads.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) old: &'a Stack,
    pub(super) wedge: &'a Wedge,
    pub(super) axes: usize,
    /// The largest coordinate of the old world.
    pub(super) reach: usize,
    pub(super) rule: PreparedRule<'a>,
    /// How many blocks of each board are done together.
    pub(super) batch: usize,
}

/// Where a cycle writes.
pub(super) enum Target<'a> {
    /// All new boards, end to end.
    Whole(&'a mut [u64]),
    /// One thread's share: the same blocks of every board, from this block on.
    Band(Vec<&'a mut [u64]>, usize),
}

impl Step<'_> {
    /// The length of all the lists of sums together. Each block of a batch has its own.
    pub(super) fn counters_per_block(wedge: &Wedge, axes: usize, reach: usize) -> usize {
        (axes.min(1)..=axes)
            .fold(0, |sum, length| sum.saturating_add(wedge.below(length, reach + 1)))
    }

    /// Writes these blocks of every new board, with the rule's planes and the best vector path.
    pub(super) fn run(self, blocks: Range<usize>, scratch: &mut [Block], target: &mut Target<'_>) {
        const FEW: usize = PLANES[0];
        const MORE: usize = PLANES[1];
        const MANY: usize = PLANES[2];
        let level = VectorPath::current_level();
        match self.rule.planes {
            FEW => {
                dispatch!(level, simd => step_blocks::<_, FEW>(simd, self, blocks, scratch, target))
            }
            MORE => {
                dispatch!(level, simd => step_blocks::<_, MORE>(simd, self, blocks, scratch, target))
            }
            MANY => {
                dispatch!(level, simd => step_blocks::<_, MANY>(simd, self, blocks, scratch, target))
            }
            _ => {
                dispatch!(level, simd => step_blocks::<_, { PLANES[3] }>(simd, self, blocks, scratch, target))
            }
        }
    }
}

#[inline(always)]
fn step_blocks<S: Simd, const P: usize>(
    simd: S,
    step: Step<'_>,
    blocks: Range<usize>,
    scratch: &mut [Block],
    target: &mut Target<'_>,
) {
    let scratch = scratch.as_chunks_mut::<P>().0;
    for first in blocks.clone().step_by(step.batch) {
        step_batch::<S, P>(simd, step, first, step.batch.min(blocks.end - first), scratch, target);
    }
}

#[inline(always)]
fn step_batch<S: Simd, const P: usize>(
    simd: S,
    step: Step<'_>,
    first: usize,
    blocks: usize,
    scratch: &mut [[Block; P]],
    target: &mut Target<'_>,
) {
    let Step { old, wedge, axes, reach, rule, .. } = step;
    let (old_slices, new_slices) = (wedge.slices(reach), wedge.slices(reach + 1));
    for (board, sums) in scratch.chunks_exact_mut(blocks).take(old_slices).enumerate() {
        for (block, sums) in (first..).zip(sums) {
            let (words, start) = old.locate(board);
            Counter::<S, P>::square_sums(simd, words, start + block * BLOCK_WORDS, old.frame.pitch)
                .store(sums);
        }
    }

    // The list Sⱼ starts at `starts[j]` of the scratch space.
    let mut starts = [0; MOST_AXES];
    for level in 1..axes {
        starts[level] = starts[level - 1] + wedge.below(axes - level + 1, reach + 1) * blocks;
    }
    let levels = axes.saturating_sub(1);
    // A new place without its last coordinate, and the first position in which that has changed.
    let (mut prefix, mut changed, mut board) = (Place::first(levels), 0, 0);
    while board < new_slices {
        for (level, &z) in prefix.coordinates().iter().enumerate().skip(changed) {
            let (done, next) = scratch.split_at_mut(starts[level + 1]);
            sum_axis(simd, step, axes - level, z as usize, blocks, &done[starts[level]..], next);
        }
        let sums = &scratch[starts[levels]..];
        let last_z = prefix.coordinates().last().map_or((reach + 1) * axes, |&z| z as usize);
        for z in 0..last_z + 1 {
            let (new, alive) = (
                target.blocks(board, old, first, blocks),
                (board < old_slices).then(|| &old.board(board)[first * BLOCK_WORDS..]),
            );
            for (block, new) in new.chunks_exact_mut(BLOCK_WORDS).enumerate() {
                let at = |z: usize| z * blocks + block;
                // In the plane there is one slice, whose 3 x 3 sums are the totals.
                let kept = if axes == 0 { 1 } else { slices_kept(z, reach) };
                let total =
                    add_up(simd, sums, [at(z.abs_diff(axes.min(1))), at(z), at(z + 1)], z, kept);
                let alive = match alive {
                    Some(words) => load_block(simd, &words[block * BLOCK_WORDS..]),
                    None => u64x8::splat(simd, 0),
                };
                total.decide(simd, rule, alive).store_slice(new);
            }
            board += 1;
        }
        changed = prefix.advance();
    }
}

/// Makes the list Sⱼ `from` Sⱼ₋₁, whose places have `length` coordinates, for zⱼ = `z`.
///
/// To find the three terms without sorting, it takes the b in groups: those that start with so many
/// of `z + 1`, then so many of `z`, and are lower from there on. One more coordinate goes in at the
/// same position for a whole group, so each term's places are side by side too. For `z` = 2:
///
/// ```text
/// b            with a 1        with a 2        with a 3
/// (0) (1)      (1, 0) (1, 1)   (2, 0) (2, 1)   (3, 0) (3, 1)
/// (2)          (2, 1)          (2, 2)          (3, 2)
/// (3)          (3, 1)          (3, 2)          (3, 3)
/// ```
#[inline(always)]
fn sum_axis<S: Simd, const P: usize>(
    simd: S,
    step: Step<'_>,
    length: usize,
    z: usize,
    blocks: usize,
    from: &[[Block; P]],
    to: &mut [[Block; P]],
) {
    let (wedge, kept) = (step.wedge, slices_kept(z, step.reach));
    let shorter = length - 1;
    let mut written = 0;
    // A b can have `z + 1` or `z` only if the old world reaches that far.
    for higher in 0..if kept == 3 { length } else { 1 } {
        let fewest_equal = if z == 0 { shorter - higher } else { 0 };
        for equal in fewest_equal..if kept >= 2 { length - higher } else { 1 } {
            let rest = shorter - higher - equal;
            let upper = wedge.first_with(length, z, higher + 1, equal);
            let own = wedge.first_with(length, z, higher, equal + 1);
            let lower = match z {
                0 => upper,
                _ => wedge.first_with(length, z, higher, equal) + wedge.below(rest + 1, z - 1),
            };
            let group = &mut to[written..][..wedge.below(rest, z) * blocks];
            written += group.len();
            for (offset, sums) in group.iter_mut().enumerate() {
                let terms =
                    [lower * blocks + offset, own * blocks + offset, upper * blocks + offset];
                add_up::<S, P>(simd, from, terms, z, kept).store(sums);
            }
        }
    }
}

impl Target<'_> {
    /// So many blocks of a board, from the `first` on. Its size is `like` an old one's.
    #[inline(always)]
    fn blocks(&mut self, board: usize, like: &Stack, first: usize, count: usize) -> &mut [u64] {
        let from = match self {
            Self::Whole(words) => &mut words[board * like.frame.words() + first * BLOCK_WORDS..],
            Self::Band(boards, start) => &mut boards[board][(first - *start) * BLOCK_WORDS..],
        };
        &mut from[..count * BLOCK_WORDS]
    }
}

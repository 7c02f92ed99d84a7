//! One cycle of the wedge.
//!
//! A *slice* is one x-y plane of the world, and its *place* is its coordinates on the k extra axes.
//! Only the places whose coordinates are in descending order and not negative are stored. The
//! [parent module](super) explains that, and defines *wedge*, *reach*, *board* and *block*.
//!
//! A slice has 3^k neighbouring slices, itself included. Summing them one axis at a time takes only
//! a few additions per axis. Let S₀(z, w) be the 3 x 3 sums of the old slice at (z, w). For the new
//! slice at (z, w), we first sum along z, for each value b that the second coordinate may need.
//! Then we sum along w:
//!
//! ```text
//! S₁(b) = S₀(|z − 1|, b) + S₀(z, b) + S₀(z + 1, b)      for each b from 0 to z + 1
//! total = S₁(|w − 1|)    + S₁(w)    + S₁(w + 1)
//! ```
//!
//! The slice at −1 is the same as that at 1, hence the absolute values. Coordinates are sorted
//! before a sum is looked up, so S₀(1, 2) is that of the slice at (2, 1). The one list S₁ serves
//! every w that goes with this z.
//!
//! With more axes, the new slice is at (z₁, z₂, …), and b holds all the coordinates that have not
//! been summed yet. Each zⱼ but the last gets a list, and the last gives the total:
//!
//! ```text
//! Sⱼ(b) = Sⱼ₋₁(|zⱼ − 1|, b) + Sⱼ₋₁(zⱼ, b) + Sⱼ₋₁(zⱼ + 1, b)      for b of k − j coordinates
//! ```
//!
//! The coordinates descend, so the later ones are at most zⱼ, and those of their neighbours are at
//! most zⱼ + 1. No b with a higher coordinate is needed. The new slices are computed in dictionary
//! order, and a list is computed again only when its zⱼ, or an earlier coordinate, changes.
//!
//! A large board is processed a few blocks at a time, a *batch*, so that the lists stay in the
//! cache. Each entry of a list has one [`Counter`] for each block of the batch.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x8};
use grid_geometry::VectorPath;

use super::boards::{BLOCK_WORDS, Boards};
use super::counter::{
    Block, Counter, PLANES, PreparedRule, load_block, slices_stored, sum_along_axis,
};
use super::wedge::{MAX_AXES, Place, Wedge};

/// Everything that a cycle reads.
#[derive(Clone, Copy)]
pub(super) struct CycleInput<'a> {
    pub(super) old: &'a Boards,
    pub(super) wedge: &'a Wedge,
    pub(super) axes: usize,
    /// The largest coordinate of the old world.
    pub(super) reach: usize,
    pub(super) rule: PreparedRule<'a>,
    /// The most blocks in a batch.
    pub(super) batch_len: usize,
}

/// Where a cycle writes.
pub(super) enum CycleOutput<'a> {
    /// All new boards, end to end.
    Whole(&'a mut [u64]),
    /// One thread's share: a part of every board, starting at `first_block`.
    Share { parts: Vec<&'a mut [u64]>, first_block: usize },
}

/// Consecutive blocks, the same in every board.
#[derive(Clone, Copy)]
struct Batch {
    first: usize,
    len: usize,
}

/// The number of entries in all lists of sums together, for an old world with this `reach`.
pub(super) fn counters_per_block(wedge: &Wedge, axes: usize, reach: usize) -> usize {
    // Each length of place from `axes` down to 1 has a list. With no axes there is only S₀.
    // `below` counts the places of that length whose coordinates are all less than `reach + 1`.
    let lengths = axes.min(1)..=axes;
    lengths.fold(0, |sum, length| sum.saturating_add(wedge.below(length, reach + 1)))
}

impl CycleInput<'_> {
    /// Writes these `blocks` of every new board. It picks the copy of the code that was compiled
    /// for this CPU's vector instructions, and for the number of binary digits that the rule's
    /// counts need.
    pub(super) fn run(
        self,
        blocks: Range<usize>,
        scratch: &mut [Block],
        output: &mut CycleOutput<'_>,
    ) {
        const FEW: usize = PLANES[0];
        const MORE: usize = PLANES[1];
        const MANY: usize = PLANES[2];
        const MOST: usize = PLANES[3];
        let level = VectorPath::current_level();
        match self.rule.planes {
            FEW => {
                dispatch!(level, simd => run_blocks::<_, FEW>(simd, self, blocks, scratch, output))
            }
            MORE => {
                dispatch!(level, simd => run_blocks::<_, MORE>(simd, self, blocks, scratch, output))
            }
            MANY => {
                dispatch!(level, simd => run_blocks::<_, MANY>(simd, self, blocks, scratch, output))
            }
            _ => {
                dispatch!(level, simd => run_blocks::<_, MOST>(simd, self, blocks, scratch, output))
            }
        }
    }
}

/// `P` is the number of binary digits in a count. Each digit has a *plane* in a [`Counter`].
#[inline(always)]
fn run_blocks<S: Simd, const P: usize>(
    simd: S,
    input: CycleInput<'_>,
    blocks: Range<usize>,
    scratch: &mut [Block],
    output: &mut CycleOutput<'_>,
) {
    let scratch = scratch.as_chunks_mut::<P>().0;
    for first in blocks.clone().step_by(input.batch_len) {
        let batch = Batch { first, len: input.batch_len.min(blocks.end - first) };
        run_batch::<S, P>(simd, input, batch, scratch, output);
    }
}

#[inline(always)]
fn run_batch<S: Simd, const P: usize>(
    simd: S,
    input: CycleInput<'_>,
    batch: Batch,
    scratch: &mut [[Block; P]],
    output: &mut CycleOutput<'_>,
) {
    let CycleInput { old, wedge, axes, reach, .. } = input;
    let (old_slices, new_slices) = (wedge.slices(reach), wedge.slices(reach + 1));
    sum_3x3(simd, old, old_slices, batch, scratch);

    // The list Sⱼ starts at `scratch[starts[j]]`.
    let mut starts = [0; MAX_AXES];
    for j in 1..axes {
        starts[j] = starts[j - 1] + wedge.below(axes - j + 1, reach + 1) * batch.len;
    }

    // Each pass writes the new boards whose places differ only in the last coordinate. `prefix`
    // holds the other coordinates.
    let prefix_len = axes.saturating_sub(1);
    let mut prefix = Place::first(prefix_len);
    let mut first_changed = 0;
    let mut board = 0;
    while board < new_slices {
        // Here j counts from 0, so each step reads the list Sⱼ and writes Sⱼ₊₁.
        for (j, &z) in prefix.coordinates().iter().enumerate().skip(first_changed) {
            let (done, next) = scratch.split_at_mut(starts[j + 1]);
            next_list(simd, input, axes - j, z as usize, batch.len, &done[starts[j]..], next);
        }
        let last_list = &scratch[starts[prefix_len]..];

        let last_z = match prefix.coordinates().last() {
            Some(&z) => z as usize,
            None if axes == 0 => 0,
            // With one axis, z goes up to the new reach.
            None => reach + 1,
        };
        for z in 0..last_z + 1 {
            let new_words = output.words_mut(board, old, batch);
            let old_words = if board < old_slices {
                Some(&old.board(board)[batch.first * BLOCK_WORDS..])
            } else {
                None
            };
            finish_board(simd, input, z, batch.len, last_list, old_words, new_words);
            board += 1;
        }
        first_changed = prefix.advance();
    }
}

/// Computes the list S₀ for the first `board_count` boards.
#[inline(always)]
fn sum_3x3<S: Simd, const P: usize>(
    simd: S,
    old: &Boards,
    board_count: usize,
    batch: Batch,
    list: &mut [[Block; P]],
) {
    for (board, entry) in list.chunks_exact_mut(batch.len).take(board_count).enumerate() {
        for (block, sums) in (batch.first..).zip(entry) {
            let (words, start) = old.locate(board);
            let here = start + block * BLOCK_WORDS;
            Counter::<S, P>::square_sums(simd, words, here, old.frame.pitch).store(sums);
        }
    }
}

/// Sums along the last axis and applies the rule, for the board whose last coordinate is `z`.
/// `old_words` is `None` if the board is beyond the reach of the old world.
#[inline(always)]
fn finish_board<S: Simd, const P: usize>(
    simd: S,
    input: CycleInput<'_>,
    z: usize,
    batch_len: usize,
    last_list: &[[Block; P]],
    old_words: Option<&[u64]>,
    new_words: &mut [u64],
) {
    let CycleInput { axes, reach, rule, .. } = input;
    // `stored` says how many of `lower_z`, `z` and `z + 1` are within the old reach. With no
    // extra axes, the 3 x 3 sums are already the totals, so they are the only term.
    let stored = if axes == 0 { 1 } else { slices_stored(z, reach) };
    let lower_z = if axes == 0 { 0 } else { z.abs_diff(1) };

    for (block, new) in new_words.chunks_exact_mut(BLOCK_WORDS).enumerate() {
        let index = |z: usize| z * batch_len + block;
        let terms = [index(lower_z), index(z), index(z + 1)];
        let total = sum_along_axis(simd, last_list, terms, z, stored);
        let active = match old_words {
            Some(words) => load_block(simd, &words[block * BLOCK_WORDS..]),
            None => u64x8::splat(simd, 0),
        };
        total.decide(simd, rule, active).store_slice(new);
    }
}

/// Computes the list Sⱼ for zⱼ = `z`. `from` is Sⱼ₋₁, whose places have `length` coordinates.
///
/// Each sum has three terms, whose places are b with a `z - 1`, a `z` or a `z + 1` sorted into it.
/// To find them without sorting, we take the b in *groups*. The b of a group have the same number
/// of coordinates that are `z + 1`, and the same number that are `z`. The added coordinate then
/// goes in at the same position for all of them, so the places of each term are consecutive too.
///
/// Each line here is one group, for `z` = 2 and a b of two coordinates. `320` is (3, 2, 0).
///
/// ```text
/// 3s  2s  b           lower term     own term       upper term
/// 0   0   00 10 11    100 110 111    200 210 211    300 310 311
/// 0   1   20 21       210 211        220 221        320 321
/// 0   2   22          221            222            322
/// 1   0   30 31       310 311        320 321        330 331
/// 1   1   32          321            322            332
/// 2   0   33          331            332            333
/// ```
#[inline(always)]
fn next_list<S: Simd, const P: usize>(
    simd: S,
    input: CycleInput<'_>,
    length: usize,
    z: usize,
    batch_len: usize,
    from: &[[Block; P]],
    to: &mut [[Block; P]],
) {
    let wedge = input.wedge;
    // How many of `z - 1`, `z` and `z + 1` the old world reaches.
    let stored = slices_stored(z, input.reach);
    let b_length = length - 1;

    let mut written = 0;
    // `higher`, `equal` and `rest` count the coordinates of b that are `z + 1`, `z` and less than
    // `z`. A b can contain `z + 1`, or `z`, only if the old world reaches that far.
    let higher_end = if stored == 3 { length } else { 1 };
    for higher in 0..higher_end {
        // No coordinate is lower than 0, so for `z` = 0 there is no rest.
        let equal_start = if z == 0 { b_length - higher } else { 0 };
        let equal_end = if stored >= 2 { length - higher } else { 1 };
        for equal in equal_start..equal_end {
            let rest = b_length - higher - equal;

            // Find the number of each term's first place. `first_with` gives that of the place with
            // so many `z + 1` and so many `z`, and then zeros. The lower term also has a `z - 1`.
            // For the fourth line of the table, `first_with` finds 300, and `below(2, 1)` counts
            // the one ending, 00, that comes before 10. Their sum is the number of 310.
            let upper = wedge.first_with(length, z, higher + 1, equal);
            let own = wedge.first_with(length, z, higher, equal + 1);
            let lower = match z {
                0 => upper,
                _ => wedge.first_with(length, z, higher, equal) + wedge.below(rest + 1, z - 1),
            };

            let group = &mut to[written..][..wedge.below(rest, z) * batch_len];
            written += group.len();
            for (offset, sums) in group.iter_mut().enumerate() {
                let index = |first_place: usize| first_place * batch_len + offset;
                let terms = [index(lower), index(own), index(upper)];
                sum_along_axis::<S, P>(simd, from, terms, z, stored).store(sums);
            }
        }
    }
}

impl CycleOutput<'_> {
    /// The words of `batch` in one new board, which has the same size as the `old` boards.
    #[inline(always)]
    fn words_mut(&mut self, board: usize, old: &Boards, batch: Batch) -> &mut [u64] {
        let from_first = match self {
            Self::Whole(words) => {
                &mut words[board * old.frame.words() + batch.first * BLOCK_WORDS..]
            }
            Self::Share { parts, first_block } => {
                &mut parts[board][(batch.first - *first_block) * BLOCK_WORDS..]
            }
        };
        &mut from_first[..batch.len * BLOCK_WORDS]
    }
}

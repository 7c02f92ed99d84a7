//! Counting neighbours for a block of 512 cells at once.
//!
//! The counts are *bit-sliced*: each binary digit of all 512 counts is stored in its own *plane*.
//!
//! ```text
//! counts     3 0 5 2 …
//! plane 0    1 0 1 0 …     the ones
//! plane 1    1 0 0 1 …     the twos
//! plane 2    0 0 1 0 …     the fours
//! ```
//!
//! Binary addition on whole planes then adds all 512 counts in a few logical operations. It
//! saturates: a count that would overflow stays at the largest value that the planes hold. Life
//! needs only 3 planes, because a total of 7 has the same effect as a total of 70.
//!
//! A *total* is a count that includes the cell itself. That makes the neighbourhood a full
//! 3 x 3 x … box, which can be summed one axis at a time.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::boards::BLOCK_WORDS;
use crate::engines::job::{OverBudget, try_zeroed_words};
use crate::rule::{Rule, Span};

/// One plane of a block, in memory.
pub(crate) type Block = [u64; BLOCK_WORDS];

/// Blocks that each start a cache line. Aligning them by hand is faster than asking the allocator.
#[derive(Default)]
pub(crate) struct AlignedBlocks(Vec<u64>);

impl AlignedBlocks {
    pub(crate) fn new(count: usize) -> Result<Self, OverBudget> {
        // The extra block leaves space to skip to the first aligned word.
        try_zeroed_words((count + 1) * BLOCK_WORDS).map(Self)
    }

    pub(crate) fn as_mut_slice(&mut self) -> &mut [Block] {
        let skipped = self.0.as_ptr().align_offset(size_of::<Block>()) % BLOCK_WORDS;
        let aligned = self.0.get_mut(skipped..).unwrap_or_default();
        aligned.as_chunks_mut().0
    }
}

/// The counts of a block of cells in `P` planes, lowest first.
#[derive(Clone, Copy)]
pub(crate) struct Counter<S: Simd, const P: usize>([u64x8<S>; P]);

/// The cycle is compiled for each of these numbers of planes. The last is enough for any rule.
pub(crate) const PLANES: [usize; 4] = [3, 5, 8, 30];

/// The first entry of [`PLANES`] that is enough for `rule`.
pub(crate) fn planes_for(rule: &Rule) -> usize {
    let needed = rule.saturated_total().ilog2() as usize + 1;
    PLANES.into_iter().find(|&planes| planes >= needed).unwrap_or(PLANES[3])
}

/// A rule, and the facts about it that are computed once for all cycles.
#[derive(Clone, Copy)]
pub(crate) struct PreparedRule<'a> {
    counts: &'a Rule,
    pub(crate) is_life: bool,
    pub(crate) planes: usize,
}

impl<'a> PreparedRule<'a> {
    pub(crate) fn new(rule: &'a Rule) -> Self {
        Self { counts: rule, is_life: *rule == Rule::LIFE, planes: planes_for(rule) }
    }
}

/// The sum and the carry of three bits.
#[inline(always)]
fn full_add<S: Simd>(a: u64x8<S>, b: u64x8<S>, c: u64x8<S>) -> (u64x8<S>, u64x8<S>) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}

#[inline(always)]
pub(crate) fn load_block<S: Simd>(simd: S, words: &[u64]) -> u64x8<S> {
    u64x8::from_slice(simd, &words[..BLOCK_WORDS])
}

/// Adds three cells that lie side by side. For each bit of the block at the start of `words`, this
/// returns the sum and the carry of the bits that come `shift - 1`, `shift` and `shift + 1` later.
#[inline(always)]
fn three_across<S: Simd>(simd: S, words: &[u64], shift: u32) -> (u64x8<S>, u64x8<S>) {
    let (low, high) = (load_block(simd, words), load_block(simd, &words[1..]));
    full_add(
        low >> (shift - 1) | high << (65 - shift),
        low >> shift | high << (64 - shift),
        low >> (shift + 1) | high << (63 - shift),
    )
}

impl<S: Simd, const P: usize> Counter<S, P> {
    #[inline(always)]
    pub(crate) fn zero(simd: S) -> Self {
        Self([u64x8::splat(simd, 0); P])
    }

    #[inline(always)]
    pub(crate) fn load(simd: S, blocks: &[Block; P]) -> Self {
        let mut counter = Self::zero(simd);
        for (plane, block) in counter.0.iter_mut().zip(blocks) {
            *plane = u64x8::load_array_ref(simd, block);
        }
        counter
    }

    #[inline(always)]
    pub(crate) fn store(self, blocks: &mut [Block; P]) {
        for (plane, block) in self.0.iter().zip(blocks) {
            plane.store_array(block);
        }
    }

    /// Counts the active cells in the 3 x 3 square around each cell of the block that starts at
    /// word `here`. A row has `pitch` bits.
    #[inline(always)]
    pub(crate) fn square_sums(simd: S, words: &[u64], here: usize, pitch: usize) -> Self {
        let (row_words, shift) = (pitch / 64, pitch as u32 % 64);

        // Sum three cells in each of the three rows. Each result is a pair of ones and twos.
        let row_above = &words[here - row_words - 1..][..BLOCK_WORDS + 1];
        let above = three_across(simd, row_above, 64 - shift);
        let row_below = &words[here + row_words..][..BLOCK_WORDS + 1];
        let below = three_across(simd, row_below, shift);

        let row = &words[here - 1..][..BLOCK_WORDS + 2];
        let before = load_block(simd, row);
        let own = load_block(simd, &row[1..]);
        let after = load_block(simd, &row[2..]);
        let middle = full_add(own << 1 | before >> 63, own, own >> 1 | after << 63);

        // Add the three rows.
        let (ones, carry) = full_add(above.0, middle.0, below.0);
        let (twos, fours) = full_add(above.1, middle.1, below.1);
        let mut sums = Self::zero(simd);
        sums.0[0] = ones;
        sums.0[1] = twos ^ carry;
        sums.0[2] = fours ^ (twos & carry);
        let eights = fours & twos & carry;
        match sums.0.get_mut(3) {
            Some(plane) => *plane = eights,
            None => sums.saturate(eights, P),
        }
        sums
    }

    /// Adds two counters, cell by cell, and saturates.
    #[inline(always)]
    pub(crate) fn plus(mut self, other: Self) -> Self {
        let mut carry = self.0[0] & other.0[0];
        self.0[0] ^= other.0[0];
        for plane in 1..P - 1 {
            (self.0[plane], carry) = full_add(self.0[plane], other.0[plane], carry);
        }
        // The top bit is set whether the sum reaches it or overflows.
        let (a, b) = (self.0[P - 1], other.0[P - 1]);
        self.0[P - 1] = a | b | carry;
        let (_, overflow) = full_add(a, b, carry);
        self.saturate(overflow, P - 1);
        self
    }

    /// Sets the lowest `planes` bits in the counts of these `cells`, which have overflowed.
    #[inline(always)]
    fn saturate(&mut self, cells: u64x8<S>, planes: usize) {
        for plane in &mut self.0[..planes] {
            *plane |= cells;
        }
    }

    /// [`Rule::is_active_next`] for a whole block. `self` holds the totals.
    #[inline(always)]
    pub(crate) fn decide(self, simd: S, rule: PreparedRule<'_>, active: u64x8<S>) -> u64x8<S> {
        if P == 3 && rule.is_life {
            return self.decide_life(active);
        }
        let born = self.within(simd, &rule.counts.birth, 0) & !active;
        let surviving = self.within(simd, &rule.counts.survival, 1) & active;
        born | surviving
    }

    /// [`decide`](Self::decide) for [`Rule::LIFE`], on 3 planes.
    #[inline(always)]
    pub(crate) fn decide_life(self, active: u64x8<S>) -> u64x8<S> {
        // A total of 3 is a birth or a survival on 2; a total of 4 is a survival on 3.
        let (ones, twos, fours) = (self.0[0], self.0[1], self.0[2]);
        (ones & twos & !fours) | (active & fours & !(ones | twos))
    }

    /// The cells whose total minus `own` is in one of the `spans`. `own` is 1 for active cells.
    #[inline(always)]
    fn within(self, simd: S, spans: &[Span], own: u32) -> u64x8<S> {
        let mut cells = u64x8::splat(simd, 0);
        for &(first, last) in spans {
            cells |= self.at_least(simd, first + own) & !self.at_least(simd, last + own + 1);
        }
        cells
    }

    /// The cells whose total is `bound` or more. The bits are compared from the lowest up, so the
    /// highest bit that differs from the bound's decides.
    #[inline(always)]
    fn at_least(self, simd: S, bound: u32) -> u64x8<S> {
        let mut cells = u64x8::splat(simd, !0);
        for (bit, &plane) in self.0.iter().enumerate() {
            cells = if bound >> bit & 1 == 1 { plane & cells } else { plane | cells };
        }
        cells
    }
}

/// How many of the slices at `z - 1`, `z` and `z + 1` the old world stores. Those beyond its
/// `reach` are blank: if that is 2, the answers for `z` = 1, 2 and 3 are 3, 2 and 1.
#[inline(always)]
pub(crate) fn slices_stored(z: usize, reach: usize) -> usize {
    (reach + 2 - z).min(3)
}

/// Adds the sums for `z - 1`, `z` and `z + 1`, whose indices are `lower`, `own` and `upper`. Only
/// the first `stored` of them exist: see [`slices_stored`].
#[inline(always)]
pub(crate) fn sum_along_axis<S: Simd, const P: usize>(
    simd: S,
    sums: &[[Block; P]],
    [lower, own, upper]: [usize; 3],
    z: usize,
    stored: usize,
) -> Counter<S, P> {
    match stored {
        3 => Counter::load(simd, &sums[lower])
            .plus(Counter::load(simd, &sums[own]))
            .plus(Counter::load(simd, &sums[upper])),
        // The reach is 0. The slice at 1 is blank, and so is its mirror image at -1.
        2 if z == 0 => Counter::load(simd, &sums[own]),
        2 => Counter::load(simd, &sums[lower]).plus(Counter::load(simd, &sums[own])),
        _ => Counter::load(simd, &sums[lower]),
    }
}

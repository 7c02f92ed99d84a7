//! Counting neighbours for a line of 512 cells at once.
//!
//! Bit `i` of every cell's count is kept in plane `i`, so adding is a few logical operations on
//! whole vectors. Counts stop at the largest that the planes hold, which is chosen so that the rule
//! treats all from there on alike. A count includes the cell itself: that makes the 3 x 3 x …
//! neighbourhood a product, which can be summed one axis at a time.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::stack::{LINE_WORDS, zeros};
use crate::engines::job::OverBudget;
use crate::rule::Rule;
use crate::rule::Span;

/// One plane of a line, in memory.
pub(crate) type Line = [u64; LINE_WORDS];

/// Lines that each start a cache line. Aligning them by hand is quicker than asking the allocator.
#[derive(Default)]
pub(crate) struct Lines(Vec<u64>);

impl Lines {
    pub(crate) fn new(count: usize) -> Result<Self, OverBudget> {
        zeros((count + 1) * LINE_WORDS).map(Self)
    }

    pub(crate) fn as_mut_slice(&mut self) -> &mut [Line] {
        let skipped = self.0.as_ptr().align_offset(size_of::<Line>()) % LINE_WORDS;
        self.0.get_mut(skipped..).unwrap_or_default().as_chunks_mut().0
    }
}

/// The counts of a line of cells in `P` planes, lowest first.
#[derive(Clone, Copy)]
pub(crate) struct Counter<S: Simd, const P: usize>([u64x8<S>; P]);

/// The numbers of planes that there is code for. The last holds any rule's counts.
pub(crate) const PLANES: [usize; 4] = [3, 5, 8, 30];

/// The fewest planes that tell apart all the totals that `rule` does.
pub(crate) fn planes_for(rule: &Rule) -> usize {
    // With the cell itself, totals up to the cap matter, and one more stands for all beyond.
    let needed = (rule.cap() + 1).ilog2() as usize + 1;
    PLANES.into_iter().find(|&planes| planes >= needed).unwrap_or(PLANES[3])
}

/// A rule, and what applying it takes.
#[derive(Clone, Copy)]
pub(crate) struct Law<'a> {
    rule: &'a Rule,
    is_life: bool,
    pub(crate) planes: usize,
}

impl<'a> Law<'a> {
    pub(crate) fn new(rule: &'a Rule) -> Self {
        Self { rule, is_life: *rule == Rule::LIFE, planes: planes_for(rule) }
    }
}

/// The sum and the carry of three bits.
#[inline(always)]
fn full_add<S: Simd>(a: u64x8<S>, b: u64x8<S>, c: u64x8<S>) -> (u64x8<S>, u64x8<S>) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}

#[inline(always)]
pub(crate) fn load_line<S: Simd>(simd: S, words: &[u64]) -> u64x8<S> {
    u64x8::from_slice(simd, &words[..LINE_WORDS])
}

/// The sum and carry of the three cells that are `shift - 1`, `shift` and `shift + 1` bits on.
#[inline(always)]
fn three_across<S: Simd>(simd: S, words: &[u64], shift: u32) -> (u64x8<S>, u64x8<S>) {
    let (low, high) = (load_line(simd, words), load_line(simd, &words[1..]));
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
    pub(crate) fn load(simd: S, lines: &[Line; P]) -> Self {
        let mut counter = Self::zero(simd);
        for (plane, line) in counter.0.iter_mut().zip(lines) {
            *plane = u64x8::load_array_ref(simd, line);
        }
        counter
    }

    #[inline(always)]
    pub(crate) fn store(self, lines: &mut [Line; P]) {
        for (plane, line) in self.0.iter().zip(lines) {
            plane.store_array(line);
        }
    }

    /// For each cell of the line that starts at word `here`, the active cells in the 3 x 3 square
    /// round it. A row is `pitch` bits.
    #[inline(always)]
    pub(crate) fn square_sums(simd: S, words: &[u64], here: usize, pitch: usize) -> Self {
        let (row_words, shift) = (pitch / 64, pitch as u32 % 64);
        let above =
            three_across(simd, &words[here - row_words - 1..][..LINE_WORDS + 1], 64 - shift);
        let below = three_across(simd, &words[here + row_words..][..LINE_WORDS + 1], shift);

        let row = &words[here - 1..][..LINE_WORDS + 2];
        let (before, own, after) =
            (load_line(simd, row), load_line(simd, &row[1..]), load_line(simd, &row[2..]));
        let level = full_add(own << 1 | before >> 63, own, own >> 1 | after << 63);

        let (ones, carry) = full_add(above.0, level.0, below.0);
        let (twos, fours) = full_add(above.1, level.1, below.1);
        let mut sums = Self::zero(simd);
        (sums.0[0], sums.0[1], sums.0[2]) = (ones, twos ^ carry, fours ^ (twos & carry));
        let eights = fours & twos & carry;
        match sums.0.get_mut(3) {
            Some(plane) => *plane = eights,
            None => sums.saturate(eights, P),
        }
        sums
    }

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
        self.saturate(full_add(a, b, carry).1, P - 1);
        self
    }

    /// The sum of three, in fewer operations than two sums of two take.
    #[inline(always)]
    fn plus_both(mut self, b: Self, c: Self) -> Self {
        if P != 3 {
            return self.plus(b).plus(c);
        }
        let (ones, carry) = full_add(self.0[0], b.0[0], c.0[0]);
        let (twos, four) = full_add(self.0[1], b.0[1], c.0[1]);
        // Five bits are worth four each. Any one sets the top plane, and any two overflow it.
        let (mut any, mut two) = (four | (twos & carry), four & (twos & carry));
        for top in [self.0[2], b.0[2], c.0[2]] {
            (any, two) = (any | top, two | (any & top));
        }
        (self.0[0], self.0[1], self.0[2]) = (ones | two, (twos ^ carry) | two, any);
        self
    }

    #[inline(always)]
    fn saturate(&mut self, cells: u64x8<S>, planes: usize) {
        for plane in &mut self.0[..planes] {
            *plane |= cells;
        }
    }

    /// [`Rule::is_active_next`] for a whole line, from the cells that are `alive` and these totals.
    #[inline(always)]
    pub(crate) fn decide(self, simd: S, law: Law<'_>, alive: u64x8<S>) -> u64x8<S> {
        if P == 3 && law.is_life {
            // A total of 3 is a birth or a survival on 2; a total of 4 is a survival on 3.
            let (ones, twos, fours) = (self.0[0], self.0[1], self.0[2]);
            return (ones & twos & !fours) | (alive & fours & !(ones | twos));
        }
        (self.within(simd, &law.rule.birth, 0) & !alive)
            | (self.within(simd, &law.rule.survival, 1) & alive)
    }

    #[inline(always)]
    fn within(self, simd: S, spans: &[Span], own: u32) -> u64x8<S> {
        let mut cells = u64x8::splat(simd, 0);
        for &(first, last) in spans {
            cells |= self.at_least(simd, first + own) & !self.at_least(simd, last + own + 1);
        }
        cells
    }

    #[inline(always)]
    fn at_least(self, simd: S, bound: u32) -> u64x8<S> {
        let mut cells = u64x8::splat(simd, !0);
        for (bit, &plane) in self.0.iter().enumerate() {
            cells = if bound >> bit & 1 == 1 { plane & cells } else { plane | cells };
        }
        cells
    }
}

/// How many of the slices at `z - 1`, `z` and `z + 1` the old world has.
#[inline(always)]
pub(crate) fn terms_present(z: usize, reach: usize) -> usize {
    (reach + 2 - z).min(3)
}

/// Adds the sums at `z - 1`, `z` and `z + 1`, which are at these indices, as far as they exist.
#[inline(always)]
pub(crate) fn add_up<S: Simd, const P: usize>(
    simd: S,
    sums: &[[Line; P]],
    [lower, own, upper]: [usize; 3],
    z: usize,
    present: usize,
) -> Counter<S, P> {
    match present {
        3 => Counter::load(simd, &sums[lower])
            .plus_both(Counter::load(simd, &sums[own]), Counter::load(simd, &sums[upper])),
        // The slice at -1 is the one at 1, and so is missing too.
        2 if z == 0 => Counter::load(simd, &sums[own]),
        2 => Counter::load(simd, &sums[lower]).plus(Counter::load(simd, &sums[own])),
        _ => Counter::load(simd, &sums[lower]),
    }
}

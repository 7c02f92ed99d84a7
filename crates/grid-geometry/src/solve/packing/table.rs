//! A position with few placements left, as a table of bits.
//!
//! The live placements and open items are numbered afresh, and the table says which uses which:
//!
//! ```text
//!                placements
//!              0 1 2 3 4 5 6 7   8 9 …
//!     live     1 0 1 1 0 0 0 1   0 0       ways
//!
//!     cell 0   1 1 1 0 0 0 0 0   0 0        2
//!     cell 1   1 0 0 1 1 0 0 1   1 0        3
//!     kind A   0 1 0 0 0 1 0 1   0 1        1   <- the scarcest
//!              \_____________/
//!                one column
//! ```
//!
//! Laying a piece clears the rows of its items from `live`. An item's *ways* are the bits that its
//! row shares with `live`. To count those, the table is kept a second time, as *columns*: a byte
//! from each of 64 rows. One AND and one count of bits then serve all 64, and a column with no live
//! placement is skipped.

// Several arrays share each index, and plain loops are sure to be inlined into the vector code.
#![expect(clippy::needless_range_loop)]

use alloc::vec;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u64x8};

use super::cover::Cover;
use super::walk::Walk;
use crate::word::set_bits;

/// The vectors across a row. A wider table is slower to search, and a narrower one is built too often.
const WIDTH: usize = 3;
/// The vectors down the table, each for 64 items.
const HEIGHT: usize = 2;

/// The first byte of each vector in a row stays empty, for [`Table::ways`].
const MOST_PLACEMENTS: usize = WIDTH * 63 * 8;

/// The contents of one vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Vector([u8; 64]);

const ZEROS: Vector = Vector([0; 64]);

pub(super) struct Table {
    rows: [[Vector; WIDTH]; 64 * HEIGHT],
    columns: [[[Vector; 64]; WIDTH]; HEIGHT],
    /// For each placement, a bit for each of its items.
    items: [[u64; HEIGHT]; 512 * WIDTH],
    /// For each placement, its number in the [`Cover`].
    pub(super) numbers: [u32; 512 * WIDTH],
    /// A bit for each item that is a kind of piece, and for each that must be used up.
    kinds: [u64; HEIGHT],
    needed: [u64; HEIGHT],
    /// How much of the height is in use.
    height: usize,
}

/// What is left of a table after some pieces are laid.
#[derive(Clone, Copy)]
pub(super) struct Position {
    /// A bit for each placement.
    live: [Vector; WIDTH],
    /// A byte for each item: how often it may still be used, and its ways once they are counted.
    copies: [Vector; HEIGHT],
    ways: [Vector; HEIGHT],
}

impl Position {
    pub(super) const EMPTY: Self =
        Self { live: [ZEROS; WIDTH], copies: [ZEROS; HEIGHT], ways: [ZEROS; HEIGHT] };
}

impl Table {
    pub(super) const EMPTY: Self = Self {
        rows: [[ZEROS; WIDTH]; 64 * HEIGHT],
        columns: [[[ZEROS; 64]; WIDTH]; HEIGHT],
        items: [[0; HEIGHT]; 512 * WIDTH],
        numbers: [0; 512 * WIDTH],
        kinds: [0; HEIGHT],
        needed: [0; HEIGHT],
        height: 0,
    };

    pub(super) fn has_room_for(walk: &Walk) -> bool {
        walk.live <= MOST_PLACEMENTS && walk.open <= 64 * HEIGHT
    }

    /// Becomes the table of the walk's position, and returns that.
    pub(super) fn load(&mut self, cover: &Cover, walk: &Walk) -> Position {
        *self = Self::EMPTY;
        self.height = walk.open.div_ceil(64);
        let mut position = Position::EMPTY;

        let mut renumbered = vec![0; walk.copies.len()];
        let open = walk.copies.iter().enumerate().filter(|&(_, &copies)| copies > 0);
        for (item, (old, &copies)) in open.enumerate() {
            let (down, lane) = (item / 64, item % 64);
            renumbered[old] = item as u8;
            // More copies than there are cells are as good as any number.
            position.copies[down].0[lane] = copies.try_into().unwrap_or(u8::MAX);
            self.kinds[down] |= u64::from(cover.kinds().contains(&old)) << lane;
            self.needed[down] |= u64::from(old < cover.needed) << lane;
        }

        for (index, number) in walk.live_placements().into_iter().enumerate() {
            // The columns are dealt out in turn, so each vector keeps about as many live ones.
            let (column, bit) = (index / 8, index % 8);
            let (across, byte) = (column % WIDTH, 1 + column / WIDTH);
            let placement = 512 * across + 8 * byte + bit;
            self.numbers[placement] = number;
            position.live[across].0[byte] |= 1 << bit;
            for &old in cover.items(number) {
                let item = usize::from(renumbered[old as usize]);
                self.rows[item][across].0[byte] |= 1 << bit;
                self.columns[item / 64][across][byte].0[item % 64] |= 1 << bit;
                self.items[placement][item / 64] |= 1 << (item % 64);
            }
        }
        position
    }

    /// Makes `after` the position that laying `placement` leads to.
    #[inline(always)]
    pub(super) fn lay<S: Simd>(
        &self,
        simd: S,
        before: &Position,
        placement: usize,
        after: &mut Position,
    ) {
        let mut ruled_out = [u8x64::splat(simd, 0); WIDTH];
        for down in 0..self.height.min(HEIGHT) {
            let (items, copies) = (self.items[placement][down], before.copies[down].load(simd));
            let copies = mask8x64::from_bitmask(simd, items).select(copies - 1, copies);
            copies.store_array(&mut after.copies[down].0);
            for used_up in set_bits(items & !nonzero(copies)) {
                for across in 0..WIDTH {
                    ruled_out[across] |= self.rows[64 * down + used_up][across].load(simd);
                }
            }
        }
        for across in 0..WIDTH {
            let live = before.live[across].load(simd) & !ruled_out[across];
            live.store_array(&mut after.live[across].0);
        }
    }

    /// Counts the ways of each item, and says whether every needed item has as many as it has copies.
    #[inline(always)]
    pub(super) fn count_ways<S: Simd>(&self, simd: S, position: &mut Position) -> bool {
        let mut short = 0;
        for down in 0..self.height.min(HEIGHT) {
            let copies = position.copies[down].load(simd);
            if nonzero(copies) & self.needed[down] != 0 {
                let ways = self.ways(simd, &position.live, down);
                ways.store_array(&mut position.ways[down].0);
                short |= ways.simd_lt(copies).to_bitmask() & self.needed[down];
            }
        }
        short == 0
    }

    /// The ways of 64 items, up to 255.
    ///
    /// The end of a loop is a branch that cannot be predicted, so one loop serves the whole row. A
    /// vector that has run out of live columns gives its first, which is empty.
    #[inline(always)]
    fn ways<S: Simd>(&self, simd: S, live: &[Vector; WIDTH], down: usize) -> u8x64<S> {
        let (mut ways, mut live_columns) = (u8x64::splat(simd, 0), [0; WIDTH]);
        for across in 0..WIDTH {
            live_columns[across] = nonzero(live[across].load(simd));
        }
        while live_columns.iter().fold(0, |any, columns| any | columns) != 0 {
            for across in 0..WIDTH {
                let byte = live_columns[across].trailing_zeros() as usize % 64;
                live_columns[across] &= live_columns[across].wrapping_sub(1);
                let shared = self.columns[down][across][byte].load(simd) & live[across].0[byte];
                ways = ways.saturating_add(shared.count_ones());
            }
        }
        ways
    }

    /// The needed item with the fewest ways, unless the pieces or the cells have run out. It is never
    /// a kind with several copies left, whose placements could be tried in any order.
    #[inline(always)]
    pub(super) fn scarcest<S: Simd>(&self, simd: S, position: &Position) -> Option<usize> {
        let (mut kinds_left, mut scarcest) = (0, None);
        for down in 0..self.height.min(HEIGHT) {
            let copies = position.copies[down].load(simd);
            kinds_left |= nonzero(copies) & self.kinds[down];
            let candidates = copies.simd_eq(1).to_bitmask() & self.needed[down];
            if candidates != 0 {
                let (ways, most) = (position.ways[down].load(simd), u8x64::splat(simd, u8::MAX));
                let fewest =
                    mask8x64::from_bitmask(simd, candidates).select(ways, most).reduce_min();
                let lane = (ways.simd_eq(fewest).to_bitmask() & candidates).trailing_zeros();
                let found = (fewest, 64 * down + lane as usize);
                scarcest = Some(scarcest.map_or(found, |earlier| found.min(earlier)));
            }
        }
        scarcest.filter(|_| kinds_left != 0).map(|(_, item)| item)
    }

    /// The live placements that use `item`.
    #[inline(always)]
    pub(super) fn users<S: Simd>(&self, simd: S, position: &Position, item: usize) -> Placements {
        let mut users = Placements { words: [[0; 8]; WIDTH], nonzero: 0 };
        for across in 0..WIDTH {
            let shared = position.live[across].load(simd) & self.rows[item][across].load(simd);
            let words: u64x8<S> = shared.bitcast();
            words.store_array(&mut users.words[across]);
            users.nonzero |= words.simd_ne(0).to_bitmask() << (8 * across);
        }
        users
    }
}

/// Goes through a set of placements with one loop, and not one within another.
pub(super) struct Placements {
    words: [[u64; 8]; WIDTH],
    /// A bit for each word that is not 0.
    nonzero: u64,
}

impl Iterator for Placements {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let index = self.nonzero.trailing_zeros() as usize;
        let stored = self.words.as_flattened_mut().get_mut(index)?;
        let word = u64::from_le(*stored);
        *stored = (word & (word - 1)).to_le();
        self.nonzero ^= u64::from(*stored == 0) << index;
        Some(64 * index + word.trailing_zeros() as usize)
    }
}

impl Vector {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u8x64<S> {
        u8x64::load_array_ref(simd, &self.0)
    }
}

/// A bit for each byte that is not 0.
#[inline(always)]
fn nonzero<S: Simd>(bytes: u8x64<S>) -> u64 {
    bytes.simd_ne(0).to_bitmask()
}

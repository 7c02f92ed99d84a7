//! A position with few placements left, as a table of bits.
//!
//! The live placements and open items get new, small numbers, and the table says which uses which:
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
//! Laying a piece clears the rows of its items from `live`. An item's ways are the bits that its
//! row shares with `live`.
//!
//! To count those quickly, the table is stored a second time. A *band* is 64 rows, and a *column*
//! is one byte from each row of a band, which fills one vector. One AND and one count of bits then
//! serve 64 items, and a column with no live placement is skipped.

// Several arrays share each index, and plain loops are sure to be inlined into the vector code.
#![expect(clippy::needless_range_loop)]

use alloc::vec;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u64x8};

use super::cover::Cover;
use super::walk::Walk;
use crate::word::set_bits;

/// The vectors in a row. A wider table is slower to search, and a narrower one is built too often.
const WIDTH: usize = 3;
/// The most bands that a table can have.
const BANDS: usize = 2;

const BITS_PER_VECTOR: usize = 64 * 8;
const BITS_PER_ROW: usize = WIDTH * BITS_PER_VECTOR;

const MAX_ITEMS: usize = 64 * BANDS;
/// The first byte of each vector in a row stays empty, because [`BitTable::ways`] relies on that.
const MAX_PLACEMENTS: usize = WIDTH * (BITS_PER_VECTOR - 8);

/// The contents of one vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Vector([u8; 64]);

const ZEROS: Vector = Vector([0; 64]);

impl Vector {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u8x64<S> {
        u8x64::load_array_ref(simd, &self.0)
    }
}

/// Which placements use which items. Here a placement's number is the index of its bit in a row.
pub(super) struct BitTable {
    /// Indexed by item, then by vector.
    rows: [[Vector; WIDTH]; MAX_ITEMS],
    /// Indexed by band, then by the vector and the byte within a row.
    columns: [[[Vector; 64]; WIDTH]; BANDS],
    /// For each placement and band, a bit for each item that the placement uses.
    items: [[u64; BANDS]; BITS_PER_ROW],
    /// For each placement, its number in the [`Cover`].
    pub(super) cover_placements: [u32; BITS_PER_ROW],
    /// For each band, a bit for each item that is a kind of piece.
    kinds: [u64; BANDS],
    /// For each band, a bit for each required item.
    required: [u64; BANDS],
    bands_in_use: usize,
}

/// What is left of a table after some pieces are laid.
#[derive(Clone, Copy)]
pub(super) struct Position {
    /// A bit for each placement.
    live: [Vector; WIDTH],
    /// A byte for each item: how often it may still be used.
    copies: [Vector; BANDS],
    /// A byte for each item: its ways. Valid only after [`BitTable::count_ways`].
    ways: [Vector; BANDS],
}

impl Position {
    pub(super) const EMPTY: Self =
        Self { live: [ZEROS; WIDTH], copies: [ZEROS; BANDS], ways: [ZEROS; BANDS] };
}

impl BitTable {
    pub(super) const EMPTY: Self = Self {
        rows: [[ZEROS; WIDTH]; MAX_ITEMS],
        columns: [[[ZEROS; 64]; WIDTH]; BANDS],
        items: [[0; BANDS]; BITS_PER_ROW],
        cover_placements: [0; BITS_PER_ROW],
        kinds: [0; BANDS],
        required: [0; BANDS],
        bands_in_use: 0,
    };

    pub(super) fn has_room_for(walk: &Walk) -> bool {
        walk.live_count <= MAX_PLACEMENTS && walk.open_count <= MAX_ITEMS
    }

    /// Refills the table with the walk's open items and live placements, and returns the walk's
    /// position in the table's numbers.
    pub(super) fn load(&mut self, cover: &Cover, walk: &Walk) -> Position {
        *self = Self::EMPTY;
        self.bands_in_use = walk.open_count.div_ceil(64);
        let mut position = Position::EMPTY;

        let mut table_items = vec![0; walk.copies.len()];
        let open_items = walk.copies.iter().enumerate().filter(|&(_, &copies)| copies > 0);
        for (item, (cover_item, &copies)) in open_items.enumerate() {
            let (band, lane) = (item / 64, item % 64);
            table_items[cover_item] = item as u8;
            // A table has fewer than 255 cells, so it cannot use up 255 copies or more.
            position.copies[band].0[lane] = copies.try_into().unwrap_or(u8::MAX);
            self.kinds[band] |= u64::from(cover.kind_items().contains(&cover_item)) << lane;
            self.required[band] |= u64::from(cover_item < cover.required_count) << lane;
        }

        for (index, cover_placement) in walk.live_placements().into_iter().enumerate() {
            // The columns go to the vectors in turn, so that each vector keeps about as many live
            // columns as the others. Byte 0 is skipped.
            let (column, bit) = (index / 8, index % 8);
            let (vector, byte) = (column % WIDTH, 1 + column / WIDTH);
            let placement = BITS_PER_VECTOR * vector + 8 * byte + bit;

            self.cover_placements[placement] = cover_placement;
            position.live[vector].0[byte] |= 1 << bit;
            for &cover_item in cover.items_of(cover_placement) {
                let item = usize::from(table_items[cover_item as usize]);
                let (band, lane) = (item / 64, item % 64);
                self.rows[item][vector].0[byte] |= 1 << bit;
                self.columns[band][vector][byte].0[lane] |= 1 << bit;
                self.items[placement][band] |= 1 << lane;
            }
        }
        position
    }

    /// The bands that hold items. The `min` lets the compiler drop bounds checks.
    #[inline(always)]
    fn bands(&self) -> Range<usize> {
        0..self.bands_in_use.min(BANDS)
    }

    /// Lays `placement` in the position `before`, and writes the result to `after`.
    #[inline(always)]
    pub(super) fn lay<S: Simd>(
        &self,
        simd: S,
        before: &Position,
        placement: usize,
        after: &mut Position,
    ) {
        let mut ruled_out = [u8x64::splat(simd, 0); WIDTH];
        for band in self.bands() {
            let used = self.items[placement][band];
            let copies = before.copies[band].load(simd);
            let copies_left = mask8x64::from_bitmask(simd, used).select(copies - 1, copies);
            copies_left.store_array(&mut after.copies[band].0);

            let used_up = used & !nonzero_bytes(copies_left);
            for lane in set_bits(used_up) {
                for vector in 0..WIDTH {
                    ruled_out[vector] |= self.rows[64 * band + lane][vector].load(simd);
                }
            }
        }
        for vector in 0..WIDTH {
            let live = before.live[vector].load(simd) & !ruled_out[vector];
            live.store_array(&mut after.live[vector].0);
        }
    }

    /// Counts the ways of the items, and stores them in `position`. Returns `false` at a dead end,
    /// where a required item has fewer ways than copies.
    #[inline(always)]
    pub(super) fn count_ways<S: Simd>(&self, simd: S, position: &mut Position) -> bool {
        let mut too_few_ways = 0;
        for band in self.bands() {
            let copies = position.copies[band].load(simd);
            let open_and_required = nonzero_bytes(copies) & self.required[band];
            if open_and_required != 0 {
                let ways = self.ways(simd, &position.live, band);
                ways.store_array(&mut position.ways[band].0);
                too_few_ways |= ways.simd_lt(copies).to_bitmask() & self.required[band];
            }
        }
        too_few_ways == 0
    }

    /// Returns the ways of each item in a band. The counts stop at 255.
    ///
    /// The CPU cannot predict where a loop over the live columns ends. So there is one loop for the
    /// whole row, which takes a column from each vector in each pass. A vector that has no live
    /// column left gives its column 0, which is empty and adds nothing.
    #[inline(always)]
    fn ways<S: Simd>(&self, simd: S, live: &[Vector; WIDTH], band: usize) -> u8x64<S> {
        let mut live_columns = [0; WIDTH];
        for vector in 0..WIDTH {
            live_columns[vector] = nonzero_bytes(live[vector].load(simd));
        }

        let mut ways = u8x64::splat(simd, 0);
        while live_columns.iter().fold(0, |union, columns| union | columns) != 0 {
            for vector in 0..WIDTH {
                // Take the lowest set bit. A word of 0 has 64 trailing zeros, which gives byte 0.
                let byte = live_columns[vector].trailing_zeros() as usize % 64;
                live_columns[vector] &= live_columns[vector].wrapping_sub(1);

                let column = self.columns[band][vector][byte].load(simd);
                let live_users = column & live[vector].0[byte];
                ways = ways.saturating_add(live_users.count_ones());
            }
        }
        ways
    }

    /// Returns the open, required item with the fewest ways. Returns `None` at a solution, where
    /// the pieces or the cells have run out.
    ///
    /// It never returns a kind that has several copies left. The search would lay those copies in
    /// every order, and so find each solution several times.
    #[inline(always)]
    pub(super) fn scarcest_item<S: Simd>(&self, simd: S, position: &Position) -> Option<usize> {
        let mut open_kinds = 0;
        let mut scarcest = None;
        for band in self.bands() {
            let copies = position.copies[band].load(simd);
            open_kinds |= nonzero_bytes(copies) & self.kinds[band];

            let candidates = copies.simd_eq(1).to_bitmask() & self.required[band];
            if candidates != 0 {
                let ways = position.ways[band].load(simd);
                let is_candidate = mask8x64::from_bitmask(simd, candidates);
                let fewest = is_candidate.select(ways, u8x64::splat(simd, u8::MAX)).reduce_min();
                let lane = (ways.simd_eq(fewest).to_bitmask() & candidates).trailing_zeros();

                let ways_and_item = (fewest, 64 * band + lane as usize);
                scarcest = match scarcest {
                    Some(earlier) => Some(ways_and_item.min(earlier)),
                    None => Some(ways_and_item),
                };
            }
        }
        if open_kinds == 0 { None } else { scarcest.map(|(_, item)| item) }
    }

    /// Returns the live placements that use `item`.
    #[inline(always)]
    pub(super) fn live_users<S: Simd>(&self, simd: S, position: &Position, item: usize) -> RowBits {
        let mut users = RowBits { words: [[0; 8]; WIDTH], nonzero_words: 0 };
        for vector in 0..WIDTH {
            let bits = position.live[vector].load(simd) & self.rows[item][vector].load(simd);
            let words: u64x8<S> = bits.bitcast();
            words.store_array(&mut users.words[vector]);
            users.nonzero_words |= words.simd_ne(0).to_bitmask() << (8 * vector);
        }
        users
    }
}

/// Iterates over the set bits of a row, lowest first.
///
/// It takes one loop. A loop over the bits inside a loop over the words would have more ends for
/// the CPU to mispredict.
pub(super) struct RowBits {
    /// The bytes of the row, read as little-endian words.
    words: [[u64; 8]; WIDTH],
    /// A bit for each word that is not 0.
    nonzero_words: u64,
}

impl Iterator for RowBits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        // When no word is left, the index is 64. That is out of range, and ends the iteration.
        let index = self.nonzero_words.trailing_zeros() as usize;
        let stored = self.words.as_flattened_mut().get_mut(index)?;
        let word = u64::from_le(*stored);

        let without_lowest_bit = word & (word - 1);
        *stored = without_lowest_bit.to_le();
        self.nonzero_words ^= u64::from(without_lowest_bit == 0) << index;
        Some(64 * index + word.trailing_zeros() as usize)
    }
}

/// Returns a bit for each byte that is not 0.
#[inline(always)]
fn nonzero_bytes<S: Simd>(bytes: u8x64<S>) -> u64 {
    bytes.simd_ne(0).to_bitmask()
}

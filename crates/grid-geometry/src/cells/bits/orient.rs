//! Turning a bit grid: flips copy rows, and everything else transposes squares of 64 x 64.

use alloc::vec::Vec;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::BitGrid;
use crate::space::orientation::Flips;
use crate::{Orientation2, VectorPath};

impl BitGrid {
    /// A copy that is turned or mirrored.
    #[must_use]
    #[doc(alias = "rotate", alias = "flip", alias = "transpose")]
    pub fn oriented(&self, orientation: Orientation2) -> Self {
        let size = self.size.oriented(orientation);
        let Flips { transpose, horizontal, vertical } = orientation.flips();
        let level = VectorPath::current_level();
        let words = if size.volume() == 0 || orientation == Orientation2::IDENTITY {
            self.words.clone()
        } else if transpose {
            dispatch!(level, simd => transposed(simd, self, horizontal, vertical))
        } else if horizontal {
            dispatch!(level, _ => mirrored(self, vertical))
        } else {
            dispatch!(level, _ => upside_down(self))
        };
        Self { size, words }
    }
}

/// Returns the words of `grid` flipped vertically. It copies many rows at a time and then reverses
/// their order. For short rows, that is faster than one copy for each row.
#[inline(always)]
fn upside_down(grid: &BitGrid) -> Vec<u64> {
    const WORDS_PER_COPY: usize = 2048;
    let stride = grid.stride();
    let mut words = Vec::with_capacity(grid.words.len());
    for chunk in grid.words.rchunks(WORDS_PER_COPY.next_multiple_of(stride)) {
        let start = words.len();
        words.extend_from_slice(chunk);
        let mut rows = words[start..].chunks_exact_mut(stride);
        while let Some((upper, lower)) = rows.next().zip(rows.next_back()) {
            upper.swap_with_slice(lower);
        }
    }
    words
}

/// Returns the words of `grid` flipped horizontally, and also vertically if `vertical` is set.
#[inline(always)]
fn mirrored(grid: &BitGrid, vertical: bool) -> Vec<u64> {
    let padding = (64 * grid.stride() - grid.width()) as u32;
    let mut words = Vec::with_capacity(grid.words.len());
    // One mirrored row. The spare word at its end stays 0, for the shift below.
    let mut mirrored = alloc::vec![0; grid.stride() + 1];
    for y in 0..grid.height() {
        let row = grid.row(if vertical { grid.height() - 1 - y } else { y });

        for (word, old) in mirrored.iter_mut().zip(row.iter().rev()) {
            *word = old.reverse_bits();
        }
        // Reversing put the padding at the start of the row, so shift it out.
        if padding > 0 {
            for index in 0..row.len() {
                mirrored[index] =
                    (mirrored[index] >> padding) | (mirrored[index + 1] << (64 - padding));
            }
        }
        words.extend_from_slice(&mirrored[..row.len()]);
    }
    words
}

/// Returns the words of `grid` transposed, and then flipped as `horizontal` and `vertical` say.
///
/// The grid is cut into squares of 64 x 64 cells: one word from each of 64 rows. A vector holds
/// neighbouring words of a row, so its lanes transpose neighbouring squares at the same time. The
/// flips cost nothing, because they only change the order in which rows are read and written.
#[inline(always)]
fn transposed<S: Simd>(simd: S, grid: &BitGrid, horizontal: bool, vertical: bool) -> Vec<u64> {
    /// This many squares, one below the other, are written together, to fill a whole cache line.
    const STACKED_SQUARES: usize = 8;
    let lanes = S::u64s::LEN;
    let (width, height) = (grid.width(), grid.height());
    let new_stride = height.div_ceil(64);
    let mut words = alloc::vec![0; new_stride * width];
    let mut squares = alloc::vec![[S::u64s::splat(simd, 0); 64]; STACKED_SQUARES.min(new_stride)];

    // `top` and `left` count in squares.
    for top in (0..new_stride).step_by(STACKED_SQUARES) {
        let squares = &mut squares[..STACKED_SQUARES.min(new_stride - top)];
        for left in (0..grid.stride()).step_by(lanes) {
            for (square_y, square) in (top..).zip(&mut *squares) {
                for (y, vector) in (64 * square_y..).zip(&mut *square) {
                    let row = if y < height {
                        let old_y = if horizontal { height - 1 - y } else { y };
                        &grid.row(old_y)[left..]
                    } else {
                        &[]
                    };
                    *vector = load_padded(simd, row);
                }
                transpose_squares(simd, square);
            }

            // Column x of the grid becomes a row of the result.
            for x in 64 * left..width.min(64 * (left + lanes)) {
                let new_y = if vertical { width - 1 - x } else { x };
                let new_row = &mut words[new_y * new_stride + top..];
                for (word, square) in new_row.iter_mut().zip(&*squares) {
                    *word = square[x % 64].as_slice()[x / 64 % lanes];
                }
            }
        }
    }
    words
}

/// Loads the first words into a vector. If there are too few, the other lanes are 0.
#[inline(always)]
fn load_padded<S: Simd>(simd: S, words: &[u64]) -> S::u64s {
    match words.get(..S::u64s::LEN) {
        Some(whole) => S::u64s::from_slice(simd, whole),
        None => S::u64s::from_fn(simd, |lane| words.get(lane).copied().unwrap_or(0)),
    }
}

/// Transposes the square in each lane. It swaps the top right and bottom left quarters of the
/// square, then those of each quarter, and so on.
#[inline(always)]
fn transpose_squares<S: Simd>(simd: S, rows: &mut [S::u64s; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        // From the lowest bit, `half` ones and `half` zeros in turn. For 4 that is 0x0f0f…0f.
        let left_halves = S::u64s::splat(simd, u64::MAX / ((1 << half) + 1));
        for pair in 0..32 {
            // The rows in the upper halves. For 2 they are 0, 1, 4, 5, 8, 9, …
            let upper = pair / half * 2 * half + pair % half;
            let difference = ((rows[upper] >> half as u32) ^ rows[upper + half]) & left_halves;
            rows[upper] ^= difference << half as u32;
            rows[upper + half] ^= difference;
        }
    }
}

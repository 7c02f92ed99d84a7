//! Turning a bit grid: flips copy rows, and everything else transposes squares of 64 x 64.

use alloc::vec::Vec;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::BitGrid;
use crate::{Orientation2, VectorPath};

impl BitGrid {
    /// A copy that is turned or mirrored.
    #[must_use]
    #[doc(alias = "rotate", alias = "flip", alias = "transpose")]
    pub fn oriented(&self, orientation: Orientation2) -> Self {
        let size = self.size.oriented(orientation);
        let (transpose, horizontal, vertical) = orientation.steps();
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

/// Copies a block of rows at a time and then reverses their order, which for short rows is quicker
/// than one copy for each.
#[inline(always)]
fn upside_down(grid: &BitGrid) -> Vec<u64> {
    const BLOCK_WORDS: usize = 2048;
    let stride = grid.stride();
    let mut words = Vec::with_capacity(grid.words.len());
    for block in grid.words.rchunks(BLOCK_WORDS.next_multiple_of(stride)) {
        let start = words.len();
        words.extend_from_slice(block);
        let mut rows = words[start..].chunks_exact_mut(stride);
        while let Some((upper, lower)) = rows.next().zip(rows.next_back()) {
            upper.swap_with_slice(lower);
        }
    }
    words
}

#[inline(always)]
fn mirrored(grid: &BitGrid, vertical: bool) -> Vec<u64> {
    let padding = (64 * grid.stride() - grid.width()) as u32;
    let mut words = Vec::with_capacity(grid.words.len());
    let mut mirrored = alloc::vec![0; grid.stride() + 1];
    for y in 0..grid.height() {
        let row = grid.row(if vertical { grid.height() - 1 - y } else { y });

        for (word, old) in mirrored.iter_mut().zip(row.iter().rev()) {
            *word = old.reverse_bits();
        }
        // Reversing put the padding at the start of the row.
        if padding > 0 {
            for index in 0..row.len() {
                mirrored[index] =
                    mirrored[index] >> padding | mirrored[index + 1] << (64 - padding);
            }
        }
        words.extend_from_slice(&mirrored[..row.len()]);
    }
    words
}

/// Each lane of a vector transposes its own square, so a vector is read straight from a row. The
/// flips cost nothing: they are the order in which rows are read and written.
#[inline(always)]
fn transposed<S: Simd>(simd: S, grid: &BitGrid, horizontal: bool, vertical: bool) -> Vec<u64> {
    /// Squares that are written together, so that each write fills a cache line.
    const RUN: usize = 8;
    let lanes = S::u64s::LEN;
    let (width, height) = (grid.width(), grid.height());
    let stride = height.div_ceil(64);
    let mut words = alloc::vec![0; stride * width];
    let mut squares = alloc::vec![[S::u64s::splat(simd, 0); 64]; RUN.min(stride)];

    for first_row_word in (0..stride).step_by(RUN) {
        let squares = &mut squares[..RUN.min(stride - first_row_word)];
        for column_word in (0..grid.stride()).step_by(lanes) {
            for (row_word, square) in (first_row_word..).zip(&mut *squares) {
                for (y, vector) in (64 * row_word..).zip(&mut *square) {
                    let row = match y < height {
                        true => {
                            &grid.row(if horizontal { height - 1 - y } else { y })[column_word..]
                        }
                        false => &[],
                    };
                    *vector = match row.get(..lanes) {
                        Some(whole) => S::u64s::from_slice(simd, whole),
                        None => S::u64s::from_fn(simd, |lane| row.get(lane).copied().unwrap_or(0)),
                    };
                }
                transpose_squares(simd, square);
            }
            for x in 64 * column_word..width.min(64 * (column_word + lanes)) {
                let y = if vertical { width - 1 - x } else { x };
                for (word, square) in words[y * stride + first_row_word..].iter_mut().zip(&*squares)
                {
                    *word = square[x % 64].as_slice()[x / 64 % lanes];
                }
            }
        }
    }
    words
}

/// Swaps the off-diagonal quarters of the square, then of each quarter, and so on.
#[inline(always)]
fn transpose_squares<S: Simd>(simd: S, rows: &mut [S::u64s; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let left_halves = S::u64s::splat(simd, u64::MAX / ((1 << half) + 1));
        for pair in 0..32 {
            let upper = pair / half * 2 * half + pair % half;
            let difference = ((rows[upper] >> half as u32) ^ rows[upper + half]) & left_halves;
            rows[upper] ^= difference << half as u32;
            rows[upper + half] ^= difference;
        }
    }
}

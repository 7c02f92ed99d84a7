//! Copying a view into a grid of its own, kindly to the cache.

use alloc::vec::Vec;
use core::array;

use fearless_simd::dispatch;

use super::{Grid, GridView};
use crate::VectorPath;

/// The side of the squares in which a transposed view is copied.
const TILE: usize = 16;

/// How many rows of the copy are made at a time: enough to use all of each cache line that is read.
const BAND: usize = 4 * TILE;

impl<T: Clone> GridView<'_, T> {
    /// A grid with a copy of these cells.
    pub fn to_grid(self) -> Grid<T> {
        let size = self.extent();
        let mut cells = Vec::with_capacity(size.area());
        if size.area() > 0 && self.x_step.abs() == 1 {
            dispatch!(VectorPath::current_level(), _ => self.copy_rows(&mut cells));
        } else if size.width.min(size.height) >= BAND && size_of::<T>() <= 8 {
            self.copy_tiles(&mut cells);
        } else {
            self.rows().for_each(|row| cells.extend(row.cloned()));
        }
        Grid { size, cells }
    }

    #[inline(always)]
    fn copy_rows(self, cells: &mut Vec<T>) {
        for y in 0..self.height() {
            let (left, right) = (self.offset(0, y), self.offset(self.width() - 1, y));
            if left <= right {
                cells.extend_from_slice(&self.cells[left..=right]);
            } else {
                // A plain copy and a reversal in the cache beat reading memory backwards.
                let start = cells.len();
                cells.extend_from_slice(&self.cells[right..=left]);
                cells[start..].reverse();
            }
        }
    }

    /// A row of this view is a column of the storage, so reading one touches a cache line a cell.
    /// Squares are read along the storage's rows instead, and turned in a small buffer.
    fn copy_tiles(self, cells: &mut Vec<T>) {
        let (width, height) = (self.width(), self.height());
        // The slack keeps rows of a power-of-two width from sharing the same few cache sets.
        let pitch = width + BAND;
        let mut band = alloc::vec![self.cells[self.offset(0, 0)].clone(); pitch * BAND];

        for wanted_top in (0..height).step_by(BAND) {
            // The last band and the last square overlap those before them, so that all are whole.
            let top = wanted_top.min(height - BAND);
            let first_stored = if self.y_step > 0 { top } else { top + BAND - 1 };
            for left in (0..width).step_by(TILE).map(|left| left.min(width - TILE)) {
                let columns: [&[T]; TILE] =
                    array::from_fn(|x| &self.cells[self.offset(left + x, first_stored)..][..BAND]);
                for (y, row) in band.chunks_exact_mut(pitch).enumerate().take(BAND) {
                    for (cell, column) in row[left..][..TILE].iter_mut().zip(columns) {
                        cell.clone_from(&column[y]);
                    }
                }
            }
            for y in wanted_top - top..BAND {
                let stored = if self.y_step > 0 { y } else { BAND - 1 - y };
                cells.extend_from_slice(&band[stored * pitch..][..width]);
            }
        }
    }
}

impl<T: Clone> From<GridView<'_, T>> for Grid<T> {
    fn from(view: GridView<'_, T>) -> Self {
        view.to_grid()
    }
}

//! Copying the cells of a view, in an order that suits the cache.
//!
//! There are three methods:
//!
//! * If the cells of each row are contiguous in the buffer, whole rows are copied.
//! * If the cells are contiguous along another axis, as in a transposed view, the copy is *woven*.
//!   A *strand* is a contiguous line of cells along that axis, and weaving interleaves a few
//!   strands.
//! * Any other view is read cell by cell.
//!
//! ```text
//!   strands, as stored    woven into rows of the copy
//!   ABCD                  Aa
//!   abcd                  Bb
//!                         Cc
//!                         Dd
//! ```

use alloc::vec::Vec;
use core::array;

use fearless_simd::dispatch;

use super::{Grid, GridView, GridViewMut, Layout, step};
use crate::simd::suits_vectors;
use crate::{Face, Orientation, VectorPath};

/// How many strands are woven together at a time. Compilers vectorise up to this many.
const STRANDS: usize = 8;

/// How many rows of the copy are made at a time: enough to use all of each cache line that is read.
const BAND_ROWS: usize = 64;

/// Below this many cells, setting up the weaving costs more than it saves.
const FEW_CELLS: usize = 1024;

/// How many cells of a backward row are reversed at a time. It is small, so that even a short row
/// has few cells left over.
const REVERSED_BLOCK: usize = 16;

impl<T: Clone, const N: usize> GridView<'_, T, N> {
    /// A grid with a copy of these cells.
    pub fn to_grid(self) -> Grid<T, N> {
        let Layout { origin, size, strides } = self.layout;
        if self.axis_to_weave().is_some() {
            let mut grid = Grid::from_size(self.size(), self.buffer[origin].clone());
            overwrite(grid.view_mut(), self);
            return grid;
        }
        if strides[0].unsigned_abs() != 1 || size.width() < STRANDS {
            return self.map(T::clone);
        }
        let mut cells = Vec::with_capacity(size.volume());
        dispatch!(VectorPath::current_level(), _ => self.append_rows(&mut cells));
        Grid { size, cells }
    }

    /// Appends all cells to `cells`. The stride along x must be 1 or -1.
    #[inline(always)]
    fn append_rows(self, cells: &mut Vec<T>) {
        let width = self.layout.size.width();
        self.layout.for_each_row(
            self.layout,
            #[inline(always)]
            |start, _| match self.layout.strides[0] {
                1 => cells.extend_from_slice(&self.buffer[start..][..width]),
                _ => append_reversed(&self.buffer[start + 1 - width..=start], cells),
            },
        );
    }

    /// The axis other than x along which the cells are contiguous, if weaving would be faster.
    fn axis_to_weave(self) -> Option<usize> {
        let Layout { size, strides, .. } = self.layout;
        let is_large = size.volume() >= FEW_CELLS && size.width() >= STRANDS;
        if !is_large || !suits_vectors::<T>() {
            return None;
        }
        (1..N).find(|&axis| strides[axis].unsigned_abs() == 1 && size.0[axis] >= STRANDS)
    }
}

/// Appends `row` to `cells`, last cell first. Blocks of a fixed length let the compiler use
/// vectors.
#[inline(always)]
fn append_reversed<T: Clone>(row: &[T], cells: &mut Vec<T>) {
    let (rest, blocks) = row.as_rchunks::<REVERSED_BLOCK>();
    for block in blocks.iter().rev() {
        let reversed: [T; REVERSED_BLOCK] =
            array::from_fn(|x| block[REVERSED_BLOCK - 1 - x].clone());
        cells.extend_from_slice(&reversed);
    }
    cells.extend(rest.iter().rev().cloned());
}

/// Copies `source` onto `target`, which has the same size and at least one cell.
pub(super) fn overwrite<T: Clone, const N: usize>(
    target: GridViewMut<'_, T, N>,
    source: GridView<'_, T, N>,
) {
    // Turning both views in the same way changes only the order of the work. This turn makes the
    // target's rows run forwards in its buffer.
    let turn = match target.layout.strides[0] {
        1 => Orientation::IDENTITY,
        _ => target.layout.to_storage_order(),
    };
    let (target, source) = (target.oriented(turn), source.oriented(turn));

    match (target.layout.strides[0], source.layout.strides[0], source.axis_to_weave()) {
        (1, 1, _) => copy_whole_rows(target, source),
        (1, _, Some(axis)) => {
            let turn = moving_to_y(axis, source.layout.strides[axis] < 0);
            weave(target.oriented(turn), source.oriented(turn));
        }
        _ => copy_cell_by_cell(target, source),
    }
}

/// Copies between two views whose rows are contiguous.
#[inline]
fn copy_whole_rows<T: Clone, const N: usize>(
    target: GridViewMut<'_, T, N>,
    source: GridView<'_, T, N>,
) {
    let (to, from) = (target.layout, source.layout);

    // Rows that follow each other without a gap, in both views, are merged into one longer row.
    let mut length = to.size.width();
    let mut merged_rows = to;
    for axis in 1..N {
        if to.strides[axis] != length as isize || from.strides[axis] != length as isize {
            break;
        }
        length *= to.size.0[axis];
        merged_rows.size.0[axis] = 1;
    }

    merged_rows.for_each_row(from, |target_start, source_start| {
        let row = &source.buffer[source_start..][..length];
        target.buffer[target_start..][..length].clone_from_slice(row);
    });
}

#[inline]
fn copy_cell_by_cell<T: Clone, const N: usize>(
    target: GridViewMut<'_, T, N>,
    source: GridView<'_, T, N>,
) {
    let stride = target.layout.strides[0];
    target.layout.for_each_row(source.layout, |target_start, source_start| {
        for (x, cell) in source.row_from(source_start).enumerate() {
            target.buffer[step(target_start, stride, x)].clone_from(cell);
        }
    });
}

/// The index of the y axis. A view of one dimension has none and is never woven, but the code is
/// still compiled for it, so the index must be in range.
#[inline(always)]
const fn y_axis<const N: usize>() -> usize {
    if N > 1 { 1 } else { 0 }
}

/// The orientation that swaps `axis` with y. With `reverse`, it also reverses the new y.
#[inline]
fn moving_to_y<const N: usize>(axis: usize, reverse: bool) -> Orientation<N> {
    let y = y_axis::<N>();
    let mut faces = Orientation::<N>::IDENTITY.rows();
    faces.swap(y, axis);
    faces[y] = Face::positive(axis).opposite_if(reverse);
    Orientation::from_rows(faces).expect("each axis is there once")
}

/// Copies a source with a stride of 1 along y onto a target with a stride of 1 along x. Reading one
/// row of the source would touch a cache line for each cell, so a band of rows is gathered at once.
fn weave<T: Clone, const N: usize>(target: GridViewMut<'_, T, N>, source: GridView<'_, T, N>) {
    let y = y_axis::<N>();
    let (to, from) = (target.layout, source.layout);
    let (width, height) = (to.size.width(), to.size.0[y]);

    // The rows of the band are padded. Otherwise, if the width is a power of two, they would all
    // compete for the same few cache sets.
    let pitch = width + BAND_ROWS;
    let filler = &source.buffer[from.origin];
    let mut band = alloc::vec![filler.clone(); pitch * BAND_ROWS.min(height)];
    let mut woven: [[T; STRANDS]; BAND_ROWS] =
        array::from_fn(|_| array::from_fn(|_| filler.clone()));

    let level = VectorPath::current_level();
    // This layout has only the first row of each x-y plane.
    let planes = Layout { size: to.size.with_length(y, 1), ..to };
    planes.for_each_row(from, |target_plane, source_plane| {
        for first_new_row in (0..height).step_by(BAND_ROWS) {
            // The last band is moved up, and the last strands are moved left, so that they are as
            // large as the others. They then overlap the ones before them.
            let rows = BAND_ROWS.min(height);
            let top = first_new_row.min(height - rows);
            for left in (0..width).step_by(STRANDS).map(|left| left.min(width - STRANDS)) {
                let strand_start = |x| step(source_plane + top, from.strides[0], left + x);
                let starts = array::from_fn(strand_start);
                dispatch!(level, _ => weave_strands(source.buffer, starts, rows, &mut woven));
                for (row, cells) in band.chunks_exact_mut(pitch).zip(&woven) {
                    row[left..][..STRANDS].clone_from_slice(cells);
                }
            }

            for (row, cells) in band.chunks_exact(pitch).enumerate().skip(first_new_row - top) {
                let start = step(target_plane, to.strides[y], top + row);
                target.buffer[start..][..width].clone_from_slice(&cells[..width]);
            }
        }
    });
}

/// Sets `woven[i][x]` to `buffer[starts[x] + i]`, for at least the first `count` values of `i`.
#[inline(always)]
fn weave_strands<T: Clone>(
    buffer: &[T],
    starts: [usize; STRANDS],
    count: usize,
    woven: &mut [[T; STRANDS]; BAND_ROWS],
) {
    // Weaving a whole band is fastest, even if only a part of it is needed.
    let highest_start = starts[0].max(starts[STRANDS - 1]);
    if highest_start + BAND_ROWS <= buffer.len() {
        // The compiler knows that these copies do not overlap `woven`, so it can use vectors.
        let strands = starts.map(|start| {
            buffer[start..].first_chunk::<BAND_ROWS>().expect("checked above").clone()
        });
        for (index, cells) in woven.iter_mut().enumerate() {
            for (cell, strand) in cells.iter_mut().zip(&strands) {
                cell.clone_from(&strand[index]);
            }
        }
    } else {
        for (index, cells) in woven.iter_mut().enumerate().take(count) {
            *cells = array::from_fn(|x| buffer[starts[x] + index].clone());
        }
    }
}

impl<T: Clone, const N: usize> From<GridView<'_, T, N>> for Grid<T, N> {
    fn from(view: GridView<'_, T, N>) -> Self {
        view.to_grid()
    }
}

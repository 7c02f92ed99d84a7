//! Copying the cells of a view, in an order that suits the cache.
//!
//! There are three ways. Rows that are stored side by side are copied whole. If instead the cells
//! are side by side along another axis, as in a transposed view, a few such lines, the *strands*,
//! are *woven* together at a time. Any other view is read cell by cell.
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
use core::mem::needs_drop;

use fearless_simd::dispatch;

use super::{Grid, GridView, GridViewMut, Layout, step};
use crate::{Face, Orientation, VectorPath};

/// How many stored lines are woven together at a time. Compilers vectorise up to this many.
const STRANDS: usize = 8;

/// How many rows of the copy are made at a time: enough to use all of each cache line that is read.
const BAND: usize = 64;

/// Below this many cells, setting up a quicker way costs more than it saves.
const FEW_CELLS: usize = 1024;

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

    #[inline(always)]
    fn append_rows(self, cells: &mut Vec<T>) {
        let width = self.layout.size.width();
        self.layout.for_each_row(
            self.layout,
            #[inline(always)]
            |start, _| match self.layout.strides[0] {
                1 => cells.extend_from_slice(&self.buffer[start..][..width]),
                _ => {
                    // Vectors reverse 16 cells at a time, so even a short row has few left over.
                    let (rest, blocks) = self.buffer[start + 1 - width..=start].as_rchunks::<16>();
                    for block in blocks.iter().rev() {
                        cells.extend_from_slice(&array::from_fn::<_, 16, _>(|x| {
                            block[15 - x].clone()
                        }));
                    }
                    cells.extend(rest.iter().rev().cloned());
                }
            },
        );
    }

    /// The axis other than x along which cells are stored side by side, if weaving would pay.
    fn axis_to_weave(self) -> Option<usize> {
        let Layout { size, strides, .. } = self.layout;
        let suits = size_of::<T>() <= 8 && !needs_drop::<T>();
        let is_large = size.volume() >= FEW_CELLS && size.width() >= STRANDS;
        (1..N).find(|&axis| {
            suits && is_large && strides[axis].unsigned_abs() == 1 && size.0[axis] >= STRANDS
        })
    }
}

/// Copies `source` onto `target`, which has the same size and at least one cell.
pub(super) fn overwrite<T: Clone, const N: usize>(
    target: GridViewMut<'_, T, N>,
    source: GridView<'_, T, N>,
) {
    // Turning both alike changes nothing but the order of the work. The target is written forwards.
    let turn = match target.layout.strides[0] {
        1 => Orientation::IDENTITY,
        _ => target.layout.to_storage_order(),
    };
    let (target, source) = (target.oriented(turn), source.oriented(turn));
    let (to, from) = (target.layout, source.layout);
    match (to.strides[0], from.strides[0], source.axis_to_weave()) {
        (1, 1, _) => {
            // Rows that follow each other without a gap, on both sides, are one longer row.
            let (mut run, mut rows) = (to.size.width(), to);
            for axis in 1..N {
                if (to.strides[axis], from.strides[axis]) != (run as isize, run as isize) {
                    break;
                }
                (run, rows.size.0[axis]) = (run * to.size.0[axis], 1);
            }
            rows.for_each_row(from, |a, b| {
                target.buffer[a..][..run].clone_from_slice(&source.buffer[b..][..run]);
            });
        }
        (1, _, Some(axis)) => {
            // Make that axis y, and have it run forwards in the source.
            let mut faces = Orientation::<N>::IDENTITY.rows();
            faces.swap(1.min(N - 1), axis);
            faces[1.min(N - 1)] = Face::positive(axis).opposite_if(from.strides[axis] < 0);
            let turn = Orientation::from_rows(faces).expect("each axis is there once");
            let (target, source) = (target.oriented(turn), source.oriented(turn));
            weave(target, source);
        }
        (stride, ..) => to.for_each_row(from, |a, b| {
            for (x, cell) in source.row_from(b).enumerate() {
                target.buffer[step(a, stride, x)].clone_from(cell);
            }
        }),
    }
}

/// Copies a source that is stored along y onto a target that is stored along x. Reading a row of
/// the source would touch a cache line for each cell, so a band of rows is gathered at once.
fn weave<T: Clone, const N: usize>(target: GridViewMut<'_, T, N>, source: GridView<'_, T, N>) {
    let y = 1.min(N - 1);
    let (to, from) = (target.layout, source.layout);
    let (width, height) = (to.size.width(), to.size.0[y]);
    // The slack keeps rows of a power-of-two width from sharing the same few cache sets.
    let pitch = width + BAND;
    let filler = &source.buffer[from.origin];
    let mut band = alloc::vec![filler.clone(); pitch * BAND.min(height)];
    let mut woven: [[T; STRANDS]; BAND] = array::from_fn(|_| array::from_fn(|_| filler.clone()));

    let level = VectorPath::current_level();
    let planes = Layout { size: to.size.with_length(y, 1), ..to };
    planes.for_each_row(from, |target_plane, source_plane| {
        for wanted_top in (0..height).step_by(BAND) {
            // The last band and the last strands overlap those before them, so that all are whole.
            let rows = BAND.min(height);
            let top = wanted_top.min(height - rows);
            for left in (0..width).step_by(STRANDS).map(|left| left.min(width - STRANDS)) {
                let start = |x| step(source_plane + top, from.strides[0], left + x);
                let starts = array::from_fn(start);
                dispatch!(level, _ => weave_strands(source.buffer, starts, rows, &mut woven));
                for (row, cells) in band.chunks_exact_mut(pitch).zip(&woven) {
                    row[left..][..STRANDS].clone_from_slice(cells);
                }
            }
            for (row, cells) in band.chunks_exact(pitch).enumerate().skip(wanted_top - top) {
                let start = step(target_plane, to.strides[y], top + row);
                target.buffer[start..][..width].clone_from_slice(&cells[..width]);
            }
        }
    });
}

/// Makes `woven[i]` the `i`th cell from each of the `starts`, for at least the first `count`.
#[inline(always)]
fn weave_strands<T: Clone>(
    buffer: &[T],
    starts: [usize; STRANDS],
    count: usize,
    woven: &mut [[T; STRANDS]; BAND],
) {
    // A whole band is the quickest, even if some of it is not needed.
    let last = starts[0].max(starts[STRANDS - 1]);
    if last + BAND <= buffer.len() {
        // Copies, which the compiler knows to lie apart from `woven`, let it use vectors.
        let strands = starts
            .map(|start| buffer[start..].first_chunk::<BAND>().expect("checked above").clone());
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

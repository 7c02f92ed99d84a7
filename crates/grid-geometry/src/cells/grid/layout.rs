//! Where each cell of a grid lies in a flat buffer. All indexing, turning and cropping is here.
//!
//! A *stride* is how far the index moves for one step along an axis. Turning and cropping change
//! only the strides, the size and the first index, never the buffer:
//!
//! ```text
//!   buffer       as it is              turned clockwise
//!   ABCDEF       ABC   origin 0        DA   origin 3
//!                DEF   strides 1, 3    EB   strides -3, 1
//!                                      FC
//! ```

use core::array;
use core::ops::ControlFlow;

use super::Size;
use crate::{Bounds, Face, GridError, Orientation, Point};

/// Maps the points of a grid to indices in a buffer.
///
/// Every cell of a layout is within the buffer that it was made for. The index arithmetic wraps, so
/// an empty layout may hold any origin and strides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout<const N: usize> {
    /// The index of the cell at (0, 0, …).
    pub(crate) origin: usize,
    pub(crate) size: Size<N>,
    pub(crate) strides: [isize; N],
}

impl<const N: usize> Layout<N> {
    /// Cells in reading order, with no gaps.
    #[inline]
    pub(crate) fn dense(size: Size<N>) -> Self {
        let strides = array::from_fn(|axis| size.0[..axis].iter().product::<usize>() as isize);
        Self { origin: 0, size, strides }
    }

    /// Returns the layout with these fields, if all its cells are within a buffer of this length.
    pub(crate) fn checked(
        origin: usize,
        size: Size<N>,
        strides: [isize; N],
        buffer_len: usize,
    ) -> Result<Self, GridError> {
        if size.volume() == 0 {
            return Ok(Self::dense(size));
        }
        let spans = (0..N).map(|axis| (size.0[axis] - 1) as i128 * strides[axis] as i128);
        let lowest = origin as i128 + spans.clone().filter(|&span| span < 0).sum::<i128>();
        let highest = origin as i128 + spans.filter(|&span| span > 0).sum::<i128>();
        if lowest < 0 || highest >= buffer_len as i128 {
            return Err(GridError::OutsideBuffer);
        }
        Ok(Self { origin, size, strides })
    }

    /// Checks that each stride is longer than the distance that all shorter strides span together.
    /// Then no two points share a cell.
    pub(crate) fn without_overlap(self) -> Result<Self, GridError> {
        let Self { size, strides, .. } = self.oriented(self.to_storage_order());
        let mut span = 0;
        for axis in (0..N).filter(|&axis| size.0[axis] > 1 && size.volume() > 0) {
            if strides[axis].unsigned_abs() <= span {
                return Err(GridError::Overlapping);
            }
            span += (size.0[axis] - 1) * strides[axis].unsigned_abs();
        }
        Ok(self)
    }

    /// The orientation that makes all strides positive and puts the shortest first, so that reading
    /// order runs through the buffer from its start.
    pub(crate) fn to_storage_order(self) -> Orientation<N> {
        let mut faces: [Face<N>; N] =
            array::from_fn(|axis| Face::positive(axis).opposite_if(self.strides[axis] < 0));
        faces.sort_unstable_by_key(|face| (self.strides[face.axis()].unsigned_abs(), face.axis()));
        Orientation::from_rows(faces).expect("each axis is there once")
    }

    /// The index of the cell at `point`, if that is inside.
    #[inline]
    pub(crate) fn index(self, point: Point<i32, N>) -> Option<usize> {
        self.size.locate(point).map(|at| self.index_at(at))
    }

    #[inline]
    pub(crate) fn index_at(self, at: [usize; N]) -> usize {
        (0..N).fold(self.origin, |index, axis| step(index, self.strides[axis], at[axis]))
    }

    /// The index of the cell that is `offset` away from the one at `index`.
    #[inline]
    pub(crate) fn moved(self, index: usize, offset: Point<i32, N>) -> usize {
        (0..N).fold(index, |index, axis| step(index, self.strides[axis], offset[axis] as usize))
    }

    #[inline]
    pub(crate) fn oriented(self, orientation: Orientation<N>) -> Self {
        let mut turned = self;
        for (axis, from) in orientation.rows().into_iter().enumerate() {
            let (length, stride) = (self.size.0[from.axis()], self.strides[from.axis()]);
            (turned.size.0[axis], turned.strides[axis]) = (length, stride);
            if from.is_negative() {
                turned.origin = step(turned.origin, stride, length.wrapping_sub(1));
                turned.strides[axis] = stride.wrapping_neg();
            }
        }
        turned
    }

    /// The part that is within `bounds`.
    #[inline]
    pub(crate) fn cropped(self, bounds: Bounds<i32, N>) -> Self {
        // An empty grid, such as 5 x 0, keeps its lengths. Its bounds do not record them.
        if bounds == self.size.bounds() {
            return self;
        }
        let bounds = bounds.intersection(self.size.bounds());
        self.part(bounds.min(), Size::of(bounds))
    }

    /// The part of this size that starts at `corner`. All of it must be inside.
    #[inline]
    pub(crate) fn part(self, corner: Point<i32, N>, size: Size<N>) -> Self {
        Self { origin: self.moved(self.origin, corner), size, ..self }
    }

    /// The cells whose coordinate on `axis` is `at`, with that axis left out. `M` is `N - 1`.
    pub(crate) fn slice<const M: usize>(self, axis: usize, at: i32) -> Option<Layout<M>> {
        let at = usize::try_from(at).ok()?;
        if axis >= N || at >= self.size.0[axis] {
            return None;
        }
        let old_axis = |new_axis: usize| if new_axis < axis { new_axis } else { new_axis + 1 };
        Some(Layout {
            origin: step(self.origin, self.strides[axis], at),
            size: Size(array::from_fn(|new_axis| self.size.0[old_axis(new_axis)])),
            strides: array::from_fn(|new_axis| self.strides[old_axis(new_axis)]),
        })
    }

    /// The index at which a row starts. Rows run along x, and are counted through all layers.
    #[inline]
    pub(crate) fn row_start(self, mut row: usize) -> usize {
        let mut index = self.origin;
        for axis in 1..N {
            let (length, stride) = (self.size.0[axis], self.strides[axis]);
            if axis + 1 == N {
                // The last axis takes all that is left, which saves a division.
                return step(index, stride, row);
            }
            index = step(index, stride, row % length);
            row /= length;
        }
        index
    }

    /// Calls `visit` for each row until it breaks. `visit` gets the index at which the row starts
    /// in this layout and in `other`, which has the same size. An empty layout has no rows.
    #[inline(always)]
    pub(crate) fn zip_rows<B>(
        self,
        other: Self,
        mut visit: impl FnMut(usize, usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.size.0.contains(&0) {
            return ControlFlow::Continue(());
        }
        let mut at = [0; N];
        'rows: loop {
            visit(self.index_at(at), other.index_at(at))?;
            for (at, &length) in at[1..].iter_mut().zip(&self.size.0[1..]) {
                *at += 1;
                if *at < length {
                    continue 'rows;
                }
                *at = 0;
            }
            return ControlFlow::Continue(());
        }
    }

    /// Like [`zip_rows`](Self::zip_rows), but always visits every row.
    #[inline(always)]
    pub(crate) fn for_each_row(self, other: Self, mut visit: impl FnMut(usize, usize)) {
        let _ = self.zip_rows::<()>(
            other,
            #[inline(always)]
            |our_start, their_start| {
                visit(our_start, their_start);
                ControlFlow::Continue(())
            },
        );
    }
}

/// The index that is `count` strides on from `index`.
#[inline(always)]
pub(crate) fn step(index: usize, stride: isize, count: usize) -> usize {
    index.wrapping_add(count.wrapping_mul(stride as usize))
}

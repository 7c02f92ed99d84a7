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

/// Every cell of a layout is within the buffer that it was made for. The sums wrap, so a layout of
/// no cells may hold any numbers.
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

    /// Any layout whose cells are all within a buffer of this length.
    pub(crate) fn checked(
        origin: usize,
        size: Size<N>,
        strides: [isize; N],
        buffer: usize,
    ) -> Result<Self, GridError> {
        if size.volume() == 0 {
            return Ok(Self::dense(size));
        }
        let spans = (0..N).map(|axis| (size.0[axis] - 1) as i128 * strides[axis] as i128);
        let lowest = origin as i128 + spans.clone().filter(|&span| span < 0).sum::<i128>();
        let highest = origin as i128 + spans.filter(|&span| span > 0).sum::<i128>();
        if lowest < 0 || highest >= buffer as i128 {
            return Err(GridError::OutsideBuffer);
        }
        Ok(Self { origin, size, strides })
    }

    /// This layout, if in storage order each stride steps past all that the shorter ones span.
    /// No two points then share a cell.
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
        // A grid of no cells still has lengths, which its bounds do not tell.
        if bounds == self.size.bounds() {
            return self;
        }
        let bounds = bounds.intersection(self.size.bounds());
        self.part(bounds.min(), Size::of(bounds))
    }

    /// The part of this size from `corner` on, which must all be inside.
    #[inline]
    pub(crate) fn part(self, corner: Point<i32, N>, size: Size<N>) -> Self {
        Self { origin: self.moved(self.origin, corner), size, ..self }
    }

    /// The cells whose coordinate on `axis` is `at`, with that axis left out. `M` is `N - 1`.
    pub(crate) fn slice<const M: usize>(self, axis: usize, at: i32) -> Option<Layout<M>> {
        let at = usize::try_from(at)
            .ok()
            .filter(|at| self.size.0.get(axis).is_some_and(|end| at < end))?;
        let kept = |index: usize| index + usize::from(index >= axis);
        Some(Layout {
            origin: step(self.origin, self.strides[axis], at),
            size: Size(array::from_fn(|index| self.size.0[kept(index)])),
            strides: array::from_fn(|index| self.strides[kept(index)]),
        })
    }

    /// The index at which a row starts. Rows run along x, and are counted through all layers.
    #[inline]
    pub(crate) fn row_start(self, mut row: usize) -> usize {
        let mut index = self.origin;
        for axis in 1..N {
            let length = self.size.0[axis];
            let at;
            (row, at) = if axis + 1 == N { (0, row) } else { (row / length, row % length) };
            index = step(index, self.strides[axis], at);
        }
        index
    }

    /// Calls `visit` with the start of each row here and that of the same row of `other`, which has
    /// the same size, until it breaks. A layout of no cells has no rows.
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

    /// As [`zip_rows`](Self::zip_rows), to the end.
    #[inline(always)]
    pub(crate) fn for_each_row(self, other: Self, mut visit: impl FnMut(usize, usize)) {
        let _ = self.zip_rows::<()>(
            other,
            #[inline(always)]
            |own, others| {
                visit(own, others);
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

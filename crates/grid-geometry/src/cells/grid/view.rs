//! Turned and cropped windows onto a grid, or onto cells that are stored elsewhere.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Index;

use super::iter::Cells;
use super::{Grid, GridError, Layout, Size, outside, step};
use crate::space::point::Steps;
use crate::{Bounds, Orientation, Point};

/// A grid seen turned, mirrored, cropped or sliced. It borrows the cells, and any chain of such
/// steps is again one view with the same cost per access.
///
/// ```
/// use grid_geometry::{Grid, Orientation2};
///
/// let grid: Grid<char> = "ABCD\nEFGH\nIJKL".parse()?;
/// let view = grid.oriented(Orientation2::ROTATE_CCW);
/// assert_eq!(view.to_string(), "DHL\nCGK\nBFJ\nAEI");
/// assert_eq!(view.cropped(view.bounds().grow(-1)).to_string(), "G\nF");
/// # Ok::<(), grid_geometry::GridError>(())
/// ```
pub struct GridView<'a, T, const N: usize = 2> {
    pub(crate) buffer: &'a [T],
    pub(crate) layout: Layout<N>,
}

impl<T> GridView<'_, T> {
    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.layout.size.width()
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        self.layout.size.height()
    }
}

impl<'a, T, const N: usize> GridView<'a, T, N> {
    /// A view of cells that are stored elsewhere in reading order, such as a picture's pixels.
    pub fn from_size_slice(size: Point<i32, N>, cells: &'a [T]) -> Result<Self, GridError> {
        let size = Size::from_point(size)?;
        size.check_cell_count(cells.len())?;
        Ok(Self { buffer: cells, layout: Layout::dense(size) })
    }

    /// A view of cells that lie at regular steps in `buffer`: padded rows, one channel of a
    /// picture, rows from the bottom up, or another order of the axes.
    ///
    /// The cell at (0, 0, …) is `buffer[origin]`, and a step along an axis moves the index by that
    /// axis's stride, which may be negative.
    ///
    /// # Errors
    /// * [`GridError::OutsideBuffer`] if a cell would be outside the buffer.
    /// * [`GridError::Overlapping`] for a stride of 0 (broadcasting), for sliding windows, and for
    ///   axes that interleave even without sharing a cell, such as strides 2 and 3 at size 3 x 2.
    ///   The rule is that each stride must be longer than the distance that all shorter strides
    ///   span together. An axis of length 1 may have any stride.
    /// * [`GridError::NegativeSize`] or [`GridError::TooLarge`] if no grid has this size.
    ///
    /// ```
    /// use grid_geometry::{GridError, GridView, Point2};
    ///
    /// // Two rows of two RGB pixels, each row padded to 8 bytes. Take the green of the last row first.
    /// let bytes = [0, 1, 0, 0, 2, 0, 9, 9, 0, 3, 0, 0, 4, 0, 9, 9];
    /// let green = GridView::from_strides(Point2::new(2, 2), 9, [3, -8], &bytes)?;
    /// assert_eq!(green.to_string(), "34\n12");
    ///
    /// let too_far = GridView::from_strides(Point2::new(2, 3), 9, [3, -8], &bytes);
    /// assert_eq!(too_far, Err(GridError::OutsideBuffer));
    /// # Ok::<(), GridError>(())
    /// ```
    #[doc(alias = "pitch")]
    pub fn from_strides(
        size: Point<i32, N>,
        origin: usize,
        strides: [isize; N],
        buffer: &'a [T],
    ) -> Result<Self, GridError> {
        let layout = Layout::checked(origin, Size::from_point(size)?, strides, buffer.len())?;
        Ok(Self { buffer, layout: layout.without_overlap()? })
    }

    /// The length on each axis.
    #[inline]
    pub fn size(self) -> Point<i32, N> {
        self.layout.size.to_point()
    }

    /// The points that are in the view. They count from its own first cell.
    #[inline]
    pub fn bounds(self) -> Bounds<i32, N> {
        self.layout.size.bounds()
    }

    /// The cell at `point`, if that is in the view.
    #[inline]
    pub fn get(self, point: Point<i32, N>) -> Option<&'a T> {
        self.buffer.get(self.layout.index(point)?)
    }

    /// The cell at `point`, where coordinates wrap around the sides. `None` only if the view is
    /// empty.
    #[inline]
    pub fn get_wrapping(self, point: Point<i32, N>) -> Option<&'a T> {
        // Dividing is slow, and most points are inside.
        self.get(point).or_else(|| self.get(self.layout.size.wrap(point)?))
    }

    /// This view turned or mirrored.
    #[must_use]
    #[inline]
    pub fn oriented(self, orientation: Orientation<N>) -> Self {
        Self { layout: self.layout.oriented(orientation), ..self }
    }

    /// The part of this view that is within `bounds`.
    #[must_use]
    #[inline]
    pub fn cropped(self, bounds: Bounds<i32, N>) -> Self {
        Self { layout: self.layout.cropped(bounds), ..self }
    }

    /// The rows in reading order, each from left to right.
    pub fn rows(
        self,
    ) -> impl ExactSizeIterator<Item: ExactSizeIterator<Item = &'a T> + DoubleEndedIterator + Clone>
    + DoubleEndedIterator
    + Clone {
        (0..self.layout.size.height()).map(move |row| self.row_from(self.layout.row_start(row)))
    }

    /// The row whose first cell has this index in the buffer.
    #[inline]
    pub(super) fn row_from(
        self,
        start: usize,
    ) -> impl ExactSizeIterator<Item = &'a T> + DoubleEndedIterator + Clone {
        let (buffer, stride) = (self.buffer, self.layout.strides[0]);
        (0..self.layout.size.width()).map(move |x| &buffer[step(start, stride, x)])
    }

    /// Each cell with its point, in reading order. A `for` loop over the view gives the same.
    #[doc(alias = "iter")]
    pub fn cells(self) -> Cells<'a, T, N> {
        self.into_iter()
    }

    /// The points whose cell equals `value`, in reading order.
    pub fn positions(self, value: &T) -> impl Iterator<Item = Point<i32, N>> + Clone
    where
        T: PartialEq,
    {
        self.cells().filter(move |&(_, cell)| cell == value).map(|(point, _)| point)
    }

    /// The first point whose cell equals `value`.
    pub fn position(self, value: &T) -> Option<Point<i32, N>>
    where
        T: PartialEq,
    {
        self.positions(value).next()
    }

    /// The up to `2N` cells that share a side with `point`.
    #[inline]
    pub fn orthogonal_neighbors(
        self,
        point: Point<i32, N>,
    ) -> impl Iterator<Item = (Point<i32, N>, &'a T)> + Clone {
        self.around(point, Steps::<false>)
    }

    /// The cells that share a side, an edge or a corner with `point`: up to 8 in the plane.
    #[inline]
    pub fn neighbors(
        self,
        point: Point<i32, N>,
    ) -> impl Iterator<Item = (Point<i32, N>, &'a T)> + Clone {
        self.around(point, Steps::<true>)
    }

    /// The cells that are one of the `steps` away from `point`.
    #[inline(always)]
    fn around<const DIAGONAL: bool>(
        self,
        point: Point<i32, N>,
        steps: Steps<DIAGONAL>,
    ) -> impl Iterator<Item = (Point<i32, N>, &'a T)> + Clone {
        let index = self.layout.moved(self.layout.origin, point);
        // A sum that wraps is at an end of the type, and so outside every grid.
        let next = move |step| point.zip(step, i32::wrapping_add);
        steps.visit(
            self.layout.size.surrounds(point),
            move |step| (next(step), &self.buffer[self.layout.moved(index, step)]),
            move |step| Some((next(step), &self.buffer[self.layout.index(next(step))?])),
        )
    }

    /// The grid of `f(cell)`, called in reading order.
    pub fn map<U>(self, mut f: impl FnMut(&'a T) -> U) -> Grid<U, N> {
        let mut cells = Vec::with_capacity(self.layout.size.volume());
        let (width, stride) = (self.layout.size.width(), self.layout.strides[0]);
        self.layout.for_each_row(self.layout, |start, _| {
            // Cutting the row into chunks of one stride avoids a bounds check for each cell.
            let end = step(start, stride, width - 1);
            let chunk_len = stride.unsigned_abs().max(1);
            if start <= end {
                let chunks = self.buffer[start..=end].chunks(chunk_len);
                cells.extend(chunks.map(|chunk| f(&chunk[0])));
            } else {
                let chunks = self.buffer[end..=start].rchunks(chunk_len);
                cells.extend(chunks.map(|chunk| f(&chunk[chunk.len() - 1])));
            }
        });
        Grid { size: self.layout.size, cells }
    }
}

impl<T, const N: usize> Clone for GridView<'_, T, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, const N: usize> Copy for GridView<'_, T, N> {}

impl<'a, T, const N: usize> From<&'a Grid<T, N>> for GridView<'a, T, N> {
    fn from(grid: &'a Grid<T, N>) -> Self {
        grid.view()
    }
}

/// Panics, naming the point and the size, if the point is outside.
impl<T, const N: usize> Index<Point<i32, N>> for GridView<'_, T, N> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, point: Point<i32, N>) -> &T {
        let Some(cell) = self.get(point) else { outside(point, self.layout.size) };
        cell
    }
}

/// Nests a list for each axis, with x innermost: a volume is a list of layers, each a list of rows.
impl<T: fmt::Debug, const N: usize> fmt::Debug for GridView<'_, T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NestedLists { view: *self, axes: N, start: self.layout.origin }.fmt(f)
    }
}

/// A part of a view that prints as nested lists: a cell if `axes` is 0, a row if it is 1, a layer
/// if it is 2, and so on. `start` is the index of its first cell.
struct NestedLists<'a, T, const N: usize> {
    view: GridView<'a, T, N>,
    axes: usize,
    start: usize,
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for NestedLists<'_, T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { view, axes, start } = *self;
        let Some(axis) = axes.checked_sub(1) else { return view.buffer[start].fmt(f) };
        let part =
            |at| Self { view, axes: axis, start: step(start, view.layout.strides[axis], at) };
        f.debug_list().entries((0..view.layout.size.0[axis]).map(part)).finish()
    }
}

//! Views through which cells can be changed.

use core::fmt;
use core::ops::{Index, IndexMut};

use super::iter::CellsMut;
use super::{Grid, GridError, GridView, Layout, Size, copy, outside};
use crate::{Bounds, Orientation, Point};

/// A [`GridView`] through which the cells can be changed. Write an operation for one direction, and
/// a turned view gives it for the others.
///
/// Turning, cropping and slicing consume the view. To keep it, call [`view_mut`](Self::view_mut)
/// first. For methods that only read, call [`view`](Self::view).
///
/// ```
/// use grid_geometry::{Bounds2, Grid, Orientation2, Point2};
///
/// let mut grid = Grid::filled(3, 2, '.');
/// let mut turned = grid.view_mut().oriented(Orientation2::ROTATE_CW);
/// turned[Point2::ZERO] = 'A';
/// turned.cropped(Bounds2::new(Point2::new(0, 2), Point2::new(1, 2))).fill('#');
/// assert_eq!(grid.to_string(), "..#\nA.#");
/// ```
pub struct GridViewMut<'a, T, const N: usize = 2> {
    pub(crate) buffer: &'a mut [T],
    pub(crate) layout: Layout<N>,
}

impl<T> GridViewMut<'_, T> {
    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.view().width()
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.view().height()
    }
}

impl<'a, T, const N: usize> GridViewMut<'a, T, N> {
    /// The same as [`GridView::from_size_slice`].
    pub fn from_size_slice(size: Point<i32, N>, cells: &'a mut [T]) -> Result<Self, GridError> {
        let layout = GridView::from_size_slice(size, cells)?.layout;
        Ok(Self { buffer: cells, layout })
    }

    /// The same as [`GridView::from_strides`].
    pub fn from_strides(
        size: Point<i32, N>,
        origin: usize,
        strides: [isize; N],
        buffer: &'a mut [T],
    ) -> Result<Self, GridError> {
        let layout = GridView::from_strides(size, origin, strides, buffer)?.layout;
        Ok(Self { buffer, layout })
    }

    /// The same cells, for reading.
    #[inline]
    pub fn view(&self) -> GridView<'_, T, N> {
        GridView { buffer: self.buffer, layout: self.layout }
    }

    /// Reborrows the view, so that this one can be used again afterwards.
    #[doc(alias = "reborrow")]
    #[inline]
    pub fn view_mut(&mut self) -> GridViewMut<'_, T, N> {
        GridViewMut { buffer: self.buffer, layout: self.layout }
    }

    /// The length on each axis.
    #[inline]
    pub fn size(&self) -> Point<i32, N> {
        self.view().size()
    }

    /// The points that are in the view. They count from its own first cell.
    #[inline]
    pub fn bounds(&self) -> Bounds<i32, N> {
        self.view().bounds()
    }

    /// The cell at `point`, if that is in the view.
    #[inline]
    pub fn get(&self, point: Point<i32, N>) -> Option<&T> {
        self.view().get(point)
    }

    /// The cell at `point` for changing, if that is in the view.
    #[inline]
    pub fn get_mut(&mut self, point: Point<i32, N>) -> Option<&mut T> {
        self.buffer.get_mut(self.layout.index(point)?)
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

    /// Each cell with its point, for changing. They come in the order in which they are **stored**,
    /// which is not the reading order of a turned view.
    #[doc(alias = "iter_mut")]
    pub fn cells_mut(&mut self) -> CellsMut<'_, T, N> {
        self.view_mut().into_iter()
    }

    /// Calls `change` with each row in reading order, as a view of one dimension.
    /// The rows of a turned view are interleaved in storage, so they are lent one at a time.
    #[doc(alias = "rows_mut")]
    pub fn for_each_row(&mut self, mut change: impl FnMut(GridViewMut<'_, T, 1>)) {
        let Layout { size, strides, .. } = self.layout;
        for origin in (0..size.height()).map(|row| self.layout.row_start(row)) {
            let layout = Layout { origin, size: Size([size.width()]), strides: [strides[0]] };
            change(GridViewMut { buffer: self.buffer, layout });
        }
    }

    /// Exchanges two cells.
    ///
    /// # Panics
    /// If a point is outside.
    #[inline]
    #[track_caller]
    pub fn swap(&mut self, a: Point<i32, N>, b: Point<i32, N>) {
        let Some(first) = self.layout.index(a) else { outside(a, self.layout.size) };
        let Some(second) = self.layout.index(b) else { outside(b, self.layout.size) };
        self.buffer.swap(first, second);
    }

    /// Puts `value` in every cell.
    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        let stored = self.layout.oriented(self.layout.to_storage_order());
        let (width, stride) = (stored.size.width(), stored.strides[0].unsigned_abs());
        stored.for_each_row(stored, |start, _| match stride {
            // Only a row of one cell can have a stride of 0.
            0 | 1 => self.buffer[start..][..width].fill(value.clone()),
            _ => {
                let row = self.buffer[start..].iter_mut().step_by(stride).take(width);
                row.for_each(|cell| cell.clone_from(&value));
            }
        });
    }

    /// The same as [`Grid::paste`].
    pub fn paste<'b>(&mut self, at: Point<i32, N>, source: impl Into<GridView<'b, T, N>>)
    where
        T: Clone + 'b,
    {
        let source = source.into();
        let covered = self.layout.size.covered_by(at, source.layout.size);
        if !covered.is_empty() {
            let target = self.view_mut().cropped(covered);
            let layout = source.layout.part(covered.min() - at, target.layout.size);
            copy::overwrite(target, GridView { layout, ..source });
        }
    }
}

impl<'a, T, const N: usize> From<&'a mut Grid<T, N>> for GridViewMut<'a, T, N> {
    fn from(grid: &'a mut Grid<T, N>) -> Self {
        grid.view_mut()
    }
}

impl<'a, T, const N: usize> From<GridViewMut<'a, T, N>> for GridView<'a, T, N> {
    fn from(view: GridViewMut<'a, T, N>) -> Self {
        Self { buffer: view.buffer, layout: view.layout }
    }
}

/// Panics, naming the point and the size, if the point is outside.
impl<T, const N: usize> Index<Point<i32, N>> for GridViewMut<'_, T, N> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, point: Point<i32, N>) -> &T {
        let Some(cell) = self.get(point) else { outside(point, self.layout.size) };
        cell
    }
}

impl<T, const N: usize> IndexMut<Point<i32, N>> for GridViewMut<'_, T, N> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, point: Point<i32, N>) -> &mut T {
        let size = self.layout.size;
        let Some(cell) = self.get_mut(point) else { outside(point, size) };
        cell
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for GridViewMut<'_, T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

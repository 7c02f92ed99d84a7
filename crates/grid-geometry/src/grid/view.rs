//! Turned and cropped windows onto a grid.

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Index;

use super::{Grid, GridError, Size, outside};
use crate::{Bounds2, Orientation2, Point2};

/// A grid seen turned, mirrored or cropped. It borrows the cells, and any chain of such steps is
/// again one view with the same cost per access.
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
pub struct GridView<'a, T> {
    pub(super) cells: &'a [T],
    size: Size,
    /// The index of the top left cell, and how it changes with a step right and a step down.
    origin: isize,
    pub(super) x_step: isize,
    pub(super) y_step: isize,
}

impl<'a, T> GridView<'a, T> {
    #[inline]
    pub(super) fn new(cells: &'a [T], size: Size) -> Self {
        Self { cells, size, origin: 0, x_step: 1, y_step: size.width as isize }
    }

    /// A view of cells that are stored elsewhere in reading order, such as a picture's pixels.
    pub fn from_slice(width: usize, height: usize, cells: &'a [T]) -> Result<Self, GridError> {
        let size = Size::holding(width, height, cells.len())?;
        Ok(Self::new(cells, size))
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.size.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        self.size.height
    }

    /// The width and the height.
    #[inline]
    pub fn size(self) -> Point2 {
        self.size.to_point()
    }

    /// The points that are in the view. They count from its own top left cell.
    #[inline]
    pub fn bounds(self) -> Bounds2 {
        self.size.bounds()
    }

    #[inline]
    pub(crate) fn extent(self) -> Size {
        self.size
    }

    #[inline]
    pub(super) fn offset(self, x: usize, y: usize) -> usize {
        (self.origin + x as isize * self.x_step + y as isize * self.y_step) as usize
    }

    /// The cell at `point`, if that is in the view.
    #[inline]
    pub fn get(self, point: Point2) -> Option<&'a T> {
        let (x, y) = self.size.locate(point)?;
        self.cells.get(self.offset(x, y))
    }

    /// This view turned or mirrored.
    #[must_use]
    #[inline]
    pub fn oriented(mut self, orientation: Orientation2) -> Self {
        let (transpose, horizontal, vertical) = orientation.steps();
        self.size = self.size.oriented(orientation);
        if transpose {
            (self.x_step, self.y_step) = (self.y_step, self.x_step);
        }
        if horizontal {
            self.origin += (self.size.width as isize - 1) * self.x_step;
            self.x_step = -self.x_step;
        }
        if vertical {
            self.origin += (self.size.height as isize - 1) * self.y_step;
            self.y_step = -self.y_step;
        }
        self
    }

    /// The part of this view that is within `bounds`.
    #[must_use]
    #[inline]
    pub fn cropped(self, bounds: Bounds2) -> Self {
        // A grid of no cells still has a width or a height, which its bounds do not tell.
        if bounds == self.bounds() {
            return self;
        }
        let bounds = bounds.intersection(self.bounds());
        let origin = self.offset(bounds.min().x() as usize, bounds.min().y() as usize) as isize;
        Self { size: Size::of(bounds), origin, ..self }
    }

    /// The rows from top to bottom, each from left to right.
    pub fn rows(
        self,
    ) -> impl ExactSizeIterator<Item: ExactSizeIterator<Item = &'a T> + DoubleEndedIterator + Clone>
    + DoubleEndedIterator
    + Clone {
        (0..self.height())
            .map(move |y| (0..self.width()).map(move |x| &self.cells[self.offset(x, y)]))
    }

    /// Each cell with its point, in reading order.
    pub fn cells(self) -> impl Iterator<Item = (Point2, &'a T)> + Clone {
        self.cells_at(self.bounds().points())
    }

    /// The up to 4 cells that share a side with `point`.
    pub fn orthogonal_neighbors(
        self,
        point: Point2,
    ) -> impl Iterator<Item = (Point2, &'a T)> + Clone {
        self.cells_at(point.orthogonal_neighbors())
    }

    /// The up to 8 cells that share a side or a corner with `point`.
    pub fn neighbors(self, point: Point2) -> impl Iterator<Item = (Point2, &'a T)> + Clone {
        self.cells_at(point.neighbors())
    }

    fn cells_at(
        self,
        points: impl Iterator<Item = Point2> + Clone,
    ) -> impl Iterator<Item = (Point2, &'a T)> + Clone {
        points.filter_map(move |point| Some((point, self.get(point)?)))
    }
}

impl<T> Clone for GridView<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for GridView<'_, T> {}

impl<'a, T> From<&'a Grid<T>> for GridView<'a, T> {
    fn from(grid: &'a Grid<T>) -> Self {
        grid.view()
    }
}

/// Panics, naming the point and the size, if the point is outside.
impl<T> Index<Point2> for GridView<'_, T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, point: Point2) -> &T {
        let Some(cell) = self.get(point) else { outside(point, self.size) };
        cell
    }
}

impl<T: PartialEq> PartialEq<GridView<'_, T>> for GridView<'_, T> {
    fn eq(&self, other: &GridView<'_, T>) -> bool {
        self.size == other.size && self.rows().flatten().eq(other.rows().flatten())
    }
}

impl<T: Eq> Eq for GridView<'_, T> {}

impl<T: PartialEq> PartialEq<Grid<T>> for GridView<'_, T> {
    fn eq(&self, other: &Grid<T>) -> bool {
        *self == other.view()
    }
}

impl<T: PartialEq> PartialEq<GridView<'_, T>> for Grid<T> {
    fn eq(&self, other: &GridView<'_, T>) -> bool {
        self.view() == *other
    }
}

impl<T: Hash> Hash for GridView<'_, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size.hash(state);
        self.rows().flatten().for_each(|cell| cell.hash(state));
    }
}

impl<T: Hash> Hash for Grid<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.view().hash(state);
    }
}

impl<T: fmt::Debug> fmt::Debug for GridView<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rows().map(Iterator::collect::<Vec<_>>)).finish()
    }
}

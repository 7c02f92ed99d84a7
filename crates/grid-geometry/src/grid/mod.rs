//! Rectangles of cells of any type.

mod copy;
mod size;
mod text;
mod view;

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

pub use size::GridError;
pub(crate) use size::{Size, outside};
pub(crate) use text::parse_rows;
pub use view::GridView;

use crate::{Bounds2, Orientation2, Point2};

/// A rectangle of cells, stored row by row, with (0, 0) at the top left.
///
/// Turning and cropping give a [`GridView`], which copies nothing. Grids and views compare and hash
/// by their size and cells, and equal ones hash alike. Each side is at most `i32::MAX` cells long.
///
/// ```
/// use grid_geometry::{Grid, Orientation2, Point2};
///
/// let grid: Grid<char> = "ABC\nDEF".parse()?;
/// assert_eq!(grid[Point2::new(2, 0)], 'C');
/// assert_eq!(grid.get(Point2::new(3, 0)), None);
/// assert_eq!(grid.oriented(Orientation2::ROTATE_CW).to_string(), "DA\nEB\nFC");
/// # Ok::<(), grid_geometry::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell.
    ///
    /// # Panics
    /// If a side is longer than `i32::MAX`.
    pub fn filled(width: usize, height: usize, value: T) -> Self
    where
        T: Clone,
    {
        let size = Size::expect(width, height);
        Self { size, cells: alloc::vec![value; size.area()] }
    }

    /// A grid with `cell(point)` at each point, called in reading order.
    ///
    /// # Panics
    /// If a side is longer than `i32::MAX`.
    pub fn from_fn(width: usize, height: usize, cell: impl FnMut(Point2) -> T) -> Self {
        let size = Size::expect(width, height);
        let mut cells = Vec::with_capacity(size.area());
        cells.extend(size.bounds().points().map(cell));
        Self { size, cells }
    }

    /// A grid of these cells in reading order, if there are `width * height` of them.
    pub fn from_vec(width: usize, height: usize, cells: Vec<T>) -> Result<Self, GridError> {
        let size = Size::holding(width, height, cells.len())?;
        Ok(Self { size, cells })
    }

    /// A grid of these rows, if they are all of one length.
    pub fn from_rows(
        rows: impl IntoIterator<Item: IntoIterator<Item = T>>,
    ) -> Result<Self, GridError> {
        let (mut cells, mut width, mut height) = (Vec::new(), None, 0);
        for row in rows {
            let before = cells.len();
            cells.extend(row);
            height += 1;
            let found = cells.len() - before;
            let expected = *width.get_or_insert(found);
            if found != expected {
                return Err(GridError::RaggedRow { line: height, expected, found });
            }
        }
        Self::from_vec(width.unwrap_or(0), height, cells)
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.size.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.size.height
    }

    /// The width and the height.
    #[inline]
    pub fn size(&self) -> Point2 {
        self.size.to_point()
    }

    /// The points that are in the grid.
    #[inline]
    pub fn bounds(&self) -> Bounds2 {
        self.size.bounds()
    }

    /// The cell at `point`, if that is in the grid.
    #[inline]
    pub fn get(&self, point: Point2) -> Option<&T> {
        let (x, y) = self.size.locate(point)?;
        self.cells.get(y * self.width() + x)
    }

    /// The cell at `point` for changing, if that is in the grid.
    #[inline]
    pub fn get_mut(&mut self, point: Point2) -> Option<&mut T> {
        let (x, y) = self.size.locate(point)?;
        self.cells.get_mut(y * self.size.width + x)
    }

    /// All cells in reading order.
    #[inline]
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// All cells in reading order, for changing.
    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Gives up the cells, in reading order.
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }

    /// The rows from top to bottom. For the columns, take the rows of the transposed view.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator + Clone {
        (0..self.height()).map(|y| &self.cells[y * self.width()..][..self.width()])
    }

    /// Each cell with its point, in reading order.
    #[doc(alias = "indexed_iter", alias = "enumerate")]
    pub fn cells(&self) -> impl Iterator<Item = (Point2, &T)> + Clone {
        self.bounds().points().zip(&self.cells)
    }

    /// The up to 4 cells that share a side with `point`.
    #[doc(alias = "orthogonal_neighbours")]
    pub fn orthogonal_neighbors(
        &self,
        point: Point2,
    ) -> impl Iterator<Item = (Point2, &T)> + Clone {
        self.view().orthogonal_neighbors(point)
    }

    /// The up to 8 cells that share a side or a corner with `point`.
    #[doc(alias = "neighbours")]
    pub fn neighbors(&self, point: Point2) -> impl Iterator<Item = (Point2, &T)> + Clone {
        self.view().neighbors(point)
    }

    /// The grid of `f(cell)`.
    pub fn map<U>(&self, f: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().map(f).collect() }
    }

    /// The whole grid as a view.
    #[inline]
    pub fn view(&self) -> GridView<'_, T> {
        GridView::new(&self.cells, self.size)
    }

    /// The grid turned or mirrored, without a copy. [`GridView::to_grid`] makes one.
    #[doc(alias = "rotate", alias = "flip", alias = "transpose")]
    #[inline]
    pub fn oriented(&self, orientation: Orientation2) -> GridView<'_, T> {
        self.view().oriented(orientation)
    }

    /// The part of the grid that is within `bounds`, without a copy.
    #[doc(alias = "subgrid")]
    #[inline]
    pub fn cropped(&self, bounds: Bounds2) -> GridView<'_, T> {
        self.view().cropped(bounds)
    }

    /// Copies a grid or a view onto this grid, with its top left cell at `at`. What falls outside
    /// is left out.
    ///
    /// ```
    /// # use grid_geometry::{Grid, Point2};
    /// let mut grid = Grid::filled(3, 2, '.');
    /// grid.paste(Point2::new(2, 0), &Grid::filled(2, 1, '#'));
    /// assert_eq!(grid.to_string(), "..#\n...");
    /// ```
    #[doc(alias = "blit")]
    pub fn paste<'a>(&mut self, at: Point2, source: impl Into<GridView<'a, T>>)
    where
        T: Clone + 'a,
    {
        let source = source.into();
        let target = Bounds2::from_min_size(at, source.size()).intersection(self.bounds());
        for point in target.points() {
            self[point].clone_from(&source[point - at]);
        }
    }
}

/// The grid with no cells.
impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self { size: Size::default(), cells: Vec::new() }
    }
}

/// Panics, naming the point and the size, if the point is outside.
impl<T> Index<Point2> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, point: Point2) -> &T {
        let Some(cell) = self.get(point) else { outside(point, self.size) };
        cell
    }
}

impl<T> IndexMut<Point2> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, point: Point2) -> &mut T {
        let size = self.size;
        let Some(cell) = self.get_mut(point) else { outside(point, size) };
        cell
    }
}

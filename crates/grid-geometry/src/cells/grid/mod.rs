//! Boxes of cells of any type, in any dimension.

mod compare;
mod copy;
mod error;
mod hash;
pub(crate) mod iter;
mod layout;
mod parts;
mod size;
mod text;
mod view;
mod view_mut;

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

pub use error::GridError;
use iter::{Cells, CellsMut};
pub(crate) use layout::{Layout, step};
pub(crate) use size::{Size, outside};
pub(crate) use text::parse_rows;
pub use view::GridView;
pub use view_mut::GridViewMut;

use crate::{Bounds, Orientation, Point, Point2};

/// A box of cells in `N` dimensions: a rectangle, unless you say otherwise.
///
/// Cells are stored in *reading order*: x changes fastest, then y, and so on. In the plane (0, 0)
/// is the top left. A *row* is a line of cells along x, in any dimension. Each side is at most
/// `i32::MAX` cells long.
///
/// Turning, cropping and slicing give a [`GridView`] or a [`GridViewMut`], which copy nothing.
/// Grids and views compare and hash by their size and then their cells. A grid and a view that are
/// equal have the same hash.
///
/// ```
/// use grid_geometry::{Grid, Orientation2, Orientation3, Point2, Point3};
///
/// let grid: Grid<char> = "ABC\nDEF".parse()?;
/// assert_eq!(grid[Point2::new(2, 0)], 'C');
/// assert_eq!(grid.get(Point2::new(3, 0)), None);
/// assert_eq!(grid.oriented(Orientation2::ROTATE_CW).to_string(), "DA\nEB\nFC");
///
/// let mut model = Grid::from_size(Point3::new(3, 2, 4), '.');
/// model.view_mut().slice(2, 0).unwrap().paste(Point2::ZERO, &grid);
/// assert_eq!(model.oriented(Orientation3::ROTATE_X).position(&'F'), Some(Point3::new(2, 3, 1)));
/// # Ok::<(), grid_geometry::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grid<T, const N: usize = 2> {
    size: Size<N>,
    cells: Vec<T>,
}

/// A box of voxels.
#[doc(alias = "Volume", alias = "VoxelGrid")]
pub type Grid3<T> = Grid<T, 3>;

impl<T> Grid<T> {
    /// A rectangle with `value` in every cell.
    ///
    /// # Panics
    /// If a side is longer than `i32::MAX`.
    #[track_caller]
    pub fn filled(width: usize, height: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self::from_size(Size::expect([width, height]).to_point(), value)
    }

    /// A rectangle with `cell(point)` at each point, called in reading order.
    ///
    /// # Panics
    /// If a side is longer than `i32::MAX`.
    #[track_caller]
    pub fn from_fn(width: usize, height: usize, cell: impl FnMut(Point2) -> T) -> Self {
        Self::from_size_fn(Size::expect([width, height]).to_point(), cell)
    }

    /// A rectangle of these cells in reading order, if there are `width * height` of them.
    pub fn from_vec(width: usize, height: usize, cells: Vec<T>) -> Result<Self, GridError> {
        Self::from_size_vec(Size::new([width, height])?.to_point(), cells)
    }

    /// A rectangle of these rows, if they all have the same length.
    pub fn from_rows(
        rows: impl IntoIterator<Item: IntoIterator<Item = T>>,
    ) -> Result<Self, GridError> {
        Self::from_row_fn(rows, |row, _, cells| {
            cells.extend(row);
            Ok(())
        })
    }

    /// Builds a rectangle row by row. `append_row` gets a row and its line number, counted from 1,
    /// and appends the row's cells to the vector.
    fn from_row_fn<R>(
        rows: impl IntoIterator<Item = R>,
        mut append_row: impl FnMut(R, usize, &mut Vec<T>) -> Result<(), GridError>,
    ) -> Result<Self, GridError> {
        let mut cells = Vec::new();
        let mut width = None;
        let mut height = 0;
        for row in rows {
            let before = cells.len();
            height += 1;
            append_row(row, height, &mut cells)?;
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
        self.size.width()
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.size.height()
    }
}

impl<T, const N: usize> Grid<T, N> {
    /// A grid of any dimension with `value` in every cell.
    ///
    /// # Panics
    /// If a length is negative, or there would be more cells than a `usize` can count.
    #[track_caller]
    pub fn from_size(size: Point<i32, N>, value: T) -> Self
    where
        T: Clone,
    {
        let size = Size::expect_point(size);
        Self { size, cells: alloc::vec![value; size.volume()] }
    }

    /// A grid of any dimension with `cell(point)` at each point, called in reading order.
    ///
    /// # Panics
    /// In the same cases as [`from_size`](Self::from_size).
    #[track_caller]
    pub fn from_size_fn(size: Point<i32, N>, cell: impl FnMut(Point<i32, N>) -> T) -> Self {
        let size = Size::expect_point(size);
        Self { size, cells: size.bounds().points().map(cell).collect() }
    }

    /// A grid of any dimension with these cells in reading order, if their number matches `size`.
    pub fn from_size_vec(size: Point<i32, N>, cells: Vec<T>) -> Result<Self, GridError> {
        let size = Size::from_point(size)?;
        size.check_cell_count(cells.len())?;
        Ok(Self { size, cells })
    }

    /// The length on each axis.
    #[inline]
    pub fn size(&self) -> Point<i32, N> {
        self.size.to_point()
    }

    /// The points that are in the grid.
    #[inline]
    pub fn bounds(&self) -> Bounds<i32, N> {
        self.size.bounds()
    }

    /// The cell at `point`, if that is in the grid.
    #[inline]
    pub fn get(&self, point: Point<i32, N>) -> Option<&T> {
        // Finding the row first lets the compiler move that work out of a caller's loop along x.
        // Only one comparison is then left for each cell.
        let start = self.size.row_start(point)?;
        let row = self.cells.get(start..start.wrapping_add(self.size.width()))?;
        row.get(point[0] as usize)
    }

    /// The cell at `point` for changing, if that is in the grid.
    #[inline]
    pub fn get_mut(&mut self, point: Point<i32, N>) -> Option<&mut T> {
        self.cells.get_mut(Layout::dense(self.size).index(point)?)
    }

    /// The cell at `point`, where coordinates wrap around the sides. `None` only if the grid is
    /// empty.
    #[doc(alias = "torus")]
    #[inline]
    pub fn get_wrapping(&self, point: Point<i32, N>) -> Option<&T> {
        self.view().get_wrapping(point)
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

    /// Converts the grid into its cells, in reading order.
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }

    /// The rows in reading order. For the columns, take the rows of the transposed view.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator + Clone {
        let width = self.size.width();
        (0..self.size.height()).map(move |row| &self.cells[row * width..][..width])
    }

    /// The rows in reading order, for changing.
    pub fn rows_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [T]> + DoubleEndedIterator {
        let width = self.size.width();
        // A slice has no chunks of length 0, so a grid of width 0 gets its empty rows as padding.
        let chunks = self.cells.chunks_exact_mut(width.max(1));
        iter::Padded::new(chunks, self.size.height())
    }

    /// Each cell with its point, in reading order. A `for` loop over `&grid` gives the same.
    #[doc(alias = "indexed_iter", alias = "enumerate", alias = "iter")]
    pub fn cells(&self) -> Cells<'_, T, N> {
        self.view().cells()
    }

    /// Each cell with its point, in reading order, for changing.
    #[doc(alias = "iter_mut")]
    pub fn cells_mut(&mut self) -> CellsMut<'_, T, N> {
        self.view_mut().into_iter()
    }

    /// The points whose cell equals `value`, in reading order.
    pub fn positions(&self, value: &T) -> impl Iterator<Item = Point<i32, N>> + Clone
    where
        T: PartialEq,
    {
        self.view().positions(value)
    }

    /// The first point whose cell equals `value`.
    pub fn position(&self, value: &T) -> Option<Point<i32, N>>
    where
        T: PartialEq,
    {
        self.positions(value).next()
    }

    /// The up to `2N` cells that share a side with `point`.
    #[doc(alias = "orthogonal_neighbours")]
    #[inline]
    pub fn orthogonal_neighbors(
        &self,
        point: Point<i32, N>,
    ) -> impl Iterator<Item = (Point<i32, N>, &T)> + Clone {
        self.view().orthogonal_neighbors(point)
    }

    /// The cells that share a side, an edge or a corner with `point`: up to 8 in the plane.
    #[doc(alias = "neighbours")]
    #[inline]
    pub fn neighbors(
        &self,
        point: Point<i32, N>,
    ) -> impl Iterator<Item = (Point<i32, N>, &T)> + Clone {
        self.view().neighbors(point)
    }

    /// The grid of `f(cell)`.
    pub fn map<U>(&self, f: impl FnMut(&T) -> U) -> Grid<U, N> {
        Grid { size: self.size, cells: self.cells.iter().map(f).collect() }
    }

    /// The whole grid as a view.
    #[inline]
    pub fn view(&self) -> GridView<'_, T, N> {
        GridView { buffer: &self.cells, layout: Layout::dense(self.size) }
    }

    /// The whole grid as a mutable view, which can then be turned or cropped.
    #[inline]
    pub fn view_mut(&mut self) -> GridViewMut<'_, T, N> {
        GridViewMut { buffer: &mut self.cells, layout: Layout::dense(self.size) }
    }

    /// The grid turned or mirrored, without a copy. [`GridView::to_grid`] makes one. Cells move and
    /// keep their values; for cells that turn too, see [`Turning`](crate::Turning).
    #[doc(alias = "rotate", alias = "flip", alias = "transpose")]
    #[inline]
    pub fn oriented(&self, orientation: Orientation<N>) -> GridView<'_, T, N> {
        self.view().oriented(orientation)
    }

    /// The part of the grid that is within `bounds`, without a copy.
    #[doc(alias = "subgrid")]
    #[inline]
    pub fn cropped(&self, bounds: Bounds<i32, N>) -> GridView<'_, T, N> {
        self.view().cropped(bounds)
    }

    /// Puts `value` in every cell.
    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        self.cells.fill(value);
    }

    /// Exchanges two cells.
    ///
    /// # Panics
    /// If a point is outside.
    #[inline]
    #[track_caller]
    pub fn swap(&mut self, a: Point<i32, N>, b: Point<i32, N>) {
        self.view_mut().swap(a, b);
    }

    /// Copies a grid or a view onto this grid, with its first cell at `at`. Cells that fall
    /// outside are ignored.
    ///
    /// ```
    /// # use grid_geometry::{Grid, Point2};
    /// let mut grid = Grid::filled(3, 2, '.');
    /// grid.paste(Point2::new(2, 0), &Grid::filled(2, 1, '#'));
    /// assert_eq!(grid.to_string(), "..#\n...");
    /// ```
    #[doc(alias = "blit")]
    pub fn paste<'a>(&mut self, at: Point<i32, N>, source: impl Into<GridView<'a, T, N>>)
    where
        T: Clone + 'a,
    {
        self.view_mut().paste(at, source);
    }
}

/// The grid with no cells.
impl<T, const N: usize> Default for Grid<T, N> {
    fn default() -> Self {
        Self { size: Size::default(), cells: Vec::new() }
    }
}

/// Panics, naming the point and the size, if the point is outside.
impl<T, const N: usize> Index<Point<i32, N>> for Grid<T, N> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, point: Point<i32, N>) -> &T {
        let Some(cell) = self.view().get(point) else { outside(point, self.size) };
        cell
    }
}

impl<T, const N: usize> IndexMut<Point<i32, N>> for Grid<T, N> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, point: Point<i32, N>) -> &mut T {
        let size = self.size;
        let Some(cell) = self.get_mut(point) else { outside(point, size) };
        cell
    }
}

//! Finding a small picture with wildcards in a large one.

mod bit_search;
mod matches;

use alloc::vec::Vec;

pub use matches::{Match, Matches};

use crate::grid::{Size, parse_rows};
use crate::{Bounds2, Grid, GridError, GridView, Orientation2, Point2};

/// The rows of a large grid that are worked on together, so that they stay in the cache.
const BAND: usize = 128;

/// A rectangle in which some cells must have a given value and the rest match anything.
///
/// A `Pattern<bool>` is searched for in a [`BitGrid`](crate::BitGrid) hundreds of places at a
/// time, and any other in a [`Grid`]. The whole rectangle must lie within the grid.
///
/// ```
/// use grid_geometry::{BitGrid, Orientation2, Pattern, Point2};
///
/// let hook = Pattern::parse("###\n#", |c| (c == '#').then_some(true))?;
/// let sea: BitGrid = ".##\n..#\n#.#".parse()?;
///
/// let matches = sea.find(&hook, Orientation2::all());
/// let found = matches.iter().next().unwrap();
/// assert_eq!((found.position, found.orientation), (Point2::new(1, 0), Orientation2::ROTATE_CW));
/// assert_eq!((sea - &matches.covered()).to_string(), "...\n...\n#..");
/// # Ok::<(), grid_geometry::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern<T = bool> {
    size: Size,
    /// The cells that are no wildcards, in reading order.
    cells: Vec<(Point2, T)>,
}

impl<T> Pattern<T> {
    /// Reads a line a row and a character a cell. `cell` returns `None` for a wildcard, and short
    /// lines are filled up with wildcards. Lines are as [`Grid::parse`] takes them.
    pub fn parse(text: &str, mut cell: impl FnMut(char) -> Option<T>) -> Result<Self, GridError> {
        let (mut size, mut cells) = (Size::default(), Vec::with_capacity(text.len().min(64)));
        for row in parse_rows(text) {
            let mut width = 0;
            for c in row.chars() {
                cells.extend(
                    cell(c).map(|value| (Point2::new(width as i32, size.height as i32), value)),
                );
                width += 1;
            }
            size = Size::new(size.width.max(width), size.height + 1)?;
        }
        Ok(Self { size, cells })
    }

    /// The pattern of just these cells, moved so that the smallest rectangle round them starts at
    /// (0, 0). If a point is given twice, the first counts.
    ///
    /// # Panics
    /// If a side of that rectangle is longer than `i32::MAX`.
    pub fn from_cells(cells: impl IntoIterator<Item = (Point2, T)>) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        let bounds = Bounds2::from_points(cells.iter().map(|&(point, _)| point));
        let size = Size::of(bounds);
        cells.iter_mut().for_each(|(point, _)| *point -= bounds.min());
        Self::sorted(size, cells)
    }

    fn sorted(size: Size, mut cells: Vec<(Point2, T)>) -> Self {
        cells.sort_by_key(|(point, _)| (point.y(), point.x()));
        cells.dedup_by_key(|(point, _)| *point);
        Self { size, cells }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.size.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.size.height
    }

    /// The cells that are no wildcards, in reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = (Point2, &T)> + Clone {
        self.cells.iter().map(|(point, value)| (*point, value))
    }

    /// A copy that is turned or mirrored.
    #[must_use]
    pub fn oriented(&self, orientation: Orientation2) -> Self
    where
        T: Clone,
    {
        let cells = self.cells_in(orientation).map(|(point, value)| (point, value.clone()));
        Self::sorted(self.size.oriented(orientation), cells.collect())
    }

    #[inline]
    fn cells_in(&self, orientation: Orientation2) -> impl Iterator<Item = (Point2, &T)> + Clone {
        let size = self.size.to_point();
        self.cells().map(move |(point, value)| (orientation.apply_to_cell(point, size), value))
    }

    /// How many columns and rows of a grid its top left corner can be in, if any.
    #[inline]
    fn room(&self, orientation: Orientation2, grid: Size) -> Option<Size> {
        let own = self.size.oriented(orientation);
        let room = Size {
            width: grid.width.checked_sub(own.width)? + 1,
            height: grid.height.checked_sub(own.height)? + 1,
        };
        (own.area() > 0).then_some(room)
    }
}

/// The orientations without repeats, and how many those are.
fn each_once(orientations: impl IntoIterator<Item = Orientation2>) -> ([Orientation2; 8], usize) {
    let (mut list, mut count, mut seen) = (Orientation2::ALL, 0, 0_u8);
    for orientation in orientations {
        let (transpose, horizontal, vertical) = orientation.steps();
        let bit = 1 << (u8::from(transpose) + 2 * u8::from(horizontal) + 4 * u8::from(vertical));
        if seen & bit == 0 {
            (list[count], count, seen) = (orientation, count + 1, seen | bit);
        }
    }
    (list, count)
}

/// `None` is a wildcard.
impl<T> From<Grid<Option<T>>> for Pattern<T> {
    fn from(grid: Grid<Option<T>>) -> Self {
        let size = grid.view().extent();
        let cells = size
            .bounds()
            .points()
            .zip(grid.into_vec())
            .filter_map(|(point, cell)| Some((point, cell?)));
        Self { size, cells: cells.collect() }
    }
}

impl<T: PartialEq> GridView<'_, T> {
    /// Every place where `pattern` matches, in each of the `orientations`. See [`Grid::find`].
    pub fn find(
        self,
        pattern: &Pattern<T>,
        orientations: impl IntoIterator<Item = Orientation2>,
    ) -> Matches {
        let mut matches = Matches::new(self.extent(), pattern);
        let (orientations, count) = each_once(orientations);
        for &orientation in &orientations[..count] {
            let Some(room) = pattern.room(orientation, self.extent()) else { continue };
            for corner in room.bounds().points() {
                if pattern
                    .cells_in(orientation)
                    .all(|(point, value)| self[corner + point] == *value)
                {
                    matches.push(orientation, corner, 1);
                }
            }
        }
        matches
    }
}

impl<T: PartialEq> Grid<T> {
    /// Every place where `pattern` matches, in each of the `orientations`.
    ///
    /// A symmetric pattern matches the same cells in several orientations. To count those once,
    /// search its [`distinct_orientations`](crate::Symmetry::distinct_orientations).
    ///
    /// ```
    /// use grid_geometry::{Grid, Orientation2, Pattern};
    ///
    /// let grid: Grid<char> = "CAT\nA..\nB..".parse()?;
    /// let word = Pattern::parse("C?B", |c| (c != '?').then_some(c))?;
    /// assert_eq!(grid.find(&word, [Orientation2::IDENTITY]).len(), 0);
    /// assert_eq!(grid.find(&word, [Orientation2::ROTATE_CW]).len(), 1);
    /// # Ok::<(), grid_geometry::GridError>(())
    /// ```
    pub fn find(
        &self,
        pattern: &Pattern<T>,
        orientations: impl IntoIterator<Item = Orientation2>,
    ) -> Matches {
        self.view().find(pattern, orientations)
    }
}

//! Finding a small picture with wildcards in a large one.

mod bit_search;
mod covered;
mod each_once;
pub(crate) mod matches;
mod search;
mod small_search;

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::{iter, slice};

pub(super) use each_once::each_once;
pub use matches::{Match, Matches};

use crate::cells::grid::{Size, parse_rows};
use crate::{Bounds, Grid, GridError, GridView, Group, Orientation, Point, Point2, Symmetry};

/// A rectangle, or a box of any dimension, in which some cells must have a given value and the
/// rest, the *wildcards*, match anything.
///
/// A `Pattern<bool>` is searched for in a [`BitGrid`](crate::BitGrid) hundreds of places at a
/// time, and any other in a [`Grid`]. The whole box must lie within the grid. Turning a pattern
/// keeps its cells' values, except in the search of a [`Turning`](crate::Turning) grid.
///
/// ```
/// use grid_geometry::{BitGrid, Group, Orientation2, Pattern, Point2};
///
/// let hook = Pattern::parse("###\n#", |c| (c == '#').then_some(true))?;
/// let sea: BitGrid = ".##\n..#\n#.#".parse()?;
///
/// let matches = sea.find_distinct(&hook, Group::Full);
/// let found = matches.iter().next().unwrap();
/// assert_eq!((found.position, found.orientation), (Point2::new(1, 0), Orientation2::ROTATE_CW));
/// assert_eq!((sea - &matches.covered()).to_string(), "...\n...\n#..");
/// # Ok::<(), grid_geometry::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern<T = bool, const N: usize = 2> {
    size: Size<N>,
    /// The cells that are not wildcards, in reading order.
    cells: Vec<(Point<i32, N>, T)>,
}

impl<T> Pattern<T> {
    /// Parses text with one line per row and one character per cell. `cell` returns `None` for a
    /// wildcard, and short lines are padded with wildcards. Lines end as in [`Grid::parse`].
    pub fn parse(text: &str, mut cell: impl FnMut(char) -> Option<T>) -> Result<Self, GridError> {
        let mut size = Size::default();
        let mut cells = Vec::with_capacity(text.len().min(64));
        for row in parse_rows(text) {
            let mut width = 0;
            for c in row.chars() {
                if let Some(value) = cell(c) {
                    cells.push((Point2::new(width as i32, size.height() as i32), value));
                }
                width += 1;
            }
            size = Size::new([size.width().max(width), size.height() + 1])?;
        }
        Ok(Self { size, cells })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.size.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.size.height()
    }
}

impl<T, const N: usize> Pattern<T, N> {
    /// A pattern of cells that come in any order. Of cells at the same point, the first is kept.
    fn sorted(size: Size<N>, mut cells: Vec<(Point<i32, N>, T)>) -> Self {
        cells.sort_by(|a, b| reading_order(a.0, b.0));
        cells.dedup_by_key(|(point, _)| *point);
        Self { size, cells }
    }

    /// The length on each axis, wildcards included.
    pub fn size(&self) -> Point<i32, N> {
        self.size.to_point()
    }

    /// The points of its box, wildcards included.
    pub fn bounds(&self) -> Bounds<i32, N> {
        self.size.bounds()
    }

    /// The value at `point`, unless that is a wildcard or outside.
    pub fn get(&self, point: Point<i32, N>) -> Option<&T> {
        let index = self.cells.binary_search_by(|cell| reading_order(cell.0, point)).ok()?;
        Some(&self.cells[index].1)
    }

    /// The cells that are not wildcards, in reading order. A `for` loop over `&pattern` gives the
    /// same.
    #[doc(alias = "iter")]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = (Point<i32, N>, &T)> + Clone {
        self.cells.iter().map(|(point, value)| (*point, value))
    }

    /// The cells that are not wildcards, in reading order, for changing.
    pub fn cells_mut(&mut self) -> impl ExactSizeIterator<Item = (Point<i32, N>, &mut T)> {
        self.cells.iter_mut().map(|(point, value)| (*point, value))
    }

    /// The points whose cell must equal `value`, in reading order.
    pub fn positions(&self, value: &T) -> impl Iterator<Item = Point<i32, N>> + Clone
    where
        T: PartialEq,
    {
        self.cells().filter(move |&(_, cell)| cell == value).map(|(point, _)| point)
    }

    /// The first point whose cell must equal `value`.
    pub fn position(&self, value: &T) -> Option<Point<i32, N>>
    where
        T: PartialEq,
    {
        self.positions(value).next()
    }

    /// The pattern of `f(cell)`, with the same wildcards.
    pub fn map<'a, U>(&'a self, mut f: impl FnMut(&'a T) -> U) -> Pattern<U, N> {
        Pattern {
            size: self.size,
            cells: self.cells().map(|(point, cell)| (point, f(cell))).collect(),
        }
    }

    /// A copy that is turned or mirrored.
    #[must_use]
    pub fn oriented(&self, orientation: Orientation<N>) -> Self
    where
        T: Clone,
    {
        let cells = self.cells_in(orientation).map(|(point, value)| (point, value.clone()));
        Self::sorted(self.size.oriented(orientation), cells.collect())
    }

    /// The whole box, with `None` for a wildcard.
    pub fn to_grid(&self) -> Grid<Option<T>, N>
    where
        T: Clone,
    {
        let mut grid = Grid::from_size(self.size(), None);
        for (point, value) in self.cells() {
            grid[point] = Some(value.clone());
        }
        grid
    }

    /// The cells of the turned pattern. They are not in reading order.
    #[inline]
    fn cells_in(
        &self,
        orientation: Orientation<N>,
    ) -> impl Iterator<Item = (Point<i32, N>, &T)> + Clone {
        let size = self.size();
        self.cells().map(move |(point, value)| (orientation.apply_to_cell(point, size), value))
    }

    /// The cells with their points in a grid, when the pattern lies at `place`. A cell whose point
    /// overflows is left out, since it is outside every grid.
    fn cells_at(&self, place: Match<N>) -> impl Iterator<Item = (Point<i32, N>, &T)> {
        let cells = self.cells_in(place.orientation);
        cells.filter_map(move |(point, value)| Some((point.checked_add(place.position)?, value)))
    }

    /// Whether the pattern at `place` is inside a grid of this size, and `agrees` returns `true`
    /// for each of its cells.
    fn is_at(
        &self,
        place: Match<N>,
        grid: Size<N>,
        agrees: impl Fn(Point<i32, N>, &T) -> bool,
    ) -> bool {
        let Some(room) = self.room(place.orientation, grid) else { return false };
        let is_inside = room.locate(place.position).is_some();
        is_inside && self.cells_at(place).all(|(point, value)| agrees(point, value))
    }

    /// The *room* of the turned pattern in a grid: the number of positions that its corner can have
    /// along each axis. `None` if it does not fit.
    #[inline]
    fn room(&self, orientation: Orientation<N>, grid: Size<N>) -> Option<Size<N>> {
        grid.room_for(self.size.oriented(orientation))
    }
}

impl<T: PartialEq, const N: usize> Pattern<T, N> {
    /// The orientations of `group` that leave the pattern unchanged, as a group. The cells do not
    /// have to be `Ord`.
    pub fn symmetry_group(&self, group: Group) -> Group {
        Group::of_members(&self.own_symmetries(group))
    }

    /// The same as [`Symmetry::symmetries`], for cells that do not have to be `Ord`.
    fn own_symmetries(&self, group: Group) -> Vec<Orientation<N>> {
        group.symmetries_by(self.cells.len(), |turn| {
            self.size.oriented(turn) == self.size
                && self.cells_in(turn).all(|(point, value)| self.get(point) == Some(value))
        })
    }

    /// The first orientation of `group` for each distinct turned copy of the pattern.
    fn distinct_turns(&self, group: Group) -> Vec<Orientation<N>> {
        group.first_of_each_image(&self.own_symmetries(group))
    }
}

impl<T: Ord + Clone, const N: usize> Symmetry<N> for Pattern<T, N> {
    fn to_oriented(&self, orientation: Orientation<N>) -> Self {
        self.oriented(orientation)
    }

    fn symmetries(&self, group: Group) -> Vec<Orientation<N>> {
        self.own_symmetries(group)
    }
}

fn reading_order<const N: usize>(a: Point<i32, N>, b: Point<i32, N>) -> Ordering {
    a.0.iter().rev().cmp(b.0.iter().rev())
}

/// The empty pattern, which matches nowhere.
impl<T, const N: usize> Default for Pattern<T, N> {
    fn default() -> Self {
        Self { size: Size::default(), cells: Vec::new() }
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a Pattern<T, N> {
    type Item = (Point<i32, N>, &'a T);
    type IntoIter =
        iter::Map<slice::Iter<'a, (Point<i32, N>, T)>, fn(&'a (Point<i32, N>, T)) -> Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.iter().map(|(point, value)| (*point, value))
    }
}

/// The pattern of just these cells, moved so that the smallest box around them starts at the
/// origin. If a point is given twice, its first value is used.
///
/// # Panics
/// If a side of that box is longer than `i32::MAX`, or it has more cells than a `usize` can count.
impl<T, const N: usize> FromIterator<(Point<i32, N>, T)> for Pattern<T, N> {
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = (Point<i32, N>, T)>>(cells: I) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        let bounds = Bounds::from_points(cells.iter().map(|&(point, _)| point));
        let size = Size::expect_point(bounds.size());
        for (point, _) in &mut cells {
            *point -= bounds.min();
        }
        Self::sorted(size, cells)
    }
}

/// `None` is a wildcard.
impl<T, const N: usize> From<Grid<Option<T>, N>> for Pattern<T, N> {
    fn from(grid: Grid<Option<T>, N>) -> Self {
        let size = grid.view().layout.size;
        Self {
            size,
            cells: grid.into_iter().filter_map(|(point, cell)| Some((point, cell?))).collect(),
        }
    }
}

/// Every cell must match.
impl<T: Clone, const N: usize> From<GridView<'_, T, N>> for Pattern<T, N> {
    fn from(view: GridView<'_, T, N>) -> Self {
        let cells = view.cells().map(|(point, cell)| (point, cell.clone())).collect();
        Self { size: view.layout.size, cells }
    }
}

/// Every cell must match. A cell that is `None` is a value like any other, and not a wildcard.
impl<T: Clone, const N: usize> From<&Grid<T, N>> for Pattern<T, N> {
    fn from(grid: &Grid<T, N>) -> Self {
        grid.view().into()
    }
}

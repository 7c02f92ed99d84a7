//! Finding a small picture with wildcards in a large one.

mod bit_search;
mod covered;
pub(crate) mod matches;
mod search;
mod small_search;

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::{iter, slice};

pub use matches::{Match, Matches};

use crate::cells::grid::{Size, parse_rows};
use crate::{Bounds, Grid, GridError, GridView, Group, Orientation, Point, Point2, Symmetry};

/// The rows of a large grid that are worked on together, so that they stay in the cache.
const BAND: usize = 128;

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
    /// The cells that are no wildcards, in reading order.
    cells: Vec<(Point<i32, N>, T)>,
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
                    cell(c).map(|value| (Point2::new(width as i32, size.height() as i32), value)),
                );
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

    /// The cells that are no wildcards, in reading order. A `for` loop over `&pattern` gives the same.
    #[doc(alias = "iter")]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = (Point<i32, N>, &T)> + Clone {
        self.cells.iter().map(|(point, value)| (*point, value))
    }

    /// The cells that are no wildcards, in reading order, for changing.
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
        self.cells().for_each(|(point, value)| grid[point] = Some(value.clone()));
        grid
    }

    #[inline]
    fn cells_in(
        &self,
        orientation: Orientation<N>,
    ) -> impl Iterator<Item = (Point<i32, N>, &T)> + Clone {
        let size = self.size();
        self.cells().map(move |(point, value)| (orientation.apply_to_cell(point, size), value))
    }

    /// Where its cells fall in a grid, less those that no grid could have.
    fn cells_at(&self, place: Match<N>) -> impl Iterator<Item = (Point<i32, N>, &T)> {
        let cells = self.cells_in(place.orientation);
        cells.filter_map(move |(point, value)| Some((point.checked_add(place.position)?, value)))
    }

    /// Whether it lies within a grid of this size at `place`, and `agrees` with every cell there.
    fn is_at(
        &self,
        place: Match<N>,
        grid: Size<N>,
        agrees: impl Fn(Point<i32, N>, &T) -> bool,
    ) -> bool {
        self.room(place.orientation, grid).is_some_and(|room| room.locate(place.position).is_some())
            && self.cells_at(place).all(|(point, value)| agrees(point, value))
    }

    /// How many places along each axis of a grid its corner can be in, if any.
    #[inline]
    fn room(&self, orientation: Orientation<N>, grid: Size<N>) -> Option<Size<N>> {
        grid.room_for(self.size.oriented(orientation))
    }
}

impl<T: PartialEq, const N: usize> Pattern<T, N> {
    /// The orientations of `group` that leave it as it is, as a group. The cells need no order.
    pub fn symmetry_group(&self, group: Group) -> Group {
        Group::of_members(&self.own_symmetries(group))
    }

    fn own_symmetries(&self, group: Group) -> Vec<Orientation<N>> {
        group.symmetries_by(self.cells.len(), |turn| {
            self.size.oriented(turn) == self.size
                && self.cells_in(turn).all(|(point, value)| self.get(point) == Some(value))
        })
    }

    /// The first orientation of `group` for each way in which it can look.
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

/// The orientations without repeats.
pub(super) fn each_once<const N: usize>(
    orientations: impl IntoIterator<Item = Orientation<N>>,
) -> Vec<Orientation<N>> {
    let mut list = Vec::with_capacity(8);
    for orientation in orientations {
        if !list.contains(&orientation) {
            list.push(orientation);
        }
    }
    list
}

/// The pattern of no cells, which matches nowhere.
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

/// The pattern of just these cells, moved so that the smallest box round them starts at the origin.
/// If a point is given twice, the first counts.
///
/// # Panics
/// If a side of that box is longer than `i32::MAX`, or it has more cells than a `usize` counts.
impl<T, const N: usize> FromIterator<(Point<i32, N>, T)> for Pattern<T, N> {
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = (Point<i32, N>, T)>>(cells: I) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        let bounds = Bounds::from_points(cells.iter().map(|&(point, _)| point));
        let size = Size::expect_point(bounds.size());
        cells.iter_mut().for_each(|(point, _)| *point -= bounds.min());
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

/// Every cell must match, also one that is `None`.
impl<T: Clone, const N: usize> From<&Grid<T, N>> for Pattern<T, N> {
    fn from(grid: &Grid<T, N>) -> Self {
        grid.view().into()
    }
}

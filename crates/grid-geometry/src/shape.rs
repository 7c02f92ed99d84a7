//! Sets of points without a position: polyominoes, polycubes, constellations.

use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::{BitGrid, Bounds, GridError, Orientation, Pattern, Point, Point2, Signed};

/// A finite set of points, moved so that its smallest coordinate on each axis is 0. Sets that
/// differ only by a shift are therefore equal; [`Symmetry`](crate::Symmetry) does the same for
/// turns.
///
/// ```
/// use grid_geometry::{Orientation2, Point2, Shape, Shape2};
///
/// let hook = Shape::new([(5, 5), (5, 6), (5, 7), (6, 7)].map(Point2::from));
/// assert_eq!(hook, "#\n#\n##".parse::<Shape2>()?);
/// assert_eq!(hook.oriented(Orientation2::ROTATE_CW).to_string(), "###\n#..");
/// # Ok::<(), grid_geometry::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "PointSet", alias = "Polyomino", alias = "Polycube")]
pub struct Shape<T, const N: usize> {
    /// Sorted, without repeats.
    points: Vec<Point<T, N>>,
}

/// A shape in the plane.
pub type Shape2<T = i32> = Shape<T, 2>;

/// A shape in space.
pub type Shape3<T = i32> = Shape<T, 3>;

impl<T: Signed, const N: usize> Shape<T, N> {
    /// The shape of these points. Repeats count once.
    ///
    /// # Panics
    /// If the shape's length along an axis does not fit in `T`. See [`checked_new`](Self::checked_new).
    #[track_caller]
    pub fn new(points: impl IntoIterator<Item = Point<T, N>>) -> Self {
        Self::checked_new(points).expect("the size of the shape overflows")
    }

    /// The shape of these points, if its length along each axis fits in `T`.
    pub fn checked_new(points: impl IntoIterator<Item = Point<T, N>>) -> Option<Self> {
        let mut points: Vec<_> = points.into_iter().collect();
        let bounds = Bounds::from_points(points.iter().copied());
        bounds.max().checked_sub(bounds.min())?.checked_add(Point::ONE)?;
        points.iter_mut().for_each(|point| *point -= bounds.min());
        points.sort_unstable();
        points.dedup();
        Some(Self { points })
    }

    /// The solid box of this size.
    #[doc(alias = "rectangle", alias = "cuboid")]
    pub fn solid(size: Point<T, N>) -> Self {
        Self::new(Bounds::from_min_size(Point::ZERO, size).points())
    }

    /// The points, sorted.
    pub fn points(&self) -> &[Point<T, N>] {
        &self.points
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.points.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    /// Whether `point` is one of them.
    pub fn contains(&self, point: Point<T, N>) -> bool {
        self.points.binary_search(&point).is_ok()
    }

    /// The smallest box round it, which starts at the origin.
    pub fn bounds(&self) -> Bounds<T, N> {
        Bounds::from_points(self.points.iter().copied())
    }

    /// A copy that is turned or mirrored.
    #[must_use]
    pub fn oriented(&self, orientation: Orientation<N>) -> Self {
        Self::new(self.points.iter().map(|&point| orientation.apply(point)))
    }

    /// The shape with one more point. Like every shape it is then moved back to the origin, so a
    /// point with a negative coordinate moves the others.
    ///
    /// # Panics
    /// As [`new`](Self::new).
    #[must_use]
    pub fn with(&self, point: Point<T, N>) -> Self {
        Self::new(self.points.iter().copied().chain([point]))
    }

    /// The points outside it that share a face with it, sorted.
    pub fn adjacent_points(&self) -> Vec<Point<T, N>> {
        let around = self.points.iter().flat_map(|point| point.orthogonal_neighbors());
        let mut adjacent: Vec<_> = around.filter(|&point| !self.contains(point)).collect();
        adjacent.sort_unstable();
        adjacent.dedup();
        adjacent
    }
}

impl<T: Signed> Shape2<T> {
    /// The same shape in space, one cell thick.
    pub fn extend(&self) -> Shape3<T> {
        Shape::new(self.points.iter().map(|point| point.extend(T::ZERO)))
    }
}

impl<T: Signed, const N: usize> FromIterator<Point<T, N>> for Shape<T, N> {
    fn from_iter<I: IntoIterator<Item = Point<T, N>>>(points: I) -> Self {
        Self::new(points)
    }
}

/// The shape of the `#` cells of a text. The others are `.` or spaces, and lines may stop short.
impl FromStr for Shape2 {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let cells = Pattern::parse(text, |c| (c != '.' && c != ' ').then_some(c))?;
        if let Some((point, &found)) = cells.cells().find(|&(_, &c)| c != '#') {
            return Err(GridError::UnknownCell {
                line: point.y() as usize + 1,
                column: point.x() as usize + 1,
                found,
            });
        }
        Ok(cells.cells().map(|(point, _)| point).collect())
    }
}

/// Prints as a [`BitGrid`] does.
impl fmt::Display for Shape2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size: Point2 = self.bounds().size();
        BitGrid::from_fn(size.x() as usize, size.y() as usize, |point| self.contains(point)).fmt(f)
    }
}

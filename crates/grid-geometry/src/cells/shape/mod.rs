//! Sets of points without a position: polyominoes, polycubes, constellations.

mod convert;
mod symmetry;
mod text;

use alloc::vec::Vec;
use core::{iter, slice};

use crate::{Bounds, Orientation, Point, Signed};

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
    /// The size of the smallest box around the points. This field comes last, so it never decides
    /// the derived order.
    size: Point<T, N>,
}

/// A shape in the plane.
pub type Shape2<T = i32> = Shape<T, 2>;

/// A shape in space.
pub type Shape3<T = i32> = Shape<T, 3>;

impl<T: Signed, const N: usize> Shape<T, N> {
    /// The shape of these points. Repeats count once.
    ///
    /// # Panics
    /// If the shape's length along an axis does not fit in `T`. See
    /// [`checked_new`](Self::checked_new).
    #[track_caller]
    pub fn new(points: impl IntoIterator<Item = Point<T, N>>) -> Self {
        Self::checked_new(points).expect("the size of the shape overflows")
    }

    /// The shape of these points, if its length along each axis fits in `T`.
    pub fn checked_new(points: impl IntoIterator<Item = Point<T, N>>) -> Option<Self> {
        let mut points: Vec<_> = points.into_iter().collect();
        let bounds = Bounds::from_points(points.iter().copied());
        let size = bounds.max().checked_sub(bounds.min())?.checked_add(Point::ONE)?;
        for point in &mut points {
            *point -= bounds.min();
        }
        points.sort_unstable();
        points.dedup();
        Some(Self { points, size })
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

    /// The points one by one, sorted. A `for` loop over `&shape` gives the same.
    pub fn iter(&self) -> iter::Copied<slice::Iter<'_, Point<T, N>>> {
        self.into_iter()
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

    /// The length on each axis of the smallest box around it.
    pub fn size(&self) -> Point<T, N> {
        self.size
    }

    /// The smallest box around it, which starts at the origin.
    pub fn bounds(&self) -> Bounds<T, N> {
        Bounds::from_min_size(Point::ZERO, self.size)
    }

    /// The shape of `f(point)`.
    ///
    /// # Panics
    /// In the same cases as [`new`](Self::new).
    pub fn map<U: Signed, const M: usize>(
        &self,
        f: impl FnMut(Point<T, N>) -> Point<U, M>,
    ) -> Shape<U, M> {
        self.iter().map(f).collect()
    }

    /// A copy that is turned or mirrored.
    #[must_use]
    pub fn oriented(&self, orientation: Orientation<N>) -> Self {
        let turned = |point| orientation.apply_to_cell(point, self.size);
        let mut points: Vec<_> = self.iter().map(turned).collect();
        points.sort_unstable();
        Self { points, size: orientation.apply_to_size(self.size) }
    }

    /// The shape with one more point. Like every shape it is then moved back to the origin, so a
    /// point with a negative coordinate moves the others.
    ///
    /// # Panics
    /// In the same cases as [`new`](Self::new).
    #[must_use]
    #[track_caller]
    pub fn with(&self, point: Point<T, N>) -> Self {
        let Err(index) = self.points.binary_search(&point) else { return self.clone() };
        let bounds = self.bounds().including(point);
        let size = bounds.size();
        let (before, after) = self.points.split_at(index);
        let points = before.iter().chain([&point]).chain(after);
        Self { points: points.map(|&point| point - bounds.min()).collect(), size }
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

/// The empty shape.
impl<T: Signed, const N: usize> Default for Shape<T, N> {
    fn default() -> Self {
        Self { points: Vec::new(), size: Point::ZERO }
    }
}

impl<'a, T: Signed, const N: usize> IntoIterator for &'a Shape<T, N> {
    type Item = Point<T, N>;
    type IntoIter = iter::Copied<slice::Iter<'a, Point<T, N>>>;

    fn into_iter(self) -> Self::IntoIter {
        self.points.iter().copied()
    }
}

impl<T: Signed, const N: usize> IntoIterator for Shape<T, N> {
    type Item = Point<T, N>;
    type IntoIter = alloc::vec::IntoIter<Point<T, N>>;

    fn into_iter(self) -> Self::IntoIter {
        self.points.into_iter()
    }
}

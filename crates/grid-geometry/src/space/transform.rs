//! Rigid motions of integer points: a turn and then a shift.

use core::fmt;
use core::ops::Mul;

use crate::{Bounds, Orientation, Point, Signed};

/// An [`Orientation`] about the origin, followed by a shift. Its arithmetic overflows in the same
/// way as a [`Point`]'s.
///
/// ```
/// use grid_geometry::{Orientation2, Point2, Transform};
///
/// let motion = Transform::new(Orientation2::ROTATE_CW, Point2::new(10, 0));
/// assert_eq!(motion.apply(Point2::new(1, 0)), Point2::new(10, 1));
/// assert_eq!(motion.inverse().apply(Point2::new(10, 1)), Point2::new(1, 0));
/// assert_eq!(motion.then(motion).translation, Point2::new(10, 10));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound(deserialize = "T: Signed + serde::Deserialize<'de>")))]
#[doc(alias = "Isometry", alias = "Pose")]
pub struct Transform<T, const N: usize> {
    /// The turn, which comes first.
    pub orientation: Orientation<N>,
    /// The shift, which is where the origin goes.
    pub translation: Point<T, N>,
}

/// A rigid motion of the plane.
pub type Transform2<T = i32> = Transform<T, 2>;

/// A rigid motion of space.
pub type Transform3<T = i32> = Transform<T, 3>;

impl<T: Signed, const N: usize> Transform<T, N> {
    /// The motion that moves nothing.
    pub const IDENTITY: Self = Self::new(Orientation::IDENTITY, Point::ZERO);

    /// The motion that turns by `orientation`, and then shifts by `translation`.
    #[inline]
    pub const fn new(orientation: Orientation<N>, translation: Point<T, N>) -> Self {
        Self { orientation, translation }
    }

    /// The motion that shifts by `translation`, and does not turn.
    #[inline]
    pub const fn from_translation(translation: Point<T, N>) -> Self {
        Self::new(Orientation::IDENTITY, translation)
    }

    /// Where `point` goes. For a pixel or a voxel, see [`apply_to_cell`](Self::apply_to_cell).
    #[doc(alias = "transform_point")]
    #[inline]
    #[track_caller]
    pub fn apply(self, point: Point<T, N>) -> Point<T, N> {
        self.orientation.apply(point) + self.translation
    }

    /// Where a cell goes: the unit square or cube whose least corner is `cell`.
    ///
    /// A mirror about the origin takes the point 0 to itself, but the cell 0 to the cell -1:
    ///
    /// ```text
    ///   points  -2  -1   0   1   2
    ///            +---+---+---+---+
    ///   cells    |-2 |-1 | 0 | 1 |
    /// ```
    ///
    /// MagicaVoxel moves cells. A model turns about the middle of its box, rounded down, and a
    /// transform node then puts that middle at `_t`. [`apply`](Self::apply) would put each voxel of
    /// a turned model off by one on every axis that is negated.
    ///
    /// ```
    /// use grid_geometry::{Grid, Orientation3, Point3, Transform};
    ///
    /// let model = Grid::from_size_vec(Point3::new(2, 1, 1), vec!['a', 'b'])?;
    /// let node = Transform::new(Orientation3::from_magica_voxel(52)?, Point3::new(3, 1, 0));
    /// let parent = Transform::from_translation(Point3::new(0, 1, 0));
    /// let placement = Transform::from_translation(-(model.size() / 2)).then(node).then(parent);
    /// assert_eq!(placement.apply_to_cell(Point3::ZERO), Point3::new(3, 1, 0));
    /// assert_eq!(placement.apply(Point3::ZERO), Point3::new(4, 2, 0));
    ///
    /// // The whole model at once.
    /// let mut scene = Grid::from_size(Point3::new(5, 2, 1), '.');
    /// let corner = placement.apply_to_cells(model.bounds()).min();
    /// scene.paste(corner, model.oriented(placement.orientation));
    /// assert_eq!(scene.to_string(), ".....\n..ba.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "voxel")]
    #[inline]
    #[track_caller]
    pub fn apply_to_cell(self, cell: Point<T, N>) -> Point<T, N> {
        // With a size of 0, a negated coordinate c becomes -1 - c.
        self.orientation.apply_to_cell(cell, Point::ZERO) + self.translation
    }

    /// Where a box of cells goes, if [`apply_to_cell`](Self::apply_to_cell) moves each of them.
    #[inline]
    #[track_caller]
    pub fn apply_to_cells(self, cells: Bounds<T, N>) -> Bounds<T, N> {
        if cells.is_empty() {
            return cells;
        }
        Bounds::from_points([self.apply_to_cell(cells.min()), self.apply_to_cell(cells.max())])
    }

    /// Where a box of points goes, if [`apply`](Self::apply) moves each of them.
    #[inline]
    #[track_caller]
    pub fn apply_to_bounds(self, points: Bounds<T, N>) -> Bounds<T, N> {
        points.oriented(self.orientation).shifted(self.translation)
    }

    /// Returns a function that does what [`apply`](Self::apply) does, but is faster in a long loop.
    ///
    /// The orientation is unpacked only once. The function takes each point by reference, because
    /// the CPU would have to wait for a copy to be stored before it could index it.
    #[inline]
    pub(crate) fn prepared(self) -> impl Fn(&Point<i32, N>) -> Point<T, N>
    where
        T: From<i32>,
    {
        // The `min` changes no value. It lets the compiler remove the bounds checks below.
        let axes: [usize; N] =
            core::array::from_fn(|row| self.orientation.rows()[row].axis().min(N - 1));
        let signs = self.orientation.apply(Point::<T, N>::ONE);
        move |point| {
            Point::from_fn(|row| T::from(point[axes[row]]) * signs[row] + self.translation[row])
        }
    }

    /// Where `point` goes, or `None` if a coordinate overflows in the turn or in the shift.
    pub fn checked_apply(self, point: Point<T, N>) -> Option<Point<T, N>> {
        self.orientation.checked_apply(point)?.checked_add(self.translation)
    }

    /// The same motion in another integer type, if its shift fits.
    pub fn try_cast<U: Signed>(self) -> Option<Transform<U, N>>
    where
        T: TryInto<U>,
    {
        Some(Transform::new(self.orientation, self.translation.try_cast()?))
    }

    /// This motion followed by `next`. It is the same as `next * self`.
    #[doc(alias = "compose")]
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn then(self, next: Self) -> Self {
        Self::new(self.orientation.then(next.orientation), next.apply(self.translation))
    }

    /// The motion that undoes this one.
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn inverse(self) -> Self {
        let orientation = self.orientation.inverse();
        Self::new(orientation, -orientation.apply(self.translation))
    }
}

impl<T: Signed, const N: usize> Default for Transform<T, N> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<T: Signed, const N: usize> From<Orientation<N>> for Transform<T, N> {
    fn from(orientation: Orientation<N>) -> Self {
        Self::new(orientation, Point::ZERO)
    }
}

/// `b * a` does `a` first, as with matrices.
impl<T: Signed, const N: usize> Mul for Transform<T, N> {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn mul(self, first: Self) -> Self {
        first.then(self)
    }
}

impl<T: Signed, const N: usize> Mul<Point<T, N>> for Transform<T, N> {
    type Output = Point<T, N>;

    #[inline]
    #[track_caller]
    fn mul(self, point: Point<T, N>) -> Point<T, N> {
        self.apply(point)
    }
}

/// Prints as `(y,-x) + (10, 0)`.
impl<T: fmt::Display, const N: usize> fmt::Display for Transform<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} + {}", self.orientation, self.translation)
    }
}

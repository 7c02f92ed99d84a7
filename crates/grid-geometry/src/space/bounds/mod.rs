//! Axis-aligned boxes of points.

pub(crate) mod points;

use core::ops::RangeInclusive;

use points::Points;

use crate::{Orientation, Point, Scalar, Signed};

/// A box of points, from one corner to the other **inclusive**. It may be empty, and all empty
/// boxes are equal.
///
/// ```
/// use grid_geometry::{Bounds, Point2};
///
/// let bounds = Bounds::from_points([Point2::new(2, 0), Point2::new(0, 1)]);
/// assert_eq!(bounds.size(), Point2::new(3, 2));
/// assert_eq!(bounds.points().nth(1), Some(Point2::new(1, 0)));
/// assert!(bounds.grow(1).contains(Point2::new(-1, 2)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds<T, const N: usize> {
    min: Point<T, N>,
    max: Point<T, N>,
}

/// A rectangle.
pub type Bounds2<T = i32> = Bounds<T, 2>;

/// A cuboid.
pub type Bounds3<T = i32> = Bounds<T, 3>;

impl<T: Scalar, const N: usize> Bounds<T, N> {
    /// The box with no point in it.
    pub const EMPTY: Self = Self { min: Point::ONE, max: Point::ZERO };

    /// The box from `min` to `max`. It is empty if `min` is larger than `max` on any axis.
    #[inline]
    pub fn new(min: Point<T, N>, max: Point<T, N>) -> Self {
        if (0..N).all(|axis| min[axis] <= max[axis]) { Self { min, max } } else { Self::EMPTY }
    }

    /// The box that starts at `min` and is `size` points long on each axis.
    ///
    /// # Panics
    /// In every build, if the far corner does not fit in `T`.
    #[inline]
    #[track_caller]
    pub fn from_min_size(min: Point<T, N>, size: Point<T, N>) -> Self {
        if size.0.iter().any(|&length| length <= T::ZERO) {
            return Self::EMPTY;
        }
        Self { min, max: min.checked_add(size - T::ONE).expect("the far corner overflows") }
    }

    /// The smallest box that holds all of `points`.
    pub fn from_points(points: impl IntoIterator<Item = Point<T, N>>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::including)
    }

    /// The corner with the smallest coordinates. For an empty box, it is larger than `max`.
    #[inline]
    pub const fn min(self) -> Point<T, N> {
        self.min
    }

    /// The corner with the largest coordinates, which is in the box.
    #[inline]
    pub const fn max(self) -> Point<T, N> {
        self.max
    }

    /// Whether there is no point in it.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// The number of points along each axis.
    ///
    /// # Panics
    /// In every build, if that does not fit in `T`.
    #[inline]
    #[track_caller]
    pub fn size(self) -> Point<T, N> {
        if self.is_empty() {
            return Point::ZERO;
        }
        let size = self.max.checked_sub(self.min).and_then(|span| span.checked_add(Point::ONE));
        size.expect("the size of the bounds overflows")
    }

    /// The number of points in it, if that fits in a `usize`.
    #[doc(alias = "area", alias = "len")]
    pub fn volume(self) -> Option<usize> {
        if self.is_empty() {
            return Some(0);
        }
        let last_index = self.index_of(self.max)?;
        last_index.checked_add(1)
    }

    /// Whether `point` is in it.
    #[inline]
    pub fn contains(self, point: Point<T, N>) -> bool {
        (0..N).all(|axis| self.min[axis] <= point[axis] && point[axis] <= self.max[axis])
    }

    /// The point of the box that is nearest to `point`, or `None` if the box is empty. It is
    /// nearest by the Manhattan, the Chebyshev and the straight-line distance.
    #[doc(alias = "clamp", alias = "closest_point")]
    pub fn nearest_point(self, point: Point<T, N>) -> Option<Point<T, N>> {
        if self.is_empty() { None } else { Some(point.max(self.min).min(self.max)) }
    }

    /// The [`Point::manhattan_distance`] from `point` to the [nearest point](Self::nearest_point).
    #[track_caller]
    pub fn manhattan_distance(self, point: Point<T, N>) -> Option<T::Unsigned> {
        Some(self.nearest_point(point)?.manhattan_distance(point))
    }

    /// Whether all of `other` is in it.
    pub fn contains_bounds(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    /// The points that are in both.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    /// Whether some point is in both.
    #[doc(alias = "intersects")]
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The points that are not in `other`, as up to `2N` boxes that do not overlap and are not
    /// empty.
    ///
    /// ```
    /// # use grid_geometry::{Bounds3, Point3};
    /// let cube = Bounds3::new(Point3::ZERO, Point3::splat(2));
    /// let shell = cube.subtract(cube.grow(-1));
    /// assert_eq!(shell.map(|part| part.size().element_product()).sum::<i32>(), 26);
    /// ```
    #[doc(alias = "difference")]
    pub fn subtract(self, other: Self) -> impl Iterator<Item = Self> + Clone {
        let common = self.intersection(other);
        let mut parts = [[Self::EMPTY; 2]; N];
        if common.is_empty() {
            parts[0][0] = self;
        } else {
            // Cut off what lies before and after the common part on one axis, then on the next.
            let mut rest = self;
            for (axis, [before, after]) in parts.iter_mut().enumerate() {
                if rest.min[axis] < common.min[axis] {
                    *before = rest;
                    before.max[axis] = common.min[axis] - T::ONE;
                }
                if rest.max[axis] > common.max[axis] {
                    *after = rest;
                    after.min[axis] = common.max[axis] + T::ONE;
                }
                rest.min[axis] = common.min[axis];
                rest.max[axis] = common.max[axis];
            }
        }
        parts.into_iter().flatten().filter(|part| !part.is_empty())
    }

    /// The box moved by `offset`. It overflows as `+` does.
    #[must_use]
    #[doc(alias = "translate")]
    #[inline]
    #[track_caller]
    pub fn shifted(self, offset: Point<T, N>) -> Self {
        if self.is_empty() { self } else { Self::new(self.min + offset, self.max + offset) }
    }

    /// The box of its points when they are turned about the origin. It overflows as `-` does. For a
    /// box of cells, see [`Transform::apply_to_cells`](crate::Transform::apply_to_cells).
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn oriented(self, orientation: Orientation<N>) -> Self
    where
        T: Signed,
    {
        if self.is_empty() {
            return self;
        }
        Self::from_points([orientation.apply(self.min), orientation.apply(self.max)])
    }

    /// The smallest box that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        if other.is_empty() { self } else { self.including(other.min).including(other.max) }
    }

    /// The smallest box that holds this one and `point`.
    #[must_use]
    #[inline]
    pub fn including(self, point: Point<T, N>) -> Self {
        if self.is_empty() {
            return Self { min: point, max: point };
        }
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    /// The box with `margin` more points on every side, or fewer if it is negative. It stops at
    /// the ends of the type's range, and an empty box stays empty.
    #[must_use]
    pub fn grow(self, margin: T) -> Self {
        if self.is_empty() {
            return self;
        }
        Self::new(
            self.min.map(|low| low.saturating_sub(margin)),
            self.max.map(|high| high.saturating_add(margin)),
        )
    }

    /// Every point in reading order: x changes fastest, then y, and so on.
    #[doc(alias = "iter")]
    #[inline]
    pub fn points(self) -> Points<T, N> {
        self.into_iter()
    }

    /// The index of `point` in [`points`](Self::points). Returns `None` if the point is outside the
    /// box, or if the index does not fit in a `usize`.
    pub fn index_of(self, point: Point<T, N>) -> Option<usize> {
        if !self.contains(point) {
            return None;
        }
        let offset_from_min = |point: Point<T, N>, axis: usize| -> Option<usize> {
            point[axis].abs_diff(self.min[axis]).try_into().ok()
        };

        let mut index = 0_usize;
        for axis in (0..N).rev() {
            // An index of 0 stays 0, even if this axis is too long for a `usize`.
            if index > 0 {
                let length = offset_from_min(self.max, axis)?.checked_add(1)?;
                index = index.checked_mul(length)?;
            }
            index = index.checked_add(offset_from_min(point, axis)?)?;
        }
        Some(index)
    }
}

impl<T: Scalar> Bounds<T, 2> {
    /// Adds a z axis with the given range. The result is empty if the rectangle or the range is.
    ///
    /// ```
    /// # use grid_geometry::{Bounds2, Point2, Point3};
    /// let floor = Bounds2::new(Point2::ZERO, Point2::new(3, 2));
    /// let room = floor.extend(1..=5);
    /// assert_eq!((room.min(), room.max()), (Point3::new(0, 0, 1), Point3::new(3, 2, 5)));
    /// assert_eq!(room.truncate(), floor);
    /// ```
    #[inline]
    pub fn extend(self, z: RangeInclusive<T>) -> Bounds3<T> {
        Bounds::new(self.min.extend(*z.start()), self.max.extend(*z.end()))
    }
}

impl<T: Scalar> Bounds<T, 3> {
    /// Adds a w axis with the given range. The result is empty if the cuboid or the range is.
    #[inline]
    pub fn extend(self, w: RangeInclusive<T>) -> Bounds<T, 4> {
        Bounds::new(self.min.extend(*w.start()), self.max.extend(*w.end()))
    }

    /// Drops the z axis. The result is empty if the cuboid is.
    #[doc(alias = "footprint", alias = "project")]
    #[inline]
    pub fn truncate(self) -> Bounds2<T> {
        Bounds::new(self.min.truncate(), self.max.truncate())
    }
}

impl<T: Scalar> Bounds<T, 4> {
    /// Drops the w axis. The result is empty if the box is.
    #[inline]
    pub fn truncate(self) -> Bounds3<T> {
        Bounds::new(self.min.truncate(), self.max.truncate())
    }
}

/// The smallest box that holds all of the points.
impl<T: Scalar, const N: usize> FromIterator<Point<T, N>> for Bounds<T, N> {
    fn from_iter<I: IntoIterator<Item = Point<T, N>>>(points: I) -> Self {
        Self::from_points(points)
    }
}

/// The empty box.
impl<T: Scalar, const N: usize> Default for Bounds<T, N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

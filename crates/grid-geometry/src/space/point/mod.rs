//! Integer points of any dimension.

mod distance;
mod neighbors;
mod ops;
mod text;

use core::{array, fmt};

pub use distance::farthest_manhattan_pair;
pub(crate) use neighbors::Steps;
pub use text::ParsePointError;

use crate::{Scalar, Signed};

/// A point, or a step between two points, with `N` integer coordinates.
///
/// Operators work coordinate by coordinate, on two points or on a point and a number. They
/// overflow as your own crate's integers do: with `overflow-checks` on they panic, and the message
/// points to your code. Points are ordered as arrays are: by x, then by y, and so on.
///
/// ```
/// use grid_geometry::{Point, Point2, Point3};
///
/// let p = Point2::new(3, -1) * 2 + Point2::Y;
/// assert_eq!((p.x(), p[1]), (6, -1));
/// assert_eq!(p.extend(5), Point3::new(6, -1, 5));
/// assert_eq!(Point::from([1_i8, 2, 3, 4]).to_string(), "(1, 2, 3, 4)");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Point<T, const N: usize>(pub [T; N]);

/// A point of the plane. Grids are indexed by `Point2<i32>`.
pub type Point2<T = i32> = Point<T, 2>;

/// A point of space.
pub type Point3<T = i32> = Point<T, 3>;

impl<T: Scalar, const N: usize> Point<T, N> {
    /// The origin.
    pub const ZERO: Self = Self::splat(T::ZERO);
    /// All coordinates 1.
    pub const ONE: Self = Self::splat(T::ONE);
    /// One step along the first axis.
    pub const X: Self = Self::unit(0);
    /// One step along the second axis, which in a grid is down.
    pub const Y: Self = Self::unit(1);
    /// One step along the third axis.
    pub const Z: Self = Self::unit(2);

    /// The point whose coordinates are all `value`.
    #[inline]
    pub const fn splat(value: T) -> Self {
        Self([value; N])
    }

    /// One step along `axis`, counted from 0.
    ///
    /// # Panics
    /// If `axis` is `N` or more.
    #[inline]
    pub const fn unit(axis: usize) -> Self {
        let mut point = Self::ZERO;
        point.0[axis] = T::ONE;
        point
    }

    /// The point with these coordinates.
    #[inline]
    pub const fn from_array(coordinates: [T; N]) -> Self {
        Self(coordinates)
    }

    /// The coordinates.
    #[inline]
    pub const fn to_array(self) -> [T; N] {
        self.0
    }

    /// The point whose coordinate on each axis is `coordinate(axis)`.
    #[inline]
    pub fn from_fn(coordinate: impl FnMut(usize) -> T) -> Self {
        Self(array::from_fn(coordinate))
    }

    /// The first coordinate.
    #[inline]
    pub const fn x(self) -> T {
        self.coordinate::<0>()
    }

    /// The second coordinate. With fewer than 2 dimensions, a call does not compile.
    #[inline]
    pub const fn y(self) -> T {
        self.coordinate::<1>()
    }

    /// The third coordinate. With fewer than 3 dimensions, a call does not compile.
    #[inline]
    pub const fn z(self) -> T {
        self.coordinate::<2>()
    }

    /// The fourth coordinate. With fewer than 4 dimensions, a call does not compile.
    #[inline]
    pub const fn w(self) -> T {
        self.coordinate::<3>()
    }

    #[inline]
    const fn coordinate<const AXIS: usize>(self) -> T {
        const { assert!(AXIS < N, "the point has no such coordinate") };
        self.0[AXIS]
    }

    /// Applies `f` to each coordinate. `point.map(i64::from)` widens a point.
    #[inline]
    pub fn map<U>(self, mut f: impl FnMut(T) -> U) -> Point<U, N> {
        Point(array::from_fn(|axis| f(self.0[axis])))
    }

    /// The same point in another integer type, if it fits.
    #[inline]
    pub fn try_cast<U: Scalar>(self) -> Option<Point<U, N>>
    where
        T: TryInto<U>,
    {
        Point::try_from_fn(|axis| self.0[axis].try_into().ok())
    }

    /// The smaller coordinate on each axis. For the lesser of two points, call [`Ord::min`].
    #[inline]
    pub fn min(self, other: Self) -> Self {
        self.zip(other, T::min)
    }

    /// The larger coordinate on each axis. For the greater of two points, call [`Ord::max`].
    #[inline]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, T::max)
    }

    /// Limits each coordinate to the range from `min` to `max` on its axis.
    ///
    /// ```
    /// # use grid_geometry::Point2;
    /// assert_eq!(Point2::new(5, 99).clamp(Point2::ZERO, Point2::splat(9)), Point2::new(5, 9));
    /// ```
    ///
    /// # Panics
    /// If `min` is the larger on some axis.
    #[inline]
    pub fn clamp(self, min: Self, max: Self) -> Self {
        Self::from_fn(|axis| self.0[axis].clamp(min.0[axis], max.0[axis]))
    }

    /// Divides each coordinate by that of `size`, as [`i32::div_euclid`] does. A positive size
    /// rounds down, so on a board that repeats, the result says which copy of the board the point
    /// is in.
    ///
    /// ```
    /// # use grid_geometry::Point2;
    /// let (point, size) = (Point2::new(-1, 25), Point2::splat(10));
    /// assert_eq!(point.div_euclid(size), Point2::new(-1, 2));
    /// assert_eq!(point.rem_euclid(size), Point2::new(9, 5));
    /// ```
    ///
    /// # Panics
    /// If a coordinate of `size` is 0, or on overflow, as [`i32::div_euclid`] does.
    #[inline]
    #[track_caller]
    pub fn div_euclid(mut self, size: Self) -> Self {
        for axis in 0..N {
            self[axis] = self[axis].div_euclid(size[axis]);
        }
        self
    }

    /// Takes each coordinate modulo that of `size`. The result is never negative, so it is the
    /// point's position on a board that wraps around.
    ///
    /// # Panics
    /// If a coordinate of `size` is 0, or on overflow, as [`i32::rem_euclid`] does.
    #[inline]
    #[track_caller]
    pub fn rem_euclid(mut self, size: Self) -> Self {
        for axis in 0..N {
            self[axis] = self[axis].rem_euclid(size[axis]);
        }
        self
    }

    /// The sum of the coordinates. It overflows as `+` does.
    #[inline]
    #[track_caller]
    pub fn element_sum(self) -> T {
        let mut sum = T::ZERO;
        for axis in 0..N {
            sum = sum + self[axis];
        }
        sum
    }

    /// The product of the coordinates. It overflows as `*` does.
    #[inline]
    #[track_caller]
    pub fn element_product(self) -> T {
        let mut product = T::ONE;
        for axis in 0..N {
            product = product * self[axis];
        }
        product
    }

    /// The dot product. It overflows as `*` and `+` do.
    #[inline]
    #[track_caller]
    pub fn dot(self, other: Self) -> T {
        (self * other).element_sum()
    }

    /// `self + other`, unless a coordinate overflows.
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        Self::try_from_fn(|axis| self.0[axis].checked_add(other.0[axis]))
    }

    /// `self - other`, unless a coordinate overflows.
    #[inline]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        Self::try_from_fn(|axis| self.0[axis].checked_sub(other.0[axis]))
    }

    /// Combines the two points' coordinates on each axis with `f`.
    #[inline]
    pub(crate) fn zip(self, other: Self, f: impl Fn(T, T) -> T) -> Self {
        Self::from_fn(|axis| f(self.0[axis], other.0[axis]))
    }

    #[inline]
    pub(crate) fn try_from_fn(coordinate: impl Fn(usize) -> Option<T>) -> Option<Self> {
        let mut point = Self::ZERO;
        for axis in 0..N {
            point.0[axis] = coordinate(axis)?;
        }
        Some(point)
    }
}

impl<T: Signed, const N: usize> Point<T, N> {
    /// One step back along the first axis.
    pub const NEG_X: Self = Self::negative_unit(0);
    /// One step back along the second axis, which in a grid is up.
    pub const NEG_Y: Self = Self::negative_unit(1);
    /// One step back along the third axis.
    pub const NEG_Z: Self = Self::negative_unit(2);

    pub(crate) const fn negative_unit(axis: usize) -> Self {
        let mut point = Self::ZERO;
        point.0[axis] = T::NEG_ONE;
        point
    }

    /// The absolute value of each coordinate. It overflows as `-` does.
    #[inline]
    #[track_caller]
    pub fn abs(mut self) -> Self {
        for value in &mut self.0 {
            *value = if *value < T::ZERO { T::ZERO - *value } else { *value };
        }
        self
    }

    /// The sign of each coordinate, as -1, 0 or 1.
    #[inline]
    pub fn signum(self) -> Self {
        self.map(|value| value.clamp(T::NEG_ONE, T::ONE))
    }
}

impl<T: Scalar> Point<T, 2> {
    /// The point (x, y).
    #[inline]
    pub const fn new(x: T, y: T) -> Self {
        Self([x, y])
    }

    /// The point (x, y, z).
    #[inline]
    pub const fn extend(self, z: T) -> Point3<T> {
        Point([self.x(), self.y(), z])
    }
}

impl<T: Scalar> Point<T, 3> {
    /// The point (x, y, z).
    #[inline]
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self([x, y, z])
    }

    /// The point (x, y, z, w).
    #[inline]
    pub const fn extend(self, w: T) -> Point<T, 4> {
        Point([self.x(), self.y(), self.z(), w])
    }

    /// The point (x, y).
    #[inline]
    pub const fn truncate(self) -> Point2<T> {
        Point([self.x(), self.y()])
    }
}

impl<T: Signed> Point<T, 3> {
    /// The cross product: `X.cross(Y)` is `Z`. It overflows as `*` and `-` do.
    #[inline]
    #[track_caller]
    pub fn cross(self, other: Self) -> Self {
        let [x1, y1, z1] = self.0;
        let [x2, y2, z2] = other.0;
        Self::new(y1 * z2 - z1 * y2, z1 * x2 - x1 * z2, x1 * y2 - y1 * x2)
    }
}

impl<T: Scalar> Point<T, 4> {
    /// The point (x, y, z).
    #[inline]
    pub const fn truncate(self) -> Point3<T> {
        Point([self.x(), self.y(), self.z()])
    }
}

impl<T: Scalar, const N: usize> Default for Point<T, N> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<T: fmt::Display, const N: usize> fmt::Display for Point<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_tuple(f, &self.0, T::fmt)
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for Point<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_tuple(f, &self.0, T::fmt)
    }
}

fn write_tuple<T>(
    f: &mut fmt::Formatter<'_>,
    values: &[T],
    write: fn(&T, &mut fmt::Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    f.write_str("(")?;
    for (axis, value) in values.iter().enumerate() {
        if axis > 0 {
            f.write_str(", ")?;
        }
        write(value, f)?;
    }
    f.write_str(")")
}

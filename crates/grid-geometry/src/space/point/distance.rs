//! Distances. They are unsigned, and never wrap. Those that can overflow have a form that panics
//! and a checked form.

use crate::{Point, Scalar};

impl<T: Scalar, const N: usize> Point<T, N> {
    /// The number of orthogonal steps to `other`.
    ///
    /// ```
    /// # use grid_geometry::Point2;
    /// assert_eq!(Point2::new(1, 1).manhattan_distance(Point2::new(-2, 5)), 7_u32);
    /// ```
    ///
    /// # Panics
    /// In every build, if it does not fit the unsigned type. See
    /// [`checked_manhattan_distance`](Self::checked_manhattan_distance).
    #[inline]
    #[track_caller]
    pub fn manhattan_distance(self, other: Self) -> T::Unsigned {
        self.checked_manhattan_distance(other).expect("the Manhattan distance overflows")
    }

    /// The number of orthogonal steps to `other`, if it fits the unsigned type.
    #[inline]
    pub fn checked_manhattan_distance(self, other: Self) -> Option<T::Unsigned> {
        self.gaps(other).try_fold(T::Unsigned::ZERO, Scalar::checked_add)
    }

    /// The number of king's moves to `other`. It cannot overflow.
    #[inline]
    pub fn chebyshev_distance(self, other: Self) -> T::Unsigned {
        self.gaps(other).fold(T::Unsigned::ZERO, Ord::max)
    }

    /// The square of the straight-line distance to `other`.
    ///
    /// # Panics
    /// In every build, if it does not fit the unsigned type. See
    /// [`checked_distance_squared`](Self::checked_distance_squared).
    #[inline]
    #[track_caller]
    pub fn distance_squared(self, other: Self) -> T::Unsigned {
        self.checked_distance_squared(other).expect("the squared distance overflows")
    }

    /// The square of the straight-line distance to `other`, if it fits the unsigned type.
    #[inline]
    pub fn checked_distance_squared(self, other: Self) -> Option<T::Unsigned> {
        self.gaps(other)
            .try_fold(T::Unsigned::ZERO, |sum, gap| sum.checked_add(gap.checked_mul(gap)?))
    }

    /// The distance to `other` along each axis.
    #[inline]
    fn gaps(self, other: Self) -> impl Iterator<Item = T::Unsigned> {
        (0..N).map(move |axis| self[axis].abs_diff(other[axis]))
    }
}

/// The indices, lower first, of two points with the largest Manhattan distance between them.
///
/// A single point is paired with itself, and no points give `None`. The time is linear in the
/// number of points, because the farthest pair are the two extremes along one of the
/// 2<sup>N-1</sup> diagonals. In the plane, those are the extremes of x + y or of y - x.
///
/// ```
/// use grid_geometry::{Point2, farthest_manhattan_pair};
///
/// let points = [Point2::new(0, 0), Point2::new(5, -5), Point2::new(7, 0), Point2::new(-1, 2)];
/// assert_eq!(farthest_manhattan_pair(&points), Some((1, 3)));
/// ```
pub fn farthest_manhattan_pair<T, const N: usize>(points: &[Point<T, N>]) -> Option<(usize, usize)>
where
    T: Scalar + Into<i64>,
{
    const { assert!(0 < N && N <= 32, "there would be too many diagonals") };
    let first_point = points.first()?;

    let mut farthest = (0, (0, 0));
    for diagonal in 0..1_u32 << (N - 1) {
        let start = position_along(diagonal, first_point);
        let (mut low, mut low_index) = (start, 0);
        let (mut high, mut high_index) = (start, 0);
        for (index, point) in points.iter().enumerate() {
            let position = position_along(diagonal, point);
            if position < low {
                (low, low_index) = (position, index);
            }
            if position > high {
                (high, high_index) = (position, index);
            }
        }

        let pair = (usize::min(low_index, high_index), usize::max(low_index, high_index));
        farthest = farthest.max((high - low, pair));
    }

    let (_distance, pair) = farthest;
    Some(pair)
}

/// The sum of the coordinates of `point`, where each set bit of `diagonal` negates one axis.
#[inline]
fn position_along<T: Scalar + Into<i64>, const N: usize>(
    diagonal: u32,
    point: &Point<T, N>,
) -> i128 {
    let mut position = 0;
    for axis in 0..N {
        let coordinate = i128::from(point[axis].into());
        let is_negated = diagonal >> axis & 1 == 1;
        position += if is_negated { -coordinate } else { coordinate };
    }
    position
}

//! The checked lengths that every kind of grid has.

use core::{array, fmt};

use crate::{Bounds, GridError, Orientation, Point};

/// A length on each axis. Each length fits in an `i32`, and any product of them fits in a `usize`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Size<const N: usize = 2>(pub(crate) [usize; N]);

impl<const N: usize> Size<N> {
    #[inline]
    pub(crate) fn new(lengths: [usize; N]) -> Result<Self, GridError> {
        const { assert!(N > 0, "a grid needs an axis") };
        let mut product = 1_usize;
        for &length in &lengths {
            if i32::try_from(length).is_err() {
                return Err(GridError::TooLarge);
            }
            // A length of 0 must not hide that the product of the others overflows.
            product = product.checked_mul(length.max(1)).ok_or(GridError::TooLarge)?;
        }
        Ok(Self(lengths))
    }

    #[inline]
    pub(crate) fn from_point(size: Point<i32, N>) -> Result<Self, GridError> {
        Self::new(size.try_cast().ok_or(GridError::NegativeSize)?.0)
    }

    /// Checks that a grid of this size has exactly `found` cells.
    #[inline]
    pub(crate) fn check_cell_count(self, found: usize) -> Result<(), GridError> {
        let expected = self.volume();
        if found == expected { Ok(()) } else { Err(GridError::CellCount { expected, found }) }
    }

    /// Like [`new`](Self::new), but panics instead of returning an error.
    #[inline]
    #[track_caller]
    pub(crate) fn expect(lengths: [usize; N]) -> Self {
        let Ok(size) = Self::new(lengths) else { panic!("a {} grid is too large", Self(lengths)) };
        size
    }

    /// Like [`from_point`](Self::from_point), but panics instead of returning an error.
    #[inline]
    #[track_caller]
    pub(crate) fn expect_point(size: Point<i32, N>) -> Self {
        match Self::from_point(size) {
            Ok(size) => size,
            Err(error) => panic!("there is no grid of size {size}: {error}"),
        }
    }

    /// The size of `bounds`, which must lie within some grid.
    #[inline]
    pub(crate) fn of(bounds: Bounds<i32, N>) -> Self {
        Self(bounds.size().0.map(|length| length as usize))
    }

    /// The length along x, which is that of a row.
    #[inline]
    pub(crate) fn width(self) -> usize {
        self.0[0]
    }

    /// The number of rows, in all layers together. In the plane it is the length along y.
    #[inline]
    pub(crate) fn height(self) -> usize {
        self.0[1..].iter().product()
    }

    #[inline]
    pub(crate) fn volume(self) -> usize {
        self.width() * self.height()
    }

    #[inline]
    pub(crate) fn with_length(mut self, axis: usize, length: usize) -> Self {
        self.0[axis] = length;
        self
    }

    #[inline]
    pub(crate) fn to_point(self) -> Point<i32, N> {
        Point::from_fn(|axis| self.0[axis] as i32)
    }

    #[inline]
    pub(crate) fn bounds(self) -> Bounds<i32, N> {
        Bounds::new(Point::ZERO, self.to_point() - 1)
    }

    /// The part of a grid of this size that is covered by a box of size `other` at `corner`.
    #[inline]
    pub(crate) fn covered_by(self, corner: Point<i32, N>, other: Self) -> Bounds<i32, N> {
        let end = corner.zip(other.to_point(), i32::saturating_add).min(self.to_point());
        Bounds::new(corner.max(Point::ZERO), end.max(Point::ZERO) - 1)
    }

    #[inline]
    pub(crate) fn oriented(self, orientation: Orientation<N>) -> Self {
        Self(orientation.apply_to_size(Point(self.0)).0)
    }

    /// The number of positions along each axis at which a box of size `inner` fits. For example, a
    /// 2 x 2 box has 4 x 1 positions in 5 x 2. `None` if the box is empty or does not fit.
    #[inline]
    pub(crate) fn room_for(self, inner: Self) -> Option<Self> {
        let spare = Point(self.0).checked_sub(Point(inner.0))?;
        if inner.volume() == 0 {
            return None;
        }
        Some(Self((spare + 1).0))
    }

    /// The coordinates of `point` as indices, if it is inside.
    #[inline]
    pub(crate) fn locate(self, point: Point<i32, N>) -> Option<[usize; N]> {
        // The cast makes a negative coordinate too large, so one comparison checks both ends.
        let at: [usize; N] = array::from_fn(|axis| point[axis] as usize);
        (0..N).all(|axis| at[axis] < self.0[axis]).then_some(at)
    }

    /// The index in reading order at which the row of `point` starts, if there is such a row.
    #[inline]
    pub(crate) fn row_start(self, point: Point<i32, N>) -> Option<usize> {
        let mut row = 0_usize;
        for axis in (1..N).rev() {
            // The cast makes a negative coordinate too large, so one comparison checks both ends.
            let (at, length) = (point[axis] as usize, self.0[axis]);
            if at >= length {
                return None;
            }
            row = row.wrapping_mul(length).wrapping_add(at);
        }
        Some(row.wrapping_mul(self.width()))
    }

    /// Whether `point` and all of its neighbours are inside.
    #[inline]
    pub(crate) fn surrounds(self, point: Point<i32, N>) -> bool {
        (0..N).all(|axis| 0 < point[axis] && point[axis] < self.0[axis] as i32 - 1)
    }

    /// Moves `point` inside by wrapping it around the sides. `None` if the grid is empty.
    #[inline]
    pub(crate) fn wrap(self, point: Point<i32, N>) -> Option<Point<i32, N>> {
        (self.volume() > 0).then(|| point.rem_euclid(self.to_point()))
    }
}

impl<const N: usize> Default for Size<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

/// Prints as `3 x 2`.
impl<const N: usize> fmt::Display for Size<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0[0])?;
        for length in &self.0[1..] {
            write!(f, " x {length}")?;
        }
        Ok(())
    }
}

/// Panics because `point` is outside a grid of this size.
#[cold]
#[track_caller]
pub(crate) fn outside<const N: usize>(point: Point<i32, N>, size: Size<N>) -> ! {
    panic!("{point} is outside the {size} grid")
}

//! The points of a box, one by one.

use core::iter::FusedIterator;

use crate::{Bounds, Point, Scalar};

/// The points of a box in reading order, from [`Bounds::points`]. Its size hint is exact if their
/// number fits in a `usize`.
#[derive(Clone, Debug)]
pub struct Points<T, const N: usize> {
    bounds: Bounds<T, N>,
    next: Option<Point<T, N>>,
}

impl<T: Scalar, const N: usize> Iterator for Points<T, N> {
    type Item = Point<T, N>;

    #[inline]
    fn next(&mut self) -> Option<Point<T, N>> {
        let point = self.next.as_mut()?;
        let current = *point;
        // Count up like an odometer: an axis that is at its end starts again, and carries to the
        // next.
        for axis in 0..N {
            if point[axis] < self.bounds.max[axis] {
                point[axis] = point[axis] + T::ONE;
                return Some(current);
            }
            point[axis] = self.bounds.min[axis];
        }
        self.next = None;
        Some(current)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let Some(next) = self.next else { return (0, Some(0)) };
        match (self.bounds.volume(), self.bounds.index_of(next)) {
            (Some(total), Some(done)) => (total - done, Some(total - done)),
            _ => (1, None),
        }
    }
}

impl<T: Scalar, const N: usize> FusedIterator for Points<T, N> {}

impl<T: Scalar, const N: usize> IntoIterator for Bounds<T, N> {
    type Item = Point<T, N>;
    type IntoIter = Points<T, N>;

    #[inline]
    fn into_iter(self) -> Points<T, N> {
        let next = if self.is_empty() { None } else { Some(self.min) };
        Points { bounds: self, next }
    }
}

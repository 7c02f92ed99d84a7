//! The iterator over the cells of a bit grid.

use core::iter::FusedIterator;

use super::BitGrid;
use crate::Point2;
use crate::cells::grid::iter::{CoordinateIter, to_point};

/// The cells of a bit grid with their points, from [`BitGrid::cells`].
#[derive(Clone, Debug)]
pub struct Bits<'a> {
    grid: &'a BitGrid,
    coordinates: CoordinateIter<2>,
}

impl Iterator for Bits<'_> {
    type Item = (Point2, bool);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let point = to_point(self.coordinates.next()?);
        Some((point, self.grid[point]))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.coordinates.size_hint()
    }
}

impl ExactSizeIterator for Bits<'_> {}
impl FusedIterator for Bits<'_> {}

impl<'a> IntoIterator for &'a BitGrid {
    type Item = (Point2, bool);
    type IntoIter = Bits<'a>;

    #[inline]
    fn into_iter(self) -> Bits<'a> {
        Bits { grid: self, coordinates: CoordinateIter::new(self.size) }
    }
}

//! The points of all sets in one vector, as `i32`s.

use alloc::vec::Vec;
use core::ops::Range;

use super::error::AlignError;
use crate::{Point, Scalar};

/// The most sets, and the most points in all. Within this limit the shifts along a chain of all
/// sets add up to a number that fits in an `i64`, and the index of a point fits in a `u32`.
const MAX_COUNT: usize = 1 << 28;

#[derive(Clone, Debug)]
pub(super) struct Sets<const N: usize> {
    pub(super) points: Vec<Point<i32, N>>,
    /// Where each set starts, and where the last one ends.
    starts: Vec<usize>,
    /// No coordinate is farther from 0 than this.
    pub(super) reach: u64,
}

impl<const N: usize> Sets<N> {
    pub(super) fn new<T: Scalar>(
        sets: impl IntoIterator<Item: AsRef<[Point<T, N>]>>,
    ) -> Result<Self, AlignError> {
        let sets: Vec<_> = sets.into_iter().collect();
        let total = sets.iter().map(|set| set.as_ref().len()).sum();
        if sets.len().max(total) > MAX_COUNT {
            return Err(AlignError::TooMuchWork { set: 0 });
        }

        let mut points = Vec::with_capacity(total);
        let mut starts = Vec::with_capacity(sets.len() + 1);
        for (set, given) in sets.iter().map(AsRef::as_ref).enumerate() {
            let fits = |point: &Point<T, N>| point.try_cast::<i32>().is_some();
            if let Some(point) = given.iter().position(|point| !fits(point)) {
                return Err(AlignError::OutOfRange { set, point });
            }
            starts.push(points.len());
            points.extend(given.iter().map(|point| point.try_cast().unwrap_or_default()));
        }
        starts.push(points.len());

        // The OR of the absolute values is at most twice their maximum, and is faster to compute.
        // The compiler vectorises these folds, but not the same thing as nested loops.
        let bits_of = |point: &Point<i32, N>| {
            point.0.iter().fold(0, |bits, coordinate| bits | coordinate.unsigned_abs())
        };
        let reach = points.iter().fold(0, |bits, point| bits | bits_of(point));
        Ok(Self { points, starts, reach: reach.into() })
    }

    /// Returns a point by its index among all points, as `i64`s so that any two can be subtracted.
    #[inline]
    pub(super) fn point(&self, index: u32) -> Point<i64, N> {
        self.points[index as usize].map(i64::from)
    }

    /// The number of sets.
    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The indices of the points of `set`.
    #[inline]
    pub(super) fn range(&self, set: usize) -> Range<usize> {
        self.starts[set]..self.starts[set + 1]
    }

    #[inline]
    pub(super) fn set(&self, set: usize) -> &[Point<i32, N>] {
        &self.points[self.range(set)]
    }
}

//! All the sets' points in one vector, checked.

use alloc::vec::Vec;
use core::ops::Range;

use super::error::AlignError;
use crate::{Point, Scalar};

/// With no more sets than this, a chain of all of them keeps every position within 64 bits. With
/// no more points, their indices fit in 32.
const MOST: usize = 1 << 28;

#[derive(Clone, Debug)]
pub(super) struct Sets<const N: usize> {
    pub(super) points: Vec<Point<i32, N>>,
    /// Where each set starts, and where the last one ends.
    starts: Vec<usize>,
    /// No coordinate is farther from 0.
    pub(super) reach: u64,
}

impl<const N: usize> Sets<N> {
    pub(super) fn new<T: Scalar>(
        sets: impl IntoIterator<Item: AsRef<[Point<T, N>]>>,
    ) -> Result<Self, AlignError> {
        let sets: Vec<_> = sets.into_iter().collect();
        let total = sets.iter().map(|set| set.as_ref().len()).sum();
        if sets.len().max(total) > MOST {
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
        // The OR of the sizes is at most twice the greatest, and quicker to find.
        let sizes =
            |point: &Point<i32, N>| point.0.iter().fold(0, |all, at| all | at.unsigned_abs());
        let reach = points.iter().fold(0, |all, point| all | sizes(point)).into();
        Ok(Self { points, starts, reach })
    }

    /// Widened, so that any two can be subtracted.
    #[inline]
    pub(super) fn point(&self, index: u32) -> Point<i64, N> {
        self.points[index as usize].map(i64::from)
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(super) fn range(&self, set: usize) -> Range<usize> {
        self.starts[set]..self.starts[set + 1]
    }

    #[inline]
    pub(super) fn set(&self, set: usize) -> &[Point<i32, N>] {
        &self.points[self.range(set)]
    }
}

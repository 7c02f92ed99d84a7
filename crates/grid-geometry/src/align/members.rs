//! A table of one set's points, for proving an overlap.

use alloc::vec::Vec;

use super::link::hash_point;
use crate::{Point, Transform};

/// Sparse and chained, so that a look-up is nearly always one comparison and no branch depends on
/// whether the point is there.
#[derive(Default)]
pub(super) struct Members<const N: usize> {
    heads: Vec<u32>,
    /// A point, and the entry before it in its bucket. Entry 0 equals no point and ends every chain.
    entries: Vec<(Point<i64, N>, u32)>,
    shift: u32,
}

impl<const N: usize> Members<N> {
    /// Takes the points of a new set, or returns the indices of two that are equal.
    pub(super) fn fill(&mut self, points: &[Point<i64, N>]) -> Result<(), (usize, usize)> {
        let buckets = (16 * points.len().max(1)).next_power_of_two();
        self.shift = 64 - buckets.ilog2();
        self.heads.clear();
        self.heads.resize(buckets, 0);
        self.entries.clear();
        self.entries.resize(points.len() + 1, (Point::splat(i64::MIN), 0));

        for (index, &point) in points.iter().enumerate() {
            let head = &mut self.heads[(hash_point(point) >> self.shift) as usize];
            let mut earlier = core::mem::replace(head, index as u32 + 1);
            self.entries[index + 1] = (point, earlier);
            while earlier != 0 {
                if self.entries[earlier as usize].0 == point {
                    return Err((earlier as usize - 1, index));
                }
                earlier = self.entries[earlier as usize].1;
            }
        }
        Ok(())
    }

    /// How many of `points` land on a member.
    pub(super) fn count_shared(
        &self,
        points: &[Point<i64, N>],
        transform: Transform<i64, N>,
    ) -> usize {
        let mut shared = 0;
        for &point in points {
            let point = transform.apply(point);
            let mut entry = self.heads[(hash_point(point) >> self.shift) as usize];
            loop {
                let (member, earlier) = self.entries[entry as usize];
                shared += usize::from(
                    (0..N).fold(0, |differs, axis| differs | (member[axis] ^ point[axis])) == 0,
                );
                entry = earlier;
                if entry == 0 {
                    break;
                }
            }
        }
        shared
    }
}

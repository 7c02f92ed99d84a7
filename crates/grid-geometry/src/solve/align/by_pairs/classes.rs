//! Sorts points into classes, so that only the pairs within a class need be indexed.
//!
//! A point's class says which of its coordinates are odd: (3, 8) and (5, 2) are both "odd, even".
//! Two points are in one class when their difference is even on every axis, and that is so in every
//! frame or in none. Space has 8 classes, so however 12 shared points fall, they make 4 such pairs:
//!
//! ```text
//!   class    0    1    2    3    4    5    6    7
//!   points   * *  * *  * *  * *  *    *    *    *
//! ```
//!
//! Where too few points are shared for that, or the dimensions are too many, there are two classes,
//! by whether the sum of the coordinates is odd, or just one.

use alloc::vec::Vec;

use crate::Point;
use crate::solve::align::sets::Sets;

/// A split of points into classes, such that being in one class does not depend on the frame.
#[derive(Clone, Copy)]
pub(in crate::solve::align) struct Classes {
    count: usize,
    /// The lowest bit in which any two points of a set differ. Looking at it, and not at bit 0,
    /// keeps the split even when all coordinates are multiples of 10, say.
    bit: u32,
}

impl Classes {
    pub(super) const MOST: usize = 16;

    /// The finest split in which some two of any `min_shared` points must share a class.
    pub(in crate::solve::align) fn new<const N: usize>(sets: &Sets<N>, min_shared: usize) -> Self {
        let finest = if N <= Self::MOST.ilog2() as usize { 1 << N } else { 2 };
        let count = [finest, 2].into_iter().find(|&count| count < min_shared).unwrap_or(1);
        let mut differing = 0_i32;
        for set in (0..sets.len()).map(|set| sets.set(set)) {
            differing = set.iter().fold(differing, |bits, point| {
                (0..N).fold(bits, |bits, axis| bits | point[axis] ^ set[0][axis])
            });
            if differing & 1 == 1 {
                break;
            }
        }
        Self { count, bit: differing.trailing_zeros() % 32 }
    }

    /// The class of each point.
    pub(super) fn of<const N: usize>(self, points: &[Point<i32, N>]) -> Vec<u8> {
        // The axes' bits are set side by side or, for two classes, added up in one place.
        let spacing = u32::from(self.count > 2);
        let class = |point: &Point<i32, N>| {
            let bit = |axis: usize| (point[axis] >> self.bit) & 1;
            let bits = (0..N).fold(0, |bits, axis| (bits << spacing) ^ bit(axis));
            bits as u8 & (self.count - 1) as u8
        };
        points.iter().map(class).collect()
    }

    /// The fewest same-class pairs that `points` points can have, which is when they spread evenly.
    pub(in crate::solve::align) fn fewest_pairs(self, points: usize) -> usize {
        let (each, larger) = (points / self.count, points % self.count);
        (each.saturating_mul(each.saturating_sub(1)) / 2)
            .saturating_mul(self.count)
            .saturating_add(larger * each)
    }
}

//! Sorts points into classes, so that only the pairs within a class need to be indexed.
//!
//! A point's class says which of its coordinates are odd: (3, 8) and (5, 2) are both "odd, even".
//! Two points are in the same class when their difference is even on every axis, and no motion
//! changes that. Space has 8 classes, so 12 shared points always make at least 4 such pairs:
//!
//! ```text
//!   class    0    1    2    3    4    5    6    7
//!   points   * *  * *  * *  * *  *    *    *    *
//! ```
//!
//! If too few points are shared for that, or there are more than four dimensions, we use two
//! classes: the points whose coordinates have an odd sum, and the others. If only two points are
//! shared, we use one class.

use alloc::vec::Vec;

use crate::Point;
use crate::solve::align::sets::Sets;

/// A split of points into classes, such that being in one class does not depend on the frame.
#[derive(Clone, Copy)]
pub(in crate::solve::align) struct Classes {
    count: usize,
    /// The bit of each coordinate that decides the class. It is the lowest bit in which any two
    /// points of a set differ. With bit 0, all points would be in one class if all coordinates were
    /// multiples of 10, for example.
    bit: u32,
}

impl Classes {
    pub(super) const MAX: usize = 16;

    /// Chooses as many classes as possible, such that two of any `min_shared` points share a class.
    pub(in crate::solve::align) fn new<const N: usize>(sets: &Sets<N>, min_shared: usize) -> Self {
        let finest = if N <= Self::MAX.ilog2() as usize { 1 << N } else { 2 };
        let count = if min_shared > finest {
            finest
        } else if min_shared > 2 {
            2
        } else {
            1
        };
        Self { count, bit: lowest_differing_bit(sets) }
    }

    /// Returns the class of each point.
    pub(super) fn of<const N: usize>(self, points: &[Point<i32, N>]) -> Vec<u8> {
        // With more than two classes, the bits of the axes go side by side: 1, 0 and 1 give 0b101.
        // With two classes they all go to the same place, where XOR gives the parity of their sum.
        let shift_per_axis = u32::from(self.count > 2);
        let mask = (self.count - 1) as u8;
        let class_of = |point: &Point<i32, N>| {
            let mut bits = 0;
            for axis in 0..N {
                let bit = (point[axis] >> self.bit) & 1;
                bits = (bits << shift_per_axis) ^ bit;
            }
            bits as u8 & mask
        };
        points.iter().map(class_of).collect()
    }

    /// Returns the fewest pairs within classes that this many points can have.
    ///
    /// They have the fewest when they are spread evenly. Then each class gets `per_class` points,
    /// and each point that is left over joins a different class, where it makes `per_class` more
    /// pairs.
    pub(in crate::solve::align) fn fewest_pairs(self, points: usize) -> usize {
        let (per_class, left_over) = (points / self.count, points % self.count);
        let pairs_per_class = per_class.saturating_mul(per_class.saturating_sub(1)) / 2;
        pairs_per_class.saturating_mul(self.count).saturating_add(left_over * per_class)
    }
}

/// Returns the lowest bit in which two points of one set differ on some axis, or 0 if none do.
#[inline]
fn lowest_differing_bit<const N: usize>(sets: &Sets<N>) -> u32 {
    let mut differing_bits = 0_i32;
    for set in 0..sets.len() {
        let points = sets.set(set);
        for point in points {
            for axis in 0..N {
                differing_bits |= point[axis] ^ points[0][axis];
            }
        }
        if differing_bits & 1 == 1 {
            return 0;
        }
    }
    if differing_bits == 0 { 0 } else { differing_bits.trailing_zeros() }
}

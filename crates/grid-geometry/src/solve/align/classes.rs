//! Sorting points so that only pairs within a class need be indexed.

use alloc::vec::Vec;

use fearless_simd::dispatch;

use super::clouds::Clouds;
use crate::{Point, VectorPath};

/// A split of points into classes, such that being in one class does not depend on the frame.
#[derive(Clone, Copy)]
pub(super) struct Classes {
    pub(super) count: usize,
    /// The lowest bit in which any two points of a set differ. Looking at it, and not at bit 0,
    /// keeps the split even when all coordinates are multiples of 10, say.
    bit: u32,
}

impl Classes {
    pub(super) const MOST: usize = 16;

    /// The finest split in which some two of any `min_shared` points must share a class.
    pub(super) fn new<const N: usize>(clouds: &Clouds<N>, min_shared: usize) -> Self {
        let count = [if N <= Self::MOST.ilog2() as usize { 1 << N } else { 2 }, 2]
            .into_iter()
            .find(|&count| count < min_shared)
            .unwrap_or(1);
        let mut differing = 0_i32;
        for set in (0..clouds.len()).map(|set| clouds.set(set)) {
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
        let mut classes = alloc::vec![0; points.len()];
        dispatch!(VectorPath::current_level(), _ => self.label(points, &mut classes));
        classes
    }

    /// The parity on each axis, or with two classes the parity of their sum.
    #[inline(always)]
    fn label<const N: usize>(self, points: &[Point<i32, N>], classes: &mut [u8]) {
        let spacing = u32::from(self.count > 2);
        for (class, point) in classes.iter_mut().zip(points) {
            let bits = (0..N).fold(0, |bits, axis| bits << spacing ^ point[axis] >> self.bit & 1);
            *class = bits as u8 & (self.count - 1) as u8;
        }
    }

    /// The fewest same-class pairs that `points` points can have, which is when they spread evenly.
    pub(super) fn fewest_pairs(self, points: usize) -> usize {
        let (each, larger) = (points / self.count, points % self.count);
        (each.saturating_mul(each.saturating_sub(1)) / 2)
            .saturating_mul(self.count)
            .saturating_add(larger * each)
    }
}

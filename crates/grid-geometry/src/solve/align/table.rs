//! A hash table of points that can look up a moved point without moving it.
//!
//! A point's *key* is a sum of its coordinates, each times a constant. The key of a moved point is
//! such a sum too, with other constants. For a quarter turn and a shift by (4, 0):
//!
//! ```text
//!   key of (x, y)       =  a x + b y
//!   key of (4 - y, x)   =  b x - a y + 4 a
//! ```

use crate::solve::link::MIX;
use crate::{Point, Transform};

/// The constants that make a key.
#[derive(Clone, Copy)]
pub(super) struct PointKeys<const N: usize> {
    weights: Point<i64, N>,
    offset: i64,
    /// Whether only equal points have equal keys. Otherwise that is only very likely.
    pub(super) are_exact: bool,
}

impl<const N: usize> PointKeys<N> {
    /// For points that differ by at most `spread` on any axis.
    pub(super) fn new(spread: u64) -> Self {
        // If the coordinates fit side by side in a word, that word times an odd number is an exact
        // key. Otherwise any unrelated weights will do.
        let bits = 63 / N.max(1);
        let are_exact = spread >> bits == 0;
        let scrambled = |axis: usize| (MIX ^ MIX >> (axis % 31 + 1)).wrapping_pow(3 + axis as u32);
        let weight = |axis| if are_exact { MIX << (bits * axis) } else { scrambled(axis) | 1 };
        // Even weights and an odd offset keep every key from 0, which marks an empty slot.
        Self { weights: Point::from_fn(|axis| (weight(axis) << 1) as i64), offset: 1, are_exact }
    }

    /// The keys that points have once `motion` is applied to them.
    #[inline]
    pub(super) fn after(self, motion: Transform<i64, N>) -> Self {
        let mut weights = Point::ZERO;
        for (row, weight) in motion.orientation.rows().into_iter().zip(self.weights.0) {
            weights[row.axis().min(N - 1)] = weight.wrapping_mul(1 - 2 * row.is_negative() as i64);
        }
        Self { weights, offset: self.of(motion.translation) as i64, ..self }
    }

    #[inline]
    pub(super) fn of<T: Copy + Into<i64>>(&self, point: Point<T, N>) -> u64 {
        let terms = (0..N).map(|axis| self.weights[axis].wrapping_mul(point[axis].into()));
        terms.fold(self.offset, i64::wrapping_add) as u64
    }
}

/// A set of keys, in slots that are 0 while empty. It is sparse, so that a look-up is nearly always
/// one comparison.
pub(super) struct Table<'a> {
    pub(super) keys: &'a mut [u64],
    shift: u32,
}

impl<'a> Table<'a> {
    /// How many slots suit so many keys. Past the cache's size, being sparse would only cost memory.
    pub(super) fn slots_for(keys: usize) -> usize {
        keys.saturating_mul(16).clamp(16, (2 * keys).max(1 << 11)).next_power_of_two()
    }

    /// The number of `slots` is a power of two.
    #[inline]
    pub(super) fn new(slots: &'a mut [u64]) -> Self {
        Self { shift: 64 - slots.len().ilog2(), keys: slots }
    }

    /// The first slot that has `key` or is empty.
    #[inline(always)]
    pub(super) fn find(&self, key: u64) -> usize {
        self.find_from((key >> self.shift) as usize, key)
    }

    /// The same from `slot` on, for when different points have the same key.
    #[inline(always)]
    pub(super) fn find_from(&self, mut slot: usize, key: u64) -> usize {
        loop {
            slot &= self.keys.len() - 1;
            // "There" and "not there" take the same branch, which the CPU can then predict.
            if self.keys[slot].min(self.keys[slot] ^ key) == 0 {
                return slot;
            }
            slot += 1;
        }
    }
}

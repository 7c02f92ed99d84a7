//! A hash table of points that can look up a moved point without moving it.
//!
//! A point's *key* is the sum of its coordinates, each times a constant *weight*. The key of a
//! moved point is such a sum too, with other weights. For a quarter turn and a shift by (4, 0):
//!
//! ```text
//!   key of (x, y)       =  a x + b y
//!   key of (4 - y, x)   =  b x - a y + 4 a
//! ```

use crate::solve::link::MIX;
use crate::{Point, Transform};

/// Marks an empty slot. No key has this value.
pub(super) const EMPTY: u64 = 0;

/// The function that gives each point its key.
#[derive(Clone, Copy)]
pub(super) struct PointKeys<const N: usize> {
    weights: Point<i64, N>,
    offset: i64,
    /// Whether points with equal keys are sure to be equal. Otherwise that is only very likely.
    pub(super) are_exact: bool,
}

impl<const N: usize> PointKeys<N> {
    /// Creates keys for points that differ by at most `spread` on each axis.
    pub(super) fn new(spread: u64) -> Self {
        let bits_per_axis = 63 / N.max(1);
        let are_exact = spread >> bits_per_axis == 0;
        let weight = |axis: usize| {
            if are_exact {
                // This packs the coordinates side by side into one number, and multiplies that by
                // an odd constant. Neither step loses information.
                MIX << (bits_per_axis * axis)
            } else {
                // Any odd numbers will do, as long as they have no simple relation to each other.
                let seed = MIX ^ (MIX >> (axis % 31 + 1));
                seed.wrapping_pow(3 + axis as u32) | 1
            }
        };
        // With even weights and an odd offset, every key is odd, so none is `EMPTY`.
        let weights = Point::from_fn(|axis| (weight(axis) << 1) as i64);
        Self { weights, offset: 1, are_exact }
    }

    /// Returns the function that gives each point the key that it would have after `motion`.
    #[inline]
    pub(super) fn after(self, motion: Transform<i64, N>) -> Self {
        let mut weights = Point::ZERO;
        for (row, weight) in motion.orientation.rows().into_iter().zip(self.weights.0) {
            let sign = 1 - 2 * i64::from(row.is_negative());
            // The `min` changes nothing, but lets the compiler drop the bounds check.
            weights[row.axis().min(N - 1)] = weight.wrapping_mul(sign);
        }
        Self { weights, offset: self.of(motion.translation) as i64, ..self }
    }

    /// Returns the key of `point`.
    #[inline]
    pub(super) fn of<T: Copy + Into<i64>>(&self, point: Point<T, N>) -> u64 {
        let terms = (0..N).map(|axis| self.weights[axis].wrapping_mul(point[axis].into()));
        terms.fold(self.offset, i64::wrapping_add) as u64
    }
}

/// A hash set of keys, with linear probing, in slots that the caller owns. Most slots stay empty,
/// so that a look-up is nearly always one comparison.
pub(super) struct KeyTable<'a> {
    pub(super) slots: &'a mut [u64],
    /// Shifting a key right by this gives the first slot to try.
    shift: u32,
}

impl<'a> KeyTable<'a> {
    /// Returns the number of slots for this many keys: 16 for each key in a small table, and 2 in a
    /// large one. Once a table outgrows the cache, more empty slots would only cost memory.
    pub(super) fn slots_for(keys: usize) -> usize {
        const SLOTS_IN_CACHE: usize = 1 << 11;
        let max_slots = (2 * keys).max(SLOTS_IN_CACHE);
        keys.saturating_mul(16).clamp(16, max_slots).next_power_of_two()
    }

    /// The number of `slots` must be a power of two.
    #[inline]
    pub(super) fn new(slots: &'a mut [u64]) -> Self {
        Self { shift: 64 - slots.len().ilog2(), slots }
    }

    /// Returns the first slot that has `key` or is empty.
    #[inline(always)]
    pub(super) fn find(&self, key: u64) -> usize {
        self.find_from((key >> self.shift) as usize, key)
    }

    /// Like [`find`](Self::find), but starts at `slot`. This continues a look-up that has met a
    /// different point with the same key.
    #[inline(always)]
    pub(super) fn find_from(&self, mut slot: usize, key: u64) -> usize {
        loop {
            slot &= self.slots.len() - 1;
            // This is `stored == EMPTY || stored == key` as one branch, which the CPU can predict.
            let stored = self.slots[slot];
            if stored.min(stored ^ key) == 0 {
                return slot;
            }
            slot += 1;
        }
    }
}

//! A set so small that a point is compared with all its points at once, in vectors of 16-bit lanes.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x32};

use crate::{Point, Transform, VectorPath};

const LANES: usize = 32;

/// It is aligned, so that no vector load crosses a cache line.
#[repr(align(64))]
pub(super) struct SmallSet<const N: usize> {
    /// For each axis, the low 16 bits of each point's coordinate.
    coordinates: [[i16; LANES]; N],
    count: usize,
}

impl<const N: usize> SmallSet<N> {
    /// Returns `None` if there are too many points, or if 16 bits are too few to tell apart points
    /// that differ by up to `spread` on an axis.
    #[inline]
    pub(super) fn new(points: &[Point<i32, N>], spread: u64) -> Option<Self> {
        if points.len() > LANES || spread > u16::MAX.into() {
            return None;
        }
        let mut set = Self { coordinates: [[0; LANES]; N], count: points.len() };
        for (lane, point) in (0..LANES).zip(points) {
            for axis in 0..N {
                set.coordinates[axis][lane] = point[axis] as i16;
            }
        }
        Some(set)
    }

    /// Whether `points`, from which this set was made, are all different.
    #[inline]
    pub(super) fn is_distinct(&self, points: &[Point<i32, N>]) -> bool {
        self.landed_on_once(points, Transform::IDENTITY).count_ones() as usize == points.len()
    }

    /// Returns a bit for each point of this set on which `motion` lays exactly one of `points`.
    pub(super) fn landed_on_once(
        &self,
        points: &[Point<i32, N>],
        motion: Transform<i64, N>,
    ) -> u64 {
        dispatch!(VectorPath::current_level(), simd => self.landed_on_once_with(simd, points, &motion))
    }

    #[inline(always)]
    fn landed_on_once_with<S: Simd>(
        &self,
        simd: S,
        points: &[Point<i32, N>],
        motion: &Transform<i64, N>,
    ) -> u64 {
        let zero = i16x32::splat(simd, 0);

        // Moving this whole set by the inverse motion is faster than moving each of the points.
        let mut moved_back = [zero; N];
        for (axis, row) in motion.orientation.rows().into_iter().enumerate() {
            let coordinates = i16x32::load_array_ref(simd, &self.coordinates[axis]);
            let shifted_back = coordinates - motion.translation[axis] as i16;
            let sign = 1 - 2 * i16::from(row.is_negative());
            // The `min` changes nothing, but lets the compiler drop the bounds check.
            moved_back[row.axis().min(N - 1)] = shifted_back * sign;
        }

        let all_true = zero.simd_eq(zero);
        let mut landings = zero;
        for point in points {
            let mut is_equal = all_true;
            for (coordinates, coordinate) in moved_back.iter().zip(point.0) {
                is_equal &= coordinates.simd_eq(coordinate as i16);
            }
            // This adds 1 in the equal lanes. A mask often holds -1 there already, so subtracting
            // that saves an instruction.
            landings -= is_equal.select(zero - 1, zero);
        }
        let lanes_in_use = (1 << self.count) - 1;
        landings.simd_eq(1).to_bitmask() & lanes_in_use
    }
}

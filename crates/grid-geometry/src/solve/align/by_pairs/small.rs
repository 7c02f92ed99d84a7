//! A set so small that a point is compared with all of it at once, in vectors of 16-bit lanes.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x32};

use crate::{Point, Transform, VectorPath};

const LANES: usize = 32;

pub(super) struct SmallSet<const N: usize> {
    /// For each axis, the low 16 bits of each point's coordinate.
    along: [[i16; LANES]; N],
    count: usize,
}

impl<const N: usize> SmallSet<N> {
    /// `None` if the points are too many, or 16 bits cannot tell them from moved points, which may
    /// be `spread` away on each axis.
    #[inline]
    pub(super) fn new(points: &[Point<i32, N>], spread: u64) -> Option<Self> {
        if points.len() > LANES || spread > u16::MAX.into() {
            return None;
        }
        let mut this = Self { along: [[0; LANES]; N], count: points.len() };
        for (lane, point) in (0..LANES).zip(points) {
            (0..N).for_each(|axis| this.along[axis][lane] = point[axis] as i16);
        }
        Some(this)
    }

    /// A bit for each of its points on which exactly one of `points` lands.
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
        // Moving the whole set back is quicker than moving each of the points.
        let zero = i16x32::splat(simd, 0);
        let mut back = [zero; N];
        for (axis, row) in motion.orientation.rows().into_iter().enumerate() {
            let shifted =
                i16x32::load_array_ref(simd, &self.along[axis]) - motion.translation[axis] as i16;
            back[row.axis().min(N - 1)] = shifted * (1 - 2 * i16::from(row.is_negative()));
        }
        let mut landings = zero;
        for point in points {
            let mut is_equal = zero.simd_eq(zero);
            for (along, at) in back.iter().zip(point.0) {
                is_equal &= along.simd_eq(at as i16);
            }
            landings -= is_equal.select(zero - 1, zero);
        }
        landings.simd_eq(1).to_bitmask() & ((1 << self.count) - 1)
    }
}

//! A shape's symmetries and canonical form, without a turned copy for each orientation.

use alloc::vec::Vec;
use core::array;

use fearless_simd::dispatch;

use super::Shape;
use crate::{Group, Orientation, Signed, Symmetry, VectorPath};

/// How many orientations are ranked at once, each in one lane of the vectors.
const LANES: usize = 24;

/// A turned copy of a shape, with its rank. See [`Shape::ranks`].
struct RankedImage<T, const N: usize> {
    rank: u64,
    turn: Orientation<N>,
    image: Shape<T, N>,
}

impl<T: Signed, const N: usize> Symmetry<N> for Shape<T, N> {
    fn to_oriented(&self, orientation: Orientation<N>) -> Self {
        self.oriented(orientation)
    }

    fn canonical_with_orientation(&self, group: Group) -> (Orientation<N>, Self) {
        let Some(side) = self.side_for_numbering() else {
            return group.least(|turn| self.oriented(turn));
        };

        let mut least: Option<RankedImage<T, N>> = None;
        let mut turns = group.orientations();
        while turns.len() > 0 {
            let count = turns.len().min(LANES);
            let batch = array::from_fn(|_| turns.next().unwrap_or_default());
            let ranks = dispatch!(VectorPath::current_level(), _ => self.ranks(&batch, side));
            let best_rank = ranks[..count].iter().copied().min().unwrap_or_default();
            if least.as_ref().is_some_and(|least| least.rank < best_rank) {
                continue;
            }

            // Only the orientations with the best rank are worth a turned copy, which needs
            // sorting.
            for (rank, turn) in ranks.into_iter().zip(batch).take(count) {
                if rank == best_rank {
                    let image = self.oriented(turn);
                    if least.as_ref().is_none_or(|least| image < least.image) {
                        least = Some(RankedImage { rank, turn, image });
                    }
                }
            }
        }
        let least = least.expect("every group has the identity");
        (least.turn, least.image)
    }

    fn symmetries(&self, group: Group) -> Vec<Orientation<N>> {
        group.symmetries_by(self.len(), |turn| {
            let lands_on_it = |&point| self.contains(turn.apply_to_cell(point, self.size));
            turn.apply_to_size(self.size) == self.size && self.points.iter().all(lands_on_it)
        })
    }
}

impl<T: Signed, const N: usize> Shape<T, N> {
    /// The side of the smallest cube around the shape, if the shape is not empty and the cube's
    /// cells can be numbered with an `i32`.
    fn side_for_numbering(&self) -> Option<i32> {
        let side: i32 = self.size.0.into_iter().max()?.try_into().ok()?;
        let cell_count = side.checked_pow(N.try_into().ok()?);
        (cell_count.is_some() && !self.is_empty()).then_some(side)
    }

    /// Returns a *rank* for each orientation. A rank is a summary of the turned shape, such that a
    /// lesser shape never has a greater rank.
    ///
    /// Number the cells of the cube in the order in which points are sorted. Shapes then compare as
    /// their lists of numbers do. The rank is the first number, followed by a bit for each of the
    /// 32 numbers from there on, which is clear if the shape has that cell:
    ///
    /// ```text
    ///   numbers 2, 3, 5    rank 2, 0010111…    the lesser
    ///   numbers 2, 4, 5    rank 2, 0100111…
    /// ```
    #[inline(always)]
    fn ranks(&self, turns: &[Orientation<N>; LANES], side: i32) -> [u64; LANES] {
        // This never fails, because every coordinate and length is at most `side`.
        let narrow = |value: T| TryInto::<i32>::try_into(value).unwrap_or_default();

        // A point's number is a constant, plus a weight times each of its coordinates. A flipped
        // axis counts down from its far end, so it has a negative weight and adds to the constant.
        let (mut constants, mut weights) = ([0; LANES], [[0; LANES]; N]);
        for (lane, turn) in turns.iter().enumerate() {
            let mut weight = 1;
            for from in turn.rows().into_iter().rev() {
                // The `min` changes nothing, but it removes the bounds checks.
                let axis = from.axis().min(N - 1);
                let flip = i32::from(from.is_negative());
                weights[axis][lane] = weight * (1 - 2 * flip);
                constants[lane] += flip * weight * (narrow(self.size[axis]) - 1);
                weight *= side;
            }
        }
        let number = |point: &[i32; N], lane: usize| {
            (0..N).fold(constants[lane], |sum: i32, axis| {
                sum.wrapping_add(weights[axis][lane].wrapping_mul(point[axis]))
            })
        };

        let mut first = [i32::MAX; LANES];
        for point in &self.points {
            let point = point.map(narrow).0;
            for (lane, first) in first.iter_mut().enumerate() {
                *first = number(&point, lane).min(*first);
            }
        }

        // The highest bit stands for the first number.
        let mut following = [0_u32; LANES];
        for point in &self.points {
            let point = point.map(narrow).0;
            for (lane, following) in following.iter_mut().enumerate() {
                let distance = number(&point, lane).wrapping_sub(first[lane]);
                *following |= (1_u32 << 31).unbounded_shr(distance as u32);
            }
        }
        array::from_fn(|lane| ((first[lane] as u64) << 32) | u64::from(!following[lane]))
    }
}

//! A shape's symmetries and canonical form, without a turned copy for each orientation.

use alloc::vec::Vec;
use core::array;

use fearless_simd::dispatch;

use super::Shape;
use crate::{Group, Orientation, Signed, Symmetry, VectorPath};

/// How many orientations are ranked side by side.
const LANES: usize = 24;

impl<T: Signed, const N: usize> Symmetry<N> for Shape<T, N> {
    fn to_oriented(&self, orientation: Orientation<N>) -> Self {
        self.oriented(orientation)
    }

    fn canonical_with_orientation(&self, group: Group) -> (Orientation<N>, Self) {
        let Some(side) = self.side_for_numbering() else {
            return group.least(|turn| self.oriented(turn));
        };
        // Only an orientation that ties for the best rank so far is worth a sorted copy.
        let mut least: Option<(u64, Orientation<N>, Self)> = None;
        let mut turns = group.orientations();
        while turns.len() > 0 {
            let count = turns.len().min(LANES);
            let batch = array::from_fn(|_| turns.next().unwrap_or_default());
            let ranks = dispatch!(VectorPath::current_level(), _ => self.ranks(&batch, side));
            let best = ranks[..count].iter().copied().min().unwrap_or_default();
            for (_, turn) in
                ranks.into_iter().zip(batch).take(count).filter(|&(rank, _)| rank == best)
            {
                if least.as_ref().is_none_or(|least| best <= least.0) {
                    let image = self.oriented(turn);
                    if least.as_ref().is_none_or(|least| image < least.2) {
                        least = Some((best, turn, image));
                    }
                }
            }
        }
        least.map(|(_, turn, image)| (turn, image)).expect("every group has the identity")
    }

    fn symmetries(&self, group: Group) -> Vec<Orientation<N>> {
        group.symmetries_by(self.len(), |turn| {
            let lands_on_it = |&point| self.contains(turn.apply_to_cell(point, self.size));
            turn.apply_to_size(self.size) == self.size && self.points.iter().all(lands_on_it)
        })
    }
}

impl<T: Signed, const N: usize> Shape<T, N> {
    /// The side of the smallest cube round the shape, if the cube's cells can be numbered in an `i32`.
    fn side_for_numbering(&self) -> Option<i32> {
        let side: i32 = self.size.0.into_iter().max()?.try_into().ok()?;
        side.checked_pow(N.try_into().ok()?).map(|_| side).filter(|_| !self.is_empty())
    }

    /// For each orientation a *rank*: a summary of the turned shape, such that a lesser shape never
    /// has a greater rank.
    ///
    /// Number the cells of the cube in the order in which points are sorted. Shapes then compare as
    /// their lists of numbers do. The rank is the first number, followed by a bit for each of the 32
    /// numbers from there on, which is clear if the shape has that cell:
    ///
    /// ```text
    ///   numbers 2, 3, 5    rank 2, 0010111…    the lesser
    ///   numbers 2, 4, 5    rank 2, 0100111…
    /// ```
    #[inline(always)]
    fn ranks(&self, turns: &[Orientation<N>; LANES], side: i32) -> [u64; LANES] {
        let narrow = |value: T| TryInto::<i32>::try_into(value).unwrap_or_default();
        // A point's number is a constant, plus a weight times each of its coordinates.
        let (mut constants, mut weights) = ([0; LANES], [[0; LANES]; N]);
        for (lane, turn) in turns.iter().enumerate() {
            let mut weight = 1;
            for from in turn.rows().into_iter().rev() {
                let (axis, flip) = (from.axis().min(N - 1), i32::from(from.is_negative()));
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

        let (mut first, mut following) = ([i32::MAX; LANES], [0_u32; LANES]);
        for point in &self.points {
            let point = point.map(narrow).0;
            for (lane, first) in first.iter_mut().enumerate() {
                *first = number(&point, lane).min(*first);
            }
        }
        for point in &self.points {
            let point = point.map(narrow).0;
            for (lane, following) in following.iter_mut().enumerate() {
                let distance = number(&point, lane).wrapping_sub(first[lane]);
                *following |= (1_u32 << 31).unbounded_shr(distance as u32);
            }
        }
        array::from_fn(|lane| (first[lane] as u64) << 32 | u64::from(!following[lane]))
    }
}

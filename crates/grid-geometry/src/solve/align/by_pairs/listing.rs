//! Lists the pairs of points within each class, and hashes the key of each pair.

use alloc::vec::Vec;
use core::mem;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};

use super::classes::Classes;
use crate::VectorPath;
use crate::solve::align::error::AlignError;
use crate::solve::align::sets::Sets;

const LANES: usize = 8;

/// This many pairs are hashed in one call.
const BATCH: usize = 64;

/// Stands for the index of a point where there is none.
const NONE: u32 = u32::MAX;

/// Two points of one set. The indices of the points are in a separate list, as they are read
/// rarely.
#[derive(Clone, Copy, Default)]
pub(super) struct PointPair {
    /// Twice the index of the set, plus 1 if the pair is [ambiguous](Self::is_ambiguous).
    tag: u32,
    /// At first, the hash of its key. The index then replaces that with a
    /// [link](crate::solve::link) to the nearest earlier pair that has the same hash.
    pub(super) link: u32,
}

impl PointPair {
    pub(super) fn set(self) -> u32 {
        self.tag / 2
    }

    /// Whether a match with this pair leaves the orientation open. A difference of (0, 2, 5) does
    /// not show which way its first axis points. One of (2, 2, 5) does not show which of its first
    /// two axes is which.
    pub(super) fn is_ambiguous(self) -> bool {
        self.tag % 2 == 1
    }
}

/// Knows how many pairs each set has, and can list them.
pub(super) struct PairLister<'a, const N: usize> {
    sets: &'a Sets<N>,
    /// For each point, the nearest earlier point of the same set and class, or [`NONE`].
    previous_in_class: Vec<u32>,
    /// Where each set's pairs start, and where those of the last set end.
    pub(super) starts: Vec<usize>,
}

impl<'a, const N: usize> PairLister<'a, N> {
    /// Counts the pairs, and fails if there are more than `max_pairs`. A set with fewer than
    /// `min_points` points gets none.
    #[inline]
    pub(super) fn new(
        sets: &'a Sets<N>,
        class_of: &[u8],
        min_points: usize,
        max_pairs: usize,
    ) -> Result<Self, AlignError> {
        #[derive(Clone, Copy)]
        struct ClassSoFar {
            last_point: u32,
            size: u32,
        }

        let mut previous_in_class = alloc::vec![NONE; class_of.len()];
        let mut starts = Vec::with_capacity(sets.len() + 1);
        let mut pair_count = 0_u64;
        for set in 0..sets.len() {
            starts.push(pair_count as usize);
            let range = sets.range(set);
            if range.len() < min_points {
                continue;
            }

            let mut so_far = [ClassSoFar { last_point: NONE, size: 0 }; Classes::MAX];
            let points = class_of[range.clone()].iter().zip(&mut previous_in_class[range.clone()]);
            for (point, (&class, previous)) in (range.start as u32..).zip(points) {
                // The `%` changes nothing, but lets the compiler drop the bounds check.
                let class = &mut so_far[usize::from(class) % Classes::MAX];
                *previous = mem::replace(&mut class.last_point, point);
                // The point makes a pair with each earlier point of its class.
                pair_count += u64::from(class.size);
                class.size += 1;
            }
            if pair_count > max_pairs as u64 {
                return Err(AlignError::TooMuchWork { set });
            }
        }
        starts.push(pair_count as usize);
        Ok(Self { sets, previous_in_class, starts })
    }

    /// Returns the pairs, and for each of them the indices of its two points.
    #[inline]
    pub(super) fn list(&self) -> (Vec<PointPair>, Vec<[u32; 2]>) {
        // `write` needs room for one more vector after the last pair.
        let pair_count = self.starts[self.sets.len()];
        let mut pairs = alloc::vec![PointPair::default(); pair_count + LANES];
        let mut ends = alloc::vec![[0; 2]; pair_count + LANES];
        self.write(&mut pairs, &mut ends);
        pairs.truncate(pair_count);
        (pairs, ends)
    }

    /// Fills in the `pairs`, and the indices of their points in `ends`.
    ///
    /// First each point is paired with the one before it in its class. Then each pair in the list
    /// adds the pair that reaches one point further back. A class of a, b, c and d gives:
    ///
    /// ```text
    ///   ba cb dc   then   ca db   then   da
    /// ```
    ///
    /// Every pair is written, and the next one overwrites it if its second point is [`NONE`]. This
    /// avoids a branch that the CPU could not predict.
    fn write(&self, pairs: &mut [PointPair], ends: &mut [[u32; 2]]) {
        let points = &self.sets.points[..];
        let previous_in_class = &self.previous_in_class[..points.len()];
        let mut batch = UnhashedPairs { differences: [[0; BATCH]; N], sets: [0; BATCH] };

        for (set, starts) in self.starts.windows(2).enumerate() {
            let range = self.sets.range(set);
            let mut written = starts[0];
            for (point, &previous) in (range.start as u32..).zip(&previous_in_class[range]) {
                ends[written] = [point, previous];
                written += usize::from(previous != NONE);
            }

            for pair in starts[0]..starts[1] {
                let [a, b] = ends[pair];
                let before_b = previous_in_class[b as usize];
                ends[written] = [a, before_b];
                written += usize::from(before_b != NONE);

                let (a, b) = (&points[a as usize], &points[b as usize]);
                let in_batch = pair % BATCH;
                for (axis, differences) in batch.differences.iter_mut().enumerate() {
                    differences[in_batch] = a[axis].wrapping_sub(b[axis]) as u32;
                }
                batch.sets[in_batch] = set as u32;
                if in_batch == BATCH - 1 {
                    batch.hash_into(&mut pairs[pair - in_batch..=pair]);
                }
            }
        }

        let pair_count = pairs.len() - LANES;
        let last_batch_start = pair_count - pair_count % BATCH;
        batch.hash_into(&mut pairs[last_batch_start..]);
    }
}

/// A batch of pairs, arranged for vector instructions.
struct UnhashedPairs<const N: usize> {
    /// For each axis, the difference between the two points of each pair.
    differences: [[u32; BATCH]; N],
    sets: [u32; BATCH],
}

impl<const N: usize> UnhashedPairs<N> {
    /// Fills as many whole vectors of `pairs` as fit.
    #[inline(never)]
    fn hash_into(&self, pairs: &mut [PointPair]) {
        dispatch!(VectorPath::current_level(), simd => self.hash_into_with(simd, pairs));
    }

    /// The hash is a product, with one odd factor for the absolute value of each coordinate. So the
    /// signs and the order of the coordinates do not matter. Different keys may get the same hash.
    /// That only costs time, because every motion is proved before it counts.
    #[inline(always)]
    fn hash_into_with<S: Simd>(&self, simd: S, pairs: &mut [PointPair]) {
        /// An odd constant with well-mixed bits: 2^32 over the golden ratio.
        const MIX: u32 = 0x9e37_79b9;
        let (zero, one) = (u32x8::splat(simd, 0), u32x8::splat(simd, 1));
        let all_false = zero.simd_eq(one);

        let (chunks, _) = pairs.as_chunks_mut::<LANES>();
        for (index, chunk) in chunks.iter_mut().enumerate() {
            let lanes = index * LANES..(index + 1) * LANES;
            let mut magnitudes = [zero; N];
            let mut product = one;
            let mut is_ambiguous = all_false;
            for (axis, differences) in self.differences.iter().enumerate() {
                // The numbers wrap, so the lesser of `x` and `-x` is the absolute value.
                let difference = u32x8::from_slice(simd, &differences[lanes.clone()]);
                let magnitude = difference.min(zero - difference);

                let mixed = magnitude * MIX + MIX;
                product *= (mixed ^ (mixed >> 15)) | 1;

                is_ambiguous |= magnitude.simd_eq(zero);
                for &earlier in &magnitudes[..axis] {
                    is_ambiguous |= magnitude.simd_eq(earlier);
                }
                magnitudes[axis] = magnitude;
            }

            let hashes = ((product ^ (product >> 15)) * MIX).to_array();
            let sets = u32x8::from_slice(simd, &self.sets[lanes]);
            let tags = ((sets << 1) | is_ambiguous.select(one, zero)).to_array();
            for (pair, (tag, hash)) in chunk.iter_mut().zip(tags.into_iter().zip(hashes)) {
                *pair = PointPair { tag, link: hash };
            }
        }
    }
}

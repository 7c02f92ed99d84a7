//! The kernel that lists the pairs within each class, and gives each pair its key.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};

use crate::VectorPath;
use crate::solve::align::sets::Sets;

/// The lanes of a vector. The lists need so much room past their last pair.
pub(super) const SLACK: usize = 8;

/// Stands in for the index of a point where there is none.
pub(super) const NONE: u32 = u32::MAX;

/// So many pairs get their keys in one go.
const BATCH: usize = 64;

/// Two points of one set.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair {
    /// Twice the index of the set, plus 1 if the pair is [ambiguous](Self::is_ambiguous).
    tag: u32,
    /// A hash of its key at first. The index puts in its place a link to the last pair with that key.
    pub(super) link: u32,
}

impl Pair {
    pub(super) fn set(self) -> u32 {
        self.tag / 2
    }

    /// Whether a match with it leaves the orientation open. A difference of (0, 2, 5) does not show
    /// which way its first axis points, and one of (2, 2, 5) not which of two axes is which.
    pub(super) fn is_ambiguous(self) -> bool {
        self.tag % 2 == 1
    }
}

pub(super) struct Listing<'a, const N: usize> {
    pub(super) sets: &'a Sets<N>,
    /// For each point, the last earlier one of its set and class.
    pub(super) classmate_before: &'a [u32],
    /// Where each set's pairs start, and where the last one's end.
    pub(super) starts: &'a [usize],
}

/// Pairs that have no key yet.
struct Waiting<const N: usize> {
    differences: [[u32; BATCH]; N],
    sets: [u32; BATCH],
}

impl<const N: usize> Listing<'_, N> {
    /// Fills in the `pairs`, and the indices of their points in `ends`.
    ///
    /// First each point is paired with the one before it in its class. Then each pair in the list
    /// adds the pair that reaches one further back. A class of a, b, c and d gives:
    ///
    /// ```text
    ///   ba cb dc   then   ca db   then   da
    /// ```
    ///
    /// A pair is always written, and kept only if it exists: the CPU could not predict a branch.
    pub(super) fn write(&self, pairs: &mut [Pair], ends: &mut [[u32; 2]]) {
        let points = &self.sets.points[..];
        let classmate_before = &self.classmate_before[..points.len()];
        let mut waiting = Waiting { differences: [[0; BATCH]; N], sets: [0; BATCH] };
        for (set, bounds) in self.starts.windows(2).enumerate() {
            let (own, mut end) = (self.sets.range(set), bounds[0]);
            for (index, &before) in (own.start as u32..).zip(&classmate_before[own]) {
                ends[end] = [index, before];
                end += usize::from(before != NONE);
            }
            for index in bounds[0]..bounds[1] {
                let [a, b] = ends[index];
                let next = classmate_before[b as usize];
                ends[end] = [a, next];
                end += usize::from(next != NONE);

                let (a, b, lane) = (&points[a as usize], &points[b as usize], index % BATCH);
                for (axis, differences) in waiting.differences.iter_mut().enumerate() {
                    differences[lane] = a[axis].wrapping_sub(b[axis]) as u32;
                }
                waiting.sets[lane] = set as u32;
                if lane == BATCH - 1 {
                    waiting.give_keys(&mut pairs[index - lane..=index]);
                }
            }
        }
        let total = pairs.len() - SLACK;
        waiting.give_keys(&mut pairs[total - total % BATCH..]);
    }
}

impl<const N: usize> Waiting<N> {
    #[inline(never)]
    fn give_keys(&self, pairs: &mut [Pair]) {
        dispatch!(VectorPath::current_level(), simd => self.give_keys_with(simd, pairs));
    }

    /// The hash is a product with one odd factor for the size of each coordinate, so their signs and
    /// order do not count. Different keys may get one hash, which the proof puts right.
    #[inline(always)]
    fn give_keys_with<S: Simd>(&self, simd: S, pairs: &mut [Pair]) {
        const ODD: u32 = 0x9e37_79b9;
        let (zero, one) = (u32x8::splat(simd, 0), u32x8::splat(simd, 1));
        for (chunk, pairs) in pairs.as_chunks_mut::<SLACK>().0.iter_mut().enumerate() {
            let lanes = chunk * SLACK..(chunk + 1) * SLACK;
            let (mut sizes, mut product, mut is_ambiguous) = ([zero; N], one, zero.simd_eq(one));
            for (axis, differences) in self.differences.iter().enumerate() {
                let difference = u32x8::from_slice(simd, &differences[lanes.clone()]);
                let size = difference.min(zero - difference);
                let spread = size * ODD + ODD;
                product *= (spread ^ spread >> 15) | 1;
                is_ambiguous |= size.simd_eq(zero);
                for &other in &sizes[..axis] {
                    is_ambiguous |= size.simd_eq(other);
                }
                sizes[axis] = size;
            }
            let keys = ((product ^ product >> 15) * ODD).to_array();
            let sets = u32x8::from_slice(simd, &self.sets[lanes]);
            let tags = (sets << 1 | is_ambiguous.select(one, zero)).to_array();
            for (pair, (tag, link)) in pairs.iter_mut().zip(tags.into_iter().zip(keys)) {
                *pair = Pair { tag, link };
            }
        }
    }
}

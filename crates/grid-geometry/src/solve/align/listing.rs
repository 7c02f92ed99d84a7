//! The kernel that lists the pairs within each class, and gives each pair its key.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};

use super::clouds::Clouds;
use super::pairs::Pair;
use crate::VectorPath;

/// The lanes of a vector. The lists need so much room past their last pair.
pub(super) const SLACK: usize = 8;

/// Stands in for the index of a point where there is none.
pub(super) const NONE: u32 = u32::MAX;

/// So many pairs get their keys in one go.
const BATCH: usize = 64;

pub(super) struct Listing<'a, const N: usize> {
    pub(super) clouds: &'a Clouds<N>,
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
    /// First each point is paired with the last earlier point of its class. Then, for each listed
    /// pair (a, b), a is also paired with the point of that class before b, until none is left. A
    /// pair is always written, and kept only if it exists: the CPU could not predict a branch.
    pub(super) fn write(&self, pairs: &mut [Pair], ends: &mut [[u32; 2]]) {
        let points = &self.clouds.points[..];
        let classmate_before = &self.classmate_before[..points.len()];
        let mut waiting = Waiting { differences: [[0; BATCH]; N], sets: [0; BATCH] };
        for (set, bounds) in self.starts.windows(2).enumerate() {
            let (own, mut end) = (self.clouds.range(set), bounds[0]);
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

    /// A key is a hash of a difference that ignores the signs and the order of its coordinates: a
    /// product with one odd factor for each of their sizes. Sizes that wrap round can only make
    /// different pairs look alike, which the proof puts right.
    #[inline(always)]
    fn give_keys_with<S: Simd>(&self, simd: S, pairs: &mut [Pair]) {
        const ODD: u32 = 0x9e37_79b9;
        let (zero, one) = (u32x8::splat(simd, 0), u32x8::splat(simd, 1));
        for (chunk, pairs) in pairs.as_chunks_mut::<SLACK>().0.iter_mut().enumerate() {
            let lanes = chunk * SLACK..(chunk + 1) * SLACK;
            let (mut sizes, mut product, mut is_symmetric) = ([zero; N], one, zero.simd_eq(one));
            for (axis, differences) in self.differences.iter().enumerate() {
                let difference = u32x8::from_slice(simd, &differences[lanes.clone()]);
                let size = difference.min(zero - difference);
                let spread = size * ODD + ODD;
                product *= (spread ^ spread >> 15) | 1;
                is_symmetric |= size.simd_eq(zero);
                for &other in &sizes[..axis] {
                    is_symmetric |= size.simd_eq(other);
                }
                sizes[axis] = size;
            }
            let keys = ((product ^ product >> 15) * ODD).to_array();
            let sets = u32x8::from_slice(simd, &self.sets[lanes]);
            let tags = (sets << 1 | is_symmetric.select(one, zero)).to_array();
            for (pair, (tag, link)) in pairs.iter_mut().zip(tags.into_iter().zip(keys)) {
                *pair = Pair { tag, link };
            }
        }
    }
}

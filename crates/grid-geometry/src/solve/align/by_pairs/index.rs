//! The index of pairs of points, which finds the matches of a set.

use alloc::vec::Vec;
use core::hint::black_box;
use core::ops::Range;

use super::classes::Classes;
use super::listing::{PairLister, PointPair};
use crate::solve::align::error::AlignError;
use crate::solve::align::sets::Sets;
use crate::solve::link::link_equal;

/// The indices of two pairs with the same key. Both may be in the same set. Rarely, only the hashes
/// of their keys are the same.
#[derive(Clone, Copy, Default)]
pub(super) struct PairMatch {
    earlier: u32,
    later: u32,
}

/// The pairs of all sets. Each is linked to the nearest earlier pair that has the same key.
pub(super) struct PairIndex {
    pairs: Vec<PointPair>,
    /// For each pair, the indices of its two points among the points of all sets.
    ends: Vec<[u32; 2]>,
    /// The class of each point.
    pub(super) classes: Vec<u8>,
    /// Where each set's pairs start, and where those of the last set end.
    starts: Vec<usize>,
}

impl PairIndex {
    /// Indexes the pairs within each class of each set that has at least `min_points` points. Fails
    /// if there are more than `max_pairs`.
    pub(super) fn new<const N: usize>(
        sets: &Sets<N>,
        classes: Classes,
        min_points: usize,
        max_pairs: usize,
    ) -> Result<Self, AlignError> {
        let classes = classes.of(&sets.points);
        let lister = PairLister::new(sets, &classes, min_points, max_pairs)?;
        let (mut pairs, ends) = lister.list();
        link_equal(&mut pairs, |pair| &mut pair.link);
        Ok(Self { pairs, ends, classes, starts: lister.starts })
    }

    pub(super) fn pair_count(&self) -> usize {
        self.pairs.len()
    }

    #[inline]
    fn range(&self, set: usize) -> Range<usize> {
        self.starts[set]..self.starts[set + 1]
    }

    /// Returns the matches of each pair of `set` with all earlier pairs, or `None` if there are
    /// more than `max_matches`.
    ///
    /// It works in rounds: all pairs follow their first link, then all follow their second, and so
    /// on. Every match is written, and the next one overwrites it if its link was 0. So no step has
    /// to wait for the memory read or the branch of the step before it.
    pub(super) fn matches<'b>(
        &self,
        set: usize,
        buffer: &'b mut Vec<PairMatch>,
        max_matches: usize,
    ) -> Option<&'b [PairMatch]> {
        let grow_to = |buffer: &mut Vec<PairMatch>, length: usize| {
            buffer.resize(buffer.len().max(length), PairMatch::default());
        };

        let range = self.range(set);
        grow_to(buffer, range.len());
        let mut count = 0;
        for (later, &PointPair { link, .. }) in (range.start as u32..).zip(&self.pairs[range]) {
            buffer[count] = PairMatch { earlier: link.wrapping_sub(1), later };
            count += usize::from(link != 0);
        }

        let mut last_round = 0..count;
        while !last_round.is_empty() && count <= max_matches {
            grow_to(buffer, count + last_round.len());
            for index in last_round.clone() {
                let PairMatch { earlier, later } = buffer[index];
                let link = self.pairs[earlier as usize].link;
                buffer[count] = PairMatch { earlier: link.wrapping_sub(1), later };
                count += usize::from(link != 0);
            }
            last_round = last_round.end..count;
        }
        if count <= max_matches { Some(&buffer[..count]) } else { None }
    }

    /// Loads the earlier pairs of these matches into the cache. In this tight loop the CPU waits
    /// for all of them at once, and not for each in turn.
    #[inline]
    pub(super) fn prefetch(&self, matches: &[PairMatch]) {
        let mut unused = 0;
        for pair_match in matches {
            let earlier = pair_match.earlier as usize;
            unused |= self.pairs[earlier].set() | self.ends[earlier][0];
        }
        black_box(unused);
    }

    /// Whether `set` may have the same point twice. The two copies would make an ambiguous pair. If
    /// the set has no pairs in the index, nothing is known about it.
    pub(super) fn may_have_repeats(&self, set: usize) -> bool {
        let pairs = &self.pairs[self.range(set)];
        // Unlike `any`, `fold` has no early exit, so the compiler can vectorise it.
        let has_ambiguous_pair = pairs.iter().fold(false, |any, pair| any | pair.is_ambiguous());
        has_ambiguous_pair || pairs.is_empty()
    }

    #[inline]
    pub(super) fn earlier_pair(&self, pair_match: PairMatch) -> PointPair {
        self.pairs[pair_match.earlier as usize]
    }

    #[inline]
    pub(super) fn later_pair(&self, pair_match: PairMatch) -> PointPair {
        self.pairs[pair_match.later as usize]
    }

    /// Returns the indices of the points of the earlier pair, and those of the later pair.
    #[inline]
    pub(super) fn ends_of(&self, pair_match: PairMatch) -> [[u32; 2]; 2] {
        [self.ends[pair_match.earlier as usize], self.ends[pair_match.later as usize]]
    }
}

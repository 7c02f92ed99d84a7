//! The index of pairs of points.

use alloc::vec::Vec;

use super::classes::Classes;
use super::listing::{Listing, NONE, Pair, SLACK};
use crate::solve::align::error::AlignError;
use crate::solve::align::sets::Sets;
use crate::solve::link::link_equal;

/// Two pairs with the same key, by their indices.
#[derive(Clone, Copy, Default)]
pub(super) struct Match {
    earlier: u32,
    own: u32,
}

/// The pairs of all sets, each linked to the last one before it that has the same key.
pub(super) struct Index {
    pairs: Vec<Pair>,
    /// Each pair's points, by their indices among all points.
    ends: Vec<[u32; 2]>,
    /// The class of each point.
    pub(super) classes: Vec<u8>,
    /// Where each set's pairs start, and where the last one's end.
    starts: Vec<usize>,
}

impl Index {
    /// Lists the same-class pairs of each set that is large enough to overlap, unless there would
    /// be more than `most`.
    pub(super) fn new<const N: usize>(
        sets: &Sets<N>,
        classes: Classes,
        min_shared: usize,
        most: usize,
    ) -> Result<Self, AlignError> {
        let class_of = classes.of(&sets.points);
        let mut classmate_before = alloc::vec![NONE; class_of.len()];
        let (mut starts, mut total) = (Vec::with_capacity(sets.len() + 1), 0);
        for (set, own) in (0..sets.len()).map(|set| (set, sets.range(set))) {
            starts.push(total as usize);
            if own.len() < min_shared {
                continue;
            }
            // For each class, its last point so far and how many it has. A new point makes a pair
            // with each of those.
            let mut seen = [(NONE, 0_u32); Classes::MOST];
            let points = class_of[own.clone()].iter().zip(&mut classmate_before[own.clone()]);
            for (index, (&class, before)) in (own.start as u32..).zip(points) {
                let (last, count) = &mut seen[usize::from(class) % Classes::MOST];
                *before = core::mem::replace(last, index);
                total += u64::from(*count);
                *count += 1;
            }
            if total > most as u64 {
                return Err(AlignError::TooMuchWork { set });
            }
        }
        let total = total as usize;
        starts.push(total);

        let mut pairs = alloc::vec![Pair::default(); total + SLACK];
        let mut ends = alloc::vec![[0; 2]; total + SLACK];
        Listing { sets, classmate_before: &classmate_before, starts: &starts }
            .write(&mut pairs, &mut ends);
        pairs.truncate(total);
        link_equal(&mut pairs, |pair| &mut pair.link);
        Ok(Self { pairs, ends, classes: class_of, starts })
    }

    /// How many pairs there are.
    pub(super) fn len(&self) -> usize {
        self.pairs.len()
    }

    /// Each pair of `set` with each earlier pair that has its key, or `None` if that would be more
    /// than `most` matches.
    ///
    /// All pairs follow their first link, then all their second, and so on. Each match is written,
    /// and kept only if its link leads somewhere. So no step waits for the one before it.
    pub(super) fn matches<'b>(
        &self,
        set: usize,
        buffer: &'b mut Vec<Match>,
        most: usize,
    ) -> Option<&'b [Match]> {
        let own = self.starts[set]..self.starts[set + 1];
        let make_room = |buffer: &mut Vec<Match>, length: usize| {
            buffer.resize(buffer.len().max(length), Match::default())
        };
        make_room(buffer, own.len());
        let mut end = 0;
        for (own, &Pair { link, .. }) in (own.start as u32..).zip(&self.pairs[own]) {
            buffer[end] = Match { own, earlier: link.wrapping_sub(1) };
            end += usize::from(link != 0);
        }
        let mut level = 0..end;
        while !level.is_empty() && end <= most {
            make_room(buffer, end + level.len());
            for index in level.clone() {
                let link = self.pairs[buffer[index].earlier as usize].link;
                buffer[end] = Match { earlier: link.wrapping_sub(1), ..buffer[index] };
                end += usize::from(link != 0);
            }
            level = level.end..end;
        }
        (end <= most).then_some(&buffer[..end])
    }

    /// The same matches. The earlier pairs of each 256 are first read in one tight loop, so that in
    /// a large index the CPU waits for them all at once, and not for each in turn.
    pub(super) fn prefetched<'b>(&'b self, matches: &'b [Match]) -> impl Iterator<Item = Match> {
        let touch = |one: &Match| {
            self.pairs[one.earlier as usize].set() | self.ends[one.earlier as usize][0]
        };
        let batches = matches.chunks(256).inspect(move |batch| {
            core::hint::black_box(batch.iter().fold(0, |all, one| all | touch(one)));
        });
        batches.flatten().copied()
    }

    /// Whether `set` may have one point twice. Those two would be an ambiguous pair.
    pub(super) fn may_repeat(&self, set: usize) -> bool {
        let own = &self.pairs[self.starts[set]..self.starts[set + 1]];
        own.iter().fold(own.is_empty(), |any, pair| any | pair.is_ambiguous())
    }

    /// The earlier pair, and the later.
    #[inline]
    pub(super) fn pairs_of(&self, one: Match) -> (Pair, Pair) {
        (self.pairs[one.earlier as usize], self.pairs[one.own as usize])
    }

    /// The points of the earlier pair, and those of the later.
    #[inline]
    pub(super) fn ends_of(&self, one: Match) -> [[u32; 2]; 2] {
        [self.ends[one.earlier as usize], self.ends[one.own as usize]]
    }
}

//! The index of pairs of points.

use alloc::vec::Vec;

use super::AlignError;
use super::classes::Classes;
use super::clouds::Clouds;
use super::listing::{Listing, NONE, SLACK};
use crate::solve::link::link_equal;

/// Two points of one set.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair {
    /// Twice the index of the set, plus 1 if the pair is [symmetric](Self::is_symmetric).
    pub(super) tag: u32,
    /// Its key at first, and then the link that [`link_equal`] puts in its place.
    pub(super) link: u32,
}

impl Pair {
    pub(super) fn set(self) -> u32 {
        self.tag / 2
    }

    /// Whether a match with it may fit several motions: its difference is 0 on some axis, or of one
    /// size on two.
    pub(super) fn is_symmetric(self) -> bool {
        self.tag % 2 == 1
    }
}

/// Two pairs with the same key, by their indices.
#[derive(Clone, Copy, Default)]
pub(super) struct Hit {
    earlier: u32,
    own: u32,
}

/// The pairs of all sets, each linked to the last one before it that has the same key.
pub(super) struct Pairs {
    pub(super) pairs: Vec<Pair>,
    /// Each pair's points, by their indices among all points.
    ends: Vec<[u32; 2]>,
    /// The class of each point.
    pub(super) classes: Vec<u8>,
    /// Where each set's pairs start, and where the last one's end.
    starts: Vec<usize>,
}

impl Pairs {
    /// Lists the same-class pairs of each set that is large enough to overlap, unless there would
    /// be more than `most`.
    pub(super) fn new<const N: usize>(
        clouds: &Clouds<N>,
        classes: Classes,
        min_shared: usize,
        most: usize,
    ) -> Result<Self, AlignError> {
        let labels = classes.of(&clouds.points);
        let mut classmate_before = alloc::vec![NONE; labels.len()];
        let (mut starts, mut total) = (Vec::with_capacity(clouds.len() + 1), 0);
        for (set, own) in (0..clouds.len()).map(|set| (set, clouds.range(set))) {
            starts.push(total as usize);
            if own.len() < min_shared {
                continue;
            }
            let mut seen = [(NONE, 0_u32); Classes::MOST];
            let points = labels[own.clone()].iter().zip(&mut classmate_before[own.clone()]);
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
        Listing { clouds, classmate_before: &classmate_before, starts: &starts }
            .write(&mut pairs, &mut ends);
        pairs.truncate(total);
        link_equal(&mut pairs, |pair| &mut pair.link);
        Ok(Self { pairs, ends, classes: labels, starts })
    }

    /// Lists each pair of `set` with each earlier pair that has its key, or returns `None` if that
    /// would be more than `most`.
    ///
    /// The list is made breadth first and without a branch. In a large index each step misses the
    /// cache, and this way the misses overlap.
    pub(super) fn hits<'b>(
        &self,
        set: usize,
        buffer: &'b mut Vec<Hit>,
        most: usize,
    ) -> Option<&'b [Hit]> {
        let own = self.starts[set]..self.starts[set + 1];
        let make_room = |buffer: &mut Vec<Hit>, length: usize| {
            buffer.resize(buffer.len().max(length), Hit::default())
        };
        make_room(buffer, own.len());
        let mut end = 0;
        for (own, &Pair { link, .. }) in (own.start as u32..).zip(&self.pairs[own]) {
            buffer[end] = Hit { own, earlier: link.wrapping_sub(1) };
            end += usize::from(link != 0);
        }
        let mut level = 0..end;
        while !level.is_empty() && end <= most {
            make_room(buffer, end + level.len());
            for index in level.clone() {
                let link = self.pairs[buffer[index].earlier as usize].link;
                buffer[end] = Hit { earlier: link.wrapping_sub(1), ..buffer[index] };
                end += usize::from(link != 0);
            }
            level = level.end..end;
        }
        (end <= most).then_some(&buffer[..end])
    }

    /// The hits, whose earlier pairs are touched a batch ahead in one tight loop. In a large index
    /// their cache misses then overlap.
    pub(super) fn fetched<'b>(&'b self, hits: &'b [Hit]) -> impl Iterator<Item = Hit> {
        let touch =
            |hit: &Hit| self.pairs[hit.earlier as usize].tag | self.ends[hit.earlier as usize][0];
        let batches = hits.chunks(256).inspect(move |batch| {
            core::hint::black_box(batch.iter().fold(0, |all, hit| all | touch(hit)));
        });
        batches.flatten().copied()
    }

    /// Whether `set` may have one point twice. Those two would be a symmetric pair.
    pub(super) fn may_repeat(&self, set: usize) -> bool {
        let own = &self.pairs[self.starts[set]..self.starts[set + 1]];
        own.iter().fold(own.is_empty(), |any, pair| any | pair.is_symmetric())
    }

    /// The earlier pair, and the later.
    #[inline]
    pub(super) fn of(&self, hit: Hit) -> (Pair, Pair) {
        (self.pairs[hit.earlier as usize], self.pairs[hit.own as usize])
    }

    /// The points of the earlier pair, and those of the later.
    #[inline]
    pub(super) fn ends_of(&self, hit: Hit) -> [[u32; 2]; 2] {
        [self.ends[hit.earlier as usize], self.ends[hit.own as usize]]
    }
}

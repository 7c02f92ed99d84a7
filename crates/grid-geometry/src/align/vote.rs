//! From congruent pairs to proved overlaps.

use alloc::vec::Vec;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::clouds::Clouds;
use super::members::Members;
use super::pairs::{Classes, Pair, Pairs};
use super::{AlignError, Aligner, Overlap};
use crate::orientation::Taking;
use crate::{Group, Orientation, Point, Transform};

// These are stated in the documentation of `Aligner::work_limit`.
const BASE_STEPS: u64 = 1 << 26;
const STEPS_PER_POINT: u64 = 512;
const STEPS_TO_INDEX: u64 = 4;
const STEPS_TO_COMPARE: u64 = 16;
const MOST_PAIRS: u64 = 40_000_000;
const MOST_CANDIDATES: usize = 2_000_000;
const MOST_OVERLAPS: usize = 8_000_000;

pub(super) fn find_overlaps<const N: usize>(
    aligner: &Aligner<'_>,
    clouds: &Clouds<N>,
) -> Result<Vec<Overlap<N>>, AlignError> {
    let Aligner { min_shared, group, work_limit, progress } = *aligner;
    if min_shared < 2 {
        return Err(AlignError::MinSharedTooSmall);
    }
    let steps = work_limit.unwrap_or(BASE_STEPS + STEPS_PER_POINT * clouds.points.len() as u64);
    let classes = Classes::new(clouds, min_shared);
    // A lone set overlaps nothing, however many points it has.
    let smallest_indexed = if clouds.len() > 1 { min_shared } else { usize::MAX };
    let pairs = Pairs::new(
        clouds,
        classes,
        smallest_indexed,
        MOST_PAIRS.min(steps / STEPS_TO_INDEX) as usize,
    )?;

    let mut election = Election {
        clouds,
        group,
        min_shared,
        quorum: classes.fewest_pairs(min_shared),
        steps_left: steps - STEPS_TO_INDEX * pairs.pairs.len() as u64,
        set: 0,
        members: Members::default(),
        votes: HashMap::with_capacity_and_hasher(28, FxBuildHasher),
        overlaps: Vec::with_capacity(2 * clouds.len()),
    };
    let mut linked = Vec::new();
    for set in 0..clouds.len() {
        if let Some(listener) = progress.filter(|_| set % 1024 == 0) {
            listener(set, clouds.len());
        }
        election.open(set)?;
        let before = election.overlaps.len();

        // Most pairs are like no other. Sifting them out first keeps that branch out of the loop.
        linked.resize(pairs.range(set).len() + 1, 0);
        let mut count = 0;
        for index in pairs.range(set) {
            linked[count] = index;
            count += usize::from(pairs.links[index] != 0);
        }
        for &index in &linked[..count] {
            let mut link = pairs.links[index] as usize;
            while link != 0 {
                election.compare(pairs.pairs[link - 1], pairs.pairs[index])?;
                link = pairs.links[link - 1] as usize;
            }
        }
        election.overlaps[before..].sort_unstable_by(|a, b| {
            a.from.cmp(&b.from).then_with(|| a.transform.cmp(&b.transform))
        });
    }
    Ok(election.overlaps)
}

/// Collects votes for motions that take an earlier set onto the current one.
struct Election<'a, const N: usize> {
    clouds: &'a Clouds<N>,
    group: Group,
    min_shared: usize,
    /// The votes that every true overlap is sure to get.
    quorum: usize,
    steps_left: u64,
    set: usize,
    members: Members<N>,
    votes: HashMap<(u32, Transform<i64, N>), usize, FxBuildHasher>,
    overlaps: Vec<Overlap<N>>,
}

impl<const N: usize> Election<'_, N> {
    fn open(&mut self, set: usize) -> Result<(), AlignError> {
        self.set = set;
        self.votes.clear();
        // Clearing takes as long as the table is large, so one busy set must not leave it so.
        if self.votes.capacity() > 1024 {
            self.votes.shrink_to(0);
        }
        self.members
            .fill(self.clouds.set(set))
            .map_err(|(first, second)| AlignError::RepeatedPoint { set, first, second })
    }

    /// Votes for each motion that takes the pair `earlier` onto `own`, either way round.
    #[inline]
    fn compare(&mut self, earlier: Pair, own: Pair) -> Result<(), AlignError> {
        if earlier.set == own.set {
            return self.spend(1);
        }
        self.spend(STEPS_TO_COMPARE)?;
        let ends = |pair: Pair| pair.ends.map(|index| self.clouds.points[index as usize]);
        let (from, to) = (ends(earlier), ends(own));
        let (from_step, to_step) = (from[1] - from[0], to[1] - to[0]);

        match Orientation::settle(from_step, to_step) {
            // In an odd dimension, exactly one way round is a rotation.
            Taking::Exactly(turn) if N % 2 == 1 && self.group == Group::Rotations => {
                let swapped = turn.is_mirrored();
                self.vote(earlier.set, turn.negated_if(swapped), from[usize::from(swapped)], to[0])
            }
            _ => self.vote_for_all(earlier.set, from, to),
        }
    }

    fn vote_for_all(
        &mut self,
        set: u32,
        from: [Point<i64, N>; 2],
        to: [Point<i64, N>; 2],
    ) -> Result<(), AlignError> {
        for turn in Orientation::taking(from[1] - from[0], to[1] - to[0]) {
            self.spend(STEPS_TO_COMPARE)?;
            for (turn, start) in [(turn, from[0]), (turn.negated_if(true), from[1])] {
                if self.group.contains(turn) {
                    self.vote(set, turn, start, to[0])?;
                }
            }
        }
        Ok(())
    }

    /// Votes for the motion that turns by `turn` and takes `start` of `set` to `end`.
    #[inline]
    fn vote(
        &mut self,
        set: u32,
        turn: Orientation<N>,
        start: Point<i64, N>,
        end: Point<i64, N>,
    ) -> Result<(), AlignError> {
        let transform = Transform::new(turn, end - turn.apply(start));
        let votes = self.votes.entry((set, transform)).or_insert(0);
        *votes += 1;
        if *votes == self.quorum {
            let points = self.clouds.set(set as usize);
            self.spend(points.len() as u64)?;
            let shared = self.members.count_shared(points, transform);
            if shared >= self.min_shared {
                self.overlaps.push(Overlap { from: set as usize, to: self.set, transform, shared });
            }
        }
        if self.votes.len() > MOST_CANDIDATES || self.overlaps.len() > MOST_OVERLAPS {
            return Err(AlignError::TooMuchWork { set: self.set });
        }
        Ok(())
    }

    #[inline]
    fn spend(&mut self, steps: u64) -> Result<(), AlignError> {
        self.steps_left =
            self.steps_left.checked_sub(steps).ok_or(AlignError::TooMuchWork { set: self.set })?;
        Ok(())
    }
}

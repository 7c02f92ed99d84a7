//! From matching pairs of points to proved overlaps.
//!
//! Each set is held against all earlier ones at once. Its matches, here called *hits*, are first
//! only counted, for each earlier set. One with enough hits is a *suspect*. Usually a single hit
//! gives the motion, and the points that then coincide account for nearly all other hits, which
//! leaves too few for a second motion. Only otherwise does every hit vote for its motions.

use alloc::vec::Vec;
use core::hint::black_box;
use core::ops::Range;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::budget::{Budget, MOST_CANDIDATES, STEPS_PER_PAIR, STEPS_PER_VOTE};
use super::classes::Classes;
use super::clouds::Clouds;
use super::members::{Members, Shared};
use super::pairs::{Hit, Pairs};
use super::shares::{self, Found};
use super::{AlignError, Aligner, Overlap};
use crate::{Group, Orientation, Point, Transform};

const POINTS_IN_CACHE: usize = 1 << 15;

pub(super) fn find_overlaps<const N: usize>(
    aligner: &Aligner<'_>,
    clouds: &Clouds<N>,
    classes: Classes,
    mut budget: Budget,
) -> Result<Vec<Overlap<N>>, AlignError> {
    let Aligner { min_shared, group, .. } = *aligner;
    // A lone set overlaps nothing, however many points it has.
    let smallest_indexed = if clouds.len() > 1 { min_shared } else { usize::MAX };
    let pairs = Pairs::new(clouds, classes, smallest_indexed, budget.pairs())?;
    budget.spend(STEPS_PER_PAIR * pairs.pairs.len() as u64)?;

    shares::run(
        aligner,
        clouds.len(),
        budget,
        |sets: Range<usize>, budget: Budget, most_overlaps| {
            let mut election = Election {
                clouds,
                pairs: &pairs,
                group,
                min_shared,
                quorum: classes.fewest_pairs(min_shared),
                budget,
                most_overlaps,
                members: Members::new(clouds),
                tallies: alloc::vec![Tally::default(); sets.end],
                suspects: Vec::new(),
                first_proved: Vec::new(),
                overlaps: Vec::with_capacity(2 * sets.len()),
            };
            let mut buffer = Vec::new();
            for set in sets {
                let hits = pairs.hits(set, &mut buffer, election.budget.pairs());
                election.run(set, hits.ok_or(AlignError::TooMuchWork { set })?)?;
            }
            Ok(Found { overlaps: election.overlaps, steps: budget.left - election.budget.left })
        },
    )
}

/// Finds the motions that take earlier sets onto the current one.
struct Election<'a, const N: usize> {
    clouds: &'a Clouds<N>,
    pairs: &'a Pairs,
    group: Group,
    min_shared: usize,
    /// The hits that every true overlap is sure to get.
    quorum: usize,
    budget: Budget,
    most_overlaps: usize,
    members: Members<'a, N>,
    tallies: Vec<Tally>,
    /// For each earlier set whose tally reached the quorum, the hit that did it.
    suspects: Vec<Hit>,
    overlaps: Vec<Overlap<N>>,
    /// For an earlier set that needs votes, where in `overlaps` its first with the current set is.
    first_proved: Vec<usize>,
}

/// The hits on one earlier set. One that fits several motions counts twice, so that it is still
/// there for a second motion when the first has accounted for it.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// The set whose hits these are. Any other's count is stale, which saves clearing them.
    from_set: u32,
    hits: u32,
}

impl<const N: usize> Election<'_, N> {
    fn run(&mut self, set: usize, hits: &[Hit]) -> Result<(), AlignError> {
        self.budget.set = set;
        self.budget.spend(STEPS_PER_PAIR * hits.len() as u64)?;
        self.tally(hits);
        let may_repeat = self.pairs.may_repeat(set);
        if self.suspects.is_empty() && !may_repeat {
            return Ok(());
        }
        self.members
            .fill(self.clouds.set(set), &self.pairs.classes[self.clouds.range(set)], may_repeat)
            .map_err(|(first, second)| AlignError::RepeatedPoint { set, first, second })?;
        let before = self.overlaps.len();
        if self.clouds.points.len() > POINTS_IN_CACHE {
            self.fetch_suspects();
        }
        let mut all_settled = true;
        while let Some(hit) = self.suspects.pop() {
            all_settled &= self.try_to_settle(self.plainest(hit, hits))?;
        }
        if !all_settled {
            self.count_votes(hits)?;
        }
        self.overlaps[before..].sort_unstable_by(|a, b| {
            a.from.cmp(&b.from).then_with(|| a.transform.cmp(&b.transform))
        });
        Ok(())
    }

    fn tally(&mut self, hits: &[Hit]) {
        for &hit in hits {
            let (earlier, own) = self.pairs.of(hit);
            let weight = 1 + u32::from(own.is_symmetric());
            let tally = &mut self.tallies[earlier.set() as usize];
            let before = if tally.from_set == own.set() { tally.hits } else { 0 };
            *tally = Tally { from_set: own.set(), hits: before + weight };
            if (self.quorum - 1).wrapping_sub(before as usize) < weight as usize
                && earlier.set() != own.set()
            {
                self.suspects.push(hit);
            }
        }
    }

    /// Touches the points that are about to be looked up, so that their cache misses overlap.
    fn fetch_suspects(&self) {
        let sets =
            self.suspects.iter().map(|&hit| self.clouds.set(self.pairs.of(hit).0.set() as usize));
        black_box(
            sets.flat_map(|points| points.iter().step_by(5).take(16))
                .fold(0, |all, point| all | point[0]),
        );
    }

    /// If `hit` may fit several motions, one on the same set that does not, if that is soon found.
    fn plainest(&self, hit: Hit, hits: &[Hit]) -> Hit {
        let (suspect, _) = self.pairs.of(hit);
        let is_plain = |&other: &Hit| {
            let (earlier, _) = self.pairs.of(other);
            earlier.set() == suspect.set() && !earlier.is_symmetric()
        };
        let others = if suspect.is_symmetric() { &hits[..hits.len().min(64)] } else { &[] };
        others.iter().copied().find(is_plain).unwrap_or(hit)
    }

    /// Proves the motion of one hit, and says whether the hits that are left could give no other.
    fn try_to_settle(&mut self, hit: Hit) -> Result<bool, AlignError> {
        let ((earlier, _), [from, to]) = (self.pairs.of(hit), self.ends(hit));
        let is_single = self.plain_hits_fit_one_motion();
        let Some(turn) =
            Orientation::sole_taking(from[1] - from[0], to[1] - to[0]).filter(|_| is_single)
        else {
            return Ok(false);
        };
        let swapped = turn.is_mirrored();
        let transform = motion(turn.negated_if(swapped), from[usize::from(swapped)], to[0]);

        let shared = self.prove(earlier.set(), transform)?;
        let hits = &mut self.tallies[earlier.set() as usize].hits;
        if (*hits as usize).saturating_sub(shared.pairs) >= self.quorum {
            self.keep_for_votes(earlier.set(), transform, &shared)?;
            return Ok(false);
        }
        *hits = 0;
        self.keep_if_enough(earlier.set(), transform, &shared)?;
        Ok(true)
    }

    /// Lets each hit on an unsettled set vote for every motion that it fits, either way round.
    fn count_votes(&mut self, hits: &[Hit]) -> Result<(), AlignError> {
        let mut votes = HashMap::with_hasher(FxBuildHasher);
        let (mut turns, is_single) = (Vec::new(), self.plain_hits_fit_one_motion());
        for hit in self.pairs.fetched(hits) {
            let (earlier, own) = self.pairs.of(hit);
            if earlier.set() == own.set()
                || (self.tallies[earlier.set() as usize].hits as usize) < self.quorum
            {
                continue;
            }
            let ([from, to], known) = (self.ends(hit), self.proved(earlier.set()));
            // Most hits are those of a motion that is proved already, and have no other to vote for.
            let is_its = |known: Transform<i64, N>| {
                let [a, b] = [known.apply(from[0]), known.apply(from[1])];
                let same = |a: Point<i64, N>, b: Point<i64, N>| {
                    (0..N).fold(true, |all, axis| all & (a[axis] == b[axis]))
                };
                (same(a, to[0]) & same(b, to[1])) | (same(a, to[1]) & same(b, to[0]))
            };
            if is_single && !own.is_symmetric() && known.is_some_and(is_its) {
                continue;
            }
            turns.clear();
            match Orientation::sole_taking(from[1] - from[0], to[1] - to[0]) {
                Some(turn) => turns.push(turn),
                None => turns.extend(Orientation::taking(from[1] - from[0], to[1] - to[0])),
            }
            for (turn, start) in
                turns.iter().flat_map(|&turn| [(turn, from[0]), (turn.negated_if(true), from[1])])
            {
                let transform = motion(turn, start, to[0]);
                if Some(transform) == known || !self.group.contains(turn) {
                    continue;
                }
                self.budget.spend(STEPS_PER_VOTE)?;
                let count = votes.entry((earlier.set(), transform)).or_insert(0);
                *count += 1;
                if *count == self.quorum {
                    let shared = self.prove(earlier.set(), transform)?;
                    self.keep_for_votes(earlier.set(), transform, &shared)?;
                }
            }
            self.budget.give_up_if(votes.len() > MOST_CANDIDATES)?;
        }
        Ok(())
    }

    /// In an odd dimension, exactly one way round takes a pair onto another by a rotation.
    fn plain_hits_fit_one_motion(&self) -> bool {
        N % 2 == 1 && self.group == Group::Rotations
    }

    /// The first motion that was proved to take `set` onto the current one.
    #[inline]
    fn proved(&self, set: u32) -> Option<Transform<i64, N>> {
        let overlap = self.overlaps.get(*self.first_proved.get(set as usize)?)?;
        ((overlap.from, overlap.to) == (set as usize, self.budget.set)).then_some(overlap.transform)
    }

    /// As `keep_if_enough`, so that [`proved`](Self::proved) finds it.
    fn keep_for_votes(
        &mut self,
        set: u32,
        transform: Transform<i64, N>,
        shared: &Shared,
    ) -> Result<(), AlignError> {
        if self.proved(set).is_none() && shared.points >= self.min_shared {
            self.first_proved.resize(self.tallies.len(), usize::MAX);
            self.first_proved[set as usize] = self.overlaps.len();
        }
        self.keep_if_enough(set, transform, shared)
    }

    fn prove(&mut self, set: u32, transform: Transform<i64, N>) -> Result<Shared, AlignError> {
        let points = self.clouds.set(set as usize);
        self.budget.spend(points.len() as u64)?;
        Ok(self.members.shared(points, transform))
    }

    fn keep_if_enough(
        &mut self,
        set: u32,
        transform: Transform<i64, N>,
        shared: &Shared,
    ) -> Result<(), AlignError> {
        if shared.points >= self.min_shared {
            self.overlaps.push(Overlap {
                from: set as usize,
                to: self.budget.set,
                transform,
                shared: shared.points,
            });
        }
        self.budget.give_up_if(self.overlaps.len() > self.most_overlaps)
    }

    #[inline(always)]
    fn ends(&self, hit: Hit) -> [[Point<i64, N>; 2]; 2] {
        let [[a, b], [c, d]] = self.pairs.ends_of(hit);
        let point = |index| self.clouds.point(index);
        [[point(a), point(b)], [point(c), point(d)]]
    }
}

/// The motion that turns by `turn` and takes `start` to `end`.
#[inline]
fn motion<const N: usize>(
    turn: Orientation<N>,
    start: Point<i64, N>,
    end: Point<i64, N>,
) -> Transform<i64, N> {
    Transform::new(turn, end - turn.apply(start))
}

//! From one set's matches to its proved overlaps with all earlier sets.
//!
//! Say that any overlap must bring at least 4 matches, as one of 12 points in space does.
//!
//! 1. **Count** the matches with each earlier set. Nearly all have fewer than 4, and are done with.
//! 2. **Try one match** of each set that is left, and prove its motion. If there were 9 matches,
//!    and the points that now coincide make 8 of them, the 1 left over is too few for a second
//!    motion. That set is done with too.
//! 3. Only if 4 or more are left over, **vote**: each match gives a vote to every motion that it
//!    fits, and a motion that gets 4 votes is proved.

use alloc::vec::Vec;
use core::hint::black_box;
use core::ops::Range;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::index::{Index, Match};
use super::proof::{Prover, Shared};
use crate::solve::align::budget::{
    Budget, MOST_MOTIONS, MOST_OVERLAPS, STEPS_PER_PAIR, STEPS_PER_VOTE,
};
use crate::solve::align::error::AlignError;
use crate::solve::align::overlap::{Overlap, Wanted};
use crate::solve::align::sets::Sets;
use crate::{Group, Orientation, Point, Transform};

const POINTS_IN_CACHE: usize = 1 << 15;

/// The overlaps of some sets with all earlier ones, and the steps that it took to find them.
pub(super) struct Found<const N: usize> {
    pub(super) overlaps: Vec<Overlap<N>>,
    pub(super) steps: u64,
}

/// Takes one set after another as the *current* one, and finds the motions of earlier sets onto it.
pub(super) struct Search<'a, const N: usize> {
    sets: &'a Sets<N>,
    index: &'a Index,
    wanted: Wanted,
    /// So many matches every true overlap is sure to bring.
    enough: usize,
    /// Its `set` is the current one.
    budget: Budget<'a>,
    prover: Prover<'a, N>,
    /// For each earlier set, its matches with the current one.
    counts: Vec<MatchCount>,
    /// One match with each earlier set that has enough.
    to_try: Vec<Match>,
    overlaps: Vec<Overlap<N>>,
    /// For an earlier set that needs a vote, where in `overlaps` its first with the current set is.
    first_proved: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct MatchCount {
    /// The set that was current when these were counted. For any other the count is 0, which saves
    /// clearing all counts between sets.
    with_set: u32,
    matches: u32,
}

impl<'a, const N: usize> Search<'a, N> {
    pub(super) fn new(
        sets: &'a Sets<N>,
        index: &'a Index,
        wanted: Wanted,
        enough: usize,
        budget: Budget<'a>,
    ) -> Self {
        Self {
            sets,
            index,
            wanted,
            enough,
            budget,
            prover: Prover::new(sets),
            counts: Vec::new(),
            to_try: Vec::new(),
            overlaps: Vec::new(),
            first_proved: Vec::new(),
        }
    }

    pub(super) fn run(mut self, batch: Range<usize>) -> Result<Found<N>, AlignError> {
        self.counts.resize(batch.end, MatchCount::default());
        self.overlaps.reserve(2 * batch.len());
        let steps_before = self.budget.work.steps();
        let mut buffer = Vec::new();
        for set in batch {
            let matches = self.index.matches(set, &mut buffer, self.budget.pairs());
            self.search_set(set, matches.ok_or(AlignError::TooMuchWork { set })?)?;
        }
        Ok(Found { overlaps: self.overlaps, steps: self.budget.work.steps() - steps_before })
    }

    fn search_set(&mut self, set: usize, matches: &[Match]) -> Result<(), AlignError> {
        self.budget.set = set;
        self.budget.spend(STEPS_PER_PAIR * matches.len() as u64)?;
        self.count(matches);
        let may_repeat = self.index.may_repeat(set);
        if self.to_try.is_empty() && !may_repeat {
            return Ok(());
        }
        self.prover
            .take(self.sets.set(set), &self.index.classes[self.sets.range(set)], may_repeat)
            .map_err(|(first, second)| AlignError::RepeatedPoint { set, first, second })?;

        let before = self.overlaps.len();
        if self.sets.points.len() > POINTS_IN_CACHE {
            self.prefetch();
        }
        let mut needs_a_vote = false;
        while let Some(one) = self.to_try.pop() {
            needs_a_vote |= !self.try_one(self.unambiguous(one, matches))?;
        }
        if needs_a_vote {
            self.vote(matches)?;
        }
        self.overlaps[before..].sort_unstable_by(|a, b| {
            a.from.cmp(&b.from).then_with(|| a.transform.cmp(&b.transform))
        });
        Ok(())
    }

    /// Step 1.
    fn count(&mut self, matches: &[Match]) {
        for &one in matches {
            let (earlier, own) = self.index.pairs_of(one);
            // Step 2 takes 1 off for each match that the first motion explains. An ambiguous match
            // may fit a second motion as well, so it counts 2 here, and still counts then.
            let weight = 1 + u32::from(own.is_ambiguous());
            let count = &mut self.counts[earlier.set() as usize];
            let before = if count.with_set == own.set() { count.matches } else { 0 };
            *count = MatchCount { with_set: own.set(), matches: before + weight };
            // This is `before < enough && enough <= before + weight`, in one comparison.
            let is_now_enough = (self.enough - 1).wrapping_sub(before as usize) < weight as usize;
            if is_now_enough && earlier.set() != own.set() {
                self.to_try.push(one);
            }
        }
    }

    /// Reads some points of each set that is to be tried, so that the CPU waits for all of those
    /// sets at once, and not for each in turn.
    fn prefetch(&self) {
        let set_of = |&one: &Match| self.sets.set(self.index.pairs_of(one).0.set() as usize);
        let points = self.to_try.iter().flat_map(|one| set_of(one).iter().step_by(5).take(16));
        black_box(points.fold(0, |all, point| all | point[0]));
    }

    /// Step 2 cannot use an ambiguous match. This swaps one for another with the same set, if the
    /// first few of the `matches` have one.
    fn unambiguous(&self, one: Match, matches: &[Match]) -> Match {
        let (pair, _) = self.index.pairs_of(one);
        if !pair.is_ambiguous() {
            return one;
        }
        let will_do = |&other: &Match| {
            let (earlier, _) = self.index.pairs_of(other);
            earlier.set() == pair.set() && !earlier.is_ambiguous()
        };
        matches.iter().take(64).copied().find(will_do).unwrap_or(one)
    }

    /// Step 2. Says whether the earlier set is done with.
    fn try_one(&mut self, one: Match) -> Result<bool, AlignError> {
        let (set, [from, to]) = (self.index.pairs_of(one).0.set(), self.points_of(one));
        let turn = Orientation::sole_taking(from[1] - from[0], to[1] - to[0]);
        let Some(turn) = turn.filter(|_| self.pairs_fit_one_way_round()) else { return Ok(false) };
        // If it takes a mirror to lay the pair this way round, a rotation lays it the other way.
        let is_reversed = turn.is_mirrored();
        let motion = motion(turn.negated_if(is_reversed), from[usize::from(is_reversed)], to[0]);

        let shared = self.prove(set, motion)?;
        let count = &mut self.counts[set as usize];
        let is_done = (count.matches as usize).saturating_sub(shared.pairs) < self.enough;
        if is_done {
            count.matches = 0;
        } else {
            self.remember_if_first(set, shared.points);
        }
        self.keep_if_overlap(set, motion, shared.points)?;
        Ok(is_done)
    }

    /// Step 3, for all earlier sets that are not done with.
    fn vote(&mut self, matches: &[Match]) -> Result<(), AlignError> {
        let mut votes = HashMap::with_hasher(FxBuildHasher);
        let (mut turns, fit_one_way_round) = (Vec::new(), self.pairs_fit_one_way_round());
        for one in self.index.prefetched(matches) {
            let (earlier, own) = self.index.pairs_of(one);
            let set = earlier.set();
            if set == own.set() || (self.counts[set as usize].matches as usize) < self.enough {
                continue;
            }
            let ([from, to], proved) = (self.points_of(one), self.first_motion(set));
            // Most matches fit only the motion that is proved already, which needs no votes.
            let fits_one_motion = fit_one_way_round && !own.is_ambiguous();
            if fits_one_motion && proved.is_some_and(|proved| lays_on(proved, from, to)) {
                continue;
            }
            turns.clear();
            match Orientation::sole_taking(from[1] - from[0], to[1] - to[0]) {
                Some(turn) => turns.push(turn),
                None => turns.extend(Orientation::taking(from[1] - from[0], to[1] - to[0])),
            }
            let either_way_round =
                |&turn: &Orientation<N>| [(turn, from[0]), (turn.negated_if(true), from[1])];
            for (turn, start) in turns.iter().flat_map(either_way_round) {
                if !self.wanted.group.contains(turn) {
                    continue;
                }
                let motion = motion(turn, start, to[0]);
                if Some(motion) == proved {
                    continue;
                }
                self.budget.spend(STEPS_PER_VOTE)?;
                let count = votes.entry((set, motion)).or_insert(0);
                *count += 1;
                if *count == self.enough {
                    let shared = self.prove(set, motion)?;
                    self.remember_if_first(set, shared.points);
                    self.keep_if_overlap(set, motion, shared.points)?;
                }
            }
            self.budget.give_up_if(votes.len() > MOST_MOTIONS)?;
        }
        Ok(())
    }

    /// A pair can be laid on another with its ends either way round, and the two orientations differ
    /// by negating every axis. In an odd dimension that is a mirror, so only one is a rotation.
    fn pairs_fit_one_way_round(&self) -> bool {
        N % 2 == 1 && self.wanted.group == Group::Rotations
    }

    fn prove(&mut self, set: u32, motion: Transform<i64, N>) -> Result<Shared, AlignError> {
        let points = self.sets.set(set as usize);
        self.budget.spend(points.len() as u64)?;
        Ok(self.prover.shared(points, motion))
    }

    fn keep_if_overlap(
        &mut self,
        set: u32,
        transform: Transform<i64, N>,
        shared: usize,
    ) -> Result<(), AlignError> {
        if shared >= self.wanted.min_shared {
            let (from, to) = (set as usize, self.budget.set);
            self.overlaps.push(Overlap { from, to, transform, shared });
        }
        self.budget.give_up_if(self.overlaps.len() > MOST_OVERLAPS)
    }

    /// Notes where the overlap that is about to be kept will be, if it is the first with `set`.
    fn remember_if_first(&mut self, set: u32, shared: usize) {
        if shared >= self.wanted.min_shared && self.first_motion(set).is_none() {
            self.first_proved.resize(self.counts.len(), usize::MAX);
            self.first_proved[set as usize] = self.overlaps.len();
        }
    }

    /// The first motion that was proved to take `set` onto the current one.
    #[inline]
    fn first_motion(&self, set: u32) -> Option<Transform<i64, N>> {
        let overlap = self.overlaps.get(*self.first_proved.get(set as usize)?)?;
        ((overlap.from, overlap.to) == (set as usize, self.budget.set)).then_some(overlap.transform)
    }

    /// The two points of the earlier pair, and those of the current set's.
    #[inline(always)]
    fn points_of(&self, one: Match) -> [[Point<i64, N>; 2]; 2] {
        let [[a, b], [c, d]] = self.index.ends_of(one);
        let point = |index| self.sets.point(index);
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

/// Whether `motion` lays one pair on another, either way round. Which way cannot be predicted, so
/// this does not branch.
#[inline(always)]
fn lays_on<const N: usize>(
    motion: Transform<i64, N>,
    from: [Point<i64, N>; 2],
    to: [Point<i64, N>; 2],
) -> bool {
    let (a, b) = (motion.apply(from[0]), motion.apply(from[1]));
    let same = |a: Point<i64, N>, b: Point<i64, N>| {
        (0..N).fold(true, |all, axis| all & (a[axis] == b[axis]))
    };
    (same(a, to[0]) & same(b, to[1])) | (same(a, to[1]) & same(b, to[0]))
}

//! Turns the matches of one set into its proved overlaps with all earlier sets.
//!
//! Every overlap brings a known least number of matches. For 12 shared points in space, that is 4.
//!
//! 1. **Count** the matches with each earlier set. Nearly all sets have fewer than 4, so they are
//!    *settled*: they have no overlap that is still to be found.
//! 2. **Try one match** of each set that is left, and prove its motion. Say that there were 9 matches,
//!    and the points that coincide under the motion explain 8 of them. The 1 that is left over is too
//!    few for a second motion, so that set is settled too.
//! 3. Only if 4 or more are left over, **vote**. Each match gives a vote to every motion that it
//!    fits, and a motion that gets 4 votes is proved.

use alloc::vec::Vec;
use core::hint::{black_box, select_unpredictable};
use core::ops::Range;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::index::{PairIndex, PairMatch};
use super::proof::{Prover, Shared};
use crate::solve::align::budget::{
    AlignBudget, MAX_MOTIONS, MAX_OVERLAPS, STEPS_PER_PAIR, STEPS_PER_VOTE,
};
use crate::solve::align::error::AlignError;
use crate::solve::align::overlap::{Overlap, Wanted};
use crate::solve::align::sets::Sets;
use crate::{Group, Orientation, Point, Transform};

/// Up to this many points stay in the cache, so they need no prefetching.
const POINTS_IN_CACHE: usize = 1 << 15;
/// A cache line of 64 bytes holds this many points in space.
const POINTS_PER_CACHE_LINE: usize = 5;
const CACHE_LINES_TO_PREFETCH: usize = 16;
const MATCHES_TO_PREFETCH: usize = 256;
/// Step 2 looks through this many matches for one that is not ambiguous.
const MATCHES_TO_LOOK_THROUGH: usize = 64;

/// The number of votes for each earlier set and motion.
type Votes<const N: usize> = HashMap<(u32, Transform<i64, N>), usize, FxBuildHasher>;

/// The overlaps of a batch of sets with all earlier sets, and the steps that it took to find them.
pub(super) struct BatchOverlaps<const N: usize> {
    pub(super) overlaps: Vec<Overlap<N>>,
    pub(super) steps: u64,
}

/// Takes one set after another as the *current* one, and finds the motions of earlier sets onto it.
pub(super) struct OverlapSearch<'a, const N: usize> {
    sets: &'a Sets<N>,
    index: &'a PairIndex,
    wanted: Wanted,
    /// Every overlap brings at least this many matches.
    min_matches: usize,
    budget: AlignBudget<'a>,
    prover: Prover<'a, N>,
    /// For each earlier set, its matches with the current one.
    counts: Vec<MatchCount>,
    /// For step 2: one match with each earlier set that step 1 did not settle.
    to_try: Vec<PairMatch>,
    overlaps: Vec<Overlap<N>>,
    /// For an earlier set that needs a vote, the index in `overlaps` of its first overlap with the
    /// current set. Old entries are never cleared, so [`Self::first_motion`] checks what it finds.
    first_overlap: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct MatchCount {
    /// The set that was current when these matches were counted. For any other set the count is 0.
    /// This saves clearing all counts between sets.
    with_set: u32,
    matches: u32,
}

impl<'a, const N: usize> OverlapSearch<'a, N> {
    pub(super) fn new(
        sets: &'a Sets<N>,
        index: &'a PairIndex,
        wanted: Wanted,
        min_matches: usize,
        budget: AlignBudget<'a>,
    ) -> Self {
        Self {
            sets,
            index,
            wanted,
            min_matches,
            budget,
            prover: Prover::new(sets),
            counts: Vec::new(),
            to_try: Vec::new(),
            overlaps: Vec::new(),
            first_overlap: Vec::new(),
        }
    }

    pub(super) fn run(mut self, batch: Range<usize>) -> Result<BatchOverlaps<N>, AlignError> {
        self.counts.resize(batch.end, MatchCount::default());
        self.overlaps.reserve(2 * batch.len());
        let steps_before = self.budget.work.steps();

        let mut buffer = Vec::new();
        for set in batch {
            let Some(matches) = self.index.matches(set, &mut buffer, self.budget.pairs_left())
            else {
                return Err(AlignError::TooMuchWork { set });
            };
            self.search_set(set, matches)?;
        }
        let steps = self.budget.work.steps() - steps_before;
        Ok(BatchOverlaps { overlaps: self.overlaps, steps })
    }

    fn search_set(&mut self, set: usize, matches: &[PairMatch]) -> Result<(), AlignError> {
        self.budget.current_set = set;
        self.budget.spend(STEPS_PER_PAIR * matches.len() as u64)?;
        self.count_matches(matches);

        // Loading the set into the prover also checks it for repeated points.
        let may_have_repeats = self.index.may_have_repeats(set);
        if self.to_try.is_empty() && !may_have_repeats {
            return Ok(());
        }
        let classes = &self.index.classes[self.sets.range(set)];
        self.prover
            .load(self.sets.set(set), classes, may_have_repeats)
            .map_err(|(first, second)| AlignError::RepeatedPoint { set, first, second })?;

        let first_new = self.overlaps.len();
        if self.sets.points.len() > POINTS_IN_CACHE {
            self.prefetch_sets_to_try();
        }
        let mut all_are_settled = true;
        while let Some(pair_match) = self.to_try.pop() {
            let pair_match = self.prefer_unambiguous(pair_match, matches);
            let is_settled = self.try_one_match(pair_match)?;
            all_are_settled &= is_settled;
        }
        if !all_are_settled {
            self.vote(matches)?;
        }

        self.overlaps[first_new..].sort_unstable_by(|a, b| {
            a.from.cmp(&b.from).then_with(|| a.transform.cmp(&b.transform))
        });
        Ok(())
    }

    /// Step 1. Fills `counts` and `to_try`.
    fn count_matches(&mut self, matches: &[PairMatch]) {
        // With these in locals, the compiler does not have to load them again for each match.
        let index = self.index;
        let counts = &mut self.counts[..];

        for &pair_match in matches {
            let earlier = index.earlier_pair(pair_match);
            let current = index.later_pair(pair_match);

            // Step 2 subtracts 1 for each match that its motion explains. An ambiguous match may
            // fit a second motion as well. So it counts as 2 here, and 1 remains after that
            // subtraction.
            let weight = 1 + u32::from(current.is_ambiguous());
            let count = &mut counts[earlier.set() as usize];
            let before = select_unpredictable(count.with_set == current.set(), count.matches, 0);
            *count = MatchCount { with_set: current.set(), matches: before + weight };

            // This is `before < min_matches && min_matches <= before + weight`, in one comparison.
            let reaches_min =
                (self.min_matches - 1).wrapping_sub(before as usize) < weight as usize;
            if reaches_min && earlier.set() != current.set() {
                self.to_try.push(pair_match);
            }
        }
    }

    /// Reads some points of each set that step 2 will try, so that the CPU waits for all of those
    /// sets at once, and not for each in turn.
    fn prefetch_sets_to_try(&self) {
        let mut unused = 0;
        for &pair_match in &self.to_try {
            let points = self.sets.set(self.index.earlier_pair(pair_match).set() as usize);
            for point in points.iter().step_by(POINTS_PER_CACHE_LINE).take(CACHE_LINES_TO_PREFETCH)
            {
                unused |= point[0];
            }
        }
        black_box(unused);
    }

    /// Step 2 cannot use an ambiguous match. For such a match, this returns an unambiguous one with
    /// the same earlier set, if there is one near the start of `matches`.
    fn prefer_unambiguous(&self, pair_match: PairMatch, matches: &[PairMatch]) -> PairMatch {
        let pair = self.index.earlier_pair(pair_match);
        if !pair.is_ambiguous() {
            return pair_match;
        }
        for &other_match in matches.iter().take(MATCHES_TO_LOOK_THROUGH) {
            let other = self.index.earlier_pair(other_match);
            if other.set() == pair.set() && !other.is_ambiguous() {
                return other_match;
            }
        }
        pair_match
    }

    /// Step 2. Returns whether the match's earlier set is settled.
    ///
    /// It applies only if the match fits exactly one motion. Otherwise the set needs a vote.
    fn try_one_match(&mut self, pair_match: PairMatch) -> Result<bool, AlignError> {
        if !self.pairs_fit_in_one_direction() {
            return Ok(false);
        }
        let set = self.index.earlier_pair(pair_match).set();
        let [from, to] = self.points_of(pair_match);
        let Some(turn) = Orientation::sole_taking(from[1] - from[0], to[1] - to[0]) else {
            return Ok(false);
        };
        // If it takes a mirror to lay `from[0]` on `to[0]`, then a rotation lays `from[1]` there.
        let swaps_ends = turn.is_mirrored();
        let start = from[usize::from(swaps_ends)];
        let motion = motion_taking(turn.negated_if(swaps_ends), start, to[0]);

        let shared = self.prove(set, motion)?;
        let count = &mut self.counts[set as usize];
        let unexplained = (count.matches as usize).saturating_sub(shared.pairs);
        let is_settled = unexplained < self.min_matches;
        if is_settled {
            // This keeps the set out of any vote.
            count.matches = 0;
        } else {
            self.remember_if_first(set, shared.points);
        }
        self.keep_if_overlap(set, motion, shared.points)?;
        Ok(is_settled)
    }

    /// Step 3, for all earlier sets that are not settled.
    fn vote(&mut self, matches: &[PairMatch]) -> Result<(), AlignError> {
        let mut votes = Votes::with_hasher(FxBuildHasher);
        let mut turns = Vec::new();
        let one_direction = self.pairs_fit_in_one_direction();

        for chunk in matches.chunks(MATCHES_TO_PREFETCH) {
            self.index.prefetch(chunk);
            for &pair_match in chunk {
                let set = self.index.earlier_pair(pair_match).set();
                let current = self.index.later_pair(pair_match);
                if set == current.set() || self.is_settled(set) {
                    continue;
                }

                // Most matches fit only the motion that is proved already, which needs no votes.
                let [from, to] = self.points_of(pair_match);
                let proved = self.first_motion(set);
                let fits_one_motion = one_direction && !current.is_ambiguous();
                if fits_one_motion && proved.is_some_and(|proved| lays_on(proved, from, to)) {
                    continue;
                }

                list_turns(from[1] - from[0], to[1] - to[0], &mut turns);
                for &turn in &turns {
                    // Either end of the earlier pair may land on `to[0]`.
                    for (turn, start) in [(turn, from[0]), (turn.negated_if(true), from[1])] {
                        if !self.wanted.group.contains(turn) {
                            continue;
                        }
                        let motion = motion_taking(turn, start, to[0]);
                        if Some(motion) != proved {
                            self.add_vote(&mut votes, set, motion)?;
                        }
                    }
                }
                self.budget.give_up_if(votes.len() > MAX_MOTIONS)?;
            }
        }
        Ok(())
    }

    /// Counts one vote, and proves the motion at the moment when it has enough.
    #[inline(always)]
    fn add_vote(
        &mut self,
        votes: &mut Votes<N>,
        set: u32,
        motion: Transform<i64, N>,
    ) -> Result<(), AlignError> {
        self.budget.spend(STEPS_PER_VOTE)?;
        let count = votes.entry((set, motion)).or_insert(0);
        *count += 1;
        if *count == self.min_matches {
            let shared = self.prove(set, motion)?;
            self.remember_if_first(set, shared.points);
            self.keep_if_overlap(set, motion, shared.points)?;
        }
        Ok(())
    }

    /// Whether step 1 or 2 has settled `set`, which must have a match with the current set.
    #[inline]
    fn is_settled(&self, set: u32) -> bool {
        (self.counts[set as usize].matches as usize) < self.min_matches
    }

    /// Whether the group allows only one of the two directions in which a pair can lie on another.
    ///
    /// The orientations for the two directions differ by negating every axis. In an odd dimension
    /// that is a mirror, so only one of them is a rotation.
    fn pairs_fit_in_one_direction(&self) -> bool {
        N % 2 == 1 && self.wanted.group == Group::Rotations
    }

    /// Counts what `set` shares with the current set under `motion`.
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
            let (from, to) = (set as usize, self.budget.current_set);
            self.overlaps.push(Overlap { from, to, transform, shared });
        }
        self.budget.give_up_if(self.overlaps.len() > MAX_OVERLAPS)
    }

    /// Call this just before [`keep_if_overlap`](Self::keep_if_overlap). If that will keep the
    /// first overlap of `set` with the current set, this records its index.
    fn remember_if_first(&mut self, set: u32, shared: usize) {
        if shared >= self.wanted.min_shared && self.first_motion(set).is_none() {
            self.first_overlap.resize(self.counts.len(), usize::MAX);
            self.first_overlap[set as usize] = self.overlaps.len();
        }
    }

    /// Returns the first motion that was proved to take `set` onto the current set.
    #[inline]
    fn first_motion(&self, set: u32) -> Option<Transform<i64, N>> {
        let index = *self.first_overlap.get(set as usize)?;
        let overlap = self.overlaps.get(index)?;
        let is_up_to_date = overlap.from == set as usize && overlap.to == self.budget.current_set;
        if is_up_to_date { Some(overlap.transform) } else { None }
    }

    /// Returns the two points of the earlier pair, and those of the current set's pair.
    #[inline(always)]
    fn points_of(&self, pair_match: PairMatch) -> [[Point<i64, N>; 2]; 2] {
        let [[a, b], [c, d]] = self.index.ends_of(pair_match);
        let point = |index| self.sets.point(index);
        [[point(a), point(b)], [point(c), point(d)]]
    }
}

/// Replaces the contents of `turns` with every orientation that takes the vector `from` to `to`.
#[inline(always)]
fn list_turns<const N: usize>(
    from: Point<i64, N>,
    to: Point<i64, N>,
    turns: &mut Vec<Orientation<N>>,
) {
    turns.clear();
    // There is usually exactly one, and `sole_taking` finds that faster.
    match Orientation::sole_taking(from, to) {
        Some(turn) => turns.push(turn),
        None => turns.extend(Orientation::taking(from, to)),
    }
}

/// Returns the motion that turns by `turn` and takes `start` to `end`.
#[inline]
fn motion_taking<const N: usize>(
    turn: Orientation<N>,
    start: Point<i64, N>,
    end: Point<i64, N>,
) -> Transform<i64, N> {
    Transform::new(turn, end - turn.apply(start))
}

/// Whether `motion` lays one pair on another, in either direction. The CPU cannot predict which
/// direction, so this uses `&` and `|`, which do not branch.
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

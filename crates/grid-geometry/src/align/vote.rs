//! From congruent pairs to proved overlaps.
//!
//! For each set, its pairs' hits on earlier sets are first only tallied. An earlier set with enough
//! hits is a suspect. Usually one hit gives the motion, and proving it accounts for nearly all the
//! others, which leaves too few for a second motion. Only otherwise does every hit cast its votes.

use alloc::vec::Vec;
use core::hint::black_box;
use core::ops::Range;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::clouds::Clouds;
use super::members::{Members, Shared};
use super::pairs::{Classes, Hit, Pair, Pairs};
use super::{AlignError, Aligner, Overlap};
use crate::{Group, Orientation, Point, Transform};

// These are stated in the documentation of `Aligner::work_limit`.
const BASE_STEPS: u64 = 1 << 26;
const STEPS_PER_POINT: u64 = 512;
const STEPS_PER_PAIR: u64 = 4;
const STEPS_PER_VOTE: u64 = 16;
const MOST_PAIRS: u64 = 40_000_000;
const MOST_CANDIDATES: usize = 2_000_000;
const MOST_OVERLAPS: usize = 8_000_000;

#[cfg(feature = "rayon")]
const SETS_FOR_THREADS: usize = 2000;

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
        MOST_PAIRS.min(steps / STEPS_PER_PAIR) as usize,
    )?;

    let steps_left = steps - STEPS_PER_PAIR * pairs.pairs.len() as u64;
    let sets_done = AtomicUsize::new(0);
    let run = |sets: Range<usize>, steps_left: u64| {
        let mut election = Election {
            clouds,
            pairs: &pairs,
            group,
            min_shared,
            quorum: classes.fewest_pairs(min_shared),
            steps_left,
            set: 0,
            members: Members::new(classes),
            tallies: alloc::vec![Tally::default(); sets.end],
            suspects: Vec::new(),
            overlaps: Vec::with_capacity(2 * sets.len()),
        };
        let mut buffer = Vec::new();
        for set in sets {
            if let Some(listener) = progress.filter(|_| set % 1024 == 1023) {
                // Threads may lose each other's updates, which a progress bar can bear.
                sets_done.store(sets_done.load(Relaxed) + 1024, Relaxed);
                listener(sets_done.load(Relaxed).min(clouds.len()), clouds.len());
            }
            let most = MOST_PAIRS.min(election.steps_left / STEPS_PER_PAIR) as usize;
            let hits = pairs.hits(set, &mut buffer, most);
            election.run(set, hits.ok_or(AlignError::TooMuchWork { set })?)?;
        }
        Ok((election.overlaps, steps_left - election.steps_left))
    };

    #[cfg(feature = "rayon")]
    if clouds.len() >= SETS_FOR_THREADS {
        return on_threads(clouds.len(), steps_left, run);
    }
    run(0..clouds.len(), steps_left).map(|(overlaps, _)| overlaps)
}

/// Shares out the sets. `run` gets some and a limit, and gives their overlaps and the steps taken.
#[cfg(feature = "rayon")]
fn on_threads<const N: usize>(
    sets: usize,
    steps: u64,
    run: impl Fn(Range<usize>, u64) -> Result<(Vec<Overlap<N>>, u64), AlignError> + Sync,
) -> Result<Vec<Overlap<N>>, AlignError> {
    use rayon::prelude::*;

    // Later sets have more before them to match, so there are more shares than threads.
    let share = sets.div_ceil(8 * rayon::current_num_threads());
    let (spent, found) = (core::sync::atomic::AtomicU64::new(0), AtomicUsize::new(0));
    let shares = (0..sets).into_par_iter().step_by(share).map(|set| {
        let (overlaps, taken) =
            run(set..sets.min(set + share), steps.saturating_sub(spent.load(Relaxed)))?;
        let is_too_much = spent.fetch_add(taken, Relaxed) + taken > steps
            || found.fetch_add(overlaps.len(), Relaxed) + overlaps.len() > MOST_OVERLAPS;
        if is_too_much { Err(AlignError::TooMuchWork { set }) } else { Ok(overlaps) }
    });
    Ok(shares.collect::<Result<Vec<_>, _>>()?.concat())
}

/// Finds the motions that take earlier sets onto the current one.
struct Election<'a, const N: usize> {
    clouds: &'a Clouds<N>,
    pairs: &'a Pairs,
    group: Group,
    min_shared: usize,
    /// The hits that every true overlap is sure to get.
    quorum: usize,
    steps_left: u64,
    set: usize,
    members: Members<N>,
    tallies: Vec<Tally>,
    /// For each earlier set whose tally reached the quorum, the hit that did it.
    suspects: Vec<Hit>,
    overlaps: Vec<Overlap<N>>,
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
        self.set = set;
        self.members
            .fill(self.clouds.set(set))
            .map_err(|(first, second)| AlignError::RepeatedPoint { set, first, second })?;
        let before = self.overlaps.len();

        self.spend(STEPS_PER_PAIR * hits.len() as u64)?;
        self.tally(hits);
        self.fetch_suspects();
        let mut all_settled = true;
        while let Some(hit) = self.suspects.pop() {
            all_settled &= self.try_to_settle(hit)?;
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
            let [a, b] = self.ends(own);
            let weight = 1 + u32::from(!fixes_orientation(a - b));
            let tally = &mut self.tallies[earlier.set as usize];
            let before = if tally.from_set == own.set { tally.hits } else { 0 };
            *tally = Tally { from_set: own.set, hits: before + weight };
            if (self.quorum - 1).wrapping_sub(before as usize) < weight as usize
                && earlier.set != own.set
            {
                self.suspects.push(hit);
            }
        }
    }

    /// Touches the points that are about to be looked up, so that their cache misses overlap.
    fn fetch_suspects(&self) {
        let sets =
            self.suspects.iter().map(|&hit| self.clouds.set(self.pairs.of(hit).0.set as usize));
        black_box(
            sets.flat_map(|points| points.iter().step_by(5).take(16))
                .fold(0, |all, point| all | point[0]),
        );
    }

    /// Proves the motion of one hit, and says whether the hits that are left could give no other.
    fn try_to_settle(&mut self, hit: Hit) -> Result<bool, AlignError> {
        let (earlier, own) = self.pairs.of(hit);
        let (from, to) = (self.ends(earlier), self.ends(own));
        // In an odd dimension, exactly one way round takes a pair onto another by a rotation.
        let is_single = N % 2 == 1 && self.group == Group::Rotations;
        let Some(turn) =
            Orientation::sole_taking(from[1] - from[0], to[1] - to[0]).filter(|_| is_single)
        else {
            return Ok(false);
        };
        let swapped = turn.is_mirrored();
        let transform = motion(turn.negated_if(swapped), from[usize::from(swapped)], to[0]);

        let shared = self.prove(earlier.set, transform)?;
        let hits = &mut self.tallies[earlier.set as usize].hits;
        if (*hits as usize).saturating_sub(shared.pairs) >= self.quorum {
            return Ok(false);
        }
        *hits = 0;
        self.keep_if_enough(earlier.set, transform, &shared)?;
        Ok(true)
    }

    /// Lets each hit on an unsettled set vote for every motion that it fits, either way round.
    fn count_votes(&mut self, hits: &[Hit]) -> Result<(), AlignError> {
        let mut votes = HashMap::with_hasher(FxBuildHasher);
        for &hit in hits {
            let (earlier, own) = self.pairs.of(hit);
            if earlier.set == own.set
                || (self.tallies[earlier.set as usize].hits as usize) < self.quorum
            {
                continue;
            }
            let (from, to) = (self.ends(earlier), self.ends(own));
            for turn in Orientation::taking(from[1] - from[0], to[1] - to[0]) {
                self.spend(STEPS_PER_VOTE)?;
                for (turn, start) in [(turn, from[0]), (turn.negated_if(true), from[1])] {
                    let transform = motion(turn, start, to[0]);
                    if self.group.contains(turn)
                        && *votes
                            .entry((earlier.set, transform))
                            .and_modify(|votes| *votes += 1)
                            .or_insert(1)
                            == self.quorum
                    {
                        let shared = self.prove(earlier.set, transform)?;
                        self.keep_if_enough(earlier.set, transform, &shared)?;
                    }
                }
                self.give_up_if(votes.len() > MOST_CANDIDATES)?;
            }
        }
        Ok(())
    }

    fn prove(&mut self, set: u32, transform: Transform<i64, N>) -> Result<Shared, AlignError> {
        let points = self.clouds.set(set as usize);
        self.spend(points.len() as u64)?;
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
                to: self.set,
                transform,
                shared: shared.points,
            });
        }
        self.give_up_if(self.overlaps.len() > MOST_OVERLAPS)
    }

    #[inline]
    fn spend(&mut self, steps: u64) -> Result<(), AlignError> {
        self.give_up_if(steps > self.steps_left)?;
        self.steps_left -= steps;
        Ok(())
    }

    #[inline]
    fn give_up_if(&self, condition: bool) -> Result<(), AlignError> {
        if condition { Err(AlignError::TooMuchWork { set: self.set }) } else { Ok(()) }
    }

    #[inline]
    fn ends(&self, pair: Pair) -> [Point<i64, N>; 2] {
        [self.clouds.point(pair.ends[0]), self.clouds.point(pair.ends[1])]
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

/// Whether only the identity leaves `step` as it is.
#[inline]
fn fixes_orientation<const N: usize>(step: Point<i64, N>) -> bool {
    let size = step.abs();
    (0..N).fold(true, |fixes, axis| {
        (0..axis)
            .fold(fixes & (size[axis] != 0), |fixes, other| fixes & (size[other] != size[axis]))
    })
}

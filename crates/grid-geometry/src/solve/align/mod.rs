//! Finding how point sets overlap. The documentation of [`Aligner`] describes the method.
//!
//! A *motion* is a [`Transform`](crate::Transform): an orientation, followed by a shift. The two
//! methods that find motions are in [`by_pairs`] and [`set_against_set`]. From their overlaps,
//! [`assembly`] puts the sets into common frames, and [`merge`] joins their points.

mod assembly;
mod budget;
mod by_pairs;
mod error;
mod key_table;
mod merge;
mod overlap;
mod set_against_set;
mod sets;

use alloc::vec::Vec;
use core::fmt;

pub use assembly::{Assembly, Placement};
use budget::{AlignBudget, STEPS_PER_PAIR, STEPS_PER_POINT};
use by_pairs::Classes;
pub use error::AlignError;
pub use overlap::Overlap;
use overlap::Wanted;
use sets::Sets;

use crate::{Group, Listener, Point, Scalar, Work};

/// Finds the rigid motions under which point sets share at least a given number of points.
///
/// The result is exact: every such motion is found, and each is proved by the points that coincide.
/// It suits many small sets, for which the time is about linear in their number and in the overlaps
/// found. It also suits a large or dense set that lies wholly or nearly wholly in another, such as
/// a voxel model in a scene.
///
/// It is slow for large dense sets that only partly overlap, because it then counts the shift from
/// every point to every other. On overlapping thirds of a scanned model it takes about 15 times as
/// long as correlation by FFT, with SciPy's `fftconvolve`.
///
/// Points may be of any integer type, but their coordinates must fit in an `i32`. Shifts and merged
/// points can be larger, and are `i64`.
///
/// ```
/// use grid_geometry::{Aligner, Orientation2, Point2};
///
/// let here = [(0, 0), (3, 0), (0, 1), (9, 9)].map(Point2::from);
/// let there = [(5, 5), (5, 8), (4, 5), (-7, 2)].map(Point2::from);
///
/// let found = Aligner::new(3).align(&here, &there)?;
/// assert_eq!(found.len(), 1);
/// assert_eq!(found[0].transform.orientation, Orientation2::ROTATE_CW);
/// assert_eq!(found[0].transform.translation, Point2::new(5, 5));
/// # Ok::<(), grid_geometry::AlignError>(())
/// ```
///
/// # Method
///
/// There are two methods. The aligner estimates their costs, and runs the faster one.
///
/// **By pairs of points,** for sparse sets. Take the difference between two points. A motion
/// changes the order and the signs of its coordinates, but not their absolute values. So the pairs
/// of all sets go into one index, with those values as their key. Two pairs with the same key are a
/// *match*, and a match gives the motion that takes one pair to the other. A motion with enough
/// matches is proved by counting the points that really coincide.
///
/// Few pairs are needed. A motion also does not change whether a difference is even on every axis.
/// That sorts the points of a set into 2<sup>N</sup> *classes*, which is 8 in space. Among any 12
/// shared points, at least 4 pairs then have both points in the same class. Indexing only such
/// pairs saves seven eighths of the work, and misses no overlap.
///
/// **Set against set,** for dense sets, in one orientation after another. If 98 of the smaller
/// set's 100 points must coincide, then one of its first 3 does. Each of those is laid on each
/// point of the larger set, and that shift is dropped at the third point that lands on nothing. If
/// many points may miss, it is quicker to count how often each shift from one set to the other
/// occurs.
#[derive(Clone, Copy)]
#[doc(alias = "registration")]
pub struct Aligner<'a> {
    min_shared: usize,
    group: Group,
    work_limit: Option<u64>,
    listener: Option<Listener<'a>>,
}

impl<'a> Aligner<'a> {
    /// With the `rayon` feature, this many sets or more are searched on rayon's threads.
    pub const SETS_FOR_THREADS: usize = by_pairs::SETS_FOR_THREADS;

    /// Looks for rotations and shifts that make at least `min_shared` points coincide, which must
    /// be 2 or more.
    pub const fn new(min_shared: usize) -> Self {
        Self { min_shared, group: Group::Rotations, work_limit: None, listener: None }
    }

    /// Allows these orientations instead of the rotations.
    #[must_use]
    pub const fn group(self, group: Group) -> Self {
        Self { group, ..self }
    }

    /// Gives up with [`AlignError::TooMuchWork`] after this many steps.
    ///
    /// Looking up a point or counting a shift is 1 step, indexing or matching a pair 4, and a vote
    /// for a motion 16. The default is 2<sup>29</sup>, plus 512 for each point. The outcome is the
    /// same on any number of threads.
    ///
    /// To bound its memory, the search also stops at any of these, whatever the limit is: 40
    /// million pairs or matches, 2 million motions with votes for one set, or 8 million overlaps.
    #[must_use]
    pub const fn work_limit(self, steps: u64) -> Self {
        Self { work_limit: Some(steps), ..self }
    }

    /// Calls `listener` about every million steps, with the steps so far and their limit.
    #[must_use]
    pub const fn on_progress(self, listener: Listener<'a>) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// Returns every motion that takes enough points of `from` to points of `to`.
    pub fn align<T: Scalar, const N: usize>(
        &self,
        from: &[Point<T, N>],
        to: &[Point<T, N>],
    ) -> Result<Vec<Overlap<N>>, AlignError> {
        self.overlaps([from, to])
    }

    /// Returns every way in which any two of the sets overlap, ordered by `to`, `from` and
    /// transform.
    pub fn overlaps<T: Scalar, const N: usize>(
        &self,
        sets: impl IntoIterator<Item: AsRef<[Point<T, N>]>>,
    ) -> Result<Vec<Overlap<N>>, AlignError> {
        self.search(&Sets::new(sets)?)
    }

    /// Puts the sets into common frames, as far as their overlaps determine them.
    ///
    /// It joins two sets only if exactly one motion gives them `min_shared` common points or more.
    /// It does not prefer the best of several. Dense sets nearly always have weaker matches too,
    /// such as the true one shifted by a cell, and then stay apart. [`Assembly::ambiguities`] lists
    /// those matches. Raise `min_shared` above the weaker ones, or, if no one value suits all
    /// pairs, take each pair's best match from [`overlaps`](Self::overlaps) and compose the
    /// transforms yourself.
    pub fn assemble<T: Scalar, const N: usize>(
        &self,
        sets: impl IntoIterator<Item: AsRef<[Point<T, N>]>>,
    ) -> Result<Assembly<N>, AlignError> {
        let sets = Sets::new(sets)?;
        let overlaps = self.search(&sets)?;
        Ok(Assembly::new(sets, overlaps))
    }

    /// Chooses one of the two methods, and runs it.
    fn search<const N: usize>(&self, sets: &Sets<N>) -> Result<Vec<Overlap<N>>, AlignError> {
        if self.min_shared < 2 {
            return Err(AlignError::MinSharedTooSmall);
        }
        let wanted = Wanted { min_shared: self.min_shared, group: self.group };
        let mut work = Work::for_items(sets.points.len(), STEPS_PER_POINT);
        work.limit = self.work_limit.unwrap_or(work.limit);
        work.listener = self.listener;

        let classes = Classes::new(sets, self.min_shared);
        let fewest_pairs: u64 =
            (0..sets.len()).map(|set| classes.fewest_pairs(sets.set(set).len()) as u64).sum();
        let run_by_pairs =
            |work| by_pairs::find_overlaps(sets, wanted, classes, AlignBudget::new(work));

        if !is_worth_estimating(sets.len(), fewest_pairs) {
            return run_by_pairs(work);
        }
        let steps_set_against_set = set_against_set::estimated_steps(sets, wanted);
        if steps_set_against_set > work.limit {
            return run_by_pairs(work);
        }

        // Assume that each pair is indexed, and matches once. Only a trial shows how often they
        // really match, and that trial may take as many steps as the other method would.
        let steps_by_pairs = 2 * STEPS_PER_PAIR * fewest_pairs;
        if steps_by_pairs < steps_set_against_set {
            let mut trial = work;
            trial.limit = steps_set_against_set;
            match run_by_pairs(trial) {
                Err(AlignError::TooMuchWork { .. }) => {}
                outcome => return outcome,
            }
        }
        set_against_set::find_overlaps(sets, wanted, AlignBudget::new(work))
    }
}

/// Whether it is cheap enough to estimate the cost of aligning set against set.
///
/// The estimate looks at every two sets. For many small sets, that alone would take longer than
/// aligning them by pairs.
#[inline]
fn is_worth_estimating(set_count: usize, indexed_pairs: u64) -> bool {
    const FEW_SETS: usize = 8;
    const PAIRS_PER_ESTIMATE: u64 = 8;
    set_count <= FEW_SETS || (set_count as u64).pow(2) <= indexed_pairs / PAIRS_PER_ESTIMATE
}

impl fmt::Debug for Aligner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Aligner")
            .field("min_shared", &self.min_shared)
            .field("group", &self.group)
            .field("work_limit", &self.work_limit)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeSet;

    use super::*;
    use crate::{Orientation, Transform};

    /// Checks that the methods agree on three random samples of one cloud. Returns whether any of
    /// them overlapped.
    fn check_both_methods<const N: usize>(rng: &mut fastrand::Rng) -> bool {
        let span = [1, 2, 4, 1000][rng.usize(..4)];
        let cloud: BTreeSet<_> = (0..rng.usize(..20))
            .map(|_| Point::<i32, N>::from_fn(|_| rng.i32(-span..=span)))
            .collect();
        let any_turn = |rng: &mut fastrand::Rng| {
            Orientation::<N>::look_up(rng.usize(..Orientation::<N>::COUNT))
        };
        let any_group = Group::generated_by([any_turn(rng), any_turn(rng)]);
        let group = [Group::Rotations, Group::Full, Group::Flips, any_group][rng.usize(..4)];
        let samples = [(); 3].map(|()| {
            let motion = Transform::new(any_turn(rng), Point::from_fn(|_| rng.i32(-9..9)));
            let most_points = cloud.iter().filter(|_| rng.u8(..12) > 0);
            Vec::from_iter(most_points.map(|&point| motion.apply(point)))
        });
        let min_shared = rng.usize(2..20).min(samples[0].len().max(2));

        let wanted = Wanted { min_shared, group };
        let sets = Sets::new(&samples).unwrap();
        let budget = AlignBudget::new(Work::new(u64::MAX));
        let classes = Classes::new(&sets, min_shared);
        let expected = set_against_set::find_overlaps(&sets, wanted, budget).unwrap();
        let found = by_pairs::find_overlaps(&sets, wanted, classes, budget).unwrap();
        assert_eq!(found, expected);
        !found.is_empty()
    }

    /// The integration tests compare whichever method is chosen with an exhaustive search.
    #[test]
    fn both_methods_find_the_same_overlaps_under_any_group() {
        let rng = &mut fastrand::Rng::with_seed(1);
        let mut cases_with_overlaps = 0;
        for _ in 0..200 {
            cases_with_overlaps += u32::from(check_both_methods::<2>(rng));
            cases_with_overlaps += u32::from(check_both_methods::<3>(rng));
        }
        assert!(cases_with_overlaps > 100);
    }
}

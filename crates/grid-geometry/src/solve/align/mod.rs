//! Finding how point sets overlap. [`Aligner`] tells the method.

mod assembly;
mod budget;
mod by_pairs;
mod error;
mod merge;
mod overlap;
mod set_against_set;
mod sets;
mod table;

use alloc::vec::Vec;
use core::fmt;

pub use assembly::{Assembly, Placement};
use budget::{Budget, STEPS_PER_PAIR, STEPS_PER_POINT};
use by_pairs::Classes;
pub use error::AlignError;
pub use overlap::Overlap;
use overlap::Wanted;
use sets::Sets;

use crate::{Group, Listener, Point, Scalar, Work};

/// Finds the rigid motions under which point sets share at least so many points.
///
/// The result is exact: every such motion is found, and each is proved by the points that coincide.
/// It suits many small sets, for which the time is about linear in their number and in the overlaps
/// found. It also suits a large or dense set that lies wholly or nearly wholly in another, such as a
/// voxel model in a scene.
///
/// It is slow for large dense sets that only partly overlap, because it then counts the shift from
/// every point to every other. On overlapping thirds of a scanned model it takes about 15 times as
/// long as correlation by FFT, with SciPy's `fftconvolve`.
///
/// Points may be of any integer type, but their coordinates must fit in
/// an `i32`. Shifts and merged points can be larger, and are `i64`.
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
/// There are two, and the one that is reckoned to be quicker runs.
///
/// **By pairs of points,** for sparse sets. No motion changes the sizes of the coordinates of the
/// difference between two points, only their order and signs. So the pairs of all sets go into one
/// index, under those sizes. Two pairs that are filed together are a *match*, and a match gives the
/// motion that takes one pair to the other. A motion with enough matches is proved by counting the
/// points that really coincide.
///
/// Few pairs are needed. Whether a difference is even on every axis does not depend on the frame
/// either, which sorts the points of a set into 2<sup>N</sup> *classes*. Among any 12 shared points
/// in space, at least 4 pairs lie within one of the 8 classes. Indexing only such pairs saves seven
/// eighths of the work, and misses no overlap.
///
/// **Set against set,** for dense sets, in one orientation after another. If 98 of the smaller set's
/// 100 points must coincide, then one of its first 3 does. Each of those is laid on each point of
/// the larger set, and that shift is dropped at the third point that lands on nothing. If many
/// points may miss, it is quicker to count how often each shift from one set to the other occurs.
#[derive(Clone, Copy)]
#[doc(alias = "registration")]
pub struct Aligner<'a> {
    min_shared: usize,
    group: Group,
    work_limit: Option<u64>,
    listener: Option<Listener<'a>>,
}

impl<'a> Aligner<'a> {
    /// With the `rayon` feature, so many sets or more are searched on rayon's threads.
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
    /// for a motion 16. The default is 2<sup>29</sup> and 512 for each point. To bound the memory, the
    /// search also stops at 40 million pairs or matches, 2 million motions with votes for one set or 8
    /// million overlaps, whatever this limit is. The outcome is the same on any number of threads.
    #[must_use]
    pub const fn work_limit(self, steps: u64) -> Self {
        Self { work_limit: Some(steps), ..self }
    }

    /// Calls `listener` about every million steps, with the steps so far and their limit.
    #[must_use]
    pub const fn on_progress(self, listener: Listener<'a>) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// Every motion that takes enough points of `from` to points of `to`.
    pub fn align<T: Scalar, const N: usize>(
        &self,
        from: &[Point<T, N>],
        to: &[Point<T, N>],
    ) -> Result<Vec<Overlap<N>>, AlignError> {
        self.overlaps([from, to])
    }

    /// Every way in which any two of the sets overlap, ordered by `to`, `from` and transform.
    pub fn overlaps<T: Scalar, const N: usize>(
        &self,
        sets: impl IntoIterator<Item: AsRef<[Point<T, N>]>>,
    ) -> Result<Vec<Overlap<N>>, AlignError> {
        self.search(&self.checked(Sets::new(sets)?)?)
    }

    /// Puts the sets into common frames, as far as their overlaps settle that.
    ///
    /// It joins two sets only if exactly one motion gives them `min_shared` common points or more. It
    /// does not prefer the best of several. Dense sets nearly always have weaker matches too, such as
    /// the true one shifted by a cell, and then stay apart. [`Assembly::ambiguities`] lists those
    /// matches. Raise `min_shared` above the weaker ones, or, if no one value suits all pairs, take
    /// each pair's best match from [`overlaps`](Self::overlaps) and compose the transforms yourself.
    pub fn assemble<T: Scalar, const N: usize>(
        &self,
        sets: impl IntoIterator<Item: AsRef<[Point<T, N>]>>,
    ) -> Result<Assembly<N>, AlignError> {
        let sets = self.checked(Sets::new(sets)?)?;
        let overlaps = self.search(&sets)?;
        Ok(Assembly::new(sets, overlaps))
    }

    fn checked<const N: usize>(&self, sets: Sets<N>) -> Result<Sets<N>, AlignError> {
        if self.min_shared < 2 { Err(AlignError::MinSharedTooSmall) } else { Ok(sets) }
    }

    fn search<const N: usize>(&self, sets: &Sets<N>) -> Result<Vec<Overlap<N>>, AlignError> {
        let wanted = Wanted { min_shared: self.min_shared, group: self.group };
        let mut work = Work::for_items(sets.points.len(), STEPS_PER_POINT);
        work.limit = self.work_limit.unwrap_or(work.limit);
        work.listener = self.listener;
        let classes = Classes::new(sets, self.min_shared);
        let by_pairs = |work| by_pairs::find_overlaps(sets, wanted, classes, Budget::new(work));
        let pairs: u64 =
            (0..sets.len()).map(|set| classes.fewest_pairs(sets.set(set).len()) as u64).sum();

        // Even to reckon the cost of every set against every other is too slow for many small sets.
        let has_few_sets = (sets.len() as u64).pow(2) <= (pairs / 8).max(64);
        let cost = has_few_sets.then(|| set_against_set::cost(sets, wanted));
        let Some(cost) = cost.filter(|&cost| cost <= work.limit) else { return by_pairs(work) };
        // How often the pairs match shows only on trying, so they get as long as the other method.
        if 2 * STEPS_PER_PAIR * pairs < cost {
            let mut trial = work;
            trial.limit = cost;
            match by_pairs(trial) {
                Err(AlignError::TooMuchWork { .. }) => {}
                outcome => return outcome,
            }
        }
        set_against_set::find_overlaps(sets, wanted, Budget::new(work))
    }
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

    /// Says whether any sets overlapped.
    fn check_both_methods<const N: usize>(rng: &mut fastrand::Rng) -> bool {
        let span = [1, 2, 4, 1000][rng.usize(..4)];
        let cloud: BTreeSet<_> = (0..rng.usize(..20))
            .map(|_| Point::<i32, N>::from_fn(|_| rng.i32(-span..=span)))
            .collect();
        let any_turn = |rng: &mut fastrand::Rng| {
            Orientation::<N>::look_up(rng.usize(..Orientation::<N>::COUNT))
        };
        let other = Group::generated_by([any_turn(rng), any_turn(rng)]);
        let group = [Group::Rotations, Group::Full, Group::Flips, other][rng.usize(..4)];
        let sets = [(); 3].map(|()| {
            let motion = Transform::new(any_turn(rng), Point::from_fn(|_| rng.i32(-9..9)));
            Vec::from_iter(
                cloud.iter().filter(|_| rng.u8(..12) > 0).map(|&point| motion.apply(point)),
            )
        });
        let wanted = Wanted { min_shared: rng.usize(2..20).min(sets[0].len().max(2)), group };
        let (sets, budget) = (Sets::new(&sets).unwrap(), Budget::new(Work::new(u64::MAX)));
        let classes = Classes::new(&sets, wanted.min_shared);
        let expected = set_against_set::find_overlaps(&sets, wanted, budget).unwrap();
        let found = by_pairs::find_overlaps(&sets, wanted, classes, budget).unwrap();
        assert_eq!(found, expected);
        !found.is_empty()
    }

    /// The integration tests hold whichever is chosen against an exhaustive search.
    #[test]
    fn both_methods_find_the_same_overlaps_under_any_group() {
        let rng = &mut fastrand::Rng::with_seed(1);
        let cases =
            (0..200).flat_map(|_| [check_both_methods::<2>(rng), check_both_methods::<3>(rng)]);
        assert!(cases.filter(|&overlapped| overlapped).count() > 100);
    }
}

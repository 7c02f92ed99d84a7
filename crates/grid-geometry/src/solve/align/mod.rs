//! Finding how point sets overlap. [`Aligner`] tells the method.

mod assembly;
mod budget;
mod classes;
mod clouds;
mod direct;
mod error;
mod exhaustive;
mod listing;
mod members;
mod pairs;
mod shares;
mod small;
mod table;
mod vote;

use alloc::vec::Vec;
use core::fmt;

pub use assembly::{Assembly, Placement};
use budget::{BASE_STEPS, Budget, STEPS_PER_PAIR, STEPS_PER_POINT};
use classes::Classes;
use clouds::Clouds;
pub use error::AlignError;

use crate::{Group, Point, Scalar, Transform};

/// Finds the rigid motions under which point sets share at least so many points.
///
/// The result is exact: every such motion is found, and each is proved by the points that coincide.
/// It suits many small sets, for which the time is about linear in their number and in the overlaps
/// found, and a few large or dense ones, such as a voxel model in a scene.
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
/// **Set against set,** in one orientation after another. If all but k points of the smaller set
/// must hit, then one of its first k + 1 does. Each of those is put on each point of the larger set,
/// and the shift is dropped at its miss number k + 1. If k is large, it is quicker to count how
/// often each shift from a point of one set to a point of the other occurs.
#[derive(Clone, Copy)]
#[doc(alias = "registration")]
pub struct Aligner<'a> {
    min_shared: usize,
    group: Group,
    work_limit: Option<u64>,
    progress: Option<&'a (dyn Fn(usize, usize) + Sync)>,
}

/// One way in which two sets overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Overlap<const N: usize> {
    /// The index of the earlier set.
    pub from: usize,
    /// The index of the later set.
    pub to: usize,
    /// What takes the points of `from` into the frame of `to`.
    pub transform: Transform<i64, N>,
    /// How many points then coincide.
    pub shared: usize,
}

impl<'a> Aligner<'a> {
    /// With the `rayon` feature, so many sets or more are searched on rayon's threads.
    pub const SETS_FOR_THREADS: usize = 2000;

    /// Looks for rotations and shifts that make at least `min_shared` points coincide, which must
    /// be 2 or more.
    pub const fn new(min_shared: usize) -> Self {
        Self { min_shared, group: Group::Rotations, work_limit: None, progress: None }
    }

    /// Allows these orientations instead of the rotations.
    #[must_use]
    pub const fn group(self, group: Group) -> Self {
        Self { group, ..self }
    }

    /// Gives up with [`AlignError::TooMuchWork`] after this many steps.
    ///
    /// Looking up a point or counting a shift is 1 step, indexing or matching a pair 4, and weighing
    /// a motion 16. The default is 2<sup>29</sup> and 512 for each point. To bound the memory, the
    /// search also stops at 40 million pairs or matches, 2 million motions weighed for one set or 8
    /// million overlaps, whatever this limit is. The outcome is the same on any number of threads.
    #[must_use]
    pub const fn work_limit(self, steps: u64) -> Self {
        Self { work_limit: Some(steps), ..self }
    }

    /// Calls `listener` now and then with the number of sets that are done, and their total.
    #[must_use]
    pub const fn on_progress(self, listener: &'a (dyn Fn(usize, usize) + Sync)) -> Self {
        Self { progress: Some(listener), ..self }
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
        self.search(&self.checked(Clouds::new(sets)?)?)
    }

    /// Puts the sets into common frames, as far as their overlaps settle that.
    pub fn assemble<T: Scalar, const N: usize>(
        &self,
        sets: impl IntoIterator<Item: AsRef<[Point<T, N>]>>,
    ) -> Result<Assembly<N>, AlignError> {
        let clouds = self.checked(Clouds::new(sets)?)?;
        let overlaps = self.search(&clouds)?;
        Ok(Assembly::new(clouds, overlaps))
    }

    fn checked<const N: usize>(&self, clouds: Clouds<N>) -> Result<Clouds<N>, AlignError> {
        if self.min_shared < 2 { Err(AlignError::MinSharedTooSmall) } else { Ok(clouds) }
    }

    fn search<const N: usize>(&self, clouds: &Clouds<N>) -> Result<Vec<Overlap<N>>, AlignError> {
        let steps =
            self.work_limit.unwrap_or(BASE_STEPS + STEPS_PER_POINT * clouds.points.len() as u64);
        let classes = Classes::new(clouds, self.min_shared);
        let pairs: u64 =
            (0..clouds.len()).map(|set| classes.fewest_pairs(clouds.set(set).len()) as u64).sum();

        // Even to reckon the cost of every set against every other is too slow for many small sets.
        let has_few_sets = (clouds.len() as u64).pow(2) <= (pairs / 8).max(64);
        let direct_cost =
            has_few_sets.then(|| direct::cost(self, clouds)).filter(|&cost| cost <= steps);
        let Some(direct_cost) = direct_cost else {
            return vote::find_overlaps(self, clouds, classes, Budget::new(steps));
        };
        // How often the pairs match shows only on trying, so they get as long as the other method.
        if 2 * STEPS_PER_PAIR * pairs < direct_cost {
            match vote::find_overlaps(self, clouds, classes, Budget::new(direct_cost)) {
                Err(AlignError::TooMuchWork { .. }) => {}
                outcome => return outcome,
            }
        }
        direct::find_overlaps(self, clouds, &mut Budget::new(steps))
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
    use crate::Orientation;

    /// Whichever method would be chosen, both must be right.
    fn check_both_methods<const N: usize>(rng: &mut fastrand::Rng) {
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
        let aligner = Aligner::new(rng.usize(2..20).min(sets[0].len().max(2))).group(group);
        let (clouds, mut budget) = (Clouds::new(&sets).unwrap(), Budget::new(u64::MAX));
        let expected = aligner.exhaustive_overlaps(&sets);
        let classes = Classes::new(&clouds, aligner.min_shared);
        assert_eq!(vote::find_overlaps(&aligner, &clouds, classes, budget), expected);
        assert_eq!(direct::find_overlaps(&aligner, &clouds, &mut budget), expected);
    }

    #[test]
    fn both_methods_find_the_overlaps_of_the_exhaustive_twin_under_any_group() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            check_both_methods::<1>(rng);
            check_both_methods::<2>(rng);
            check_both_methods::<3>(rng);
        }
    }
}

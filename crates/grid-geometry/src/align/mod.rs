//! Finding how point sets overlap.
//!
//! A rigid motion keeps the sizes of the coordinates of the difference between two points, up to
//! their order. So pairs of points are indexed by those sizes, across all sets at once, and two
//! pairs with the same key vote for the motions that take one to the other. A motion with enough
//! votes is then proved, by counting the points that really coincide.
//!
//! Few pairs are needed. Whether a difference is even on every axis does not depend on the frame
//! either, and it splits the points of a set into 2^N classes. Of any 12 shared points in space,
//! some must share one of the 8 classes: at least 4 pairs do. Indexing only pairs within a class
//! saves seven eighths of the work, and still misses no overlap.

mod assembly;
mod clouds;
mod error;
mod link;
mod members;
mod pairs;
mod vote;

use alloc::vec::Vec;
use core::fmt;

pub use assembly::{Assembly, Placement};
use clouds::Clouds;
pub use error::AlignError;

use crate::{Group, Point, Scalar, Transform};

/// Finds the rigid motions under which point sets share at least so many points.
///
/// The result is exact: every such motion is found, and each is proved by the points that coincide.
/// It suits many small, sparse sets, for which the time is about linear in their number. It grows
/// with the square of a set's size, and faster still for a dense set, whose pairs of points match in
/// countless ways. The default [limit](Self::work_limit) allows a few thousand scattered points a
/// set, but not a solid 16 x 16 or 6 x 6 x 6; to compare such shapes whole, use
/// [`Shape`](crate::Shape) and its canonical form.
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
    /// Looking up a point is 1 step, indexing or finding a pair 4, and a vote 16. The default is
    /// 2<sup>26</sup> and 512 for each point. To bound the memory, the search also stops at 40
    /// million pairs or matches of them, 2 million candidates for one set or 8 million overlaps,
    /// whatever this limit is.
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
        vote::find_overlaps(self, &Clouds::new(sets)?)
    }

    /// Puts the sets into common frames, as far as their overlaps settle that.
    pub fn assemble<T: Scalar, const N: usize>(
        &self,
        sets: impl IntoIterator<Item: AsRef<[Point<T, N>]>>,
    ) -> Result<Assembly<N>, AlignError> {
        let clouds = Clouds::new(sets)?;
        let overlaps = vote::find_overlaps(self, &clouds)?;
        Ok(Assembly::new(clouds, overlaps))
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

//! Putting overlapping sets into one frame.

use alloc::vec::Vec;

use super::merge::distinct_points;
use super::overlap::Overlap;
use super::sets::Sets;
use crate::{Point, Transform};

/// Point sets in common frames, from [`Aligner::assemble`](super::Aligner::assemble).
///
/// Two sets are joined when they overlap in exactly one way; a pair that fits in several ways joins
/// nothing, even if one way shares far more points than the rest. Each group of joined sets takes the
/// frame of its first set, its root.
///
/// ```
/// use grid_geometry::{Aligner, Point2};
///
/// let first = [(0, 0), (3, 0), (0, 1), (9, 9)].map(Point2::from);
/// let second = [(5, 5), (5, 8), (4, 5), (5, 0)].map(Point2::from);
///
/// let assembly = Aligner::new(3).assemble([first, second])?;
/// assert!(assembly.is_connected() && assembly.conflicts().next().is_none());
/// assert_eq!(assembly.placements()[1].transform.apply(Point2::new(5, 0)), Point2::new(-5, 0));
/// assert_eq!(assembly.merged_points(0).len(), 5);
/// # Ok::<(), grid_geometry::AlignError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Assembly<const N: usize> {
    sets: Sets<N>,
    overlaps: Vec<Overlap<N>>,
    placements: Vec<Placement<N>>,
}

/// Where one set of an [`Assembly`] lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placement<const N: usize> {
    /// The first set of its group.
    pub root: usize,
    /// What takes its points into the root's frame.
    pub transform: Transform<i64, N>,
    /// The set that it was placed against, unless it is a root.
    pub against: Option<usize>,
    /// How many points it shares with that set; 0 for a root.
    pub shared: usize,
}

impl<const N: usize> Assembly<N> {
    pub(super) fn new(sets: Sets<N>, overlaps: Vec<Overlap<N>>) -> Self {
        let placements = place(sets.len(), &overlaps);
        Self { sets, overlaps, placements }
    }

    /// Where each set lies, in the order in which they were given.
    pub fn placements(&self) -> &[Placement<N>] {
        &self.placements
    }

    /// Every way in which any two sets overlap, as [`Aligner::overlaps`](super::Aligner::overlaps)
    /// gives them.
    pub fn overlaps(&self) -> &[Overlap<N>] {
        &self.overlaps
    }

    /// Whether every set is in the frame of the first.
    pub fn is_connected(&self) -> bool {
        self.placements.iter().all(|placement| placement.root == 0)
    }

    /// For each pair of sets that overlap in more than one way, those ways.
    pub fn ambiguities(&self) -> impl Iterator<Item = &[Overlap<N>]> {
        by_pair(&self.overlaps).filter(|ways| ways.len() > 1)
    }

    /// For each pair of sets in one group that overlap, but in no way that agrees with where they
    /// are placed, the first of those ways. If there is none, the placements do not depend on the
    /// order in which they were made.
    pub fn conflicts(&self) -> impl Iterator<Item = &Overlap<N>> {
        by_pair(&self.overlaps).filter_map(|ways| {
            let (from, to) = (&self.placements[ways[0].from], &self.placements[ways[0].to]);
            let agrees = |way: &Overlap<N>| way.transform.then(to.transform) == from.transform;
            let placed_one = from.against == Some(ways[0].to) || to.against == Some(ways[0].from);
            (!placed_one && from.root == to.root && !ways.iter().any(agrees)).then(|| &ways[0])
        })
    }

    /// The distinct points of the group with this root, in its frame and in order of appearance.
    pub fn merged_points(&self, root: usize) -> Vec<Point<i64, N>> {
        let sets = self.placements.iter().enumerate().filter(|(_, it)| it.root == root);
        let sets = sets.map(|(set, placement)| (self.sets.set(set), placement.transform));
        let shifts =
            sets.clone().map(|(_, motion)| motion.translation.chebyshev_distance(Point::ZERO));
        let reach = shifts.max().unwrap_or(0) + self.sets.reach;
        distinct_points(sets, 2 * reach)
    }
}

fn by_pair<const N: usize>(overlaps: &[Overlap<N>]) -> impl Iterator<Item = &[Overlap<N>]> {
    overlaps.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to))
}

/// Walks breadth first from each set that no earlier walk reached.
fn place<const N: usize>(count: usize, overlaps: &[Overlap<N>]) -> Vec<Placement<N>> {
    // A joint is an overlap that joins two sets, with the index of the same set's joint before it.
    // So from `last[set]` all of a set's joints can be found, with no vector for each set.
    let mut last = alloc::vec![usize::MAX; count];
    let mut joints = Vec::with_capacity(2 * overlaps.len());
    for ways in by_pair(overlaps) {
        if let [only] = ways {
            for set in [only.from, only.to] {
                joints.push((only, last[set]));
                last[set] = joints.len() - 1;
            }
        }
    }

    let unplaced =
        Placement { root: usize::MAX, transform: Transform::IDENTITY, against: None, shared: 0 };
    let mut placements = alloc::vec![unplaced; count];
    let mut queue = Vec::with_capacity(count);
    let mut visited = 0;
    for root in 0..count {
        if placements[root].root == unplaced.root {
            placements[root].root = root;
            queue.push(root);
        }
        while let Some(&set) = queue.get(visited) {
            visited += 1;
            let mut joint = last[set];
            while let Some(&(overlap, earlier)) = joints.get(joint) {
                joint = earlier;
                let other = overlap.from + overlap.to - set;
                if placements[other].root == unplaced.root {
                    let into_set = if other == overlap.from {
                        overlap.transform
                    } else {
                        overlap.transform.inverse()
                    };
                    let transform = into_set.then(placements[set].transform);
                    placements[other] =
                        Placement { root, transform, against: Some(set), shared: overlap.shared };
                    queue.push(other);
                }
            }
        }
    }
    placements
}

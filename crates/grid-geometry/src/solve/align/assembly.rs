//! Putting overlapping sets into one frame.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::merge::{PlacedSet, distinct_points};
use super::overlap::Overlap;
use super::sets::Sets;
use crate::{Point, Transform};

/// Point sets in common frames, from [`Aligner::assemble`](super::Aligner::assemble).
///
/// Two sets are joined when they overlap in exactly one way. If they overlap in several ways, none
/// of those joins them, even if one shares far more points than the rest. Each group of joined sets
/// uses the frame of its first set, which is its *root*.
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
    /// The motion that takes its points into the root's frame.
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

    /// Returns the overlaps that contradict the placements.
    ///
    /// Two sets of one group are in conflict if they overlap, but in no way that agrees with where
    /// they are placed. For each such pair, this gives the first way in which they overlap. If
    /// there are no conflicts, the placements do not depend on the order in which they were made.
    pub fn conflicts(&self) -> impl Iterator<Item = &Overlap<N>> {
        by_pair(&self.overlaps).filter(|ways| self.is_conflict(ways)).map(|ways| &ways[0])
    }

    /// `ways` holds all the overlaps of one pair of sets.
    #[inline]
    fn is_conflict(&self, ways: &[Overlap<N>]) -> bool {
        let Overlap { from: from_set, to: to_set, .. } = ways[0];
        let (from, to) = (&self.placements[from_set], &self.placements[to_set]);

        // An overlap that placed one of its sets is sure to agree, so it needs no check.
        let placed_a_set = from.against == Some(to_set) || to.against == Some(from_set);
        if placed_a_set || from.root != to.root {
            return false;
        }
        !ways.iter().any(|way| way.transform.then(to.transform) == from.transform)
    }

    /// The distinct points of the group with this root, in its frame and in order of appearance.
    pub fn merged_points(&self, root: usize) -> Vec<Point<i64, N>> {
        let group = self.placements.iter().enumerate().filter(|(_, placed)| placed.root == root);
        let sets = group.map(|(set, placed)| PlacedSet {
            points: self.sets.set(set),
            motion: placed.transform,
        });

        // No moved point is farther from 0 than `reach` on any axis.
        let shifts = sets.clone().map(|set| set.motion.translation.chebyshev_distance(Point::ZERO));
        let reach = shifts.max().unwrap_or(0) + self.sets.reach;
        distinct_points(sets, 2 * reach)
    }
}

/// Splits sorted overlaps into one slice for each pair of sets.
fn by_pair<const N: usize>(overlaps: &[Overlap<N>]) -> impl Iterator<Item = &[Overlap<N>]> {
    overlaps.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to))
}

/// Stands for an index where there is none.
const NONE: usize = usize::MAX;

/// For each set, a linked list of the overlaps that join it to another set. All lists share one
/// vector, which saves an allocation for each set.
struct Joints<'a, const N: usize> {
    /// For each set, the index of its first entry, or [`NONE`].
    heads: Vec<usize>,
    entries: Vec<Joint<'a, N>>,
}

struct Joint<'a, const N: usize> {
    overlap: &'a Overlap<N>,
    /// The index of the next entry of the same set, or [`NONE`].
    next: usize,
}

impl<'a, const N: usize> Joints<'a, N> {
    fn new(set_count: usize, overlaps: &'a [Overlap<N>]) -> Self {
        let mut heads = alloc::vec![NONE; set_count];
        let mut entries = Vec::with_capacity(2 * overlaps.len());
        for ways in by_pair(overlaps) {
            // Sets that overlap in several ways are not joined.
            let [overlap] = ways else { continue };
            for set in [overlap.from, overlap.to] {
                entries.push(Joint { overlap, next: heads[set] });
                heads[set] = entries.len() - 1;
            }
        }
        Self { heads, entries }
    }
}

/// Places every set. Each set that is not placed yet becomes a root, and a breadth-first search
/// from it places the rest of its group.
fn place<const N: usize>(set_count: usize, overlaps: &[Overlap<N>]) -> Vec<Placement<N>> {
    let joints = Joints::new(set_count, overlaps);
    let unplaced =
        Placement { root: NONE, transform: Transform::IDENTITY, against: None, shared: 0 };
    let mut placements = alloc::vec![unplaced; set_count];
    let mut queue = Vec::with_capacity(set_count);
    let mut visited = 0;

    for root in 0..set_count {
        if placements[root].root != NONE {
            continue;
        }
        placements[root].root = root;
        queue.push(root);

        while let Some(&set) = queue.get(visited) {
            visited += 1;
            let mut entry = joints.heads[set];
            while let Some(&Joint { overlap, next }) = joints.entries.get(entry) {
                entry = next;
                let other = select_unpredictable(overlap.from == set, overlap.to, overlap.from);
                if placements[other].root == NONE {
                    placements[other] = place_against(set, &placements[set], overlap);
                    queue.push(other);
                }
            }
        }
    }
    placements
}

/// Returns the placement of the other set of `overlap`, given the `placement` of `set`.
#[inline]
fn place_against<const N: usize>(
    set: usize,
    placement: &Placement<N>,
    overlap: &Overlap<N>,
) -> Placement<N> {
    let into_set = if overlap.to == set { overlap.transform } else { overlap.transform.inverse() };
    Placement {
        root: placement.root,
        transform: into_set.then(placement.transform),
        against: Some(set),
        shared: overlap.shared,
    }
}

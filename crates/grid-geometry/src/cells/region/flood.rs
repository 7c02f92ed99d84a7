//! The one breadth-first search behind all regions.

use alloc::vec::Vec;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::{Connectivity, Region};
use crate::{Grid, Point, Scalar, Signed};

/// The state of a point during a flood.
pub(super) type Label = u8;
/// Not in any region yet.
pub(super) const UNSEEN: Label = 0;
/// In the region that is growing, but its neighbours have not been looked at.
const QUEUED: Label = 1;
/// In the region that is growing, with its neighbours looked at.
const EXPLORED: Label = 2;
/// In an earlier region, or outside the grid.
const TAKEN: Label = 3;

/// Where a flood keeps its labels.
pub(super) trait Labels<T, const N: usize> {
    fn label(&self, point: Point<T, N>) -> Label;
    fn set_label(&mut self, point: Point<T, N>, label: Label);
}

impl<const N: usize> Labels<i32, N> for Grid<Label, N> {
    #[inline]
    fn label(&self, point: Point<i32, N>) -> Label {
        self.view().get(point).copied().unwrap_or(TAKEN)
    }

    #[inline]
    fn set_label(&mut self, point: Point<i32, N>, label: Label) {
        self[point] = label;
    }
}

impl<T: Scalar, const N: usize> Labels<T, N> for HashMap<Point<T, N>, Label, FxBuildHasher> {
    fn label(&self, point: Point<T, N>) -> Label {
        self.get(&point).copied().unwrap_or(UNSEEN)
    }

    fn set_label(&mut self, point: Point<T, N>, label: Label) {
        self.insert(point, label);
    }
}

/// Grows regions from starting points. Its methods take a function `joins(from, to)`, which says
/// whether a region that has the point `from` also gets its neighbour `to`.
pub(super) struct Flood<'a, L, T, const N: usize> {
    labels: &'a mut L,
    /// The steps to the neighbours that share no side. It is empty for orthogonal connectivity.
    diagonals: Vec<Point<T, N>>,
}

impl<'a, L: Labels<T, N>, T: Signed, const N: usize> Flood<'a, L, T, N> {
    pub(super) fn new(connectivity: Connectivity, labels: &'a mut L) -> Self {
        let mut diagonals = Vec::new();
        if connectivity == Connectivity::Diagonal {
            let is_diagonal = |step: &Point<T, N>| step.abs().element_sum() > T::ONE;
            diagonals.extend(Point::ZERO.neighbors().filter(is_diagonal));
        }
        Self { labels, diagonals }
    }

    /// Grows a region from each of the `starts` that is not already in an earlier region.
    pub(super) fn grow_all(
        mut self,
        starts: impl IntoIterator<Item = Point<T, N>>,
        mut joins: impl FnMut(Point<T, N>, Point<T, N>) -> bool,
    ) -> Vec<Region<T, N>> {
        let mut regions = Vec::new();
        for start in starts {
            if self.labels.label(start) == UNSEEN {
                let region = self.grow(Some(start), &mut joins);
                for &point in &region.points {
                    self.labels.set_label(point, TAKEN);
                }
                regions.push(region);
            }
        }
        regions
    }

    /// Grows one region. It is empty if `start` is `None`.
    pub(super) fn grow(
        &mut self,
        start: Option<Point<T, N>>,
        joins: &mut impl FnMut(Point<T, N>, Point<T, N>) -> bool,
    ) -> Region<T, N> {
        let mut points = Vec::from_iter(start);
        // The points from this index on are the queue.
        let mut explored = 0;
        let mut shared_sides = 0;
        while let Some(&point) = points.get(explored) {
            explored += 1;
            self.labels.set_label(point, EXPLORED);

            // Queues the neighbour if it joins the region, and returns the label that it had
            // before.
            let mut visit = |step| {
                let Some(next) = point.checked_add(step) else { return TAKEN };
                let label = self.labels.label(next);
                if label == UNSEEN && joins(point, next) {
                    self.labels.set_label(next, QUEUED);
                    points.push(next);
                }
                label
            };
            for axis in 0..N {
                let ahead = visit(Point::unit(axis));
                let behind = visit(Point::negative_unit(axis));
                // A side within the region is counted once, by the later of its two cells.
                shared_sides += usize::from(ahead == EXPLORED) + usize::from(behind == EXPLORED);
            }
            for &step in &self.diagonals {
                visit(step);
            }
        }

        // Each cell has 2N sides, and a shared side hides one side of two cells.
        let boundary = 2 * N * points.len() - 2 * shared_sides;
        Region { points, boundary }
    }
}

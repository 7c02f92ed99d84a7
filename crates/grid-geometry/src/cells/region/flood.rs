//! The one breadth-first search behind all regions.

use alloc::vec::Vec;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::{Connectivity, Region};
use crate::{Grid, Point, Scalar, Signed};

/// How far a flood has got with a point.
pub(super) type Label = u8;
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

/// Grows regions, each from a start.
pub(super) struct Flood<'a, L, T, const N: usize> {
    labels: &'a mut L,
    /// The steps to the neighbours that share no side, if those count.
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

    /// A region for each of `starts` that no earlier one has reached.
    pub(super) fn grow_all(
        mut self,
        starts: impl IntoIterator<Item = Point<T, N>>,
        mut joins: impl FnMut(Point<T, N>, Point<T, N>) -> bool,
    ) -> Vec<Region<T, N>> {
        let mut regions = Vec::new();
        for start in starts {
            if self.labels.label(start) == UNSEEN {
                let region = self.grow(Some(start), &mut joins);
                region.points.iter().for_each(|&point| self.labels.set_label(point, TAKEN));
                regions.push(region);
            }
        }
        regions
    }

    pub(super) fn grow(
        &mut self,
        start: Option<Point<T, N>>,
        joins: &mut impl FnMut(Point<T, N>, Point<T, N>) -> bool,
    ) -> Region<T, N> {
        let mut points = Vec::from_iter(start);
        let (mut explored, mut shared_sides) = (0, 0);
        while let Some(&point) = points.get(explored) {
            explored += 1;
            self.labels.set_label(point, EXPLORED);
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
                // A side within the region is counted once, by the later of its two cells.
                shared_sides += usize::from(visit(Point::unit(axis)) == EXPLORED);
                shared_sides += usize::from(visit(Point::negative_unit(axis)) == EXPLORED);
            }
            self.diagonals.iter().for_each(|&step| _ = visit(step));
        }
        Region { boundary: 2 * N * points.len() - 2 * shared_sides, points }
    }
}

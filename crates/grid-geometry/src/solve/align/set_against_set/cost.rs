//! Estimates the steps that each way of finding [shifts](super::shifts) takes.

use alloc::vec::Vec;

use super::MAX_CELLS;
use crate::solve::align::overlap::Wanted;
use crate::solve::align::sets::Sets;
use crate::{Bounds, Point};

/// Counting a shift by sorting takes this many times as long as counting it in a table.
const STEPS_PER_SORTED_SHIFT: u64 = 16;
/// The cost of a way that would need too much memory.
const IMPOSSIBLE: u64 = u64::MAX;

/// Estimates the steps of [`find_overlaps`](super::find_overlaps).
pub(in crate::solve::align) fn estimated_steps<const N: usize>(
    sets: &Sets<N>,
    wanted: Wanted,
) -> u64 {
    let outlines = (0..sets.len()).map(|set| Outline::of(sets.set(set)));
    let outlines: Vec<_> = outlines.filter(|set| set.point_count >= wanted.min_shared).collect();

    let mut per_orientation = 0_u64;
    for (index, to) in outlines.iter().enumerate() {
        for from in &outlines[..index] {
            let (model, scene) =
                if from.point_count <= to.point_count { (from, to) } else { (to, from) };
            let costs = Costs::new(model, scene, wanted.min_shared);
            let cheapest = costs.by_anchors.min(costs.by_counting());
            per_orientation = per_orientation.saturating_add(cheapest);
        }
    }
    per_orientation.saturating_mul(wanted.group.order::<N>() as u64)
}

/// The facts about a set on which the cost of aligning it depends.
pub(super) struct Outline<const N: usize> {
    pub(super) point_count: usize,
    pub(super) bounds: Bounds<i64, N>,
}

impl<const N: usize> Outline<N> {
    pub(super) fn of(points: &[Point<i32, N>]) -> Self {
        let bounds = Bounds::from_points(points.iter().copied());
        Self {
            point_count: points.len(),
            bounds: Bounds::new(bounds.min().map(i64::from), bounds.max().map(i64::from)),
        }
    }

    /// Returns the shifts that make this set's bounding box overlap that of `scene`.
    pub(super) fn shifts_into(&self, scene: &Self) -> Bounds<i64, N> {
        Bounds::new(scene.bounds.min() - self.bounds.max(), scene.bounds.max() - self.bounds.min())
    }
}

/// The estimated steps of each way, for one orientation of the model.
pub(super) struct Costs {
    pub(super) by_anchors: u64,
    pub(super) by_table: u64,
    pub(super) by_sorting: u64,
}

impl Costs {
    pub(super) fn new<const N: usize>(
        model: &Outline<N>,
        scene: &Outline<N>,
        min_shared: usize,
    ) -> Self {
        // A wrong shift is dropped after as many misses as there are anchors. If every second point
        // misses, that takes twice as many look-ups.
        let anchors = (model.point_count - min_shared + 1) as u64;
        let shifts_tried = anchors * scene.point_count as u64;
        let by_anchors = shifts_tried.saturating_mul(2 * anchors);

        let shifts_counted = model.point_count as u64 * scene.point_count as u64;
        let by_table = match model.shifts_into(scene).volume() {
            Some(counters) if counters <= MAX_CELLS => shifts_counted + counters as u64,
            _ => IMPOSSIBLE,
        };
        let can_sort = shifts_counted <= MAX_CELLS as u64;
        let by_sorting =
            if can_sort { STEPS_PER_SORTED_SHIFT * shifts_counted } else { IMPOSSIBLE };

        Self { by_anchors, by_table, by_sorting }
    }

    /// Returns the cost of the cheaper way to count.
    #[inline]
    pub(super) fn by_counting(&self) -> u64 {
        self.by_table.min(self.by_sorting)
    }
}

//! Finds the shifts that put enough points of a turned model on a scene. There are two ways.
//!
//! - **By anchors.** If 98 of a model's 100 points must land on the scene, then one of its first 3
//!   does. Each of those *anchors* is laid on each point of the scene, and that shift is dropped at
//!   the third *miss*: a point that lands on nothing.
//! - **By counting.** A shift that makes 12 points coincide occurs 12 times among all the shifts from
//!   a point of the model to a point of the scene. They are counted in a table, or by sorting.

use alloc::vec::Vec;

use super::cost::{Costs, Outline};
use super::scene::{SceneSet, strides};
use crate::solve::align::budget::AlignBudget;
use crate::solve::align::error::AlignError;
use crate::{Bounds, Point};

/// A shift of the model, and how many of its points then land on the scene.
pub(super) struct Shift<const N: usize> {
    pub(super) translation: Point<i64, N>,
    pub(super) shared: usize,
}

pub(super) struct ShiftSearch<'a, const N: usize> {
    pub(super) model: &'a [Point<i64, N>],
    pub(super) scene: &'a SceneSet<'a, N>,
    pub(super) min_shared: usize,
}

impl<const N: usize> ShiftSearch<'_, N> {
    pub(super) fn run(&self, budget: &mut AlignBudget<'_>) -> Result<Vec<Shift<N>>, AlignError> {
        let bounds = self.model.iter().copied().collect();
        let model_outline = Outline { point_count: self.model.len(), bounds };
        let costs = Costs::new(&model_outline, &self.scene.outline, self.min_shared);

        if costs.by_anchors <= costs.by_counting() {
            // In a solid scene few points miss, so wrong shifts last much longer than estimated.
            // The anchors give up once they have taken as many steps as counting would.
            let max_steps = costs.by_counting().min(budget.work.left());
            let (shifts, steps) = self.by_anchors(bounds, max_steps);
            budget.spend(steps)?;
            if let Some(shifts) = shifts {
                return Ok(shifts);
            }
        }

        budget.spend(costs.by_counting())?;
        if costs.by_sorting <= costs.by_table {
            Ok(self.by_sorting())
        } else {
            Ok(self.by_table(model_outline.shifts_into(&self.scene.outline)))
        }
    }

    /// Returns `(shifts, steps taken)`. The shifts are `None` if it gave up after `max_steps`.
    fn by_anchors(
        &self,
        model_bounds: Bounds<i64, N>,
        max_steps: u64,
    ) -> (Option<Vec<Shift<N>>>, u64) {
        let Self { model, scene, min_shared } = *self;
        let max_misses = model.len() - min_shared;

        // If no point may miss, the whole model must stay inside the scene's bounding box.
        let must_stay_inside = max_misses == 0;
        let shifts_inside = Bounds::new(
            scene.outline.bounds.min() - model_bounds.min(),
            scene.outline.bounds.max() - model_bounds.max(),
        );
        if must_stay_inside && shifts_inside.is_empty() {
            return (Some(Vec::new()), 0);
        }

        let mut shifts = Vec::new();
        let mut steps = 0;
        for (anchor_index, &anchor) in model[..=max_misses].iter().enumerate() {
            for target in scene.points {
                let translation = target.map(i64::from) - anchor;
                if must_stay_inside && !shifts_inside.contains(translation) {
                    continue;
                }
                let lands = |&point: &Point<i64, N>| scene.contains(point + translation);

                // Assume that the earlier anchors miss. If one lands, it has found this shift
                // already.
                let mut misses = anchor_index;
                let mut unchecked = model[anchor_index + 1..].iter();
                for point in &mut unchecked {
                    if misses > max_misses {
                        break;
                    }
                    misses += usize::from(!lands(point));
                }

                steps += (model.len() - anchor_index - unchecked.len()) as u64;
                if steps > max_steps {
                    return (None, steps);
                }
                if misses <= max_misses && !model[..anchor_index].iter().any(lands) {
                    shifts.push(Shift { translation, shared: model.len() - misses });
                }
            }
        }
        (Some(shifts), steps + scene.points.len() as u64)
    }

    /// Keeps a counter for each shift in `possible_shifts`.
    fn by_table(&self, possible_shifts: Bounds<i64, N>) -> Vec<Shift<N>> {
        let mut counts = alloc::vec![0_u32; possible_shifts.volume().expect("the cost is finite")];

        // An index is linear in the point, so the index of `end - start` is the difference of their
        // indices. Each of those may overflow, but their difference does not.
        let strides = strides(possible_shifts);
        let index_of = |point: Point<i64, N>| {
            let terms = (0..N).map(|axis| point[axis].wrapping_mul(strides[axis]));
            terms.fold(0, i64::wrapping_add)
        };
        let end_index = |end: &Point<i32, N>| index_of(end.map(i64::from) - possible_shifts.min());
        let end_indices: Vec<_> = self.scene.points.iter().map(end_index).collect();
        for &start in self.model {
            let start_index = index_of(start);
            for end_index in &end_indices {
                counts[end_index.wrapping_sub(start_index) as usize] += 1;
            }
        }

        let counted = possible_shifts.points().zip(counts);
        counted
            .map(|(translation, count)| Shift { translation, shared: count as usize })
            .filter(|shift| shift.shared >= self.min_shared)
            .collect()
    }

    /// Lists every shift, and sorts them so that equal ones are next to each other.
    fn by_sorting(&self) -> Vec<Shift<N>> {
        let mut translations = Vec::with_capacity(self.model.len() * self.scene.points.len());
        for &start in self.model {
            translations.extend(self.scene.points.iter().map(|end| end.map(i64::from) - start));
        }
        translations.sort_unstable();

        let runs = translations.chunk_by(|a, b| a == b).filter(|run| run.len() >= self.min_shared);
        runs.map(|run| Shift { translation: run[0], shared: run.len() }).collect()
    }
}

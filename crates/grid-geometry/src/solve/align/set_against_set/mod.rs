//! The method for dense sets, whose pairs of points match in countless ways. It takes two sets at a
//! time, in one orientation after another.
//!
//! The smaller set is the *model* and the larger is the *scene*. Once the model is turned, only its
//! shift is unknown. [`shifts`] finds that, in the way that [`cost`] estimates to be the cheapest.

mod cost;
mod scene;
mod shifts;

use alloc::vec::Vec;

pub(super) use cost::estimated_steps;
use scene::SceneSet;
use shifts::{Shift, ShiftSearch};

use super::budget::{AlignBudget, MAX_OVERLAPS};
use super::error::AlignError;
use super::overlap::{Overlap, Wanted};
use super::sets::Sets;
use crate::{Point, Transform};

/// A box of up to this many cells may get a bit or a counter for each cell.
const MAX_CELLS: usize = 1 << 25;

pub(super) fn find_overlaps<const N: usize>(
    sets: &Sets<N>,
    wanted: Wanted,
    mut budget: AlignBudget<'_>,
) -> Result<Vec<Overlap<N>>, AlignError> {
    let mut overlaps = Vec::new();
    for to in 0..sets.len() {
        budget.current_set = to;
        // Every set becomes a scene here, even if none is needed, because that checks it for
        // repeats.
        let to_as_scene = SceneSet::new(sets, to)?;

        for from in 0..to {
            let (from_points, to_points) = (sets.set(from), sets.set(to));
            if from_points.len().min(to_points.len()) < wanted.min_shared {
                continue;
            }
            let model_is_from = from_points.len() <= to_points.len();
            let (model, scene) = if model_is_from {
                (spread_out(from_points), &to_as_scene)
            } else {
                (spread_out(to_points), &SceneSet::new(sets, from)?)
            };

            let first_new = overlaps.len();
            for turn in wanted.group.orientations() {
                let turned: Vec<_> = model.iter().map(|&point| turn.apply(point)).collect();
                let search = ShiftSearch { model: &turned, scene, min_shared: wanted.min_shared };
                for Shift { translation, shared } in search.run(&mut budget)? {
                    let onto_scene = Transform::new(turn, translation);
                    let transform = if model_is_from { onto_scene } else { onto_scene.inverse() };
                    overlaps.push(Overlap { from, to, transform, shared });
                }
                budget.give_up_if(overlaps.len() > MAX_OVERLAPS)?;
            }
            overlaps[first_new..].sort_by_cached_key(|overlap| {
                (overlap.transform.orientation.index(), overlap.transform.translation)
            });
        }
    }
    Ok(overlaps)
}

/// Returns the points in the order of their bit-reversed indices, such as 0, 4, 2, 6, 1, 5, 3, 7.
///
/// Neighbouring points tend to land on the scene or miss it together. In this order, points that
/// follow each other are usually far apart, so a wrong shift shows sooner.
fn spread_out<const N: usize>(points: &[Point<i32, N>]) -> Vec<Point<i64, N>> {
    let bits = points.len().next_power_of_two().ilog2();
    let reversed = |index: usize| index.reverse_bits().unbounded_shr(usize::BITS - bits);
    let reordered = (0..1 << bits).filter_map(|index| points.get(reversed(index)));
    reordered.map(|point| point.map(i64::from)).collect()
}

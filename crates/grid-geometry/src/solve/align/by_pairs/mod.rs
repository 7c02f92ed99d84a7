//! The method for sparse sets: an index of their pairs of points.
//!
//! A pair's *key* is the absolute values of the coordinates of its difference, in any order. No
//! motion changes it. Two pairs with the same key are a *match*, and suggest the motion that takes
//! one to the other:
//!
//! ```text
//!   pair                       difference   key
//!   set 0:  (1, 1)  (4, 2)     ( 3, 1)      1 and 3   \  a match: a quarter turn
//!   set 1:  (3, 1)  (2, 4)     (-1, 3)      1 and 3   /  and a shift by (4, 0)
//!   set 1:  (3, 1)  (0, 3)     (-3, 2)      2 and 3
//! ```
//!
//! | Module | Job |
//! | --- | --- |
//! | [`classes`] | Picks the few pairs that are enough to find every overlap |
//! | [`listing`] | Lists those pairs, with the hashes of their keys |
//! | [`index`] | Finds a set's matches with all earlier sets |
//! | [`search`] | Turns matches into motions that are worth proving |
//! | [`proof`], [`small`] | Count the points that coincide under a motion |
//! | [`batches`] | Spreads many sets over threads |

mod batches;
mod classes;
mod index;
mod listing;
mod proof;
mod search;
mod small;

use alloc::vec::Vec;

pub(super) use batches::SETS_FOR_THREADS;
pub(super) use classes::Classes;
use index::PairIndex;
use search::OverlapSearch;

use super::budget::{AlignBudget, STEPS_PER_PAIR};
use super::error::AlignError;
use super::overlap::{Overlap, Wanted};
use super::sets::Sets;

pub(super) fn find_overlaps<const N: usize>(
    sets: &Sets<N>,
    wanted: Wanted,
    classes: Classes,
    mut budget: AlignBudget<'_>,
) -> Result<Vec<Overlap<N>>, AlignError> {
    // A single set overlaps nothing, so it needs no pairs, however many points it has.
    let min_points = if sets.len() > 1 { wanted.min_shared } else { usize::MAX };
    let index = PairIndex::new(sets, classes, min_points, budget.pairs_left())?;
    budget.spend(STEPS_PER_PAIR * index.pair_count() as u64)?;

    let min_matches = classes.fewest_pairs(wanted.min_shared);
    batches::run(sets.len(), budget, |batch, budget| {
        OverlapSearch::new(sets, &index, wanted, min_matches, budget).run(batch)
    })
}

//! How long to search for a first fit.
//!
//! A puzzle of 12 x 12 that has lost a tile could still be 143 x 1, and where edges repeat, the search
//! of such a row has no end in sight. So the search stops now and then, and looks at how much of the
//! picture can be put together. If that plainly shows the fault, it is reported at once.

use grid_geometry::{Fits, PartialFit, Point2};
use rustc_hash::FxHashMap;

use super::error::Failure;
use crate::{Fit, Tiles};

const STEPS_BEFORE_FIRST_LOOK: u64 = 1 << 22;

/// The first of the `fits`. Unless the search `may_stop_early`, its limit is used in full.
pub(crate) fn first_fit(
    tiles: &Tiles,
    fits: &mut Fits<'_>,
    may_stop_early: bool,
) -> Result<Fit, Box<Failure>> {
    let mut steps = if may_stop_early { STEPS_BEFORE_FIRST_LOOK } else { u64::MAX };
    loop {
        let unfinished = match fits.next_within(steps) {
            Some(Ok(fit)) => return Ok(fit),
            Some(Err(undecided)) => undecided.size,
            None => return Err(Failure::without_fit(tiles, fits.best_partial(), None)),
        };
        let partial = fits.best_partial();
        if fits.work().left() == 0 || shows_the_fault(tiles, &partial, unfinished) {
            return Err(Failure::without_fit(tiles, partial, Some(unfinished)));
        }
        // Search as long again as so far.
        steps = fits.work().steps();
    }
}

/// Whether the tiles were plainly cut from a rectangle that they no longer fill, while the search has
/// come to the `unfinished` one.
fn shows_the_fault(tiles: &Tiles, partial: &PartialFit, unfinished: Point2) -> bool {
    let [width, height] = partial.size.0.map(|side| side as usize);
    let short_side = width.min(height);
    let is_nearly_whole = short_side >= 3 && (1..short_side).contains(&partial.faults());
    // Then the search will tell whether the faults are real.
    let is_still_to_come =
        width * height == tiles.ids.len() && short_side <= unfinished.y() as usize;
    is_nearly_whole && !is_still_to_come && !could_fit_by_chance(tiles)
}

/// Whether edges repeat so often that a wrong rectangle could be nearly filled. If an edge is like m
/// of those of n tiles, about m² / 4n turned tiles suit a place with two neighbours. While that is
/// well below 1, wrong pieces stay small.
fn could_fit_by_chance(tiles: &Tiles) -> bool {
    let (count, mut class_sizes) = (tiles.ids.len(), FxHashMap::default());
    for edge in (0..count).filter_map(|tile| tiles.edges(tile)).flatten() {
        *class_sizes.entry(edge.class()).or_insert(0.0) += 1.0;
    }
    let alike = class_sizes.values().map(|size| size * size).sum::<f64>() / (4 * count) as f64;
    alike * alike > count as f64
}

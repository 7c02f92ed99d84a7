//! How long to search for a first fit.
//!
//! A puzzle of 12 x 12 that has lost a tile could still be 143 x 1. If edges repeat, the search for
//! such a row may never end. So the search pauses from time to time, and we look at how much of the
//! picture can be put together. If that clearly shows the fault, we report it at once.

use grid_geometry::{Fits, PartialFit, Point2};
use rustc_hash::FxHashMap;

use super::error::Failure;
use crate::{Fit, Tiles};

const STEPS_BEFORE_FIRST_PAUSE: u64 = 1 << 22;

/// Returns the first of the `fits`. If `may_stop_early` is false, only the work limit stops the
/// search.
pub(crate) fn first_fit(
    tiles: &Tiles,
    fits: &mut Fits<'_>,
    may_stop_early: bool,
) -> Result<Fit, Box<Failure>> {
    let mut steps = if may_stop_early { STEPS_BEFORE_FIRST_PAUSE } else { u64::MAX };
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
        // Double the total number of steps before the next pause.
        steps = fits.work().steps();
    }
}

/// Whether the `partial` fit clearly shows that the tiles were cut from a rectangle that they no
/// longer fill. `unfinished` is the rectangle that the search is trying.
fn shows_the_fault(tiles: &Tiles, partial: &PartialFit, unfinished: Point2) -> bool {
    let [width, height] = partial.size.0.map(|side| side as usize);
    let short_side = width.min(height);
    let is_nearly_whole = short_side >= 3 && (1..short_side).contains(&partial.faults());
    // The search tries ever thinner rectangles. If it has not finished the partial fit's rectangle,
    // it will still find out whether the faults are real.
    let is_still_to_come =
        width * height == tiles.ids.len() && short_side <= unfinished.y() as usize;
    is_nearly_whole && !is_still_to_come && !could_fit_by_chance(tiles)
}

/// Whether edges repeat so often that a wrong rectangle could be nearly filled.
///
/// Suppose that there are n tiles, and that a typical edge occurs m times among them. Then about m²
/// / 4n turned tiles fit a place that has two neighbours. While that is well below 1, wrong pieces
/// stay small. We draw the line at 1/4, where m² = n.
fn could_fit_by_chance(tiles: &Tiles) -> bool {
    let tile_count = tiles.ids.len();
    let mut occurrences = FxHashMap::default();
    for edge in (0..tile_count).filter_map(|tile| tiles.edges(tile)).flatten() {
        *occurrences.entry(edge.class()).or_insert(0.0) += 1.0;
    }

    // This is the average over all edges, so an edge that occurs k times adds k to the sum k times.
    let sum: f64 = occurrences.values().map(|times| times * times).sum();
    let typical_occurrences = sum / (4 * tile_count) as f64;
    typical_occurrences * typical_occurrences > tile_count as f64
}

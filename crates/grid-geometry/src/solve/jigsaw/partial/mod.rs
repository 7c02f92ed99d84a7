//! Finds the tiles that are at fault when there is no fit.
//!
//! It works as a person would: it puts a small square together, adds the tiles whose place is sure,
//! and looks at what is left over. The result is a likely explanation, not a proof.
//!
//! | Module | Job |
//! | --- | --- |
//! | `patch` | Grows a patch of connected tiles, without backtracking |
//! | `report` | [`PartialFit`], which lists what is wrong with a patch |

mod patch;
mod report;

use alloc::vec::Vec;
use core::cmp::Reverse;

use self::patch::Patch;
pub use self::report::PartialFit;
use super::growing::growth::{AnchorPlace, Growth};
use super::search::StopReason;
use super::tiles::index::TileIndex;
use super::tiles::pose::{Placements, Pose};
use super::tiles::puzzle::Puzzle;
use crate::{Bounds2, Point2};

/// How many tiles to start a patch from. Where edges repeat, a patch can go wrong, and another
/// anchor may do better.
const ANCHORS: usize = 6;

/// How often a patch grows. After each round, the tiles around its faults are taken off again.
const ROUNDS: usize = 3;

/// The longest side of the square that a patch starts from.
const MAX_SQUARE_SIDE: i32 = 9;

/// The steps that the search for a square of one size may take.
const STEPS_PER_SQUARE: u64 = 1 << 21;

/// Grows patches from a few anchors, and returns the one with the fewest faults.
pub(super) fn diagnose(puzzle: &Puzzle) -> PartialFit {
    let tiles = TileIndex::new(puzzle, None);
    let rank = |fit: &PartialFit| (fit.faults(), Reverse(fit.placed.len()));

    let mut best = PartialFit::new(puzzle, Vec::new());
    for anchor in tiles.kinds_by_rarity().into_iter().take(ANCHORS) {
        let mut patch = Patch::new(&tiles, starting_square(&tiles, anchor));
        for _ in 0..ROUNDS {
            patch.grow();
            let fit = PartialFit::new(puzzle, patch.placements());
            if rank(&fit) < rank(&best) {
                best = fit;
            }
            let is_good_enough = best.faults() <= 1 && !best.placed.is_empty();
            if is_good_enough || patch.has_given_up() {
                return best;
            }
            patch.remove_tiles_around_faults();
        }
    }
    if best.is_convincing() {
        return best;
    }

    // If many tiles are missing, the rest make a shape with many gaps. That has more faults than a
    // small patch, but says more.
    let largest = largest_patch_of_any_shape(&tiles);
    if largest.len() > best.placed.len() { PartialFit::new(puzzle, largest) } else { best }
}

/// Grows patches from a few single tiles, each of which is in no earlier patch. Returns the
/// largest.
fn largest_patch_of_any_shape(tiles: &TileIndex<'_>) -> Placements {
    // The rarest tiles are those without neighbours, so this takes anchors from the end of the
    // list.
    let mut anchors = tiles.kinds_by_rarity();
    let mut largest = Placements::new();
    for _ in 0..ANCHORS {
        let Some(anchor) = anchors.pop() else { break };
        let mut patch = Patch::new(tiles, single_tile(anchor));
        patch.add_matching_tiles();
        anchors.retain(|&tile| !patch.contains(tile));

        let placements = patch.placements();
        if placements.len() > largest.len() {
            largest = placements;
        }
    }
    largest
}

/// Returns some tiles that very likely belong together. They come from a square that has `anchor`
/// in a corner. If no square is found, it returns the anchor alone.
fn starting_square(tiles: &TileIndex<'_>, anchor: usize) -> Placements {
    // Wherever the anchor is, it has room for a square of half the picture's side. Faulty tiles may
    // spoil that square, so smaller ones are tried too: for example 9, 6, 3 and 2 tiles wide.
    let longest_side = (tiles.puzzle.len().isqrt() as i32 / 2).min(MAX_SQUARE_SIDE);
    for side in (3..=longest_side).rev().step_by(3).chain([2]) {
        let Some(mut square) = find_square(tiles, anchor, side) else { continue };
        // A tile on the outside has so few neighbours that it may match them by chance. So the
        // outside is dropped if that leaves at least 3 x 3 tiles.
        if side >= 5 {
            let inside = Bounds2::from_points(square.iter().map(|&(place, _)| place)).grow(-1);
            square.retain(|&(place, _)| inside.contains(place));
        }
        return square;
    }
    single_tile(anchor)
}

/// Searches for a square of `side` x `side` tiles that has `anchor` in a corner.
fn find_square(tiles: &TileIndex<'_>, anchor: usize, side: i32) -> Option<Placements> {
    let mut growth = Growth::new(tiles, Point2::splat(side), AnchorPlace::TopLeftCorner);
    let mut steps = 0;
    // The first four turns are the rotations.
    for turn in 0..4 {
        growth.restart(Pose::new(anchor, turn));
        if let StopReason::FullBoard = growth.run(tiles, &mut steps, STEPS_PER_SQUARE) {
            return Some(growth.placements());
        }
    }
    None
}

fn single_tile(tile: usize) -> Placements {
    alloc::vec![(Point2::ZERO, Pose::new(tile, 0))]
}

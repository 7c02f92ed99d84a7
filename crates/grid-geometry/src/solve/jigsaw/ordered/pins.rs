//! The pins that each plan starts from.
//!
//! If the caller gave pins, those are used. Otherwise the search pins a corner tile if it can, so
//! that it does not find each fit in every orientation. On a square board whose tiles may rotate,
//! one pin is enough: any fit can be rotated so that the tile is at the top left. On an oblong
//! board, the tile is at either the top left or the top right, so there are two cases.

use alloc::vec::Vec;

use super::rim::{Rim, outer_sides};
use crate::solve::jigsaw::tiles::index::TileIndex;
use crate::solve::jigsaw::tiles::pose::Placements;
use crate::{Bounds2, Point2};

/// A division of the search into cases, each given by its pins. Every fit, in some orientation,
/// agrees with at least one of the cases.
pub(super) type CaseSplit = Vec<Placements>;

/// Returns alternative ways to split the search of a board of this size. Any one of them leads to
/// all fits. If there is none, there is no fit.
pub(super) fn case_splits(tiles: &TileIndex<'_>, size: Point2) -> Vec<CaseSplit> {
    let one_case = |pins: Placements| alloc::vec![alloc::vec![pins]];
    if !tiles.puzzle.pins.is_empty() {
        return match given_pins(tiles, size) {
            Some(pins) => one_case(pins),
            None => Vec::new(),
        };
    }

    // If marked edges can lie inside the board, so can a tile that would suit a corner.
    let rim = Rim::new(tiles.puzzle, size);
    if !rim.needs_all_marked_edges {
        return one_case(Placements::new());
    }

    let mut splits = Vec::new();
    for kind in tiles.kinds.all() {
        let cases = corner_cases(tiles, kind, rim, size);
        if !cases.is_empty() {
            splits.push(cases);
        }
        // A board has only four corner tiles.
        if splits.len() == 4 {
            break;
        }
    }
    splits
}

/// Returns the caller's pins as representatives of their kinds, or `None` if no fit can obey them.
fn given_pins(tiles: &TileIndex<'_>, size: Point2) -> Option<Placements> {
    let puzzle = tiles.puzzle;
    let board = Bounds2::from_min_size(Point2::ZERO, size);
    let mut pins = Placements::new();
    let mut is_pinned = alloc::vec![false; puzzle.len()];
    for &(place, pose) in &puzzle.pins {
        // The pins are sorted by place.
        let is_place_taken = pins.last().is_some_and(|&(previous, _)| previous == place);
        if !board.contains(place)
            || is_place_taken
            || is_pinned[pose.tile()]
            || !puzzle.group.contains(pose.orientation())
        {
            return None;
        }
        is_pinned[pose.tile()] = true;
        pins.push((place, tiles.kinds.representative(pose)));
    }
    Some(pins)
}

/// Returns a case for each way to pin `kind` in a corner, except the ways that are an earlier case
/// with the whole board turned. The result is empty if the kind suits no corner.
fn corner_cases(tiles: &TileIndex<'_>, kind: usize, rim: Rim, size: Point2) -> CaseSplit {
    let TileIndex { puzzle, kinds, .. } = tiles;
    let [right, bottom] = (size - 1).0;
    let corners = [[0, 0], [right, 0], [0, bottom], [right, bottom]].map(Point2::from);

    let mut cases = CaseSplit::new();
    let mut covered = Placements::new();
    for pose in kinds.poses_of(kind) {
        for corner in corners {
            let suits_corner = rim.allows(puzzle.edges_of(pose), outer_sides(corner, size));
            if !suits_corner || covered.contains(&(corner, pose)) {
                continue;
            }
            cases.push(alloc::vec![(corner, pose)]);

            for orientation in puzzle.group.orientations() {
                if orientation.apply_to_size(size) == size {
                    let turned_corner = orientation.apply_to_cell(corner, size);
                    let turned_pose = kinds.representative(pose.then(orientation.index()));
                    covered.push((turned_corner, turned_pose));
                }
            }
        }
    }
    cases
}

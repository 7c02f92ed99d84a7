//! The search when no tile's place is known. It grows the rectangle around one tile, the *anchor*,
//! as the documentation of [`Jigsaw`](crate::Jigsaw) shows.
//!
//! A [`Growth`] finds only the fits that have the anchor in their top left quarter. So this module
//! runs it once for each orientation of the anchor, which brings each quarter to the top left.

pub(super) mod growth;

use alloc::vec::Vec;

use self::growth::{AnchorPlace, Growth};
use super::search::{Branch, RectangleSearch, StopReason};
use super::tiles::index::TileIndex;
use super::tiles::pose::Pose;
use crate::{Bounds2, Grid, Orientation2, Point2};

pub(super) struct GrowingSearch {
    growth: Growth,
    /// The anchor's kind, or `None` if each kind in turn is the anchor, in the top left corner.
    anchor_kind: Option<usize>,
    /// The orientations that an anchor starts in.
    orientations: Vec<Orientation2>,
    /// A stack of the anchors that are still to be tried.
    untried_anchors: Vec<Pose>,
}

impl GrowingSearch {
    /// `size` is no taller than it is wide.
    pub(super) fn new(tiles: &TileIndex<'_>, size: Point2, kinds_by_rarity: &[usize]) -> Self {
        // Each tile of the anchor's kind finds every fit again. If even the rarest kind has more
        // tiles than there are kinds, trying each kind in the corner is less work.
        let rarest = kinds_by_rarity[0];
        let is_rare_enough = tiles.kinds.counts[rarest] as usize <= kinds_by_rarity.len();
        let (kinds_to_try, anchor_place) = if is_rare_enough {
            (&kinds_by_rarity[..1], AnchorPlace::TopLeftQuarter)
        } else {
            (kinds_by_rarity, AnchorPlace::TopLeftCorner)
        };

        let orientations = anchor_orientations(tiles, size);
        let mut untried_anchors = Vec::new();
        for &kind in kinds_to_try {
            for orientation in &orientations {
                untried_anchors.push(Pose::new(kind, orientation.index()));
            }
        }
        untried_anchors.reverse();

        Self {
            growth: Growth::new(tiles, size, anchor_place),
            anchor_kind: is_rare_enough.then_some(rarest),
            orientations,
            untried_anchors,
        }
    }
}

/// Returns the orientations that the anchor must start in, so that every fit of this size is found.
fn anchor_orientations(tiles: &TileIndex<'_>, size: Point2) -> Vec<Orientation2> {
    let mut orientations = Vec::new();
    for orientation in Orientation2::all() {
        // The four rotations bring each quarter of a square to the top left. An oblong may also
        // stand upright, so it needs all eight orientations.
        let is_needed = orientation.is_rotation() || size.x() != size.y();
        let size_turned_back = orientation.inverse().apply_to_size(size);
        if is_needed && tiles.puzzle.orientation_for_wanted_size(size_turned_back).is_some() {
            orientations.push(orientation);
        }
    }
    orientations
}

impl RectangleSearch for GrowingSearch {
    fn run(&mut self, tiles: &TileIndex<'_>, steps: &mut u64, limit: u64) -> StopReason {
        loop {
            match self.growth.run(tiles, steps, limit) {
                StopReason::Exhausted => match self.untried_anchors.pop() {
                    Some(anchor) => self.growth.restart(anchor),
                    None => return StopReason::Exhausted,
                },
                reason => return reason,
            }
        }
    }

    fn full_board(&self) -> (Grid<Pose>, Branch) {
        let placements = self.growth.placements();
        let bounds = Bounds2::from_points(placements.iter().map(|&(place, _)| place));
        let mut board = Grid::from_size(bounds.size(), Pose::default());
        for &(place, pose) in &placements {
            board[place - bounds.min()] = pose;
        }

        let (anchor_place, _) = placements[0];
        let turn = self.growth.anchor().turn();
        (board, Branch::Anchor { turn, place: anchor_place - bounds.min() })
    }

    fn first_branch_with(&self, board: &Grid<Pose>) -> Option<Branch> {
        let size = board.size();
        for (place, pose) in board.cells() {
            // On the boards that this search returns, the anchor is always unturned.
            let can_be_anchor =
                pose.turn() == 0 && self.anchor_kind.is_none_or(|kind| kind == pose.tile());
            if !can_be_anchor {
                continue;
            }
            for orientation in &self.orientations {
                let turned_size = orientation.apply_to_size(size);
                if self.growth.can_find(turned_size, orientation.apply_to_cell(place, size)) {
                    return Some(Branch::Anchor { turn: orientation.index(), place });
                }
            }
        }
        None
    }

    fn fullest_board(&self) -> &[(Point2, Pose)] {
        &self.growth.fullest_board
    }
}

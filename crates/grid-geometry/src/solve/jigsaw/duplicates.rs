//! Makes sure that each fit is returned only once.
//!
//! A search may find the same fit several times: turned as a whole, or in another
//! [`Branch`](super::search::Branch). Remembering every fit would take too much memory, so a rule
//! that needs no memory picks one of those times. It accepts a board only if both of these hold:
//!
//! 1. Of all orientations of the board that the search can find, this one sorts first.
//! 2. The search is in the first branch that has this board.
//!
//! In a puzzle with very many fits, it may take a long time until a board passes that rule. So the
//! first few fits are accepted as soon as they are found, and remembered.

use alloc::vec::Vec;

use super::search::RectangleSearch;
use super::tiles::index::TileIndex;
use super::tiles::pose::Pose;
use crate::Grid;

const MAX_REMEMBERED: usize = 256;

#[derive(Default)]
pub(super) struct DuplicateFilter {
    /// A sorted list of the first fits, each in its orientation that sorts first.
    remembered: Vec<Grid<Pose>>,
}

impl DuplicateFilter {
    /// Returns the full board at which `search` has stopped, or `None` if the same fit is accepted
    /// at an earlier or a later time.
    pub(super) fn accept(
        &mut self,
        search: &dyn RectangleSearch,
        tiles: &TileIndex<'_>,
    ) -> Option<Grid<Pose>> {
        let (board, branch) = search.full_board();
        let smaller = smaller_orientation(&board, search, tiles);
        let smallest = smaller.as_ref().unwrap_or(&board);

        match self.remembered.binary_search(smallest) {
            Ok(_) => None,
            Err(index) if self.remembered.len() < MAX_REMEMBERED => {
                self.remembered.insert(index, smallest.clone());
                Some(board)
            }
            Err(_) => {
                let passes_the_rule =
                    smaller.is_none() && search.first_branch_with(&board) == Some(branch);
                passes_the_rule.then_some(board)
            }
        }
    }
}

/// Of the orientations of `board` that the search can find, returns the one that sorts first.
/// Returns `None` if that is `board` itself.
fn smaller_orientation(
    board: &Grid<Pose>,
    search: &dyn RectangleSearch,
    tiles: &TileIndex<'_>,
) -> Option<Grid<Pose>> {
    let mut smallest = None;
    // The first orientation of a group is the identity.
    for orientation in tiles.puzzle.group.orientations().skip(1) {
        let turn = orientation.index();
        let turned =
            board.oriented(orientation).map(|pose| tiles.kinds.representative(pose.then(turn)));
        let can_be_found = search.first_branch_with(&turned).is_some();
        if can_be_found && turned < *smallest.as_ref().unwrap_or(board) {
            smallest = Some(turned);
        }
    }
    smallest
}

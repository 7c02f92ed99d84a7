//! The interface that the two backtracking searches, `ordered` and `growing`, have in common.

use super::tiles::index::TileIndex;
use super::tiles::pose::Pose;
use crate::{Grid, Point2};

/// A backtracking search of one rectangle, which can stop and continue later.
pub(super) trait RectangleSearch {
    /// Searches until the board is full, `steps` reaches `limit`, or there is nothing left to try.
    /// A step is one lookup of candidates, or one of those candidates.
    fn run(&mut self, tiles: &TileIndex<'_>, steps: &mut u64, limit: u64) -> StopReason;

    /// After [`StopReason::FullBoard`], returns that board and the branch in which it was found.
    fn full_board(&self) -> (Grid<Pose>, Branch);

    /// Returns a branch in which the search finds this full board, or `None` if it never finds it.
    /// If there are several such branches, every call returns the same one.
    fn first_branch_with(&self, board: &Grid<Pose>) -> Option<Branch>;

    /// The fullest board that the search has had, or nearly. It is empty if the search does not
    /// record that.
    fn fullest_board(&self) -> &[(Point2, Pose)] {
        &[]
    }
}

/// Why [`RectangleSearch::run`] returned.
pub(super) enum StopReason {
    FullBoard,
    StepLimit,
    Exhausted,
}

/// One of the parts that a search is divided into, by how it lays its first tile.
///
/// Two branches may find the same board, but one branch finds it only once. So a board and a branch
/// together identify one moment of the search, which [`duplicates`](super::duplicates) relies on.
///
/// Scouts are the exception: a branch later finds the board that its scout has found. That does no
/// harm, because scouts stop at the first fit, and the first fit is always remembered.
#[derive(PartialEq)]
pub(super) enum Branch {
    /// In the ordered search: the index of a plan.
    Plan(usize),
    /// In the growing search: the turn that the anchor started in, and its place on the full board.
    Anchor { turn: usize, place: Point2 },
}

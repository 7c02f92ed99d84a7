//! What the two searches have in common.

use alloc::vec::Vec;

use super::tiles::index::Stock;
use super::tiles::pose::Pose;
use crate::{Grid, Point2};

/// A backtracking search of one rectangle, which can pause and go on.
pub(super) trait Search {
    /// Searches on until `steps` reaches `limit`. A step is one look-up, or one tile that it lists.
    fn run(&mut self, stock: &Stock<'_>, steps: &mut u64, limit: u64) -> Pause;

    /// The kinds on the full board after a [`Pause::Fit`], and the start that led there.
    fn found(&self) -> (Grid<Pose>, Start);

    /// One of the starts that lead to this full board, if any does, and always the same one.
    fn first_start_for(&self, board: &Grid<Pose>) -> Option<Start>;

    /// About the most kinds that were on the board at once, if the search keeps track of that.
    fn deepest(&self) -> &[(Point2, Pose)] {
        &[]
    }
}

pub(super) enum Pause {
    Fit,
    Limit,
    End,
}

/// A search starts afresh several times, and finds no board twice from one start, unless that is
/// the first that it finds. This tells the
/// starts apart, by a number and by where on the board the first tile lies.
pub(super) type Start = (usize, Point2);

/// Tiles and their places.
pub(super) type Laid = Vec<(Point2, Pose)>;

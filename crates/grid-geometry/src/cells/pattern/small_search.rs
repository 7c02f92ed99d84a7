//! Pattern search in a small bit grid, whose rows are one word each.
//!
//! It shifts and ANDs the rows directly. Making the shifted copies of `bit_search.rs` would take
//! longer than this whole search.

use super::{Matches, Pattern};
use crate::word::low_bits;
use crate::{BitGrid, Orientation2};

/// The longest side of a small grid.
const LONGEST_SIDE: usize = 64;

/// This search tests every cell of the pattern, even when no place is left, so they must be few.
const MAX_CELLS: usize = 16;

/// Whether the grid and the pattern are small enough for [`search`].
#[inline]
pub(super) fn suits(grid: &BitGrid, pattern: &Pattern) -> bool {
    grid.width() <= LONGEST_SIDE
        && grid.height() <= LONGEST_SIDE
        && pattern.cells.len() <= MAX_CELLS
}

/// Adds the matches in one orientation.
#[inline]
pub(super) fn search(
    grid: &BitGrid,
    pattern: &Pattern,
    orientation: Orientation2,
    matches: &mut Matches,
) {
    let Some(room) = pattern.room(orientation, grid.extent()) else { return };
    // A word for each row, with a bit for each place where all cells tested so far match.
    let mut places = [low_bits(room.width()); LONGEST_SIDE];
    let places = &mut places[..room.height()];
    for (cell, &set) in pattern.cells_in(orientation) {
        let inversion = if set { 0 } else { u64::MAX };
        for (places, row) in places.iter_mut().zip(&grid.words()[cell.y() as usize..]) {
            *places &= (row ^ inversion) >> cell.x();
        }
    }
    matches.push_rows(orientation, places);
}

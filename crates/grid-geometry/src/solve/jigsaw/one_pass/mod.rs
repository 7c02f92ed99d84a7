//! Solves a puzzle with unique edges in one pass, without a search.
//!
//! Edges are *unique* if no two are in the same class, except for two that touch in the fit.
//!
//! The number of classes gives the size. A *seam* is a line where two tiles touch. A rectangle of n
//! tiles has 4n edges and 2n - columns - rows seams, and each seam joins two edges of one class. So
//! there are at most 2n + columns + rows classes, and exactly that many if the edges are unique.
//! For 12 tiles with 31 classes, columns + rows is 7, so the size is 4 x 3. If the rim is marked,
//! only the seams have classes of their own, and the size follows in the same way.
//!
//! If that rectangle can be laid, every fit is that rectangle, rotated or mirrored: any fit must
//! join the same pairs of edges, and those hold each tile in its place. The code does not assume
//! that the edges are unique. If they are not, one of its checks fails, and a search takes over.
//!
//! | Module | Job |
//! | --- | --- |
//! | `laying` | Lays the rectangle, with tiles in any orientation |
//! | `turning` | Turns the whole rectangle to suit the group, the size and the pins |

mod laying;
mod turning;

use super::tiles::kinds::Appearance;
use super::tiles::pose::PlacedTile;
use super::tiles::puzzle::Puzzle;
use crate::{Grid, Group};

/// What the one pass has proved.
pub(super) enum Outcome {
    OnlyFit(Grid<PlacedTile>),
    NoFit,
    /// Nothing is proved: there may be any number of fits.
    NeedsSearch,
}

pub(super) fn solve(puzzle: &Puzzle, appearance: Option<&mut Appearance<'_>>) -> Outcome {
    // Two tiles with a marked rim can look the same although their edges are unique. Only a search
    // finds the kinds that `Fits::alike_tiles` must then report.
    if puzzle.len() == 2 && puzzle.rim.is_some() {
        return Outcome::NeedsSearch;
    }
    let Some(board) = laying::lay(puzzle) else { return Outcome::NeedsSearch };

    let tiles_can_flip = turning::has_tiles_that_can_flip(puzzle, &board);
    let suits_the_rules = puzzle.group == Group::Full
        && puzzle.pins.is_empty()
        && puzzle.size.is_none_or(|wanted| wanted == board.size());
    if suits_the_rules && !tiles_can_flip {
        return Outcome::OnlyFit(board);
    }
    turning::turn_to_suit(puzzle, &board, tiles_can_flip, appearance)
}

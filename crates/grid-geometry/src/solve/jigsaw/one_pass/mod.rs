//! The fit of tiles that leave no choice, in one pass.
//!
//! A *seam* is where two tiles touch. A rectangle of n tiles has 4n edges and 2n - columns - rows
//! seams, and each seam joins two edges of one class. So it has at most 2n + columns + rows classes,
//! and just so many if no other two edges are alike. For 12 tiles with 31 classes, columns + rows is
//! 7, which makes 4 x 3. If the rim is marked, the other classes are those of the seams alone.
//!
//! If that rectangle can be laid, every fit is that rectangle, turned or mirrored: any fit must join
//! the same pairs of edges, and those hold each tile in its place. Nothing is assumed on the way. With
//! any other tiles, some check here fails, and the search takes over.
//!
//! | Module | Job |
//! | --- | --- |
//! | `laying` | Lays the rectangle, with tiles in any orientation |
//! | `turning` | Turns it to suit the group, the size and the pins |

mod laying;
mod turning;

use super::tiles::kinds::Look;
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

pub(super) fn solve(puzzle: &Puzzle, look: Option<&mut Look<'_>>) -> Outcome {
    // Two tiles with a marked rim can be alike, which only the search reports.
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
    turning::turn_to_suit(puzzle, &board, tiles_can_flip, look)
}

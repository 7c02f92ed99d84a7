//! Turns a laid rectangle as a whole, to suit the group, the size and the pins.
//!
//! If two of its 8 orientations suit the group, then the group turns one into the other, and they
//! are the same fit. So the first orientation that suits is the only fit.
//!
//! A single row is the exception. No second row holds its tiles, so a tile may be able to *flip*:
//! to swap its top and bottom, and still match its neighbours. If the rules allow a tile to lie
//! both ways, and the two ways look different, there is a choice and a search takes over.

use super::Outcome;
use crate::Direction::Right;
use crate::solve::jigsaw::tiles::kinds::Appearance;
use crate::solve::jigsaw::tiles::pose::{PlacedTile, Pose};
use crate::solve::jigsaw::tiles::puzzle::Puzzle;
use crate::{Grid, Orientation2, Point2};

/// Whether the board is a single row, with a seam that still matches if one of its two tiles flips.
pub(super) fn has_tiles_that_can_flip(puzzle: &Puzzle, board: &Grid<PlacedTile>) -> bool {
    if board.height() != 1 {
        return false;
    }
    let all_but_last = &board.as_slice()[..board.width() - 1];
    all_but_last.iter().any(|&placed| !puzzle.mirror_changes(puzzle.edge(placed.into(), Right)))
}

/// Tries each orientation of `board` until one follows the rules.
pub(super) fn turn_to_suit(
    puzzle: &Puzzle,
    board: &Grid<PlacedTile>,
    tiles_can_flip: bool,
    mut appearance: Option<&mut Appearance<'_>>,
) -> Outcome {
    // A fit should be no taller than it is wide if the rules allow, so upright boards come last.
    for try_upright in [false, true] {
        for orientation in Orientation2::ALL {
            let size = orientation.apply_to_size(board.size());
            let is_upright = size.y() > size.x();
            let has_wanted_size = puzzle.size.is_none_or(|wanted| wanted == size);
            if !has_wanted_size || is_upright != try_upright {
                continue;
            }
            let attempt = Attempt { puzzle, orientation, tiles_can_flip };
            match attempt.run(board, appearance.as_deref_mut()) {
                Outcome::NoFit => {}
                outcome => return outcome,
            }
        }
    }
    Outcome::NoFit
}

/// An attempt to use one orientation of the whole board.
struct Attempt<'a> {
    puzzle: &'a Puzzle,
    orientation: Orientation2,
    tiles_can_flip: bool,
}

impl Attempt<'_> {
    fn run(
        &self,
        board: &Grid<PlacedTile>,
        mut appearance: Option<&mut Appearance<'_>>,
    ) -> Outcome {
        let Self { puzzle, orientation, tiles_can_flip } = *self;
        let mut fit = Grid::from_size(orientation.apply_to_size(board.size()), board[Point2::ZERO]);
        let mut previous = None;
        for (old_place, &placed) in board {
            let place = orientation.apply_to_cell(old_place, board.size());
            let laid = Pose::from(placed);
            let unflipped = self.turned_if_allowed(place, laid);
            let flipped = if tiles_can_flip {
                self.turned_if_allowed(place, laid.then(Orientation2::FLIP_VERTICAL.index()))
            } else {
                None
            };
            let pose = match (unflipped, flipped) {
                (None, None) => return Outcome::NoFit,
                (Some(only), None) | (None, Some(only)) => only,
                (Some(a), Some(b)) if self.look_the_same(a, b, appearance.as_deref_mut()) => a,
                (Some(_), Some(_)) => return Outcome::NeedsSearch,
            };

            // Some seams of the row survive a flip, but others may not.
            if tiles_can_flip
                && let Some(previous) = previous
                && !puzzle.matches(previous, orientation.apply_to_side(Right), pose)
            {
                return Outcome::NoFit;
            }
            previous = Some(pose);
            fit[place] = pose.placed();
        }

        // The loop misses a pin that is off the board, or that shares its place with another.
        let is_obeyed = |&(place, pose): &(Point2, Pose)| fit.get(place) == Some(&pose.placed());
        if puzzle.pins.iter().all(is_obeyed) { Outcome::OnlyFit(fit) } else { Outcome::NoFit }
    }

    /// Turns a tile with the board. Returns `None` if the group or a pin forbids the result at
    /// `place`.
    fn turned_if_allowed(&self, place: Point2, laid: Pose) -> Option<Pose> {
        let pose = laid.then(self.orientation.index());
        let is_allowed = self.puzzle.group.contains(pose.orientation())
            && self.puzzle.pin_at(place).is_none_or(|pinned| pinned == pose);
        is_allowed.then_some(pose)
    }

    /// Without an `appearance`, every pose counts as different.
    fn look_the_same(&self, a: Pose, b: Pose, appearance: Option<&mut Appearance<'_>>) -> bool {
        let Some(appearance) = appearance else { return false };
        self.puzzle.edges_of(a) == self.puzzle.edges_of(b)
            && appearance(a.placed()) == appearance(b.placed())
    }
}

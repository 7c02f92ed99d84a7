//! Turns a laid rectangle to suit the group, the size and the pins.
//!
//! If two of its 8 orientations suit the group, then the group turns one into the other, and they are
//! the same fit. So the first that suits is the only fit.
//!
//! A single row is the exception. No second row holds its tiles, so one of them may be able to *flip*:
//! to change its top for its bottom, and still match its neighbours. If the group allows a tile to lie
//! both ways and they look different, there is a choice, and the search takes over.

use super::super::tiles::kinds::Look;
use super::super::tiles::pose::{PlacedTile, Pose};
use super::super::tiles::puzzle::Puzzle;
use super::Outcome;
use crate::Direction::Right;
use crate::{Grid, Orientation2, Point2};

/// Whether the board is a single row, with a seam that still matches if one side of it is mirrored.
pub(super) fn has_tiles_that_can_flip(puzzle: &Puzzle, board: &Grid<PlacedTile>) -> bool {
    let is_loose = |&placed: &PlacedTile| !puzzle.mirror_changes(puzzle.edge(placed.into(), Right));
    board.height() == 1 && board.as_slice()[..board.width() - 1].iter().any(is_loose)
}

pub(super) fn turn_to_suit(
    puzzle: &Puzzle,
    board: &Grid<PlacedTile>,
    tiles_can_flip: bool,
    mut look: Option<&mut Look<'_>>,
) -> Outcome {
    // A fit lies on its long side where the rules allow, and the board is laid that way.
    for stands_upright in [false, true] {
        for turn in Orientation2::ALL {
            let size = turn.apply_to_size(board.size());
            let has_wanted_size = puzzle.size.is_none_or(|wanted| wanted == size);
            if !has_wanted_size || stands_upright != (size.y() > size.x()) {
                continue;
            }
            let attempt = Attempt { puzzle, turn, tiles_can_flip };
            match attempt.run(board, look.as_deref_mut()) {
                Outcome::NoFit => {}
                outcome => return outcome,
            }
        }
    }
    Outcome::NoFit
}

/// A try at one orientation of the whole board.
struct Attempt<'a> {
    puzzle: &'a Puzzle,
    turn: Orientation2,
    tiles_can_flip: bool,
}

impl Attempt<'_> {
    fn run(&self, board: &Grid<PlacedTile>, mut look: Option<&mut Look<'_>>) -> Outcome {
        let Self { puzzle, turn, tiles_can_flip } = *self;
        let mut fit = Grid::from_size(turn.apply_to_size(board.size()), board[Point2::ZERO]);
        let mut previous = None;
        for (old_place, &placed) in board {
            let place = turn.apply_to_cell(old_place, board.size());
            let laid = Pose::from(placed);
            let unflipped = self.if_allowed(place, laid);
            let mut flipped = None;
            if tiles_can_flip {
                flipped = self.if_allowed(place, laid.then(Orientation2::FLIP_VERTICAL.index()));
            }
            let pose = match (unflipped, flipped) {
                (None, None) => return Outcome::NoFit,
                (Some(only), None) | (None, Some(only)) => only,
                (Some(a), Some(b)) if self.look_alike(a, b, look.as_deref_mut()) => a,
                (Some(_), Some(_)) => return Outcome::NeedsSearch,
            };
            // The row may also have seams that a flip does break.
            if tiles_can_flip
                && let Some(previous) = previous
                && !puzzle.touches(previous, turn.apply_to_side(Right), pose)
            {
                return Outcome::NoFit;
            }
            previous = Some(pose);
            fit[place] = pose.placed();
        }
        // A pin may be off the board, or share its place with another.
        let holds = |&(place, pose): &(Point2, Pose)| fit.get(place) == Some(&pose.placed());
        if puzzle.pins.iter().all(holds) { Outcome::OnlyFit(fit) } else { Outcome::NoFit }
    }

    /// The tile turned with the board, if the group and the pins allow it to lie so at `place`.
    fn if_allowed(&self, place: Point2, laid: Pose) -> Option<Pose> {
        let pose = laid.then(self.turn.index());
        let is_allowed = self.puzzle.group.contains(pose.orientation())
            && self.puzzle.pin_at(place).is_none_or(|pinned| pinned == pose);
        is_allowed.then_some(pose)
    }

    /// Without a `look`, every pose counts as different.
    fn look_alike(&self, a: Pose, b: Pose, look: Option<&mut Look<'_>>) -> bool {
        let Some(look) = look else { return false };
        self.puzzle.edges_of(a) == self.puzzle.edges_of(b) && look(a.placed()) == look(b.placed())
    }
}

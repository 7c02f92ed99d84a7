//! Which tiles the rim allows where.

use crate::Point2;
use crate::solve::jigsaw::tiles::numbering::Edge;
use crate::solve::jigsaw::tiles::puzzle::{Puzzle, perimeter};

/// Something that is so or not of each side, clockwise from the top.
pub(super) type Sides = [bool; 4];

/// Which sides of a place are on the rim.
pub(super) fn outer_sides(place: Point2, size: Point2) -> Sides {
    [place.y() == 0, place.x() == size.x() - 1, place.y() == size.y() - 1, place.x() == 0]
}

/// What the rim of one board asks of the tiles.
#[derive(Clone, Copy)]
pub(super) struct Rim {
    edge: Option<Edge>,
    /// Whether it needs every edge that is marked for it, so that none can lie inside.
    pub(super) takes_all: bool,
}

impl Rim {
    pub(super) fn new(puzzle: &Puzzle, size: Point2) -> Self {
        Self { edge: puzzle.rim, takes_all: puzzle.rim_edges() == perimeter(size) }
    }

    /// Whether a tile with these `edges` may lie where these sides are `outer`.
    pub(super) fn allows(self, edges: [Edge; 4], outer: Sides) -> bool {
        let Some(rim) = self.edge else { return true };
        let allows = |side: usize| {
            if edges[side] == rim { outer[side] || !self.takes_all } else { !outer[side] }
        };
        (0..4).all(allows)
    }
}

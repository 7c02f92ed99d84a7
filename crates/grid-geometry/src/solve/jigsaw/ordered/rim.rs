//! Which tiles the rim allows in which places.

use crate::Point2;
use crate::solve::jigsaw::tiles::edge::Edge;
use crate::solve::jigsaw::tiles::puzzle::{Puzzle, perimeter};

/// For each side of a place, clockwise from the top, whether it is on the rim.
pub(super) type OuterSides = [bool; 4];

pub(super) fn outer_sides(place: Point2, size: Point2) -> OuterSides {
    [place.y() == 0, place.x() == size.x() - 1, place.y() == size.y() - 1, place.x() == 0]
}

/// What the rim of one board requires of the tiles.
#[derive(Clone, Copy)]
pub(super) struct Rim {
    /// The edge that every side on the rim must have, if the rim is marked.
    marked_edge: Option<Edge>,
    /// Whether there are just enough marked edges for the rim, so that none can lie inside.
    pub(super) needs_all_marked_edges: bool,
}

impl Rim {
    pub(super) fn new(puzzle: &Puzzle, size: Point2) -> Self {
        let needs_all_marked_edges = puzzle.rim_edges() == perimeter(size);
        Self { marked_edge: puzzle.rim, needs_all_marked_edges }
    }

    /// Whether a tile with these `edges` may lie in a place with these outer sides.
    pub(super) fn allows(self, edges: [Edge; 4], is_outer: OuterSides) -> bool {
        let Some(marked_edge) = self.marked_edge else { return true };
        (0..4).all(|side| {
            let is_marked = edges[side] == marked_edge;
            if is_outer[side] { is_marked } else { !is_marked || !self.needs_all_marked_edges }
        })
    }

    /// How many sides of a tile with these `edges` must lie on the rim.
    pub(super) fn required_outer_sides(self, edges: [Edge; 4]) -> usize {
        if !self.needs_all_marked_edges {
            return 0;
        }
        edges.iter().filter(|&&edge| Some(edge) == self.marked_edge).count()
    }
}

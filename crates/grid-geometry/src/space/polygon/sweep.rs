//! Finds edges that cross or touch, by the sweep of Shamos and Hoey.
//!
//! A vertical line moves from left to right, and stops at each corner. It keeps the edges that it
//! crosses in order from the top. Two edges are next to each other in that order before they meet,
//! so only those that have just become neighbours are compared.
//!
//! Corners with the same x are visited from the top, as if the line leaned a little. So a vertical
//! edge is not a special case: the line reaches its top first, and its bottom later.

use alloc::vec::Vec;

use super::PolygonError;
use super::chunked_list::ChunkedList;
use super::edge::{Edge, Wide};

/// Returns an error if two edges have a point in common, other than the corner where one follows
/// the other.
#[inline]
pub(super) fn check_apart(edges: &[Edge]) -> Result<(), PolygonError> {
    // An edge has the index of the corner at which it starts.
    let mut corners = Vec::from_iter(edges.iter().map(|edge| narrow(edge.from)).zip(0..));
    corners.sort_unstable();

    let mut sweep = Sweep { edges, crossed: ChunkedList::new() };

    // If the outline visits a point twice, the edge that arrives there on the first visit touches
    // the edge that leaves on the second. The sweep relies on having only one corner at each point.
    for ((point, first), (next_point, second)) in corners.iter().zip(&corners[1..]) {
        if point == next_point {
            return Err(sweep.error(sweep.previous(*first), *second));
        }
    }

    for (_, corner) in corners {
        sweep.pass(corner)?;
    }
    Ok(())
}

/// The coordinates as they were given. These arrays compare in the order of the sweep.
fn narrow(point: Wide) -> [i64; 2] {
    [point.x() as i64, point.y() as i64]
}

struct Sweep<'a> {
    edges: &'a [Edge],
    /// The indices of the edges that the line crosses, from the top.
    crossed: ChunkedList,
}

impl Sweep<'_> {
    /// Moves the line past a corner, where each of two edges either leaves the line or joins it.
    #[inline]
    fn pass(&mut self, corner: usize) -> Result<(), PolygonError> {
        let edges = self.edges;
        let point = edges[corner].from;
        let side_of_point = |edge: usize| in_sweep_order(edges[edge]).side_of(point);
        let mut corner_edges = [self.previous(corner), corner];

        // Skip the edges above the corner, and remove those that end at it. No other edge may go
        // through it.
        let mut gap = self.crossed.gap_after_all(|edge| side_of_point(edge) > 0);
        while let Some(edge) = self.crossed.after(gap)
            && side_of_point(edge) == 0
        {
            if !corner_edges.contains(&edge) {
                return Err(self.error(edge, corner));
            }
            gap = self.crossed.remove_after(gap);
        }

        // If both edges join the line, the upper one must come first.
        let [arriving, leaving] = corner_edges;
        if in_sweep_order(edges[arriving]).side_of(edges[leaving].to) < 0 {
            corner_edges.reverse();
        }

        // Insert the edges that begin at the corner, and check each new pair of neighbours.
        let below = self.crossed.after(gap);
        let mut above = self.crossed.before(gap);
        for edge in corner_edges {
            if in_sweep_order(edges[edge]).from == point {
                self.check_pair(above, Some(edge))?;
                gap = self.crossed.insert(gap, edge);
                above = Some(edge);
            }
        }
        self.check_pair(above, below)
    }

    #[inline]
    fn check_pair(&self, upper: Option<usize>, lower: Option<usize>) -> Result<(), PolygonError> {
        match (upper, lower) {
            (Some(upper), Some(lower)) if self.clash(upper, lower) => Err(self.error(upper, lower)),
            _ => Ok(()),
        }
    }

    /// Whether these edges have more in common than a corner where one follows the other.
    fn clash(&self, first: usize, second: usize) -> bool {
        let (a, b) = (self.edges[first], self.edges[second]);
        let doubles_back =
            |earlier: Edge, later: Edge| earlier.contains(later.to) || later.contains(earlier.from);
        if self.previous(second) == first {
            doubles_back(a, b)
        } else if self.previous(first) == second {
            doubles_back(b, a)
        } else {
            a.meets(b)
        }
    }

    fn previous(&self, edge: usize) -> usize {
        edge.checked_sub(1).unwrap_or(self.edges.len() - 1)
    }

    fn error(&self, a: usize, b: usize) -> PolygonError {
        let start = |edge: usize| narrow(self.edges[edge].from).into();
        PolygonError::EdgesMeet(start(a.min(b)), start(a.max(b)))
    }
}

/// Returns the edge so that it starts at the end that the line reaches first. A point is then below
/// the edge if [`Edge::side_of`] is positive.
fn in_sweep_order(edge: Edge) -> Edge {
    if narrow(edge.from) < narrow(edge.to) { edge } else { edge.reversed() }
}

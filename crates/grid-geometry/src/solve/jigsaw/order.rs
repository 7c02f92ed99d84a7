//! The order in which to fill a board that has a rim or a pin.
//!
//! Any order finds the same fits, but one may try a hundred times as many tiles as another. Laying
//! the rim first is quick if the rim can be closed in few ways, and hopeless if in many. So several
//! orders are rated, by how many wrong boards each would go through if the edges were random:
//!
//! ```text
//!   rows, then the rim, then the rest       outwards from a corner or a pin
//!          a  b  c  d  e                           a  b  e  j  q
//!          f  g  h  i  j                           c  d  f  k  r
//!          k  t  u  v  s                           g  h  i  l  s
//!          l  w  x  y  r                           m  n  o  p  t
//!          m  n  o  p  q                           u  v  w  x  y
//! ```

use alloc::vec::Vec;

use super::edges::Edge;
use super::pose::Pose;
use super::puzzle::{Puzzle, perimeter};
use crate::{Bounds2, Direction, Grid, Orientation2, Point2};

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

/// All places of the board, with the `pinned` ones first. `poses` are those that may be laid.
pub(super) fn quickest_order(
    puzzle: &Puzzle,
    poses: &[(Pose, [Edge; 4])],
    size: Point2,
    pinned: &[Point2],
) -> Vec<Point2> {
    /// On a large board, not every number of rows is tried.
    const MOST_TRIED: usize = 8;
    let odds = Odds::new(puzzle, poses, size);
    let mut is_pinned = Grid::from_size(size, false);
    pinned.iter().for_each(|&place| is_pinned[place] = true);
    let rated = |order: Vec<Point2>| {
        let loose = order.into_iter().filter(|&place| !is_pinned[place]);
        let order = Vec::from_iter(pinned.iter().copied().chain(loose));
        (odds.wrong_boards(&order, pinned.len()), order)
    };

    let first = pinned.first().copied().unwrap_or(Point2::ZERO);
    let mut best = rated(outwards(first, size));
    // Rows start from the corner that is nearest to the first pin, and may run either way from it.
    for turn in Orientation2::all() {
        let (turned_size, back) = (turn.apply_to_size(size), turn.inverse());
        let turned_first = turn.apply_to_cell(first, size);
        if (0..2).any(|axis| 2 * turned_first[axis] >= turned_size[axis]) {
            continue;
        }
        let height = turned_size.y();
        for rows in (1..=height).rev().step_by((height as usize).div_ceil(MOST_TRIED)).chain([1]) {
            let mut order = rows_then_rim(rows, turned_size);
            order.iter_mut().for_each(|place| *place = back.apply_to_cell(*place, turned_size));
            let next = rated(order);
            if next.0 < best.0 {
                best = next;
            }
        }
    }
    best.1
}

/// A rectangle that grows from `first`, by a line on each side in turn.
fn outwards(first: Point2, size: Point2) -> Vec<Point2> {
    let board = Bounds2::from_min_size(Point2::ZERO, size);
    let (mut order, mut area) = (alloc::vec![first], Bounds2::new(first, first));
    while area != board {
        for side in Direction::ALL {
            let grown = area.union(area.shifted(side.step())).intersection(board);
            grown.subtract(area).for_each(|line| order.extend(line.points()));
            area = grown;
        }
    }
    order
}

/// So many whole rows, then the rest of the rim counter-clockwise, then what it encloses.
fn rows_then_rim(rows: i32, size: Point2) -> Vec<Point2> {
    let [right, bottom] = (size - 1).0;
    let block = |left, top, right, bottom| {
        (top..=bottom).flat_map(move |y| (left..=right).map(move |x| Point2::new(x, y)))
    };
    let mut order = Vec::from_iter(block(0, 0, right, rows - 1));
    order.extend(block(0, rows, 0, bottom));
    order.extend(block(1, bottom.max(rows), right, bottom));
    order.extend(block(right.max(1), rows, right, bottom - 1).rev());
    order.extend(block(1, rows, right - 1, bottom - 1));
    order
}

/// How likely a tile is to suit a place by chance.
struct Odds {
    size: Point2,
    /// For each set of outer sides, how many poses the rim allows there.
    poses: [f64; 16],
    /// The chance that two edges match: across a seam that does not end on the rim, and across one
    /// that does. Many puzzles keep a few labels for the latter.
    matching: [f64; 2],
    has_rim: bool,
}

impl Odds {
    fn new(puzzle: &Puzzle, poses: &[(Pose, [Edge; 4])], size: Point2) -> Self {
        let rim = Rim::new(puzzle, size);
        let allowed = |set: usize| {
            let outer = [0, 1, 2, 3].map(|side| set >> side & 1 == 1);
            poses.iter().filter(|&&(_, edges)| rim.allows(edges, outer)).count() as f64
        };

        let mut counts = [(); 2].map(|()| alloc::vec![0.0; 2 * puzzle.classes]);
        for edges in &puzzle.edges {
            let is_rim = edges.map(|edge| rim.takes_all && Some(edge) == rim.edge);
            for side in (0..4).filter(|&side| !is_rim[side]) {
                let counts = &mut counts[usize::from(ends_on_rim(side, is_rim))];
                counts[edges[side].index()] += 0.5;
                counts[edges[side].partner().index()] += 0.5;
            }
        }
        let matching = counts.map(|counts| {
            let all: f64 = counts.iter().sum();
            counts.iter().map(|count| count * count).sum::<f64>() / (all * all).max(1.0)
        });
        let matching = if rim.takes_all { matching } else { [matching[0]; 2] };
        Self { size, poses: core::array::from_fn(allowed), matching, has_rim: rim.edge.is_some() }
    }

    /// About how many boards that are part of no fit the search goes through in this order.
    fn wrong_boards(&self, order: &[Point2], pinned: usize) -> f64 {
        // Corners, the rest of the rim and the inside each use up tiles of their own.
        let outer = |place| outer_sides(place, self.size).map(|is_outer| is_outer && self.has_rim);
        let pool = |place| outer(place).iter().filter(|&&is_outer| is_outer).count();
        let mut places_in = [0.0; 5];
        order.iter().for_each(|&place| places_in[pool(place)] += 1.0);

        let (mut empty_in, mut is_filled) = (places_in, Grid::from_size(self.size, false));
        let (mut boards, mut total) = (0.0, 0.0);
        for (turn, &place) in order.iter().enumerate() {
            let (outer, pool) = (outer(place), pool(place));
            let set: usize = (0..4).map(|side| usize::from(outer[side]) << side).sum();
            let mut ways = self.poses[set] * empty_in[pool] / places_in[pool];
            for side in Direction::ALL {
                if is_filled.get(place + side) == Some(&true) {
                    ways *= self.matching[usize::from(ends_on_rim(side.index(), outer))];
                }
            }
            // A wrong board comes from a wrong one, or from the right one.
            boards = if turn < pinned { 0.0 } else { (boards + 1.0) * ways };
            total += boards;
            empty_in[pool] -= 1.0;
            is_filled[place] = true;
        }
        total
    }
}

/// Whether the seam on this side of a tile has an end on the rim.
fn ends_on_rim(side: usize, outer: Sides) -> bool {
    outer[(side + 1) % 4] || outer[(side + 3) % 4]
}

//! The fit of tiles that leave no choice, in one pass.
//!
//! Each pair of touching edges in a fit is one class fewer than there are edges. If a fit accounts
//! for the number of classes in this way, no other two edges are alike. A squarer rectangle would
//! need more pairs than there are, and this one must use the same pairs, so the fit is the only one.

use alloc::vec::Vec;

use super::pose::Pose;
use super::{Jigsaw, PlacedTile};
use crate::Direction::{self, Down, Left, Right, Up};
use crate::{Grid, Group, Point2};

/// `None` says nothing of whether there is a fit, only that it takes a search.
pub(super) fn only_fit(jigsaw: &Jigsaw) -> Option<Grid<PlacedTile>> {
    if jigsaw.group != Group::Full {
        return None;
    }
    let partners = Partners::new(jigsaw);
    let count = jigsaw.edges.len();
    // A rectangle has 2 * count - columns - rows pairs, among 4 * count edges.
    let half_rim = partners.classes().checked_sub(2 * count)?;
    let rows = (half_rim - (half_rim.pow(2).checked_sub(4 * count)?).isqrt()) / 2;
    let size = Point2::new((half_rim - rows) as i32, rows as i32);
    if (half_rim - rows) * rows != count || jigsaw.size.is_some_and(|wanted| wanted != size) {
        return None;
    }

    let next_clockwise = |edge: usize| edge / 4 * 4 + (edge + 1) % 4;
    let is_corner =
        |&edge: &usize| partners.is_alone(edge) & partners.is_alone(next_clockwise(edge));
    let edge = (0..4 * count).find(is_corner)?;
    let corners = [Pose::with_edge_on(edge, Left, false), Pose::with_edge_on(edge, Up, true)];
    let poses =
        corners.into_iter().find_map(|corner| partners.lay_from(corner, half_rim - rows))?;
    Grid::from_size_vec(size, poses.into_iter().map(Pose::placed).collect()).ok()
}

struct Partners<'a> {
    jigsaw: &'a Jigsaw,
    /// For each class, the XOR of its edges' indices, counted from 1. In a class of two, XOR with
    /// either gives the other. What a larger class gives is checked, and found wrong.
    mixed: Vec<u32>,
}

impl<'a> Partners<'a> {
    fn new(jigsaw: &'a Jigsaw) -> Self {
        let mut mixed = alloc::vec![0; jigsaw.classes];
        for (number, edge) in (1..).zip(jigsaw.edges.as_flattened()) {
            mixed[edge.class()] ^= number;
        }
        Self { jigsaw, mixed }
    }

    /// How many classes there are at least.
    fn classes(&self) -> usize {
        self.mixed.iter().map(|&mixed| u32::from(mixed != 0)).sum::<u32>() as usize
    }

    /// The index of the other edge in the class of this one, counted from 1, or 0 if there is none.
    #[inline]
    fn other(&self, edge: usize) -> usize {
        self.mixed[self.jigsaw.edges.as_flattened()[edge].class()] as usize ^ (edge + 1)
    }

    #[inline]
    fn is_alone(&self, edge: usize) -> bool {
        self.other(edge) == 0
    }

    /// The one pose that can lie on that `side` of `pose`, if any can.
    #[inline(always)]
    fn neighbor(&self, pose: Pose, side: Direction) -> Option<Pose> {
        let edges = self.jigsaw.edges.as_flattened();
        let own = pose.edge_on(side);
        let other = self.other(own).wrapping_sub(1);
        let (edge, found) = (edges[own], *edges.get(other)?);
        // An edge that reads the same both ways lets the neighbour lie in two.
        let is_forced = found.class() == edge.class() && !edge.is_symmetric();
        let is_mirrored = pose.is_mirrored() ^ (found == edge);
        is_forced.then(|| Pose::with_edge_on(other, side.opposite(), is_mirrored))
    }

    /// The poses in reading order, if they make a fit with `corner` at the top left.
    #[inline(never)]
    fn lay_from(&self, corner: Pose, columns: usize) -> Option<Vec<Pose>> {
        let count = self.jigsaw.edges.len();
        let (mut poses, mut is_used) = (alloc::vec![corner; count], alloc::vec![false; count]);
        for x in 1..columns {
            poses[x] = self.neighbor(poses[x - 1], Right)?;
        }
        // Going down from the row above, the tiles of a row do not wait for each other.
        for index in columns..count {
            poses[index] = self.neighbor(poses[index - columns], Down)?;
        }
        let mut clashes = 0;
        for row in poses.chunks_exact(columns).skip(1) {
            for (&left, &right) in row.iter().zip(&row[1..]) {
                let ends = [left.edge_on(Right), right.edge_on(Left)];
                let [a, b] = ends.map(|edge| self.jigsaw.edges.as_flattened()[edge]);
                // Edges that touch run against each other, unless just one tile is mirrored.
                let way_round = u32::from(left.is_mirrored() == right.is_mirrored());
                clashes |= a.0 ^ b.0 ^ way_round | u32::from(a.is_symmetric());
            }
        }
        poses.iter().for_each(|pose| is_used[pose.tile()] = true);
        (clashes == 0 && !is_used.contains(&false)).then_some(poses)
    }
}

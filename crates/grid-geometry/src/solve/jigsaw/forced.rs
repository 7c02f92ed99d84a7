//! The fit of tiles that leave no choice, in one pass.
//!
//! Edges that are alike form a class, so two edges that touch in a fit share one. If a fit's touching
//! pairs explain why there are fewer classes than edges, no other two edges are alike. A squarer
//! rectangle would need more pairs than there are, and this one must use the same pairs, so the fit
//! is the only one.

use alloc::vec::Vec;

use super::edges::Edge;
use super::pose::Pose;
use super::{Jigsaw, PlacedTile};
use crate::Direction::Up;
use crate::{Grid, Group, Point2};

/// `None` says nothing of whether there is a fit, only that it takes a search.
pub(super) fn only_fit(jigsaw: &Jigsaw) -> Option<Grid<PlacedTile>> {
    if jigsaw.group != Group::Full {
        return None;
    }
    let partners = Partners::new(jigsaw);
    let count = jigsaw.edges.len();
    // A rectangle has 2 * count - columns - rows pairs among its 4 * count edges, and so has
    // 2 * count + columns + rows classes. Columns and rows then follow from their sum and product.
    let half_rim = partners.classes().checked_sub(2 * count)?;
    let rows = (half_rim - (half_rim.pow(2).checked_sub(4 * count)?).isqrt()) / 2;
    let size = Point2::new((half_rim - rows) as i32, rows as i32);
    if (half_rim - rows) * rows != count || jigsaw.size.is_some_and(|wanted| wanted != size) {
        return None;
    }

    let edge = (0..count).find_map(|tile| partners.corner_of(tile))?;
    // A rectangle that is no square may run either way from its corner.
    let corners = [Top::new(turned(edge, 1), false), Top::new(edge, true)];
    let tiles =
        corners.into_iter().find_map(|corner| partners.lay_from(corner, half_rim - rows))?;
    Grid::from_size_vec(size, tiles).ok()
}

/// How a tile lies: the edge that is on top, above a bit for whether it is mirrored. Edges are counted
/// four to a tile, clockwise.
#[derive(Clone, Copy)]
struct Top(u32);

impl Top {
    #[inline]
    fn new(edge: usize, is_mirrored: bool) -> Self {
        Self((edge as u32) << 1 | u32::from(is_mirrored))
    }

    #[inline]
    fn edge(self) -> usize {
        self.0 as usize >> 1
    }

    #[inline]
    fn is_mirrored(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    fn right(self) -> usize {
        turned(self.edge(), if self.is_mirrored() { 3 } else { 1 })
    }

    #[inline]
    fn placed(self) -> PlacedTile {
        Pose::with_edge_on(self.edge(), Up, self.is_mirrored()).placed()
    }
}

/// The edge of the same tile that is so many further on, clockwise.
#[inline]
fn turned(edge: usize, steps: usize) -> usize {
    (edge & !3) | (edge + steps) & 3
}

#[inline]
fn opposite(edge: usize) -> usize {
    edge ^ 2
}

struct Partners<'a> {
    edges: &'a [Edge],
    /// For each class, the XOR of its edges' indices, counted from 1. In a class of two, XOR with
    /// either gives the other. What a larger class gives is checked, and found wrong.
    mixed: Vec<u32>,
}

impl<'a> Partners<'a> {
    fn new(jigsaw: &'a Jigsaw) -> Self {
        let mut mixed = alloc::vec![0; jigsaw.classes];
        for (first, edges) in (1..).step_by(4).zip(&jigsaw.edges) {
            for (number, class) in (first..).zip(edges.map(Edge::class)) {
                mixed[class] ^= number;
            }
        }
        Self { edges: jigsaw.edges.as_flattened(), mixed }
    }

    /// How many classes there are at least.
    fn classes(&self) -> usize {
        self.mixed.iter().map(|&mixed| u32::from(mixed != 0)).sum::<u32>() as usize
    }

    /// The index of the other edge in the class of this one, or one past all edges if there is none.
    #[inline]
    fn other(&self, edge: usize) -> usize {
        (self.mixed[self.edges[edge].class()] as usize ^ (edge + 1)).wrapping_sub(1)
    }

    /// The first of two edges of this tile, side by side, that have no partner.
    #[inline]
    fn corner_of(&self, tile: usize) -> Option<usize> {
        let alone = |side: usize| u32::from(self.other(4 * tile + side) == usize::MAX) << side;
        let sides = alone(0) | alone(1) | alone(2) | alone(3);
        let firsts = sides & (sides >> 1 | sides << 3);
        (firsts != 0).then(|| 4 * tile + firsts.trailing_zeros() as usize)
    }

    /// The edge that touches this one, and whether its tile is mirrored if this one's is not.
    #[inline(always)]
    fn across(&self, edge: usize) -> Option<(usize, bool)> {
        let other = self.other(edge);
        let (own, found) = (self.edges[edge], *self.edges.get(other)?);
        // An edge that reads the same both ways lets the neighbour lie in two.
        (found.class() == own.class() && !own.is_symmetric()).then_some((other, found == own))
    }

    /// The tiles in reading order, if they make a fit with `corner` at the top left.
    #[inline(never)]
    fn lay_from(&self, corner: Top, columns: usize) -> Option<Vec<PlacedTile>> {
        let count = self.edges.len() / 4;
        let mut tops = alloc::vec![corner; count];
        for x in 1..columns {
            let (left, mirrors) = self.across(tops[x - 1].right())?;
            let is_mirrored = tops[x - 1].is_mirrored() ^ mirrors;
            tops[x] = Top::new(Top::new(left, is_mirrored).right(), is_mirrored);
        }
        // Each tile is found from the one above, so the processor can look up a whole row at once.
        for index in columns..count {
            let above = tops[index - columns];
            let (edge, mirrors) = self.across(opposite(above.edge()))?;
            tops[index] = Top::new(edge, above.is_mirrored() ^ mirrors);
        }
        let (mut clashes, by_tile) = (0, self.edges.as_chunks::<4>().0);
        for row in tops.chunks_exact(columns).skip(1) {
            let mut before = None;
            for top in row {
                // Edges that touch run against each other, unless just one tile is mirrored.
                let (edges, right) = (&by_tile[top.edge() / 4], top.right() % 4);
                let [left, right] = [opposite(right), right]
                    .map(|side| edges[side].0 ^ u32::from(top.is_mirrored()));
                clashes |= before
                    .replace(right)
                    .map_or(0, |before| (before ^ left ^ 1) | (left & Edge::SYMMETRIC));
            }
        }
        let mut is_used = alloc::vec![false; count];
        tops.iter().for_each(|top| is_used[top.edge() / 4] = true);
        let are_all_used = is_used.iter().fold(true, |all, used| all & used);
        (clashes == 0 && are_all_used).then(|| tops.iter().map(|top| top.placed()).collect())
    }
}

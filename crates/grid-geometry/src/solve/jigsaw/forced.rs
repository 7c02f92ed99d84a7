//! The fit of tiles that leave no choice, in one pass.
//!
//! A rectangle of n tiles has 4n edges and 2n - columns - rows seams, and each seam joins two edges of
//! one class. So it has at most 2n + columns + rows classes, and just so many if no other two edges
//! are alike. For 12 tiles with 31 classes, columns + rows is 7, which makes 4 x 3.
//!
//! If that rectangle can be laid, it is the only fit: a squarer one would need more seams than there
//! are pairs of edges, and this one must use the same pairs. Nothing is assumed on the way. With any
//! other tiles, some check here fails, and the search takes over.

use alloc::vec::Vec;

use super::tiles::edges::Edge;
use super::tiles::pose::{PlacedTile, Pose};
use super::tiles::puzzle::Puzzle;
use crate::Direction::Up;
use crate::{Grid, Group, Point2};

/// `None` says nothing of whether there is a fit, only that it takes a search.
pub(super) fn only_fit(puzzle: &Puzzle) -> Option<Grid<PlacedTile>> {
    if puzzle.group != Group::Full || !puzzle.mirror_reverses_edges || puzzle.has_rim_or_pins() {
        return None;
    }
    let partners = Partners::new(puzzle);
    let count = puzzle.len();
    // The columns and the rows follow from their sum and their product, by a quadratic equation.
    let half_rim = partners.classes().checked_sub(2 * count)?;
    let rows = (half_rim - (half_rim.pow(2).checked_sub(4 * count)?).isqrt()) / 2;
    let size = Point2::new((half_rim - rows) as i32, rows as i32);
    if (half_rim - rows) * rows != count || puzzle.size.is_some_and(|wanted| wanted != size) {
        return None;
    }

    let edge = (0..count).find_map(|tile| partners.corner_of(tile))?;
    // A rectangle that is no square may run either way from its corner.
    let corners = [Top::new(turned(edge, 1), false), Top::new(edge, true)];
    let tiles =
        corners.into_iter().find_map(|corner| partners.lay_from(corner, half_rim - rows))?;
    Grid::from_size_vec(size, tiles).ok()
}

/// How a tile lies: twice the index of the edge that is on top, plus 1 if it is mirrored. The edges of
/// tile t have the indices 4t to 4t + 3, clockwise.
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
    /// For each class, the XOR of its edges' indices, counted from 1. If edges 5 and 12 make a class,
    /// this has 5 ^ 12, and XOR with either gives the other. An edge that is alone gets 0. A class of
    /// more than two gives nonsense, which the checks catch.
    xors: Vec<u32>,
}

impl<'a> Partners<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let mut xors = alloc::vec![0; puzzle.classes];
        for (first, edges) in (1..).step_by(4).zip(&puzzle.edges) {
            for (number, class) in (first..).zip(edges.map(Edge::class)) {
                xors[class] ^= number;
            }
        }
        Self { edges: puzzle.edges.as_flattened(), xors }
    }

    /// How many classes there are at least.
    fn classes(&self) -> usize {
        self.xors.iter().map(|&xor| u32::from(xor != 0)).sum::<u32>() as usize
    }

    /// The index of the other edge in the class of this one, or `usize::MAX` if there is none.
    #[inline]
    fn other(&self, edge: usize) -> usize {
        (self.xors[self.edges[edge].class()] as usize ^ (edge + 1)).wrapping_sub(1)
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
        // Beside an edge that reads the same both ways, a tile may lie mirrored or not: a choice.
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
        let mut is_used = alloc::vec![false; count];
        tops.iter().for_each(|top| is_used[top.edge() / 4] = true);
        // Unlike `all`, this has no branch for each tile.
        let are_all_used = is_used.iter().fold(true, |all, used| all & used);
        let is_fit = are_all_used && self.match_side_by_side(&tops[columns..], columns);
        is_fit.then(|| tops.iter().map(|top| top.placed()).collect())
    }

    /// Whether the tiles in each of these rows match their neighbours in it, in a way that leaves no
    /// choice.
    #[inline]
    fn match_side_by_side(&self, rows: &[Top], columns: usize) -> bool {
        let (mut wrong_bits, by_tile) = (0, self.edges.as_chunks::<4>().0);
        for row in rows.chunks_exact(columns) {
            let mut last_right = None;
            for top in row {
                let (edges, right) = (&by_tile[top.edge() / 4], top.right() % 4);
                let [left, right] = [opposite(right), right]
                    .map(|side| edges[side].0 ^ u32::from(top.is_mirrored()));
                // Partners differ in just their lowest bit, which a mirror flips.
                wrong_bits |=
                    last_right.map_or(0, |last| (last ^ left ^ 1) | (left & Edge::SYMMETRIC));
                last_right = Some(right);
            }
        }
        wrong_bits == 0
    }
}

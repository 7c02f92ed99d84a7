//! Lays the rectangle from a corner: each tile's edges name the tiles next to it.

use alloc::vec::Vec;
use core::array;

use super::super::tiles::numbering::Edge;
use super::super::tiles::pose::{PlacedTile, Pose};
use super::super::tiles::puzzle::Puzzle;
use crate::Direction::Up;
use crate::{Grid, Orientation2, Point2};

/// Stands for the partner of an edge that has none.
const NO_PARTNER: usize = usize::MAX;

/// The rectangle on its long side, if its edges are unique. This takes no notice of the group, the
/// size or the pins.
pub(super) fn lay(puzzle: &Puzzle) -> Option<Grid<PlacedTile>> {
    let partners = Partners::new(puzzle);
    let count = puzzle.len();
    // The columns and the rows follow from their sum and their product, by a quadratic equation.
    let half_rim = match puzzle.rim {
        Some(_) => (2 * count).checked_sub(partners.classes())?,
        None => partners.classes().checked_sub(2 * count)?,
    };
    let rows = (half_rim - half_rim.checked_pow(2)?.checked_sub(4 * count)?.isqrt()) / 2;
    let columns = half_rim - rows;
    if columns * rows != count {
        return None;
    }

    let edge = (0..count).find_map(|tile| partners.corner_of(tile))?;
    // A rectangle that is no square may run either way from its corner.
    let corners = [Top::new(turned(edge, 1), false), Top::new(edge, true)];
    let tiles = corners.into_iter().find_map(|corner| partners.lay_from(corner, columns))?;
    Grid::from_size_vec(Point2::new(columns as i32, rows as i32), tiles).ok()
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
    fn left(self) -> usize {
        opposite(self.right())
    }

    #[inline]
    fn bottom(self) -> usize {
        opposite(self.edge())
    }

    #[inline]
    fn orientation(self) -> Orientation2 {
        Pose::with_edge_on(self.edge(), Up, self.is_mirrored()).orientation()
    }
}

fn placed_tiles(tops: &[Top]) -> Vec<PlacedTile> {
    // Each tile has the same 8 ways to lie, so one table serves them all.
    const WAYS: usize = Orientation2::COUNT;
    let orientations: [_; WAYS] = array::from_fn(|way| Top(way as u32).orientation());
    let placed = |top: &Top| {
        let number = top.0 as usize;
        PlacedTile { tile: number / WAYS, orientation: orientations[number % WAYS] }
    };
    tops.iter().map(placed).collect()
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
    puzzle: &'a Puzzle,
    edges: &'a [Edge],
    /// For each class, the XOR of its edges' indices, counted from 1. If edges 5 and 12 make a class,
    /// this has 5 ^ 12, and XOR with either gives the other. An edge that is alone gets 0. A class of
    /// more than two gives nonsense, which the checks catch. The rim's class has 0 here.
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
        if let Some(rim) = puzzle.rim {
            xors[rim.class()] = 0;
        }
        Self { puzzle, edges: puzzle.edges.as_flattened(), xors }
    }

    /// How many classes there are at least, besides that of a marked rim.
    fn classes(&self) -> usize {
        self.xors.iter().map(|&xor| u32::from(xor != 0)).sum::<u32>() as usize
    }

    /// The index of the other edge in the class of this one, or [`NO_PARTNER`].
    #[inline]
    fn other(&self, edge: usize) -> usize {
        (self.xors[self.edges[edge].class()] as usize ^ (edge + 1)).wrapping_sub(1)
    }

    /// Whether the edge belongs on the rim.
    #[inline]
    fn is_outer(&self, edge: usize) -> bool {
        match self.puzzle.rim {
            Some(rim) => self.edges[edge] == rim,
            None => self.other(edge) == NO_PARTNER,
        }
    }

    /// The first of two edges of this tile, side by side, that belong on the rim.
    #[inline]
    fn corner_of(&self, tile: usize) -> Option<usize> {
        let outer = |side: usize| u32::from(self.is_outer(4 * tile + side)) << side;
        let sides = outer(0) | outer(1) | outer(2) | outer(3);
        let firsts = sides & (sides >> 1 | sides << 3);
        (firsts != 0).then(|| 4 * tile + firsts.trailing_zeros() as usize)
    }

    /// The edge that touches `edge` of the tile that lies as `from`, and whether the new tile is
    /// mirrored. If the two edges match either way, `must_mirror` decides that from the new edge.
    #[inline(always)]
    fn across(
        &self,
        from: Top,
        edge: usize,
        must_mirror: impl FnOnce(usize) -> bool,
    ) -> Option<(usize, bool)> {
        let other = self.other(edge);
        let (own, found) = (self.edges[edge], *self.edges.get(other)?);
        if self.puzzle.mirror_changes(own) {
            let is_mirrored = from.is_mirrored() ^ (found == own);
            (found.class() == own.class()).then_some((other, is_mirrored))
        } else if found == own.partner() {
            Some((other, must_mirror(other)))
        } else {
            None
        }
    }

    /// The tiles in reading order, if they make a fit with `corner` at the top left.
    #[inline(never)]
    fn lay_from(&self, corner: Top, columns: usize) -> Option<Vec<PlacedTile>> {
        let count = self.edges.len() / 4;
        let mut tops = alloc::vec![corner; count];
        for x in 1..columns {
            let before = tops[x - 1];
            let must_mirror = |left| !self.is_outer(turned(left, 1));
            let (left, is_mirrored) = self.across(before, before.right(), must_mirror)?;
            tops[x] = Top::new(Top::new(left, is_mirrored).right(), is_mirrored);
        }
        // Each tile is found from the one above, so the processor can look up a whole row at once.
        for index in columns..count {
            let above = tops[index - columns];
            let must_mirror = |top| !self.may_follow(&tops[..index], columns, Top::new(top, false));
            let (top, is_mirrored) = self.across(above, above.bottom(), must_mirror)?;
            tops[index] = Top::new(top, is_mirrored);
        }
        let mut is_used = alloc::vec![false; count];
        for top in &tops {
            is_used[top.edge() / 4] = true;
        }
        // Unlike `all`, this has no branch for each tile.
        let are_all_used = is_used.iter().fold(true, |all, used| all & used);
        let is_fit = are_all_used
            && self.match_side_by_side(&tops[columns..], columns)
            && (self.puzzle.rim.is_none() || self.has_whole_rim(&tops, columns));
        is_fit.then(|| placed_tiles(&tops))
    }

    /// Whether the left edge of `next` suits the place after the tiles that are `laid`.
    #[inline(never)]
    fn may_follow(&self, laid: &[Top], columns: usize, next: Top) -> bool {
        if laid.len().is_multiple_of(columns) {
            self.is_outer(next.left())
        } else {
            self.other(next.left()) == laid[laid.len() - 1].right()
        }
    }

    /// Whether the tiles in each of these rows match their neighbours in it.
    #[inline]
    fn match_side_by_side(&self, rows: &[Top], columns: usize) -> bool {
        let by_tile = self.edges.as_chunks::<4>().0;
        let mirror_bit = u32::from(self.puzzle.mirror_reverses_edges);
        let mut wrong_bits = 0;
        for row in rows.chunks_exact(columns) {
            let mut last_right = None;
            for top in row {
                let edges = &by_tile[top.edge() / 4];
                let flip = u32::from(top.is_mirrored()) & mirror_bit;
                let right_side = top.right() % 4;
                let left = edges[opposite(right_side)].0 ^ flip;
                let right = edges[right_side].0 ^ flip;
                // Partners differ in just their lowest bit, which a mirror may flip. That bit means
                // nothing in an edge that is its own partner.
                let ignored_bit = u32::from(Edge(left).is_symmetric());
                wrong_bits |= last_right.map_or(0, |last| (last ^ left ^ 1) & !ignored_bit);
                last_right = Some(right);
            }
        }
        wrong_bits == 0
    }

    /// Whether every edge on the outside belongs there.
    fn has_whole_rim(&self, tops: &[Top], columns: usize) -> bool {
        let first_row = &tops[..columns];
        let last_row = &tops[tops.len() - columns..];
        let has_outer_ends =
            |row: &[Top]| self.is_outer(row[0].left()) && self.is_outer(row[columns - 1].right());
        first_row.iter().all(|top| self.is_outer(top.edge()))
            && last_row.iter().all(|top| self.is_outer(top.bottom()))
            && tops.chunks_exact(columns).all(has_outer_ends)
    }
}

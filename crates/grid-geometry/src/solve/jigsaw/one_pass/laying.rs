//! Lays the rectangle from a corner. Each edge has only one other edge in its class, so each tile
//! determines the tiles next to it.
//!
//! A `usize` that stands for an edge is its *edge index*. The edges of tile `t` have the indices
//! `4 * t` to `4 * t + 3`, clockwise.

use alloc::vec::Vec;
use core::array;

use crate::Direction::Up;
use crate::solve::jigsaw::tiles::edge::Edge;
use crate::solve::jigsaw::tiles::pose::{PlacedTile, Pose};
use crate::solve::jigsaw::tiles::puzzle::Puzzle;
use crate::{Grid, Orientation2, Point2};

/// What [`Partners::partner`] returns for an edge that is alone in its class.
const NO_PARTNER: usize = usize::MAX;

/// Returns the laid rectangle, no taller than it is wide, or `None` if the edges are not unique or
/// make no rectangle. This ignores the group, the wanted size and the pins.
pub(super) fn lay(puzzle: &Puzzle) -> Option<Grid<PlacedTile>> {
    let partners = Partners::new(puzzle);
    let (columns, rows) = columns_and_rows(puzzle, partners.count_classes())?;
    let corner_edge = (0..puzzle.len()).find_map(|tile| partners.corner_edge_of(tile))?;

    // The long side of the rectangle may run along either of the corner's two outer edges.
    let corners =
        [LaidTile::new(clockwise(corner_edge, 1), false), LaidTile::new(corner_edge, true)];
    let tiles = corners.into_iter().find_map(|corner| partners.lay_from(corner, columns))?;
    Grid::from_size_vec(Point2::new(columns as i32, rows as i32), tiles).ok()
}

/// Returns the size of the rectangle that has this many classes if its edges are unique. The parent
/// module explains the formula.
#[inline]
fn columns_and_rows(puzzle: &Puzzle, classes: usize) -> Option<(usize, usize)> {
    let product = puzzle.len();
    let sum = match puzzle.rim {
        Some(_) => (2 * product).checked_sub(classes)?,
        None => classes.checked_sub(2 * product)?,
    };
    // Two numbers with a known sum and product are the roots of a quadratic equation.
    let discriminant = sum.checked_pow(2)?.checked_sub(4 * product)?;
    let rows = (sum - discriminant.isqrt()) / 2;
    let columns = sum - rows;
    (columns * rows == product).then_some((columns, rows))
}

/// A tile in one orientation: twice the index of the edge on top, plus 1 if the tile is mirrored.
///
/// It says the same as a [`Pose`], but gives the edge on each side without a table.
#[derive(Clone, Copy)]
struct LaidTile(u32);

impl LaidTile {
    #[inline]
    fn new(top: usize, is_mirrored: bool) -> Self {
        Self((top as u32) << 1 | u32::from(is_mirrored))
    }

    #[inline]
    fn with_left(left: usize, is_mirrored: bool) -> Self {
        // The top follows the left in the same way as the right follows the top.
        let top = Self::new(left, is_mirrored).right();
        Self::new(top, is_mirrored)
    }

    #[inline]
    fn tile(self) -> usize {
        self.top() / 4
    }

    #[inline]
    fn is_mirrored(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    fn top(self) -> usize {
        self.0 as usize >> 1
    }

    #[inline]
    fn right(self) -> usize {
        clockwise(self.top(), if self.is_mirrored() { 3 } else { 1 })
    }

    #[inline]
    fn bottom(self) -> usize {
        opposite(self.top())
    }

    #[inline]
    fn left(self) -> usize {
        opposite(self.right())
    }

    #[inline]
    fn orientation(self) -> Orientation2 {
        Pose::with_edge_on(self.top(), Up, self.is_mirrored()).orientation()
    }
}

fn to_placed_tiles(board: &[LaidTile]) -> Vec<PlacedTile> {
    // The low three bits give the orientation in the same way for every tile, so one table serves
    // all.
    const COUNT: usize = Orientation2::COUNT;
    let orientations: [_; COUNT] = array::from_fn(|bits| LaidTile(bits as u32).orientation());
    let to_placed = |laid: &LaidTile| {
        let number = laid.0 as usize;
        PlacedTile { tile: number / COUNT, orientation: orientations[number % COUNT] }
    };
    board.iter().map(to_placed).collect()
}

/// The edge of the same tile that is `steps` further clockwise.
#[inline]
fn clockwise(edge: usize, steps: usize) -> usize {
    (edge & !3) | ((edge + steps) & 3)
}

/// The edge on the opposite side of the same tile.
#[inline]
fn opposite(edge: usize) -> usize {
    edge ^ 2
}

/// Finds the other edge in the class of an edge.
struct Partners<'a> {
    puzzle: &'a Puzzle,
    edges: &'a [Edge],
    /// For each class, the XOR of `index + 1` over its edges. If the edges 4 and 11 make a class,
    /// this has `5 ^ 12`, and XOR with either number gives the other. For an edge that is alone, it
    /// gives 0. For a class of more than two edges it gives nonsense, which later checks catch. The
    /// entry for the class of a marked rim is 0.
    xors: Vec<u32>,
}

impl<'a> Partners<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let mut xors = alloc::vec![0; puzzle.classes];
        for (first_number, edges) in (1..).step_by(4).zip(&puzzle.edges) {
            for (number, class) in (first_number..).zip(edges.map(Edge::class)) {
                xors[class] ^= number;
            }
        }
        if let Some(rim) = puzzle.rim {
            xors[rim.class()] = 0;
        }
        Self { puzzle, edges: puzzle.edges.as_flattened(), xors }
    }

    /// Counts the classes that have edges, except that of a marked rim. It may miss a class of more
    /// than two edges, whose XOR can be 0.
    fn count_classes(&self) -> usize {
        self.xors.iter().map(|&xor| u32::from(xor != 0)).sum::<u32>() as usize
    }

    /// The other edge in the class of this one, or [`NO_PARTNER`].
    #[inline]
    fn partner(&self, edge: usize) -> usize {
        let xor = self.xors[self.edges[edge].class()] as usize;
        (xor ^ (edge + 1)).wrapping_sub(1)
    }

    /// Whether the edge belongs on the rim.
    #[inline]
    fn is_outer(&self, edge: usize) -> bool {
        match self.puzzle.rim {
            Some(rim) => self.edges[edge] == rim,
            None => self.partner(edge) == NO_PARTNER,
        }
    }

    /// Returns an outer edge of this tile whose next edge clockwise is outer too, if there is one.
    #[inline]
    fn corner_edge_of(&self, tile: usize) -> Option<usize> {
        // These masks have a bit for each side.
        let outer_bit = |side: usize| u32::from(self.is_outer(4 * tile + side)) << side;
        let is_outer = outer_bit(0) | outer_bit(1) | outer_bit(2) | outer_bit(3);
        let next_is_outer = is_outer >> 1 | is_outer << 3;
        let both_are_outer = is_outer & next_is_outer;
        (both_are_outer != 0).then(|| 4 * tile + both_are_outer.trailing_zeros() as usize)
    }

    /// Finds the neighbour that touches `edge` of the tile `laid`. Returns the neighbour's touching
    /// edge, and whether the neighbour is mirrored.
    ///
    /// Some edges match whether or not the neighbour is mirrored. Then `must_mirror` decides, given
    /// the neighbour's edge.
    #[inline(always)]
    fn neighbor_across(
        &self,
        laid: LaidTile,
        edge: usize,
        must_mirror: impl FnOnce(usize) -> bool,
    ) -> Option<(usize, bool)> {
        let partner = self.partner(edge);
        let own_value = self.edges[edge];
        let partner_value = *self.edges.get(partner)?;
        if self.puzzle.mirror_changes(own_value) {
            // Touching edges read in opposite directions. So if these two read the same, exactly
            // one of their tiles is mirrored.
            let is_mirrored = laid.is_mirrored() ^ (partner_value == own_value);
            (partner_value.class() == own_value.class()).then_some((partner, is_mirrored))
        } else if partner_value == own_value.partner() {
            Some((partner, must_mirror(partner)))
        } else {
            None
        }
    }

    /// Returns the tiles in reading order, if they make a fit with `corner` at the top left.
    #[inline(never)]
    fn lay_from(&self, corner: LaidTile, columns: usize) -> Option<Vec<PlacedTile>> {
        let tile_count = self.edges.len() / 4;
        let mut board = alloc::vec![corner; tile_count];

        // In the first row, each tile follows from the one to its left. Its top must be outer.
        for x in 1..columns {
            let previous = board[x - 1];
            let must_mirror = |left| !self.is_outer(clockwise(left, 1));
            let (left, is_mirrored) =
                self.neighbor_across(previous, previous.right(), must_mirror)?;
            board[x] = LaidTile::with_left(left, is_mirrored);
        }

        // Every other tile follows from the one above. So the lookups of a row do not wait for each
        // other, and the processor can overlap them.
        for index in columns..tile_count {
            let above = board[index - columns];
            let must_mirror =
                |top| !self.left_edge_suits(&board[..index], columns, LaidTile::new(top, false));
            let (top, is_mirrored) = self.neighbor_across(above, above.bottom(), must_mirror)?;
            board[index] = LaidTile::new(top, is_mirrored);
        }

        let is_fit = uses_every_tile(&board)
            && self.match_within_rows(&board[columns..], columns)
            && (self.puzzle.rim.is_none() || self.has_whole_rim(&board, columns));
        is_fit.then(|| to_placed_tiles(&board))
    }

    /// Whether the left edge of `next` suits the place that follows the tiles `so_far`.
    #[inline(never)]
    fn left_edge_suits(&self, so_far: &[LaidTile], columns: usize, next: LaidTile) -> bool {
        let starts_a_row = so_far.len().is_multiple_of(columns);
        if starts_a_row {
            self.is_outer(next.left())
        } else {
            self.partner(next.left()) == so_far[so_far.len() - 1].right()
        }
    }

    /// Whether each tile in these rows matches the tile to its left.
    #[inline]
    fn match_within_rows(&self, rows: &[LaidTile], columns: usize) -> bool {
        let edges_by_tile = self.edges.as_chunks::<4>().0;
        let mirror_bit = u32::from(self.puzzle.mirror_reverses_edges);
        // Collecting the differences, and testing them once, saves a branch for each tile.
        let mut wrong_bits = 0;
        for row in rows.chunks_exact(columns) {
            let mut previous_right = None;
            for laid in row {
                let edges = &edges_by_tile[laid.tile()];
                let flip = u32::from(laid.is_mirrored()) & mirror_bit;
                let right_side = laid.right() % 4;
                let left = edges[opposite(right_side)].0 ^ flip;
                let right = edges[right_side].0 ^ flip;

                // Partners differ only in their lowest bit, which a mirror may flip. In a symmetric
                // edge that bit means nothing.
                let ignored_bit = u32::from(Edge(left).is_symmetric());
                let mismatch = |previous: u32| (previous ^ left ^ 1) & !ignored_bit;
                wrong_bits |= previous_right.map_or(0, mismatch);
                previous_right = Some(right);
            }
        }
        wrong_bits == 0
    }

    /// Whether every edge on the outside of the board belongs there.
    fn has_whole_rim(&self, board: &[LaidTile], columns: usize) -> bool {
        let first_row = &board[..columns];
        let last_row = &board[board.len() - columns..];
        let has_outer_ends = |row: &[LaidTile]| {
            self.is_outer(row[0].left()) && self.is_outer(row[columns - 1].right())
        };
        first_row.iter().all(|laid| self.is_outer(laid.top()))
            && last_row.iter().all(|laid| self.is_outer(laid.bottom()))
            && board.chunks_exact(columns).all(has_outer_ends)
    }
}

#[inline(always)]
fn uses_every_tile(board: &[LaidTile]) -> bool {
    let mut is_used = alloc::vec![false; board.len()];
    for laid in board {
        is_used[laid.tile()] = true;
    }
    // Unlike `all`, this has no branch for each tile.
    is_used.iter().fold(true, |all_used, used| all_used & used)
}

//! Encodes shapes as a [`Cover`], and decodes its placements into a [`Solution`].

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec;
use alloc::vec::Vec;

use super::board::Board;
use super::cover::Cover;
use super::error::{MAX_CELL_LOOKUPS, MAX_TOTAL_AREA, MAX_TOTAL_AREA_OF_IMAGES, PackingError};
use super::solution::{PlacedPiece, Solution};
use crate::{Bounds, Group, Orientation, Point, Shape, Signed, Symmetry};

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub(super) group: Group,
    pub(super) gaps: bool,
    pub(super) spare_pieces: bool,
}

/// A puzzle's [`Cover`], and what its numbers stand for.
pub(super) struct Encoding<T, const N: usize> {
    pub(super) cover: Cover,
    board: Board<T, N>,
    /// For each kind, the pieces of that shape.
    kinds: Vec<Vec<GivenPiece<N>>>,
    /// For each placement of a piece, how it turns the canonical form of its kind.
    turns: Vec<Orientation<N>>,
}

/// One of the pieces that the user gave.
struct GivenPiece<const N: usize> {
    index: usize,
    /// Turns the piece into the canonical form of its kind.
    to_canonical: Orientation<N>,
}

/// A kind of piece in one of its orientations.
struct TurnedKind<T, const N: usize> {
    kind_index: usize,
    /// Turns the canonical form into `shape`.
    turn: Orientation<N>,
    shape: Shape<T, N>,
    /// The point of `shape` that lands on the cell with the lowest number.
    first_point: Point<T, N>,
    /// The shifts that keep `shape` inside the board's bounding box.
    shifts: Bounds<T, N>,
}

impl<T: Signed, const N: usize> Encoding<T, N> {
    pub(super) fn new(
        board: Board<T, N>,
        pieces: &[Shape<T, N>],
        rules: Rules,
    ) -> Result<Self, PackingError> {
        if let Some(piece) = pieces.iter().position(Shape::is_empty) {
            return Err(PackingError::EmptyPiece { piece });
        }
        let cell_count = board.cells.len();
        let max_gaps = max_gaps(cell_count, pieces.iter().map(Shape::len).sum(), rules)?;

        let mut pieces_by_shape = BTreeMap::<_, Vec<_>>::new();
        for (index, piece) in pieces.iter().enumerate() {
            let (to_canonical, shape) = piece.canonical_with_orientation(rules.group);
            pieces_by_shape.entry(shape).or_default().push(GivenPiece { index, to_canonical });
        }
        let (shapes, kinds): (Vec<_>, Vec<_>) = pieces_by_shape.into_iter().unzip();
        let copies = Vec::from_iter(kinds.iter().map(|pieces| pieces.len() as u32));
        let cover = Cover::new(cell_count, &copies, max_gaps, rules.spare_pieces);

        let mut encoding = Self { cover, board, kinds, turns: Vec::new() };
        encoding.add_piece_placements(&shapes, rules.group)?;
        if max_gaps > 0 {
            let gap_index = shapes.len();
            for cell in 0..cell_count as u32 {
                encoding.cover.add_placement(&mut [cell], gap_index);
            }
        }
        Ok(encoding)
    }

    /// Adds the placements in the order of their first cells. Neighbours in that order tend to be
    /// ruled out together, which lets the search skip them together.
    fn add_piece_placements(
        &mut self,
        shapes: &[Shape<T, N>],
        group: Group,
    ) -> Result<(), PackingError> {
        let board = &self.board;
        let mut turned_kinds = Vec::new();
        for (kind_index, canonical) in shapes.iter().enumerate() {
            for (turn, shape) in canonical.distinct_orientations(group) {
                let first_point = board.first_point(&shape);
                let shifts = Bounds::new(Point::ZERO, board.shape.size() - shape.size());
                turned_kinds.push(TurnedKind { kind_index, turn, shape, first_point, shifts });
            }
        }

        let mut cells = Vec::new();
        let mut lookups = 0;
        for &first_cell in &board.cells {
            for piece in &turned_kinds {
                // Collect the cells under the piece, up to its first point that is off the board.
                let shift = first_cell - piece.first_point;
                cells.clear();
                if piece.shifts.contains(shift) {
                    cells.extend(piece.shape.iter().map_while(|point| board.number(shift + point)));
                }
                if cells.len() == piece.shape.len() {
                    self.cover.add_placement(&mut cells, piece.kind_index);
                    self.turns.push(piece.turn);
                }

                lookups += 1 + cells.len();
                if lookups > MAX_CELL_LOOKUPS || self.cover.total_area() > MAX_TOTAL_AREA {
                    return Err(PackingError::TooManyPlacements);
                }
            }
        }
        Ok(())
    }

    /// Returns the board's symmetries as permutations of its cells, the identity first.
    ///
    /// Each permutation is listed once. In space, for example, the mirror in the plane of a flat
    /// board moves no cell, so it is the same as the identity.
    pub(super) fn cell_permutations(&self, group: Group) -> Result<Vec<Vec<u32>>, PackingError> {
        let area_per_symmetry = self.cover.total_area().max(self.cover.cell_count);
        let mut permutations = BTreeSet::new();
        for symmetry in self.board.shape.symmetries(group) {
            permutations.insert(self.board.permutation(symmetry));
            if permutations.len() * area_per_symmetry > MAX_TOTAL_AREA_OF_IMAGES {
                return Err(PackingError::TooManyPlacements);
            }
        }
        Ok(permutations.into_iter().collect())
    }

    /// Returns the solution that these placements of pieces make.
    pub(super) fn decode(&self, placements: &[u32]) -> Solution<T, N> {
        let point_of = |cell: usize| self.board.cells[cell] + self.board.offset;
        let mut unused_pieces = Vec::from_iter(self.kinds.iter().map(|pieces| pieces.iter()));
        let mut is_gap = vec![true; self.cover.cell_count];

        let mut pieces = Vec::new();
        for &placement in placements {
            let mut cells = Vec::new();
            for &cell in self.cover.cells_of(placement) {
                is_gap[cell as usize] = false;
                cells.push(point_of(cell as usize));
            }
            cells.sort_unstable();

            let kind_index = self.cover.kind_index_of(placement);
            let given = unused_pieces[kind_index].next().expect("the search counts the copies");
            let orientation = given.to_canonical.then(self.turns[placement as usize]);
            let position = Bounds::from_points(cells.iter().copied()).min();
            pieces.push(PlacedPiece { piece: given.index, orientation, position, cells });
        }

        let gaps = (0..is_gap.len()).filter(|&cell| is_gap[cell]).map(point_of).collect();
        Solution::new(pieces, gaps)
    }
}

/// Returns how many cells may stay empty, given the areas of the board and of all pieces.
fn max_gaps(board: usize, pieces: usize, rules: Rules) -> Result<usize, PackingError> {
    let too_few_pieces = pieces < board && !rules.gaps;
    let too_many_pieces = pieces > board && !rules.spare_pieces;
    if too_few_pieces || too_many_pieces {
        return Err(PackingError::AreasDiffer { board, pieces });
    }
    Ok(if rules.gaps && rules.spare_pieces { board } else { board.saturating_sub(pieces) })
}

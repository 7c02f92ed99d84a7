//! Turns shapes into a [`Cover`], and its placements back into a [`Solution`].

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec;
use alloc::vec::Vec;

use super::board::Board;
use super::cover::Cover;
use super::error::{MOST_COVERED, MOST_COVERED_BY_IMAGES, MOST_LOOKS, PackingError};
use super::solution::{PlacedPiece, Solution};
use crate::{Bounds, Group, Orientation, Point, Shape, Signed, Symmetry};

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub(super) group: Group,
    pub(super) gaps: bool,
    pub(super) spare_pieces: bool,
}

/// A puzzle's [`Cover`], and what its numbers stand for.
pub(super) struct Layout<T, const N: usize> {
    pub(super) cover: Cover,
    board: Board<T, N>,
    /// For each kind, the indices of its pieces, and what turns each into the canonical form.
    kinds: Vec<Vec<(usize, Orientation<N>)>>,
    /// For each placement of a piece, how the canonical form is turned.
    turns: Vec<Orientation<N>>,
}

impl<T: Signed, const N: usize> Layout<T, N> {
    pub(super) fn new(
        board: Board<T, N>,
        pieces: &[Shape<T, N>],
        rules: Rules,
    ) -> Result<Self, PackingError> {
        if let Some(piece) = pieces.iter().position(Shape::is_empty) {
            return Err(PackingError::EmptyPiece { piece });
        }
        let cells = board.cells.len();
        let gaps = most_gaps(cells, pieces.iter().map(Shape::len).sum(), rules)?;

        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for (index, piece) in pieces.iter().enumerate() {
            let (turn, canonical) = piece.canonical_with_orientation(rules.group);
            alike.entry(canonical).or_default().push((index, turn));
        }
        let (shapes, kinds): (Vec<_>, Vec<_>) = alike.into_iter().unzip();
        let copies = Vec::from_iter(kinds.iter().map(|pieces| pieces.len() as u32));
        let cover = Cover::new(cells, &copies, gaps, rules.spare_pieces);

        let mut layout = Self { cover, board, kinds, turns: Vec::new() };
        layout.place_pieces(&shapes, rules.group)?;
        if gaps > 0 {
            (0..cells as u32).for_each(|cell| layout.cover.push(&mut [cell], shapes.len()));
        }
        Ok(layout)
    }

    /// Lists the placements by their first cells. Neighbours in that list tend to be ruled out
    /// together, which lets the search skip them together.
    fn place_pieces(&mut self, shapes: &[Shape<T, N>], group: Group) -> Result<(), PackingError> {
        let board = &self.board;
        let mut images = Vec::new();
        for (kind, shape) in shapes.iter().enumerate() {
            for (turn, image) in shape.distinct_orientations(group) {
                let corners = Bounds::new(Point::ZERO, board.shape.size() - image.size());
                images.push((kind, turn, board.first_point(&image), corners, image));
            }
        }
        let (mut cells, mut looks) = (Vec::new(), 0);
        for &first_cell in &board.cells {
            for (kind, turn, first_point, corners, image) in &images {
                let corner = first_cell - *first_point;
                cells.clear();
                if corners.contains(corner) {
                    cells.extend(image.iter().map_while(|point| board.number(corner + point)));
                }
                if cells.len() == image.len() {
                    self.cover.push(&mut cells, *kind);
                    self.turns.push(*turn);
                }
                looks += 1 + cells.len();
                if looks > MOST_LOOKS || self.cover.covered() > MOST_COVERED {
                    return Err(PackingError::TooManyPlacements);
                }
            }
        }
        Ok(())
    }

    /// Where the board's symmetries take each cell, the identity first. Those that move the cells
    /// alike come once: a flat board in space is its own mirror image.
    pub(super) fn symmetries(&self, group: Group) -> Result<Vec<Vec<u32>>, PackingError> {
        let mut moves = BTreeSet::new();
        for symmetry in self.board.shape.symmetries(group) {
            moves.insert(self.board.moved_cells(symmetry));
            if moves.len() * self.cover.covered().max(self.cover.cells) > MOST_COVERED_BY_IMAGES {
                return Err(PackingError::TooManyPlacements);
            }
        }
        Ok(moves.into_iter().collect())
    }

    /// The solution that these placements of pieces make.
    pub(super) fn solution(&self, placements: &[u32]) -> Solution<T, N> {
        let point = |cell: usize| self.board.cells[cell] + self.board.offset;
        let mut unused = Vec::from_iter(self.kinds.iter().map(|pieces| pieces.iter()));
        let mut is_gap = vec![true; self.cover.cells];
        let mut pieces = Vec::new();
        for &placement in placements {
            let kind = self.cover.kind_of(placement) - self.cover.cells;
            let &(piece, to_canonical) = unused[kind].next().expect("the search counts the copies");
            let mut cells = Vec::new();
            for &cell in self.cover.cells_of(placement) {
                is_gap[cell as usize] = false;
                cells.push(point(cell as usize));
            }
            cells.sort_unstable();
            let orientation = to_canonical.then(self.turns[placement as usize]);
            let position = Bounds::from_points(cells.iter().copied()).min();
            pieces.push(PlacedPiece { piece, orientation, position, cells });
        }
        Solution::new(pieces, (0..is_gap.len()).filter(|&cell| is_gap[cell]).map(point).collect())
    }
}

/// How many cells may stay empty, given the areas of the board and of all pieces.
fn most_gaps(board: usize, pieces: usize, rules: Rules) -> Result<usize, PackingError> {
    if pieces < board && !rules.gaps || pieces > board && !rules.spare_pieces {
        return Err(PackingError::AreasDiffer { board, pieces });
    }
    Ok(if rules.gaps && rules.spare_pieces { board } else { board.saturating_sub(pieces) })
}

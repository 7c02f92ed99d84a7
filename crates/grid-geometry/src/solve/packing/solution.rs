//! One solution of a packing, and its picture.

use alloc::vec::Vec;
use core::fmt;

use crate::{Bounds, Grid, Orientation, Point, Signed};

const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// Where the pieces of a [`Packing`](super::Packing) lie, in the board's own coordinates.
///
/// It prints as a [`Grid`] of letters: `A` to `Z` and `a` to `z` for the first 52 pieces, `.` for a
/// gap, and a space off the board. Later pieces take a letter that their neighbours do not have.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution<T, const N: usize> {
    pieces: Vec<PlacedPiece<T, N>>,
    gaps: Vec<Point<T, N>>,
}

/// One piece of a [`Solution`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PlacedPiece<T, const N: usize> {
    /// Its index among the pieces that were given.
    pub piece: usize,
    /// How it is [turned](crate::Shape::oriented).
    pub orientation: Orientation<N>,
    /// The shift that is applied after turning it. This is the least corner of its bounding box.
    pub position: Point<T, N>,
    /// The cells that it covers, sorted.
    pub cells: Vec<Point<T, N>>,
}

impl<T: Signed, const N: usize> Solution<T, N> {
    pub(super) fn new(mut pieces: Vec<PlacedPiece<T, N>>, mut gaps: Vec<Point<T, N>>) -> Self {
        pieces.sort_unstable_by_key(|placed| placed.piece);
        gaps.sort_unstable();
        Self { pieces, gaps }
    }

    /// The pieces that are used, in the order in which they were given.
    pub fn pieces(&self) -> &[PlacedPiece<T, N>] {
        &self.pieces
    }

    /// The cells that stay empty, sorted.
    pub fn gaps(&self) -> &[Point<T, N>] {
        &self.gaps
    }

    fn letters(&self) -> Grid<char, N> {
        let cells = self.pieces.iter().flat_map(|placed| &placed.cells).chain(&self.gaps);
        let bounds = Bounds::from_points(cells.copied());
        let narrow = |point: Point<T, N>| point.try_cast().expect("a board's box is small");
        let in_grid = |&cell: &Point<T, N>| narrow(cell - bounds.min());

        let mut grid = Grid::from_size(narrow(bounds.size()), ' ');
        for gap in &self.gaps {
            grid[in_grid(gap)] = '.';
        }
        for PlacedPiece { piece, cells, .. } in &self.pieces {
            let touches = |letter: char| {
                let mut around = cells.iter().flat_map(|cell| in_grid(cell).orthogonal_neighbors());
                around.any(|point| grid.get(point) == Some(&letter))
            };
            let letter = letters_from(*piece).find(|&letter| !touches(letter)).unwrap_or('#');
            for cell in cells {
                grid[in_grid(cell)] = letter;
            }
        }
        grid
    }
}

/// Returns every letter once, starting with the piece's own and wrapping around.
#[inline]
fn letters_from(piece: usize) -> impl Iterator<Item = char> {
    let (earlier, later) = LETTERS.split_at(piece % LETTERS.len());
    later.iter().chain(earlier).map(|&letter| char::from(letter))
}

impl<T: Signed, const N: usize> fmt::Display for Solution<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letters().fmt(f)
    }
}

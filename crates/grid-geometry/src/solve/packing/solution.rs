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
    /// What is then added to each of its points: the least corner of the box round it.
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
        let place = |&cell: &Point<T, N>| narrow(cell - bounds.min());

        let mut grid = Grid::from_size(narrow(bounds.size()), ' ');
        self.gaps.iter().for_each(|gap| grid[place(gap)] = '.');
        for PlacedPiece { piece, cells, .. } in &self.pieces {
            let touches = |letter: char| {
                let mut around = cells.iter().flat_map(|cell| place(cell).orthogonal_neighbors());
                around.any(|point| grid.get(point) == Some(&letter))
            };
            let (earlier, later) = LETTERS.split_at(piece % LETTERS.len());
            let mut letters = later.iter().chain(earlier).map(|&letter| char::from(letter));
            let letter = letters.find(|&letter| !touches(letter)).unwrap_or('#');
            cells.iter().for_each(|cell| grid[place(cell)] = letter);
        }
        grid
    }
}

impl<T: Signed, const N: usize> fmt::Display for Solution<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letters().fmt(f)
    }
}

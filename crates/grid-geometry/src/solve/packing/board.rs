//! Numbers the cells of a board.

use alloc::vec;
use alloc::vec::Vec;
use core::array;
use core::cmp::Reverse;

use super::error::{MAX_CELLS, MAX_VOLUME, PackingError};
use crate::{Bounds, Orientation, Point, Shape, Signed};

/// A board, moved to the origin.
#[derive(Clone, Debug)]
pub(super) struct Board<T, const N: usize> {
    pub(super) shape: Shape<T, N>,
    /// The shift back to the user's coordinates.
    pub(super) offset: Point<T, N>,
    /// The cells, in the order of their numbers.
    pub(super) cells: Vec<Point<T, N>>,
    /// For each point of the bounding box, the number of the cell there, if any.
    numbers: Vec<Option<u32>>,
}

impl<T: Signed, const N: usize> Board<T, N> {
    pub(super) fn new(points: &mut dyn Iterator<Item = Point<T, N>>) -> Result<Self, PackingError> {
        // The iterator may be endless.
        let points = Vec::from_iter(points.take(MAX_CELLS + 1));
        let bounds = Bounds::from_points(points.iter().copied());
        let volume = bounds.volume().ok_or(PackingError::BoardTooLarge)?;
        if points.len() > MAX_CELLS || volume > MAX_VOLUME {
            return Err(PackingError::BoardTooLarge);
        }
        let shape = Shape::checked_new(points).ok_or(PackingError::BoardTooLarge)?;

        let mut cells = shape.points().to_vec();
        cells.sort_unstable_by_key(filling_order(shape.size()));
        let mut numbers = vec![None; volume];
        for (number, &cell) in (0..).zip(&cells) {
            let index = shape.bounds().index_of(cell).expect("a shape is within its bounds");
            numbers[index] = Some(number);
        }
        Ok(Self { shape, offset: bounds.min(), cells, numbers })
    }

    /// Returns the number of the cell at `point`, or `None` if that is off the board.
    pub(super) fn number(&self, point: Point<T, N>) -> Option<u32> {
        self.numbers[self.shape.bounds().index_of(point)?]
    }

    /// Returns the point of `piece` that lands on the lowest cell number, wherever the piece is
    /// laid.
    pub(super) fn first_point(&self, piece: &Shape<T, N>) -> Point<T, N> {
        piece.iter().min_by_key(filling_order(self.shape.size())).unwrap_or_default()
    }

    /// Returns, for each cell, the number of the cell to which a symmetry of the board moves it.
    pub(super) fn permutation(&self, symmetry: Orientation<N>) -> Vec<u32> {
        let moved = |&cell| self.number(symmetry.apply_to_cell(cell, self.shape.size()));
        self.cells.iter().filter_map(moved).collect()
    }
}

/// Returns the sort key that numbers the cells. It runs along the shortest side first:
///
/// ```text
///   0  2  4  6
///   1  3  5  7
/// ```
///
/// The search breaks ties by this order. That keeps the border of the filled area short, so dead
/// ends show up sooner.
fn filling_order<T: Signed, const N: usize>(size: Point<T, N>) -> impl Fn(&Point<T, N>) -> [T; N] {
    let mut axes: [usize; N] = array::from_fn(|axis| axis);
    axes.sort_by_key(|&axis| Reverse(size[axis]));
    move |point| axes.map(|axis| point[axis])
}

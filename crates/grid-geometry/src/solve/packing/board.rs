//! Numbers the cells of a board.

use alloc::vec;
use alloc::vec::Vec;
use core::array;
use core::cmp::Reverse;

use super::error::{MOST_CELLS, MOST_VOLUME, PackingError};
use crate::{Bounds, Orientation, Point, Shape, Signed};

/// A board, moved to the origin.
#[derive(Clone, Debug)]
pub(super) struct Board<T, const N: usize> {
    pub(super) shape: Shape<T, N>,
    /// What moves it back.
    pub(super) offset: Point<T, N>,
    /// The cells by their numbers.
    pub(super) cells: Vec<Point<T, N>>,
    /// The number of the cell, if any, at each point of the box round the board.
    numbers: Vec<Option<u32>>,
}

impl<T: Signed, const N: usize> Board<T, N> {
    pub(super) fn new(points: &mut dyn Iterator<Item = Point<T, N>>) -> Result<Self, PackingError> {
        let points = Vec::from_iter(points.take(MOST_CELLS + 1));
        let bounds = Bounds::from_points(points.iter().copied());
        let is_small = |&volume: &usize| volume <= MOST_VOLUME && points.len() <= MOST_CELLS;
        let volume = bounds.volume().filter(is_small).ok_or(PackingError::BoardTooLarge)?;
        let shape = Shape::checked_new(points).ok_or(PackingError::BoardTooLarge)?;

        let mut cells = shape.points().to_vec();
        cells.sort_unstable_by_key(filling_order(shape.size()));
        let mut numbers = vec![None; volume];
        for (number, &cell) in (0..).zip(&cells) {
            numbers[shape.bounds().index_of(cell).expect("a shape is within its bounds")] =
                Some(number);
        }
        Ok(Self { shape, offset: bounds.min(), cells, numbers })
    }

    pub(super) fn number(&self, point: Point<T, N>) -> Option<u32> {
        self.numbers[self.shape.bounds().index_of(point)?]
    }

    /// The point of `piece` that has the lowest number, wherever it is laid.
    pub(super) fn first_point(&self, piece: &Shape<T, N>) -> Point<T, N> {
        piece.iter().min_by_key(filling_order(self.shape.size())).unwrap_or_default()
    }

    /// Where a symmetry of the board takes each cell.
    pub(super) fn moved_cells(&self, symmetry: Orientation<N>) -> Vec<u32> {
        let moved = |&cell| self.number(symmetry.apply_to_cell(cell, self.shape.size()));
        self.cells.iter().filter_map(moved).collect()
    }
}

/// Runs along the shortest side first. The search breaks ties by this order, and a short front finds
/// dead ends soonest.
fn filling_order<T: Signed, const N: usize>(size: Point<T, N>) -> impl Fn(&Point<T, N>) -> [T; N] {
    let mut axes: [usize; N] = array::from_fn(|axis| axis);
    axes.sort_by_key(|&axis| Reverse(size[axis]));
    move |point| axes.map(|axis| point[axis])
}

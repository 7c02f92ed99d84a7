//! Fixed orders in which to fill a board. Each of these is filled from `a` to `p`:
//!
//! ```text
//!       rows         the rim first       outwards
//!    a  b  c  d       a  b  c  d       a  b  e  j
//!    e  f  g  h       e  m  n  l       c  d  f  k
//!    i  j  k  l       f  o  p  k       g  h  i  l
//!    m  n  o  p       g  h  i  j       m  n  o  p
//! ```
//!
//! An order may list a place more than once. Only the first time counts.

use alloc::vec::Vec;

use crate::{Bounds2, Direction, Orientation2, Point2};

/// Returns the orders "rows" and "the rim first", starting from the corner nearest to `place`. Each
/// comes twice: once starting along a row, and once along a column.
pub(super) fn from_nearest_corner(place: Point2, size: Point2) -> Vec<Vec<Point2>> {
    let mut orders = Vec::new();
    for orientation in Orientation2::all() {
        let turned_size = orientation.apply_to_size(size);
        let turned_place = orientation.apply_to_cell(place, size);
        let is_in_top_left_quarter =
            2 * turned_place.x() < turned_size.x() && 2 * turned_place.y() < turned_size.y();
        if !is_in_top_left_quarter {
            continue;
        }

        // Make the orders on the turned board, and turn them back.
        for mut order in [rows(turned_size), rim_first(turned_size)] {
            for place in &mut order {
                *place = orientation.inverse().apply_to_cell(*place, turned_size);
            }
            orders.push(order);
        }
    }
    orders
}

/// The order of a rectangle that grows from `first`, by a line on each side in turn.
pub(super) fn outwards(first: Point2, size: Point2) -> Vec<Point2> {
    let board = Bounds2::from_min_size(Point2::ZERO, size);
    let mut order = alloc::vec![first];
    let mut area = Bounds2::new(first, first);
    while area != board {
        for side in Direction::ALL {
            let grown = area.union(area.shifted(side.step())).intersection(board);
            for line in grown.subtract(area) {
                order.extend(line.points());
            }
            area = grown;
        }
    }
    order
}

fn rows(size: Point2) -> Vec<Point2> {
    places_between([0, 0], (size - 1).0)
}

/// The top row, the rest of the rim counter-clockwise, and then the inside row by row.
fn rim_first(size: Point2) -> Vec<Point2> {
    let [right, bottom] = (size - 1).0;
    let top_row = places_between([0, 0], [right, 0]);
    let left_column = places_between([0, 0], [0, bottom]);
    let bottom_row = places_between([0, bottom], [right, bottom]);
    let mut right_column = places_between([right, 0], [right, bottom]);
    right_column.reverse();
    [top_row, left_column, bottom_row, right_column, rows(size)].concat()
}

/// The places of the rectangle with these two corners, in reading order.
fn places_between([left, top]: [i32; 2], [right, bottom]: [i32; 2]) -> Vec<Point2> {
    (top..=bottom).flat_map(|y| (left..=right).map(move |x| Point2::new(x, y))).collect()
}

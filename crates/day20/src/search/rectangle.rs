//! The shapes that the picture can have, and the order in which they are filled.

use grid_geometry::Direction::{self, Down, Left, Right, Up};

/// A rectangle, no taller than it is wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rectangle {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
}

impl Rectangle {
    /// The rectangles of so many tiles, squarest first.
    pub(crate) fn all(tiles: usize) -> impl Iterator<Item = Self> {
        (1..=tiles.isqrt())
            .rev()
            .filter(move |&rows| tiles.is_multiple_of(rows))
            .map(move |rows| Self { columns: tiles / rows, rows })
    }

    /// The distinct corner cells, by their indices in reading order.
    pub(crate) fn corners(self) -> impl Iterator<Item = usize> {
        let Self { columns, rows } = self;
        let corners = [0, columns - 1, (rows - 1) * columns, rows * columns - 1];
        corners.into_iter().take(if rows > 1 { 4 } else { columns.min(2) })
    }

    /// The places in the order in which they are filled.
    pub(super) fn places(self) -> Vec<Place> {
        let Self { columns, rows } = self;
        let bit = |side: Direction, is_on_rim: bool| u32::from(is_on_rim) << side.index();
        let mut places = vec![Place(0); columns * rows];
        let mut rest = &mut places[..];
        for shell in 0..columns {
            let (right, bottom);
            (right, rest) = rest.split_at_mut(shell.min(rows));
            (bottom, rest) = rest.split_at_mut(if shell < rows { shell + 1 } else { 0 });
            fill_line(
                right,
                shell,
                columns,
                bit(Right, shell + 1 == columns),
                bit(Up, true),
                bit(Down, shell >= rows),
            );
            fill_line(
                bottom,
                shell * columns,
                1,
                bit(Up, shell == 0) | bit(Down, shell + 1 == rows),
                bit(Left, true),
                bit(Right, shell + 1 == columns),
            );
        }
        places
    }
}

/// Makes places `step` cells apart, with the rim bits that all, the first and the last of them have.
#[inline]
fn fill_line(places: &mut [Place], cell: usize, step: usize, all: u32, first: u32, last: u32) {
    let (mut next, mut only_first) = ((cell as u32) << 4 | all, first);
    for place in &mut *places {
        *place = Place(next | std::mem::take(&mut only_first));
        next += (step as u32) << 4;
    }
    if let Some(place) = places.last_mut() {
        place.0 |= last;
    }
}

/// A cell's index, above four bits for which of its sides are on the rim of the rectangle.
#[derive(Clone, Copy)]
pub(super) struct Place(u32);

impl Place {
    #[inline]
    pub(super) fn cell(self) -> usize {
        self.0 as usize >> 4
    }

    #[inline]
    pub(super) fn is_inner(self) -> bool {
        self.0 & 15 == 0
    }

    #[inline]
    pub(super) fn is_on(self, side: Direction) -> bool {
        self.0 >> side.index() & 1 == 1
    }

    #[inline]
    pub(super) fn is_corner(self) -> bool {
        (self.is_on(Up) | self.is_on(Down)) & (self.is_on(Left) | self.is_on(Right))
    }

    #[inline(always)]
    pub(super) fn rim_sides(self) -> impl Iterator<Item = Direction> {
        let mut rim = self.0 & 15;
        std::iter::from_fn(move || {
            let side = Direction::ALL.get(rim.trailing_zeros() as usize)?;
            rim &= rim - 1;
            Some(*side)
        })
    }
}

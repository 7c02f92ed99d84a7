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
        let place = |x: usize, y: usize| {
            let rim = [y == 0, x + 1 == columns, y + 1 == rows, x == 0];
            Place {
                cell: (y * columns + x) as u32,
                rim: (0..4).map(|side| u8::from(rim[side]) << side).sum(),
            }
        };
        let mut places = Vec::with_capacity(columns * rows);
        for shell in 0..columns {
            places.extend((0..shell.min(rows)).map(|y| place(shell, y)));
            places.extend((0..if shell < rows { shell + 1 } else { 0 }).map(|x| place(x, shell)));
        }
        places
    }
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) cell: u32,
    /// A bit for each side that is on the rim of the rectangle.
    pub(super) rim: u8,
}

impl Place {
    #[inline]
    pub(super) fn is_on(self, side: Direction) -> bool {
        self.rim >> side.index() & 1 == 1
    }

    #[inline]
    pub(super) fn is_corner(self) -> bool {
        (self.is_on(Up) | self.is_on(Down)) & (self.is_on(Left) | self.is_on(Right))
    }

    #[inline(always)]
    pub(super) fn rim_sides(self) -> impl Iterator<Item = Direction> {
        let mut rim = self.rim;
        std::iter::from_fn(move || {
            let side = Direction::ALL.get(rim.trailing_zeros() as usize)?;
            rim &= rim - 1;
            Some(*side)
        })
    }
}

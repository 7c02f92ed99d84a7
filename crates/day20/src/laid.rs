//! Readings, and tiles in an orientation, each as one small number.

use grid_geometry::{Direction, Orientation2};

/// One edge of one tile, read one way: `8 * tile + 2 * side`, and 1 more if it is read backwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reading(pub(crate) u32);

impl Reading {
    /// The edge with this number, four to a tile, read clockwise.
    #[inline]
    pub(crate) const fn of_edge(edge: usize) -> Self {
        Self(2 * edge as u32)
    }

    #[inline]
    pub(crate) const fn edge(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub(crate) const fn is_backwards(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub(crate) const fn reversed_if(self, condition: bool) -> Self {
        Self(self.0 ^ condition as u32)
    }

    /// The reading so many sides further clockwise, on a tile that lies so that this one is
    /// clockwise. On a mirrored tile the sides come in the other order.
    #[inline]
    const fn further(self, sides: usize) -> Self {
        let step = 2 + 4 * self.0;
        Self(self.0 & !7 | self.0.wrapping_add(step.wrapping_mul(sides as u32)) & 7)
    }
}

/// A tile in an orientation, known by the reading that is then along its top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Laid(Reading);

/// For each of a tile's readings, the orientation that puts it along the top.
const ORIENTATIONS: [Orientation2; 8] = {
    let mut table = Orientation2::ALL;
    let mut reading = 0;
    while reading < 8 {
        table[reading] =
            Orientation2::taking_side(Direction::ALL[reading / 2], Direction::Up, reading % 2 == 1);
        reading += 1;
    }
    table
};

impl Laid {
    /// The tile with this index in its 8 orientations, the one in the file first.
    pub(crate) fn all(tile: usize) -> [Self; 8] {
        std::array::from_fn(|way| Self(Reading((8 * tile + way) as u32)))
    }

    /// The tile of `reading`, laid so that `side` reads so, clockwise.
    #[inline]
    pub(crate) const fn with(reading: Reading, side: Direction) -> Self {
        Self(reading.further(4 - side.index()))
    }

    #[inline]
    pub(crate) const fn tile(self) -> usize {
        self.0.edge() / 4
    }

    /// Its place in [`all`](Self::all).
    #[inline]
    pub(crate) const fn way(self) -> usize {
        self.0.0 as usize % 8
    }

    #[inline]
    pub(crate) const fn orientation(self) -> Orientation2 {
        ORIENTATIONS[self.way()]
    }

    /// What `side` reads, clockwise.
    #[inline]
    pub(crate) const fn reading(self, side: Direction) -> Reading {
        self.0.further(side.index())
    }

    /// What a tile that touches `side` must read there: the same cells, the other way.
    #[inline]
    pub(crate) const fn demand(self, side: Direction) -> Reading {
        self.reading(side).reversed_if(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arithmetic_moves_each_side_as_the_orientation_does() {
        for laid in Laid::all(5) {
            for old in Direction::ALL {
                let (turn, new) = (laid.orientation(), laid.orientation().apply_to_side(old));
                let reading = Reading::of_edge(4 * 5 + old.index()).reversed_if(turn.is_mirrored());
                assert_eq!((laid.reading(new), Laid::with(reading, new)), (reading, laid));
            }
        }
    }
}

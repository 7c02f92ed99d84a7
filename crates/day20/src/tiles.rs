//! Tiles as the solver holds them: an ID, the readings of four edges, and an inside.

use grid_geometry::{Direction, EdgeCode, Orientation2, TileSet};

/// The four sides read clockwise, and then the same four read backwards.
pub(crate) type Readings = [u32; 8];

/// The longest edge whose reading is the number that it spells.
pub(crate) const LONGEST_SPELLED: usize = 32;

/// For each orientation and each side afterwards, which of the [`Readings`] that side then has.
pub(crate) const READING_AT: [[u8; 4]; 8] = {
    let mut table = [[0; 4]; 8];
    let mut entry = 0;
    while entry < 32 {
        let (orientation, old) = (Orientation2::ALL[entry / 4], Direction::ALL[entry % 4]);
        let backwards = if orientation.is_mirrored() { 4 } else { 0 };
        table[entry / 4][orientation.apply_to_side(old).index()] = old.index() as u8 + backwards;
        entry += 1;
    }
    table
};

/// For each side and each of the [`Readings`], the orientation that puts that reading on that side.
pub(crate) const TURN_FOR: [[u8; 8]; 4] = {
    let mut table = [[0; 8]; 4];
    let mut entry = 0;
    while entry < 32 {
        let (side, reading) = (entry / 8, entry % 8);
        let orientation = Orientation2::taking_side(
            Direction::ALL[reading % 4],
            Direction::ALL[side],
            reading >= 4,
        );
        table[side][reading] = orientation.index() as u8;
        entry += 1;
    }
    table
};

/// The tiles of a puzzle, in the order of the file.
#[derive(Clone, Debug)]
pub struct Tiles {
    pub(crate) ids: Vec<u32>,
    pub(crate) readings: Vec<Readings>,
    /// Each tile without its border.
    pub(crate) insides: TileSet,
    /// Longer edges than [`LONGEST_SPELLED`] are numbered as they appear. This is what each is.
    pub(crate) long_edges: Vec<EdgeCode>,
}

/// A tile, by its index in the file, in an orientation, by its index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Laid {
    pub(crate) tile: u32,
    pub(crate) turn: u8,
}

impl Laid {
    #[inline]
    pub(crate) fn orientation(self) -> Orientation2 {
        Orientation2::ALL[usize::from(self.turn % 8)]
    }

    /// Which of the tile's readings is on `side`.
    #[inline]
    pub(crate) fn reading_at(self, side: Direction) -> usize {
        usize::from(READING_AT[usize::from(self.turn % 8)][side.index()] % 8)
    }

    /// The edge on `side`, numbered four to a tile.
    #[inline]
    pub(crate) fn edge_at(self, side: Direction) -> usize {
        4 * self.tile as usize + self.reading_at(side) % 4
    }
}

impl Tiles {
    /// The tiles' IDs.
    pub fn ids(&self) -> &[u32] {
        &self.ids
    }

    /// The width and height of a tile, with its border.
    pub fn side(&self) -> usize {
        self.insides.side() + 2
    }

    /// The edges of the tile with this index, clockwise from the top, if there is such a tile.
    pub fn edges(&self, index: usize) -> Option<[EdgeCode; 4]> {
        let readings = self.readings.get(index)?;
        let code = |side: usize| match self.long_edges.get(readings[side] as usize) {
            Some(long) => Some(long.clone()),
            None => EdgeCode::from_u64(readings[side].into(), self.side()),
        };
        Some([code(0)?, code(1)?, code(2)?, code(3)?])
    }

    /// What `side` of a laid tile reads clockwise.
    #[inline]
    pub(crate) fn reading(&self, laid: Laid, side: Direction) -> u32 {
        self.readings[laid.tile as usize][laid.reading_at(side)]
    }

    /// What a tile that touches `side` of a laid tile must read there.
    #[inline]
    pub(crate) fn demand(&self, laid: Laid, side: Direction) -> u32 {
        self.readings[laid.tile as usize][laid.reading_at(side) ^ 4]
    }
}

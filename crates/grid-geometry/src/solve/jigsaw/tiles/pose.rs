//! A tile in an orientation, as one small number.

use crate::{Direction, Orientation2};

/// One tile of a fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct PlacedTile {
    /// Its index among the tiles that were given.
    pub tile: usize,
    /// What is done to it to lay it there.
    pub orientation: Orientation2,
}

/// Eight times a tile's index, plus its *turn*: the index of its orientation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pose(u32);

/// What [`Orientation2`] says, worked out ahead for the inner loops. Orientations are by index.
struct Tables {
    /// For an orientation and a side, the side of the unturned tile that comes to lie there.
    old_side: [[u8; 4]; 8],
    /// For whether to mirror, an old side and a new one, the orientation that takes it there.
    taking: [[[u8; 4]; 4]; 2],
    /// For two orientations, the one that does the first and then the second.
    then: [[u8; 8]; 8],
}

const TABLES: Tables = {
    let mut tables = Tables { old_side: [[0; 4]; 8], taking: [[[0; 4]; 4]; 2], then: [[0; 8]; 8] };
    let mut entry = 0;
    while entry < 64 {
        let (index, other) = (entry / 8, entry % 8);
        let (turn, old) = (Orientation2::ALL[index], other % 4);
        let new = turn.apply_to_side(Direction::ALL[old]).index();
        tables.old_side[index][new] = old as u8;
        tables.taking[turn.is_mirrored() as usize][old][new] = index as u8;
        tables.then[index][other] = turn.then(Orientation2::ALL[other]).index() as u8;
        entry += 1;
    }
    tables
};

impl Pose {
    #[inline]
    pub(crate) fn new(tile: usize, turn: usize) -> Self {
        Self((8 * tile + turn) as u32)
    }

    /// A tile in each of the 8 orientations.
    pub(crate) fn all_of(tile: usize) -> impl Iterator<Item = Self> {
        (0..8).map(move |turn| Self::new(tile, turn))
    }

    /// The pose in which the edge with this index, four to a tile, lies on `side`.
    #[inline]
    pub(crate) fn with_edge_on(edge: usize, side: Direction, mirrored: bool) -> Self {
        Self::new(edge / 4, TABLES.taking[usize::from(mirrored)][edge % 4][side.index()].into())
    }

    #[inline]
    pub(crate) fn tile(self) -> usize {
        self.0 as usize / 8
    }

    /// Its place among all poses of all tiles.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) fn orientation(self) -> Orientation2 {
        Orientation2::ALL[self.turn()]
    }

    #[inline]
    pub(crate) fn turn(self) -> usize {
        self.0 as usize % 8
    }

    /// The rotations are numbered first.
    #[inline]
    pub(crate) fn is_mirrored(self) -> bool {
        self.turn() >= Orientation2::COUNT / 2
    }

    /// The same tile turned further, by the orientation with this index.
    #[inline]
    pub(crate) fn then(self, turn: usize) -> Self {
        Self::new(self.tile(), TABLES.then[self.turn()][turn % 8].into())
    }

    /// The same tile rotated so that its top comes to lie on `side`.
    #[inline]
    pub(crate) fn with_top_on(self, side: Direction) -> Self {
        self.then(TABLES.taking[0][Direction::Up.index()][side.index()].into())
    }

    /// The index, four to a tile, of the edge that lies on `side`.
    #[inline]
    pub(crate) fn edge_on(self, side: Direction) -> usize {
        4 * self.tile() + usize::from(TABLES.old_side[self.turn()][side.index()])
    }

    #[inline]
    pub(crate) fn placed(self) -> PlacedTile {
        PlacedTile { tile: self.tile(), orientation: self.orientation() }
    }
}

impl From<PlacedTile> for Pose {
    fn from(placed: PlacedTile) -> Self {
        Self::new(placed.tile, placed.orientation.index())
    }
}

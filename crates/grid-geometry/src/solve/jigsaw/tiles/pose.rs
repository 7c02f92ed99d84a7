//! A tile in one orientation, as a small number.

use alloc::vec::Vec;

use crate::{Direction, Orientation2, Point2};

/// One tile of a fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct PlacedTile {
    /// The index of the tile, among the tiles that the jigsaw was made from.
    pub tile: usize,
    /// How the tile is rotated or mirrored in the fit.
    pub orientation: Orientation2,
}

/// A [`PlacedTile`] packed into one number: `8 * tile + turn`. The *turn* is the index of the
/// orientation, so turn 0 is the tile as it was given.
///
/// Some methods use an *edge index*. The edges of the unturned tile `t` have the indices `4 * t` to
/// `4 * t + 3`, clockwise from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pose(u32);

/// Poses with their places on a board.
pub(crate) type Placements = Vec<(Point2, Pose)>;

/// Results of [`Orientation2`]'s methods, computed in advance for the inner loops.
struct TurnTables {
    /// `[turn][new_side]` is the side of the unturned tile that the turn moves to `new_side`.
    old_side: [[u8; 4]; 8],
    /// `[is_mirrored][old_side][new_side]` is the turn that moves `old_side` to `new_side`.
    moving_side: [[[u8; 4]; 4]; 2],
    /// `[first][second]` is the turn that does `first` and then `second`.
    then: [[u8; 8]; 8],
}

const TABLES: TurnTables = {
    let mut tables =
        TurnTables { old_side: [[0; 4]; 8], moving_side: [[[0; 4]; 4]; 2], then: [[0; 8]; 8] };
    let mut turn = 0;
    while turn < 8 {
        let orientation = Orientation2::ALL[turn];

        let mut old_side = 0;
        while old_side < 4 {
            let new_side = orientation.apply_to_side(Direction::ALL[old_side]).index();
            tables.old_side[turn][new_side] = old_side as u8;
            tables.moving_side[orientation.is_mirrored() as usize][old_side][new_side] = turn as u8;
            old_side += 1;
        }

        let mut second = 0;
        while second < 8 {
            tables.then[turn][second] = orientation.then(Orientation2::ALL[second]).index() as u8;
            second += 1;
        }
        turn += 1;
    }
    tables
};

impl Pose {
    #[inline]
    pub(crate) fn new(tile: usize, turn: usize) -> Self {
        Self((8 * tile + turn) as u32)
    }

    /// All 8 poses of a tile.
    pub(crate) fn all_of(tile: usize) -> impl Iterator<Item = Self> {
        (0..8).map(move |turn| Self::new(tile, turn))
    }

    /// The pose in which the edge with this index lies on `side`.
    #[inline]
    pub(crate) fn with_edge_on(edge_index: usize, side: Direction, is_mirrored: bool) -> Self {
        let turn = TABLES.moving_side[usize::from(is_mirrored)][edge_index % 4][side.index()];
        Self::new(edge_index / 4, turn.into())
    }

    #[inline]
    pub(crate) fn tile(self) -> usize {
        self.0 as usize / 8
    }

    /// The pose's position in a table of all poses of all tiles.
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

    #[inline]
    pub(crate) fn is_mirrored(self) -> bool {
        // The rotations are numbered first.
        self.turn() >= Orientation2::COUNT / 2
    }

    /// The same tile after a further `turn`.
    #[inline]
    pub(crate) fn then(self, turn: usize) -> Self {
        // The `% 8` only saves a bounds check.
        Self::new(self.tile(), TABLES.then[self.turn()][turn % 8].into())
    }

    /// The same tile, rotated so that its current top moves to `side`.
    #[inline]
    pub(crate) fn with_top_on(self, side: Direction) -> Self {
        self.then(TABLES.moving_side[0][Direction::Up.index()][side.index()].into())
    }

    /// The index of the edge that lies on `side`.
    #[inline]
    pub(crate) fn edge_index_on(self, side: Direction) -> usize {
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

//! The edges, the layout and the picture behind the answers, as plain data.

use grid_geometry::{BitGrid, EdgeCode, Orientation2, Point2};

use crate::Tiles;
use crate::diagnose::Error;

/// The solution, as far as it got. `Display` prints it for a person.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Every tile as it is in the file, in that order.
    pub tiles: Vec<TileEdges>,
    /// The tiles that were put together. In a whole picture, they lie so that it is upright.
    pub layout: Layout,
    /// How many tiles are where, if they fill a rectangle.
    pub census: Option<Census>,
    /// The IDs of the corner tiles in reading order, if they fill a rectangle.
    pub corners: Vec<u32>,
    /// The picture, if they fill a rectangle.
    pub sea: Option<Sea>,
    /// Why there is no answer, if there is none. Any picture is then that of the first fit.
    pub error: Option<Error>,
    pub(super) source: Tiles,
}

/// The edges of one tile.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileEdges {
    /// The tile's ID.
    pub id: u32,
    /// Top, right, bottom and left, each read clockwise.
    pub edges: [EdgeCode; 4],
    /// Which of those edges match no other edge, forwards or backwards.
    pub unmatched: [bool; 4],
    /// The ID of the tile that each of those edges matches in the layout.
    pub neighbors: [Option<u32>; 4],
}

/// Tiles that fit together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The width in tiles.
    pub columns: usize,
    /// The height in tiles.
    pub rows: usize,
    /// The tiles in reading order. A partial fit has gaps.
    pub tiles: Vec<PlacedTile>,
    /// Tiles that seem to belong in those gaps, but do not match all their neighbours.
    pub faulty: Vec<PlacedTile>,
}

/// Where one tile lies, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedTile {
    /// The tile's ID.
    pub id: u32,
    /// Its column and row, from 0.
    pub position: Point2,
    /// How the tile in the file is turned and flipped to lie there.
    pub orientation: Orientation2,
    /// Its index in the file.
    pub(super) index: usize,
}

/// How many tiles of each kind a picture has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Census {
    /// Tiles in a corner.
    pub corner: usize,
    /// Other tiles on the rim.
    pub border: usize,
    /// The rest.
    pub inner: usize,
}

/// The picture, turned so that the monsters which part 2 counts are upright.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sea {
    /// The `#` cells.
    pub picture: BitGrid,
    /// The cells that upright monsters cover.
    pub covered: BitGrid,
    /// The top left corner of each upright monster's rectangle, in reading order.
    pub monsters: Vec<Point2>,
    /// For each orientation, by its index, the number of upright monsters when the picture is put
    /// in that orientation.
    pub monsters_by_orientation: [usize; 8],
    /// Whether some cell is part of two upright monsters.
    pub overlapping: bool,
    /// The number of `#` cells in one monster.
    pub monster_cells: usize,
}

impl Explanation {
    /// The cells of a tile of the layout, with its border, turned as it lies there.
    ///
    /// # Panics
    /// If the tile is from another explanation, which has more tiles.
    pub fn cells(&self, tile: &PlacedTile) -> BitGrid {
        self.source.cells(tile.index).expect("a tile of this puzzle").oriented(tile.orientation)
    }

    /// Part 1 written out, as `2 x 3 = 6`.
    pub(super) fn corner_product(&self) -> String {
        let factors = Vec::from_iter(self.corners.iter().map(u32::to_string));
        let product: u128 = self.corners.iter().map(|&id| u128::from(id)).product();
        format!("{} = {product}", factors.join(" x "))
    }
}

impl PlacedTile {
    pub(super) fn new(
        tiles: &Tiles,
        index: usize,
        position: Point2,
        orientation: Orientation2,
    ) -> Self {
        Self { id: tiles.ids[index], position, orientation, index }
    }
}

impl Sea {
    /// The picture's rows, with `O` for the cells that monsters cover.
    pub fn marked_rows(&self) -> impl Iterator<Item = String> {
        let symbol = |(is_set, is_covered)| {
            if is_covered {
                'O'
            } else if is_set {
                '#'
            } else {
                '.'
            }
        };
        let rows = self.picture.rows().zip(self.covered.rows());
        rows.map(move |(cells, covered)| cells.zip(covered).map(symbol).collect())
    }

    pub(super) fn roughness(&self) -> usize {
        self.picture.count_ones() - self.covered.count_ones()
    }
}

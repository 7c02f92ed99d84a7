//! A set of square bit tiles, stored as blocks of 8 x 8 cells. `mosaic.rs` joins them into
//! pictures.

use alloc::vec::Vec;

use super::{BitGrid, count_ones, low_bits};
use crate::{Orientation2, Point2};

/// Square bit tiles of equal size, stored so that joining them in any orientation is fast.
///
/// ```
/// use grid_geometry::{Orientation2, TileSet};
///
/// let mut tiles = TileSet::new(2);
/// let corner = tiles.push(&"#.\n..".parse()?);
/// let turns = [Orientation2::IDENTITY, Orientation2::ROTATE_CW];
/// let picture = tiles.mosaic(2, 1, |place| (corner, turns[place.x() as usize]));
/// assert_eq!(picture.to_string(), "#..#\n....");
/// # Ok::<(), grid_geometry::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TileSet {
    pub(super) side: usize,
    /// Each tile's blocks of 8 x 8 cells in reading order. Cells past the tile's side are clear.
    pub(super) blocks: Vec<u64>,
}

impl TileSet {
    /// An empty set, for tiles of `side` x `side` cells.
    ///
    /// # Panics
    /// If `side` is 0 or more than `i32::MAX`.
    pub fn new(side: usize) -> Self {
        assert!(side > 0 && i32::try_from(side).is_ok(), "a tile cannot be {side} cells square");
        Self { side, blocks: Vec::new() }
    }

    /// Reads tiles with one bit per cell, as X bitmaps and many fonts store them: tile after tile,
    /// and row after row. Each row is padded to whole bytes, and its first cell is the lowest bit.
    ///
    /// ```
    /// let tiles = grid_geometry::TileSet::from_bytes(2, &[0b01, 0b11, 0b00, 0b10]);
    /// assert_eq!(tiles.get(0).unwrap().to_string(), "#.\n##");
    /// assert_eq!((tiles.len(), tiles.count_ones()), (2, 4));
    /// ```
    ///
    /// # Panics
    /// In the same cases as [`new`](Self::new), or if the bytes are not a whole number of tiles.
    pub fn from_bytes(side: usize, bytes: &[u8]) -> Self {
        let across = Self::new(side).blocks_across();
        assert!(bytes.len().is_multiple_of(side * across), "the last tile lacks some bytes");
        let mut blocks = Vec::new();
        for tile in bytes.chunks_exact(side * across) {
            for top in (0..side).step_by(8) {
                for x in 0..across {
                    let row = |y: usize| tile.get((top + y) * across + x).copied().unwrap_or(0);
                    blocks.push(u64::from_le_bytes(core::array::from_fn(row)));
                }
            }
        }
        Self::from_blocks(side, blocks)
    }

    /// Takes tiles that are already cut into blocks of 8 x 8 cells. The set stores them in that
    /// form, so nothing is copied.
    ///
    /// The blocks come tile after tile, and in reading order within a tile. A block has its cell
    /// (x, y) in bit `8y + x`. Cells past the tile's side are ignored.
    ///
    /// ```
    /// let tiles = grid_geometry::TileSet::from_blocks(2, vec![0xff_01]);
    /// assert_eq!((tiles.get(0).unwrap().to_string().as_str(), tiles.count_ones()), ("#.\n##", 3));
    /// ```
    ///
    /// # Panics
    /// In the same cases as [`new`](Self::new), or if the blocks are not a whole number of tiles.
    pub fn from_blocks(side: usize, mut blocks: Vec<u64>) -> Self {
        let across = Self::new(side).blocks_across();
        assert!(blocks.len().is_multiple_of(across * across), "the last tile lacks some blocks");

        // Clear the cells past the tile's side, in its last column and its last row of blocks.
        let used = side % 8;
        if used > 0 {
            let used_columns = u64::from_le_bytes([low_bits(used) as u8; 8]);
            let used_rows = low_bits(8 * used);
            for tile in blocks.chunks_exact_mut(across * across) {
                for index in 0..across {
                    tile[index * across + across - 1] &= used_columns;
                    tile[(across - 1) * across + index] &= used_rows;
                }
            }
        }
        Self { side, blocks }
    }

    /// Adds a tile, and returns its index.
    ///
    /// # Panics
    /// If its size differs from that of this set's tiles.
    pub fn push(&mut self, tile: &BitGrid) -> usize {
        let (side, width, height) = (self.side, tile.width(), tile.height());
        assert!(
            (width, height) == (side, side),
            "a {width} x {height} tile in a set of {side} x {side}"
        );
        for top in (0..side as i32).step_by(8) {
            for left in (0..side as i32).step_by(8) {
                let row = |y: usize| tile.word_at(Point2::new(left, top + y as i32)) as u8;
                self.blocks.push(u64::from_le_bytes(core::array::from_fn(row)));
            }
        }
        self.len() - 1
    }

    /// The width and height of each tile.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The number of tiles.
    pub fn len(&self) -> usize {
        self.blocks.len() / self.blocks_across().pow(2)
    }

    /// Whether there are no tiles.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// The number of set cells in all tiles.
    pub fn count_ones(&self) -> usize {
        count_ones(&self.blocks)
    }

    /// A copy of the tile with this index, if there is one.
    pub fn get(&self, index: usize) -> Option<BitGrid> {
        (index < self.len()).then(|| self.mosaic(1, 1, |_| (index, Orientation2::IDENTITY)))
    }

    /// The number of blocks along a side of a tile.
    pub(super) fn blocks_across(&self) -> usize {
        self.side.div_ceil(8)
    }
}

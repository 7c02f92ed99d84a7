//! Many small square bit grids, and pictures laid from them.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64, u64x8};

use super::block::Steps;
use super::{BitGrid, count_ones, low_bits};
use crate::{Orientation2, Point2, VectorPath};

/// Square bit tiles of one size, packed so that laying them in any orientation is quick.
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
    side: usize,
    /// Each tile's blocks of 8 x 8 cells in reading order. Cells past the tile's side are clear.
    blocks: Vec<u64>,
}

impl TileSet {
    /// No tiles yet, each to be `side` cells square.
    ///
    /// # Panics
    /// If `side` is 0 or more than `i32::MAX`.
    pub fn new(side: usize) -> Self {
        assert!(side > 0 && i32::try_from(side).is_ok(), "a tile cannot be {side} cells square");
        Self { side, blocks: Vec::new() }
    }

    /// Tiles from one bit a cell, as X bitmaps and many fonts store them: tile after tile and row after
    /// row, with each row filled up to whole bytes, and its first cell in the lowest bit.
    ///
    /// ```
    /// let tiles = grid_geometry::TileSet::from_bytes(2, &[0b01, 0b11, 0b00, 0b10]);
    /// assert_eq!(tiles.get(0).unwrap().to_string(), "#.\n##");
    /// assert_eq!((tiles.len(), tiles.count_ones()), (2, 4));
    /// ```
    ///
    /// # Panics
    /// As [`new`](Self::new), or if the bytes are not a whole number of tiles.
    pub fn from_bytes(side: usize, bytes: &[u8]) -> Self {
        let across = Self::new(side).across();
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

    /// Tiles that are cut into blocks of 8 x 8 cells, which is how the set keeps them. So nothing is
    /// copied.
    ///
    /// The blocks come tile after tile, and in reading order within a tile. A block has its cell (x, y)
    /// in bit `8y + x`. Cells past the tile's side are ignored.
    ///
    /// ```
    /// let tiles = grid_geometry::TileSet::from_blocks(2, vec![0xff_01]);
    /// assert_eq!((tiles.get(0).unwrap().to_string().as_str(), tiles.count_ones()), ("#.\n##", 3));
    /// ```
    ///
    /// # Panics
    /// As [`new`](Self::new), or if the blocks are not a whole number of tiles.
    pub fn from_blocks(side: usize, mut blocks: Vec<u64>) -> Self {
        let across = Self::new(side).across();
        assert!(blocks.len().is_multiple_of(across * across), "the last tile lacks some blocks");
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
    /// If it is not of this set's size.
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
        self.blocks.len() / self.across().pow(2)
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

    /// The picture of `columns` x `rows` tiles. `tile_at` is called for each place in reading order,
    /// and gives the index of the tile there and its orientation.
    ///
    /// # Panics
    /// If an index names no tile, or a side of the picture would be longer than `i32::MAX`.
    pub fn mosaic(
        &self,
        columns: usize,
        rows: usize,
        mut tile_at: impl FnMut(Point2) -> (usize, Orientation2),
    ) -> BitGrid {
        /// About how many blocks are turned at a time: enough for long loops, few for the cache.
        const BATCH: usize = 512;
        let mut picture =
            BitGrid::new(columns.saturating_mul(self.side), rows.saturating_mul(self.side));
        if picture.size.volume() == 0 {
            return picture;
        }
        let (across, stride) = (self.across(), picture.stride());
        let per_row = columns * across * across;
        let rows_per_batch = BATCH.div_ceil(per_row).min(rows);
        let mut blocks = alloc::vec![0; rows_per_batch * per_row];
        let mut steps = alloc::vec![Steps::default(); blocks.len()];

        let batches = picture.words.chunks_mut(rows_per_batch * self.side * stride);
        for (first_row, words) in (0..rows).step_by(rows_per_batch).zip(batches) {
            let tile_rows = blocks.chunks_exact_mut(per_row).zip(steps.chunks_exact_mut(per_row));
            for (y, (blocks, steps)) in (first_row..rows).zip(tile_rows) {
                let tile_at = |x: usize| tile_at(Point2::new(x as i32, y as i32));
                // The same code twice: knowing that a tile is one block removes the inner loops.
                match across {
                    1 => self.gather::<true>(tile_at, blocks, steps),
                    _ => self.gather::<false>(tile_at, blocks, steps),
                }
            }
            self.lay(&mut blocks, &steps, per_row, words, stride);
        }
        picture
    }

    /// Fetches a row of tiles, each with its blocks in the order that they have once it is turned.
    #[inline]
    fn gather<const ONE_BLOCK: bool>(
        &self,
        mut tile_at: impl FnMut(usize) -> (usize, Orientation2),
        blocks: &mut [u64],
        steps: &mut [Steps],
    ) {
        let across = if ONE_BLOCK { 1 } else { self.across() };
        let per_tile = across * across;
        let targets = blocks.chunks_exact_mut(per_tile).zip(steps.chunks_exact_mut(per_tile));
        for (column, (blocks, steps)) in targets.enumerate() {
            let (index, orientation) = tile_at(column);
            let rest = self.blocks.get(index.saturating_mul(per_tile)..);
            let Some(tile) = rest.and_then(|rest| rest.get(..per_tile)) else {
                no_such_tile(index)
            };
            let turn = Steps::of(orientation);
            steps.fill(turn);
            // Which block comes first, and how far it is to the next one across and down. This is
            // arithmetic and not `if`, since orientations are random and a branch would guess wrong.
            let last = across as isize - 1;
            let transposes = isize::from(turn.transposes());
            let (x_step, y_step) = (1 + transposes * last, 1 + last - transposes * last);
            let (x_flip, y_flip) =
                (isize::from(turn.flips_horizontally()), isize::from(turn.flips_vertically()));
            let origin = last * (x_flip * x_step + y_flip * y_step);
            let (x_step, y_step) = (x_step * (1 - 2 * x_flip), y_step * (1 - 2 * y_flip));
            for (y, row) in (0..).zip(blocks.chunks_exact_mut(across)) {
                for (x, block) in (0..).zip(row) {
                    *block = tile[(origin + x * x_step + y * y_step) as usize];
                }
            }
        }
    }

    /// Turns the blocks of some rows of tiles, and joins them into rows of the picture.
    fn lay(
        &self,
        blocks: &mut [u64],
        steps: &[Steps],
        per_row: usize,
        words: &mut [u64],
        stride: usize,
    ) {
        dispatch!(VectorPath::current_level(), simd => {
            for (block, steps) in blocks.iter_mut().zip(steps) {
                *block = steps.apply(*block);
            }
            let tile_rows = blocks.chunks_exact(per_row).zip(steps.chunks_exact(per_row));
            for ((blocks, steps), words) in tile_rows.zip(words.chunks_mut(self.side * stride)) {
                if self.side == 8 && cfg!(target_endian = "little") {
                    join_whole_blocks(simd, blocks, words, stride);
                    continue;
                }
                for (block_row, words) in words.chunks_mut(8 * stride).enumerate() {
                    join_row(simd, blocks, steps, self.side, block_row, words, stride);
                }
            }
        });
    }

    fn across(&self) -> usize {
        self.side.div_ceil(8)
    }
}

#[cold]
fn no_such_tile(index: usize) -> ! {
    panic!("there is no tile {index}")
}

/// As [`join_row`], for tiles of 8 x 8 cells. They have no padding, so their bytes only change places.
#[inline(always)]
fn join_whole_blocks<S: Simd>(simd: S, blocks: &[u64], words: &mut [u64], stride: usize) {
    for (column, blocks) in blocks.chunks(8).enumerate() {
        let blocks = u64x8::from_fn(simd, |x| blocks.get(x).copied().unwrap_or(0));
        // Byte y of block x goes to byte x of row y. Interleaving the halves three times does that.
        let (mut low, mut high) = blocks.bitcast::<u8x64<S>>().split();
        for _ in 0..3 {
            (low, high) = low.interleave(high);
        }
        let rows = low.combine(high).bitcast::<u64x8<S>>().to_array();
        for (y, row) in rows.into_iter().enumerate() {
            words[y * stride + column] = row;
        }
    }
}

/// Writes up to 8 rows of the picture, one in each lane, from one row of blocks of a row of tiles.
#[inline(always)]
fn join_row<S: Simd>(
    simd: S,
    blocks: &[u64],
    steps: &[Steps],
    side: usize,
    block_row: usize,
    words: &mut [u64],
    stride: usize,
) {
    let across = side.div_ceil(8);
    let padding = 8 * across - side;
    let row_shifts = u64x8::from_fn(simd, |row| 8 * row as u64);
    let mut pending = u64x8::splat(simd, 0);
    let (mut filled, mut column) = (0, 0);
    let mut flush = |pending: u64x8<S>, column: usize| {
        for (row, &word) in pending.iter().enumerate() {
            if let Some(slot) = words.get_mut(row * stride + column) {
                *slot = word;
            }
        }
    };

    for (tile, steps) in
        blocks.chunks_exact(across * across).zip(steps.chunks_exact(across * across))
    {
        // A flip moves the tile's padding from the far side to the near one, where it is skipped.
        let rows_skipped = if steps[0].flips_vertically() { padding } else { 0 };
        let padded_column = if steps[0].flips_horizontally() { 0 } else { across - 1 };
        for x in 0..across {
            let below = tile.get((block_row + 1) * across + x).copied().unwrap_or(0);
            let pair = u128::from(tile[block_row * across + x]) | u128::from(below) << 64;
            let block = (pair >> (8 * rows_skipped)) as u64;
            let width = if x == padded_column { 8 - padding } else { 8 };
            let block =
                if x == 0 && steps[0].flips_horizontally() { block >> padding } else { block };

            let rows = (u64x8::splat(simd, block) >> row_shifts) & low_bits(width);
            pending |= rows << filled as u32;
            filled += width;
            if filled >= 64 {
                flush(pending, column);
                (filled, column) = (filled - 64, column + 1);
                pending = rows >> (width - filled) as u32;
            }
        }
    }
    if filled > 0 {
        flush(pending, column);
    }
}

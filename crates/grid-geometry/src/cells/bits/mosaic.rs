//! Joining the tiles of a [`TileSet`] into a picture.
//!
//! A few rows of tiles are done at a time, in three steps:
//!
//! 1. *Gather* each tile's blocks of 8 x 8 cells, in the order that they have in the turned tile.
//! 2. *Turn* each block.
//! 3. *Join* the rows of the blocks into rows of the picture.
//!
//! A tile whose side is not a multiple of 8 has *padding*: the clear cells that fill up its last
//! column and its last row of blocks. Joining leaves them out.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64, u64x8};

use super::block::BlockTurn;
use super::{BitGrid, TileSet, low_bits};
use crate::{Orientation2, Point2, VectorPath};

/// About how many blocks are turned at a time. It is enough for long loops, and fits in the cache.
const BLOCKS_PER_BATCH: usize = 512;

impl TileSet {
    /// The picture of `columns` x `rows` tiles. `tile_at` is called for each place in reading
    /// order, and returns the index of the tile there and its orientation.
    ///
    /// # Panics
    /// If an index is out of range, or a side of the picture would be longer than `i32::MAX`.
    pub fn mosaic(
        &self,
        columns: usize,
        rows: usize,
        mut tile_at: impl FnMut(Point2) -> (usize, Orientation2),
    ) -> BitGrid {
        let mut picture =
            BitGrid::new(columns.saturating_mul(self.side), rows.saturating_mul(self.side));
        if picture.size.volume() == 0 {
            return picture;
        }

        // Here a row is a row of tiles.
        let across = self.blocks_across();
        let blocks_per_row = columns * across * across;
        let rows_per_batch = BLOCKS_PER_BATCH.div_ceil(blocks_per_row).min(rows);
        let mut blocks = alloc::vec![0; rows_per_batch * blocks_per_row];
        let mut turns = alloc::vec![BlockTurn::default(); blocks.len()];

        let stride = picture.stride();
        let batches = picture.words.chunks_mut(rows_per_batch * self.side * stride);
        for (first_row, words) in (0..rows).step_by(rows_per_batch).zip(batches) {
            let tile_rows =
                blocks.chunks_exact_mut(blocks_per_row).zip(turns.chunks_exact_mut(blocks_per_row));
            for (y, (blocks, turns)) in (first_row..rows).zip(tile_rows) {
                let tile_at = |x: usize| tile_at(Point2::new(x as i32, y as i32));
                // Tiles of one block get their own copy of the code, which has no inner loops.
                match across {
                    1 => self.gather::<true>(tile_at, blocks, turns),
                    _ => self.gather::<false>(tile_at, blocks, turns),
                }
            }
            self.turn_and_join(&mut blocks, &turns, blocks_per_row, words, stride);
        }
        picture
    }

    /// Copies the blocks of one row of tiles to `blocks`, and the turn that each needs to `turns`.
    #[inline]
    fn gather<const ONE_BLOCK: bool>(
        &self,
        mut tile_at: impl FnMut(usize) -> (usize, Orientation2),
        blocks: &mut [u64],
        turns: &mut [BlockTurn],
    ) {
        let across = if ONE_BLOCK { 1 } else { self.blocks_across() };
        let per_tile = across * across;
        let targets = blocks.chunks_exact_mut(per_tile).zip(turns.chunks_exact_mut(per_tile));
        for (column, (blocks, turns)) in targets.enumerate() {
            let (index, orientation) = tile_at(column);
            let rest = self.blocks.get(index.saturating_mul(per_tile)..);
            let Some(tile) = rest.and_then(|rest| rest.get(..per_tile)) else {
                no_such_tile(index)
            };

            let turn = BlockTurn::of(orientation);
            turns.fill(turn);
            let BlockOrder { first, x_step, y_step } = BlockOrder::new(turn, across);
            for (y, row) in (0..).zip(blocks.chunks_exact_mut(across)) {
                for (x, block) in (0..).zip(row) {
                    *block = tile[(first + x * x_step + y * y_step) as usize];
                }
            }
        }
    }

    /// Turns the blocks of some rows of tiles, and joins them into `words`. Those are rows of the
    /// picture, of `stride` words each.
    fn turn_and_join(
        &self,
        blocks: &mut [u64],
        turns: &[BlockTurn],
        blocks_per_row: usize,
        words: &mut [u64],
        stride: usize,
    ) {
        dispatch!(VectorPath::current_level(), simd => {
            for (block, turn) in blocks.iter_mut().zip(turns) {
                *block = turn.apply(*block);
            }

            let tile_rows =
                blocks.chunks_exact(blocks_per_row).zip(turns.chunks_exact(blocks_per_row));
            for ((blocks, turns), words) in tile_rows.zip(words.chunks_mut(self.side * stride)) {
                if self.side == 8 && cfg!(target_endian = "little") {
                    join_whole_blocks(simd, blocks, words, stride);
                    continue;
                }
                for (block_row, words) in words.chunks_mut(8 * stride).enumerate() {
                    join_row(simd, blocks, turns, self.side, block_row, words, stride);
                }
            }
        });
    }
}

#[cold]
fn no_such_tile(index: usize) -> ! {
    panic!("there is no tile {index}")
}

/// Where the blocks of a turned tile come from. Its block (x, y) is the stored block with the index
/// `first + x * x_step + y * y_step`.
///
/// ```text
///   stored    turned clockwise
///    0 1          2 0           first 2, x_step -2, y_step 1
///    2 3          3 1
/// ```
struct BlockOrder {
    first: isize,
    x_step: isize,
    y_step: isize,
}

impl BlockOrder {
    /// The order for a tile of `across` x `across` blocks. It multiplies by flags of 0 or 1 instead
    /// of using `if`, because the CPU cannot predict the orientations.
    #[inline(always)]
    fn new(turn: BlockTurn, across: usize) -> Self {
        let last = across as isize - 1;
        let transposes = isize::from(turn.transposes());
        let x_flip = isize::from(turn.flips_horizontally());
        let y_flip = isize::from(turn.flips_vertically());

        // The steps are 1 and `across`. A transpose swaps them.
        let x_step = 1 + transposes * last;
        let y_step = 1 + last - transposes * last;

        // A flip starts at the far end of its axis, and negates the step.
        Self {
            first: last * (x_flip * x_step + y_flip * y_step),
            x_step: x_step * (1 - 2 * x_flip),
            y_step: y_step * (1 - 2 * y_flip),
        }
    }
}

/// A faster [`join_row`] for tiles of 8 x 8 cells. They have no padding, so whole bytes can be
/// moved.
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

/// Writes up to 8 rows of the picture to `words`: the rows from `8 * block_row` on of a row of
/// tiles.
///
/// Each lane of a vector builds one row. It goes from left to right, appends up to 8 cells from
/// each block, and stores a word whenever it has 64 cells.
#[inline(always)]
fn join_row<S: Simd>(
    simd: S,
    blocks: &[u64],
    turns: &[BlockTurn],
    side: usize,
    block_row: usize,
    words: &mut [u64],
    stride: usize,
) {
    let across = side.div_ceil(8);
    let per_tile = across * across;
    let padding = 8 * across - side;
    let row_shifts = u64x8::from_fn(simd, |row| 8 * row as u64);

    // Each lane holds the first `filled` cells of the word in this `column` of its row.
    let mut pending = u64x8::splat(simd, 0);
    let mut filled = 0;
    let mut column = 0;

    for (tile, turns) in blocks.chunks_exact(per_tile).zip(turns.chunks_exact(per_tile)) {
        // A flip moves the padding from the bottom to the top, or from the right to the left.
        let turn = turns[0];
        let padding_above = if turn.flips_vertically() { padding } else { 0 };
        let padded_x = if turn.flips_horizontally() { 0 } else { across - 1 };

        for x in 0..across {
            // With padding above the tile, the 8 rows begin in this block and end in the one below.
            let below = tile.get((block_row + 1) * across + x).copied().unwrap_or(0);
            let two_blocks = u128::from(tile[block_row * across + x]) | (u128::from(below) << 64);
            let block = (two_blocks >> (8 * padding_above)) as u64;

            let width = if x == padded_x { 8 - padding } else { 8 };
            let block = if x == 0 && turn.flips_horizontally() { block >> padding } else { block };
            let rows = (u64x8::splat(simd, block) >> row_shifts) & low_bits(width);

            pending |= rows << filled as u32;
            filled += width;
            if filled >= 64 {
                store_column(pending, column, words, stride);
                filled -= 64;
                column += 1;
                // The cells that did not fit begin the next word.
                pending = rows >> (width - filled) as u32;
            }
        }
    }
    if filled > 0 {
        store_column(pending, column, words, stride);
    }
}

/// Stores each lane as the word in `column` of its row. Lanes past the last row are ignored.
#[inline(always)]
fn store_column<S: Simd>(lanes: u64x8<S>, column: usize, words: &mut [u64], stride: usize) {
    for (row, &lane) in lanes.iter().enumerate() {
        if let Some(word) = words.get_mut(row * stride + column) {
            *word = lane;
        }
    }
}

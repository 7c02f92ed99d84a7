//! Slices, packed for counting neighbours.
//!
//! A board holds a slice's rows end to end as one string of bits, with a blank margin on all sides:
//!
//! ```text
//! .....
//! .##..    →    ..... .##.. ..#.. .....
//! ..#..               └─ the pitch: from a cell to the one below is 5 bits
//! .....
//! ```
//!
//! Shifting the string by 1 or by the pitch moves a neighbour onto every cell. At the end of a row,
//! the bit that comes in from the next row is part of the margin, so it is 0.

use std::ops::Range;

use grid_geometry::{BitGrid, Bounds2, Point2};

use crate::engines::job::{OverBudget, try_zeroed_words};

/// A block has 512 bits, like the widest vector.
pub(crate) const BLOCK_WORDS: usize = 8;
pub(crate) const BLOCK_BITS: usize = 64 * BLOCK_WORDS;

/// The rectangle of the plane that every board covers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// The smallest rectangle that held every active cell when the frame was made.
    occupied: Bounds2,
    /// The blank cells on each side of `occupied`. Each cycle uses up one of them.
    pub(crate) margin: usize,
    /// The bits from one row to the next.
    pub(crate) pitch: usize,
    /// The number of blocks in one board.
    pub(crate) blocks: usize,
}

impl Frame {
    pub(crate) fn around(occupied: Bounds2, margin: usize) -> Self {
        let [width, height] = occupied.size().0.map(|length| length as usize + 2 * margin);
        // A shift by `pitch - 1`, `pitch` or `pitch + 1` bits must skip the same number of whole
        // words, and then 1 to 63 bits.
        let pitch = (width..).find(|pitch| (2..=62).contains(&(pitch % 64))).unwrap_or(width);
        let blocks = pitch.saturating_mul(height).div_ceil(BLOCK_BITS).max(1);
        Self { occupied, margin, pitch, blocks }
    }

    /// The number of words in one board.
    pub(crate) fn words(self) -> usize {
        self.blocks * BLOCK_WORDS
    }

    /// The memory that `board_count` boards take.
    pub(crate) fn bytes(self, board_count: usize) -> u64 {
        (board_count as u64)
            .saturating_mul(self.words() as u64)
            .saturating_add(2 * self.padding_words() as u64)
            .saturating_mul(size_of::<u64>() as u64)
    }

    /// The blocks that can hold an active cell after `cycles` cycles in this frame.
    pub(crate) fn blocks_in_use_after(self, cycles: usize) -> Range<usize> {
        let first_row = self.margin - cycles;
        let end_row = self.margin + self.occupied.size().y() as usize + cycles;
        let first_block = first_row * self.pitch / BLOCK_BITS;
        let end_block = (end_row * self.pitch).div_ceil(BLOCK_BITS);
        first_block..end_block
    }

    /// The number of blank words before the first board and after the last. Shifts read them.
    fn padding_words(self) -> usize {
        self.pitch / 64 + 2
    }

    fn top_left(self) -> Point2 {
        self.occupied.min() - self.margin as i32
    }

    fn bit_of(self, cell: Point2) -> usize {
        let offset = cell - self.top_left();
        offset.y() as usize * self.pitch + offset.x() as usize
    }

    /// Extends `bounds` to the active cells of `word`, which is at `index` in its board.
    #[inline]
    fn extend_bounds(self, mut bounds: Bounds2, index: usize, mut word: u64) -> Bounds2 {
        // A word may span several rows. Each pass handles the first row that has cells left.
        while word != 0 {
            let first_bit = word.trailing_zeros() as usize;
            let position = 64 * index + first_bit;
            let (x, y) = (position % self.pitch, position / self.pitch);

            let end_of_row = first_bit + self.pitch - x;
            let row = word & (u64::MAX >> 64_usize.saturating_sub(end_of_row));
            word ^= row;

            let start = self.top_left() + Point2::new(x as i32, y as i32);
            let length = row.ilog2() as usize + 1 - first_bit;
            bounds = bounds.union(Bounds2::from_min_size(start, Point2::new(length as i32, 1)));
        }
        bounds
    }
}

/// One board for each place, end to end in one vector. All have the same frame.
pub(crate) struct Boards {
    pub(crate) frame: Frame,
    words: Vec<u64>,
}

impl Boards {
    pub(crate) fn blank(frame: Frame, count: usize) -> Result<Self, OverBudget> {
        let words = try_zeroed_words(count * frame.words() + 2 * frame.padding_words())?;
        Ok(Self { frame, words })
    }

    /// Returns `count` boards. The first holds `seed`, and the others are blank.
    pub(crate) fn from_seed(
        seed: &BitGrid,
        frame: Frame,
        count: usize,
    ) -> Result<Self, OverBudget> {
        let mut boards = Self::blank(frame, count)?;
        for_each_run(frame.occupied, |cell, _| boards.or_word(0, cell, seed.word_at(cell)));
        Ok(boards)
    }

    /// Returns `count` boards in another frame, and copies the first `used` boards into them.
    pub(crate) fn reframed(
        &self,
        used: usize,
        frame: Frame,
        count: usize,
    ) -> Result<Self, OverBudget> {
        let mut boards = Self::blank(frame, count)?;
        for board in 0..used {
            for_each_run(frame.occupied, |cell, length| {
                boards.or_word(board, cell, self.word_at(board, cell, length));
            });
        }
        Ok(boards)
    }

    /// Returns all words, padding included, and the index at which `board` starts.
    #[inline(always)]
    pub(crate) fn locate(&self, board: usize) -> (&[u64], usize) {
        (&self.words, self.start(board))
    }

    #[inline(always)]
    pub(crate) fn board(&self, board: usize) -> &[u64] {
        &self.words[self.start(board)..][..self.frame.words()]
    }

    /// The words of the first `count` boards.
    pub(crate) fn words_mut(&mut self, count: usize) -> &mut [u64] {
        let range = self.start(0)..self.start(count);
        &mut self.words[range]
    }

    /// The number of active cells in each of the first `used` boards.
    #[inline(always)]
    pub(crate) fn count_ones(&self, used: usize) -> Vec<u64> {
        let mut counts = Vec::with_capacity(used);
        let blocks = self.words[self.start(0)..].as_chunks::<BLOCK_WORDS>().0;
        for board in blocks.chunks(self.frame.blocks).take(used) {
            let mut active = 0;
            for block in board {
                active += u64::from(block.iter().map(|word| word.count_ones()).sum::<u32>());
            }
            counts.push(active);
        }
        counts
    }

    pub(crate) fn is_blank(&self, board: usize) -> bool {
        self.board(board).iter().all(|&word| word == 0)
    }

    /// The smallest rectangle around the active cells of the first `used` boards.
    pub(crate) fn occupied(&self, used: usize) -> Bounds2 {
        // The boards are merged one chunk at a time, so that this allocates nothing.
        const CHUNK_WORDS: usize = 256;

        let mut bounds = Bounds2::EMPTY;
        for first in (0..self.frame.words()).step_by(CHUNK_WORDS) {
            let mut merged = [0; CHUNK_WORDS];
            for board in 0..used {
                for (union, word) in merged.iter_mut().zip(&self.board(board)[first..]) {
                    *union |= word;
                }
            }
            for (index, word) in (first..).zip(merged) {
                bounds = self.frame.extend_bounds(bounds, index, word);
            }
        }
        bounds
    }

    /// The part of `board` within `bounds`, which must lie in the frame.
    pub(crate) fn cells(&self, board: usize, bounds: Bounds2) -> BitGrid {
        let [width, height] = bounds.size().0.map(|length| length as usize);
        let mut cells = BitGrid::new(width, height);
        for_each_run(bounds, |cell, length| {
            cells.or_word_at(cell - bounds.min(), self.word_at(board, cell, length));
        });
        cells
    }

    #[inline(always)]
    fn start(&self, board: usize) -> usize {
        self.frame.padding_words() + board * self.frame.words()
    }

    /// The `length` cells from `cell` to the right, with `cell` in the lowest bit.
    fn word_at(&self, board: usize, cell: Point2, length: u32) -> u64 {
        let bit = self.frame.bit_of(cell);
        let index = self.start(board) + bit / 64;
        let pair = u128::from(self.words[index]) | u128::from(self.words[index + 1]) << 64;
        let mask = u64::MAX >> (64 - length);
        (pair >> (bit % 64)) as u64 & mask
    }

    /// Activates the cells that are set in `word`, whose lowest bit is `cell`.
    #[inline(always)]
    fn or_word(&mut self, board: usize, cell: Point2, word: u64) {
        let bit = self.frame.bit_of(cell);
        let index = self.start(board) + bit / 64;
        let pair = u128::from(word) << (bit % 64);
        self.words[index] |= pair as u64;
        self.words[index + 1] |= (pair >> 64) as u64;
    }
}

/// Cuts the rows of `bounds` into runs of up to 64 cells, and calls `visit(first cell, length)`.
#[inline(always)]
fn for_each_run(bounds: Bounds2, mut visit: impl FnMut(Point2, u32)) {
    let [left, top] = bounds.min().0;
    let [right, bottom] = bounds.max().0;
    for y in top..bottom + 1 {
        let mut x = left;
        while x <= right {
            visit(Point2::new(x, y), (right + 1 - x).min(64) as u32);
            x += 64;
        }
    }
}

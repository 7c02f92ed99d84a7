//! Slices packed for counting neighbours.
//!
//! A *board* is a slice's rows end to end as one string of bits, with an empty margin all round:
//!
//! ```text
//! .....
//! .##..    →    ..... .##.. ..#.. .....
//! ..#..               └─ the pitch: from a cell to the one below is 5 bits
//! .....
//! ```
//!
//! Shifting the string by 1 or by the pitch thus brings every cell a neighbour, and what comes in
//! from the next row is margin. A *stack* has one board for each place, in one vector.

use grid_geometry::{BitGrid, Bounds2, Point2};

use crate::engines::job::{OverBudget, zeros};

/// Boards are worked on in blocks of 512 bits, the widest vector. A 20 x 20 board is one block.
pub(crate) const BLOCK_WORDS: usize = 8;
const BLOCK_BITS: usize = 64 * BLOCK_WORDS;

/// The rectangle of the plane that each board of a stack covers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// The smallest rectangle that held every active cell when the frame was made.
    occupied: Bounds2,
    /// The empty cells on each side of that: the cycles that can be run before a new frame is due.
    pub(crate) margin: usize,
    /// The bits from one row to the next.
    pub(crate) pitch: usize,
    /// The blocks of one board.
    pub(crate) blocks: usize,
}

impl Frame {
    pub(crate) fn around(occupied: Bounds2, margin: usize) -> Self {
        let [width, height] = occupied.size().0.map(|length| length as usize + 2 * margin);
        // Shifting by the pitch, and by one more or less, must all skip the same number of words.
        let pitch = (width..).find(|pitch| (2..=62).contains(&(pitch % 64))).unwrap_or(width);
        Self {
            occupied,
            margin,
            pitch,
            blocks: pitch.saturating_mul(height).div_ceil(BLOCK_BITS).max(1),
        }
    }

    pub(crate) fn words(self) -> usize {
        self.blocks * BLOCK_WORDS
    }

    /// The bytes that a stack of so many boards takes.
    pub(crate) fn bytes(self, boards: usize) -> u64 {
        (boards as u64)
            .saturating_mul(self.words() as u64)
            .saturating_add(2 * self.guard() as u64)
            .saturating_mul(8)
    }

    /// The blocks that can hold an active cell once `cycles` have been run in this frame.
    pub(crate) fn blocks_in_reach(self, cycles: usize) -> std::ops::Range<usize> {
        let end = self.margin + self.occupied.size().y() as usize + cycles;
        (self.margin - cycles) * self.pitch / BLOCK_BITS..(end * self.pitch).div_ceil(BLOCK_BITS)
    }

    /// The empty words before the first board and after the last, which shifts may read.
    fn guard(self) -> usize {
        self.pitch / 64 + 2
    }

    fn top_left(self) -> Point2 {
        self.occupied.min() - self.margin as i32
    }

    fn bit_of(self, cell: Point2) -> usize {
        let offset = cell - self.top_left();
        offset.y() as usize * self.pitch + offset.x() as usize
    }
}

/// Boards in one frame.
#[derive(Clone, Debug)]
pub(crate) struct Stack {
    pub(crate) frame: Frame,
    words: Vec<u64>,
}

impl Stack {
    pub(crate) fn empty(frame: Frame, boards: usize) -> Result<Self, OverBudget> {
        Ok(Self { frame, words: zeros(boards * frame.words() + 2 * frame.guard())? })
    }

    /// A stack whose first board is `seed`.
    pub(crate) fn from_seed(
        seed: &BitGrid,
        frame: Frame,
        boards: usize,
    ) -> Result<Self, OverBudget> {
        let mut stack = Self::empty(frame, boards)?;
        for_each_run(frame.occupied, |cell, _| stack.or_word(0, cell, seed.word_at(cell)));
        Ok(stack)
    }

    /// The first `used` boards in another frame, in a stack with room for `boards`.
    pub(crate) fn reframed(
        &self,
        used: usize,
        frame: Frame,
        boards: usize,
    ) -> Result<Self, OverBudget> {
        let mut stack = Self::empty(frame, boards)?;
        for board in 0..used {
            for_each_run(frame.occupied, |cell, length| {
                stack.or_word(board, cell, self.word_at(board, cell, length));
            });
        }
        Ok(stack)
    }

    /// All words, and where in them `board` starts.
    #[inline(always)]
    pub(crate) fn locate(&self, board: usize) -> (&[u64], usize) {
        (&self.words, self.start(board))
    }

    #[inline(always)]
    pub(crate) fn board(&self, board: usize) -> &[u64] {
        &self.words[self.start(board)..][..self.frame.words()]
    }

    pub(crate) fn boards_mut(&mut self, boards: usize) -> &mut [u64] {
        let range = self.start(0)..self.start(boards);
        &mut self.words[range]
    }

    /// The active cells of each of the first `used` boards.
    #[inline(always)]
    pub(crate) fn count_ones(&self, used: usize) -> Vec<u64> {
        let mut counts = Vec::with_capacity(used);
        let all = self.words[self.start(0)..].as_chunks::<BLOCK_WORDS>().0;
        for board in all.chunks(self.frame.blocks).take(used) {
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

    /// The smallest rectangle round the active cells of the first `used` boards.
    pub(crate) fn occupied(&self, used: usize) -> Bounds2 {
        let Frame { pitch, .. } = self.frame;
        let mut bounds = Bounds2::EMPTY;
        // The boards are merged a piece at a time, so that this allocates nothing.
        for first in (0..self.frame.words()).step_by(256) {
            let mut merged = [0; 256];
            for board in 0..used {
                merged
                    .iter_mut()
                    .zip(&self.board(board)[first..])
                    .for_each(|(all, word)| *all |= word);
            }
            for (index, mut word) in (first..).zip(merged) {
                // A word may span several rows. Each turn takes its cells in the first of them.
                while word != 0 {
                    let skipped = word.trailing_zeros() as usize;
                    let (x, y) = ((64 * index + skipped) % pitch, (64 * index + skipped) / pitch);
                    let row = word & u64::MAX >> 64_usize.saturating_sub(skipped + pitch - x);
                    let start = self.frame.top_left() + Point2::new(x as i32, y as i32);
                    let length = row.ilog2() as usize + 1 - skipped;
                    bounds =
                        bounds.union(Bounds2::from_min_size(start, Point2::new(length as i32, 1)));
                    word ^= row;
                }
            }
        }
        bounds
    }

    /// The part of `board` within `bounds`, which lie in the frame.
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
        self.frame.guard() + board * self.frame.words()
    }

    fn word_at(&self, board: usize, cell: Point2, length: u32) -> u64 {
        let bit = self.frame.bit_of(cell);
        let index = self.start(board) + bit / 64;
        let pair = u128::from(self.words[index]) | u128::from(self.words[index + 1]) << 64;
        (pair >> (bit % 64)) as u64 & u64::MAX >> (64 - length)
    }

    #[inline(always)]
    fn or_word(&mut self, board: usize, cell: Point2, word: u64) {
        let bit = self.frame.bit_of(cell);
        let index = self.start(board) + bit / 64;
        let pair = u128::from(word) << (bit % 64);
        self.words[index] |= pair as u64;
        self.words[index + 1] |= (pair >> 64) as u64;
    }
}

/// The cells of `bounds` in runs of up to 64 along a row: the first of each, and its length.
#[inline(always)]
fn for_each_run(bounds: Bounds2, mut visit: impl FnMut(Point2, u32)) {
    let ([left, top], [right, bottom]) = (bounds.min().0, bounds.max().0);
    for y in top..bottom + 1 {
        let mut x = left;
        while x <= right {
            visit(Point2::new(x, y), (right + 1 - x).min(64) as u32);
            x += 64;
        }
    }
}

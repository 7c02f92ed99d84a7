//! Turning blocks. A *block* is a square of 8 x 8 cells in one word, with the cell (x, y) in bit
//! `8y + x`.

use crate::Orientation2;
use crate::space::orientation::Flips;

/// An orientation as three optional steps, in this order: a transpose, a horizontal flip and a
/// vertical flip. Each step is one bit, so a loop over blocks needs no branch and can be
/// vectorised.
#[derive(Clone, Copy, Default)]
pub(super) struct BlockTurn(u8);

impl BlockTurn {
    #[inline(always)]
    pub(super) fn of(orientation: Orientation2) -> Self {
        let Flips { transpose, horizontal, vertical } = orientation.flips();
        Self(u8::from(transpose) | u8::from(horizontal) << 1 | u8::from(vertical) << 2)
    }

    #[inline(always)]
    pub(super) fn transposes(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline(always)]
    pub(super) fn flips_horizontally(self) -> bool {
        self.0 & 2 != 0
    }

    #[inline(always)]
    pub(super) fn flips_vertically(self) -> bool {
        self.0 & 4 != 0
    }

    /// Returns the turned block.
    #[inline(always)]
    pub(super) fn apply(self, block: u64) -> u64 {
        let block = select(self.transposes(), transpose(block), block);
        // Reversing the bits flips the block both ways. Reversing the bytes flips it vertically,
        // which either adds a missing vertical flip or undoes an unwanted one.
        let block = select(self.flips_horizontally(), block.reverse_bits(), block);
        select(self.flips_horizontally() != self.flips_vertically(), block.swap_bytes(), block)
    }
}

/// Chooses one of two words without a branch.
#[inline(always)]
fn select(condition: bool, if_true: u64, if_false: u64) -> u64 {
    let mask = u64::from(condition).wrapping_neg();
    if_false ^ ((if_false ^ if_true) & mask)
}

/// Transposes a block. It swaps the top right and bottom left quarters of each 2 x 2 square, then
/// of each 4 x 4 square, and then of the whole block.
#[inline(always)]
fn transpose(mut block: u64) -> u64 {
    // Each mask selects the top right quarters. Moving one cell down and left adds 7 to a bit's
    // index.
    for (distance, top_right) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
    {
        let difference = (block ^ (block >> distance)) & top_right;
        block ^= difference | (difference << distance);
    }
    block
}

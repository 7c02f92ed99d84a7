//! Squares of 8 x 8 cells in one word, with the cell (x, y) in bit `8y + x`.

use crate::Orientation2;

/// An orientation as three steps that are each taken or not: a transpose, a horizontal flip and a
/// vertical flip. With a bit for each, a loop over blocks needs no branch, and vectorises.
#[derive(Clone, Copy, Default)]
pub(super) struct Steps(u8);

impl Steps {
    #[inline(always)]
    pub(super) fn of(orientation: Orientation2) -> Self {
        let (transpose, horizontal, vertical) = orientation.steps();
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

    #[inline(always)]
    pub(super) fn apply(self, block: u64) -> u64 {
        let only_if = |condition: bool, changed: u64, block: u64| {
            block ^ (block ^ changed) & u64::from(condition).wrapping_neg()
        };
        let block = only_if(self.transposes(), transpose(block), block);
        // Reversing all bits is a half turn. Reversing the bytes undoes or makes the vertical flip.
        let block = only_if(self.flips_horizontally(), block.reverse_bits(), block);
        only_if(self.flips_horizontally() != self.flips_vertically(), block.swap_bytes(), block)
    }
}

/// Swaps the top right and bottom left quarters of each 2 x 2 square, then of each 4 x 4 square, and
/// then of the whole.
#[inline(always)]
fn transpose(mut block: u64) -> u64 {
    for (distance, top_right) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
    {
        let difference = (block ^ block >> distance) & top_right;
        block ^= difference | difference << distance;
    }
    block
}

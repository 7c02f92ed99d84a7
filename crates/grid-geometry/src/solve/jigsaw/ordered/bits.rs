//! Gives each pose of each tile a bit, so that a set of poses is a few words.
//!
//! The bits of one tile are next to each other, and within one word. The tiles of one kind follow
//! each other. Only the first of them that is not on the board is *free* to be laid, so identical
//! tiles are never tried in another order. Laying a tile frees the next one, with a single XOR:
//!
//! ```text
//!                          kind 0    kind 0    kind 2
//!     free at first        1 1 1 1   0 0 0 0   1 1 1 1
//!     the first's toggle   1 1 1 1   1 1 1 1   0 0 0 0
//!     free after laying    0 0 0 0   1 1 1 1   1 1 1 1
//! ```
//!
//! The same XOR takes the tile off again.

use alloc::vec::Vec;

use super::rim::Rim;
use crate::solve::jigsaw::tiles::index::TileIndex;
use crate::solve::jigsaw::tiles::pose::Pose;

/// Part of a set. One word holds the inner tiles of a board of 7 x 7, in four rotations each.
pub(super) type Word = u128;
pub(super) const WORD_BITS: usize = Word::BITS as usize;

/// What one bit stands for, and what happens when it is laid.
#[derive(Clone, Copy, Default)]
pub(super) struct PoseBit {
    /// A representative pose, or `None` if the bit is padding at the end of a word.
    pub(super) pose: Option<Pose>,
    /// For each side, the set of the poses that may lie next to it there. `sets` fills this in.
    pub(super) neighbor_sets: [u32; 4],
    /// What to XOR into this bit's word of the free set: the bits of its tile, and those of the
    /// next tile of its kind.
    pub(super) toggle: Word,
    /// What to XOR into the following word, if the next tile of its kind is at the start of that.
    pub(super) toggle_in_next_word: u8,
}

/// Assigns the bits. Returns what each stands for, and the set of those that are free at first.
///
/// Inner tiles, tiles for the sides and tiles for the corners each start a new word, if the rim
/// keeps them apart. A place then needs to read fewer words.
pub(super) fn assign_bits(tiles: &TileIndex<'_>, rim: Rim) -> (Vec<PoseBit>, Vec<Word>) {
    let mut bits = Vec::new();
    let mut free = Vec::new();
    for outer_sides in 0..=4 {
        // The number of unused bits in the current word.
        let mut room = 0;
        for kind in tiles.kinds.all() {
            if rim.required_outer_sides(tiles.puzzle.edges[kind]) != outer_sides {
                continue;
            }
            let poses = Vec::from_iter(tiles.kinds.poses_of(kind));
            let width = poses.len();
            let low_mask = u8::MAX >> (8 - width);
            let copies = tiles.kinds.counts[kind];

            for copy in 0..copies {
                if room < width {
                    // Pad the current word, and start a new one.
                    bits.resize(free.len() * WORD_BITS, PoseBit::default());
                    free.push(0);
                    room = WORD_BITS;
                }
                let own_mask = Word::from(low_mask) << (WORD_BITS - room);
                room -= width;
                if copy == 0 {
                    free[bits.len() / WORD_BITS] |= own_mask;
                }

                let mut bit = PoseBit { toggle: own_mask, ..PoseBit::default() };
                let has_next_copy = copy + 1 < copies;
                if has_next_copy && room >= width {
                    bit.toggle |= own_mask << width;
                } else if has_next_copy {
                    bit.toggle_in_next_word = low_mask;
                }
                for &pose in &poses {
                    bits.push(PoseBit { pose: Some(pose), ..bit });
                }
            }
        }
    }
    (bits, free)
}

/// Returns the index of the word that holds this bit, and the bit's mask in that word.
pub(super) fn word_and_mask(bit: usize) -> (usize, Word) {
    (bit / WORD_BITS, 1 << (bit % WORD_BITS))
}

/// Lists the bits that are set in `mask`, which is the word with the index `word` in some set.
pub(super) fn bits_in(word: usize, mut mask: Word) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let lowest = mask.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(word * WORD_BITS + lowest)
    })
}

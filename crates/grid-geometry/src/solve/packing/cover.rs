//! A puzzle with the geometry taken out: items, and the placements that use them.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

/// The items are numbered in this order: the cells, the kinds of piece, and the gap, which is a kind
/// too. The placements of pieces come before those of the gap.
pub(super) struct Cover {
    pub(super) cells: usize,
    /// How many pieces there are, with all copies.
    pub(super) pieces: usize,
    /// The items below this must be used up: the cells, and the pieces unless some may be spare.
    pub(super) needed: usize,
    /// How often each item may be used.
    pub(super) copies: Vec<u32>,
    /// For each item, the placements that use it, in ascending order.
    pub(super) users: Vec<Vec<u32>>,
    /// The items of one placement after another: its cells in ascending order, and then its kind.
    items: Vec<u32>,
    /// Where each placement starts among those, and where the last ends.
    starts: Vec<u32>,
}

impl Cover {
    /// A puzzle without placements as yet, with so many copies of each kind of piece.
    pub(super) fn new(cells: usize, kinds: &[u32], gaps: usize, spare_pieces: bool) -> Self {
        let copies = [&vec![1; cells], kinds, &[gaps as u32]].concat();
        let needed = if spare_pieces { cells } else { cells + kinds.len() };
        let users = vec![Vec::new(); copies.len()];
        let pieces = kinds.iter().sum::<u32>() as usize;
        Self { cells, pieces, needed, copies, users, items: Vec::new(), starts: vec![0] }
    }

    pub(super) fn push(&mut self, cells: &mut [u32], kind: usize) {
        let placement = self.placements() as u32;
        cells.sort_unstable();
        for &item in cells.iter().chain([&((self.cells + kind) as u32)]) {
            self.users[item as usize].push(placement);
            self.items.push(item);
        }
        self.starts.push(self.items.len() as u32);
    }

    /// How many placements there are.
    pub(super) fn placements(&self) -> usize {
        self.starts.len() - 1
    }

    /// The placements that lay a piece, and no gap.
    pub(super) fn piece_placements(&self) -> Range<u32> {
        0..(self.placements() - self.users[self.gap()].len()) as u32
    }

    /// How many cells the placements cover between them.
    pub(super) fn covered(&self) -> usize {
        self.items.len() - self.placements()
    }

    /// The items that are kinds of piece.
    pub(super) fn kinds(&self) -> Range<usize> {
        self.cells..self.gap()
    }

    #[inline]
    pub(super) fn gap(&self) -> usize {
        self.copies.len() - 1
    }

    #[inline]
    pub(super) fn items(&self, placement: u32) -> &[u32] {
        let placement = placement as usize;
        &self.items[self.starts[placement] as usize..self.starts[placement + 1] as usize]
    }

    #[inline]
    pub(super) fn cells_of(&self, placement: u32) -> &[u32] {
        let items = self.items(placement);
        &items[..items.len() - 1]
    }

    /// The item that is its kind.
    #[inline]
    pub(super) fn kind_of(&self, placement: u32) -> usize {
        self.items[self.starts[placement as usize + 1] as usize - 1] as usize
    }
}

//! A puzzle with the geometry taken out: numbered items, and the placements that use them.
//!
//! This is an exact cover problem in which an item may have several copies. For a row of three
//! cells, one domino and one gap:
//!
//! ```text
//!                   cells     domino   gap
//!   item           0  1  2      3       4
//!
//!   placement 0    x  x         x
//!   placement 1       x  x      x
//!   placement 2    x                    x
//!   placement 3       x                 x
//!   placement 4          x              x
//! ```

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

/// The items are numbered in this order: the cells, the kinds of piece, and the gap, which is a
/// kind too. The placements of pieces come before those of the gap.
pub(super) struct Cover {
    pub(super) cell_count: usize,
    /// The number of pieces, counting every copy.
    pub(super) piece_count: usize,
    /// The items below this number are *required*: a solution must use them up. They are the cells,
    /// and also the kinds of piece unless spare pieces are allowed.
    pub(super) required_count: usize,
    /// For each item, how often it may be used.
    pub(super) copies: Vec<u32>,
    /// For each item, the placements that use it, in ascending order.
    pub(super) users: Vec<Vec<u32>>,
    /// The items of all placements in one list. Each has its cells in ascending order, then its
    /// kind.
    items: Vec<u32>,
    /// Where each placement starts in `items`, and where the last one ends.
    starts: Vec<u32>,
}

impl Cover {
    /// Creates a puzzle that has its items, but no placements yet.
    pub(super) fn new(
        cell_count: usize,
        copies_of_kinds: &[u32],
        max_gaps: usize,
        spare_pieces: bool,
    ) -> Self {
        let copies = [&vec![1; cell_count], copies_of_kinds, &[max_gaps as u32]].concat();
        let required_kinds = if spare_pieces { 0 } else { copies_of_kinds.len() };
        Self {
            cell_count,
            piece_count: copies_of_kinds.iter().sum::<u32>() as usize,
            required_count: cell_count + required_kinds,
            users: vec![Vec::new(); copies.len()],
            copies,
            items: Vec::new(),
            starts: vec![0],
        }
    }

    /// Adds a placement, and sorts `cells`. The first kind of piece has the `kind_index` 0.
    pub(super) fn add_placement(&mut self, cells: &mut [u32], kind_index: usize) {
        let placement = self.placement_count() as u32;
        let kind_item = (self.cell_count + kind_index) as u32;
        cells.sort_unstable();
        for &item in cells.iter().chain([&kind_item]) {
            self.users[item as usize].push(placement);
            self.items.push(item);
        }
        self.starts.push(self.items.len() as u32);
    }

    pub(super) fn placement_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The placements that lay a piece, and not a gap.
    pub(super) fn piece_placements(&self) -> Range<u32> {
        let gap_placements = self.users[self.gap_item()].len();
        0..(self.placement_count() - gap_placements) as u32
    }

    /// The sum of the areas of all placements. The memory that a search needs grows with it.
    pub(super) fn total_area(&self) -> usize {
        self.items.len() - self.placement_count()
    }

    /// The items that are kinds of piece. The gap is not among them.
    pub(super) fn kind_items(&self) -> Range<usize> {
        self.cell_count..self.gap_item()
    }

    #[inline]
    pub(super) fn gap_item(&self) -> usize {
        self.copies.len() - 1
    }

    #[inline]
    pub(super) fn items_of(&self, placement: u32) -> &[u32] {
        let placement = placement as usize;
        &self.items[self.starts[placement] as usize..self.starts[placement + 1] as usize]
    }

    #[inline]
    pub(super) fn cells_of(&self, placement: u32) -> &[u32] {
        let items = self.items_of(placement);
        &items[..items.len() - 1]
    }

    /// The kind that a placement lays, as the number of an item.
    #[inline]
    pub(super) fn kind_item_of(&self, placement: u32) -> usize {
        let end = self.starts[placement as usize + 1] as usize;
        self.items[end - 1] as usize
    }

    /// The kind that a placement lays, counting the kinds from 0.
    #[inline]
    pub(super) fn kind_index_of(&self, placement: u32) -> usize {
        self.kind_item_of(placement) - self.cell_count
    }
}

//! Many short lists in one vector.

use alloc::vec::Vec;
use core::ops::Range;

/// The lists `[a, b]`, `[]` and `[c]` have the items `[a, b, c]` and the starts `[0, 2, 2, 3]`.
pub(crate) struct Lists<T> {
    pub(crate) items: Vec<T>,
    starts: Vec<u32>,
}

impl<T: Copy> Lists<T> {
    /// Makes `list_count` lists from `(list, item)` pairs. The items of a list keep their order.
    pub(crate) fn new(list_count: usize, pairs: &[(u32, T)]) -> Self {
        // This is a counting sort. The running total of the lengths gives the end of each list.
        let mut starts = alloc::vec![0; list_count + 1];
        for &(list, _) in pairs {
            starts[list as usize] += 1;
        }
        for list in 0..list_count {
            starts[list + 1] += starts[list];
        }

        // Filling each list backwards moves its entry in `starts` from its end to its start.
        let mut items = Vec::from_iter(pairs.iter().map(|&(_, item)| item));
        for &(list, item) in pairs.iter().rev() {
            starts[list as usize] -= 1;
            items[starts[list as usize] as usize] = item;
        }
        Self { items, starts }
    }

    /// The range of `items` that holds this list.
    #[inline]
    pub(crate) fn range(&self, list: usize) -> Range<u32> {
        self.starts[list]..self.starts[list + 1]
    }
}

//! Many short lists in one vector.

use alloc::vec::Vec;
use core::ops::Range;

/// The lists `[a, b]`, `[]` and `[c]` have the items `[a, b, c]` and the starts `[0, 2, 2, 3]`.
pub(crate) struct Lists<T> {
    pub(crate) items: Vec<T>,
    starts: Vec<u32>,
}

impl<T: Copy> Lists<T> {
    /// So many lists, of items that each come after the number of their list. They keep their order.
    pub(crate) fn new(lists: usize, numbered: &[(u32, T)]) -> Self {
        // Count each list, add the counts up to find its end, and fill it from there backwards.
        let mut starts = alloc::vec![0; lists + 1];
        numbered.iter().for_each(|&(list, _)| starts[list as usize] += 1);
        (1..=lists).for_each(|list| starts[list] += starts[list - 1]);
        let mut items = Vec::from_iter(numbered.iter().map(|&(_, item)| item));
        for &(list, item) in numbered.iter().rev() {
            starts[list as usize] -= 1;
            items[starts[list as usize] as usize] = item;
        }
        Self { items, starts }
    }

    /// Where among the items this list is.
    #[inline]
    pub(crate) fn range(&self, list: usize) -> Range<u32> {
        self.starts[list]..self.starts[list + 1]
    }
}

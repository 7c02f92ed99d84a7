//! A list of numbers that is quick to search, and to change in the middle.
//!
//! One long `Vec` would move half of its items at each change. A `BTreeSet` needs items that can be
//! compared on their own, and takes longer to compile.

use alloc::vec::Vec;

/// A chunk that grows past this length is split in two.
const LONGEST_CHUNK: usize = 256;

pub(super) struct ChunkedList {
    /// There is at least one chunk. A chunk is empty only if there is no other.
    chunks: Vec<Vec<usize>>,
}

/// A place between two items, or at an end of the list. A change makes earlier gaps invalid.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    chunk: usize,
    /// How many items of that chunk come before it. Only in the last chunk can that be all of them.
    index: usize,
}

impl ChunkedList {
    pub(super) fn new() -> Self {
        Self { chunks: alloc::vec![Vec::new()] }
    }

    /// The gap after the items for which `is_early` is true. They must all come before the rest.
    pub(super) fn gap_after_all(&self, is_early: impl Fn(usize) -> bool) -> Gap {
        let all_but_last = &self.chunks[..self.chunks.len() - 1];
        let chunk = all_but_last.partition_point(|items| is_early(items[items.len() - 1]));
        Gap { chunk, index: self.chunks[chunk].partition_point(|&item| is_early(item)) }
    }

    /// The item just before the gap.
    pub(super) fn before(&self, gap: Gap) -> Option<usize> {
        match gap.index {
            0 => self.chunks[..gap.chunk].last()?.last().copied(),
            _ => Some(self.chunks[gap.chunk][gap.index - 1]),
        }
    }

    /// The item just after the gap.
    pub(super) fn after(&self, gap: Gap) -> Option<usize> {
        self.chunks[gap.chunk].get(gap.index).copied()
    }

    /// Puts `item` in the gap, and returns the gap after it.
    pub(super) fn insert(&mut self, gap: Gap, item: usize) -> Gap {
        let items = &mut self.chunks[gap.chunk];
        items.insert(gap.index, item);
        if items.len() > LONGEST_CHUNK {
            let second_half = items.split_off(LONGEST_CHUNK / 2);
            self.chunks.insert(gap.chunk + 1, second_half);
        }
        self.gap_at(gap.chunk, gap.index + 1)
    }

    /// Removes the item after the gap, and returns the gap that this leaves.
    pub(super) fn remove_after(&mut self, gap: Gap) -> Gap {
        self.chunks[gap.chunk].remove(gap.index);
        if self.chunks[gap.chunk].is_empty() && self.chunks.len() > 1 {
            self.chunks.remove(gap.chunk);
            if gap.chunk == self.chunks.len() {
                let last = gap.chunk - 1;
                return Gap { chunk: last, index: self.chunks[last].len() };
            }
        }
        self.gap_at(gap.chunk, gap.index)
    }

    /// The gap that is `index` items on from the start of `chunk`. It may be in a later chunk.
    fn gap_at(&self, mut chunk: usize, mut index: usize) -> Gap {
        while chunk + 1 < self.chunks.len() && index >= self.chunks[chunk].len() {
            index -= self.chunks[chunk].len();
            chunk += 1;
        }
        Gap { chunk, index }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_grows_and_shrinks_as_a_sorted_vec_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut list = ChunkedList::new();
        let mut plain = Vec::new();
        let mut items = Vec::from_iter(0..8 * LONGEST_CHUNK);
        // Each round adds all the items, or removes them all.
        for _ in 0..8 {
            rng.shuffle(&mut items);
            for &item in &items {
                let gap = list.gap_after_all(|other| other < item);
                let (gap, index) = match plain.binary_search(&item) {
                    Ok(index) => {
                        plain.remove(index);
                        (list.remove_after(gap), index)
                    }
                    Err(index) => {
                        plain.insert(index, item);
                        (list.insert(gap, item), index + 1)
                    }
                };
                assert_eq!(list.before(gap), plain[..index].last().copied());
                assert_eq!(list.after(gap), plain.get(index).copied());
            }
            assert_eq!(list.chunks.concat(), plain);
        }
    }
}

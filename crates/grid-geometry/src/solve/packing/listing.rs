//! Lists each solution once, although it may be found several times.
//!
//! The exhaustive search may find several [images](super::symmetries) of one solution, and scouts
//! may find it too. Exactly one of these findings is *canonical*: the one in which the exhaustive
//! search finds the least image. A count adds up only the canonical findings, so it needs no
//! memory.
//!
//! A list cannot do the same, because on a large board the canonical finding may take hours to
//! come. So it lists a solution at its first finding, and remembers it in order to skip the later
//! ones. Only when its memory is full does it wait for the canonical finding:
//!
//! | The solution is | Canonical finding | Any other finding |
//! | --- | --- | --- |
//! | remembered | Skip it | Skip it |
//! | new, and there is room | List and remember it | List it *early*, and remember it |
//! | not remembered, and there is no room | List it | Skip it |

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::cover::Cover;

/// The most placements that the remembered solutions may have in all.
const MAX_REMEMBERED_PLACEMENTS: usize = 1 << 22;

/// How a solution was found.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Finding {
    /// The exhaustive search found the least image.
    Canonical,
    /// The exhaustive search found another image, or a scout found any image.
    Other,
}

pub(super) struct Listing {
    /// The solutions that are listed, but that the user has not taken yet. The next one is last.
    pub(super) queue: Vec<Vec<u32>>,
    /// The least images of the first solutions that were listed.
    remembered: BTreeSet<Vec<u32>>,
    /// The most solutions that `remembered` may hold.
    capacity: usize,
    /// How many solutions were listed early, and still have their canonical finding to come.
    ///
    /// Say a puzzle has 10 solutions, and the user takes one that a scout found and then counts the
    /// rest. The count meets all 10 canonical findings, so it must subtract this 1.
    pub(super) listed_early: u64,
}

impl Listing {
    #[inline]
    pub(super) fn new(cover: &Cover) -> Self {
        let capacity = MAX_REMEMBERED_PLACEMENTS.div_ceil(cover.piece_count.max(1));
        Self { queue: Vec::new(), remembered: BTreeSet::new(), capacity, listed_early: 0 }
    }

    /// Handles one finding of the solution whose least image is `least`. To list that solution
    /// means to queue all of `images`.
    #[inline]
    pub(super) fn add(&mut self, finding: Finding, least: Vec<u32>, images: BTreeSet<Vec<u32>>) {
        if self.remembered.contains(&least) {
            if finding == Finding::Canonical {
                self.listed_early -= images.len() as u64;
            }
            return;
        }

        let has_room = self.remembered.len() < self.capacity;
        match finding {
            Finding::Canonical => {}
            Finding::Other if has_room => self.listed_early += images.len() as u64,
            Finding::Other => return,
        }
        self.queue.extend(images.into_iter().rev());
        if has_room {
            self.remembered.insert(least);
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;

    #[test]
    fn a_full_memory_makes_a_solution_wait_for_its_canonical_finding() {
        // With this many pieces, there is room for one solution.
        let cover = Cover::new(0, &[MAX_REMEMBERED_PLACEMENTS as u32], 0, true);
        let mut listing = Listing::new(&cover);

        // Each solution has two images. Returns what the finding queues, and `listed_early`.
        let mut find = |finding, solution: u32| {
            let images = BTreeSet::from([vec![solution], vec![solution + 1]]);
            listing.add(finding, vec![solution], images);
            let queued = Vec::from_iter(listing.queue.drain(..).rev().flatten());
            assert_eq!(listing.remembered.len(), 1);
            (queued, listing.listed_early)
        };
        assert_eq!(find(Finding::Other, 10), (vec![10, 11], 2));
        assert_eq!(find(Finding::Other, 10), (vec![], 2));

        assert_eq!(find(Finding::Other, 20), (vec![], 2));
        assert_eq!(find(Finding::Canonical, 20), (vec![20, 21], 2));
        assert_eq!(find(Finding::Other, 20), (vec![], 2));

        assert_eq!(find(Finding::Canonical, 10), (vec![], 0));
    }
}

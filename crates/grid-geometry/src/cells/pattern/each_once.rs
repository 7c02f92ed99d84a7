//! Dropping the repeats from the orientations that a search is given.

use alloc::vec::Vec;

use crate::Orientation;

/// Returns the orientations in their order, without repeats.
#[inline]
pub(crate) fn each_once<const N: usize>(
    orientations: impl IntoIterator<Item = Orientation<N>>,
) -> impl Iterator<Item = Orientation<N>> {
    let mut seen = SeenOrientations::default();
    orientations.into_iter().filter(move |&orientation| seen.insert(orientation))
}

/// A set of orientations. It allocates nothing in up to three dimensions. That matters for a search
/// in a small bit grid, which takes little longer than an allocation.
#[derive(Default)]
pub(super) struct SeenOrientations<const N: usize> {
    /// One bit for each orientation with an index below 64.
    first_64: u64,
    others: Vec<Orientation<N>>,
}

impl<const N: usize> SeenOrientations<N> {
    /// Adds `orientation`, and returns whether it is new.
    #[inline]
    pub(super) fn insert(&mut self, orientation: Orientation<N>) -> bool {
        let index = orientation.index();
        if index < 64 {
            let is_new = self.first_64 & (1 << index) == 0;
            self.first_64 |= 1 << index;
            return is_new;
        }
        let is_new = !self.others.contains(&orientation);
        if is_new {
            self.others.push(orientation);
        }
        is_new
    }
}

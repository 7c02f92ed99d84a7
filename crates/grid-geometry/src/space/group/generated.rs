//! Builds a group from its generators.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use crate::Orientation;

/// All the orientations that can be composed from the generators that were added so far.
pub(super) struct GeneratedGroup<const N: usize> {
    generators: Vec<Orientation<N>>,
    members: BTreeSet<Orientation<N>>,
}

impl<const N: usize> GeneratedGroup<N> {
    /// The group that has only the identity.
    pub(super) fn new() -> Self {
        let mut members = BTreeSet::new();
        members.insert(Orientation::IDENTITY);
        Self { generators: Vec::new(), members }
    }

    pub(super) fn contains(&self, orientation: Orientation<N>) -> bool {
        self.members.contains(&orientation)
    }

    /// Adds `generator`, and everything that can be composed from it and the earlier generators.
    pub(super) fn add(&mut self, generator: Orientation<N>) {
        if self.contains(generator) {
            return;
        }
        self.generators.push(generator);

        let mut unexplored = Vec::from_iter(self.members.iter().copied());
        while let Some(member) = unexplored.pop() {
            for &generator in &self.generators {
                let product = member.then(generator);
                if self.members.insert(product) {
                    unexplored.push(product);
                }
            }
        }
    }

    /// Returns the members in the order of their indices.
    pub(super) fn into_members(self) -> Vec<Orientation<N>> {
        self.members.into_iter().collect()
    }
}

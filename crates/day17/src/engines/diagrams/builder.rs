//! Making the nodes of a diagram.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::diagram::{Diagram, Id, Node, Nodes};
use super::memory::{Budget, Held};
use crate::engines::job::OverBudget;

/// Makes nodes, and never the same one twice. So two ids are equal if they give the same numbers.
pub(super) struct Builder<'a> {
    pub(super) nodes: Nodes,
    /// Each node's id, by the node's hash.
    ids: HashTable<Id>,
    held: Option<Held>,
    budget: &'a Budget,
}

impl<'a> Builder<'a> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        Self { nodes: Nodes::default(), ids: HashTable::new(), held: None, budget }
    }

    /// A builder that has the nodes of `diagram` under the same ids, with their letters renamed.
    pub(super) fn with(
        diagram: &Diagram,
        rename: fn(u32) -> u32,
        budget: &'a Budget,
    ) -> Result<Self, OverBudget> {
        let mut builder = Self::new(budget);
        for node in &diagram.nodes.0 {
            builder.push(Node { letter: rename(node.letter), ..*node })?;
        }
        Ok(builder)
    }

    #[inline]
    pub(super) fn node(&mut self, letter: u32, first: Id, rest: Id) -> Result<Id, OverBudget> {
        // A list of which only the first child is not 0 need not be asked about.
        if rest == Id::ZERO || (first, rest) == (Id::ZERO, Id::REPEAT) {
            return Ok(first);
        }
        // Nor does a repeating child need writing out once more.
        if self.nodes.0.get(rest.index()) == Some(&Node { letter, first, rest: Id::REPEAT }) {
            return Ok(rest);
        }
        let node = Node { letter, first, rest };
        let known =
            self.ids.find(FxBuildHasher.hash_one(node), |id| self.nodes.0[id.index()] == node);
        known.copied().map_or_else(|| self.push(node), Ok)
    }

    #[inline]
    fn push(&mut self, node: Node) -> Result<Id, OverBudget> {
        if self.ids.len() == self.ids.capacity() {
            self.grow()?;
        }
        let id = self.nodes.push(node);
        self.list(id);
        Ok(id)
    }

    #[inline]
    fn list(&mut self, id: Id) {
        let hash = |id: &Id| FxBuildHasher.hash_one(self.nodes.0[id.index()]);
        self.ids.insert_unique(hash(&id), id, hash);
    }

    #[cold]
    fn grow(&mut self) -> Result<(), OverBudget> {
        let count = self.nodes.0.len();
        let room = (2 * count).max(112);
        if room >= Id::FIRST_NODE as usize {
            return Err(OverBudget);
        }
        // Listing the nodes afresh reads them in order, which is quicker than moving the old list.
        (self.ids, self.held) = (HashTable::new(), None);
        self.held = Some(self.budget.hold(room.saturating_mul(size_of::<Node>() + 6))?);
        self.nodes.0.try_reserve_exact(room - count).map_err(|_| OverBudget)?;
        self.ids.try_reserve(room, |_| 0).map_err(|_| OverBudget)?;
        (0..count).for_each(|index| self.list(Id::node(index)));
        Ok(())
    }

    /// The diagram below `root`, if no other nodes were made.
    pub(super) fn finish(self, root: Id) -> Result<Diagram, OverBudget> {
        drop((self.ids, self.held));
        Diagram::new(self.nodes, root, self.budget)
    }

    /// The diagram below `root`, with its letters renamed.
    pub(super) fn extract(self, root: Id, rename: fn(u32) -> u32) -> Result<Diagram, OverBudget> {
        drop(self.ids);
        let (mut kept, mut copies) = (Nodes::default(), vec![Id::ZERO; self.nodes.0.len()]);
        let copy_of = |copies: &[Id], id: Id| copies.get(id.index()).copied().unwrap_or(id);
        let mut path = vec![root];
        while let Some(&id) = path.last().filter(|id| id.value().is_none()) {
            let Node { letter, first, rest } = self.nodes.0[id.index()];
            let is_missing = |child: &Id| copies.get(child.index()) == Some(&Id::ZERO);
            if let Some(child) = [first, rest].into_iter().find(is_missing) {
                path.push(child);
                continue;
            }
            let [first, rest] = [first, rest].map(|child| copy_of(&copies, child));
            kept.0.try_reserve(1).map_err(|_| OverBudget)?;
            copies[id.index()] = kept.push(Node { letter: rename(letter), first, rest });
            path.pop();
        }
        Diagram::new(kept, copy_of(&copies, root), self.budget)
    }
}

//! Making the nodes of a diagram.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::budget::{Budget, Reservation};
use super::diagram::{Diagram, Id, Node, Nodes};
use crate::engines::job::OverBudget;

/// Makes nodes, and never the same one twice. So two ids are equal if they give the same numbers.
pub(super) struct Builder<'a> {
    pub(super) nodes: Nodes,
    /// Each node's id, by the node's hash.
    ids: HashTable<Id>,
    reserved: Option<Reservation>,
    budget: &'a Budget,
}

impl<'a> Builder<'a> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        Self { nodes: Nodes::default(), ids: HashTable::new(), reserved: None, budget }
    }

    /// A builder that has the nodes of `diagram` under the same ids, with their letters renamed.
    pub(super) fn copy_of(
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

    /// The node that asks this, or a simpler one that gives the same numbers.
    #[inline]
    pub(super) fn node(&mut self, letter: u32, without: Id, with: Id) -> Result<Id, OverBudget> {
        // A word whose letter is never asked about gives 0 anyway, so this question adds nothing.
        if with == Id::ZERO || (without, with) == (Id::ZERO, Id::REPEAT) {
            return Ok(without);
        }
        // Nor does one in front of a loop that would do the same.
        if self.nodes.0.get(with.index()) == Some(&Node { letter, without, with: Id::REPEAT }) {
            return Ok(with);
        }
        let node = Node { letter, without, with };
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
        self.register(id);
        Ok(id)
    }

    #[inline]
    fn register(&mut self, id: Id) {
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
        // Filling a new table reads the nodes in order, which is quicker than moving the old one.
        (self.ids, self.reserved) = (HashTable::new(), None);
        self.reserved = Some(self.budget.reserve(room.saturating_mul(size_of::<Node>() + 6))?);
        self.nodes.0.try_reserve_exact(room - count).map_err(|_| OverBudget)?;
        self.ids.try_reserve(room, |_| 0).map_err(|_| OverBudget)?;
        (0..count).for_each(|index| self.register(Id::node(index)));
        Ok(())
    }

    /// The diagram below `root`, if no other nodes were made.
    pub(super) fn finish(self, root: Id) -> Result<Diagram, OverBudget> {
        drop((self.ids, self.reserved));
        Diagram::new(self.nodes, root, self.budget)
    }

    /// The diagram below `root`, with its letters renamed.
    pub(super) fn extract(self, root: Id, rename: fn(u32) -> u32) -> Result<Diagram, OverBudget> {
        drop(self.ids);
        // For each node, its id among those that are kept, or `ZERO` until it has one.
        let (mut kept, mut copies) = (Nodes::default(), vec![Id::ZERO; self.nodes.0.len()]);
        let copy_of = |copies: &[Id], id: Id| copies.get(id.index()).copied().unwrap_or(id);
        let mut path = vec![root];
        while let Some(&id) = path.last().filter(|id| id.value().is_none()) {
            let Node { letter, without, with } = self.nodes.0[id.index()];
            let is_missing = |child: &Id| copies.get(child.index()) == Some(&Id::ZERO);
            if let Some(child) = [without, with].into_iter().find(is_missing) {
                path.push(child);
                continue;
            }
            let [without, with] = [without, with].map(|child| copy_of(&copies, child));
            kept.0.try_reserve(1).map_err(|_| OverBudget)?;
            copies[id.index()] = kept.push(Node { letter: rename(letter), without, with });
            path.pop();
        }
        Diagram::new(kept, copy_of(&copies, root), self.budget)
    }
}

//! Making the nodes of a diagram.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::budget::{MemoryBudget, Reservation};
use super::diagram::{Diagram, Id, Node, Nodes};
use super::memo::MIN_TABLE_CAPACITY;
use crate::engines::job::OverBudget;

/// What a node takes in the table of ids, rounded up: 5 bytes in a table that is 7/8 full.
const TABLE_BYTES_PER_NODE: usize = 6;

/// Creates nodes, and never the same one twice. So two ids that give the same numbers are equal.
pub(super) struct Builder<'a> {
    pub(super) nodes: Nodes,
    /// Each node's id, by the node's hash.
    ids: HashTable<Id>,
    reserved: Option<Reservation>,
    budget: &'a MemoryBudget,
}

impl<'a> Builder<'a> {
    pub(super) fn new(budget: &'a MemoryBudget) -> Self {
        Self { nodes: Nodes::default(), ids: HashTable::new(), reserved: None, budget }
    }

    /// A builder that has the nodes of `diagram` under the same ids, with their letters renamed.
    pub(super) fn copy_of(
        diagram: &Diagram,
        rename: fn(u32) -> u32,
        budget: &'a MemoryBudget,
    ) -> Result<Self, OverBudget> {
        let mut builder = Self::new(budget);
        for node in &diagram.nodes.0 {
            builder.push(Node { letter: rename(node.letter), ..*node })?;
        }
        Ok(builder)
    }

    /// Returns the node with these fields, or a simpler one that gives the same numbers.
    #[inline]
    pub(super) fn node(&mut self, letter: u32, without: Id, with: Id) -> Result<Id, OverBudget> {
        // A word whose letter is never asked about gives 0 anyway, so this question adds nothing.
        if with == Id::ZERO || (without, with) == (Id::ZERO, Id::REPEAT) {
            return Ok(without);
        }
        // A question also adds nothing if `with` is a loop that asks it again, with the same exit.
        if self.nodes.0.get(with.index()) == Some(&Node { letter, without, with: Id::REPEAT }) {
            return Ok(with);
        }

        let node = Node { letter, without, with };
        let hash = FxBuildHasher.hash_one(node);
        match self.ids.find(hash, |id| self.nodes.0[id.index()] == node) {
            Some(&id) => Ok(id),
            None => self.push(node),
        }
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
        let capacity = (2 * count).max(MIN_TABLE_CAPACITY);
        if capacity >= Id::FIRST_NODE as usize {
            return Err(OverBudget);
        }

        // Refilling a new table reads the nodes in order, so it is faster than rehashing.
        self.ids = HashTable::new();
        self.reserved = None;
        let bytes = capacity.saturating_mul(size_of::<Node>() + TABLE_BYTES_PER_NODE);
        self.reserved = Some(self.budget.reserve(bytes)?);
        self.nodes.0.try_reserve_exact(capacity - count).map_err(|_| OverBudget)?;
        // The table is empty, so it never calls the hash function.
        self.ids.try_reserve(capacity, |_| 0).map_err(|_| OverBudget)?;
        for index in 0..count {
            self.register(Id::node(index));
        }
        Ok(())
    }

    /// Turns all nodes into a diagram. Every one of them must be reachable from `root`.
    pub(super) fn finish(self, root: Id) -> Result<Diagram, OverBudget> {
        drop((self.ids, self.reserved));
        Diagram::new(self.nodes, root, self.budget)
    }

    /// Copies the nodes that are reachable from `root` into a diagram, and renames their letters.
    pub(super) fn extract(self, root: Id, rename: fn(u32) -> u32) -> Result<Diagram, OverBudget> {
        drop(self.ids);
        let mut kept = Nodes::default();
        // For each node, its id in `kept`, or `ZERO` until it is copied.
        let mut copies = vec![Id::ZERO; self.nodes.0.len()];
        // Leaves and `REPEAT` are outside `copies`, and keep their ids.
        let copy_of = |copies: &[Id], id: Id| copies.get(id.index()).copied().unwrap_or(id);

        // A depth-first walk, which copies each node after its children.
        let mut path = vec![root];
        while let Some(&id) = path.last().filter(|id| !id.is_leaf()) {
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

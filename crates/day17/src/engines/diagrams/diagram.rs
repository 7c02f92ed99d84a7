//! A decision diagram: a number for every word, found by crossing out its letters.
//!
//! A [`Node`] asks whether the word has a certain letter. If so, one such letter is crossed out and
//! the path follows `with`; if not, it follows `without`. Letters come in ascending order,
//! and a path ends at a number. This diagram gives 1 for any number of 0s, and 2 if there is one 3
//! among them:
//!
//! ```text
//!  (a 0?) ⟲ with
//!     │ without
//!  (a 3?) ── with ──> 2
//!     │ without
//!     1
//! ```
//!
//! A word that has letters left at the end, such as a 1 or a second 3, gives 0.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::budget::{MemoryBudget, Reservation};
use crate::engines::job::OverBudget;

/// The diagram of one (x, y). A large seed has many equal cells, and they share one diagram.
pub(super) type CellDiagram = Arc<Diagram>;

/// A node, or a *leaf*: the number at the end of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Id(u32);

impl Id {
    pub(super) const ZERO: Self = Self(0);
    /// As a node's `with`, this means the node itself. Such a *loop* crosses out every copy of its
    /// letter.
    pub(super) const REPEAT: Self = Self(u32::MAX);
    /// Smaller ids are leaves.
    pub(super) const FIRST_NODE: u32 = 1 << 31;

    pub(super) fn leaf(value: u32) -> Self {
        Self(value)
    }

    pub(super) fn node(index: usize) -> Self {
        Self(Self::FIRST_NODE + index as u32)
    }

    pub(super) fn is_leaf(self) -> bool {
        self.0 < Self::FIRST_NODE
    }

    /// A leaf's number, or `None` for a node.
    pub(super) fn value(self) -> Option<u32> {
        self.is_leaf().then_some(self.0)
    }

    /// A node's position in its diagram. For a leaf or `REPEAT`, it is past the end of any diagram.
    pub(super) fn index(self) -> usize {
        (self.0 ^ Self::FIRST_NODE) as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub(super) letter: u32,
    /// Where to go if the word has no more of the letter.
    pub(super) without: Id,
    /// Where to go if the word has the letter, after one copy of it is crossed out.
    pub(super) with: Id,
}

/// A leaf asks nothing. Giving it this letter puts it after every node in the order of questions.
pub(super) const NO_LETTER: u32 = u32::MAX;

/// The nodes of a diagram, each after its children. No two are equal.
#[derive(Default, PartialEq, Eq, Hash)]
pub(super) struct Nodes(pub(super) Vec<Node>);

impl Nodes {
    /// The letter that `id` asks about.
    #[inline]
    pub(super) fn letter(&self, id: Id) -> u32 {
        self.0.get(id.index()).map_or(NO_LETTER, |node| node.letter)
    }

    /// Returns `[without, with]`: where `id` leads for words without `letter` and with it.
    ///
    /// If `id` asks about a later letter, then `letter` can never be crossed out, so `with` is 0.
    #[inline]
    pub(super) fn split(&self, id: Id, letter: u32) -> [Id; 2] {
        match self.0.get(id.index()) {
            Some(node) if node.letter == letter => {
                [node.without, if node.with == Id::REPEAT { id } else { node.with }]
            }
            _ => [id, Id::ZERO],
        }
    }

    #[inline]
    pub(super) fn push(&mut self, node: Node) -> Id {
        self.0.push(node);
        Id::node(self.0.len() - 1)
    }
}

/// A finished diagram. Two diagrams that give the same numbers are equal.
pub(super) struct Diagram {
    pub(super) nodes: Nodes,
    pub(super) root: Id,
    hash: u64,
    _reserved: Reservation,
}

impl Diagram {
    /// The `nodes` must be those that are reachable from `root`, in depth-first post-order.
    pub(super) fn new(
        mut nodes: Nodes,
        root: Id,
        budget: &MemoryBudget,
    ) -> Result<Self, OverBudget> {
        nodes.0.shrink_to_fit();
        let hash = FxBuildHasher.hash_one((root, &nodes));
        let reserved = budget.reserve(diagram_bytes(nodes.0.len()))?;
        Ok(Self { nodes, root, hash, _reserved: reserved })
    }

    /// The diagram that gives 0 for every word.
    pub(super) fn blank(budget: &MemoryBudget) -> Result<Self, OverBudget> {
        Self::new(Nodes::default(), Id::ZERO, budget)
    }

    /// The diagram of an active cell of the seed, where all extra coordinates are 0. It gives 1 for
    /// the word of `length` 0s, or for any number of 0s if `length` is `None`.
    pub(super) fn seed_cell(
        length: Option<usize>,
        budget: &MemoryBudget,
    ) -> Result<Self, OverBudget> {
        let mut nodes = Nodes::default();
        let mut root = Id::leaf(1);
        if let Some(length) = length {
            for _ in 0..length {
                root = nodes.push(Node { letter: 0, without: Id::ZERO, with: root });
            }
        } else {
            root = nodes.push(Node { letter: 0, without: root, with: Id::REPEAT });
        }
        Self::new(nodes, root, budget)
    }

    pub(super) fn highest_letter(&self) -> u32 {
        self.nodes.0.iter().map(|node| node.letter).max().unwrap_or(0)
    }

    pub(super) fn is_blank(&self) -> bool {
        self.root == Id::ZERO
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.0.len()
    }

    pub(super) fn bytes(&self) -> usize {
        diagram_bytes(self.len())
    }

    /// An upper bound on the length of the words that give more than 0.
    pub(super) fn max_word_length(&self) -> usize {
        if self.nodes.0.iter().any(|node| node.with == Id::REPEAT) {
            usize::MAX
        } else {
            self.len()
        }
    }
}

fn diagram_bytes(nodes: usize) -> usize {
    // For the counts of the `Arc`, and the allocator's headers.
    const OVERHEAD: usize = 64;
    size_of::<Diagram>() + OVERHEAD + nodes * size_of::<Node>()
}

impl PartialEq for Diagram {
    fn eq(&self, other: &Self) -> bool {
        (self.hash, self.root, &self.nodes) == (other.hash, other.root, &other.nodes)
    }
}

impl Eq for Diagram {}

impl Hash for Diagram {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

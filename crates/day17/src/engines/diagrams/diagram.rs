//! A decision diagram: a number for every word, found by crossing out its letters.
//!
//! A [`Node`] asks whether the word has a certain letter. If so, one such letter is crossed out and
//! the path follows `with`; if not, it follows `without`. Letters are asked about in rising order,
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

use super::budget::{Budget, Reservation};
use crate::engines::job::OverBudget;

/// The diagram of one (x, y). Equal cells, of which a large seed has many, share one.
pub(super) type Cell = Arc<Diagram>;

/// A node, or a *leaf*: the number at the end of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Id(u32);

impl Id {
    pub(super) const ZERO: Self = Self(0);
    /// As a node's `with`: the node itself, which thus crosses out any number of its letter.
    pub(super) const REPEAT: Self = Self(u32::MAX);
    /// Smaller ids are leaves.
    pub(super) const FIRST_NODE: u32 = 1 << 31;

    pub(super) fn leaf(value: u32) -> Self {
        Self(value)
    }

    pub(super) fn node(index: usize) -> Self {
        Self(Self::FIRST_NODE + index as u32)
    }

    /// A leaf's number.
    pub(super) fn value(self) -> Option<u32> {
        (self.0 < Self::FIRST_NODE).then_some(self.0)
    }

    /// A node's position in its diagram. That of a leaf is past the end of any diagram.
    pub(super) fn index(self) -> usize {
        (self.0 ^ Self::FIRST_NODE) as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub(super) letter: u32,
    /// Where to go on if the word has no more of the letter.
    pub(super) without: Id,
    /// Where to go on, with one of the letter crossed out, if it has.
    pub(super) with: Id,
}

/// A leaf asks nothing. Giving it this letter puts it after every node in the order of questions.
pub(super) const NO_LETTER: u32 = u32::MAX;

/// The nodes of a diagram, each after its children, and no two alike.
#[derive(Default, PartialEq, Eq, Hash)]
pub(super) struct Nodes(pub(super) Vec<Node>);

impl Nodes {
    /// The letter that `id` asks about.
    #[inline]
    pub(super) fn letter(&self, id: Id) -> u32 {
        self.0.get(id.index()).map_or(NO_LETTER, |node| node.letter)
    }

    /// Where `id` leads for a word without `letter`, and with one crossed out. If `id` asks about a
    /// later letter, this one can never be crossed out, so a word with it gives 0.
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

/// A finished diagram. Those that give the same numbers are equal.
pub(super) struct Diagram {
    pub(super) nodes: Nodes,
    pub(super) root: Id,
    hash: u64,
    _reserved: Reservation,
}

impl Diagram {
    /// The nodes are all below `root`, in the order in which a walk from there finishes them.
    pub(super) fn new(mut nodes: Nodes, root: Id, budget: &Budget) -> Result<Self, OverBudget> {
        nodes.0.shrink_to_fit();
        let (hash, reserved) =
            (FxBuildHasher.hash_one((root, &nodes)), budget.reserve(bytes_with(nodes.0.len()))?);
        Ok(Self { nodes, root, hash, _reserved: reserved })
    }

    /// 0 for every word.
    pub(super) fn blank(budget: &Budget) -> Result<Self, OverBudget> {
        Self::new(Nodes::default(), Id::ZERO, budget)
    }

    /// 1 for the word of so many 0s, or for any number of them: where the seed is.
    pub(super) fn zeros(length: Option<usize>, budget: &Budget) -> Result<Self, OverBudget> {
        let (mut nodes, one) = (Nodes::default(), Id::leaf(1));
        let root = match length {
            Some(length) => (0..length)
                .fold(one, |with, _| nodes.push(Node { letter: 0, without: Id::ZERO, with })),
            None => nodes.push(Node { letter: 0, without: one, with: Id::REPEAT }),
        };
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
        bytes_with(self.len())
    }

    /// A length beyond which every word gives 0.
    pub(super) fn longest_word(&self) -> usize {
        if self.nodes.0.iter().any(|node| node.with == Id::REPEAT) {
            usize::MAX
        } else {
            self.len()
        }
    }
}

fn bytes_with(nodes: usize) -> usize {
    size_of::<Diagram>() + 64 + nodes * size_of::<Node>()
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

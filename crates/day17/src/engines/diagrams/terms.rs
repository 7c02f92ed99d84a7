//! Counting the places at which a diagram gives 1, on any number k of extra axes.
//!
//! The count is a sum of terms c · C(k, m) · λ^(k − m). Take the words with exactly one 2, and any
//! number of 0s and 1s. One axis is chosen for the 2, so m = 1. It may be 2 or −2, so c = 2. Each
//! of the other axes has 0, 1 or −1, so λ = 3.
//!
//! The nodes that ask about one letter form a *chain* along `with`. Its *children* are where their
//! `without` leads: the first for words with none of the letter, the second for those with one, and
//! so on. The last child applies to all higher numbers. If the chain has no loop, that child is 0.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::budget::{MemoryBudget, Reservation};
use super::diagram::{Diagram, Id, Nodes};
use crate::engines::job::OverBudget;
use crate::formula::{Formula, times_binomial};

/// A sum of terms, each as `((λ, m), c)`. The code calls λ the `base`, and m `chosen`.
pub(super) type TermList = Vec<((u32, u32), BigInt)>;

/// A sum of terms that is being added up: the c for each (λ, m).
#[derive(Default)]
pub(super) struct TermTotals(FxHashMap<(u32, u32), BigInt>);

/// About what counting needs for each node, with the allocator's overhead but without its terms.
const BYTES_PER_NODE: usize = size_of::<TermList>() + size_of::<Reservation>() + 16;

/// About what a term needs, without the digits of its coefficient.
const BYTES_PER_TERM: usize = 80;

/// Counts the places at which `diagram` gives 1.
pub(super) fn terms_of(diagram: &Diagram, budget: &MemoryBudget) -> Result<TermList, OverBudget> {
    let nodes = &diagram.nodes;
    let starts = chain_starts(diagram);

    let _reserved_for_nodes = budget.reserve(diagram.len() * BYTES_PER_NODE)?;
    let mut reserved_for_terms = Vec::new();
    let mut of_node = vec![TermList::new(); diagram.len()];
    // Leaf 1 accepts only the empty word, so it counts 0^k.
    let of_leaf = [TermList::new(), vec![((0, 0), 1.into())]];

    let mut totals = TermTotals::default();
    for start in starts {
        let known_terms = |id: Id| match id.value() {
            Some(value) => &of_leaf[value as usize],
            None => &of_node[id.index()],
        };
        let (children, last_child) = children_of_chain(nodes, start);
        let signs = if nodes.letter(start) == 0 { 1 } else { 2 };
        totals.add_chain(children.into_iter().map(known_terms), known_terms(last_child), signs);

        let terms: TermList = totals.0.drain().filter(|(_, c)| *c != BigInt::ZERO).collect();
        let bytes = terms.iter().map(|(_, c)| BYTES_PER_TERM + c.bits() as usize / 8).sum();
        reserved_for_terms.push(budget.reserve(bytes)?);
        of_node[start.index()] = terms;
    }

    Ok(match diagram.root.value() {
        Some(value) => of_leaf[value as usize].clone(),
        None => of_node.swap_remove(diagram.root.index()),
    })
}

/// The nodes that start a chain, with children before their parents. Only these need terms.
fn chain_starts(diagram: &Diagram) -> Vec<Id> {
    let mut starts = vec![diagram.root];
    for node in &diagram.nodes.0 {
        starts.push(node.without);
        if diagram.nodes.letter(node.with) != node.letter {
            starts.push(node.with);
        }
    }
    starts.retain(|&id| !id.is_leaf() && id != Id::REPEAT);
    starts.sort_unstable();
    starts.dedup();
    starts
}

/// Follows the chain from `start`, and returns all its children but the last, and then the last.
fn children_of_chain(nodes: &Nodes, start: Id) -> (Vec<Id>, Id) {
    let letter = nodes.letter(start);
    let mut children = Vec::new();
    let mut id = start;
    loop {
        let [child, with] = nodes.split(id, letter);
        if with == id {
            return (children, child);
        }
        children.push(child);
        id = with;
    }
}

impl TermTotals {
    /// Adds the terms of a chain. `signs` is 1 if its letter is 0, and otherwise 2, for a and −a.
    fn add_chain<'a>(
        &mut self,
        children: impl Iterator<Item = &'a TermList>,
        last_child: &TermList,
        signs: u32,
    ) {
        // If the last child were the only one, any axis could have the letter. That adds to λ.
        for &((base, chosen), ref c) in last_child {
            *self.0.entry((base + signs, chosen)).or_default() += c;
        }

        // Each earlier child replaces the last one, for words with exactly `count` of the letter.
        for (count, child) in (0..).zip(children) {
            for (terms, factor) in [(child, 1), (last_child, -1)] {
                for &((base, chosen), ref c) in terms {
                    // Any `count` of the chosen axes have the letter, in `signs`^`count` ways.
                    let with_axes = times_binomial(c * factor, chosen + count, count);
                    let with_signs = with_axes << (count * (signs - 1));
                    *self.0.entry((base, chosen + count)).or_default() += with_signs;
                }
            }
        }
    }

    /// Adds `copies` times the `terms`.
    pub(super) fn add(&mut self, terms: &TermList, copies: u64) {
        for (key, c) in terms {
            *self.0.entry(*key).or_default() += c * copies;
        }
    }

    pub(super) fn into_formula(self) -> Formula {
        Formula::new(self.0)
    }
}

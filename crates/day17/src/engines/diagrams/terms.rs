//! Counting the places at which a diagram gives 1, on any number k of extra axes.
//!
//! The count is a sum of terms c · C(k, m) · λ^(k − m). Take the words with exactly one 2, and any
//! number of 0s and 1s. One axis is chosen for the 2, so m = 1. It may be 2 or −2, so c = 2. Each of
//! the other axes has 0, 1 or −1, so λ = 3.
//!
//! The nodes that ask about one letter form a *chain* along `with`. Its *children* are where their
//! `without` leads: the first for words with none of the letter, the second for those with one, and
//! so on. The last child repeats for all higher numbers. If the chain has no loop, that one is 0.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::budget::{Budget, Reservation};
use super::diagram::{Diagram, Id};
use crate::engines::job::OverBudget;
use crate::formula::Formula;
use crate::formula::times_binomial;

/// The c for each (λ, m), while they are being added up.
#[derive(Default)]
pub(super) struct Terms(FxHashMap<(u32, u32), BigInt>);

/// The same as a list, once they are.
type Sum = Vec<((u32, u32), BigInt)>;

impl Terms {
    pub(super) fn of(diagram: &Diagram, budget: &Budget) -> Result<Sum, OverBudget> {
        let nodes = &diagram.nodes;
        // Only a node that starts a chain needs terms of its own. Sorted, children come first.
        let mut starts = vec![diagram.root];
        for node in &nodes.0 {
            starts.push(node.without);
            starts.extend((nodes.letter(node.with) != node.letter).then_some(node.with));
        }
        starts.retain(|&id| id.value().is_none() && id != Id::REPEAT);
        starts.sort_unstable();
        starts.dedup();

        let _reserved =
            budget.reserve(diagram.len() * (size_of::<Sum>() + size_of::<Reservation>() + 16))?;
        let mut reserved = Vec::new();
        let mut sums = vec![Sum::new(); diagram.len()];
        let leaves = [Sum::new(), vec![((0, 0), 1.into())]];
        let mut terms = Self::default();
        for start in starts {
            let sum_of = |id: Id| {
                id.value().map_or_else(|| &sums[id.index()], |leaf| &leaves[leaf as usize])
            };
            let letter = nodes.letter(start);
            let (mut children, mut at) = (Vec::new(), start);
            let repeating = loop {
                let [child, with] = nodes.split(at, letter);
                if with == at {
                    break child;
                }
                children.push(child);
                at = with;
            };
            let coordinates = if letter == 0 { 1 } else { 2 };
            terms.add_chain(children.into_iter().map(sum_of), sum_of(repeating), coordinates);
            let sum: Sum = terms.0.drain().filter(|(_, c)| *c != BigInt::ZERO).collect();
            reserved
                .push(budget.reserve(sum.iter().map(|(_, c)| 80 + c.bits() as usize / 8).sum())?);
            sums[start.index()] = sum;
        }
        let root = diagram.root;
        Ok(root
            .value()
            .map_or_else(|| sums.swap_remove(root.index()), |leaf| leaves[leaf as usize].clone()))
    }

    /// Adds a chain's terms. Its letter stands for so many `coordinates`: 0 alone, or a and −a.
    ///
    /// If the repeating child were the only one, any axis could have the letter, which adds to λ.
    /// Each earlier child then replaces the repeating one for words with exactly its count.
    fn add_chain<'a>(
        &mut self,
        children: impl Iterator<Item = &'a Sum>,
        repeating: &Sum,
        coordinates: u32,
    ) {
        for &((base, chosen), ref c) in repeating {
            *self.0.entry((base + coordinates, chosen)).or_default() += c;
        }
        for (count, child) in (0..).zip(children) {
            for (sum, sign) in [(child, 1), (repeating, -1)] {
                for &((base, chosen), ref c) in sum {
                    // The axes with this letter are any `count` of those chosen, with any signs.
                    let ways = times_binomial(c * sign, chosen + count, count)
                        << (count * (coordinates - 1));
                    *self.0.entry((base, chosen + count)).or_default() += ways;
                }
            }
        }
    }

    pub(super) fn add(&mut self, sum: &Sum, copies: u64) {
        for (key, c) in sum {
            *self.0.entry(*key).or_default() += c * copies;
        }
    }

    pub(super) fn into_formula(self) -> Formula {
        Formula::new(self.0)
    }
}

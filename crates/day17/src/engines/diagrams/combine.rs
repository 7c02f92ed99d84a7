//! Combining several diagrams, word by word.

use std::array;

use super::budget::Budget;
use super::builder::Builder;
use super::diagram::{Cell, Diagram, Id, NO_LETTER, Nodes};
use super::memo::FullMemo;
use super::operation::{Memoized, Operation};
use crate::engines::job::OverBudget;

/// The diagram that gives for each word `number` of what the `cells` give for it. `number` must
/// turn all zeros into 0, as a word that nothing asks about gives that.
pub(super) fn combine<const N: usize>(
    cells: &[Cell; N],
    number: impl Fn([u32; N]) -> u32,
    budget: &Budget,
) -> Result<Diagram, OverBudget> {
    let inputs = cells.each_ref().map(|cell| &cell.nodes);
    let mut combine = Memoized::new(
        Combine { inputs, number, output: Builder::new(budget) },
        FullMemo::new(budget),
    );
    let root = combine.apply(cells.each_ref().map(|cell| cell.root))?;
    combine.operation.output.finish(root)
}

struct Combine<'a, const N: usize, F> {
    inputs: [&'a Nodes; N],
    number: F,
    output: Builder<'a>,
}

impl<const N: usize, F: Fn([u32; N]) -> u32> Operation for Combine<'_, N, F> {
    /// A node of each input.
    type Task = [Id; N];

    #[inline]
    fn at_once(&mut self, ids: [Id; N]) -> Result<Option<Id>, OverBudget> {
        let are_leaves = ids.iter().all(|id| id.value().is_some());
        Ok(are_leaves.then(|| Id::leaf((self.number)(ids.map(|id| id.value().unwrap_or(0))))))
    }

    #[inline]
    fn split(&mut self, ids: [Id; N]) -> Result<(u32, [[Id; N]; 2]), OverBudget> {
        let letter = (0..N).map(|at| self.inputs[at].letter(ids[at])).fold(NO_LETTER, u32::min);
        let halves: [_; N] = array::from_fn(|at| self.inputs[at].split(ids[at], letter));
        Ok((letter, [halves.map(|[without, _]| without), halves.map(|[_, with]| with)]))
    }

    #[inline]
    fn join(
        &mut self,
        _: [Id; N],
        letter: u32,
        [without, with]: [Id; 2],
    ) -> Result<Id, OverBudget> {
        self.output.node(letter, without, with)
    }
}

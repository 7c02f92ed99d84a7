//! Combining several diagrams, word by word.

use std::array;

use super::budget::MemoryBudget;
use super::builder::Builder;
use super::diagram::{CellDiagram, Diagram, Id, NO_LETTER, Nodes};
use super::memo::FullMemo;
use super::operation::{Memoized, Operation};
use crate::engines::job::OverBudget;

/// Returns the diagram that gives, for each word, `function` of the numbers that the `cells` give.
///
/// `function` must map all zeros to 0, because every diagram gives 0 for a word with a letter that
/// it does not ask about.
pub(super) fn combine<const N: usize>(
    cells: &[CellDiagram; N],
    function: impl Fn([u32; N]) -> u32,
    budget: &MemoryBudget,
) -> Result<Diagram, OverBudget> {
    let inputs = cells.each_ref().map(|cell| &cell.nodes);
    let operation = Combine { inputs, function, output: Builder::new(budget) };
    let mut combine = Memoized::new(operation, FullMemo::new(budget));
    let root = combine.apply(cells.each_ref().map(|cell| cell.root))?;
    combine.operation.output.finish(root)
}

struct Combine<'a, const N: usize, F> {
    inputs: [&'a Nodes; N],
    function: F,
    output: Builder<'a>,
}

impl<const N: usize, F: Fn([u32; N]) -> u32> Operation for Combine<'_, N, F> {
    /// A node of each input.
    type Task = [Id; N];

    #[inline]
    fn base_case(&mut self, ids: [Id; N]) -> Result<Option<Id>, OverBudget> {
        if !ids.iter().all(|id| id.is_leaf()) {
            return Ok(None);
        }
        let values = ids.map(|id| id.value().unwrap_or(0));
        Ok(Some(Id::leaf((self.function)(values))))
    }

    #[inline]
    fn split(&mut self, ids: [Id; N]) -> Result<(u32, [[Id; N]; 2]), OverBudget> {
        let letter = (0..N).map(|i| self.inputs[i].letter(ids[i])).fold(NO_LETTER, u32::min);
        let halves: [_; N] = array::from_fn(|i| self.inputs[i].split(ids[i], letter));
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

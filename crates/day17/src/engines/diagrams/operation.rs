//! The recursion that every operation on diagrams shares.
//!
//! A task, such as adding two nodes, splits into one for the words without some letter and one for
//! the words with it. Their results are joined in a node. Results are remembered, since
//! many paths lead to the same task.

use super::diagram::Id;
use super::memo::Memo;
use crate::engines::job::OverBudget;

pub(super) trait Operation {
    type Task: Copy + Eq;

    /// The result, if the task needs no splitting.
    fn at_once(&mut self, task: Self::Task) -> Result<Option<Id>, OverBudget>;

    /// A letter, and the tasks for the words without it and with it.
    fn split(&mut self, task: Self::Task) -> Result<(u32, [Self::Task; 2]), OverBudget>;

    /// The result, from those of the two tasks.
    fn join(&mut self, task: Self::Task, letter: u32, results: [Id; 2]) -> Result<Id, OverBudget>;
}

/// An operation, and the results that it remembers.
pub(super) struct Memoized<O: Operation, R> {
    pub(super) operation: O,
    results: R,
    /// In place of the call stack, which a rule with large counts would overflow.
    waiting: Vec<Waiting<O::Task>>,
}

/// A task that was split. It has the result for `without` once that is known, and the task for `with`.
struct Waiting<Task> {
    task: Task,
    letter: u32,
    without: Option<Id>,
    with: Task,
}

impl<O: Operation, R: Memo<O::Task>> Memoized<O, R> {
    pub(super) fn new(operation: O, results: R) -> Self {
        Self { operation, results, waiting: Vec::new() }
    }

    pub(super) fn apply(&mut self, mut task: O::Task) -> Result<Id, OverBudget> {
        loop {
            let known = self.operation.at_once(task)?.or_else(|| self.results.get(task));
            let Some(mut result) = known else {
                let (letter, [without, with]) = self.operation.split(task)?;
                self.waiting.push(Waiting { task, letter, without: None, with });
                task = without;
                continue;
            };
            // Hand the result up, joining as far as both halves are known, and go on with the first
            // half that is not.
            task = loop {
                let Some(above) = self.waiting.last_mut() else { return Ok(result) };
                let results = match above.without {
                    Some(without) => [without, result],
                    // Crossing out the letter leads back to the same task, so the node is a loop.
                    None if above.with == above.task => [result, Id::REPEAT],
                    None => {
                        above.without = Some(result);
                        break above.with;
                    }
                };
                result = self.operation.join(above.task, above.letter, results)?;
                self.results.insert(above.task, result)?;
                self.waiting.pop();
            };
        }
    }
}

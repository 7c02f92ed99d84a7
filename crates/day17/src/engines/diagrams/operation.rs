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
    fn base_case(&mut self, task: Self::Task) -> Result<Option<Id>, OverBudget>;

    /// Returns a letter, and the tasks for the words without it and with it.
    fn split(&mut self, task: Self::Task) -> Result<(u32, [Self::Task; 2]), OverBudget>;

    /// Returns the task's result, given the results of its two halves.
    fn join(&mut self, task: Self::Task, letter: u32, results: [Id; 2]) -> Result<Id, OverBudget>;
}

/// An operation, and the results that it remembers.
pub(super) struct Memoized<O: Operation, R> {
    pub(super) operation: O,
    results: R,
    /// The tasks that wait for their halves. This replaces the call stack, which a rule with large
    /// counts would overflow.
    waiting: Vec<SplitTask<O::Task>>,
}

/// A task that was split in two halves.
struct SplitTask<Task> {
    task: Task,
    letter: u32,
    /// The result of the first half, once it is known.
    without: Option<Id>,
    /// The second half.
    with: Task,
}

impl<O: Operation, R: Memo<O::Task>> Memoized<O, R> {
    pub(super) fn new(operation: O, results: R) -> Self {
        Self { operation, results, waiting: Vec::new() }
    }

    /// Returns the result of `task`.
    pub(super) fn apply(&mut self, mut task: O::Task) -> Result<Id, OverBudget> {
        loop {
            let known = self.operation.base_case(task)?.or_else(|| self.results.get(task));
            let Some(mut result) = known else {
                let (letter, [without, with]) = self.operation.split(task)?;
                self.waiting.push(SplitTask { task, letter, without: None, with });
                task = without;
                continue;
            };

            // Pass the result up. Join each task whose halves are both done, and continue with the
            // first half that is still to do.
            task = loop {
                let Some(parent) = self.waiting.last_mut() else { return Ok(result) };
                let results = match parent.without {
                    Some(without) => [without, result],
                    // Crossing out the letter leads back to the same task, so the node is a loop.
                    None if parent.with == parent.task => [result, Id::REPEAT],
                    None => {
                        parent.without = Some(result);
                        break parent.with;
                    }
                };
                result = self.operation.join(parent.task, parent.letter, results)?;
                self.results.insert(parent.task, result)?;
                self.waiting.pop();
            };
        }
    }
}

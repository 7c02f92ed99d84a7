//! Working on a row of cells: once for those that are equal, and on several threads for the others.

use std::cmp::Reverse;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use puzzle_kit::threads;
use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::{Budget, Reservation};
use super::diagram::{Cell, Diagram};
use crate::engines::job::OverBudget;

/// Work on fewer nodes than this is not worth sharing between threads.
const NODES_FOR_THREADS: usize = 500;

/// Results are kept for later rows until they take this many bytes, or a 32nd of the budget.
const MOST_KEPT: usize = 16 << 20;

/// A function from `N` cells to a new one, and its recent results.
pub(super) struct RowWork<'a, const N: usize, F> {
    work: F,
    known: FxHashMap<[Cell; N], Cell>,
    /// So that results that are equal are also stored once.
    distinct: FxHashSet<Cell>,
    /// The memory of `known` and `distinct`.
    tables: Vec<Reservation>,
    /// That again, and the memory of the diagrams which they may be keeping alive.
    kept: usize,
    budget: &'a Budget,
}

impl<'a, const N: usize, F: Fn(&[Cell; N]) -> Result<Diagram, OverBudget> + Sync>
    RowWork<'a, N, F>
{
    /// While a map grows, it may have room for four times its entries.
    const ENTRY_BYTES: usize = 4 * (N + 2) * size_of::<Cell>();

    pub(super) fn new(budget: &'a Budget, work: F) -> Self {
        let (known, distinct) = Default::default();
        Self { work, known, distinct, tables: Vec::new(), kept: 0, budget }
    }

    /// The result for each of a row's inputs.
    pub(super) fn apply(
        &mut self,
        inputs: impl Iterator<Item = [Cell; N]>,
    ) -> Result<Vec<Cell>, OverBudget> {
        let inputs: Vec<_> = inputs.collect();
        let unknown: FxHashSet<_> =
            inputs.iter().filter(|&cells| !self.known.contains_key(cells)).collect();
        let unknown: Vec<_> = unknown.into_iter().collect();
        self.tables.push(self.budget.reserve(unknown.len() * Self::ENTRY_BYTES)?);

        let nodes = |cells: &&[Cell; N]| cells.iter().map(|cell| cell.len()).sum();
        let made = in_parallel(&unknown, nodes, |cells| (self.work)(cells))?;
        for (cells, made) in unknown.into_iter().zip(made) {
            let made = self.distinct.get(&made).cloned().unwrap_or_else(|| Arc::new(made));
            self.kept += Self::ENTRY_BYTES
                + cells.iter().chain([&made]).map(|cell| cell.bytes()).sum::<usize>();
            self.distinct.insert(made.clone());
            self.known.insert(cells.clone(), made);
        }
        let results = inputs.iter().map(|cells| self.known[cells].clone()).collect();
        if self.kept > MOST_KEPT.min(self.budget.limit() / 32) {
            (self.known, self.distinct, self.tables, self.kept) = Default::default();
        }
        Ok(results)
    }
}

/// `work` for each of the items, in their order. Those with the most `nodes` are started first.
pub(super) fn in_parallel<T: Sync, U: Send + Sync>(
    items: &[T],
    nodes: impl Fn(&T) -> usize,
    work: impl Fn(&T) -> Result<U, OverBudget> + Sync,
) -> Result<Vec<U>, OverBudget> {
    let sizes: Vec<_> = items.iter().map(nodes).collect();
    let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
    if sizes.iter().sum::<usize>() >= NODES_FOR_THREADS {
        let finish =
            |index: usize| work(&items[index]).is_ok_and(|it| results[index].set(it).is_ok());
        largest_first(&sizes, &finish);
    }
    // This thread does what is left. What did not fit beside the others' work may fit alone.
    let or_now =
        |(result, item): (OnceLock<U>, _)| result.into_inner().map_or_else(|| work(item), Ok);
    results.into_iter().zip(items).map(or_now).collect()
}

/// Calls `finish` with the indices of `sizes`, on all threads. A thread stops when it returns false.
/// It is not generic, so that the threading is compiled only once.
fn largest_first(sizes: &[usize], finish: &(dyn Fn(usize) -> bool + Sync)) {
    let mut order: Vec<_> = (0..sizes.len()).collect();
    order.sort_unstable_by_key(|&index| Reverse(sizes[index]));
    let next = AtomicUsize::new(0);
    threads::map(vec![(); threads::start()], |()| {
        std::iter::from_fn(|| order.get(next.fetch_add(1, Relaxed))).all(|&index| finish(index))
    });
}

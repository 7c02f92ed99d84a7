//! Doing the work of equal cells once, and that of different cells on different threads.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use puzzle_kit::threads;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Cell;
use super::diagram::Diagram;
use super::memory::{Budget, Held};
use crate::engines::job::OverBudget;

/// Work on fewer nodes than this is not worth sharing between threads.
const NODES_FOR_THREADS: usize = 500;

/// Results are kept for later rows until they take this many bytes, or a 32nd of the budget.
const MOST_KEPT: usize = 16 << 20;

/// Some work on `N` cells, and its recent results.
pub(super) struct Results<'a, const N: usize, F> {
    work: F,
    known: FxHashMap<[Cell; N], Cell>,
    /// So that results that are equal are also stored once.
    distinct: FxHashSet<Cell>,
    /// The memory of the two tables, and that of the diagrams which they may be keeping alive.
    tables: Vec<Held>,
    kept: usize,
    budget: &'a Budget,
}

impl<'a, const N: usize, F: Fn(&[Cell; N]) -> Result<Diagram, OverBudget> + Sync>
    Results<'a, N, F>
{
    /// A map's entry is at worst one of four that are allocated.
    const ENTRY_BYTES: usize = 4 * (N + 2) * size_of::<Cell>();

    pub(super) fn new(budget: &'a Budget, work: F) -> Self {
        let (known, distinct) = Default::default();
        Self { work, known, distinct, tables: Vec::new(), kept: 0, budget }
    }

    /// The result for each of a row's inputs.
    pub(super) fn of(
        &mut self,
        inputs: impl Iterator<Item = [Cell; N]>,
    ) -> Result<Vec<Cell>, OverBudget> {
        let inputs: Vec<_> = inputs.collect();
        let unknown: FxHashSet<_> =
            inputs.iter().filter(|&cells| !self.known.contains_key(cells)).collect();
        let unknown: Vec<_> = unknown.into_iter().collect();
        self.tables.push(self.budget.hold(unknown.len() * Self::ENTRY_BYTES)?);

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
pub(super) fn in_parallel<T: Sync, U: Send>(
    items: &[T],
    nodes: impl Fn(&T) -> usize,
    work: impl Fn(&T) -> Result<U, OverBudget> + Sync,
) -> Result<Vec<U>, OverBudget> {
    if items.iter().map(&nodes).sum::<usize>() < NODES_FOR_THREADS {
        return items.iter().map(work).collect();
    }
    let mut order: Vec<_> = (0..items.len()).collect();
    order.sort_by_cached_key(|&index| Reverse(nodes(&items[index])));
    let next = AtomicUsize::new(0);
    // A thread that runs out of memory stops, which leaves more to the others.
    let work_on = |()| {
        let claimed = std::iter::from_fn(|| order.get(next.fetch_add(1, Relaxed)));
        claimed.map_while(|&index| Some((index, work(&items[index]).ok()?))).collect::<Vec<_>>()
    };
    let mut results: Vec<_> = items.iter().map(|_| None).collect();
    for (index, result) in threads::map(vec![(); threads::start()], work_on).into_iter().flatten() {
        results[index] = Some(result);
    }
    // What did not fit beside the other threads' work may fit alone.
    results
        .into_iter()
        .zip(items)
        .map(|(result, item)| result.map_or_else(|| work(item), Ok))
        .collect()
}

//! Applying a function to a row of cells, in parallel. Equal inputs are computed only once.

use std::cmp::Reverse;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use puzzle_kit::threads;
use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::{MemoryBudget, Reservation};
use super::diagram::{CellDiagram, Diagram};
use crate::engines::job::OverBudget;

/// Work on fewer nodes than this is not worth sharing between threads.
const NODES_FOR_THREADS: usize = 500;

/// Results are cached for later rows until they take this many bytes, or 1/32 of the budget.
const MAX_CACHED_BYTES: usize = 16 << 20;

/// A function from `N` cells to a new one, with a cache of its recent results.
pub(super) struct RowMapper<'a, const N: usize, F> {
    function: F,
    cache: ResultCache<N>,
    budget: &'a MemoryBudget,
}

#[derive(Default)]
struct ResultCache<const N: usize> {
    by_input: FxHashMap<[CellDiagram; N], CellDiagram>,
    /// The results again, so that equal results can share one diagram.
    distinct: FxHashSet<CellDiagram>,
    /// The memory of those two tables.
    reserved: Vec<Reservation>,
    /// The size of the tables, plus that of the diagrams which they may be keeping alive.
    bytes: usize,
}

impl<const N: usize> ResultCache<N> {
    /// An entry has `N + 2` pointers. A growing table may have four times the space it needs.
    const ENTRY_BYTES: usize = 4 * (N + 2) * size_of::<CellDiagram>();

    fn insert(&mut self, input: &[CellDiagram; N], result: Diagram) {
        let result = match self.distinct.get(&result) {
            Some(equal) => equal.clone(),
            None => Arc::new(result),
        };
        let input_bytes: usize = input.iter().map(|cell| cell.bytes()).sum();
        self.bytes += Self::ENTRY_BYTES + input_bytes + result.bytes();
        self.distinct.insert(result.clone());
        self.by_input.insert(input.clone(), result);
    }
}

impl<'a, const N: usize, F> RowMapper<'a, N, F>
where
    F: Fn(&[CellDiagram; N]) -> Result<Diagram, OverBudget> + Sync,
{
    pub(super) fn new(budget: &'a MemoryBudget, function: F) -> Self {
        Self { function, cache: ResultCache::default(), budget }
    }

    /// Returns the result for each of a row's inputs.
    pub(super) fn map_row(
        &mut self,
        inputs: impl Iterator<Item = [CellDiagram; N]>,
    ) -> Result<Vec<CellDiagram>, OverBudget> {
        let inputs: Vec<_> = inputs.collect();
        let missing: FxHashSet<_> =
            inputs.iter().filter(|&input| !self.cache.by_input.contains_key(input)).collect();
        let missing: Vec<_> = missing.into_iter().collect();
        let reserved = self.budget.reserve(missing.len() * ResultCache::<N>::ENTRY_BYTES)?;
        self.cache.reserved.push(reserved);

        let nodes = |input: &&[CellDiagram; N]| input.iter().map(|cell| cell.len()).sum();
        let computed = in_parallel(&missing, nodes, |input| (self.function)(input))?;
        for (input, result) in missing.into_iter().zip(computed) {
            self.cache.insert(input, result);
        }

        let results = inputs.iter().map(|input| self.cache.by_input[input].clone()).collect();
        if self.cache.bytes > MAX_CACHED_BYTES.min(self.budget.limit() / 32) {
            self.cache = ResultCache::default();
        }
        Ok(results)
    }
}

/// Returns `work(item)` for each item, in order. The items with the most `nodes` are started first.
pub(super) fn in_parallel<T: Sync, U: Send + Sync>(
    items: &[T],
    nodes: impl Fn(&T) -> usize,
    work: impl Fn(&T) -> Result<U, OverBudget> + Sync,
) -> Result<Vec<U>, OverBudget> {
    let sizes: Vec<_> = items.iter().map(nodes).collect();
    let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
    if sizes.iter().sum::<usize>() >= NODES_FOR_THREADS {
        largest_first(&sizes, &|index| {
            let result = work(&items[index])?;
            // Each index comes only once, so this cannot fail.
            let _ = results[index].set(result);
            Ok(())
        });
    }

    // This thread does what is left. An item that ran out of memory beside others may fit alone.
    let finish = |(result, item): (OnceLock<U>, _)| match result.into_inner() {
        Some(result) => Ok(result),
        None => work(item),
    };
    results.into_iter().zip(items).map(finish).collect()
}

/// Calls `work` with each index of `sizes`, on all threads. A thread stops at its first error.
///
/// This is not generic, so that the threading code is compiled only once.
fn largest_first(sizes: &[usize], work: &(dyn Fn(usize) -> Result<(), OverBudget> + Sync)) {
    let mut order: Vec<_> = (0..sizes.len()).collect();
    order.sort_unstable_by_key(|&index| Reverse(sizes[index]));

    let next = AtomicUsize::new(0);
    threads::map(vec![(); threads::start()], |()| {
        while let Some(&index) = order.get(next.fetch_add(1, Relaxed)) {
            if work(index).is_err() {
                break;
            }
        }
    });
}

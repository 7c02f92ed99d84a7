//! Counting the bytes in use, on all threads together, before they are allocated.

use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use crate::job::OverBudget;

pub(super) struct Budget {
    used: Arc<AtomicUsize>,
    limit: AtomicUsize,
}

/// Bytes that count as used until this is dropped.
pub(super) struct Held {
    used: Arc<AtomicUsize>,
    bytes: usize,
}

impl Budget {
    pub(super) fn new(limit: u64) -> Self {
        let budget = Self { used: Arc::default(), limit: AtomicUsize::default() };
        budget.set_limit(limit);
        budget
    }

    pub(super) fn set_limit(&self, limit: u64) {
        self.limit.store(usize::try_from(limit).unwrap_or(usize::MAX), Relaxed);
    }

    pub(super) fn limit(&self) -> usize {
        self.limit.load(Relaxed)
    }

    pub(super) fn used(&self) -> u64 {
        self.used.load(Relaxed) as u64
    }

    pub(super) fn hold(&self, bytes: usize) -> Result<Held, OverBudget> {
        let with = |used: usize| used.checked_add(bytes).filter(|&used| used <= self.limit());
        self.used.fetch_update(Relaxed, Relaxed, with).map_err(|_| OverBudget)?;
        Ok(Held { used: self.used.clone(), bytes })
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.used.fetch_sub(self.bytes, Relaxed);
    }
}

/// A hash map that grows only as far as the budget lets it.
pub(super) struct Table<'a, K, V> {
    map: FxHashMap<K, V>,
    held: Option<Held>,
    budget: &'a Budget,
}

impl<'a, K: Eq + Hash, V: Copy> Table<'a, K, V> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        Self { map: FxHashMap::default(), held: None, budget }
    }

    pub(super) fn len(&self) -> usize {
        self.map.len()
    }

    #[inline]
    pub(super) fn get(&self, key: &K) -> Option<V> {
        self.map.get(key).copied()
    }

    #[inline]
    pub(super) fn insert(&mut self, key: K, value: V) -> Result<(), OverBudget> {
        if self.map.len() == self.map.capacity() {
            self.grow()?;
        }
        self.map.insert(key, value);
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<(), OverBudget> {
        let more = self.map.len().max(112);
        // A map is at most seven eighths full, and has a byte of its own for each entry.
        let entries = (self.map.len() + more) / 7 * 8;
        // The old entries are freed only after they have moved.
        let held = self.budget.hold(entries.saturating_mul(size_of::<(K, V)>() + 1))?;
        self.map.try_reserve(more).map_err(|_| OverBudget)?;
        self.held = Some(held);
        Ok(())
    }
}

//! Counting the bytes that all threads together use. Memory is reserved before it is allocated.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::engines::job::OverBudget;

pub(super) struct MemoryBudget {
    used: Arc<AtomicUsize>,
    limit: AtomicUsize,
}

/// Bytes that count as used until this is dropped.
pub(super) struct Reservation {
    used: Arc<AtomicUsize>,
    bytes: usize,
}

impl MemoryBudget {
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

    pub(super) fn reserve(&self, bytes: usize) -> Result<Reservation, OverBudget> {
        let add_bytes = |used: usize| used.checked_add(bytes).filter(|&used| used <= self.limit());
        self.used.fetch_update(Relaxed, Relaxed, add_bytes).map_err(|_| OverBudget)?;
        Ok(Reservation { used: self.used.clone(), bytes })
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.used.fetch_sub(self.bytes, Relaxed);
    }
}

//! Where an operation keeps its results, within the memory budget.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::budget::{Budget, Reservation};
use super::diagram::Id;
use crate::engines::job::OverBudget;

/// The results of tasks that were done before.
pub(super) trait Memo<K> {
    fn get(&self, key: K) -> Option<Id>;

    fn insert(&mut self, key: K, id: Id) -> Result<(), OverBudget>;
}

/// Remembers everything.
pub(super) struct FullMemo<'a, K> {
    map: FxHashMap<K, Id>,
    reserved: Option<Reservation>,
    budget: &'a Budget,
}

impl<'a, K: Eq + Hash> FullMemo<'a, K> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        Self { map: FxHashMap::default(), reserved: None, budget }
    }

    #[cold]
    fn grow(&mut self) -> Result<(), OverBudget> {
        let more = self.map.len().max(112);
        // A map is at most seven eighths full, and has a byte of its own for each entry.
        let entries = (self.map.len() + more) / 7 * 8;
        // The old entries are freed only after they have moved.
        let reserved = self.budget.reserve(entries.saturating_mul(size_of::<(K, Id)>() + 1))?;
        self.map.try_reserve(more).map_err(|_| OverBudget)?;
        self.reserved = Some(reserved);
        Ok(())
    }
}

impl<K: Eq + Hash> Memo<K> for FullMemo<'_, K> {
    #[inline]
    fn get(&self, key: K) -> Option<Id> {
        self.map.get(&key).copied()
    }

    #[inline]
    fn insert(&mut self, key: K, id: Id) -> Result<(), OverBudget> {
        if self.map.len() == self.map.capacity() {
            self.grow()?;
        }
        self.map.insert(key, id);
        Ok(())
    }
}

/// Remembers the last result for each hash. It stays small enough for the processor's cache, which
/// saves more time than it costs to do some tasks again.
pub(super) struct RecentMemo<'a, K> {
    /// A power of two of them.
    slots: Vec<Option<(K, Id)>>,
    /// It doubles after so many more inserts. One that is too small repeats tasks, and so grows soon.
    inserts_left: usize,
    reserved: Option<Reservation>,
    budget: &'a Budget,
}

impl<'a, K: Copy + Eq + Hash> RecentMemo<'a, K> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        Self { slots: Vec::new(), inserts_left: 0, reserved: None, budget }
    }

    #[inline]
    fn slot(&self, key: K) -> usize {
        FxBuildHasher.hash_one(key) as usize & self.slots.len().wrapping_sub(1)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), OverBudget> {
        let count = (2 * self.slots.len()).max(256);
        (self.slots, self.reserved) = (Vec::new(), None);
        self.reserved =
            Some(self.budget.reserve(count.saturating_mul(size_of::<Option<(K, Id)>>()))?);
        self.slots.try_reserve_exact(count).map_err(|_| OverBudget)?;
        self.slots.resize(count, None);
        self.inserts_left = count.saturating_mul(if count < 4096 { 2 } else { 64 });
        Ok(())
    }
}

impl<K: Copy + Eq + Hash> Memo<K> for RecentMemo<'_, K> {
    #[inline]
    fn get(&self, key: K) -> Option<Id> {
        let (known, id) = (*self.slots.get(self.slot(key))?)?;
        (known == key).then_some(id)
    }

    #[inline]
    fn insert(&mut self, key: K, id: Id) -> Result<(), OverBudget> {
        if self.inserts_left == 0 {
            self.grow()?;
        }
        self.inserts_left -= 1;
        let slot = self.slot(key);
        self.slots[slot] = Some((key, id));
        Ok(())
    }
}

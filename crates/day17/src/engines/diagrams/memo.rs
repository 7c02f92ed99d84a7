//! Caches for the results of an operation, which stay within the memory budget.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::budget::{MemoryBudget, Reservation};
use super::diagram::Id;
use crate::engines::job::OverBudget;

/// The capacity of a new hash table. That is 7/8 of 128 slots, which is as full as a table gets.
pub(super) const MIN_TABLE_CAPACITY: usize = 112;

/// The results of tasks that were done before.
pub(super) trait Memo<K> {
    fn get(&self, key: K) -> Option<Id>;

    fn insert(&mut self, key: K, id: Id) -> Result<(), OverBudget>;
}

/// Remembers every result.
pub(super) struct FullMemo<'a, K> {
    map: FxHashMap<K, Id>,
    reserved: Option<Reservation>,
    budget: &'a MemoryBudget,
}

impl<'a, K: Eq + Hash> FullMemo<'a, K> {
    pub(super) fn new(budget: &'a MemoryBudget) -> Self {
        Self { map: FxHashMap::default(), reserved: None, budget }
    }

    #[cold]
    fn grow(&mut self) -> Result<(), OverBudget> {
        let more = self.map.len().max(MIN_TABLE_CAPACITY);
        // A map is at most 7/8 full, and has one control byte for each slot.
        let slots = (self.map.len() + more) / 7 * 8;
        // The old table exists until its entries have moved, so its reservation is kept until then.
        let reserved = self.budget.reserve(slots.saturating_mul(size_of::<(K, Id)>() + 1))?;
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

/// Remembers only the last result in each slot. It stays small enough for the processor's cache,
/// which saves more time than it costs to repeat some tasks.
pub(super) struct RecentMemo<'a, K> {
    /// The length is 0 or a power of two.
    slots: Vec<Option<(K, Id)>>,
    /// The slots double after this many more inserts. If they are too few, tasks are repeated and
    /// inserted again, so they double sooner.
    inserts_left: usize,
    reserved: Option<Reservation>,
    budget: &'a MemoryBudget,
}

impl<'a, K: Copy + Eq + Hash> RecentMemo<'a, K> {
    pub(super) fn new(budget: &'a MemoryBudget) -> Self {
        Self { slots: Vec::new(), inserts_left: 0, reserved: None, budget }
    }

    #[inline]
    fn slot(&self, key: K) -> usize {
        FxBuildHasher.hash_one(key) as usize & self.slots.len().wrapping_sub(1)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), OverBudget> {
        const MIN_SLOTS: usize = 256;
        // Below this size the memo is cheap, so it doubles after fewer inserts.
        const MANY_SLOTS: usize = 4096;

        let count = (2 * self.slots.len()).max(MIN_SLOTS);
        self.slots = Vec::new();
        self.reserved = None;

        let bytes = count.saturating_mul(size_of::<Option<(K, Id)>>());
        self.reserved = Some(self.budget.reserve(bytes)?);
        self.slots.try_reserve_exact(count).map_err(|_| OverBudget)?;
        self.slots.resize(count, None);

        let inserts_per_slot = if count < MANY_SLOTS { 2 } else { 64 };
        self.inserts_left = count.saturating_mul(inserts_per_slot);
        Ok(())
    }
}

impl<K: Copy + Eq + Hash> Memo<K> for RecentMemo<'_, K> {
    #[inline]
    fn get(&self, key: K) -> Option<Id> {
        let slot = self.slots.get(self.slot(key))?;
        let (stored_key, id) = (*slot)?;
        (stored_key == key).then_some(id)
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

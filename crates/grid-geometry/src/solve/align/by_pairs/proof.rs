//! Proves a motion, by counting the points of an earlier set that it lays on the current set.

use alloc::vec::Vec;

use super::classes::Classes;
use super::small::SmallSet;
use crate::solve::align::key_table::{EMPTY, KeyTable, PointKeys};
use crate::solve::align::sets::Sets;
use crate::word::set_bits;
use crate::{Point, Transform};

/// Holds the current set's points, arranged for fast look-ups.
pub(super) struct Prover<'a, const N: usize> {
    points: &'a [Point<i32, N>],
    /// The class of each point.
    classes: &'a [u8],
    /// On each axis, a moved point is at most this far from any of `points`.
    spread: u64,
    /// The points, if they fit in a [`SmallSet`]. Otherwise they are in the hash table below.
    small: Option<SmallSet<N>>,
    keys: PointKeys<N>,
    /// The slots of a [`KeyTable`].
    slots: Vec<u64>,
    /// For each filled slot, the index of its point.
    point_in_slot: Vec<u32>,
}

/// What coincides under a motion.
#[derive(Default)]
pub(super) struct Shared {
    pub(super) points: usize,
    /// The pairs of those points that are within one class. Each is a match that the motion
    /// explains.
    pub(super) pairs: usize,
}

impl<'a, const N: usize> Prover<'a, N> {
    pub(super) fn new(sets: &Sets<N>) -> Self {
        // Each motion makes two points coincide, so any others are at most two sets' widths apart.
        let max_width = 2 * sets.reach;
        let spread = 2 * max_width;
        Self {
            points: &[],
            classes: &[],
            spread,
            small: None,
            keys: PointKeys::new(spread),
            slots: Vec::new(),
            point_in_slot: Vec::new(),
        }
    }

    /// Makes these points the current set. If they `may_have_repeats`, this checks them, and the
    /// error holds the indices of two equal points.
    pub(super) fn load(
        &mut self,
        points: &'a [Point<i32, N>],
        classes: &'a [u8],
        may_have_repeats: bool,
    ) -> Result<(), (usize, usize)> {
        self.points = points;
        self.classes = classes;
        self.small = SmallSet::new(points, self.spread);
        match &self.small {
            Some(small) if !may_have_repeats || small.is_distinct(points) => Ok(()),
            // A small set with repeats goes here too, to find out which points they are.
            _ => self.fill_table(),
        }
    }

    /// Fails with the indices of two equal points, if there are any.
    fn fill_table(&mut self) -> Result<(), (usize, usize)> {
        let points = self.points;
        self.slots.clear();
        self.slots.resize(KeyTable::slots_for(points.len()), EMPTY);
        self.point_in_slot.resize(self.slots.len(), 0);

        let table = KeyTable::new(&mut self.slots);
        for (index, &point) in points.iter().enumerate() {
            let key = self.keys.of(point);
            let mut slot = table.find(key);
            while table.slots[slot] != EMPTY {
                let earlier = self.point_in_slot[slot] as usize;
                if points[earlier] == point {
                    return Err((earlier, index));
                }
                slot = table.find_from(slot + 1, key);
            }
            table.slots[slot] = key;
            self.point_in_slot[slot] = index as u32;
        }
        Ok(())
    }

    /// Counts the `points` that `motion` lays on points of the current set. They must be distinct.
    pub(super) fn shared(&mut self, points: &[Point<i32, N>], motion: Transform<i64, N>) -> Shared {
        let mut shared = Shared::default();
        let mut shared_in_class = [0_u32; Classes::MAX];
        // Takes the index of a point of the current set. It pairs with each shared one of its
        // class.
        let mut count_shared = |index: usize| {
            let in_class = &mut shared_in_class[usize::from(self.classes[index]) % Classes::MAX];
            shared.points += 1;
            shared.pairs = shared.pairs.saturating_add(*in_class as usize);
            *in_class += 1;
        };

        if let Some(small) = &self.small {
            for index in set_bits(small.landed_on_once(points, motion)) {
                count_shared(index);
            }
            return shared;
        }

        let moved_keys = self.keys.after(motion);
        let table = KeyTable::new(&mut self.slots);
        let widen = |point: Point<i32, N>| point.map(i64::from);
        for &point in points {
            let key = moved_keys.of(point);
            let mut slot = table.find(key);
            while table.slots[slot] != EMPTY {
                let index = self.point_in_slot[slot] as usize;
                if moved_keys.are_exact || motion.apply(widen(point)) == widen(self.points[index]) {
                    count_shared(index);
                    break;
                }
                slot = table.find_from(slot + 1, key);
            }
        }
        shared
    }
}

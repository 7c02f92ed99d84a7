//! Proves an overlap, by counting the points of another set that a motion lays on the current one's.

use alloc::vec::Vec;

use super::classes::Classes;
use super::small::SmallSet;
use crate::solve::align::sets::Sets;
use crate::solve::align::table::{PointKeys, Table};
use crate::word::set_bits;
use crate::{Point, Transform};

/// The current set's points, arranged for looking up.
pub(super) struct Prover<'a, const N: usize> {
    points: &'a [Point<i32, N>],
    /// The class of each point.
    classes: &'a [u8],
    /// The most by which a moved point can differ from one of them on one axis.
    spread: u64,
    /// The points are either in this or in the table.
    small: Option<SmallSet<N>>,
    keys: PointKeys<N>,
    slots: Vec<u64>,
    /// For each filled slot, the index of its point.
    indices: Vec<u32>,
}

/// What coincides under a motion.
#[derive(Default)]
pub(super) struct Shared {
    pub(super) points: usize,
    /// The pairs of those points that are in one class, and so are in the index.
    pub(super) pairs: usize,
}

impl<'a, const N: usize> Prover<'a, N> {
    pub(super) fn new(sets: &Sets<N>) -> Self {
        // Each motion makes two points coincide, so any others are at most two sets' widths apart.
        let spread = 4 * sets.reach;
        let (slots, indices) = (Vec::new(), Vec::new());
        Self {
            points: &[],
            classes: &[],
            spread,
            small: None,
            keys: PointKeys::new(spread),
            slots,
            indices,
        }
    }

    /// Makes these points the current set. If they `may_repeat` one, that is checked, and the error
    /// has the indices of two that are equal.
    pub(super) fn take(
        &mut self,
        points: &'a [Point<i32, N>],
        classes: &'a [u8],
        may_repeat: bool,
    ) -> Result<(), (usize, usize)> {
        (self.points, self.classes) = (points, classes);
        self.small = SmallSet::new(points, self.spread);
        let is_distinct = |small: &SmallSet<N>| {
            small.landed_on_once(points, Transform::IDENTITY).count_ones() as usize == points.len()
        };
        if self.small.as_ref().is_some_and(|small| !may_repeat || is_distinct(small)) {
            return Ok(());
        }
        self.slots.clear();
        self.slots.resize(Table::slots_for(points.len()), 0);
        self.indices.resize(self.slots.len(), 0);
        let table = Table::new(&mut self.slots);
        for (index, &point) in points.iter().enumerate() {
            let key = self.keys.of(point);
            let mut slot = table.find(key);
            while table.keys[slot] != 0 {
                if points[self.indices[slot] as usize] == point {
                    return Err((self.indices[slot] as usize, index));
                }
                slot = table.find_from(slot + 1, key);
            }
            (table.keys[slot], self.indices[slot]) = (key, index as u32);
        }
        Ok(())
    }

    /// How many of `points`, which are distinct, `motion` lays on points of the current set.
    pub(super) fn shared(&mut self, points: &[Point<i32, N>], motion: Transform<i64, N>) -> Shared {
        let (mut shared, mut by_class) = (Shared::default(), [0_u32; Classes::MOST]);
        let mut count = |own: usize| {
            let classmates = &mut by_class[usize::from(self.classes[own]) % Classes::MOST];
            shared.points += 1;
            shared.pairs = shared.pairs.saturating_add(*classmates as usize);
            *classmates += 1;
        };
        if let Some(small) = &self.small {
            set_bits(small.landed_on_once(points, motion)).for_each(count);
            return shared;
        }
        let (keys, table) = (self.keys.after(motion), Table::new(&mut self.slots));
        for &point in points {
            let key = keys.of(point);
            let mut slot = table.find(key);
            while table.keys[slot] != 0 {
                let own = self.indices[slot] as usize;
                let wide = |point: Point<i32, N>| point.map(i64::from);
                if keys.are_exact || motion.apply(wide(point)) == wide(self.points[own]) {
                    count(own);
                    break;
                }
                slot = table.find_from(slot + 1, key);
            }
        }
        shared
    }
}

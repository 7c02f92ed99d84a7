//! A table of one set's points, for proving an overlap.

use alloc::vec::Vec;

use super::link::hash_point;
use super::pairs::Classes;
use crate::{Point, Transform};

/// Sparse and chained, so that a look-up is nearly always one comparison and no branch depends on
/// whether the point is there.
pub(super) struct Members<const N: usize> {
    heads: Vec<u32>,
    /// Entry 0 equals no point, and ends every chain.
    entries: Vec<Entry<N>>,
    shift: u32,
    classes: Classes,
    shared_by_class: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Entry<const N: usize> {
    point: Point<i64, N>,
    /// The entry before it in its bucket.
    earlier: u32,
    class: u8,
}

/// What coincides under a motion.
pub(super) struct Shared {
    pub(super) points: usize,
    /// The pairs of those points that are in one class, and so are in the index.
    pub(super) pairs: usize,
}

impl<const N: usize> Members<N> {
    pub(super) fn new(classes: Classes) -> Self {
        Self {
            heads: Vec::new(),
            entries: Vec::new(),
            shift: 0,
            classes,
            shared_by_class: alloc::vec![0; classes.count],
        }
    }

    /// Takes the points of a new set, or returns the indices of two that are equal.
    pub(super) fn fill(&mut self, points: &[Point<i32, N>]) -> Result<(), (usize, usize)> {
        // A large table misses the cache anyway, so there being sparse would only cost memory.
        let buckets = points
            .len()
            .saturating_mul(16)
            .clamp(16, (2 * points.len()).max(1 << 16))
            .next_power_of_two();
        self.shift = 64 - buckets.ilog2();
        self.heads.clear();
        self.heads.resize(buckets, 0);
        self.entries.resize(
            points.len() + 1,
            Entry { point: Point::splat(i64::MIN), earlier: 0, class: 0 },
        );

        let (heads, entries) = (&mut self.heads[..], &mut self.entries[..]);
        for (index, &narrow) in points.iter().enumerate() {
            let point = narrow.map(i64::from);
            let mut earlier = core::mem::replace(
                &mut heads[(hash_point(point) >> self.shift) as usize],
                index as u32 + 1,
            );
            entries[index + 1] = Entry { point, earlier, class: self.classes.of(narrow) };
            while earlier != 0 {
                if entries[earlier as usize].point == point {
                    return Err((earlier as usize - 1, index));
                }
                earlier = entries[earlier as usize].earlier;
            }
        }
        Ok(())
    }

    /// What of `points` lands on a member.
    pub(super) fn shared(
        &mut self,
        points: &[Point<i32, N>],
        transform: Transform<i64, N>,
    ) -> Shared {
        let (heads, entries, by_class) =
            (&self.heads[..], &self.entries[..], &mut self.shared_by_class[..]);
        for point in points.iter().map(transform.prepared()) {
            let mut entry = &entries[heads[(hash_point(point) >> self.shift) as usize] as usize];
            loop {
                let differs =
                    (0..N).fold(0, |differs, axis| differs | (entry.point[axis] ^ point[axis]));
                by_class[usize::from(entry.class)] += usize::from(differs == 0);
                if entry.earlier == 0 {
                    break;
                }
                entry = &entries[entry.earlier as usize];
            }
        }
        let mut shared = Shared { points: 0, pairs: 0 };
        for count in by_class.iter_mut().map(core::mem::take) {
            shared.points += count;
            shared.pairs =
                shared.pairs.saturating_add(count.saturating_mul(count.saturating_sub(1)) / 2);
        }
        shared
    }
}

//! Numbering the slices of the wedge.
//!
//! A slice is named by its extra coordinates without their signs, largest first. Slices are in
//! lexicographic order of those names, so growing the world only adds slices at the end.

/// The most extra axes: 20! is the last factorial that fits in 64 bits.
pub(super) const MOST_AXES: usize = 20;

/// Counts of names, from which every index follows.
pub(super) struct Wedge {
    axes: usize,
    /// `below(length, bound)` for every bound so far, a row a bound.
    table: Vec<usize>,
}

impl Wedge {
    /// Enough to step a world whose coordinates are below `reach`.
    pub(super) fn new(axes: usize, reach: usize) -> Self {
        let row = axes + 1;
        let mut table = Vec::with_capacity(row * (reach + 3));
        table.extend((0..row).map(|length| usize::from(length == 0)));
        for _ in 1..reach + 3 {
            // A row is the running sums of the one before.
            let mut sum = 0;
            for _ in 0..row {
                sum = usize::saturating_add(sum, table[table.len() - row]);
                table.push(sum);
            }
        }
        Self { axes, table }
    }

    /// How many names of `length` coordinates have them all below `bound`.
    #[inline(always)]
    pub(super) fn below(&self, length: usize, bound: usize) -> usize {
        self.table[bound * (self.axes + 1) + length]
    }

    /// How many slices have no coordinate above `reach`.
    #[inline(always)]
    pub(super) fn slices(&self, reach: usize) -> usize {
        self.below(self.axes, reach + 1)
    }

    /// The number of the slice at `place`.
    #[inline]
    pub(super) fn index(&self, place: &[usize]) -> usize {
        // For each coordinate, the places that agree up to there and are then smaller come first.
        place.iter().rev().zip(1..).map(|(&z, length)| self.below(length, z)).sum()
    }

    /// The index of the first name of `length` coordinates that starts with `higher` times
    /// `z + 1` and then `equal` times `z`.
    #[inline(always)]
    pub(super) fn first_with(&self, length: usize, z: usize, higher: usize, equal: usize) -> usize {
        let rest = length - higher;
        self.below(length, z + 2) - self.below(rest, z + 2) + self.below(rest, z + 1)
            - self.below(rest - equal, z + 1)
    }
}

/// The name of a slice, which can step through them all in order.
#[derive(Clone, Copy)]
pub(crate) struct Name {
    coordinates: [u32; MOST_AXES],
    axes: usize,
}

impl Name {
    #[inline(always)]
    pub(super) fn first(axes: usize) -> Self {
        Self { coordinates: [0; MOST_AXES], axes }
    }

    #[inline(always)]
    pub(crate) fn coordinates(&self) -> &[u32] {
        &self.coordinates[..self.axes]
    }

    /// Becomes the next name, and returns the first position that changed.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> usize {
        let mut position = self.axes.saturating_sub(1);
        while position > 0 && self.coordinates[position] == self.coordinates[position - 1] {
            position -= 1;
        }
        // A loop with a test, where a call to fill a few entries would cost more than it saves.
        for later in position + 1..self.axes {
            if self.coordinates[later] != 0 {
                self.coordinates[later] = 0;
            }
        }
        self.coordinates[position] += 1;
        position
    }

    /// How many slices of the whole world this one stands for: its orders, times its signs.
    #[inline(always)]
    pub(super) fn copies(&self) -> u128 {
        let (mut orders, mut run, mut signs) = (1_u64, 0, 0);
        for (position, &z) in self.coordinates().iter().enumerate() {
            run = if position > 0 && z == self.coordinates[position - 1] { run + 1 } else { 1 };
            orders *= position as u64 + 1;
            if run > 1 {
                orders /= run;
            }
            signs += u32::from(z != 0);
        }
        u128::from(orders) << signs
    }
}

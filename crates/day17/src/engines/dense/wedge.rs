//! Numbering the places of the wedge.
//!
//! They are in dictionary order, so a world that grows only adds slices at the end. With two axes:
//!
//! ```text
//! number    0       1       2       3       4       5       6
//! place   (0, 0)  (1, 0)  (1, 1)  (2, 0)  (2, 1)  (2, 2)  (3, 0)
//! copies    1       4       4       4       8       4       4
//! ```

/// The most extra axes: 20! is the last factorial that fits in 64 bits.
pub(super) const MOST_AXES: usize = 20;

/// How many places there are of each length and below each bound. Every number follows from that.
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

    /// How many places of `length` coordinates have them all below `bound`. That is also the
    /// number of the first place that starts with `bound`: above, `below(2, 3)` is 6.
    #[inline(always)]
    pub(super) fn below(&self, length: usize, bound: usize) -> usize {
        self.table[bound * (self.axes + 1) + length]
    }

    /// How many slices have no coordinate above `reach`.
    #[inline(always)]
    pub(super) fn slices(&self, reach: usize) -> usize {
        self.below(self.axes, reach + 1)
    }

    /// The number of the first place of `length` coordinates that starts with `higher` times
    /// `z + 1` and then `equal` times `z`.
    #[inline(always)]
    pub(super) fn first_with(&self, length: usize, z: usize, higher: usize, equal: usize) -> usize {
        let rest = length - higher;
        // Of the places that go no higher than `z + 1`, those that start with it come last.
        let before_higher = self.below(length, z + 2) - self.below(rest, z + 2);
        let before_equal = self.below(rest, z + 1) - self.below(rest - equal, z + 1);
        before_higher + before_equal
    }
}

/// A place of the wedge, which can step through them all in order.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    coordinates: [u32; MOST_AXES],
    axes: usize,
}

impl Place {
    #[inline(always)]
    pub(super) fn first(axes: usize) -> Self {
        Self { coordinates: [0; MOST_AXES], axes }
    }

    #[inline(always)]
    pub(crate) fn coordinates(&self) -> &[u32] {
        &self.coordinates[..self.axes]
    }

    /// Becomes the next place, and returns the first position that changed.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> usize {
        let mut position = self.axes.saturating_sub(1);
        while position > 0 && self.coordinates[position] == self.coordinates[position - 1] {
            position -= 1;
        }
        self.coordinates[position + 1..self.axes.max(1)].fill(0);
        self.coordinates[position] += 1;
        position
    }

    /// How many slices of the whole world this one stands for: the orders of its coordinates,
    /// times their signs. (2, 1, 1, 0) has 4! / 2! orders and 2³ choices of sign, so 96 copies.
    #[inline(always)]
    pub(super) fn copies(&self) -> u128 {
        let (mut orders, mut repeats, mut signs) = (1_u64, 0, 0);
        for (position, &z) in self.coordinates().iter().enumerate() {
            repeats =
                if position > 0 && z == self.coordinates[position - 1] { repeats + 1 } else { 1 };
            orders *= position as u64 + 1;
            if repeats > 1 {
                orders /= repeats;
            }
            signs += u32::from(z != 0);
        }
        u128::from(orders) << signs
    }
}

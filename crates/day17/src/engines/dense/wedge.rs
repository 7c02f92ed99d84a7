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
pub(super) const MAX_AXES: usize = 20;

/// A table that counts places, from which the number of any place can be computed.
pub(super) struct Wedge {
    axes: usize,
    /// The values of [`below`](Self::below), with a row per bound and a column per length.
    table: Vec<usize>,
}

impl Wedge {
    /// A table that is large enough for a world to grow to this `reach`.
    pub(super) fn new(axes: usize, reach: usize) -> Self {
        let columns = axes + 1;
        // `first_with` looks up bounds as high as `reach + 2`.
        let rows = reach + 3;
        let mut table = Vec::with_capacity(rows * columns);

        // Only the place with no coordinates has them all below 0.
        table.extend((0..columns).map(|length| usize::from(length == 0)));
        for _ in 1..rows {
            // Each row holds the running sums of the row before it.
            let mut sum = 0;
            for _ in 0..columns {
                sum = usize::saturating_add(sum, table[table.len() - columns]);
                table.push(sum);
            }
        }
        Self { axes, table }
    }

    /// How many places of `length` coordinates have them all below `bound`. That is also the
    /// number of the first place that starts with `bound`. For example, `below(2, 3)` is 6, the
    /// number of (3, 0).
    #[inline(always)]
    pub(super) fn below(&self, length: usize, bound: usize) -> usize {
        self.table[bound * (self.axes + 1) + length]
    }

    /// How many slices have no coordinate above `reach`.
    #[inline(always)]
    pub(super) fn slices(&self, reach: usize) -> usize {
        self.below(self.axes, reach + 1)
    }

    /// The number of the first place of `length` coordinates that starts with `higher` copies of
    /// `z + 1` and then `equal` copies of `z`. For example, `first_with(2, 1, 1, 1)` is 4, the
    /// number of (2, 1).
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
    coordinates: [u32; MAX_AXES],
    axes: usize,
}

impl Place {
    #[inline(always)]
    pub(super) fn first(axes: usize) -> Self {
        Self { coordinates: [0; MAX_AXES], axes }
    }

    #[inline(always)]
    pub(crate) fn coordinates(&self) -> &[u32] {
        &self.coordinates[..self.axes]
    }

    /// Moves to the next place, and returns the first position that changed. For example, (2, 1, 1)
    /// becomes (2, 2, 0), and the result is 1.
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
        let mut orders = 1_u64;
        let mut signs = 0;
        // How many times the current coordinate has occurred so far.
        let mut repeats = 0;
        for (position, &z) in self.coordinates().iter().enumerate() {
            let is_repeat = position > 0 && z == self.coordinates[position - 1];
            repeats = if is_repeat { repeats + 1 } else { 1 };
            orders *= position as u64 + 1;
            if repeats > 1 {
                orders /= repeats;
            }
            signs += u32::from(z != 0);
        }
        u128::from(orders) << signs
    }
}

//! When scouts set out, and the random numbers that steer them.
//!
//! A puzzle may have countless solutions and yet none that starts as the exhaustive search does, which
//! would then be stuck for hours. So a share of the steps goes to *scouts*: short searches from random
//! starts. What a scout finds is given first, and skipped when it comes again.

/// Shares the steps between an exhaustive search and its scouts.
pub(super) struct Schedule {
    steps_per_scout: u64,
    /// The steps from the start of one scout to the start of the next.
    period: u64,
    next_scout: u64,
}

impl Schedule {
    /// A schedule without scouts.
    pub(super) const NEVER: Self = Self { steps_per_scout: 0, period: 0, next_scout: u64::MAX };

    /// Gives the scouts one step in `one_in`. The exhaustive search goes first.
    pub(super) fn new(steps_per_scout: u64, one_in: u64) -> Self {
        let period = steps_per_scout.saturating_mul(one_in);
        Self { steps_per_scout, period, next_scout: period }
    }

    /// The same, but a scout goes first.
    pub(super) fn with_a_scout_first(self) -> Self {
        Self { next_scout: 0, ..self }
    }

    /// The count of steps at which the exhaustive search must pause for the next scout.
    pub(super) fn next_scout(&self) -> u64 {
        self.next_scout
    }

    /// If a scout is due after `steps`, returns the count of steps at which that scout must stop.
    pub(super) fn start_scout(&mut self, steps: u64) -> Option<u64> {
        if steps < self.next_scout {
            return None;
        }
        self.next_scout = steps.saturating_add(self.period);
        Some(steps.saturating_add(self.steps_per_scout))
    }
}

/// Knuth's linear congruential generator, which gives the same numbers on every target.
#[derive(Clone)]
pub(super) struct Random {
    state: u64,
}

impl Random {
    const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
    /// The low bits of the state repeat too soon to be used.
    const WEAK_BITS: u32 = 33;

    pub(super) fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// The next number, which is less than `bound`.
    #[inline]
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(Self::MULTIPLIER).wrapping_add(1);
        (self.state >> Self::WEAK_BITS) as usize % bound
    }
}

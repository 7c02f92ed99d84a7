//! Random restarts: when they run, and the random numbers that they use.
//!
//! A puzzle may have very many solutions, and yet none that begins with the first choices of the
//! exhaustive search. That search is then stuck for hours. So a share of the steps goes to
//! *scouts*: short searches that each begin with other, random choices. If a scout finds a
//! solution, that is returned first, and skipped when the exhaustive search reaches it.
//!
//! For example, `Schedule::new(100, 4)` gives these turns:
//!
//! ```text
//!     step  0                400     500            800     900
//!           |   exhaustive   | scout |  exhaustive  | scout |  exhaustive …
//! ```

/// Shares the steps between an exhaustive search and its scouts.
pub(super) struct Schedule {
    steps_per_scout: u64,
    /// The steps from the start of one scout to the start of the next.
    period: u64,
    /// The count of steps at which the next scout is due.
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

    /// Returns the same schedule, except that a scout goes first.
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

/// A linear congruential generator with Knuth's multiplier. It gives the same numbers on every
/// target.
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

    /// Returns the next number, which is less than `bound`.
    #[inline]
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(Self::MULTIPLIER).wrapping_add(1);
        (self.state >> Self::WEAK_BITS) as usize % bound
    }
}

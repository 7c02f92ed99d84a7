//! The limit of the search.

use puzzle_kit::Progress;

/// The steps that a search may still take. One is a look at one candidate.
pub(crate) struct Budget<'a> {
    left: i64,
    left_at_report: i64,
    total: i64,
    progress: Progress<'a>,
}

/// The search used up its budget.
pub(crate) struct Exhausted;

impl<'a> Budget<'a> {
    pub(crate) fn new(steps: usize, progress: Progress<'a>) -> Self {
        Self { left: steps as i64, left_at_report: steps as i64, total: steps as i64, progress }
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) {
        self.left -= steps as i64;
    }

    /// How many steps may be taken before the next [`check`](Self::check).
    pub(super) fn left(&self) -> usize {
        self.left.max(0) as usize
    }

    pub(super) fn check(&mut self) -> Result<(), Exhausted> {
        const STEPS_PER_REPORT: i64 = 1 << 20;
        self.spend(1);
        if self.left < self.left_at_report - STEPS_PER_REPORT {
            self.left_at_report = self.left;
            self.progress.report(
                "trying the tiles in other ways",
                self.total as usize - self.left(),
                self.total as usize,
            );
        }
        if self.left < 0 { Err(Exhausted) } else { Ok(()) }
    }
}

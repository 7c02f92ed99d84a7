//! The limit of the search.

use puzzle_kit::Progress;

/// The steps that a search may still take. One is a look at one candidate.
pub(crate) struct Budget<'a> {
    left: i64,
    total: i64,
    progress: Progress<'a>,
}

/// The search used up its budget.
pub(crate) struct Exhausted;

impl<'a> Budget<'a> {
    pub(crate) fn new(steps: usize, progress: Progress<'a>) -> Self {
        Self { left: steps as i64, total: steps as i64, progress }
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) {
        self.left -= steps as i64;
    }

    pub(super) fn check(&mut self) -> Result<(), Exhausted> {
        self.spend(1);
        if self.left % 1024 == 0 {
            self.progress.report(
                "trying the tiles in other ways",
                (self.total - self.left) as usize,
                self.total as usize,
            );
        }
        if self.left < 0 { Err(Exhausted) } else { Ok(()) }
    }
}

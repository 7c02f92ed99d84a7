//! The limit of work and the reports of progress that all the searches share.

use core::fmt;

/// A callback for progress. A search calls it with the steps that it has taken, and their limit.
pub type Listener<'a> = &'a (dyn Fn(u64, u64) + Sync);

const STEPS_PER_REPORT: u64 = 1 << 20;

/// The part of the default limit that does not depend on the size of the puzzle.
const BASE_LIMIT: u64 = 1 << 29;

/// The steps that a search has taken, and how many it may take.
///
/// [`Aligner`](crate::Aligner), a jigsaw's [`Fits`](crate::Fits) and a packing's
/// [`Solutions`](crate::Solutions) all count their work this way. Each has the same two methods:
///
/// * `work_limit` sets the limit. Its documentation says what a step is, and gives the default.
/// * `on_progress` sets a [`Listener`], which is called about every million steps.
///
/// Steps do not depend on the clock, so a search that ends on one computer ends on all.
///
/// ```
/// let jigsaw = grid_geometry::Jigsaw::from_labels([[0; 4]; 9])?;
/// let mut fits = jigsaw.fits().work_limit(10_000);
/// assert!(fits.next().unwrap().is_ok());
///
/// // What you do with each fit can count towards the limit too.
/// fits.work().spend(10_000);
/// assert!(fits.next().unwrap().is_err());
/// # Ok::<(), grid_geometry::JigsawError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Work<'a> {
    steps: u64,
    pub(crate) limit: u64,
    pub(crate) listener: Option<Listener<'a>>,
}

impl Work<'_> {
    pub(crate) const fn new(limit: u64) -> Self {
        Self { steps: 0, limit, listener: None }
    }

    /// The default limit: some seconds of search, and more for a puzzle with many tiles or points.
    pub(crate) const fn for_items(items: usize, steps_per_item: u64) -> Self {
        Self::new(BASE_LIMIT + steps_per_item * items as u64)
    }

    /// The steps that have been taken.
    pub const fn steps(&self) -> u64 {
        self.steps
    }

    /// The steps that may still be taken.
    pub const fn left(&self) -> u64 {
        self.limit.saturating_sub(self.steps)
    }

    /// Adds `steps` to the count, and calls the listener if a report is due.
    #[inline]
    pub fn spend(&mut self, steps: u64) {
        let is_report_due = steps >= self.until_report();
        self.steps = self.steps.saturating_add(steps);
        if is_report_due && let Some(listener) = self.listener {
            listener(self.steps.min(self.limit), self.limit);
        }
    }

    pub(crate) const fn is_past_limit(&self) -> bool {
        self.steps > self.limit
    }

    /// The number of further steps after which the next report is due.
    pub(crate) const fn until_report(&self) -> u64 {
        STEPS_PER_REPORT - self.steps % STEPS_PER_REPORT
    }
}

impl fmt::Debug for Work<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Work")
            .field("steps", &self.steps)
            .field("limit", &self.limit)
            .finish_non_exhaustive()
    }
}

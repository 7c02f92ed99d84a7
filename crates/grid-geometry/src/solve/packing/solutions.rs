//! The solutions of a packing, as the user asks for them.

use super::error::PackingError;
use super::layout::Layout;
use super::run::Run;
use super::solution::Solution;
use crate::{Group, Listener, Signed, Work};

// This is stated in the documentation of `Solutions::work_limit`.
const DEFAULT_LIMIT: u64 = 1 << 30;

/// The solutions of a [`Packing`](super::Packing). If it ends without an error, there are no others.
///
/// A puzzle that cannot be searched, as when its areas differ, gives that error and nothing else.
/// To ask whether one is unique, collect `take(2)` into a `Result`: counting its items would count an error.
#[must_use = "nothing is searched until it is asked for"]
pub struct Solutions<'a, T, const N: usize> {
    state: Result<(Layout<T, N>, Run), PackingError>,
    has_given_error: bool,
    work: Work<'a>,
}

impl<'a, T: Signed, const N: usize> Solutions<'a, T, N> {
    /// Searches up to the board's symmetries in `group`. It gives `all_images` of what it finds, or one.
    pub(super) fn new(
        layout: Result<Layout<T, N>, PackingError>,
        group: Group,
        all_images: bool,
    ) -> Self {
        let state = layout.and_then(|layout| {
            let run = Run::new(&layout.cover, &layout.symmetries(group)?, all_images);
            Ok((layout, run))
        });
        Self { state, has_given_error: false, work: Work::new(DEFAULT_LIMIT) }
    }

    /// Gives up with [`PackingError::TooMuchWork`] after this many steps.
    ///
    /// A step is about the work of laying one piece where 64 cells are open. The default is
    /// 2<sup>30</sup>, which takes about a minute. The outcome is the same on any number of threads.
    /// A list that has given up goes on where it stopped if its limit is raised.
    pub fn work_limit(mut self, steps: u64) -> Self {
        self.work.limit = steps;
        self.has_given_error = false;
        self
    }

    /// Calls `listener` about every million steps, with the steps so far and their limit.
    pub fn on_progress(mut self, listener: Listener<'a>) -> Self {
        self.work.listener = Some(listener);
        self
    }

    /// For this crate's tests: a scout takes so many steps, and one goes before the exhaustive search.
    #[doc(hidden)]
    pub fn scout_first(mut self, steps_per_scout: u64) -> Self {
        if let Ok((_, run)) = &mut self.state {
            run.scout_first(steps_per_scout);
        }
        self
    }

    /// Counts the solutions that are still to come, and keeps none. With the `rayon` feature it uses
    /// several threads.
    pub fn try_count(mut self) -> Result<u64, PackingError> {
        let (layout, run) = self.state?;
        run.count(&layout.cover, &mut self.work)
    }

    /// The same as a plain number. It stands in for [`Iterator::count`], which would take an error
    /// for a solution. A puzzle whose areas differ, or that has an empty piece, has 0.
    ///
    /// # Panics
    /// If the number is not known, because the puzzle is too large or the search reached its limit.
    #[track_caller]
    pub fn count(self) -> usize {
        match self.try_count() {
            Ok(count) => count.try_into().expect("the count overflows"),
            Err(PackingError::AreasDiffer { .. } | PackingError::EmptyPiece { .. }) => 0,
            Err(error) => panic!("{error}"),
        }
    }
}

impl<T: Signed, const N: usize> Iterator for Solutions<'_, T, N> {
    type Item = Result<Solution<T, N>, PackingError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_given_error {
            return None;
        }
        let next = match &mut self.state {
            Ok((layout, run)) => {
                let placements = run.next(&layout.cover, &mut self.work).transpose()?;
                placements.map(|placements| layout.solution(&placements))
            }
            Err(error) => Err(*error),
        };
        self.has_given_error = next.is_err();
        Some(next)
    }
}

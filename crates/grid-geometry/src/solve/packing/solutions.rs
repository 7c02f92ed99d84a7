//! The public iterator over the solutions of a packing.

use super::encoding::Encoding;
use super::enumeration::{Enumeration, Images};
use super::error::PackingError;
use super::solution::Solution;
use crate::{Group, Listener, Signed, Work};

// This is stated in the documentation of `Solutions::work_limit`.
const DEFAULT_LIMIT: u64 = 1 << 30;

/// An iterator over the solutions of a [`Packing`](super::Packing). If it ends without an error, it
/// has returned all of them.
///
/// A puzzle that cannot be searched, as when its areas differ, gives that error and nothing else.
/// To check whether a solution is unique, collect `take(2)` into a `Result`. Do not count the items
/// of `take(2)`, because an error is an item too.
#[must_use = "nothing is searched until it is asked for"]
pub struct Solutions<'a, T, const N: usize> {
    /// The puzzle and its search, or the reason why it cannot be searched.
    state: Result<(Encoding<T, N>, Enumeration), PackingError>,
    has_given_error: bool,
    work: Work<'a>,
}

impl<'a, T: Signed, const N: usize> Solutions<'a, T, N> {
    /// Searches up to the board's symmetries in `group`.
    pub(super) fn new(
        encoding: Result<Encoding<T, N>, PackingError>,
        group: Group,
        wanted: Images,
    ) -> Self {
        let state = encoding.and_then(|encoding| {
            let permutations = encoding.cell_permutations(group)?;
            let enumeration = Enumeration::new(&encoding.cover, &permutations, wanted);
            Ok((encoding, enumeration))
        });
        Self { state, has_given_error: false, work: Work::new(DEFAULT_LIMIT) }
    }

    /// Gives up with [`PackingError::TooMuchWork`] after this many steps.
    ///
    /// A step is about the work of laying one piece where 64 cells are open. The default is
    /// 2<sup>30</sup>, which takes about a minute. The outcome is the same on any number of
    /// threads. If the iterator has given up, raising its limit lets it continue where it stopped.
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

    /// For this crate's tests: sets the steps of each scout, and runs one before the exhaustive
    /// search.
    #[doc(hidden)]
    pub fn scout_first(mut self, steps_per_scout: u64) -> Self {
        if let Ok((_, enumeration)) = &mut self.state {
            enumeration.scout_first(steps_per_scout);
        }
        self
    }

    /// Counts the solutions that are still to come, and keeps none. With the `rayon` feature it
    /// uses several threads.
    pub fn try_count(mut self) -> Result<u64, PackingError> {
        let (encoding, enumeration) = self.state?;
        enumeration.count(&encoding.cover, &mut self.work)
    }

    /// Like [`try_count`](Self::try_count), but returns a plain number. It replaces
    /// [`Iterator::count`], which would count an error as a solution. It returns 0 for a puzzle
    /// whose areas differ, or that has an empty piece.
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
            Ok((encoding, enumeration)) => {
                match enumeration.next(&encoding.cover, &mut self.work) {
                    Ok(Some(placements)) => Ok(encoding.decode(&placements)),
                    Ok(None) => return None,
                    Err(error) => Err(error),
                }
            }
            Err(error) => Err(*error),
        };
        self.has_given_error = next.is_err();
        Some(next)
    }
}

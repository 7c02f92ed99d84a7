//! What a pattern search found.

use alloc::vec::Vec;

use fearless_simd::dispatch;

use super::Pattern;
use crate::cells::grid::Size;
use crate::{Orientation, Point, VectorPath};

/// One place where a pattern lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Match<const N: usize = 2> {
    /// The least corner of the pattern's box as it lies in the grid: in the plane, the top left.
    pub position: Point<i32, N>,
    /// How the pattern is turned. The inverse, applied to the grid, makes it upright.
    pub orientation: Orientation<N>,
}

impl<const N: usize> Match<N> {
    /// The place of a pattern that is turned by `orientation`, and then has its corner at `position`.
    pub const fn new(position: Point<i32, N>, orientation: Orientation<N>) -> Self {
        Self { position, orientation }
    }
}

/// The place of a pattern that is not turned.
impl<const N: usize> From<Point<i32, N>> for Match<N> {
    fn from(position: Point<i32, N>) -> Self {
        Self::new(position, Orientation::IDENTITY)
    }
}

/// All places where a pattern matches. They may overlap.
#[derive(Clone, Debug)]
pub struct Matches<const N: usize = 2> {
    pub(super) grid: Size<N>,
    pub(super) shape: Pattern<(), N>,
    pub(super) runs: Vec<Run<N>>,
}

/// Up to 64 matches in one row, so that a pattern that matches everywhere takes little memory.
/// A run may be empty, but only if another of the same orientation is not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run<const N: usize = 2> {
    pub(super) orientation: Orientation<N>,
    pub(super) start: Point<i32, N>,
    pub(super) offsets: u64,
}

impl<const N: usize> Matches<N> {
    pub(super) fn new<T>(grid: Size<N>, pattern: &Pattern<T, N>) -> Self {
        Self { grid, shape: pattern.map(|_| ()), runs: Vec::with_capacity(40) }
    }

    /// Puts matches that were found a band of rows at a time in the order of these orientations.
    pub(super) fn sort(&mut self, orientations: &[Orientation<N>]) {
        self.runs.sort_by_key(|run| {
            orientations.iter().position(|&searched| searched == run.orientation)
        });
    }

    /// Records a match at each of the `offsets`, a bit each, to the right of `start`.
    #[inline]
    pub(super) fn push(&mut self, orientation: Orientation<N>, start: Point<i32, N>, offsets: u64) {
        self.runs.push(Run { orientation, start, offsets });
    }

    /// Adds the matches of a pattern with the same wildcards, in other orientations.
    pub(crate) fn append(&mut self, more: Self) {
        self.runs.extend(more.runs);
    }

    /// The number of matches.
    pub fn len(&self) -> usize {
        // The newer vector paths also have an instruction that counts bits.
        dispatch!(VectorPath::current_level(), _ => {
            let mut count = 0;
            for run in &self.runs {
                count += run.offsets.count_ones() as usize;
            }
            count
        })
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// The matches: by orientation in the order searched, then in reading order.
    pub fn iter(&self) -> MatchIter<'_, N> {
        MatchIter { runs: &self.runs, given: 0, left: self.len() }
    }
}

impl Matches {
    /// Records a match at each set bit of `rows`, which start at the top left of the grid.
    #[inline]
    pub(super) fn push_rows(&mut self, orientation: Orientation<2>, rows: &[u64]) {
        if rows.iter().all(|&offsets| offsets == 0) {
            return;
        }
        // Leaving out the empty rows would take a branch for each, which the CPU cannot predict.
        let run = |(y, &offsets)| Run { orientation, start: Point([0, y as i32]), offsets };
        self.runs.extend(rows.iter().enumerate().map(run));
    }
}

/// The matches one by one, from [`Matches::iter`].
#[derive(Clone, Debug)]
pub struct MatchIter<'a, const N: usize> {
    runs: &'a [Run<N>],
    /// The offsets of the first run that are done.
    given: u64,
    left: usize,
}

impl<const N: usize> Iterator for MatchIter<'_, N> {
    type Item = Match<N>;

    fn next(&mut self) -> Option<Match<N>> {
        while self.runs.first()?.offsets == 0 {
            self.runs = &self.runs[1..];
        }
        let (run, later) = self.runs.split_first()?;
        let offset = (run.offsets & !self.given).trailing_zeros();
        (self.given, self.left) = (self.given | 1 << offset, self.left - 1);
        if self.given == run.offsets {
            (self.runs, self.given) = (later, 0);
        }
        Some(Match::new(run.start + Point::X * offset as i32, run.orientation))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<const N: usize> ExactSizeIterator for MatchIter<'_, N> {}
impl<const N: usize> core::iter::FusedIterator for MatchIter<'_, N> {}

impl<'a, const N: usize> IntoIterator for &'a Matches<N> {
    type Item = Match<N>;
    type IntoIter = MatchIter<'a, N>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

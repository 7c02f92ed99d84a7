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
    /// The place of a pattern that is turned by `orientation`, and then moved so that its corner is
    /// at `position`.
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
    pub(super) grid_size: Size<N>,
    /// The pattern without its values.
    pub(super) shape: Pattern<(), N>,
    /// These are sorted by orientation, in the order searched, and then in reading order.
    pub(super) words: Vec<MatchWord<N>>,
}

/// Up to 64 matches in one row, at one bit each. A pattern that matches everywhere then takes
/// little memory. A word may be empty, but only if another word of the same orientation is not.
#[derive(Clone, Copy, Debug)]
pub(super) struct MatchWord<const N: usize = 2> {
    pub(super) orientation: Orientation<N>,
    pub(super) start: Point<i32, N>,
    /// Bit `i` is set if there is a match `i` cells to the right of `start`.
    pub(super) offsets: u64,
}

impl<const N: usize> Matches<N> {
    pub(super) fn new<T>(grid_size: Size<N>, pattern: &Pattern<T, N>) -> Self {
        /// Enough for most searches, which then allocate only once.
        const USUAL_WORDS: usize = 40;
        Self { grid_size, shape: pattern.map(|_| ()), words: Vec::with_capacity(USUAL_WORDS) }
    }

    /// Sorts the matches by the order of these orientations. Those of one orientation keep their
    /// order.
    pub(super) fn sort(&mut self, orientations: &[Orientation<N>]) {
        self.words.sort_by_key(|word| {
            orientations.iter().position(|&searched| searched == word.orientation)
        });
    }

    /// Records a match `i` cells to the right of `start` for each set bit `i` of `offsets`.
    #[inline]
    pub(super) fn push(&mut self, orientation: Orientation<N>, start: Point<i32, N>, offsets: u64) {
        self.words.push(MatchWord { orientation, start, offsets });
    }

    /// Adds the matches of a pattern with the same wildcards, in other orientations.
    pub(crate) fn append(&mut self, more: Self) {
        self.words.extend(more.words);
    }

    /// The number of matches.
    pub fn len(&self) -> usize {
        // The newer vector paths also have an instruction that counts bits.
        dispatch!(VectorPath::current_level(), _ => {
            let mut count = 0;
            for word in &self.words {
                count += word.offsets.count_ones() as usize;
            }
            count
        })
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The matches: by orientation in the order searched, then in reading order.
    pub fn iter(&self) -> MatchIter<'_, N> {
        MatchIter { words: &self.words, returned: 0, remaining: self.len() }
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
        let word = |(y, &offsets)| MatchWord { orientation, start: Point([0, y as i32]), offsets };
        self.words.extend(rows.iter().enumerate().map(word));
    }
}

/// The matches one by one, from [`Matches::iter`].
#[derive(Clone, Debug)]
pub struct MatchIter<'a, const N: usize> {
    words: &'a [MatchWord<N>],
    /// The offsets of the first word that have already been returned.
    returned: u64,
    remaining: usize,
}

impl<const N: usize> Iterator for MatchIter<'_, N> {
    type Item = Match<N>;

    fn next(&mut self) -> Option<Match<N>> {
        while self.words.first()?.offsets == 0 {
            self.words = &self.words[1..];
        }
        let (word, later) = self.words.split_first()?;
        let offset = (word.offsets & !self.returned).trailing_zeros();

        self.returned |= 1 << offset;
        self.remaining -= 1;
        if self.returned == word.offsets {
            self.words = later;
            self.returned = 0;
        }
        Some(Match::new(word.start + Point::X * offset as i32, word.orientation))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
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

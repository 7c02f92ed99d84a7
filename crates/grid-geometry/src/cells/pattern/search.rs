//! Pattern search in a grid of any cells, in any dimension.
//!
//! Each cell of the pattern becomes a distance in the buffer and a value. If the cells are small,
//! like bytes and characters, and rows are contiguous, vector instructions test 64 places at once.
//! Otherwise the places are tested one by one, and each test stops at the first cell that differs.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::{Match, Matches, Pattern, each_once};
use crate::cells::grid::iter::{CoordinateIter, to_point};
use crate::cells::grid::{Size, step};
use crate::simd::suits_vectors;
use crate::word::low_bits;
use crate::{Grid, GridView, GridViewMut, Group, Orientation, VectorPath};

/// Fewer places in a row than this are not worth a vector.
const FEW_PLACES: usize = 8;

/// A cell of the pattern: how far it is in the buffer from the pattern's corner, and its value.
type Probe<'a, T> = (usize, &'a T);

impl<T: PartialEq, const N: usize> GridView<'_, T, N> {
    /// The same as [`Grid::find`].
    pub fn find(
        self,
        pattern: &Pattern<T, N>,
        orientations: impl IntoIterator<Item = Orientation<N>>,
    ) -> Matches<N> {
        let mut matches = Matches::new(self.layout.size, pattern);
        let mut probes = Vec::with_capacity(pattern.cells.len());
        for orientation in each_once(orientations) {
            let Some(room) = pattern.room(orientation, self.layout.size) else { continue };
            let distance = |cell| self.layout.moved(0, cell);
            probes.clear();
            probes
                .extend(pattern.cells_in(orientation).map(|(cell, value)| (distance(cell), value)));

            let is_small = const { suits_vectors::<T>() };
            if is_small && self.layout.strides[0] == 1 && room.width() >= FEW_PLACES {
                dispatch!(VectorPath::current_level(), simd => self.search(
                    room,
                    orientation,
                    &mut matches,
                    #[inline(always)]
                    |start, count| match self.test_together(simd, &probes, start) {
                        Some(matching) => matching & low_bits(count),
                        None => self.test_each(&probes, start, count),
                    },
                ));
            } else {
                self.search(room, orientation, &mut matches, |start, count| {
                    self.test_each(&probes, start, count)
                });
            }
        }
        matches
    }

    /// Adds the matches in one orientation. `test(start, count)` tests up to 64 places along x,
    /// from the buffer index `start`, and returns a word with a bit set for each place that
    /// matches.
    #[inline(always)]
    fn search(
        self,
        room: Size<N>,
        orientation: Orientation<N>,
        matches: &mut Matches<N>,
        test: impl Fn(usize, usize) -> u64,
    ) {
        let words_per_row = room.width().div_ceil(64);
        for mut start in CoordinateIter::new(room.with_length(0, words_per_row)) {
            start[0] *= 64;
            let count = 64.min(room.width() - start[0]);
            let matching = test(self.layout.index_at(start), count);
            if matching != 0 {
                matches.push(orientation, to_point(start), matching);
            }
        }
    }

    /// Tests `count` places one by one, each up to its first cell that differs.
    fn test_each(self, probes: &[Probe<'_, T>], start: usize, count: usize) -> u64 {
        let Some((&(first_distance, first), rest)) = probes.split_first() else {
            return low_bits(count);
        };
        let mut matching = 0;
        for x in 0..count {
            let corner = step(start, self.layout.strides[0], x);
            let cell = |distance: usize| &self.buffer[corner.wrapping_add(distance)];
            if cell(first_distance) == first
                && rest.iter().all(|&(distance, value)| cell(distance) == value)
            {
                matching |= 1 << x;
            }
        }
        matching
    }

    /// Tests 64 places at once, even if the row has fewer. `None` if that would read past the
    /// buffer.
    #[inline(always)]
    fn test_together<S: Simd>(self, simd: S, probes: &[Probe<'_, T>], start: usize) -> Option<u64> {
        /// How many cells are compared before checking whether any place still matches. Checking
        /// after each one would be a branch that the CPU cannot predict.
        const CELLS_PER_ROUND: usize = 4;

        // A byte for each place. It is all ones while the place still matches, and 0 after that.
        let mut alive = [u8::MAX; 64];
        let mut matching = u64::MAX;
        for round in probes.chunks(CELLS_PER_ROUND) {
            for &(distance, value) in round {
                let cells: &[T; 64] =
                    self.buffer.get(start.wrapping_add(distance)..)?.first_chunk()?;
                for (alive, cell) in alive.iter_mut().zip(cells) {
                    *alive &= u8::from(cell == value).wrapping_neg();
                }
            }
            matching = u8x64::from_slice(simd, &alive).simd_eq(u8::MAX).to_bitmask();
            if matching == 0 {
                break;
            }
        }
        Some(matching)
    }

    /// The same as [`Grid::find_distinct`].
    pub fn find_distinct(self, pattern: &Pattern<T, N>, group: Group) -> Matches<N> {
        self.find(pattern, pattern.distinct_turns(group))
    }

    /// The same as [`Grid::matches_at`].
    pub fn matches_at(self, pattern: &Pattern<T, N>, place: impl Into<Match<N>>) -> bool {
        pattern.is_at(place.into(), self.layout.size, |point, value| self[point] == *value)
    }
}

impl<T: PartialEq, const N: usize> Grid<T, N> {
    /// Every place where `pattern` matches, in each of the `orientations`.
    ///
    /// A symmetric pattern matches the same cells in several orientations, and each is reported.
    /// [`find_distinct`](Self::find_distinct) reports those once.
    ///
    /// ```
    /// use grid_geometry::{Grid, Orientation2, Pattern};
    ///
    /// let grid: Grid<char> = "CAT\nA..\nB..".parse()?;
    /// let word = Pattern::parse("C?B", |c| (c != '?').then_some(c))?;
    /// assert_eq!(grid.find(&word, [Orientation2::IDENTITY]).len(), 0);
    /// assert_eq!(grid.find(&word, [Orientation2::ROTATE_CW]).len(), 1);
    /// # Ok::<(), grid_geometry::GridError>(())
    /// ```
    pub fn find(
        &self,
        pattern: &Pattern<T, N>,
        orientations: impl IntoIterator<Item = Orientation<N>>,
    ) -> Matches<N> {
        self.view().find(pattern, orientations)
    }

    /// Every place where `pattern` matches when it is turned by `group`. If the pattern looks the
    /// same in several orientations, only the first of them is searched. For example, a word in one
    /// row looks the same after a vertical flip, and is reported once and not twice.
    ///
    /// ```
    /// use grid_geometry::{Grid, Group, Orientation2, Pattern};
    ///
    /// let grid: Grid<char> = "TAC\n..A\n..T".parse()?;
    /// let word = Pattern::parse("CAT", Some)?;
    /// assert_eq!(grid.find_distinct(&word, Group::Full).len(), 2);
    /// assert_eq!(grid.find(&word, Orientation2::all()).len(), 4);
    /// # Ok::<(), grid_geometry::GridError>(())
    /// ```
    pub fn find_distinct(&self, pattern: &Pattern<T, N>, group: Group) -> Matches<N> {
        self.view().find_distinct(pattern, group)
    }

    /// Whether `pattern` matches at one place: a [`Match`], or a point if the pattern is not
    /// turned.
    pub fn matches_at(&self, pattern: &Pattern<T, N>, place: impl Into<Match<N>>) -> bool {
        self.view().matches_at(pattern, place)
    }
}

impl<T: Clone, const N: usize> Grid<T, N> {
    /// Writes the cells of `pattern` at a [`Match`], or at a point without turning it. Wildcards
    /// change nothing, and cells that fall outside are ignored.
    ///
    /// ```
    /// use grid_geometry::{Grid, Group, Pattern};
    ///
    /// let mut board: Grid<char> = "o\no\n.".parse()?;
    /// let (before, after) = (Pattern::parse("oo.", Some)?, Pattern::parse("..o", Some)?);
    /// for jump in &board.find_distinct(&before, Group::Rotations) {
    ///     board.stamp(&after, jump);
    /// }
    /// assert_eq!(board.to_string(), ".\n.\no");
    /// # Ok::<(), grid_geometry::GridError>(())
    /// ```
    pub fn stamp(&mut self, pattern: &Pattern<T, N>, place: impl Into<Match<N>>) {
        self.view_mut().stamp(pattern, place);
    }
}

impl<T: Clone, const N: usize> GridViewMut<'_, T, N> {
    /// Like [`Grid::stamp`], at a place in the view.
    ///
    /// ```
    /// use grid_geometry::{Grid, Orientation2, Pattern, Point2};
    ///
    /// let (mut grid, word) = (Grid::filled(3, 1, '.'), Pattern::parse("ab", Some)?);
    /// grid.view_mut().oriented(Orientation2::FLIP_HORIZONTAL).stamp(&word, Point2::ZERO);
    /// assert_eq!(grid.to_string(), ".ba");
    /// # Ok::<(), grid_geometry::GridError>(())
    /// ```
    pub fn stamp(&mut self, pattern: &Pattern<T, N>, place: impl Into<Match<N>>) {
        for (point, value) in pattern.cells_at(place.into()) {
            if let Some(cell) = self.get_mut(point) {
                cell.clone_from(value);
            }
        }
    }
}

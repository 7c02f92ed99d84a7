//! Pattern search in a grid of any cells, in any dimension.
//!
//! Each cell of the pattern becomes a distance in the buffer and a value. Where cells are small and
//! stored along x, as bytes and characters are, 64 places are compared at once by vector
//! instructions. Otherwise each place is left at its first cell that differs.

use alloc::vec::Vec;
use core::mem::needs_drop;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::{Match, Matches, Pattern, each_once};
use crate::cells::grid::iter::{Walk, point};
use crate::cells::grid::{Size, step};
use crate::word::low_bits;
use crate::{Grid, GridView, GridViewMut, Group, Orientation, VectorPath};

/// Fewer places in a row than this are not worth a vector.
const FEW_PLACES: usize = 8;

/// A cell of the pattern: how far it is in the buffer from the pattern's corner, and its value.
type Probe<'a, T> = (usize, &'a T);

impl<T: PartialEq, const N: usize> GridView<'_, T, N> {
    /// As [`Grid::find`].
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

            let is_small = const { size_of::<T>() <= 8 && !needs_drop::<T>() };
            if is_small && self.layout.strides[0] == 1 && room.width() >= FEW_PLACES {
                dispatch!(VectorPath::current_level(), simd => self.search(
                    room,
                    orientation,
                    &mut matches,
                    #[inline(always)]
                    |start, count| match self.test_together(simd, &probes, start) {
                        Some(found) => found & low_bits(count),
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

    /// `test` gets the index of a place and a count of up to 64, and gives a bit for each of so many
    /// places from there along x.
    #[inline(always)]
    fn search(
        self,
        room: Size<N>,
        orientation: Orientation<N>,
        matches: &mut Matches<N>,
        test: impl Fn(usize, usize) -> u64,
    ) {
        for mut at in Walk::new(room.with_length(0, room.width().div_ceil(64))) {
            at[0] *= 64;
            let found = test(self.layout.index_at(at), 64.min(room.width() - at[0]));
            if found != 0 {
                matches.push(orientation, point(at), found);
            }
        }
    }

    /// Tests `count` places one by one, each up to its first cell that differs.
    fn test_each(self, probes: &[Probe<'_, T>], start: usize, count: usize) -> u64 {
        let Some((&(first_distance, first), rest)) = probes.split_first() else {
            return low_bits(count);
        };
        let mut found = 0;
        for x in 0..count {
            let corner = step(start, self.layout.strides[0], x);
            let cell = |distance: usize| &self.buffer[corner.wrapping_add(distance)];
            if cell(first_distance) == first
                && rest.iter().all(|&(distance, value)| cell(distance) == value)
            {
                found |= 1 << x;
            }
        }
        found
    }

    /// Tests 64 places, whether or not the row has so many. `None` if the buffer ends before them.
    #[inline(always)]
    fn test_together<S: Simd>(self, simd: S, probes: &[Probe<'_, T>], start: usize) -> Option<u64> {
        /// How many cells are compared before asking whether any place still matches. Asking after
        /// each one would be a branch that the CPU cannot predict.
        const CELLS_PER_ROUND: usize = 4;
        let (mut alive, mut found) = ([u8::MAX; 64], u64::MAX);
        for probes in probes.chunks(CELLS_PER_ROUND) {
            for &(distance, value) in probes {
                let cells: &[T; 64] =
                    self.buffer.get(start.wrapping_add(distance)..)?.first_chunk()?;
                for (alive, cell) in alive.iter_mut().zip(cells) {
                    *alive &= u8::from(cell == value).wrapping_neg();
                }
            }
            found = u8x64::from_slice(simd, &alive).simd_eq(u8::MAX).to_bitmask();
            if found == 0 {
                break;
            }
        }
        Some(found)
    }

    /// As [`Grid::find_distinct`].
    pub fn find_distinct(self, pattern: &Pattern<T, N>, group: Group) -> Matches<N> {
        self.find(pattern, pattern.distinct_turns(group))
    }

    /// As [`Grid::matches_at`].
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

    /// Every place where `pattern` matches when it is turned by `group`. Of orientations in which
    /// it looks the same, only the first is searched, so a word is found once and not also mirrored.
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

    /// Whether `pattern` matches at one place: a [`Match`], or a point for the pattern as it is.
    pub fn matches_at(&self, pattern: &Pattern<T, N>, place: impl Into<Match<N>>) -> bool {
        self.view().matches_at(pattern, place)
    }
}

impl<T: Clone, const N: usize> Grid<T, N> {
    /// Writes the cells of `pattern` at a [`Match`], or as it is at a point. Wildcards change
    /// nothing, and what falls outside is left out.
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
    /// As [`Grid::stamp`], at a place in the view.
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

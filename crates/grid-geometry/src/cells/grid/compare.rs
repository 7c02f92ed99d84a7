//! Comparing views where they lie, up to their first difference, and the symmetries that follow.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::ControlFlow::{self, Break, Continue};

use super::{Grid, GridView, step};
use crate::{Group, Orientation, Symmetry};

/// Stored rows at least this long are compared as slices, which has a cost of its own.
const LONG_ROW: usize = 8;

impl<T, const N: usize> GridView<'_, T, N> {
    /// What `differ` first breaks with, for the cells of two views of one size in reading order.
    #[inline(always)]
    fn first_difference<B>(
        &self,
        other: &GridView<'_, T, N>,
        differ: impl Fn(&T, &T) -> ControlFlow<B>,
    ) -> Option<B> {
        let (own, others) = (self.layout, other.layout);
        let in_row = |a: usize, b: usize| {
            for x in 0..own.size.width() {
                let (a, b) = (step(a, own.strides[0], x), step(b, others.strides[0], x));
                differ(&self.buffer[a], &other.buffer[b])?;
            }
            Continue(())
        };
        own.zip_rows(others, in_row).break_value()
    }

    fn long_rows_are_equal(&self, other: &GridView<'_, T, N>) -> bool
    where
        T: PartialEq,
    {
        let width = self.layout.size.width();
        let compare = |a, b| {
            let (own, others) = (&self.buffer[a..][..width], &other.buffer[b..][..width]);
            // Tiles are often just this wide, and arrays are compared without a call.
            match (<&[T; LONG_ROW]>::try_from(own), <&[T; LONG_ROW]>::try_from(others)) {
                (Ok(own), Ok(others)) => break_if(own != others),
                _ => break_if(own != others),
            }
        };
        self.layout.zip_rows(other.layout, compare).is_continue()
    }

    /// The orientations of `group` that leave the view as it is, the identity first. The cells need
    /// no order.
    pub fn symmetries(self, group: Group) -> Vec<Orientation<N>>
    where
        T: PartialEq,
    {
        group.symmetries_by(self.layout.size.volume(), |turn| self.oriented(turn) == self)
    }

    /// The [`symmetries`](Self::symmetries) as a group, in up to 4 dimensions.
    pub fn symmetry_group(self, group: Group) -> Group
    where
        T: PartialEq,
    {
        Group::of_members(&self.symmetries(group))
    }

    /// The least of its images under `group`, still as a view. See [`Symmetry::canonical`].
    ///
    /// ```
    /// use std::collections::HashSet;
    /// use grid_geometry::{Grid, Group, Point2};
    ///
    /// let sheet: Grid<char> = "#..#\n....".parse()?;
    /// let tiles = sheet.tiles(Point2::splat(2)).map(|(_, tile)| tile.canonical(Group::Flips));
    /// assert_eq!(tiles.collect::<HashSet<_>>().len(), 1);
    /// # Ok::<(), grid_geometry::GridError>(())
    /// ```
    #[must_use]
    pub fn canonical(self, group: Group) -> Self
    where
        T: Ord,
    {
        self.canonical_with_orientation(group).1
    }

    /// The canonical form, after the first orientation that gives it.
    pub fn canonical_with_orientation(self, group: Group) -> (Orientation<N>, Self)
    where
        T: Ord,
    {
        group.least(|turn| self.oriented(turn))
    }
}

#[inline(always)]
fn break_if(condition: bool) -> ControlFlow<()> {
    if condition { Break(()) } else { Continue(()) }
}

impl<T: PartialEq, const N: usize> Grid<T, N> {
    /// The orientations of `group` that leave the grid as it is, as a group. The cells need no order.
    pub fn symmetry_group(&self, group: Group) -> Group {
        self.view().symmetry_group(group)
    }
}

impl<T: Ord + Clone, const N: usize> Symmetry<N> for Grid<T, N> {
    fn to_oriented(&self, orientation: Orientation<N>) -> Self {
        self.oriented(orientation).to_grid()
    }

    fn canonical_with_orientation(&self, group: Group) -> (Orientation<N>, Self) {
        let (orientation, least) = self.view().canonical_with_orientation(group);
        (orientation, least.to_grid())
    }

    fn symmetries(&self, group: Group) -> Vec<Orientation<N>> {
        self.view().symmetries(group)
    }
}

impl<T: PartialEq, const N: usize> PartialEq<GridView<'_, T, N>> for GridView<'_, T, N> {
    #[inline]
    fn eq(&self, other: &GridView<'_, T, N>) -> bool {
        let (own, others) = (&self.layout, &other.layout);
        if own.size != others.size {
            false
        } else if own.size.width() >= LONG_ROW && (own.strides[0], others.strides[0]) == (1, 1) {
            self.long_rows_are_equal(other)
        } else {
            self.first_difference(other, |a, b| break_if(a != b)).is_none()
        }
    }
}

impl<T: Eq, const N: usize> Eq for GridView<'_, T, N> {}

/// As grids are ordered: by size, and then by the cells in reading order.
impl<T: Ord, const N: usize> Ord for GridView<'_, T, N> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let differ = |a: &T, b: &T| match a.cmp(b) {
            Ordering::Equal => Continue(()),
            order => Break(order),
        };
        let by_cells = || self.first_difference(other, differ).unwrap_or(Ordering::Equal);
        self.layout.size.cmp(&other.layout.size).then_with(by_cells)
    }
}

impl<T: Ord, const N: usize> PartialOrd for GridView<'_, T, N> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: PartialEq, const N: usize> PartialEq<Grid<T, N>> for GridView<'_, T, N> {
    fn eq(&self, other: &Grid<T, N>) -> bool {
        *self == other.view()
    }
}

impl<T: PartialEq, const N: usize> PartialEq<GridView<'_, T, N>> for Grid<T, N> {
    fn eq(&self, other: &GridView<'_, T, N>) -> bool {
        self.view() == *other
    }
}

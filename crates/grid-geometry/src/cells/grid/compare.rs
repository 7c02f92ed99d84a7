//! Comparing views without copying them, and the symmetries and canonical forms built on that.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::ControlFlow::{self, Break, Continue};

use super::{Grid, GridView, step};
use crate::{Group, Orientation, Symmetry};

/// Contiguous rows of at least this length are compared as slices. For shorter rows, a loop over
/// the cells is faster.
const LONG_ROW: usize = 8;

impl<T, const N: usize> GridView<'_, T, N> {
    /// Calls `compare` on the cells of two views of equal size, in reading order, until it breaks.
    /// Returns the value that it breaks with.
    #[inline(always)]
    fn first_difference<B>(
        &self,
        other: &GridView<'_, T, N>,
        compare: impl Fn(&T, &T) -> ControlFlow<B>,
    ) -> Option<B> {
        let (ours, theirs) = (self.layout, other.layout);
        let compare_rows = |our_start: usize, their_start: usize| {
            for x in 0..ours.size.width() {
                let our_cell = &self.buffer[step(our_start, ours.strides[0], x)];
                let their_cell = &other.buffer[step(their_start, theirs.strides[0], x)];
                compare(our_cell, their_cell)?;
            }
            Continue(())
        };
        ours.zip_rows(theirs, compare_rows).break_value()
    }

    /// Whether two views are equal. They must have the same size, and contiguous rows.
    fn long_rows_are_equal(&self, other: &GridView<'_, T, N>) -> bool
    where
        T: PartialEq,
    {
        let width = self.layout.size.width();
        let compare_rows = |our_start, their_start| {
            let ours = &self.buffer[our_start..][..width];
            let theirs = &other.buffer[their_start..][..width];
            // Tiles are often exactly this wide, and comparing arrays needs no function call.
            match (<&[T; LONG_ROW]>::try_from(ours), <&[T; LONG_ROW]>::try_from(theirs)) {
                (Ok(our_array), Ok(their_array)) => break_if(our_array != their_array),
                _ => break_if(ours != theirs),
            }
        };
        self.layout.zip_rows(other.layout, compare_rows).is_continue()
    }

    /// The orientations of `group` that leave the view unchanged, with the identity first. The
    /// cells do not have to be `Ord`.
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

    /// Returns `(orientation, form)`: the canonical form, and the first orientation that produces
    /// it.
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
    /// The orientations of `group` that leave the grid unchanged, as a group. The cells do not have
    /// to be `Ord`.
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
        let (ours, theirs) = (&self.layout, &other.layout);
        if ours.size != theirs.size {
            false
        } else if ours.size.width() >= LONG_ROW && ours.strides[0] == 1 && theirs.strides[0] == 1 {
            self.long_rows_are_equal(other)
        } else {
            self.first_difference(other, |a, b| break_if(a != b)).is_none()
        }
    }
}

impl<T: Eq, const N: usize> Eq for GridView<'_, T, N> {}

/// Views are ordered like grids: by size, and then by the cells in reading order.
impl<T: Ord, const N: usize> Ord for GridView<'_, T, N> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let compare = |a: &T, b: &T| match a.cmp(b) {
            Ordering::Equal => Continue(()),
            order => Break(order),
        };
        let by_cells = || self.first_difference(other, compare).unwrap_or(Ordering::Equal);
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

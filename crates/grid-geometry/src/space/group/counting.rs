//! Counting up to symmetry.

use alloc::vec::Vec;

use crate::{Bounds, Group, Orientation, Point};

impl Group {
    /// For a thing that has these `symmetries`, the first orientation that gives each of its
    /// different images. Together the images are its *orbit*.
    ///
    /// [`distinct_orientations`](crate::Symmetry::distinct_orientations) does this for things that
    /// have an order. This also serves those that have none, alone or turned together:
    ///
    /// ```
    /// use grid_geometry::{Grid, Group};
    ///
    /// let before = Grid::from_rows([[0.5, 0.5]])?;
    /// let after = Grid::from_rows([[0.0, 1.0]])?;
    /// let of_both = after.symmetry_group(before.symmetry_group(Group::Full));
    /// assert_eq!(Group::Full.orbit::<2>(of_both).len(), 4);
    /// # Ok::<(), grid_geometry::GridError>(())
    /// ```
    #[doc(alias = "cosets")]
    pub fn orbit<const N: usize>(self, symmetries: Self) -> Vec<Orientation<N>> {
        self.first_of_each_image(&Vec::from_iter(symmetries.orientations()))
    }

    pub(crate) fn first_of_each_image<const N: usize>(
        self,
        symmetries: &[Orientation<N>],
    ) -> Vec<Orientation<N>> {
        // A turn gives the same image as any symmetry followed by that turn. Keep the least of those.
        let is_first = |&turn: &Orientation<N>| {
            let mut alike = symmetries.iter().map(|symmetry| symmetry.then(turn));
            alike.all(|other| other >= turn || !self.contains(other))
        };
        self.orientations().filter(is_first).collect()
    }

    /// In how many ways a box of `size` can be coloured, a colour a cell, if colourings count as one
    /// that the group turns into each other. `None` if the count, times the group's order, overflows.
    ///
    /// ```
    /// use grid_geometry::{Group, Point3};
    ///
    /// assert_eq!(Group::Rotations.count_colorings(Point3::splat(2), 2), Some(23));
    /// assert_eq!(Group::Rotations.count_colorings(Point3::splat(6), 2), None);
    /// ```
    #[doc(alias = "burnside", alias = "count_colourings")]
    pub fn count_colorings<const N: usize>(self, size: Point<i32, N>, colors: u32) -> Option<u128> {
        let bounds = Bounds::from_min_size(Point::ZERO, size);
        if bounds.is_empty() || colors < 2 {
            return Some(if bounds.is_empty() { 1 } else { colors.into() });
        }
        // This refuses a large box before any work is done on it.
        u128::from(colors).checked_pow(bounds.volume()?.try_into().ok()?)?;

        // Burnside's lemma: it is the mean number of colourings that an orientation leaves alone.
        let turns = self.orientations().filter(|turn| turn.apply_to_size(size) == size);
        let left_alone = |turn| u128::from(colors).pow(cycles(turn, size));
        Some(turns.clone().map(left_alone).try_fold(0, u128::checked_add)? / turns.count() as u128)
    }
}

/// How many rings of cells `turn` moves round in a box. The cells of one must share a colour.
fn cycles<const N: usize>(turn: Orientation<N>, size: Point<i32, N>) -> u32 {
    // Each ring is counted at its least cell: the one that comes round before any lesser one does.
    let is_least = |&start: &Point<i32, N>| {
        let mut cell = turn.apply_to_cell(start, size);
        while cell > start {
            cell = turn.apply_to_cell(cell, size);
        }
        cell == start
    };
    Bounds::from_min_size(Point::ZERO, size).points().filter(is_least).count() as u32
}

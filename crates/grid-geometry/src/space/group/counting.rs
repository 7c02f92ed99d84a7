//! Counting up to symmetry.

use alloc::vec::Vec;

use crate::{Bounds, Group, Orientation, Point};

impl Group {
    /// Returns one orientation for each different image of a thing that has these `symmetries`: the
    /// first that produces the image. Together the images are called the thing's *orbit*.
    ///
    /// [`distinct_orientations`](crate::Symmetry::distinct_orientations) does this for a thing that
    /// is `Ord`. This method needs only the symmetries. So it also works for grids of floats, such
    /// as these two, which are turned together:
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

    /// Returns the same as [`orbit`](Self::orbit), but takes the symmetries as a list.
    pub(crate) fn first_of_each_image<const N: usize>(
        self,
        symmetries: &[Orientation<N>],
    ) -> Vec<Orientation<N>> {
        // A turn gives the same image as any symmetry followed by that turn. Of these equivalent
        // orientations, keep the least one that is in the group.
        let is_first = |&turn: &Orientation<N>| {
            let mut equivalent = symmetries.iter().map(|symmetry| symmetry.then(turn));
            !equivalent.any(|other| other < turn && self.contains(other))
        };
        self.orientations().filter(is_first).collect()
    }

    /// Counts the ways to give each cell of a box of `size` one of `colors` colours. Two colourings
    /// count as one if an orientation of the group turns one into the other.
    ///
    /// Returns `None` if the count overflows when it is multiplied by the number of the group's
    /// orientations that map the box onto itself.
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
        let colors = u128::from(colors);
        if bounds.is_empty() {
            return Some(1);
        }
        if colors < 2 {
            return Some(colors);
        }

        // The identity has the largest term of the sum below. If that term overflows, return now,
        // before any loop over the cells of a large box.
        let cells = u32::try_from(bounds.volume()?).ok()?;
        colors.checked_pow(cells)?;

        // Burnside's lemma: the count is the mean number of colourings that a turn leaves
        // unchanged.
        let mut unchanged_colorings = 0_u128;
        let mut turns = 0;
        for turn in self.orientations() {
            if turn.apply_to_size(size) == size {
                let unchanged = colors.pow(count_cycles(turn, size));
                unchanged_colorings = unchanged_colorings.checked_add(unchanged)?;
                turns += 1;
            }
        }
        Some(unchanged_colorings / turns)
    }
}

/// Counts the cycles in which `turn` moves the cells of a box. The turn leaves a colouring
/// unchanged if the cells of each cycle have the same colour.
fn count_cycles<const N: usize>(turn: Orientation<N>, size: Point<i32, N>) -> u32 {
    // Count each cycle at its least cell. Only from there do we get back to the start without
    // passing a lesser cell.
    let is_least = |&start: &Point<i32, N>| {
        let mut cell = turn.apply_to_cell(start, size);
        while cell > start {
            cell = turn.apply_to_cell(cell, size);
        }
        cell == start
    };
    Bounds::from_min_size(Point::ZERO, size).points().filter(is_least).count() as u32
}

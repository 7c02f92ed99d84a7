//! Finding the orientations that take one vector to another.

use core::iter;

use super::Orientation;
use crate::{Face, Point, Signed};

impl<const N: usize> Orientation<N> {
    /// Every orientation, mirrored or not, that takes `from` to `to`.
    ///
    /// There is at most one if the coordinates of `from` all have different absolute values, and
    /// none is 0.
    ///
    /// ```
    /// use grid_geometry::{Orientation3, Point3};
    ///
    /// let found: Vec<_> = Orientation3::taking(Point3::new(1, 2, 3), Point3::new(2, -1, 3)).collect();
    /// assert_eq!(found, ["(y,-x,z)".parse().unwrap()]);
    ///
    /// let rotations = Orientation3::taking(Point3::<i32>::X, Point3::Z).filter(|o| o.is_rotation());
    /// assert_eq!(rotations.count(), 4);
    /// ```
    pub fn taking<T: Signed>(
        from: Point<T, N>,
        to: Point<T, N>,
    ) -> impl Iterator<Item = Self> + Clone {
        let first = Self::IDENTITY.with_rows_filled(0, from, to);
        iter::successors(first, move |previous| previous.next_taking(from, to))
    }

    /// The next orientation after this one that takes `from` to `to`. It backtracks to the last row
    /// that has another choice, and fills the rows after that one again.
    fn next_taking<T: Signed>(self, from: Point<T, N>, to: Point<T, N>) -> Option<Self> {
        for row in (0..N).rev() {
            let next_face_index = self.rows[row].index() + 1;
            if let Some(face) = self.face_for_row(row, next_face_index, from, to) {
                let mut next = self;
                next.rows[row] = face;
                if let Some(filled) = next.with_rows_filled(row + 1, from, to) {
                    return Some(filled);
                }
            }
        }
        None
    }

    /// Fills each row from `first_row` on with the first face that fits. Axes with equal absolute
    /// values are interchangeable, so if this greedy choice fails, every other choice fails too.
    fn with_rows_filled<T: Signed>(
        mut self,
        first_row: usize,
        from: Point<T, N>,
        to: Point<T, N>,
    ) -> Option<Self> {
        for row in first_row..N {
            self.rows[row] = self.face_for_row(row, 0, from, to)?;
        }
        Some(self)
    }

    /// The first face, from `first_face_index` on, that fits in `row`. A face fits if it reads the
    /// value `to[row]` out of `from`, and no earlier row uses its axis.
    fn face_for_row<T: Signed>(
        self,
        row: usize,
        first_face_index: usize,
        from: Point<T, N>,
        to: Point<T, N>,
    ) -> Option<Face<N>> {
        Face::all().skip(first_face_index).find(|face| {
            let value = from[face.axis()];
            let value = if face.is_negative() { T::ZERO.checked_sub(value) } else { Some(value) };
            value == Some(to[row]) && self.rows[..row].iter().all(|used| used.axis() != face.axis())
        })
    }

    /// Returns the orientation that takes `from` to `to` if there is exactly one, and otherwise
    /// `None`.
    ///
    /// It is faster than [`taking`](Self::taking), because it has no search and its loops no
    /// branches.
    #[inline]
    pub(crate) fn sole_taking(from: Point<i64, N>, to: Point<i64, N>) -> Option<Self> {
        let (from_abs, to_abs) = (from.abs(), to.abs());
        let mut result = Self::IDENTITY;
        let mut is_unique = true;
        let mut axes_used = 0_u128;
        for row in 0..N {
            // Find the axis of `from` that has the same absolute value as this row of `to`.
            let mut axis = 0;
            let mut matches = 0;
            for candidate in 0..N {
                let is_match = usize::from(from_abs[candidate] == to_abs[row]);
                axis |= is_match * candidate;
                matches += is_match;
            }
            // With several matches `axis` means nothing, but it must still be in range.
            let axis = axis.min(N - 1);

            // A coordinate of 0 would fit with either sign.
            is_unique &= (matches == 1) & (to[row] != 0);
            axes_used |= 1 << axis;
            result.rows[row] = Face::positive(axis).opposite_if(from[axis] != to[row]);
        }

        let all_axes = u128::MAX >> (128 - N);
        (is_unique & (axes_used == all_axes)).then_some(result)
    }
}

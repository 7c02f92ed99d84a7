//! Finding the orientations that take one vector to another.

use core::iter;

use super::Orientation;
use crate::{Face, Point, Signed};

impl<const N: usize> Orientation<N> {
    /// Every orientation, mirrored or not, that takes `from` to `to`.
    ///
    /// There is at most one when the coordinates differ in size and none is 0.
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
        let first = Self::IDENTITY.completed(0, from, to);
        iter::successors(first, move |&previous| {
            (0..N).rev().find_map(|row| {
                let mut next = previous;
                next.rows[row] = previous.fitting(row, previous.rows[row].index() + 1, from, to)?;
                next.completed(row + 1, from, to)
            })
        })
    }

    /// Fills the rows from `start` on with the first faces that fit. Axes of equal size are
    /// interchangeable, so if this greedy choice fails, so does every other.
    fn completed<T: Signed>(
        mut self,
        start: usize,
        from: Point<T, N>,
        to: Point<T, N>,
    ) -> Option<Self> {
        for row in start..N {
            self.rows[row] = self.fitting(row, 0, from, to)?;
        }
        Some(self)
    }

    /// The first face from index `start` on that gives `row` its value and no earlier row uses.
    fn fitting<T: Signed>(
        self,
        row: usize,
        start: usize,
        from: Point<T, N>,
        to: Point<T, N>,
    ) -> Option<Face<N>> {
        Face::all().skip(start).find(|face| {
            let value = from[face.axis()];
            let value = if face.is_negative() { T::ZERO.checked_sub(value) } else { Some(value) };
            value == Some(to[row]) && self.rows[..row].iter().all(|used| used.axis() != face.axis())
        })
    }

    /// What [`taking`](Self::taking) finds, if that is exactly one, without a search.
    #[inline]
    pub(crate) fn sole_taking(from: Point<i64, N>, to: Point<i64, N>) -> Option<Self> {
        let (from_size, to_size) = (from.abs(), to.abs());
        let mut this = Self::IDENTITY;
        let (mut settled, mut axes_used) = (true, 0_u128);
        for row in 0..N {
            let (mut axis, mut equals) = (0, 0);
            for candidate in 0..N {
                let equal = usize::from(from_size[candidate] == to_size[row]);
                axis |= equal * candidate;
                equals += equal;
            }
            let axis = axis.min(N - 1);
            settled &= (equals == 1) & (to[row] != 0);
            axes_used |= 1 << axis;
            this.rows[row] = Face::positive(axis).opposite_if(from[axis] != to[row]);
        }
        (settled & (axes_used == u128::MAX >> (128 - N))).then_some(this)
    }
}

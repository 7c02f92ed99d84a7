//! The numbering of orientations. Every list and table of them is derived from it.
//!
//! An index has three parts. From the least significant, they are:
//!
//! * the *rank*: the position of its order of the axes among all N! orders, sorted as in a
//!   dictionary;
//! * the *signs*: a bit for each axis except x, which is set if the axis is negated;
//! * whether the orientation is mirrored. If it is, the other two parts describe the rotation that
//!   remains when the first coordinate of the result is negated again.
//!
//! For example, `(z,-x,-y)` is a rotation. Its order zxy has rank 4, after xyz, xzy, yxz and yzx.
//! It negates y but not z, so its signs are 0b01. Its index is 4 + 1 * 3! = 10.

use core::cmp::Ordering;

use super::Orientation;
use crate::Face;

/// The orientations are kept in a table for up to this many dimensions.
const MAX_TABLE_DIMENSIONS: usize = 3;
const TABLE_LENGTH: usize = Orientation::<MAX_TABLE_DIMENSIONS>::COUNT;

impl<const N: usize> Orientation<N> {
    /// How many orientations there are: 2<sup>N</sup> N!.
    ///
    /// The methods that number, compare or list orientations need this to fit in a `usize`. On a
    /// 64-bit target it fits for up to 16 dimensions. With more, calling them does not compile.
    pub const COUNT: usize = 2 * Self::ROTATIONS;

    const ROTATIONS: usize = Self::PERMUTATIONS * (1 << (N - 1));

    const PERMUTATIONS: usize = {
        let mut product = 1;
        let mut factor = 1;
        while factor <= N {
            product *= factor;
            factor += 1;
        }
        product
    };

    /// The orientation with this [`index`](Self::index), if it is below [`COUNT`](Self::COUNT).
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self::nth(index)) } else { None }
    }

    /// The number of this orientation, which will never change.
    ///
    /// The rotations come first. A rotation's index is the lexicographic rank of its order of the
    /// axes, plus N! if it negates y, 2 N! if it negates z, 4 N! for the next axis, and so on. The
    /// second half are the same rotations followed by the mirror that negates the first coordinate.
    ///
    /// ```
    /// use grid_geometry::{Orientation2, Orientation3};
    ///
    /// assert_eq!(Orientation2::ROTATE_CCW.index(), 1);
    /// assert_eq!(Orientation3::from_index(2).unwrap().to_string(), "(y,-x,z)");
    /// assert_eq!(Orientation3::mirror(0).index(), 24);
    /// ```
    #[inline]
    pub const fn index(self) -> usize {
        let mirrored = self.is_mirrored();
        let mut rows = self.rows;
        rows[0] = rows[0].opposite_if(mirrored);

        let mut rank = 0;
        let mut signs = 0;
        let mut row = 0;
        while row < N {
            // The rank has a digit for each row, in base `N - row`. The digit is the number of
            // later rows that have a smaller axis. This is known as the Lehmer code.
            rank *= N - row;
            let mut later = row + 1;
            while later < N {
                rank += (rows[later].axis() < rows[row].axis()) as usize;
                later += 1;
            }
            signs |= (rows[row].is_negative() as usize) << rows[row].axis();
            row += 1;
        }

        let signs_without_x = signs >> 1;
        rank + signs_without_x * Self::PERMUTATIONS + mirrored as usize * Self::ROTATIONS
    }

    /// The inverse of [`index`](Self::index).
    pub(super) const fn nth(index: usize) -> Self {
        let signs = (index % Self::ROTATIONS / Self::PERMUTATIONS) << 1;
        let mut rank = index % Self::PERMUTATIONS;
        let mut weight = Self::PERMUTATIONS;
        let mut result = Self::IDENTITY;
        let mut row_of_x = 0;

        let mut row = 0;
        while row < N {
            // The next digit of the rank chooses one of the remaining axes.
            weight /= N - row;
            let mut chosen = row + rank / weight;
            rank %= weight;

            // Move that axis to this row. The other remaining axes stay in order.
            let axis = result.rows[chosen].axis();
            while chosen > row {
                result.rows[chosen] = result.rows[chosen - 1];
                chosen -= 1;
            }
            result.rows[row] = Face::positive(axis).opposite_if(signs >> axis & 1 == 1);
            if axis == 0 {
                row_of_x = row;
            }
            row += 1;
        }

        // The sign of x is not in the index. Choose the one that makes a rotation.
        result.rows[row_of_x] = result.rows[row_of_x].opposite_if(result.is_mirrored());

        let mirrored = index >= Self::ROTATIONS;
        result.rows[0] = result.rows[0].opposite_if(mirrored);
        result
    }

    /// Returns the same as [`nth`](Self::nth), but from a table if there are few dimensions.
    #[inline]
    pub(crate) fn look_up(index: usize) -> Self {
        let table: &[Self; TABLE_LENGTH] = const {
            &{
                let mut table = [Self::IDENTITY; TABLE_LENGTH];
                let mut index = 0;
                while index < table.len() && index < Self::COUNT {
                    table[index] = Self::nth(index);
                    index += 1;
                }
                table
            }
        };
        if N <= MAX_TABLE_DIMENSIONS { table[index] } else { Self::nth(index) }
    }

    /// Every orientation, in the order of their indices.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        (0..Self::COUNT).map(Self::look_up)
    }

    /// The orientations that do not mirror, in the order of their indices. They are the first half.
    pub fn rotations() -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        (0..Self::ROTATIONS).map(Self::look_up)
    }
}

/// Orientations are ordered by their indices.
impl<const N: usize> Ord for Orientation<N> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.index().cmp(&other.index())
    }
}

impl<const N: usize> PartialOrd for Orientation<N> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

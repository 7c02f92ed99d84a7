//! The one numbering of orientations, from which every table is derived.

use core::cmp::Ordering;

use super::Orientation;
use crate::Face;

impl<const N: usize> Orientation<N> {
    /// How many orientations there are: 2<sup>N</sup> N!.
    ///
    /// Everything that numbers, orders or lists them needs this to fit in a `usize`, which on
    /// 64 bits it does up to 16 dimensions. Past that, using them does not compile.
    pub const COUNT: usize = 2 * Self::ROTATIONS;

    const ROTATIONS: usize = Self::PERMUTATIONS * (1 << (N - 1));

    const PERMUTATIONS: usize = {
        let (mut product, mut factor) = (1, 1);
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

        let (mut rank, mut signs) = (0, 0);
        let mut row = 0;
        while row < N {
            rank *= N - row;
            let mut later = row + 1;
            while later < N {
                rank += (rows[later].axis() < rows[row].axis()) as usize;
                later += 1;
            }
            signs |= (rows[row].is_negative() as usize) << rows[row].axis();
            row += 1;
        }
        rank + (signs >> 1) * Self::PERMUTATIONS + mirrored as usize * (Self::COUNT / 2)
    }

    /// The inverse of [`index`](Self::index). The sign of x is not in the index: it is whichever
    /// makes a rotation.
    pub(super) const fn nth(index: usize) -> Self {
        let signs = (index % Self::ROTATIONS / Self::PERMUTATIONS) << 1;
        let mut rank = index % Self::PERMUTATIONS;
        let mut weight = Self::PERMUTATIONS;
        let mut this = Self::IDENTITY;
        let mut row_of_x = 0;

        let mut row = 0;
        while row < N {
            // Pull the chosen axis to the front of those that are left, which stay in order.
            weight /= N - row;
            let mut chosen = row + rank / weight;
            rank %= weight;
            let axis = this.rows[chosen].axis();
            while chosen > row {
                this.rows[chosen] = this.rows[chosen - 1];
                chosen -= 1;
            }
            this.rows[row] = Face::positive(axis).opposite_if(signs >> axis & 1 == 1);
            if axis == 0 {
                row_of_x = row;
            }
            row += 1;
        }
        this.rows[row_of_x] = this.rows[row_of_x].opposite_if(this.is_mirrored());
        this.rows[0] = this.rows[0].opposite_if(index >= Self::ROTATIONS);
        this
    }

    /// As [`nth`](Self::nth), from a table for all orientations of the plane and of space.
    #[inline]
    pub(crate) fn look_up(index: usize) -> Self {
        let table: &[Self; 48] = const {
            &{
                let mut table = [Self::IDENTITY; 48];
                let mut index = 0;
                while index < table.len() && index < Self::COUNT {
                    table[index] = Self::nth(index);
                    index += 1;
                }
                table
            }
        };
        if N <= 3 { table[index] } else { Self::nth(index) }
    }

    /// Every orientation, in the order of their indices.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        (0..Self::COUNT).map(Self::look_up)
    }

    /// The half that do not mirror, in the order of their indices.
    pub fn rotations() -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        (0..Self::COUNT / 2).map(Self::look_up)
    }
}

/// By index.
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

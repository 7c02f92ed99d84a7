//! The ways to turn and mirror a square, a cube, or a cube of any dimension.

mod formats;
mod index;
mod named;
mod taking;
mod text;

use core::ops::Mul;

pub use formats::FormatError;
pub(crate) use named::Flips;
pub use text::ParseOrientationError;

use crate::{Face, Point, Scalar, Signed};

/// A turn or mirroring that maps the `N`-dimensional cube onto itself: a permutation of the axes,
/// each with a sign. It takes `N` bytes.
///
/// It is written as the point that (x, y, …) moves to. The [crate's conventions](crate#conventions)
/// give the axes, the numbering and the order of composition.
///
/// ```
/// use grid_geometry::{Orientation2, Orientation3, Point2, Point3};
///
/// // With y running down, a clockwise turn takes "right" to "down".
/// assert_eq!(Orientation2::ROTATE_CW.apply(Point2::new(1, 0)), Point2::new(0, 1));
///
/// let turn: Orientation3 = "(y,-x,z)".parse()?;
/// assert_eq!(turn.apply(Point3::new(1, 2, 3)), Point3::new(2, -1, 3));
/// assert_eq!(turn.inverse().to_string(), "(-y,x,z)");
/// assert_eq!((Orientation3::rotations().len(), Orientation3::all().len()), (24, 48));
/// # Ok::<(), grid_geometry::ParseOrientationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[doc(alias = "Rotation", alias = "Dihedral", alias = "SignedPermutation")]
pub struct Orientation<const N: usize> {
    /// For each coordinate of the result, the signed axis that it is read from.
    rows: [Face<N>; N],
}

/// One of the 8 orientations of the square.
pub type Orientation2 = Orientation<2>;

/// One of the 48 orientations of the cube. The first 24 are its rotations.
pub type Orientation3 = Orientation<3>;

impl<const N: usize> Orientation<N> {
    /// The orientation that moves nothing. Its index is 0.
    pub const IDENTITY: Self = {
        let mut rows = [Face::positive(0); N];
        let mut axis = 0;
        while axis < N {
            rows[axis] = Face::positive(axis);
            axis += 1;
        }
        Self { rows }
    };

    /// The orientation that reads coordinate `i` of its result from the signed axis `rows[i]`. For
    /// example, the rows `y` and `-x` give `(y,-x)`. Returns `None` if an axis occurs twice.
    pub const fn from_rows(rows: [Face<N>; N]) -> Option<Self> {
        let mut seen = [false; N];
        let mut row = 0;
        while row < N {
            if seen[rows[row].axis()] {
                return None;
            }
            seen[rows[row].axis()] = true;
            row += 1;
        }
        Some(Self { rows })
    }

    /// The signed axis that each coordinate of the result is read from.
    #[inline]
    pub const fn rows(self) -> [Face<N>; N] {
        self.rows
    }

    /// The orientation that takes a column vector `v` to `matrix * v`. The matrix is given row by
    /// row.
    ///
    /// Returns `None` unless each row and each column has a single 1 or -1, and zeros otherwise.
    pub fn from_matrix<T: Signed>(matrix: [[T; N]; N]) -> Option<Self> {
        let mut rows = Self::IDENTITY.rows;
        for (row, entries) in rows.iter_mut().zip(matrix) {
            *row = Face::from_step(Point(entries))?;
        }
        Self::from_rows(rows)
    }

    /// Its matrix, row by row. The orientation takes a column vector `v` to `matrix * v`.
    pub fn to_matrix<T: Signed>(self) -> [[T; N]; N] {
        self.rows.map(|row| row.normal().0)
    }

    /// The mirror that negates `axis`.
    ///
    /// # Panics
    /// If `axis` is `N` or more.
    pub const fn mirror(axis: usize) -> Self {
        let mut mirror = Self::IDENTITY;
        mirror.rows[axis] = Face::negative(axis);
        mirror
    }

    /// The quarter turn that takes axis `from` to axis `to`, and leaves the others alone.
    ///
    /// # Panics
    /// If the axes are the same, or if one is `N` or more.
    pub const fn quarter_turn(from: usize, to: usize) -> Self {
        assert!(from != to, "a turn needs two different axes");
        let mut turn = Self::IDENTITY;
        turn.rows[to] = Face::positive(from);
        turn.rows[from] = Face::negative(to);
        turn
    }

    /// This orientation followed by `next`. It is the same as `next * self`.
    ///
    /// ```
    /// use grid_geometry::Orientation2 as O;
    ///
    /// assert_eq!(O::ROTATE_CW.then(O::FLIP_HORIZONTAL), O::TRANSPOSE);
    /// assert_eq!(O::FLIP_HORIZONTAL.then(O::ROTATE_CW), O::ANTI_TRANSPOSE);
    /// ```
    #[doc(alias = "compose")]
    #[must_use]
    #[inline]
    pub const fn then(self, next: Self) -> Self {
        let mut rows = next.rows;
        let mut row = 0;
        while row < N {
            rows[row] = self.rows[rows[row].axis()].opposite_if(rows[row].is_negative());
            row += 1;
        }
        Self { rows }
    }

    /// The orientation that undoes this one.
    #[must_use]
    #[inline]
    pub const fn inverse(self) -> Self {
        let mut rows = self.rows;
        let mut row = 0;
        while row < N {
            rows[self.rows[row].axis()] =
                Face::positive(row).opposite_if(self.rows[row].is_negative());
            row += 1;
        }
        Self { rows }
    }

    /// Whether it is a rotation, with determinant 1, and not a mirror image.
    #[doc(alias = "is_proper")]
    #[inline]
    pub const fn is_rotation(self) -> bool {
        !self.is_mirrored()
    }

    /// Whether it makes a mirror image, with determinant -1.
    #[inline]
    pub const fn is_mirrored(self) -> bool {
        // Each negation, and each pair of axes that is out of order, is one mirroring.
        let mut mirrored = false;
        let mut row = 0;
        while row < N {
            mirrored ^= self.rows[row].is_negative();
            let mut earlier = 0;
            while earlier < row {
                mirrored ^= self.rows[earlier].axis() > self.rows[row].axis();
                earlier += 1;
            }
            row += 1;
        }
        mirrored
    }

    /// Where `point` goes when it is turned about the origin. Negating `T::MIN` overflows as `-`
    /// does; see [`checked_apply`](Self::checked_apply).
    #[inline]
    #[track_caller]
    pub fn apply<T: Signed>(self, point: Point<T, N>) -> Point<T, N> {
        // Multiplying by the signs needs no branch.
        let signs =
            Point::from_fn(|axis| if self.rows[axis].is_negative() { T::NEG_ONE } else { T::ONE });
        self.apply_to_size(point) * signs
    }

    /// Where `point` goes, unless a coordinate overflows.
    pub fn checked_apply<T: Signed>(self, point: Point<T, N>) -> Option<Point<T, N>> {
        Point::try_from_fn(|axis| {
            let value = point[self.rows[axis].axis()];
            if self.rows[axis].is_negative() { T::ZERO.checked_sub(value) } else { Some(value) }
        })
    }

    /// The size that a box of `size` has after it is turned.
    #[inline]
    pub fn apply_to_size<T: Scalar>(self, size: Point<T, N>) -> Point<T, N> {
        Point::from_fn(|axis| size[self.rows[axis].axis()])
    }

    /// Where `cell` of a grid of `size` goes when the grid is turned, and moved back so that its
    /// cells count from 0 again. For a cell outside the grid, it can overflow as `-` does.
    ///
    /// ```
    /// use grid_geometry::{Orientation2, Point2};
    ///
    /// // The top left cell of a grid 3 wide and 2 high goes to the top right.
    /// let moved = Orientation2::ROTATE_CW.apply_to_cell(Point2::ZERO, Point2::new(3, 2));
    /// assert_eq!(moved, Point2::new(1, 0));
    /// ```
    #[inline]
    #[track_caller]
    pub fn apply_to_cell<T: Scalar>(self, cell: Point<T, N>, size: Point<T, N>) -> Point<T, N> {
        let mut moved = cell;
        for (axis, row) in self.rows.iter().enumerate() {
            let from = row.axis();
            moved[axis] =
                if row.is_negative() { size[from] - T::ONE - cell[from] } else { cell[from] };
        }
        moved
    }

    /// Where `face` goes.
    #[inline]
    pub const fn apply_to_face(self, face: Face<N>) -> Face<N> {
        self.inverse().rows[face.axis()].opposite_if(face.is_negative())
    }

    /// If `condition` is true, returns this orientation followed by negating every coordinate.
    /// Otherwise returns it unchanged.
    #[inline]
    pub(crate) fn negated_if(self, condition: bool) -> Self {
        Self { rows: core::array::from_fn(|axis| self.rows[axis].opposite_if(condition)) }
    }
}

impl<const N: usize> Default for Orientation<N> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// `b * a` does `a` first, as with matrices.
impl<const N: usize> Mul for Orientation<N> {
    type Output = Self;

    #[inline]
    fn mul(self, first: Self) -> Self {
        first.then(self)
    }
}

impl<T: Signed, const N: usize> Mul<Point<T, N>> for Orientation<N> {
    type Output = Point<T, N>;

    #[inline]
    #[track_caller]
    fn mul(self, point: Point<T, N>) -> Point<T, N> {
        self.apply(point)
    }
}

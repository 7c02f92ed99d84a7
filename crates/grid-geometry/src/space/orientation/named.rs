//! The orientations that have names, and the methods that only make sense in the plane.

use super::{Orientation2, Orientation3};
use crate::Direction;

/// An orientation of the plane as three optional flips, which are done in the order of the fields.
pub(crate) struct Flips {
    /// Swap x and y.
    pub(crate) transpose: bool,
    /// Flip left to right.
    pub(crate) horizontal: bool,
    /// Flip top to bottom.
    pub(crate) vertical: bool,
}

impl Orientation2 {
    /// Index 1: a quarter turn counter-clockwise, `(y,-x)`.
    #[doc(alias = "rotate_left", alias = "rotate270")]
    pub const ROTATE_CCW: Self = Self::nth(1);
    /// Index 2: a half turn, `(-x,-y)`.
    pub const ROTATE_180: Self = Self::nth(2);
    /// Index 3: a quarter turn clockwise, `(-y,x)`.
    #[doc(alias = "rotate_right", alias = "rotate90")]
    pub const ROTATE_CW: Self = Self::nth(3);
    /// Index 4: the mirror that swaps left and right, `(-x,y)`.
    pub const FLIP_HORIZONTAL: Self = Self::nth(4);
    /// Index 5: the mirror that keeps the top right and bottom left corners, `(-y,-x)`.
    pub const ANTI_TRANSPOSE: Self = Self::nth(5);
    /// Index 6: the mirror that swaps top and bottom, `(x,-y)`.
    pub const FLIP_VERTICAL: Self = Self::nth(6);
    /// Index 7: the mirror that keeps the top left and bottom right corners, `(y,x)`.
    pub const TRANSPOSE: Self = Self::nth(7);

    /// All eight orientations, in the order of their indices.
    pub const ALL: [Self; 8] = {
        let mut all = [Self::IDENTITY; 8];
        let mut index = 0;
        while index < 8 {
            all[index] = Self::nth(index);
            index += 1;
        }
        all
    };

    /// Whether rows become columns, so that width and height change places.
    #[inline]
    pub const fn swaps_axes(self) -> bool {
        self.rows[0].axis() == 1
    }

    /// Where a side of a grid goes, or a direction. An edge read clockwise is reversed exactly when
    /// the orientation [is mirrored](Self::is_mirrored).
    ///
    /// ```
    /// use grid_geometry::{Direction, Orientation2};
    ///
    /// assert_eq!(Orientation2::ROTATE_CW.apply_to_side(Direction::Up), Direction::Right);
    /// ```
    #[inline]
    pub const fn apply_to_side(self, side: Direction) -> Direction {
        Direction::from_face(self.apply_to_face(side.face()))
    }

    /// The one rotation, or the one mirror image, that takes side `from` to side `to`.
    ///
    /// ```
    /// use grid_geometry::{Direction::{Left, Up}, Orientation2};
    ///
    /// assert_eq!(Orientation2::taking_side(Up, Left, false), Orientation2::ROTATE_CCW);
    /// assert_eq!(Orientation2::taking_side(Up, Left, true), Orientation2::TRANSPOSE);
    /// ```
    pub const fn taking_side(from: Direction, to: Direction, mirrored: bool) -> Self {
        // The four rotations come first in `ALL`, and then the four mirror images.
        let mut index = if mirrored { 4 } else { 0 };
        while Self::ALL[index].apply_to_side(from).index() != to.index() {
            index += 1;
        }
        Self::ALL[index]
    }

    #[inline]
    pub(crate) const fn flips(self) -> Flips {
        Flips {
            transpose: self.swaps_axes(),
            horizontal: self.rows[0].is_negative(),
            vertical: self.rows[1].is_negative(),
        }
    }
}

impl Orientation3 {
    /// The quarter turn about x that takes y to z, `(x,-z,y)`.
    pub const ROTATE_X: Self = Self::quarter_turn(1, 2);
    /// The quarter turn about y that takes z to x, `(z,y,-x)`.
    pub const ROTATE_Y: Self = Self::quarter_turn(2, 0);
    /// The quarter turn about z that takes x to y, `(-y,x,z)`.
    pub const ROTATE_Z: Self = Self::quarter_turn(0, 1);
}

//! Orientations as other programs store them. Each conversion follows the format's own rule, so
//! that there is no table to mistype.

use core::fmt;

use super::{Orientation2, Orientation3};
use crate::Face;

/// A value that an outside format does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormatError {
    /// An EXIF orientation tag outside 1 to 8.
    Exif(u16),
    /// Tiled flags with a bit other than the three flips.
    Tiled(u32),
    /// A byte that is not one of MagicaVoxel's 48.
    MagicaVoxel(u8),
    /// A Godot orthogonal index of 24 or more.
    Godot(u8),
    /// A mirror image, for a format that has only rotations.
    Mirrored(Orientation3),
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exif(tag) => write!(f, "EXIF orientation {tag} is not one of 1 to 8"),
            Self::Tiled(flags) => {
                write!(f, "Tiled flags {flags:#010x} have a bit that is no flip of a square tile")
            }
            Self::MagicaVoxel(byte) => write!(f, "{byte} is not a MagicaVoxel rotation byte"),
            Self::Godot(index) => write!(f, "Godot orthogonal index {index} is not one of 0 to 23"),
            Self::Mirrored(orientation) => {
                write!(f, "{orientation} is a mirror image, and the format has only rotations")
            }
        }
    }
}

impl core::error::Error for FormatError {}

const TILED_HORIZONTAL: u32 = 1 << 31;
const TILED_VERTICAL: u32 = 1 << 30;
const TILED_DIAGONAL: u32 = 1 << 29;
const TILED_HEXAGONAL: u32 = 1 << 28;

impl Orientation2 {
    const fn from_steps(transpose: bool, horizontal: bool, vertical: bool) -> Self {
        let [x, y] = if transpose { Self::TRANSPOSE.rows } else { Self::IDENTITY.rows };
        Self { rows: [x.opposite_if(horizontal), y.opposite_if(vertical)] }
    }

    /// What an EXIF orientation tag says to do to the stored pixels to make the picture upright.
    ///
    /// ```
    /// use grid_geometry::Orientation2;
    ///
    /// assert_eq!(Orientation2::from_exif(6), Ok(Orientation2::ROTATE_CW));
    /// assert!(Orientation2::from_exif(0).is_err());
    /// ```
    pub const fn from_exif(tag: u16) -> Result<Self, FormatError> {
        // Tags 1 to 4 go round the flips, and 5 to 8 do so again after a transposition.
        match tag {
            1..=8 => {
                Ok(Self::from_steps(tag > 4, matches!(tag % 4, 2 | 3), matches!(tag % 4, 3 | 0)))
            }
            _ => Err(FormatError::Exif(tag)),
        }
    }

    /// The EXIF tag of stored pixels that this orientation makes upright.
    pub const fn to_exif(self) -> u16 {
        let (transpose, horizontal, vertical) = self.steps();
        1 + 4 * transpose as u16 + 2 * vertical as u16 + (horizontal ^ vertical) as u16
    }

    /// How Tiled draws a tile with these flags: the top bits of a global tile ID, and no other.
    ///
    /// This holds for orthogonal and isometric maps. The 120° bit of hexagonal maps is refused.
    pub const fn from_tiled_flags(flags: u32) -> Result<Self, FormatError> {
        if flags & !(TILED_HORIZONTAL | TILED_VERTICAL | TILED_DIAGONAL) != 0 {
            return Err(FormatError::Tiled(flags));
        }
        Ok(Self::split_tiled_gid(flags).1)
    }

    /// The flags that make Tiled draw a tile this way. OR them into the tile's number.
    pub const fn to_tiled_flags(self) -> u32 {
        let (transpose, horizontal, vertical) = self.steps();
        transpose as u32 * TILED_DIAGONAL
            + horizontal as u32 * TILED_HORIZONTAL
            + vertical as u32 * TILED_VERTICAL
    }

    /// Splits a global tile ID of an orthogonal or isometric Tiled map into the tile's number and
    /// its orientation. The hexagonal bit, which Tiled may leave set on any map, is cleared.
    ///
    /// ```
    /// use grid_geometry::Orientation2;
    ///
    /// assert_eq!(Orientation2::split_tiled_gid(0xA000_0007), (7, Orientation2::ROTATE_CW));
    /// ```
    pub const fn split_tiled_gid(gid: u32) -> (u32, Self) {
        let orientation = Self::from_steps(
            gid & TILED_DIAGONAL != 0,
            gid & TILED_HORIZONTAL != 0,
            gid & TILED_VERTICAL != 0,
        );
        (gid & (TILED_HEXAGONAL - 1), orientation)
    }
}

impl Orientation3 {
    /// The orientation of a MagicaVoxel transform node's `_r` byte. The identity is 4, not 0.
    ///
    /// ```
    /// use grid_geometry::Orientation3;
    ///
    /// assert_eq!(Orientation3::from_magica_voxel(105).unwrap().to_string(), "(y,-z,-x)");
    /// assert!(Orientation3::from_magica_voxel(0).is_err());
    /// ```
    pub fn from_magica_voxel(byte: u8) -> Result<Self, FormatError> {
        let (first, second) = (usize::from(byte & 3), usize::from(byte >> 2 & 3));
        if first == second || first == 3 || second == 3 || byte >= 128 {
            return Err(FormatError::MagicaVoxel(byte));
        }
        let axes = [first, second, 3 - first - second];
        Ok(Self {
            rows: [0, 1, 2]
                .map(|row| Face::positive(axes[row]).opposite_if(byte >> (4 + row) & 1 == 1)),
        })
    }

    /// The MagicaVoxel byte. All 48 orientations have one.
    pub fn to_magica_voxel(self) -> u8 {
        let [x, y, _] = self.rows;
        let signs: u8 = (0..3).map(|row| u8::from(self.rows[row].is_negative()) << row).sum();
        x.axis() as u8 | (y.axis() as u8) << 2 | signs << 4
    }

    /// The rotation of a cell of a Godot `GridMap`, from its orthogonal index.
    ///
    /// ```
    /// use grid_geometry::Orientation3;
    ///
    /// assert_eq!(Orientation3::from_godot(1).unwrap().to_string(), "(-y,x,z)");
    /// assert!(Orientation3::mirror(0).to_godot().is_err());
    /// ```
    pub fn from_godot(index: u8) -> Result<Self, FormatError> {
        // Godot lists six tilts, and after each the four turns about z.
        let (tilt, times) = match index / 4 {
            quarters @ 0..=3 => (Self::ROTATE_X, quarters),
            4 => (Self::ROTATE_Y, 1),
            5 => (Self::ROTATE_X.then(Self::ROTATE_X).then(Self::ROTATE_Y.inverse()), 1),
            _ => return Err(FormatError::Godot(index)),
        };
        let tilted = (0..times).fold(Self::IDENTITY, |so_far, _| so_far.then(tilt));
        Ok((0..index % 4).fold(tilted, |so_far, _| so_far.then(Self::ROTATE_Z)))
    }

    /// The Godot orthogonal index. A mirror image has none.
    pub fn to_godot(self) -> Result<u8, FormatError> {
        (0..24)
            .find(|&index| Self::from_godot(index) == Ok(self))
            .ok_or(FormatError::Mirrored(self))
    }
}

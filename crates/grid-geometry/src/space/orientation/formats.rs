//! Converts orientations to and from the numbers that EXIF, Tiled, MagicaVoxel and Godot store.

use core::fmt;

use super::{Flips, Orientation2, Orientation3};
use crate::Face;

/// Why a conversion to or from another program's format failed.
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
                write!(
                    f,
                    "Tiled flags {flags:#010x} have a bit that is not a flip of a square tile"
                )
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

// A global tile ID has four flags in its top bits. The rest is the number of the tile.
const TILED_HORIZONTAL: u32 = 1 << 31;
const TILED_VERTICAL: u32 = 1 << 30;
const TILED_DIAGONAL: u32 = 1 << 29;
const TILED_HEXAGONAL: u32 = 1 << 28;
const TILED_NUMBER_MASK: u32 = TILED_HEXAGONAL - 1;

impl Orientation2 {
    /// The inverse of [`flips`](Self::flips).
    const fn from_flips(Flips { transpose, horizontal, vertical }: Flips) -> Self {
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
        // Tags 5 to 8 are a transposition followed by the same flips as tags 1 to 4.
        let (horizontal, vertical) = match tag {
            1 | 5 => (false, false),
            2 | 6 => (true, false),
            3 | 7 => (true, true),
            4 | 8 => (false, true),
            _ => return Err(FormatError::Exif(tag)),
        };
        Ok(Self::from_flips(Flips { transpose: tag >= 5, horizontal, vertical }))
    }

    /// The EXIF tag of stored pixels that this orientation makes upright.
    pub const fn to_exif(self) -> u16 {
        let Flips { transpose, horizontal, vertical } = self.flips();
        let tag_of_flips = match (horizontal, vertical) {
            (false, false) => 1,
            (true, false) => 2,
            (true, true) => 3,
            (false, true) => 4,
        };
        if transpose { tag_of_flips + 4 } else { tag_of_flips }
    }

    /// The orientation in which Tiled draws a tile with these flags, on an orthogonal or isometric
    /// map.
    ///
    /// The flags are the top three bits of a global tile ID. Any other bit is an error, including
    /// the 120° bit of hexagonal maps. For a whole ID, use
    /// [`split_tiled_gid`](Self::split_tiled_gid).
    pub const fn from_tiled_flags(flags: u32) -> Result<Self, FormatError> {
        if flags & !(TILED_HORIZONTAL | TILED_VERTICAL | TILED_DIAGONAL) != 0 {
            return Err(FormatError::Tiled(flags));
        }
        Ok(Self::split_tiled_gid(flags).1)
    }

    /// The flags that make Tiled draw a tile this way. OR them into the tile's number.
    pub const fn to_tiled_flags(self) -> u32 {
        let Flips { transpose, horizontal, vertical } = self.flips();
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
        let orientation = Self::from_flips(Flips {
            transpose: gid & TILED_DIAGONAL != 0,
            horizontal: gid & TILED_HORIZONTAL != 0,
            vertical: gid & TILED_VERTICAL != 0,
        });
        (gid & TILED_NUMBER_MASK, orientation)
    }
}

// A MagicaVoxel byte describes the rows of a matrix. Bits 0 and 1 are the axis of the first row,
// and bits 2 and 3 that of the second. The third row has the remaining axis. Bits 4, 5 and 6 are
// set if the first, second or third row is negative.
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
        let first = usize::from(byte & 0b11);
        let second = usize::from(byte >> 2 & 0b11);
        if first == second || first == 3 || second == 3 || byte >= 128 {
            return Err(FormatError::MagicaVoxel(byte));
        }

        let third = 3 - first - second;
        let face = |axis, sign_bit: u8| Face::positive(axis).opposite_if(byte >> sign_bit & 1 == 1);
        Ok(Self { rows: [face(first, 4), face(second, 5), face(third, 6)] })
    }

    /// The MagicaVoxel byte. All 48 orientations have one.
    pub fn to_magica_voxel(self) -> u8 {
        let [first, second, third] = self.rows;
        let axes = first.axis() as u8 | (second.axis() as u8) << 2;
        let sign = |face: Face<3>, sign_bit: u8| u8::from(face.is_negative()) << sign_bit;
        axes | sign(first, 4) | sign(second, 5) | sign(third, 6)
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
        // Each rotation is one of six tilts, followed by 0 to 3 quarter turns about z.
        let half_turn_about_x = Self::ROTATE_X.then(Self::ROTATE_X);
        let mut rotation = match index / 4 {
            0 => Self::IDENTITY,
            1 => Self::ROTATE_X,
            2 => half_turn_about_x,
            3 => Self::ROTATE_X.inverse(),
            4 => Self::ROTATE_Y,
            5 => half_turn_about_x.then(Self::ROTATE_Y.inverse()),
            _ => return Err(FormatError::Godot(index)),
        };
        for _ in 0..index % 4 {
            rotation = rotation.then(Self::ROTATE_Z);
        }
        Ok(rotation)
    }

    /// The Godot orthogonal index. A mirror image has none.
    pub fn to_godot(self) -> Result<u8, FormatError> {
        (0..24)
            .find(|&index| Self::from_godot(index) == Ok(self))
            .ok_or(FormatError::Mirrored(self))
    }
}

//! Orientations as text: `(y,-x,z)`.

use core::fmt::{self, Debug, Display};
use core::str::FromStr;

use super::Orientation;

/// Why a text could not be parsed as an [`Orientation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseOrientationError {
    /// It does not have one entry for each dimension.
    WrongLength {
        /// The dimension.
        expected: usize,
        /// The number of entries.
        found: usize,
    },
    /// An entry is not the name of an axis in this dimension.
    UnknownAxis {
        /// Which entry it is, counted from 1.
        entry: usize,
    },
    /// An axis occurs twice.
    RepeatedAxis,
}

impl Display for ParseOrientationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongLength { expected, found } => {
                write!(f, "expected {expected} axes separated by commas, found {found}")
            }
            Self::UnknownAxis { entry } => {
                write!(f, "entry {entry} is not an axis of this dimension, such as `x` or `-x`")
            }
            Self::RepeatedAxis => f.write_str("an axis occurs twice"),
        }
    }
}

impl core::error::Error for ParseOrientationError {}

/// Prints the point that (x, y, …) moves to. Axes after `w` are `x4`, `x5` and so on.
impl<const N: usize> Display for Orientation<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows.map(|row| alloc::format!("{row}"));
        f.pad(&alloc::format!("({})", rows.join(",")))
    }
}

impl<const N: usize> Debug for Orientation<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// Reads what `Display` prints. Spaces, `+` signs, capitals and leaving out the brackets are fine.
impl<const N: usize> FromStr for Orientation<N> {
    type Err = ParseOrientationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let entries =
            text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
        let found = entries.split(',').count();
        if found != N {
            return Err(ParseOrientationError::WrongLength { expected: N, found });
        }

        let mut rows = Self::IDENTITY.rows;
        for (row, entry) in entries.split(',').enumerate() {
            let error = ParseOrientationError::UnknownAxis { entry: row + 1 };
            rows[row] = entry.parse().map_err(|_| error)?;
        }
        Self::from_rows(rows).ok_or(ParseOrientationError::RepeatedAxis)
    }
}

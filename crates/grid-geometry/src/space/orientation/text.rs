//! Orientations as text: `(y,-x,z)`.

use core::fmt::{self, Debug, Display};
use core::str::FromStr;

use super::Orientation;
use crate::Face;

/// The names of the first axes. Later ones are `x4`, `x5` and so on, by their index.
const AXES: [&str; 4] = ["x", "y", "z", "w"];

/// Why a text is no [`Orientation`].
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
    /// An entry names no axis of this dimension.
    UnknownAxis {
        /// Which entry, from 1.
        entry: usize,
    },
    /// An axis is there twice.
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
            Self::RepeatedAxis => f.write_str("an axis is there twice"),
        }
    }
}

impl core::error::Error for ParseOrientationError {}

impl<const N: usize> Display for Face<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.is_negative() { "-" } else { "" };
        match AXES.get(self.axis()) {
            Some(name) => f.pad(&alloc::format!("{sign}{name}")),
            None => f.pad(&alloc::format!("{sign}x{}", self.axis())),
        }
    }
}

impl<const N: usize> Debug for Face<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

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
            rows[row] =
                parse_face(entry).ok_or(ParseOrientationError::UnknownAxis { entry: row + 1 })?;
        }
        Self::from_rows(rows).ok_or(ParseOrientationError::RepeatedAxis)
    }
}

pub(crate) fn parse_face<const N: usize>(text: &str) -> Option<Face<N>> {
    const MINUS: [char; 2] = ['-', '\u{2212}'];
    let text = text.trim();
    let name = text.strip_prefix(MINUS).or(text.strip_prefix('+')).unwrap_or(text).trim_start();
    let numbered = || {
        let digits = name.strip_prefix(['x', 'X']).filter(|rest| !rest.starts_with('+'))?;
        digits.parse().ok().filter(|&axis| axis >= AXES.len())
    };
    let axis = AXES.iter().position(|axis| axis.eq_ignore_ascii_case(name)).or_else(numbered)?;
    (axis < N).then(|| Face::positive(axis).opposite_if(text.starts_with(MINUS)))
}

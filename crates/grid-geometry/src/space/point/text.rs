//! Parses points.

use core::fmt;
use core::str::FromStr;

use crate::{Point, Scalar};

/// Why a text could not be parsed as a [`Point`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParsePointError {
    /// It does not have one coordinate for each dimension.
    #[non_exhaustive]
    WrongLength {
        /// The dimension.
        expected: usize,
        /// The number of coordinates.
        found: usize,
    },
    /// A coordinate is not a whole number, or does not fit in the type.
    #[non_exhaustive]
    BadCoordinate {
        /// Which coordinate it is, counted from 1.
        entry: usize,
    },
}

impl fmt::Display for ParsePointError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongLength { expected, found } => {
                write!(f, "expected {expected} coordinates, found {found}")
            }
            Self::BadCoordinate { entry } => {
                write!(f, "coordinate {entry} is not a whole number that fits the type")
            }
        }
    }
}

impl core::error::Error for ParsePointError {}

/// Reads whole numbers that are separated by commas or by spaces. They may be inside `()`, `[]` or
/// `<>`.
///
/// ```
/// # use grid_geometry::{Point2, Point3};
/// assert_eq!("3,-4".parse(), Ok(Point2::new(3, -4)));
/// assert_eq!("(1, 2, 3)".parse(), Ok(Point3::new(1, 2, 3)));
/// assert!("1,2,3".parse::<Point2>().is_err());
/// ```
impl<T: Scalar + FromStr, const N: usize> FromStr for Point<T, N> {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Self, ParsePointError> {
        let text = without_brackets(text.trim());
        // Several spaces count as one separator, but two commas have an empty entry between them.
        let has_commas = text.contains(',');
        let entries = text.split(|c: char| if has_commas { c == ',' } else { c.is_whitespace() });
        let entries = entries.filter(|entry| has_commas || !entry.is_empty());

        let found = entries.clone().count();
        if found != N {
            return Err(ParsePointError::WrongLength { expected: N, found });
        }

        let mut point = Self::ZERO;
        for (axis, entry) in entries.enumerate() {
            let error = ParsePointError::BadCoordinate { entry: axis + 1 };
            point[axis] = entry.trim().parse().map_err(|_| error)?;
        }
        Ok(point)
    }
}

/// Removes one pair of brackets from around `text`, if it has one.
#[inline]
fn without_brackets(text: &str) -> &str {
    for (open, close) in [('(', ')'), ('[', ']'), ('<', '>')] {
        if let Some(rest) = text.strip_prefix(open)
            && let Some(inner) = rest.strip_suffix(close)
        {
            return inner;
        }
    }
    text
}

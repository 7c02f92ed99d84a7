//! Points from text.

use core::fmt;
use core::str::FromStr;

use crate::{Point, Scalar};

/// Why a text is no [`Point`].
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
    /// A coordinate is no whole number, or does not fit in the type.
    #[non_exhaustive]
    BadCoordinate {
        /// Which one, from 1.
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

/// Reads whole numbers with commas or spaces between them, and perhaps brackets round them.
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
        let text = text.trim();
        let within = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
        let text =
            [('(', ')'), ('[', ']'), ('<', '>')].into_iter().find_map(within).unwrap_or(text);
        // Between commas an empty entry is a fault, where between spaces it is only more space.
        let has_commas = text.contains(',');
        let entries = text.split(|c: char| if has_commas { c == ',' } else { c.is_whitespace() });
        let entries = entries.filter(|entry| has_commas || !entry.is_empty());

        let found = entries.clone().count();
        if found != N {
            return Err(ParsePointError::WrongLength { expected: N, found });
        }
        let mut point = Self::ZERO;
        for (axis, entry) in entries.enumerate() {
            point[axis] =
                entry.trim().parse().or(Err(ParsePointError::BadCoordinate { entry: axis + 1 }))?;
        }
        Ok(point)
    }
}

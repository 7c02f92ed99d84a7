//! The errors of building a grid from cells or from text.

use core::fmt;

/// Why a grid could not be built from some cells or text. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridError {
    /// A row has a different length from the rows above it.
    RaggedRow {
        /// Which row.
        line: usize,
        /// The length of the rows above.
        expected: usize,
        /// Its own length.
        found: usize,
    },
    /// A character does not stand for any cell.
    UnknownCell {
        /// Its line.
        line: usize,
        /// Its column, in characters.
        column: usize,
        /// The character.
        found: char,
    },
    /// The number of cells does not match the size.
    CellCount {
        /// The product of the lengths.
        expected: usize,
        /// The number of cells.
        found: usize,
    },
    /// A side is longer than `i32::MAX`, or there are more cells than a `usize` can count.
    TooLarge,
    /// A length is negative.
    NegativeSize,
    /// With these strides, some cell of a view would lie outside the buffer.
    OutsideBuffer,
    /// With these strides, the rows or layers of a view would overlap or interleave.
    Overlapping,
    /// The tiles to join do not all have the same size.
    UnequalTiles,
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RaggedRow { line, expected, found } => {
                write!(
                    f,
                    "line {line}: a row of length {found} where the rows above have length {expected}"
                )
            }
            Self::UnknownCell { line, column, found } => {
                write!(f, "line {line}, column {column}: {found:?} stands for no cell")
            }
            Self::CellCount { expected, found } => {
                write!(f, "the size needs a cell count of {expected}, not {found}")
            }
            Self::TooLarge => {
                write!(f, "the grid is too large: a side may have at most {} cells", i32::MAX)
            }
            Self::NegativeSize => f.write_str("a grid cannot have a negative length"),
            Self::OutsideBuffer => f.write_str("the size and strides reach outside the buffer"),
            Self::Overlapping => {
                f.write_str("the strides make rows or layers overlap or interleave")
            }
            Self::UnequalTiles => f.write_str("the tiles do not all have the same size"),
        }
    }
}

impl core::error::Error for GridError {}

//! Parses a sequence of arrows, such as `>>v<`, into directions.

use alloc::vec::Vec;
use core::fmt;

use crate::Direction;

impl Direction {
    /// Returns a direction for each `^`, `>`, `v` and `<` in `text`. Line ends and other white
    /// space are skipped. Any other character is an error.
    ///
    /// ```
    /// use grid_geometry::Direction::{self, Down, Left, Right, Up};
    ///
    /// assert_eq!(Direction::parse_arrows(">>v\n<^\n")?, [Right, Right, Down, Left, Up]);
    ///
    /// let error = Direction::parse_arrows(">>v\n<x").unwrap_err();
    /// assert_eq!((error.line, error.column, error.found), (2, 2, 'x'));
    /// # Ok::<(), grid_geometry::ParseArrowsError>(())
    /// ```
    #[doc(alias = "moves", alias = "parse_moves")]
    pub fn parse_arrows(text: &str) -> Result<Vec<Self>, ParseArrowsError> {
        let mut directions = Vec::with_capacity(text.len());
        let mut line = 1;
        let mut column = 0;
        for symbol in text.chars() {
            column += 1;
            if let Some(direction) = Self::from_arrow(symbol) {
                directions.push(direction);
            } else if symbol == '\n' {
                line += 1;
                column = 0;
            } else if !symbol.is_whitespace() {
                return Err(ParseArrowsError { line, column, found: symbol });
            }
        }
        Ok(directions)
    }
}

/// The first character that [`Direction::parse_arrows`] could not read. Lines and columns count
/// from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseArrowsError {
    /// Its line.
    pub line: usize,
    /// Its column, in characters.
    pub column: usize,
    /// The character.
    pub found: char,
}

impl fmt::Display for ParseArrowsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, found } = self;
        write!(f, "line {line}, column {column}: {found:?} is not one of the arrows ^>v<")
    }
}

impl core::error::Error for ParseArrowsError {}

//! Grids from and to text, a line a row.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::str::FromStr;

use super::{Grid, GridError, GridView};

impl<T> Grid<T> {
    /// Reads a line a row and a character a cell. `cell` returns `None` for a character that it
    /// does not know.
    ///
    /// Lines end in LF or CRLF. A byte-order mark at the start and empty lines at the end are
    /// ignored. Spaces are cells like any other.
    ///
    /// ```
    /// use grid_geometry::Grid;
    ///
    /// let heights = Grid::parse("12\n34\n", |c| c.to_digit(10))?;
    /// assert_eq!(heights.as_slice(), [1, 2, 3, 4]);
    ///
    /// let error = Grid::parse("12\n3x", |c| c.to_digit(10)).unwrap_err();
    /// assert_eq!(error.to_string(), "line 2, column 2: 'x' stands for no cell");
    /// # Ok::<(), grid_geometry::GridError>(())
    /// ```
    pub fn parse(text: &str, mut cell: impl FnMut(char) -> Option<T>) -> Result<Self, GridError> {
        let mut cells = Vec::with_capacity(text.len());
        let (mut width, mut height) = (None, 0);
        for row in parse_rows(text) {
            height += 1;
            let before = cells.len();
            for (column, found) in (1..).zip(row.chars()) {
                cells.push(cell(found).ok_or(GridError::UnknownCell {
                    line: height,
                    column,
                    found,
                })?);
            }
            let found = cells.len() - before;
            let expected = *width.get_or_insert(found);
            if found != expected {
                return Err(GridError::RaggedRow { line: height, expected, found });
            }
        }
        Self::from_vec(width.unwrap_or(0), height, cells)
    }

    /// A character a cell and a line a row, with no line end after the last.
    pub fn to_text(&self, symbol: impl FnMut(&T) -> char) -> String {
        self.view().to_text(symbol)
    }
}

impl<T> GridView<'_, T> {
    /// A character a cell and a line a row, with no line end after the last.
    pub fn to_text(self, mut symbol: impl FnMut(&T) -> char) -> String {
        let mut text = String::with_capacity((self.width() + 1) * self.height());
        for (y, row) in self.rows().enumerate() {
            text.extend((y > 0).then_some('\n'));
            text.extend(row.map(&mut symbol));
        }
        text
    }
}

pub(crate) fn parse_rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.trim_start_matches('\u{feff}').trim_end_matches(['\n', '\r']).lines()
}

/// Takes each character as it is, as [`Grid::parse`] does with `Some`.
impl FromStr for Grid<char> {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        Self::parse(text, Some)
    }
}

/// Prints a line a row, with no line end after the last. A width, as in `{:3}`, pads each cell.
impl<T: Display> Display for GridView<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (y, mut row) in self.rows().enumerate() {
            f.write_str(if y > 0 { "\n" } else { "" })?;
            row.try_for_each(|cell| cell.fmt(f))?;
        }
        Ok(())
    }
}

/// Prints as its view does.
impl<T: Display> Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

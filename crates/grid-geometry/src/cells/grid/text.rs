//! Parsing and printing grids, with one line per row.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::str::FromStr;

use super::{Grid, GridError, GridView};

impl<T> Grid<T> {
    /// Parses text with one line per row and one character per cell. `cell` returns `None` for a
    /// character that it does not know.
    ///
    /// Lines end in LF, CRLF or CR. A byte-order mark at the start and empty lines at the end are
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
        Self::from_row_fn(parse_rows(text), |row, line, cells| {
            push_row(row, line, &mut cell, cells)
        })
    }

    /// Like [`parse`](Self::parse), but short lines are allowed, and are padded with `fill`.
    ///
    /// ```
    /// # use grid_geometry::Grid;
    /// assert_eq!(Grid::parse_ragged("  #\n#", '~', Some)?.to_string(), "  #\n#~~");
    /// # Ok::<(), grid_geometry::GridError>(())
    /// ```
    pub fn parse_ragged(
        text: &str,
        fill: T,
        mut cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self, GridError>
    where
        T: Clone,
    {
        let width = parse_rows(text).map(|row| row.chars().count()).max().unwrap_or(0);
        Self::from_row_fn(parse_rows(text), |row, line, cells| {
            push_row(row, line, &mut cell, cells)?;
            cells.resize(line * width, fill.clone());
            Ok(())
        })
    }
}

fn push_row<T>(
    row: &str,
    line: usize,
    cell: &mut impl FnMut(char) -> Option<T>,
    cells: &mut Vec<T>,
) -> Result<(), GridError> {
    for (column, found) in (1..).zip(row.chars()) {
        cells.push(cell(found).ok_or(GridError::UnknownCell { line, column, found })?);
    }
    Ok(())
}

impl<T, const N: usize> Grid<T, N> {
    /// The same as [`GridView::to_text`].
    pub fn to_text(&self, symbol: impl FnMut(&T) -> char) -> String {
        self.view().to_text(symbol)
    }
}

impl<T, const N: usize> GridView<'_, T, N> {
    /// Returns text with one character per cell and one line per row, and no line end after the
    /// last row. A blank line separates the layers of a volume.
    pub fn to_text(self, mut symbol: impl FnMut(&T) -> char) -> String {
        let mut text = String::with_capacity(self.layout.size.volume() + self.layout.size.height());
        for (number, row) in self.rows().enumerate() {
            text.push_str(self.break_before(number));
            text.extend(row.map(&mut symbol));
        }
        text
    }

    /// The line breaks to print before the row with this number.
    fn break_before(self, row: usize) -> &'static str {
        if row == 0 {
            return "";
        }
        match self.layout.size.0.get(1) {
            Some(&rows_in_layer) if row.is_multiple_of(rows_in_layer) => "\n\n",
            _ => "\n",
        }
    }
}

/// Splits `text` into rows, by the rules that [`Grid::parse`] describes.
pub(crate) fn parse_rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\n', '\r']);
    // A file that was converted to CRLF twice has two CRs before each LF, and they are one line
    // end.
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// Takes each character as it is, as [`Grid::parse`] does with `Some`.
impl FromStr for Grid<char> {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        Self::parse(text, Some)
    }
}

/// Prints lines as [`to_text`](GridView::to_text) does. A width, as in `{:3}`, pads each cell.
impl<T: Display, const N: usize> Display for GridView<'_, T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, row) in self.rows().enumerate() {
            f.write_str(self.break_before(number))?;
            for cell in row {
                cell.fmt(f)?;
            }
        }
        Ok(())
    }
}

/// Prints as its view does.
impl<T: Display, const N: usize> Display for Grid<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

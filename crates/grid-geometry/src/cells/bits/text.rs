//! Bit grids from and to text.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::FromStr;

use super::BitGrid;
use crate::cells::grid::{Size, parse_rows};
use crate::{Grid, GridError};

impl BitGrid {
    /// Reads text as [`Grid::parse`] does. For `#` and `.`, [`str::parse`] is quicker.
    pub fn parse(text: &str, cell: impl FnMut(char) -> Option<bool>) -> Result<Self, GridError> {
        Grid::parse(text, cell).map(|grid| Self::from(&grid))
    }

    /// Reads text as [`Grid::parse_ragged`] does.
    pub fn parse_ragged(
        text: &str,
        fill: bool,
        cell: impl FnMut(char) -> Option<bool>,
    ) -> Result<Self, GridError> {
        Grid::parse_ragged(text, fill, cell).map(|grid| Self::from(&grid))
    }

    /// Returns text with one character per cell and one line per row, and no line end after the
    /// last row.
    pub fn to_text(&self, mut symbol: impl FnMut(bool) -> char) -> String {
        self.to_grid().to_text(|&set| symbol(set))
    }

    /// A grid of these rows, if they all have the same length. A cell is set where its byte is
    /// `one`, and clear for any other byte.
    ///
    /// ```
    /// # use grid_geometry::BitGrid;
    /// let grid = BitGrid::from_byte_rows(["xo-", "-ox"], b'x').unwrap();
    /// assert_eq!(grid.to_string(), "#..\n..#");
    /// ```
    pub fn from_byte_rows(
        rows: impl IntoIterator<Item: AsRef<[u8]>>,
        one: u8,
    ) -> Result<Self, GridError> {
        let mut rows = rows.into_iter().peekable();
        let width = rows.peek().map_or(0, |row| row.as_ref().len());

        // If the first row is far longer than the others, this asks for too much memory. A failure
        // is ignored, so that the loop can report the ragged row.
        let expected_words = width.div_ceil(64).saturating_mul(rows.size_hint().0);
        let mut words = Vec::new();
        let _ = words.try_reserve_exact(expected_words);

        let mut height = 0;
        for row in rows {
            let row = row.as_ref();
            height += 1;
            if row.len() != width {
                return Err(GridError::RaggedRow {
                    line: height,
                    expected: width,
                    found: row.len(),
                });
            }
            words.extend(row.chunks(64).map(|bytes| pack(bytes, one)));
        }
        Ok(Self { size: Size::new([width, height])?, words })
    }
}

/// Packs up to 64 bytes into a word. Bit `i` is set if byte `i` equals `one`.
#[inline]
fn pack(bytes: &[u8], one: u8) -> u64 {
    /// Multiplying by this gathers the lowest bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (groups, rest) = bytes.as_chunks::<8>();

    // The word is filled from the last byte to the first, so that the first ends up lowest.
    let mut word = 0;
    for &byte in rest.iter().rev() {
        word = (word << 1) | u64::from(byte == one);
    }
    for group in groups.iter().rev() {
        let flags = u64::from_le_bytes(group.map(|byte| u8::from(byte == one)));
        word = (word << 8) | (flags.wrapping_mul(GATHER) >> 56);
    }
    word
}

/// Reads `#` as set and `.` as clear, with lines as [`Grid::parse`] takes them. White space at the
/// end of a line is ignored.
impl FromStr for BitGrid {
    type Err = GridError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, GridError> {
        let rows: Vec<&str> = parse_rows(text.trim_end()).map(str::trim_end).collect();
        if rows.iter().all(|row| row.bytes().all(|byte| byte == b'#' || byte == b'.')) {
            return Self::from_byte_rows(rows, b'#');
        }
        // There is an unknown character. The slower parser reports its line and column.
        Self::parse(&rows.join("\n"), |c| match c {
            '#' => Some(true),
            '.' => Some(false),
            _ => None,
        })
    }
}

/// Prints `#` and `.`, with one line per row and no line end after the last row.
impl fmt::Display for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (y, row) in self.rows().enumerate() {
            if y > 0 {
                f.write_char('\n')?;
            }
            for is_set in row {
                f.write_char(if is_set { '#' } else { '.' })?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BitGrid {} x {}\n{self}", self.width(), self.height())
    }
}

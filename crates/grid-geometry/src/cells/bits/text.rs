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

    /// A character a cell and a line a row, with no line end after the last.
    pub fn to_text(&self, mut symbol: impl FnMut(bool) -> char) -> String {
        self.to_grid().to_text(|&set| symbol(set))
    }

    /// A grid of these rows, if they are all of one length. A cell is set where its byte is `one`,
    /// and clear for any other byte.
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
        let (mut words, mut height) = (Vec::new(), 0);
        // If this is too much to have, the first row may only be longer than the rest.
        let _ = words.try_reserve_exact(width.div_ceil(64).saturating_mul(rows.size_hint().0));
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

/// A bit for each of up to 64 bytes, set where it is `one`.
#[inline]
fn pack(bytes: &[u8], one: u8) -> u64 {
    /// Multiplying by this gathers the lowest bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (eights, rest) = bytes.as_chunks::<8>();
    let tail = rest.iter().rev().fold(0, |word, &byte| word << 1 | u64::from(byte == one));
    eights.iter().rev().fold(tail, |word, eight| {
        let flags = u64::from_le_bytes(eight.map(|byte| u8::from(byte == one)));
        word << 8 | flags.wrapping_mul(GATHER) >> 56
    })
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
        // The slow reader names the place.
        Self::parse(&rows.join("\n"), |c| matches!(c, '#' | '.').then_some(c == '#'))
    }
}

/// Prints `#` and `.`, a line a row, with no line end after the last.
impl fmt::Display for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (y, mut row) in self.rows().enumerate() {
            f.write_str(if y > 0 { "\n" } else { "" })?;
            row.try_for_each(|set| f.write_char(if set { '#' } else { '.' }))?;
        }
        Ok(())
    }
}

impl fmt::Debug for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BitGrid {} x {}\n{self}", self.width(), self.height())
    }
}

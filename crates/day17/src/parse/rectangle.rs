//! The puzzle's own format: rows of `#` and `.`, all of one length.

use grid_geometry::BitGrid;
use nom::Parser;
use nom::combinator::{all_consuming, verify};
use nom::multi::fold_many1;
use nom::sequence::terminated;
use puzzle_kit::counted;
use puzzle_kit::input::grammar::{blank_lines, cell_row};
use puzzle_kit::input::{Fault, Format, resembles_cells};

use super::life::beside_a_rectangle;
use super::seed::{Seed, grid_bytes};
use crate::error::Error;
use crate::options::Options;

const FORMAT: Format = Format::new(
    "a rectangle of `#` and `.`, one row to a line, or a Life pattern such as RLE",
    resembles_cells,
);

pub(crate) fn read(input: &str, options: &Options<'_>) -> Result<Seed, Error> {
    let parsed = FORMAT.read(input, |text| {
        let rows = measure(text)?;
        let fits = options.check_seed_fits(grid_bytes(rows.width, rows.height), input);
        Ok(fits.map(|()| rows.to_grid()))
    })?;
    let (cells, mut notes) = (parsed.value?, parsed.notes);
    if notes.is_empty() {
        return Ok(Seed { cells, rule: options.rule.clone().unwrap_or_default(), notes });
    }
    // One of the lines that were skipped may name a rule.
    let (rule, note) = beside_a_rectangle(input, options.rule.as_ref())?;
    notes.extend(note);
    Ok(Seed { cells, rule, notes })
}

/// A text that is known to be a seed.
struct Rows<'a> {
    text: &'a [u8],
    width: usize,
    height: usize,
}

/// Checks the text and allocates nothing: a seed of one cell a row takes four times its text.
fn measure(text: &[u8]) -> Result<Rows<'_>, Fault> {
    let row = terminated(verify(cell_row, |row: &[u8]| !row.is_empty()), blank_lines);
    let sizes = fold_many1(
        row,
        || (usize::MAX, 0, 0),
        |(shortest, longest, height), row| {
            (row.len().min(shortest), row.len().max(longest), height + 1)
        },
    );
    let (_, (shortest, width, height)) =
        all_consuming(sizes).parse(text).map_err(|error| blame(text, error.into()))?;
    if shortest == width { Ok(Rows { text, width, height }) } else { Err(uneven(text)) }
}

impl Rows<'_> {
    fn to_grid(&self) -> BitGrid {
        let mut rest = self.text;
        let rows = (0..self.height).map(|_| {
            let row;
            (row, rest) = rest.trim_ascii_start().split_at(self.width);
            row
        });
        BitGrid::from_byte_rows(rows, b'#').expect("the rows were measured")
    }
}

/// A text in which no line is a row is not a damaged seed, but something else.
fn blame(text: &[u8], fault: Fault) -> Fault {
    if text.contains(&b'#') || text.contains(&b'.') { fault } else { Fault::other_puzzle(text) }
}

fn uneven(text: &[u8]) -> Fault {
    let mut rows = text.split(u8::is_ascii_whitespace).filter(|row| !row.is_empty());
    let widths: Vec<_> = rows.clone().take(3).map(<[u8]>::len).collect();
    let (width, others) = match widths[..] {
        [first, second, third] if first != second && second == third => (second, "below"),
        _ => (widths[0], "above"),
    };
    let row = rows.find(|row| row.len() != width).unwrap_or(text);
    let message =
        format!("this row has {} where the rows {others} have {width}", counted(row.len(), "cell"));
    Fault::new(&row[row.len().min(width)..], message)
}

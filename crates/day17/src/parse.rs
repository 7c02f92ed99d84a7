//! The grammar of a seed: rows of `#` and `.`, all of one length.

use grid_geometry::BitGrid;
use nom::Parser;
use nom::combinator::{all_consuming, verify};
use nom::multi::fold_many1;
use nom::sequence::terminated;
use puzzle_kit::counted;
use puzzle_kit::input::grammar::{blank_lines, cell_row, resembles_cells};
use puzzle_kit::input::{Fault, Format, InputError, Parsed};

const FORMAT: Format =
    Format::new("a rectangle of `#` and `.`, one row to a line", resembles_cells);

/// Reads a seed, in which `#` is active.
pub fn parse(input: &str) -> Result<Parsed<BitGrid>, InputError> {
    FORMAT.read(input, seed)
}

fn seed(text: &[u8]) -> Result<BitGrid, Fault> {
    let row = terminated(verify(cell_row, |row: &[u8]| !row.is_empty()), blank_lines);
    let rows = fold_many1(
        row,
        || Vec::with_capacity(16),
        |mut rows, row| {
            rows.push(row);
            rows
        },
    );
    let (_, rows) = all_consuming(rows).parse(text).map_err(|error| blame(text, error.into()))?;
    BitGrid::from_byte_rows(&rows, b'#').map_err(|_| uneven(&rows))
}

/// A text in which no line is a row is not a damaged seed, but something else.
fn blame(text: &[u8], fault: Fault) -> Fault {
    if text.contains(&b'#') || text.contains(&b'.') { fault } else { Fault::other_puzzle(text) }
}

fn uneven(rows: &[&[u8]]) -> Fault {
    let first_is_odd =
        rows.len() > 2 && rows[0].len() != rows[1].len() && rows[1].len() == rows[2].len();
    let (width, others) =
        if first_is_odd { (rows[1].len(), "below") } else { (rows[0].len(), "above") };
    let row = rows.iter().find(|row| row.len() != width).unwrap_or(&rows[0]);
    let message =
        format!("this row has {} where the rows {others} have {width}", counted(row.len(), "cell"));
    Fault::new(&row[row.len().min(width)..], message)
}

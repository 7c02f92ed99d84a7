//! The puzzle's own format: rows of `#` and `.`, all of one length.

use grid_geometry::BitGrid;
use nom::Parser;
use nom::combinator::{all_consuming, verify};
use nom::multi::fold_many1;
use nom::sequence::terminated;
use puzzle_kit::counted;
use puzzle_kit::input::grammar::{blank_lines, cell_row};
use puzzle_kit::input::{Fault, Format, resembles_cells};

use super::life::rule_for_rectangle;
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
        // A seed that is too large is not a syntax error, so that error is passed on as the value.
        Ok(fits.map(|()| rows.to_grid()))
    })?;
    let cells = parsed.value?;
    let mut notes = parsed.notes;
    if notes.is_empty() {
        return Ok(Seed { cells, rule: options.rule.clone().unwrap_or_default(), notes });
    }

    // One of the lines that were skipped may name a rule.
    let (rule, rule_note) = rule_for_rectangle(input, options.rule.as_ref())?;
    if let Some(note) = rule_note {
        notes.push(note);
    }
    Ok(Seed { cells, rule, notes })
}

/// A text that is known to be a seed.
struct CheckedRows<'a> {
    text: &'a [u8],
    width: usize,
    height: usize,
}

/// The size of the rows that were read so far.
struct RowSizes {
    shortest: usize,
    longest: usize,
    count: usize,
}

/// Checks the text without allocating, so that the budget can be checked first. A seed with one
/// cell per row takes four times as much memory as its text.
fn measure(text: &[u8]) -> Result<CheckedRows<'_>, Fault> {
    let row = terminated(verify(cell_row, |row: &[u8]| !row.is_empty()), blank_lines);
    let rows = fold_many1(
        row,
        || RowSizes { shortest: usize::MAX, longest: 0, count: 0 },
        |sizes, row| RowSizes {
            shortest: row.len().min(sizes.shortest),
            longest: row.len().max(sizes.longest),
            count: sizes.count + 1,
        },
    );
    let (_, sizes) =
        all_consuming(rows).parse(text).map_err(|error| syntax_fault(text, error.into()))?;
    if sizes.shortest != sizes.longest {
        return Err(uneven_row_fault(text));
    }
    Ok(CheckedRows { text, width: sizes.longest, height: sizes.count })
}

impl CheckedRows<'_> {
    fn to_grid(&self) -> BitGrid {
        let mut rest = self.text;
        let rows = (0..self.height).map(|_| {
            let (row, after) = rest.trim_ascii_start().split_at(self.width);
            rest = after;
            row
        });
        BitGrid::from_byte_rows(rows, b'#').expect("the rows were measured")
    }
}

/// Returns `fault`, unless the text has no cells. Then it is probably another puzzle's input.
fn syntax_fault(text: &[u8], fault: Fault) -> Fault {
    if text.contains(&b'#') || text.contains(&b'.') { fault } else { Fault::other_puzzle(text) }
}

/// Points at the first row whose width differs from the others'.
fn uneven_row_fault(text: &[u8]) -> Fault {
    let mut rows = text.split(u8::is_ascii_whitespace).filter(|row| !row.is_empty());
    let widths: Vec<_> = rows.clone().take(3).map(<[u8]>::len).collect();
    let (width, others) = match widths[..] {
        // If the next two rows agree, the first row is the wrong one.
        [first, second, third] if first != second && second == third => (second, "below"),
        _ => (widths[0], "above"),
    };
    let row = rows.find(|row| row.len() != width).unwrap_or(text);
    let message =
        format!("this row has {} where the rows {others} have {width}", counted(row.len(), "cell"));
    Fault::new(&row[row.len().min(width)..], message)
}

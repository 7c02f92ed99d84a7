//! The grammar of a tile, read row by row. It accepts tiles of any size, and reports all errors.

use grid_geometry::BitGrid;
use nom::Parser;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, space0};
use nom::sequence::delimited;
use puzzle_kit::counted;
use puzzle_kit::input::grammar::{cell_row, end_of_line, is_cell, label, lines};
use puzzle_kit::input::{Fault, Step};

use super::batch::Batch;

const EXPECTED_HEADER: &str = "expected a header such as `Tile 2311:`";

/// The side of a tile that has a border and one cell inside it.
const SMALLEST_SIDE: usize = 3;

/// Returns the side of the first tile, which all others must have too.
pub(super) fn measure(text: &[u8]) -> Result<usize, Fault> {
    let (body, id) = header(text).map_err(|error| opening_fault(text, error))?;
    if body.is_empty() || starts_header(body) {
        return Err(too_few_rows(text, id, 0, 0));
    }
    let (rest, first) = cell_row(body)?;
    let mut side = first.len();
    // If the next two rows agree on another length, the first row is the damaged one.
    if let Ok((rest, second)) = cell_row(rest)
        && second.len() != side
        && second.len() >= SMALLEST_SIDE
        && cell_row(rest).is_ok_and(|(_, third)| third.len() == second.len())
    {
        side = second.len();
    }
    if side < SMALLEST_SIDE {
        let cells = counted(side, "cell");
        let message =
            format!("this row has {cells}; a tile is at least {SMALLEST_SIDE} cells square");
        return Err(Fault::new(body, message));
    }
    Ok(side)
}

pub(super) fn header(input: &[u8]) -> Step<'_, u32> {
    let id = |input| label(input, "a tile's ID");
    delimited((tag_no_case("tile"), space0), id, (space0, char(':'), end_of_line)).parse(input)
}

/// Adds the tile that `text` starts with to `batch`, and returns the rest of the text.
pub(super) fn read_tile<'a>(
    text: &'a [u8],
    side: usize,
    batch: &mut Batch,
) -> Result<&'a [u8], Fault> {
    let (mut body, id) = expect_header(text, batch.ids.last().copied(), side)?;
    let mut rows = Vec::new();
    while rows.len() < side {
        if body.is_empty() || starts_header(body) {
            return Err(too_few_rows(text, id, rows.len(), side));
        }
        let (rest, row) = cell_row(body)?;
        if row.len() != side {
            let cells = counted(row.len(), "cell");
            let message = format!("this row has {cells}, but the other rows have {side}");
            return Err(Fault::new(&row[row.len().min(side)..], message));
        }
        rows.push(row);
        body = rest;
    }
    let tile = BitGrid::from_byte_rows(&rows, b'#')
        .map_err(|error| Fault::new(text, error.to_string()))?;
    batch.push(id, &tile);
    Ok(body)
}

fn too_few_rows(tile: &[u8], id: u32, rows: usize, side: usize) -> Fault {
    let message = match rows {
        0 => format!("Tile {id} has no rows"),
        _ => format!("Tile {id} has only {}, but needs {side}", counted(rows, "row")),
    };
    Fault::new(tile, message)
}

/// The fault for a text that does not start with a valid header.
fn opening_fault(text: &[u8], error: nom::Err<Fault>) -> Fault {
    match error {
        nom::Err::Failure(fault) => fault,
        _ if !lines(text).any(starts_header) => Fault::other_puzzle(text),
        _ if is_cell(text[0]) => {
            Fault::new(text, format!("a row before any tile header; {EXPECTED_HEADER} above it"))
        }
        _ => Fault::new(text, EXPECTED_HEADER),
    }
}

/// Parses a header like [`header`], with better errors. `previous` is the ID of the tile above it.
fn expect_header(line: &[u8], previous: Option<u32>, side: usize) -> Result<(&[u8], u32), Fault> {
    header(line).map_err(|error| match (error, previous) {
        (nom::Err::Failure(fault), _) => fault,
        (_, Some(id)) if is_cell(line[0]) => Fault::new(
            line,
            format!("{EXPECTED_HEADER}: tiles are square, and Tile {id} has its {side} rows"),
        ),
        _ => Fault::new(line, EXPECTED_HEADER),
    })
}

pub(super) fn starts_header(line: &[u8]) -> bool {
    line.get(..4).is_some_and(|word| word.eq_ignore_ascii_case(b"tile"))
}

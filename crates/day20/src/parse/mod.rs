//! Reading tiles, and a pattern to look for.
//!
//! `plain` is the full grammar, and reports all errors. `vector` is a much faster path, which reads
//! tiles for as long as they are written in the usual way.

mod batch;
mod pattern;
mod plain;
mod vector;

use std::cell::LazyCell;

use grid_geometry::TileSet;
use puzzle_kit::input::grammar::{blank_lines, first_repeat, is_cell, lines};
use puzzle_kit::input::{
    Fault, Format, InputError, Parsed, filled_lines, resembles_cells, resembles_header,
};
use puzzle_kit::threads;

use crate::Tiles;
use batch::Batch;

const LOOKS_LIKE: &str = "squares of `#` and `.`, each under a header such as `Tile 2311:`";

/// A text of this length is read on two threads. A real one has 17,568 bytes.
const BYTES_FOR_TWO_THREADS: usize = 1 << 21;

/// Reads the tiles, and skips the lines above and below them.
///
/// It never skips a header, a row of the tiles' width, or a damaged row next to such a row. It may
/// skip anything else, such as a sketch of the monster.
pub(crate) fn read(text: &str) -> Result<Parsed<Tiles>, InputError> {
    // A clean file is read at the first attempt, so this is never computed for it.
    let side = LazyCell::new(|| usual_row_width(text));
    let is_data = |line: &str, next: &str| {
        let is_row = |line: &str| Some(line.len()) == *side && line.bytes().all(is_cell);
        // If the file has no valid row, keep whatever resembles one, so that the grammar reports
        // it.
        let may_be_damaged = is_row(next) || side.is_none();
        is_header(line) || is_row(line) || (may_be_damaged && resembles_cells(line, next))
    };
    Format::new(LOOKS_LIKE, is_data).read(text, puzzle)
}

fn is_header(line: &str) -> bool {
    resembles_header(line, "tile")
}

/// The median width of the first rows below a header, so that one damaged row is outvoted.
fn usual_row_width(text: &str) -> Option<usize> {
    const ROWS_THAT_VOTE: usize = 3;
    let from_first_header = filled_lines(text).skip_while(|line| !is_header(line));
    let rows = from_first_header.filter(|line| line.bytes().all(is_cell));
    let mut widths: Vec<_> = rows.take(ROWS_THAT_VOTE).map(str::len).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied()
}

/// Parses squares of `#` and `.`, all of one size, each under `Tile ID:`.
fn puzzle(text: &[u8]) -> Result<Tiles, Fault> {
    let side = plain::measure(text)?;
    let Batch { ids, short_edges, long_edges, insides } = if text.len() < BYTES_FOR_TWO_THREADS {
        tiles(text, side)?
    } else {
        in_halves(text, side)?
    };
    if let Some((first, second)) = first_repeat(&ids) {
        let header = |index: usize| {
            lines(text).filter(|line| plain::starts_header(line)).nth(index).unwrap_or(text)
        };
        let what = format!("this ID, {},", ids[first]);
        return Err(Fault::repeated(header(second), header(first), what));
    }
    Ok(Tiles { ids, short_edges, long_edges, insides: TileSet::from_blocks(side - 2, insides) })
}

/// Splits the text at the first header past its middle, and reads the halves on two threads.
fn in_halves(text: &[u8], side: usize) -> Result<Batch, Fault> {
    // The middle may be within a line, so skip the rest of that line.
    let mut later_lines = lines(&text[text.len() / 2..]).skip(1);
    let Some(below) = later_lines.find(|line| plain::starts_header(line)) else {
        return tiles(text, side);
    };
    let above = &text[..text.len() - below.len()];
    let mut batch = Batch::default();
    for half in threads::map(vec![above, below], |half| tiles(half, side)) {
        batch.append(half?);
    }
    Ok(batch)
}

/// Reads tiles on the fast path, and with the full grammar wherever that path stops.
fn tiles(mut text: &[u8], side: usize) -> Result<Batch, Fault> {
    let mut batch = Batch::default();
    loop {
        text = vector::read_usual_tiles(text, side, &mut batch);
        if text.is_empty() {
            return Ok(batch);
        }
        text = plain::read_tile(text, side, &mut batch)?;
        (text, ()) = blank_lines(text)?;
    }
}

//! Reading tiles, and a pattern to look for.
//!
//! `plain` is the grammar, and names what is wrong with a file. `vector` reads the same, much faster,
//! for as long as the tiles are written in the usual way.

mod batch;
mod pattern;
mod plain;
mod vector;

use grid_geometry::TileSet;
use puzzle_kit::input::grammar::{blank_lines, first_repeat, lines};
use puzzle_kit::input::{Fault, Format, resembles_cells, resembles_header};

use crate::Tiles;
use batch::Batch;

pub(crate) const FORMAT: Format =
    Format::new("squares of `#` and `.`, each under a header such as `Tile 2311:`", is_data);

/// Squares of `#` and `.`, all of one size, each under `Tile ID:`.
pub(crate) fn puzzle(text: &[u8]) -> Result<Tiles, Fault> {
    let side = plain::measure(text)?;
    let Batch { ids, short_edges, long_edges, insides } = tiles(text, side)?;
    if let Some((first, second)) = first_repeat(&ids) {
        let header = |index: usize| {
            lines(text).filter(|line| plain::starts_header(line)).nth(index).unwrap_or(text)
        };
        let what = format!("this ID, {},", ids[first]);
        return Err(Fault::repeated(header(second), header(first), what));
    }
    Ok(Tiles { ids, short_edges, long_edges, insides: TileSet::from_bytes(side - 2, &insides) })
}

fn tiles(mut text: &[u8], side: usize) -> Result<Batch, Fault> {
    let mut batch = Batch::default();
    loop {
        text = vector::read_usual_tiles(text, side, &mut batch);
        if text.is_empty() {
            return Ok(batch);
        }
        text = blank_lines(plain::read_tile(text, side, &mut batch)?)?.0;
    }
}

/// Whether a line could be a header or a row, whole or damaged.
fn is_data(line: &str, next: &str) -> bool {
    resembles_header(line, "tile") || resembles_cells(line, next)
}

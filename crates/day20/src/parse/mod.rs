//! The grammar of a puzzle: squares of `#` and `.`, all of one size, each under `Tile ID:`.

mod threads;
mod vector;

use grid_geometry::{BitGrid, EdgeCode, TileSet};
use nom::Parser;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, space0};
use nom::sequence::delimited;
use puzzle_kit::counted;
use puzzle_kit::input::grammar::{
    blank_lines, cell_row, end_of_line, first_repeat, is_cell, label, lines,
};
use puzzle_kit::input::{
    Fault, Format, InputError, Parsed, Step, resembles_cells, resembles_header,
};

use crate::Tiles;
use crate::tiles::LONGEST_SHORT_EDGE;

const FORMAT: Format =
    Format::new("squares of `#` and `.`, each under a header such as `Tile 2311:`", is_data);

const EXPECTED_HEADER: &str = "expected a header such as `Tile 2311:`";

/// Reads a puzzle.
pub fn parse(input: &str) -> Result<Parsed<Tiles>, InputError> {
    FORMAT.read(input, puzzle)
}

/// The tiles of some part of the text.
#[derive(Default)]
struct Batch {
    ids: Vec<u32>,
    short_edges: Vec<[u32; 4]>,
    long_edges: Vec<[EdgeCode; 4]>,
    /// The insides, as a [`TileSet`] packs them.
    blocks: Vec<u64>,
}

fn puzzle(text: &[u8]) -> Result<Tiles, Fault> {
    let side = measure(text)?;
    let Batch { ids, short_edges, long_edges, blocks } =
        threads::in_parts(text, |part| tiles(part, side))?;
    if let Some((first, second)) = first_repeat(&ids) {
        let header = |index: usize| {
            lines(text).filter(|line| starts_header(line)).nth(index).unwrap_or(text)
        };
        return Err(Fault::repeated(
            header(second),
            header(first),
            format!("this ID, {},", ids[first]),
        ));
    }
    Ok(Tiles { ids, short_edges, long_edges, insides: TileSet::from_blocks(side - 2, blocks) })
}

/// The size of all tiles, going by the first.
fn measure(text: &[u8]) -> Result<usize, Fault> {
    let (body, id) = header(text).map_err(|error| opening_fault(text, error))?;
    if body.is_empty() || starts_header(body) {
        return Err(no_rows(text, id));
    }
    let (rest, first) = cell_row(body)?;
    let mut side = first.len();
    // If the next two rows outvote the first, it is the first that is damaged.
    if let Ok((rest, second)) = cell_row(rest)
        && second.len() != side
        && cell_row(rest).is_ok_and(|(_, third)| third.len() == second.len() && third.len() >= 3)
    {
        side = second.len();
    }
    if side < 3 {
        return Err(Fault::new(
            body,
            format!("this row has {}; a tile is at least 3 cells square", counted(side, "cell")),
        ));
    }
    Ok(side)
}

fn tiles(mut text: &[u8], side: usize) -> Result<Batch, Fault> {
    let mut batch = Batch::default();
    loop {
        // The vector code takes the tiles that are written in the usual way, and leaves the rest.
        text = vector::read_usual_tiles(text, side, &mut batch);
        if text.is_empty() {
            return Ok(batch);
        }
        let (body, id) = later_header(text, batch.ids.last().copied(), side)?;
        text = blank_lines(tile_by_rows(text, body, id, side, &mut batch)?)?.0;
    }
}

fn header(input: &[u8]) -> Step<'_, u32> {
    let id = |input| label(input, "a tile's ID");
    delimited((tag_no_case("tile"), space0), id, (space0, char(':'), end_of_line)).parse(input)
}

/// The plain reading of a tile's body, which takes any size and names what is wrong.
fn tile_by_rows<'a>(
    block: &[u8],
    mut body: &'a [u8],
    id: u32,
    side: usize,
    batch: &mut Batch,
) -> Result<&'a [u8], Fault> {
    let mut rows = Vec::new();
    while rows.len() < side {
        if body.is_empty() || starts_header(body) {
            let short = || {
                Fault::new(
                    block,
                    format!(
                        "Tile {id} has {} of {side}; the rest is missing",
                        counted(rows.len(), "row")
                    ),
                )
            };
            return Err(if rows.is_empty() { no_rows(block, id) } else { short() });
        }
        let (rest, row) = cell_row(body)?;
        if row.len() != side {
            let message =
                format!("this row has {} where rows have {side}", counted(row.len(), "cell"));
            return Err(Fault::new(&row[row.len().min(side)..], message));
        }
        rows.push(row);
        body = rest;
    }
    batch.push(
        id,
        &BitGrid::from_byte_rows(&rows, b'#')
            .map_err(|error| Fault::new(block, error.to_string()))?,
    );
    Ok(body)
}

impl Batch {
    fn push(&mut self, id: u32, tile: &BitGrid) {
        self.ids.push(id);
        let mut inside = TileSet::new(tile.width() - 2);
        inside.push(&tile.cropped(tile.bounds().grow(-1)));
        self.blocks.extend(inside.blocks());
        if tile.width() <= LONGEST_SHORT_EDGE {
            self.short_edges.push(tile.edges().map(|edge| edge.to_u64().unwrap_or(0) as u32));
        } else {
            self.long_edges.push(tile.edges());
        }
    }
}

fn no_rows(block: &[u8], id: u32) -> Fault {
    Fault::new(block, format!("Tile {id} has no rows"))
}

fn opening_fault(text: &[u8], error: nom::Err<Fault>) -> Fault {
    match error {
        nom::Err::Failure(fault) => fault,
        _ if !lines(text).any(starts_header) => Fault::other_puzzle(text),
        _ if is_cell(text[0]) => Fault::new(
            text,
            "a row before any tile header; expected `Tile 2311:` or the like above it",
        ),
        _ => Fault::new(text, EXPECTED_HEADER),
    }
}

/// A header that follows the tile with the ID `previous`, if it follows any.
fn later_header(line: &[u8], previous: Option<u32>, side: usize) -> Result<(&[u8], u32), Fault> {
    header(line).map_err(|error| match (error, previous) {
        (nom::Err::Failure(fault), _) => fault,
        (_, Some(id)) if is_cell(line[0]) => Fault::new(
            line,
            format!("{EXPECTED_HEADER}: tiles are square, and Tile {id} has its {side} rows"),
        ),
        _ => Fault::new(line, EXPECTED_HEADER),
    })
}

fn starts_header(line: &[u8]) -> bool {
    line.get(..4).is_some_and(|word| word.eq_ignore_ascii_case(b"tile"))
}

/// Whether a line could be a header or a row, whole or damaged.
fn is_data(line: &str, next: &str) -> bool {
    resembles_header(line, "tile") || resembles_cells(line, next)
}

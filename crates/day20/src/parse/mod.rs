//! The grammar of a puzzle: squares of `#` and `.`, all of one size, each under `Tile ID:`.

mod packed;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use grid_geometry::{BitGrid, EdgeCode, TileSet, VectorPath};
use nom::Parser;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{char, space0};
use nom::sequence::delimited;
use puzzle_kit::counted;
use puzzle_kit::input::grammar::{
    blank_lines, cell_row, end_of_line, first_repeat, is_cell, label, lines, split_at_headers,
};
use puzzle_kit::input::{Fault, Format, InputError, Parsed, Step};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::Tiles;
use crate::tiles::{LONGEST_SPELLED, Readings};
use packed::Template;

const FORMAT: Format =
    Format::new("squares of `#` and `.`, each under a header such as `Tile 2311:`", is_data);

/// A text of more than twice this many bytes is parsed in parts of this size, on several threads.
const PART_BYTES: usize = 1 << 19;

/// Reads a puzzle.
pub fn parse(input: &str) -> Result<Parsed<Tiles>, InputError> {
    FORMAT.read(input, puzzle)
}

/// The tiles of some part of the text.
#[derive(Default)]
struct Batch {
    ids: Vec<u32>,
    readings: Vec<Readings>,
    /// The insides, as a [`TileSet`] packs them.
    blocks: Vec<u64>,
    /// In place of the readings, if the edges are too long for those.
    long_edges: Vec<[EdgeCode; 4]>,
}

fn puzzle(text: &[u8]) -> Result<Tiles, Fault> {
    let (side, crlf) = measure(text)?;
    let mut batch = if text.len() <= 2 * PART_BYTES {
        batch(text, side, crlf)?
    } else {
        let parts = split_at_headers(text, b"T", PART_BYTES).into_par_iter();
        let parts: Vec<_> = parts.map(|part| batch(part, side, crlf)).collect();
        let mut all =
            Batch::with_room(parts.iter().flatten().map(|part| part.ids.len()).sum(), side);
        parts.into_iter().try_for_each(|part| part.map(|part| all.append(part)))?;
        all
    };
    if let Some((first, second)) = first_repeat(&batch.ids) {
        let header = |index: usize| {
            lines(text).filter(|line| starts_header(line)).nth(index).unwrap_or(text)
        };
        return Err(Fault::repeated(
            header(second),
            header(first),
            format!("this ID, {},", batch.ids[first]),
        ));
    }
    let long_edges = number_long_edges(&batch.long_edges, &mut batch.readings);
    Ok(Tiles {
        ids: batch.ids,
        readings: batch.readings,
        insides: TileSet::from_blocks(side - 2, batch.blocks),
        long_edges,
    })
}

/// The size of all tiles, and whether lines end in CRLF, going by the first tile.
fn measure(text: &[u8]) -> Result<(usize, bool), Fault> {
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
    Ok((side, body.get(first.len()) == Some(&b'\r')))
}

fn batch(text: &[u8], side: usize, crlf: bool) -> Result<Batch, Fault> {
    // The same code for each: knowing the usual size turns every offset into a constant.
    dispatch!(VectorPath::current_level(), simd => match (side, crlf) {
        (10, false) => tiles(simd, text, 10, false),
        (10, true) => tiles(simd, text, 10, true),
        _ => tiles(simd, text, side, crlf),
    })
}

#[inline(always)]
fn tiles<S: Simd>(simd: S, mut text: &[u8], side: usize, crlf: bool) -> Result<Batch, Fault> {
    let mut batch =
        Batch::with_room(text.len() / side.saturating_mul(side + 1).saturating_add(7), side);
    let template = Template::new(side.min(LONGEST_SPELLED), crlf);
    while !text.is_empty() {
        let (body, id) = header(text).map_err(|error| header_fault(text, error, &batch, side))?;
        let packed = if side <= LONGEST_SPELLED {
            template.read(simd, body, side, crlf, &mut batch)
        } else {
            None
        };
        let rest = match packed {
            Some(rest) => rest,
            None => tile_by_rows(text, body, id, side, &mut batch)?,
        };
        batch.ids.push(id);
        (text, ()) = blank_lines(rest)?;
    }
    Ok(batch)
}

#[inline(always)]
fn header(input: &[u8]) -> Step<'_, u32> {
    let id = |input| label(input, "a tile's ID");
    match delimited(tag("Tile "), id, tag(":\n")).parse(input) {
        Err(nom::Err::Error(_)) => loose_header(input),
        parsed => parsed,
    }
}

fn loose_header(input: &[u8]) -> Step<'_, u32> {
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
        &BitGrid::from_byte_rows(&rows, b'#')
            .map_err(|error| Fault::new(block, error.to_string()))?,
    );
    Ok(body)
}

impl Batch {
    fn with_room(tiles: usize, side: usize) -> Self {
        let blocks = Vec::with_capacity(tiles * (side - 2).div_ceil(8) * (side - 2).div_ceil(8));
        Self {
            ids: Vec::with_capacity(tiles),
            readings: Vec::with_capacity(tiles),
            blocks,
            long_edges: Vec::new(),
        }
    }

    fn push(&mut self, tile: &BitGrid) {
        let mut inside = TileSet::new(tile.width() - 2);
        inside.push(&tile.cropped(tile.bounds().grow(-1)));
        self.blocks.extend(inside.blocks());
        let edges = tile.edges();
        if tile.width() <= LONGEST_SPELLED {
            self.readings.push(read_both_ways(&edges, |edge| edge.to_u64().unwrap_or(0) as u32));
        } else {
            self.long_edges.push(edges);
        }
    }

    fn append(&mut self, later: Self) {
        self.ids.extend(later.ids);
        self.readings.extend(later.readings);
        self.blocks.extend(later.blocks);
        self.long_edges.extend(later.long_edges);
    }
}

fn read_both_ways(edges: &[EdgeCode; 4], mut number: impl FnMut(EdgeCode) -> u32) -> Readings {
    std::array::from_fn(|index| {
        number(if index < 4 { edges[index].clone() } else { edges[index - 4].reversed() })
    })
}

/// Gives each distinct long edge a number to serve as its reading, and returns them by number.
fn number_long_edges(tiles: &[[EdgeCode; 4]], readings: &mut Vec<Readings>) -> Vec<EdgeCode> {
    let (mut numbers, mut edges) = (FxHashMap::default(), Vec::new());
    let mut number = |edge| {
        *numbers.entry(edge).or_insert_with_key(|edge: &EdgeCode| {
            edges.push(edge.clone());
            edges.len() as u32 - 1
        })
    };
    readings.extend(tiles.iter().map(|tile| read_both_ways(tile, &mut number)));
    edges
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
        _ => Fault::new(text, "expected a header such as `Tile 2311:`"),
    }
}

#[cold]
fn header_fault(line: &[u8], error: nom::Err<Fault>, batch: &Batch, side: usize) -> Fault {
    match (error, batch.ids.last()) {
        (nom::Err::Failure(fault), _) => fault,
        (_, Some(id)) if is_cell(line[0]) => Fault::new(
            line,
            format!(
                "expected a header such as `Tile 2311:`: tiles are square, and Tile {id} has its {side} rows"
            ),
        ),
        _ => Fault::new(line, "expected a header such as `Tile 2311:`"),
    }
}

fn starts_header(line: &[u8]) -> bool {
    line.get(..4).is_some_and(|word| word.eq_ignore_ascii_case(b"tile"))
}

/// Skipping a damaged header cannot pass in silence: its rows would then have none.
fn is_data(line: &str, next: &str) -> bool {
    let is_row = |line: &str| {
        line.len() >= 3 && 4 * line.bytes().filter(|&byte| is_cell(byte)).count() >= 3 * line.len()
    };
    let is_header = !matches!(loose_header(line.as_bytes()), Err(nom::Err::Error(_)));
    is_header
        || is_row(line)
        || (is_row(next) && (starts_header(line.as_bytes()) || line.ends_with(':')))
}

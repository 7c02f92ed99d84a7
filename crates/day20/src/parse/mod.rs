//! The grammar of a puzzle: squares of `#` and `.`, all of one size, each under `Tile ID:`.

mod packed;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use grid_geometry::{BitGrid, EdgeCode, TileSet, VectorPath};
use nom::Parser;
use nom::bytes::complete::tag_no_case;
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
use crate::tiles::{LONGEST_SPELLED, Spellings};
use packed::{Template, Waiting};

const FORMAT: Format =
    Format::new("squares of `#` and `.`, each under a header such as `Tile 2311:`", is_data);

const EXPECTED_HEADER: &str = "expected a header such as `Tile 2311:`";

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
    spellings: Vec<Spellings>,
    /// The insides, as a [`TileSet`] packs them.
    blocks: Vec<u64>,
    /// In place of the spellings, if the edges are too long for those.
    long_edges: Vec<EdgeCode>,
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
    let long_edges = number_long_edges(batch.long_edges, &mut batch.spellings);
    Ok(Tiles {
        ids: batch.ids,
        spellings: batch.spellings,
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
        (10, false) => tiles::<_, 10, false>(simd, text, side, crlf),
        (10, true) => tiles::<_, 10, true>(simd, text, side, crlf),
        _ => tiles::<_, 0, false>(simd, text, side, crlf),
    })
}

/// `SIDE` and `CRLF` repeat the arguments as constants, unless `SIDE` is 0.
#[inline(always)]
fn tiles<S: Simd, const SIDE: usize, const CRLF: bool>(
    simd: S,
    mut text: &[u8],
    side: usize,
    crlf: bool,
) -> Result<Batch, Fault> {
    let (side, crlf) = if SIDE > 0 { (SIDE, CRLF) } else { (side, crlf) };
    // The leaves write for eight tiles at a time, and take back what is too much.
    let spare = if side <= LONGEST_SPELLED { 8 } else { 0 };
    let mut batch = Batch::with_room(
        spare + text.len() / side.saturating_mul(side + 1).saturating_add(7),
        side,
    );
    let template = Template::new(side.min(LONGEST_SPELLED), crlf);
    let mut waiting = Waiting::default();
    while !text.is_empty() {
        let mut is_unusual = side > LONGEST_SPELLED;
        while !(text.is_empty() || is_unusual || waiting.is_full()) {
            let (body, id) = match packed::short_header(text, crlf) {
                Some(header) => header,
                None => later_header(text, batch.ids.last().copied(), side)?,
            };
            match template.read(simd, body, &mut waiting) {
                Some(rest) => {
                    batch.ids.push(id);
                    text = blank_lines(rest)?.0;
                }
                None => is_unusual = true,
            }
        }
        if side <= LONGEST_SPELLED {
            template.unpack(simd, &mut waiting, &mut batch);
        }
        if is_unusual {
            let (body, id) = later_header(text, batch.ids.last().copied(), side)?;
            text = blank_lines(tile_by_rows(text, body, id, side, &mut batch)?)?.0;
            batch.ids.push(id);
        }
    }
    Ok(batch)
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
            spellings: Vec::with_capacity(4 * tiles),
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
            self.spellings.extend(
                edges.map(|edge| read_both_ways(edge, |edge| edge.to_u64().unwrap_or(0) as u32)),
            );
        } else {
            self.long_edges.extend(edges);
        }
    }

    fn append(&mut self, later: Self) {
        self.ids.extend(later.ids);
        self.spellings.extend(later.spellings);
        self.blocks.extend(later.blocks);
        self.long_edges.extend(later.long_edges);
    }
}

fn read_both_ways(edge: EdgeCode, number: impl FnMut(EdgeCode) -> u32) -> Spellings {
    let backwards = edge.reversed();
    [edge, backwards].map(number)
}

/// Gives each distinct long edge a number to spell, and returns them by number.
fn number_long_edges(long_edges: Vec<EdgeCode>, spellings: &mut Vec<Spellings>) -> Vec<EdgeCode> {
    let (mut numbers, mut edges) = (FxHashMap::default(), Vec::new());
    let mut number = |edge| {
        *numbers.entry(edge).or_insert_with_key(|edge: &EdgeCode| {
            edges.push(edge.clone());
            edges.len() as u32 - 1
        })
    };
    spellings.extend(long_edges.into_iter().map(|edge| read_both_ways(edge, &mut number)));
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

/// Skipping a damaged header cannot pass in silence: its rows would then have none.
fn is_data(line: &str, next: &str) -> bool {
    let is_row = |line: &str| {
        line.len() >= 3 && 4 * line.bytes().filter(|&byte| is_cell(byte)).count() >= 3 * line.len()
    };
    let is_header = !matches!(header(line.as_bytes()), Err(nom::Err::Error(_)));
    is_header
        || is_row(line)
        || (is_row(next) && (starts_header(line.as_bytes()) || line.ends_with(':')))
}

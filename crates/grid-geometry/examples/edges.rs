//! Solves an edge-matching puzzle from a file, draws one solution and counts them all:
//! `cargo run --release --example edges -- crates/grid-geometry/examples/edges.txt`.
//!
//! The first line of the file gives the numbers of columns and rows. Each further line is a tile:
//! the labels on its top, right, bottom and left.
//!
//! * If the label 0 occurs, every edge on the rim of the board must be 0.
//! * If a negative label occurs, a *head* n must meet a *tail* -n. Otherwise equal labels meet.
//! * A label `=n` always meets `=n`, so a puzzle can mix both kinds of edge.
//!
//! Tiles may be turned, but are never mirrored. Two solutions count as one if turning the whole
//! board, or swapping equal tiles, makes one into the other. The search has no limit on its work.

use std::io::{Write, stdout};
use std::num::ParseIntError;
use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;
use std::{fmt, fs};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use grid_geometry::{Direction, Grid, Group, Jigsaw, Marking, PlacedTile, Point2};

#[derive(Parser)]
struct Arguments {
    /// The puzzle
    file: PathBuf,
    /// Do not turn the tiles
    #[arg(long)]
    fixed: bool,
    /// Stop at the first solution
    #[arg(long)]
    first: bool,
}

/// An edge as the file writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Label {
    /// `n` or `-n`.
    Signed(i64),
    /// `=n`.
    Plain(u64),
}

type Tile = [Label; 4];

impl FromStr for Label {
    type Err = ParseIntError;

    fn from_str(word: &str) -> Result<Self, ParseIntError> {
        match word.strip_prefix('=') {
            Some(number) => number.parse().map(Self::Plain),
            None => word.parse().map(Self::Signed),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Signed(number) => number.fmt(f),
            Self::Plain(number) => f.pad(&format!("={number}")),
        }
    }
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(Arguments { file, fixed, first }: Arguments) -> Result<()> {
    let bytes = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
    // This also reads UTF-16, if the file starts with a byte-order mark.
    let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
    let (size, tiles) = parse(&text)?;
    let group = if fixed { Group::Identity } else { Group::Rotations };
    let jigsaw = jigsaw(&tiles)?.size(size).group(group);

    // The tiles have no pictures, so only their labels make them different.
    let fits = jigsaw.fits_that_differ(|_| ()).work_limit(u64::MAX);
    let mut distinct = 0_u64;
    for fit in fits {
        let fit = fit?;
        if distinct == 0 {
            writeln!(stdout(), "{}", draw(&tiles, &fit))?;
        }
        distinct += 1;
        if first {
            break;
        }
    }

    if distinct == 0
        && let Some(n) = head_without_tail(&tiles)
    {
        eprintln!("note: {n} must meet -{n}, which no tile has; write ={n} if it meets itself");
    }
    Ok(writeln!(stdout(), "distinct: {distinct}")?)
}

fn has_tails(tiles: &[Tile]) -> bool {
    tiles.as_flattened().iter().any(|label| matches!(label, Label::Signed(..0)))
}

/// A head whose tail is on no tile. It is a likely reason why a puzzle has no solution.
fn head_without_tail(tiles: &[Tile]) -> Option<i64> {
    if !has_tails(tiles) {
        return None;
    }
    let labels = tiles.as_flattened();
    labels.iter().find_map(|&label| match label {
        Label::Signed(n @ 1..) if !labels.contains(&Label::Signed(-n)) => Some(n),
        _ => None,
    })
}

fn jigsaw(tiles: &[Tile]) -> Result<Jigsaw> {
    let has_tails = has_tails(tiles);
    let marking = |label| match label {
        Label::Plain(n) => Marking::Plain(n),
        Label::Signed(0) => Marking::Rim,
        Label::Signed(n @ ..0) => Marking::Tail(n.unsigned_abs()),
        Label::Signed(n) if has_tails => Marking::Head(n.unsigned_abs()),
        Label::Signed(n) => Marking::Plain(n.unsigned_abs()),
    };
    Ok(Jigsaw::from_markings(tiles.iter().map(|tile| tile.map(marking)))?)
}

/// Returns the size of the board, and the tiles.
fn parse(text: &str) -> Result<(Point2, Vec<Tile>)> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());

    let (header_number, header) = lines.next().unwrap_or((1, ""));
    let [columns, rows]: [i64; 2] = parse_line(header_number, header, "the columns and the rows")?;

    let mut tiles = Vec::new();
    for (number, line) in lines {
        tiles.push(parse_line(number, line, "a tile's four labels")?);
    }

    let count = tiles.len();
    ensure!(
        columns > 0 && rows > 0 && columns.checked_mul(rows) == Some(count as i64),
        "line {header_number}: a board of {columns} x {rows} does not match the number of tiles, {count}"
    );
    Ok((Point2::new(columns.try_into()?, rows.try_into()?), tiles))
}

/// Parses a line of exactly `N` values. `expected` describes them for the error message.
fn parse_line<T, const N: usize>(number: usize, line: &str, expected: &str) -> Result<[T; N]>
where
    T: FromStr<Err = ParseIntError>,
{
    let mut values = Vec::new();
    for word in line.split_whitespace() {
        values.push(word.parse().with_context(|| format!("line {number}: {word:?}"))?);
    }
    let count = values.len();
    values
        .try_into()
        .map_err(|_| anyhow!("line {number}: expected {expected}, but found {count} numbers"))
}

/// Draws a solution. Each tile shows its labels on the sides where they lie after it is turned.
fn draw(tiles: &[Tile], fit: &Grid<PlacedTile>) -> String {
    let width = tiles.as_flattened().iter().map(|label| label.to_string().len()).max().unwrap_or(1);
    let blank = " ".repeat(width);
    // A tile is three labels wide, with a space on each side.
    let rule = format!("+{}", "-".repeat(3 * width + 2)).repeat(fit.width()) + "+\n";

    let mut text = rule.clone();
    for row in fit.rows() {
        let mut lines = ["|"; 3].map(String::from);
        for placed in row {
            let [top, right, bottom, left] = Direction::ALL.map(|side| {
                let side_in_file = placed.orientation.inverse().apply_to_side(side);
                tiles[placed.tile][side_in_file.index()]
            });
            lines[0] += &format!(" {blank}{top:>width$}{blank} |");
            lines[1] += &format!(" {left:<width$}{blank}{right:>width$} |");
            lines[2] += &format!(" {blank}{bottom:>width$}{blank} |");
        }
        text += &format!("{}\n{rule}", lines.join("\n"));
    }
    text
}

#[test]
fn the_puzzle_beside_this_file_has_one_solution() -> Result<()> {
    let (size, tiles) = parse(include_str!("edges.txt"))?;
    assert_eq!(jigsaw(&tiles)?.size(size).count_distinct(2)?, 1);
    Ok(())
}

#[test]
fn a_plain_label_meets_only_itself_among_heads_and_tails() -> Result<()> {
    // A row of three tiles. The first two meet as head and tail, and the last two with these
    // labels.
    let solutions = |left: &str, right: &str| -> Result<u64> {
        let (size, tiles) = parse(&format!("3 1\n0 1 0 0\n0 {left} 0 -1\n0 0 0 {right}"))?;
        Ok(jigsaw(&tiles)?.size(size).count_distinct(9)? as u64)
    };
    assert_eq!(solutions("=1", "=1")?, 1);
    assert_eq!(solutions("=2", "2")?, 0);
    assert_eq!(solutions("2", "2")?, 0);

    let (_, tiles) = parse("1 1\n1 -1 =3 2")?;
    assert_eq!(head_without_tail(&tiles), Some(2));
    Ok(())
}

#[test]
fn a_solution_is_drawn_with_its_tiles_turned() -> Result<()> {
    let (size, tiles) = parse("2 1\r\n\r\n0 0 0 7\r\n7 0 0 0")?;
    let fit = jigsaw(&tiles)?.size(size).fits().next().unwrap()?;
    let rows =
        ["+-----+-----+", "|  0  |  0  |", "| 0 7 | 7 0 |", "|  0  |  0  |", "+-----+-----+"];
    assert!(draw(&tiles, &fit).lines().eq(rows));
    Ok(())
}

#[test]
fn the_error_for_a_malformed_file_names_the_line() {
    let cases = [
        ("", 1),
        ("\n0 0", 2),
        ("-1 -1\n1 1 1 1", 1),
        ("2 1\n1 1 1 1", 1),
        ("1 1\n\n1 2 3", 3),
        ("1 1\n1 2 x 4", 2),
    ];
    for (text, line) in cases {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line {line}: ")), "{error}");
    }
}

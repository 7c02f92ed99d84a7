//! Solves a packing puzzle from a file, draws one solution and counts them all:
//! `cargo run --release --example pack -- crates/grid-geometry/examples/pack.txt`.
//!
//! The file has blocks that are separated by blank lines: first the board, and then the pieces. In
//! a block, `#` is a cell, `.` is empty space, and `|` separates layers.
//!
//! Pieces turn in space, so a flat one may be turned over. Two solutions count as one if turning or
//! mirroring the board makes one into the other.
//!
//! With `--gaps` cells may stay empty, and with `--spare` pieces may stay unused. With `--first`
//! the search stops at one solution. It gives up after about a minute, unless you pass
//! `--no-limit`.

use std::fs;
use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Parser;
use grid_geometry::{Group, Packing, Point3, Shape, Solution};

#[derive(Parser)]
struct Args {
    /// The board and then the pieces, separated by blank lines
    file: PathBuf,
    /// Let cells stay empty
    #[arg(long)]
    gaps: bool,
    /// Let pieces stay unused
    #[arg(long)]
    spare: bool,
    /// Stop at the first solution
    #[arg(long)]
    first: bool,
    /// Search to the end, and not just for about a minute
    #[arg(long)]
    no_limit: bool,
}

fn main() -> Result<()> {
    let Args { file, gaps, spare, first, no_limit } = Args::parse();
    let bytes = fs::read(&file).with_context(|| file.display().to_string())?;
    // This also reads UTF-16, if the file starts with a byte-order mark.
    let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
    let puzzle = parse(&text)?.allow_gaps(gaps).allow_spare_pieces(spare);

    let mut solutions = puzzle.distinct_solutions(Group::Full);
    if no_limit {
        solutions = solutions.work_limit(u64::MAX);
    }

    let mut count = 0;
    if let Some(result) = solutions.next() {
        let solution =
            result.context("no solution was found; see --gaps, --spare and --no-limit")?;
        writeln!(stdout(), "{}\n", side_by_side(&solution))?;
        count += 1;
    }
    if !first {
        let rest = solutions.try_count();
        count += rest.context("could not count the solutions; see --first and --no-limit")?;
    }
    Ok(writeln!(stdout(), "distinct: {count}")?)
}

fn parse(text: &str) -> Result<Packing<i32, 3>> {
    let numbered_lines = Vec::from_iter((1..).zip(text.lines().map(str::trim_end)));
    let mut blocks =
        numbered_lines.split(|(_, line)| line.is_empty()).filter(|block| !block.is_empty());

    let first_block = blocks.next().context("line 1: there is no board")?;
    let board = parse_block(first_block)?;
    let mut pieces = Vec::new();
    for block in blocks {
        pieces.push(Shape::new(parse_block(block)?));
    }
    Ok(Packing::new(board, &pieces, Group::Rotations))
}

/// The cells of a block, given its lines and their numbers.
fn parse_block(block: &[(usize, &str)]) -> Result<Vec<Point3>> {
    let (first_number, first_line) = block[0];
    let layers = first_line.split('|').count();
    let mut cells = Vec::new();
    for (y, &(number, line)) in (0..).zip(block) {
        if let Some(symbol) = line.chars().find(|&symbol| !"#.|".contains(symbol)) {
            bail!("line {number}: expected '#', '.' or '|', but found {symbol:?}");
        }
        if line.split('|').count() != layers {
            bail!("line {number}: the number of layers differs from line {first_number}");
        }
        for (z, row) in (0..).zip(line.split('|')) {
            cells.extend(row.match_indices('#').map(|(x, _)| Point3::new(x as i32, y, z)));
        }
    }
    if cells.is_empty() {
        bail!("line {first_number}: this block has no '#'");
    }
    Ok(cells)
}

/// Draws a solution with its layers beside each other, as in the file.
fn side_by_side(solution: &Solution<i32, 3>) -> String {
    // A solution prints its layers below each other, separated by blank lines.
    let text = solution.to_string();
    let layers: Vec<Vec<&str>> = text.split("\n\n").map(|layer| layer.lines().collect()).collect();

    let mut lines = Vec::new();
    for y in 0..layers[0].len() {
        let rows: Vec<&str> = layers.iter().map(|layer| layer[y]).collect();
        lines.push(rows.join("|"));
    }
    lines.join("\n")
}

#[test]
fn a_file_may_have_windows_line_ends_and_extra_space() -> Result<()> {
    let text = "\r\n##|#. \r\n.#|..\r\n\r\n\r\n##|#\r\n.#|.";
    let solution = parse(text)?.solutions().next().unwrap()?;
    assert_eq!(side_by_side(&solution), "AA|A \n A|  ");
    Ok(())
}

#[test]
fn the_error_for_a_malformed_file_names_the_line() {
    for (text, line) in [("", 1), ("##\n\n#x", 3), ("#|#\n#", 2), ("#\n\n\n..\n..", 4)] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line {line}: ")), "{error}");
    }
}

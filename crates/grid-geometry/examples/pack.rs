//! Solves a packing puzzle from a file, draws one solution and counts them all:
//! `cargo run --release --example pack -- crates/grid-geometry/examples/pack.txt`.
//!
//! The file has blocks between blank lines: the board, and then the pieces. `#` is a cell, `.` is
//! none, and `|` separates layers. Pieces turn in space, so a flat one may be turned over. With
//! `--gaps` cells may stay empty, and with `--spare` pieces may stay unused. Solutions count as one
//! if turning or mirroring the board makes one into the other. With `--first` the search stops at
//! one solution. It gives up after about a minute, unless you pass `--no-limit`.

use std::fs;
use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use grid_geometry::{Group, Packing, Point3, Shape, Solution};

#[derive(Parser)]
struct Args {
    /// The board and then the pieces, between blank lines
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
    let puzzle = parse(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|fault| anyhow!(fault))?;
    let puzzle = puzzle.allow_gaps(gaps).allow_spare_pieces(spare);

    let mut solutions = puzzle.distinct_solutions(Group::Full);
    if no_limit {
        solutions = solutions.work_limit(u64::MAX);
    }
    let mut count = 0;
    let solution = solutions.next().transpose();
    if let Some(solution) =
        solution.context("no solution was found; see --gaps, --spare and --no-limit")?
    {
        writeln!(stdout(), "{}\n", side_by_side(&solution))?;
        count += 1;
    }
    if !first {
        count += solutions.try_count().context("no count; see --first and --no-limit")?;
    }
    Ok(writeln!(stdout(), "distinct: {count}")?)
}

fn parse(text: &str) -> Result<Packing<i32, 3>, String> {
    let lines = text.lines().map(str::trim_end);
    let lines = Vec::from_iter((1..).zip(lines));
    let blocks = lines.split(|(_, line)| line.is_empty()).filter(|block| !block.is_empty());
    let mut blocks = blocks.map(parse_block);
    let board = blocks.next().ok_or("line 1: there is no board")??;
    let pieces: Vec<_> = blocks.map(|cells| cells.map(Shape::new)).collect::<Result<_, _>>()?;
    Ok(Packing::new(board, &pieces, Group::Rotations))
}

/// The cells of a block, given its lines and their numbers.
fn parse_block(block: &[(usize, &str)]) -> Result<Vec<Point3>, String> {
    let (first_number, first_line) = block[0];
    let layers = first_line.split('|').count();
    let mut cells = Vec::new();
    for (y, &(number, line)) in (0..).zip(block) {
        if let Some(found) = line.chars().find(|&symbol| !"#.|".contains(symbol)) {
            return Err(format!("line {number}: expected '#', '.' or '|', but found {found:?}"));
        }
        if line.split('|').count() != layers {
            return Err(format!(
                "line {number}: the number of layers differs from line {first_number}"
            ));
        }
        for (z, row) in (0..).zip(line.split('|')) {
            cells.extend(row.match_indices('#').map(|(x, _)| Point3::new(x as i32, y, z)));
        }
    }
    if cells.is_empty() {
        return Err(format!("line {first_number}: this block has no '#'"));
    }
    Ok(cells)
}

/// The layers beside each other, as in the file.
fn side_by_side(solution: &Solution<i32, 3>) -> String {
    let text = solution.to_string();
    let layers = Vec::from_iter(text.split("\n\n").map(|layer| Vec::from_iter(layer.lines())));
    let line = |y| Vec::from_iter(layers.iter().map(|rows| rows[y])).join("|");
    Vec::from_iter((0..layers[0].len()).map(line)).join("\n")
}

#[test]
fn a_file_is_read_as_windows_saves_it_too() -> Result<(), Box<dyn std::error::Error>> {
    let text = "\r\n##|#. \r\n.#|..\r\n\r\n\r\n##|#\r\n.#|.";
    let solution = parse(text)?.solutions().next().unwrap()?;
    assert_eq!(side_by_side(&solution), "AA|A \n A|  ");
    Ok(())
}

#[test]
fn a_malformed_file_gets_its_line() {
    for (text, line) in [("", 1), ("##\n\n#x", 3), ("#|#\n#", 2), ("#\n\n\n..\n..", 4)] {
        let error = parse(text).unwrap_err();
        assert!(error.starts_with(&format!("line {line}: ")), "{error}");
    }
}

//! Day 20's own flags, and what the shared command line asks of it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use day20::{Error, Solver, render};
use puzzle_kit::cli::{Day, Explained, Generated, Report, Request, parse_rectangle, read_file};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Look for the pattern in this file instead of the sea monster: # must match, a space or . matches anything
    #[arg(long, value_name = "FILE")]
    pattern: Option<PathBuf>,
    /// Give up after this many search steps, if many tiles have the same edges [default: about 540000000]
    #[arg(long, value_name = "STEPS")]
    search_limit: Option<u64>,
}

pub(crate) struct Day20 {
    solver: Solver<'static>,
}

impl Day20 {
    fn solver<'a>(&self, request: Request<'a>) -> Solver<'a> {
        self.solver.clone().parts(request.parts).progress(request.progress)
    }
}

impl Day for Day20 {
    type Options = Options;
    type Error = Error;

    const EXPLAINS: bool = true;
    const PICTURES: &'static [&'static str] = &["png", "svg"];
    const GENERATES: Option<&'static str> = Some(
        "Print a random puzzle, and its answers on standard error. 12 is 12 x 12 tiles, 12x8 is \
         12 x 8, and 12x8:26 makes each tile 26 x 26 cells",
    );

    fn new(options: Options) -> Result<Self> {
        let mut solver = Solver::new();
        if let Some(path) = &options.pattern {
            solver = solver.monster(read_file(path, str::parse)?);
        }
        if let Some(steps) = options.search_limit {
            solver = solver.search_limit(steps);
        }
        Ok(Self { solver })
    }

    fn solve(&self, input: &str, request: Request<'_>) -> Result<Report, Error> {
        let solution = self.solver(request).solve(input)?;
        Ok(Report::numbers(solution.part1, solution.part2).notes(solution.notes))
    }

    fn explain(&self, input: &str, request: Request<'_>) -> Option<Explained> {
        Some(Explained::new(self.solver(request).explain(input).ok()?))
    }

    fn render(&self, input: &str, extension: &str, request: Request<'_>) -> Result<Vec<u8>> {
        let solver = self.solver(request);
        Ok(match extension {
            "svg" => render::svg(&solver, input)?.into_bytes(),
            _ => render::png(&solver, input)?,
        })
    }

    fn generate(size: &str, seed: u64) -> Result<Generated> {
        let (tiles, side) = match size.split_once(':') {
            Some((tiles, side)) => (tiles, Some(side)),
            None => (size, None),
        };
        let (columns, rows) = parse_rectangle(tiles)?;
        let side = match side {
            Some(side) => Some(parse_tile_side(side)?),
            None => None,
        };
        let made = day20::generate(columns, rows, side, seed)?;
        Ok(Generated::new(made.text, made.part1, made.part2))
    }
}

fn parse_tile_side(text: &str) -> Result<usize> {
    text.parse().ok().with_context(|| format!("{text:?} is not the size of a tile"))
}

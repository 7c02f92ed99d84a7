//! Day 20's own flags, and what the shared command line asks of it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use day20::{Error, Solver, render};
use puzzle_kit::cli::{Day, Explained, Generated, Report, Request, parse_rectangle, read_file};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Look for this instead of the sea monster: # must match, a space or . matches anything
    #[arg(long, value_name = "FILE")]
    pattern: Option<PathBuf>,
    /// Give up on tiles whose edges repeat after this many steps [default: about 540000000]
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
        "Print a random puzzle of so many tiles, such as 12, 12x8 or 12x8:26 for tiles of 26 x 26 \
         cells, and its answers on standard error",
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
        let (tiles, side) =
            size.split_once(':').map_or((size, None), |(tiles, side)| (tiles, Some(side)));
        let side = side.map(|side| {
            side.parse().ok().with_context(|| format!("{side:?} is not the size of a tile"))
        });
        let (columns, rows) = parse_rectangle(tiles)?;
        let made = day20::generate(columns, rows, side.transpose()?, seed)?;
        Ok(Generated::new(made.text, made.part1, made.part2))
    }
}

//! Day 19's own flags.

use std::fmt;

use anyhow::{Context, Result};
use day19::{Error, Explanation, Pair, Solver, render};
use puzzle_kit::cli::{Day, Explained, Generated, Report, Request, UsageError};
use serde::Serialize;

#[derive(clap::Args)]
pub(crate) struct Day19 {
    /// How many beacons must coincide for two scanners to overlap (at least 3)
    #[arg(long, value_name = "K", default_value_t = 12)]
    min_overlap: usize,

    /// Give up after this many search steps, if beacons match in very many ways [default: about 540000000]
    #[arg(long, value_name = "STEPS")]
    search_limit: Option<u64>,

    /// Solve the file as it is, even if it seems to be damaged
    #[arg(long)]
    as_is: bool,

    /// With --explain, list the beacons that these two scanners share, as each of them sees them
    #[arg(long, value_name = "A,B", requires = "explain", value_parser = two_scanners)]
    pair: Option<[u32; 2]>,
}

fn two_scanners(text: &str) -> Result<[u32; 2], &'static str> {
    let numbers = text.split(',').map(|number| number.trim().parse());
    match Vec::from_iter(numbers)[..] {
        [Ok(a), Ok(b)] if a != b => Ok([a, b]),
        _ => Err("write the numbers of two different scanners, as in 0,1"),
    }
}

/// Returns a message if the report lacks one of the two scanners that `--pair` names.
fn absent_scanner_message(explanation: &Explanation, numbers: [u32; 2]) -> Option<String> {
    for number in numbers {
        if !explanation.scanners.iter().any(|scanner| scanner.number == number) {
            return Some(format!("--pair names scanner {number}, which is not there"));
        }
    }
    None
}

/// What `--explain` prints. The JSON needs no `pair`: it lists the beacons of every overlap.
#[derive(Serialize)]
#[serde(transparent)]
struct Facts {
    explanation: Explanation,
    #[serde(skip)]
    pair: Option<Pair>,
}

impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.explanation)?;
        if let Some(pair) = &self.pair {
            write!(f, "\n{pair}")?;
        }
        Ok(())
    }
}

impl Day19 {
    fn solver<'a>(&self, request: Request<'a>) -> Solver<'a> {
        let mut solver = Solver::new()
            .min_overlap(self.min_overlap)
            .as_is(self.as_is)
            .parts(request.parts)
            .progress(request.progress);
        if let Some(steps) = self.search_limit {
            solver = solver.search_limit(steps);
        }
        solver
    }
}

impl Day for Day19 {
    type Options = Self;
    type Error = Error;

    const EXPLAINS: bool = true;
    const PICTURES: &'static [&'static str] = &["svg", "ply"];
    const GENERATES: Option<&'static str> =
        Some("Print a random input with this many scanners, and its answers on standard error");

    fn new(options: Self) -> Result<Self> {
        if options.min_overlap < Solver::LEAST_OVERLAP {
            return Err(UsageError::new(Error::OverlapTooSmall(options.min_overlap)).into());
        }
        Ok(options)
    }

    fn solve(&self, input: &str, request: Request<'_>) -> Result<Report, Error> {
        let solution = self.solver(request).solve(input)?;
        Ok(Report::numbers(solution.part1, solution.part2).notes(solution.notes))
    }

    fn explain(&self, input: &str, request: Request<'_>) -> Option<Explained> {
        let explanation = self.solver(request).explain(input).ok()?;
        let pair = self.pair.and_then(|numbers| explanation.pair(numbers));
        let problem = self.pair.and_then(|numbers| absent_scanner_message(&explanation, numbers));
        Some(Explained::new(Facts { explanation, pair }).incomplete(problem))
    }

    fn render(&self, input: &str, extension: &str, request: Request<'_>) -> Result<Vec<u8>> {
        let draw = if extension == "ply" { render::ply } else { render::svg };
        Ok(draw(&self.solver(request), input)?.into_bytes())
    }

    fn generate(size: &str, seed: u64) -> Result<Generated> {
        let scanners =
            size.parse().ok().with_context(|| format!("{size:?} is not a number of scanners"))?;
        let made = day19::generate(scanners, seed)?;
        Ok(Generated::new(made.text, made.part1, made.part2))
    }
}

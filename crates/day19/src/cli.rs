//! Day 19's own flags.

use std::fmt;

use anyhow::{Context, Result};
use day19::{Error, Explanation, Pair, Solver, render};
use puzzle_kit::cli::{Day, Explained, Generated, Report, Request, UsageError};
use serde::Serialize;

#[derive(clap::Args)]
pub(crate) struct Day19 {
    /// How many beacons must coincide to place two scanners against each other, from 3
    #[arg(long, value_name = "K", default_value_t = 12)]
    min_overlap: usize,

    /// Give up on beacons that match in very many ways after this many steps [default: about 540000000]
    #[arg(long, value_name = "STEPS")]
    search_limit: Option<u64>,

    /// Answer for the file as it stands, although it breaks the puzzle's promises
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

/// What `--explain` prints. The JSON has the beacons of every overlap already.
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
        self.pair.iter().try_for_each(|pair| write!(f, "\n{pair}"))
    }
}

impl Day19 {
    fn solver<'a>(&self, request: Request<'a>) -> Solver<'a> {
        let solver = Solver::new()
            .min_overlap(self.min_overlap)
            .as_is(self.as_is)
            .parts(request.parts)
            .progress(request.progress);
        self.search_limit.map_or(solver, |steps| solver.search_limit(steps))
    }
}

impl Day for Day19 {
    type Options = Self;
    type Error = Error;

    const EXPLAINS: bool = true;
    const PICTURES: &'static [&'static str] = &["svg", "ply"];
    const GENERATES: Option<&'static str> =
        Some("Print a random report of this many scanners, and its answers on standard error");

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
        let is_absent = |number: &u32| explanation.scanners.iter().all(|it| it.number != *number);
        let absent = self.pair.into_iter().flatten().find(is_absent);
        let why = absent.map(|number| format!("--pair names scanner {number}, which is not there"));
        let pair = self.pair.and_then(|numbers| explanation.pair(numbers));
        Some(Explained::new(Facts { explanation, pair }).incomplete(why))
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

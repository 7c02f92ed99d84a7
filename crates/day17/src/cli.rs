//! Day 17's own flags, and its explanation as JSON.

use anyhow::Result;
use day17::{Error, Explanation, Rule, Solver, render};
use puzzle_kit::Answer;
use puzzle_kit::cli::{Day, Explained, Generated, Report, Request, UsageError, parse_rectangle};
use serde_json::{Value, json};

#[derive(clap::Args)]
pub(crate) struct Day17 {
    /// Count in this many dimensions, from 2, in place of the two parts
    #[arg(long, value_name = "D", conflicts_with = "part")]
    dims: Option<u64>,

    /// The number of cycles
    #[arg(long, value_name = "T", default_value_t = 6)]
    cycles: u64,

    /// The counts for birth and survival, as in B3/S23, 23/3 or B5,13-15/S4-7
    #[arg(long, default_value_t)]
    rule: Rule,

    /// The memory budget, as in 512M or 8G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = parse_bytes)]
    memory: u64,
}

impl Day17 {
    fn solver<'a>(&self, request: Request<'a>) -> Solver<'a> {
        let solver =
            Solver::new().cycles(self.cycles).rule(self.rule.clone()).memory_budget(self.memory);
        solver.parts(request.parts).progress(request.progress)
    }
}

impl Day for Day17 {
    type Options = Self;
    type Error = Error;

    const EXPLAINS: bool = true;
    const PICTURES: &'static [&'static str] = &["png", "gif"];
    const GENERATES: Option<&'static str> = Some(
        "Print a random seed of this size, such as 8 or 20x5, and its answers on standard error",
    );

    fn new(options: Self) -> Result<Self> {
        match options.dims {
            Some(dims) if !(2..=Solver::MAX_DIMS).contains(&dims) => {
                Err(UsageError::new(Error::Dims(dims)).into())
            }
            _ if options.cycles > Solver::MAX_CYCLES => {
                Err(UsageError::new(Error::Cycles(options.cycles)).into())
            }
            _ => Ok(options),
        }
    }

    fn solve(&self, input: &str, request: Request<'_>) -> Result<Report, Error> {
        let solver = self.solver(request);
        if let Some(dims) = self.dims {
            let population = solver.count(input, dims)?;
            return Ok(Report::new()
                .answer("Active", "active", Answer::new(population.active))
                .notes(population.notes));
        }
        let solution = solver.solve(input)?;
        Ok(Report::numbers(solution.part1, solution.part2).notes(solution.notes))
    }

    fn explain(&self, input: &str, request: Request<'_>) -> Option<Explained> {
        let solver = self.solver(request);
        let explanation = self
            .dims
            .map_or_else(|| solver.explain(input), |dims| solver.explain_count(input, dims));
        Some(Explained::new(explanation.ok()?, to_json))
    }

    fn check_render(&self) -> Result<(), UsageError> {
        match self.dims {
            Some(dims @ 5..) => Err(UsageError::new(render::Error::Dims(dims))),
            _ => Ok(()),
        }
    }

    fn render(&self, input: &str, extension: &str, request: Request<'_>) -> Result<Vec<u8>> {
        let dims = self.dims.unwrap_or(if request.parts.second() { 4 } else { 3 });
        let draw = if extension == "gif" { render::gif } else { render::png };
        Ok(draw(&self.solver(request), input, dims)?)
    }

    fn generate(size: &str, seed: u64) -> Result<Generated> {
        let (width, height) = parse_rectangle(size)?;
        let made = day17::generate(width, height, seed)?;
        Ok(Generated::new(made.text, made.part1, made.part2))
    }
}

fn parse_bytes(text: &str) -> Result<u64, &'static str> {
    let (digits, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let shift = match unit.trim().to_ascii_uppercase().trim_end_matches("IB").trim_end_matches('B')
    {
        "K" => Some(10),
        "M" => Some(20),
        "G" => Some(30),
        "T" => Some(40),
        _ => None,
    };
    let (number, shift) = digits
        .parse::<u64>()
        .ok()
        .zip(shift)
        .ok_or("expected a whole number with a unit, as in 512M or 8G")?;
    number.checked_mul(1 << shift).ok_or("that is more bytes than 64 bits can count")
}

fn to_json(explanation: &Explanation) -> Value {
    let cycle = |(number, cycle): (usize, &day17::Cycle)| {
        let range = |axis: usize| {
            (!cycle.bounds.is_empty()).then(|| [cycle.bounds.min()[axis], cycle.bounds.max()[axis]])
        };
        let slice = |slice: &day17::Slice| {
            let rows: Vec<_> = slice.cells.to_string().lines().map(str::to_owned).collect();
            json!({ "places": slice.places, "active": slice.cells.count_ones(), "rows": rows })
        };
        let slices =
            cycle.slices.as_ref().map(|slices| slices.iter().map(slice).collect::<Vec<_>>());
        json!({ "cycle": number, "active": cycle.active.to_string(), "x": range(0), "y": range(1), "slices": slices })
    };
    let run = |run: &day17::History| {
        let cycles: Vec<_> = run.cycles.iter().enumerate().map(cycle).collect();
        json!({ "dims": run.dims, "cycles": cycles, "stopped": run.stopped.as_ref().map(Error::to_string) })
    };
    json!({ "rule": explanation.rule.to_string(), "runs": explanation.runs.iter().map(run).collect::<Vec<_>>() })
}

//! Day 17's own flags, and its results as JSON.

use anyhow::Result;
use day17::{Cycle, Error, Explanation, Formula, History, Rule, Slice, Solver, Term, render};
use puzzle_kit::cli::{
    Day, Explained, Generated, Json, Report, Request, UsageError, parse_rectangle,
};
use puzzle_kit::{Answer, Note};
use serde_json::{Value, json};

#[derive(clap::Args)]
pub(crate) struct Day17 {
    /// Count in this many dimensions, from 2, in place of the two parts
    #[arg(long, value_name = "D", conflicts_with = "part")]
    dims: Option<u64>,

    /// The number of cycles
    #[arg(long, value_name = "T", default_value_t = 6)]
    cycles: u64,

    /// Print the count in every number of dimensions d, as one expression
    #[arg(long, conflicts_with = "part")]
    formula: bool,

    /// The counts for birth and survival, as in B3/S23, 23/3, B5,13-15/S4-7, 3D4..7/5 or 4-7/5/2/M
    /// [default: the file's own, else B3/S23]
    #[arg(long, value_parser = Rule::read)]
    rule: Option<(Rule, Option<Note>)>,

    /// The memory budget, as in 512M or 8G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = parse_bytes)]
    memory: u64,
}

impl Day17 {
    fn solver<'a>(&self, request: Request<'a>) -> Solver<'a> {
        let mut solver = Solver::new().cycles(self.cycles).memory_budget(self.memory);
        if let Some((rule, _)) = &self.rule {
            solver = solver.rule(rule.clone());
        }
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
        let with_count =
            |report: Report, count| report.answer("Active", "active", Answer::new(count));
        let report = if self.formula {
            let all = solver.formula(input)?;
            let count = self.dims.map(|dims| all.active.at(dims)).transpose()?;
            count.into_iter().fold(report_of(&all.active), with_count).notes(all.notes)
        } else if let Some(dims) = self.dims {
            let population = solver.count(input, dims)?;
            with_count(Report::new(), population.active).notes(population.notes)
        } else {
            let solution = solver.solve(input)?;
            Report::numbers(solution.part1, solution.part2).notes(solution.notes)
        };
        Ok(report.notes(self.rule.iter().filter_map(|(_, note)| note.clone())))
    }

    fn explain(&self, input: &str, request: Request<'_>) -> Option<Explained> {
        let solver = self.solver(request);
        let explanation = self
            .dims
            .map_or_else(|| solver.explain(input), |dims| solver.explain_count(input, dims))
            .ok()?;
        let stopped = explanation.runs.iter().find_map(|run| run.stopped.clone());
        Some(Explained::streamed(explanation, to_json).incomplete(stopped))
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

/// The expression has no label, so that the output can be evaluated as it is.
fn report_of(formula: &Formula) -> Report {
    let term = |term: &Term| {
        let coefficient =
            format!("{}{}", if term.is_negative { "-" } else { "" }, term.coefficient);
        json!({ "coefficient": coefficient, "chosen": term.chosen, "base": term.base })
    };
    let terms = Value::from_iter(formula.terms().iter().map(term));
    Report::new().answer("", "formula", Answer::new(formula)).detail("terms", terms)
}

fn to_json(explanation: &Explanation) -> Json<'_> {
    Json::object([
        ("rule", json!(explanation.rule.to_string()).into()),
        ("runs", Json::array(explanation.runs.iter().map(run_to_json))),
    ])
}

fn run_to_json(run: &History) -> Json<'_> {
    let slice = |slice: &Slice| {
        let rows: Vec<_> = slice.cells.to_string().lines().map(str::to_owned).collect();
        json!({ "places": slice.places, "active": slice.cells.count_ones(), "rows": rows })
    };
    let cycle = move |(number, cycle): (usize, &Cycle)| {
        let range = |axis: usize| {
            (!cycle.bounds.is_empty()).then(|| [cycle.bounds.min()[axis], cycle.bounds.max()[axis]])
        };
        let slices = cycle.slices.as_ref().map(|slices| Value::from_iter(slices.iter().map(slice)));
        json!({ "cycle": number, "active": cycle.active.to_string(), "x": range(0), "y": range(1), "slices": slices })
    };
    Json::object([
        ("dims", json!(run.dims).into()),
        ("cycles", Json::array(run.cycles.iter().enumerate().map(cycle))),
        ("stopped", json!(run.stopped.as_ref().map(Error::to_string)).into()),
    ])
}

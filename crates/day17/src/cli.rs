//! Day 17's own flags.

use anyhow::Result;
use day17::{Count, Error, Formula, Population, RuleError, Solver, Term, render};
use puzzle_kit::Answer;
use puzzle_kit::cli::{Day, Explained, Generated, Report, Request, UsageError, parse_rectangle};
use serde_json::{Value, json};

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// Count in D dimensions (2 or more) instead of solving the two parts
    #[arg(long, value_name = "D", conflicts_with = "part")]
    dims: Option<u64>,

    /// The number of cycles
    #[arg(long, value_name = "T", default_value_t = 6)]
    cycles: u64,

    /// Print the count in every number of dimensions d, as one expression
    #[arg(long, conflicts_with = "part")]
    formula: bool,

    /// The neighbour counts for birth and survival, such as B3/S23, 23/3, B5,13-15/S4-7, 3D4..7/5
    /// or 4-7/5/2/M [default: the file's own rule, or B3/S23]
    #[arg(long)]
    rule: Option<String>,

    /// The memory budget, such as 512M or 8G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = parse_bytes)]
    memory: u64,
}

fn parse_bytes(text: &str) -> Result<u64, parse_size::Error> {
    parse_size::Config::new().with_binary().parse_size(text)
}

pub(crate) struct Day17 {
    solver: Solver<'static>,
    dims: Option<u64>,
    formula: bool,
}

impl Day17 {
    fn solver<'a>(&self, request: Request<'a>) -> Solver<'a> {
        self.solver.clone().parts(request.parts).progress(request.progress)
    }
}

impl Day for Day17 {
    type Options = Flags;
    type Error = Error;

    const EXPLAINS: bool = true;
    const PICTURES: &'static [&'static str] = &["png", "gif"];
    const GENERATES: Option<&'static str> = Some(
        "Print a random input of this size, such as 8 or 20x5, and its answers on standard error",
    );

    fn new(Flags { dims, cycles, formula, rule, memory }: Flags) -> Result<Self> {
        if let Some(dims) = dims
            && !(2..=Solver::MAX_DIMS).contains(&dims)
        {
            return Err(UsageError::new(Error::Dims(dims)).into());
        }
        if cycles > Solver::MAX_CYCLES {
            return Err(UsageError::new(Error::Cycles(cycles)).into());
        }
        let mut solver = Solver::new().cycles(cycles).memory_budget(memory);
        if let Some(text) = rule {
            solver = solver.rule(text.parse().map_err(|why| rule_error(&text, why))?);
        }
        Ok(Self { solver, dims, formula })
    }

    fn solve(&self, input: &str, request: Request<'_>) -> Result<Report, Error> {
        let solver = self.solver(request);
        if self.formula {
            let Population { active: formula, notes, .. } = solver.formula(input)?;
            let mut report = formula_report(&formula);
            if let Some(dims) = self.dims {
                report = with_count(report, formula.at(dims)?);
            }
            Ok(report.notes(notes))
        } else if let Some(dims) = self.dims {
            let population = solver.count(input, dims)?;
            Ok(with_count(Report::new(), population.active).notes(population.notes))
        } else {
            let solution = solver.solve(input)?;
            Ok(Report::numbers(solution.part1, solution.part2).notes(solution.notes))
        }
    }

    fn explain(&self, input: &str, request: Request<'_>) -> Option<Explained> {
        let solver = self.solver(request);
        let explanation = match self.dims {
            Some(dims) => solver.explain_count(input, dims).ok()?,
            None => solver.explain(input).ok()?,
        };
        let stopped = explanation.runs.iter().find_map(|run| run.stopped.clone());
        Some(Explained::new(explanation).incomplete(stopped))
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
        let generated = day17::generate(width, height, seed)?;
        Ok(Generated::new(generated.text, generated.part1, generated.part2))
    }
}

/// A malformed rule is a usage error, with status 2. An ambiguous one is well formed, so it gets
/// status 1, like a bad input.
fn rule_error(text: &str, why: RuleError) -> anyhow::Error {
    let message = format!("cannot run --rule {text:?}: {why}");
    match why {
        RuleError::Ambiguous { .. } => anyhow::Error::msg(message),
        _ => UsageError::new(message).into(),
    }
}

fn with_count(report: Report, count: Count) -> Report {
    report.answer("Active", "active", Answer::new(count))
}

fn formula_report(formula: &Formula) -> Report {
    let term_json = |term: &Term| {
        let sign = if term.is_negative { "-" } else { "" };
        let coefficient = format!("{sign}{}", term.coefficient);
        json!({ "coefficient": coefficient, "chosen": term.chosen, "base": term.base })
    };
    let terms = Value::from_iter(formula.terms().iter().map(term_json));
    // The expression has no label, so that Python can evaluate the output as it is.
    Report::new().answer("", "formula", Answer::new(formula)).detail("terms", terms)
}

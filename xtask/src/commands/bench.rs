//! `bench`: each day's in-process time, with the answers of every timed run checked.
//!
//! A day reports the median of many solves. That still varies from process to process, with the
//! memory layout and the machine's load, so each day runs for several rounds.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::args::{Format, Selection};
use crate::answers::AnswersFile;
use crate::files;
use crate::inputs::Input;
use crate::report::{self, Row, Status};
use crate::solver::{Build, Solver, Task};
use crate::table::Column::{Left, Right};
use crate::table::{Cell, duration};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    format: Format,

    /// Time each day in this many processes
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

/// The time of each round, fastest first. Empty if the day failed or gave a wrong answer.
type Rounds = Vec<u64>;

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let (solvers, inputs) = args.selection.prepare(workspace, Build::Fastest)?;
    let time_day = |solver| {
        let Solver { day, .. } = &solver;
        let Some(input) = inputs.preferred(day, args.selection.input_name()) else {
            return (Row::without_input(&solver), Rounds::new());
        };
        measure(&solver, &input, args.rounds)
            .unwrap_or_else(|error| (Row::failed(day, Some(&input), &error), Rounds::new()))
    };
    let (rows, rounds): (Vec<_>, Vec<_>) = solvers.into_iter().map(time_day).unzip();

    let ok = report::ran_well(&rows);
    let total = report::total_nanos(&rows);
    let timings = rows.iter().zip(&rounds);
    if args.format.json {
        report::print_json(ok, timings.map(to_json), ("total_nanos", total.into()))?;
    } else {
        let columns = [
            Left("Day"),
            Left("Year"),
            Left("Title"),
            Left("Input"),
            Right("Median"),
            Right("Fastest"),
            Right("Slowest"),
            Left("Answers"),
        ];
        let mut lines: Vec<_> = timings.map(cells).collect();
        lines.push(["Total", "", "", "", &duration(total)].map(Cell::plain).into());
        report::print_table(&columns, lines, &rows)?;
    }
    Ok(ok)
}

fn measure<'a>(solver: &Solver<'a>, input: &Input, count: u16) -> Result<(Row<'a>, Rounds)> {
    files::note_broken_link(&input.answers_path);
    let file = AnswersFile::open(&input.answers_path)?;
    let mut rounds = Rounds::new();
    loop {
        let mut solution = solver.solve(input, Task::Timed)?;
        rounds.push(solution.nanos.take().context("printed no `nanos` for --time")?);
        let mut row = Row::solved(solver.day, input, solution).compared_with(&file)?;
        if row.status == Status::Mismatch {
            return Ok((row, Rounds::new()));
        }
        if rounds.len() == usize::from(count) {
            rounds.sort_unstable();
            row.nanos = Some(rounds[rounds.len() / 2]);
            return Ok((row, rounds));
        }
    }
}

fn to_json((row, rounds): (&Row, &Rounds)) -> Value {
    let mut result = row.to_json();
    result["round_nanos"] = json!(rounds);
    result
}

fn cells((row, rounds): (&Row, &Rounds)) -> Vec<Cell> {
    let time = |nanos: Option<&u64>| Cell::plain(nanos.copied().map_or("-".into(), duration));
    vec![
        Cell::plain(&row.day.name),
        row.year_cell(),
        Cell::plain(&row.day.title),
        row.input_cell(),
        time(row.nanos.as_ref()),
        time(rounds.first()),
        time(rounds.last()),
        row.status_cell(),
    ]
}

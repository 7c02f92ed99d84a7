//! `bench`: each day's in-process time, with the answers of every timed run checked.
//!
//! A day reports the median of many solves. That still varies from process to process, with the
//! memory layout and the machine's load, so each day runs for several rounds.

use anyhow::{Context, Result};

use super::args::{Format, Selection};
use super::report::{self, Row, Status, Total};
use crate::days::Workspace;
use crate::days::solver::{Build, Solver, Task};
use crate::output::table::Column::{Left, Right};
use crate::output::table::{Cell, duration};
use crate::store::Input;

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

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let (solvers, inputs) = args.selection.prepare(workspace, Build::Fastest)?;
    let time_day = |solver| {
        let Solver { day, .. } = solver;
        let mut row = match inputs.preferred(day, args.selection.input_name()) {
            None => Row::without_input(&solver),
            Some(input) => measure(&solver, &input, args.rounds)
                .unwrap_or_else(|error| Row::failed(day, Some(&input), &error)),
        };
        row.rounds.get_or_insert_default();
        row
    };
    let rows: Vec<_> = solvers.into_iter().map(time_day).collect();

    let ok = report::ran_well(&rows);
    let total = report::total_nanos(&rows);
    if args.format.json {
        report::print_json(ok, &rows, Total::Nanos(total))?;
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
        let mut lines: Vec<_> = rows.iter().map(cells).collect();
        lines.push(["Total", "", "", "", &duration(total)].map(Cell::plain).into());
        report::print_table(&columns, lines, &rows)?;
    }
    Ok(ok)
}

/// A day that gives a wrong answer gets no time.
fn measure<'a>(solver: &Solver<'a>, input: &Input, count: u16) -> Result<Row<'a>> {
    let (text, file) = (input.text()?, input.answers()?);
    let mut rounds = Vec::new();
    loop {
        let task = if rounds.is_empty() { Task::Timed } else { Task::TimedAgain };
        let mut solution = solver.solve(&input.path, task)?;
        rounds.push(solution.nanos.take().context("printed no `nanos` for --time")?);
        let mut row = Row::solved(solver.day, input, solution).compared_with(&file)?;
        if row.status != Status::Mismatch {
            if rounds.len() < usize::from(count) {
                continue;
            }
            rounds.sort_unstable();
            row.nanos = Some(rounds[rounds.len() / 2]);
            row.rounds = Some(rounds);
        }
        return Ok(row.with_input_check(input.check(&text, &file)));
    }
}

fn cells(row: &Row) -> Vec<Cell> {
    let rounds = row.rounds.as_deref().unwrap_or_default();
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

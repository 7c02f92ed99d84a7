//! `bench`: each day's in-process time, with the answers of every timed run checked.
//!
//! A day reports the median of many solves. That still varies from process to process, with the
//! memory layout and the machine's load, so each day runs for several rounds.

use anyhow::{Context, Result};

use super::args::{Format, Selection};
use super::report::{self, Row, Status, Total};
use crate::days::Workspace;
use crate::days::runner::{DayRunner, Profile, RunMode};
use crate::output::table::Column::{Left, Right};
use crate::output::table::{TableCell, duration};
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
    let (runners, inputs) = args.selection.prepare(workspace, Profile::Release)?;
    let mut rows = Vec::new();
    for runner in &runners {
        let mut row = match inputs.preferred(runner.day, args.selection.input_name()) {
            None => Row::without_input(runner),
            Some(input) => measure(runner, &input, args.rounds)
                .unwrap_or_else(|error| Row::failed(runner.day, Some(&input), &error)),
        };
        // In JSON, a day that was not timed has `round_nanos` too, as an empty list.
        row.rounds.get_or_insert_default();
        rows.push(row);
    }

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
        lines.push(["Total", "", "", "", &duration(total)].map(TableCell::plain).into());
        report::print_table(&columns, lines, &rows)?;
    }
    Ok(ok)
}

/// Times a day in `round_count` processes. Stops at a wrong answer, and then reports no time.
fn measure<'a>(runner: &DayRunner<'a>, input: &Input, round_count: u16) -> Result<Row<'a>> {
    let text = input.text()?;
    let file = input.answers()?;
    let mut times = Vec::new();
    let row = loop {
        let mode = if times.is_empty() { RunMode::Timed } else { RunMode::TimedAgain };
        let mut result = runner.solve(&input.path, mode)?;
        let nanos = result.nanos.take().context("printed no `nanos` for --time")?;
        times.push(nanos);

        let mut row = Row::solved(runner.day, input, result).compared_with(&file)?;
        if row.status == Status::Mismatch {
            break row;
        }
        if times.len() >= usize::from(round_count) {
            times.sort_unstable();
            row.nanos = Some(times[times.len() / 2]);
            row.rounds = Some(times);
            break row;
        }
    };
    Ok(row.with_input_check(input.check_hash(&text, &file)))
}

fn cells(row: &Row) -> Vec<TableCell> {
    let rounds = row.rounds.as_deref().unwrap_or_default();
    vec![
        TableCell::plain(&row.day.name),
        row.year_cell(),
        TableCell::plain(&row.day.title),
        row.input_cell(),
        report::time_cell(row.nanos),
        report::time_cell(rounds.first().copied()),
        report::time_cell(rounds.last().copied()),
        row.status_cell(),
    ]
}

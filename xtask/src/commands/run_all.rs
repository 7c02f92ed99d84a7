//! `run-all`: every day's answers in one table.

use anyhow::Result;

use super::args::{Format, Selection};
use super::report::{self, Row, Status, Total};
use crate::days::runner::{DayRunner, Profile, RunMode};
use crate::days::{Part, Workspace};
use crate::output::table::Column::{Left, Right};
use crate::output::table::{TableCell, duration};
use crate::store::Input;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    format: Format,
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let (runners, inputs) = args.selection.prepare(workspace, Profile::Dev)?;
    let rows: Vec<_> = runners
        .iter()
        .map(|runner| run_day(runner, inputs.preferred(runner.day, args.selection.input_name())))
        .collect();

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
            Right("Part 1"),
            Right("Part 2"),
            Right("Time"),
        ];
        let mut lines: Vec<_> = rows.iter().map(cells).collect();
        lines.push(["Total", "", "", "", "", "", &duration(total)].map(TableCell::plain).into());
        report::print_table(&columns, lines, &rows)?;
    }
    Ok(ok)
}

fn run_day<'a>(runner: &DayRunner<'a>, input: Option<Input>) -> Row<'a> {
    let day = runner.day;
    let Some(input) = input else {
        return Row::without_input(runner);
    };
    let text = match input.text() {
        Ok(text) => text,
        Err(error) => return Row::failed(day, Some(&input), &error),
    };
    let row = match runner.solve(&input.path, RunMode::Timed) {
        Ok(result) => Row::solved(day, &input, result),
        Err(error) => Row::failed(day, Some(&input), &error),
    };
    let input_check = input.answers().and_then(|file| input.check_hash(&text, &file));
    row.with_input_check(input_check)
}

fn cells(row: &Row) -> Vec<TableCell> {
    vec![
        TableCell::plain(&row.day.name),
        row.year_cell(),
        TableCell::plain(&row.day.title),
        row.input_cell(),
        row.answer_cell(Part::One),
        row.answer_cell(Part::Two),
        match row.status {
            Status::Ok | Status::Unsolved => report::time_cell(row.nanos),
            _ => row.status_cell(),
        },
    ]
}

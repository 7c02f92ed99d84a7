//! `run-all`: every day's answers in one table.

use anyhow::Result;

use super::args::{Format, Selection};
use super::report::{self, Row, Status, Total};
use crate::days::solver::{Build, Solver, Task};
use crate::days::{Part, Workspace};
use crate::output::table::Column::{Left, Right};
use crate::output::table::{Cell, duration};
use crate::store::Input;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    format: Format,
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let (solvers, inputs) = args.selection.prepare(workspace, Build::Quick)?;
    let rows: Vec<_> = solvers
        .iter()
        .map(|solver| run_day(solver, inputs.preferred(solver.day, args.selection.input_name())))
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
        lines.push(["Total", "", "", "", "", "", &duration(total)].map(Cell::plain).into());
        report::print_table(&columns, lines, &rows)?;
    }
    Ok(ok)
}

fn run_day<'a>(solver: &Solver<'a>, input: Option<Input>) -> Row<'a> {
    let day = solver.day;
    let Some(input) = input else {
        return Row::without_input(solver);
    };
    let text = match input.text() {
        Ok(text) => text,
        Err(error) => return Row::failed(day, Some(&input), &error),
    };
    let row = match solver.solve(&input.path, Task::Timed) {
        Ok(solution) => Row::solved(day, &input, solution),
        Err(error) => Row::failed(day, Some(&input), &error),
    };
    row.with_input_check(input.answers().and_then(|file| input.check(&text, &file)))
}

fn cells(row: &Row) -> Vec<Cell> {
    vec![
        Cell::plain(&row.day.name),
        row.year_cell(),
        Cell::plain(&row.day.title),
        row.input_cell(),
        row.answer_cell(Part::One),
        row.answer_cell(Part::Two),
        match row.status {
            Status::Ok | Status::Unsolved => Cell::plain(row.nanos.map_or("-".into(), duration)),
            _ => row.status_cell(),
        },
    ]
}

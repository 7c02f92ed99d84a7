//! `verify`: every input against its recorded answers.

use std::collections::BTreeMap;

use anyhow::Result;

use super::args::{Format, Selection};
use super::report::{self, Row, Status, Total};
use crate::days::solver::{Build, Solver, Task};
use crate::days::{Part, Workspace};
use crate::output::table::Cell;
use crate::output::table::Column::{Left, Right};
use crate::output::terminal;
use crate::store::{Input, Inputs};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    format: Format,
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let (solvers, inputs) = args.selection.prepare(workspace, Build::Quick)?;
    let mut rows = Vec::new();
    for solver in solvers {
        match check_day(&solver, &inputs, args.selection.input_name()) {
            Ok(checked) => rows.extend(checked),
            Err(error) => rows.push(Row::failed(solver.day, None, &error)),
        }
    }

    let checked = rows.iter().flat_map(Row::comparisons).count();
    let ok = checked > 0 && !rows.iter().any(Row::is_problem);
    if args.format.json {
        report::print_json(ok, &rows, Total::Checked(checked))?;
    } else {
        let columns = [
            Left("Day"),
            Left("Year"),
            Left("Input"),
            Right("Part 1"),
            Right("Part 2"),
            Left("Result"),
        ];
        report::print_table(&columns, rows.iter().map(cells).collect(), &rows)?;
        terminal::say("")?;
        for rows in rows.chunk_by(|a, b| a.day.name == b.day.name) {
            terminal::say(format!("{}: {}", rows[0].day.name, tally(rows)))?;
        }
    }
    if checked == 0 && !rows.iter().any(|row| row.status.is_problem()) {
        terminal::note("nothing was checked; `cargo xtask download` or `record` stores answers");
    }
    Ok(ok)
}

/// A row for each input, and for each answers file that has lost its input.
fn check_day<'a>(solver: &Solver<'a>, inputs: &Inputs, name: Option<&str>) -> Result<Vec<Row<'a>>> {
    let day = solver.day;
    let (all, gone) = (inputs.all(day, name)?, inputs.gone(day, name)?);
    if all.is_empty() && gone.is_empty() || solver.binary().is_err() {
        return Ok(vec![Row::without_input(solver)]);
    }
    let mut rows = Vec::from_iter(all.iter().map(|input| {
        check(solver, input).unwrap_or_else(|error| Row::failed(day, Some(input), &error))
    }));
    for input in gone {
        let (path, missing) = (input.answers_path.display(), &input.file_name);
        terminal::note(format!("{path} was not checked: there is no {missing} beside it"));
        rows.push(Row::not_run(day, Some(&input), Status::NoInput));
    }
    Ok(rows)
}

/// Runs only the parts that have an expected answer: an example may be valid for one part alone.
fn check<'a>(solver: &Solver<'a>, input: &Input) -> Result<Row<'a>> {
    let (text, file) = (input.text()?, input.answers()?);
    file.note_misspelt_keys();
    let expected = file.expected()?;
    let accepted = file.accepted()?;
    for part in Part::BOTH {
        if let Some((recorded, accepted)) =
            expected.get(part).zip(accepted.get(part)).filter(|(a, b)| a != b)
        {
            let path = input.answers_path.display();
            terminal::note(format!(
                "{path} records {recorded} for {part}, but the site accepted {accepted}"
            ));
        }
    }
    let task = match (&expected.part1, &expected.part2) {
        (None, None) => None,
        (Some(_), None) => Some(Task::Only(Part::One)),
        (None, Some(_)) => Some(Task::Only(Part::Two)),
        (Some(_), Some(_)) => Some(Task::Both),
    };
    let row = match task.map(|task| solver.solve(&input.path, task)) {
        None => Row::not_run(solver.day, Some(input), Status::Unchecked),
        Some(Ok(solution)) => Row::solved(solver.day, input, solution)
            .compared_with(&file)?
            .requiring_expected_parts(),
        Some(Err(error)) => {
            Row::failed(solver.day, Some(input), &error).with_guesses(file.guessed_parts()?)
        }
    };
    Ok(row.with_input_check(input.check(&text, &file)))
}

fn cells(row: &Row) -> Vec<Cell> {
    vec![
        Cell::plain(&row.day.name),
        row.year_cell(),
        row.input_cell(),
        row.answer_cell(Part::One),
        row.answer_cell(Part::Two),
        row.status_cell(),
    ]
}

/// As in `31 ok, 1 unchecked`.
fn tally(rows: &[Row]) -> String {
    let mut counts = BTreeMap::new();
    for row in rows {
        *counts.entry(row.status).or_insert(0) += 1;
    }
    let phrase = |(status, count): (Status, usize)| match status {
        Status::NoInput if rows[0].input.is_none() => status.name().to_owned(),
        _ => format!("{count} {}", status.name()),
    };
    counts.into_iter().map(phrase).collect::<Vec<_>>().join(", ")
}

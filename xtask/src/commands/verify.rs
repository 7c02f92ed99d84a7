//! `verify`: every input against its recorded answers.

use std::collections::BTreeMap;

use anyhow::Result;

use super::args::{Format, Selection};
use super::report::{self, Row, Status, Total};
use crate::days::runner::{DayRunner, Profile, RunMode};
use crate::days::{Answers, Part, Workspace};
use crate::output::table::Column::{Left, Right};
use crate::output::table::TableCell;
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
    let (runners, inputs) = args.selection.prepare(workspace, Profile::Dev)?;
    let mut rows = Vec::new();
    for runner in runners {
        match check_day(&runner, &inputs, args.selection.input_name()) {
            Ok(day_rows) => rows.extend(day_rows),
            Err(error) => rows.push(Row::failed(runner.day, None, &error)),
        }
    }

    let checked = rows.iter().map(Row::checked_count).sum();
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
        for day_rows in rows.chunk_by(|a, b| a.day.name == b.day.name) {
            terminal::say(format!("{}: {}", day_rows[0].day.name, tally(day_rows)))?;
        }
    }
    if checked == 0 && !rows.iter().any(|row| row.status.is_problem()) {
        terminal::note("nothing was checked; `cargo xtask download` or `record` stores answers");
    }
    Ok(ok)
}

/// A row for each input, and for each answers file that has lost its input.
fn check_day<'a>(
    runner: &DayRunner<'a>,
    inputs: &Inputs,
    name: Option<&str>,
) -> Result<Vec<Row<'a>>> {
    let day = runner.day;
    let present = inputs.all(day, name)?;
    let missing = inputs.missing(day, name)?;
    let has_no_files = present.is_empty() && missing.is_empty();
    if has_no_files || runner.binary().is_err() {
        return Ok(vec![Row::without_input(runner)]);
    }

    let mut rows = Vec::new();
    for input in present {
        match check(runner, &input) {
            Ok(row) => rows.push(row),
            Err(error) => rows.push(Row::failed(day, Some(&input), &error)),
        }
    }
    for input in missing {
        let path = input.answers_path.display();
        terminal::note(format!(
            "{path} was not checked: there is no {} beside it",
            input.file_name
        ));
        rows.push(Row::not_run(day, Some(&input), Status::NoInput));
    }
    Ok(rows)
}

fn check<'a>(runner: &DayRunner<'a>, input: &Input) -> Result<Row<'a>> {
    let day = runner.day;
    let text = input.text()?;
    let file = input.answers()?;
    let expected = file.expected()?;
    file.note_misspelt_keys();
    note_conflicts(input, &expected, &file.accepted()?);

    let row = match parts_to_run(&expected) {
        None => Row::not_run(day, Some(input), Status::Unchecked),
        Some(mode) => match runner.solve(&input.path, mode) {
            Ok(result) => {
                Row::solved(day, input, result).compared_with(&file)?.requiring_expected_parts()
            }
            Err(error) => Row::failed(day, Some(input), &error).with_guesses(file.guessed_parts()?),
        },
    };
    Ok(row.with_input_check(input.check_hash(&text, &file)))
}

/// Points out each recorded answer that differs from the one that the site accepted.
fn note_conflicts(input: &Input, expected: &Answers, accepted: &Answers) {
    for (part, recorded) in expected.iter() {
        if let Some(accepted) = accepted.get(part)
            && accepted != recorded
        {
            let path = input.answers_path.display();
            terminal::note(format!(
                "{path} records {recorded} for {part}, but the site accepted {accepted}"
            ));
        }
    }
}

/// Only the parts that have an expected answer are run, because an example may be valid for one
/// part alone.
fn parts_to_run(expected: &Answers) -> Option<RunMode> {
    match (&expected.part1, &expected.part2) {
        (None, None) => None,
        (Some(_), None) => Some(RunMode::Only(Part::One)),
        (None, Some(_)) => Some(RunMode::Only(Part::Two)),
        (Some(_), Some(_)) => Some(RunMode::Both),
    }
}

fn cells(row: &Row) -> Vec<TableCell> {
    vec![
        TableCell::plain(&row.day.name),
        row.year_cell(),
        row.input_cell(),
        row.answer_cell(Part::One),
        row.answer_cell(Part::Two),
        row.status_cell(),
    ]
}

/// Counts one day's rows by status, as in `31 ok, 1 unchecked`.
fn tally(rows: &[Row]) -> String {
    let mut counts = BTreeMap::new();
    for row in rows {
        *counts.entry(row.status).or_insert(0) += 1;
    }
    let mut phrases = Vec::new();
    for (status, count) in counts {
        if status == Status::NoInput && rows[0].input.is_none() {
            // The row stands for the whole day, so there is nothing to count.
            phrases.push(status.name().to_owned());
        } else {
            phrases.push(format!("{count} {}", status.name()));
        }
    }
    phrases.join(", ")
}

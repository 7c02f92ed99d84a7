//! The copy of a puzzle's statement in `inputs/DAY/puzzle.md`. People write notes in it, so it is
//! only ever added to.

use anyhow::{Context, Result};

use super::files;
use super::inputs::Inputs;
use crate::days::{Answers, Day, Part};
use crate::output::terminal;
use crate::statement::Statement;

pub(crate) fn open(inputs: &Inputs, day: &Day) -> Result<Option<Statement>> {
    let text = files::read_or_empty(&inputs.statement(day))?;
    Ok((!text.trim().is_empty()).then(|| Statement::from_markdown(&text)))
}

pub(crate) fn require(inputs: &Inputs, day: &Day) -> Result<Statement> {
    files::exists(&inputs.statement(day))?;
    open(inputs, day)?.with_context(|| {
        let path = inputs.statement(day);
        format!("there is no {}; `cargo xtask download {}` saves it", path.display(), day.name)
    })
}

/// Whether the site has a second puzzle to show that `statement` does not.
pub(crate) fn lacks_part_two(statement: &Statement, day: &Day, accepted: &Answers) -> bool {
    let has_second_puzzle = day.puzzle.parts_with_answers().contains(&Part::Two);
    has_second_puzzle && accepted.part1.is_some() && !statement.has_part_two()
}

/// The saved statement with whatever the site has `shown` besides, if that is anything.
pub(crate) fn extended(inputs: &Inputs, day: &Day, shown: &Statement) -> Result<Option<String>> {
    Ok(match open(inputs, day)? {
        None => Some(shown.markdown().to_owned()),
        Some(saved) if saved.has_part_two() => None,
        Some(saved) => {
            shown.part_two().map(|second| format!("{}\n\n{second}", saved.markdown().trim_end()))
        }
    })
}

pub(crate) fn save(inputs: &Inputs, day: &Day, markdown: &str) -> Result<()> {
    let (name, path) = (&day.name, inputs.statement(day));
    let news = if open(inputs, day)?.is_some() { "added part 2 to" } else { "saved" };
    files::write_edited(&path, markdown)?;
    terminal::say(format!("{name}: {news} {}; `cargo xtask read {name}` shows it", path.display()))
}

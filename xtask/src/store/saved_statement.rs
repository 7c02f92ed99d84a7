//! The copy of a puzzle's statement in `inputs/DAY/puzzle.md`. People write notes in it, so xtask
//! only ever appends to it.

use anyhow::{Context, Result};

use super::files;
use super::inputs::Inputs;
use crate::days::{Answers, Day, Part};
use crate::output::terminal;
use crate::statement::Statement;

pub(crate) fn open(inputs: &Inputs, day: &Day) -> Result<Option<Statement>> {
    let text = files::read_or_empty(&inputs.statement(day))?;
    if text.trim().is_empty() {
        return Ok(None);
    }
    Ok(Some(Statement::from_markdown(&text)))
}

/// Like [`open`], but a missing statement is an error.
pub(crate) fn require(inputs: &Inputs, day: &Day) -> Result<Statement> {
    let path = inputs.statement(day);
    // This reports a broken link, which `open` would treat as a missing file.
    files::exists(&path)?;
    open(inputs, day)?.with_context(|| {
        format!("there is no {}; `cargo xtask download {}` saves it", path.display(), day.name)
    })
}

/// Whether part 2 is open on the site, but is not in `statement`.
pub(crate) fn lacks_part_two(statement: &Statement, day: &Day, accepted: &Answers) -> bool {
    let has_second_puzzle = day.puzzle.parts_with_answers().contains(&Part::Two);
    has_second_puzzle && accepted.part1.is_some() && !statement.has_part_two()
}

/// Returns the text to save, now that the site has `shown` its statement: all of it if none is
/// saved, or else the saved one with part 2 appended. Returns `None` if there is nothing new.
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
    let name = &day.name;
    let path = inputs.statement(day);
    let action = if open(inputs, day)?.is_some() { "added part 2 to" } else { "saved" };
    files::write_edited(&path, markdown)?;
    terminal::say(format!(
        "{name}: {action} {}; `cargo xtask read {name}` shows it",
        path.display()
    ))
}

//! The copy of a puzzle's statement in `inputs/DAY/puzzle.md`. People write notes in it, so it is
//! only ever added to.

use anyhow::{Context, Result};

use crate::inputs::Inputs;
use crate::puzzle::{Answers, Part};
use crate::statement::Statement;
use crate::workspace::Day;
use crate::{files, terminal};

pub(crate) fn open(inputs: &Inputs, day: &Day) -> Result<Option<Statement>> {
    let text = files::read_text(&inputs.statement(day))?;
    Ok(text.filter(|text| !text.trim().is_empty()).map(|text| Statement::from_markdown(&text)))
}

pub(crate) fn require(inputs: &Inputs, day: &Day) -> Result<Statement> {
    files::check_links(&inputs.statement(day))?;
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

/// Saves whatever is new in the statement that the site has `shown`, and says whether anything was.
pub(crate) fn update(inputs: &Inputs, day: &Day, shown: &Statement) -> Result<bool> {
    let (text, news) = match (open(inputs, day)?, shown.part_two()) {
        (None, _) => (shown.markdown().to_owned(), "saved"),
        (Some(saved), Some(second)) if !saved.has_part_two() => {
            (format!("{}\n\n{second}", saved.markdown().trim_end()), "added part 2 to")
        }
        _ => return Ok(false),
    };
    let (name, path) = (&day.name, inputs.statement(day));
    files::write(&path, text.as_bytes())?;
    terminal::say(format!(
        "{name}: {news} {}; `cargo xtask read {name}` shows it",
        path.display()
    ))?;
    Ok(true)
}

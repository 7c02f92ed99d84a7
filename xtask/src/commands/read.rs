//! `read`: the saved statement, with its code blocks numbered.

use anyhow::Result;

use super::args::OneDay;
use crate::days::Workspace;
use crate::output::terminal;
use crate::store::inputs::OWN;
use crate::store::{AnswersFile, saved_statement};

pub(super) fn run(workspace: &Workspace, args: &OneDay) -> Result<bool> {
    let (day, inputs) = args.find(workspace)?;
    let statement = saved_statement::require(&inputs, day)?;
    for line in statement.numbered().lines() {
        terminal::say(line.replace('\t', "    "))?;
    }

    let own_input = inputs.named(&day.name, OWN);
    let accepted = AnswersFile::open(&own_input.answers_path)?.accepted()?;
    if saved_statement::lacks_part_two(&statement, day, &accepted) {
        terminal::note(format!("part 2 is open; `cargo xtask download {}` adds it", day.name));
    }
    Ok(true)
}

//! `read`: the saved statement, with its code blocks numbered.

use anyhow::Result;

use super::args::OneDay;
use crate::answers::AnswersFile;
use crate::inputs::OWN;
use crate::workspace::Workspace;
use crate::{saved_statement, terminal};

pub(super) fn run(workspace: &Workspace, args: &OneDay) -> Result<bool> {
    let (day, inputs) = args.find(workspace)?;
    let statement = saved_statement::require(&inputs, day)?;
    statement.numbered().replace('\t', "    ").lines().try_for_each(terminal::say)?;

    let accepted = AnswersFile::open(&inputs.named(&day.name, OWN).answers_path)?.accepted()?;
    if saved_statement::lacks_part_two(&statement, day, &accepted) {
        terminal::note(format!("part 2 is open; `cargo xtask download {}` adds it", day.name));
    }
    Ok(true)
}

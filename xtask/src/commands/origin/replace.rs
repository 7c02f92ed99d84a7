//! Saves a downloaded input without losing anything that was there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use puzzle_kit::files::follow_links;

use super::fetch::Fetched;
use crate::days::Day;
use crate::output::terminal;
use crate::store::{Editor, Input, files};

/// What becomes of the stored answers when an input is saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OldAnswers {
    Keep,
    /// The old input was a bad reply. What the site said holds, but not what a day made of it.
    KeepVerdicts,
    /// They are not known to hold for the new input.
    Forget,
}

/// Saves the input. What it replaces is kept aside, with its answers.
pub(super) fn store(
    day: &Day,
    input: &Input,
    editor: &Editor,
    new: &Fetched,
    old_answers: OldAnswers,
) -> Result<()> {
    let name = &day.name;
    let path = input.path.display();
    let is_unchanged = fs::read(&input.path).is_ok_and(|old| old == new.text.as_bytes());
    if !is_unchanged {
        files::check_writable(&input.path)?;
    }
    let loses_text = !is_unchanged && !files::read_or_empty(&input.path)?.trim().is_empty();
    if loses_text || old_answers != OldAnswers::Keep {
        editor.check_writable()?;
        let mut paths = vec![input.path.as_path(), &input.answers_path];
        paths.retain(|path| path.exists());
        for (path, copy) in paths.iter().zip(copy_aside(&paths)?) {
            terminal::say(format!(
                "{name}: kept the old {} as {}",
                path.display(),
                copy.display()
            ))?;
        }
    }

    // The answers go first. If the input then fails to follow, their hash gives the old one away.
    editor.update(|file| {
        match old_answers {
            OldAnswers::Keep => {}
            OldAnswers::KeepVerdicts => file.forget_unaccepted_answers()?,
            OldAnswers::Forget => file.forget_answers()?,
        }
        new.write_origin(file)
    })?;
    match old_answers {
        OldAnswers::Keep => {}
        OldAnswers::KeepVerdicts => terminal::say(format!(
            "{name}: the earlier download was a bad reply, so only the site's verdicts were kept"
        ))?,
        OldAnswers::Forget => terminal::say(format!("{name}: its answers start afresh"))?,
    }
    if is_unchanged {
        return terminal::say(format!("{name}: {path} is unchanged"));
    }
    files::write(&input.path, &new.text)?;
    terminal::say(format!("{name}: saved {path}"))
}

/// Copies each file to `FILE.old1`, or to the first number that is free for them all. A link's
/// copy goes beside its target, which may be private.
fn copy_aside(paths: &[&Path]) -> Result<Vec<PathBuf>> {
    let targets = paths.iter().map(|path| follow_links(path)).collect::<Result<Vec<_>, _>>()?;
    let numbered = |number: u32| {
        Vec::from_iter(targets.iter().map(|path| path.with_added_extension(format!("old{number}"))))
    };
    let is_free =
        |copies: &Vec<PathBuf>| copies.iter().all(|copy| copy.symlink_metadata().is_err());
    let copies = (1..).map(numbered).find(is_free).expect("some number is free");
    for (target, copy) in targets.iter().zip(&copies) {
        fs::copy(target, copy)
            .inspect_err(|_| drop(fs::remove_file(copy)))
            .with_context(|| format!("cannot copy {} to {}", target.display(), copy.display()))?;
    }
    Ok(copies)
}

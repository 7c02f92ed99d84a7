//! Saves a downloaded input without losing anything that was there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use puzzle_kit::files::follow_links;

use super::fetch::FetchedInput;
use crate::days::Day;
use crate::output::terminal;
use crate::store::{Editor, Input, files};

/// What becomes of the stored answers when an input is saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OldAnswers {
    Keep,
    /// The old input was a bad reply. The site's verdicts stay, but answers computed from the old
    /// input are removed.
    KeepVerdicts,
    /// The answers may belong to another input, so they are all removed.
    Forget,
}

/// Saves the input. If any text or answers would be lost, backs up both old files first.
pub(super) fn store(
    day: &Day,
    input: &Input,
    editor: &Editor,
    new: &FetchedInput,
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
        back_up(day, input)?;
    }

    // The answers file is written first. If writing the input then fails, the new hash does not
    // match the old input, and later commands notice that.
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
        OldAnswers::Forget => terminal::say(format!("{name}: its old answers were cleared"))?,
    }
    if is_unchanged {
        return terminal::say(format!("{name}: {path} is unchanged"));
    }
    files::write(&input.path, &new.text)?;
    terminal::say(format!("{name}: saved {path}"))
}

/// Copies the input and its answers file, if they exist, to `FILE.old1`, `FILE.old2` or so on.
fn back_up(day: &Day, input: &Input) -> Result<()> {
    let mut paths = vec![&input.path, &input.answers_path];
    paths.retain(|path| path.exists());

    // A link may point into a private folder, so the copy goes beside its target.
    let mut targets = Vec::new();
    for path in &paths {
        targets.push(follow_links(path)?);
    }
    let copies = free_backup_paths(&targets);
    for (target, copy) in targets.iter().zip(&copies) {
        copy_whole(target, copy)?;
    }

    for (path, copy) in paths.iter().zip(&copies) {
        let (path, copy) = (path.display(), copy.display());
        terminal::say(format!("{}: kept the old {path} as {copy}", day.name))?;
    }
    Ok(())
}

/// Returns `FILE.oldN` for each file, with the lowest N that is free for them all.
fn free_backup_paths(files: &[PathBuf]) -> Vec<PathBuf> {
    let mut number = 1;
    loop {
        let extension = format!("old{number}");
        let copies = Vec::from_iter(files.iter().map(|file| file.with_added_extension(&extension)));
        // Unlike `exists`, `symlink_metadata` sees a broken link too.
        let is_taken = copies.iter().any(|copy| copy.symlink_metadata().is_ok());
        if !is_taken {
            return copies;
        }
        number += 1;
    }
}

/// Copies a file, and leaves no partial copy if that fails.
fn copy_whole(from: &Path, to: &Path) -> Result<()> {
    if let Err(error) = fs::copy(from, to) {
        let _ = fs::remove_file(to);
        return Err(error).context(format!("cannot copy {} to {}", from.display(), to.display()));
    }
    Ok(())
}

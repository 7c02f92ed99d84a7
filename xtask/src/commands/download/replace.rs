//! Saves a downloaded input without losing anything that was there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use puzzle_kit::files::follow_links;

use crate::days::Day;
use crate::output::terminal;
use crate::store::{Editor, Input, files};

/// What the site gave.
pub(super) struct Download<'a> {
    pub(super) text: &'a str,
    /// The fingerprint of the token that it was given to.
    pub(super) token: &'a str,
    /// Whether the answers that are stored do not hold for it.
    pub(super) starts_afresh: bool,
}

/// Saves the input. What it replaces is kept aside, with its answers.
pub(super) fn store(day: &Day, input: &Input, editor: &Editor, new: &Download) -> Result<()> {
    let (name, path) = (&day.name, input.path.display());
    let is_unchanged = fs::read(&input.path).is_ok_and(|old| old == new.text.as_bytes());
    if !is_unchanged {
        files::check_writable(&input.path)?;
    }
    let loses_text = !is_unchanged && !files::read_or_empty(&input.path)?.trim().is_empty();
    if loses_text || new.starts_afresh {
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
        if new.starts_afresh {
            file.forget_answers()?;
        }
        file.set_origin(new.text, new.token)
    })?;
    if new.starts_afresh {
        terminal::say(format!("{name}: its answers start afresh"))?;
    }
    if is_unchanged {
        return terminal::say(format!("{name}: {path} is unchanged"));
    }
    files::write(&input.path, new.text)?;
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

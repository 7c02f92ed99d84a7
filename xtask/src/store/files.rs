//! Reads and writes the user's files, with errors that name them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use puzzle_kit::files::{broken_link, check_replaceable, replace};

/// Whether there is such a file or folder. A broken symbolic link is an error.
pub(crate) fn exists(path: &Path) -> Result<bool> {
    match broken_link(path) {
        Some(error) => Err(error.into()),
        None => path.try_exists().with_context(|| cannot("read", path)),
    }
}

/// The text of a file, as a day would get it, or `None` if there is no such file.
///
/// An error never quotes the file, which may hold a login token.
pub(crate) fn read(path: &Path) -> Result<Option<String>> {
    if !exists(path)? {
        return Ok(None);
    }
    let text = puzzle_kit::files::read_text(path).with_context(|| cannot("read", path))?;
    Ok(Some(text))
}

/// The text of a file, or an empty string if there is no such file.
///
/// A broken link counts as a missing file here, because the caller may go on to write through it.
pub(crate) fn read_or_empty(path: &Path) -> Result<String> {
    if !path.exists() {
        return Ok(String::new());
    }
    Ok(read(path)?.unwrap_or_default())
}

/// Creates or replaces a file atomically, so that no reader sees half of it. Creates its folder
/// too.
pub(crate) fn write(path: &Path, text: &str) -> Result<()> {
    create_folder_of(path)?;
    replace(path, text.as_bytes()).with_context(|| cannot("write", path))
}

/// Writes back the edited text of a file, with the line ends that the file has.
pub(crate) fn write_edited(path: &Path, text: &str) -> Result<()> {
    let old = fs::read(path).unwrap_or_default();
    ensure!(
        !text.contains(char::REPLACEMENT_CHARACTER) || str::from_utf8(&old).is_ok(),
        "{}: some of its letters would be lost; save it as UTF-8",
        cannot("write", path)
    );
    let line_end = if old.contains(&b'\r') { "\r\n" } else { "\n" };
    write(path, &text.replace('\n', line_end))
}

/// Fails if [`write()`] would refuse this path. Commands check this before they make a request.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    if exists(folder_of(path))? {
        check_replaceable(path).with_context(|| cannot("write", path))?;
    }
    Ok(())
}

pub(super) fn create_folder_of(path: &Path) -> Result<()> {
    if !exists(folder_of(path))? {
        fs::create_dir_all(folder_of(path)).with_context(|| cannot("write", path))?;
    }
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

fn cannot(verb: &str, path: &Path) -> String {
    format!("cannot {verb} {}", path.display())
}

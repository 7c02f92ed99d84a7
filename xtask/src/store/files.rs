//! Reads and writes the user's files, with errors that name them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use puzzle_kit::files::{broken_link, check_replaceable, replace};

/// Whether there is such a file or folder. A link to nothing is an error, and never passed over.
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
    let read = || puzzle_kit::files::read_text(path).with_context(|| cannot("read", path));
    exists(path)?.then(read).transpose()
}

/// The text of a file that may be written next. It is empty if there is none, also behind a link.
pub(crate) fn read_or_empty(path: &Path) -> Result<String> {
    Ok(if path.exists() { read(path)?.unwrap_or_default() } else { String::new() })
}

/// Creates or replaces a file, and the folders above it, such that no reader sees a part of it.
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
    write(path, &text.replace('\n', if old.contains(&b'\r') { "\r\n" } else { "\n" }))
}

/// Refuses now what [`write()`] would refuse later, before a request is spent on it.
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

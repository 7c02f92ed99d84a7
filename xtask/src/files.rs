//! Reads files however they were saved, and writes them whole or not at all.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::terminal;

/// Far above any answers file, token or puzzle input from the site.
const SIZE_LIMIT: u64 = 16 << 20;

/// The text of a UTF-8 or UTF-16 file, or `None` if there is no such file.
///
/// An error never quotes the file, which may hold a login token.
pub(crate) fn read_text(path: &Path) -> Result<Option<String>> {
    let shown = path.display();
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(SIZE_LIMIT + 1).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        result => result.with_context(|| format!("cannot read {shown}"))?,
    };
    ensure!(bytes.len() as u64 <= SIZE_LIMIT, "{shown} is larger than {} MiB", SIZE_LIMIT >> 20);
    Ok(Some(puzzle_kit::input::decode(&bytes).into_owned()))
}

/// Creates or replaces a file, and the folders above it, such that no reader sees a part of it.
pub(crate) fn write(path: &Path, contents: &[u8]) -> Result<()> {
    create_folder_of(path)?;
    puzzle_kit::files::replace(path, contents).with_context(|| cannot_write(path))
}

/// Refuses now what [`write()`] would refuse later, before a request is spent on it.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    match path.parent() {
        Some(folder) if !folder.exists() => check_links(folder),
        _ => puzzle_kit::files::check_replaceable(path).with_context(|| cannot_write(path)),
    }
}

pub(crate) fn create_folder_of(path: &Path) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    check_links(folder)?;
    fs::create_dir_all(folder).with_context(|| cannot_write(path))
}

/// Names a symbolic link that leads nowhere, be it `path` or a folder above. People link to private
/// inputs, so it means a disk or a checkout that is missing, not a file that was never there.
pub(crate) fn check_links(path: &Path) -> Result<()> {
    for link in path.ancestors().take_while(|path| !path.exists()) {
        if let Ok(target) = link.read_link() {
            bail!("{} is a link to {}, which does not exist", link.display(), target.display());
        }
    }
    Ok(())
}

/// As [`check_links`], where the command can go on without the file.
pub(crate) fn note_broken_link(path: &Path) {
    check_links(path).unwrap_or_else(terminal::note);
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

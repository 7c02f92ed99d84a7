//! Where `--render` writes.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::UsageError;
use super::source::shown;

pub(super) struct Destination {
    path: PathBuf,
    pub(super) extension: &'static str,
}

impl Destination {
    pub(super) fn new(path: PathBuf, known: &[&'static str]) -> Result<Self, UsageError> {
        if known.is_empty() {
            return Err(UsageError::new("this day draws no picture"));
        }
        let given = path.extension().unwrap_or_default();
        match known.iter().find(|known| given.eq_ignore_ascii_case(known)) {
            Some(extension) => Ok(Self { path, extension }),
            None => Err(UsageError::new(format!(
                "cannot tell the format of {} from its extension; this day draws .{}",
                shown(&path),
                known.join(" and .")
            ))),
        }
    }

    /// Refuses a destination that is, under any name, a file that this run reads.
    pub(super) fn spare_inputs(&self) -> Result<(), UsageError> {
        if super::source::was_read(&self.path) {
            let path = shown(&self.path);
            return Err(UsageError::new(format!(
                "{path} is the input; give the picture another name"
            )));
        }
        Ok(())
    }

    /// Writes the whole picture or, on failure, leaves what was there.
    pub(super) fn write(&self, bytes: &[u8]) -> Result<()> {
        replace(&self.path, bytes).with_context(|| format!("cannot write {}", shown(&self.path)))
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Resolving links first replaces the file that a link points to, and keeps the link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    if let Ok(old) = fs::metadata(&path) {
        if !old.is_file() {
            return fs::write(&path, bytes);
        }
        if old.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
    }
    let folder = path.parent().unwrap_or(&path);
    // `File::create_new` gives the usual permissions, which a temporary file would not have.
    // Only the error's kind is kept: its text would name the temporary file.
    let mut file = tempfile::Builder::new()
        .make_in(folder, |name| fs::File::create_new(name))
        .map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
            kind => kind.into(),
        })?;
    file.write_all(bytes)?;
    file.persist(&path).map(drop).map_err(|failed| failed.error)
}

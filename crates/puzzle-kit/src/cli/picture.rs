//! Where `--render` writes.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::day::UsageError;
use super::source::was_read;
use super::terminal::shown;
use crate::files::replace;

/// The file that `--render` names, and its format.
pub(super) struct Destination {
    path: PathBuf,
    pub(super) extension: &'static str,
}

impl Destination {
    /// Fails unless `path` has one of the `known` extensions, in either case.
    pub(super) fn new(path: PathBuf, known: &[&'static str]) -> Result<Self, UsageError> {
        let given = path.extension().unwrap_or_default();
        match known.iter().find(|known| given.eq_ignore_ascii_case(known)) {
            Some(extension) => Ok(Self { path, extension }),
            None => Err(UsageError::new(format!(
                "cannot draw {}, because this day draws only .{} files",
                shown(&path),
                known.join(" and .")
            ))),
        }
    }

    /// Fails if this run has read the file, even under another name.
    pub(super) fn check_is_not_an_input(&self) -> Result<(), UsageError> {
        if was_read(&self.path) {
            let path = shown(&self.path);
            return Err(UsageError::new(format!(
                "{path} is the input; give the picture another name"
            )));
        }
        Ok(())
    }

    /// Writes the whole picture. A failure leaves the old file as it was.
    pub(super) fn write(&self, bytes: &[u8]) -> Result<()> {
        replace(&self.path, bytes).with_context(|| format!("cannot write {}", shown(&self.path)))
    }
}

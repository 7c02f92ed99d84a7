//! Where `--render` writes.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::day::UsageError;
use super::source::was_read;
use super::terminal::shown;
use crate::files::replace;

pub(super) struct Destination {
    path: PathBuf,
    pub(super) extension: &'static str,
}

impl Destination {
    pub(super) fn new(path: PathBuf, known: &[&'static str]) -> Result<Self, UsageError> {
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
        if was_read(&self.path) {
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

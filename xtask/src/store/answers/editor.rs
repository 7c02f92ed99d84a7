//! The only way to write an answers file: under a lock that was taken before it was read.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::file::AnswersFile;
use crate::store::files;
use crate::store::lock::Lock;

/// While this lives, no other xtask changes the file.
pub(crate) struct Editor<'a> {
    path: &'a Path,
    /// A failure counts only once there is something to write: the folder may be read-only.
    lock: Result<Lock>,
}

impl<'a> Editor<'a> {
    pub(crate) fn lock(path: &'a Path) -> Self {
        Self { path, lock: Lock::on(path) }
    }

    pub(crate) fn read(&self) -> Result<AnswersFile> {
        AnswersFile::open(self.path)
    }

    pub(crate) fn check_writable(&self) -> Result<()> {
        files::check_writable(self.path)?;
        self.lock.as_ref().map(drop).map_err(|error| anyhow!("{error:#}"))
    }

    /// Reads the file afresh, since a text editor knows nothing of the lock, and saves any edit.
    pub(crate) fn update<T>(&self, edit: impl FnOnce(&mut AnswersFile) -> Result<T>) -> Result<T> {
        let mut file = self.read()?;
        let outcome = edit(&mut file)?;
        if file.document.is_edited() {
            self.check_writable()?;
            file.document.save()?;
        }
        Ok(outcome)
    }
}

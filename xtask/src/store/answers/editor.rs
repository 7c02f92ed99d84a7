//! The only way to write an answers file: under a lock that was taken before it was read.

use std::path::Path;

use anyhow::{Result, bail};

use super::file::AnswersFile;
use crate::store::files;
use crate::store::lock::Lock;

/// While this lives, no other xtask changes the file.
pub(crate) struct Editor<'a> {
    path: &'a Path,
    /// A failure to lock is reported only when there is something to write, so that commands that
    /// change nothing work in a read-only folder.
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
        if let Err(error) = &self.lock {
            bail!("{error:#}");
        }
        Ok(())
    }

    /// Reads the file, calls `edit`, and saves the file if it has changed.
    ///
    /// The file is read again each time, because the user's text editor ignores the lock.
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

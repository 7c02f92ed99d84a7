//! Lets one process at a time read a file, decide, and write it.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use anyhow::{Context, Result};

use super::files;
use crate::output::terminal;

/// Held until it is dropped or the process ends, however that happens.
///
/// Writing replaces a file, and a lock on it would stay with the old one. So the lock is on an
/// empty, hidden file beside it.
pub(crate) struct Lock {
    _held: File,
}

impl Lock {
    /// Waits for any other process that has locked `file`, under whichever name.
    pub(crate) fn on(file: &Path) -> Result<Self> {
        files::create_folder_of(file)?;
        Self::acquire(file).with_context(|| format!("cannot lock {}", file.display()))
    }

    fn acquire(file: &Path) -> io::Result<Self> {
        let target = puzzle_kit::files::follow_links(file)?;
        let name = target.file_name().unwrap_or_default().display();
        let path = target.with_file_name(format!(".{name}.lock"));
        let held = File::options().append(true).create(true).open(path)?;
        // Any other error, such as ENOLCK, means a file system without locks. One process at a
        // time can still work there.
        if let Err(TryLockError::WouldBlock) = held.try_lock() {
            terminal::note(format!("waiting for another xtask to finish with {}", file.display()));
            held.lock()?;
        }
        Ok(Self { _held: held })
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, thread};

    use super::*;

    #[test]
    fn no_update_is_lost() {
        let folder = tempfile::tempdir().unwrap();
        let tally = folder.path().join("tally");
        fs::write(&tally, "").unwrap();
        let count = || {
            for _ in 0..10 {
                let _lock = Lock::on(&tally).unwrap();
                let marks = fs::read_to_string(&tally).unwrap() + "|";
                files::write(&tally, &marks).unwrap();
            }
        };
        thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(count))));
        assert_eq!(fs::read_to_string(&tally).unwrap().len(), 40);
    }
}

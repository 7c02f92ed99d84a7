//! Lets one process at a time read a file, decide, and write it.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Once;

use anyhow::{Context, Result};
use same_file::Handle;

use crate::{files, terminal};

/// Held until it is dropped or the process ends, however that happens.
///
/// Writing replaces a file, and a lock on it would stay with the old one. So the lock is on a hidden
/// file beside it, which is there only while it is needed.
pub(crate) struct Lock {
    path: PathBuf,
    _held: Handle,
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
        let note = Once::new();
        loop {
            let held = File::options().write(true).create(true).truncate(false).open(&path)?;
            match held.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    let file = file.display();
                    let news = format!("waiting for another xtask to finish with {file}");
                    note.call_once(|| terminal::note(news));
                    held.lock()?;
                }
                // A file system without locks must still serve one process.
                Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => {}
                result => result?,
            }
            // The last holder has removed the file that we waited on, unless it was killed.
            let held = Handle::from_file(held)?;
            match Handle::from_path(&path) {
                Ok(current) if current == held => return Ok(Self { path, _held: held }),
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that stays is used again.
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn no_update_is_lost_and_no_lock_file_stays() {
        let folder = tempfile::tempdir().unwrap();
        let tally = folder.path().join("tally");
        fs::write(&tally, "").unwrap();
        fs::write(folder.path().join(".tally.lock"), "left by a process that was killed").unwrap();
        let count = || {
            for _ in 0..10 {
                let _lock = Lock::on(&tally).unwrap();
                let marks = fs::read_to_string(&tally).unwrap() + "|";
                files::write(&tally, marks.as_bytes()).unwrap();
            }
        };
        thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(count))));
        assert_eq!(fs::read_to_string(&tally).unwrap().len(), 40);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

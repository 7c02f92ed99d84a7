//! Lets one process at a time read a file, decide, and write it.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use anyhow::{Context, Result};

use super::files;
use crate::output::terminal;

/// A lock that is held until it is dropped or the process ends, however that happens.
///
/// Writing a file replaces it with a new one, and a lock on the file itself would stay with the old
/// one. So the lock is on an empty, hidden file beside it.
pub(crate) struct Lock {
    _held: File,
}

impl Lock {
    /// Locks `file`. Waits if another process has locked it, even through a symbolic link.
    pub(crate) fn on(file: &Path) -> Result<Self> {
        files::create_folder_of(file)?;
        Self::acquire(file).with_context(|| format!("cannot lock {}", file.display()))
    }

    fn acquire(file: &Path) -> io::Result<Self> {
        let target = puzzle_kit::files::follow_links(file)?;
        let name = target.file_name().unwrap_or_default().display();
        let path = target.with_file_name(format!(".{name}.lock"));
        // Windows cannot lock a file that is open only to append.
        let held =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        match held.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                let file = file.display();
                terminal::note(format!("waiting for another xtask to finish with {file}"));
                held.lock()?;
            }
            // One process at a time can still work on a file system without locks.
            Err(TryLockError::Error(error)) if means_no_locks(&error) => {}
            Err(TryLockError::Error(error)) => return Err(error),
        }
        Ok(Self { _held: held })
    }
}

/// The errors of a file system without locks, besides those that std calls `Unsupported`.
/// `ENOLCK` comes from NFS without a lock service, and `ENOTSUP` from macOS.
#[cfg(unix)]
const NO_LOCKS: [i32; 2] = [libc::ENOLCK, libc::ENOTSUP];
/// `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED`, from a file system without locks.
#[cfg(windows)]
const NO_LOCKS: [i32; 2] = [1, 50];

fn means_no_locks(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::Unsupported
        || error.raw_os_error().is_some_and(|code| NO_LOCKS.contains(&code))
}

#[cfg(test)]
mod tests {
    use std::{fs, thread};

    use super::*;

    #[test]
    fn only_a_lack_of_locks_is_tolerated() {
        assert!(means_no_locks(&io::ErrorKind::Unsupported.into()));
        #[cfg(unix)]
        assert!(means_no_locks(&io::Error::from_raw_os_error(libc::ENOLCK)));
        // This is "access is denied" on Windows, and an input/output error elsewhere.
        assert!(!means_no_locks(&io::Error::from_raw_os_error(5)));
    }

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
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(count);
            }
        });
        assert_eq!(fs::read_to_string(&tally).unwrap().len(), 40);
    }
}

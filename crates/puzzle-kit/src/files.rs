//! The one way in which this workspace's commands write a user's file. It is no stable interface.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

/// A file is written under a name that starts like this, and then renamed.
const DRAFT: &str = ".aoc-draft-";

/// A draft that is this old was left by a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// Creates or replaces a file whole: a reader never sees a part of it, and a failure leaves what was
/// there. The file keeps its permissions, a read-only one is refused, and a symbolic link is
/// written through, even if its target does not exist yet.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced, only written to.
        return fs::write(path, contents);
    }
    check_replaceable(path)?;
    let target = follow_links(path)?;
    let folder = target.parent().unwrap_or(&target);
    remove_abandoned_drafts(folder);

    let (draft, mut file) = create_draft(folder)?;
    let written = old
        .map_or(Ok(()), |old| file.set_permissions(old.permissions()))
        .and_then(|()| file.write_all(contents))
        .and_then(|()| file.sync_all());
    drop(file);
    written
        .and_then(|()| fs::rename(&draft, &target))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Says why [`replace`] would refuse `path`, for a caller that must know before it acts.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let target = follow_links(path)?;
    if target.parent().is_none_or(Path::is_dir) {
        return Ok(());
    }
    Err(io::Error::other(match path.is_symlink() {
        true => format!("it is a link to {target:?}, whose folder does not exist"),
        false => "its folder does not exist".to_owned(),
    }))
}

/// The absolute path that `path` leads to, which need not exist.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

fn create_draft(folder: &Path) -> io::Result<(PathBuf, File)> {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    loop {
        let count = COUNT.fetch_add(1, Ordering::Relaxed);
        let draft = folder.join(format!("{DRAFT}{}-{count}", process::id()));
        match File::create_new(&draft) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return Ok((draft, created?)),
        }
    }
}

fn remove_abandoned_drafts(folder: &Path) {
    let age = |entry: &fs::DirEntry| entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let is_draft = entry.file_name().to_string_lossy().starts_with(DRAFT);
        if is_draft && age(&entry).is_some_and(|age| age > ABANDONED_AFTER) {
            // One that cannot be removed does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

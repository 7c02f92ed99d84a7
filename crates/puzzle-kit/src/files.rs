//! Reading and writing a user's files, for all commands of this workspace. It is not a stable
//! interface.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use crate::input::{InputError, MAX_BYTES, decode};

/// Reads a file, and converts it to text with [`decode`].
pub fn read_text(path: &Path) -> io::Result<String> {
    let file = File::open(path).map_err(|error| broken_link(path).unwrap_or(error))?;
    read_text_from(file)
}

/// Like [`read_text`], but from any reader. It fails if there are more than [`MAX_BYTES`].
pub fn read_text_from(reader: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Err(io::Error::other(InputError::too_large()));
    }
    match decode(&bytes) {
        // A clean file, which may be large, is not copied.
        Cow::Borrowed(text) if text.len() == bytes.len() => {
            String::from_utf8(bytes).map_err(io::Error::other)
        }
        text => Ok(text.into_owned()),
    }
}

/// Returns an error if `path`, or a folder above it, is a symbolic link whose target does not
/// exist.
///
/// People link to their private inputs. A broken link means that a disk or a checkout is missing,
/// so it must not be treated like a file that was never there.
pub fn broken_link(path: &Path) -> Option<io::Error> {
    let mut missing = path.ancestors().take_while(|path| !path.exists());
    let (link, target) = missing.find_map(|link| Some((link, link.read_link().ok()?)))?;
    let (link, target) = (link.display(), target.display());
    Some(io::Error::other(format!("{link} is a link to {target}, which does not exist")))
}

/// Creates or replaces a file atomically: a reader never sees half of it, and a failure leaves the
/// old file as it was.
///
/// The file keeps its permissions, and a read-only file is refused. For a symbolic link, this
/// writes the link's target, even if that does not exist yet.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced, only written to.
        return fs::write(path, contents);
    }
    check_replaceable(path)?;

    let target = follow_links(path)?;
    let folder = target.parent().unwrap_or(&target);
    // Opened this way, a new file has the usual permissions and not a temporary file's.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;

    let mut draft = draft.into_temp_path();
    // On Windows, tempfile's own `persist` fails on a long path, and over a file that is open.
    fs::rename(&draft, target)?;
    draft.disable_cleanup(true);
    Ok(())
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
    let why = if path.is_symlink() {
        format!("it is a link to {target:?}, whose folder does not exist")
    } else {
        "its folder does not exist".to_owned()
    };
    Err(io::Error::other(why))
}

/// Returns the absolute path that `path` leads to. That file need not exist.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

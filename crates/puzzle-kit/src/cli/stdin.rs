//! What standard input is joined to, found without reading from it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A regular file, which never makes a reader wait.
    File,
    Pipe,
    Other,
}

pub(super) fn kind() -> Kind {
    match is_file_and_is_pipe() {
        Ok((true, _)) => Kind::File,
        Ok((_, true)) => Kind::Pipe,
        _ => Kind::Other,
    }
}

#[cfg(not(windows))]
fn is_file_and_is_pipe() -> std::io::Result<(bool, bool)> {
    let kind = same_file::Handle::stdin()?.as_file().metadata()?.file_type();
    #[cfg(unix)]
    let is_pipe = {
        use std::os::unix::fs::FileTypeExt;
        kind.is_fifo() || kind.is_socket()
    };
    #[cfg(not(unix))]
    let is_pipe = false;
    Ok((kind.is_file(), is_pipe))
}

/// On Windows `Metadata::is_file` is true of a pipe too, so the handle's own type is asked for.
#[cfg(windows)]
fn is_file_and_is_pipe() -> std::io::Result<(bool, bool)> {
    let kind = winapi_util::file::typ(winapi_util::HandleRef::stdin())?;
    Ok((kind.is_disk(), kind.is_pipe()))
}

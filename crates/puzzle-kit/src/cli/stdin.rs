//! Whether standard input has an input for a day that was given no file.

use std::io::{self, BufRead};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// An IDE gives a program a pipe that it never writes to or closes, so the wait must end.
const WAIT_FOR_PIPE: Duration = Duration::from_secs(1);

/// What standard input has to offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Offer {
    /// A regular file, or a pipe that has sent something.
    Input,
    /// A pipe that is still open, but has sent nothing for a second.
    SilentPipe,
    /// A terminal, a device, or a pipe that closed empty.
    Nothing,
}

/// Checks standard input, without consuming any of it.
pub(super) fn offer() -> Offer {
    match stdin_kind() {
        Ok(StdinKind::File) => Offer::Input,
        Ok(StdinKind::Pipe) => wait_for_pipe(),
        Ok(StdinKind::Other) | Err(_) => Offer::Nothing,
    }
}

fn wait_for_pipe() -> Offer {
    let (sender, receiver) = mpsc::channel();
    // The first bytes stay in the buffer of `io::stdin`, for whoever reads it next.
    let waiter = thread::Builder::new().spawn(move || {
        let is_closed_empty = io::stdin().lock().fill_buf().is_ok_and(<[u8]>::is_empty);
        sender.send(if is_closed_empty { Offer::Nothing } else { Offer::Input })
    });
    if waiter.is_err() {
        // Without a thread there is no timeout. Blocking is better than solving the wrong input.
        return Offer::Input;
    }
    receiver.recv_timeout(WAIT_FOR_PIPE).unwrap_or(Offer::SilentPipe)
}

enum StdinKind {
    File,
    Pipe,
    Other,
}

#[cfg(unix)]
fn stdin_kind() -> io::Result<StdinKind> {
    use std::os::unix::fs::FileTypeExt;

    let kind = same_file::Handle::stdin()?.as_file().metadata()?.file_type();
    Ok(if kind.is_file() {
        StdinKind::File
    } else if kind.is_fifo() || kind.is_socket() {
        StdinKind::Pipe
    } else {
        StdinKind::Other
    })
}

/// On Windows `Metadata::is_file` is true for a pipe too, so this asks for the handle's own type.
#[cfg(windows)]
fn stdin_kind() -> io::Result<StdinKind> {
    let kind = winapi_util::file::typ(winapi_util::HandleRef::stdin())?;
    Ok(if kind.is_disk() {
        StdinKind::File
    } else if kind.is_pipe() {
        StdinKind::Pipe
    } else {
        StdinKind::Other
    })
}

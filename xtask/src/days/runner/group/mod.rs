//! A process and its descendants. They are killed when the `Group` is dropped, or when xtask ends.
//!
//! No signal handler is involved: none can catch SIGKILL, and one for SIGHUP would undo `nohup`.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(super) use unix::Group;
#[cfg(windows)]
pub(super) use windows::Group;
